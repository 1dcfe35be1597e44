"""Run `nvgpu.mma.sync` on f32 with TF32 tensor cores."""

from __future__ import annotations

import enum
from typing import Any

from tdconv import ir
from tdconv.tensorcore.rewriting import Builder, RewriteResult, require_dialects, skip

# TF32 is the sign, the exponent and the first 10 of f32's 23 bits of fraction.
_TF32_BITS = -(1 << 13)


class MmaSyncF32Lowering(enum.StrEnum):
    """One TF32 product, or three that together come close to f32."""

    TF32 = "tf32"
    TF32x3 = "tf32x3"


def mma_sync_f32_to_tf32(
    op: ir.Operation, precision: MmaSyncF32Lowering | str = MmaSyncF32Lowering.TF32
) -> RewriteResult:
    """Rewrite each `nvgpu.mma.sync` on f32 inside `op` that does not use TF32 yet."""
    is_split = MmaSyncF32Lowering(precision) is MmaSyncF32Lowering.TF32x3
    result = RewriteResult()
    products: list[Any] = [inner for inner in op.walk() if inner.OPERATION_NAME == "nvgpu.mma.sync"]
    if products and is_split:
        require_dialects(op, "arith")
    for mma in products:
        if (element := mma.matrix_a.type.element_type) is not ir.f32:
            skip(result, mma, "changed to TF32", f"it multiplies {element}, not f32")
        elif mma.tf32_enabled:
            skip(result, mma, "changed", "it uses TF32 already")
        else:
            mma.tf32_enabled = True
            if is_split:
                _add_corrections(mma)
            result.rewritten.append(mma)
    return result


def _add_corrections(mma: Any) -> None:
    """Compute (A + a)(B + b) + C as aB, Ab and AB, smallest first. ab is below 2^-20 of AB."""
    b = Builder(mma)
    (big_a, small_a), (big_b, small_b) = _split(mma.matrix_a, b), _split(mma.matrix_b, b)
    total = mma.matrix_c
    for left, right in (small_a, big_b), (big_a, small_b):
        correction = mma.clone(ip=ir.InsertionPoint(mma))
        correction.operands = [left, right, total]
        total = correction.results[0]
    mma.operands = [big_a, big_b, total]


def _split(matrix: ir.Value, b: Builder) -> tuple[ir.Value, ir.Value]:
    """A TF32 value and the exact rest. Cutting, unlike rounding, cannot overflow."""
    floats = matrix.type
    assert isinstance(floats, ir.VectorType)
    words = floats.with_element_type(ir.i32)
    kept = ir.DenseElementsAttr.get_splat(words, ir.IntegerAttr.get(ir.i32, _TF32_BITS))
    mask = b.value("arith.constant", words, kept)
    cut = b.value("arith.andi", words, b.value("arith.bitcast", words, matrix), mask)
    big = b.value("arith.bitcast", floats, cut)
    return big, b.value("arith.subf", floats, matrix, big)
