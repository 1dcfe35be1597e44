// Ops that belong in a particular nest of constructs.

//% macro nest(inside="")
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      {{ inside }}
      omp.yield
    }
//% endmacro
//% for wrapper in ["wsloop", "simd", "distribute", "loop", "taskloop"]
// -----
func.func @f(%n: i32) {
  omp.{{ wrapper }} {
{{ nest() }}
  }
  return
}
//% endfor
// -----
func.func @f(%n: i32) {
  omp.wsloop ordered(1) {
{{ nest("omp.ordered depend_type(dependsource) depend_vec(%i : i32) " ~ ("num_loops(1)" if mlir >= 24 else "{doacross_num_loops = 1 : i64}")) }}
  }
  return
}
// -----
func.func @f(%n: i32) {
  omp.workshare {
    omp.workshare.loop_wrapper {
{{ nest() }}
    }
    omp.terminator
  }
  return
}
// -----
func.func @f() {
  omp.parallel {
    omp.cancellation_point cancellation_construct_type(parallel)
    omp.cancel cancellation_construct_type(parallel)
    omp.terminator
  }
  omp.teams {
    omp.workdistribute {
      omp.terminator
    }
    omp.terminator
  }
  return
}
// -----
func.func @f(%from: memref<i32>, %to: memref<i32>, %x: i32) {
  omp.atomic.capture {
    omp.atomic.read %to = %from : memref<i32>, memref<i32>, i32
    omp.atomic.write %from = %x : memref<i32>, i32
  }
  return
}
// -----
omp.declare_reduction @keep : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%b : i32)
}
//% if mlir >= 20
// -----
omp.declare_reduction @sum : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
}
func.func @f(%n: i32, %p: !llvm.ptr) {
  omp.wsloop reduction(mod: inscan, @sum %p -> %total : !llvm.ptr) {
{{ nest("omp.scan inclusive(%total : !llvm.ptr)") }}
  }
  return
}
// -----
func.func @f(%p: !llvm.ptr) {
  %0 = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(tofrom) capture(ByRef) -> !llvm.ptr
  omp.target_data map_entries(%0 : !llvm.ptr) use_device_addr(%0 -> %a : !llvm.ptr) use_device_ptr(%0 -> %b : !llvm.ptr) {
    omp.terminator
  }
  return
}
//% endif
//% if mlir >= 23
// -----
func.func @f(%n: i32) {
  omp.taskloop.context {
    omp.taskloop.wrapper {
{{ nest() }}
    }
    omp.terminator
  } {omp.combined}
  return
}
//% macro canonical(name)
  {{ name }}_loop = omp.new_cli
  omp.canonical_loop({{ name }}_loop) {{ name }} : i32 in range(%n) {
    omp.terminator
  }
//% endmacro
// -----
func.func @f(%n: i32) {
{{ canonical("%i") }}
  omp.tile <- (%i_loop) sizes(%n : i32)
  return
}
// -----
func.func @f(%n: i32) {
{{ canonical("%i") }}
{{ canonical("%j") }}
  omp.fuse <- (%i_loop, %j_loop)
  return
}
// -----
func.func @f(%n: index, %x: i64) {
  %0 = omp.iterator(%i: index) = (%n to %n step %n) {
    omp.yield(%x : i64)
  } -> !omp.iterated<i64>
  return
}
// -----
func.func @f(%p: memref<i32>, %e: i32, %d: i32) {
  omp.atomic.compare %p : memref<i32> {
  ^bb0(%x: i32):
    %0 = llvm.icmp "eq" %x, %e : i32
    %1 = llvm.select %0, %d, %x : i1, i32
    omp.yield(%1 : i32)
  }
  return
}
// -----
func.func @f() {
  omp.target kernel_type(generic) {
    omp.terminator
  }
  return
}
//% endif
