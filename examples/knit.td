// A small dialect of counting, and the patterns that lower most of it.
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

def Knit_Dialect : Dialect { let name = "knit"; }
class Knit_Op<string name> : Op<Knit_Dialect, name, [Pure, SameOperandsAndResultType]> {
  let results = (outs I32:$out);
  let assemblyFormat = "operands attr-dict";
}
def Knit_SquareOp : Knit_Op<"square"> { let arguments = (ins I32:$x); }
def Knit_MaxOp : Knit_Op<"max"> { let arguments = (ins I32:$a, I32:$b); }
def Knit_PowerOp : Knit_Op<"power"> { let arguments = (ins I32:$base, I32:$exponent); }

defvar Wraps = ConstantEnumCase<Arith_IntegerOverflowAttr, "none">;
def LowerSquare : Pat<(Knit_SquareOp $x), (Arith_MulIOp $x, $x, Wraps)>;
def LowerMax : Pat<(Knit_MaxOp $a, $b), (Arith_MaxSIOp $a, $b)>;
def MaxOfOne : Pat<(Knit_MaxOp $a, $a), (replaceWithValue $a), [], [], (addBenefit 1)>;
def SquareByPower : Pat<(Knit_PowerOp $x, (Arith_ConstantOp ConstantAttr<I32Attr, "2">)),
                        (Knit_SquareOp $x)>;
