"""Where each dialect comes from: the user's files, upstream's, or both."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tdconv.diagnostics import TdconvError
from tdconv.project.digests import digest
from tdconv.project.entry_files import EntryFile, EntryReader, Part, Reading
from tdconv.toolchain import Toolchain, upstream
from tdconv.toolchain.store import Store

if TYPE_CHECKING:
    from tdconv.ods.locations import SourceRoots
    from tdconv.ods.model import Dialect

StrPath = str | os.PathLike[str]

_IN_EVERY_PACKAGE = ("builtin", "func")


def is_file_input(name: StrPath) -> bool:
    return not isinstance(name, str) or name.lower().endswith(".td") or os.sep in name


class Library:
    """The dialects that `inputs` name or define, and upstream's. Each is read when asked for."""

    def __init__(
        self,
        toolchain: Toolchain,
        inputs: Sequence[StrPath],
        include_dirs: Sequence[StrPath] = (),
        defines: Sequence[str] = (),
        catalogue: upstream.Catalogue | None = None,
    ) -> None:
        self.toolchain = toolchain
        self.store = Store()
        self._upstream = catalogue or upstream.Catalogue(toolchain)
        self.upstream_names = self._upstream.names
        self.upstream_key = self._upstream.key
        self._installed = tuple(map(str, toolchain.include_dirs))
        self._reader = EntryReader(self.store, toolchain, self.upstream_names)
        self._entries = cache(self._find_entries)
        self._upstream_entries = cache(self._upstream.entries)

        user_dirs = tuple(map(str, include_dirs))
        files = [*dict.fromkeys(os.fspath(name) for name in inputs if is_file_input(name))]
        folders = [os.path.dirname(file) or os.curdir for file in files]
        self._user_files = [
            EntryFile(file, (*user_dirs, *self._installed, folder), tuple(defines))
            for file, folder in zip(files, folders, strict=True)
        ]
        self.root_dirs = tuple(map(os.path.abspath, [*self._installed, *user_dirs, *folders]))

        requested = [str(name) for name in inputs if not is_file_input(name)]
        requested += (name for file in self._user_files for name in self._defined_in(file))
        self.requested = tuple(dict.fromkeys(requested))
        for name in self.requested:
            if name not in self.upstream_names:
                self._entries(name)  # An unknown name fails before any long work.

    def _defined_in(self, file: EntryFile) -> list[str]:
        parts = self._reader.reading(file).parts
        names = [name for name, part in parts.items() if part.defined_by_user]
        if not names:
            raise TdconvError(f"{file.path} defines no dialect, op, attribute or type")
        return names

    @cached_property
    def roots(self) -> SourceRoots:
        from tdconv.ods.locations import SourceRoots

        return SourceRoots(self.root_dirs)

    @cached_property
    def names(self) -> frozenset[str]:
        """Every dialect that can be asked for."""
        readings = map(self._reader.reading, self._user_files)
        return frozenset(self.upstream_names).union(*(reading.parts for reading in readings))

    def _user_parts(self, name: str) -> dict[EntryFile, Part]:
        parts = {file: self._reader.reading(file).parts.get(name) for file in self._user_files}
        return {file: part for file, part in parts.items() if part}

    def is_upstream(self, name: str) -> bool:
        """False for a dialect that the user's files declare anew under an upstream name."""
        anew = any(part.declared_by_user for part in self._user_parts(name).values())
        return name in self.upstream_names and not anew

    def _find_entries(self, name: str) -> list[EntryFile]:
        files = list(self._user_parts(name))
        if self.is_upstream(name) or not files:
            files += (
                EntryFile(str(entry.path), self._upstream_dirs, (), name, entry.extension)
                for entry in self._upstream_entries(name)
            )
        return files

    @cached_property
    def _upstream_dirs(self) -> tuple[str, ...]:
        """One search path for all of upstream's files lets them share their common includes."""
        files = (e.path for name in self.upstream_names for e in self._upstream_entries(name))
        return (*self._installed, *dict.fromkeys(map(os.path.dirname, files)))

    def _parts(self, name: str) -> dict[EntryFile, Part]:
        parts = {file: self._reader.reading(file).parts.get(name) for file in self._entries(name)}
        return {file: part for file, part in parts.items() if part}

    def digest(self, name: str) -> str:
        """Changes whenever the model of the dialect does."""
        return digest([(part.digest, file.extension) for file, part in self._parts(name).items()])

    def files(self, name: str) -> dict[str, str | None]:
        """The digest of each file that was read for the dialect."""
        return {path: known for each in self.readings(name) for path, known in each.files.items()}

    def readings(self, name: str) -> list[Reading]:
        return [*map(self._reader.reading, self._entries(name))]

    def models(self, name: str) -> list[tuple[str | None, Dialect]]:
        """What each entry file says of the dialect, with the file's extension name."""
        return [(file.extension, self._reader.model(file, name)) for file in self._parts(name)]

    def dialect(self, name: str) -> Dialect:
        from tdconv.ods.merge import merge_dialects

        return merge_dialects([model for _, model in self.models(name)])

    def fill_cache(self, work: Callable[[str], object], names: Iterable[str]) -> None:
        """Do `work` for each dialect on all cores, the long jobs first."""

        def size(name: str) -> int:
            # An entry file may do nothing but include those beside it.
            folders = {Path(file.path).parent for file in self._entries(name) if file.dialect}
            return sum(path.stat().st_size for each in folders for path in each.glob("*.td"))

        if len(names := list(names)) > 1:
            from tdconv.project.workers import fill_cache

            fill_cache(self.store, work, sorted(names, key=size, reverse=True))

    def unread(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if not all(map(self._reader.is_read, self._entries(name)))]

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

    def package_names(self, prepare: Callable[[str], object] | None = None) -> list[str]:
        """The requested dialects and every one that is needed to use them."""
        companions = (upstream.companions(n) for n in self.requested if self.is_upstream(n))
        wanted = {*self.requested, *_IN_EVERY_PACKAGE}.union(*companions)
        return self.with_dependencies(wanted, prepare)
