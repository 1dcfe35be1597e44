"""Constructors and accessors that are there for code written against upstream's bindings."""

import pytest

from tdconv import ir
from tests.support import corpus


def read(text):
    module = corpus.parse(f'"a.b"() {{it = {text}}} : () -> ()')
    return module.regions[0].blocks[0].operations[0].attributes["it"]


@pytest.mark.parametrize(
    ("built", "text"),
    [
        (ir.FloatAttr.get_f32(0.5), "0.5 : f32"),
        (ir.FloatAttr.get_f64(0.5), "0.5 : f64"),
        (ir.StridedLayoutAttr.get_fully_dynamic(2), "strided<[?, ?], offset: ?>"),
        (ir.AffineMapAttr.get(ir.AffineMap.get_empty()), "affine_map<() -> ()>"),
        (
            ir.AffineMapAttr.get(ir.AffineMap.get(0, 2, [ir.AffineExpr.get_symbol(1)])),
            "affine_map<()[a, b] -> (b)>",
        ),
    ],
)
def test_constructors(built, text):
    assert built == read(text)


def test_accessors_of_types_and_attributes():
    symbol = read("@a::@b::@c")
    assert (symbol.root_reference, symbol.leaf_reference) == ("a", "c")
    pair = read("tuple<i1, tensor<3x?xf32>>").value
    tensor = pair.get_type(1)
    assert (pair.num_types, tensor.get_dim_size(0)) == (2, 3)
    assert [tensor.is_dynamic_size(size) for size in tensor.shape] == [False, True]


def test_numbers_of_values():
    module = corpus.parse('%0:2 = "a.b"() ({ ^bb0(%a: i1, %b: i1): }) : () -> (i1, i1)')
    (op,) = module.regions[0].blocks[0].operations
    assert [result.result_number for result in op.results] == [0, 1]
    assert [argument.arg_number for argument in op.regions[0].blocks[0].arguments] == [0, 1]
