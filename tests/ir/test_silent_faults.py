"""Input and edits that could give a wrong result with no error."""

import pytest

import tdconv
from tdconv import ir
from tests.support import corpus
from tests.support.programs import mlir_opt
from tests.support.snippets import assert_identical, in_function, op_class


def test_properties_win_over_attributes_in_text():
    assert_identical(['%0 = "arith.constant"() <{value = 1}> {value = 2} : () -> i64'])


def test_attributes_lead_to_inherent_ones():
    module = corpus.parse("%0 = arith.constant {note} 1")
    (op,) = module.body
    assert op.attributes["value"] is op.attributes.get("value") is op.value
    op.attributes["value"] = ir.IntegerAttr.get(ir.i64, 2)
    assert f"{module}\n" == mlir_opt("%0 = arith.constant {note} 2")
    op.attributes = {"value": ir.IntegerAttr.get(ir.i64, 3)}
    assert f"{module}\n" == mlir_opt("%0 = arith.constant 3")
    del op.attributes["value"]
    with pytest.raises(ir.VerificationError, match="value"):
        module.verify()


def test_an_alias_inside_an_unknown_type_keeps_its_meaning():
    text = """
    #map = affine_map<(d0) -> (d0 + 1)>
    #map1 = affine_map<(d0) -> (d0 + 2)>
    func.func private @f(memref<4xf32, #map1>, !async.value<memref<4xf32, #map>>)"""
    assert mlir_opt(str(tdconv.load("func").parse(text))) == mlir_opt(text)


@pytest.mark.parametrize("options", [{}, {"assume_verified": True}, {"generic": True}])
def test_a_deleted_default_comes_back(options):
    module = corpus.parse(in_function("%0 = arith.addf %f, %f fastmath<fast> : f32"))
    del module.body.operations[0].entry_block.operations[0].properties["fastmath"]
    expected = mlir_opt(in_function("%0 = arith.addf %f, %f : f32"))
    assert mlir_opt(module.get_asm(**options)) == expected


def test_nothing_moves_into_itself():
    module = corpus.parse(in_function("scf.if %c { scf.if %c {} }"))
    entry = module.body.operations[0].entry_block
    outer = entry.operations[0]
    inner = outer.regions[0].blocks[0].operations[0]
    for move in (
        lambda: outer.move_after(inner),
        lambda: inner.regions[0].blocks[0].append(outer),
        lambda: inner.regions[0].append(entry),
    ):
        with pytest.raises(ValueError, match="its own"):
            move()
    assert module.verify()


def test_a_named_struct_has_one_body():
    module = corpus.parse('func.func private @f(!llvm.struct<"s", (i32)>)')
    other = corpus.parse('func.func private @g(!llvm.struct<"s", (f32)>)')
    module.body.append(other.body.operations[0])
    assert corpus.upstream(module.get_asm(assume_verified=True)) == [""]
    with pytest.raises(ir.VerificationError, match="also stands for"):
        module.verify()


def test_an_op_with_one_result_stands_for_it():
    module = corpus.parse(
        in_function("%0 = arith.constant 1 : index\n%1 = arith.addi %i, %i : index")
    )
    entry = module.body.operations[0].entry_block
    one, add, _ = entry
    entry.arguments[1].replace_all_uses_with(one)
    with ir.InsertionPoint.after(add):
        op_class("scf.yield")(ip=ir.InsertionPoint(op_class("scf.for").create(one, add, one).body))
        twice = add.clone({one: add})
        twice.rhs = one
        op_class("cf.assert")(op_class("arith.cmpi")("eq", twice, one), "same")
    assert f"{module}\n" == mlir_opt(
        in_function("""
        %0 = arith.constant 1 : index
        %1 = arith.addi %0, %0 : index
        scf.for %j = %0 to %1 step %0 {}
        %2 = arith.addi %1, %0 : index
        %3 = arith.cmpi eq, %2, %0 : index
        cf.assert %3, "same" """)
    )
