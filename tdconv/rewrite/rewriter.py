"""What a pattern changes the IR through, so that its driver hears of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from tdconv import ir
from tdconv.ir.core.operand_places import replace_uses
from tdconv.ir.core.values import as_value
from tdconv.ir.core.walks import post_order

_Input = ir.Value | ir.Operation


class PatternRewriter:
    """While a pattern runs, new ops go just before the op that it was given, at its location."""

    def __init__(self) -> None:
        #: Since the driver last looked: the ops that may now match or be dead, and those erased.
        self._touched: list[ir.Operation] = []
        self._erased: list[ir.Operation] = []
        self._has_changed = False

    @property
    def ip(self) -> ir.InsertionPoint | None:
        return ir.InsertionPoint.current()

    def replace_op(self, op: ir.Operation, new: _Input | Iterable[_Input]) -> None:
        """Replace the results of `op` by a value, a list or another op's results, and erase it."""
        if isinstance(new, ir.Operation):
            values: Sequence[ir.Value] = new._results
        else:
            values = (new,) if isinstance(new, ir.Value) else [*map(as_value, new)]
        if len(values) != len(op._results):
            count = len(op._results)
            raise ValueError(f"'{op.OPERATION_NAME}' has {count} results, not {len(values)}")
        for result in op._results:
            users = result._users
            for value in values:
                owner = value._owner
                if owner is op or owner is users or (type(users) is dict and owner in users):
                    raise ValueError(f"cannot replace '{op.OPERATION_NAME}' by what uses it")
        for result, value in zip(op._results, values, strict=True):
            self.replace_all_uses_with(result, value)
        self.erase_op(op)

    def replace_all_uses_with(self, value: ir.Value, new: _Input) -> None:
        new, users = as_value(new), value._users
        if users and new is not value:
            # The latest use comes first, as upstream, so that patterns meet ops in the same order.
            touched = [*reversed(users)] if isinstance(users, dict) else [users]
            for user in touched:
                replace_uses(user, value, new)
            self._touched += touched
            self._has_changed = True

    def erase_op(self, op: ir.Operation) -> None:
        """Erase an op whose results have no uses."""
        gone, used = [op], op._operands
        if op._regions:
            gone = post_order(op)
            used = tuple(value for each in gone for value in each._operands)
        ir.Operation.erase(op)
        self._erased += gone
        self._has_changed = True
        for value in used:
            # Its op may now be dead, or match a pattern that asks for one use.
            users = value._users
            if isinstance(value, ir.OpResult) and not (isinstance(users, dict) and len(users) > 1):
                self._touched.append(value._owner)

    @contextmanager
    def modify_op_in_place(self, op: ir.Operation) -> Iterator[None]:
        """Wrap this around an edit of any op but the one that the pattern was given."""
        self._has_changed = True
        self._touched.append(op)
        yield

    def inline_block_before(
        self, block: ir.Block, before: ir.Operation, values: Sequence[_Input] = ()
    ) -> None:
        """Move the ops of `block`, with `values` in place of its arguments, and remove it."""
        if len(values) != len(block.arguments):
            raise ValueError(f"the block has {len(block.arguments)} arguments, not {len(values)}")
        if block.predecessors:
            raise ValueError("cannot inline a block that an op branches to")
        for argument, value in zip(block.arguments, values, strict=True):
            self.replace_all_uses_with(argument, value)
        self._has_changed = True
        for op in block._list():
            ir.Operation.move_before(op, before)
            self._touched.append(op)
        if block.region:
            block.region.remove(block)
