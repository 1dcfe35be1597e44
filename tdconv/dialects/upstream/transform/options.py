"""The directives for the sizes, positions and options that transform ops take."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from tdconv import ir
from tdconv.custom import counterpart, directive, syntax
from tdconv.custom.stock.index_lists import parse_index_list, print_index_list
from tdconv.dialects.common import items
from tdconv.dialects.common.elements import new_attribute
from tdconv.ir import opdef

_ALIGNMENTS = ("Unknown", "Multiple", "Equal")
_CONVERTER_OPTIONS = (
    *("use_aligned_alloc", "index_bitwidth", "use_generic_functions"),
    *("use_bare_ptr_call_conv", "data_layout"),
)

syntax(
    "transform.structured.split",
    "$target `after` custom<SizeOrHandle>($static_chunk_sizes, $dynamic_chunk_sizes) ` `"
    " custom<NamedAttributes>(attr-dict) ` ` `:` type($target)"
    " (`,` type($dynamic_chunk_sizes)^)? same_type($split_list, $target)",
)


@directive("TransformMatchDims", "attribute, attribute, attribute")
class _Positions:
    """`0, -1`, `except(0, -1)` or `all`."""

    @staticmethod
    def parse(p: ir.Parser) -> tuple[ir.Attribute | None, ...]:
        if p.accept("all"):
            return ir.DenseI64ArrayAttr.get([]), None, ir.UnitAttr.get()
        is_inverted = p.accept("except")
        listed = p.parse_comma_separated_list(
            lambda: opdef.parse_integer(p, 64), "()" if is_inverted else ""
        )
        return ir.DenseI64ArrayAttr.get(listed), ir.UnitAttr.get() if is_inverted else None, None

    @staticmethod
    def print(
        p: ir.Printer, op: ir.Operation, listed: Sequence[int], inverted: object, every: object
    ) -> None:
        p.require(not (len(listed) or inverted) if every else len(listed))
        text = ", ".join(map(str, listed))
        p.write("all" if every else f"except({text})" if inverted else text)


@directive("AlternativesOpSelectedRegion", "attribute, operand")
class _IndexOrHandle:
    TYPE: ClassVar[ir.Type] = ir.index
    #: What the attribute holds when there is a handle.
    PLACEHOLDER: ClassVar[ir.IntegerAttr | None] = None

    @classmethod
    def parse(cls, p: ir.Parser) -> tuple[ir.Attribute | None, ir.UnresolvedOperand | None]:
        if handle := p.parse_optional_operand():
            return cls.PLACEHOLDER, handle
        return ir.IntegerAttr.get(cls.TYPE, opdef.parse_integer(p, 64)), None

    @classmethod
    def print(
        cls, p: ir.Printer, op: ir.Operation, number: ir.IntegerAttr | None, handle: ir.Value | None
    ) -> None:
        p.require((number is cls.PLACEHOLDER) == (handle is not None))
        if handle:
            p.print_operand(handle)
        elif number:
            p.require(number.type is cls.TYPE, "the type of a number would change")
            p.print_integer(number.value)


@directive("SizeOrHandle", "attribute, operand")
class _SizeOrHandle(_IndexOrHandle):
    TYPE = ir.i64
    PLACEHOLDER = ir.IntegerAttr.get(ir.i64, ir.DYNAMIC)


@directive("PackedOrDynamicIndexList", "operand, operand, attribute, attribute")
class _PackedOrScalable:
    """`[%a, 4]`, or `*(%all)` for one handle to the whole list."""

    @staticmethod
    def parse(p: ir.Parser) -> Sequence[object]:
        if p.accept("*"):
            (packed,) = p.parse_operand_list("()", count=1)
            return packed, [], ir.DenseI64ArrayAttr.get([]), ir.DenseBoolArrayAttr.get([])
        return None, *parse_index_list(p)[:3]

    @staticmethod
    def print(
        p: ir.Printer,
        op: ir.Operation,
        packed: ir.Value | None,
        values: Sequence[ir.Value],
        sizes: Sequence[int] | None,
        scalable: Sequence[bool] | None = (),
    ) -> None:
        p.require(sizes is not None and scalable is not None, "it would gain an empty list")
        p.require(scalable == () or len(scalable or ()) == len(sizes or ()), "its lists disagree")
        if packed is None:
            print_index_list(p, values, [*(sizes or ())], [*(scalable or ())])
        else:
            p.require(not (values or len(sizes or ())), "it has a list as well as a handle to one")
            p.write(f"*({p.operand_text(packed)})")


@directive("PackedOrDynamicIndexList", "operand, operand, attribute")
class _PackedOrListed(_PackedOrScalable):
    @staticmethod
    def parse(p: ir.Parser) -> Sequence[object]:
        return _PackedOrScalable.parse(p)[:3]


@directive("InnerTileAlignmentArray", "attribute")
class _Alignments:
    @staticmethod
    def parse(p: ir.Parser) -> ir.Attribute:
        words = p.parse_comma_separated_list(lambda: items.parse_choice(p, _ALIGNMENTS), "[]")
        return ir.DenseI64ArrayAttr.get(map(_ALIGNMENTS.index, words))

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, numbers: Sequence[int]) -> None:
        p.require(all(0 <= number < len(_ALIGNMENTS) for number in numbers))
        p.write(f"[{', '.join(_ALIGNMENTS[number % len(_ALIGNMENTS)] for number in numbers)}]")


@counterpart("#transform.param_operand")
class _Reference(opdef.AttributeDefinition):
    __slots__ = ()

    index: ir.IntegerAttr


@directive("ApplyRegisteredPassOptions", "attribute, operand")
class _PassOptions:
    """`{"key" = value}`. A handle among the values is stored as its number."""

    @staticmethod
    def parse(p: ir.Parser) -> tuple[ir.Attribute, list[ir.UnresolvedOperand]]:
        handles: list[ir.UnresolvedOperand] = []
        options: dict[str, ir.Attribute] = {}

        def value(*, in_list: bool) -> ir.Attribute:
            if handle := p.parse_optional_operand():
                handles.append(handle)
                index = ir.IntegerAttr.get(ir.i64, len(handles) - 1)
                return new_attribute(p.dialects, "transform.param_operand", index)
            if p.peek("[") and not in_list:
                listed = p.parse_comma_separated_list(lambda: value(in_list=True), "[]")
                return ir.ArrayAttr.get(listed)
            return p.parse_attribute()

        def entry() -> None:
            at, key = p.position, p.parse_keyword_or_string()
            if key in options:
                raise p.error(f"has the option '{key}' twice", at)
            p.expect("=")
            options[key] = value(in_list=False)

        p.parse_comma_separated_list(entry, "{}")
        return ir.DictionaryAttr.get(options), handles

    @staticmethod
    def print(
        p: ir.Printer, op: ir.Operation, options: ir.DictionaryAttr, handles: Sequence[ir.Value]
    ) -> None:
        numbers: list[int] = []

        def value(attribute: ir.Attribute) -> None:
            if isinstance(attribute, _Reference):
                numbers.append(attribute.index.value)
                p.print_operands(handles[numbers[-1] : numbers[-1] + 1])
            elif isinstance(attribute, ir.ArrayAttr):
                p.write("[")
                p.print_comma_separated(attribute, value)
                p.write("]")
            else:
                p.print_attribute(attribute)

        p.write("{")
        write = opdef.comma_writer(p)
        for key, attribute in options.items():
            write(f"{ir.StringAttr.get(key)} = ")
            value(attribute)
        p.write("}")
        p.require(numbers == [*range(len(handles))], "its operands would change their order")


@directive("LLVMTypeConverterOptions")
class _ConverterOptions:
    """`key = value`, with spaces between, for each option that is stored."""

    @staticmethod
    def parse(p: ir.Parser) -> list[ir.Attribute | None]:
        found = {}
        for key in opdef.clauses(p, *_CONVERTER_OPTIONS):
            p.expect("=")
            found[key] = p.parse_attribute()
        return [found.get(key) for key in _CONVERTER_OPTIONS]

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, *values: ir.Attribute | None) -> None:
        pairs = zip(_CONVERTER_OPTIONS, values, strict=True)
        for index, (key, value) in enumerate((key, value) for key, value in pairs if value):
            p.write(f"{' ' if index else ''}{key} = ")
            p.print_attribute_without_type(value)
