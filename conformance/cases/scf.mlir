// Ops whose regions must fit each other.

// -----
func.func @f(%x: i32, %go: i1) -> i32 {
  %0 = scf.while (%a = %x) : (i32) -> i32 {
    scf.condition(%go) %a : i32
  } do {
  ^bb0(%b: i32):
    scf.yield %b : i32
  }
  return %0 : i32
}
// -----
func.func @f(%n: index, %t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = scf.forall (%i) in (%n) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
    }
  }
  return %0 : tensor<4xf32>
}
// -----
func.func @f(%n: index, %x: f32) -> f32 {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  return %0 : f32
}
