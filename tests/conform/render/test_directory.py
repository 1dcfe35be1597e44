import json
import os

import msgspec
import pytest

from tdconv import TdconvError
from tdconv.conform.render import check_directory, write_report
from tdconv.project.digests import text_digest
from tests.conform.render import reports

REPRODUCER = "reproducers/belt.shuffle.print.mlir"


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_the_same_report_gives_the_same_files(tmp_path):
    first, second = tmp_path / "new é" / "a b", tmp_path / "second"
    write_report(reports.small(), first)
    write_report(reports.hostile(), second)
    write_report(reports.small(), second)
    assert contents(first) == contents(second)
    assert contents(first)[REPRODUCER].decode() == reports.SHUFFLE.reproducer.text
    assert contents(first).keys() > {"report.json", "report.md", "junit.xml", "index.html"}


def test_other_files_and_edited_reproducers_stay(tmp_path):
    write_report(reports.small(), tmp_path)
    mine = {"notes.txt": b"mine", "reproducers/mine.mlir": b"mine", REPRODUCER: b"edited"}
    for path, data in mine.items():
        (tmp_path / path).write_bytes(data)
    write_report(reports.small(belt_shuffle=None), tmp_path)
    assert mine.items() <= contents(tmp_path).items()


@pytest.mark.parametrize("name", ["index.html", "report.json", "tdconv-files.json"])
def test_a_file_that_is_not_ours_is_never_overwritten(name, tmp_path):
    (tmp_path / name).write_text("{}")
    for attempt in (check_directory, lambda folder: write_report(reports.small(), folder)):
        with pytest.raises(TdconvError, match=f"{name} .*move it away"):
            attempt(tmp_path)
    assert contents(tmp_path) == {name: b"{}"}


def test_an_edited_reproducer_is_never_overwritten(tmp_path):
    write_report(reports.small(), tmp_path)
    (tmp_path / REPRODUCER).write_text("edited")
    before = contents(tmp_path)
    with pytest.raises(TdconvError, match="was edited"):
        write_report(reports.small(belt_stop=None), tmp_path)
    assert contents(tmp_path) == before


def test_a_failed_write_leaves_the_earlier_report_whole(tmp_path, monkeypatch):
    write_report(reports.small(), tmp_path)
    before = contents(tmp_path)
    replace = os.replace

    def fill_the_disk(source, target):
        if target.name == "index.html" and source.suffix == ".new":
            raise OSError(28, "No space left on device")
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", fill_the_disk)
        with pytest.raises(TdconvError, match="No space left"):
            write_report(reports.hostile(), tmp_path)
    ledger = {"tdconv-files.json": None}
    assert contents(tmp_path) | ledger == before | ledger
    write_report(reports.small(), tmp_path)
    assert contents(tmp_path) == before


def test_nothing_outside_the_folder_is_touched(tmp_path):
    (tmp_path / "outside").write_bytes(b"mine")
    (tmp_path / "report").mkdir()
    written = [[path, text_digest(b"mine")] for path in ("../outside", str(tmp_path / "outside"))]
    (tmp_path / "report/tdconv-files.json").write_text(
        json.dumps({"version": 1, "written": written})
    )
    write_report(reports.small(), tmp_path / "report")
    reproducer = msgspec.structs.replace(reports.SHUFFLE.reproducer, file="../../outside")
    finding = msgspec.structs.replace(reports.SHUFFLE, reproducer=reproducer)
    report = reports.small(belt_stop=reports.op("belt", print="fail", finding=finding))
    with pytest.raises(TdconvError, match="no plain file name"):
        write_report(report, tmp_path / "report")
    assert (tmp_path / "outside").read_bytes() == b"mine"


def test_a_file_in_place_of_the_folder_is_an_error(tmp_path):
    (tmp_path / "report").write_text("mine")
    with pytest.raises(TdconvError, match="not a folder"):
        write_report(reports.small(), tmp_path / "report")
