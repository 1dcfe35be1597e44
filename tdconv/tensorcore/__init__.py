"""Warp-matrix queries, fragment layouts and rewrites for nvgpu: upstream's `mlir::nvgpu`."""

from tdconv.tensorcore.async_groups import create_async_groups
from tdconv.tensorcore.errors import UnsupportedError
from tdconv.tensorcore.fragments import (
    FragmentElementInfo,
    LdMatrixParams,
    MatMulOperandRole,
    WarpMatrixInfo,
    evaluate_map,
    ldmatrix_coordinate_map,
    ldmatrix_params,
    mma_sync_register_type,
    operand_coordinate_map,
    tile_width_in_bits,
)
from tdconv.tensorcore.layouts import FragmentLayout
from tdconv.tensorcore.memory import (
    get_indices,
    get_memref_operand,
    get_value_stored,
    has_shared_memory_space,
    mbarrier_memory_space,
    mbarrier_memref_type,
    set_indices,
)
from tdconv.tensorcore.queries import (
    can_lower_to_warp_matrix_operation,
    user_contract,
    warp_matrix_info,
)
from tdconv.tensorcore.rewriting import Remark, RewriteResult
from tdconv.tensorcore.swizzle import (
    optimize_shared_memory,
    optimize_shared_memory_reads_and_writes,
)
from tdconv.tensorcore.tf32 import MmaSyncF32Lowering, mma_sync_f32_to_tf32

__all__ = [
    "FragmentElementInfo",
    "FragmentLayout",
    "LdMatrixParams",
    "MatMulOperandRole",
    "MmaSyncF32Lowering",
    "Remark",
    "RewriteResult",
    "UnsupportedError",
    "WarpMatrixInfo",
    "can_lower_to_warp_matrix_operation",
    "create_async_groups",
    "evaluate_map",
    "get_indices",
    "get_memref_operand",
    "get_value_stored",
    "has_shared_memory_space",
    "ldmatrix_coordinate_map",
    "ldmatrix_params",
    "mbarrier_memory_space",
    "mbarrier_memref_type",
    "mma_sync_f32_to_tf32",
    "mma_sync_register_type",
    "operand_coordinate_map",
    "optimize_shared_memory",
    "optimize_shared_memory_reads_and_writes",
    "set_indices",
    "tile_width_in_bits",
    "user_contract",
    "warp_matrix_info",
]
