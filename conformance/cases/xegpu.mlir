// Ops on a scattered descriptor, whose shape must fit their offsets.

// -----
//% set scattered = "!xegpu.tensor_desc<16xf32, #xegpu.scatter_tdesc_attr<>>"
func.func @f(%base: ui64, %offsets: vector<16xindex>, %mask: vector<16xi1>, %x: vector<16xf32>) {
  %0 = xegpu.create_tdesc %base, %offsets : ui64, vector<16xindex> -> {{ scattered }}
  %1 = xegpu.update_offset %0, %offsets : {{ scattered }}, vector<16xindex>
  %2 = xegpu.atomic_rmw addf %1, %mask, %x : {{ scattered }}, vector<16xi1>, vector<16xf32> -> vector<16xf32>
  return
}
// -----
func.func @f(%d: !xegpu.tensor_desc<16xf32>, %mask: vector<16xi1>, %x: vector<16xf32>) {
  %0 = xegpu.atomic_rmw addf %d, %mask, %x : !xegpu.tensor_desc<16xf32>, vector<16xi1>, vector<16xf32> -> vector<16xf32>
  return
}
