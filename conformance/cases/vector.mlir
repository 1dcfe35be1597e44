func.func @f(%a: vector<4xf32>, %sum: f32) {
  %0 = vector.contract {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]} %a, %a, %sum : vector<4xf32>, vector<4xf32> into f32
  return
}
