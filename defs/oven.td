// The dialect of the tutorial. All of it is declarative.
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Oven_Dialect : Dialect {
  let name = "oven";
  let cppNamespace = "::oven";
  let summary = "Baking trays of things";
  let useDefaultTypePrinterParser = 1;
}

def Oven_Heat : I32EnumAttr<"Heat", "where the heat comes from", [
  I32EnumAttrCase<"Even", 0, "even">,
  I32EnumAttrCase<"Grill", 1, "grill">,
]> {
  let cppNamespace = "::oven";
}

def Oven_TrayType : TypeDef<Oven_Dialect, "Tray"> {
  let mnemonic = "tray";
  let summary = "a tray";
  let description = "A tray with room for `$slots` things.";
  let parameters = (ins "unsigned":$slots);
  let assemblyFormat = "`<` $slots `>`";
}

def Oven_BakeOp : Op<Oven_Dialect, "bake", [AllTypesMatch<["tray", "baked"]>]> {
  let summary = "Bake a tray";
  let description = [{
    Bakes `$tray` for `$minutes`, at `$degrees` if that is given.

    ```mlir
    %baked = oven.bake %tray for 20 at %degrees with grill : !oven.tray<12>
    ```
  }];
  let arguments = (ins Oven_TrayType:$tray,
                       ConfinedAttr<I32Attr, [IntPositive]>:$minutes,
                       Optional<F32>:$degrees,
                       DefaultValuedAttr<Oven_Heat, "Heat::Even">:$heat);
  let results = (outs Oven_TrayType:$baked);
  let assemblyFormat = [{
    $tray `for` $minutes (`at` $degrees^)? (`with` $heat^)? attr-dict `:` qualified(type($tray))
  }];
}
