// Ops that need a constant, a particular parent, or types that fit each other.

// -----
//% set a, b, c = ["!spirv.coopmatrix<16x16xf32, Subgroup, MatrixA>", "!spirv.coopmatrix<16x16xf32, Subgroup, MatrixB>", "!spirv.coopmatrix<16x16xf32, Subgroup, MatrixAcc>"]
func.func @f(%a: {{ a }}, %b: {{ b }}, %c: {{ c }}) {
  %0 = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c : {{ a }}, {{ b }} -> {{ c }}
  return
}
// -----
func.func @f(%x: f32) {
  %lane = spirv.Constant 3 : i32
  %0 = spirv.GroupNonUniformBroadcast <Subgroup> %x, %lane : f32, i32
  return
}
// -----
func.func @f() {
  return
^never:
  spirv.Unreachable
}
// -----
func.func @f() {
  spirv.mlir.selection {
    spirv.Branch ^end
  ^end:
    spirv.mlir.merge
  }
  return
}
// -----
spirv.module Logical GLSL450 {
  spirv.SpecConstant @size = 3 : i32
  spirv.SpecConstantComposite @sizes (@size, @size) : vector<2xi32>
  spirv.EXT.SpecConstantCompositeReplicate @same (@size) : vector<2xi32>
  spirv.func @f() "None" {
    %size = spirv.mlir.referenceof @size : i32
    %twice = spirv.SpecConstantOperation wraps "spirv.IAdd"(%size, %size) : (i32, i32) -> i32
    spirv.Return
  }
}
// -----
spirv.ARM.Graph @graph(%x: !spirv.arm.tensor<4xi32>) -> !spirv.arm.tensor<4xi32> {
  %0 = "spirv.ARM.GraphConstant"() <{graph_constant_id = 7 : i32}> : () -> !spirv.arm.tensor<4xi32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<4xi32>
}
// -----
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @count bind(0, 1) : !spirv.ptr<i32, Private>
  spirv.func @same(%x: i32) -> i32 "None" {
    spirv.ReturnValue %x : i32
  }
  spirv.func @f(%x: i32) "None" {
    %0 = spirv.FunctionCall @same(%x) : (i32) -> i32
    %1 = spirv.mlir.addressof @count : !spirv.ptr<i32, Private>
    spirv.Return
  }
}
