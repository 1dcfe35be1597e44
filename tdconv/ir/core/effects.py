"""What an op does to memory, as far as its definition says."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tdconv.ir.core.operation import Operation
from tdconv.ir.core.values import Value
from tdconv.ir.core.walks import directly_inside


class MemoryEffect(NamedTuple):
    """`kind` is "Read", "Write", "Allocate" or "Free". With no `value`, it may be on anything."""

    kind: str
    value: Value | None = None


def memory_effects(op: Operation) -> list[MemoryEffect] | None:
    """Those of the op, and of the ops inside if it has theirs. None means that it may have any.

    That is so where the definition is silent, or leaves the answer to C++ with no counterpart.
    """
    found: list[MemoryEffect] = []
    for _, effects in effects_one_by_one(op):
        if effects is None:
            return None
        found += effects
    return found


def effects_one_by_one(op: Operation) -> Iterator[tuple[Operation, Sequence[MemoryEffect] | None]]:
    """The op and each op inside whose effects it has, with its own."""
    pending = [op]
    while pending:
        each = pending.pop()
        is_recursive = "HasRecursiveMemoryEffects" in each.TRAITS
        if each.EFFECTS is not None:
            yield each, _stated(each) if each.EFFECTS else ()
        elif "MemoryEffectOpInterface" in each.TRAITS:
            yield each, each.get_effects()
        elif not is_recursive:
            yield each, None
        if is_recursive:
            pending += reversed(directly_inside(each))


def _stated(op: Any) -> list[MemoryEffect]:
    return [
        MemoryEffect(kind, value)
        for kind, name in op.EFFECTS
        for value in (op.FIELDS[name].items(op) if name else [None])
    ]


def is_memory_effect_free(op: Operation) -> bool:
    return memory_effects(op) == []


def is_pure(op: Operation) -> bool:
    """Whether the op surely has no memory effect, and is safe to run where it would not have."""
    pending = [op]
    while pending:
        each = pending.pop()
        if "RecursivelySpeculatableImplTrait" in each.TRAITS:
            pending += directly_inside(each)
        elif "AlwaysSpeculatableImplTrait" not in each.TRAITS:
            return False
    return is_memory_effect_free(op)
