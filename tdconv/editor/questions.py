"""What the server asks a worker about a file, and what comes back."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

import msgspec

from tdconv.diagnostics import Source, SourceLocation

Severity = Literal["error", "warning", "advice", "hint"]


class Options(msgspec.Struct, frozen=True, rename="camel"):
    """The editor's own settings. Nothing in the opened folder can set them."""

    allow_counterparts: bool = False
    mlir: str | None = None


class Document(NamedTuple):
    """`root` is the editor's folder that it is in, and `unsaved` the text of edited `.td` files."""

    path: str
    text: str
    root: str
    options: Options
    unsaved: Mapping[str, str] = {}

    @property
    def source(self) -> Source:
        return Source(self.path, self.text)


class Note(NamedTuple):
    """A diagnostic. `cause` is the place in another file that it is about."""

    line: int
    column: int
    severity: Severity
    message: str
    rule: str | None = None
    cause: SourceLocation | None = None


class Completion(NamedTuple):
    """`text` takes the place of the last `typed` characters before the cursor."""

    text: str
    typed: int
    kind: Literal["dialect", "op", "case"]
    summary: str = ""


def match_at(pattern: re.Pattern[str], text: str, offset: int) -> re.Match[str] | None:
    """The match on the cursor's line that the cursor is in, or just after."""
    for match in pattern.finditer(text, text.rfind("\n", 0, offset) + 1):
        if match.end() >= offset:
            return match if match.start() <= offset else None
    return None
