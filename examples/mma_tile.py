"""One warp's tile product with ldmatrix and mma.sync: `c = a @ b.T`.

Every address comes from the maps of `tdconv.tensorcore`. Prints the PTX, and on a Hopper GPU runs
it and compares with NumPy.
"""

import sys

import hopper

import tdconv
from tdconv import ir, tensorcore
from tdconv.tensorcore import MatMulOperandRole, WarpMatrixInfo

gen = tdconv.load("nvgpu", "affine")
affine, arith, gpu, memref = gen.affine, gen.arith, gen.gpu, gen.memref
nvgpu, vector = gen.nvgpu, gen.vector

M, N, K = 16, 8, 16
A = WarpMatrixInfo(ir.VectorType.get([M, K], ir.f16), MatMulOperandRole.A)
B = WarpMatrixInfo(ir.VectorType.get([N, K], ir.f16), MatMulOperandRole.B)
C = WarpMatrixInfo(ir.VectorType.get([M, N], ir.f32), MatMulOperandRole.C)


def memref_type(matrix: WarpMatrixInfo, space: int | None = None) -> ir.MemRefType:
    whole = matrix.vector_type
    return ir.MemRefType.get(whole.shape, whole.element_type, memory_space=space)


def fragment_type(matrix: WarpMatrixInfo) -> ir.VectorType:
    registers = tensorcore.mma_sync_register_type(matrix)
    shape = [registers.num_registers_per_fragment, registers.elements_per_register]
    return ir.VectorType.get(shape, matrix.vector_type.element_type)


def index(number: int) -> ir.Value:
    return arith.ConstantOp.create(ir.index, number).result


def apply(where: ir.AffineMap, *inputs: ir.Value) -> list[ir.Value]:
    maps = (ir.AffineMap.get(where.n_dims, 0, [result]) for result in where.results)
    return [affine.apply(one, inputs, result_type=ir.index) for one in maps]


def load(matrix: WarpMatrixInfo, source: ir.Value, lane: ir.Value) -> ir.Value:
    """Each lane copies to shared memory the eight elements whose address it gives to ldmatrix."""
    params = tensorcore.ldmatrix_params(matrix)
    lane = arith.remui(lane, index(8 * params.num_tiles))  # Spare lanes repeat the others.
    place = apply(tensorcore.ldmatrix_coordinate_map(params), lane)
    tile = memref.get_global(f"tile_{matrix.operand_role.name}", result_type=memref_type(matrix, 3))
    vector.store(
        vector.load(source, place, result_type=ir.VectorType.get([8], ir.f16)), tile, place
    )
    gpu.barrier()
    return nvgpu.ldmatrix(tile, place, False, params.num_tiles, result_type=fragment_type(matrix))


def body(a: ir.Value, b: ir.Value, c: ir.Value) -> None:
    lane, sums = gpu.thread_id(gpu.Dimension.x), fragment_type(C)
    zeros = arith.ConstantOp.create(sums, 0.0)
    product = nvgpu.mma_sync(load(A, a, lane), load(B, b, lane), zeros, [M, N, K], result_type=sums)
    registers, elements = sums.shape
    for register in range(registers):
        place = apply(tensorcore.operand_coordinate_map(C), lane, index(register * elements))
        vector.store(vector.extract(product, [register]), c, place)
    gpu.return_()


def build() -> ir.Operation:
    module = gen.builtin.ModuleOp.create()
    with ir.InsertionPoint(module.body), ir.InsertionPoint(gpu.GPUModuleOp.create("tiles").body):
        for name, matrix in ("tile_A", A), ("tile_B", B):
            memref.global_(name, memref_type(matrix, 3), sym_visibility="private", alignment=16)
        kernel = gpu.GPUFuncOp.create("multiply", [*map(memref_type, (A, B, C))], kernel=True)
    with ir.InsertionPoint(kernel.entry_block):
        body(*kernel.arguments)
    module.verify()
    return module


def run(device: hopper.Gpu, ptx: str) -> None:
    import numpy as np

    a, b = (np.random.default_rng(rows).normal(size=(rows, K)).astype("f2") for rows in (M, N))
    c = np.full((M, N), np.nan, "f4")
    addresses = [device.upload(matrix.tobytes()) for matrix in (a, b, c)]
    arguments = []
    for address, matrix in zip(addresses, (a, b, c), strict=True):
        arguments += hopper.memref_arguments(address, matrix)
    device.run(ptx, "multiply", arguments, grid=(1, 1), threads=32)
    device.download(addresses[2], into=c)
    np.testing.assert_allclose(c, a.astype("f8") @ b.astype("f8").T, atol=1e-4)
    print("The GPU's result agrees with NumPy's.", file=sys.stderr)


if __name__ == "__main__":
    ptx = hopper.to_ptx(build())
    print(ptx)
    if found := hopper.Gpu.find():
        run(found, ptx)
    else:
        print(hopper.NO_GPU, file=sys.stderr)
