"""A project's patterns, passes and interfaces, and upstream's, each read when asked for."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tdconv.diagnostics import TdconvError
from tdconv.project.digests import digest
from tdconv.project.entry_files import EntryFile, Reading
from tdconv.project.library import Failure, Library

if TYPE_CHECKING:
    from tdconv.ods.model import Dialect, Extras, Location


class ExtraFiles:
    """Some entry files of a library, read for their extras. The `failures` do not load."""

    def __init__(self, library: Library, files: Iterable[EntryFile]) -> None:
        self._reader = reader = library.reader
        self.readings: dict[EntryFile, Reading] = {}
        self.failures: list[Failure] = []

        def read_ahead(path: str) -> None:
            with suppress(TdconvError):
                reader.reading(unread[path])

        files = [*files]
        unread = {file.path: file for file in files if not reader.is_read(file)}
        library.store.fill(read_ahead, [*unread])
        for file in files:
            try:
                self.readings[file] = reader.reading(file)
            except TdconvError as error:
                self.failures.append(Failure(file.path, (), error))
        self._parts = [each.extras for each in self.readings.values() if each.extras]

    @classmethod
    def of_project(cls, library: Library) -> ExtraFiles:
        transforms = (library.entry(each) for each in library.project.transforms)
        return cls(
            library, [*library.user_files, *(f._replace(only_extras=True) for f in transforms)]
        )

    @classmethod
    def of_upstreams_passes(cls, library: Library) -> ExtraFiles:
        return cls(library, library.upstream_pass_files())

    @classmethod
    def of_upstreams_dialects(cls, library: Library, names: Sequence[str]) -> ExtraFiles:
        files = (file for name in names for file in library.known_files(name))
        return cls(
            library, (f._replace(dialect=None, extension=None, only_extras=True) for f in files)
        )

    @property
    def digest(self) -> str:
        return digest([part.digest for part in self._parts])

    @property
    def passes_digest(self) -> str:
        return digest([part.passes_digest for part in self._parts if part.passes_digest])

    @property
    def dialects(self) -> set[str]:
        """The dialects that the patterns need."""
        return {name for part in self._parts for name in part.dialects}

    @property
    def pattern_files(self) -> list[str]:
        return sorted(
            {os.path.abspath(file) for part in self._parts for file in part.pattern_files}
        )

    @property
    def files(self) -> dict[str, str | None]:
        """The digest of each file that was read."""
        return {path: known for r in self.readings.values() for path, known in r.files.items()}

    @cached_property
    def model(self) -> Extras:
        from tdconv.ods.merge import merge_extras

        return merge_extras([self._reader.extras(*each) for each in self.readings.items()])


def extras_of(
    library: Library, own: ExtraFiles, dialects: Mapping[str, Dialect], with_upstreams: bool
) -> tuple[Extras, list[Failure]]:
    """The project's extras, and those of upstream's that concern `dialects`, or what kept some out.

    Those are the interfaces that the dialects implement, and the passes that are named after one.
    """
    from tdconv.ods.merge import merge_extras

    mlir, project = library.toolchain, library.project
    names = [name for name in dialects if library.is_upstream(name)] * with_upstreams
    makers = (
        ExtraFiles.of_upstreams_passes,
        lambda _: ExtraFiles.of_upstreams_dialects(library, names),
    )
    upstreams = [make(library) for make in makers if names]
    every = merge_extras([each.model for each in (own, *upstreams)])
    implemented = {t.name for d in dialects.values() for each in d.members for t in each.traits}
    entries = {os.path.realpath(each.path) for each in own.readings}

    def is_wanted(location: Location) -> bool:
        file = os.path.realpath(location.file)
        return project.all or file in entries or not mlir.has_file(file)

    def is_named_after_one(name: str) -> bool:
        return any(f"-{dialect.replace('_', '-')}-" in f"-{name}-" for dialect in names)

    kept = replace(
        every,
        passes=tuple(
            p for p in every.passes if is_wanted(p.location) or is_named_after_one(p.name)
        ),
        interfaces=(
            *(i for i in every.interfaces if is_wanted(i.location) or i.name in implemented),
        ),
    )
    return kept, [failure for each in upstreams for failure in each.failures]
