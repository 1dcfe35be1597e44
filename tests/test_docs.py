"""Runs the examples in the docs: `python` blocks, and `$` lines of `console` ones.

A `tablegen` or `mlir` block whose first line is a comment with a file's name is saved as that file.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools import write_command_reference, write_syntax_reference

FILE = re.compile(r"^```(?:tablegen|mlir)\n(// (\w+\.\w+)\n.*?)^```$", re.MULTILINE | re.DOTALL)
ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@pytest.fixture
def run(tmp_path):
    """Runs a command in a scratch folder that has `defs` and `examples`, and gives its output."""
    for name in ("defs", "examples"):
        shutil.copytree(ROOT / name, tmp_path / name)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def run(command, input=""):
        result = subprocess.run(
            ["bash", "-c", command],
            input=input,
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert result.returncode == 0, f"$ {command}\n{result.stdout}"
        return result.stdout

    return run


def matches(shown, output):
    """Whether `output` is the lines `shown`, where `...` is any text. No lines ask for nothing."""
    lines = [line.rstrip() for line in shown.strip("\n").splitlines()]
    parts = [
        ".*" if line == "..." else re.escape(line).replace(r"\.\.\.", "[^\n]*") + "\n"
        for line in lines
    ]
    actual = "".join(line.rstrip() + "\n" for line in output.strip("\n").splitlines())
    return not lines or re.fullmatch("".join(parts), actual, re.DOTALL)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text())], ids=lambda p: p.name
)
def test_examples(page, run, tmp_path):
    """A page's Python is one program, run again before each console block that follows new code."""
    program, is_new = "", False
    for text, name in FILE.findall(page.read_text()):
        (tmp_path / name).write_text(text)
    if page.name == "tutorial.md":  # It must work outside a clone.
        shutil.rmtree(tmp_path / "defs")
    for language, body in [*BLOCK.findall(page.read_text()), ("console", "")]:
        if language == "python":
            program, is_new = program + body, True
            continue
        if is_new:
            run("python -", program)
            is_new = False
        for step in re.split(r"(?m)^\$ ", body)[1:]:
            command, shown = re.match(r"((?:.*\\\n)*.*\n)((?s:.*))", step).groups()
            output = run(command)
            assert matches(shown, output), f"$ {command}{output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text())
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_readme_example_is_valid_mlir(run, mlir_opt):
    run("tdconv generate nvvm amdgpu nvgpu -o gen")
    printed = run("PYTHONPATH=. python examples/tma_kernel.py")
    assert mlir_opt(printed).strip() == printed.strip()
    for name in ("tensor.reduce", "multicast_mask", "make_dma_descriptor", "mma.block_scale"):
        assert name in printed


@pytest.mark.parametrize("tool", [write_command_reference, write_syntax_reference])
def test_references_are_current(tool):
    assert tool.PAGE.read_text("utf-8") == tool.reference()
