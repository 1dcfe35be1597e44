"""The stock directives that name the arguments of a region before it, as functions and loops do."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv import ir
from tdconv.custom import directive, macro
from tdconv.custom.stock import signatures
from tdconv.ir import opdef

macro("argument", "$region", "custom<OneArgument>(arguments($region))")
macro("index_arguments", "$region", "custom<IndexArguments>(arguments($region))")
macro("argument_like", "$region, $value", "custom<ArgumentLike>(arguments($region), $value)")
macro("typed_arguments", "$region", "custom<TypedArguments>(arguments($region))")
macro("bindings", "$region, $values", "custom<Bindings>(arguments($region), $values)")
macro("visibility", "", 'custom<Visibility>(entry("sym_visibility"))')
macro(
    "signature",
    "$type, $arg_attrs, $res_attrs, $body",
    "custom<Signature>($type, $arg_attrs, $res_attrs, arguments($body))",
)
macro(
    "function",
    "$name, $type, $arg_attrs, $res_attrs, $body",
    "visibility() symbol($name) `` signature($type, $arg_attrs, $res_attrs, $body)"
    " custom<KeywordAttributes>(attr-dict) (qualified($body)^)?",
)


@directive("KeywordAttributes", "attr-dict")
class _KeywordAttributes:
    STARTS = ("attributes", "")
    print = staticmethod(signatures.print_attributes)

    @staticmethod
    def parse(p: ir.Parser) -> dict[str, ir.Attribute]:
        return p.parse_optional_attr_dict_with_keyword()


@directive("NamedAttributes", "attr-dict")
class _NamedAttributes:
    STARTS = ("{", "")

    @staticmethod
    def parse(p: ir.Parser) -> dict[str, ir.Attribute]:
        return p.parse_optional_attr_dict()

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, entries: signatures.Entries) -> None:
        signatures.print_attributes(p, op, entries, " ")


@directive("OneArgument", "arguments")
class _OneArgument:
    """`%i`, an index."""

    STARTS = ("%",)

    @staticmethod
    def parse(p: ir.Parser) -> list[ir.Argument]:
        return [p.parse_argument()]

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, arguments: opdef.RegionArguments) -> None:
        p.print_operands(arguments.take_typed([ir.index]))


@directive("IndexArguments", "arguments")
class _IndexArguments:
    """`(%i, %j)`, for all the arguments that are left, which are indices."""

    STARTS = ("(",)

    @staticmethod
    def parse(p: ir.Parser) -> Sequence[ir.Argument]:
        return opdef.with_types(p.parse_argument_list("()"), ir.index)

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, arguments: opdef.RegionArguments) -> None:
        left = arguments.take()
        p.require(opdef.all_have_type(left, ir.index), "an argument of its region is no index")
        p.write(f"({', '.join(map(p.operand_text, left))})")


@directive("ArgumentLike", "arguments, operand")
class _ArgumentLike:
    """`%i = %start`, where the argument has the type of the operand."""

    STARTS = ("%",)

    @staticmethod
    def parse(p: ir.Parser) -> tuple[list[ir.Argument], ir.UnresolvedOperand]:
        argument = p.parse_argument()
        p.expect("=")
        return [argument], p.parse_operand()

    @staticmethod
    def print(
        p: ir.Printer, op: ir.Operation, arguments: opdef.RegionArguments, value: ir.Value
    ) -> None:
        p.print_operands(arguments.take_typed([value.type]))
        p.write(f" = {p.operand_text(value)}")


@directive("TypedArguments", "arguments")
class _TypedArguments:
    """`%a: i32, %b: f32`, for all the arguments that are left."""

    @staticmethod
    def parse(p: ir.Parser) -> list[ir.Argument]:
        return p.parse_argument_list(allow_type=True)

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, arguments: opdef.RegionArguments) -> None:
        p.print_comma_separated(arguments.take(), p.print_region_argument)


@directive("Bindings", "arguments, operand")
class _Bindings:
    """`%a = %x, %b = %y`, where each argument has the type of its operand."""

    @staticmethod
    def parse(p: ir.Parser) -> tuple[list[ir.Argument], list[ir.UnresolvedOperand]]:
        is_there = opdef.comes_next(p, "%")
        pairs = p.parse_comma_separated_list(lambda: _ArgumentLike.parse(p)) if is_there else []
        return [argument for (argument,), _ in pairs], [value for _, value in pairs]

    @staticmethod
    def print(
        p: ir.Printer,
        op: ir.Operation,
        arguments: opdef.RegionArguments,
        values: Sequence[ir.Value],
    ) -> None:
        p.print_comma_separated(values, lambda value: _ArgumentLike.print(p, op, arguments, value))
        p.not_followed_by("," if values else "%")


@directive("Visibility", "attribute")
class _Visibility:
    STARTS = (*signatures.VISIBILITIES, "")

    @staticmethod
    def parse(p: ir.Parser) -> ir.Attribute | None:
        word = p.parse_optional_keyword(signatures.VISIBILITIES)
        return ir.StringAttr.get(word) if word else None

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, visibility: ir.Attribute | None) -> None:
        if visibility is not None:
            word = visibility.value if isinstance(visibility, ir.StringAttr) else None
            p.require(word in signatures.VISIBILITIES)
            p.write(f" {word}")


@directive("Signature", "attribute, attribute, attribute, arguments")
class _Signature:
    """`(%a: i32 {x.y}) -> f32`. A function with no body has only the types."""

    STARTS = ("(",)

    @staticmethod
    def parse(
        p: ir.Parser,
    ) -> tuple[ir.TypeAttr, ir.Attribute | None, ir.Attribute | None, list[ir.Argument]]:
        signature = signatures.parse_signature(p)
        parts = signatures.part_attributes(signature.arg_attrs, signature.res_attrs)
        type = ir.TypeAttr.get(signature.type)
        return type, parts.get("arg_attrs"), parts.get("res_attrs"), signature.arguments

    @staticmethod
    def print(
        p: ir.Printer,
        op: ir.Operation,
        type: ir.Attribute | None,
        arg_attrs: ir.Attribute | None,
        res_attrs: ir.Attribute | None,
        body: opdef.RegionArguments,
    ) -> None:
        function = type.value if isinstance(type, ir.TypeAttr) else None
        p.require(isinstance(function, ir.FunctionType), "its type is no function type")
        if isinstance(function, ir.FunctionType):
            inputs, results = function.inputs, function.results
            arguments = body.take_typed(inputs) if body.region.blocks else None
            signatures.print_signature(
                p, op, inputs, results, arguments=arguments, lists=(arg_attrs, res_attrs)
            )
