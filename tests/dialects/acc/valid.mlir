// Values for one type of device or for any.
func.func @devices(%n: i32, %w: i64) {
  acc.parallel async(%n : i32, %w : i64 [#acc.device_type<nvidia>])
      num_gangs({%n : i32, %w : i64} [#acc.device_type<radeon>], {%n : i32})
      num_workers(%n : i32 [#acc.device_type<host>]) vector_length(%w : i64)
      wait({devnum: %n : i32, %w : i64}, {%n : i32} [#acc.device_type<nvidia>]) {
    acc.yield
  }
  acc.serial async wait {
    acc.yield
  }
  acc.serial wait([#acc.device_type<host>], {%n : i32}) {
    acc.yield
  }
  return
}

// -----
func.func @loops(%n: i32, %x: index) {
  acc.loop combined(parallel) gang({num=%n : i32, static=%x : index} [#acc.device_type<nvidia>])
      worker(%n : i32) vector tile({%n : i32, %n : i32})
      control(%i : i32, %j : index) = (%n, %x : i32, index) to (%n, %x : i32, index) step (%n, %x : i32, index) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  acc.loop combined(kernels) gang {
    scf.for %k = %x to %x step %x {
    }
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  acc.loop gang([#acc.device_type<host>], {num=%n : i32})
      control(%i : i32) = (%n : i32) to (%n : i32) step (%n : i32) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}

// -----
func.func private @work()
acc.routine @bare func(@work) gang
acc.routine @sized func(@work) gang(dim: 2 : i64 [#acc.device_type<host>], dim: 1 : i64 [#acc.device_type<nvidia>])
acc.routine @named func(@work) bind("on_gpu" [#acc.device_type<nvidia>], @work) seq
acc.routine @some func(@work) worker([#acc.device_type<radeon>])

// -----
func.func @data(%m: memref<8xf32>, %p: !llvm.ptr, %n: i32) {
  %0 = acc.copyin varPtr(%m : memref<8xf32>) -> memref<8xf32>
  %1 = acc.create varPtr(%m : memref<8xf32>) varType(tensor<8xf32>) -> memref<8xf32>
  %2 = acc.copyin varPtr(%p : !llvm.ptr) varType(f32) -> !llvm.ptr
  acc.enter_data async wait dataOperands(%0 : memref<8xf32>)
  acc.enter_data async(%n : i32) wait(%n, %n : i32, i32) dataOperands(%1 : memref<8xf32>)
  acc.copyout accPtr(%0 : memref<8xf32>) to varPtr(%m : memref<8xf32>)
  return
}

// -----
// mlir: 20
func.func @an_opaque_pointer_states_its_type(%p: !llvm.ptr) {
  %0 = acc.copyin varPtr(%p : !llvm.ptr) varType(!llvm.ptr) -> !llvm.ptr
  return
}

// -----
// mlir: 23
func.func @dimensions() attributes {
  a.one = #acc.par_dim<thread_y>, a.some = #acc<par_dims[block_x, sequential]>, a.none = #acc<par_dims[]>
} {
  return
}

// -----
// mlir: 23
func.func @region(%m: memref<f32>, %n: index) {
  %width = acc.par_width %n {par_dim = #acc.par_dim<thread_x>}
  acc.compute_region launch(%w = %width) ins(%a = %m) : (memref<f32>) {
    %0 = memref.load %a[] : memref<f32>
  } {origin = "acc.parallel"}
  return
}

// -----
// mlir: 24
func.func @devices_without_values(%n: i32) {
  acc.serial async([#acc.device_type<nvidia>]) {
    acc.yield
  }
  acc.parallel async([#acc.device_type<host>], %n : i32) {
    acc.yield
  }
  return
}
// -----
// mlir: 24
func.func @f(%n: index) {
  acc.loop gang([#acc.device_type<star>]) control(%i : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } independent
  return
}
