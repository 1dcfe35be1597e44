// Ops that need a mutable global.

// -----
ml_program.global private mutable @count : i32
func.func @f(%x: i32) {
  ml_program.global_store @count = %x : i32
  return
}
// -----
ml_program.global private mutable @count : i32
ml_program.subgraph @g(%x: i32) {
  %done = ml_program.global_store_graph @count = %x ordering(() -> !ml_program.token) : i32
  ml_program.output
}
