// Ops that need a particular nest of modules and functions.

// -----
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @kernel(%x: f32) kernel {
      gpu.return
    }
  }
  func.func @f(%n: index, %x: f32) {
    gpu.launch_func @kernels::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)
    return
  }
}
// -----
func.func @f(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  return
}
// -----
//% set a, b, c = ["!gpu.mma_matrix<16x16xf16, \"AOp\">", "!gpu.mma_matrix<16x16xf16, \"BOp\">", "!gpu.mma_matrix<16x16xf16, \"COp\">"]
func.func @f(%a: {{ a }}, %b: {{ b }}, %c: {{ c }}) {
  %0 = gpu.subgroup_mma_compute %a, %b, %c : {{ a }}, {{ b }} -> {{ c }}
  return
}
