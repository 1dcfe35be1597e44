"""Regenerating: what is written, what is refused, and what the user is told."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tdconv import toolchain
from tdconv.project.manifest import MANIFEST
from tests.project import kiln
from tests.project.kiln import COOL, FIRE, SOAK, contents, inodes

GEN = Path("gen")
KILN = ("Kiln.td", "-o", "gen")


@pytest.fixture
def source(run):
    path = kiln.write(Path("Kiln.td"), FIRE, SOAK)
    run(*KILN)
    return path


def upstream_ops(version):
    mlir = toolchain.resolve(version, programs=True)
    file = mlir.find_file("mlir/Dialect/LLVMIR/NVVMOps.td")
    arguments = ["-gen-python-op-bindings", "-bind-dialect=nvvm", f"-I{mlir.include_dirs[0]}", file]
    return set(re.findall(r'OPERATION_NAME = "(.*)"', mlir.run("mlir-tblgen", arguments).stdout))


@pytest.mark.parametrize("target", ["python", "mlir"])
@pytest.mark.not_quick
def test_a_bump_of_nvvm_from_21_to_22(run, target, tdconv_cli, tmp_path):
    arguments = ["nvvm", "--target", target, "-o", "gen"]
    run(*arguments, "--mlir", "21")
    earlier = contents(GEN)
    checked = run(*arguments, "--mlir", "22", "--check", status=1)
    assert contents(GEN) == earlier

    report = run(*arguments, "--mlir", "22")
    old, new = upstream_ops("21"), upstream_ops("22")
    for text in (checked, report):
        assert "nvvm: 38 ops added, 11 removed" in text
        assert set(re.findall(r"\+ (nvvm\.[a-z].*)", text)) == new - old
        assert set(re.findall(r"- (nvvm\.[a-z].*)", text)) == old - new
        assert "nvvm.mbarrier_init_shared: removed" in text

    fresh = {"TDCONV_CACHE": tmp_path / "empty cache"}
    assert tdconv_cli("generate", *arguments[:-1], "fresh", env=fresh).returncode == 0
    assert contents(GEN) == contents(Path("fresh"))


def test_the_summary_names_changes_and_broken_calls(run, source):
    kiln.write(source, FIRE.replace("I32:$batch", "I32:$batch, I32:$shelf"), COOL)
    report = run(*KILN)
    for line in (
        "Inputs changed: Kiln.td",
        "kiln: 1 op added, 1 removed, 1 changed",
        "  + kiln.cool",
        "  - kiln.soak",
        "  ~ kiln.fire (arguments)",
        "  kiln.fire: `minutes` moved from position 2 to 3; `shelf` is new and required",
        "  kiln.SoakOp: removed",
    ):
        assert line in report.splitlines()


def test_moving_an_op_is_no_change_to_it(run, source):
    kiln.write(source, "// A comment.\n", SOAK, FIRE)
    assert "kiln:" not in run(*KILN)


def test_only_what_changed_is_rewritten(run, source):
    before = inodes(GEN)
    assert "is up to date" in run(*KILN)
    assert "is up to date" in run(*KILN, "--check")
    assert inodes(GEN) == before
    kiln.write(source, FIRE)
    run(*KILN)
    assert {name for name, _ in inodes(GEN).items() - before.items()} == {"kiln.py", MANIFEST}


def test_only_our_own_files_are_removed(run, source):
    (GEN / "notes.py").write_text("mine")
    assert "kiln: the whole dialect is removed" in run("cf", "-o", "gen")
    assert not (GEN / "kiln.py").exists()
    assert (GEN / "notes.py").read_text() == "mine"


def test_check_makes_no_folder_and_tells_a_fault_from_a_verdict(run):
    run(*KILN, "--check", status=2)
    kiln.write(Path("Kiln.td"), FIRE)
    assert "is stale" in run(*KILN, "--check", status=1)
    assert not GEN.exists()


@pytest.mark.parametrize("arguments", [KILN, ("cf", "-o", "gen")], ids=["rewritten", "removed"])
def test_an_edited_file_needs_force(run, source, arguments):
    (GEN / "kiln.py").write_text("edited")
    edited = contents(GEN)
    assert "edited: kiln.py" in run(*arguments, "--check", status=1)
    assert "--force" in run(*arguments, status=1)
    assert contents(GEN) == edited
    run(*arguments, "--force")
    assert b"edited" not in contents(GEN).values()


def test_a_users_file_is_never_overwritten(run):
    kiln.write(Path("Kiln.td"), FIRE)
    GEN.mkdir()
    (GEN / "__init__.py").write_text("mine")
    assert "was not written by tdconv" in run(*KILN, "--force", status=1)
    assert contents(GEN) == {"__init__.py": b"mine"}


def test_a_deleted_file_comes_back(run, source):
    whole = contents(GEN)
    (GEN / "kiln.py").unlink()
    run(*KILN)
    assert contents(GEN) == whole


@pytest.mark.parametrize(
    "fault",
    ["def Oops : Missing;", 'def Kiln_X : Op<Kiln, "x"> { let assemblyFormat = "$nothing"; }'],
)
def test_a_failed_run_leaves_the_package_whole(run, source, fault):
    whole = contents(GEN)
    kiln.write(source, FIRE, fault)
    assert re.search(r"Kiln.td:7:\d+: error:", run(*KILN, status=1))
    assert contents(GEN) == whole


def test_a_damaged_or_later_manifest(run, source):
    whole, manifest = contents(GEN), json.loads((GEN / MANIFEST).read_text())
    (GEN / MANIFEST).write_text(json.dumps(manifest | {"version": 2}))
    assert "later tdconv" in run(*KILN, "--force", status=1)
    outside = {"files": {"../Kiln.td": manifest["inputs"]["Kiln.td"]}}
    for text in ("<<<<<<< HEAD", json.dumps(manifest | outside)):
        (GEN / MANIFEST).write_text(text)
        assert "is damaged" in run(*KILN, status=1)
        run(*KILN, "--force")
        assert contents(GEN) == whole and source.exists()


def test_windows_line_endings_change_nothing(run, source):
    for path in (source, *GEN.iterdir()):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    run(*KILN, "--check")


def test_output_does_not_depend_on_where_the_project_is(run, source, tmp_path):
    moved = kiln.write(tmp_path / "d\u00e9j\u00e0 vu" / "Kiln.td", FIRE, SOAK)
    run(str(moved), "-o", "other")
    assert contents(GEN) == contents(Path("other"))
    assert not any(bytes(tmp_path) in data for data in contents(GEN).values())


@pytest.mark.parametrize("target", ["python", "mlir"])
def test_a_dialects_name_stays_inside_the_output(run, target, tmp_path):
    Path("Odd.td").write_text(kiln.HEAD.replace('"kiln"', '"../../odd"'))
    run("Odd.td", "--target", target, "-o", "a/b/gen")
    assert {Path(name).parent for name in contents(tmp_path)} == {Path(), Path("a/b/gen")}


def test_runs_at_once_leave_one_whole_package(run, tmp_path):
    variants = [kiln.write(Path(f"v{i}/Kiln.td"), op) for i, op in enumerate([FIRE, SOAK, COOL])]
    command = [sys.executable, "-m", "tdconv", "generate", "--target", "mlir", "-o", "gen"]
    runs = [subprocess.Popen([*command, each], stdout=subprocess.DEVNULL) for each in variants]
    assert [each.wait(120) for each in runs] == [0, 0, 0]
    for index, variant in enumerate(variants):
        run(str(variant), "--target", "mlir", "-o", f"alone{index}")
    assert contents(GEN) in [contents(Path(f"alone{index}")) for index in range(3)]


def test_wrong_requests_say_what_to_do(run):
    assert "nothing to generate" in run("-o", "gen", status=1)
    assert "-o DIR" in run("cf", status=1)
    assert "did you mean 'nvvm'" in run("nvmm", "-o", "gen", status=1)
    Path("file").write_text("mine")
    assert "not a folder" in run("cf", "-o", "file", status=1)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_python_runs_the_new_code_after_an_edit_in_the_same_second(run, source, elsewhere):
    env = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    env |= {"PYTHONPYCACHEPREFIX": str(Path("bytecode").resolve())} if elsewhere else {}
    command = [sys.executable, "-c", "from gen import kiln; print(kiln.FireOp.OPERATION_NAME)"]
    times = []
    for name in ("fire", "fume", "fuse"):
        source.write_text(re.sub('"(fire|fume)"', f'"{name}"', source.read_text()))
        run(*KILN)
        assert subprocess.check_output(command, env=env, text=True) == f"kiln.{name}\n"
        times.append(int((GEN / "kiln.py").stat().st_mtime))
    assert len({*times}) == 3


def test_a_repeated_run_still_notices_each_change(run, source):
    Path("early").mkdir()
    Path("late").mkdir()
    Path("late/More.td").write_text("")
    source.write_text(source.read_text() + 'include "More.td"\n')
    arguments = (*KILN, "-I", "early", "-I", "late")
    changes = [
        lambda: Path("early/More.td").write_text("// This one is now found first."),
        lambda: Path("early/More.td").write_text("// Edited."),
        lambda: (GEN / "kiln.py").unlink(),
        lambda: (GEN / MANIFEST).write_text("{}"),
    ]
    for change in changes:
        run(*arguments, "--force")
        assert "is up to date" in run(*arguments)
        change()
        assert "is stale" in run(*arguments, "--check", status=1)
