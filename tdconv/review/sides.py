"""From what the user gives as the old and the new side, to a workspace for each."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from tdconv import toolchain
from tdconv.diagnostics import Source, SourceError, TdconvError
from tdconv.ods.document import Model, model_from_json
from tdconv.review import git
from tdconv.review.workspace import Inputs, Workspace
from tdconv.toolchain import Toolchain, upstream
from tdconv.toolchain.discovery import is_version
from tdconv.toolchain.layout import inspect
from tdconv.toolchain.revisions import is_revision

_INCLUDE = re.compile(rb'^\s*include\s+"(?:[^"\n]*/)?([^"/\n]+)"', re.M)
_CHECKOUT_INCLUDES = Path("mlir/include")
_LONGEST_MAJOR = 2


#: The inputs and the MLIR that a git revision's settings give.
OwnSettings = tuple[Inputs, str | None]
_SettingsAt = Callable[[str], OwnSettings | None]


class _Tree(NamedTuple):
    """A copy at `root` of the user's sources, in which `folder` stands for the current one."""

    root: Path
    folder: Path
    files: list[Path]
    #: Those of its own revision, where it has any.
    settings: OwnSettings | None = None


class _File(NamedTuple):
    path: str


_Side = Toolchain | Model | _File | _Tree


class Sides:
    """Opens sides. Their copies last as long as the `with` block of `open_sides`."""

    def __init__(
        self,
        scratch: Path,
        inputs: Inputs,
        mlir: str | None,
        repository: str | None,
        settings_at: _SettingsAt,
    ) -> None:
        self._settings_at = settings_at
        self._scratch = scratch
        self._inputs = inputs
        self._mlir = mlir
        self._resolve = cache(partial(toolchain.resolve, repository=repository))

    def compare(
        self, old: str, new: str | None, *, every_dialect: bool = True
    ) -> tuple[Workspace, Workspace]:
        """With no `new`, the other side is the working tree.

        Where no dialect is named, two MLIRs have all of theirs read, if `every_dialect` says so.
        """
        sides = self._side(old), self._side(new) if new else self._working_tree()
        return self._pair(*sides, every_dialect)

    def revision(self, base: str) -> tuple[Workspace, Workspace]:
        return self._pair(self._revision(base), self._working_tree())

    def patch(self, patch: str, base: str | None) -> tuple[Workspace, Workspace]:
        """A patch to llvm-project needs no checkout: it is then applied to the MLIR in use."""
        text = Source.read(patch).text.encode("utf-8", "surrogateescape")
        old = self._revision(base) if base else self._working_tree()
        is_upstreams = re.search(rb"^\+\+\+ (b/)?mlir/include/mlir/", text, re.M)
        if is_upstreams and not inspect(old.root):
            old = self._copy_of_mlir()
        new = self._new_tree(old.root, old.folder)
        git.copy(old.root, old.files, new.root)
        git.apply_patch(text.removesuffix(b"\n") + b"\n", patch, new.root)
        return self._pair(
            old, new._replace(files=git.definition_files(new.root), settings=old.settings)
        )

    def _side(self, spec: str) -> _Side:
        if _is_mlir_version(spec):
            return self._resolve(spec)
        if spec.lower().endswith(".td"):
            return _File(spec)
        if os.path.isdir(spec):
            folder = Path(spec).resolve()
            if folder == Path.cwd():
                return self._working_tree()
            return inspect(folder) or _Tree(folder, folder, git.definition_files(folder))
        if os.path.exists(spec) or spec.lower().endswith(".json"):
            return model_from_json(Source.read(spec))
        if not git.find_tree(spec):
            # The user's own branches and commits come first.
            if is_revision(spec):
                return self._resolve(spec)
            kinds = "an MLIR version, a folder, a .td file, a saved model nor a git revision"
            raise TdconvError(f"'{spec}' is neither {kinds}")
        return self._revision(spec)

    def _working_tree(self) -> _Tree:
        repository = git.repository()
        root = repository or Path.cwd()
        return _Tree(root, Path.cwd(), git.definition_files(root, use_git=bool(repository)))

    def _revision(self, revision: str) -> _Tree:
        root = git.repository()
        if root is None:
            raise TdconvError(f"'{revision}' needs a git repository, and this folder is in none")
        tree = git.find_tree(revision)
        if tree is None:
            raise TdconvError(f"there is no git revision '{revision}'")
        copy = self._new_tree(root, Path.cwd())
        git.export(root, tree, copy.root)
        return copy._replace(
            files=git.definition_files(copy.root), settings=self._settings_at(revision)
        )

    def _new_tree(self, like: Path, folder: Path) -> _Tree:
        root = Path(tempfile.mkdtemp(dir=self._scratch))
        inside = root / folder.relative_to(like)
        inside.mkdir(parents=True, exist_ok=True)
        return _Tree(root, inside, [])

    def _copy_of_mlir(self) -> _Tree:
        copy = self._new_tree(Path(), Path())
        for folder in self._resolve(self._mlir).include_dirs:
            files = [file for file in git.definition_files(folder) if file.parts[0] == "mlir"]
            git.copy(folder, files, copy.root / _CHECKOUT_INCLUDES)
        return copy._replace(files=git.definition_files(copy.root))

    def _toolchain(self, side: _Side) -> Toolchain:
        if isinstance(side, Toolchain):
            return side
        found = inspect(side.root) if isinstance(side, _Tree) else None
        if isinstance(side, Model) and is_version(major := side.mlir_version.partition(".")[0]):
            found = toolchain.find(major)
        own = side.settings if isinstance(side, _Tree) else None
        return found or self._resolve(own[1] if own else self._mlir)

    def _pair(
        self, old: _Side, new: _Side, every_dialect: bool = True
    ) -> tuple[Workspace, Workspace]:
        sides, names = (old, new), self._inputs.names
        if isinstance(old, _Tree) and isinstance(new, _Tree) and not names:
            names = self._touched(old, new)
        # A file or a model says by itself which dialects it is about.
        opened = [self._open(s, names) if isinstance(s, _File | Model) else None for s in sides]
        wanted = tuple({name: None for each in opened if each for name in each.dialects})
        are_trees = isinstance(old, _Tree) and isinstance(new, _Tree)
        if every_dialect and not (names or wanted or are_trees):
            wanted = tuple(
                {n: None for s in sides for n in upstream.dialect_names(self._toolchain(s))}
            )
        first, second = (
            w or self._open(s, names or wanted) for w, s in zip(opened, sides, strict=True)
        )
        self._check_found(first, second)
        return first, second

    def _check_found(self, old: Workspace, new: Workspace) -> None:
        for name in self._inputs.dialects:
            if name not in old.dialects and name not in new.dialects:
                upstream.entries(new.toolchain, name)  # Its error suggests a name.
                raise TdconvError(f"neither side has the dialect '{name}'")
        for file in self._inputs.files:
            if not (old.inputs.files or new.inputs.files):
                raise TdconvError(f"cannot read {file}: neither side has it")

    def _open(self, side: _Side, names: Sequence[str]) -> Workspace:
        mlir, given = self._toolchain(side), self._inputs._replace(names=tuple(names))
        if isinstance(side, _Tree) and side.settings:
            own = side.settings[0]
            is_configured = own.names and tuple(names) == self._inputs.names
            given = own._replace(
                names=own.names if is_configured else given.names, counterparts=given.counterparts
            )
        only = set(given.dialects)
        if isinstance(side, Model):
            saved = [d for d in side.dialects if not only or d.name in only]
            return Workspace(mlir, given._replace(names=()), saved=saved)
        if isinstance(side, _File):
            workspace = Workspace(mlir, given._replace(names=(side.path,)))
            workspace.dialects = {n: d for n, d in workspace.dialects.items() if n in (only or {n})}
            return workspace
        known = tuple(filter(upstream.dialect_names(mlir).__contains__, given.dialects))
        if isinstance(side, Toolchain):
            return Workspace(mlir, given._replace(names=known + given.files))
        files = tuple(f for f in map(_portable, given.files) if (side.folder / f).exists())
        folders = tuple(
            folder if (side.folder / folder).exists() else os.path.abspath(folder)
            for folder in map(_portable, given.include_dirs)
        )
        moved = given._replace(names=known + files, include_dirs=folders)
        return Workspace(mlir, moved, folder=str(side.folder))

    def _touched(self, old: _Tree, new: _Tree) -> tuple[str, ...]:
        """The dialects of a checkout of llvm-project, or else the entry files, that changed."""
        before, after = (
            {f: (tree.root / f).read_bytes() for f in tree.files} for tree in (old, new)
        )
        texts = before | after
        includes = {
            file: set(map(os.fsdecode, _INCLUDE.findall(text))) for file, text in texts.items()
        }
        touched = {file for file in texts if before.get(file) != after.get(file)}
        while more := _includers(includes, touched) - touched:
            touched |= more
        if mlir := inspect(new.root):
            changed = {new.root / file for file in touched}
            found = upstream.Catalogue(mlir)
            return tuple(n for n in found.names if any(e.path in changed for e in found.entries(n)))
        trees = {file: new if file in after else old for file in touched}
        entries = [file for file in sorted(touched) if not _includers(includes, {file})]
        paths = [path for f in entries if (path := self._dialect_file(trees[f], f))]
        # What a new file includes was there before, and is not added with it.
        included = {name for file in entries if file not in before for name in includes[file]}
        for file in sorted(before.keys() & after.keys()):
            with suppress(SourceError):  # It may be no entry file.
                if file.name in included and (path := self._dialect_file(old, file)):
                    paths.append(path)
        return tuple(paths)

    def _dialect_file(self, tree: _Tree, file: Path) -> str | None:
        """The path from the current folder, if the file defines a dialect."""
        path = os.path.relpath(tree.root / file, tree.folder)
        try:
            return path if self._open(tree, [path]).dialects else None
        except TdconvError as error:
            if isinstance(error, SourceError):
                raise
            return None


def _is_mlir_version(spec: str) -> bool:
    return is_version(spec) and len(spec.partition(".")[0]) <= _LONGEST_MAJOR


def is_git_revision(spec: str) -> bool:
    """Whether this side is a revision of the user's repository."""
    is_other = _is_mlir_version(spec) or spec.lower().endswith((".td", ".json"))
    return not (is_other or os.path.exists(spec)) and git.find_tree(spec) is not None


def _includers(includes: dict[Path, set[str]], files: set[Path]) -> set[Path]:
    """By file name alone, since the search path is not known for every file."""
    names = {file.name for file in files}
    return {file for file, included in includes.items() if included & names} - files


def _portable(path: str) -> str:
    """Relative if it is within the repository, so that it means the same in a copy."""
    whole = Path(os.path.abspath(path))
    is_inside = whole.is_relative_to(git.repository() or Path.cwd())
    return os.path.relpath(whole) if is_inside else str(whole)


@contextmanager
def open_sides(
    inputs: Inputs,
    mlir: str | None,
    repository: str | None = None,
    settings_at: _SettingsAt = lambda _: None,
) -> Iterator[Sides]:
    with tempfile.TemporaryDirectory(prefix="tdconv-") as scratch:
        yield Sides(Path(scratch).resolve(), inputs, mlir, repository, settings_at)
