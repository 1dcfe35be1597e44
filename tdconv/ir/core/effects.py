"""What an op does to memory, as far as its definition says."""

from __future__ import annotations

from typing import Any, NamedTuple

from tdconv.ir.core.operation import Operation
from tdconv.ir.core.values import Value


class MemoryEffect(NamedTuple):
    """`kind` is "Read", "Write", "Allocate" or "Free". With no `value`, it may be on anything."""

    kind: str
    value: Value | None


def memory_effects(op: Operation) -> list[MemoryEffect] | None:
    """Those of the op, and of the ops inside if it has theirs. None means that it may have any.

    That is so where the definition is silent, or leaves the answer to C++.
    """
    effects, pending = [], [op]
    while pending:
        each: Any = pending.pop()
        is_recursive = "HasRecursiveMemoryEffects" in each.TRAITS
        if each.EFFECTS is None and (not is_recursive or "MemoryEffectOpInterface" in each.TRAITS):
            return None
        for kind, name in each.EFFECTS or ():
            values = each.FIELDS[name].items(each) if name else [None]
            effects += [MemoryEffect(kind, value) for value in values]
        if is_recursive:
            pending += reversed(_directly_inside(each))
    return effects


def is_memory_effect_free(op: Operation) -> bool:
    return memory_effects(op) == []


def is_pure(op: Operation) -> bool:
    """Whether the op surely has no memory effect, and is safe to run where it would not have."""
    pending = [op]
    while pending:
        each = pending.pop()
        if "RecursivelySpeculatableImplTrait" in each.TRAITS:
            pending += _directly_inside(each)
        elif "AlwaysSpeculatableImplTrait" not in each.TRAITS:
            return False
    return is_memory_effect_free(op)


def _directly_inside(op: Operation) -> list[Operation]:
    return [inner for region in op._regions for block in region for inner in block._list()]
