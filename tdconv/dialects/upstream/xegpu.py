"""The `xegpu` dialect."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv import behaviours, ir
from tdconv.custom import cpp_function, directive, syntax
from tdconv.custom.stock.index_lists import DynamicIndexList
from tdconv.dialects.common.elements import new_attribute
from tdconv.ir import opdef

_BLOCK_ENCODING = "xegpu.block_tdesc_attr"
_SHAPED = "`<` dimensions($shape) `` $elementType"

syntax("!xegpu.tensor_desc", f"{_SHAPED} custom<EncodingAndLayout>($encoding, $layout) `>`")
syntax("!xegpu.mem_desc", f"{_SHAPED} (`,` qualified($mem_layout)^)? `>`")
syntax("#xegpu.mem_layout", "`<` custom<Entries>($attrs) `>`")


@directive("EncodingAndLayout", "parameter, parameter")
class _EncodingAndLayout:
    """They come in either order. An encoding that is all defaults is left out."""

    STARTS = (",", "")

    @staticmethod
    def parse(p: ir.Parser) -> tuple[ir.Attribute, ir.Attribute | None]:
        encoding, layout = new_attribute(p.dialects, _BLOCK_ENCODING), None
        while p.accept(","):
            attribute = p.parse_attribute()
            if (opdef.api.name_of(attribute) or "").endswith("_tdesc_attr"):
                encoding = attribute
            else:
                layout = attribute
        return encoding, layout

    @staticmethod
    def print(p: ir.Printer, encoding: ir.Attribute | None, layout: ir.Attribute | None) -> None:
        if opdef.api.name_of(encoding) == _BLOCK_ENCODING and encoding is type(encoding)():
            encoding = None
        for attribute in filter(None, (encoding, layout)):
            p.write(", ")
            p.print_attribute(attribute)


@directive("Entries", "parameter")
class _Entries:
    """A dictionary without its braces."""

    @staticmethod
    def parse(p: ir.Parser) -> ir.Attribute:
        def entry() -> tuple[str, ir.Attribute]:
            name = p.parse_keyword()
            p.expect("=")
            return name, p.parse_attribute()

        return ir.DictionaryAttr.get(dict(p.parse_comma_separated_list(entry)))

    @staticmethod
    def print(p: ir.Printer, entries: ir.DictionaryAttr) -> None:
        write = opdef.comma_writer(p)
        for name, value in entries.items():
            write(f"{name} = ")
            p.print_attribute(value)


@directive("OptionalDynamicIndexList", "operand, attribute")
class _OptionalDynamicIndexList:
    @staticmethod
    def parse(p: ir.Parser) -> tuple[list[ir.UnresolvedOperand], ir.Attribute | None]:
        return DynamicIndexList.parse(p) if p.peek("[") else ([], None)

    @staticmethod
    def print(
        p: ir.Printer,
        op: ir.Operation,
        values: Sequence[ir.Value],
        sizes: ir.DenseI64ArrayAttr | None,
    ) -> None:
        if values or sizes is not None:
            p.require(sizes is not None and len(sizes), "an empty list would be lost")
            DynamicIndexList.print(p, op, values, sizes)


@directive("prop-dict")
class _PropertyDictionary:
    """The dialect keeps the dictionary form of `prop-dict`."""

    @staticmethod
    def parse(p: ir.Parser, cls: type[opdef.Op], state: ir.OperationState, *shown: str) -> None:
        opdef.parse_prop_dict(p, cls, state, *shown)

    @staticmethod
    def print(p: ir.Printer, op: opdef.Op, *shown: str) -> bool:
        keys = [key for key in op.properties if key not in shown and opdef.any_is_set(op, key)]
        p.print_properties({key: op.properties[key] for key in keys})
        if not keys and p.mlir_version in behaviours.CPP_PROP_DICT_IS_ALWAYS_SPACED:
            p.write(" ")
        return bool(keys)


@cpp_function("xegpu::XeGPUDialect::isSharedMemory")
@cpp_function("isSharedMemory")
def _is_shared(_: ir.Dialects, memref: ir.BaseMemRefType) -> bool:
    space = memref.memory_space
    if isinstance(space, ir.IntegerAttr):
        return space.value == 3
    return str(space).endswith(("slm>", "<shared>", "<workgroup>"))
