"""The dialects that are found in a tree, against what llvm-tblgen finds in it."""

import re
import shutil
from collections import defaultdict

import pytest

from tdconv import toolchain
from tdconv.diagnostics import TdconvError
from tdconv.toolchain import upstream
from tests.support.programs import NEWER, mlir_of

PROBE = """
include "{file}"
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
def TdconvProbe {{
  list<string> found = !listconcat(
    !foreach(x, !instances<Op>(), "op " # x.opDialect.name # " " # x.opName),
    !foreach(x, !instances<AttrDef>(), "attribute " # x.dialect.name # " " # x.cppClassName),
    !foreach(x, !instances<TypeDef>(), "type " # x.dialect.name # " " # x.cppClassName),
    !foreach(x, !instances<{enum_class}>(), "enum " # x.cppNamespace # " " # x.className),
    !foreach(x, !instances<Dialect>(), "dialect " # x.name # " " # x.cppNamespace));
}}
dump "FOUND " # !interleave(TdconvProbe.found, "|");
"""


def probe(mlir, tree, file, depfile):
    """Each (kind, owner, name) that `file` defines, and its includes; None if it is rejected."""
    flags = [f"-I{folder}" for folder in (*tree.include_dirs, tree.find_file(file).parent)]
    text = PROBE.format(file=file, enum_class="EnumInfo" if tree.major > 20 else "EnumAttrInfo")
    output = ["--null-backend", "-o", depfile.with_suffix(".out"), "-d", depfile]
    result = mlir.run("llvm-tblgen", [*flags, *output], input=text)
    if not result.ok:
        return None
    found = re.search(r"note: FOUND (.*)", result.stderr)[1].split("|")
    return {tuple(item.split(" ")) for item in found if item}, depfile.read_text()


def survey(mlir, tree, tmp_path):
    """What each dialect's entry files reach, and what the whole tree defines."""
    reached, included = defaultdict(set), ""
    for dialect in upstream.dialect_names(tree):
        for entry in upstream.entries(tree, dialect):
            probed = probe(mlir, tree, entry.include_name, tmp_path / "deps")
            assert probed, f"llvm-tblgen rejects {entry.include_name}"
            found, files = probed
            reached[dialect] |= found
            included += files
    everything = set().union(*reached.values())
    root = tree.include_dirs[0]
    for file in sorted((root / "mlir").rglob("*.td")):
        name = file.relative_to(root).as_posix()
        if name not in included and file.name != "Passes.td":
            found = probe(mlir, tree, name, tmp_path / "deps")
            assert found or not re.search(r"^def \w+Op\b", file.read_text(), re.M), name
            everything |= found[0] if found else set()
    return reached, everything


def unreached(reached, everything):
    owners = {name.strip(":"): owner for kind, owner, name in everything if kind == "dialect"}
    owners.pop("mlir")  # Enums of interfaces and utilities share builtin's namespace.
    missing = set()
    for item in everything:
        kind, owner, _ = item
        dialect = owners.get(owner.strip(":")) if kind == "enum" else owner
        if dialect and item not in reached[dialect]:
            missing.add(item)
    return missing


def test_the_entries_reach_all_of_mlir_22(mlir, tmp_path):
    reached, everything = survey(mlir, mlir, tmp_path)
    assert unreached(reached, everything) == set()
    with_ops = {owner for kind, owner, _ in everything if kind == "op"}
    assert len(with_ops) == 48
    assert set(upstream.dialect_names(mlir)) == with_ops | {"dlti"}
    assert sum(kind == "op" for kind, _, _ in everything) == 2633


@pytest.mark.parametrize("version", ["19", "20", "21"])
def test_the_entries_reach_all_of_older_versions(mlir, version, tmp_path):
    assert unreached(*survey(mlir, toolchain.resolve(version), tmp_path)) == set()


@pytest.mark.parametrize("version", NEWER)
def test_the_entries_reach_all_of_newer_versions(version, tmp_path):
    mlir = mlir_of(version)
    reached, everything = survey(mlir, mlir, tmp_path)
    assert unreached(reached, everything) == set()
    assert {owner for kind, owner, _ in everything if kind == "op"} <= reached.keys()


def test_a_new_a_moved_and_a_renamed_dialect_are_found(mlir, tmp_path):
    root = shutil.copytree(
        mlir.include_dirs[0] / "mlir",
        tmp_path / "include/mlir",
        ignore=shutil.ignore_patterns("*.h", "*.inc"),
    )
    tree = toolchain.resolve(str(tmp_path))
    before = set(upstream.dialect_names(tree))

    (root / "Dialect/Kiln").mkdir()
    (root / "Dialect/Kiln/Firing.td").write_text(
        'include "mlir/IR/OpBase.td"\n'
        'def Kiln_Dialect : Dialect { let name = "kiln"; }\n'
        'def Kiln_FireOp : Op<Kiln_Dialect, "fire">;\n'
    )
    (root / "Dialect/ControlFlow/IR/ControlFlowOps.td").rename(root / "IR/Branches.td")
    base = root / "Dialect/Math/IR/MathBase.td"
    base.write_text(base.read_text().replace('name = "math"', 'name = "maths"'))

    assert set(upstream.dialect_names(tree)) == before - {"math"} | {"kiln", "maths"}
    found = {name: upstream.entry_files(tree, name)[0].name for name in ("kiln", "cf", "maths")}
    assert found == {"kiln": "Firing.td", "cf": "Branches.td", "maths": "MathOps.td"}


def test_every_companion_is_a_dialect(mlir):
    names = set(upstream.dialect_names(mlir))
    assert {other for name in names for other in upstream.companions(name)} <= names
    assert {"gpu", "memref", "vector"} <= set(upstream.companions("nvgpu"))
    assert upstream.companions("mine") == ()


def test_entries_start_with_the_main_file_and_name_their_extension(mlir):
    entries = upstream.entries(mlir, "transform")
    assert len(entries) == 25
    assert (entries[0].path.name, entries[0].extension) == ("TransformOps.td", None)
    extensions = {entry.path.name: entry.extension for entry in entries}
    assert extensions["LinalgTransformOps.td"] == "structured_transform"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("nvm", "did you mean 'nvvm'"),
        ("mesh", "has no dialect 'mesh'"),
        ("zzz", "has no dialect 'zzz'$"),
    ],
)
def test_a_missing_dialect_is_explained(mlir, name, message):
    with pytest.raises(TdconvError, match=message):
        upstream.entry_files(mlir, name)
