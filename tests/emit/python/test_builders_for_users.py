"""What builders accept and refuse, when they run and for a type checker."""

import pydoc
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tdconv
from tdconv import ir
from tests.support.definitions import load_kiln, write_kiln

BODY = """
def Heat : I32EnumAttr<"Heat", "", [I32EnumAttrCase<"Low", 0, "low">]> {
  let cppNamespace = "::kiln";
}
def Steps : ArrayOfAttr<Kiln, "Steps", "steps", "int32_t">;
def Pot : TypeDef<Kiln, "Pot"> {
  let mnemonic = "pot";
  let parameters = (ins "unsigned":$size, EnumParameter<Heat>:$heat);
  let assemblyFormat = "`<` $size `,` $heat `>`";
}
def Kiln_PairOp : Kiln_Op<"pair", [SameVariadicOperandSize]> {
  let arguments = (ins Variadic<I32>:$left, Variadic<I32>:$right);
}
def Kiln_FireOp : Kiln_Op<"fire"> {
  let summary = "Fires a pot";
  let description = [{ The glaze melts at the last step. }];
  let arguments = (ins Heat:$heat, OptionalAttr<Steps>:$steps);
  let results = (outs AnyType:$pot);
}
"""
PROGRAM = """\
from gen import kiln
from tdconv import ir
pot = kiln.PotType.get(3, "low")
kiln.fire("low", steps=[1, 2], result_type=pot)
kiln.FireOp(kiln.Heat.Low, result_type=ir.i32).heat = "low"
kiln.fire("low")  # wrong
kiln.FireOp("low", result_type=pot).steps = "low"  # wrong
kiln.FireOp("low")  # wrong
kiln.fire(1.5, result_type=pot)  # wrong
kiln.PotType.get("three", "low")  # wrong
kiln.PotType.get(3)  # wrong
kiln.PotType.get(3, "low", colour=1)  # wrong
"""


@pytest.fixture(scope="module")
def kiln(tmp_path_factory):
    return load_kiln(tmp_path_factory.mktemp("kiln"), BODY).kiln


def test_variadics_of_one_size_are_not_regrouped(kiln):
    a, b = ir.Block([ir.i32] * 2).arguments
    with pytest.raises(ValueError, match="as many values as each other"):
        kiln.pair([a, a, a], [b])
    op = kiln.pair([a, a], [b, b])
    with pytest.raises(ValueError, match="as many values as each other"):
        op.left = [a] * 4
    assert (op.left, op.right) == ([a, a], [b, b])


def test_a_list_makes_an_array_of_attribute(kiln):
    assert kiln.FireOp("low", steps=[1, 2], result_type=ir.i1).steps is kiln.StepsAttr([1, 2])


def test_the_help_of_a_builder_has_the_description(kiln):
    assert "The glaze melts at the last step." in pydoc.render_doc(kiln.fire)


@pytest.mark.not_quick
def test_a_type_checker_finds_the_wrong_calls_and_no_others(tmp_path, tdconv_cli):
    assert (
        tdconv_cli("generate", write_kiln(tmp_path, BODY), "-o", tmp_path / "gen").returncode == 0
    )
    (tmp_path / "user.py").write_text(PROGRAM)
    root = Path(tdconv.__file__).parent.parent
    (tmp_path / "mypy.ini").write_text(f"[mypy]\nstrict = True\nmypy_path = {root}\n")
    command = [sys.executable, "-m", "mypy", "user.py"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    lines = enumerate(PROGRAM.split("\n"), 1)
    wrong = {f"user.py:{number}" for number, line in lines if "# wrong" in line}
    assert {*re.findall(r"^(\S+): error", printed, re.M)} == wrong, printed
