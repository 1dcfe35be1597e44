"""Runs straight-line IR for the 32 lanes of a warp at once. Written from the PTX manual alone."""

import operator

import numpy as np

from tdconv import ir

LANES = np.arange(32)
GROUP, MEMBER = LANES // 4, LANES % 4
BINARY = {
    "arith.andi": operator.and_,
    "arith.xori": operator.xor,
    "arith.shli": operator.lshift,
    "arith.shrui": operator.rshift,
    "arith.subf": operator.sub,
}


def tf32_places(k):
    """Where a lane's values lie in A (m x k), B (k x n) and C, for mma.m16n8k4 and m16n8k8."""
    a = [(GROUP + 8 * (i % 2), MEMBER + 4 * (i // 2)) for i in range(k // 2)]
    b = [(MEMBER + 4 * i, GROUP) for i in range(k // 4)]
    c = [(GROUP + 8 * (i // 2), 2 * MEMBER + i % 2) for i in range(4)]
    return a, b, c


def scatter(matrix, places):
    return np.stack([matrix[place] for place in places], axis=1)


def gather(fragments, places, shape):
    matrix = np.zeros(shape, fragments.dtype)
    for value, place in enumerate(places):
        matrix[place] = fragments[:, value]
    return matrix


def cut_to_tf32(floats):
    return (floats.view(np.uint32) & np.uint32(0xFFFFE000)).view(np.float32)


def round_to_tf32(floats):
    return cut_to_tf32(floats.view(np.uint32) + np.uint32(0x1000))


def mma(op, fragments, to_tf32):
    assert op.tf32_enabled
    m, n, k = op.mma_shape
    places = tf32_places(k)
    a, b, total = map(gather, fragments, places, [(m, k), (k, n), (m, n)])
    for step in range(k):
        total = total + np.outer(to_tf32(a)[:, step], to_tf32(b)[step])
    assert total.dtype == np.float32
    return scatter(total, places[2])


def run(function, arguments, to_tf32=cut_to_tf32):
    """Every value that can be computed from `arguments`, each an array with a row for a lane."""
    body = function.regions[0].blocks[0]
    values = dict(zip(body.arguments, arguments, strict=True))
    for op in body.operations:
        operands = [values.get(operand) for operand in op.operands]
        if op.name == "arith.constant":
            number = op.properties["value"]
            is_splat = isinstance(number, ir.DenseElementsAttr)
            values[op.result] = (number.get_splat_value() if is_splat else number).value
        elif op.name in BINARY:
            values[op.result] = BINARY[op.name](*operands)
        elif op.name == "arith.bitcast":
            is_float = op.result.type.element_type is ir.f32
            values[op.result] = operands[0].view(np.float32 if is_float else np.int32)
        elif op.name == "nvgpu.mma.sync":
            values[op.result] = mma(op, operands, to_tf32)
    return values


def bank_conflicts(byte_addresses):
    """Extra passes for 16-byte accesses, of which eight lanes are served at a time by 32 banks."""
    conflicts = 0
    for phase in np.reshape(byte_addresses, (4, 8)):
        words = np.unique(phase[:, None] // 4 + np.arange(4))
        conflicts += np.bincount(words % 32).max() - 1
    return conflicts
