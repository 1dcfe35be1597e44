"""Lower MLIR to LLVM IR, PTX or AMDGCN with upstream's programs."""

from tdconv.lowering.driver import Lowered, lower, lower_in_stages
from tdconv.lowering.errors import LoweringError, Stage
from tdconv.lowering.llvm_ir import LlvmFunction, llvm_functions
from tdconv.lowering.stages import Backend, DeviceCode, read_device_code
from tdconv.lowering.targets import Target, target_for, targets

__all__ = [
    "Backend",
    "DeviceCode",
    "LlvmFunction",
    "Lowered",
    "LoweringError",
    "Stage",
    "Target",
    "llvm_functions",
    "lower",
    "lower_in_stages",
    "read_device_code",
    "target_for",
    "targets",
]
