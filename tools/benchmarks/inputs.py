"""The programs and files that the benchmarks run on."""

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
