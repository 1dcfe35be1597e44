// A dialect with no C++ files that uses every directive of the declarative assembly format, so that
// `tdconv conform defs/forms.td --build-oracle` checks each against the code of mlir-tblgen.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/Properties.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Forms_Dialect : Dialect {
  let name = "forms";
  let cppNamespace = "::forms";
  let summary = "Every directive of the assembly format";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

def Forms_Side : I32EnumAttr<"Side", "a side", [
    I32EnumAttrCase<"Left", 0, "left">,
    I32EnumAttrCase<"Right", 1, "right">,
    I32EnumAttrCase<"Top", 5, "top">]> {
  let cppNamespace = "::forms";
}

def Forms_Shade : I32EnumAttr<"Shade", "a shade", [
    I32EnumAttrCase<"Dark", 0, "dark">,
    I32EnumAttrCase<"Light", 1, "light">]> {
  let cppNamespace = "::forms";
  let genSpecializedAttr = 0;
}

def Forms_Access : I32BitEnumAttr<"Access", "kinds of access", [
    I32BitEnumAttrCaseNone<"None", "none">,
    I32BitEnumAttrCaseBit<"Read", 0, "read">,
    I32BitEnumAttrCaseBit<"Write", 1, "write">]> {
  let cppNamespace = "::forms";
  let genSpecializedAttr = 0;
}

def Forms_ShadeAttr : EnumAttr<Forms_Dialect, Forms_Shade, "shade"> {
  let assemblyFormat = "`<` $value `>`";
}
def Forms_AccessAttr : EnumAttr<Forms_Dialect, Forms_Access, "access">;

def Forms_SpanAttr : AttrDef<Forms_Dialect, "Span"> {
  let mnemonic = "span";
  let parameters = (ins "int64_t":$from, "int64_t":$to, DefaultValuedParameter<"int64_t", "1">:$by,
                        OptionalParameter<"::mlir::StringAttr">:$unit);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Forms_LabelAttr : AttrDef<Forms_Dialect, "Label"> {
  let mnemonic = "label";
  let parameters = (ins StringRefParameter<>:$text, "bool":$bold, Forms_SpanAttr:$span);
  let assemblyFormat = "`<` $text `,` struct($bold) `at` qualified($span) `>`";
}

def Forms_GridType : TypeDef<Forms_Dialect, "Grid"> {
  let mnemonic = "grid";
  let parameters = (ins ArrayRefParameter<"int64_t">:$sizes, "::mlir::Type":$cell,
                        OptionalParameter<"::mlir::Attribute">:$note);
  let assemblyFormat = "`<` `[` $sizes `]` `of` $cell (`with` $note^) : (`plain`)? `>`";
}

def Forms_PairType : TypeDef<Forms_Dialect, "Pair"> {
  let mnemonic = "pair";
  let parameters = (ins "::mlir::Type":$first, "unsigned":$count);
  let assemblyFormat = "`<` params `>`";
}

def Forms_LinkType : TypeDef<Forms_Dialect, "Link"> {
  let mnemonic = "link";
  let parameters = (ins "::mlir::Type":$target);
  let assemblyFormat = "`to` $target";
}

class Forms_Op<string mnemonic, list<Trait> traits = []> : Op<Forms_Dialect, mnemonic, traits>;

def Forms_SubtractOp : Forms_Op<"subtract", [AllTypesMatch<["lhs", "rhs", "difference"]>]> {
  let summary = "Variables, literals, an enum, a default and an inferred type";
  let arguments = (ins AnySignlessInteger:$lhs, AnySignlessInteger:$rhs, Forms_Side:$side,
                       DefaultValuedAttr<I32Attr, "7">:$bias, OptionalAttr<StrAttr>:$note);
  let results = (outs AnySignlessInteger:$difference);
  let assemblyFormat = "$side $rhs `from` $lhs (`plus` $bias^)? attr-dict `:` type($lhs)";
}

def Forms_CallOp : Forms_Op<"call"> {
  let summary = "operands, results, functional-type and attr-dict-with-keyword";
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = [{
    $callee `(` operands `)` attr-dict-with-keyword `:` functional-type(operands, results)
  }];
}

def Forms_SpacesOp : Forms_Op<"spaces"> {
  let summary = "Whitespace, punctuation and qualified";
  let arguments = (ins Forms_GridType:$grid, Forms_PairType:$pair, Forms_SpanAttr:$span,
                       Forms_LabelAttr:$label);
  let assemblyFormat = [{
    $grid `` `*` ` ` `[` $pair `]` `\n` `->` $span `+` qualified($label) `?` attr-dict
    `:` type($grid) `=` qualified(type($pair))
  }];
}

def Forms_ChooseOp : Forms_Op<"choose", [AttrSizedOperandSegments]> {
  let summary = "Optional groups, with else branches and each kind of anchor";
  let arguments = (ins Optional<AnyFloat>:$weight, Variadic<Index>:$indices, UnitAttr:$fast,
                       OptionalAttr<Forms_ShadeAttr>:$shade,
                       DefaultValuedOptionalAttr<I64Attr, "3">:$tries);
  let results = (outs Optional<I32>:$choice);
  let assemblyFormat = [{
    (`fast` $fast^) : (`slow`)? (`unweighted`) : ($weight^ `:` type($weight))?
    (`[` $indices^ `]`)? (`shade` $shade^)? (`tries` $tries^)? attr-dict (`->` type($choice)^)?
  }];
}

def Forms_ClausesOp : Forms_Op<"clauses", [AttrSizedOperandSegments]> {
  let summary = "oilist";
  let arguments = (ins Variadic<AnyType>:$shared, Optional<I1>:$guard, UnitAttr:$ordered,
                       OptionalAttr<Forms_AccessAttr>:$access, OptionalAttr<I64ArrayAttr>:$tile);
  let assemblyFormat = [{
    oilist(`shared` `(` $shared `:` type($shared) `)` | `if` `(` $guard `)` | `ordered` $ordered
           | `access` `(` $access `)` | `tile` $tile) attr-dict
  }];
}

def Forms_RowsOp : Forms_Op<"rows"> {
  let summary = "A nested variadic";
  let arguments = (ins VariadicOfVariadic<AnyInteger, "lengths">:$rows, DenseI32ArrayAttr:$lengths);
  let assemblyFormat = "`[` $rows `]` attr-dict `:` `[` type($rows) `]`";
}

def Forms_PropertiesOp : Forms_Op<"properties"> {
  let summary = "Properties in the format";
  let arguments = (ins I64Prop:$count, StringProp:$title, BoolProp:$on, UnitProp:$marked,
                       IntArrayProp<I32Prop>:$sizes, OptionalProp<I64Prop>:$limit,
                       DefaultValuedProp<I32Prop, "4">:$depth);
  let assemblyFormat = [{
    $count $title $on $sizes (`marked` $marked^)? (`limit` $limit^)? (`depth` $depth^)? attr-dict
  }];
}

def Forms_DictionaryOp : Forms_Op<"dictionary"> {
  let summary = "prop-dict";
  let arguments = (ins I32Prop:$shown, I64Prop:$count, OptionalAttr<F32Attr>:$ratio,
                       DefaultValuedProp<I32Prop, "4">:$depth);
  let assemblyFormat = "$shown prop-dict attr-dict";
}

def Forms_EndOp : Forms_Op<"end", [Terminator, HasParent<"ScopeOp">]> {
  let summary = "An implicit terminator";
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
  let builders = [OpBuilder<(ins), [{ (void)$_state; }]>];
}

def Forms_ScopeOp : Forms_Op<"scope", [SingleBlockImplicitTerminator<"EndOp">]> {
  let summary = "A region and an optional one";
  let regions = (region SizedRegion<1>:$main, AnyRegion:$cleanup);
  let assemblyFormat = "$main (`finally` $cleanup^)? attr-dict";
}

def Forms_RegionsOp : Forms_Op<"regions", [NoTerminator, SingleBlock]> {
  let summary = "regions";
  let regions = (region AnyRegion:$first, VariadicRegion<AnyRegion>:$others);
  let assemblyFormat = "attr-dict-with-keyword regions";
}

def Forms_FollowOp : Forms_Op<"follow", [NoTerminator, SingleBlock]> {
  let summary = "A region that starts a group, and a type that starts with a keyword";
  let arguments = (ins Forms_LinkType:$link);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$link ($body^)? `:` type($link) attr-dict";
}

def Forms_BranchOp : Forms_Op<"branch", [Terminator]> {
  let summary = "A successor and a list of them";
  let arguments = (ins Index:$flag);
  let successors = (successor AnySuccessor:$fallback, VariadicSuccessor<AnySuccessor>:$targets);
  let assemblyFormat = "$flag `[` $targets `]` `else` $fallback attr-dict";
}

def Forms_ForkOp : Forms_Op<"fork", [Terminator]> {
  let summary = "successors";
  let successors = (successor AnySuccessor:$one, AnySuccessor:$two);
  let assemblyFormat = "successors attr-dict";
}
