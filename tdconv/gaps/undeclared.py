"""What the tests show of a dialect and its `.td` files do not, as only its C++ declares it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from tdconv import ir
from tdconv.emit.python.cpp.types import short_name
from tdconv.emit.python.scope.names import identifier
from tdconv.emit.python.source.writer import quote
from tdconv.gaps.corpus import Corpus, Use
from tdconv.gaps.pieces import Piece
from tdconv.gaps.shapes import built_class, function_name
from tdconv.ods import model


def _found(piece: Piece, code: str, uses: Sequence[Use]) -> Piece:
    piece.code, piece.confirmed, piece.tried = code, len(uses), len(uses)
    return piece


def undefined_names(dialect: ir.Dialect, corpus: Corpus) -> list[str]:
    """The types and attributes of the dialect that the tests use, and no file defines."""
    defined = {"!": dialect.types.keys(), "#": dialect.attributes.keys()}
    parts = (name.partition(".") for name in corpus.names if name[0] in defined)
    return sorted(
        f"{head}.{mnemonic}"
        for head, _, mnemonic in parts
        if head[1:] == dialect.name and mnemonic not in defined[head[0]]
    )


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
    by_word = {re.sub(r"[\W_]", "", n.partition(".")[2]).lower(): n for n in names if n[0] == "!"}
    values: list[model.Operand | model.Result] = []
    for op in dialect.ops:
        values += (*op.operands, *op.results)
    classes = {*filter(None, map(built_class, values))}
    words = {cls: cls.rpartition("::")[2].lower().removesuffix("type") for cls in sorted(classes)}
    return {cls: by_word[word] for cls, word in words.items() if word in by_word}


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
