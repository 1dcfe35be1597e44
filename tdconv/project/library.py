"""The one loader: from a project to the models of its dialects, and of upstream's."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tdconv import toolchain
from tdconv.diagnostics import SeveralErrors, TdconvError, TdconvWarning
from tdconv.project.description import Entry, Project
from tdconv.project.digests import digest
from tdconv.project.entry_files import EntryFile, EntryReader, Part, Reading
from tdconv.toolchain import Toolchain, upstream
from tdconv.toolchain.store import Store

if TYPE_CHECKING:
    from tdconv.ods.locations import SourceRoots
    from tdconv.ods.model import Dialect

_IN_EVERY_PACKAGE = ("builtin", "func")
_KINDS = "dialect, op, attribute, type, pattern, pass or interface"
_STRAY = "no entry file reaches it; include it from a dialect, or add it to `exclude`"


class Failure(NamedTuple):
    """An entry file that does not load, and the dialects that are incomplete without it."""

    file: str
    dialects: tuple[str, ...]
    error: TdconvError


def mlir_of(project: Project, *, programs: bool = False) -> Toolchain:
    return toolchain.resolve(project.mlir, programs=programs, repository=project.llvm_repository)


class Library:
    """The `requested` dialects, and those of upstream that they need, each read when asked for.

    An entry file that does not load is an error. With `keep_going` it is one of the `failures`
    instead, and its dialects are not among the `requested`.
    """

    def __init__(
        self,
        project: Project,
        mlir: Toolchain | None = None,
        *,
        keep_going: bool = False,
        catalogue: upstream.Catalogue | None = None,
    ) -> None:
        self.project = project
        self.toolchain = mlir or mlir_of(project)
        self.store = Store()
        self._upstream = catalogue or upstream.Catalogue(self.toolchain)
        self.upstream_names = self._upstream.names
        self.upstream_key = self._upstream.key
        self._installed = tuple(map(str, self.toolchain.include_dirs))
        self.reader = EntryReader(self.store, self.toolchain, self.upstream_names, project.fence)
        self._entries = cache(self._find_entries)

        self.user_files = [*map(self.entry, project.files)]
        folders = [os.path.dirname(each.path) or os.curdir for each in project.files]
        searched = [*self._installed, *project.flattened().include_dirs, *folders]
        self.root_dirs = tuple(dict.fromkeys(map(os.path.abspath, searched)))

        #: The entry files that load, and add nothing to any dialect.
        self.idle_files: list[str] = []
        self.failures = self._read_user_files()
        named = [*project.dialects, *(self.upstream_names if project.all else ())]
        parts = (self.reader.reading(file).parts for file in self.user_files)
        own = [name for each in parts for name, part in each.items() if part.defined_by_user]
        wanted = [*dict.fromkeys([*named, *(n for n in own if n in (project.only or own))])]
        strays = {path: f"{path} is not read: {_STRAY}" for path in project.strays}
        if keep_going:
            self.failures += self._read_upstream_files(wanted)
            self.failures += (Failure(path, (), TdconvError(why)) for path, why in strays.items())
        elif self.failures:
            errors = {str(each.error): each.error for each in self.failures}
            raise self.failures[0].error if len(errors) == 1 else SeveralErrors(*errors.values())
        else:
            for why in strays.values():
                warnings.warn(why, TdconvWarning, stacklevel=2)
        failed = {name for each in self.failures for name in each.dialects}
        wanted = [name for name in wanted if name in self.names or not self.failures]
        self.requested = tuple(name for name in wanted if name not in failed)
        for name in self.requested:
            self._entries(name)  # An unknown name fails before any long work.

    def entry(self, entry: Entry) -> EntryFile:
        project, folder = self.project, os.path.dirname(entry.path) or os.curdir
        folders = (*project.include_dirs, *entry.include_dirs, *self._installed, folder)
        return EntryFile(entry.path, folders, project.defines + entry.defines)

    def upstream_pass_files(self) -> list[EntryFile]:
        paths = self._upstream.pass_files
        return [
            EntryFile(p, (*self._installed, os.path.dirname(p)), only_extras=True) for p in paths
        ]

    def _read_user_files(self) -> list[Failure]:
        """Leaves only those that load in `user_files`."""

        def read_ahead(path: str) -> None:
            with suppress(TdconvError):
                self.reader.reading(unread[path])

        unread = {file.path: file for file in self.user_files if not self.reader.is_read(file)}
        self.store.fill(read_ahead, [*unread])
        errors: dict[EntryFile, TdconvError] = {}
        for file in self.user_files:
            try:
                self.reader.reading(file)
            except TdconvError as error:
                errors[file] = error
        self.user_files = [file for file in self.user_files if file not in errors]
        self.idle_files = [f.path for f in self.user_files if not self._defines_something(f)]
        if not (errors or self.project.is_found):
            errors = {
                file: TdconvError(f"{file.path} defines no {_KINDS}")
                for file in self.user_files
                if file.path in self.idle_files
            }
        return [Failure(f.path, self._incomplete_without(f), error) for f, error in errors.items()]

    def _defines_something(self, file: EntryFile) -> bool:
        reading = self.reader.reading(file)
        is_defining = any(part.defined_by_user for part in reading.parts.values())
        is_defining = is_defining or bool(reading.extras and reading.extras.is_own)
        return is_defining or not reading.loose_enums.keys().isdisjoint(self._namespaces.values())

    def _incomplete_without(self, file: EntryFile) -> tuple[str, ...]:
        """The dialects of which it, and no file that loads, reaches something."""
        from tdconv.project.finding.includes import Includes

        includes = Includes([os.curdir, *file.include_dirs], self.project.fence)
        readings = map(self.reader.reading, self.user_files)
        read = {os.path.realpath(path) for reading in readings for path in reading.files}
        is_mlirs = self.toolchain.has_file
        owners = includes.owners(includes.reach(file.path)).items()
        lost = (names for path, names in owners if path not in read and not is_mlirs(path))
        return tuple(sorted(set[str]().union(*lost)))

    def _read_upstream_files(self, names: Iterable[str]) -> list[Failure]:
        def failure(name: str) -> Failure | None:
            try:
                self.digest(name)
            except TdconvError as error:
                return Failure(str(self._upstream.known_entries(name)[0].path), (name,), error)
            return None

        upstreams = [name for name in names if self.is_upstream(name)]
        self.fill_cache(failure, self.unread(upstreams))
        return [*filter(None, map(failure, upstreams))]

    @cached_property
    def roots(self) -> SourceRoots:
        from tdconv.ods.locations import SourceRoots

        return SourceRoots(self.root_dirs)

    @cached_property
    def names(self) -> frozenset[str]:
        """Every dialect that can be asked for."""
        return frozenset([*self.upstream_names, *self._namespaces])

    @cached_property
    def _namespaces(self) -> dict[str, str]:
        """The C++ namespace of each dialect that the user's files have."""
        readings = map(self.reader.reading, self.user_files)
        return {n: part.cpp_namespace for each in readings for n, part in each.parts.items()}

    def _user_parts(self, name: str) -> dict[EntryFile, Part]:
        """Those that declare the dialect come before those that only have enums for it."""
        readings = {file: self.reader.reading(file) for file in self.user_files}
        parts = {file: each.parts[name] for file, each in readings.items() if name in each.parts}
        namespace = self._namespaces.get(name)
        loose = ((file, each.loose_enums.get(namespace or "-")) for file, each in readings.items())
        return parts | {file: part for file, part in loose if part}

    def is_upstream(self, name: str) -> bool:
        """False for a dialect that the user's files declare anew under an upstream name."""
        anew = any(part.declared_by_user for part in self._user_parts(name).values())
        return name in self.upstream_names and not anew

    def _find_entries(self, name: str) -> list[EntryFile]:
        files = list(self._user_parts(name))
        if self.is_upstream(name) or not files:
            files += self._upstream_files(name, self._upstream.entries(name))
        return files

    def _upstream_files(self, name: str, entries: Iterable[upstream.Entry]) -> list[EntryFile]:
        return [EntryFile(str(e.path), self._upstream_dirs, (), name, e.extension) for e in entries]

    @cached_property
    def _upstream_dirs(self) -> tuple[str, ...]:
        """Each entry file needs its own folder, and some need that of another."""
        return (*self._installed, *self._upstream.entry_folders)

    def _parts(self, name: str) -> dict[EntryFile, Part]:
        upstreams = (file for file in self._entries(name) if file.dialect)
        parts = ((file, self.reader.reading(file).parts.get(name)) for file in upstreams)
        return self._user_parts(name) | {file: part for file, part in parts if part}

    def digest(self, name: str) -> str:
        """Changes whenever the model of the dialect does."""
        return digest([(part.digest, file.extension) for file, part in self._parts(name).items()])

    def files(self, name: str) -> dict[str, str | None]:
        """The digest of each file that was read for the dialect."""
        return {path: known for each in self.readings(name) for path, known in each.files.items()}

    def readings(self, name: str) -> list[Reading]:
        return [*map(self.reader.reading, self._entries(name))]

    def models(self, name: str) -> list[tuple[str | None, Dialect]]:
        """What each entry file says of the dialect, with the file's extension name."""
        parts = self._parts(name).items()
        return [(file.extension, self.reader.model(file, part)) for file, part in parts]

    def dialect(self, name: str) -> Dialect:
        from tdconv.ods.merge import merge_dialects

        return merge_dialects([model for _, model in self.models(name)])

    def fill_cache(self, work: Callable[[str], object], names: Iterable[str]) -> None:
        """Do `work` for each dialect on all cores, the long jobs first."""

        def size(name: str) -> int:
            # An entry file may do nothing but include those beside it.
            folders = {Path(file.path).parent for file in self.known_files(name) if file.dialect}
            return sum(path.stat().st_size for each in folders for path in each.glob("*.td"))

        if len(names := list(names)) > 1:
            self.store.fill(work, sorted(names, key=size, reverse=True))

    def known_files(self, name: str) -> list[EntryFile]:
        """The dialect's files in upstream's tree, whether or not they can be read."""
        entries = self._upstream.known_entries(name) if self.is_upstream(name) else ()
        return self._upstream_files(name, entries)

    def unread(self, names: Iterable[str]) -> list[str]:
        return [n for n in names if not all(map(self.reader.is_read, self.known_files(n)))]

    def with_dependencies(
        self, names: Iterable[str], prepare: Callable[[str], object] | None = None
    ) -> list[str]:
        """`names` and all that they depend on. `prepare` is work to do while a model is at hand."""
        found: set[str] = set()
        pending = set(names)
        while pending := (pending & self.names) - found:
            self.fill_cache(prepare or self.digest, self.unread(sorted(pending)))
            found |= pending
            parts = [part for name in sorted(pending) for part in self._parts(name).values()]
            pending = {dependency for part in parts for dependency in part.dependencies}
        return sorted(found)

    def package_names(
        self, prepare: Callable[[str], object] | None = None, also: Iterable[str] = ()
    ) -> list[str]:
        """The requested dialects, and every one that is needed to use them or those of `also`."""
        companions = (upstream.companions(n) for n in self.requested if self.is_upstream(n))
        wanted = {*self.requested, *also, *_IN_EVERY_PACKAGE}.union(*companions)
        return self.with_dependencies(wanted, prepare)
