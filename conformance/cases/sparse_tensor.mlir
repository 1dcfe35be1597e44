// Ops that need a particular kind of encoding, or an iterator.

//% set coo = "#sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>"
//% set list = "#sparse_tensor.encoding<{map = (i) -> (i : compressed)}>"
//% set slice = "#sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(1, 4, ?)>) -> (i : compressed)}>"
//% set space = "!sparse_tensor.iter_space<" ~ list ~ ", lvls = 0>"
//% set iterator = "!sparse_tensor.iterator<" ~ list ~ ", lvls = 0>"
func.func @f(%t: tensor<4x4xf32, {{ coo }}>, %i: index) {
  %0 = sparse_tensor.coordinates_buffer %t : tensor<4x4xf32, {{ coo }}> to memref<?xindex>
  %1 = sparse_tensor.concatenate %t, %t {{ "dimension = 0" if mlir >= 24 else "{dimension = 0 : index}" }} : tensor<4x4xf32, {{ coo }}>, tensor<4x4xf32, {{ coo }}> to tensor<8x4xf32, {{ coo }}>
  return
}
// -----
#coo = {{ coo }}
func.func @f(%i: index) {
  %0:2 = sparse_tensor.crd_translate dim_to_lvl [%i, %i] as #coo : index, index
  return
}
// -----
func.func @f(%t: tensor<4xf32, {{ slice }}>) {
  %0 = sparse_tensor.slice.offset %t at 0 : tensor<4xf32, {{ slice }}>
  %1 = sparse_tensor.slice.stride %t at 0 : tensor<4xf32, {{ slice }}>
  return
}
// -----
func.func @f(%t: tensor<8xf32, {{ list }}>, %p: tensor<2xindex>, %c: tensor<4xindex>, %v: tensor<4xf32>) {
  %0:6 = sparse_tensor.disassemble %t : tensor<8xf32, {{ list }}> out_lvls(%p, %c : tensor<2xindex>, tensor<4xindex>) out_vals(%v : tensor<4xf32>) -> (tensor<2xindex>, tensor<4xindex>), tensor<4xf32>, (index, index), index
  return
}
//% if mlir >= 20
// -----
func.func @f(%t: tensor<8xf32, {{ list }}>, %s: {{ space }}, %x: f32) {
  %0 = sparse_tensor.iterate %it in %s at(%i) iter_args(%a = %x) : {{ space }} -> f32 {
    %1 = sparse_tensor.extract_value %t at %it : tensor<8xf32, {{ list }}>, {{ iterator }}
    sparse_tensor.yield %1 : f32
  }
  return
}
// -----
func.func @f(%s: {{ space }}, %x: f32) {
  %0 = sparse_tensor.coiterate (%s, %s) at(%i) iter_args(%a = %x) : ({{ space }}, {{ space }}) -> f32
  case %left, %right {
    sparse_tensor.yield %a : f32
  }
  case _, %right {
    sparse_tensor.yield %a : f32
  }
  return
}
//% endif
