func.func private @none()
func.func nested @"a b"(i32 {x.a}, f32 loc("here")) -> (f32 {x.b = 1}, i1) attributes {z}
func.func private @named(%a: i32 {x.a}) -> (i1 {x.b})
func.func private @higher(() -> ()) -> (() -> i1)
func.func public @labelled(i32) -> i32 { ^entry(%a: i32): return %a : i32 }
func.func @listed(%a: i32) attributes {arg_attrs = [{x.a}]} { return }
func.func private @kept() attributes {no_inline}
// -----
func.func @twice(%a: i32) -> (i32, i32) {
  %f = constant @twice : (i32) -> (i32, i32)
  %g = func.constant @twice : (i32) -> (i32, i32)
  %0:2 = call_indirect %f(%a) : (i32) -> (i32, i32)
  %1:2 = call @twice(%0#1) {z} : (i32) -> (i32, i32)
  scf.execute_region {
    %2:2 = func.call @twice(%a) : (i32) -> (i32, i32)
    scf.yield
  }
  return %0#0, %1#1 : i32, i32
}
// -----
// The attribute of a named argument uses an alias only if something else asks for it.
func.func @f(%a: i1 {x.a = affine_map<(i) -> (i)>, x.b = affine_map<(i) -> (0)>}) { return }
func.func private @g(i1 {x.b = affine_map<(i) -> (0)>})
// -----
// mlir: 24
func.func private @f() attributes {zz, no_inline}
