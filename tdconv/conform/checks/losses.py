"""Says in a few words how an op that was printed and read back differs from the original."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from tdconv import ir
from tdconv.ir.opdef.value_fields import ListField


def first_loss(meant: ir.Operation, read_back: ir.Operation) -> str:
    """A clause such as ", without its operand 'mask'", or nothing if no one part is to blame."""
    pairs = zip(ir.Operation.walk(meant), ir.Operation.walk(read_back), strict=False)
    return next((f", {loss}" for old, new in pairs for loss in _losses(old, new)), "")


def _losses(old: ir.Operation, new: ir.Operation) -> Iterator[str]:
    if type(old) is not type(new):
        return
    for name, field in getattr(old, "FIELDS", {}).items():
        if isinstance(field, ListField) and _count(new, field) < _count(old, field):
            yield f"without its {field.noun} '{name}'"
    before, after = ({**op.properties, **op.attributes} for op in (old, new))
    yield from (f"without '{name}'" for name in before if name not in after)
    yield from (f"with another '{name}'" for name in before if before[name] != after.get(name))
    yield from (f"with '{name}' added" for name in after if name not in before)


def _count(op: ir.Operation, field: ListField[Any]) -> int:
    held = getattr(op, field.accessor)
    return len(held) if isinstance(held, list | tuple) else int(held is not None)
