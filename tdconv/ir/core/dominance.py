"""Which blocks of a region dominate which."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tdconv.ir.core.blocks import Block, Region


def _post_order(entry: Block, successors: Callable[[Block], Iterable[Block]]) -> list[Block]:
    order, seen = [], {entry}
    path = [(entry, iter(successors(entry)))]
    while path:
        block = next((block for block in path[-1][1] if block not in seen), None)
        if block is None:
            order.append(path.pop()[0])
        else:
            seen.add(block)
            path.append((block, iter(successors(block))))
    return order


def _immediate_dominators(order: list[Block]) -> list[int]:
    """By position in post-order, after Cooper, Harvey and Kennedy."""
    position = {block: number for number, block in enumerate(order)}
    predecessors: list[list[int]] = [[] for _ in order]
    for number, block in enumerate(order):
        for successor in block.successors:
            predecessors[position[successor]].append(number)
    entry = len(order) - 1
    parents = [-1] * entry + [entry]
    changed = True
    while changed:
        changed = False
        for number in reversed(range(entry)):
            common, *others = [other for other in predecessors[number] if parents[other] >= 0]
            for other in others:
                while common != other:
                    common, other = parents[min(common, other)], max(common, other)
            changed |= parents[number] != common
            parents[number] = common
    return parents


class DominatorTree:
    """Answers in constant time. A block that the entry cannot reach is dominated by all."""

    def __init__(self, region: Region) -> None:
        order = _post_order(region.blocks[0], lambda block: block.successors)
        children: dict[Block, list[Block]] = {block: [] for block in order}
        for block, parent in zip(order[:-1], _immediate_dominators(order), strict=False):
            children[order[parent]].append(block)
        # In a post-order of the tree, what a block dominates is the run that ends with it.
        self._runs: dict[Block, range] = {}
        for number, block in enumerate(_post_order(order[-1], children.__getitem__)):
            first = self._runs[children[block][0]].start if children[block] else number
            self._runs[block] = range(first, number + 1)

    def is_reachable(self, block: Block) -> bool:
        return block in self._runs

    def dominates(self, a: Block, b: Block) -> bool:
        return b not in self._runs or self._runs[b][-1] in self._runs.get(a, ())
