// Ops whose axes and sizes must fit a grid.
//% set axis = "scatter_dim" if mlir >= 23 else "scatter_axis"

// -----
shard.grid @symbol(shape = 2x?)
func.func @f(%t: tensor<4xf32>) {
  %0 = shard.scatter %t on @symbol grid_axes = [0] {{ axis }} = 0 root = [1] : (tensor<4xf32>) -> tensor<2xf32>
  %1 = shard.shift %t on @symbol grid_axes = [1] shift_axis = 1 offset = -1 rotate : tensor<4xf32> -> tensor<4xf32>
  return
}
// -----
shard.grid @symbol(shape = 2x?)
func.func @f(%m: memref<8xf32>) {
  %0 = shard.sharding @symbol split_axes = [[0]] : !shard.sharding
  %1 = shard.update_halo %m on @symbol split_axes = [[0]] halo_sizes = [1, 1] : memref<8xf32>
  return
}
//% for op in [
  "all_gather %t on @symbol grid_axes = [0] gather_axis = 0 : tensor<4xf32> -> tensor<8xf32>",
  "all_slice %t on @symbol grid_axes = [0] slice_axis = 0 : tensor<4xf32> -> tensor<2xf32>",
  "gather %t on @symbol grid_axes = [0] gather_axis = 0 root = [1] : (tensor<4xf32>) -> tensor<8xf32>",
  "reduce_scatter %t on @symbol grid_axes = [0] " ~ axis ~ " = 0 : tensor<4xf32> -> tensor<2xf32>",
]
// -----
shard.grid @symbol(shape = 2x?)
func.func @f(%t: tensor<4xf32>) {
  %0 = shard.{{ op }}
  return
}
//% endfor
