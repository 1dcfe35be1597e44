from tdconv.lowering import llvm_functions
from tdconv.lowering.llvm_ir import external_functions

MODULE = r"""
declare void @unused()
declare i32 @outside(ptr)

define { i32, i1 } @"caf\C3\A9"(i32 %0) #0 {
  %2 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  call void asm sideeffect "{\0A\09@$0 call @f(\22x\22);\0A}", "b"(i1 true)
  %3 = call i32 @outside(ptr @unused)
  %4 = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %2, i32 %3)
  ret { i32, i1 } %4
}

define ptx_kernel void @empty() {
  ret void
}
"""


def test_calls_are_listed_for_each_function():
    functions = llvm_functions(MODULE)
    assert list(functions) == ["café", "empty"]
    first = functions["café"]
    assert first.intrinsics == ("llvm.nvvm.read.ptx.sreg.tid.x", "llvm.sadd.with.overflow.i32")
    assert first.inline_assembly == ('{\n\t@$0 call @f("x");\n}',)
    assert first.callees == ("outside",)
    assert functions["empty"][1:] == ((), (), (), ("ret",))


def test_only_called_declarations_are_external():
    assert external_functions(MODULE) == ["outside"]
