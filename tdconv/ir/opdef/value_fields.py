"""The accessors of an op's operands, results, regions and successors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

from tdconv import ir
from tdconv.ir.opdef import building
from tdconv.ir.opdef.building import Input
from tdconv.ir.opdef.constraints import Constraint
from tdconv.ir.read_only import ReadOnlyList

if TYPE_CHECKING:
    from tdconv.ir.opdef.op import Op

_T = TypeVar("_T")
_In = TypeVar("_In")


class Field:
    """A named part of an op. `name` is the definition's, and `accessor` is Python's."""

    __slots__ = ("accessor", "name")

    def __init__(self, name: str) -> None:
        self.name = name

    def __set_name__(self, owner: type, accessor: str) -> None:
        self.accessor = accessor


class Layout:
    """How one flat list of an op, such as its operands, is shared among the fields."""

    __slots__ = ("fields", "noun", "sizes_name", "storage", "varying")

    def __init__(self, noun: str, fields: Sequence[ListField[Any]], sizes_name: str | None) -> None:
        self.noun = noun
        self.storage = f"_{noun}s"
        self.fields = fields
        self.sizes_name = sizes_name
        singles = [field.arity == "single" for field in fields]
        self.varying = singles.count(False)
        for position, field in enumerate(fields):
            field.layout, field.position, field.fixed = self, position, None
            if all(singles[: position + 1]):
                field.fixed = position
            elif all(singles[position:]):
                field.fixed = position - len(fields)

    def _sizes(self, count: int, stored: ir.Attribute | None) -> Sequence[int]:
        if self.sizes_name:
            if not isinstance(stored, ir.DenseI32ArrayAttr) or len(stored.stored) != len(
                self.fields
            ):
                raise ir.VerificationError(
                    f"requires '{self.sizes_name}' to be an array of {len(self.fields)} i32 sizes"
                )
            if sum(stored.stored) != count or min(stored.stored, default=0) < 0:
                raise ir.VerificationError(
                    f"has {count} {self.noun}s, which does not match '{self.sizes_name}'"
                )
            return stored.stored
        singles = len(self.fields) - self.varying
        each, rest = divmod(count - singles, self.varying) if self.varying else (0, count - singles)
        if each < 0 or rest:
            wanted = f"at least {singles}" if each < 0 else str(count - rest)
            raise ir.VerificationError(f"expected {wanted} {self.noun}s, but found {count}")
        return [1 if field.arity == "single" else each for field in self.fields]

    def share(self, items: Sequence[Any], stored: ir.Attribute | None) -> list[Sequence[Any]]:
        """The items of each field. Raises `VerificationError` if they do not add up."""
        return _split(items, self._sizes(len(items), stored))

    def checked(self, groups: Sequence[Any]) -> list[list[ir.Value]]:
        """The values in each field's group. Raises if a flat list would be shared out otherwise."""
        lists = [
            [each] if isinstance(each, ir.Value) else building.operands(each) for each in groups
        ]
        sizes = set()
        for field, values in zip(self.fields, lists, strict=True):
            if field.arity != "single":
                sizes.add(len(values))
            if field.arity in ("single", "optional") and len(values) not in (
                1,
                field.arity == "single",
            ):
                raise TypeError(f"operand '{field.accessor}' takes one value, not {len(values)}")
        if len(sizes) > 1 and not self.sizes_name:
            names = ", ".join(each.accessor for each in self.fields if each.arity != "single")
            raise ValueError(f"the operands {names} must have as many values as each other")
        return lists

    def split(self, op: ir.Operation) -> list[Sequence[Any]]:
        return self.share(getattr(op, self.storage), op.properties.get(self.sizes_name or ""))

    def verify(self, op: ir.Operation) -> None:
        if not (self.fields or self.sizes_name or getattr(op, self.storage)):
            return
        every = getattr(op, self.storage)
        is_plain = not (self.varying or self.sizes_name) and len(every) == len(self.fields)
        for field, items in zip(
            self.fields, zip(every) if is_plain else self.split(op), strict=True
        ):
            field.verify(op, items)


def _split(items: Sequence[Any], sizes: Sequence[int]) -> list[Sequence[Any]]:
    stop = 0
    return [items[stop : (stop := stop + size)] for size in sizes]


class ListField(Field, Generic[_T]):
    """A stretch of one of an op's flat lists, which reads as a `_T`."""

    __slots__ = ("constraint", "fixed", "layout", "position")

    noun: str
    arity = "single"
    layout: Layout
    position: int
    # The field's index in the flat list, where that is the same in every op.
    fixed: int | None

    def __init__(self, name: str, constraint: Constraint | None = None) -> None:
        super().__init__(name)
        self.constraint = constraint

    def items(self, op: ir.Operation) -> Sequence[Any]:
        layout = self.layout
        if layout.varying == 1 and self.fixed is None and not layout.sizes_name:
            every: Sequence[Any] = getattr(op, layout.storage)
            if (count := len(every) - len(layout.fields) + 1) >= 0:  # All but the single ones.
                return every[self.position : self.position + count]
        return layout.split(op)[self.position]

    @overload
    def __get__(self, op: None, owner: object = None) -> Self: ...
    @overload
    def __get__(self, op: Op, owner: object = None) -> _T: ...
    def __get__(self, op: Any, owner: object = None) -> Any:
        if op is None:
            return self
        if self.fixed is not None:
            return getattr(op, self.layout.storage)[self.fixed]
        return self._shape(op, self.items(op))

    def _shape(self, op: ir.Operation, items: Sequence[Any]) -> Any:
        return ReadOnlyList(items) if self.arity == "variadic" else items[0] if items else None

    def verify(self, op: ir.Operation, items: Sequence[Any]) -> None:
        what = f"{self.noun} '{self.name}'"
        if self.arity in ("single", "optional") and len(items) not in (1, self.arity == "single"):
            raise op.op_error(f"{what} cannot have {len(items)} values").about(field=self.name)
        for item in items if self.constraint else ():
            subject = getattr(item, "type", item)
            if self.constraint and not self.constraint.accepts(subject):
                got = f", but got '{subject}'" if isinstance(subject, ir.Type) else ""
                raise op.op_error(f"{what} must be {self.constraint.summary}{got}").about(
                    field=self.name
                )


class OperandField(ListField[_T], Generic[_T, _In]):
    __slots__ = ()
    noun = "operand"

    def in_state(self, state: ir.OperationState) -> Any:
        """What the accessor will give once the op is made."""
        sizes = state.properties.get(self.layout.sizes_name or "")
        items = self.layout.share(state.operands, sizes)[self.position]
        return list(items) if self.arity in ("variadic", "nested") else items[0] if items else None

    def __set__(self, op: Op, value: _In) -> None:
        if value is None and self.arity == "single":
            raise TypeError(f"operand '{self.name}' of '{op.OPERATION_NAME}' is required")
        groups = self.layout.split(op)
        groups[self.position] = building.operands(value)
        op.operands, sizes = building.concatenate(self.layout.checked(groups))
        if self.layout.sizes_name:
            op.properties[self.layout.sizes_name] = sizes


class Operand(OperandField[ir.Value, Input]):
    __slots__ = ()


class OptionalOperand(OperandField[ir.Value | None, Input | None]):
    __slots__ = ()
    arity = "optional"


class VariadicOperand(OperandField[ReadOnlyList[ir.Value], Sequence[Input]]):
    __slots__ = ()
    arity = "variadic"


class NestedOperand(OperandField[ReadOnlyList[ReadOnlyList[ir.Value]], Sequence[Sequence[Input]]]):
    """Lists of values, whose lengths are in the attribute `sizes`."""

    __slots__ = ("sizes",)
    arity = "nested"

    def __init__(self, name: str, constraint: Constraint, sizes: str) -> None:
        super().__init__(name, constraint)
        self.sizes = sizes

    def _shape(self, op: ir.Operation, items: Sequence[Any]) -> Any:
        stored = op.properties.get(self.sizes)
        sizes = stored.stored if isinstance(stored, ir.DenseI32ArrayAttr) else None
        if sizes is None or sum(sizes) != len(items) or min(sizes, default=0) < 0:
            raise op.op_error(f"operand '{self.name}' does not match the sizes in '{self.sizes}'")
        return ReadOnlyList(map(ReadOnlyList, _split(items, sizes)))

    def __set__(self, op: Op, value: Sequence[Sequence[Input]]) -> None:
        flat, sizes = building.segments(*value)
        super().__set__(op, [flat])
        op.properties[self.sizes] = sizes

    def verify(self, op: ir.Operation, items: Sequence[Any]) -> None:
        self._shape(op, items)
        super().verify(op, items)


class Result(ListField[ir.OpResult]):
    __slots__ = ()
    noun = "result"


class OptionalResult(ListField[ir.OpResult | None]):
    __slots__ = ()
    noun, arity = "result", "optional"


class VariadicResult(ListField[ReadOnlyList[ir.OpResult]]):
    __slots__ = ()
    noun, arity = "result", "variadic"


class Region(ListField[ir.Region]):
    __slots__ = ()
    noun = "region"


class VariadicRegion(ListField[ReadOnlyList[ir.Region]]):
    __slots__ = ()
    noun, arity = "region", "variadic"


class SuccessorField(ListField[_T]):
    __slots__ = ()
    noun = "successor"

    def __set__(self, op: Op, value: _T) -> None:
        groups = self.layout.split(op)
        groups[self.position] = value if isinstance(value, Sequence) else [value]
        op.successors = [block for group in groups for block in group]


class Successor(SuccessorField[ir.Block]):
    __slots__ = ()


class VariadicSuccessor(SuccessorField[Sequence[ir.Block]]):
    __slots__ = ()
    arity = "variadic"
