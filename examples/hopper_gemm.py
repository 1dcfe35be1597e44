"""A Hopper GEMM, `c = a @ b`, with TMA loads, an mbarrier and wgmma.

One block of 128 threads makes one tile of `c`. Each step along K has the TMA copy a tile of `a` and
one of `b` to shared memory, waits for their bytes on the barrier, and adds their product.

Ops are built inside `ir.python_locations()`, so an error names the line of this file that is at
fault, and so does the PTX. Prints the PTX, and on a Hopper GPU runs it and compares with NumPy.
"""

import sys

import hopper

import tdconv
from tdconv import ir

gen = tdconv.load("nvgpu", "nvvm")
arith, gpu, memref, nvgpu, nvvm = gen.arith, gen.gpu, gen.memref, gen.nvgpu, gen.nvvm

M, N, K = 512, 256, 256
# A swizzle of 128 bytes takes rows of 64 halves.
TILE_M, TILE_N, TILE_K = 128, 64, 64
A_TILE, B_TILE, C_TILE = [TILE_M, TILE_K], [TILE_K, TILE_N], [TILE_M, TILE_N]
SHARED = 3


def index(number: int) -> ir.Value:
    return arith.ConstantOp.create_index(number).result


def in_shared(shape: list[int]) -> ir.MemRefType:
    return ir.MemRefType.get(shape, ir.f16, memory_space=SHARED)


def tensor_map(tile: list[int]) -> ir.Type:
    return nvgpu.TensorMapDescriptorType(in_shared(tile), "swizzle_128b", "none", "zero", "none")


def multiply(a_map: ir.Value, b_map: ir.Value, c: ir.Value) -> None:
    zero, steps = index(0), K // TILE_K
    row = arith.muli(gpu.block_id("x"), index(TILE_M))
    column = arith.muli(gpu.block_id("y"), index(TILE_N))
    is_leader = arith.cmpi("eq", gpu.thread_id("x"), zero)
    a = memref.get_global("a_tile", result_type=in_shared(A_TILE))
    b = memref.get_global("b_tile", result_type=in_shared(B_TILE))

    for its_map in a_map, b_map:  # The host wrote them, through the generic proxy.
        nvgpu.tma_fence_descriptor(its_map)

    # Each step has a barrier of its own, so that all of them wait for the first phase.
    space = gpu.AddressSpaceAttr(gpu.AddressSpace.Workgroup)
    barriers = nvgpu.mbarrier_create(result_type=nvgpu.MBarrierGroupType(space, num_barriers=steps))
    for step in range(steps):
        nvgpu.mbarrier_init(barriers, index(1), index(step), predicate=is_leader)
    nvvm.fence_proxy(nvvm.ProxyKind.async_)  # The TMA must see the barriers as they now are.
    gpu.barrier()

    sum_type = nvgpu.WarpgroupAccumulatorType(ir.VectorType.get(C_TILE, ir.f32))
    total = nvgpu.warpgroup_mma_init_accumulator(result_type=sum_type)
    for step in map(index, range(steps)):
        k = arith.muli(step, index(TILE_K))
        size = index(2 * TILE_K * (TILE_M + TILE_N))
        nvgpu.mbarrier_arrive_expect_tx(barriers, size, step, predicate=is_leader)
        nvgpu.tma_async_load(a, barriers, a_map, [k, row], step, predicate=is_leader)
        nvgpu.tma_async_load(b, barriers, b_map, [column, k], step, predicate=is_leader)
        first_phase = arith.ConstantOp.create(ir.i1, 0)
        nvgpu.mbarrier_try_wait_parity(barriers, first_phase, index(10_000_000), step)
        matrices = [
            nvgpu.warpgroup_generate_descriptor(
                tile, its_map, result_type=nvgpu.WarpgroupMatrixDescriptorType(tile.type)
            )
            for tile, its_map in ((a, a_map), (b, b_map))
        ]
        # The next step overwrites the tiles, so no product of any warp may still be reading them.
        total = nvgpu.warpgroup_mma(
            *matrices, total, wait_group=0, transpose_b=True, result_type=sum_type
        )
        gpu.barrier()
    nvgpu.warpgroup_mma_store(total, memref.subview(c, [row, column], C_TILE, [1, 1]))


def build() -> ir.Operation:
    module = gen.builtin.ModuleOp.create()
    with ir.InsertionPoint(module.body):
        kernels = gpu.GPUModuleOp.create("kernels")
    with ir.InsertionPoint(kernels.body):
        for name, tile in (("a_tile", A_TILE), ("b_tile", B_TILE)):
            memref.global_(name, in_shared(tile), sym_visibility="private", alignment=1024)
        inputs = [tensor_map(A_TILE), tensor_map(B_TILE), ir.MemRefType.get([M, N], ir.f32)]
        kernel = gpu.GPUFuncOp.create("gemm", inputs, kernel=True)
    with ir.InsertionPoint(kernel.entry_block):
        multiply(*kernel.arguments)
        gpu.return_()
    return module


def run(device: hopper.Gpu, ptx: str) -> None:
    import numpy as np

    # Sums of small whole numbers are exact in any order.
    random = np.random.default_rng(0)
    a, b = (random.integers(-8, 9, shape).astype("f2") for shape in ([M, K], [K, N]))
    c = np.full((M, N), np.nan, "f4")
    maps = [
        device.tensor_map(device.upload(matrix.tobytes()), matrix, tile, swizzle=128)
        for matrix, tile in ((a, A_TILE), (b, B_TILE))
    ]
    address = device.upload(c.tobytes())
    arguments = [*maps, *hopper.memref_arguments(address, c)]
    device.run(ptx, "gemm", arguments, grid=(M // TILE_M, N // TILE_N), threads=128)
    device.download(address, into=c)
    np.testing.assert_array_equal(c, a.astype("f4") @ b.astype("f4"))
    print("The GPU's result equals NumPy's.", file=sys.stderr)


if __name__ == "__main__":
    with ir.python_locations():
        module = build()
    module.verify()
    ptx = hopper.to_ptx(module, line_info=True)
    print(ptx)
    if found := hopper.Gpu.find():
        run(found, ptx)
    else:
        print(hopper.NO_GPU, file=sys.stderr)
