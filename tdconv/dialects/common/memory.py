"""What the counterparts of `getEffects` share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tdconv import ir
from tdconv.ir.builtin.shaped_types import is_builtin

Effects = Iterator[ir.MemoryEffect]
ANY_ACCESS = ir.MemoryEffect("Write"), ir.MemoryEffect("Read")


def on_buffers(kind: str, values: Iterable[ir.Value]) -> Effects:
    """A tensor, a vector and a number are values, so an op has no effect on them."""
    for value in values:
        if isinstance(value.type, ir.BaseMemRefType) or not is_builtin(value.type):
            yield ir.MemoryEffect(kind, value)
