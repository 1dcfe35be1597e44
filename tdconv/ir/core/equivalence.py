"""Whether two ops have the same structure."""

from __future__ import annotations

from collections import Counter
from enum import IntFlag
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tdconv.ir.core.operation import Operation


class OperationEquivalenceFlags(IntFlag):
    """What `Operation.is_structurally_equivalent` leaves aside."""

    NONE = 0
    IGNORE_LOCATIONS = 1
    IGNORE_DISCARDABLE_ATTRS = 2
    IGNORE_PROPERTIES = 4
    #: The operands of a commutative op must then be in the same order.
    IGNORE_COMMUTATIVITY = 8


_Flags = OperationEquivalenceFlags


def _outline(op: Operation, flags: _Flags) -> object:
    """All about the op but for the values and blocks that it refers to, and the ops inside."""
    has_locations = _Flags.IGNORE_LOCATIONS not in flags
    regions = [
        [
            (block._size, [(each.type, has_locations and each.loc) for each in block.arguments])
            for block in region.blocks
        ]
        for region in op._regions
    ]
    return (
        op.OPERATION_NAME,
        has_locations and op.loc,
        _Flags.IGNORE_PROPERTIES in flags or (op.properties, getattr(op, "raw_properties", None)),
        _Flags.IGNORE_DISCARDABLE_ATTRS in flags or op._attributes,
        [result.type for result in op._results],
        regions,
    )


def _defined_by(op: Operation) -> list[Any]:
    blocks = [block for region in op._regions for block in region.blocks]
    return [*op._results, *blocks, *(each for block in blocks for each in block.arguments)]


def are_equivalent(first: Operation, second: Operation, flags: _Flags) -> bool:
    """What either uses from outside must be the very same."""
    pairs = [*zip_longest(first.walk(), second.walk())]
    twins: dict[Any, Any] = {}
    for one, other in pairs:
        if one is None or other is None or _outline(one, flags) != _outline(other, flags):
            return False
        twins.update(zip(_defined_by(one), _defined_by(other), strict=True))
    for one, other in pairs:
        expected = [twins.get(each, each) for each in (*one._operands, *one._successors)]
        actual = [*other._operands, *other._successors]
        commutes = "IsCommutative" in one.TRAITS and _Flags.IGNORE_COMMUTATIVITY not in flags
        if expected != actual and not (commutes and Counter(expected) == Counter(actual)):
            return False
    return True
