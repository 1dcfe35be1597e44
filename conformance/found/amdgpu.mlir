// Cases that the search found by chance. tools/keep_found_cases.py adds to them.
// -----
// OP: amdgpu.dpp
func.func @case(%arg0: i32, %arg1: i32) -> i32 {
  %0 = amdgpu.dpp %arg0 %arg1  row_bcast_15 : i32
  return %0 : i32
}
