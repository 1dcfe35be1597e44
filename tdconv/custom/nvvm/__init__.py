"""The nvvm dialect."""

from tdconv.custom.nvvm.checks import (
    BarrierOp,
    BulkStoreOp,
    CpAsyncOp,
    LdMatrixOp,
    MatchSyncOp,
    NVVMTargetAttr,
    OneWayProxyFenceOp,
    QueryCancelOp,
    SetMaxRegisterOp,
    ShflOp,
    VoteSyncOp,
)
from tdconv.custom.nvvm.dialect import NVVMDialect, VoteBallotOp
from tdconv.custom.nvvm.mma import MmaBlockScaleOp, MmaOp, MmaSpBlockScaleOp, MmaSpOp
from tdconv.custom.nvvm.tma import (
    CTAGroup,
    TensorLoadOp,
    TensorPrefetchOp,
    TensorReduceOp,
    TensorStoreOp,
)

__all__ = [
    "BarrierOp",
    "BulkStoreOp",
    "CTAGroup",
    "CpAsyncOp",
    "LdMatrixOp",
    "MatchSyncOp",
    "MmaBlockScaleOp",
    "MmaOp",
    "MmaSpBlockScaleOp",
    "MmaSpOp",
    "NVVMDialect",
    "NVVMTargetAttr",
    "OneWayProxyFenceOp",
    "QueryCancelOp",
    "SetMaxRegisterOp",
    "ShflOp",
    "TensorLoadOp",
    "TensorPrefetchOp",
    "TensorReduceOp",
    "TensorStoreOp",
    "VoteBallotOp",
    "VoteSyncOp",
]
