// Ops whose verifiers tie many attributes and types together. Most are in generic form, which
// changes less from version to version.
{% macro times(text, count) %}{{ ([text] * count) | join(", ") }}{% endmacro %}
{% macro struct(type, count) %}!llvm.struct<({{ times(type, count) }})>{% endmacro %}
//% set h2 = "vector<2xf16>"
//% set tile = "m = 16 : i32, n = 16 : i32, k = 16 : i32"
//% set row = "#nvvm.mma_layout<row>"
//% set col = "#nvvm.mma_layout<col>"
//% set halves = "multiplicandAPtxType = #nvvm.mma_type<f16>, multiplicandBPtxType = #nvvm.mma_type<f16>"
//% set to_f8 = "rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<satfinite>, dstTy = f8E4M3FN"
//% set matrix = ", shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>, eltType = #nvvm.ld_st_matrix_elt_type<b16>" if mlir >= 22 else ""

// -----
// OP: nvvm.ldmatrix
func.func @f(%p: !llvm.ptr<3>) -> i32 {
  %0 = "nvvm.ldmatrix"(%p) <{num = 1 : i32, layout = {{ row }}{{ matrix }}}> : (!llvm.ptr<3>) -> i32
  return %0 : i32
}
// -----
// OP: nvvm.stmatrix
func.func @f(%p: !llvm.ptr<3>, %x: i32) {
  "nvvm.stmatrix"(%p, %x) <{layout = {{ row }}{{ matrix }}}> : (!llvm.ptr<3>, i32) -> ()
  return
}
// -----
// OP: nvvm.wmma.load
func.func @f(%p: !llvm.ptr, %stride: i32) -> {{ struct(h2, 8) }} {
  %0 = "nvvm.wmma.load"(%p, %stride)
      <{ {{ tile }}, layout = {{ row }}, eltype = #nvvm.mma_type<f16>, frag = #nvvm.mma_frag<a>}>
      : (!llvm.ptr, i32) -> {{ struct(h2, 8) }}
  return %0 : {{ struct(h2, 8) }}
}
// -----
// OP: nvvm.wmma.store
func.func @f(%p: !llvm.ptr, %stride: i32, %x: {{ h2 }}) {
  "nvvm.wmma.store"(%p, {{ times("%x", 4) }}, %stride)
      <{ {{ tile }}, layout = {{ row }}, eltype = #nvvm.mma_type<f16>}>
      : (!llvm.ptr, {{ times(h2, 4) }}, i32) -> ()
  return
}
// -----
// OP: nvvm.wmma.mma
func.func @f(%x: {{ h2 }}) -> {{ struct(h2, 4) }} {
  %0 = "nvvm.wmma.mma"({{ times("%x", 20) }})
      <{ {{ tile }}, layoutA = {{ row }}, layoutB = {{ row }},
        eltypeA = #nvvm.mma_type<f16>, eltypeB = #nvvm.mma_type<f16>}>
      : ({{ times(h2, 20) }}) -> {{ struct(h2, 4) }}
  return %0 : {{ struct(h2, 4) }}
}
// -----
// OP: nvvm.mma.sync
func.func @f(%x: {{ h2 }}) -> {{ struct(h2, 2) }} {
  %0 = "nvvm.mma.sync"({{ times("%x", 8) }})
      <{layoutA = {{ row }}, layoutB = {{ col }}, shape = #nvvm.shape<m = 16, n = 8, k = 16>,
        {{ halves }}, operandSegmentSizes = array<i32: 4, 2, 2>}>
      : ({{ times(h2, 8) }}) -> {{ struct(h2, 2) }}
  return %0 : {{ struct(h2, 2) }}
}
// -----
// OP: nvvm.mma.sync
func.func @f(%x: i32) -> {{ struct("i32", 4) }} {
  %0 = "nvvm.mma.sync"({{ times("%x", 7) }})
      <{layoutA = {{ row }}, layoutB = {{ col }}, shape = #nvvm.shape<m = 16, n = 8, k = 16>,
        multiplicandAPtxType = #nvvm.mma_type<s8>, multiplicandBPtxType = #nvvm.mma_type<u8>,
        intOverflowBehavior = #nvvm.mma_int_overflow<satfinite>,
        operandSegmentSizes = array<i32: 2, 1, 4>}>
      : ({{ times("i32", 7) }}) -> {{ struct("i32", 4) }}
  return %0 : {{ struct("i32", 4) }}
}
// -----
// OP: nvvm.mma.sp.sync
func.func @f(%x: {{ h2 }}, %metadata: i32) -> {{ struct(h2, 2) }} {
  %selector = llvm.mlir.constant(0 : i32) : i32
  %0 = "nvvm.mma.sp.sync"({{ times("%x", 6) }}, %metadata, %selector)
      <{shape = #nvvm.shape<m = 16, n = 8, k = 16>, {{ halves }},
        operandSegmentSizes = array<i32: 2, 2, 2, 1, 1>}>
      : ({{ times(h2, 6) }}, i32, i32) -> {{ struct(h2, 2) }}
  return %0 : {{ struct(h2, 2) }}
}
// -----
// OP: nvvm.wgmma.mma_async
func.func @f(%a: i64, %b: i64, %sum: {{ struct("f32", 4) }}) -> {{ struct("f32", 4) }} {
  %0 = nvvm.wgmma.mma_async %a, %b, %sum, #nvvm.shape<m = 64, n = 8, k = 16>,
      D [<f32>, #nvvm.wgmma_scale_out<one>], A [<f16>, #nvvm.wgmma_scale_in<one>, <row>],
      B [<f16>, #nvvm.wgmma_scale_in<one>, <col>] : {{ struct("f32", 4) }} -> {{ struct("f32", 4) }}
  return %0 : {{ struct("f32", 4) }}
}
// -----
// OP: nvvm.fence.proxy.acquire
func.func @f(%p: !llvm.ptr) {
  %size = llvm.mlir.constant(128 : i32) : i32
  "nvvm.fence.proxy.acquire"(%p, %size) <{scope = #nvvm.mem_scope<cta>}> : (!llvm.ptr, i32) -> ()
  return
}
// -----
// OP: nvvm.inline_ptx
func.func @f(%x: f32) -> f32 {
  %0 = nvvm.inline_ptx "ex2.approx.ftz.f32 $0, $1;" {{ "ro" if mlir >= 22 }}(%x{{ " : f32) ->" if mlir >= 22 else ") : f32 ->" }} f32
  return %0 : f32
}
// -----
// OP: nvvm.convert.f32x2.to.f8x2
func.func @f(%x: f32) -> i16 {
  %0 = "nvvm.convert.f32x2.to.f8x2"(%x, %x) <{ {{ to_f8 }}}> : (f32, f32) -> i16
  return %0 : i16
}
//% if mlir >= 23
// -----
// OP: nvvm.convert.bf16x2.to.f8x2
func.func @f(%x: vector<2xbf16>) -> i16 {
  %0 = "nvvm.convert.bf16x2.to.f8x2"(%x) <{rnd = #nvvm.fp_rnd_mode<rz>, dstTy = f8E8M0FNU}>
      : (vector<2xbf16>) -> i16
  return %0 : i16
}
// -----
// OP: nvvm.fma
func.func @f(%x: f32) -> f32 {
  %0 = "nvvm.fma"(%x, %x, %x) <{rnd = #nvvm.fp_rnd_mode<rn>}> : (f32, f32, f32) -> f32
  return %0 : f32
}
//% endif
// -----
// OP: nvvm.st.bulk
func.func @f(%p: !llvm.ptr<3>, %size: i64) {
  "nvvm.st.bulk"(%p, %size) : (!llvm.ptr<3>, i64) -> ()
  return
}
