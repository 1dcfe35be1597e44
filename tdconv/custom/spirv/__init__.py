"""The `spirv` dialect: here, what its definitions ask of types."""

from __future__ import annotations

import math
import re

from tdconv import ir
from tdconv.custom import cpp_function
from tdconv.ir import opdef


@cpp_function("getUnaryOpResultType", "getMatchingBoolType")
def booleans_like(_: ir.Dialects, type: ir.Type) -> ir.Type:
    if isinstance(type, ir.VectorType):
        return ir.VectorType.get([math.prod(type.shape)], ir.i1)
    return ir.i1


def inner_type(dialects: ir.Dialects, type: ir.Type) -> ir.Type:
    """For packages of version 1, which keep the dialect's types as text."""
    return dialects.parse_type(re.sub(r"^(\d+\s*x\s*)+", "", opdef.api.first_argument(type)))


def matrix_element_type(dialects: ir.Dialects, matrix: ir.Type) -> ir.Type:
    """For packages of version 1."""
    return ir.element_type_or_self(inner_type(dialects, matrix))
