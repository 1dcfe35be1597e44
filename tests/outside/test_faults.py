"""What dialects outside LLVM do, and LLVM's own do not."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import tdconv
from tdconv import TdconvError, ir
from tests.support import bindings
from tests.support.definitions import load_kiln, write_kiln

AS_TEXT = """
class Cpp<string name, dag all> : AttrDef<Kiln, NAME> {
  let mnemonic = name; let parameters = all; let hasCustomAssemblyFormat = 1;
}
def Rack : Cpp<"rack", (ins "int":$shelves, "::llvm::ArrayRef<int64_t>":$gaps)>;
def Wrap : Cpp<"wrap", (ins "::mlir::Attribute":$inner)>;
"""


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("#kiln.wrap<#a>", "#kiln.wrap<#kiln.rack<1>>"),
        ("#kiln.rack<{n = 1}>", "#kiln.rack<{n=1}>"),
        ("#kiln.rack<[1,2]>", "#kiln.rack< [1, // two\n 2]>"),
    ],
)
def test_text_is_compared_by_meaning(tmp_path, one, other):
    def returning(type):
        return f"""#a = #kiln.rack<1>
        func.func @f(%x: tensor<4xf32, {one}>) -> {type} {{ return %x : {type} }}"""

    gen = load_kiln(tmp_path, AS_TEXT)
    module = gen.parse(returning(f"tensor<4xf32, {other}>"))
    assert str(gen.parse(str(module))) == str(module)
    with pytest.raises(TdconvError, match="type"):
        gen.parse(returning("tensor<4xf32, #kiln.rack<2>>"))


def test_text_keeps_its_aliases(tmp_path):
    text = (
        "#tall = #kiln.rack<9>\nmodule attributes {kiln.a = #tall, kiln.b = #kiln.wrap<#tall>} {\n}"
    )
    assert str(load_kiln(tmp_path, AS_TEXT).parse(text)).strip() == text


def test_a_counterpart_gives_keys_and_defaults(tmp_path):
    (tmp_path / "mine.py").write_text("""
from tdconv.custom import defaults, syntax
syntax("#kiln.rack", "`<` key_values($shelves, `gaps`, sizes($gaps)) `>`")
defaults("#kiln.rack", shelves=1, gaps=None)
""")
    gen = load_kiln(tmp_path, AS_TEXT, counterparts=[tmp_path / "mine.py"])
    rack = gen.parse_attribute("#kiln.rack<gaps = [2, ?], shelves = 3>")
    assert (rack.shelves, list(rack.gaps)) == (3, [2, ir.DYNAMIC])
    assert str(rack) == "#kiln.rack<shelves = 3, gaps = [2, ?]>"
    assert gen.parse_attribute("#kiln.rack<gaps = [2]>").shelves == 1
    assert gen.kiln.RackAttr.get(3, [2, ir.DYNAMIC]) is rack
    assert gen.kiln.RackAttr.get() is gen.parse_attribute("#kiln.rack<>")


def test_a_default_moves_no_argument(tmp_path):
    (tmp_path / "mine.py").write_text("""
from tdconv.custom import defaults, syntax
syntax("#kiln.rack", "`<` key_values($shelves, `gaps`, sizes($gaps)) `>`")
defaults("#kiln.rack", shelves=1)
""")
    gen = load_kiln(tmp_path, AS_TEXT, counterparts=[tmp_path / "mine.py"])
    assert gen.kiln.RackAttr.get(1, [2]) is gen.parse_attribute("#kiln.rack<gaps = [2]>")


def test_a_default_dialect_given_by_its_class(tmp_path):
    gen = load_kiln(
        tmp_path,
        """include "mlir/IR/OpAsmInterface.td"
        def Shed : Kiln_Op<"shed", [OpAsmOpInterface, NoTerminator]> {
          let regions = (region SizedRegion<1>:$body); let assemblyFormat = "$body attr-dict";
          let extraClassDeclaration = [{
            static StringRef getDefaultDialect() { return ::kiln::Kiln::getDialectNamespace(); } }];
        }
        def Fire : Kiln_Op<"fire"> { let assemblyFormat = "attr-dict"; }""",
    )
    assert "kiln.shed {\n    fire\n" in str(gen.parse("kiln.shed { fire }"))


def test_another_dialects_class_is_checked(tmp_path):
    body = """
    def Q : Type<CPred<"::llvm::isa<::mlir::quant::UniformQuantizedType>($_self)">, "quantized">;
    def Fire : Kiln_Op<"fire"> { let arguments = (ins Q:$x); }"""
    gen = tdconv.load(write_kiln(tmp_path, body), "quant")
    gen.parse('"kiln.fire"(%x) : (!quant.uniform<i8:f32, 2.0>) -> ()', invent_values=True)
    with pytest.raises(TdconvError, match="must be quantized"):
        gen.parse('"kiln.fire"(%x) : (i8) -> ()', invent_values=True)


def test_missing_directives_are_named(tmp_path):
    gen = load_kiln(
        tmp_path,
        """def Step : AttrDef<Kiln, "Step"> {
          let mnemonic = "step"; let parameters = (ins "int":$n);
          let assemblyFormat = "`{` custom<Count>($n) `}`"; }
        def A : Kiln_Op<"a"> { let arguments = (ins Step:$s); let assemblyFormat = "$s attr-dict"; }
        def B : Kiln_Op<"b"> { let arguments = (ins I32Attr:$x, I32Attr:$y);
          let assemblyFormat = "custom<First>($x) custom<Second>($y) attr-dict"; }""",
    )
    with pytest.raises(TdconvError, match="custom<Count>"):
        gen.parse("kiln.a {1}")
    with pytest.raises(TdconvError, match=r"custom<First>.*custom<Second>"):
        gen.parse("kiln.b 1 2")


def test_a_clash_of_enum_names_is_settled_as_upstream(tmp_path, mlir):
    path = tmp_path / "clash.td"
    path.write_text("""include "mlir/Dialect/Arith/IR/ArithBase.td"
    def My_Mode : I32EnumAttr<"RoundingMode", "mine", [I32EnumAttrCase<"Mine", 0>]>;""")
    flags = ["-gen-python-enum-bindings", f"-I{mlir.include_dirs[0]}", str(path)]
    program = Path(sys.executable).with_name("tdconv-tblgen")
    ours = subprocess.run([program, *flags], capture_output=True, text=True, check=True).stdout
    for text in (mlir.run("mlir-tblgen", flags).stdout, ours):
        assert "Mine = 0" in text.rpartition("class RoundingMode(")[2].partition("\nclass ")[0]


def test_every_command_reads_the_settings(tmp_path, tdconv_cli):
    body = """#ifdef HOT
    def Fire : Kiln_Op<"fire"> { let arguments = (ins I32Attr:$heat);
      let assemblyFormat = "custom<Heat>($heat) attr-dict"; }
    #endif
    """
    write_kiln(tmp_path, body)
    (tmp_path / "mine.py").write_text('from tdconv.custom import macro\nmacro("Heat", "$a", "$a")')
    settings = 'files = ["kiln.td"]\ndefines = ["HOT"]\ncounterparts = ["mine.py"]\nmlir = "22"'
    (tmp_path / "tdconv.toml").write_text(settings)
    (tmp_path / "a.mlir").write_text("kiln.fire 900")

    def run(*arguments):
        result = tdconv_cli(*arguments, cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        return result.stdout

    assert "kiln.fire 900" in run("opt", "a.mlir")
    assert "kiln.fire" in run("model")
    assert "Fire" in json.loads(run("records", "kiln.td"))
    assert run("gaps", "--corpus=a.mlir").startswith("1 of 1 chunk (100.0%) parse.")


@pytest.mark.not_quick
def test_bindings_judge_conform(tmp_path, tdconv_cli):
    """The planted syntax reads its own text, so only the judge can fail it."""
    (tmp_path / "tdconv.toml").write_text('dialects = ["cf"]\ncounterparts = ["wrong.py"]')
    (tmp_path / "wrong.py").write_text("")
    environment = {"PYTHONPATH": bindings.package(22).parent}
    command = "conform", "--bindings=mlir", "--op=memref.transpose"
    assert tdconv_cli(*command, cwd=tmp_path, env=environment).returncode == 0
    (tmp_path / "wrong.py").write_text("""from tdconv.custom import syntax
syntax("memref.transpose", "$in `by` $permutation attr-dict `:` type($in) `to` type(results)")""")
    result = tdconv_cli(*command, cwd=tmp_path, env=environment)
    assert (result.returncode, "memref.transpose" in result.stdout) == (1, True)
    missing = tdconv_cli("conform", "cf", "--bindings=no_such_package")
    assert "'no_such_package' cannot be the judge" in missing.stderr


@pytest.mark.slow
def test_formats_from_before_strict_properties(tmp_path):
    body = """def Fire : Kiln_Op<"fire"> {
      let arguments = (ins I32Attr:$heat); let assemblyFormat = "attr-dict"; }"""
    gen = load_kiln(tmp_path, body, mlir=24)
    assert next(iter(gen.parse("kiln.fire {heat = 9 : i32}").walk(gen.kiln.Fire))).heat == 9


PIN = """def Pin : LocationAttrDef<Kiln, "Pin"> {
  let mnemonic = "pin"; let parameters = (ins "int":$n); let assemblyFormat = "`<` $n `>`";
}"""
PINNED = """#p = #kiln.pin<3>
func.func @f(%x: i1 loc(#kiln.pin<1>)) attributes {a.b = #p} {
  return loc(fused[#p, "n"(#kiln.pin<2>)])
} loc(#p)"""


def test_a_dialect_has_locations_of_its_own(tmp_path):
    gen = load_kiln(tmp_path, PIN)
    module = gen.parse(PINNED)
    assert module.body.operations[0].loc is gen.kiln.PinAttr(3)
    for is_local in (False, True):
        again = gen.parse(module.get_asm(debug_info=True, local_scope=is_local))
        assert again.is_structurally_equivalent(module)
    # As an opt program that was compiled for this dialect prints them.
    text = module.get_asm(debug_info=True)
    assert "#loc2 = #kiln.pin<1>\n" in text and "(%arg0: i1 loc(#loc2))" in text


def test_a_verifier_may_give_up_on_the_op_itself(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from tdconv import ir\nfrom tdconv.custom import known, verifier\n"
        '@verifier("kiln.fire")\ndef f(op):\n    yield known(op, ir.UnregisteredOp).name'
    )
    write_kiln(tmp_path, 'def FireOp : Kiln_Op<"fire">;')
    gen = tdconv.load(tmp_path / "kiln.td", counterparts=[tmp_path / "mine.py"])
    assert gen.parse('"kiln.fire"() : () -> ()').verify()
