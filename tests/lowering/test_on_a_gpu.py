"""The reductions that tdconv itself expands, run on a Hopper GPU and compared with NumPy."""

import runpy
from pathlib import Path

import numpy as np
import pytest

hopper = runpy.run_path(str(Path(__file__).parents[2] / "examples/hopper.py"))

LANES = 32
KERNEL = """gpu.module @m {{
  gpu.func @reduce(%data: memref<32x{count}x{element}>) kernel {{
    %lane = gpu.thread_id x
    %zero = arith.constant 0 : index
    %x = {load}
    %y = gpu.subgroup_reduce {kind} %x {options} : ({type}) -> {type}
    {store}
    gpu.return
  }}
}}"""
COMBINATIONS = {
    "add": np.add,
    "mul": np.multiply,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
    **dict.fromkeys(["minsi", "minui", "minnumf", "minimumf"], np.minimum),
    **dict.fromkeys(["maxsi", "maxui", "maxnumf", "maximumf"], np.maximum),
}
ON_INTEGERS = ["add", "mul", "and", "or", "xor", "minsi", "maxsi", "minui", "maxui"]
ON_FLOATS = ["add", "minnumf", "maxnumf", "minimumf", "maximumf"]
# The kind, the element type, elements in each lane, then the cluster's size and stride.
CASES = [
    *((kind, f"i{bits}", 1, LANES, 1) for kind in ON_INTEGERS for bits in (8, 32, 64)),
    *((kind, f"f{bits}", 1, LANES, 1) for kind in ON_FLOATS for bits in (16, 32, 64)),
    *(("add", element, count, LANES, 1) for element in ("i8", "f16", "f64") for count in (3, 4)),
    *(
        ("add", "f32", 1, size, stride)
        for size, stride in ((1, 1), (4, 1), (4, 2), (8, 4), (2, 16))
    ),
]


def ptx_of(kind, element, count, size, stride):
    type = f"vector<{count}x{element}>" if count > 1 else element
    place = f"%data[%lane, %zero] : memref<32x{count}x{element}>"
    dialect, place = ("vector", f"{place}, {type}") if count > 1 else ("memref", place)
    options = f"cluster(size = {size}, stride = {stride})" if size < LANES else "uniform"
    load, store = f"{dialect}.load {place}", f"{dialect}.store %y, {place}"
    parts = {"count": count, "element": element, "kind": kind, "options": options, "type": type}
    return hopper["to_ptx"](KERNEL.format(load=load, store=store, **parts))


@pytest.fixture(scope="module")
def gpu():
    return hopper["Gpu"].find() or pytest.skip("there is no Hopper GPU")


@pytest.mark.parametrize(("kind", "element", "count", "size", "stride"), CASES)
def test_each_lane_gets_the_reduction_of_its_cluster(gpu, kind, element, count, size, stride):
    dtype = f"{'u' if kind.endswith('ui') else element[0]}{int(element[1:]) // 8}"
    # Odd numbers keep a product from wrapping to zero, and small ones make sums of floats exact.
    data = (2 * np.random.default_rng(0).integers(-30, 30, (LANES, count)) + 1).astype(dtype)
    clusters = data.reshape(-1, size, stride, count)
    reduced = COMBINATIONS[kind].reduce(clusters, axis=1, keepdims=True, dtype=dtype)
    expected = np.broadcast_to(reduced, clusters.shape).reshape(data.shape).copy()

    address = gpu.upload(data.tobytes())
    arguments = hopper["memref_arguments"](address, data)
    gpu.run(ptx_of(kind, element, count, size, stride), "reduce", arguments, (1, 1), LANES)
    gpu.download(address, into=data)
    np.testing.assert_array_equal(data, expected)
