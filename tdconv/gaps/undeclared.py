"""What the tests show of a dialect and its `.td` files do not, as only its C++ declares it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from tdconv import ir
from tdconv.emit.python.cpp.types import short_name
from tdconv.emit.python.scope.names import identifier
from tdconv.emit.python.scope.omissions import subjects
from tdconv.emit.python.source.writer import quote
from tdconv.gaps.corpus import Corpus, Use
from tdconv.gaps.pieces import Piece
from tdconv.gaps.shapes import built_class, function_name
from tdconv.ods import model

_CLASS = re.compile(r"\b\w+(?:Type|Attr)\b")


def _found(piece: Piece, code: str, uses: Sequence[Use]) -> Piece:
    piece.code, piece.confirmed, piece.tried = code, len(uses), len(uses)
    return piece


def _word(name: str) -> str:
    """What `!d.egg_timer` and `d::EggTimerType` have in common."""
    last = name.partition(".")[2] or re.sub(r".*::|(Type|Attr)$", "", name)
    return re.sub(r"[\W_]", "", last).lower()


def undefined_names(dialect: model.Dialect, corpus: Corpus) -> list[str]:
    """The types and attributes that the tests use and no file defines.

    A test may be stale, so a constraint of some op must also name such a C++ class.
    """
    defined = {subject for subject, _ in subjects(dialect)}
    prefixes = f"!{dialect.name}.", f"#{dialect.name}."
    names = sorted(name for name in corpus.names - defined if name.startswith(prefixes))
    fields = (field for op in dialect.ops for field in op.fields) if names else ()
    constraints = {getattr(field, "constraint", None) for field in fields} - {None}
    classes = {*_CLASS.findall(repr([each.predicate for each in constraints if each]))}
    words = {*map(_word, classes)}
    return [name for name in names if _word(name) in words]


def kept_as_text(dialect: ir.Dialect, names: Sequence[str], corpus: Corpus) -> Iterator[Piece]:
    """Lets the dialect have those `names`, unless a counterpart or its definition does already."""
    if names and type(dialect) is ir.Dialect and not dialect.has_cpp_syntax:
        code = (
            f"@counterpart({quote(dialect.name)})\n"
            f"class {identifier(dialect.name).title()}Dialect(ir.Dialect):\n"
            "    has_cpp_syntax = True"
        )
        uses = [use for name in names for use in corpus.uses(name)]
        yield _found(Piece("text", ", ".join(names)), code, uses)


def bare_types(dialect: model.Dialect, names: Sequence[str]) -> dict[str, str]:
    """Pairs the C++ classes that ops build with `names`: `LoopType` is `!d.loop`."""
    by_word = {_word(name): name for name in names if name[0] == "!"}
    values: list[model.Operand | model.Result] = []
    for op in dialect.ops:
        values += (*op.operands, *op.results)
    classes = {*filter(None, map(built_class, values))}
    return {cls: by_word[_word(cls)] for cls in sorted(classes) if _word(cls) in by_word}


def getters(types: Mapping[str, str], corpus: Corpus) -> Iterator[Piece]:
    """Each comes with the test for its class, which then refutes shapes that misplace the type."""
    for cls, name in types.items():
        piece = Piece("getter", f"{short_name(cls)}::get")
        code = (
            f"@cpp_function({quote(piece.name)})\ndef {function_name(piece)}(dialects):\n"
            f"    return dialects.parse_type({quote(name)})\n\n\n"
            f"@cpp_function({quote(f'isa<{short_name(cls)}>')})\n"
            f"def is_{function_name(piece).removesuffix('_get')}(dialects, type):\n"
            f"    return type is dialects.parse_type({quote(name)})"
        )
        uses = [*corpus.uses(name)]
        if all(use.text == name for use in uses):
            yield _found(piece, code, uses)


def default_dialects(
    dialect: model.Dialect, holders: Sequence[str], corpus: Corpus
) -> Iterator[Piece]:
    """The ops, other than the known `holders`, right inside which others have no prefix."""
    mnemonics = {op.name.partition(".")[2] for op in dialect.ops} - {"module"}
    may_hold = (op for op in dialect.ops if op.regions and op.has_trait("OpAsmOpInterface"))
    left = {op.name: op for op in may_hold if not op.default_dialect and op.name not in holders}
    for name, op in left.items():
        uses = [*corpus.uses(name), *corpus.bare_uses(name, [*holders, *left])]
        if holding := [use for use in uses if not mnemonics.isdisjoint(use.words_inside())]:
            code = (
                f"@counterpart({quote(name)})\n"
                f"class {identifier(name).title().replace('_', '')}(opdef.Op):\n"
                f"    DEFAULT_DIALECT = {quote(dialect.name)}"
            )
            yield _found(Piece("prefix", name, owners={name: op}), code, holding)
