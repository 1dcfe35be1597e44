"""What a block remembers about its ops once it is asked, so that a loop of questions is linear."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tdconv.ir.core.blocks import Block
    from tdconv.ir.core.operation import Operation


class BlockIndex:
    __slots__ = ("_block", "_first_ops", "_is_early", "symbols", "unseen", "with_results")

    def __init__(self, block: Block) -> None:
        self._block = block
        # Only as many are listed as were asked for, and an edit drops those from its place on.
        self._first_ops: list[Operation] = []
        self._is_early: set[Operation] = set()
        self.with_results = sum(bool(op._results) for op in block._list())
        #: The symbols as they were last seen, and the ops that came since.
        self.symbols: dict[str, Operation] | None = None
        self.unseen: list[Operation] = []

    def op_at(self, position: int) -> Operation:
        ops = self._first_ops
        while len(ops) <= position:
            op = ops[-1]._next if ops else self._block._first
            assert op is not None
            ops.append(op)
            self._is_early.add(op)
        return ops[position]

    def linked(self, op: Operation) -> None:
        self._forget_from(op._next)
        self.with_results += bool(op._results)
        if self.symbols is not None:
            self.unseen.append(op)

    def unlinked(self, op: Operation) -> None:
        self._forget_from(op)
        self.with_results -= bool(op._results)

    def _forget_from(self, op: Operation | None) -> None:
        while op in self._is_early:
            self._is_early.remove(self._first_ops.pop())
