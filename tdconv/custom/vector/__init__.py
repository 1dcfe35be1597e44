"""The `vector` dialect."""

from tdconv import ir
from tdconv.custom import counterpart
from tdconv.custom.vector.masks import ConstantMaskOp, CreateMaskOp, MaskOp, VectorScaleOp
from tdconv.custom.vector.memory import MaskedLoad, MemoryAccess
from tdconv.custom.vector.products import ContractionOp, OuterProductOp, ReductionOp
from tdconv.custom.vector.shapes import (
    BroadcastOp,
    ExtractOp,
    ExtractStridedSliceOp,
    InsertOp,
    ShapeCastOp,
    ShuffleOp,
    TransposeOp,
)
from tdconv.custom.vector.transfers import (
    TransferReadOp,
    TransferReadOpWithSource,
    TransferWriteOp,
    TransferWriteOpWithSource,
)

__all__ = [
    "BroadcastOp",
    "ConstantMaskOp",
    "ContractionOp",
    "CreateMaskOp",
    "ExtractOp",
    "ExtractStridedSliceOp",
    "InsertOp",
    "MaskOp",
    "MaskedLoad",
    "MemoryAccess",
    "OuterProductOp",
    "ReductionOp",
    "ShapeCastOp",
    "ShuffleOp",
    "TransferReadOp",
    "TransferReadOpWithSource",
    "TransferWriteOp",
    "TransferWriteOpWithSource",
    "TransposeOp",
    "VectorDialect",
    "VectorScaleOp",
]


@counterpart("vector")
class VectorDialect(ir.Dialect):
    pass
