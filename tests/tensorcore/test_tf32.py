import random

import numpy as np
import pytest

from tdconv import tensorcore as tc
from tdconv.lowering import lower
from tests.support.programs import REFERENCE_AND_NEWER
from tests.tensorcore import machine
from tests.tensorcore.common import assert_same_as_upstream, nvgpu_chunks, ops, parse

PASS = "--test-nvgpu-mmasync-f32-to-tf32-patterns=precision=tf32"
SHAPES = {
    4: ("2x1xf32", "1x1xf32", "2x2xf32"),
    8: ("4x1xf32", "2x1xf32", "2x2xf32"),
    16: ("4x2xf16", "2x2xf16", "2x2xf32"),
}


def chain(k, *attributes):
    """A function with an mma.sync for each of `attributes`, each adding to the one before."""
    a, b, c = (f"vector<{shape}>" for shape in SHAPES[k])
    steps = "\n".join(
        f"%c{n + 1} = nvgpu.mma.sync(%a, %b, %c{n}) {{mmaShape = [16, 8, {k}]{more}}}"
        f" : ({a}, {b}, {c}) -> {c}"
        for n, more in enumerate(attributes)
    )
    return f"""func.func @f(%a: {a}, %b: {b}, %c0: {c}) -> {c} {{
      {steps}
      return %c{len(attributes)} : {c}
    }}
    """


@pytest.mark.parametrize("version", REFERENCE_AND_NEWER)
def test_same_as_upstream_on_generated_functions(version):
    rng = random.Random(1)
    chunks = []
    for k in rng.choices(list(SHAPES), k=30):
        attributes = ["", ", note = 1", ", tf32Enabled" * (k != 16)]
        chunks.append(chain(k, *rng.choices(attributes, k=rng.randint(1, 4))))
    results = assert_same_as_upstream(chunks, tc.mma_sync_f32_to_tf32, PASS, version=version)
    reasons = {remark.message for result in results for remark in result.skipped}
    assert reasons == {
        "not changed to TF32: it multiplies f16, not f32",
        "not changed: it uses TF32 already",
    }


@pytest.mark.parametrize("version", REFERENCE_AND_NEWER)
def test_same_as_upstream_on_its_own_tests(shared, version):
    results = assert_same_as_upstream(
        nvgpu_chunks(shared), tc.mma_sync_f32_to_tf32, PASS, version=version
    )
    assert sum(map(bool, results)) >= 3


def product(k, precision, matrices, to_tf32=machine.cut_to_tf32):
    module = parse(chain(k, ""))
    tc.mma_sync_f32_to_tf32(module, precision)
    places = machine.tf32_places(k)
    values = machine.run(
        ops(module, "func.func")[0], map(machine.scatter, matrices, places), to_tf32
    )
    return machine.gather(values[ops(module, "func.return")[0].operands[0]], places[2], (16, 8))


@pytest.mark.parametrize("to_tf32", [machine.cut_to_tf32, machine.round_to_tf32])
@pytest.mark.parametrize("draw", ["normal", "uniform", "lognormal"])
@pytest.mark.parametrize("k", [4, 8])
def test_tf32x3_is_a_hundred_times_closer(k, draw, to_tf32):
    draw = getattr(np.random.default_rng(k), draw)
    a, b, c = matrices = [draw(size=s).astype(np.float32) for s in [(16, k), (k, 8), (16, 8)]]
    exact = a.astype(np.float64) @ b.astype(np.float64) + c
    one, three = (
        np.linalg.norm(product(k, precision, matrices, to_tf32) - exact)
        for precision in tc.MmaSyncF32Lowering
    )
    assert one < 2**-9 * np.linalg.norm(exact)
    assert one > 100 * three


def test_the_largest_float_does_not_overflow():
    a = np.full((16, 4), np.finfo(np.float32).max)
    b, c = np.full((4, 8), np.float32(1 / 8)), np.zeros((16, 8), np.float32)
    assert np.allclose(product(4, "tf32x3", [a, b, c]), a[0, 0] / 2, rtol=1e-6)


def test_tf32x3_becomes_three_instructions():
    module = parse(chain(8, ", note = 1"))
    assert tc.mma_sync_f32_to_tf32(module, tc.MmaSyncF32Lowering.TF32x3)
    assert not tc.mma_sync_f32_to_tf32(module, tc.MmaSyncF32Lowering.TF32x3)
    assert all("note" in op.attributes for op in ops(module, "nvgpu.mma.sync"))
    assert lower(module, "ptx").count("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32") == 3
