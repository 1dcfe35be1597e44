"""Going through the ops below an op, and those above it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import Enum
from types import UnionType
from typing import TYPE_CHECKING, TypeVar, overload

if TYPE_CHECKING:
    from tdconv.ir.core.operation import Operation

_Op = TypeVar("_Op", bound="Operation")
_Classes = type | tuple[type, ...] | UnionType


class WalkOrder(Enum):
    PRE_ORDER = 0
    POST_ORDER = 1


class WalkResult(Enum):
    """What a visitor returns. `SKIP` leaves out the ops inside, and None is `ADVANCE`."""

    ADVANCE = 0
    INTERRUPT = 1
    SKIP = 2


Visitor = Callable[[_Op], WalkResult | None]


def directly_inside(op: Operation) -> list[Operation]:
    return [inner for region in op._regions for block in region.blocks for inner in block._list()]


def in_text_order(root: Operation, cls: _Classes | None) -> Iterator[Operation]:
    pending = [root]
    while pending:
        op = pending.pop()
        if op._block is None and op is not root:
            continue
        attached = op._block is not None
        if cls is None or isinstance(op, cls):
            yield op
        if op._regions and (op._block is not None or not attached):
            pending += reversed(directly_inside(op))


def post_order(root: Operation) -> list[Operation]:
    """Each op after those inside it."""
    found, pending = [], [root]
    while pending:
        found.append(op := pending.pop())
        if op._regions:
            pending += directly_inside(op)
    found.reverse()
    return found


def visit(
    root: Operation, visitor: Visitor[Operation], order: WalkOrder, cls: type[Operation] | None
) -> None:
    pending = [(root, order is WalkOrder.PRE_ORDER)]
    while pending:
        op, is_due = pending.pop()
        if op._block is None and op is not root:
            continue
        if not is_due:
            pending += [(op, True), *((each, False) for each in reversed(directly_inside(op)))]
            continue
        attached = op._block is not None
        result = visitor(op) if cls is None or isinstance(op, cls) else None
        if result is WalkResult.INTERRUPT:
            return
        is_erased = attached and op._block is None
        if order is WalkOrder.PRE_ORDER and result is not WalkResult.SKIP and not is_erased:
            pending += ((each, True) for each in reversed(directly_inside(op)))


@overload
def get_ops_of_type(root: Operation, op_class: None = None) -> list[Operation]: ...
@overload
def get_ops_of_type(root: Operation, op_class: type[_Op]) -> list[_Op]: ...
def get_ops_of_type(
    root: Operation, op_class: type[_Op] | None = None
) -> list[_Op] | list[Operation]:
    """The ops of a class among `root` and all inside it, in post-order."""
    return [op for op in post_order(root) if op_class is None or isinstance(op, op_class)]


def get_parent_of_type(op: Operation, op_class: type[_Op]) -> _Op | None:
    """The nearest op of a class around `op`."""
    while op._block is not None and (outer := op._block.owner) is not None:
        if isinstance(outer, op_class):
            return outer
        op = outer
    return None
