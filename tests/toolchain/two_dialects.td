// Two dialects with an enum, attributes and types each way round, and an upstream attribute.
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Oven : Dialect {
  let name = "oven";
  let cppNamespace = "::kitchen::oven";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

def Sink : Dialect {
  let name = "sink";
  let cppNamespace = "sink";
  let useDefaultTypePrinterParser = 1;
}

def Heat : I32EnumAttr<"Heat", "heat",
    [I32EnumAttrCase<"Low", 0, "low">, I32EnumAttrCase<"High", 1, "high">]> {
  let cppNamespace = "::kitchen::oven";
  let genSpecializedAttr = 0;
}
def HeatAttr : EnumAttr<Oven, Heat, "heat">;

def Tray : TypeDef<Oven, "Tray"> {
  let mnemonic = "tray";
  let parameters = (ins "unsigned":$slots);
  let assemblyFormat = "`<` $slots `>`";
}

def Rack : AttrDef<Oven, "Rack"> {
  let mnemonic = "rack";
  let parameters = (ins Tray:$tray);
  let assemblyFormat = "`<` qualified($tray) `>`";
}

def Water : TypeDef<Sink, "Water"> { let mnemonic = "water"; }

def BakeOp : Op<Oven, "bake", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins Tray:$tray, HeatAttr:$heat, OptionalAttr<Arith_FastMathAttr>:$fast);
  let results = (outs Tray:$done);
  let assemblyFormat = "$heat $tray attr-dict `:` qualified(type($tray))";
}

#ifdef WITH_POUR
def PourOp : Op<Sink, "pour"> {
  let results = (outs Water:$water);
  let assemblyFormat = "attr-dict";
}
#endif
