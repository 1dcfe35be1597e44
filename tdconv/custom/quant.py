"""What constraints ask of quantized types, which only C++ defines."""

from __future__ import annotations

import re

from tdconv import ir
from tdconv.custom import cpp_function
from tdconv.ir import opdef

CPP_CLASSES = {"quant::QuantizedType": ["quant.any", "quant.uniform", "quant.calibrated"]}


@cpp_function("quant::QuantizedType::getStorageTypeIntegralWidth")
def storage_width(_: ir.Dialects, type: ir.Type) -> int:
    """The 8 of `!quant.uniform<i8:f32, 0.5>`."""
    return int(re.findall(r"\d+", opdef.api.first_argument(type))[0])
