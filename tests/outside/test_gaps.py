"""`tdconv gaps` on a dialect whose syntax is all in C++."""

import re

import pytest
from click.testing import CliRunner

import tdconv
from tdconv import ir
from tdconv.cli import main
from tdconv.gaps.search import Search
from tests.support.definitions import write_kiln

DEFINITIONS = """
include "mlir/Interfaces/FunctionInterfaces.td"
class Cpp<string name, list<Trait> traits = []> : Kiln_Op<name, traits> {
  let hasCustomAssemblyFormat = 1;
}
def Glaze : I32EnumAttr<"Glaze", "", [I32EnumAttrCase<"matt", 0>, I32EnumAttrCase<"gloss", 1>]>;
def Rack : AttrDef<Kiln, "Rack"> {
  let mnemonic = "rack"; let hasCustomAssemblyFormat = 1;
  let parameters = (ins "int":$shelves, ArrayRefParameter<"int64_t">:$gapSizes);
}
def RecipeOp : Cpp<"recipe", [FunctionOpInterface, IsolatedFromAbove, NoTerminator]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
    OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
}
def DipOp : Cpp<"dip"> {
  let arguments = (ins AnyType:$pot, Glaze:$glaze, OptionalAttr<I64Attr>:$seconds);
  let results = (outs AnyType:$dipped);
}
def JoinOp : Kiln_Op<"join"> {
  let arguments = (ins AnyType:$a, AnyType:$b); let results = (outs AnyType:$c);
  let assemblyFormat = "$a `,` $b attr-dict `:` custom<Same>(type($a), type($b), type($c))";
}
def ShelfOp : Kiln_Op<"shelf"> {
  let arguments = (ins StrAttr:$title, TypeAttr:$type, OptionalAttr<AnyAttr>:$start);
  let assemblyFormat = "custom<Title>($title) custom<Start>($type, $start) attr-dict";
}
def OddOp : Kiln_Op<"odd"> {
  let arguments = (ins I64Attr:$count); let assemblyFormat = "custom<Tally>($count) attr-dict";
}
"""
BODIES = [
    "%0 = kiln.dip %x gloss : f32",
    "%0 = kiln.dip %x matt for 3 : f32\n%1 = kiln.join %0, %x : f32",
    "%0 = kiln.join %x, %y : (f32, i8) -> i1",
    "kiln.shelf @top : i32 = 4 : i32\nkiln.shelf @low : f32",
    "%0 = kiln.join %y, %y {on = #kiln.rack<gap_sizes = [1, 2], shelves = 3>} : i8",
    "kiln.odd one + one",
    "kiln.nothing // expected-error {{unknown}}",
]
CHUNKS = [f"kiln.recipe @r(%x: f32, %y: i8) {{\n{body}\n}}\n" for body in BODIES]


@pytest.fixture
def gaps(tmp_path, tdconv_cli):
    write_kiln(tmp_path, DEFINITIONS)
    text = "// -----\n".join(CHUNKS)
    (tmp_path / "my tests.mlir").write_text(text, encoding="utf-8-sig", newline="\r\n")
    return lambda *flags: tdconv_cli("gaps", "kiln.td", "--corpus=.", *flags, cwd=tmp_path)


def test_it_ranks_the_pieces_and_writes_what_reads_the_tests(gaps, tmp_path):
    report = gaps("--write=found.py").stdout
    assert report.startswith("0 of 6 chunks (0.0%) parse. 1 more")
    rows = re.findall(r"^ +(\d+)  ([\w.<>]+).*  (found|left)", report, re.MULTILINE)
    assert rows[:3] == [
        ("6", "kiln.recipe", "found"),
        ("3", "custom<Same>", "found"),
        ("2", "kiln.dip", "found"),
    ]
    assert ("1", "custom<Tally>", "left") in rows
    assert "5 of 6 chunks (83.3%) parse" in report

    written = (tmp_path / "found.py").read_text()
    assert "#     kiln.odd one + one\n" in written
    assert '# @directive("Tally", "attribute")' in written
    gen = tdconv.load(tmp_path / "kiln.td", counterparts=[tmp_path / "found.py"])
    (dip,) = gen.parse(CHUNKS[1]).walk(gen.kiln.DipOp)
    assert (dip.glaze, dip.seconds, dip.result.type) == (gen.kiln.Glaze.matt, 3, ir.f32)
    assert "kiln.dip %arg0 matt for 3 : f32" in str(dip)
    assert gen.parse_attribute("#kiln.rack<shelves = 3, gap_sizes = []>").shelves == 3


def test_it_replaces_only_its_own_unedited_file(gaps, tmp_path):
    assert [gaps("--write=found.py").returncode for _ in range(2)] == [0, 0]
    edited = (tmp_path / "found.py").read_text() + "# Mine.\n"
    (tmp_path / "found.py").write_text(edited)
    assert "is not as `tdconv gaps` wrote it" in gaps("--write=found.py").stderr
    assert (tmp_path / "found.py").read_text() == edited


@pytest.mark.parametrize("is_swapped", [False, True])
def test_an_opt_program_shows_where_each_field_goes(tmp_path, tdconv_cli, mlir, is_swapped):
    """No text shows that a parser swaps two operands, but the program's generic form does."""
    write_kiln(
        tmp_path,
        """def StackOp : Kiln_Op<"stack"> {
          let arguments = (ins I8:$top, I8:$bottom); let hasCustomAssemblyFormat = 1; }""",
    )
    (tmp_path / "a.mlir").write_text(
        "func.func @f(%a: i8, %b: i8) {\nkiln.stack %a on %b\nreturn\n}"
    )
    generic = f'"kiln.stack"({"%b, %a" if is_swapped else "%a, %b"}) : (i8, i8) -> ()'
    program = tmp_path / "kiln-opt"
    program.write_text(
        f"#!/bin/sh\nsed 's/kiln.stack.*/{generic}/' | {mlir.program('mlir-opt')} \"$@\"\n"
    )
    program.chmod(0o755)
    flags = "--corpus=a.mlir", "--mlir-opt", program, "--write=found.py"
    assert "1 of 1 chunk (100.0%)" in tdconv_cli("gaps", "kiln.td", *flags, cwd=tmp_path).stdout
    gen = tdconv.load(tmp_path / "kiln.td", counterparts=[tmp_path / "found.py"])
    (op,) = gen.parse((tmp_path / "a.mlir").read_text()).walk(gen.kiln.StackOp)
    assert op.top.get_name() == ("%arg1" if is_swapped else "%arg0")


FAMILIES = """
include "mlir/IR/OpAsmInterface.td"
class Cpp<string name, list<Trait> traits = []> : Kiln_Op<name, traits> {
  let hasCustomAssemblyFormat = 1;
}
class Pair<string name> : Cpp<name> { let arguments = (ins I8:$first, I8:$second); }
class Mixed<string name> : Cpp<name> { let arguments = (ins I8:$first, I8:$second); }
foreach n = ["a", "b", "c", "unused"] in { def P#n : Pair<"p"#n>; def M#n : Mixed<"m"#n>; }
def RoomOp : Cpp<"room", [NoTerminator, OpAsmOpInterface]> {
  let regions = (region AnyRegion:$body);
  let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "kiln"; } }];
}
def BatchOp : Cpp<"batch", [NoTerminator]> {
  let arguments = (ins Variadic<AnyType>:$pots); let results = (outs Variadic<AnyType>:$fired);
  let regions = (region AnyRegion:$body);
}
def Bowl : TypeDef<Kiln, "Bowl"> {
  let mnemonic = "bowl"; let parameters = (ins "int":$n); let assemblyFormat = "`<` $n `>`";
}
def ThrowOp : Cpp<"throw"> { let results = (outs AnyType:$pot); }
def VentOp : Cpp<"vent"> { let arguments = (ins I8:$air); }
"""
USES = """func.func @f(%x: i8) {
  kiln.pa %x with %x
  kiln.pb %x with %x
  kiln.pc %x with %x
  kiln.ma %x with %x
  kiln.mb %x with %x
  kiln.mc %x on %x
  %0 = kiln.batch(%x: i8 {kiln.wet}, %x: i8) {
  ^bb0(%a: i1):
  } -> (i1 {kiln.dry})
  "kiln.vent"(%x) {pot_attrs = [{}], result_attrs = [{}]} : (i8) -> ()
  %1 = kiln.throw : bowl<3>
  %2 = kiln.throw : i8
  "kiln.vent"(%2) : (i8) -> ()
  "a.use"(%1) : (!kiln.bowl<3>) -> ()
  kiln.room {
    vent to %x
    vent to %x
  }
  return
}"""


def test_a_class_shares_a_format_if_its_ops_agree_and_ops_need_no_prefix(tmp_path, tdconv_cli):
    write_kiln(tmp_path, FAMILIES)
    (tmp_path / "a.mlir").write_text(USES)
    result = tdconv_cli("gaps", "kiln.td", "--corpus=a.mlir", "--write=found.py", cwd=tmp_path)
    assert "1 of 1 chunk (100.0%)" in result.stdout, result.stdout
    assert (tmp_path / "found.py").read_text().count("`with`") == 1
    gen = tdconv.load(tmp_path / "kiln.td", counterparts=[tmp_path / "found.py"])
    assert gen.kiln.Punused.HAS_SYNTAX and not gen.kiln.Munused.HAS_SYNTAX
    (batch,) = gen.parse(USES, allow_unregistered_dialects=True).walk(gen.kiln.BatchOp)
    assert str(batch.attributes["pot_attrs"]) == "[{kiln.wet}, {}]"


def test_an_interrupted_run_keeps_what_it_found(gaps, tmp_path, monkeypatch):
    def interrupt(search, piece):
        yield 'syntax("kiln.recipe", "`wrong` attr-dict")'
        raise KeyboardInterrupt

    assert gaps("--write=found.py").returncode == 0
    whole = (tmp_path / "found.py").read_text()
    real = Search._syntaxes
    monkeypatch.setattr(
        Search, "_syntaxes", lambda s, p: (interrupt if p.name == "kiln.recipe" else real)(s, p)
    )
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main.tdconv, ["gaps", "kiln.td", "--corpus=.", "--write=found.py"])
    part = (tmp_path / "found_partial.py").read_text()
    assert (result.exit_code, (tmp_path / "found.py").read_text()) == (130, whole)
    assert 'macro("Same"' in part and "interrupted" in part and "wrong" not in part


@pytest.mark.parametrize("command", ["lint kiln.td", "opt --td kiln.td a.mlir"])
def test_a_dropped_counterpart_is_reported(tmp_path, tdconv_cli, command):
    write_kiln(tmp_path, DEFINITIONS)
    (tmp_path / "a.mlir").write_text('"kiln.odd"() <{count = 1}> : () -> ()')
    (tmp_path / "mine.py").write_text(
        'from tdconv.custom import verifier\n@verifier("kiln.odd")\ndef f(op, cuont): yield "x"'
    )
    (tmp_path / "tdconv.toml").write_text('counterparts = ["mine.py"]')
    said = tdconv_cli(*command.split(), cwd=tmp_path).stderr
    assert "the counterpart of kiln.odd is not used" in said and "cuont" in said
