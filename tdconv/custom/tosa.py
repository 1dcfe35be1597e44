"""What the constraints of tosa ops ask of block-scaled tensors."""

from __future__ import annotations

import re

from tdconv import ir
from tdconv.custom import cpp_function
from tdconv.ir import opdef


@cpp_function("tosa::verifyBlockScaledTensorType")
def has_whole_blocks(_: ir.Dialects, type: ir.Type, may_have_scales: bool = False) -> bool:
    """A tensor of block-scaled elements must end in a dimension that holds whole blocks."""
    element = ir.element_type_or_self(type)
    if opdef.api.name_of(element) != "tosa.block_scaled":
        return True
    if "{" in str(element) and not may_have_scales:
        return False
    if not isinstance(type, ir.RankedTensorType):
        return True
    block_size = int(re.findall(r"\d+", str(element))[0])  # The 32 of `BLOCK_SHAPE_32`.
    return bool(type.shape) and (type.shape[-1] == ir.DYNAMIC or type.shape[-1] % block_size == 0)
