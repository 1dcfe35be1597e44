"""`relu(a @ b)` from linalg's builders, lowered pass by pass and run on the CPU.

Each dump that mlir-opt makes on the way is read back and printed again, which must give the same
text. The result of mlir-runner is compared with NumPy.
"""

import sys

import numpy as np

import tdconv
from tdconv import ir, toolchain

mlir = toolchain.resolve(programs=True)
gen = tdconv.load("linalg", "scf", "cf", "llvm", "vector", "bufferization", mlir=mlir.prefix)
arith, func, linalg, scf = gen.arith, gen.func, gen.linalg, gen.scf
tensor, vector = gen.tensor, gen.vector

PASSES = [
    "one-shot-bufferize=bufferize-function-boundaries",
    "convert-linalg-to-affine-loops",
    "canonicalize",
    "lower-affine",
    "convert-scf-to-cf",
    "expand-strided-metadata",
    "convert-vector-to-llvm",
    "convert-to-llvm",
    "reconcile-unrealized-casts",
]


def matmul_relu(a: ir.Value, b: ir.Value, shape: list[int]) -> ir.Value:
    zero = arith.ConstantOp.create(ir.f32, 0.0)
    empty = tensor.empty(result_type=ir.RankedTensorType.get(shape, ir.f32))
    product = linalg.MatmulOp([a, b], linalg.FillOp([zero], [empty]).results)
    relu = linalg.GenericOp.create(product.results, [empty])
    with ir.InsertionPoint(relu.body):
        linalg.yield_([arith.maximumf(relu.body.arguments[0], zero)])
    return relu.result


def print_elements(matrix: ir.Value, shape: list[int]) -> None:
    rows = scf.ForOp.create(0, shape[0])
    with ir.InsertionPoint(rows.body):
        columns = scf.ForOp.create(0, shape[1])
        with ir.InsertionPoint(columns.body):
            place = [rows.induction_variable, columns.induction_variable]
            vector.print(source=tensor.extract(matrix, place))
            scf.yield_()
        scf.yield_()


def build(a: np.ndarray, b: np.ndarray) -> ir.Operation:
    module = gen.builtin.ModuleOp.create()
    with ir.InsertionPoint(module.body):
        main = func.FuncOp.create("main", [])
    with ir.InsertionPoint(main.entry_block):
        constants = [
            arith.ConstantOp.create(ir.RankedTensorType.get(each.shape, ir.f32), each.tolist())
            for each in (a, b)
        ]
        shape = [a.shape[0], b.shape[1]]
        print_elements(matmul_relu(constants[0].result, constants[1].result, shape), shape)
        func.return_()
    module.verify()
    return module


def run(program: str, flags: list[str], text: str) -> str:
    result = mlir.run(program, flags, input=text)
    if not result.ok:
        sys.exit(result.describe())
    return result.stdout


def main() -> None:
    random = np.random.default_rng(0)
    a, b = (random.integers(-4, 5, shape).astype(np.float32) for shape in ([4, 6], [6, 5]))
    text = str(build(a, b))
    print(text)
    for name in PASSES:
        text = run("mlir-opt", [f"--{name}"], text)
        if str(gen.parse(text)).strip() != text.strip():
            sys.exit(f"the dump after {name} is printed differently")
    print(f"All {len(PASSES)} dumps read back byte for byte.")

    library = max(mlir.binary_root.glob("lib/libmlir_c_runner_utils.*"))
    runner = "mlir-runner" if mlir.find_program("mlir-runner") else "mlir-cpu-runner"
    printed = run(runner, ["--entry-point-result=void", f"--shared-libs={library}"], text)
    np.testing.assert_array_equal(np.float32(printed.split()), np.maximum(a @ b, 0).ravel())
    print("The result equals NumPy's.")


if __name__ == "__main__":
    main()
