"""Tells which ops an edit has left as they were, so that lint need not try those out again."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from tdconv.editor.questions import Document, Note
from tdconv.ods.model import Op
from tdconv.project.digests import data_digest, digest
from tdconv.sides.workspace import Workspace

#: By an op's fingerprint, what trying it out found. Lines count from that of the op.
Trials = dict[str, list[Note]]

_PLACE = re.compile(rb'"file":("(?:[^"\\]|\\.)*"),"line":(\d+)')
_NAME = re.compile(r"\w[\w.]*\w")
_SILENCER = re.compile(r"//\s*tdconv:.*\n?.*")


def fingerprints(
    workspace: Workspace, ops: Iterable[Op], document: Document
) -> Iterator[tuple[Op, str]]:
    """Each stands for the op, those that its examples name, and all that is not an op."""
    rest = [replace(each, ops=()) for each in workspace.dialects.values()]
    shared = (
        data_digest(_PLACE.sub(b"", msgspec.json.encode(rest))),
        _SILENCER.findall(document.text),
    )
    every = [op for dialect in workspace.dialects.values() for op in dialect.ops]
    own = {op.name: _wherever_it_is(op) for op in every}
    for op in ops:
        named = [own.get(name) for name in _NAME.findall(op.description) if name in own]
        yield op, digest(shared, _wherever_it_is(op), named)


def _wherever_it_is(op: Op) -> str:
    """The same if the op, or a class above it, only moves up or down in its file."""
    file, start = msgspec.json.encode(op.location.file), op.location.line

    def from_the_op(place: re.Match[bytes]) -> bytes:
        return b"%d" % max(int(place[2]) - start, -1) if place[1] == file else b""

    return data_digest(_PLACE.sub(from_the_op, msgspec.json.encode(op)))
