"""The upstream dialects and their entry files, from `defs/upstream.toml`."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tdconv.diagnostics import TdconvError
from tdconv.resources import defs_dir
from tdconv.toolchain.model import Toolchain

__all__ = ["Entry", "companions", "dialect_names", "entries", "entry_files"]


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
    return tuple(name for name in sorted(_table()) if _available(toolchain, name))


def entries(toolchain: Toolchain, dialect: str) -> tuple[Entry, ...]:
    """The files that together define `dialect`, the main one first."""
    if dialect in _table() and (found := _available(toolchain, dialect)):
        return found
    raise TdconvError(_why_missing(toolchain, dialect))


def entry_files(toolchain: Toolchain, dialect: str) -> tuple[Path, ...]:
    """The paths of `entries`."""
    return tuple(entry.path for entry in entries(toolchain, dialect))


def companions(dialect: str) -> tuple[str, ...]:
    """Dialects that real code uses with `dialect`, whether or not it declares them."""
    return tuple(_table().get(dialect, {}).get("companions", ()))


@cache
def _table() -> dict[str, dict[str, Any]]:
    import tomllib

    with open(defs_dir() / "upstream.toml", "rb") as file:
        return dict(tomllib.load(file)["dialects"])


def _rows(dialect: str) -> list[dict[str, Any]]:
    files = _table()[dialect]["files"]
    return [{"path": row} if isinstance(row, str) else row for row in files]


def _available(toolchain: Toolchain, dialect: str) -> tuple[Entry, ...]:
    found = [_entry(toolchain, row) for row in _rows(dialect)]
    return tuple(filter(None, found)) if found[0] else ()


def _entry(toolchain: Toolchain, row: dict[str, Any]) -> Entry | None:
    if "generated" in row and not toolchain.find_file(f"mlir/{row['generated']}"):
        return None
    return _first_present(toolchain, row)


def _first_present(toolchain: Toolchain, row: dict[str, Any]) -> Entry | None:
    for name in [row["path"]] if isinstance(row["path"], str) else row["path"]:
        if path := toolchain.find_file(f"mlir/{name}"):
            return Entry(path, f"mlir/{name}", row.get("extension"))
    return None


def _why_missing(toolchain: Toolchain, dialect: str) -> str:
    if dialect not in _table():
        from difflib import get_close_matches

        close = get_close_matches(dialect.lower(), dialect_names(toolchain), n=1)
        hint = f"; did you mean '{close[0]}'?" if close else ""
        return f"'{dialect}' is not an upstream dialect{hint}"
    main = _rows(dialect)[0]
    if _first_present(toolchain, main):
        return (
            f"the dialect '{dialect}' needs mlir/{main['generated']}, which LLVM's build "
            f"generates; build {toolchain.prefix} or pass an installed MLIR to --mlir"
        )
    return f"MLIR {toolchain.version} in {toolchain.prefix} has no dialect '{dialect}'"
