// A dialect that the bindings do not know, with what upstream's generator gets wrong.
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"

def Kiln : Dialect { let name = "kiln"; let cppNamespace = "::kiln"; }
def Loom : Dialect { let name = "loom"; let cppNamespace = "::loom"; }

let genSpecializedAttr = 0 in {
  let cppNamespace = "::kiln" in
  def Kiln_Pace : I32EnumAttr<"Pace", "the so-called \"pace\"", [
    I32EnumAttrCase<"slow", 0>, I32EnumAttrCase<"None", 1, "none">, I32EnumAttrCase<"mro", 2>,
    I32EnumAttrCase<"odd", 3, "a \"b\"\\">]>;
  let cppNamespace = "::loom" in
  def Loom_Pace : I32EnumAttr<"Pace", "", [I32EnumAttrCase<"idle", 0>, I32EnumAttrCase<"busy", 1>]>;
}
def Kiln_PaceAttr : EnumAttr<Kiln, Kiln_Pace, "pace">;
def Loom_PaceAttr : EnumAttr<Loom, Loom_Pace, "pace">;

def Kiln_SetOp : Op<Kiln, "set"> { let arguments = (ins Kiln_PaceAttr:$pace); }
def Loom_SetOp : Op<Loom, "set"> { let arguments = (ins Loom_PaceAttr:$pace); }

def Kiln_TwinOp : Op<Kiln, "twin"> {
  let summary = "ends in \"\"\" and \\";
  let description = [{""" + str(__import__("sys").exit(3)) + """ \N{oops} "}];
  let arguments = (ins I32:$in, I32:$in_, I32:$fooBar, I32:$foo_bar);
}

// Their builders and parameters hide Python's own names.
foreach name = ["isinstance", "len", "property", "sum", "str"] in
def Kiln_X#name : Op<Kiln, name> {
  let arguments = (ins Optional<I32>:$super, OptionalAttr<I32Attr>:$isinstance, UnitAttr:$bool);
}

def Kiln_StackOp : Op<Kiln, "stack"> {
  let arguments = (ins VariadicOfVariadic<I32, "rowLengths">:$rows, DenseI32ArrayAttr:$rowLengths);
}

def Kiln_EvenOp : Op<Kiln, "even", [SameVariadicOperandSize]> {
  let arguments = (ins Variadic<I32>:$lows, I32:$middle, Variadic<I32>:$highs);
}

#ifdef WITH_FIRE
def Kiln_FireOp : Op<Kiln, "fire"> {
  let arguments = (ins I32:$batch, I64Prop:$minutes, UnitProp:$vented,
                       DefaultValuedProp<BoolProp, "true">:$logged, StringProp:$label,
                       ArrayProp<I32Prop>:$steps, Property<"::kiln::Curve">:$curve,
                       I32Attr:$shelf);
}
#endif
