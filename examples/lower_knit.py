"""Lower the dialect of knit.td to arith and scf, with patterns from TableGen and from Python."""

from pathlib import Path

import tdconv
from tdconv import ir, rewrite

gen = tdconv.load(Path(__file__).with_name("knit.td"), "scf")
arith, knit, scf = gen.arith, gen.knit, gen.scf

PROGRAM = """
func.func @f(%x: i32, %n: i32) -> i32 {
  %two = arith.constant 2 : i32
  %0 = knit.power %x, %two
  %1 = knit.max %0, %0
  %2 = knit.power %1, %n
  %3 = knit.max %2, %x
  return %3 : i32
}
"""


def lower_power(op: knit.PowerOp, rewriter: rewrite.PatternRewriter) -> None:
    """A loop needs a region, which TableGen's patterns cannot build."""
    zero, one = (arith.constant(ir.IntegerAttr.get(ir.i32, n)) for n in (0, 1))
    loop = scf.ForOp.create(zero, op.exponent, one, [one])
    with ir.InsertionPoint(loop.body):
        scf.yield_([arith.muli(loop.inner_iter_args[0], op.base)])
    rewriter.replace_op(op, loop)


module = gen.parse(PROGRAM)
patterns = rewrite.RewritePatternSet(gen.knit_patterns.PATTERNS, lower_power)
rewrite.apply_patterns_greedily(module, patterns)
module.verify()
print(module)
