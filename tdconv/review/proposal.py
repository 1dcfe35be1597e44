"""The review of a proposed change: its diff, its new findings, and how its ops will be used."""

from __future__ import annotations

from typing import NamedTuple

import msgspec

from tdconv.emit.python.ops.signatures import builder_signature
from tdconv.emit.python.scope.names import DialectNames, module_name
from tdconv.review.diff.compare import Diff, compare
from tdconv.review.diff.trials import example
from tdconv.review.lint.baseline import newer_than
from tdconv.review.lint.findings import Finding
from tdconv.review.lint.run import lint
from tdconv.review.lint.settings import Settings
from tdconv.review.workspace import Workspace


class Preview(msgspec.Struct, frozen=True):
    """A new or changed op. It has no `example` if none was found that meets its constraints."""

    op: str
    signature: str
    example: str | None


class Review(NamedTuple):
    diff: Diff
    findings: list[Finding]
    previews: list[Preview]


def review(old: Workspace, new: Workspace, settings: Settings) -> Review:
    diff = compare(old, new)
    before, after = (lint(side, settings, with_includes=True) for side in (old, new))
    return Review(diff, newer_than(before, after), _previews(diff, new))


def _previews(diff: Diff, new: Workspace) -> list[Preview]:
    previews = []
    touched = {c.name: c for c in diff.changes if c.kind == "op" and c.status != "removed"}
    for dialect in new.dialects.values():
        builders = DialectNames(dialect).builders
        for op in dialect.ops:
            if change := touched.pop(op.name, None):
                call = f"{module_name(dialect.name)}.{builders[op.name]}{builder_signature(op)}"
                previews.append(Preview(op.name, call, change.after or example(new.sampler(op))))
    return previews
