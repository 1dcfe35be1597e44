"""Dead-code removal and CSE, with mlir-opt as the judge."""

import pytest

from tdconv import ir, rewrite
from tests.support import corpus
from tests.support.known_failures import assert_known

EFFECTS = """
func.func @f(%p: !llvm.ptr, %t: tensor<4xf32>, %m: memref<4xf32>, %i: index, %x: f32, %c: i1)
    -> (f32, f32, f32, f32, f32, tensor<4xf32>, tensor<4xf32>, vector<4xf32>, vector<4xf32>) {
  %unused = llvm.load %p : !llvm.ptr -> f32
  %volatile = llvm.load volatile %p : !llvm.ptr -> f32
  %atomic = llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> f32
  %a = llvm.load %p : !llvm.ptr -> f32
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %b = llvm.load %p : !llvm.ptr -> f32
  llvm.store %x, %p : f32, !llvm.ptr
  %stored = llvm.load %p : !llvm.ptr -> f32
  %again = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %dead = linalg.copy ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %v = vector.transfer_read %m[%i], %x : memref<4xf32>, vector<4xf32>
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  %w = vector.transfer_read %m[%i], %x : memref<4xf32>, vector<4xf32>
  %written = vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<4xf32>
  vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<4xf32>
  %buffer = memref.alloc() : memref<4xf32>
  %quiet = llvm.inline_asm "nop", "=r" : () -> i32
  %loud = llvm.inline_asm has_side_effects "nop", "=r" : () -> i32
  cf.assert %c, "no"
  scf.if %c { %inside = memref.load %m[%i] : memref<4xf32> }
  scf.if %c { memref.store %x, %m[%i] : memref<4xf32> }
  %sum = arith.addf %a, %x : f32
  cf.br ^next
^next:
  %swapped = arith.addf %x, %a : f32
  return %a, %b, %stored, %sum, %swapped, %filled, %again, %v, %w
      : f32, f32, f32, f32, f32, tensor<4xf32>, tensor<4xf32>, vector<4xf32>, vector<4xf32>
}
func.func private @unused()
"""


def size(module):
    return sum(1 for _ in module.walk())


def test_the_effects_that_upstream_gives_in_cpp_are_followed(mlir_opt):
    module = corpus.parse(EFFECTS)
    before = size(module)
    assert rewrite.eliminate_common_subexpressions(module)
    assert corpus.printed(module) == mlir_opt(EFFECTS, "--cse")
    assert size(module) < before - 10


def test_what_only_dead_ops_use_is_dead_too_but_no_terminator_or_unknown_op():
    module = corpus.parse("""
    func.func private @f(%x: i32, %c: i1) {
      %a = arith.addi %x, %x : i32
      %b = scf.if %c -> i32 { scf.yield %a : i32 } else { scf.yield %x : i32 }
      %kept = "other.op"() : () -> i32
      return
    }""")
    assert rewrite.erase_dead_ops(module) and not rewrite.erase_dead_ops(module)
    names = [op.name for op in module.walk()]
    assert names == ["builtin.module", "func.func", "other.op", "func.return"]
    assert not any(map(rewrite.is_trivially_dead, ir.get_ops_of_type(module)))


@pytest.mark.parametrize(
    ("folder", "step"), [("gpu", 1), ("stack", 8), pytest.param("stack", 1, marks=pytest.mark.slow)]
)
def test_cse_equals_upstream_s_on_the_corpus(shared, folder, step):
    chunks = corpus.chunks_of(sorted((shared / "corpus/mlir" / folder).glob("*.mlir"))[::step])
    texts = corpus.MARKER.join(chunk.generic for chunk in chunks)
    keeps_more = []
    for chunk, expected in zip(
        chunks, corpus.upstream(texts, "--cse", corpus.GENERIC), strict=True
    ):
        module = corpus.parse(chunk.generic)
        rewrite.eliminate_common_subexpressions(module)
        if corpus.printed(module, generic=True) != expected:
            assert size(module) > size(corpus.parse(expected)), chunk.name
            keeps_more.append(chunk.name)
    assert_known("cse-keeps-more", keeps_more, tried=[chunk.name for chunk in chunks])
