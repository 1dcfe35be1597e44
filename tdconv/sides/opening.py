"""Makes a `Side` of a revision, a patch, a folder, an MLIR, a file or a model."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable, Iterable
from contextlib import chdir
from dataclasses import replace as changed
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from tdconv import git, toolchain
from tdconv.diagnostics import Source
from tdconv.fence import Fence
from tdconv.ods.document import model_from_json
from tdconv.project.choosing import Arguments, with_own_dialects, with_what_files_need
from tdconv.project.description import Project
from tdconv.project.finding.build_files import is_build_file
from tdconv.project.library import mlir_of
from tdconv.project.settings import OWN_FILE, PYPROJECT, load_settings
from tdconv.project.tree import Tree, is_below, tree_around, tree_below
from tdconv.sides import copies, trust
from tdconv.sides.history import Revision
from tdconv.sides.side import Side
from tdconv.toolchain import Toolchain
from tdconv.toolchain.discovery import is_version


class Opener:
    """Copies go into `scratch`. With a `base` commit, all else is under review against it.

    `runs_changed` lets the Python and the programs of the change run all the same.
    """

    def __init__(
        self, arguments: Arguments, scratch: Path, base: str | None, *, runs_changed: bool
    ) -> None:
        self.arguments, self.scratch = arguments, scratch
        self._base, self._runs_changed = base, runs_changed
        self._copies: dict[str, tuple[Tree, Revision]] = {}
        self._given = [os.path.abspath(folder) for folder in arguments.include_dirs]
        self._given += (os.path.abspath(f.path) for f in Project().naming(arguments.names).files)

    @cached_property
    def working(self) -> Tree:
        return tree_around(Path.cwd())

    def fence(self, tree: Tree) -> Fence:
        """A file that the arguments name may be anywhere, unless a link in the tree leads there."""
        outside = (path for path in self._given if self._is_outside(path))
        return trust.fence_around(tree, self.working, outside)

    def _is_outside(self, path: str) -> bool:
        name = self.working.relative(path)
        return name is None or self.working.is_ignored(name)

    @cached_property
    def settings(self) -> Project:
        """The settings of the working tree, less those that are not trusted."""
        if self._base is None:
            return self.arguments.settings()
        own = self._written
        if self._runs_changed:
            return own
        base, revision = self._copy_of(self._base)
        is_same = bool(own.counterparts) and not revision.lacking
        is_same = is_same and trust.has_same_python(base, self.working)
        return trust.restrained(own, self._trusted, has_same_python=is_same)

    @cached_property
    def _written(self) -> Project:
        named = self.arguments.config
        return self._settings_in(self.working) or (load_settings(named) if named else Project())

    @cached_property
    def _trusted(self) -> Project:
        if self._base is None:
            return self.settings
        return self._settings_in(self._copy_of(self._base)[0]) or Project()

    def _settings_in(self, tree: Tree) -> Project | None:
        """Their paths start from the current folder of the working tree."""

        def read(path: str) -> Source | None:
            name = self.working.relative(path)
            file = path if name is None else str(tree.root / name)
            if name is not None and os.path.islink(file):
                self.fence(tree)._replace(ignored=frozenset()).check(file)
            return Source(path, Source.read(file).text) if os.path.isfile(file) else None

        named = self.arguments.config
        found = load_settings(named, read) if named is None or read(named) else Project()
        return found if found.path else None

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def copy(self, files: copies.Files, included: Iterable[str] = ()) -> Tree:
        has_python = self._base and self._written.counterparts and not self._runs_changed
        others = files.tree.copies_of_mlir - {os.curdir}

        def is_wanted(name: str) -> bool:
            if copies.configures(name, self.arguments.config):
                return not (others and is_below(name, others)) or "Version" in name
            return bool(has_python) and trust.may_run(name)

        return copies.copy(files, self.new_folder(), self.working, is_wanted, included)

    def _copy_of(self, commit: str) -> tuple[Tree, Revision]:
        if commit not in self._copies:
            revision = Revision(commit, self.working)
            self._copies[commit] = self.copy(self.files_of(revision)), revision
        return self._copies[commit]

    def files_of(self, revision: Revision) -> copies.Files:
        """Build files that a sparse checkout lacks are left out here too, to keep sides alike."""
        absent = self.working.left_out
        return revision.files([name for name in absent if is_build_file(name)])

    def settings_for_review(self) -> Project:
        """The settings with the fence around the working tree, and the MLIR inside that."""
        return replace(self.settings, fence=self.working_tree().project.fence)

    def mlir_in_use(self) -> Toolchain:
        return mlir_of(self.arguments.over(self.settings))

    def working_tree(self) -> Side:
        fence = self.fence(self.working) if self._base else None
        return self._side("the working tree", self.working, Path.cwd(), self.settings, fence)

    def revision(self, commit: str, description: str) -> Side:
        tree, revision = self._copy_of(commit)
        return self.checked(self.of_copy(tree, description), revision)

    def checked(self, side: Side, revision: Revision) -> Side:
        """Only a copy of MLIR that is not in use may lack the revision's commit."""
        for name in sorted(revision.lacking):
            named = self.working.relative(side.project.mlir or os.sep) or os.pardir
            is_idle = name in self.working.copies_of_mlir and not is_below(named, {name})
            if not (is_idle or side.survey.is_excluded(str(side.tree.root / name))):
                raise revision.fault_of(name)
        return side

    def of_copy(self, tree: Tree, description: str, *, is_checkout: bool = False) -> Side:
        """`is_checkout` says that it is llvm-project, and has nothing to do with this folder."""
        if is_checkout:
            return self._side(description, tree, tree.root, Project(), self.fence(tree))
        folder = tree.root / Path.cwd().relative_to(self.working.root)
        folder.mkdir(parents=True, exist_ok=True)
        own = self._settings_in(tree)
        if own and not self._runs_changed:
            own = replace(own, counterparts=())
            own = trust.restrained(own, self._trusted, has_same_python=False)
        side = self._side(description, tree, folder, own, self.fence(tree))
        return changed(side, original=self.working.root)

    def folder(self, path: str) -> Side:
        folder = Path(path).resolve()
        tree = tree_around(folder) if git.repository(folder) == folder else tree_below(folder)
        fence = self.fence(tree).widened(*self._trusted.include_dirs * (self._base is None))

        def read(file: str) -> Source | None:
            is_own = file in (OWN_FILE, PYPROJECT) and os.path.isfile(file) and fence.allows(file)
            return Source.read(file) if is_own else None

        with chdir(folder):
            own = load_settings(None, read)
        # Its own settings say where its definitions are, and choose nothing that could run.
        kept = {key: getattr(self.settings, key) for key in ("mlir", "llvm_repository")}
        if own.mlir and is_version(own.mlir):
            kept["mlir"] = own.mlir
        settings = replace(own, **kept) if own.path else None
        return self._side(f"the folder {path}", tree, folder, settings, fence)

    def _side(
        self, description: str, tree: Tree, folder: Path, own: Project | None, fence: Fence | None
    ) -> Side:
        """With no settings of its `own`, it has the working tree's. All run the same Python."""
        settings = replace(own or self.settings, counterparts=self.settings.counterparts)
        settings = replace(settings, exclude=settings.exclude + self.settings.exclude)
        project = replace(self._portable(self.arguments.over(settings), folder), fence=fence)
        with chdir(folder):
            may_run = self._runs_changed or (tree is self.working and not self._base)
            mlir, fence = trust.mlir_in(tree, project, may_run_its_programs=may_run)
        project = with_own_dialects(project, self._portable(settings, folder), mlir)
        return Side(
            f"{description}, with MLIR {mlir.version}",
            replace(project, fence=fence),
            mlir,
            folder,
            lambda: tree,
            has_own_sources=True,
            has_own_settings=bool(own and own.path and not project.is_named),
            has_files_in_settings=bool(settings.files),
        )

    def _portable(self, project: Project, folder: Path) -> Project:
        """Paths in the repository become relative, so that they mean the same in `folder`."""

        def moved(path: str) -> str:
            name = os.path.relpath(path)
            is_the_sides = self.working.relative(path) is not None
            if is_the_sides and not folder.is_relative_to(self.scratch):
                is_the_sides = (folder / name).exists() or not self._is_outside(path)
            return name if is_the_sides else os.path.abspath(path)

        mlir = project.mlir
        if mlir and not is_version(mlir) and os.path.isdir(mlir):
            is_copied = folder.is_relative_to(self.scratch) and not self._is_outside(mlir)
            mlir = os.path.join(os.curdir, os.path.relpath(mlir)) if is_copied else None
            mlir = mlir or os.path.abspath(project.mlir or "")
        return replace(project.moved(moved), mlir=mlir)

    def mlir(self, name: str) -> Side:
        found = toolchain.resolve(name, repository=self.settings.llvm_repository)
        where = f"at commit {found.commit[:12]}" if found.commit else f"in {found.prefix}"
        return self._borrowing(f"LLVM's MLIR {found.version} {where}", lambda _: found)

    def file(self, path: str) -> Side:
        side = self._borrowing(f"the file {path}", mlir_of)
        named = side.project.dialects if side.project.is_named else ()
        side.project = replace(side.project.naming([Path(path)]), only=named)
        side.is_file = True
        if not side.has_files_in_settings:
            side.project = with_what_files_need(side.project, side.survey)
        side.description += f", with MLIR {side.mlir.version}"
        return side

    def model(self, path: str) -> Side:
        model = model_from_json(Source.read(path))
        major = model.mlir_version.partition(".")[0]
        found = toolchain.find(major) if is_version(major) else None
        description = f"the model {path}, of MLIR {model.mlir_version}"
        if model.extras is None:
            description += "; it has no record of patterns, passes or interfaces to compare"
        return changed(self._borrowing(description, lambda p: found or mlir_of(p)), model=model)

    def _borrowing(self, description: str, mlir_for: Callable[[Project], Toolchain]) -> Side:
        project = self.arguments.over(self.settings)
        mlir = mlir_for(project)
        project = with_own_dialects(project, self.settings, mlir)
        if self._base:
            installed = tuple(map(str, mlir.include_dirs))
            fence = self.fence(self.working).widened(*installed)._replace(installed=installed)
            project = replace(project, fence=fence)
        side = Side(description, project, mlir, Path.cwd(), lambda: self.working)
        return changed(side, has_files_in_settings=bool(self.settings.files))
