"""The generated patterns against C++ from `mlir-tblgen -gen-rewriters`, on seeded programs."""

import random
from collections import Counter
from pathlib import Path

import pytest

from tdconv import ir, rewrite, toolchain
from tdconv.toolchain.oracle import compile_program
from tdconv.toolchain.oracle_source import CppDialect, program_source

HERE = Path(__file__).parent
PASS = """
#include "mlir/IR/Matchers.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
static SmallVector<Value> halves(OpBuilder &b, Location loc, Value cloth) {
  Value left = dye::WaxOp::create(b, loc, cloth);
  return {left, dye::DryOp::create(b, loc, cloth)};
}
static LogicalResult matchSoak(Operation *op, Value &cloth, Attribute &hours) {
  auto soak = dyn_cast<dye::SoakOp>(op);
  if (soak) cloth = soak.getCloth(), hours = soak.getHoursAttr();
  return success(bool(soak));
}
static Value bundle(OpBuilder &b, Location loc, Value one, Value other) {
  return dye::PileOp::create(b, loc, b.getI32Type(), ValueRange{one, other});
}
%s
struct Apply : PassWrapper<Apply, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Apply)
  StringRef getArgument() const override { return "apply"; }
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    populateWithGenerated(patterns);
    GreedyRewriteConfig config;
    config.enableFolding(false).enableConstantCSE(false);
    config.setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled);
    if (failed(applyPatternsGreedily(getOperation(), std::move(patterns), config)))
      signalPassFailure();
  }
};
static PassRegistration<Apply> registration;
"""


def random_function(gen, rng, number):
    d = gen.dye
    function = gen.func.FuncOp.create(f"f{number}", [ir.i32, ir.i32, ir.i64])
    values = [*function.arguments]

    def any_value(type=None):
        fitting = [each for each in values if type in (None, each.type)]
        return rng.choice(fitting[-rng.choice([1, 1, 2, 9]) :])

    def several():
        x, y = any_value(), any_value()
        return rng.choice([[], [x], [y, x], [x, y], [x, y, x], [x, y, y]])

    def alike():
        return (x := any_value()), any_value(x.type)

    def motif():
        return rng.choice([None, "plain", "dots"])

    i32 = {"result_type": ir.i32}
    makers = [
        *[lambda f=f: f(any_value()) for f in (d.rinse, d.dry, d.wax) * 2],
        *[lambda f=f: f(*rng.sample(alike(), 2)) for f in (d.mix, d.layer) * 2],
        *[lambda: d.soak(any_value(), rng.choice([0, 1, 3, 7]))] * 2,
        *[lambda: d.tint(any_value(), rng.choice(["red", "blue"]))] * 2,
        *[lambda f=f: f(any_value(ir.i32)) for f in (d.tear, d.fold)],
        lambda: d.drop(ir.IntegerAttr.get(any_value().type, rng.randrange(3))),
        lambda: d.print(
            any_value(), motif=motif(), coats=rng.choice([None, 1]), glossy=rng.random() < 0.5
        ),
        lambda: d.boil(any_value(), rng.choice([0, 5])),
        lambda: d.cut(any_value(), result_type=rng.choice([ir.i32, ir.i64])),
        lambda: d.weigh(any_value()),
        lambda: d.pile(several()),
        lambda: d.bale(several(), [any_value(ir.i32)], **i32),
        lambda: d.tie(any_value(), cord=rng.choice([None, any_value(ir.i32)])),
        lambda: d.shred(any_value(ir.i32), result_types=[ir.i32] * rng.randrange(3)),
        lambda: d.show(any_value()),
    ]
    with ir.InsertionPoint(function.entry_block):
        for line in range(rng.randrange(3, 14)):
            with ir.Location.file("dye", number, line):
                rng.choice(makers)()
            op = function.entry_block.operations[-1]
            if op.name == "dye.mix" and rng.random() < 0.3:
                op.attributes["hours"] = ir.IntegerAttr.get(ir.i32, 4)
            values += op.results
        d.sell([values[-1], *rng.sample(values, 2)])
        gen.func.return_()
    return function


@pytest.mark.slow
def test_seeded_programs_come_out_alike_with_their_locations(dye, mlir):
    source = program_source(mlir, HERE / "dye.td", [CppDialect("dye", "dye", "DyeDialect")], [], [])
    folders = [f"-I{folder}" for folder in (HERE, *mlir.include_dirs)]
    generated = mlir.run("mlir-tblgen", ["-gen-rewriters", *folders, HERE / "dye_patterns.td"])
    source = source.replace("int main(", f"{PASS % generated.stdout}\nint main(")
    program = compile_program(mlir, source, "the patterns")

    rng, applied = random.Random(0), Counter()

    def counting(pattern):
        def counted(op, rewriter):
            pattern(op, rewriter)
            applied[pattern.name] += op.block is None

        return rewrite.Pattern(counted, pattern.benefit, pattern.roots[0])

    patterns = rewrite.RewritePatternSet(map(counting, dye.dye_patterns.PATTERNS))
    options = {"generic": True, "debug_info": True, "local_scope": True}
    texts = [random_function(dye, rng, n).get_asm(**options) for n in range(3000)]
    flags = ["--apply", "--split-input-file", "--mlir-print-op-generic", "--mlir-print-debuginfo"]
    result = toolchain.run_program(program, flags, input=f"\n{ir.SPLIT_MARKER}\n".join(texts))
    assert result.ok, result.describe()
    for text, expected in zip(texts, result.stdout.split(ir.SPLIT_MARKER), strict=True):
        module = dye.parse(text)
        rewrite.apply_patterns_greedily(module, patterns)
        ours, theirs = (
            each.regions[0].blocks[0].operations[0].get_asm(debug_info=True, local_scope=True)
            for each in (module, dye.parse(expected))
        )
        assert ours == theirs, dye.parse(text)
    assert dye.dye_patterns.LEFT_OUT == []
    assert [each.name for each in dye.dye_patterns.PATTERNS if not applied[each.name]] == []
