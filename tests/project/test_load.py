import inspect
import subprocess
import sys
from pathlib import Path

import pytest

import tdconv
from tdconv import SourceError, TdconvError
from tdconv.project import load_on_demand
from tests.project import kiln
from tests.project.kiln import COOL, SOAK

HEAT = """def Kiln_HeatOp : Op<Kiln, "heat"> {
  let arguments = (ins I64Attr:$degrees);
  let assemblyFormat = "custom<Degrees>($degrees) attr-dict";
}
"""
DEGREES = """from tdconv.custom import directive

@directive("Degrees")
class Degrees:
    @staticmethod
    def parse(p):
        return p.parse_attribute()

    @staticmethod
    def print(p, op, degrees):
        p.write(f"{degrees.value} celsius")
"""
HEATED = '"kiln.heat"() <{degrees = 900}> : () -> ()'


def test_a_package_has_its_dialects_and_is_made_once(mlir_opt):
    package = tdconv.load("cf", "async", mlir=22)
    text = 'func.func @f(%c: i1) { cf.assert %c, "no"\n return }'
    generic = mlir_opt(text, "--mlir-print-op-generic")
    (op,) = package.parse(generic).walk(package.cf.AssertOp)
    assert op.msg == "no"
    assert package.async_dialect.AwaitOp.OPERATION_NAME == "async.await"
    assert "class AssertOp" in inspect.getsource(package.cf)
    assert tdconv.load("async", "cf") is package
    assert not hasattr(package, "nvvm")


def test_two_versions_of_a_file_live_side_by_side(tmp_path):
    file = kiln.write(tmp_path / "Kiln.td", SOAK, f"#ifdef COOL\n{COOL}#endif\n")
    plain, with_define = tdconv.load(file), tdconv.load(str(file), defines=["COOL"])
    edited = tdconv.load(kiln.write(file, COOL))
    found = [sorted(package.kiln.DIALECT.operations) for package in (plain, with_define, edited)]
    assert found == [["kiln.soak"], ["kiln.cool", "kiln.soak"], ["kiln.cool"]]


def test_on_demand_loads_only_what_the_input_names(tmp_path):
    dialects = load_on_demand(kiln.write(tmp_path / "Kiln.td", SOAK))
    dialects.parse('"kiln.soak"() : () -> ()\n%0 = index.constant 1')
    assert {"kiln", "index"} <= dialects.loaded.keys() <= {"builtin", "kiln", "index"}
    assert "spirv" in dialects.names and dialects.dialect("unheard_of") is None


def test_faults(tmp_path):
    with pytest.raises(TdconvError, match="nothing to load"):
        tdconv.load()
    with pytest.raises(TypeError, match="lists"):
        tdconv.load("cf", include_dirs="include")
    broken = HEAT.replace("($degrees)", "($nothing)")
    with pytest.raises(SourceError, match=r"Kiln\.td:5:"):
        tdconv.load(kiln.write(tmp_path / "Kiln.td", broken))


def test_a_file_of_counterparts_and_its_edits(tmp_path):
    file, counterparts = kiln.write(tmp_path / "Kiln.td", HEAT), tmp_path / "my syntax.py"
    for unit in ("celsius", "kelvin"):
        counterparts.write_text(DEGREES.replace("celsius", unit))
        package = tdconv.load(file, counterparts=[counterparts])
        assert f"kiln.heat 900 {unit}" in str(package.parse(HEATED))
    counterparts.write_text("import os\nos.nothing\n")
    with pytest.raises(SourceError, match=r"my syntax\.py:2:1: error:.*AttributeError"):
        tdconv.load(file, counterparts=[counterparts])
    with pytest.raises(TdconvError, match="cannot find the module"):
        tdconv.load(file, counterparts=["no_such.module"])


@pytest.mark.parametrize("given", ["elsewhere/degrees.py", "elsewhere.degrees"])
def test_a_written_package_finds_its_counterparts(given, tmp_path, tdconv_cli):
    kiln.write(tmp_path / "Kiln.td", HEAT)
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/degrees.py").write_text(DEGREES)
    result = tdconv_cli("generate", "Kiln.td", "--counterparts", given, "-o", "gen", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    if given.endswith(".py"):
        Path(tmp_path, given).unlink()
    script = f"import gen; print(gen.parse({HEATED!r}))"
    result = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert b"kiln.heat 900 celsius" in result.stdout, result.stderr.decode()
