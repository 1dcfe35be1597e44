"""`tdconv-tblgen` beside mlir-tblgen, on the same command lines."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tdconv import toolchain
from tests.emit.mlir.surface import missing_from, surface
from tests.support import ROOT

PROGRAM = Path(sys.executable).with_name("tdconv-tblgen")
SOURCE = """
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
#ifdef INFER
include "mlir/Interfaces/InferTypeOpInterface.td"
#endif
def Kiln : Dialect { let name = "kiln"; let cppNamespace = "::kiln"; }
def Heat : I32EnumAttr<"Heat", "", [I32EnumAttrCase<"low", 0>, I32EnumAttrCase<"type", 1>]>;
def HeatAttr : EnumAttr<Kiln, Heat, "heat">;
def Kiln_BlendOp : Op<Kiln, "blend"> {
  let arguments = (ins F32:$hotPart, F32, OptionalAttr<HeatAttr>:$loc);
  let results = (outs F32:$mix);
}
def Kiln_JumpOp : Op<Kiln, "2d.jump-far", [AttrSizedResultSegments]> {
  let results = (outs Optional<I32>, Variadic<I32>:$results);
  let regions = (region AnyRegion, VariadicRegion<AnyRegion>:$OtherWays);
  let successors = (successor AnySuccessor, VariadicSuccessor<AnySuccessor>:$in);
}
"""


def tblgen(*arguments, **settings):
    command = [PROGRAM, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, **settings)
    assert "Traceback" not in result.stderr, result.stderr
    return result


@pytest.fixture
def source(tmp_path):
    (tmp_path / "Kiln.td").write_text(SOURCE)
    return tmp_path / "Kiln.td"


@pytest.mark.parametrize(
    ("version", "line"),
    [
        ("22", "-gen-python-op-bindings -bind-dialect=kiln"),
        ("22", "--gen-python-op-bindings --bind-dialect kiln -DINFER"),
        ("22", "-gen-python-op-bindings -bind-dialect kiln -dialect-extension=more -D INFER"),
        ("22", "-gen-python-enum-bindings --no-warn-on-unused-template-args"),
        ("22", "-gen-python-op-bindings -bind-dialect=kiln -op-include-regex=d -dialect=d"),
        ("23", "-gen-python-op-bindings -bind-dialect=kiln -op-exclude-regex blend"),
        ("23", "-gen-python-enum-bindings -bind-dialect=kiln"),
        ("19", "-gen-python-op-bindings -bind-dialect=kiln -D=INFER"),
        ("19", "--gen-python-enum-bindings -bind-dialect=kiln"),
    ],
)
def test_the_version_follows_the_includes(version, line, source):
    mlir = toolchain.resolve(version, programs=True)
    arguments = [*line.split(), f"-I{mlir.include_dirs[0]}", source]
    theirs, ours = mlir.run("mlir-tblgen", arguments), tblgen(*arguments)
    assert theirs.ok and len(surface(theirs.stdout)) > 4
    assert missing_from(surface(ours.stdout), surface(theirs.stdout)) == {}
    assert ("import _Dialect" in ours.stdout) == ("import _Dialect" in theirs.stdout)
    assert f"bindings of MLIR {version}" in ours.stdout


def test_dependency_file_and_unchanged_output(mlir, source, tmp_path):
    output, rule = tmp_path / "out.py", tmp_path / "out.d"
    arguments = ["-gen-python-enum-bindings", "-I", mlir.include_dirs[0], source]
    arguments += ["-o", output, "-d", rule, "--write-if-changed"]
    assert mlir.run("mlir-tblgen", arguments).ok
    their_rule = rule.read_text()
    assert tblgen(*arguments).returncode == 0
    assert rule.read_text() == their_rule and "tdconv" in output.read_text()

    os.utime(output, (1, 1))
    tblgen(*arguments)
    assert output.stat().st_mtime == 1
    tblgen(*arguments[:-1])
    assert output.stat().st_mtime > 1


@pytest.mark.slow
def test_each_flag_of_mlir_tblgen_is_taken_or_refused_by_its_whole_name(source, tmp_path):
    listed = toolchain.resolve("23", programs=True).run("mlir-tblgen", ["--help-list-hidden"])
    flags = dict(re.findall(r"^ +--([\w-]{2,})(=?)", listed.stdout, re.MULTILINE))
    assert {"dialect", "op-include-regex", "gen-op-decls"} <= flags.keys()
    others = {name for name in flags if not name.startswith("gen-")} - {"help", "version"}
    for name in [*others, "gen-op-decls"]:
        flag = f"-{name}=d" if flags[name] else f"-{name}"
        result = tblgen("-gen-python-enum-bindings", flag, source, cwd=tmp_path)
        assert f"-{name}" in result.stderr if result.returncode else "Heat" in result.stdout, name
        assert os.listdir(tmp_path) == ["Kiln.td"], name


def test_reads_stdin_with_the_default_mlir():
    result = tblgen("-gen-python-op-bindings", "-bind-dialect=kiln", input=SOURCE)
    assert "BlendOp" in surface(result.stdout)


def test_faults_leave_the_output_alone(source, tmp_path):
    output = tmp_path / "out.py"
    output.write_text("earlier")
    source.write_text(SOURCE + "def Oops : Missing;\n")
    result = tblgen("-gen-python-enum-bindings", source, "-o", output)
    assert result.returncode == 1 and re.search(r"Kiln.td:\d+:12: error:", result.stderr)
    assert "-bind-dialect" in tblgen("-gen-python-op-bindings", source, "-o", output).stderr
    assert tblgen("-gen-op-decls", source, "-o", output).returncode == 2
    assert output.read_text() == "earlier"


def cmake_example(number):
    page = (ROOT / "docs/regenerating.md").read_text()
    return re.findall(r"```cmake\n(.*?)```", page, re.DOTALL)[number]


def build(folder, rule):
    start = "cmake_minimum_required(VERSION 3.20)\nproject(kiln NONE)\n"
    (folder / "CMakeLists.txt").write_text(start + rule)
    cmake = shutil.which("cmake")
    environment = os.environ | {"PATH": f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}"}
    for arguments in (["-S", folder, "-B", folder / "build"], ["--build", folder / "build"]):
        result = subprocess.run(
            [cmake, *arguments], env=environment, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stdout + result.stderr
    return (folder / "build/_kiln_ops_gen.py").read_text()


def test_the_manuals_cmake_rule_follows_includes(mlir, source, tmp_path):
    source.write_text(SOURCE + 'include "More.td"\n')
    (tmp_path / "More.td").write_text("")
    rule = f"set(MLIR_INCLUDE_DIRS {mlir.include_dirs[0]})\n{cmake_example(0)}"
    assert "LateOp" not in surface(build(tmp_path, rule))
    (tmp_path / "More.td").write_text('def Kiln_LateOp : Op<Kiln, "late">;')
    assert "LateOp" in surface(build(tmp_path, rule))


def test_llvms_own_cmake_rule_can_run_it(mlir, source, tmp_path):
    rule = f"""
list(APPEND CMAKE_MODULE_PATH {mlir.prefix}/lib/cmake/llvm)
include(TableGen)
include_directories({mlir.include_dirs[0]})
{cmake_example(1)}"""
    text = build(tmp_path, rule)
    assert "tdconv" in text and "BlendOp" in surface(text)
