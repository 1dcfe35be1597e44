"""Names values and blocks as mlir-opt does."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from tdconv.ir.builtin.spelling import sanitize
from tdconv.ir.core.blocks import Block, Region
from tdconv.ir.core.operation import Operation
from tdconv.ir.core.values import Value

_PUNCTUATION = "$._-"


class Names:
    """The text of each value and block under `root`.

    In custom form, sibling regions reuse numbers and ops may ask for names. In generic form,
    every value has a number of its own.
    """

    def __init__(self, root: Operation | None = None, generic: bool = False) -> None:
        self.values: dict[Value, str] = {}
        self.blocks: dict[Block, str] = {}
        self.result_groups: dict[Operation, str] = {}  # of ops with several results
        self._generic = generic
        self._next_value = self._next_argument = self._next_conflict = 0
        self._used: dict[str, None] = {}  # in order, so that a region's names can be dropped
        if root is not None:
            self._name_op(root)
            self._name_tree(root._regions)

    @classmethod
    def of_blocks(cls, blocks: Iterable[Block], generic: bool) -> Self:
        """For blocks that belong to no op."""
        names = cls(None, generic)
        names._name_tree(names._name_blocks(blocks))
        return names

    def _name_tree(self, regions: Iterable[Region]) -> None:
        start = (self._next_value, self._next_argument, self._next_conflict), len(self._used)
        pending = [(region, start) for region in regions]
        while pending:
            region, (counters, in_sight) = pending.pop()
            if not self._generic:
                self._next_value, self._next_argument, self._next_conflict = counters
            while len(self._used) > in_sight:
                self._used.popitem()
            nested = self._name_region(region)
            state = (self._next_value, self._next_argument, self._next_conflict), len(self._used)
            pending += [(region, state) for region in nested]

    def _fresh(self, hint: str) -> str:
        if not hint:
            self._next_value += 1
            return f"%{self._next_value - 1}"
        name = stem = "%" + sanitize(hint, _PUNCTUATION)
        while name in self._used:
            name = f"{stem}_{self._next_conflict}"
            self._next_conflict += 1
        self._used[name] = None
        return name

    def _name_region(self, region: Region) -> list[Region]:
        if region.owner is not None and not self._generic:
            for value, hint in region.owner.block_argument_names(region):
                self.values[value] = self._fresh(hint)
        return self._name_blocks(region.blocks)

    def _name_blocks(self, blocks: Iterable[Block]) -> list[Region]:
        values = self.values
        nested: list[Region] = []
        for number, block in enumerate(blocks):
            self.blocks.setdefault(block, f"^bb{number}")
            for argument in block.arguments:
                if argument not in values:
                    values[argument] = self._fresh("" if number else f"arg{self._next_argument}")
                    self._next_argument += not number
            for op in block._list():
                self._name_op(op)
                nested += op._regions
        return nested

    def _name_op(self, op: Operation) -> None:
        results = op._results
        hints: Iterable[tuple[Value, str]] = ()
        if not self._generic:
            if op._regions:
                for block, hint in op.block_names():
                    self.blocks[block] = "^" + sanitize(hint, _PUNCTUATION)
            if results:
                hints = op.result_names()
        if len(results) == 1:
            result = results[0]
            self.values[result] = self._fresh(dict(hints).get(result, "") if hints else "")
        elif results:
            self._name_groups(op, {value._number: self._fresh(hint) for value, hint in hints})

    def _name_groups(self, op: Operation, names: dict[int, str]) -> None:
        if 0 not in names:
            names[0] = self._fresh("")
        starts = sorted(names)
        texts = []
        for start, stop in zip(starts, [*starts[1:], len(op._results)], strict=True):
            name, size = names[start], stop - start
            texts.append(name if size == 1 else f"{name}:{size}")
            for offset, result in enumerate(op._results[start:stop]):
                self.values[result] = name if size == 1 else f"{name}#{offset}"
        self.result_groups[op] = ", ".join(texts)
