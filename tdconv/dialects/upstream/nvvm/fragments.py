"""The shapes, types and registers of nvvm's matrix instructions."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv import behaviours, ir
from tdconv.custom import Cases, Faults, counterpart, inference, known
from tdconv.dialects.common.faults import absent, count_of, equal, one_of, present, shown
from tdconv.dialects.common.gpus import Values, gpu_verifier, wgmma_columns
from tdconv.dialects.upstream.llvm.types import LLVMStructType
from tdconv.dialects.upstream.nvvm.memory import GENERIC, GLOBAL, SHARED, Pointer, points_into
from tdconv.dialects.upstream.nvvm.warps import returns_inferred, struct_of
from tdconv.ir import opdef

_Registers = Sequence[ir.Type]


class Ptx(Cases):
    F16, BF16, TF32, F32, F64 = "f16", "bf16", "tf32", "f32", "f64"
    B1, S4, U4, S8, U8, S32 = "b1", "s4", "u4", "s8", "u8", "s32"
    E4M3, E5M2, E3M2, E2M3, E2M1 = "e4m3", "e5m2", "e3m2", "e2m3", "e2m1"


class _Layout(Cases):
    ROW, COL = "row", "col"


class _Fragment(Cases):
    A, B, C = "a", "b", "c"


class _Bits(Cases):
    B16, B8, B6_PACKED, B4_PACKED = "b16", "b8", "b8x16.b6x16_p32", "b8x16.b4x16_p64"


class _Sign(Cases):
    PLUS = "one"


class _Overflow(Cases):
    SATURATES = "satfinite"


class Scaling(Cases):
    """The kinds of a block-scaled product, and the sizes and formats of its scales."""

    MXF8F6F4, MXF4, MXF4NVF4 = "mxf8f6f4", "mxf4", "mxf4nvf4"
    X1, X2, X4, UE8M0, UE4M3 = "x1", "x2", "x4", "ue8m0", "ue4m3"


@counterpart("#nvvm.ld_st_matrix_shape")
class _Tile(opdef.AttributeDefinition):
    __slots__ = ()

    m: int
    n: int


@counterpart("#nvvm.shape")
class _Shape(_Tile):
    __slots__ = ()

    k: int


HALF_PAIR = ir.VectorType.get([2], ir.f16)
_ROW_BY_COLUMN = _Layout.ROW, _Layout.COL
_F8, _BYTES, _SUMS = (Ptx.E4M3, Ptx.E5M2), (Ptx.S8, Ptx.U8), (Ptx.F16, Ptx.F32)
_SMALL_FLOATS = (*_F8, Ptx.E3M2, Ptx.E2M3, Ptx.E2M1)
_INTEGERS = (*_BYTES, Ptx.S4, Ptx.U4, Ptx.B1)
# How many elements of each type fill the 128 bits of a tile's row.
_TILE_K = {Ptx.TF32: 4, Ptx.F16: 8, Ptx.BF16: 8, Ptx.S4: 32, Ptx.U4: 32, Ptx.B1: 128}
_TILE_K |= dict.fromkeys(_BYTES + _SMALL_FLOATS, 16)

_WMMA_SHAPES = (16, 16, 16), (32, 8, 16), (8, 32, 16)
# The multiplicands of wmma, with their accumulators and shapes.
_WMMA: dict[Ptx, tuple[Sequence[Ptx], Sequence[tuple[int, int, int]]]] = {
    Ptx.F16: (_SUMS, _WMMA_SHAPES),
    Ptx.TF32: ([Ptx.F32], [(16, 16, 8)]),
    Ptx.F64: ([Ptx.F64], [(8, 8, 4)]),
    **dict.fromkeys(_BYTES, ((Ptx.S32,), _WMMA_SHAPES)),
}
_WMMA_FACTORS: dict[Ptx, _Registers]
_WMMA_FACTORS = {Ptx.F16: [HALF_PAIR] * 8, Ptx.TF32: [ir.i32] * 4, Ptx.F64: [ir.f64]}
_WMMA_SUMS: dict[Ptx, _Registers] = {Ptx.F16: [HALF_PAIR] * 4, Ptx.F64: [ir.f64] * 2}
_WMMA_SUMS |= {Ptx.F32: [ir.f32] * 8, Ptx.S32: [ir.i32] * 8}
# Matrix A of wgmma, with the types of B, those of the accumulator, and K.
_WGMMA: dict[Ptx, tuple[Sequence[Ptx], Sequence[Ptx], int]] = {
    Ptx.F16: ([Ptx.F16], _SUMS, 16),
    Ptx.BF16: ([Ptx.BF16], _SUMS, 16),
    Ptx.TF32: ([Ptx.TF32], [Ptx.F32], 8),
    Ptx.B1: ([Ptx.B1], [Ptx.S32], 256),
    **dict.fromkeys(_BYTES, (_BYTES, (Ptx.S32,), 32)),
    **dict.fromkeys(_F8, (_F8, _SUMS, 32)),
}
# The counts, layouts and element types of each shape.
_LDMATRIX = {
    (8, 8): ([1, 2, 4], [_Layout.ROW, _Layout.COL], [_Bits.B16]),
    (8, 16): ([1, 2, 4], [_Layout.ROW], [_Bits.B6_PACKED, _Bits.B4_PACKED]),
    (16, 16): ([1, 2], [_Layout.COL], [_Bits.B8, _Bits.B6_PACKED, _Bits.B4_PACKED]),
}


def _registers(what: str, values: Values, *choices: _Registers) -> Faults:
    yield from one_of(f"the registers of {what}", [value.type for value in values], choices)


def _returns(op: ir.Operation, *choices: _Registers) -> Faults:
    structs = [struct_of(op.dialects, *registers) for registers in choices]
    yield from one_of("the result type", op.result.type, structs)


def _mma_depths(type: Ptx, m: int, is_sparse: bool, has_f8: bool) -> list[int]:
    if type is Ptx.F64:
        return [4] * (m == 8)
    if type not in _TILE_K or (is_sparse and type is Ptx.B1):
        return []
    tile = _TILE_K[type]
    if m == 8:
        return [4] if type is Ptx.F16 else [tile] * (type in _INTEGERS)
    if type in _SMALL_FLOATS:
        return [64] if is_sparse else [16, 32] * (type in _F8 and has_f8)
    return [tile * 2, tile * 4] if is_sparse else [tile, tile * 2]


def _mma_sums(type: Ptx, m: int) -> list[_Registers]:
    if type is Ptx.F64:
        return [[ir.f64] * 2]
    if type in _INTEGERS:
        return [[ir.i32] * (m // 4)]
    return [[HALF_PAIR] * (32 // m), [ir.f32] * (64 // m)]


@gpu_verifier("nvvm.mma.sync", "nvvm.mma.sp.sync")
def _mma(
    op: ir.Operation,
    shape: _Shape,
    multiplicand_a_ptx_type: Ptx | None,
    operand_a: Values,
    operand_b: Values,
    operand_c: Values,
    int_overflow_behavior: _Overflow | None,
    b1_op: opdef.IntEnum | None = None,
    layout_a: _Layout = _Layout.ROW,
    layout_b: _Layout = _Layout.COL,
) -> Faults:
    # Upstream reads the type even where there is none, and gets the first of the enum.
    m, n, k, type = shape.m, shape.n, shape.k, multiplicand_a_ptx_type or Ptx.F16
    is_sparse = op.OPERATION_NAME == "nvvm.mma.sp.sync"
    has_f8 = op.dialects.mlir_version in behaviours.NVVM_MMA_HAS_F8
    if m not in (8, 16) or n != 8 or k not in _mma_depths(type, m, is_sparse, has_f8):
        yield f"has no variant of the shape {m}x{n}x{k} for {type}"
    # A register has 32 bits, or one f64, and a warp has 32 lanes.
    register = HALF_PAIR if type is Ptx.F16 else ir.f64 if type is Ptx.F64 else ir.i32
    tiles = k // _TILE_K.get(type, 4) // (2 if type in _SMALL_FLOATS and not has_f8 else 1)
    a, b = (2 * tiles // (1 + is_sparse), tiles) if m == 16 else [1 + (type is Ptx.F16)] * 2
    sums = _mma_sums(type, m)
    yield from _registers("A", operand_a, [register] * a)
    yield from _registers("B", operand_b, [register] * b)
    yield from _registers("C", operand_c, *sums)
    yield from _returns(op, *(sums[1:] if type in (Ptx.TF32, Ptx.BF16) else sums))
    if m == 16:
        member = known(op.result.type, LLVMStructType).body[0]
        yield from equal("the accumulator's type", operand_c[0].type, member)
    if type is Ptx.B1:
        yield from present("for b1", b1_op=b1_op)
    elif type in _INTEGERS:
        yield from present(f"for {type}", int_overflow_behavior=int_overflow_behavior)
    if (m, type) != (8, Ptx.F16):
        yield from equal("its layouts", (layout_a, layout_b), _ROW_BY_COLUMN)


@gpu_verifier("nvvm.mma.block_scale", "nvvm.mma.sp.block_scale")
def _scaled_mma(
    op: ir.Operation,
    shape: _Shape,
    kind: Scaling,
    scale_vec_size: Scaling,
    block_scale_format: Scaling,
    multiplicand_a_ptx_type: Ptx | None,
    multiplicand_b_ptx_type: Ptx | None,
    ordered_metadata: bool | None = None,
) -> Faults:
    if ordered_metadata is False:
        yield "needs 'ordered_metadata'"
    k = 32 if ordered_metadata is None else 64
    yield from one_of("the shape", (shape.m, shape.n, shape.k), [(16, 8, k), (16, 8, 2 * k)])
    scales = {Scaling.MXF8F6F4: [(Scaling.X1, Scaling.UE8M0)]}
    if shape.k != k:
        yield from equal("the type of A", multiplicand_a_ptx_type, Ptx.E2M1)
        yield from equal("the type of B", multiplicand_b_ptx_type, Ptx.E2M1)
        pair = Scaling.X2, Scaling.UE8M0
        scales = {Scaling.MXF4: [pair], Scaling.MXF4NVF4: [pair, (Scaling.X4, Scaling.UE4M3)]}
        if op.dialects.mlir_version in behaviours.NVVM_NVF4_HAS_FOUR_UE8M0_SCALES:
            scales[Scaling.MXF4NVF4].append((Scaling.X4, Scaling.UE8M0))
    yield from one_of(f"the kind for K = {shape.k}", kind, scales)
    scale = scale_vec_size, block_scale_format
    yield from one_of(f"the size and format of a scale of {kind}", scale, scales[kind])


def _wmma_fragment(type: Ptx, fragment: _Fragment, shape: tuple[int, int, int]) -> list[ir.Type]:
    """Empty if there is no such fragment."""
    is_sum = fragment is _Fragment.C
    uses = (row for factor, row in _WMMA.items() if type in (row[0] if is_sum else [factor]))
    if not any(shape in shapes for _, shapes in uses):
        return []
    if type in _BYTES:
        return [ir.i32] * (shape[fragment is _Fragment.B] // 8)
    return [*(_WMMA_SUMS if is_sum else _WMMA_FACTORS)[type]]


@gpu_verifier("nvvm.wmma.load", "nvvm.wmma.store")
def _wmma_access(
    op: ir.Operation,
    ptr: Pointer,
    m: int,
    n: int,
    k: int,
    eltype: Ptx,
    frag: _Fragment = _Fragment.C,
    args: Values | None = None,
) -> Faults:
    yield from points_into("its pointer", ptr, GENERIC, GLOBAL, SHARED)
    if not (registers := _wmma_fragment(eltype, frag, (m, n, k))):
        yield f"has no fragment {frag} of {eltype} for the shape {m}x{n}x{k}"
    if args is not None:
        yield from _registers("the fragment", args, registers)
    elif registers == [ir.f64]:
        yield from equal("the result type", op.result.type, ir.f64)
    else:
        yield from _returns(op, registers)


@gpu_verifier("nvvm.wmma.mma")
def _wmma(op: ir.Operation, m: int, n: int, k: int, eltype_a: Ptx, eltype_b: Ptx) -> Faults:
    sums, shapes = _WMMA.get(eltype_a, ((), ()))
    if (m, n, k) not in shapes or eltype_b not in sums:
        yield f"has no variant of the shape {m}x{n}x{k} that adds {eltype_a} to {eltype_b}"
    a, b, c = map(_wmma_fragment, (eltype_a, eltype_a, eltype_b), _Fragment, [(m, n, k)] * 3)
    yield from count_of("arguments", op.operands, len(a + b + c))
    for number, (value, type) in enumerate(zip(op.operands, a + b + c, strict=True)):
        yield from equal(f"the type of argument #{number}", value.type, type)
    yield from _returns(op, c)


@gpu_verifier("nvvm.wgmma.mma_async")
def _wgmma(
    op: ir.Operation,
    shape: _Shape,
    type_a: Ptx,
    type_b: Ptx,
    type_d: Ptx,
    scale_a: _Sign,
    scale_b: _Sign,
    layout_a: _Layout,
    layout_b: _Layout,
    satfinite: _Overflow | None,
) -> Faults:
    registers = known(op.result.type, LLVMStructType).body
    if len({*registers}) > 1:
        yield f"expects the members of its result to have one type, but has {shown(registers)}"
    yield from one_of("the type of A", type_a, _WGMMA)
    others, sums, k = _WGMMA[type_a]
    version = op.dialects.mlir_version
    if type_a is Ptx.BF16 and version not in behaviours.NVVM_WGMMA_SUMS_BF16_IN_F16:
        sums = [Ptx.F32]
    yield from one_of(f"the accumulator for {type_a}", type_d, sums)
    yield from one_of(f"the type of B for {type_a}", type_b, others)
    if type_d is Ptx.S32:
        yield from equal("its input scales for s32", [scale_a, scale_b], [_Sign.PLUS] * 2)
    else:
        yield from absent(f"for sums of {type_d}", satfinite=satfinite is _Overflow.SATURATES)
    yield from equal("M", shape.m, 64)
    yield from equal(f"K for {type_a}", shape.k, k)
    yield from wgmma_columns(shape.n, of_integers=type_d is Ptx.S32)
    if type_a not in (Ptx.F16, Ptx.BF16):  # Only these can be transposed.
        yield from equal(f"its layouts for {type_a}", (layout_a, layout_b), _ROW_BY_COLUMN)
    count = shape.n // (4 if type_d is Ptx.F16 else 2)
    yield from count_of("registers in its result", registers, count)


@inference("nvvm.ldmatrix")
def _loaded_registers(dialects: ir.Dialects, num: int, shape: _Tile | None = None) -> ir.Type:
    if num not in (1, 2, 4):
        raise ir.VerificationError(f"loads 1, 2 or 4 matrices, not {num}")
    # A 16x16 matrix takes two registers.
    count = num * (2 if shape and (shape.m, shape.n) == (16, 16) else 1)
    return ir.i32 if count == 1 else struct_of(dialects, *[ir.i32] * count)


@gpu_verifier("nvvm.ldmatrix")
def _ldmatrix(op: opdef.Op, num: int, shape: _Tile, layout: _Layout, elt_type: _Bits) -> Faults:
    yield from one_of("the shape", (shape.m, shape.n), _LDMATRIX)
    counts, layouts, elements = _LDMATRIX[shape.m, shape.n]
    yield from one_of("the number of matrices for this shape", num, counts)
    yield from one_of("the layout for this shape", layout, layouts)
    yield from one_of("the element type for this shape", elt_type, elements)
    yield from returns_inferred(op)


@gpu_verifier("nvvm.stmatrix")
def _stmatrix(
    op: ir.Operation, sources: Values, layout: _Layout, shape: _Tile, elt_type: _Bits
) -> Faults:
    yield from one_of("the number of matrices", len(sources), (1, 2, 4))
    yield from one_of("the shape", (shape.m, shape.n), [(8, 8), (16, 8)])
    bits = _Bits.B16 if shape.m == 8 else _Bits.B8
    yield from equal("the element type for this shape", elt_type, bits)
    if shape.m == 16:
        yield from equal("the layout for this shape", layout, _Layout.COL)


@gpu_verifier("nvvm.movmatrix")
def _movmatrix(op: ir.Operation, shape: _Tile, layout: _Layout, elt_type: _Bits) -> Faults:
    yield from equal("the shape", (shape.m, shape.n), (8, 8))
    yield from equal("the layout", layout, _Layout.COL)
    yield from equal("the element type", elt_type, _Bits.B16)
