"""Take a Triton kernel's ttir and ttgir through tdconv, and compile them. It needs no GPU."""

import tempfile
from pathlib import Path

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget

import tdconv

include = Path(triton.__file__).parent / "include"
names = "Triton", "TritonGPU", "TritonNvidiaGPU"
files = [include / f"triton/Dialect/{name}/IR/{name}Ops.td" for name in names]
gen = tdconv.load(*files, "arith", "scf", "math", "ub", include_dirs=[include], mlir=24)


@triton.jit
def matmul(a, b, c, steps):
    tile = tl.arange(0, 64)[:, None] * 64 + tl.arange(0, 64)[None, :]
    total = tl.zeros((64, 64), tl.float32)
    for step in range(steps):
        total += tl.dot(tl.load(a + step * 4096 + tile), tl.load(b + step * 4096 + tile))
    tl.store(c + tile, total - tl.max(total, axis=1)[:, None])


def compile_text(stage, text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"matmul.{stage}"
        path.write_text(text, encoding="utf-8")
        ptx = triton.compile(str(path), target=hopper).asm["ptx"]
    return ptx.replace(folder, "")


hopper = GPUTarget("cuda", 90, 32)
signature = {"a": "*fp16", "b": "*fp16", "c": "*fp32", "steps": "i32"}
stages = triton.compile(triton.compiler.ASTSource(matmul, signature), target=hopper).asm
for stage in ("ttir", "ttgir"):
    module = gen.parse(stages[stage])
    ours = module.get_asm(debug_info=True)
    assert compile_text(stage, ours) == compile_text(stage, stages[stage])
    print(f"{stage}: {len(list(module.walk()))} ops give the same PTX")
