// Ops whose shape operands must be constants, and ops on declared variables.

//% macro shape(name, sizes)
  %{{ name }} = "tosa.const_shape"() <{values = dense<{{ sizes }}> : tensor<{{ sizes | length }}xindex>}> : () -> !tosa.shape<{{ sizes | length }}>
//% endmacro
//% set pair = "!tosa.shape<2>"
//% for name in ["add", "sub", "mul", "div_ceil", "div_floor", "mod", "min", "max", "concat"]
// -----
func.func @f() {
{{ shape("a", [6, 9]) }}{{ shape("b", [2, 3]) }}
  %0 = tosa.{{ name }}_shape %a, %b : ({{ pair }}, {{ pair }}) -> {{ "!tosa.shape<4>" if name == "concat" else pair }}
  return
}
//% endfor
//% for name in ["exp2", "log2_ceil", "log2_floor"]
// -----
func.func @f() {
{{ shape("a", [6, 9]) }}
  %0 = tosa.{{ name }}_shape %a : ({{ pair }}) -> {{ pair }}
  return
}
//% endfor
// -----
func.func @f() {
{{ shape("a", [6, 9]) }}
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.slice_shape %a, %one, %one : ({{ pair }}, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  return
}
// -----
func.func @f(%t: tensor<6x4xf32>) {
{{ shape("a", [3, 8]) }}{{ shape("b", [1, 2]) }}
  %0 = tosa.reshape %t, %a : (tensor<6x4xf32>, {{ pair }}) -> tensor<3x8xf32>
  %1 = tosa.tile %t, %b : (tensor<6x4xf32>, {{ pair }}) -> tensor<6x8xf32>
  %2 = tosa.slice %t, %b, %b : (tensor<6x4xf32>, {{ pair }}, {{ pair }}) -> tensor<1x2xf32>
  return
}
// -----
func.func @f(%t: tensor<1x4x4x3xf32>) {
{{ shape("scale", [1, 1, 1, 1]) }}{{ shape("none", [0, 0]) }}
  %0 = tosa.resize %t, %scale, %none, %none {{ "mode<BILINEAR>" if mlir >= 24 else "{mode = BILINEAR}" }}
    : (tensor<1x4x4x3xf32>, !tosa.shape<4>, {{ pair }}, {{ pair }}) -> tensor<1x4x4x3xf32>
  return
}
// -----
//% set data, scale = ["tensor<1x2x32xf8E5M2>", "tensor<1x2x1xf8E8M0FNU>"]
func.func @f(%t: tensor<1x2x32xf32>) {
  %d, %s = tosa.cast_to_block_scaled %t {{ "block_size<BLOCK_SIZE_32>" if mlir >= 24 else "{block_size = BLOCK_SIZE_32}" }} : (tensor<1x2x32xf32>) -> ({{ data }}, {{ scale }})
  %0 = tosa.cast_from_block_scaled %d, %s {{ "block_size<BLOCK_SIZE_32>" if mlir >= 24 else "{block_size = BLOCK_SIZE_32}" }} : ({{ data }}, {{ scale }}) -> tensor<1x2x32xf32>
  %1 = tosa.matmul_t_block_scaled %d, %s, %d, %s {{ "block_size<BLOCK_SIZE_32>" if mlir >= 24 else "{block_size = BLOCK_SIZE_32}" }}
    : ({{ data }}, {{ scale }}, {{ data }}, {{ scale }}) -> tensor<1x2x2xf32>
  return
}
// -----
tosa.variable @total : tensor<3xi32>
func.func @f() {
  %0 = tosa.variable_read @total : tensor<3xi32>
  tosa.variable_write @total, %0 : tensor<3xi32>
  return
}
// -----
func.func @f(%go: tensor<i1>) {
  %0 = tosa.while_loop (%a = %go) : (tensor<i1>) -> tensor<i1> {
    tosa.yield %a : tensor<i1>
  } do {
  ^bb0(%b: tensor<i1>):
    tosa.yield %b : tensor<i1>
  }
  return
}
// -----
func.func @f(%c: tensor<i1>, %x: tensor<f32>) {
  %0 = "tosa.cond_if"(%c, %x) ({
  ^bb0(%a: tensor<f32>):
    tosa.yield %a : tensor<f32>
  }, {
  ^bb0(%a: tensor<f32>):
    tosa.yield %a : tensor<f32>
  }) : (tensor<i1>, tensor<f32>) -> tensor<f32>
  return
}
//% if mlir >= 23
//% macro sizes(name, values)
  {{ name }} = "tosa.const_shape"() <{values = dense<{{ values }}> : tensor<{{ values | length }}xindex>}> : () -> !tosa.shape<{{ values | length }}>
//% endmacro
// -----
func.func @f(%x: tensor<1x4x4x2xf32>, %zero: tensor<1xf32>) {
{{ sizes("%one", [1, 1]) }}
{{ sizes("%pad", [0, 0, 0, 0]) }}
  "tosa.assert_equal_shape"(%one, %one) <{allow_broadcast = false}> : (!tosa.shape<2>, !tosa.shape<2>) -> ()
  %0 = "tosa.max_pool2d_adaptive"(%x, %one, %one, %pad) : (tensor<1x4x4x2xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x4x4x2xf32>
  %1 = "tosa.avg_pool2d_adaptive"(%x, %zero, %zero, %one, %one, %pad) <{acc_type = f32}> : (tensor<1x4x4x2xf32>, tensor<1xf32>, tensor<1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x4x4x2xf32>
  return
}
// -----
func.func @f(%x: tensor<1x1x1x32xf8E4M3FN>, %scale: tensor<1x1x1x1xf8E8M0FNU>, %bias: tensor<1xf32>) {
{{ sizes("%one", [1, 1]) }}
{{ sizes("%pad", [0, 0, 0, 0]) }}
{{ sizes("%flat", [1, 32]) }}
  %0 = "tosa.conv2d_block_scaled"(%x, %scale, %x, %scale, %bias, %pad, %one, %one) <{block_size = #tosa.block_size<BLOCK_SIZE_32>}> : (tensor<1x1x1x32xf8E4M3FN>, tensor<1x1x1x1xf8E8M0FNU>, tensor<1x1x1x32xf8E4M3FN>, tensor<1x1x1x1xf8E8M0FNU>, tensor<1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xf32>
  %1:2 = "tosa.reshape_block_scaled"(%x, %scale, %flat) <{block_size = #tosa.block_size<BLOCK_SIZE_32>}> : (tensor<1x1x1x32xf8E4M3FN>, tensor<1x1x1x1xf8E8M0FNU>, !tosa.shape<2>) -> (tensor<1x32xf8E4M3FN>, tensor<1x1xf8E8M0FNU>)
  return
}
//% endif
