"""tdconv as users install it: from a wheel and from a git URL, run from another folder."""

import glob
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def run(*command, cwd=None, input=""):
    result = subprocess.run(
        [*map(str, command)], cwd=cwd, input=input, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def other_python():
    """Python 3.13, from PATH or pyenv."""
    pyenv = os.environ.get("PYENV_ROOT", Path.home() / ".pyenv")
    for found in filter(
        None, [*glob.glob(f"{pyenv}/versions/3.13*/bin/python"), shutil.which("python3.13")]
    ):
        if subprocess.run([found, "-c", "import venv"], capture_output=True).returncode == 0:
            return found
    return pytest.skip("there is no Python 3.13 on this machine")


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, ROOT)
    return next(folder.glob("tdconv-*.whl"))


def git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize(
    ("python", "source"),
    [
        pytest.param(other_python, wheel, id="wheel-3.13"),
        pytest.param(lambda: sys.executable, git_url, id="git", marks=pytest.mark.slow),
    ],
)
def test_installed_commands(tmp_path, python, source):
    environment, work = tmp_path / "an environment", tmp_path / "work"
    run(python(), "-m", "venv", environment)
    run(
        environment / "bin/python",
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-compile",
        source(tmp_path),
    )
    work.mkdir()
    shutil.copy(ROOT / "defs/oven.td", work)

    def tdconv(*arguments, input=""):
        return run(environment / "bin/tdconv", *arguments, cwd=work, input=input)

    assert tdconv("--version").startswith("tdconv, version ")
    assert "oven" in tdconv("generate", "oven.td", "-o", "gen")
    imported = "import gen, tdconv; print(gen.oven.TrayType(3), tdconv.__file__)"
    assert run(environment / "bin/python", "-c", imported, cwd=work).startswith(
        f"!oven.tray<3> {environment}"
    )
    assert "%c1_i32 = arith.constant 1 : i32" in tdconv("opt", input="%0 = arith.constant 1 : i32")
    tdconv("lint", "oven.td")
    tdconv("diff", "--from", "oven.td", "--to", "oven.td")
    tdconv("conform", "nvvm", "--op", "nvvm.barrier0", "--report", "report")
    assert "nvvm.barrier0" in (work / "report/index.html").read_text()
    assert list(environment.glob("lib/*/site-packages/tdconv/py.typed"))
