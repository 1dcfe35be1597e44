"""The programs and files that the benchmarks run on."""

import random
from collections.abc import Iterator

BUILD_WITH_TDCONV = """
import time
from gen import arith, func
from tdconv import ir
function = func.FuncOp.create("f", [ir.i32])
(value,) = function.arguments
with ir.InsertionPoint(function.entry_block):
    start = time.perf_counter()
    for _ in range(50_000):
        value = arith.addi(value, value)
    print(time.perf_counter() - start)
"""

BUILD_WITH_UPSTREAM = """
import time
from mlir import ir
from mlir.dialects import arith, func
with ir.Context(), ir.Location.unknown():
    function = func.FuncOp("f", ([ir.IntegerType.get_signless(32)], []))
    block = function.add_entry_block()
    value = block.arguments[0]
    with ir.InsertionPoint(block):
        start = time.perf_counter()
        for _ in range(50_000):
            value = arith.addi(value, value)
        print(time.perf_counter() - start)
"""

#: Each turns every `arith.muli` of a file into an `arith.addi`, and prints the seconds of that.
#: Both erase dead ops. What parsing left for the cycle collector is collected first.
REWRITE_WITH_TDCONV = """
import gc, pathlib, time
import tdconv
from tdconv import rewrite
gen = tdconv.load("arith", "memref", mlir=22)
def to_sum(op: gen.arith.MulIOp, rewriter):
    rewriter.replace_op(op, gen.arith.addi(op.lhs, op.rhs))
module = gen.parse(pathlib.Path({!r}).read_text())
gc.collect()
start = time.perf_counter()
rewrite.apply_patterns_greedily(module, to_sum)
print(time.perf_counter() - start)
assert "muli" not in str(module)
"""

REWRITE_WITH_XDSL = """
import gc, pathlib, time
from xdsl import context, parser, pattern_rewriter as patterns
from xdsl.dialects import arith, builtin, func, memref
class ToSum(patterns.RewritePattern):
    @patterns.op_type_rewrite_pattern
    def match_and_rewrite(self, op: arith.MuliOp, rewriter: patterns.PatternRewriter):
        rewriter.replace(op, arith.AddiOp(op.lhs, op.rhs))
known = context.Context()
for dialect in (arith.Arith, builtin.Builtin, func.Func, memref.MemRef):
    known.load_dialect(dialect)
module = parser.Parser(known, pathlib.Path({!r}).read_text()).parse_module()
gc.collect()
start = time.perf_counter()
patterns.PatternRewriteWalker(patterns.GreedyRewritePatternApplier([ToSum()])).rewrite_module(module)
print(time.perf_counter() - start)
assert not any(isinstance(op, arith.MuliOp) for op in module.walk())
"""

FROM_NUMPY = """
import contextlib, time
import numpy
from {} import ir
arrays = numpy.random.default_rng(0).random((20, 1000, 1000), numpy.float32)
with getattr(ir, "Context", contextlib.nullcontext)():
    ir.DenseElementsAttr.get(arrays[0, 0])
    start = time.perf_counter()
    for array in arrays:
        ir.DenseElementsAttr.get(array)
    print(time.perf_counter() - start)
"""

IMPORT = """
import time
start = time.perf_counter()
from {} import arith, func, nvvm
print(time.perf_counter() - start)
"""


def arith_and_memref_ops(count: int) -> str:
    """One function with `count` ops, each using the values before it."""
    lines = ["func.func @f(%m: memref<64xi32>, %i: index, %v0: i32) {"]
    for n in range(count // 5):
        lines += [
            f"  %c{n} = arith.constant {n} : i32",
            f"  %l{n} = memref.load %m[%i] : memref<64xi32>",
            f"  %a{n} = arith.addi %v{n}, %l{n} : i32",
            f"  %v{n + 1} = arith.muli %a{n}, %c{n} : i32",
            f"  memref.store %v{n + 1}, %m[%i] : memref<64xi32>",
        ]
    return "\n".join([*lines, "  return", "}", ""])


def dialect_of(count: int, stem: str = "op") -> str:
    """A dialect with `count` ops, no two of which have the same format."""
    ops = (
        f"""def Big_Op{n}Op : Op<Big, "{stem}{n}"> {{
  let summary = "Op {n}";
  let arguments = (ins I32:$x, Optional<F32>:$y, DefaultValuedAttr<I32Attr, "{n}">:$z);
  let results = (outs AnyType:$r);
  let assemblyFormat = "$x (`with{n}` $y^)? attr-dict `:` type($r)";
}}"""
        for n in range(count)
    )
    head = 'include "mlir/IR/OpBase.td"\ndef Big : Dialect { let name = "big"; }'
    return "\n".join([head, *ops])


def linalg_layers(count: int) -> str:
    """Functions that each multiply two matrices, add a bias and sum the rows: 14 ops."""
    maps = ", ".join(f"affine_map<(i, j) -> ({each})>" for each in ("i, j", "j", "i, j"))

    def layer(n: int) -> str:
        matrix, row = f"tensor<{n + 1}x64xf32>", f"tensor<{n + 1}xf32>"
        return f"""
func.func @layer{n}(%x: {matrix}, %w: tensor<64x64xf32>, %b: tensor<64xf32>) -> {row} {{
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : {matrix}
  %start = linalg.fill ins(%zero : f32) outs(%empty : {matrix}) -> {matrix}
  %product = linalg.matmul ins(%x, %w : {matrix}, tensor<64x64xf32>)
      outs(%start : {matrix}) -> {matrix}
  %y = linalg.generic {{indexing_maps = [{maps}], iterator_types = ["parallel", "parallel"]}}
      ins(%product, %b : {matrix}, tensor<64xf32>) outs(%empty : {matrix}) {{
  ^body(%p: f32, %bias: f32, %unused: f32):
    %sum = arith.addf %p, %bias : f32
    %positive = arith.maximumf %sum, %zero : f32
    linalg.yield %positive : f32
  }} -> {matrix}
  %zeros = tensor.splat %zero : {row}
  %sums = linalg.reduce {{ arith.addf }} ins(%y : {matrix}) outs(%zeros : {row}) dimensions = [1]
  return %sums : {row}
}}"""

    return "".join(map(layer, range(count)))


def hexadecimal_constant(element: str, bits: int, megabytes: int) -> Iterator[str]:
    """The parts of a file of that size. A child's peak memory starts at its parent's."""
    generator = random.Random(0)
    yield 'arith.constant dense<"0x'
    yield from (generator.randbytes(500_000).hex().upper() for _ in range(megabytes))
    yield f'"> : tensor<{megabytes * 4_000_000 // bits}x{element}>\n'


def escaped_string(megabytes: int) -> Iterator[str]:
    """Random bytes, as the binary of a kernel is written."""
    generator = random.Random(0)
    spelled = [chr(n) if 31 < n < 127 and chr(n) not in '"\\' else f"\\{n:02X}" for n in range(256)]
    count = 256 * 1_000_000 // len("".join(spelled))
    yield 'module attributes {x.binary = "'
    yield from ("".join(spelled[n] for n in generator.randbytes(count)) for _ in range(megabytes))
    yield '"} {}\n'


def loads_and_stores(count: int, number: int) -> str:
    """One function of the llvm dialect, as MLIR 22 writes it."""
    steps = (
        f"  %a{n} = llvm.load %p {{alignment = 4 : i64}} : !llvm.ptr -> i32\n"
        f"  %b{n} = llvm.add %a{n}, %a{n} : i32\n"
        f"  llvm.store %b{n}, %p : i32, !llvm.ptr\n"
        for n in range(count // 3)
    )
    return f"llvm.func @f{number}(%p: !llvm.ptr) {{\n{''.join(steps)}  llvm.return\n}}\n"
