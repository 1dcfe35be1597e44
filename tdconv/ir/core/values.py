"""SSA values and their uses."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, NoReturn, Self, TypeVar, cast

from tdconv.diagnostics import Source
from tdconv.ir.builtin.base import Type
from tdconv.ir.builtin.locations import Location, location_at
from tdconv.ir.core.operand_places import places_of, replace_uses
from tdconv.ir.read_only import ReadOnlyList

if TYPE_CHECKING:
    import typing_extensions

    from tdconv.ir.core.blocks import Block
    from tdconv.ir.core.operation import Operation

    # A type variable can have a default only from Python 3.13, and type checkers need one.
    _Type = typing_extensions.TypeVar("_Type", bound=Type, default=Type, covariant=True)
else:
    _Type = TypeVar("_Type")


class OpOperand(NamedTuple):
    """One use of a value."""

    owner: Operation
    operand_number: int


class Value(Generic[_Type]):
    """An op's result or a block's argument. A `Value[VectorType]` has a type of that class."""

    __slots__ = ("_number", "_owner", "_users", "type")

    type: _Type
    _owner: Any
    _number: int
    # Most values have one user, and a container for each would slow the garbage collector.
    _users: Operation | dict[Operation, None] | None

    def __init__(self, type: _Type, owner: Operation | Block | None, number: int) -> None:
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
            return ReadOnlyList(self._users)
        return ReadOnlyList(() if self._users is None else (self._users,))

    @property
    def uses(self) -> list[OpOperand]:
        return ReadOnlyList(
            [OpOperand(op, number) for op in self.users for number in places_of(op, self)]
        )

    def set_type(self, type: Type) -> None:
        self.type = cast("_Type", type)

    def get_name(self, use_local_scope: bool = False) -> str:
        """The name that the printer gives it, such as `%0` or `%arg1`."""
        from tdconv.ir.printing.whole import value_name

        return value_name(self, use_local_scope)

    def replace_all_uses_with(self, other: Value | Operation) -> None:
        self.replace_all_uses_except(other, ())

    def replace_all_uses_except(
        self, other: Value | Operation, spared: Operation | Iterable[Operation]
    ) -> None:
        other = as_value(other)
        kept = {*spared} if isinstance(spared, Iterable) else {spared}
        if not all(hasattr(op, "OPERATION_NAME") for op in kept):
            raise TypeError(f"only ops can be spared, not {spared!r}")
        for op in self.users:
            if op not in kept:
                replace_uses(op, self, other)

    # A value is part of its op or block, and is copied only with that.
    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a value cannot be pickled; pickle the module or function that holds it")


def as_value(thing: Any) -> Value:
    """A value, or the only result of an op."""
    if isinstance(thing, Value):
        return thing
    if not hasattr(thing, "OPERATION_NAME") or isinstance(thing, type):
        raise TypeError(f"an operand must be a Value, not {thing!r}")
    result: Value = thing.result
    return result


class OpResult(Value[_Type]):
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


class BlockArgument(Value[_Type]):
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
