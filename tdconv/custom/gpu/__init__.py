"""The gpu dialect."""

from tdconv.custom.gpu.directives import (
    AllReduceOperation,
    AsyncDependencies,
    LaunchDimType,
    LaunchFuncOperands,
    OffloadingHandler,
)
from tdconv.custom.gpu.elements import (
    GPUDialect,
    HandleType,
    KernelTableAttr,
    MMAMatrixType,
    Object,
)
from tdconv.custom.gpu.functions import GPUFuncOp, ReturnOp
from tdconv.custom.gpu.launch import LaunchOp
from tdconv.custom.gpu.ops import GPUModuleOp, IndexOp, SubgroupReduceOp, WarpExecuteOnLane0Op

__all__ = [
    "AllReduceOperation",
    "AsyncDependencies",
    "GPUDialect",
    "GPUFuncOp",
    "GPUModuleOp",
    "HandleType",
    "IndexOp",
    "KernelTableAttr",
    "LaunchDimType",
    "LaunchFuncOperands",
    "LaunchOp",
    "MMAMatrixType",
    "Object",
    "OffloadingHandler",
    "ReturnOp",
    "SubgroupReduceOp",
    "WarpExecuteOnLane0Op",
]
