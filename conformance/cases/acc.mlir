// Ops whose operands must come from a data clause, or whose regions have a fixed form.

//% set m = "memref<4xf32>"
//% for use in [
  "acc.enter_data dataOperands(%in : " ~ m ~ ")",
  "%token = acc.declare_enter dataOperands(%in : " ~ m ~ ")",
  "acc.declare dataOperands(%in : " ~ m ~ ") {\n  }",
  "acc.parallel dataOperands(%in : " ~ m ~ ") {\n    acc.yield\n  }",
]
// -----
func.func @f(%m: {{ m }}) {
  %in = acc.copyin varPtr(%m : {{ m }}) -> {{ m }}
  {{ use }}
  return
}
//% endfor
// -----
func.func @f(%m: {{ m }}) {
  %fresh = acc.update_device varPtr(%m : {{ m }}) -> {{ m }}
  acc.update dataOperands(%fresh : {{ m }})
  %there = acc.use_device varPtr(%m : {{ m }}) -> {{ m }}
  acc.host_data dataOperands(%there : {{ m }}) {
    acc.terminator
  }
  return
}
// -----
func.func @f(%from: memref<i32>, %to: memref<i32>, %x: i32) {
  acc.atomic.capture {
    acc.atomic.read %to = %from : memref<i32>, memref<i32>, i32
    acc.atomic.write %from = %x : memref<i32>, i32
  }
  return
}
// -----
func.func @f(%n: index, %m: i32) {
  acc.serial async(%m : i32) wait({ %m : i32}) {
    acc.yield
  }
  return
}
// -----
func.func @f(%n: index) {
  "acc.loop"(%n, %n, %n) <{independent = [#acc.device_type<none>], operandSegmentSizes = array<i32: 1, 1, 1, 0, 0, 0, 0, 0, 0, 0{{ ", 0" if mlir >= 22 }}>}> ({
  ^bb0(%i: index):
    acc.yield
  }) : (index, index, index) -> ()
  return
}
