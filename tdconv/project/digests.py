"""Digests of values, of files and of tdconv's own code: what cache keys are made of."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cache
from hashlib import sha256

import msgspec

from tdconv.diagnostics import TdconvError, read_bytes

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_SOURCE_SUFFIXES = (".py", ".lark", ".in")
_READING_CODE = ("behaviours.py", "diagnostics.py", "grammar", "tablegen", "ods", "project")
_EMITTING_CODE = (*_READING_CODE, "version.py", "emit", "custom", "dialects", "ir")


def digest(*parts: object) -> str:
    """Of strings, numbers and containers of them."""
    return sha256(ascii(parts).encode()).hexdigest()


def data_digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def text_digest(data: bytes) -> str:
    """The same for a file that an editor or git saved with CRLF or a byte-order mark."""
    data = data.removeprefix(b"\xef\xbb\xbf")
    return data_digest(data.replace(b"\r\n", b"\n") if b"\r" in data else data)


def file_digest(path: str | os.PathLike[str]) -> str | None:
    """The `text_digest` of a file, or None if it cannot be read."""
    try:
        return text_digest(read_bytes(path))
    except TdconvError:
        return None


def reading_code() -> str:
    """Changes whenever the code that makes models does."""
    return digest(msgspec.__version__, *map(_code_digest, _READING_CODE))


def emitting_code() -> str:
    """Changes whenever the code that makes models or output does."""
    return digest(msgspec.__version__, *map(_code_digest, _EMITTING_CODE))


@cache
def _code_digest(name: str) -> str:
    # Size and time are how Python itself tells that a module changed.
    files = ((path, os.stat(path)) for path in code_files(os.path.join(_PACKAGE, name)))
    return digest([(path, status.st_size, status.st_mtime_ns) for path, status in files])


def code_files(path: str) -> Iterator[str]:
    """The file `path`, or the source files below the folder `path`."""
    if os.path.isfile(path):
        yield path
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        sources = (name for name in sorted(names) if name.endswith(_SOURCE_SUFFIXES))
        yield from (os.path.join(folder, name) for name in sources)
