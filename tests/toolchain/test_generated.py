"""A source tree that was never built, with upstream's own generators as the judge."""

import json
import os
import shutil
import subprocess

import msgspec
import pytest
from click.testing import CliRunner

from tdconv import TdconvError, toolchain
from tdconv.cli.main import tdconv
from tdconv.toolchain import upstream
from tdconv.toolchain.generated import RECIPES
from tests.support import bindings
from tests.support.definitions import read_dialects
from tests.support.programs import NEWER, mlir_of
from tests.support.repositories import commit_all, edit, git

YAML = "mlir/include/mlir/Dialect/Linalg/IR/LinalgNamedStructuredOps.yaml"
OMP = "llvm/include/llvm/Frontend/OpenMP/OMP.td"


def named_ops(version):
    """The YAML of linalg's ops, as upstream's Python writes it for the source tree."""
    dump = "-m", "mlir.dialects.linalg.opdsl.dump_oplib", ".ops.core_named_ops"
    env = os.environ | {"PYTHONPATH": str(bindings.package(version).parent)}
    return subprocess.check_output([bindings.python(version), *dump], env=env, text=True)


def source_tree(mlir, folder, yaml=None):
    def only_sources(where, names):
        generated = {name.rpartition("/")[2] for name in RECIPES}
        files = {name for name in names if os.path.isfile(os.path.join(where, name))}
        return {name for name in files if not name.endswith(".td") or name in generated}

    for part, home in (("mlir", "mlir/include"), ("llvm/Frontend", "llvm/include")):
        shutil.copytree(mlir.include_dirs[0] / part, folder / home / part, ignore=only_sources)
    (folder / "llvm/CMakeLists.txt").write_text(f"set(LLVM_VERSION_MAJOR {mlir.major})\n")
    if yaml:
        (folder / YAML).write_text(yaml)
    return folder


def comparable(value):
    """Without places, and without the C++ of builders and methods that linalg's generator adds."""
    if isinstance(value, list | tuple):
        return [*map(comparable, value)]
    if not isinstance(value, dict):
        return value
    is_generated = value.get("location", {}).get("file", "").endswith(".yamlgen.td")
    dropped = {"file", "line", "column", *("cpp_builders", "cpp_declarations") * is_generated}
    return {key: comparable(each) for key, each in value.items() if key not in dropped}


def model_of(mlir, names):
    return comparable(msgspec.to_builtins(read_dialects(mlir, names)))


@pytest.fixture(scope="module")
def yaml():
    return named_ops(22)


@pytest.mark.slow
def test_every_dialect_is_as_in_a_built_tree(mlir, yaml, tmp_path):
    unbuilt = source_tree(mlir, tmp_path / "unbuilt", yaml)
    built = shutil.copytree(unbuilt, tmp_path / "built")
    for name, recipe in RECIPES.items():
        output = ["-o", built / "mlir/include" / name]
        if recipe.dialect:
            flags = "--gen-directive-decl", f"--directives-dialect={recipe.dialect}"
            source = built / "llvm/include" / recipe.sources[0]
            done = mlir.run("mlir-tblgen", [*flags, f"-I{built}/llvm/include", source, *output])
        else:
            outputs = f"-o-ods-decl={output[1]}", f"-o-impl={os.devnull}"
            done = mlir.run("mlir-linalg-ods-yaml-gen", [built / YAML, *outputs])
        assert done.ok, done.describe()
    ours, theirs = (toolchain.resolve(str(each)) for each in (unbuilt, built))
    names = upstream.dialect_names(mlir)
    assert upstream.dialect_names(ours) == names
    assert model_of(ours, names) == model_of(theirs, names)


@pytest.mark.parametrize("version", [19, 20, 21, *NEWER])
def test_the_directives_of_each_version(version, tmp_path):
    unbuilt = toolchain.resolve(str(source_tree(mlir_of(version), tmp_path)))
    assert model_of(unbuilt, ["omp", "acc"]) == model_of(mlir_of(version), ["omp", "acc"])


def cli(*arguments):
    return CliRunner().invoke(tdconv, [*map(str, arguments)], catch_exceptions=False)


def test_a_missing_source_is_an_error_for_the_dialects_that_need_it(mlir, tmp_path):
    tree = source_tree(mlir, tmp_path / "llvm")
    with pytest.raises(TdconvError, match=r"'linalg' needs .*yamlgen.td.*\.yaml is not there"):
        read_dialects(toolchain.resolve(str(tree)), ["linalg"])
    assert cli("generate", "--all", "--mlir", tree, "-o", tmp_path / "gen").exit_code == 1
    result = cli("diff", "--from", 22, "--to", tree, "linalg", "omp", "--format", "json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["changes"], found["dialects"]) == (2, [], ["omp"])


@pytest.mark.parametrize(
    ("text", "error"),
    [("a: [\n", "2:1: error: not valid YAML"), ("metadata: {}\n", "1:11: error: the key 'name'")],
)
def test_a_faulty_source_is_a_located_error(mlir, tmp_path, text, error):
    tree = source_tree(mlir, tmp_path, text)
    assert f"{YAML}:{error}" in cli("model", "linalg", "--mlir", tree).stderr


@pytest.fixture(scope="module")
def checkout(mlir, yaml, tmp_path_factory):
    folder = source_tree(mlir, tmp_path_factory.mktemp("llvm-project"), yaml)
    commit_all(cwd=folder)
    return folder


@pytest.mark.parametrize(
    ("file", "old", "name"),
    [
        ("Linalg/IR/LinalgStructuredOps.td", '<"transpose"', "linalg.transpose"),
        ("Linalg/IR/LinalgNamedStructuredOps.yaml", "name: matvec", "linalg.matvec"),
        ("OpenMP/OpenMPOps.td", '<"barrier"', "omp.barrier"),
        ("OpenACC/OpenACCOps.td", '<"wait"', "acc.wait"),
        ("LLVMIR/NVVMOps.td", '<"bar.warp.sync"', "nvvm.bar.warp.sync"),
    ],
)
def test_a_renamed_op_is_reported_in_a_checkout(checkout, monkeypatch, file, old, name):
    monkeypatch.chdir(checkout)
    git("checkout", ".")
    path, mnemonic = f"mlir/include/mlir/Dialect/{file}", name.partition(".")[2]
    edit(path, old, old.replace(mnemonic, f"{mnemonic}_2"))
    result = cli("review", "--base", "HEAD", "--format", "json")
    changes = json.loads(result.stdout)["changes"]
    assert result.exit_code == 1
    assert {(c["status"], c["name"], c["file"]) for c in changes} == {
        ("removed", name, path),
        ("added", f"{name}_2", path),
    }
    lines = (checkout / path).read_text().split("\n")
    assert mnemonic in "".join(lines[changes[0]["line"] - 1 :][:2])


@pytest.mark.parametrize("as_patch", [False, True])
def test_a_change_to_a_directive_reaches_its_dialect(checkout, monkeypatch, tmp_path, as_patch):
    monkeypatch.chdir(checkout)
    git("checkout", ".")
    edit(OMP, '<"guided"', '<"led"')
    arguments = ["--base", "HEAD"]
    if as_patch:
        (tmp_path / "change.patch").write_text(git("diff"))
        monkeypatch.chdir(tmp_path)
        arguments = ["--patch", "change.patch"]
    found = json.loads(cli("review", *arguments, "--format", "json").stdout)
    assert [(each["name"], each["file"]) for each in found["changes"]] == [
        ("omp.ClauseScheduleKind", OMP)
    ]
    assert [(each["file"], each["dialects"]) for each in found["files"]] == [(OMP, ["omp"])]
