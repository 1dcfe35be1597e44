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


def immediately_dominated(entry: Block) -> dict[Block, list[Block]]:
    """The blocks that each one immediately dominates, after Lengauer and Tarjan.

    Blocks are numbered as a depth-first search meets them.
    """
    numbers: dict[Block, int] = {}
    parents: list[int] = []
    pending = [(entry, 0)]
    while pending:
        block, parent = pending.pop()
        if block not in numbers:
            numbers[block] = len(parents)
            pending += ((successor, len(parents)) for successor in block.successors)
            parents.append(parent)
    blocks = [*numbers]
    predecessors: list[list[int]] = [[] for _ in blocks]
    for block, number in numbers.items():
        for successor in block.successors:
            predecessors[numbers[successor]].append(number)
    semi: list[int] = [*range(len(blocks))]
    best, dominators = semi.copy(), semi.copy()
    ancestors = [-1] * len(blocks)
    waiting: list[list[int]] = [[] for _ in blocks]

    def least_above(number: int) -> int:
        """The block with the least semidominator on the way up from here. It shortens that way."""
        path, at = [], number
        while ancestors[at] >= 0 and ancestors[ancestors[at]] >= 0:
            path.append(at)
            at = ancestors[at]
        for at in reversed(path):
            above = ancestors[at]
            best[at] = min(best[at], best[above], key=semi.__getitem__)
            ancestors[at] = ancestors[above]
        return best[number]

    for number in reversed(range(1, len(blocks))):
        semi[number] = min(semi[least_above(each)] for each in predecessors[number])
        waiting[semi[number]].append(number)
        parent = ancestors[number] = parents[number]
        while waiting[parent]:
            each = waiting[parent].pop()
            least = least_above(each)
            dominators[each] = least if semi[least] < semi[each] else parent
    children: dict[Block, list[Block]] = {block: [] for block in blocks}
    for number in range(1, len(blocks)):
        if dominators[number] != semi[number]:
            dominators[number] = dominators[dominators[number]]
        children[blocks[dominators[number]]].append(blocks[number])
    return children


class DominatorTree:
    """Answers in constant time. A block that the entry cannot reach is dominated by all."""

    def __init__(self, region: Region) -> None:
        children = immediately_dominated(region.blocks[0])
        # In a post-order of the tree, what a block dominates is the run that ends with it.
        self._runs: dict[Block, range] = {}
        for number, block in enumerate(_post_order(region.blocks[0], children.__getitem__)):
            first = self._runs[children[block][0]].start if children[block] else number
            self._runs[block] = range(first, number + 1)

    def is_reachable(self, block: Block) -> bool:
        return block in self._runs

    def dominates(self, a: Block, b: Block) -> bool:
        return b not in self._runs or self._runs[b][-1] in self._runs.get(a, ())
