"""Common subexpression elimination, as `mlir-opt --cse` does it."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from tdconv import ir
from tdconv.ir.core.dominance import immediately_dominated
from tdconv.ir.core.walks import post_order
from tdconv.rewrite.dead_code import is_trivially_dead

_IGNORE_LOCATIONS = ir.OperationEquivalenceFlags.IGNORE_LOCATIONS
#: The ops that are in scope, by what equivalent ops have in common.
_Known = dict[Hashable, list[ir.Operation]]
#: Work that yields what must be done before it goes on, so that depth costs no stack.
_Task = Iterator["_Task"]


def eliminate_common_subexpressions(root: ir.Operation) -> bool:
    """Replace each op inside `root` by an equivalent one that dominates it. Says whether any went.

    An op that reads memory is replaced only within its block, and if nothing between may write.
    Ops that are already dead are erased too.
    """
    search = _Search()
    running = [search.regions(root, {})]
    while running:
        if (task := next(running[-1], None)) is None:
            running.pop()
        else:
            running.append(task)
    for op in search.needless:
        ir.Operation.erase(op)
    return bool(search.needless)


class _Search:
    def __init__(self) -> None:
        self.needless: list[ir.Operation] = []

    def regions(self, op: ir.Operation, known: _Known) -> _Task:
        known = {} if op._might_have("IsIsolatedFromAbove") else known
        for number, region in enumerate(op._regions):
            if len(region.blocks) == 1 or (region.blocks and not op.is_graph_region(number)):
                yield self._block(region.blocks[0], immediately_dominated(region.blocks[0]), known)

    def _block(
        self, block: ir.Block, below: dict[ir.Block, list[ir.Block]], known: _Known
    ) -> _Task:
        added: list[list[ir.Operation]] = []
        reads: _Known = {}
        for op in block._list():
            if op._regions:
                yield self.regions(op, known)
            if is_trivially_dead(op):
                self.needless.append(op)
                continue
            effects = ir.memory_effects(op)
            if effects is None or any(effect.kind == "Write" for effect in effects):
                reads = {}
            elif _may_be_shared(op, effects):
                alike = (reads if effects else known).setdefault(_outline(op), [])
                if not self._replaced(op, alike):
                    alike.append(op)
                    added.append(alike)
        for dominated in below[block]:
            yield self._block(dominated, below, known)
        for alike in added:
            alike.pop()

    def _replaced(self, op: ir.Operation, alike: list[ir.Operation]) -> bool:
        for earlier in reversed(alike):
            if ir.Operation.is_structurally_equivalent(earlier, op, _IGNORE_LOCATIONS):
                ir.Operation.replace_all_uses_with(op, earlier)
                if isinstance(earlier.loc, ir.UnknownLoc):
                    earlier.loc = op.loc
                self.needless.append(op)
                return True
        return False


def _may_be_shared(op: ir.Operation, effects: list[ir.MemoryEffect]) -> bool:
    if op._might_have("IsTerminator") or op._might_have("SymbolOpInterface"):
        return False
    if any(len(region.blocks) > 1 for region in op._regions):
        return False
    is_own = not effects or "MemoryEffectOpInterface" in op.TRAITS
    return is_own and all(effect.kind == "Read" for effect in effects)


def _outline(op: ir.Operation) -> Hashable:
    """A key that equal ops share. Values defined inside the op are left out, as they differ."""
    ops = post_order(op)
    inside = {each for inner in ops for region in inner._regions for each in region.blocks}
    return tuple(
        (
            each.OPERATION_NAME,
            frozenset(ir.all_attributes(each).items()),
            *[result.type for result in each._results],
            (frozenset if "IsCommutative" in each.TRAITS else tuple)(
                value for value in each._operands if _block_of(value) not in inside
            ),
        )
        for each in ops
    )


def _block_of(value: ir.Value) -> ir.Block | None:
    owner = value.owner
    return owner if isinstance(owner, ir.Block) else owner._block
