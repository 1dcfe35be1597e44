import io
import os

import pytest

from tdconv.cli.streams import open_output, read_input, write_output
from tdconv.diagnostics import TdconvError


def test_stdin_is_read_like_a_file(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xef\xbb\xbfa\r\n\xff")))
    source = read_input("-")
    assert (source.name, source.text) == ("<stdin>", "a\n\udcff")


def test_a_failed_run_leaves_the_earlier_output(tmp_path):
    output = tmp_path / "out"
    output.write_text("earlier")
    with pytest.raises(KeyboardInterrupt), open_output(str(output)) as file:
        file.write("half")
        raise KeyboardInterrupt
    assert output.read_text() == "earlier"
    assert list(tmp_path.iterdir()) == [output]


def test_links_and_permissions_survive(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_output(str(link), "é\udcff\n")
    assert link.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"\xc3\xa9\xff\n", 0o600)


def test_a_pipe_is_written_in_place(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_output(str(pipe), "text")
    assert os.read(reader, 10) == b"text"
    os.close(reader)


def test_a_missing_folder_is_an_error(tmp_path):
    with pytest.raises(TdconvError, match=r"cannot write .*out: No such file"):
        write_output(str(tmp_path / "missing/out"), "")
