"""Reads a chunk of MLIR in which some ops have no known syntax, and keeps where values are defined.

Such an op is stepped over. The values that it names are *vague*: they exist, and have any type.
"""

from __future__ import annotations

from collections import ChainMap, defaultdict
from collections.abc import Sequence

from tdconv import ir
from tdconv.diagnostics import Source
from tdconv.ir.parsing.parser import Parser
from tdconv.ir.parsing.scanner import KEYWORD_START
from tdconv.ir.parsing.scopes import Scopes, UnresolvedOperand
from tdconv.migrate.text.sites import Site, SiteReader


class _Names(Scopes):
    def __init__(self, parser: Parser, is_tolerant: bool) -> None:
        super().__init__(parser, invent_values=is_tolerant)
        #: For the offset of each use of a value, the offset of its definition.
        self.definitions: dict[int, int] = {}
        #: How many ops around the reader are being stepped over.
        self.unread_depth = 0
        self._places: ChainMap[str, int] = ChainMap()
        self._early: dict[str, list[int]] = defaultdict(list)

    def enter_region(self, isolated: bool) -> None:
        super().enter_region(isolated)
        self._places.maps.insert(0, {})

    def leave_region(self) -> None:
        if self.unread_depth or self._invent_values:
            self._regions[-1].undefined_blocks.clear()
        del self._places.maps[0]
        super().leave_region()

    def define(self, name: str, values: Sequence[ir.Value], at: int) -> None:
        if self.unread_depth:  # The op around it may hide the names outside.
            self.values.pop(name, None)
        super().define(name, values, at)
        self._place(name, at)

    def define_vaguely(self, name: str, at: int) -> None:
        self.values.pop(name, None)
        self._forward.pop(name, None)
        self._place(name, at)

    def _place(self, name: str, at: int) -> None:
        self._places[name] = at
        self.definitions |= dict.fromkeys([at, *self._early.pop(name, ())], at)

    def is_in_sight(self, name: str, at: int) -> bool:
        if name in self._places:
            self.definitions[at] = self._places[name]
        return name in self._places

    def resolve(self, operand: UnresolvedOperand, type: ir.Type) -> ir.Value:
        if not self.is_in_sight(operand.name, operand.position):
            self._early[operand.name].append(operand.position)
        elif operand.name not in self.values:
            return ir.Value(type, None, 0)
        return super().resolve(operand, type)


class Reader(SiteReader):
    """It stops at the first error, as mlir-opt does. If `is_tolerant`, it steps over it too."""

    _is_stepping = False

    def __init__(self, chunk: Source, dialects: ir.Dialects, *, is_tolerant: bool = False) -> None:
        super().__init__(chunk, dialects)
        self._scopes = self._names = _Names(self, is_tolerant)
        self.definitions = self._names.definitions
        #: What stands for each op that was stepped over, and the symbols that those name.
        self.unread: set[ir.Operation] = set()
        self.unread_symbols: set[str] = set()
        self._is_tolerant = is_tolerant

    def parse_operation(self) -> ir.Operation:
        was_stepping, self._is_stepping = self._is_stepping, False
        try:
            if self._is_tolerant:
                return super().parse_operation()
            why = self._why_unknown()
            return self._unread_op(why) if why else Parser.parse_operation(self)
        finally:
            self._is_stepping = was_stepping

    def _why_unknown(self) -> str | None:
        start = self.position
        if self.token[:1] == "%":
            self._parse_result_groups()
        written, name = self.token, self._full_name()
        self.position = start
        if written[:1] not in KEYWORD_START:
            return None
        if cls := self.dialects.op_class(name):
            missing = None if cls.HAS_SYNTAX else getattr(cls, "MISSING_SYNTAX", None)
            return missing and f"'{name}' is not checked, for want of {missing}"
        if "." not in written:
            is_unknown = self._names.unread_depth > 0
            return f"'{written}' is not checked: its dialect is not known" if is_unknown else None
        dialect = name.partition(".")[0]
        is_known = self.dialects.dialect(dialect) is not None
        return None if is_known else f"'{name}' is not checked: no dialect '{dialect}' was found"

    def _unread_op(self, why: str) -> ir.Operation:
        start, is_named = self.position, self.token[:1] == "%" and not self._is_tolerant
        if is_named or (self.token[:1] == "%" and self._starts_statement(after_an_op=True)):
            for name, _, at in self._parse_result_groups():
                self._names.define_vaguely(name, at)
            self.position = start
        self._names.unread_depth += 1
        op = super()._unread_op(why)
        self._names.unread_depth -= 1
        self.unread.add(op)
        return op

    def _step_over(self, site: Site, state: ir.OperationState, outer: str | None = None) -> None:
        was_stepping, self._is_stepping = self._is_stepping, True
        super()._step_over(site, state, outer)
        self._is_stepping = was_stepping

    def advance(self) -> str:
        token = self.token
        if self._is_stepping:
            if token[:1] == "@":
                self.unread_symbols.add(token)
            # MLIR's printers put no space between an argument and its colon.
            elif token[:1] == "%" and (
                self._text.startswith(":", self._end)
                or not self._names.is_in_sight(token, self.position)
            ):
                self._names.define_vaguely(token, self.position)
        return super().advance()
