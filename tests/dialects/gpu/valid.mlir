gpu.module @m {
  gpu.func @scale(%a: f32 {x.y}) -> (f32 {x.z}) workgroup(%b: memref<8xf32, 3> {llvm.align = 16
      : i32}, %e: memref<2xi8, #gpu.address_space<workgroup>>) private(%g: memref<1xf32, 5>)
      attributes {tag, sym_visibility = "private", known_block_size = array<i32: 4, 2, 1>} {
    gpu.return %a : f32
  }
  gpu.func @indices() kernel {
    %0 = gpu.thread_id x
    %1 = gpu.cluster_dim_blocks z
    %2 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    gpu.return
  }
}
// -----
// mlir: 19
gpu.module @plain {
}
gpu.module @full <#gpu.select_object<1>> [#nvvm.target] attributes {x.y} {
}
gpu.module @targeted [#nvvm.target] {
}
// -----
// mlir: 23
gpu.module @m {
  gpu.func @buffered() workgroup(%b: memref<8xf32, 3>) kernel {
    gpu.return
  }
  gpu.func @plain() private(%b: memref<8xf32, 5>) {
    gpu.return
  }
}
// -----
func.func @launches(%n: index, %i: i32) {
  %t = gpu.wait async
  gpu.wait [%t]
  %u = gpu.launch async [%t] clusters(%cx, %cy, %cz) in (%kx = %n, %ky = %n, %kz = %n) blocks(%bx,
      %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n,
      %sz = %n) dynamic_shared_memory_size %i module(@a) function(@b) workgroup(%w: memref<4xf32,
      3>) private(%z: memref<1xf32, 5>) {
    "any.use"(%cx, %ky, %bz, %gx, %ty, %sz, %w) : (index, index, index, index, index, index,
        memref<4xf32, 3>) -> ()
    gpu.terminator
  } {tag}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in
      (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  return
}
// -----
// mlir: 23
func.func @cooperative(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in
      (%sx = %n, %sy = %n, %sz = %n) cooperative workgroup(%w: memref<4xf32, 3>) {
    gpu.terminator
  }
  return
}
// -----
// mlir: 24
func.func @on_a_stream(%p: !llvm.ptr, %n: index) {
  gpu.launch <%p : !llvm.ptr> blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx,
      %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  return
}
// -----
module attributes {gpu.container_module} {
  gpu.binary @first <#gpu.select_object> [#gpu.object<#nvvm.target, assembly = "x">,
      #gpu.object<#nvvm.target, fatbin = "x">, #gpu.object<#nvvm.target,
      kernels = #gpu.kernel_table<[#gpu.kernel_metadata<"b", () -> ()>, #gpu.kernel_metadata<"a", ()
      -> ()>]>, bin = "x">]
  gpu.binary @chosen <#gpu.select_object<0>> [#gpu.object<#nvvm.target, offload = "x">]
  gpu.module @m {
    gpu.func @k(%a: i32) kernel {
      gpu.return
    }
  }
  func.func @host(%x: i64, %y: i32) {
    gpu.launch_func @first::@k clusters in (%x, %x, %x) blocks in (%x, %x, %x) threads in (%x, %x,
        %x) : i64 args(%y : i32, %x : i64)
    gpu.launch_func @m::@k blocks in (%x, %x, %x) threads in (%x, %x, %x) : i64 args(%y : i32)
    return
  }
}
// -----
func.func @lanes(%n: index, %v: vector<4xf32>, %i: i32, %f: f32) {
  gpu.warp_execute_on_lane_0(%n)[32] args(%v : vector<4xf32>) {
  ^bb0(%whole: vector<128xf32>):
  } {tag}
  gpu.warp_execute_on_lane_0(%n)[32] -> (i32) {
    gpu.yield %i : i32
  }
  gpu.all_reduce %i {
  ^bb0(%x: i32, %y: i32):
    gpu.yield %x : i32
  } : (i32) -> i32
  gpu.all_reduce maxsi %i uniform {} : (i32) -> i32
  gpu.subgroup_reduce mul %v cluster(size = 4, stride = 2) : (vector<4xf32>) -> vector<4xf32>
  gpu.subgroup_broadcast %f, specific_lane %i : f32
  %0:2 = gpu.rotate %f, 3, 4 : f32
  return
}
// -----
func.func @marked_terminator(%n: index) {
  gpu.warp_execute_on_lane_0(%n)[32] {
    gpu.yield {tag}
  }
  return
}
// -----
func.func @memory(%n: index, %tile: memref<32x32xf32, 3>, %m: memref<?x32xf32>,
    %a: !gpu.mma_matrix<16x8xf16, "AOp">, %b: !gpu.mma_matrix<8x32xf16, "BOp">,
    %sum: !gpu.mma_matrix<16x32xf32, "COp">) {
  gpu.alloc(%n) : memref<?x32xf32>
  gpu.alloc()[%n] : memref<4xf32, strided<[1], offset: ?>>
  gpu.memcpy %tile, %m : memref<32x32xf32, 3>, memref<?x32xf32>
  gpu.subgroup_mma_load_matrix %tile[%n, %n] {leadDimension = 32 : index} : memref<32x32xf32, 3>
      -> !gpu.mma_matrix<16x32xf32, "COp">
  gpu.subgroup_mma_compute %a, %b, %sum : !gpu.mma_matrix<16x8xf16, "AOp">,
      !gpu.mma_matrix<8x32xf16, "BOp"> -> !gpu.mma_matrix<16x32xf32, "COp">
  gpu.subgroup_mma_store_matrix %sum, %tile[%n, %n] {leadDimension = 32 : index}
      : !gpu.mma_matrix<16x32xf32, "COp">, memref<32x32xf32, 3>
  return
}
// -----
// mlir: 19
module attributes {gpu.container_module} {
  gpu.binary @b [#gpu.object<#nvvm.target, "x">]
  func.func @no_clusters(%x: i32) {
    gpu.launch_func @b::@k blocks in (%x, %x, %x) threads in (%x, %x, %x) : i32
    return
  }
}
// -----
// mlir: 23
module attributes {gpu.container_module} {
  gpu.binary @b [#gpu.object<#nvvm.target, "x">]
  func.func @no_clusters(%x: i32) {
    gpu.launch_func @b::@k blocks in (%x, %x, %x) threads in (%x, %x, %x) : i32
    return
  }
}
// -----
// mlir: 21
module attributes {gpu.known_cluster_size = 4} {}
// -----
// mlir: 24
gpu.module @m {
  gpu.func @k() kernel attributes {zz, known_block_size = array<i32: 1, 1, 1>} { gpu.return }
}
