// Block-scale MMA: each combination of kind, element type, scale vector size and scale format in
// the PTX ISA's table of them. A sparse MMA has twice the K of the dense one.
//% if mlir >= 22
//% set any = ["e4m3", "e5m2", "e3m2", "e2m3", "e2m1"]
//% for sparse in [false, true]
//% for kind, types, size, format, dense_k in [
      ("mxf4", ["e2m1"], 2, "ue8m0", 64), ("mxf4nvf4", ["e2m1"], 2, "ue8m0", 64),
      ("mxf4nvf4", ["e2m1"], 4, "ue4m3", 64), ("mxf8f6f4", any, 1, "ue8m0", 32)]
//% for a in types
//% for b in types
//% set k = dense_k * (2 if sparse else 1)
//% set op = "nvvm.mma.sp.block_scale" if sparse else "nvvm.mma.block_scale"
// -----
// OP: {{ op }}
// CHIP: sm_120a
// LLVM: @llvm.nvvm.mma.{{ "sp.ordered.metadata." if sparse }}block.scale.m16n8k{{ k }}.row.col.{{ kind }}.scale.{{ size }}x.f32.{{ a }}.{{ b }}.f32.{{ format }}(
// ASSEMBLY: mma{{ ".sp::ordered_metadata" if sparse }}.sync.aligned.m16n8k{{ k }}.row.col.kind::{{ kind }}.block_scale.scale_vec::{{ size }}X.f32.{{ a }}.{{ b }}.f32.{{ format }}
func.func @mma(%a: i32, %b: i32, %c: f32, %metadata: i32, %sa: i32, %sb: i32) -> !llvm.struct<(f32, f32, f32, f32)> {
  %id = llvm.mlir.constant(0 : i16) : i16
  %selector = llvm.mlir.constant(0 : i32) : i32
  %d = {{ op }} A[%a, %a, %a, %a] B[%b, %b{{ ", %b, %b" if sparse }}] C[%c, %c, %c, %c]
      {{ "sparseMetadata[%metadata] selector[%selector]" if sparse }}
      scaleA[%sa, %id, %id] scaleB[%sb, %id, %id]
//% if mlir >= 24
      shape = <m = 16, n = 8, k = {{ k }}>, kind = {{ kind }}, multiplicand_a_ptx_type = {{ a }},
      multiplicand_b_ptx_type = {{ b }}, scale_vec_size = x{{ size }},
      block_scale_format = {{ format }}{{ ", ordered_metadata" if sparse }}
//% else
      {shape = #nvvm.shape<m = 16, n = 8, k = {{ k }}>, kind = #nvvm.block_scale_kind<{{ kind }}>,
       multiplicandAPtxType = #nvvm.mma_type<{{ a }}>, multiplicandBPtxType = #nvvm.mma_type<{{ b }}>,
       scaleVecSize = #nvvm.scale_vec_size<x{{ size }}>,
       blockScaleFormat = #nvvm.block_scale_format<{{ format }}>{{ ", orderedMetadata" if sparse }}}
//% endif
      : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return %d : !llvm.struct<(f32, f32, f32, f32)>
}
//% endfor
//% endfor
//% endfor
//% endfor
//% endif
