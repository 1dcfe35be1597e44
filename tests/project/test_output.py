"""A folder stays whole when a write fails or the process is killed, at any step."""

import errno
import itertools
import os
import signal
import sys
import threading

import pytest

from tdconv import TdconvError
from tdconv.project.digests import text_digest
from tdconv.project.folders import locked
from tdconv.project.manifest import Manifest
from tdconv.project.output import update
from tests.project.kiln import contents

OLD = {"a.py": b"old a", "b.py": b"old b", "same.py": b"same", "gone.py": b"gone"}
NEW = {"a.py": b"new a", "b.py": b"new b", "same.py": b"same", "added.py": b"added"}
LATER = {"a.py": b"later a"}
FILE_EVENTS = ("open", "os.rename", "os.remove", "os.link", "os.mkdir", "os.rmdir")

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def write(folder, files):
    manifest = Manifest(files={path: text_digest(data) for path, data in files.items()})
    update(folder, files, manifest, check=False, force=False)


def modules(folder):
    return {name: data for name, data in contents(folder).items() if name.endswith(".py")}


def write_with_fault(folder, step, fault):
    """Writes `NEW` in a child that meets `fault` at that step. False if it has fewer steps."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] != 0
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    steps = itertools.count()
    sys.addaudithook(lambda event, _: event in FILE_EVENTS and next(steps) == step and fault())
    try:
        write(folder, NEW)
    finally:
        os._exit(next(steps) > step)


def disk_full():
    raise OSError(errno.ENOSPC, "No space left on device")


def signalled(number):
    return lambda: os.kill(os.getpid(), number)


@pytest.mark.parametrize("is_shared", [False, True], ids=["own folder", "shared folder"])
@pytest.mark.parametrize(
    "fault",
    [
        "disk full",
        "SIGKILL",
        *(pytest.param(s, marks=pytest.mark.slow) for s in ("SIGINT", "SIGTERM")),
    ],
)
def test_a_fault_at_any_step(tmp_path, is_shared, fault):
    happen = disk_full if fault == "disk full" else signalled(getattr(signal, fault))
    mine = {"mine.py": b"mine"} if is_shared else {}
    outcomes = []
    for step in itertools.count():
        folder = tmp_path / str(step) / "gen"
        write(folder, OLD)
        for name, data in mine.items():
            (folder / name).write_bytes(data)
        if not write_with_fault(folder, step, happen):
            break
        outcomes.append(modules(folder))
        if is_shared and fault == "SIGKILL":  # Only each file is whole until the next run.
            assert outcomes[-1].items() <= {*OLD.items(), *NEW.items(), *mine.items()}
        else:
            assert outcomes[-1] in (OLD | mine, NEW | mine), step
        write(folder, LATER)
        assert contents(folder).keys() == {*LATER, *mine, "tdconv-manifest.json"}
        assert os.listdir(folder.parent) == ["gen"]
    assert OLD | mine in outcomes and NEW | mine in outcomes


def test_the_current_folder_is_not_swapped_away(tmp_path, monkeypatch):
    write(tmp_path / "gen", OLD)
    monkeypatch.chdir(tmp_path / "gen")
    write(tmp_path / "gen", NEW)
    assert "added.py" in os.listdir()


def test_a_linked_folder_stays_a_link(tmp_path):
    write(tmp_path / "real", OLD)
    (tmp_path / "link").symlink_to("real")
    write(tmp_path / "link", NEW)
    assert (tmp_path / "link").is_symlink() and modules(tmp_path / "real") == NEW


def test_stale_bytecode_goes_with_its_source(tmp_path):
    write(tmp_path / "gen", OLD)
    (tmp_path / "gen/__pycache__").mkdir()
    for name in ("a", "same"):
        (tmp_path / f"gen/__pycache__/{name}.cpython-311.pyc").touch()
    write(tmp_path / "gen", NEW)
    assert os.listdir(tmp_path / "gen/__pycache__") == ["same.cpython-311.pyc"]


def test_a_second_run_waits_for_the_first(tmp_path):
    second = threading.Thread(target=write, args=(tmp_path, NEW))
    with locked(tmp_path):
        second.start()
        second.join(0.2)
        assert modules(tmp_path) == {}
    second.join()
    assert modules(tmp_path) == NEW


def test_a_folder_in_a_files_place_is_refused(tmp_path):
    (tmp_path / "a.py").mkdir()
    with pytest.raises(TdconvError, match="not written by tdconv"):
        write(tmp_path, NEW)
