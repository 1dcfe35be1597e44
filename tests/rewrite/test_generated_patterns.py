"""Patterns from TableGen in a package and in the commands."""

import subprocess
import sys
from pathlib import Path

import pytest

from tdconv import rewrite

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "examples"
PROGRAM = """
func.func @f(%x: i32) -> i32 {
  %0 = "dye.soak"(%x) <{hours = 2 : i32}> : (i32) -> i32
  %1 = "dye.soak"(%0) <{hours = 3 : i32}> : (i32) -> i32
  %dead = "dye.dry"(%x) : (i32) -> i32
  return %1 : i32
}"""
WRONG = 'include "dye.td"\ninclude "mlir/IR/PatternBase.td"\n'
WRONG += "def Wrong : Pat<(Dye_DryOp $x), (Dye_WaxOp $y)>;\n"


def test_a_package_has_a_function_for_each_pattern(dye):
    patterns, module = dye.dye_patterns, dye.parse(PROGRAM)
    assert (patterns.attributes.benefit, patterns.repeated.benefit) == (2, 10)
    assert rewrite.apply_patterns_greedily(module, patterns.attributes)
    assert [op.hours for op in module.walk(dye.dye.SoakOp)] == [5]


def test_opt_applies_them_and_counts_those_that_lack_a_counterpart(tdconv_cli):
    result = tdconv_cli("opt", "--td", HERE / "dye_patterns.td", "--apply-patterns", input=PROGRAM)
    assert result.stdout.count("dye.") == 1 and "hours = 5" in result.stdout
    assert "3 of 41 patterns are left out" in result.stderr
    assert "TwoFromCpp: a counterpart of halves" in result.stderr


def test_opt_with_no_pattern_is_an_error(tdconv_cli):
    result = tdconv_cli("opt", "--td", HERE / "dye.td", "--apply-patterns", input=PROGRAM)
    assert result.returncode == 1 and "found no pattern" in result.stderr


@pytest.mark.parametrize(
    "command",
    [
        "lint wrong.td",
        "lint",
        "generate wrong.td --strict -o gen",
        "opt --td wrong.td --apply-patterns",
    ],
)
def test_a_pattern_that_mlir_tblgen_rejects_fails(tdconv_cli, tmp_path, command):
    (tmp_path / "dye.td").write_text((HERE / "dye.td").read_text())
    (tmp_path / "wrong.td").write_text(WRONG)
    result = tdconv_cli(*command.split(), cwd=tmp_path)
    said = result.stdout + result.stderr
    assert result.returncode == 1 and "wrong.td:3:5" in said and "$y is not bound" in said


def test_the_text_of_a_pattern_stays_text(tdconv_cli, tmp_path):
    (tmp_path / "odd name.td").write_text(
        'include "dye.td"\ninclude "mlir/IR/PatternBase.td"\n'
        'def import : Pat<(Dye_DryOp $op), (Dye_WaxOp:$len $op, (location "\\"\\"\\"); 1/0 #"))>;'
    )
    flags = "--apply-patterns", "--mlir-print-debuginfo", f"-I{HERE}"
    text = PROGRAM.replace("return %1", "return %dead")
    result = tdconv_cli("opt", "--td", tmp_path / "odd name.td", *flags, input=text)
    assert '"dye.wax"' in result.stdout and 'loc("\\22\\22\\22); 1/0 #")' in result.stdout


def test_the_example_lowers_its_dialect(mlir_opt):
    files = EXAMPLES / "lower_knit.py", EXAMPLES / "knit.td"
    printed = subprocess.check_output([sys.executable, files[0]], text=True)
    lowered = mlir_opt(printed)
    assert [lowered.count(op) for op in ("arith.muli", "scf.for", "arith.maxsi")] == [2, 1, 1]
    assert sum(len(each.read_text().splitlines()) for each in files) < 100
