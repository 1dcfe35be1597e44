// Overloaded intrinsics of which a chip has only some forms. The sizes are those of a wave's
// share of each matrix: 32 lanes, but 64 for mfma and the ds.read ops.
//% macro case(op, operands, result)
// -----
// OP: rocdl.{{ op }}
func.func @f({% for type in operands %}%a{{ loop.index }}: {{ type }}{{ ", " if not loop.last }}{% endfor %}) -> {{ result }} {
  %0 = "rocdl.{{ op }}"({% for type in operands %}%a{{ loop.index }}{{ ", " if not loop.last }}{% endfor %})
      : ({{ operands | join(", ") }}) -> {{ result }}
  return %0 : {{ result }}
}
//% endmacro
{% macro v(shape) %}vector<{{ shape }}>{% endmacro %}
//% macro wmma(op, a, b, c, rest=[], d=none)
{{ case("wmma." ~ op, [v(a), v(b), v(c)] + rest, v(d or c)) }}
//% endmacro

{{ wmma("bf16.16x16x16.bf16", "16xi16", "16xi16", "16xi16") }}
{{ wmma("f32.16x16x16.bf16", "16xi16", "16xi16", "8xf32") }}
{{ wmma("i32.16x16x16.iu4", "2xi32", "2xi32", "8xi32") }}
{{ wmma("i32.16x16x16.iu8", "4xi32", "4xi32", "8xi32") }}
{{ wmma("i32.16x16x32.iu4", "2xi32", "2xi32", "8xi32") }}
{{ wmma("i32.16x16x64.iu8", "8xi32", "8xi32", "8xi32") }}
{{ wmma("f32.16x16x4.f32", "2xf32", "2xf32", "8xf32") }}
{{ wmma("f16.16x16x32.f16", "16xf16", "16xf16", "8xf16") }}
{{ wmma("f32.16x16x32.f16", "16xf16", "16xf16", "8xf32") }}
{{ wmma("f32.16x16x32.bf16", "16xbf16", "16xbf16", "8xf32") }}
{{ wmma("bf16.16x16x32.bf16", "16xbf16", "16xbf16", "8xbf16") }}
{{ wmma("bf16f32.16x16x32.bf16", "16xbf16", "16xbf16", "8xf32", d="8xbf16") }}
//% for types in ["fp8_fp8", "fp8_bf8", "bf8_fp8", "bf8_bf8"]
{{ wmma("f32.16x16x16." ~ types, "2xi32", "2xi32", "8xf32") }}
//% for sum in ["f16", "f32"]
{{ wmma(sum ~ ".16x16x64." ~ types, "8xi32", "8xi32", "8x" ~ sum) }}
{{ wmma(sum ~ ".16x16x128." ~ types, "16xi32", "16xi32", "8x" ~ sum) }}
//% endfor
//% endfor
//% for kind, scale in [("scale", "i32"), ("scale16", "i64")]
{{ wmma(kind ~ ".f32.16x16x128.f8f6f4", "16xi32", "16xi32", "8xf32", [scale, scale]) }}
{{ wmma(kind ~ ".f32.32x16x128.f4", "16xi32", "8xi32", "16xf32", [scale, scale]) }}
//% endfor

//% for op, space, result in [
      ("ds.load.tr4.b64", 3, "2xi32"), ("ds.load.tr8.b64", 3, "2xi32"), ("ds.load.tr6.b96", 3, "3xi32"),
      ("ds.load.tr16.b128", 3, "8xf16"), ("ds.read.tr4.b64", 3, "2xi32"), ("ds.read.tr8.b64", 3, "2xi32"),
      ("ds.read.tr6.b96", 3, "3xi32"), ("ds.read.tr16.b64", 3, "4xf16"),
      ("global.load.tr4.b64", 1, "2xi32"), ("global.load.tr.b64", 1, "2xi32"),
      ("global.load.tr6.b96", 1, "3xi32"), ("global.load.tr.b128", 1, "8xf16")]
{{ case(op, ["!llvm.ptr<%d>" % space], v(result)) }}
//% endfor

//% for op in ["grid", "workgroup"]
//% for axis in "xyz"
{{ case(op ~ ".dim." ~ axis, [], "i64") }}
//% endfor
//% endfor

{{ case("make.buffer.rsrc", ["!llvm.ptr", "i16", "i64" if mlir >= 22 else "i32", "i32"], "!llvm.ptr<8>") }}

//% for shape, sum in [("16x16x128", v("4xf32")), ("32x32x64", v("16xf32"))]
// -----
// OP: rocdl.mfma.scale.f32.{{ shape }}.f8f6f4
func.func @f(%a: vector<8xi32>, %c: {{ sum }}, %scale: i32) -> {{ sum }} {
//% if mlir >= 23
  %0 = rocdl.mfma.scale.f32.{{ shape }}.f8f6f4 %a, %a, %c, fp8_e4m3, fp8_e4m3, 0, %scale, 0, %scale
      : (vector<8xi32>, vector<8xi32>, {{ sum }}, i32, i32) -> {{ sum }}
//% else
  %z = llvm.mlir.constant(0 : i32) : i32
  %0 = "rocdl.mfma.scale.f32.{{ shape }}.f8f6f4"(%a, %a, %c, %z, %z, %z, %scale, %z, %scale)
      : (vector<8xi32>, vector<8xi32>, {{ sum }}, i32, i32, i32, i32, i32, i32) -> {{ sum }}
//% endif
  return %0 : {{ sum }}
}
//% endfor

//% if mlir >= 23
//% macro swmmac(op, a, b, c)
{{ case("swmmac." ~ op, [a if a == "i32" else v(a), v(b), v(c), "i32"], v(c)) }}
//% endmacro
{{ swmmac("f32.16x16x32.f16", "8xf16", "16xf16", "8xf32") }}
{{ swmmac("f16.16x16x32.f16", "8xf16", "16xf16", "8xf16") }}
{{ swmmac("f32.16x16x32.bf16", "8xi16", "16xi16", "8xf32") }}
{{ swmmac("bf16.16x16x32.bf16", "8xi16", "16xi16", "8xi16") }}
{{ swmmac("i32.16x16x32.iu4", "i32", "2xi32", "8xi32") }}
{{ swmmac("i32.16x16x32.iu8", "2xi32", "4xi32", "8xi32") }}
{{ swmmac("i32.16x16x64.iu4", "2xi32", "4xi32", "8xi32") }}
{{ swmmac("i32.16x16x128.iu8", "8xi32", "16xi32", "8xi32") }}
{{ swmmac("bf16f32.16x16x64.bf16", "16xbf16", "32xbf16", "8xbf16") }}
//% for element in ["f16", "bf16"]
//% for sum in ["f32", element]
{{ swmmac(sum ~ ".16x16x64." ~ element, "16x" ~ element, "32x" ~ element, "8x" ~ sum) }}
//% endfor
//% endfor
//% for types in ["fp8.fp8", "fp8.bf8", "bf8.fp8", "bf8.bf8"]
{{ swmmac("f32.16x16x32." ~ types, "2xi32", "4xi32", "8xf32") }}
//% for sum in ["f16", "f32"]
{{ swmmac(sum ~ ".16x16x128." ~ types, "8xi32", "16xi32", "8x" ~ sum) }}
//% endfor
//% endfor
//% endif

//% for op in ["load.lds"] + (["load.async.lds"] if mlir >= 23 else [])
// -----
// OP: rocdl.raw.ptr.buffer.{{ op }}
func.func @f(%buffer: !llvm.ptr<8>, %lds: !llvm.ptr<3>, %offset: i32) {
  %size = llvm.mlir.constant(4 : i32) : i32
  %z = llvm.mlir.constant(0 : i32) : i32
  rocdl.raw.ptr.buffer.{{ op }} %buffer, %lds, %size, %offset, %z, %z, {{ 0 if mlir >= 23 else "%z" }}
  return
}
//% endfor
