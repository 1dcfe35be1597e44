import itertools
import re
from typing import NamedTuple
from xml.etree import ElementTree

import pytest

from tdconv import ir
from tdconv import tensorcore as tc
from tests.support import corpus
from tests.support.corpus import GENERIC, MARKER
from tests.tensorcore import common, machine

A, B, C = tc.MatMulOperandRole
# The shapes (m, n, k) of nvgpu.mma.sync, by operand and accumulator type.
PRODUCTS = {
    ("f16", "f16"): [(16, 8, 8), (16, 8, 16)],
    ("f16", "f32"): [(16, 8, 8), (16, 8, 16)],
    ("f32", "f32"): [(16, 8, 4), (16, 8, 8)],
    ("f64", "f64"): [(8, 8, 4)],
    ("i8", "i32"): [(8, 8, 16), (16, 8, 16), (16, 8, 32)],
    ("i4", "i32"): [(8, 8, 32), (16, 8, 32), (16, 8, 64)],
}
# Larger ones, which upstream loads and stores although no single mma.sync takes them.
MORE_SHAPES = [(16, 16, 64), (24, 24, 32)]
SHARED = ", #gpu.address_space<workgroup>"


class Product(NamedTuple):
    operand: str
    accumulator: str
    shape: tuple[int, int, int]
    space: str
    transposed: bool

    def text(self):
        m, n, k = self.shape
        matrices = {"a": (m, k, self.operand), "b": (n, k, self.operand)}
        matrices["c"] = m, n, self.accumulator
        vectors = {name: "vector<{}x{}x{}>".format(*of) for name, of in matrices.items()}
        spaces = {"a": self.space, "b": self.space, "c": ""}
        memrefs = {x: f"memref<64x64x{matrices[x][2]}{spaces[x]}>" for x in "abc"}
        swap = ", permutation_map = affine_map<(i, j) -> (j, i)>" if self.transposed else ""
        reads = "".join(
            f"%p{x} = arith.constant {'0' if 'i' in matrices[x][2] else '0.0'} : {matrices[x][2]}\n"
            f"%{x} = vector.transfer_read %m{x}[%z, %z], %p{x} {{in_bounds = [true, true]"
            f"{swap * (x != 'c')}}} : {memrefs[x]}, {vectors[x]}\n"
            for x in "abc"
        )
        return f"""func.func @f({", ".join(f"%m{x}: {memrefs[x]}" for x in "abc")}) {{
          %z = arith.constant 0 : index
          {reads}
          %d = vector.contract {{iterator_types = ["parallel", "parallel", "reduction"],
            indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>,
                             affine_map<(m, n, k) -> (m, n)>]}}
            %a, %b, %c : {vectors["a"]}, {vectors["b"]} into {vectors["c"]}
          vector.transfer_write %d, %mc[%z, %z] {{in_bounds = [true, true]}}
            : {vectors["c"]}, {memrefs["c"]}
          return
        }}
        """


def products():
    for (operand, accumulator), shapes in PRODUCTS.items():
        for shape, space, transposed in itertools.product(
            shapes + MORE_SHAPES, ["", SHARED], [False, True]
        ):
            yield Product(operand, accumulator, shape, space, transposed)


def convert(mlir, chunks):
    """Unverified, so that the loads of a shape that mma.sync lacks can be seen too."""
    flags = [common.SPLIT, "--convert-vector-to-gpu=use-nvgpu", "--verify-each=0", GENERIC]
    printed = mlir.run("mlir-opt", flags, input=MARKER.join(chunks)).stdout.split(MARKER)
    return [corpus.dialects().parse(text, verify=False) for text in printed]


def coordinates_by_lane(access):
    """Evaluates the text of upstream's affine.apply ops as Python."""
    formulas = []
    for index in tc.get_indices(access):
        apply = index.defining_op
        assert [operand.defining_op.name for operand in apply.operands] == ["gpu.lane_id"]
        text = str(apply.properties["map"].value.results[0])
        formulas.append(text.replace("floordiv", "//").replace("mod", "%"))
    code = compile(", ".join(formulas), "<affine>", "eval")
    return [eval(code, {"s0": lane, "d0": lane}) for lane in range(32)]


def accessed_by_lane(accesses):
    """The elements that each lane loads or stores, in the order of its values."""
    held = [[] for _ in range(32)]
    for access in accesses:
        type = (access.results or access.operands)[0].type
        length = type.num_elements if isinstance(type, ir.VectorType) else 1
        for lane, (row, column) in enumerate(coordinates_by_lane(access)):
            held[lane] += [(row, column + step) for step in range(length)]
    return held


def test_maps_agree_with_the_code_that_upstream_emits(mlir):
    cases = list(products())
    chunks = [case.text() for case in cases]
    seen = set()
    inputs = map(common.parse, common.upstream(chunks, GENERIC))
    for case, before, after in zip(cases, inputs, convert(mlir, chunks), strict=True):
        transfers = [op for op in before.walk() if "transfer" in op.name]
        assert [tc.warp_matrix_info(op).operand_role for op in transfers] == [A, B, C, C]
        arguments = common.ops(after, "func.func")[0].regions[0].blocks[0].arguments
        for op in transfers:
            assert tc.can_lower_to_warp_matrix_operation(op)
            info = tc.warp_matrix_info(op)
            users = arguments[info.operand_role.value].users
            is_write = op.name == "vector.transfer_write"
            accesses = [
                u for u in users if "transfer" not in u.name and is_write != bool(u.results)
            ]
            is_swapped = case.transposed and info.operand_role is not C
            check_accesses(info, accesses, is_swapped)
            seen.add((accesses[0].name, is_swapped))
        [mma] = common.ops(after, "nvgpu.mma.sync")
        for op, fragment in zip(transfers, mma.operands, strict=False):
            registers = tc.mma_sync_register_type(tc.warp_matrix_info(op))
            shape = registers.num_registers_per_fragment, registers.elements_per_register
            assert fragment.type.shape == shape
    assert {name for name, _ in seen} >= {"nvgpu.ldmatrix", "vector.load", "vector.store"}
    assert seen >= {("nvgpu.ldmatrix", True), ("nvgpu.ldmatrix", False), ("memref.load", True)}


def check_accesses(info, accesses, is_swapped):
    in_memory = (lambda place: place[::-1]) if is_swapped else tuple
    if accesses[0].name == "nvgpu.ldmatrix":
        params = tc.ldmatrix_params(info, transpose=is_swapped)
        where = tc.ldmatrix_coordinate_map(params)
        assert (accesses[0].num_tiles, accesses[0].transpose) == (params.num_tiles, is_swapped)
        ours = [in_memory(tc.evaluate_map(where, lane)) for lane in range(32)]
        assert ours == coordinates_by_lane(accesses[0]), info
        return
    layout = tc.FragmentLayout(info)
    ours = [[*map(in_memory, layout.coordinates(lane))] for lane in range(32)]
    assert ours == accessed_by_lane(accesses), info
    everything = sorted(place for lane in range(32) for place in layout.coordinates(lane))
    assert everything == list(itertools.product(*map(range, info.vector_type.shape)))


def matrix(text, role):
    return tc.WarpMatrixInfo(ir.Type.parse(f"vector<{text}>"), role)


def test_tf32_layouts_are_those_of_the_ptx_manual():
    a, b, c = machine.tf32_places(8)
    b = [place[::-1] for place in b]
    for info, places in (
        (matrix("16x8xf32", A), a),
        (matrix("8x8xf32", B), b),
        (
            matrix("16x8xf32", C),
            c,
        ),
    ):
        for lane in range(32):
            expected = [(rows[lane], columns[lane]) for rows, columns in places]
            assert tc.FragmentLayout(info).coordinates(lane) == expected


@pytest.mark.parametrize(
    ("text", "transpose", "agrees"),
    [
        ("16x16xf16", False, True),
        ("16x32xi8", False, True),
        ("8x8xf32", False, True),
        ("8x16xf16", True, True),
        ("16x8xf16", True, True),
        ("16x16xf16", True, False),  # Upstream's map, which we keep, swaps tiles 1 and 2.
    ],
)
def test_ldmatrix_fills_the_registers_that_mma_sync_reads(text, transpose, agrees):
    info = matrix(text, A)
    params, each = tc.ldmatrix_params(info, transpose), 32 // info.vector_type.element_type.width
    where = tc.ldmatrix_coordinate_map(params)

    def loaded(lane, tile, element):
        line, offset = lane // 4, lane % 4 * each + element
        row, column = tc.evaluate_map(where, 8 * tile + (offset if transpose else line))
        return (row + line, column) if transpose else (row, column + offset)

    slots = list(itertools.product(range(params.num_tiles), range(each)))
    held = [[loaded(lane, *slot) for slot in slots] for lane in range(32)]
    assert (held == [*map(tc.FragmentLayout(info).coordinates, range(32))]) == agrees


@pytest.mark.parametrize(
    ("text", "role", "tile_bits", "register", "register_bits"),
    [
        ("16x16xf16", A, 128, "vector<2xf16>", 32),
        ("8x64xi4", B, 128, "vector<8xi4>", 32),
        ("16x8xf32", A, 128, "f32", 32),
        ("16x8xi32", C, 256, "vector<2xi32>", 64),
        ("8x4xf64", B, 256, "f64", 64),
        ("8x8xf64", C, 512, "vector<2xf64>", 128),
    ],
)
def test_registers(text, role, tile_bits, register, register_bits):
    info = matrix(text, role)
    found = tc.mma_sync_register_type(info)
    assert tc.tile_width_in_bits(info) == tile_bits
    assert (str(found.register_llvm_type), found.register_width_bits) == (register, register_bits)


def test_ldmatrix_params():
    b, c = matrix("8x16xf16", B), matrix("16x8xf16", C)
    assert tc.ldmatrix_params(b, True) == tc.LdMatrixParams(
        b.vector_type, False, 2, "parallel", "col"
    )
    assert tc.ldmatrix_params(c) == tc.LdMatrixParams(c.vector_type, True, 2, "reduction", "row")


@pytest.mark.parametrize(
    ("query", "text", "message"),
    [
        (tc.operand_coordinate_map, "16x16xbf16", "must be f16, f32"),
        (tc.operand_coordinate_map, "16x8xi32", "i32 in operand C"),
        (tc.operand_coordinate_map, "16x8xindex", "cannot hold index"),
        (tc.operand_coordinate_map, "12x16xf16", "whole number of 8x8 tiles"),
        (tc.operand_coordinate_map, "16x8xi8", "whole number of 8x16 tiles"),
        (tc.tile_width_in_bits, "16xf16", "2-D vector"),
        (tc.mma_sync_register_type, "16x[8]xf16", "fixed size"),
        (tc.ldmatrix_params, "8x4xf16", "whole number of 8x8 tiles"),
        (lambda info: tc.ldmatrix_params(info, True), "16x16xi8", "only 16-bit"),
        (tc.FragmentLayout, "65536x65536xf16", "limit"),
    ],
)
def test_unsupported_matrices(query, text, message):
    with pytest.raises(tc.UnsupportedError, match=message):
        query(matrix(text, A))


def test_evaluate_map_rounds_as_mlir_does():
    text = "affine_map<(d)[s] -> (d floordiv 4, d ceildiv 4, d mod 4, s * 2 - d)>"
    assert tc.evaluate_map(ir.Attribute.parse(text).value, -5, 10) == (-2, -1, 3, 25)
    with pytest.raises(TypeError, match="takes 2 inputs"):
        tc.evaluate_map(ir.Attribute.parse(text).value, 1)


def test_drawings_show_who_holds_what():
    layout = tc.FragmentLayout(matrix("16x8xf32", C))
    assert layout.holder(9, 3) == (5, 3)
    assert str(layout).splitlines()[11].split() == ["9", "T4:2,3", "T5:2,3", "T6:2,3", "T7:2,3"]
    picture = ElementTree.fromstring(layout._repr_svg_())
    labels = [text for text in picture.findall("{*}text") if text.text.startswith("T")]
    labels.sort(key=lambda text: (int(text.get("y")), int(text.get("x"))))
    assert [text.text for text in labels] == re.findall(r"T\S+", str(layout))
