"""SSA values and their uses."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from tdconv.diagnostics import Source
from tdconv.ir.builtin.base import Type
from tdconv.ir.builtin.locations import Location, location_at

if TYPE_CHECKING:
    from tdconv.ir.core.blocks import Block
    from tdconv.ir.core.operation import Operation


class OpOperand(NamedTuple):
    """One use of a value."""

    owner: Operation
    operand_number: int


class Value:
    """An op's result or a block's argument."""

    __slots__ = ("_number", "_owner", "_users", "type")

    type: Type
    _owner: Any
    _number: int
    # Most values have one user, and a container for each would slow the garbage collector.
    _users: Operation | dict[Operation, None] | None

    def __init__(self, type: Type, owner: Operation | Block | None, number: int) -> None:
        self.type = type
        self._owner = owner
        self._number = number
        self._users = None

    def _add_user(self, op: Operation) -> None:
        users = self._users
        if users is None:
            self._users = op
        elif isinstance(users, dict):
            users[op] = None
        elif users is not op:
            self._users = {users: None, op: None}

    def _drop_user(self, op: Operation) -> None:
        if isinstance(self._users, dict):
            self._users.pop(op, None)
        elif self._users is op:
            self._users = None

    @property
    def owner(self) -> Operation | Block:
        owner: Operation | Block = self._owner
        return owner

    @property
    def defining_op(self) -> Operation | None:
        """The op whose result this is; None for a block's argument."""
        return None

    @property
    def users(self) -> list[Operation]:
        """The ops that use the value, each once."""
        if isinstance(self._users, dict):
            return list(self._users)
        return [] if self._users is None else [self._users]

    @property
    def uses(self) -> list[OpOperand]:
        return [
            OpOperand(op, number)
            for op in self.users
            for number, operand in enumerate(op._operands)
            if operand is self
        ]

    def set_type(self, type: Type) -> None:
        self.type = type

    def replace_all_uses_with(self, other: Value) -> None:
        self.replace_all_uses_except(other, [])

    def replace_all_uses_except(self, other: Value, spared: Operation | list[Operation]) -> None:
        kept = set(spared) if isinstance(spared, list) else {spared}
        for op in self.users:
            if op not in kept:
                op._set_operands([other if value is self else value for value in op._operands])


class OpResult(Value):
    __slots__ = ()

    @property
    def owner(self) -> Operation:
        owner: Operation = self._owner
        return owner

    @property
    def defining_op(self) -> Operation:
        return self.owner

    @property
    def result_number(self) -> int:
        return self._number

    def __repr__(self) -> str:
        return f"<result {self._number} of {self._owner.OPERATION_NAME}: {self.type}>"


class BlockArgument(Value):
    __slots__ = ("_loc",)

    # A place in a source text becomes a location only if somebody asks for it.
    _loc: Location | tuple[Source, int]

    @property
    def owner(self) -> Block:
        owner: Block = self._owner
        return owner

    @property
    def arg_number(self) -> int:
        return self._number

    @property
    def loc(self) -> Location:
        return location_at(*self._loc) if isinstance(self._loc, tuple) else self._loc

    @loc.setter
    def loc(self, loc: Location) -> None:
        self._loc = loc

    def __repr__(self) -> str:
        return f"<block argument {self._number}: {self.type}>"
