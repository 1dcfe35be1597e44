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
  %0 = amdgpu.raw_buffer_load %from[%i] : memref<64xf32>, i32 -> f32
  return %0 : f32
}
//% set tile = "memref<64x64xi32, #gpu.address_space<workgroup>>"
//% set sizes = "globalSize [64, 64] globalStride [64, 1] sharedSize [4, 64]"
//% for op in ["tensor_load_to_lds", "tensor_store_from_lds"]
// -----
// OP: amdgpu.{{ op }}
func.func @f(%global: memref<64x64xi32>, %tile: {{ tile }}, %i: index) {
  %base = amdgpu.make_dma_base %global[%i, %i], %tile[%i, %i]
      : memref<64x64xi32>, {{ tile }} -> !amdgpu.tdm_base<i32>
  %0 = amdgpu.make_dma_descriptor %base {{ sizes }} : !amdgpu.tdm_base<i32> -> !amdgpu.tdm_descriptor
  amdgpu.{{ op }} %0 : !amdgpu.tdm_descriptor
  return
}
//% endfor
//% for op in ["make_gather_dma_base", "make_gather_dma_descriptor"]
// -----
// OP: amdgpu.{{ op }}
func.func @f(%global: memref<64x64xi32>, %tile: {{ tile }}, %i: index, %rows: vector<4xi32>) {
  %base = amdgpu.make_gather_dma_base %global[%i, %i], %tile[%i, %i]
      : memref<64x64xi32>, {{ tile }} -> !amdgpu.tdm_gather_base<i32, i32>
  %0 = amdgpu.make_gather_dma_descriptor %base[%rows] {{ sizes }}
      : !amdgpu.tdm_gather_base<i32, i32>, vector<4xi32> -> !amdgpu.tdm_descriptor
  amdgpu.tensor_load_to_lds %0 : !amdgpu.tdm_descriptor
  return
}
//% endfor
