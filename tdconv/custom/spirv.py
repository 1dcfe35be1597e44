"""What the constraints of spirv ops ask of the types that only C++ defines."""

from __future__ import annotations

import math
import re

from tdconv import ir
from tdconv.custom import cpp_function
from tdconv.ir import opdef

CPP_CLASSES = {
    "spirv::ArrayType": ["spirv.array"],
    "spirv::CooperativeMatrixType": ["spirv.coopmatrix"],
    "spirv::ImageType": ["spirv.image"],
    "spirv::MatrixType": ["spirv.matrix"],
    "spirv::PointerType": ["spirv.ptr"],
    "spirv::RuntimeArrayType": ["spirv.rtarray"],
    "spirv::SampledImageType": ["spirv.sampled_image"],
    "spirv::StructType": ["spirv.struct"],
    "spirv::TensorArmType": ["spirv.arm.tensor"],
    "spirv::VerCapExtAttr": ["spirv.vce"],
}


@cpp_function(
    "spirv::CooperativeMatrixType::getElementType",
    "spirv::ImageType::getElementType",
    "spirv::PointerType::getPointeeType",
    "spirv::SampledImageType::getImageType",
)
def inner_type(dialects: ir.Dialects, type: ir.Type) -> ir.Type:
    """The type that comes first between the angle brackets, after any dimensions."""
    return dialects.parse_type(re.sub(r"^(\d+\s*x\s*)+", "", opdef.api.first_argument(type)))


@cpp_function("spirv::MatrixType::getElementType")
def matrix_element_type(dialects: ir.Dialects, matrix: ir.Type) -> ir.Type:
    return ir.element_type_or_self(inner_type(dialects, matrix))


@cpp_function("getUnaryOpResultType")
def booleans_like(_: ir.Dialects, type: ir.Type) -> ir.Type:
    if isinstance(type, ir.VectorType):
        return ir.VectorType.get([math.prod(type.shape)], ir.i1)
    return ir.i1
