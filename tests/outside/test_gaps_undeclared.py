"""`tdconv gaps` on what only C++ declares, and on functions and loops with words of their own."""

import pytest

import tdconv
from tdconv import ir
from tests.support.definitions import write_kiln
from tests.support.programs import mlir_opt

DEFINITIONS = """
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/FunctionInterfaces.td"
class Cpp<string name, list<Trait> traits = []> : Kiln_Op<name, traits> {
  let hasCustomAssemblyFormat = 1;
}
defvar Holds = DeclareOpInterfaceMethods<OpAsmOpInterface, ["getDefaultDialect"]>;
def Timer : Type<CPred<"::llvm::isa<::kiln::EggTimerType>($_self)">>,
            BuildableType<"$_builder.getType<::kiln::EggTimerType>()">;
def Heat : I32EnumAttr<"Heat", "", [I32EnumAttrCase<"Low", 0, "low">,
    I32EnumAttrCase<"Red", 1, "red">, I32EnumAttrCase<"White", 2, "white">]>;
def Tray : TypeDef<Kiln, "Tray"> {
  let mnemonic = "tray"; let parameters = (ins "::mlir::Type":$of);
  let assemblyFormat = "`<` $of `>`";
}
class Room<string name, list<Trait> traits> : Kiln_Op<name, traits # [NoTerminator]> {
  let regions = (region AnyRegion:$body); let assemblyFormat = "$body attr-dict";
}
def ShedOp : Room<"shed", [Holds]>;
def CornerOp : Room<"corner", [Holds]>;
def YardOp : Room<"yard", [OpAsmOpInterface]>;
def StartOp : Kiln_Op<"start"> { let results = (outs Timer:$t); let assemblyFormat = "attr-dict"; }
def EndOp : Kiln_Op<"end", [Terminator]> { let assemblyFormat = "attr-dict"; }
def TakeOp : Kiln_Op<"take", [TypesMatchWith<"", "pot", "tray", "getTrayTypeFor($_self)">,
                              TypesMatchWith<"", "pot", "at", "getI16Like($_self)">]> {
  let arguments = (ins Tray:$tray, AnyType:$at); let results = (outs AnyType:$pot);
  let assemblyFormat = "$tray `,` $at attr-dict `:` type($pot)";
}
def RecipeOp : Cpp<"recipe", [FunctionOpInterface]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
    DefaultValuedAttr<Heat, "Heat::Low">:$heat, UnitAttr:$secret, OptionalAttr<I64Attr>:$hours,
    OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
}
def HabitOp : Cpp<"habit", [FunctionOpInterface]> { let regions = (region AnyRegion:$body); }
def GridOp : Cpp<"grid", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<Index>:$from, Variadic<Index>:$upto, I64Attr:$lanes);
  let regions = (region SizedRegion<1>:$body);
}
def SoakOp : Cpp<"soak"> {
  let arguments = (ins Variadic<Timer>:$after);
  let results = (outs Timer:$done, Variadic<AnyType>:$pots);
  let regions = (region SizedRegion<1>:$body);
}
"""
BODY = "{\n kiln.end\n}"
CHUNKS = {
    "bare": "kiln.shed {\n corner {\n %0 = start\n }\n}",
    "prefixed": "kiln.yard {\n %0 = kiln.start\n kiln.shed {\n %1 = start\n }\n}",
    "timer": f"kiln.recipe @r(%t: !kiln.egg_timer) {BODY}",
    "red": f"kiln.recipe red @r(%a: i32 {{kiln.x}}) -> f32 {BODY}",
    "white": "kiln.recipe private white @r(i32)",
    "secret": f"kiln.recipe @r() secret {BODY}",
    "hours": f"kiln.recipe @r() hours(3) attributes {{kiln.old}} {BODY}",
    "habit": f"kiln.habit @h(%a: i32 {{kiln.x}}) -> (f32 {{kiln.y}}) {BODY}",
    "grid": "kiln.recipe @r(%a: index, %b: index) {\n"
    f"kiln.grid (%i, %j) = (%a, %a) to (%b, %b) [4] {BODY}\n kiln.end\n}}",
    "soak": f"%0 = kiln.soak {BODY}\n%1:2 = kiln.soak [%0] -> f32 {BODY}",
    "take": "kiln.recipe @r(%a: !kiln.tray<f32>, %i: i16) {\n"
    "%0 = kiln.take %a, %i : f32\n kiln.end\n}",
}


@pytest.fixture(scope="module")
def found(tmp_path_factory, tdconv_cli):
    folder = tmp_path_factory.mktemp("undeclared")
    write_kiln(folder, DEFINITIONS)
    (folder / "tests.mlir").write_text("\n// -----\n".join(CHUNKS.values()))
    report = tdconv_cli("gaps", "kiln.td", "--corpus=.", "--write=found.py", cwd=folder)
    assert "11 of 11 chunks (100.0%) parse" in report.stdout, report.stdout + report.stderr
    return tdconv.load(folder / "kiln.td", counterparts=[folder / "found.py"])


def the(gen, chunk, name):
    return [op for op in gen.parse(CHUNKS[chunk]).walk() if op.name == f"kiln.{name}"][-1]


def test_only_ops_that_hold_bare_ones_have_a_default_dialect(found):
    rooms = found.kiln.ShedOp, found.kiln.CornerOp, found.kiln.YardOp
    assert [each.DEFAULT_DIALECT for each in rooms] == ["kiln", "kiln", ""]


def test_a_type_that_no_file_defines_is_built_and_checked(found):
    assert str(the(found, "bare", "start").result.type) == "!kiln.egg_timer"
    with pytest.raises(ir.VerificationError, match="result 't'"):
        found.parse('%0 = "kiln.start"() : () -> i32')


def test_a_stale_test_does_not_let_a_dialect_have_any_type(tmp_path, tdconv_cli):
    write_kiln(tmp_path, DEFINITIONS)
    (tmp_path / "old.mlir").write_text("func.func private @f(!kiln.hourglass)")
    report = tdconv_cli("gaps", "kiln.td", "--corpus=.", cwd=tmp_path).stdout
    assert "1 like old.mlir:1:28: unknown type `hourglass`" in report


def test_the_words_of_different_uses_make_one_format(found):
    op = found.parse("kiln.recipe private red @all() secret hours(2)").body.operations[0]
    assert (op.heat, op.secret, op.hours) == ("red", True, 2)
    plain = the(found, "timer", "recipe")
    assert (plain.heat, plain.secret, plain.hours) == ("low", False, None)


def test_a_function_needs_no_fields(found):
    assert "kiln.habit @h(%arg0: i32 {kiln.x}) -> (f32 {kiln.y}) {" in str(
        the(found, "habit", "habit")
    )


def test_values_and_types_go_to_their_fields(found):
    grid, soak = the(found, "grid", "grid"), the(found, "soak", "soak")
    assert [len(grid.body.blocks[0].arguments), len(grid.upto), grid.lanes] == [2, 2, 4]
    assert [str(each.type) for each in soak.results] == ["!kiln.egg_timer", "f32"]


@pytest.mark.parametrize("chunk", CHUNKS)
def test_each_keeps_its_custom_form_and_its_meaning(found, chunk):
    module = found.parse(CHUNKS[chunk])
    generic = module.get_asm(generic=True)
    assert '"kiln.' not in str(module)
    assert found.parse(str(module)).get_asm(generic=True) == generic
    mlir_opt(generic, "--allow-unregistered-dialect")
