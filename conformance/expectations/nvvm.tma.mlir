// Tensor copies, from the PTX ISA (cp.reduce.async.bulk.tensor, cp.async.bulk.tensor) and the
// intrinsics of LLVM's NVPTX user guide.
//% if mlir >= 22
//% macro reduce(kind, mode, dims, hint)
// OP: nvvm.cp.async.bulk.tensor.reduce
func.func @reduce(%map: !llvm.ptr, %source: !llvm.ptr<3>, %c: i32, %hint: i64) {
  "nvvm.cp.async.bulk.tensor.reduce"(%map, %source{{ ", %c" * dims }}{{ ", %hint" if hint }})
      <{redKind = #nvvm.tma_redux_kind<{{ kind }}>, mode = #nvvm.tma_store_mode<{{ mode }}>,
        operandSegmentSizes = array<i32: 1, 1, {{ dims }}, {{ hint | int }}>}>
      : (!llvm.ptr, !llvm.ptr<3>{{ ", i32" * dims }}{{ ", i64" if hint }}) -> ()
  return
}
//% endmacro

//% set kinds = ["add", "min", "max", "inc", "dec", "and", "or", "xor"]
//% for kind in kinds
//% for mode, in_ptx, least in [("tile", "tile", 1), ("im2col", "im2col_no_offs", 3)]
//% for dims in range(least, 6)
//% for hint in [false, true]
// -----
// CHIP: sm_90a
//% if mlir >= 24
// LLVM: @llvm.nvvm.cp.async.bulk.tensor.reduce.{{ mode }}.{{ dims }}d(... i32 {{ kinds.index(kind) }}, i1 {{ hint | lower }})
//% else
// LLVM: @llvm.nvvm.cp.async.bulk.tensor.reduce.{{ kind }}.{{ mode }}.{{ dims }}d(..., i1 {{ hint | lower }})
//% endif
// ASSEMBLY: cp.reduce.async.bulk.tensor.{{ dims }}d.global.shared::cta.{{ kind }}.{{ in_ptx }}.bulk_group{{ ".L2::cache_hint" if hint }}
{{ reduce(kind, mode, dims, hint) }}
//% endfor
//% endfor
//% endfor
//% endfor

//% for mode, dims in [("tile_scatter4", 5), ("tile_scatter4", 2), ("im2col", 1), ("im2col", 2)]
// -----
// REJECTED
{{ reduce("add", mode, dims, false) }}
//% endfor

//% for dims in range(1, 6)
//% for mask in [false, true]
//% for predicate in [false, true]
//% set tail = ".mbarrier::complete_tx::bytes" ~ (".multicast::cluster" if mask else "")
// -----
// OP: nvvm.cp.async.bulk.tensor.shared.cluster.global
// CHIP: sm_90a
//% if predicate
// LLVM: asm sideeffect "@$... cp.async.bulk.tensor.{{ dims }}d.shared::cluster.global{{ tail }}
// ASSEMBLY: @%p... cp.async.bulk.tensor.{{ dims }}d.shared::cluster.global{{ tail }}
//% else
// LLVM: @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.{{ dims }}d{{ ".i16" if mlir >= 24 }}(..., i1 {{ mask | lower }}, i1 false, i32 0{{ ", ... i32 0" if mlir >= 24 }})
// ASSEMBLY: cp.async.bulk.tensor.{{ dims }}d.shared::cluster.global.tile{{ tail }}
//% endif
func.func @load(%to: !llvm.ptr<7>, %map: !llvm.ptr, %barrier: !llvm.ptr<3>, %c: i32, %mask: i16, %p: i1) {
  nvvm.cp.async.bulk.tensor.shared.cluster.global %to, %map, %barrier, box[{{ (["%c"] * dims) | join(", ") }}]
      {{ "multicast_mask = %mask" if mask }} {{ "predicate = %p" if predicate }} : !llvm.ptr<7>, !llvm.ptr
  return
}
//% endfor
//% endfor
//% endfor
//% endif
