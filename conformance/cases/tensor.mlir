// An op that needs a particular parent.

// -----
func.func @f(%part: tensor<1xf32>, %whole: tensor<4xf32>) {
  %0 = scf.forall (%i) in (4) shared_outs(%out = %whole) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return
}
// -----
func.func @f(%n: index, %x: f32) {
  %0 = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x4xf32>
  return
}
