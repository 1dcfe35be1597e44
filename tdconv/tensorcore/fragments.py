"""How a warp holds a matrix, as the PTX manual lays out `mma.sync` and `ldmatrix`.

A matrix is cut into tiles of eight rows, numbered down and then across. Four lanes in a row share
each row of a tile, and a lane's part of one tile is one register.
"""

from __future__ import annotations

import enum
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from tdconv import ir
from tdconv.tensorcore.errors import UnsupportedError

WARP_SIZE = 32

_TILE_ROWS = 8
_LANES_IN_A_ROW = WARP_SIZE // _TILE_ROWS
_LDMATRIX_ROW_BITS = 128
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ir.AffineAddExpr: operator.add,
    ir.AffineMulExpr: operator.mul,
    ir.AffineModExpr: operator.mod,
    ir.AffineFloorDivExpr: operator.floordiv,
    ir.AffineCeilDivExpr: lambda a, b: -(-a // b),
}


class MatMulOperandRole(enum.Enum):
    """An operand's place in `A * B + C`. The result counts as C."""

    A = 0
    B = 1
    C = 2


@dataclass(frozen=True)
class WarpMatrixInfo:
    """A matrix that one warp holds. A is m x k, B is n x k, and C is m x n."""

    vector_type: ir.VectorType
    operand_role: MatMulOperandRole

    def __post_init__(self) -> None:
        if not isinstance(self.operand_role, MatMulOperandRole):
            raise TypeError(f"the role must be a MatMulOperandRole, not {self.operand_role!r}")

    def __str__(self) -> str:
        return f"{self.vector_type} as operand {self.operand_role.name}"


@dataclass(frozen=True)
class FragmentElementInfo:
    """The registers in which one lane holds its part of a matrix."""

    register_llvm_type: ir.Type
    elements_per_register: int
    register_width_bits: int
    num_registers_per_fragment: int


@dataclass(frozen=True)
class LdMatrixParams:
    """How one `ldmatrix` loads a matrix. The contiguous dimension is parallel if it transposes."""

    fragment_type: ir.VectorType
    is_accum: bool
    num_tiles: int
    contiguous_dim_type: Literal["parallel", "reduction"]
    target_layout: Literal["row", "col"]


def bit_width(type: ir.Type) -> int | None:
    return type.width if isinstance(type, ir.IntegerType | ir.FloatType) else None


def _element_bits(matrix: ir.Type) -> int:
    if not isinstance(matrix, ir.VectorType) or matrix.rank != 2 or matrix.scalable:
        raise UnsupportedError(f"a warp matrix is a 2-D vector of fixed size, not {matrix}")
    bits = bit_width(matrix.element_type)
    if not bits or _LDMATRIX_ROW_BITS % bits:
        raise UnsupportedError(f"a warp matrix cannot hold {matrix.element_type}")
    return bits


def _count_tiles(info: WarpMatrixInfo, rows: int, columns: int) -> int:
    height, width = info.vector_type.shape
    if height % rows or width % columns:
        raise UnsupportedError(f"{info} is not a whole number of {rows}x{columns} tiles")
    return height // rows * (width // columns)


def tile_width_in_bits(info: WarpMatrixInfo) -> int:
    """The bits in one row of a tile: 128, 256 or 512."""
    # A lane's share of a row is a pair of accumulators or one operand, and at least 32 bits.
    share = 2 if info.operand_role is MatMulOperandRole.C else 1
    return _LANES_IN_A_ROW * max(32, share * _element_bits(info.vector_type))


def mma_sync_register_type(info: WarpMatrixInfo) -> FragmentElementInfo:
    """The type and number of the registers in which each lane gives `info` to `mma.sync`."""
    bits, element = _element_bits(info.vector_type), info.vector_type.element_type
    integer_bits = (4, 8, 32) if info.operand_role is MatMulOperandRole.C else (4, 8)
    is_integer = isinstance(element, ir.IntegerType) and bits in integer_bits
    if not is_integer and element not in (ir.f16, ir.f32, ir.f64):
        raise UnsupportedError(
            f"{info} has no mma.sync fragment: the element type must be"
            " f16, f32, f64, i4 or i8, or i32 in operand C"
        )
    register_bits = tile_width_in_bits(info) // _LANES_IN_A_ROW
    elements = register_bits // bits
    return FragmentElementInfo(
        register_llvm_type=ir.VectorType.get([elements], element) if elements > 1 else element,
        elements_per_register=elements,
        register_width_bits=register_bits,
        num_registers_per_fragment=_count_tiles(info, _TILE_ROWS, _LANES_IN_A_ROW * elements),
    )


def operand_coordinate_map(info: WarpMatrixInfo) -> ir.AffineMap:
    """`(lane, value) -> (row, column)`, where `value` counts a lane's elements in order."""
    elements = mma_sync_register_type(info).elements_per_register
    tiles_down = info.vector_type.shape[0] // _TILE_ROWS
    lane, value = ir.AffineExpr.get_dim(0), ir.AffineExpr.get_dim(1)
    tile = value // elements
    top, left = tile % tiles_down * _TILE_ROWS, tile // tiles_down * (_LANES_IN_A_ROW * elements)
    row = top + lane // _LANES_IN_A_ROW
    column = left + lane % _LANES_IN_A_ROW * elements + value % elements
    return ir.AffineMap.get(2, 0, [row, column])


def ldmatrix_params(info: WarpMatrixInfo, transpose: bool = False) -> LdMatrixParams:
    """How `ldmatrix` loads `info`. With `transpose`, its columns are contiguous in memory."""
    bits = _element_bits(info.vector_type)
    if transpose and bits != 16:
        raise UnsupportedError(f"ldmatrix transposes only 16-bit elements, not those of {info}")
    return LdMatrixParams(
        fragment_type=info.vector_type,
        is_accum=info.operand_role is MatMulOperandRole.C,
        num_tiles=_count_tiles(info, _TILE_ROWS, _LDMATRIX_ROW_BITS // bits),
        contiguous_dim_type="parallel" if transpose else "reduction",
        target_layout="col" if info.operand_role is MatMulOperandRole.B else "row",
    )


def ldmatrix_coordinate_map(params: LdMatrixParams) -> ir.AffineMap:
    """`(lane) -> (row, column)` of the first of the 128 bits whose address the lane gives."""
    run = _LDMATRIX_ROW_BITS // _element_bits(params.fragment_type)
    rows, columns = params.fragment_type.shape
    lane = ir.AffineExpr.get_dim(0)
    if params.contiguous_dim_type == "parallel":
        return ir.AffineMap.get(1, 0, [lane // columns * run, lane % columns])
    return ir.AffineMap.get(1, 0, [lane % rows, lane // rows * run])


def evaluate_map(affine_map: ir.AffineMap, *inputs: int) -> tuple[int, ...]:
    """The map's results for these dimensions, and then symbols."""
    if len(inputs) != affine_map.n_inputs:
        raise TypeError(f"{affine_map} takes {affine_map.n_inputs} inputs, not {len(inputs)}")

    def value(expr: ir.AffineExpr) -> int:
        if isinstance(expr, ir.AffineBinaryExpr):
            return _OPERATORS[type(expr)](value(expr.lhs), value(expr.rhs))
        if isinstance(expr, ir.AffineDimExpr):
            return inputs[expr.position]
        if isinstance(expr, ir.AffineSymbolExpr):
            return inputs[affine_map.n_dims + expr.position]
        assert isinstance(expr, ir.AffineConstantExpr)
        return expr.value

    return tuple(map(value, affine_map.results))
