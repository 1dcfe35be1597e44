"""What is expected of the four GPU dialects on every version."""

from tdconv.resources import conformance_dir

RECORDED = conformance_dir() / "verdicts" / "gpu-22.json"
GPU = ("nvvm", "amdgpu", "nvgpu", "rocdl")
ROUND_TRIP = ("build", "generic", "print", "parse")
# Each op with the number of its expectations, and of the intrinsics that they name.
EXPECTATIONS = [
    ("nvvm.cp.async.bulk.tensor.reduce", 8 * 8 * 2, 64),
    ("nvvm.cp.async.bulk.tensor.shared.cluster.global", 5 * 4, 5),
    ("nvvm.mma.block_scale", 3 + 25, 28),
    ("nvvm.mma.sp.block_scale", 3 + 25, 28),
    ("amdgpu.make_dma_base", 1, 0),
    ("amdgpu.make_dma_descriptor", 1 + 3 * 7, 0),
]
