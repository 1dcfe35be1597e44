"""What the directives of branches with cases, as in `cf.switch` and `llvm.switch`, share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tdconv import ir
from tdconv.custom import Faults
from tdconv.dialects.common.faults import count_of, equal
from tdconv.ir.builtin.attributes import integer_of_bits

# The quotes keep the parser from being imported by a program that only builds IR.
TypedOperands = tuple[list["ir.UnresolvedOperand"], list[ir.Type]]
Destination = tuple[ir.Block, list["ir.UnresolvedOperand"], list[ir.Type]]
Destinations = tuple[list[ir.Block], list[list["ir.UnresolvedOperand"]], list[list[ir.Type]]]


def parse_typed_operands(p: ir.Parser, *, may_be_empty: bool = True) -> TypedOperands:
    """Read `(%a, %b : i32, f32)` or `()`."""
    p.expect("(")
    at, operands = p.position, p.parse_operand_list()
    types = [] if may_be_empty and not operands else p.parse_colon_type_list()
    if len(types) != len(operands):
        raise p.error(f"has {len(operands)} operands, but {len(types)} types", at)
    p.expect(")")
    return operands, types


def parse_destination(p: ir.Parser, *, may_be_empty: bool = True) -> Destination:
    block = p.parse_successor()
    return block, *(parse_typed_operands(p, may_be_empty=may_be_empty) if p.peek("(") else ([], []))


def destinations(rows: Sequence[Destination]) -> Destinations:
    return [row[0] for row in rows], [row[1] for row in rows], [row[2] for row in rows]


def case_values(p: ir.Parser, type: ir.Type, numbers: Sequence[int]) -> ir.Attribute | None:
    if not isinstance(type, ir.IntegerType):
        raise p.error(f"expects an integer flag, not '{type}'", p.name_position)
    values = [integer_of_bits(type, number) for number in numbers]
    return (
        ir.DenseElementsAttr.get(values, ir.VectorType.get([len(values)], type)) if values else None
    )


def case_labels(
    p: ir.Printer, type: ir.IntegerType, values: ir.DenseElementsAttr | None, *, signed: bool
) -> Iterator[str]:
    """The text before the destination of each case."""
    if values is not None:
        is_plain = len(values) and values.type is ir.VectorType.get([len(values)], type)
        p.require(is_plain, "its case values are not a plain vector")
    for value in values or ():
        # `true` is the one-bit -1. However a value is printed, it is read as an i64.
        number = -value if isinstance(value, bool) else value
        number = number if signed else number % (1 << type.width)
        p.require(-(1 << 63) <= number < 1 << 63, "a case value would not read back")
        yield f"  {min(number, (1 << 64) - 1)}: "


def case_faults(op: ir.Operation, flag: ir.Value, values: ir.DenseElementsAttr | None) -> Faults:
    yield from count_of("case values", values or (), len(op.successors) - 1)
    if values is not None:
        yield from equal("the type of its case values", values.type.element_type, flag.type)
