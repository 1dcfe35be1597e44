"""The nvvm dialect."""

from tdconv.custom.nvvm.dialect import NVVMDialect
from tdconv.custom.nvvm.mma import MmaBlockScaleOp, MmaOp, MmaSpBlockScaleOp, MmaSpOp

__all__ = ["MmaBlockScaleOp", "MmaOp", "MmaSpBlockScaleOp", "MmaSpOp", "NVVMDialect"]
