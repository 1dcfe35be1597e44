// Members of a class.

//% if mlir >= 21
emitc.class @counter {
  emitc.field @count : i32
  emitc.func @get() -> i32 {
    %0 = emitc.get_field @count : i32
    emitc.return %0 : i32
  }
}
//% endif
