"""A project with no settings, and `tdconv init`."""

import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from tdconv import TdconvWarning, toolchain
from tdconv.cli.main import tdconv
from tdconv.project import tree
from tests.support.repositories import (
    attribute,
    commit_all,
    dialect,
    enum,
    git,
    guarded,
    includes,
    ops,
    put,
)

BASE = guarded("base", dialect("oven"))
PATTERNS = includes("Oven/Ops.td", "mlir/IR/PatternBase.td") + "def : Pat<(oven_aOp), (oven_aOp)>;"
PROJECT = {
    "include/Oven/Base.td": BASE,
    "include/Oven/Ops.td": includes("Oven/Base.td", "Oven/More.td") + ops("oven", "a"),
    "include/Oven/More.td": includes("mlir/IR/OpBase.td") + ops("oven", "b"),
    "include/Oven/Attrs.td": includes("Base.td") + attribute("oven", "hot"),
    "include/Oven/Enums.td": enum("oven", "Fan"),
    "lib/Patterns.td": PATTERNS,
    "lib/Passes.td": includes("mlir/Pass/PassBase.td") + 'def Cool : Pass<"cool">;\n',
    "python/Ops.td": includes("mlir/Bindings/Python/Gone.td", "Oven/Ops.td"),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "my prôject").mkdir()
    monkeypatch.chdir(tmp_path / "my prôject")


def cli(*arguments, input=None):
    return CliRunner().invoke(tdconv, arguments, input=input, catch_exceptions=False)


def found(files):
    put(files)
    result = cli("init", "--dry-run")
    assert result.exit_code == 0, result.output
    return tomllib.loads(result.stdout)


@pytest.mark.parametrize("in_git", [False, True])
def test_entry_files_and_folders_come_from_what_includes_what(in_git):
    if in_git:
        commit_all()
    put({".venv/pyvenv.cfg": "", ".venv/X.td": BASE, ".gitignore": ".venv\n"})
    assert found(PROJECT) == {
        "version": 1,
        "files": [f"include/Oven/{name}.td" for name in ("Attrs", "Enums", "Ops")],
        "transforms": ["lib/Passes.td", "lib/Patterns.td"],
        "include-dirs": ["include"],
    }


def test_a_file_that_only_gathers_fragments_is_the_entry():
    files = {"All.td": includes("Base.td", "Ops.td"), "Base.td": BASE, "Ops.td": ops("oven", "a")}
    assert found(files)["files"] == ["All.td"]


def test_ops_that_a_multiclass_makes_count():
    pair = 'multiclass Two { def A : Op<oven_Dialect, "a">; def B : Op<oven_Dialect, "b">; }\n'
    files = {"Base.td": BASE + pair, "Ops.td": includes("Base.td") + "defm Oven : Two;\n"}
    assert found(files)["files"] == ["Ops.td"]


@pytest.mark.parametrize(
    "build",
    [
        {"CMakeLists.txt": '# -DOFF\nset(FLAGS "-DFANCY" -DUNUSED)\n'},
        {"a/BUILD": 'gentbl(tbl_outs = [(["-gen-op-decls", "-DFANCY"], "x")])  # -DOFF\n'},
    ],
)
def test_macros_come_from_the_build_files(build):
    text = BASE + "".join(f"#ifdef {n}\n{ops('oven', n)}#endif\n" for n in ("FANCY", "OFF"))
    assert found({"Ops.td": text} | build)["defines"] == ["FANCY"]


TWO_CANDIDATES = {
    "src/Ops.td": includes("Oven/Base.td") + ops("oven", "a"),
    "a/Oven/Base.td": "wrong",
    "b/Oven/Base.td": BASE,
}


def test_a_folder_that_the_build_names_wins():
    build = {"src/CMakeLists.txt": "include_directories(${PROJECT_SOURCE_DIR}/b)\n"}
    assert found(TWO_CANDIDATES | build)["include-dirs"] == ["b"]


def test_cmake_s_record_of_its_commands_wins(mlir):
    here = Path.cwd()
    record = (
        f'--- !FileInfo:\n  filepath: "{here}/src/Ops.td"\n'
        f'  includes: "{here}/src;{mlir.include_dirs[0]};{here}/b;{here}/unused"\n'
    )
    build = {"out/CMakeCache.txt": "", "out/tablegen_compile_commands.yml": record}
    assert found(TWO_CANDIDATES | build)["include-dirs"] == ["b"]


def test_files_that_need_different_folders_keep_their_own():
    for name in ("oven", "belt"):
        put({"include/D/Base.td": dialect(name)}, name)
        put({"lib/Ops.td": includes("D/Base.td") + ops(name, "a")}, name)
    assert cli("init").exit_code == 0
    assert (
        '{ path = "belt/lib/Ops.td", include-dirs = ["belt/include"]'
        in Path("tdconv.toml").read_text()
    )
    assert cli("opt", input='"oven.a"() : () -> ()\n"belt.a"() : () -> ()').exit_code == 0


def test_init_says_what_it_found_and_changes_no_result(monkeypatch):
    put(PROJECT | {"old/Unused.td": ops("oven", "c")})
    with pytest.warns(TdconvWarning, match="old/Unused.td is not read"):
        before = cli("model").stdout
    assert cli("lint").exit_code == 2
    said = cli("init").stdout
    assert "oven: 2 ops, 1 attribute, 0 types" in said and "old/Unused.td" in said
    monkeypatch.chdir("lib")
    assert cli("model").stdout == before and '"Mode"' in before.replace("oven::", "")


@pytest.mark.parametrize("name", ["tdconv.toml", "pyproject.toml"])
def test_init_keeps_settings_that_are_there(name):
    put(PROJECT | {name: "[tool.tdconv]\n"})
    assert cli("init").exit_code == 1
    assert Path(name).read_text() == "[tool.tdconv]\n"
    assert cli("init", "--force").exit_code == 0


@pytest.mark.not_quick
def test_init_says_which_mlir_the_definitions_need():
    put({"Ops.td": includes("mlir/Dialect/Mesh/IR/MeshBase.td") + BASE})  # 22 renamed it.
    result = cli("init")
    assert (
        result.exit_code == 0 and "with MLIR 21.1.8, and not with the default, 22" in result.stdout
    )
    assert tomllib.loads(Path("tdconv.toml").read_text())["mlir"] == "21"


def test_init_writes_down_a_version_that_only_the_machine_chose(monkeypatch):
    put({"Ops.td": BASE})
    assert "mlir" not in tomllib.loads(cli("init", "--dry-run").stdout)
    monkeypatch.delenv("TDCONV_MLIR")
    newest = max(each.major for each in toolchain.installed())
    assert tomllib.loads(cli("init", "--dry-run").stdout)["mlir"] == str(newest)


def test_init_reports_what_does_not_load():
    put({"a/Ops.td": BASE, "b/Ops.td": dialect("belt") + "def {"})
    result = cli("init", "--mlir", "22")
    assert result.exit_code == 1 and "belt: does not load" in result.stdout
    assert result.stderr.startswith("b/Ops.td:4:")


def test_a_dialect_that_is_declared_twice_is_never_merged():
    put({"a/Ops.td": BASE + ops("oven", "a"), "examples/b/Ops.td": BASE + ops("oven", "b")})
    assert "declares a dialect that another file declares too" in cli("model").stderr
    assert all(f"oven.{name}:" in cli("lint", "--verbose").stdout for name in "ab")
    assert found({})["exclude"] == ["examples/b/Ops.td"]


@pytest.mark.parametrize("names", [(), ("oven",), ("include/Oven/Ops.td",)])
def test_generate_needs_no_flags(names):
    put(PROJECT)
    assert cli("generate", *names, "-o", "gen").exit_code == 0
    assert "class bOp" in Path("gen/oven.py").read_text()


def test_generate_reports_every_dialect_that_fails_and_writes_nothing():
    put({f"{name}/Ops.td": dialect(name) + "def {" for name in ("oven", "belt")})
    result = cli("generate", "-o", "gen")
    assert result.exit_code == 1 and not Path("gen").exists()
    assert "belt/Ops.td:4:" in result.stderr and "oven/Ops.td:4:" in result.stderr


def test_lint_covers_what_the_entry_files_include():
    put(PROJECT)
    assert "oven.b: the op has no summary" in cli("lint", "--verbose").stdout


def test_opt_and_gaps_find_the_repository_s_dialects():
    put(PROJECT | {"test/a.mlir": '"oven.a"() : () -> ()\n'})
    commit_all()
    assert cli("opt", "test/a.mlir").exit_code == 0
    assert "1 of 1 chunk" in cli("gaps", "--corpus", "test").stdout


def test_a_submodule_s_dialects_are_not_the_project_s(tmp_path):
    put({"Belt.td": dialect("belt")}, tmp_path / "other")
    commit_all(cwd=tmp_path / "other")
    git("init")
    git("submodule", "add", tmp_path / "other", "third_party")
    assert found({"Ops.td": BASE})["files"] == ["Ops.td"]


def test_a_folder_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(tree, "MAX_WALKED_FILES", 3)
    put(PROJECT)
    assert "too many to search" in cli("init").stderr


@pytest.mark.not_quick
@pytest.mark.parametrize(
    ("statement", "mlir"),
    [
        ("%0 = vector.splat %x : vector<4xf32>", "21"),  # 22 removed it.
        ("%0 = vector.splat %x : vector<4xf32>\n unknown.op", "21"),
        ("%0 = arith.flush_denormals %x : f32", "23"),
        ("%0 = arith.negf %x : f32", None),
        ("unknown.op", None),
        ("%0 = vector.splat %x : vector<4xf32> // expected-error {{gone}}", None),
    ],
)
def test_init_takes_the_mlir_that_reads_most_of_the_tests(statement, mlir):
    test = f"func.func @f(%x: f32) {{\n {statement}\n return\n}}"
    put({"Ops.td": BASE, "test/a.mlir": test})
    said = cli("init").stdout
    assert tomllib.loads(Path("tdconv.toml").read_text()).get("mlir") == mlir
    assert (f"Your .mlir files fit MLIR {mlir}." in said) == bool(mlir)
