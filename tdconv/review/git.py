"""Copies of the `.td` files of a git revision or of the working tree, and patches to them."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tdconv.diagnostics import TdconvError


def _git(
    *arguments: str, cwd: Path | None = None, input: bytes = b"", **env: str
) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(
            ["git", *arguments], cwd=cwd, input=input, capture_output=True, env=os.environ | env
        )
    except FileNotFoundError:
        raise TdconvError("revisions and patches need git, which is not installed") from None


def _output(*arguments: str, cwd: Path, input: bytes = b"") -> bytes:
    result = _git(*arguments, cwd=cwd, input=input)
    if result.returncode:
        raise TdconvError(f"git {arguments[0]} failed: {os.fsdecode(result.stderr).strip()}")
    return result.stdout


def repository() -> Path | None:
    """The top of the repository around the current folder."""
    result = _git("rev-parse", "--show-toplevel")
    return None if result.returncode else Path(os.fsdecode(result.stdout.removesuffix(b"\n")))


def find_tree(revision: str) -> str | None:
    result = _git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{tree}}")
    return None if result.returncode else result.stdout.decode().strip()


def merge_base(revision: str) -> str:
    """Where the checked-out branch left `revision`; the revision itself if git cannot say."""
    result = _git("merge-base", "--end-of-options", revision, "HEAD")
    return revision if result.returncode else result.stdout.decode().strip()


def changed_since(revision: str) -> list[str]:
    """The files of the working tree that differ from `revision`, or that git does not track."""
    root, tree = repository() or Path.cwd(), find_tree(revision) or revision
    edited = _output(
        "diff", "--name-only", "--no-renames", "--no-ext-diff", "-z", tree, "--", cwd=root
    )
    added = _output("ls-files", "-z", "--others", "--exclude-standard", cwd=root)
    paths = [root / os.fsdecode(name) for name in (edited + added).split(b"\0") if name]
    # git names only the folder of a submodule, so all of it counts as changed.
    inner = [each for path in paths if path.is_dir() for each in path.rglob("*")]
    return [os.fspath(path) for path in (*paths, *inner)]


def from_the_top(path: str) -> str:
    """`path` as it starts at the top of the repository, if it is in one."""
    whole, root = Path(os.path.abspath(path)), _repository_of(os.getcwd())
    return whole.relative_to(root).as_posix() if root and whole.is_relative_to(root) else path


@cache
def _repository_of(folder: str) -> Path | None:
    return repository() if shutil.which("git") else None


def export(root: Path, tree: str, into: Path, endings: tuple[str, ...] = (".td",)) -> None:
    """Writes the `.td` files of `tree`. A link is written as the file that it leads to."""
    paths = []
    for entry in filter(None, _output("ls-tree", "-r", "-z", tree, cwd=root).split(b"\0")):
        head, _, path = entry.partition(b"\t")
        (_, kind, commit), name = head.decode().split(), os.fsdecode(path)
        if kind == "commit" and (root / name / ".git").exists() and ".." not in Path(name).parts:
            # A shallow clone of a submodule may have only the commit that is checked out.
            is_there = not _git("cat-file", "-e", commit, cwd=root / name).returncode
            export(root / name, commit if is_there else "HEAD", into / name, endings)
        elif kind == "blob" and name.endswith(endings) and "\n" not in name:
            paths.append(path)
    wanted = b"".join(b"%s:%s\n" % (tree.encode(), path) for path in paths)
    data, at = _output("cat-file", "--batch", "--follow-symlinks", cwd=root, input=wanted), 0
    for path in paths:
        start = data.index(b"\n", at) + 1
        header = data[at:start].split()
        if not header[-1].isdigit():
            at = start
            continue
        at = start + int(header[-1]) + 1
        target = into / os.fsdecode(path)
        if header[1] == b"blob" and ".." not in target.relative_to(into).parts:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data[start : at - 1])


def definition_files(root: Path, *, use_git: bool = False) -> list[Path]:
    """The `.td` files below `root`, relative to it. With git, not those that it ignores."""
    if use_git:
        listing = _output("ls-files", "-z", "-co", "--exclude-standard", "*.td", cwd=root)
        listing += _output("ls-files", "-z", "--recurse-submodules", "*.td", cwd=root)
        found = [root / os.fsdecode(name) for name in listing.split(b"\0") if name]
    else:
        found = [*root.rglob("*.td")]
    return sorted({path.relative_to(root) for path in found if path.is_file()})


def copy(root: Path, files: Iterable[Path], into: Path) -> None:
    for file in files:
        (into / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(root / file, into / file)


def apply_patch(patch: bytes, name: str, folder: Path) -> None:
    """Applies what `patch` does to `.td` files. Its paths may lack `a/` and `b/`."""
    faults = []
    # A patch that only adds files applies at any depth, so its header must decide.
    has_no_prefix = re.search(rb"^diff --git (\S+) \1$", patch, re.M) or (
        re.search(rb"^--- /dev/null.*\n\+\+\+ (?!\"?b/)", patch, re.M)
    )
    for depth in ("-p0", "-p1") if has_no_prefix else ("-p1", "-p0"):
        options = depth, "--include=*.td", "--ignore-whitespace", "--whitespace=nowarn"
        ceiling = str(folder.parent)  # Within a repository, git would apply it there.
        result = _git("apply", *options, cwd=folder, input=patch, GIT_CEILING_DIRECTORIES=ceiling)
        if not result.returncode:
            return
        faults.append(os.fsdecode(result.stderr).strip())
    raise TdconvError(f"{name} does not apply:\n{faults[0]}")
