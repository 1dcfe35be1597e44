"""Building, walking and editing IR."""

import copy

import pytest

from tdconv import ir
from tests.ir.toy import DIALECTS, make_dialects
from tests.support.programs import mlir_opt

AndIOp = DIALECTS.op_class("arith.andi")
TEXT = """\
func.func @f(%a: i32) -> i32 {
  %0 = arith.constant 1 : i32
  %1 = arith.andi %a, %0 : i32
  %2 = arith.andi %1, %1 : i32
  return %2 : i32
}
"""


@pytest.fixture
def module():
    return DIALECTS.parse(TEXT)


def body_of(module):
    return ir.lookup_symbol(module, "f").regions[0].blocks[0]


def names(block):
    return [op.name.partition(".")[2] for op in block]


def test_uses_follow_edits(module):
    constant, first, second, _ = body_of(module).operations
    assert first.result.uses == [(second, 0), (second, 1)]
    second.set_operand(0, constant.result)
    assert first.result.uses == [(second, 1)]
    with pytest.raises(ValueError, match="still has uses"):
        first.erase()
    first.result.replace_all_uses_with(constant.result)
    first.erase()
    assert constant.result.users == [second]
    edited = TEXT.replace("  %1 = arith.andi %a, %0 : i32\n", "").replace("%1", "%0")
    assert f"{module}\n" == mlir_opt(edited)


def test_insertion_points_and_locations(module):
    body = body_of(module)
    a, here = body.arguments[0], ir.Location.file("kernel.py", 3, 5)
    with ir.InsertionPoint.at_block_terminator(body), here:
        late = AndIOp(a, a)
        early = AndIOp(a, a, ip=ir.InsertionPoint.at_block_begin(body), loc=ir.Location.name("n"))
    loose = AndIOp(a, a)
    assert (body.operations[0], body.operations[-2]) == (early, late)
    assert (late.loc, str(early.loc), loose.loc) == (here, 'loc("n")', ir.Location.unknown())
    assert (loose.block, len(body.operations), late.parent.name) == (None, 6, "func.func")


def test_moving_an_op_above_its_operand_fails_verification(module):
    constant, first, *_ = body_of(module).operations
    constant.move_after(first)
    with pytest.raises(ir.VerificationError, match=r"-:3:8: error: 'arith.andi' op operand #1"):
        module.verify()
    assert str(module).startswith('"builtin.module"()')
    constant.move_before(first)
    assert module.verify()


def test_walk_survives_erasure(module):
    seen = []
    for op in module.walk():
        seen.append(op.name)
        if op.name == "func.func":
            op.erase()
    assert seen == ["builtin.module", "func.func"]
    assert len(list(DIALECTS.parse(TEXT).walk(AndIOp))) == 2


def test_clone_is_deep_and_keeps_forward_references():
    text = '"t.f"() ({ "t.br"(%0)[^b] : (i1) -> () ^b: %0 = "t.br"()[^b] : () -> i1 }) : () -> ()'
    original = DIALECTS.parse(text, allow_unregistered_dialects=True, verify=False)
    clone = original.clone()
    assert clone.get_asm(debug_info=True) == original.get_asm(debug_info=True)
    *_, user, definition = clone.walk()
    assert user.operands == definition.results
    assert user.successors == (definition.block,)
    assert definition.block.predecessors == [user.block, definition.block]


def test_an_operand_must_be_a_value(module):
    a = body_of(module).arguments[0]
    with pytest.raises(TypeError, match="must be a Value, not 1"):
        AndIOp(a, 1)
    assert len(a.users) == 1


def test_packages_do_not_mix(module):
    other, body = make_dialects(), body_of(module)
    body.operations[0].attributes["shape"] = other.parse_attribute("#toy.shape<1>")
    with pytest.raises(ir.VerificationError, match="another generated package"):
        module.verify()
    body.operations[0].attributes.clear()
    with ir.InsertionPoint.at_block_begin(body):
        other.op_class("arith.andi")(*body.arguments * 2)
    with pytest.raises(ir.VerificationError, match="another generated package"):
        module.verify()
    assert names(body)[0] == "andi"


def test_symbols_are_found_through_nested_tables():
    module = DIALECTS.parse("module @a { module @b { func.func @f() { return } } } module {}")
    found = ir.lookup_symbol(module, ir.SymbolRefAttr.get(["a", "b", "f"]))
    assert found.name == "func.func"
    assert ir.lookup_symbol(found, "f") is found
    assert ir.lookup_symbol(module, "f") is None


def test_elements_are_interned_exactly():
    mode = DIALECTS.attribute_class("toy.mode")
    assert len({mode.intern(value) for value in (1, 1.0, True, 0.0, -0.0, [1], (True,))}) == 7
    assert mode.intern([1, 2]) is mode.intern((1, 2))
    assert copy.deepcopy(ir.i32) is ir.IntegerType.get_signless(32)
    with pytest.raises(AttributeError, match="immutable"):
        ir.i32.parameters = ()


@pytest.mark.parametrize(
    ("built", "text"),
    [
        (ir.VectorType.get([2, 4], ir.f32, scalable_dims=[1]), "vector<2x[4]xf32>"),
        (ir.MemRefType.get([None, 4], ir.f16, memory_space=3), "memref<?x4xf16, 3>"),
        (ir.IntegerAttr.get(ir.i8, 255), "-1 : i8"),
        (ir.IntegerAttr.get(ir.i1, 1), "true"),
        (ir.FloatAttr.get(ir.f16, 0.1), "0.1 : f16"),
        (ir.DenseI32ArrayAttr.get([1, 2]), "array<i32: 1, 2>"),
        (ir.DictAttr.get({"b": ir.UnitAttr.get(), "a": ir.StringAttr.get("é")}), '{a = "é", b}'),
        (
            ir.DenseElementsAttr.get(
                [1j, 1j], ir.RankedTensorType.get([2], ir.ComplexType.get(ir.f32))
            ),
            "dense<(0.0, 1.0)> : tensor<2xcomplex<f32>>",
        ),
        (
            ir.AffineMapAttr.get(ir.AffineMap.get(1, 0, [2 * ir.AffineExpr.get_dim(0) + 1])),
            "affine_map<(i) -> (i * 2 + 1)>",
        ),
    ],
)
def test_builders_make_what_the_parser_makes(built, text):
    assert built is (ir.Type if isinstance(built, ir.Type) else ir.Attribute).parse(text)


def test_values_come_out_as_python_values():
    assert list(ir.Attribute.parse("dense<[1.5, -2.0]> : vector<2xf16>")) == [1.5, -2.0]
    assert ir.Attribute.parse("dense<7> : tensor<1000000x1000000xi8>")[-1] == 7
    assert ir.Attribute.parse("array<i1: true>").value == (True,)
    assert ir.Attribute.parse("[]")
    with pytest.raises(ir.VerificationError, match="256 is out of range for 'i8'"):
        ir.IntegerAttr.get(ir.i8, 256)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("memref<2x?x4xf32>", ([ir.DYNAMIC, 4, 1], 0)),
        ("memref<2xf32, strided<[3], offset: ?>>", ([3], ir.DYNAMIC)),
        ("memref<2x2xf32, affine_map<(i, j)[s] -> (i * s + j * 2 + 5)>>", ([ir.DYNAMIC, 2], 5)),
    ],
)
def test_strides(text, expected):
    assert ir.Type.parse(text).get_strides_and_offset() == expected
