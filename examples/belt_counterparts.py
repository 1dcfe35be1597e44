"""The directive that `defs/belt.td` needs: a value or an integer."""

from tdconv import ir
from tdconv.custom import directive


@directive("DynamicIndex", "operand, attribute")
class DynamicIndex:
    @staticmethod
    def parse(p: ir.Parser) -> tuple[ir.UnresolvedOperand | None, ir.Attribute | None]:
        if value := p.parse_optional_operand():
            return value, None
        return None, ir.IntegerAttr.get(ir.index, p.parse_integer())

    @staticmethod
    def print(
        p: ir.Printer, op: ir.Operation, value: ir.Value | None, constant: ir.IntegerAttr | None
    ) -> None:
        p.require((value is None) != (constant is None))
        if value is not None:
            p.print_operand(value)
        elif constant is not None:
            p.print_integer(constant.value)
