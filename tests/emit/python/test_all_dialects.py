"""Every upstream dialect generates, imports, and passes the checks of a careful user."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.known_failures import assert_known
from tests.support.programs import NEWER, mlir_of

ROOT = Path(__file__).parents[3]
COUNT_OPS = """
import collections, sys, gen
names = [op for name in gen.DIALECTS.names for op in gen.DIALECTS.dialect(name).operations]
counts = collections.Counter(name.partition(".")[0] for name in names)
print(len(names), counts["nvvm"], counts["amdgpu"], counts["nvgpu"])
print(sorted({"lark", "msgspec", "click"} & sys.modules.keys()))
"""


def python(folder, *arguments):
    result = subprocess.run(
        [sys.executable, *arguments], cwd=folder, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def generate_and_check(tmp_path, tdconv_cli, mlir):
    """Returns the numbers of ops: in all, and in nvvm, amdgpu and nvgpu."""
    result = tdconv_cli(
        "generate", "--all", "--verbose", "--mlir", mlir.prefix, "-o", tmp_path / "gen"
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert "Not understood" not in result.stdout
    left_out = re.findall(r"(?m)^Checks left out: \d+\n((?:  .*\n)+)", result.stdout)
    subjects = re.findall(r"(?m)^  \S+: (\S+): ", "".join(left_out))
    assert_known(f"generate-checks-left-out-{mlir.major}", subjects)
    counts, imported = python(tmp_path, "-c", COUNT_OPS).splitlines()
    assert imported == "[]"
    python(tmp_path, "-m", "ruff", "check", "--isolated", "gen")
    python(tmp_path, "-m", "ruff", "check", "--config", ROOT / "pyproject.toml", "gen")
    (tmp_path / "mypy.ini").write_text(f"[mypy]\nstrict = True\nmypy_path = {ROOT}\n")
    python(tmp_path, "-m", "mypy", "gen")
    return [int(count) for count in counts.split()]


def test_mlir_22(tmp_path, tdconv_cli, mlir):
    # Two ops of affine have no definition, and get their classes from a counterpart.
    assert generate_and_check(tmp_path, tdconv_cli, mlir) == [2633 + 2, 185, 33, 24]


@pytest.mark.slow
@pytest.mark.parametrize("version", NEWER)
def test_newer_mlir(tmp_path, tdconv_cli, version):
    mlir = mlir_of(version)
    nvvm = mlir.find_file("mlir/Dialect/LLVMIR/NVVMOps.td")
    declared = mlir.run("mlir-tblgen", ["-gen-op-decls", f"-I{mlir.include_dirs[0]}", nvvm]).stdout
    everything, in_nvvm, *_ = generate_and_check(tmp_path, tdconv_cli, mlir)
    assert everything > 2633 and in_nvvm == declared.count('StringLiteral("nvvm.')


@pytest.mark.parametrize("version", [19, 20, 21])
def test_older_mlir(tmp_path, tdconv_cli, version):
    result = tdconv_cli("generate", "--all", "--mlir", version, "-o", tmp_path / "gen")
    assert result.returncode == 0, result.stderr
    assert int(python(tmp_path, "-c", COUNT_OPS).split()[0]) > 1500
