import re

import pytest

from tdconv import tensorcore as tc
from tests.support.corpus import dialects
from tests.tensorcore.common import ops, parse

ACCESSES = """
func.func @f(%m: memref<8x8xf32, 3>, %g: memref<8xf32>, %i: index, %j: index, %x: f32,
             %v: vector<4xf32>, %k: vector<4xi1>) {
  %0 = memref.load %m[%i, %j] : memref<8x8xf32, 3>
  %1 = vector.load %m[%i, %j] : memref<8x8xf32, 3>, vector<4xf32>
  %2 = vector.transfer_read %m[%i, %j], %x, %k : memref<8x8xf32, 3>, vector<4xf32>
  %3 = nvgpu.ldmatrix %m[%i, %j] {numTiles = 1 : i32, transpose = false}
    : memref<8x8xf32, 3> -> vector<1x1xf32>
  %4 = nvgpu.device_async_copy %g[%j], %m[%i, %j], 4 : memref<8xf32> to memref<8x8xf32, 3>
  memref.store %x, %m[%i, %j] : memref<8x8xf32, 3>
  vector.store %v, %m[%i, %j] : memref<8x8xf32, 3>, vector<4xf32>
  vector.transfer_write %v, %m[%i, %j], %k : vector<4xf32>, memref<8x8xf32, 3>
  return
}
"""


def test_parts_of_loads_and_stores(mlir_opt):
    module = parse(ACCESSES)
    body = ops(module, "func.func")[0].regions[0].blocks[0]
    m, _, i, j, x, v, _ = body.arguments
    *accesses, last = body.operations
    for op in accesses:
        assert (tc.get_memref_operand(op), tc.get_indices(op)) == (m, [i, j])
        tc.set_indices(op, [j, i])
    assert mlir_opt(str(module)) == mlir_opt(ACCESSES.replace("[%i, %j]", "[%j, %i]"))
    assert [tc.get_value_stored(op) for op in accesses[-3:]] == [x, v, v]
    with pytest.raises(ValueError, match="takes 2 indices"):
        tc.set_indices(accesses[0], [i])
    with pytest.raises(tc.UnsupportedError, match="stores no value"):
        tc.get_value_stored(accesses[0])
    for query in tc.get_indices, tc.warp_matrix_info, tc.can_lower_to_warp_matrix_operation:
        with pytest.raises(tc.UnsupportedError, match=r"'func\.return'"):
            query(last)


@pytest.mark.parametrize(
    "parameters", ["#gpu.address_space<workgroup>", "3, num_barriers = 5", "1, num_barriers = 2"]
)
def test_mbarrier_memory_is_what_upstream_allocates(parameters, mlir_opt):
    group = f"!nvgpu.mbarrier.group<memorySpace = {parameters}>"
    text = f"func.func @f() {{ %0 = nvgpu.mbarrier.create -> {group}\n return }}"
    allocated = re.search(r"memref<.*?>", mlir_opt(text, "--convert-nvgpu-to-nvvm"))[0]
    memref = tc.mbarrier_memref_type(dialects().parse_type(group))
    assert str(memref) == allocated
    assert tc.mbarrier_memory_space(dialects().parse_type(group)) is memref.memory_space
    with pytest.raises(tc.UnsupportedError, match="is not an"):
        tc.mbarrier_memref_type(memref)


PRODUCT = """
func.func @f(%a: {source}, %b: memref<16x16xf16>, %c: {target}, %i: index, %k: vector<16x16xi1>) {{
  %p = arith.constant 0.0 : f16
  %zero = arith.constant dense<0.0> : vector<16x8xf16>
  %0 = vector.transfer_read %a[%i, %i], %p{read} : {source}, vector<16x16xf16>
  %1 = vector.transfer_read %b[%i, %i], %p {{in_bounds = [true, true]}}
    : memref<16x16xf16>, vector<16x16xf16>
  %2 = vector.extract_strided_slice %1 {{offsets = [0, 0], sizes = [8, 16], strides = [1, 1]}}
    : vector<16x16xf16> to vector<8x16xf16>
  %3 = vector.contract {{iterator_types = ["parallel", "parallel", "reduction"],
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>,
                     affine_map<(m, n, k) -> (m, n)>]}}
    %0, %2, %zero : vector<16x16xf16>, vector<8x16xf16> into vector<16x8xf16>
  vector.transfer_write %3, %c[%i, %i]{write} : vector<16x8xf16>, {target}
  return
}}
"""
IN_BOUNDS = " {in_bounds = [true, true]}"
SWAPPED = " {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>}"
PLAIN = {
    "source": "memref<?x?xf16>",
    "target": "memref<?x?xf16>",
    "read": IN_BOUNDS,
    "write": IN_BOUNDS,
}


def test_roles():
    body = ops(parse(PRODUCT.format_map(PLAIN)), "func.func")[0].regions[0].blocks[0]
    scalar, *matrices, _ = body.operations
    contract = matrices[4]
    assert [tc.warp_matrix_info(op).operand_role.name for op in matrices] == list("CACBCC")
    assert [op for op in matrices if tc.user_contract(op) is contract] == [
        matrices[at] for at in (0, 1, 3)
    ]
    assert tc.user_contract(contract) is None
    with pytest.raises(tc.UnsupportedError, match="not a vector"):
        tc.warp_matrix_info(scalar)


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"read": SWAPPED},
        {"write": SWAPPED},
        {"read": " {in_bounds = [true, false]}"},
        {"write": ""},
        {"read": ", %k" + IN_BOUNDS},
        {"source": "tensor<?x?xf16>"},
        {"source": "memref<?x?xf16, strided<[?, 1], offset: ?>>"},
        {"source": "memref<?x?xf16, strided<[?, 2]>>"},
        {"target": "memref<?x?xf16, strided<[?, ?]>>"},
    ],
    ids=str,
)
def test_transfers_become_warp_operations_when_upstream_converts_them(change, mlir_opt):
    # Upstream slices only what ldmatrix loads, which needs shared memory.
    text = PRODUCT.replace("memref<16x16xf16>", "memref<16x16xf16, #gpu.address_space<workgroup>>")
    text = text.format_map(PLAIN | change)
    transfers = [op for op in parse(text).walk() if "transfer" in op.name]
    is_converted = "nvgpu.mma.sync" in mlir_opt(text, "--convert-vector-to-gpu=use-nvgpu")
    assert all(map(tc.can_lower_to_warp_matrix_operation, transfers)) == is_converted
