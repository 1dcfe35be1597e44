// Ops that name symbols, or whose types must fit each other.

// -----
func.func @f(%x: f32) {
  %0 = llvm.intr.sincos(%x) : (f32) -> !llvm.struct<(f32, f32)>
  return
}
// -----
func.func @f(%v: vector<2xi8>) {
  %0 = "llvm.intr.vector.interleave2"(%v, %v) : (vector<2xi8>, vector<2xi8>) -> vector<4xi8>
  return
}
// -----
func.func @f(%x: f32) {
  %0 = llvm.call_intrinsic "llvm.sqrt"(%x) : (f32) -> f32
  return
}
// -----
llvm.func @start() {
  llvm.return
}
llvm.mlir.global_ctors ctors = [@start], priorities = [9 : i32], data = [#llvm.zero]
// -----
llvm.func @choose() -> !llvm.ptr {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @choose
// -----
llvm.mlir.global external @first() : i32
llvm.mlir.alias external @second : i32 {
  %0 = llvm.mlir.addressof @first : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
// -----
llvm.func @risky(i32)
llvm.func @handler(...) -> i32
llvm.func @f(%x: i32) attributes {personality = @handler} {
  llvm.invoke @risky(%x) to ^done unwind ^caught : (i32) -> ()
^done:
  llvm.return
^caught:
  %0 = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return
}
