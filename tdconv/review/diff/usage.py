"""The lines of a user's Python and MLIR files that a break hits."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec

from tdconv import ir
from tdconv.diagnostics import Source, SourceError, TdconvError
from tdconv.review.diff.changes import Change
from tdconv.review.diff.compare import Diff
from tdconv.review.diff.python_uses import GENERATED, api_hits, parse_python, strings
from tdconv.review.migrate.files import Migrator
from tdconv.review.migrate.python import PythonMigrator

_TOKEN = re.compile(r'//.*|"((?:[^"\\\n]|\\.)*)"(\s*\()?|[#!]\w+<\s*[\w.]+|[#!%@^]?[\w$.]+')
_LOST_SPELLING = re.compile(r"^case \S+(?: \('(.*)'\) removed|: was spelled '(.*)', is '.*')$")
_SKIPPED_FOLDERS = ("__pycache__", "site-packages", "node_modules")

# An offset or a line, the name that is used there, and what became of it.
_Hit = tuple[int, str, str]


class Usage(msgspec.Struct, frozen=True, order=True):
    file: str
    line: int
    name: str
    reason: str
    text: str


def find_usages(diff: Diff, paths: Sequence[str], migrator: Migrator) -> list[Usage]:
    """It covers every dialect that the files use, whether or not `diff` compared it."""
    text_uses, python, found = (
        _TextUses(diff.changes, migrator),
        PythonMigrator(migrator, ()),
        set(),
    )
    for path in source_files(paths):
        source, hits = Source.read(path), list[_Hit]()
        if not path.endswith(".py"):
            hits += (hit for chunk in ir.split_input(source) for hit in text_uses.in_chunk(chunk))
        elif not source.text.startswith(GENERATED):
            hits += api_hits(source, python.breaks(source))
            for first, text in strings(parse_python(source)):
                hits += (
                    (first + n - 1, name, why)
                    for n, name, why in text_uses.in_chunk(Source(path, text))
                )
        for line, name, reason in hits:
            found.add(Usage(path, line, name, reason, (source.line_text(line) or "").strip()))
    return sorted({(each.file, each.line, each.name): each for each in sorted(found)}.values())


def source_files(paths: Sequence[str]) -> Iterator[str]:
    for path in paths:
        if not os.path.isdir(path):
            yield path
        for folder, inner, names in os.walk(path):
            inner[:] = [each for each in inner if each[0] != "." and each not in _SKIPPED_FOLDERS]
            yield from (str(Path(folder, n)) for n in names if n.endswith((".py", ".mlir")))


def _reason(change: Change, kind: str) -> str:
    if change.status == "removed":
        return "removed" + (f"; see {change.successor}" if change.successor else "")
    return "; ".join(detail.text for detail in change.details if kind in detail.breaks)


class _TextUses:
    def __init__(self, changes: Iterable[Change], migrator: Migrator) -> None:
        self._migrator = migrator
        self._changes: dict[str, Change] = {}
        self._cases: dict[str, list[tuple[Change, str]]] = {}
        for change in changes:
            sigil = {"op": "", "attribute": "#", "type": "!"}.get(change.kind)
            if sigil is not None:
                self._changes[sigil + change.name] = change
            for detail in change.details if change.kind == "enum" else ():
                if lost := _LOST_SPELLING.match(detail.text):
                    self._cases.setdefault(lost[1] or lost[2], []).append((change, detail.text))

    def in_chunk(self, source: Source) -> Iterator[_Hit]:
        """What the old side reads is judged by the new one. Of a fragment, only names are seen."""
        by_name = [(source.location(at).line, n, why) for at, n, why in self._hits(source.text)]
        try:
            chunk = self._migrator.read(source)
        except TdconvError:
            yield from by_name
            return
        reasons = {(line, name): why for line, name, why in by_name}
        try:
            chunk.migrated()
        except SourceError as error:
            name = getattr(getattr(error, "op", None), "OPERATION_NAME", "")
            yield from by_name
            if (error.location.line, name) not in reasons:
                yield error.location.line, name, error.message
        else:
            for line, name in chunk.changed():
                yield line, name, reasons.get((line, name)) or "it must be written differently"

    def _hits(self, text: str) -> Iterator[_Hit]:
        for match in _TOKEN.finditer(text):
            name = match[1] if match[2] else re.sub(r"<\s*", ".", match[0])
            kind = "generic-text" if match[2] else "custom-text"
            if (change := self._changes.get(name)) and kind in change.breaks:
                yield match.start(), name, _reason(change, kind)
            for enum, reason in self._cases.get(match[1] or match[0], ()):
                before = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
                dialect = re.escape(enum.dialect)
                if re.search(rf"(?<![\w#!.]){dialect}\.|[#!]{dialect}[.<][^>]*$", before):
                    yield match.start(), enum.name, reason
