// Descriptors of gfx1250's tensor data mover. Group 0 has a 57-bit global address and the type 2
// in its top two bits. Group 1 has, from bit 0: the workgroup mask (16 bits), log2 of the element
// size (2), then a bit each for the atomic barrier, iteration, padding and early time-out; from
// bit 48 the tensor's sizes (32 each), and from bit 112 the tile's (16 each), innermost first.
//% if mlir >= 22
//% set source = "memref<64x64xi32, #gpu.address_space<global>>"
//% set lds = "memref<64x64xi32, #gpu.address_space<workgroup>>"
//% set barrier = "!amdgpu.ds_barrier_state" if mlir >= 23 else "i32"
//% set barriers = "memref<2x2x" ~ barrier ~ ", #gpu.address_space<workgroup>>"
//% set four_bytes = 2 * 2 ** 16
//% macro load(lists, groups)
// CHIP: gfx1250
// LLVM: @llvm.amdgcn.tensor.load.to.lds
// ASSEMBLY: tensor_load_to_lds
func.func @load(%global: {{ source }}, %lds: {{ lds }}, %i: index, %n: index, %x: i32,
                %mask: vector<16xi1>, %flag: i1, %barriers: {{ barriers }}) {
  %base = amdgpu.make_dma_base %global[%i, %i], %lds[%i, %i]
      : {{ source }}, {{ lds }} -> !amdgpu.tdm_base<i32>
  %descriptor = amdgpu.make_dma_descriptor %base {{ lists }} {{ groups }}
      : !amdgpu.tdm_base<i32> -> !amdgpu.tdm_descriptor
  amdgpu.tensor_load_to_lds %descriptor : !amdgpu.tdm_descriptor
  return
}
//% endmacro
//% set static = "globalSize [32, 64] globalStride [64, 1] sharedSize [8, 16]"
//% set dynamic = "globalSize [%n, %n] globalStride [%n, 1] sharedSize [%n, %n]"
//% set mixed = "globalSize [%n, 64] globalStride [%n, 1] sharedSize [8, %n]"
//% set groups = [
      "padShared(%x every %x)", "workgroupMask %mask", "workgroupMask %mask earlyTimeout %flag",
      "atomicBarrier(%barriers[%i, %i] : " ~ barriers ~ ")", "iterate %n, %x, %n"]

// -----
// OP: amdgpu.make_dma_base
// LLVM: and i32 ..., {{ 2 ** (57 - 32) - 1 }}
// LLVM: = or ...i32 ..., {{ -(2 ** 31) }}
{{ load(static, "") }}

// -----
// OP: amdgpu.make_dma_descriptor
// LLVM: <8 x i32> <i32 {{ four_bytes }}, i32 {{ 64 * 2 ** 16 }}, i32 {{ 32 * 2 ** 16 }}, i32 {{ 16 * 2 ** 16 }}, i32 8,
{{ load(static, "") }}

//% for lists in [static, dynamic, mixed]
//% for group in [""] + groups + [[groups[0], groups[2], groups[3], groups[4]] | join(" ")]
// -----
// OP: amdgpu.make_dma_descriptor
//% if "workgroupMask" in group
// LLVM: bitcast <16 x i1> ... to i16
//% endif
{{ load(lists, group) }}
//% endfor
//% endfor
//% endif
