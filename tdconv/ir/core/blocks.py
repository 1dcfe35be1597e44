"""Blocks, regions, and the place where new ops go."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, Self, overload

from tdconv.ir.builtin.base import Type
from tdconv.ir.builtin.locations import Location
from tdconv.ir.core.values import BlockArgument

if TYPE_CHECKING:
    from tdconv.ir.core.operation import Operation


class OperationList(Sequence["Operation"]):
    """A live view of a block's ops. The block may be edited during a loop over it."""

    __slots__ = ("_block",)

    def __init__(self, block: Block) -> None:
        self._block = block

    def __len__(self) -> int:
        return self._block._size

    def __iter__(self) -> Iterator[Operation]:
        block = self._block
        return (op for op in block._list() if op._block is block)

    def __reversed__(self) -> Iterator[Operation]:
        return reversed(self._block._list())

    @overload
    def __getitem__(self, index: int) -> Operation: ...
    @overload
    def __getitem__(self, index: slice) -> list[Operation]: ...
    def __getitem__(self, index: int | slice) -> Operation | list[Operation]:
        if isinstance(index, slice):
            return self._block._list()[index]
        op = self._block._last if index < 0 else self._block._first
        for _ in range(~index if index < 0 else index):
            if op is None:
                break
            op = op._previous if index < 0 else op._next
        if op is None:
            raise IndexError("the block has no op at this index")
        return op


class Block:
    """Arguments, and a linked list of ops."""

    __slots__ = ("_first", "_last", "_size", "arguments", "region")

    def __init__(
        self, arg_types: Iterable[Type] = (), arg_locs: Sequence[Location] | None = None
    ) -> None:
        self.region: Region | None = None
        self.arguments: list[BlockArgument] = []
        self._first: Operation | None = None
        self._last: Operation | None = None
        self._size = 0
        for number, type in enumerate(arg_types):
            self.add_argument(type, arg_locs[number] if arg_locs else None)

    @staticmethod
    def create_at_start(
        parent: Region, arg_types: Iterable[Type] = (), arg_locs: Sequence[Location] | None = None
    ) -> Block:
        return parent.insert(0, Block(arg_types, arg_locs))

    def create_before(self, *arg_types: Type, arg_locs: Sequence[Location] | None = None) -> Block:
        return self._create_beside(0, Block(arg_types, arg_locs))

    def create_after(self, *arg_types: Type, arg_locs: Sequence[Location] | None = None) -> Block:
        return self._create_beside(1, Block(arg_types, arg_locs))

    def _create_beside(self, step: int, block: Block) -> Block:
        if self.region is None:
            raise ValueError("the block is in no region")
        return self.region.insert(self.region.blocks.index(self) + step, block)

    @property
    def owner(self) -> Operation | None:
        return None if self.region is None else self.region.owner

    @property
    def operations(self) -> OperationList:
        return OperationList(self)

    @property
    def terminator(self) -> Operation | None:
        """The last op, if it is a terminator."""
        last = self._last
        return last if last is not None and last._might_have("IsTerminator") else None

    @property
    def successors(self) -> tuple[Block, ...]:
        return () if self._last is None else self._last._successors

    @property
    def predecessors(self) -> list[Block]:
        """The blocks that branch here, once for each edge."""
        blocks = [] if self.region is None else self.region.blocks
        return [block for block in blocks for target in block.successors if target is self]

    def __iter__(self) -> Iterator[Operation]:
        return iter(self.operations)

    def add_argument(self, type: Type, loc: Location | None = None) -> BlockArgument:
        argument = BlockArgument(type, self, len(self.arguments))
        argument._loc = loc or Location.current()
        self.arguments.append(argument)
        return argument

    def erase_argument(self, index: int) -> None:
        if self.arguments[index].users:
            raise ValueError("cannot erase a block argument that still has uses")
        del self.arguments[index]
        for number, argument in enumerate(self.arguments):
            argument._number = number

    def append(self, op: Operation) -> None:
        """Move `op` to the end of this block."""
        if op._block is not None:
            op._block._unlink(op)
        self._link(op, None)

    def _list(self) -> list[Operation]:
        ops = []
        op = self._first
        while op is not None:
            ops.append(op)
            op = op._next
        return ops

    def _link(self, op: Operation, before: Operation | None) -> None:
        if before is None:
            previous, self._last = self._last, op
        else:
            previous, before._previous = before._previous, op
        if previous is None:
            self._first = op
        else:
            previous._next = op
        op._previous = previous
        op._next = before
        op._block = self
        self._size += 1

    def _unlink(self, op: Operation) -> None:
        if op._previous is None:
            self._first = op._next
        else:
            op._previous._next = op._next
        if op._next is None:
            self._last = op._previous
        else:
            op._next._previous = op._previous
        op._previous = op._next = op._block = None
        self._size -= 1


class BlockList(list[Block]):
    """A region's blocks. `append(*types)` makes a block, as in upstream's bindings."""

    __slots__ = ("_region",)
    _region: Region

    def append(  # type: ignore[override]
        self, *arg_types: Type, arg_locs: Sequence[Location] | None = None
    ) -> Block:
        return self._region.append(Block(arg_types, arg_locs))


class Region:
    """A list of blocks, of which the first is the entry."""

    __slots__ = ("blocks", "owner")

    def __init__(self, blocks: Iterable[Block] = ()) -> None:
        self.owner: Operation | None = None
        self.blocks = BlockList()
        self.blocks._region = self
        for block in blocks:
            self.append(block)

    def __iter__(self) -> Iterator[Block]:
        return iter(self.blocks)

    def append(self, block: Block) -> Block:
        """Move `block` to the end of this region."""
        return self.insert(len(self.blocks), block)

    def insert(self, index: int, block: Block) -> Block:
        if block.region is not None:
            block.region.remove(block)
        self.blocks.insert(index, block)
        block.region = self
        return block

    def remove(self, block: Block) -> None:
        self.blocks.remove(block)
        block.region = None


class InsertionPoint:
    """The end of a block, or the place before an op. Ops built inside `with` go there."""

    __slots__ = ("_end_of", "ref_operation")

    def __init__(self, where: Block | Operation) -> None:
        self._end_of = where if isinstance(where, Block) else None
        self.ref_operation = None if isinstance(where, Block) else where

    @classmethod
    def at_block_begin(cls, block: Block) -> Self:
        return cls(block if block._first is None else block._first)

    @classmethod
    def at_block_terminator(cls, block: Block) -> Self:
        if block.terminator is None:
            raise ValueError("the block has no terminator")
        return cls(block.terminator)

    @classmethod
    def after(cls, op: Operation) -> Self:
        return cls(cls(op).block if op._next is None else op._next)

    @staticmethod
    def current() -> InsertionPoint | None:
        current = INSERTION_POINTS.get()[0]
        return None if current is NOWHERE else current

    @property
    def block(self) -> Block:
        block = self._end_of if self.ref_operation is None else self.ref_operation._block
        if block is None:
            raise ValueError("cannot insert beside an op that is in no block")
        return block

    def insert(self, op: Operation) -> None:
        """Move `op` here."""
        if op is not self.ref_operation:
            block = self.block
            if op._block is not None:
                op._block._unlink(op)
            block._link(op, self.ref_operation)

    def __enter__(self) -> Self:
        INSERTION_POINTS.set((self, INSERTION_POINTS.get()))
        return self

    def __exit__(self, *exception: object) -> None:
        INSERTION_POINTS.set(INSERTION_POINTS.get()[1])


NOWHERE = InsertionPoint(Block())  # leaves a new op in no block
# The innermost `with InsertionPoint(...)`, paired with the entry of the one around it.
_OUTERMOST = (NOWHERE, None)
INSERTION_POINTS: ContextVar[tuple[InsertionPoint, Any]] = ContextVar("ip", default=_OUTERMOST)
