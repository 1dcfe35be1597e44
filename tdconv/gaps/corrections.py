"""Learns where each field goes, from how the project's opt program read the same text."""

from __future__ import annotations

import re
from collections.abc import Hashable

from tdconv import ir
from tdconv.gaps.corpus import MisreadError
from tdconv.ir.opdef.value_fields import ListField

# A field, or an attribute that the definition lacks, in the Python string of a format.
_NAME = re.compile(r'(?<=\$)\w+|(?:(?<=entry\(")|(?<=entry\(\\"))[\w.]+')


def _contents(op: ir.Operation, numbers: dict[object, int]) -> dict[str, Hashable]:
    """What each field holds, in terms that are the same in two readings of one chunk."""
    found: dict[str, Hashable] = {name: str(each) for name, each in ir.all_attributes(op).items()}
    for name, field in getattr(op, "FIELDS", {}).items():
        if isinstance(field, ListField) and field.noun == "operand" and (values := field.items(op)):
            found[name] = tuple(numbers.get(value) for value in values)
    return found


def _numbered(op: ir.Operation) -> dict[object, int]:
    """Each value of the op's module, by the order of the definitions."""
    while parent := ir.parent_of(op):
        op = parent
    values: list[ir.Value] = []
    for each in ir.Operation.walk(op):
        values += each._results
        values += (
            a for region in each._regions for block in region.blocks for a in block.arguments
        )
    return {value: number for number, value in enumerate(values)}


def corrected(code: str, error: MisreadError) -> str:
    """`code` with each field replaced by the one in which the program put the same thing."""
    ours, theirs = (_contents(op, _numbered(op)) for op in (error.op, error.meant))
    moves = {}
    for name, held in ours.items():
        homes = [other for other in theirs if theirs[other] == held and ours.get(other) != held]
        if theirs.get(name) != held and len(homes) == 1:
            moves[name] = homes[0]
    # A field that was empty here takes the place that is left, as in a swap.
    moves |= {new: old for old, new in moves.items() if new not in moves}
    return _NAME.sub(lambda name: moves.get(name[0], name[0]), code)
