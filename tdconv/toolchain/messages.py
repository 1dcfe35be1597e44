"""Reads the errors that upstream's programs write."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from tdconv.diagnostics import Source, SourceError, SourceLocation

#: What the programs call their standard input.
STDIN = "<stdin>"

_ERROR = re.compile(r"^(.+?):(\d+):(\d+): error: (.*)", re.MULTILINE)


class ProgramError(NamedTuple):
    """The column counts bytes."""

    file: str
    line: int
    column: int
    message: str


def first_error(diagnostics: str) -> ProgramError | None:
    match = _ERROR.search(diagnostics)
    return ProgramError(match[1], int(match[2]), int(match[3]), match[4]) if match else None


def in_source(error: ProgramError, source: Source, notes: Sequence[str] = ()) -> SourceError | None:
    """The error with its line, given that the program read `source` as its standard input."""
    if error.file not in (STDIN, source.name):  # An op's own location names another file.
        return SourceError.in_file(error.message, SourceLocation(*error[:3]), notes)
    if (line_text := source.line_text(error.line)) is None:
        return None
    before = line_text.encode("utf-8", "surrogateescape")[: error.column - 1]
    column = len(before.decode("utf-8", "surrogateescape")) + 1
    return SourceError(
        error.message, SourceLocation(source.name, error.line, column), line_text, notes
    )
