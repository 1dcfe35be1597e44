"""Passes and options that were renamed or removed."""

from pathlib import Path

import pytest

from tests.support.repositories import includes, put

OLD = (
    includes("mlir/Pass/PassBase.td")
    + """
def Cool : Pass<"cool"> {
  let options = [Option<"slowly", "slow", "bool", "false", "">,
                 Option<"fan", "fan", "int", "0", "">,
                 Option<"label", "label", "std::string", "", "">];
}
def Air : Pass<"air">;
def Dust : Pass<"dust">;
"""
)
NEW = OLD.replace('"cool"', '"cool-down"').replace('"slow",', '"gently",')
NEW = NEW.replace('def Air : Pass<"air">;', "").replace('"fan", "fan"', '"other", "other"')


@pytest.fixture
def carried(migrate):
    def carried(name, text):
        put({"old.td": OLD, "new.td": NEW, name: text})
        first = migrate("--from", "old.td", "--to", "new.td", "--write", name)
        again = migrate("--from", "old.td", "--to", "new.td", name)
        assert (again.diff, again.listed) == ("", first.listed)
        return Path(name).read_text(), first.listed

    return carried


@pytest.mark.parametrize(
    "line",
    [
        "my-opt %s --{cool} -dust | FileCheck %s --cool",
        'my-opt -{cool}="label=slow {slow}=true" %s',
        "not my-opt %s '--{cool}={slow} label={{a slow}}' 2>&1",
        "my-opt %s --pass-pipeline='builtin.module(dust,func.func({cool}{{{slow}}}),{cool})'",
        "my-opt %s -p 'any(dust, \\\n// RUN:   {cool}{{label=\"x slow\" {slow}=1}})'",
    ],
)
def test_run_lines(carried, line):
    template = f"// RUN: {line}\n// The pass --cool is slow.\n"
    old, new = (
        template.format(cool="cool", slow="slow"),
        template.format(cool="cool-down", slow="gently"),
    )
    assert carried("t.mlir", old) == (new, [])


def test_what_is_gone_is_listed(carried):
    text = "// RUN: my-opt %s --air\n// RUN: my-opt %s --cool=fan=2\n"
    assert carried("t.mlir", text)[1] == ["t.mlir:1", "t.mlir:2"]


def test_python(carried):
    template = (
        'mlir_opt.run_passes(m, "dust,{cool}{{{slow}}}")\n'
        'text = f"builtin.module({cool}{{{{{slow}={{x}}}}}})"\n'
        'subprocess.run(["my-opt", "--{cool}={slow}=1"])\n'
        'gen.passes.{function}({slow}=True, label="cool")\n'
        'print("cool", other.cool)\n'
    )
    old = template.format(cool="cool", slow="slow", function="cool")
    new = template.format(cool="cool-down", slow="gently", function="cool_down")
    assert carried("a.py", old) == (new, [])


@pytest.mark.not_quick
def test_a_test_of_upstream_passes_after_its_pass_is_renamed(migrate):
    put({"t.mlir": "// RUN: mlir-opt %s --convert-mesh-to-mpi | FileCheck %s\n// CHECK: module\n"})
    result = migrate("--from", 21, "--to", 22, "--write", "t.mlir")
    assert "--convert-shard-to-mpi" in Path("t.mlir").read_text()
    assert (result.status, "1 test: 1 pass" in result.said) == (0, True)
