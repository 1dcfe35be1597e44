"""llvm-tblgen is the reference, for what is accepted and for every value."""

import re
from pathlib import Path

import pytest

from tdconv import tablegen
from tests.support.programs import NEWER, REFERENCE_AND_NEWER, mlir_of
from tests.tablegen.oracle import (
    assert_same_values,
    assert_same_verdict,
    upstream_json,
)

CORNERS, CORNERS_SINCE_23 = (
    Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    for name in ("corners.txt", "corners_since_23.txt")
)
PREPROCESSED = [
    "#define A\n#ifdef A\ndef a;\n#else\ndef b;\n#endif\n#ifndef A\ndef c;\n#else\ndef d;\n#endif",
    '#ifdef A\n#ifdef B\n#else\n#endif\n" not lexed\n#else // comment\ndef b;\n#endif /* c */\n',
    "#ifdef A\n/*\n#endif\n*/\n#define B\n#endif\n#ifdef B\ndef b;\n#endif\n",
    "/* c */ #define A\n  #ifdef A\ndef a;\n  /* c */ #endif\n",
    "def a { list<int> l = [1,\n#ifdef A\n2,\n#else\n3,\n#endif\n4]; }",
    "if 0 then def a;\n#ifndef A\nelse def b;\n#endif\n",
    "multiclass M { def a;\n#ifndef A\ndef b;\n#endif\n}\ndefm m : M;",
    'def a { string s = "x" #define; string t = "y"\n#endifs; }',
    "def a { code c = [{\n#ifdef A\n}]; }",
    'def a { int x =\ninclude "part.td"\n; }',
    'include "missing.td"',
    "include part",
    "#ifdef A\n#else\n#else\n#endif\n",
    "#define A B\n",
]


@pytest.fixture(scope="module")
def tblgen(mlir):
    return mlir.program("llvm-tblgen")


def check_both_ways(tblgen, path, include_dirs=(), defines=()):
    expected = assert_same_verdict(tblgen, path, include_dirs, defines)
    if expected is not None:
        assert_same_values(expected, tablegen.read(path, include_dirs, defines))
    return expected


@pytest.mark.parametrize("text", CORNERS + PREPROCESSED)
def test_corner_of_the_language(tblgen, tmp_path, text):
    (tmp_path / "part.td").write_text("7\n")
    path = tmp_path / "case.td"
    path.write_text(text + "\n", encoding="utf-8")
    check_both_ways(tblgen, path, [tmp_path])


@pytest.mark.parametrize("version", NEWER)
@pytest.mark.parametrize("text", CORNERS_SINCE_23)
def test_corner_of_the_newer_language(tmp_path, text, version):
    path = tmp_path / "case.td"
    path.write_text(text + "\n", encoding="utf-8")
    check_both_ways(mlir_of(version).program("llvm-tblgen"), path)


@pytest.mark.parametrize("folder", ["accepted", "rejected"])
def test_llvms_own_tests_with_each_of_their_macros(tblgen, mlir, shared, folder):
    paths = sorted((shared / "corpus/tablegen" / folder).glob("*.td"))
    assert paths
    for path in paths:
        expected = check_both_ways(tblgen, path, mlir.include_dirs)
        assert (expected is not None) == (folder == "accepted")
        for macro in set(re.findall(r"#ifdef (\w+)", path.read_text(errors="replace"))):
            check_both_ways(tblgen, path, mlir.include_dirs, [macro])


def installed_files(mlir):
    root = mlir.find_file("mlir/IR/OpBase.td").parents[1]
    return sorted(root.rglob("*.td"))


def check_installed(mlir, paths):
    """One reader goes through all the files, so that what it shares is tested too."""
    tblgen, reader = mlir.program("llvm-tblgen"), tablegen.Reader(mlir.include_dirs)
    for path in paths:
        expected = assert_same_verdict(tblgen, path, mlir.include_dirs)
        if expected is not None:
            assert_same_values(expected, reader.read(path))


@pytest.mark.parametrize("version", REFERENCE_AND_NEWER)
def test_a_spread_of_mlirs_files(version):
    mlir = mlir_of(version)
    names = ["LLVMIR/NVVMOps.td", "Linalg/IR/LinalgBase.td"]
    chosen = [mlir.find_file(f"mlir/Dialect/{name}") for name in names]
    check_installed(mlir, chosen + installed_files(mlir)[::25])


@pytest.mark.slow
@pytest.mark.parametrize("version", REFERENCE_AND_NEWER)
def test_all_of_mlirs_files(version):
    check_installed(mlir_of(version), installed_files(mlir_of(version)))


@pytest.mark.slow
def test_llvms_intrinsics(tblgen, mlir):
    path = mlir.find_file("llvm/IR/Intrinsics.td")
    expected = upstream_json(tblgen, path, mlir.include_dirs)
    assert_same_values(expected, tablegen.read(path, mlir.include_dirs))
