"""A TMA multicast load, then a store with reduction: `total += 2 * source`.

One load gives a tile to both blocks of a cluster, and each block adds its copy to global memory.
Prints the PTX, and on a Hopper GPU runs it and compares with NumPy.
"""

import sys

import hopper

import tdconv
from tdconv import ir

gen = tdconv.load("nvvm", "scf")
builtin, llvm, nvvm, scf = gen.builtin, gen.llvm, gen.nvvm, gen.scf

BLOCKS, ROWS, COLUMNS = 2, 16, 32
GLOBAL, SHARED, CLUSTER = (llvm.LLVMPointerType(address_space=space) for space in (0, 3, 7))


def constant(value: int, type: ir.Type = ir.i32) -> ir.Value:
    return llvm.ConstantOp.create(type, value).result


def shared_variable(name: str, type: ir.Type, alignment: int) -> None:
    linkage = llvm.LinkageAttr(llvm.Linkage.Internal)
    llvm.mlir_global(type, name, linkage, alignment=alignment, addr_space=3)


def body(source: ir.Value, total: ir.Value) -> None:
    """The work of each block's one thread. `source` and `total` point at tensor maps."""
    tile = llvm.mlir_addressof("tile", result_type=SHARED)
    barrier = llvm.mlir_addressof("loaded", result_type=SHARED)
    zero = constant(0)
    for tensor_map in source, total:  # The host wrote them, through the generic proxy.
        nvvm.fence_proxy_acquire(
            nvvm.MemScopeKind.SYS, tensor_map, constant(hopper.TENSOR_MAP_BYTES)
        )

    # The load signals the barrier of each block, so all must be ready before it starts.
    nvvm.mbarrier_init(barrier, constant(1))
    nvvm.fence_mbarrier_init()
    nvvm.fence_proxy(nvvm.ProxyKind.async_)
    nvvm.mbarrier_arrive_expect_tx(barrier, constant(4 * ROWS * COLUMNS))
    nvvm.cluster_arrive()
    nvvm.cluster_wait()

    rank = nvvm.read_ptx_sreg_cluster_ctarank(result_type=ir.i32)
    is_first = llvm.icmp(llvm.ICmpPredicate.eq, rank, zero)
    with ir.InsertionPoint(scf.IfOp.create(is_first).then_block):
        nvvm.cp_async_bulk_tensor_shared_cluster_global(
            llvm.addrspacecast(tile, result_type=CLUSTER),
            source,
            [zero, zero],
            barrier,
            multicast_mask=constant(2**BLOCKS - 1, ir.i16),
        )
        scf.yield_()
    nvvm.mbarrier_try_wait_parity(barrier, zero, ticks=constant(10_000_000))

    nvvm.cp_async_bulk_tensor_reduce(total, tile, nvvm.TMAReduxKind.ADD, [zero, zero])
    nvvm.cp_async_bulk_commit_group()
    nvvm.cp_async_bulk_wait_group(0)
    # No block may exit while its load could still be on the way to the other.
    nvvm.cluster_arrive()
    nvvm.cluster_wait()
    llvm.return_()


def build() -> ir.Operation:
    module = builtin.ModuleOp.create()
    with ir.InsertionPoint(module.body):
        shared_variable("tile", llvm.LLVMArrayType(ir.f32, ROWS * COLUMNS), alignment=128)
        shared_variable("loaded", ir.i64, alignment=8)
        kernel = llvm.LLVMFuncOp.create("add_twice", [GLOBAL, GLOBAL])
    kernel.attributes["nvvm.kernel"] = ir.UnitAttr.get()
    kernel.attributes["nvvm.cluster_dim"] = ir.DenseI32ArrayAttr.get([BLOCKS, 1, 1])
    with ir.InsertionPoint(kernel.entry_block):
        body(*kernel.arguments)
    module.verify()
    return module


def run(gpu: hopper.Gpu, ptx: str) -> None:
    import numpy as np

    source, total = np.random.default_rng(0).integers(-99, 99, (2, ROWS, COLUMNS)).astype("f4")
    expected = total + BLOCKS * source
    addresses = [gpu.upload(matrix.tobytes()) for matrix in (source, total)]
    maps = [gpu.tensor_map(address, source, [ROWS, COLUMNS]) for address in addresses]
    gpu.run(ptx, "add_twice", maps, grid=(BLOCKS, 1), threads=1)
    gpu.download(addresses[1], into=total)
    np.testing.assert_array_equal(total, expected)
    print("The GPU's result equals NumPy's.", file=sys.stderr)


if __name__ == "__main__":
    ptx = hopper.to_ptx(build())
    print(ptx)
    if found := hopper.Gpu.find():
        run(found, ptx)
    else:
        print(hopper.NO_GPU, file=sys.stderr)
