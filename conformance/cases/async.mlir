// Ops whose types must fit a region or a function.

// -----
async.func private @later(%x: f32) -> !async.value<f32>
func.func @f(%x: f32) {
  %0 = async.call @later(%x) : (f32) -> !async.value<f32>
  return
}
// -----
func.func @f(%x: f32) {
  %done, %0 = async.execute -> !async.value<f32> {
    async.yield %x : f32
  }
  return
}
