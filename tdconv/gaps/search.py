"""Tries the stock shapes on each missing piece, and keeps those that the corpus confirms.

A shape is first tried on single uses, since their chunks mostly need other pieces too. What a use
cannot show, such as the type that a function gives, is then settled by the chunks that parse.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from types import SimpleNamespace
from typing import Any

from tdconv import ir
from tdconv.diagnostics import Source, TdconvError
from tdconv.emit.python import Counterparts
from tdconv.emit.python.modules import emit_class
from tdconv.emit.python.scope.module import ModuleScope
from tdconv.emit.python.scope.names import DialectNames
from tdconv.gaps import shapes, undeclared
from tdconv.gaps.corpus import Corpus, MisreadError, Use
from tdconv.gaps.corrections import corrected
from tdconv.gaps.families import Families
from tdconv.gaps.fragments import FAULTS, body_of, round_trip
from tdconv.gaps.items import items_of
from tdconv.gaps.pieces import Owner, Piece, missing_pieces
from tdconv.gaps.ports import with_named_ports
from tdconv.gaps.suggestion import suggested
from tdconv.gaps.writing import alias_for, statements
from tdconv.ods import model
from tdconv.project.library import Library
from tdconv.project.loading import on_demand
from tdconv.project.targets import PythonTarget
from tdconv.project.user_counterparts import UserCounterparts, run_source

#: How many uses of a piece are tried, of how many owners, and how many chunks settle a tie.
_USES, _OWNERS, _CHUNKS = 40, 6, 30
#: How many kinds of use suggest formats, and how many tied shapes go on to the chunks.
_PATTERNS, _RIVALS = 5, 6
#: The share of its uses that an op's shape must read. Tests have odd forms that no format covers.
_ENOUGH = 1 / 2


def _spread(items: Sequence[Any], count: int) -> Sequence[Any]:
    return items[:: len(items) // count + 1]


class Search:
    """`before` and `after` have the error of each chunk that does not parse."""

    def __init__(
        self,
        library: Library,
        corpus: Corpus,
        counterparts: Sequence[str],
        hidden: Sequence[str],
        progress: Callable[[int, int, str], None] = lambda *_: None,
    ) -> None:
        self._progress = progress
        self._families = Families()
        self._names = cache(lambda dialect: DialectNames(self._model(dialect)))
        #: Each shape that its uses have confirmed, which is what an interrupted run keeps.
        self._kept: dict[Piece, str | None] = {}
        self.is_complete = False
        self.corpus, self._library = corpus, library
        self._given, self._hidden = counterparts, hidden
        self._target = self._with("")
        self._dialects = on_demand(self._target)
        self._model = cache(library.dialect)
        self.uses = cache(self._find_uses)
        self._holders = cache(self._find_holders)
        self._rivals: dict[Piece, list[str]] = {}
        self._types = [each for name in library.requested for each in self._model(name).types]
        self._bare_types = {t.cpp_name: f"!{t.name}" for t in self._types if not t.parameters}
        self.pieces: list[Piece] = []
        self.before = self.after = self._errors(self._dialects, corpus.chunks)

    @property
    def foreign(self) -> list[Source]:
        """The chunks that no counterpart can make readable."""
        return [
            chunk for chunk in self.after if self.corpus.dialects_in(chunk) - self._library.names
        ]

    def _find_holders(self, dialect: str) -> list[str]:
        """The ops in whose regions those of `dialect` need no prefix."""
        loaded = filter(None, map(self._dialects.dialect, self._library.requested))
        ops = (pair for each in loaded for pair in each.operations.items())
        return [name for name, cls in ops if dialect == cls.DEFAULT_DIALECT]

    def _find_uses(self, subject: str) -> list[Use]:
        holders = self._holders(subject.partition(".")[0])
        return [*self.corpus.uses(subject), *self.corpus.bare_uses(subject, holders)]

    def _with(self, code: str) -> PythonTarget:
        found = [Source("gaps.py", code)] if code else []
        users = UserCounterparts([*self._given, *found], hidden=self._hidden)
        return PythonTarget(self._library, users)

    def _errors(self, dialects: ir.Dialects, chunks: Sequence[Source]) -> dict[Source, Exception]:
        errors: dict[Source, Exception] = {}
        for number, chunk in enumerate(chunks):
            if chunks is self.corpus.chunks and number % 20 == 0:
                self._progress(number, len(chunks), "chunks read")
            try:
                self.corpus.read(dialects, chunk)
            except FAULTS as error:
                errors[chunk] = error
        return errors

    def run(self) -> None:
        """Types and attributes come first, since an op may lack only a look inside one."""
        self._add_undeclared()
        self._search([piece for piece in missing_pieces(self._target) if not piece.is_for_ops])
        self._generate_anew()
        self._search([piece for piece in missing_pieces(self._target) if piece.is_for_ops])
        self.is_complete = True

    def _generate_anew(self) -> None:
        self._target = self._with(statements(self.pieces))
        self._dialects = on_demand(self._target)

    def _add_undeclared(self) -> None:
        for dialect in filter(None, map(self._dialects.dialect, self._library.requested)):
            defined, corpus = self._model(dialect.name), self.corpus
            names = undeclared.undefined_names(defined, corpus)
            self._bare_types |= (types := undeclared.bare_types(defined, names))
            self.pieces += undeclared.kept_as_text(dialect, names, corpus)
            self.pieces += undeclared.getters(types, corpus)
            self.pieces += undeclared.default_dialects(
                defined, self._find_holders(dialect.name), corpus
            )
        self._kept |= {piece: piece.code for piece in self.pieces}
        if self.pieces:
            self._generate_anew()
            self.after = self._errors(self._dialects, self.corpus.chunks)

    def keep_what_is_confirmed(self) -> None:
        """After an interruption, when a piece may have a shape that is only being tried."""
        for piece in self.pieces:
            piece.code = self._kept.get(piece)

    def _search(self, pieces: list[Piece]) -> None:
        self.pieces += pieces
        for piece in pieces:
            piece.blocks = len(self._blocked(piece))
            if piece.kind in ("function", "inference"):
                self._rivals[piece] = [*shapes.type_functions(piece, self._types)]
                piece.code = self._rivals[piece][0]
        directives = [piece for piece in pieces if piece.kind == "directive"]
        for piece in self._counted(directives * 2):  # One that is known may help another.
            if not piece.code:
                self._try_on_uses(piece, shapes.directives(piece, self._bare_types))
                self._kept[piece] = piece.code
        for first, second in combinations(directives, 2):
            if not (first.tried or second.tried) and first.owners.keys() & second.owners.keys():
                self._try_together(first, second)
        # A format may stand for all of a definition whose directive has no stock shape.
        left = (piece for piece in pieces if piece.kind == "directive" and not piece.code)
        for name, owner in {n: o for piece in left for n, o in piece.owners.items()}.items():
            pieces.append(Piece("syntax", name, owners={name: owner}, is_stand_in=True))
            self.pieces.append(pieces[-1])
        syntaxes = [piece for piece in pieces if piece.kind == "syntax"]
        # The ops with the most uses come first, so that their relatives can learn from them.
        for piece in self._counted(sorted(syntaxes, key=lambda p: -len(self.uses(p.name)))):
            self._find_syntax(piece)
            self._kept[piece] = piece.code
        self._settle_ties([piece for piece in pieces if piece.is_for_ops])
        self._kept |= {piece: piece.code for piece in pieces}
        self._offer_to_relatives(syntaxes)
        if any(piece.code for piece in pieces):
            self._drop_what_misleads(pieces)
            # What was dropped or corrected counts against its family.
            self._offer_to_relatives(syntaxes)
        self._kept |= {piece: piece.code for piece in pieces}

    def _counted(self, pieces: Sequence[Piece]) -> Iterator[Piece]:
        for number, piece in enumerate(pieces):
            self._progress(number, len(pieces), "pieces tried")
            yield piece

    def _find_syntax(self, piece: Piece) -> None:
        owner = piece.owners[piece.name]
        if not self.uses(piece.name):
            return
        if isinstance(owner, model.Op) and (agreed := self._families.agreed(owner)):
            self._try_on_uses(piece, [shapes.syntax(piece.name, agreed[0])])
        if not piece.code or piece.confirmed < piece.tried:
            self._try_on_uses(piece, self._syntaxes(piece))
        if isinstance(owner, model.Op) and piece.code:
            self._families.learn(owner, shapes.format_in(piece.code))

    def _offer_to_relatives(self, syntaxes: Sequence[Piece]) -> None:
        """An op that no test uses gets the format on which the rest of its family agrees."""
        owners = {piece: piece.owners[piece.name] for piece in syntaxes}
        ops = {piece: op for piece, op in owners.items() if isinstance(op, model.Op)}
        families = Families()
        for piece in (piece for piece in ops if self.uses(piece.name)):
            families.learn(ops[piece], shapes.format_in(piece.code))
        for piece in (piece for piece in ops if not self.uses(piece.name)):
            format_, piece.relatives = families.agreed(ops[piece]) or (None, 0)
            piece.code = format_ and shapes.syntax(piece.name, format_)

    def _blocked(self, piece: Piece) -> set[Source]:
        """The unread chunks that use the piece. A type or attribute is text, and blocks none."""
        uses = (use for name in piece.owners for use in self.uses(name) if piece.is_for_ops)
        return {use.chunk for use in uses if use.chunk in self.before}

    def _syntaxes(self, piece: Piece) -> Iterator[str]:
        owner, uses = piece.owners[piece.name], _spread(self.uses(piece.name), 4 * _USES)
        if isinstance(owner, model.Definition):
            alias = alias_for(piece.name, uses)
            codes = shapes.definitions(piece.name, owner, [*map(body_of, uses)])
            yield from (code + alias for code in codes)
            return
        types = self._model(owner.dialect).types
        yield from with_named_ports(owner, uses, types, self.corpus.leading_words)
        own_types = {each.mnemonic or "" for each in types}
        is_function = shapes.signature(owner) is not None
        patterns = Counter(items_of(self._dialects, use, own_types, is_function) for use in uses)
        usual = [items for items, _ in patterns.most_common(_PATTERNS)]
        enums = {enum.cpp_name: enum for enum in self._model(owner.dialect).enums}
        formats = [*shapes.op_formats(owner, self.corpus.attribute_lists)]
        formats += (format_ for format_, _ in self._families.formats(owner))
        for items in [*sorted(patterns, key=len)[-2:], *usual]:
            formats += suggested(owner, enums, [items])
        formats += suggested(owner, enums, [items for items, _ in patterns.most_common()])
        yield from (shapes.syntax(piece.name, format_) for format_ in formats)

    def _class(self, name: str, owner: Owner) -> Any:
        """The class that the pieces as they stand give the definition; None if it has no syntax."""
        dialect, library = name.lstrip("#!").partition(".")[0], self._library
        trial = run_source(
            Source(
                "gaps.py",
                statements(p for p in self.pieces if name in p.owners or p.kind == "function"),
            )
        )
        counterparts = Counterparts({trial.__name__: trial}, self._hidden)
        counterparts.users[:0] = self._target.all_counterparts.users
        index = self._target.index(tuple(self._target.with_dependencies(dialect)))
        given = index, counterparts, library.roots, library.toolchain.major
        scope = ModuleScope(self._model(dialect), *given, names=self._names(dialect))
        real: Any = self._dialects.dialect(dialect)
        some = next(iter((real.operations | real.types | real.attributes).values()))
        made = []

        def register(cls: Any) -> Any:
            cls.DIALECT = real
            made.append(cls)
            return cls

        names = vars(sys.modules[some.__module__]) | {"DIALECT": SimpleNamespace(register=register)}
        try:
            exec(emit_class(scope, owner), names)
        except TdconvError:
            return None
        return made[0] if made[0].HAS_SYNTAX else None

    def _try_on_uses(self, piece: Piece, codes: Iterable[str]) -> None:
        others = [each for each in self.pieces if each is not piece and not each.code]
        waiting = {name for each in others for name in each.owners if piece.kind == "directive"}
        used = sorted(
            (name for name in piece.owners if self.uses(name) and name not in waiting),
            key=lambda name: -len(self.uses(name)),
        )
        names = used[:_OWNERS]
        uses = {name: _spread(self.uses(name), _USES // len(names)) for name in names}
        piece.tried = sum(map(len, uses.values()))
        # What has no syntax is kept as text, which reads every use, so a shape must do so too.
        needed = piece.tried * (1 if piece.name[0] in "#!" else _ENOUGH)
        scores: dict[str, tuple[int, int]] = {}
        for piece.code in dict.fromkeys(codes) if uses else ():
            verdicts = self._verdicts(piece, uses, piece.tried - needed)
            read, same = len(verdicts) - verdicts.count(None), verdicts.count(True)
            if read >= needed and 2 * same >= read:
                scores[piece.code] = read, same
        best = max(scores.values(), default=(0, 0))
        self._rivals[piece] = [code for code in scores if scores[code] == best][:_RIVALS]
        piece.code, piece.confirmed = next(iter(self._rivals[piece]), None), best[0]

    def _try_together(self, first: Piece, second: Piece) -> None:
        """For two directives that no op has singly."""
        scores = {}
        for code in shapes.directives(first, self._bare_types):
            first.code = code
            self._try_on_uses(second, shapes.directives(second, self._bare_types))
            scores[code] = second.confirmed
        first.code = max(scores, key=scores.__getitem__)
        self._try_on_uses(second, shapes.directives(second, self._bare_types))
        first.code = second.code and first.code
        first.tried, first.confirmed = second.tried, second.confirmed

    def _verdicts(
        self, piece: Piece, uses: dict[str, Sequence[Use]], most_lost: float
    ) -> list[bool | None]:
        verdicts: list[bool | None] = []
        for name in uses:
            cls = self._class(name, piece.owners[name])
            for use in uses[name]:
                verdicts.append(cls and round_trip(self._dialects, cls, use))
                if verdicts.count(None) > most_lost:
                    return verdicts
        return verdicts

    def _install(self, piece: Piece) -> None:
        for name, owner in piece.owners.items():
            if (
                isinstance(owner, model.Op)
                and self.uses(name)
                and (cls := self._class(name, owner))
            ):
                cls.DIALECT.operations[name] = cls

    def _settle_ties(self, pieces: Sequence[Piece]) -> None:
        """Each rival is put in the dialects in turn, to see how many chunks parse with it."""
        tables = [
            each.operations for each in map(self._dialects.dialect, self._library.requested) if each
        ]
        originals = [dict(table) for table in tables]
        for piece in pieces:
            self._install(piece)
        for piece in self._counted(sorted(pieces, key=lambda piece: -piece.blocks)):
            is_guess = piece.kind in ("function", "inference")
            rivals = self._rivals.get(piece, [])
            if len(rivals) < 2:
                continue
            blocked = {use.chunk: None for name in piece.owners for use in self.uses(name)}
            chunks = _spread([*blocked], _CHUNKS)
            scores = {}
            for code in rivals:
                piece.code = code
                self._install(piece)
                scores[piece.code] = len(chunks) - len(self._errors(self._dialects, chunks))
            piece.code = max(scores, key=scores.__getitem__)
            if is_guess:
                piece.tried, piece.confirmed = len(chunks), scores[piece.code]
                is_confirmed = piece.confirmed > min(scores.values())
                piece.code = piece.code if is_confirmed else None
            self._install(piece)
        for table, original in zip(tables, originals, strict=True):
            table.update(original)

    def _drop_what_misleads(self, pieces: Sequence[Piece]) -> None:
        """Generate anew, and drop each shape that fails in whole chunks."""
        tried = {piece.code for piece in pieces}
        while True:
            dialects = on_demand(self._with(statements(self.pieces)))
            self.after = self._errors(dialects, self.corpus.chunks)
            if self._correct(pieces, tried):
                continue
            wrong = [piece for piece in pieces if piece.code and self._misleads(piece)]
            if not wrong:
                return
            for piece in wrong:
                piece.code = None

    def _correct(self, pieces: Sequence[Piece], tried: set[str | None]) -> bool:
        """Move fields to where the opt program puts them. Says whether a shape changed."""
        misread = {
            e.op.OPERATION_NAME: e for e in self.after.values() if isinstance(e, MisreadError)
        }
        count = len(tried)
        for piece in pieces:
            if piece.kind == "syntax" and piece.code and piece.name in misread:
                code = corrected(piece.code, misread[piece.name])
                piece.code = piece.code if code in tried else code
                tried.add(code)
        return len(tried) > count

    def _misleads(self, piece: Piece) -> bool:
        if not piece.is_for_ops:  # It may be written stripped, where no search finds it.
            return bool(self.after.keys() - self.before.keys())
        misread = (error.op for error in self.after.values() if isinstance(error, MisreadError))
        if any(op.OPERATION_NAME in piece.owners for op in misread):
            return True
        uses = [use for name in piece.owners for use in self.uses(name)]
        passed = {use.chunk for use in uses if use.chunk not in self.after}
        stopped = {use.chunk for use in uses if use.is_at(self.after.get(use.chunk))}
        return len(stopped) > len(passed) and not any(
            p is not piece and not p.code and p.owners.keys() & piece.owners.keys()
            for p in self.pieces
        )
