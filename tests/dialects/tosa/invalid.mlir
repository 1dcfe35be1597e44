// error: SKIP
func.func @unknown_mode(%t: tensor<4x8xf32>) {
  %0 = tosa.maximum %t, %t {nan_mode = SKIP}
    : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<4x8xf32>
  return
}

// -----

// error: operand
func.func @tensor_for_a_shape(%t: tensor<4x8xf32>, %shape: tensor<1xindex>) {
  %0 = tosa.reshape %t, %shape : (tensor<4x8xf32>, tensor<1xindex>) -> tensor<32xf32>
  return
}

// -----

// error: operand
func.func @odd_storage(%q: tensor<2x!quant.uniform<i7:f32, 0.5>>) {
  %0 = tosa.identity %q : (tensor<2x!quant.uniform<i7:f32, 0.5>>)
    -> tensor<2x!quant.uniform<i7:f32, 0.5>>
  return
}

// -----

// error: a ranked type
tosa.variable @scalar : f32

// -----

// mlir: 23
// error: a scale must be of type
func.func private @takes(!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN, {1.0 : f32}>)
// -----
// mlir: 21
// error: 'nan_mode' failed to satisfy
func.func @f(%x: tensor<4xi32>) {
  %0 = "tosa.maximum"(%x, %x) <{nan_mode = #tosa.ext<bf16>}> : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return
}
