// A dialect whose ops have every kind of argument and result that a pattern can meet.
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/Properties.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Dye_Dialect : Dialect {
  let name = "dye";
  let cppNamespace = "::dye";
}

def Dye_Red : I32EnumAttrCase<"Red", 0, "red">;
def Dye_Blue : I32EnumAttrCase<"Blue", 1, "blue">;
def Dye_Hue : I32EnumAttr<"Hue", "a hue", [Dye_Red, Dye_Blue]> {
  let cppNamespace = "::dye";
}

class Dye_Op<string mnemonic, dag inputs, dag outputs, list<Trait> traits = []>
    : Op<Dye_Dialect, mnemonic, !listconcat([Pure], traits)> {
  let arguments = inputs;
  let results = outputs;
}
class Dye_Alike<string mnemonic, dag inputs>
    : Dye_Op<mnemonic, inputs, (outs AnyInteger:$out), [SameOperandsAndResultType]>;

def Dye_DropOp : Dye_Op<"drop", (ins AnyAttr:$value), (outs AnyInteger:$out),
                        [ConstantLike, FirstAttrDerivedResultType]> {
  let hasFolder = 1;
  let extraClassDefinition = [{
    ::mlir::OpFoldResult $cppClass::fold(FoldAdaptor) { return getValue(); }
  }];
}
def Dye_RinseOp : Dye_Alike<"rinse", (ins AnyInteger:$cloth)>;
def Dye_DryOp : Dye_Alike<"dry", (ins AnyInteger:$cloth)>;
def Dye_WaxOp : Dye_Alike<"wax", (ins AnyInteger:$cloth)>;
def Dye_MixOp : Dye_Alike<"mix", (ins AnyInteger:$lhs, AnyInteger:$rhs)>;
def Dye_LayerOp : Dye_Alike<"layer", (ins AnyInteger:$lhs, AnyInteger:$rhs)>;
def Dye_SoakOp : Dye_Alike<"soak", (ins AnyInteger:$cloth, I32Attr:$hours)>;
def Dye_TintOp : Dye_Alike<"tint", (ins AnyInteger:$cloth, Dye_Hue:$hue)>;
def Dye_PrintOp : Dye_Alike<"print", (ins
  AnyInteger:$cloth, OptionalAttr<StrAttr>:$motif, DefaultValuedOptionalAttr<I32Attr, "2">:$coats,
  UnitAttr:$glossy)>;
def Dye_BoilOp : Dye_Alike<"boil", (ins AnyInteger:$cloth, I64Prop:$heat)>;
def Dye_CutOp : Dye_Op<"cut", (ins AnyInteger:$cloth), (outs AnyInteger:$out)>;
def Dye_WeighOp : Dye_Op<"weigh", (ins AnyInteger:$cloth), (outs I32:$out)>;
def Dye_PileOp : Dye_Op<"pile", (ins Variadic<AnyInteger>:$cloths), (outs I32:$out)>;
def Dye_BaleOp : Dye_Op<"bale", (ins Variadic<AnyInteger>:$cloths, Variadic<I32>:$cords),
                        (outs I32:$out), [AttrSizedOperandSegments]>;
def Dye_TieOp : Dye_Op<"tie", (ins AnyInteger:$cloth, Optional<I32>:$cord), (outs I32:$out)>;
def Dye_TearOp : Dye_Op<"tear", (ins I32:$cloth), (outs I32:$left, I32:$right)>;
def Dye_FoldOp : Dye_Op<"fold", (ins I32:$cloth), (outs I32:$left, I32:$right)>;
def Dye_ShredOp : Dye_Op<"shred", (ins I32:$cloth), (outs Variadic<I32>:$strips)>;
def Dye_FrayOp : Dye_Op<"fray", (ins I32:$cloth), (outs Variadic<I32>:$strips)>;

def Dye_SellOp : Op<Dye_Dialect, "sell"> { let arguments = (ins Variadic<AnyInteger>:$cloths); }
def Dye_ShowOp : Op<Dye_Dialect, "show"> { let arguments = (ins AnyInteger:$cloth); }
