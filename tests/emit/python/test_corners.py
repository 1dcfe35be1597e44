"""Definitions that upstream's own Python generator gets wrong."""

import inspect

import pytest

import tdconv
from tdconv import ir
from tdconv.emit.python.scope import names
from tdconv.ir import opdef
from tests.support.definitions import load_kiln


def values(count, type=ir.i32):
    return ir.Block([type] * count).arguments


def generic(op):
    return op.get_asm(generic=True, local_scope=True).strip()


def test_signature_does_not_depend_on_an_include(tmp_path):
    path = tmp_path / "flip.td"
    path.write_text("""include "mlir/IR/OpBase.td"
#ifdef INFER
include "mlir/Interfaces/InferTypeOpInterface.td"
#endif
def Kiln : Dialect { let name = "kiln"; }
def Kiln_BlendOp : Op<Kiln, "blend"> {
  let arguments = (ins F32:$hot, F32:$cold);
  let results = (outs F32:$mix);
}""")
    plain, inferring = (tdconv.load(path, defines=defines).kiln for defines in ([], ["INFER"]))
    assert str(inspect.signature(plain.blend)) == str(inspect.signature(inferring.blend))
    assert plain.blend(*values(2, ir.f32)).type is ir.f32


def test_each_dialect_has_its_own_enum(tmp_path):
    gen = load_kiln(
        tmp_path,
        """def Loom : Dialect { let name = "loom"; let cppNamespace = "::loom"; }
        let genSpecializedAttr = 0 in {
        let cppNamespace = "::kiln" in
          def KP : I32EnumAttr<"Pace", "", [I32EnumAttrCase<"slow", 0>]>;
        let cppNamespace = "::loom" in
          def LP : I32EnumAttr<"Pace", "", [I32EnumAttrCase<"idle", 0>]>;
        }
        def KA : EnumAttr<Kiln, KP, "pace">;  def LA : EnumAttr<Loom, LP, "pace">;""",
    )
    assert str(gen.kiln.PaceAttr(gen.kiln.Pace.slow)) == "#kiln<pace slow>"
    assert gen.parse_attribute("#loom<pace idle>").value is gen.loom.Pace.idle


def test_properties_are_set_read_printed_and_parsed(tmp_path):
    gen = load_kiln(
        tmp_path,
        """def Kiln_FireOp : Kiln_Op<"fire"> {
          let arguments = (ins I64Prop:$minutes, UnitProp:$vented,
                               DefaultValuedProp<BoolProp, "true">:$logged, I32Attr:$shelf);
        }""",
    )
    op = gen.kiln.fire(90, 2, vented=True)
    assert (op.minutes, op.vented, op.logged, op.shelf) == (90, True, True, 2)
    op.logged = False
    text = (
        '"kiln.fire"() <{logged = false, minutes = 90 : i64, shelf = 2 : i32, vented}> : () -> ()'
    )
    assert generic(op) == text
    (parsed,) = gen.parse(text).body
    assert (parsed.minutes, parsed.vented, parsed.logged) == (90, True, False)
    with pytest.raises(ir.VerificationError, match="property 'minutes' is invalid"):
        gen.parse(text.replace("90 : i64", '"long"'))


def test_clashing_names_are_distinct(tmp_path):
    kiln = load_kiln(
        tmp_path,
        """def Kiln_BOp : Kiln_Op<"b"> { let arguments = (ins I32:$in, I32:$in_, I32:$loc); }
        def Glaze : I32EnumAttr<"Glaze", "",
          [I32EnumAttrCase<"None", 0>, I32EnumAttrCase<"mro", 1>]>;
        def Kiln_Any : Kiln_Op<"isinstance"> {
          let arguments = (ins AnyInteger:$int, I32Attr:$list, StrAttr:$str,
                               Variadic<I32>:$Sequence);
          let assemblyFormat = "$int $list $str `(` $Sequence `)` attr-dict `:` type($int)";
        }""",
    ).kiln
    a, b, c = values(3)
    op = kiln.b(a, b, c)
    assert (op.in__, op.in_, op.loc_) == (a, b, c)
    assert [case.name for case in kiln.Glaze] == ["None_", "mro_"]
    op = kiln.isinstance(a, 1, "x", [b])
    op.verify_definition()
    assert (op.int, op.list, op.str, op.sequence) == (a, 1, "x", [b])


def test_nested_variadics_and_optional_results(tmp_path):
    kiln = load_kiln(
        tmp_path,
        """def Kiln_StackOp : Kiln_Op<"stack"> {
          let arguments = (ins VariadicOfVariadic<I32, "rowLengths">:$rows,
                               DenseI32ArrayAttr:$rowLengths);
        }
        def Kiln_SoakOp : Kiln_Op<"soak"> { let results = (outs Optional<I32>:$peak); }""",
    ).kiln
    a, b, c = values(3)
    op = kiln.stack([[a, b], [], [c]])
    assert (op.rows, op.row_lengths) == ([[a, b], [], [c]], [2, 0, 1])
    op.rows = [[c]]
    assert (op.operands, op.row_lengths) == ((c,), [1])
    assert kiln.SoakOp().peak is None
    assert kiln.soak(result_type=ir.i32).type is ir.i32


HOSTILE = [
    '"""\nraise SystemExit\n"""',
    "back\\slash\\",
    'ends in a quote"',
    "{0} {} ''' \t \x0c é \u2028 \r raise SystemExit",
]


@pytest.mark.parametrize("text", HOSTILE)
def test_text_stays_text(tmp_path, text):
    literal = (
        text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\t", "\\t")
    )
    literal = f'"{literal}"'.replace("\r", "")
    text = text.replace("\r", "")
    cpp = '"' + literal.replace("\\", "\\\\").replace('"', '\\"') + '"'
    gen = load_kiln(
        tmp_path,
        f"""def E : I32EnumAttr<{literal}, {literal}, [I32EnumAttrCase<{literal}, 0, {literal}>]>;
        def T : TypeDef<Kiln, "T"> {{ let mnemonic = "t"; let summary = {literal}; }}
        def Kiln_AOp : Kiln_Op<"a", [PredOpTrait<{literal}, CPred<"false">>]> {{
          let summary = {literal};
          let description = {literal};
          let arguments = (ins Arg<Optional<Type<CPred<"false">, {literal}>>, {literal}>:$x,
                               DefaultValuedAttr<StrAttr, {cpp}>:$label);
        }}
        def Kiln_BOp : Kiln_Op<{literal}>;""",
    )
    assert gen.kiln.a().label == text
    assert text.split()[0] in gen.kiln.AOp.__doc__
    assert gen.DIALECTS.op_class("kiln." + text) is gen.kiln.BOp
    with pytest.raises(ir.VerificationError, match="failed to verify that"):
        gen.kiln.a().verify()


def test_dialect_name_stays_inside_the_output(tmp_path, tdconv_cli):
    (tmp_path / "x.td").write_text(
        'include "mlir/IR/OpBase.td"\ndef D : Dialect { let name = "../../up"; }'
    )
    assert tdconv_cli("generate", tmp_path / "x.td", "-o", tmp_path / "a" / "gen").returncode == 0
    assert {path.parent for path in tmp_path.rglob("*.py")} == {tmp_path / "a" / "gen"}


def test_reserved_names_cover_what_every_op_and_definition_has():
    """A member that is missing here would be hidden by an accessor; a new one renames some."""

    def public(cls):
        return {name for name in dir(cls) if name.islower() and not name.startswith("_")}

    # These came after the first release, and reserving them would rename a user's accessors.
    later = {"replace_all_uses_with", "is_structurally_equivalent"}
    assert public(opdef.Op) - later <= names.RESERVED_IN_OPS
    assert (
        public(opdef.TypeDefinition) | public(opdef.AttributeDefinition)
        <= names.RESERVED_IN_DEFINITIONS
    )


def test_out_of_tree_habits_cost_only_what_needs_them(tmp_path):
    gen = load_kiln(
        tmp_path,
        """def Odd : Type<And<[AnyInteger.predicate, CPred<"isOdd($_self) @ 3">]>, "odd integer">;
        def Mine : NativeOpTrait<"Mine"> { let cppNamespace = "::kiln"; }
        class Derived<string mnemonic> : Kiln_Op<mnemonic, [Mine]>;
        def Handle : AttrOrTypeParameter<"::kiln::Handle", "">;
        def Box : TypeDef<Kiln, "Box"> {
          let mnemonic = "box";
          let parameters = (ins Handle:$h);
          let assemblyFormat = "`<` $h `>`";
        }
        def Kiln_AOp : Derived<"a"> {
          let arguments = (ins Odd:$x);  let results = (outs Box:$box);
          let assemblyFormat = "$x attr-dict `:` type($x) `->` type($box)";
        }
        def Kiln_BOp : Derived<"b"> { let hasCustomAssemblyFormat = 1; }""",
    )
    text = "func.func @f(%arg0: {0}) {{\n    %0 = kiln.a %arg0 : {0} -> <7 @ x>\n    return\n  }}"
    assert text.format("i4") in str(gen.parse(text.format("i4")))
    with pytest.raises(ir.VerificationError, match="must be odd integer"):
        gen.parse(text.format("f32"))
    with pytest.raises(tdconv.SourceError, match=r"for want of a counterpart of its C\+\+ parser"):
        gen.parse("kiln.b")
    assert '"kiln.b"() : () -> ()' in str(gen.parse('"kiln.b"() : () -> ()'))


def test_an_unwritten_type_that_is_not_the_built_one_prints_generically(tmp_path):
    gen = load_kiln(
        tmp_path,
        """def Count : Type<AnyInteger.predicate>, BuildableType<"$_builder.getI32Type()">;
        def Kiln_LoadOp : Kiln_Op<"load"> {
          let arguments = (ins Count:$pots);
          let assemblyFormat = "$pots attr-dict";
        }""",
    )
    usual, wide = (gen.kiln.load(*values(1, type)) for type in (ir.i32, ir.i64))
    assert str(usual).startswith("kiln.load ")
    assert str(wide).startswith('"kiln.load"(')


@pytest.mark.parametrize(("traits", "prefix"), [("OpAsmOpInterface", ""), ("", "kiln.")])
def test_a_default_dialect_needs_the_interface(tmp_path, traits, prefix):
    gen = load_kiln(
        tmp_path,
        """include "mlir/IR/OpAsmInterface.td"
        def Kiln_DoneOp : Kiln_Op<"done", [Terminator]> { let assemblyFormat = "attr-dict"; }
        def Kiln_BatchOp : Kiln_Op<"batch", [TRAITS]> {
          let regions = (region AnyRegion:$body);
          let assemblyFormat = "$body attr-dict";
          let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "kiln"; } }];
        }""".replace("TRAITS", traits),
    )
    assert f" {prefix}done\n" in str(gen.parse("kiln.batch { kiln.done }"))


def test_an_attribute_that_lists_types_is_a_range_of_them(tmp_path):
    gen = load_kiln(
        tmp_path,
        """
        def Shelves : ArrayOfAttr<Kiln, "Shelves", "shelves", "::mlir::Type">;
        def Rack : TypeDef<Kiln, "Rack"> {
          let mnemonic = "rack";
          let parameters = (ins "ShelvesAttr":$shelves);
          let assemblyFormat = "`<` $shelves `>`";
        }
        def Kiln_StackOp : Kiln_Op<"stack", [RangedTypesMatchWith<"the pots fit", "rack", "pots",
            "::llvm::cast<RackType>($_self).getShelves()">]> {
          let arguments = (ins Variadic<AnyType>:$pots);
          let results = (outs Rack:$rack);
          let assemblyFormat = "$pots attr-dict `:` type($rack)";
        }
        """,
    )
    module = gen.parse("%0 = kiln.stack %a, %b : <[i32, f32]>", invent_values=True)
    (stack,) = module.walk(gen.kiln.StackOp)
    assert [pot.type for pot in stack.pots] == [ir.i32, ir.f32]
    stack.pots = stack.pots[::-1]
    with pytest.raises(ir.VerificationError, match="the pots fit"):
        stack.verify()
