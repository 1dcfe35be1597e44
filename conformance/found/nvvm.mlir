// Cases that the search found by chance. tools/keep_found_cases.py adds to them.
//% if mlir <= 23
// -----
// OP: nvvm.convert.bf16x2.to.f8x2
func.func @case(%arg0: vector<2xbf16>) -> vector<2xi8> {
  %0 = nvvm.convert.bf16x2.to.f8x2 %arg0 {rnd = #nvvm.fp_rnd_mode<rp>} : vector<2xbf16> -> vector<2xi8>(f8E8M0FNU)
  return %0 : vector<2xi8>
}
//% endif
// -----
// OP: nvvm.convert.f16x2.to.f8x2
func.func @case(%arg0: vector<2xf16>) -> i16 {
  %0 = nvvm.convert.f16x2.to.f8x2 %arg0 : vector<2xf16> -> i16(f8E5M2)
  return %0 : i16
}
// -----
// OP: nvvm.convert.f32x2.to.f6x2
func.func @case(%arg0: f32, %arg1: f32) -> i16 {
  %0 = nvvm.convert.f32x2.to.f6x2 %arg0, %arg1 : i16(f6E2M3FN)
  return %0 : i16
}
// -----
// OP: nvvm.convert.f32x4.to.f6x4
func.func @case(%arg0: vector<4xf32>, %arg1: i32) -> vector<4xi8> {
  %0 = nvvm.convert.f32x4.to.f6x4 %arg0, %arg1 : vector<4xf32> -> vector<4xi8>(f6E2M3FN)
  return %0 : vector<4xi8>
}
// -----
// OP: nvvm.convert.f32x4.to.f8x4
func.func @case(%arg0: vector<4xf32>, %arg1: i32) -> vector<4xi8> {
  %0 = nvvm.convert.f32x4.to.f8x4 %arg0, %arg1 : vector<4xf32> -> vector<4xi8>(f8E5M2)
  return %0 : vector<4xi8>
}
// -----
// OP: nvvm.convert.f8x2.to.f16x2
func.func @case(%arg0: vector<2xi8>) -> vector<2xf16> {
  %0 = nvvm.convert.f8x2.to.f16x2 %arg0 : vector<2xi8>(f8E5M2) -> vector<2xf16>
  return %0 : vector<2xf16>
}
// -----
// OP: nvvm.cp.async.shared.global
func.func @case(%arg0: !llvm.ptr<3>, %arg1: !llvm.ptr<1>) {
  nvvm.cp.async.shared.global %arg0, %arg1, 8, cache =  ca : !llvm.ptr<3>, !llvm.ptr<1>
  return
}
// -----
// OP: nvvm.pmevent
func.func @case() {
  nvvm.pmevent id = 0
  return
}
// -----
// OP: nvvm.setmaxregister
func.func @case() {
  nvvm.setmaxregister  decrease 32
  return
}
