// Ops whose verifiers tie shapes and memory spaces together.
//% set lds = "memref<64xf32, #gpu.address_space<workgroup>>"

// -----
// OP: amdgpu.gather_to_lds
func.func @f(%from: memref<64xf32, #gpu.address_space<global>>, %to: {{ lds }}, %i: index) {
  amdgpu.gather_to_lds %from[%i], %to[%i] : f32, memref<64xf32, #gpu.address_space<global>>, {{ lds }}
  return
}
// -----
// OP: amdgpu.raw_buffer_load
func.func @f(%from: memref<64xf32>, %i: i32) -> f32 {
  %0 = amdgpu.raw_buffer_load {{ "boundsCheck(true)" if mlir >= 24 }} %from[%i] : memref<64xf32>, i32 -> f32
  return %0 : f32
}
//% set source = "memref<64x64xi32, #gpu.address_space<global>>"
//% set tile = "memref<64x64xi32, #gpu.address_space<workgroup>>"
//% set sizes = "globalSize [64, 64] globalStride [64, 1] sharedSize [4, 64]"
//% for op in ["tensor_load_to_lds", "tensor_store_from_lds"]
// -----
// OP: amdgpu.{{ op }}
func.func @f(%global: {{ source }}, %tile: {{ tile }}, %i: index) {
  %base = amdgpu.make_dma_base %global[%i, %i], %tile[%i, %i]
      : {{ source }}, {{ tile }} -> !amdgpu.tdm_base<i32>
  %0 = amdgpu.make_dma_descriptor %base {{ sizes }} : !amdgpu.tdm_base<i32> -> !amdgpu.tdm_descriptor
  amdgpu.{{ op }} %0 : !amdgpu.tdm_descriptor
  return
}
//% endfor
//% for op in ["make_gather_dma_base", "make_gather_dma_descriptor"]
// -----
// OP: amdgpu.{{ op }}
func.func @f(%global: {{ source }}, %tile: {{ tile }}, %i: index, %rows: vector<4xi32>) {
  %base = amdgpu.make_gather_dma_base %global[%i, %i], %tile[%i, %i]
      : {{ source }}, {{ tile }} -> !amdgpu.tdm_gather_base<i32, i32>
  %0 = amdgpu.make_gather_dma_descriptor %base[%rows] {{ sizes }}
      : !amdgpu.tdm_gather_base<i32, i32>, vector<4xi32> -> !amdgpu.tdm_descriptor
  amdgpu.tensor_load_to_lds %0 : !amdgpu.tdm_descriptor
  return
}
//% endfor
// -----
// OP: amdgpu.transpose_load
func.func @f(%from: memref<16x16xf16, 3>, %i: index) -> vector<4xf16> {
  %0 = amdgpu.transpose_load %from[%i, %i] : memref<16x16xf16, 3> -> vector<4xf16>
  return %0 : vector<4xf16>
}
//% if mlir >= 23
// -----
// OP: amdgpu.sparse_wmma
func.func @f(%a: vector<8xf16>, %b: vector<16xf16>, %c: vector<8xf32>, %at: vector<4xi8>) -> vector<8xf32> {
  %0 = amdgpu.sparse_wmma 16x16x32 %a * %b + %c sparse(%at : vector<4xi8>)
      : vector<8xf16>, vector<16xf16>, vector<8xf32>
  return %0 : vector<8xf32>
}
//% endif
