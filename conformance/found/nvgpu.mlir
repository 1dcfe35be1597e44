// Cases that the search found by chance. tools/keep_found_cases.py adds to them.
//% if mlir <= 22
// -----
// OP: nvgpu.rcp
func.func @case(%arg0: vector<4xf32>) -> vector<4xf32> {
  %0 = nvgpu.rcp %arg0{rounding =  approx, ftz} : vector<4xf32>
  return %0 : vector<4xf32>
}
//% endif
