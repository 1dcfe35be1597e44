"""From what the user names, dialects and `.td` files, to the models of those dialects."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from tdconv import tablegen
from tdconv.diagnostics import TdconvError
from tdconv.ods.locations import SourceRoots
from tdconv.ods.model import Dialect
from tdconv.ods.read.dialects import DialectReader, merge_dialects
from tdconv.toolchain import Toolchain, upstream

_IN_EVERY_PACKAGE = ("builtin", "func")


class Definitions(NamedTuple):
    """Dialects by name. `requested` are those that the inputs name or define."""

    dialects: dict[str, Dialect]
    requested: tuple[str, ...]
    roots: SourceRoots
    toolchain: Toolchain


def is_file_input(name: str) -> bool:
    return name.lower().endswith(".td") or os.sep in name


def read_definitions(
    toolchain: Toolchain,
    inputs: Sequence[str],
    *,
    include_dirs: Sequence[str | os.PathLike[str]] = (),
    defines: Sequence[str] = (),
    with_dependencies: bool = False,
) -> Definitions:
    """Reads `inputs`; `with_dependencies` adds every dialect that is needed to use them."""
    files = [Path(name) for name in inputs if is_file_input(name)]
    user_dirs = [*map(Path, include_dirs)]
    library = _Library(toolchain, user_dirs, defines)
    requested = [name for name in inputs if not is_file_input(name)]
    for file in files:
        requested += library.add_file(file)
    names = list(dict.fromkeys(requested))
    dialects = {name: library.dialect(name) for name in names}
    if with_dependencies:
        companions = [
            c for name in names if library.is_upstream(name) for c in upstream.companions(name)
        ]
        pending = [
            *_IN_EVERY_PACKAGE,
            *companions,
            *(d for n in names for d in dialects[n].dependencies),
        ]
        while pending:
            name = pending.pop()
            if name not in dialects and library.has(name):
                dialects[name] = library.dialect(name)
                pending += dialects[name].dependencies
    roots = SourceRoots([*toolchain.include_dirs, *user_dirs, *(file.parent for file in files)])
    return Definitions(dict(sorted(dialects.items())), tuple(names), roots, toolchain)


class _Library:
    """Where each dialect comes from: the user's files, upstream's, or both."""

    def __init__(
        self, toolchain: Toolchain, include_dirs: list[Path], defines: Sequence[str]
    ) -> None:
        self._toolchain = toolchain
        self._upstream_names = upstream.dialect_names(toolchain)
        self._include_dirs = [*include_dirs, *toolchain.include_dirs]
        self._defines = defines
        self._user_files: list[DialectReader] = []
        entries = (
            p for name in self._upstream_names for p in upstream.entry_files(toolchain, name)
        )
        folders = dict.fromkeys(path.parent for path in entries)
        self._upstream_reader = tablegen.Reader([*toolchain.include_dirs, *folders])

    def add_file(self, file: Path) -> list[str]:
        """Reads `file`, and gives the dialects that it is about."""
        records = tablegen.read(file, [*self._include_dirs, file.parent], self._defines)
        reader = DialectReader(records)
        self._user_files.append(reader)

        def is_about(paths: Iterable[str]) -> bool:
            return any(
                path == str(records.files[0]) or not self._is_installed(path) for path in paths
            )

        names = [
            n
            for n in reader.names
            if is_about([reader.declaring_file(n), *reader.defining_files(n)])
        ]
        if not names:
            raise TdconvError(f"{file} defines no dialect, op, attribute or type")
        return names

    def _is_installed(self, file: str) -> bool:
        path = Path(os.path.abspath(file))
        return any(path.is_relative_to(folder) for folder in self._toolchain.include_dirs)

    def _readers(self, name: str) -> list[DialectReader]:
        return [reader for reader in self._user_files if name in reader.names]

    def has(self, name: str) -> bool:
        return name in self._upstream_names or bool(self._readers(name))

    def is_upstream(self, name: str) -> bool:
        """False for a dialect that the user's files declare anew under an upstream name."""
        declared = (reader.declaring_file(name) for reader in self._readers(name))
        return name in self._upstream_names and all(map(self._is_installed, declared))

    def dialect(self, name: str) -> Dialect:
        readers = self._readers(name)
        if self.is_upstream(name) or not readers:
            entries = upstream.entry_files(self._toolchain, name)
            readers += [DialectReader(self._upstream_reader.read(path)) for path in entries]
        return merge_dialects([reader.read(name) for reader in readers if name in reader.names])
