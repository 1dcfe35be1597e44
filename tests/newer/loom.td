// One use of each form that came with MLIR 23 and 24.

include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"

// With STAND_IN, this file declares what it uses of 24, so that 23's files can serve as 24's.
#ifdef STAND_IN
class EnumAttrParameter<EnumAttr wrapped>
    : AttrParameter<wrapped.cppNamespace # "::" # wrapped.cppClassName, ""> {
  EnumAttr attr = wrapped;
  Dialect dialect = wrapped.dialect;
}
class OptionalEnumAttrParameter<EnumAttr wrapped> : EnumAttrParameter<wrapped> {
  let defaultValue = cppStorageType # "()";
}
#endif

def Loom : Dialect {
  let name = "loom";
  let cppNamespace = "::loom";
  let useDefaultAttributePrinterParser = 1;
#ifdef STAND_IN
  bit useStrictPropertiesInAssemblyFormat = 1;
#endif
}

class Loom_Op<string mnemonic, list<Trait> traits = []> : Op<Loom, mnemonic, traits> {
#ifdef STAND_IN
  bit hasCustomPropertiesPrinter = 0;
#endif
}

class Loom_EnumAttr<EnumInfo values, string name> : EnumAttr<Loom, values, name> {
#ifdef STAND_IN
  let assemblyFormat = "`<` $value `>`";
#endif
}

let cppNamespace = "::loom" in {
def Weave : I32Enum<"Weave", "a pattern", [I32EnumCase<"plain", 0>, I32EnumCase<"twill", 1>]>;
def Finish : I32BitEnum<"Finish", "treatments", [
    I32BitEnumCaseNone<"none">, I32BitEnumCaseBit<"wash", 0>, I32BitEnumCaseBit<"dye", 1>]> {
  let separator = ", ";
}
}
def WeaveAttr : Loom_EnumAttr<Weave, "weave">;
def FinishAttr : Loom_EnumAttr<Finish, "finish">;

def ClothAttr : AttrDef<Loom, "Cloth"> {
  let mnemonic = "cloth";
  let parameters = (ins ArrayRefParameter<"int">:$sizes,
                        OptionalEnumAttrParameter<FinishAttr>:$finish,
                        EnumAttrParameter<WeaveAttr>:$weave,
                        OptionalEnumAttrParameter<FinishAttr>:$last);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Loom_ThreadOp : Loom_Op<"thread"> {
  let arguments = (ins WeaveAttr:$weave, OptionalAttr<FinishAttr>:$finish);
  let assemblyFormat = "enum($weave)";
  let append assemblyFormat = " (`then` enum($finish)^)? attr-dict";
}

def Loom_BeatOp : Loom_Op<"beat"> {
  let arguments = (ins UnitAttr:$hard, OptionalAttr<I32Attr>:$times,
                       OptionalAttr<WeaveAttr>:$weave);
  let assemblyFormat = [{
    oilist<`,`>(`hard` $hard | `times` `=` $times | `as` $weave) attr-dict
  }];
}

def Loom_CutOp : Loom_Op<"cut"> {
  let arguments = (ins I32Attr:$length, UnitAttr:$straight, OptionalAttr<WeaveAttr>:$weave,
                       OptionalAttr<ClothAttr>:$cloth, DefaultValuedProp<I64Prop, "1">:$pieces);
  let assemblyFormat = "prop-dict attr-dict";
}

def Loom_ShiftOp : Loom_Op<"shift", [NoTerminator, SingleBlock]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}

def Loom_PassOp : Loom_Op<"pass", [NoTerminator, SingleBlock]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}

def Loom_StartOp : Loom_Op<"start", [HasAncestor<"ShiftOp">]> {
  let results = (outs Token:$done);
  let assemblyFormat = "attr-dict";
}

def Loom_WaitOp : Loom_Op<"wait", [TokenConsumerTrait]> {
  let arguments = (ins Token:$done);
  let assemblyFormat = "$done attr-dict";
}
