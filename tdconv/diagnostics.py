"""Source text, places in it, and the errors that point at them."""

from __future__ import annotations

import os
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

MAX_FILE_BYTES = 256 * 2**20
#: What an editor has of files that differ from the disk, by their paths with links followed.
UNSAVED: dict[str, bytes] = {}
_EXCERPT_WIDTH = 200
_BYTECODE_MAGIC = b"ML\xefR".decode("utf-8", "surrogateescape")


class TdconvError(Exception):
    """A fault in the input or the environment, whose text is meant for the user."""


class SeveralErrors(TdconvError):
    """Independent faults that are reported together. Its arguments are their errors."""

    def __str__(self) -> str:
        return "\n".join(map(str, self.args))


class TdconvWarning(UserWarning):
    """Something that the user should know, and that does not stop the work."""


class SourceLocation(NamedTuple):
    """A place in a file. Lines and columns count from 1."""

    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class SourceError(TdconvError):
    """An error at a place in a file, shown with the line and a caret."""

    def __init__(
        self,
        message: str,
        location: SourceLocation,
        line_text: str | None = None,
        notes: Sequence[str] = (),
    ) -> None:
        super().__init__(message)
        self.message = message
        self.location = location
        self.line_text = line_text
        self.notes = tuple(notes)

    @classmethod
    def in_file(
        cls, message: str, location: SourceLocation, notes: Sequence[str] = ()
    ) -> SourceError:
        """An error whose line is fetched from the file that `location` names, if it is there."""
        return cls(message, location, line_in_file(location), notes)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.message, self.location, self.line_text, self.notes)

    def __str__(self) -> str:
        lines = [f"{self.location}: error: {self.message}"]
        if self.line_text is not None:
            lines += excerpt(self.line_text, self.location.column)
        return "\n".join([*lines, *self.notes])


def line_in_file(location: SourceLocation) -> str | None:
    """The line at `location`, if that names a plain file which can be read."""
    try:
        is_there = os.path.isfile(location.file)
        return Source.read(location.file).line_text(location.line) if is_there else None
    except TdconvError:
        return None


def excerpt(line_text: str, column: int) -> list[str]:
    """The line, cut to the part around `column` if it is very long, and a caret below it."""
    start = max(0, column - 1 - _EXCERPT_WIDTH)
    shown = line_text[start : column + _EXCERPT_WIDTH]
    # Tabs are kept so that the caret lines up at any tab width.
    indent = "".join(c if c == "\t" else " " for c in shown[: column - 1 - start])
    return [shown, indent + "^"]


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    name = os.fspath(path)
    if UNSAVED and (unsaved := UNSAVED.get(os.path.realpath(name))) is not None:
        return unsaved
    try:
        with open(name, "rb") as file:
            too_large = os.fstat(file.fileno()).st_size > MAX_FILE_BYTES
            data = b"" if too_large else file.read()
    except OSError as error:
        raise TdconvError(f"cannot read {name}: {error.strerror}") from None
    if too_large:
        raise TdconvError(f"{name} is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    return data


class Source:
    """Named text, with line endings as `\\n`, that turns offsets into locations."""

    __slots__ = ("_line_starts", "name", "text")

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text
        if not self.is_bytecode:
            self.text = text.removeprefix("\ufeff")
            if "\r" in text:  # This search is much faster than the one for two characters.
                self.text = self.text.replace("\r\n", "\n")
        self._line_starts: list[int] | None = None

    @property
    def is_bytecode(self) -> bool:
        """Whether it is MLIR bytecode, which is kept byte for byte."""
        return self.text.startswith(_BYTECODE_MAGIC)

    @classmethod
    def from_bytes(cls, name: str, data: bytes) -> Source:
        # Comments and strings may hold any bytes, as they may for upstream's programs.
        return cls(name, data.decode("utf-8", "surrogateescape"))

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Source:
        return cls.from_bytes(os.fspath(path), read_bytes(path))

    def _starts(self) -> list[int]:
        if self._line_starts is None:
            lengths = (len(line) + 1 for line in self.text.split("\n"))
            self._line_starts = list(accumulate(lengths, initial=0))
        return self._line_starts

    def location(self, offset: int) -> SourceLocation:
        starts = self._starts()
        offset = min(offset, len(self.text))
        line = bisect_right(starts, offset)
        return SourceLocation(self.name, line, offset - starts[line - 1] + 1)

    def line_text(self, line: int) -> str | None:
        starts = self._starts()
        return self.text[starts[line - 1] : starts[line] - 1] if 0 < line < len(starts) else None

    def error(self, message: str, offset: int, notes: Sequence[str] = ()) -> SourceError:
        location = self.location(offset)
        return SourceError(message, location, self.line_text(location.line), notes)
