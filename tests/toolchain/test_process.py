import pytest

from tdconv.diagnostics import TdconvError
from tdconv.toolchain import Outcome, run_program


@pytest.mark.parametrize(
    ("script", "outcome"),
    [
        ("true", Outcome.SUCCESS),
        ("exit 1", Outcome.REJECTED),
        ("exit 255", Outcome.REJECTED),
        ("kill -KILL $$", Outcome.CRASHED),
        ("exit 139", Outcome.CRASHED),
    ],
)
def test_endings_are_told_apart(script, outcome):
    assert run_program("sh", ["-c", script]).outcome is outcome


def test_a_hang_is_a_result():
    result = run_program("sleep", ["60"], timeout=0.05)
    assert (result.outcome, result.describe()) == (Outcome.TIMED_OUT, "sleep timed out")


def test_any_bytes_pass_through():
    text = "é \udcff\r\n"
    assert run_program("cat", input=text).stdout == text


def test_a_missing_program_is_an_error(tmp_path):
    with pytest.raises(TdconvError, match="cannot run"):
        run_program(tmp_path / "opt")
