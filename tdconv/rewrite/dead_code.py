"""Ops whose results are unused, and that do nothing else that matters."""

from __future__ import annotations

from tdconv import ir
from tdconv.ir.core.effects import effects_one_by_one
from tdconv.ir.core.walks import post_order
from tdconv.ir.opdef.value_fields import Operand

_WRITERS: dict[type[ir.Operation], bool] = {}


def is_trivially_dead(op: ir.Operation) -> bool:
    """Whether nothing uses the op, and it at most reads memory or allocates its own results.

    A terminator, a symbol and an op with unknown effects are never dead.
    """
    for result in op._results:
        if result._users:
            return False
    if (
        _always_writes(type(op))
        or op._might_have("IsTerminator")
        or op._might_have("SymbolOpInterface")
    ):
        return False
    for each, effects in effects_one_by_one(op):
        if effects is None:
            return False
        own = {e.value for e in effects if e.kind == "Allocate" and e.value in each._results}
        if any(effect.kind != "Read" and effect.value not in own for effect in effects):
            return False
    return True


def _always_writes(cls: type[ir.Operation]) -> bool:
    """Whether each op of the class writes to an operand. That spares a look at every store."""
    if cls not in _WRITERS:
        fields = getattr(cls, "FIELDS", {})
        written = (fields.get(name) for kind, name in cls.EFFECTS or () if kind == "Write")
        _WRITERS[cls] = any(type(field) is Operand for field in written)
    return _WRITERS[cls]


def erase_dead_ops(root: ir.Operation) -> bool:
    """Erase the dead ops inside `root`, and those that only they used. Says whether any was."""
    pending, changed = post_order(root)[:-1], False
    inside = set(pending)
    while pending:
        op = pending.pop()
        if op in inside and is_trivially_dead(op):
            gone = post_order(op)
            used = [value for each in gone for value in each._operands]
            inside.difference_update(gone)
            ir.Operation.erase(op)
            pending += (each.owner for each in used if isinstance(each, ir.OpResult))
            changed = True
    return changed
