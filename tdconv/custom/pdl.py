"""What the definitions of pdl and pdl_interp ask of `!pdl.range`, which is kept as text."""

from __future__ import annotations

from tdconv import ir
from tdconv.custom import cpp_function
from tdconv.ir import opdef


@cpp_function("pdl::RangeType::get")
def range_of(dialects: ir.Dialects, element: ir.Type) -> ir.Type:
    return dialects.parse_type(f"!pdl.range<{str(element).removeprefix('!pdl.')}>")


@cpp_function("getGetValueTypeOpValueType")
def values_with_types(dialects: ir.Dialects, types: ir.Type) -> ir.Type:
    """A handle to as many values as `types` is a handle to types."""
    value = dialects.parse_type("!pdl.value")
    return range_of(dialects, value) if opdef.api.name_of(types) == "pdl.range" else value


@cpp_function("pdl::RangeType::getElementType")
def element_of(dialects: ir.Dialects, range: ir.Type) -> ir.Type:
    return dialects.parse_type(f"!pdl.{opdef.api.first_argument(range)}")
