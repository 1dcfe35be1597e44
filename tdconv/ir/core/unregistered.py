"""Ops that have no class."""

from __future__ import annotations

from typing import Self

from tdconv.ir.builtin.base import Attribute
from tdconv.ir.builtin.locations import Location
from tdconv.ir.core.blocks import NOWHERE, InsertionPoint
from tdconv.ir.core.dialect import NO_DIALECTS, Dialects
from tdconv.ir.core.operation import Operation
from tdconv.ir.core.state import OperationState


class UnregisteredOp(Operation):
    """An op that has no class. It reads and prints the generic form."""

    __slots__ = ("OPERATION_NAME", "_dialects", "raw_properties")

    _dialects: Dialects
    # What stood between `<` and `>`, if it was not a dictionary with entries.
    raw_properties: Attribute | None

    def __init__(
        self,
        name: str,
        state: OperationState | None = None,
        *,
        dialects: Dialects = NO_DIALECTS,
        loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._identify(name, dialects, None)
        state = state._for_another_op() if state else OperationState()
        parts = state.operands, state.result_types, state.properties, state.successors
        super().__init__(*parts, state.regions, loc, NOWHERE)
        self._attributes = state.attributes
        self._place(loc, ip)

    def _identify(self, name: str, dialects: Dialects, raw_properties: Attribute | None) -> Self:
        self.OPERATION_NAME = name  # type: ignore[misc]
        self._dialects = dialects
        self.raw_properties = raw_properties
        return self

    @property
    def dialects(self) -> Dialects:
        return self._dialects

    def _might_have(self, trait: str) -> bool:
        return True

    def _like(self, state: OperationState) -> Self:
        copy = self._detached(state)
        return copy._identify(self.OPERATION_NAME, self._dialects, self.raw_properties)
