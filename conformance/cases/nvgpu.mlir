// Ops whose verifiers tie shapes, memory spaces and descriptors together.
//% set tile = "memref<64x64xf16, 3>"
//% set map = "!nvgpu.tensormap.descriptor<tensor = " ~ tile ~ ", swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none>"
//% set barriers = "!nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>"
//% set matrix = "!nvgpu.warpgroup.descriptor<tensor = " ~ tile ~ ">"
//% set sum = "!nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf32>>"

// -----
// OP: nvgpu.mma.sp.sync
func.func @f(%a: vector<4x2xf16>, %c: vector<2x2xf16>, %metadata: vector<2xi16>) -> vector<2x2xf16> {
  %0 = "nvgpu.mma.sp.sync"(%a, %a, %c, %metadata) <{mmaShape = [16, 8, 32]}>
      : (vector<4x2xf16>, vector<4x2xf16>, vector<2x2xf16>, vector<2xi16>) -> vector<2x2xf16>
  return %0 : vector<2x2xf16>
}
// -----
// OP: nvgpu.tma.async.load
func.func @f(%map: {{ map }}, %barriers: {{ barriers }}, %tile: {{ tile }}, %i: index) {
  nvgpu.tma.async.load %map[%i, %i], %barriers[%i] to %tile : {{ map }}, {{ barriers }} -> {{ tile }}
  return
}
// -----
// OP: nvgpu.tma.async.store
func.func @f(%map: {{ map }}, %tile: {{ tile }}, %i: index) {
  nvgpu.tma.async.store %tile to %map[%i, %i] : {{ tile }} -> {{ map }}
  return
}
// -----
// OP: nvgpu.warpgroup.generate.descriptor
func.func @f(%map: {{ map }}, %tile: {{ tile }}) -> {{ matrix }} {
  %0 = nvgpu.warpgroup.generate.descriptor %tile, %map : {{ tile }}, {{ map }} -> {{ matrix }}
  return %0 : {{ matrix }}
}
//% for op in ["mma", "mma.store", "mma.init.accumulator"]
// -----
// OP: nvgpu.warpgroup.{{ op }}
func.func @f(%a: {{ matrix }}, %to: memref<64x64xf32, 3>) {
  %0 = nvgpu.warpgroup.mma.init.accumulator -> {{ sum }}
  %1 = "nvgpu.warpgroup.mma"(%a, %a, %0) <{transposeB}> : ({{ matrix }}, {{ matrix }}, {{ sum }}) -> {{ sum }}
  nvgpu.warpgroup.mma.store %1, %to : {{ sum }} to memref<64x64xf32, 3>
  return
}
//% endfor
