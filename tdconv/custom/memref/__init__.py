"""The `memref` dialect."""

from tdconv import ir
from tdconv.custom import counterpart
from tdconv.custom.memref.accesses import (
    DmaStartOp,
    DmaWaitOp,
    GenericAtomicRMWOp,
    IndexedAccess,
    PrefetchOp,
)
from tdconv.custom.memref.allocations import (
    AllocaScopeOp,
    Allocation,
    GetGlobalOp,
    GlobalOp,
    GlobalTypeAndInitialValue,
)
from tdconv.custom.memref.views import (
    CastOp,
    CollapseShapeOp,
    DistinctObjectsOp,
    ExpandShapeOp,
    ExtractStridedMetadataOp,
    NamedResult,
    ReinterpretCastOp,
    SubViewOp,
    TransposeOp,
    ViewOp,
)

__all__ = [
    "AllocaScopeOp",
    "Allocation",
    "CastOp",
    "CollapseShapeOp",
    "DistinctObjectsOp",
    "DmaStartOp",
    "DmaWaitOp",
    "ExpandShapeOp",
    "ExtractStridedMetadataOp",
    "GenericAtomicRMWOp",
    "GetGlobalOp",
    "GlobalOp",
    "GlobalTypeAndInitialValue",
    "IndexedAccess",
    "MemRefDialect",
    "NamedResult",
    "PrefetchOp",
    "ReinterpretCastOp",
    "SubViewOp",
    "TransposeOp",
    "ViewOp",
]


@counterpart("memref")
class MemRefDialect(ir.Dialect):
    pass
