"""The nvvm dialect."""

from tdconv.custom.nvvm.checks import (
    BarrierOp,
    BulkStoreOp,
    CpAsyncOp,
    MatchSyncOp,
    NVVMTargetAttr,
    OneWayProxyFenceOp,
    SetMaxRegisterOp,
    ShflOp,
    VoteSyncOp,
)
from tdconv.custom.nvvm.dialect import NVVMDialect, VoteBallotOp
from tdconv.custom.nvvm.mma import MmaBlockScaleOp, MmaOp, MmaSpBlockScaleOp, MmaSpOp
from tdconv.custom.nvvm.tma import TensorLoadOp, TensorPrefetchOp, TensorReduceOp, TensorStoreOp

__all__ = [
    "BarrierOp",
    "BulkStoreOp",
    "CpAsyncOp",
    "MatchSyncOp",
    "MmaBlockScaleOp",
    "MmaOp",
    "MmaSpBlockScaleOp",
    "MmaSpOp",
    "NVVMDialect",
    "NVVMTargetAttr",
    "OneWayProxyFenceOp",
    "SetMaxRegisterOp",
    "ShflOp",
    "TensorLoadOp",
    "TensorPrefetchOp",
    "TensorReduceOp",
    "TensorStoreOp",
    "VoteBallotOp",
    "VoteSyncOp",
]
