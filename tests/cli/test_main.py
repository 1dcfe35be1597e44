import os
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from tdconv.cli import main
from tdconv.cli.errors import VerdictCommand
from tdconv.diagnostics import Source, TdconvError


def run_failing(monkeypatch, error, cls=click.Command):
    def fail():
        raise error

    monkeypatch.setattr(main.tdconv, "get_command", lambda *_: cls("fail", callback=fail))
    return CliRunner().invoke(main.tdconv, ["fail"])


@pytest.mark.parametrize(
    ("error", "status", "text"),
    [
        (TdconvError("no luck"), 1, "tdconv: error: no luck\n"),
        (Source("a.td", "def x").error("bad", 4), 1, "a.td:1:5: error: bad\ndef x\n    ^\n"),
        (PermissionError(13, "Denied", "gen"), 1, "tdconv: error: gen: Denied\n"),
        (MemoryError(), 1, "tdconv: error: out of memory\n"),
        (KeyboardInterrupt(), 130, "tdconv: interrupted\n"),
    ],
)
def test_a_fault_is_a_message(monkeypatch, error, status, text):
    result = run_failing(monkeypatch, error)
    assert (result.exit_code, result.stderr, result.stdout) == (status, text, "")


def test_a_command_with_a_verdict_exits_with_2_on_a_fault(monkeypatch):
    assert run_failing(monkeypatch, TdconvError("no luck"), VerdictCommand).exit_code == 2


def run_with_stdout(stdout, *args):
    command = [sys.executable, "-m", "tdconv", *args]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("args", [["--version"], ["toolchain", "list"]])
def test_a_full_disk_ends_cleanly(args):
    with open("/dev/full", "w") as full:
        result = run_with_stdout(full, *args)
    assert (result.returncode, result.stderr) == (1, "tdconv: error: No space left on device\n")


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    result = run_with_stdout(writer, "toolchain", "list")
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, "")


def test_output_is_utf8_in_any_locale(tdconv_cli):
    result = tdconv_cli("toolchain", "list", "--mlir", "é\udcff", env={"PYTHONIOENCODING": "ascii"})
    assert "'é\udcff' is neither" in result.stderr


@pytest.mark.parametrize("name", main._COMMANDS)
def test_help_has_an_example(name):
    result = CliRunner().invoke(main.tdconv, [name, "--help"])
    assert result.exit_code == 0
    assert f"tdconv {name}" in result.stdout.partition("\n")[2]


def test_the_shell_completes_commands(tdconv_cli):
    assert "_TDCONV_COMPLETE=bash_complete" in tdconv_cli("completion", "bash").stdout
    asking = {"_TDCONV_COMPLETE": "bash_complete", "COMP_WORDS": "tdconv tool", "COMP_CWORD": 1}
    assert tdconv_cli(env=asking).stdout == "plain,toolchain\n"


def test_toolchain_commands(mlir):
    listed = CliRunner().invoke(main.tdconv, ["toolchain", "list"]).stdout
    assert [line.split()[1] for line in listed.splitlines() if line[0] == "*"] == [mlir.version]
    present = CliRunner().invoke(main.tdconv, ["toolchain", "install", "22", "--programs"])
    assert str(mlir.prefix) in present.stdout
    assert CliRunner().invoke(main.tdconv, ["toolchain", "install", "../x"]).exit_code == 2
