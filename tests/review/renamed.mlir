// 21
// LOWERS
llvm.func @f(%b: !llvm.ptr<3>, %map: !llvm.ptr, %n: i32, %state: i64) {
  nvvm.griddepcontrol.launch.dependents
  nvvm.griddepcontrol.wait
  nvvm.prefetch.tensormap %map : !llvm.ptr
  nvvm.mbarrier.init.shared %b, %n : !llvm.ptr<3>, i32
  nvvm.cp.async.mbarrier.arrive.shared %b : !llvm.ptr<3>
  %0 = nvvm.mbarrier.arrive.shared %b : !llvm.ptr<3> -> i64
  %1 = nvvm.mbarrier.arrive.nocomplete.shared %b, %n : !llvm.ptr<3>, i32 -> i64
  %2 = nvvm.mbarrier.test.wait.shared %b, %state : !llvm.ptr<3>, i64 -> i1
  nvvm.mbarrier.try_wait.parity.shared %b, %n, %n : !llvm.ptr<3>, i32, i32
  nvvm.mbarrier.inval.shared %b : !llvm.ptr<3>
  llvm.return
}
// -----
// 21
llvm.func @f(%b: !llvm.ptr<3>, %n: i32) {
  nvvm.mbarrier.arrive.expect_tx.shared %b, %n : !llvm.ptr<3>, i32
  llvm.return
}
// -----
// 21
func.func @f(%x: f32) {
  %0 = vector.splat %x : vector<4xf32>
  return
}
// -----
// 22
// LOWERS
func.func @f(%p: i32, %x: vector<2xf32>) -> (i32, vector<2xf32>) {
  nvvm.barrier0
  %0 = nvvm.barrier #nvvm.reduction<popc> %p -> i32
  %1 = nvgpu.rcp %x {rounding = approx, ftz} : vector<2xf32>
  return %0, %1 : i32, vector<2xf32>
}
// -----
// 22
// LOWERS
func.func @f(%x: f32, %m: memref<64xf32>, %i: i32, %r: !llvm.ptr<8>, %c: vector<4xf32>) -> vector<4xf32> {
  %zero = llvm.mlir.constant(0 : i32) : i32
  amdgpu.raw_buffer_atomic_fadd %x -> %m[%i] : f32 -> memref<64xf32>, i32
  rocdl.raw.ptr.buffer.atomic.smax %i, %r, %i, %zero, %zero : i32
  %0 = rocdl.mfma.f32.16x16x4f32 %x, %x, %c, %zero, %zero, %zero : (f32, f32, vector<4xf32>, i32, i32, i32) -> vector<4xf32>
  return %0 : vector<4xf32>
}
// -----
// 22
gpu.module @m {
  gpu.func @k() kernel {
    nvvm.barrier0
    gpu.return
  }
}
// -----
// 22
func.func @f(%x: vector<8xf32>, %p: !llvm.ptr) {
  %0 = amx.tile_zero : !amx.tile<16x16xf32>
  %1 = x86vector.avx.rsqrt %x : vector<8xf32>
  %2 = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(to) capture(ByRef) -> !llvm.ptr
  omp.target {
    omp.terminator
  }
  return
}
// -----
// 22
transform.sequence failures(propagate) {
^bb0(%unpack: !transform.op<"linalg.unpack">):
  transform.structured.lower_unpack %unpack : (!transform.op<"linalg.unpack">)
    -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
        !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
}
// -----
// 23
llvm.mlir.global thread_local @g(4 : i64) : i64
func.func @f(%m: memref<4xf32>) {
  %0 = llvm.mlir.constant(1 : index) : i64
  linalg.exp ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  linalg.max ins(%m, %m : memref<4xf32>, memref<4xf32>) outs(%m : memref<4xf32>)
  return
}
