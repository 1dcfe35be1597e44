"""The dialects of an MLIR and their entry files, as its tree has them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from tdconv.diagnostics import TdconvError
from tdconv.resources import defs_dir
from tdconv.toolchain import skimming, survey
from tdconv.toolchain.model import Toolchain
from tdconv.toolchain.survey import Root

__all__ = ["Entry", "companions", "dialect_names", "entries", "entry_files"]

_WORD_BREAK = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


class Entry(NamedTuple):
    """A file to read for a dialect, with its own folder on the include path as in LLVM's build."""

    path: Path
    #: As written in an `include`, such as `mlir/Dialect/LLVMIR/NVVMOps.td`.
    include_name: str
    #: The `-dialect-extension` that upstream's Python package binds it as, or None when its ops
    #: go to the dialect's own module. Files may share one.
    extension: str | None


def dialect_names(toolchain: Toolchain) -> tuple[str, ...]:
    """The dialects whose definitions `toolchain` has, in alphabetical order."""
    return Catalogue(toolchain).names


def entries(toolchain: Toolchain, dialect: str) -> tuple[Entry, ...]:
    """The files that together define `dialect`, the main one first."""
    return Catalogue(toolchain).entries(dialect)


def entry_files(toolchain: Toolchain, dialect: str) -> tuple[Path, ...]:
    """The paths of `entries`."""
    return tuple(entry.path for entry in entries(toolchain, dialect))


def companions(dialect: str) -> tuple[str, ...]:
    """Dialects that real code uses with `dialect`, whether or not it declares them."""
    return tuple(_table()["companions"].get(dialect, ()))


class Catalogue:
    """One look at the tree of an MLIR, for callers that ask about many dialects."""

    def __init__(self, toolchain: Toolchain) -> None:
        self._toolchain = toolchain
        unmade = dict(toolchain.unmade)
        # Of two files with one name, an include finds the one in the earlier folder.
        self._paths = {
            name: path
            for folder in reversed(toolchain.include_dirs)
            if os.path.isdir(folder / "mlir")
            for name, path in _definition_files(os.path.join(folder, "mlir"), "mlir")
            if name not in unmade
        }
        files = [survey.__file__, skimming.__file__, *sorted(self._paths.values())]
        stamps = [(s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in map(os.stat, files)]
        #: Changes whenever a file of the tree does.
        self.key = sha256(ascii((toolchain, files, stamps)).encode()).hexdigest()

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self._roots)

    @property
    def pass_files(self) -> list[str]:
        return [path for name, path in sorted(self._paths.items()) if name.endswith("Passes.td")]

    @property
    def entry_folders(self) -> list[str]:
        names = (root.name for roots in self._roots.values() for root in roots)
        return [*dict.fromkeys(os.path.dirname(self._paths[name]) for name in names)]

    def entries(self, dialect: str) -> tuple[Entry, ...]:
        """A dialect that needs a file which could not be generated is an error, and not a part."""
        for root in self._roots.get(dialect, ()):
            if why := dict(self._toolchain.unmade).get(root.missing or ""):
                raise TdconvError(
                    f"the dialect '{dialect}' needs {root.missing}, which LLVM's build generates, "
                    f"and tdconv cannot make it: {why}"
                )
        return self.known_entries(dialect)

    def known_entries(self, dialect: str) -> tuple[Entry, ...]:
        """Its entry files, whether or not they can be read."""
        if dialect not in self.names:
            raise TdconvError(self._why_missing(dialect))
        roots = self._roots[dialect]
        return tuple(
            Entry(Path(self._paths[name]), name, _extension(name, roots[0].name))
            for name, _ in roots
        )

    @cached_property
    def _roots(self) -> dict[str, list[Root]]:
        from tdconv.toolchain.store import Store

        def skim() -> dict[str, list[Root]]:
            paths = {name: Path(path) for name, path in sorted(self._paths.items())}
            return survey.survey(paths, dict(self._toolchain.unmade))

        return Store().get_or_make(self.key, dict[str, list[Root]], skim)

    def _why_missing(self, dialect: str) -> str:
        from difflib import get_close_matches

        mlir = self._toolchain
        close = get_close_matches(dialect.lower(), self.names, n=1)
        hint = f"; did you mean '{close[0]}'?" if close else ""
        return f"MLIR {mlir.version} in {mlir.prefix} has no dialect '{dialect}'{hint}"


def _definition_files(folder: str, name: str) -> Iterator[tuple[str, str]]:
    """The name for an `include` and the path of each `.td` file below `folder`."""
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            yield from _definition_files(entry.path, f"{name}/{entry.name}")
        elif entry.name.endswith(".td") and entry.is_file():
            yield f"{name}/{entry.name}", entry.path


def _extension(name: str, main: str) -> str | None:
    if name.rpartition("/")[0] == main.rpartition("/")[0]:
        return None
    path = PurePosixPath(name)
    usual = _WORD_BREAK.sub("_", path.stem.removesuffix("Ops")).lower()
    return str(_table()["extensions"].get(path.stem, usual))


@cache
def _table() -> dict[str, Any]:
    import tomllib

    with open(defs_dir() / "upstream.toml", "rb") as file:
        return tomllib.load(file)
