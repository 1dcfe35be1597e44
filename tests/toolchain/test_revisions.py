"""Fetches revisions from a small stand-in for llvm-project, in a local repository."""

import json
import os
import subprocess

import pytest

from tdconv import TdconvWarning, toolchain
from tdconv.diagnostics import TdconvError
from tdconv.toolchain import conda
from tdconv.toolchain.passwords import without_password

KILN = "mlir/include/mlir/Dialect/Kiln/KilnOps.td"
DIALECT = """include "mlir/IR/OpBase.td"
def Kiln_Dialect : Dialect { let name = "kiln"; }
"""


class Fork:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self.git("init", "--initial-branch=main")
        self.git("config", "uploadpack.allowFilter", "true")

    def git(self, *arguments):
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=True)
        return done.stdout.strip()

    def commit(self, version, *ops):
        """Commits a tree of that version, whose dialect has these ops."""
        parts = zip(("MAJOR", "MINOR", "PATCH"), version.split("."), strict=True)
        files = {
            "cmake/Modules/LLVMVersion.cmake": "".join(
                f"set(LLVM_VERSION_{part} {number})\n" for part, number in parts
            ),
            KILN: DIALECT + "".join(f'def {op}Op : Op<Kiln_Dialect, "{op}">;\n' for op in ops),
            "mlir/lib/Kiln.cpp": version,
            "mlir/include/mlir/Kiln.h": version,
        }
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)
        self.git("add", "--all")
        self.git("commit", "--message", version)
        return self.git("rev-parse", "HEAD")


@pytest.fixture
def fork(tmp_path, monkeypatch, mlir):
    fork = Fork(tmp_path / "my llvm")
    for path in (mlir.include_dirs[0] / "mlir").glob("I*/*.td"):
        copy = fork.folder / "mlir/include" / path.relative_to(mlir.include_dirs[0])
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(path.read_bytes())
    fork.release = fork.commit("18.1.9", "fire")
    fork.git("tag", "--annotate", "--message=release", "llvmorg-18.1.9")
    fork.patch = fork.commit("18.1.10", "fire")
    fork.git("tag", "llvmorg-18.1.10")
    fork.head = fork.commit("24.0.0", "fire", "glaze")
    monkeypatch.setenv("TDCONV_LLVM_REPOSITORY", str(fork.folder))
    monkeypatch.setenv("TDCONV_CACHE", str(tmp_path / "cache"))
    return fork


def test_a_branch_a_tag_and_a_commit(fork):
    found = [toolchain.resolve(spec) for spec in ("main", "llvmorg-18.1.9", fork.patch)]
    assert [(mlir.version, mlir.commit) for mlir in found] == [
        ("24.0.0", fork.head),
        ("18.1.9", fork.release),
        ("18.1.10", fork.patch),
    ]


def test_only_the_definitions_are_kept(fork):
    prefix = toolchain.resolve("main").prefix
    assert (prefix / KILN).read_text() == (fork.folder / KILN).read_text()
    assert {path.suffix for path in prefix.rglob("*.*")} == {".td", ".cmake"}


def test_a_branch_is_followed_and_serves_as_last_fetched_when_offline(fork):
    pinned = toolchain.resolve("llvmorg-18.1.9")
    assert toolchain.resolve("main").commit == fork.head
    newer = fork.commit("24.0.0", "cool")
    assert toolchain.resolve("main").commit == newer
    (fork.folder / ".git").rename(fork.folder / "gone")
    with pytest.warns(TdconvWarning, match=f"as last fetched, at {newer}"):
        assert toolchain.resolve("main").commit == newer
    assert toolchain.resolve("llvmorg-18.1.9") == toolchain.resolve(fork.release) == pinned


def test_a_release_that_conda_forge_lacks(fork, monkeypatch):
    def lacks_it(version, programs):
        raise conda.NotOnCondaError("finds no such version")

    monkeypatch.setattr(conda, "install", lacks_it)
    assert toolchain.resolve("18").commit == fork.patch
    assert toolchain.resolve("18.1.9").commit == fork.release
    with pytest.raises(TdconvError, match="has no release 17"):
        toolchain.resolve("17")


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("llvmorg-1.0.0", "has no revision 'llvmorg-1.0.0'"),
        ("0" * 40, "cannot fetch from"),
        ("abcdef12", "needs all of its 40 digits"),
    ],
)
def test_what_the_repository_lacks_is_explained_and_leaves_nothing(fork, spec, message):
    with pytest.raises(TdconvError, match=message):
        toolchain.resolve(spec)
    assert [path for path in toolchain.cache_dir().glob("toolchains/*") if path.is_dir()] == []


def test_a_revision_has_no_programs(fork):
    with pytest.raises(TdconvError, match="gives only the definitions"):
        toolchain.resolve("main", programs=True)


def test_a_git_hook_s_own_repository_is_left_alone(fork, monkeypatch, tmp_path):
    mine = Fork(tmp_path / "mine")
    monkeypatch.setenv("GIT_DIR", str(mine.folder / ".git"))
    assert toolchain.resolve("main").commit == fork.head
    assert mine.git("remote") == ""


def test_the_setting_names_the_fork_and_the_manifest_records_the_commit(fork, tmp_path, tdconv_cli):
    (tmp_path / "tdconv.toml").write_text(
        'version = 1\nmlir = "main"\nllvm-repository = "my llvm"\n'
        'dialects = ["kiln"]\noutput = "gen"\n'
    )
    env = {"TDCONV_LLVM_REPOSITORY": os.devnull}
    result = tdconv_cli("generate", cwd=tmp_path, env=env)
    assert result.returncode == 0, result.stderr
    assert "class glazeOp" in (tmp_path / "gen/kiln.py").read_text()
    assert json.loads((tmp_path / "gen/tdconv-manifest.json").read_text())["commit"] == fork.head


def test_diff_takes_revisions(fork, tdconv_cli, tmp_path):
    result = tdconv_cli("diff", "kiln", "--from", "llvmorg-18.1.9", "--to", "main", cwd=tmp_path)
    assert "kiln.glaze" in result.stdout, result.stderr


@pytest.mark.parametrize(
    "url",
    ["https://me:s3cret@example.org/llvm.git", "https://example.org/t/s3cret/conda-forge"],
)
def test_a_message_keeps_no_password_or_token(url):
    text = without_password(f"cannot reach {url}/info: refused", url)
    assert "s3cret" not in text and "example.org" in text
