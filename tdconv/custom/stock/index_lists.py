"""Lists that mix values and integers, such as `[%n, 64]`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from tdconv import ir
from tdconv.custom import directive
from tdconv.ir import opdef

if TYPE_CHECKING:
    from tdconv.ir.parsing.scanner import Delimiter

_BRACKETS: dict[str, Delimiter] = {
    "Paren": "()",
    "Square": "[]",
    "LessGreater": "<>",
    "Braces": "{}",
    "None": "",
}


class IndexList(NamedTuple):
    values: list[ir.UnresolvedOperand]
    integers: ir.DenseI64ArrayAttr
    scalable: ir.DenseBoolArrayAttr
    types: list[ir.Type]


def parse_index_list(p: ir.Parser, brackets: Delimiter = "[]", *, typed: bool = False) -> IndexList:
    """Read a list whose items may be in square brackets, which marks them as scalable."""
    values, types, scalable = [], [], []

    def parse_item() -> int:
        scalable.append(p.accept("["))
        size = ir.DYNAMIC
        if value := p.parse_optional_operand():
            values.append(value)
            types.extend([p.parse_colon_type()] if typed else [])
        else:
            size = opdef.parse_integer(p, 64)
        if scalable[-1]:
            p.expect("]")
        return size

    integers = ir.DenseI64ArrayAttr.get(p.parse_comma_separated_list(parse_item, brackets))
    return IndexList(values, integers, ir.DenseBoolArrayAttr.get(scalable), types)


def print_index_list(
    p: ir.Printer,
    values: Sequence[ir.Value],
    integers: Sequence[int],
    scalable: Sequence[bool] = (),
    brackets: str = "[]",
    *,
    typed: bool = False,
) -> None:
    p.require(sum(size == ir.DYNAMIC for size in integers) == len(values), "its lists disagree")
    p.write(brackets[:1])
    for index, item in enumerate(opdef.join_mixed(values, integers)):
        is_scalable = index < len(scalable) and scalable[index]
        p.write((", " if index else "") + ("[" if is_scalable else ""))
        if isinstance(item, int):
            p.print_integer(item)
        else:
            p.print_operand(item)
            if typed:
                p.write(" : ")
                p.print_type(item.type)
        p.write("]" if is_scalable else "")
    p.write(brackets[1:])


def print_subscript(p: ir.Printer, base: ir.Value, indices: Sequence[ir.Value]) -> None:
    """Print `%base[%i, %j]`."""
    p.write(f"{p.operand_text(base)}[")
    p.print_operands(indices)
    p.write("]")


def _brackets(options: Sequence[str]) -> Delimiter:
    """The brackets that a C++ `Delimiter` among a directive's strings stands for."""
    names = (option.rpartition("::")[2] for option in options)
    return next((_BRACKETS[name] for name in names if name in _BRACKETS), "[]")


def _stored(array: ir.DenseArrayAttr | None) -> Sequence[int]:
    return array.value if array else ()


@directive("DynamicIndexList", "operand, attribute")
@directive("DynamicIndexList", "operand, attribute, string")
@directive("DynamicIndexList", "operand, attribute, string, string")
class DynamicIndexList:
    @staticmethod
    def parse(p: ir.Parser, *options: str) -> tuple[list[ir.UnresolvedOperand], ir.Attribute]:
        return parse_index_list(p, _brackets(options))[:2]

    @staticmethod
    def print(
        p: ir.Printer,
        op: ir.Operation,
        values: Sequence[ir.Value],
        integers: ir.DenseI64ArrayAttr | None,
        *options: str,
    ) -> None:
        p.require(integers is not None, "an absent list would read as an empty one")
        print_index_list(p, values, _stored(integers), brackets=_brackets(options))


@directive("DynamicIndexList", "operand, attribute, attribute")
class _ScalableDynamicIndexList:
    @staticmethod
    def parse(p: ir.Parser) -> tuple[list[ir.UnresolvedOperand], ir.Attribute, ir.Attribute]:
        return parse_index_list(p)[:3]

    @staticmethod
    def print(
        p: ir.Printer,
        op: ir.Operation,
        values: Sequence[ir.Value],
        integers: ir.DenseI64ArrayAttr | None,
        scalable: ir.DenseBoolArrayAttr | None,
    ) -> None:
        sizes, flags = _stored(integers), scalable.value if scalable else ()
        p.require(len(flags) == len(sizes), "its lists disagree")
        is_readable = (ir.DYNAMIC, True) not in zip(sizes, flags, strict=False)
        p.require(is_readable, "mlir-opt does not read a value in square brackets")
        print_index_list(p, values, sizes, flags)


@directive("DimensionList", "attribute")
class _DimensionList:
    """`4x?x2`, or `[]` for no dimension."""

    @staticmethod
    def parse(p: ir.Parser) -> ir.Attribute:
        if p.accept("["):
            p.expect("]")
            return ir.DenseI64ArrayAttr.get([])
        if not (sizes := p.parse_dimension_list(with_trailing_x=False)):
            raise p.expected("a dimension list, or '[]' for an empty one")
        return ir.DenseI64ArrayAttr.get(sizes)

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, dimensions: ir.DenseI64ArrayAttr | None) -> None:
        sizes = _stored(dimensions)
        p.require(all(size >= 0 or size == ir.DYNAMIC for size in sizes), "a size is negative")
        if sizes:
            p.print_dimension_list(sizes)
        else:
            p.write("[]")
