// Cases that the search found by chance. tools/keep_found_cases.py adds to them.
// -----
// OP: rocdl.wmma.f32.16x16x16.f16
func.func @case(%arg0: vector<8xf16>, %arg1: vector<8xf16>, %arg2: vector<8xf32>) -> vector<8xf32> {
  %0 = rocdl.wmma.f32.16x16x16.f16 %arg0, %arg1, %arg2 : (vector<8xf16>, vector<8xf16>, vector<8xf32>) -> vector<8xf32>
  return %0 : vector<8xf32>
}
