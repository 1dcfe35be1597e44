"""Patterns that are written in Python, and the two drivers."""

import pytest

import tdconv
from tdconv import ir, rewrite

SUMS = """
func.func @f(%x: i32, %c: i1) -> i32 {
  %0 = arith.addi %x, %x : i32
  %1 = scf.if %c -> i32 {
    %2 = arith.addi %0, %x : i32
    scf.yield %2 : i32
  } else {
    scf.yield %0 : i32
  }
  return %1 : i32
}"""


def names(module):
    return [op.name.partition(".")[2] for op in module.walk() if op.name.startswith("arith")]


def turning(gen, old, new):
    def turn(op, rewriter):
        rewriter.replace_op(op, getattr(gen.arith, new)(op.lhs, op.rhs))

    turn.__name__ = f"{old}_to_{new}"
    return rewrite.Pattern(turn, root=gen.DIALECTS.op_class(f"arith.{old}"))


def test_only_the_greedy_driver_goes_on_with_new_ops(gen):
    patterns = [turning(gen, "addi", "subi"), turning(gen, "subi", "muli")]
    once, settled = gen.parse(SUMS), gen.parse(SUMS)
    places = [op.loc for op in once.walk(gen.arith.AddIOp)]
    assert rewrite.walk_and_apply_patterns(once, patterns) and names(once) == ["subi"] * 2
    assert rewrite.apply_patterns_greedily(settled, patterns) and names(settled) == ["muli"] * 2
    assert [op.loc for op in settled.walk(gen.arith.MulIOp)] == places and settled.verify()
    assert not rewrite.apply_patterns_greedily(settled, patterns)


def test_the_highest_benefit_wins_and_then_the_first(gen):
    first, second, third = (turning(gen, "addi", new) for new in ("subi", "muli", "xori"))
    module = gen.parse(SUMS)
    patterns = rewrite.RewritePatternSet(first).add(second, benefit=2).add(third, benefit=2)
    rewrite.apply_patterns_greedily(module, patterns)
    assert names(module) == ["muli"] * 2 and second.benefit == 1


def test_the_annotation_says_which_ops_a_pattern_is_for(gen):
    seen = []

    @rewrite.pattern(benefit=3)
    def look(op: gen.arith.AddIOp | gen.scf.IfOp, rewriter):
        seen.append(op.name)

    assert not rewrite.walk_and_apply_patterns(gen.parse(SUMS), look)
    assert seen == ["arith.addi", "arith.addi", "scf.if"]
    with pytest.raises(TypeError, match="which ops the pattern '<lambda>' is for"):
        rewrite.RewritePatternSet(lambda op, rewriter: None)


def test_an_edit_of_the_op_itself_counts_without_the_rewriter(gen):
    def mark(op: gen.arith.AddIOp, rewriter):
        op.overflow_flags = "nsw"

    module = gen.parse(SUMS)
    assert rewrite.apply_patterns_greedily(module, mark) and str(module).count("nsw") == 2
    assert not rewrite.apply_patterns_greedily(module, mark)


def test_a_region_is_inlined(gen):
    def take_then(op: gen.scf.IfOp, rewriter):
        end = op.then_block.terminator
        rewriter.inline_block_before(op.then_block, op)
        rewriter.replace_op(op, end.operands)
        rewriter.erase_op(end)

    module = gen.parse(SUMS)
    rewrite.apply_patterns_greedily(module, [take_then, turning(gen, "addi", "subi")])
    assert module.verify() and "scf" not in str(module) and names(module) == ["subi"] * 2


def test_what_a_pattern_builds_before_it_gives_up_or_raises_is_taken_back(gen):
    def give_up(op: gen.arith.AddIOp, rewriter):
        gen.arith.muli(gen.arith.subi(op.lhs, op.rhs), op.rhs)

    def divide(op: gen.arith.AddIOp, rewriter):
        give_up(op, rewriter)
        return 1 / 0

    module = gen.parse(SUMS)
    before = str(module)
    assert not rewrite.apply_patterns_greedily(module, give_up)
    with pytest.raises(rewrite.PatternError, match=r"'divide' failed on 'arith.addi' at -:5") as e:
        rewrite.apply_patterns_greedily(module, divide)
    assert e.value.is_valid and isinstance(e.value.__cause__, ZeroDivisionError)
    assert str(module) == before and ir.InsertionPoint.current() is None


def test_a_pattern_that_raises_halfway_says_that_the_ir_is_invalid(gen):
    def spoil(op: gen.arith.AddIOp, rewriter):
        op.result.set_type(ir.i64)
        raise KeyError("lost")

    with pytest.raises(rewrite.PatternError, match=r"'spoil'.*the IR is left invalid") as caught:
        rewrite.walk_and_apply_patterns(gen.parse(SUMS), spoil)
    assert not caught.value.is_valid


def test_patterns_that_never_settle_are_named(gen):
    patterns = [
        turning(gen, *pair) for pair in (("addi", "subi"), ("subi", "muli"), ("muli", "subi"))
    ]
    with pytest.raises(rewrite.PatternError, match="not settled after 500 rewrites") as caught:
        rewrite.apply_patterns_greedily(gen.parse(SUMS), patterns, limit=500)
    assert {*caught.value.patterns} == {"subi_to_muli", "muli_to_subi"}


def test_an_op_is_not_replaced_by_its_own_user(gen):
    def wrap(op: gen.arith.AddIOp, rewriter):
        rewriter.replace_op(op, gen.arith.muli(op, op))

    with pytest.raises(rewrite.PatternError, match=r"by what uses it.*still valid"):
        rewrite.walk_and_apply_patterns(gen.parse(SUMS), wrap)


def test_a_pattern_of_another_package_is_an_error(gen):
    with pytest.raises(tdconv.TdconvError, match="of another generated package"):
        rewrite.apply_patterns_greedily(
            gen.parse(SUMS), turning(tdconv.load("arith"), "addi", "subi")
        )


def test_nothing_outside_the_root_is_touched(gen):
    module = gen.parse(SUMS)
    (branch,) = module.walk(gen.scf.IfOp)
    rewrite.apply_patterns_greedily(branch, turning(gen, "addi", "subi"))
    assert names(module) == ["addi", "subi"]


def test_an_edit_of_another_op_counts_as_a_change(gen):
    def mark_the_source(op: gen.scf.YieldOp, rewriter):
        source = op.operands[0].defining_op
        if "x.yielded" not in source.attributes:
            with rewriter.modify_op_in_place(source):
                source.attributes["x.yielded"] = True

    module = gen.parse(SUMS)
    assert rewrite.apply_patterns_greedily(module, mark_the_source)
    assert str(module).count("x.yielded") == 2
    assert not rewrite.apply_patterns_greedily(module, mark_the_source)
