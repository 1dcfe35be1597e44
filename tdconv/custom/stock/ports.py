"""Operands and results that are each written with a type and attributes, as a function's are."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv import ir
from tdconv.custom import directive, macro
from tdconv.custom.stock import signatures

macro("operand_ports", "$values, $attrs", "custom<OperandPorts>($values, type($values), $attrs)")
macro("result_ports", "$results, $attrs", "custom<ResultPorts>(type($results), $attrs)")


def _stored(entries: Sequence[signatures.Entries]) -> ir.Attribute | None:
    return signatures.part_attributes(entries, ()).get("arg_attrs")


@directive("OperandPorts", "operand, type, attribute")
class _OperandPorts:
    """`(%a: i32 {x.y}, %b: f32)`."""

    STARTS = ("(",)

    @staticmethod
    def parse(
        p: ir.Parser,
    ) -> tuple[list[ir.UnresolvedOperand], list[ir.Type], ir.Attribute | None]:
        ports = p.parse_comma_separated_list(
            lambda: (p.parse_operand(), p.parse_colon_type(), p.parse_optional_attr_dict()), "()"
        )
        return (
            [each[0] for each in ports],
            [each[1] for each in ports],
            _stored([e[2] for e in ports]),
        )

    @staticmethod
    def print(
        p: ir.Printer,
        op: ir.Operation,
        values: Sequence[ir.Value],
        types: Sequence[ir.Type],
        stored: ir.Attribute | None,
    ) -> None:
        p.write("(")
        for number, entries in enumerate(signatures.entries_in(p, stored, len(values))):
            p.write(f"{', ' if number else ''}{p.operand_text(values[number])}: ")
            p.print_type(types[number])
            p.print_optional_attr_dict(entries)
        p.write(")")


@directive("ResultPorts", "type, attribute")
class _ResultPorts:
    """`-> i32` or `-> (i32 {x.y}, f32)`, or nothing."""

    STARTS = ("->", "")

    @staticmethod
    def parse(p: ir.Parser) -> tuple[list[ir.Type], ir.Attribute | None]:
        types, entries = signatures.parse_results(p) if p.accept("->") else ([], [])
        return types, _stored(entries)

    @staticmethod
    def print(
        p: ir.Printer, op: ir.Operation, types: Sequence[ir.Type], stored: ir.Attribute | None
    ) -> None:
        entries = signatures.entries_in(p, stored, len(types))
        if types:
            signatures.print_results(p, types, entries)
