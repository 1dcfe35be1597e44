"""Constants from lists and NumPy arrays, and back. mlir-opt says what the same text means."""

import math
import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest

from tdconv import ir
from tests.support import corpus
from tests.support.programs import mlir_opt
from tests.support.snippets import building, op_class

Dense = ir.DenseElementsAttr
ELEMENTS = {
    "bool": "i1",
    "int8": "i8",
    "uint16": "i16",
    ">i4": "i32",
    "int64": "i64",
    "float16": "f16",
    "float32": "f32",
    ">f8": "f64",
}
VIEWS = {
    "whole": lambda array: array,
    "transposed": lambda array: array.T,
    "strided": lambda array: array[::-1, 1::2, ::3],
    "broadcast": lambda array: np.broadcast_to(array[0, 0], (2, 7)),
    "scalar": lambda array: array[0, 0, 1, ...],
    "empty": lambda array: array[:, :, :0],
}


def as_printed_upstream(texts):
    """What mlir-opt makes of each attribute."""
    ops = "".join(f'"x.y"() {{a = {text}}} : () -> ()\n' for text in texts)
    lines = mlir_opt(ops, "--allow-unregistered-dialect").split("\n")[1:-3]
    return [line.partition("{a = ")[2].rpartition("} :")[0] for line in lines]


def written(array, element):
    literal = str(array.tolist()).lower() if array.size else ""
    return f"dense<{literal}> : tensor<{'x'.join([*map(str, array.shape), element])}>"


@pytest.mark.parametrize(("dtype", "element"), ELEMENTS.items())
def test_arrays_of_any_rank_and_strides_go_in_and_out(dtype, element):
    whole = (np.arange(140) % 5 * 1.5).reshape(4, 5, 7).astype(dtype)
    arrays = [view(whole) for view in VIEWS.values()]
    expected = as_printed_upstream(written(array, element) for array in arrays)
    assert [str(Dense.get(array)) for array in arrays] == expected
    for array, text in zip(arrays, expected, strict=True):
        back = np.asarray(ir.Attribute.parse(text))
        assert (back.shape, back.tolist()) == (array.shape, array.tolist())
        assert back.dtype.name == array.dtype.name.lstrip("u")


def test_signedness_complex_numbers_and_odd_widths():
    assert str(Dense.get(np.uint8([200, 1]), signless=False).type) == "tensor<2xui8>"
    for text, dtype, values in [
        ("dense<[200, 1]> : tensor<2xui8>", "uint8", [200, 1]),
        ("dense<[-8, 7]> : tensor<2xi4>", "int8", [-8, 7]),
        ("dense<[3, -1]> : vector<2xindex>", "int64", [3, -1]),
        ("dense<[(1.0, 2.0), (0.0, -1.0)]> : tensor<2xcomplex<f32>>", "complex64", [1 + 2j, -1j]),
        ("array<i32: 4, 5>", "int32", [4, 5]),
    ]:
        attribute = ir.Attribute.parse(text)
        array = np.asarray(attribute)
        assert (array.dtype.name, array.tolist()) == (dtype, values)
        if isinstance(attribute, Dense):
            assert Dense.get(array, attribute.type) is attribute


@pytest.mark.parametrize("element", ["bf16", "f16", "f8E4M3FN", "tf32"])
@pytest.mark.parametrize("package", [ml_dtypes, None], ids=["with ml_dtypes", "without it"])
def test_floats_round_as_mlir_opt_rounds_them(element, package, monkeypatch):
    monkeypatch.setitem(sys.modules, "ml_dtypes", package)
    ties = [1 + 2.0**-8, 1 + 3 * 2.0**-8, 1 + 2.0**-8 + 2.0**-40, -0.0]
    array = np.array([*ties, *np.random.default_rng(0).normal(size=60) * 30])
    (expected,) = as_printed_upstream([written(array, element)])
    attribute = Dense.get(array, ir.Type.parse(element))
    assert str(attribute) == expected
    assert np.asarray(attribute).tolist() == list(attribute)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (f"dense<[{2**63 + 1}, -1]> : tensor<2xi65>", [2**63 + 1, -1]),
        (f"dense<{2**100 + 1}> : tensor<2xi128>", [2**100 + 1] * 2),
        (f"dense<[({2**63 + 1}, 1)]> : tensor<1xcomplex<ui64>>", [[2**63 + 1, 1]]),
        (f"array<i128: {2**63 + 1}, -1>", [2**63 + 1, -1]),
    ],
)
def test_wide_integers_come_back_whole(text, values):
    assert np.asarray(ir.Attribute.parse(text)).tolist() == values


@pytest.mark.skipif(np.finfo(np.longdouble).nmant != 63, reason="longdouble is not f80 here")
def test_a_long_double_keeps_its_bits():
    two = np.longdouble(2)
    array = np.array([1 + two**-63, -(two**5000), 1 + two**-11 + two**-60])
    for element in ("f80", "f128"):
        assert (np.asarray(Dense.get(array, ir.Type.parse(element))) == array).all()
    assert ir.FloatAttr.get(ir.Type.parse("f80"), array[0]).bits == 0x3FFF_8000000000000001
    assert Dense.get(array, ir.f16)[2] == 1 + 2**-10  # As a double it is a tie, and rounds down.
    finer = ir.Attribute.parse("dense<0x3FFF0000000000000000000000000001> : tensor<1xf128>")
    with pytest.raises(ValueError, match="NumPy has no float"):
        np.asarray(finer)


def test_a_long_integer_is_rounded_once():
    above_a_tie = 2**60 + 2**52 + 1
    for values in ([above_a_tie], np.int64([above_a_tie])):
        assert list(Dense.get(values, ir.bf16)) == [2**60 + 2**53]


@pytest.mark.parametrize("element", [None, ir.bf16, ir.f32])
def test_bfloat16_in_the_other_byte_order(element):
    bfloat16 = np.dtype(ml_dtypes.bfloat16)
    swapped = np.uint16([0x3FC0, 0xC000]).byteswap().view(bfloat16.newbyteorder())
    assert list(Dense.get(swapped, element)) == [1.5, -2.0]


def test_an_attribute_does_not_change_with_an_array():
    array = np.int32([1, 2])
    attribute = Dense.get(array)
    array[0] = 9
    np.array(attribute)[1] = 9
    with pytest.raises(ValueError, match="read-only"):
        np.asarray(attribute)[1] = 9
    assert list(attribute) == [1, 2]


def test_a_resource_holds_an_array():
    attribute = ir.DenseResourceElementsAttr.get_from_buffer(np.float32([[1, 2], [3, 4]]), "w")
    module = op_class("builtin.module").create()
    op_class("arith.constant")(attribute, ip=ir.InsertionPoint(module.body))
    again = module.dialects.parse(mlir_opt(str(module)))
    assert np.asarray(again.body.operations[0].value).tolist() == [[1, 2], [3, 4]]


TWO_BY_THREE = ir.RankedTensorType.get([2, 3], ir.i32)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Dense.get([[1, 2], [3, 4], [5, 6]], TWO_BY_THREE), r"shape \[3, 2\]"),
        (lambda: Dense.get(np.ones((3, 2), "i4"), TWO_BY_THREE), r"shape \[3, 2\]"),
        (lambda: Dense.get([[1, 2], [3, 4, 5, 6]], TWO_BY_THREE), "one length"),
        (lambda: Dense.get([[1, 2, 3], 4, 5, 6], TWO_BY_THREE), "one length"),
        (lambda: Dense.get([1, 2], TWO_BY_THREE), "cannot hold 2"),
        (lambda: ir.IntegerAttr.get(ir.Type.parse("si8"), 200), "out of range"),
        (lambda: ir.IntegerAttr.get(ir.Type.parse("ui8"), -1), "out of range"),
        (lambda: Dense.get([200, 1], ir.Type.parse("si8")), "out of range"),
        (lambda: Dense.get(np.int64([200, 1]), ir.Type.parse("si8")), "out of range"),
        (lambda: ir.FloatAttr.get(ir.Type.parse("f4E2M1FN"), math.nan), "no value for nan"),
        (lambda: Dense.get(np.float32([math.nan]), ir.Type.parse("f6E2M3FN")), "no value for nan"),
        (lambda: Dense.get(np.float32([-1.5]), ir.Type.parse("f8E8M0FNU")), "no value for -1.5"),
        (lambda: ir.FloatAttr.get(ir.Type.parse("f8E5M3FNU"), -1), "no value for -1"),
    ],
)
def test_what_does_not_fit_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_numpy_scalars_go_wherever_numbers_do():
    two, half = np.int64(2), np.float32(0.5)
    snippet = """
        %0 = arith.constant 2 : i32
        %1 = arith.constant 0.5 : f32
        %2 = arith.constant true
        %3 = arith.cmpi slt, %n, %n : i32
        %4 = arith.constant dense<[1, 2]> : tensor<2xi16>
        %5 = memref.alloc() {alignment = 2} : memref<2x2xi2, 2>
        %6 = tensor.extract_slice %t[2, %i] [2, 2] [1, 1] : tensor<4x8xf32> to tensor<2x2xf32>
        affine.for %j = 2 to 2 step 2 {}
        %7 = arith.constant 2 : index
        %8 = arith.constant 2 : index
        scf.for %j = %7 to %i step %8 {}
    """
    with building(snippet) as given:
        constant = op_class("arith.constant")
        constant.create(ir.i32, two)
        constant.create(ir.f32, half)
        constant.create(ir.i1, np.True_)
        op_class("arith.cmpi")(two, given.n, given.n)
        constant(np.int16([1, 2]))
        type = ir.MemRefType.get(np.array([2, 2]), ir.IntegerType.get_signless(two), None, two)
        op_class("memref.alloc")(alignment=two, result_type=type)
        op_class("tensor.extract_slice")(
            given.t,
            [two, given.i],
            np.array([2, 2]),
            [1, 1],
            result_type=ir.RankedTensorType.get([two, two], ir.f32),
        )
        for dialect, end in (("affine", two), ("scf", given.i)):
            loop = op_class(f"{dialect}.for").create(two, end, two)
            op_class(f"{dialect}.yield")(ip=ir.InsertionPoint(loop.body))
    assert str(ir.AffineExpr.get_dim(two) * two + two) == "d2 * 2 + 2"
    assert type is ir.Type.parse("memref<2x2xi2, 2>")


def test_numpy_is_optional():
    program = """if True:
        import sys
        sys.modules["numpy"] = None
        from tdconv import ir
        print(ir.DenseElementsAttr.get([[1, 2], [3, 4]], ir.i8))"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed == "dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>\n"


@pytest.mark.parametrize("limit", [0, 3, 4])
def test_large_elements_are_elided_as_by_mlir_opt(limit):
    text = """"x.y"() {a = dense<[1, 2, 3, 4]> : tensor<4xi8>, b = dense<1> : tensor<9xi8>,
        c = sparse<[0, 1, 2, 3], [1, 2, 3, 4]> : tensor<9xi8>, d = array<i8: 1, 2, 3, 4, 5>,
        e = dense<["a", "b", "c", "d"]> : tensor<4x!x.s>} : () -> ()"""
    flags = "--allow-unregistered-dialect", f"--mlir-elide-elementsattrs-if-larger={limit}"
    module = corpus.parse(text)
    assert module.get_asm(large_elements_limit=limit) + "\n" == mlir_opt(text, *flags)


def test_long_hexadecimal_data_prints_as_by_mlir_opt():
    data = np.random.default_rng(0).bytes(40_000).hex()
    text = f"""
    #shared = dense<"0x{data}"> : tensor<10000xf32>
    "x.y"() {{a = #shared, b = [#shared], c = dense<"0x{data}"> : tensor<320000xi1>,
      d = dense_resource<blob> : tensor<10000xf32>}} : () -> ()
    {{-# dialect_resources: {{ builtin: {{ blob: "0x04000000{data}" }} }} #-}}"""
    assert f"{corpus.parse(text)}\n" == mlir_opt(text, "--allow-unregistered-dialect")
