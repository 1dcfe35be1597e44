"t.a"() <{m = affine_map<(d0) -> (d0)>}> {n = affine_map<(d0) -> (d0 + 2)>} : () -> ()
"t.b"() <{m = affine_map<(d0) -> (d0 + 2)>}> : () -> ()
"t.c"() <{}> : () -> ()
"t.d"() <"text"> : () -> ()
// -----
"t.a"() {a = dense_resource<b> : tensor<1xi8>, b = dense_resource<a> : tensor<1xi8>} : () -> ()
{-# dialect_resources: {builtin: {a: "0x0100000005", b: "0x0800000006", unused: "0x01000000"}} #-}
// -----
{-# external_resources: {other: {a: true, b: "text", c: "0x0100000005"}} #-}
// -----
"t.a"() {a = dense_resource<a> : tensor<0xi8>} : () -> ()
{-# dialect_resources: {builtin: {a: "0x01000000"}} #-}
// -----
"t.c"() ({
^a(%x: i32 loc(fused<affine_map<() -> (1)>>["a", "b"("c":1:1)]), %y: i1 loc(#later), %z: i1):
  "t.d"() : () -> () loc(callsite("a" at "z"))
  "t.d"() : () -> () loc(#later)
  "t.d"() {a = loc("q")} : () -> () loc("q")
}, {}, {^empty:}) : () -> ()
#later = loc("later":1:2)
// -----
// -----
module @outer attributes {t.x} {
  module {}
  "t.graph"(%b#1) ({ %0 = "t.self"(%0) : (i1) -> i1 }) : (i8) -> ()
  %a, %b:2 = "t.results"() : () -> (i1, i1, i8)
}
// -----
#m = affine_map<(i) -> (i + 1)>
!t = memref<2xf32, #m>
func.func @f(%a: !t, %c: i32) -> i32 {
  %0 = arith.constant 1 : i32
  %1 = arith.constant 1 : i32
  %2 = arith.constant -1 : i32
  "t.br"()[^b, ^c, ^b] : () -> ()
^dead:
  %8 = arith.andi %9, %9 : i32
  %9 = arith.andi %8, %8 : i32
  "t.br"()[^b] : () -> ()
^b:
  "t.region"() ({
  ^e(%x: i32):
    %3 = arith.constant 1 : i32
    %4 = arith.andi %3, %late : i32
  }, {
    %3 = arith.constant 1 : i32
  }) {s = affine_set<(i) : (i >= 0)>, t = [[#m]], u = #t.opaque<#m>} : () -> ()
  "t.br"()[^c] : () -> ()
^c:
  %late = arith.andi %0, %c : i32
  return %late : i32
}
// -----
func.func @f(%c: i32) -> i32 {
  %0 = arith.constant 1 : i32
  %1 = arith.constant 1 : i32
  "t.br"()[^c] : () -> ()
^dead:
  %8 = arith.andi %9, %9 : i32
  %9 = arith.andi %8, %8 : i32
  "t.br"()[^b, ^b] : () -> ()
^b:
  "t.region"() ({
  ^e(%x: i32):
    %3 = arith.constant 1 : i32
    %4 = arith.andi %3, %late : i32
  }, {
    %3 = arith.constant 1 : i32
  }) : () -> ()
  return %late : i32
^c:
  %late = arith.andi %0, %c : i32
  "t.br"()[^b] : () -> ()
}
func.func @g() {
  %0:2 = "t.pair"() : () -> (f32, f32)
  %cst = arith.constant 1.0 : f32
  func.return
}
// -----
%0 = "t.a"() : () -> i32
func.func @isolated() -> i32 { return %0 : i32 }
// -----
func.func @order() { %0 = arith.andi %1, %1 : i32  %1 = arith.constant 1 : i32  return }
// -----
func.func @own() { %0 = "t.a"() ({ "t.b"(%0) : (i1) -> () }) : () -> i1  return }
// -----
func.func @twice() { return }
func.func @twice() { return }
// -----
func.func @unterminated() { %0 = arith.constant 1 : i32 }
// -----
func.func @early() { return  return }
// -----
"t.a"() ({ ^entry: "t.br"()[^entry] : () -> () }) : () -> ()
// -----
"t.a"() ({ "t.br"()[^nowhere] : () -> () }) : () -> ()
// -----
"t.a"() ({ "t.br"()[^b] : () -> ()  "t.x"() : () -> () ^b: "t.x"() : () -> () }) : () -> ()
// -----
"t.a"() ({ "t.x"() : () -> () ^b: }) : () -> ()
// -----
"t.use"(%0) : (i1) -> ()
"t.a"() ({ %0 = "t.x"() : () -> i1 }) : () -> ()
// -----
"t.a"(%0) ({ %0 = "t.x"() : () -> i1 }) : (i1) -> ()
// -----
%0 = "t.a"() : () -> i1
"t.b"(%0#1) : (i1) -> ()
// -----
%0 = "t.a"() : () -> i1
%0 = "t.a"() : () -> i1
// -----
"func.unknown"() : () -> ()
// -----
module attributes {sym_name = "a", sym_visibility = "hidden"} {}
// -----
"t.a"() : () -> () loc(#never)
// -----
module { ^entry(%0: i1): }
// -----
func.func @outer() { func.func @inner() { return } return }
