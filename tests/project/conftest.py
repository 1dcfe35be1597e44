import gc

import pytest
from click.testing import CliRunner

from tdconv.cli.main import tdconv


@pytest.fixture
def run(tmp_path, monkeypatch):
    """`run(*arguments)` is `tdconv generate` in this process, from `tmp_path`."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        result = CliRunner().invoke(tdconv, ["generate", *arguments], catch_exceptions=False)
        gc.enable()
        assert result.exit_code == status, result.output
        return result.output

    return run
