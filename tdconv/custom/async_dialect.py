"""What definitions ask of `!async.value`, which is kept as text."""

from __future__ import annotations

from tdconv import ir
from tdconv.custom import cpp_function
from tdconv.ir import opdef


@cpp_function("async::ValueType::getValueType")
def value_type(dialects: ir.Dialects, type: ir.Type) -> ir.Type:
    return dialects.parse_type(opdef.api.first_argument(type))
