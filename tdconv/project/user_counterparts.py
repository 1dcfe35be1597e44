"""The user's own counterparts, given as names of modules or as `.py` files."""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from tdconv.diagnostics import SourceError, SourceLocation, TdconvError
from tdconv.project.digests import code_files, digest, file_digest


class UserCounterparts:
    """Makes each importable. Modules are also looked for in the folder `base`."""

    def __init__(self, given: Sequence[str | os.PathLike[str]] = (), base: str = "") -> None:
        self.modules = tuple(_importable(os.fspath(each), base) for each in given)
        self.digest = digest([(name, _source_digest(_origin(name))) for name in self.modules])

    def import_all(self) -> None:
        """Import them now, so that a fault in one is reported as the user's."""
        for name in self.modules:
            try:
                importlib.import_module(name)
            except Exception as error:
                raise _located(error, name) from error


def _importable(given: str, base: str) -> str:
    if not given.endswith(".py"):
        if not _origin(given):
            _search_also(base)
        if not _origin(given):
            raise TdconvError(f"cannot find the module of counterparts '{given}'")
        return given
    name = Path(given).stem
    if not os.path.isfile(given):
        raise TdconvError(f"cannot read {given}: there is no such file")
    if not name.isidentifier():
        raise TdconvError(f"rename {given}: generated code cannot import a module named '{name}'")
    _search_also(os.path.dirname(given))
    found = _origin(name)
    if not found or not os.path.samefile(found, given):
        raise TdconvError(f"rename {given}: Python already has a module named '{name}'")
    return name


def _search_also(folder: str) -> None:
    # Last, so that no file there can take the place of a module that tdconv imports.
    if (folder := os.path.abspath(folder)) not in sys.path:
        sys.path.append(folder)
    importlib.invalidate_caches()


def _origin(module: str) -> str | None:
    try:
        spec = find_spec(module)
    except (ImportError, ValueError):
        return None
    return spec.origin if spec and spec.has_location else None


@cache  # Python goes on using what it first imported, whatever happens to the file.
def _source_digest(origin: str) -> str:
    is_package = os.path.basename(origin) == "__init__.py"
    return digest(*map(file_digest, code_files(os.path.dirname(origin) if is_package else origin)))


def _located(error: Exception, module: str) -> TdconvError:
    from traceback import extract_tb

    origin = _origin(module) or module
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        place = SourceLocation(error.filename, error.lineno, error.offset or 1)
        return SourceError.in_file(error.msg, place)
    message = f"cannot import the counterparts '{module}': {type(error).__name__}: {error}"
    for frame in reversed(extract_tb(error.__traceback__)):
        if frame.filename == origin and frame.lineno:
            place = SourceLocation(origin, frame.lineno, (frame.colno or 0) + 1)
            return SourceError.in_file(message, place)
    return TdconvError(message)
