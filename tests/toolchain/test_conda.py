"""Installs from a small conda channel that the tests serve on localhost."""

import asyncio
import hashlib
import io
import json
import signal
import subprocess
import sys
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import rattler

from tdconv import toolchain
from tdconv.diagnostics import TdconvError

SUBDIR = str(rattler.Subdir.current())
pytestmark = pytest.mark.filterwarnings("ignore:MLIR 9.* is newer than")


def package(version, depends, folder=""):
    """The index entry and the archive of a stand-in for conda-forge's `mlir`."""
    index = {"name": "mlir", "version": version, "build": "0", "build_number": 0}
    index |= {"depends": depends, "subdir": SUBDIR}
    files = {
        f"{folder}bin/mlir-opt": "#!/bin/sh\necho ran\n",
        f"{folder}include/mlir/IR/OpBase.td": "class Op;\n",
    }
    paths = [
        {"_path": name, "path_type": "hardlink", "size_in_bytes": len(text)}
        for name, text in files.items()
    ]
    files["info/index.json"] = json.dumps(index)
    files["info/paths.json"] = json.dumps({"paths": paths, "paths_version": 1})
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:bz2") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(text), 0o755
            archive.addfile(member, io.BytesIO(text.encode()))
    data = buffer.getvalue()
    return index | {"size": len(data), "sha256": hashlib.sha256(data).hexdigest()}, data


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path.endswith(".tar.bz2"):
            self.server.downloads.append(self.path)
            self.server.downloading.set()
            self.server.may_answer.wait(60)
        data = self.server.files.get(self.path)
        self.send_response(404 if data is None else 200)
        self.send_header("Content-Length", str(len(data or b"")))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(data or b"")

    do_HEAD = do_GET

    def log_message(self, *args):
        pass


@pytest.fixture
def channel(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.files, server.downloads = {"/noarch/repodata.json": b"{}"}, []
    server.downloading, server.may_answer = threading.Event(), threading.Event()
    server.may_answer.set()
    server.handle_error = lambda *_: None  # An interrupted client hangs up.
    index = {}
    for version, depends in [("90.1.2", []), ("90.1.10", []), ("91.1.0", ["libmlir91"])]:
        name = f"mlir-{version}-0.tar.bz2"
        index[name], server.files[f"/{SUBDIR}/{name}"] = package(version, depends)
    name = "mlir-92.1.0-0.tar.bz2"  # Laid out as for Windows.
    index[name], server.files[f"/{SUBDIR}/{name}"] = package("92.1.0", [], "Library/")
    server.files[f"/{SUBDIR}/repodata.json"] = json.dumps({"packages": index}).encode()
    monkeypatch.setenv("TDCONV_CONDA_CHANNEL", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("TDCONV_CACHE", str(tmp_path / "my cache"))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.may_answer.set()
    server.shutdown()
    server.server_close()


def folders():
    return [path.name for path in (toolchain.cache_dir() / "toolchains").iterdir() if path.is_dir()]


def test_definitions_come_alone_and_once(channel):
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(toolchain.resolve, ["90", "90"])
    assert first == second == toolchain.resolve("90.1")
    assert (first.version, first.has_programs) == ("90.1.10", False)
    assert first.find_file("mlir/IR/OpBase.td").read_text() == "class Op;\n"
    assert len(channel.downloads) == 1


def test_programs_come_when_needed_even_inside_an_event_loop(channel):
    async def notebook_cell():
        return toolchain.resolve("90.1.2", programs=True)

    assert asyncio.run(notebook_cell()).run("mlir-opt").stdout == "ran\n"


@pytest.mark.parametrize("programs", [False, True])
def test_a_package_for_windows(channel, programs):
    mlir = toolchain.resolve("92", programs=programs)
    assert (mlir.prefix.name, mlir.has_programs) == ("Library", programs)
    assert mlir.find_file("mlir/IR/OpBase.td").read_text() == "class Op;\n"


@pytest.mark.parametrize("credentials", ["me:s3cret@", "s3cret@", "me:s3/cret@"])
def test_an_error_keeps_the_mirror_s_password(channel, monkeypatch, credentials):
    mirror = f"http://{credentials}127.0.0.1:{channel.server_port}/missing"
    monkeypatch.setenv("TDCONV_CONDA_CHANNEL", mirror)
    with pytest.raises(TdconvError, match=r"\*\*\*@127\.0\.0\.1") as caught:
        toolchain.resolve("90")
    assert "cret" not in str(caught.value)


def test_programs_that_cannot_be_had_name_debians_packages(channel):
    with pytest.raises(TdconvError, match="apt-get install mlir-91-tools"):
        toolchain.resolve("91", programs=True)
    assert toolchain.resolve("91").version == "91.1.0"


def test_an_unknown_version_lists_those_that_exist(channel):
    with pytest.raises(TdconvError, match=r"it has 90\.1\.2, 90\.1\.10, 91\.1\.0"):
        toolchain.resolve("99")


@pytest.mark.parametrize("served", [None, package("90.1.3", [])[1]], ids=["missing", "wrong"])
def test_a_failed_download_leaves_nothing(channel, served):
    channel.files[f"/{SUBDIR}/mlir-90.1.10-0.tar.bz2"] = served
    with pytest.raises(TdconvError, match="cannot install the definitions of MLIR 90"):
        toolchain.resolve("90")
    assert folders() == []


def test_a_damaged_install_is_replaced(channel):
    toolchain.resolve("90").find_file("mlir/IR/OpBase.td").unlink()
    assert toolchain.resolve("90").find_file("mlir/IR/OpBase.td")


def test_a_cache_that_cannot_be_written_is_explained(channel):
    toolchain.cache_dir().write_text("a file, not a folder")
    with pytest.raises(TdconvError, match=r"(?s)cannot write to the cache.*TDCONV_CACHE"):
        toolchain.resolve("90")


def test_a_full_disk_leaves_nothing(channel):
    script = 'trap "" XFSZ; ulimit -f 0; exec "$0" -B -m tdconv toolchain install 90'
    result = toolchain.run_program("sh", ["-c", script, sys.executable])
    assert result.returncode == 1
    assert "tdconv: error: cannot" in result.stderr
    assert folders() == []


def test_ctrl_c_leaves_nothing(channel):
    channel.may_answer.clear()
    with subprocess.Popen(
        [sys.executable, "-m", "tdconv", "toolchain", "install", "90"],
        stderr=subprocess.PIPE,
        # A shell starts background jobs with the signal ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert channel.downloading.wait(60)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1].endswith(b"tdconv: interrupted\n")
    assert process.returncode == 130
    assert folders() == []
