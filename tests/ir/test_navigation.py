"""Finding ops, asking for traits, and other habits from upstream's bindings."""

import runpy
import sys

import pytest

import tdconv
from tdconv import ir

TEXT = """
func.func @f(%c: i1, %x: i32, %y: i32) {
  %a = arith.addi %x, %y : i32
  scf.if %c {
    %b = arith.addi %y, %x : i32
    %m = arith.subi %y, %x : i32
  }
  %n = arith.subi %x, %y : i32
  return
}"""
FLAGS = ir.OperationEquivalenceFlags


@pytest.fixture(scope="module")
def gen():
    return tdconv.load("arith", "scf")


def test_ops_are_found_by_class_below_and_above(gen):
    outer, inner = ir.get_ops_of_type(gen.parse(TEXT), gen.arith.AddIOp)
    assert ir.get_parent_of_type(inner, gen.func.FuncOp).sym_name == "f"
    assert ir.get_parent_of_type(inner, gen.scf.IfOp) is inner.parent
    assert ir.get_parent_of_type(outer, gen.scf.IfOp) is None


@pytest.mark.parametrize(
    ("order", "at_if", "expected"),
    [
        ("POST_ORDER", None, "addi addi subi yield if subi return func module"),
        ("POST_ORDER", "INTERRUPT", "addi addi subi yield if"),
        ("PRE_ORDER", "ADVANCE", "module func addi if addi subi yield subi return"),
        ("PRE_ORDER", "SKIP", "module func addi if subi return"),
    ],
)
def test_walk_with_a_callback(gen, order, at_if, expected):
    seen = []

    def visit(op):
        seen.append(op.name.partition(".")[2])
        return ir.WalkResult[at_if] if at_if and op.name == "scf.if" else None

    gen.parse(TEXT).walk(visit, ir.WalkOrder[order])
    assert seen == expected.split()


def test_walk_with_a_callback_and_a_class_may_erase(gen):
    module = gen.parse(TEXT)
    module.walk(lambda op: op.erase(), op_class=gen.arith.SubIOp)
    assert "subi" not in str(module) and str(module).count("addi") == 2


def test_traits_and_interfaces_have_names_that_cannot_be_misspelt(gen):
    add, *_, end = next(gen.parse(TEXT).walk(gen.func.FuncOp)).entry_block
    assert add.has_trait("IsCommutative") and not end.has_trait("IsCommutative")
    assert end.has_trait(ir.IsTerminatorTrait) and end.has_trait(gen.traits.ReturnLike)
    assert ir.has_interface(add, gen.traits.ArithIntegerOverflowFlagsInterface)
    with pytest.raises(ValueError, match="did you mean 'IsCommutative'"):
        add.has_trait("Commutative")


def test_the_operands_of_a_commutative_op_may_be_in_any_order(gen):
    module = gen.parse(TEXT)
    sums, differences = ([*module.walk(cls)] for cls in (gen.arith.AddIOp, gen.arith.SubIOp))
    is_equivalent = ir.Operation.is_structurally_equivalent
    assert is_equivalent(*sums, FLAGS.IGNORE_LOCATIONS)
    assert not is_equivalent(*sums, FLAGS.IGNORE_LOCATIONS | FLAGS.IGNORE_COMMUTATIVITY)
    assert not is_equivalent(*differences, FLAGS.IGNORE_LOCATIONS)


def test_an_error_in_a_library_leads_to_the_line_that_called_it(gen, tmp_path):
    (library := tmp_path / "dsl.py").write_text(
        "def add(gen, a, b):\n    return gen.arith.addi(a, b)"
    )
    add, values = runpy.run_path(str(library))["add"], ir.Block([ir.i32, ir.i64]).arguments
    with ir.python_locations():
        chained, line = add(gen, *values).owner, sys._getframe().f_lineno
    with ir.python_locations(skip=[library]):
        skipped = add(gen, *values).owner
    assert (chained.loc.callee.filename, chained.loc.caller.start_line) == (str(library), line)
    assert (skipped.loc.filename, skipped.loc.start_line) == (__file__, line + 2)
    with pytest.raises(ir.VerificationError, match=rf"{line}:\d+: note: called from here: chained"):
        chained.verify()


def test_a_notebook_shows_the_text_and_no_more(gen):
    module = gen.parse('module attributes {a.note = "```<b>"} {}')
    assert module._repr_markdown_() == f"````mlir\n{module}\n````"
