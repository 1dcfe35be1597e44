// Ops whose axes and sizes must fit a grid.

// -----
shard.grid @ring(shape = 2x?)
func.func @f(%t: tensor<4xf32>) {
  %0 = shard.scatter %t on @ring grid_axes = [0] scatter_axis = 0 root = [1] : (tensor<4xf32>) -> tensor<2xf32>
  %1 = shard.shift %t on @ring grid_axes = [1] shift_axis = 1 offset = -1 rotate : tensor<4xf32> -> tensor<4xf32>
  return
}
// -----
shard.grid @ring(shape = 2x?)
func.func @f(%m: memref<8xf32>) {
  %0 = shard.sharding @ring split_axes = [[0]] : !shard.sharding
  %1 = shard.update_halo %m on @ring split_axes = [[0]] halo_sizes = [1, 1] : memref<8xf32>
  return
}
