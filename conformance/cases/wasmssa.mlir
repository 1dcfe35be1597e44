// Branches out of a block.

//% if mlir >= 22
wasmssa.func @f() {
  wasmssa.block : {
    %0 = wasmssa.const 1 : i32
    wasmssa.branch_if %0 to level 0 else ^next
  ^next:
    wasmssa.block_return
  }> ^after
^after:
  wasmssa.return
}
//% endif
