"""Finds and replaces a value among an op's operands, quickly even where those are very many."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tdconv.ir.core.operation import Operation
    from tdconv.ir.core.values import Value

#: From this many operands on, an edit of one of them must not cost a pass over all.
_WIDE = 32


class WideOperands(list["Value"]):
    """The operands of an op that has many and is being edited, with the places of each value."""

    __slots__ = ("frozen", "places")

    def __init__(self, operands: Sequence[Value]) -> None:
        super().__init__(operands)
        self.frozen: tuple[Value, ...] | None = None  # what `Operation.operands` last gave
        self.places: dict[Value, set[int]] = defaultdict(set)
        for place, value in enumerate(operands):
            self.places[value].add(place)

    def put(self, place: int, value: Value) -> bool:
        """Returns whether the value that was there is still an operand."""
        old, self[place], self.frozen = self[place], value, None
        self.places[old].remove(place)
        self.places[value].add(place)
        return bool(self.places[old] or self.places.pop(old))


def _widened(op: Operation) -> WideOperands:
    if not isinstance(op._operands, WideOperands):
        op._operands = WideOperands(op._operands)
    return op._operands


def places_of(op: Operation, value: Value) -> list[int]:
    if len(op._operands) >= _WIDE:
        return sorted(_widened(op).places.get(value, ()))
    return [place for place, operand in enumerate(op._operands) if operand is value]


def replace_uses(op: Operation, old: Value, new: Value) -> None:
    """Put `new` wherever `op` has `old`."""
    if len(op._operands) >= _WIDE:
        replace_operands(op, places_of(op, old), new)
    elif old is not new:
        op._operands = tuple([new if each is old else each for each in op._operands])
        old._drop_user(op)
        new._add_user(op)


def replace_operands(op: Operation, places: Sequence[int], value: Value) -> None:
    if len(op._operands) < _WIDE:
        op._set_operands([value if n in places else old for n, old in enumerate(op._operands)])
        return
    operands = _widened(op)
    for place in places:
        old = operands[place]
        if not operands.put(place, value):
            old._drop_user(op)
        value._add_user(op)
