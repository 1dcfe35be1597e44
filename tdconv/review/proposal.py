"""The review of a proposed change: its diff, its new findings, and how its ops will be used."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from tdconv.diff.compare import Diff, compare
from tdconv.diff.effects import described
from tdconv.diff.gate import Gate
from tdconv.diff.trials import example
from tdconv.diff.usage import Usage
from tdconv.emit.python.ops.signatures import builder_signature
from tdconv.emit.python.scope.names import DialectNames, module_name
from tdconv.lint.baseline import newer_than
from tdconv.lint.findings import Finding
from tdconv.lint.run import lint
from tdconv.lint.settings import Settings
from tdconv.ods.model import Op
from tdconv.sides.comparing import Comparison
from tdconv.sides.workspace import Workspace

_NAME = re.compile(r"\w[\w.]*\w")


class Preview(msgspec.Struct, frozen=True):
    """A new or changed op. It has no `example` if none was found that meets its constraints."""

    op: str
    signature: str
    example: str | None
    effects: str


class NewDefinition(msgspec.Struct, frozen=True):
    """A new type or attribute. Each of its `parameters` is a name and a C++ type."""

    name: str
    kind: str
    parameters: list[str]
    example: str | None


class Review(NamedTuple):
    """`usages` are the lines of the project's tests that the breaks hit. None if none was read."""

    diff: Diff
    findings: list[Finding]
    previews: list[Preview]
    definitions: list[NewDefinition]
    usages: list[Usage] | None = None


def review(sides: Comparison, settings: Settings, gate: Gate, accepted: Iterable[str]) -> Review:
    diff = compare(sides, gate, accepted)
    touched = {name for each in sides.files or () for name in each.dialects}
    findings = [
        finding
        for old, new in sides.pairs
        for finding in _new_findings(old, new, settings, _scope(old, new, diff, touched))
    ]
    previews = {each.op: each for _, new in sides.pairs for each in _previews(diff, new)}
    added = {each.name: each for _, new in sides.pairs for each in _new_definitions(diff, new)}
    diff = diff._replace(coverage=sides.coverage)
    return Review(diff, findings, [*previews.values()], [*added.values()])


def _scope(
    old: Workspace, new: Workspace, diff: Diff, touched: set[str]
) -> dict[str, set[str] | None]:
    """The dialects that may have new findings, each with the ops that may now behave otherwise.

    Where only ops changed, those are the changed ones and the ones whose examples use them.
    """
    if old.toolchain.major != new.toolchain.major:
        return dict.fromkeys(new.dialects)
    differing = touched | {n for n, each in new.dialects.items() if each != old.dialects.get(n)}
    scope: dict[str, set[str] | None] = {}
    for name, dialect in new.dialects.items():
        used = {name, *dialect.dependencies}
        changes = [change for change in diff.changes if change.dialect in used]
        if any(change.kind != "op" for change in changes):
            scope[name] = None
        elif differing & used:
            names = {change.name for change in changes}
            mentioning = (op for op in dialect.ops if names & {*_NAME.findall(op.description)})
            scope[name] = names | {op.name for op in mentioning}
    return scope


def _new_findings(
    old: Workspace, new: Workspace, settings: Settings, scope: dict[str, set[str] | None]
) -> list[Finding]:
    after = lint(new, settings, with_includes=True, scope=scope)
    faulty = {finding.op for finding in after}
    suspects = {
        name: faulty if ops is None else faulty & ops for name, ops in scope.items() if after
    }
    return newer_than(lint(old, settings, with_includes=True, scope=suspects), after)


def _previews(diff: Diff, new: Workspace) -> list[Preview]:
    previews = []
    touched = {c.name: c for c in diff.changes if c.kind == "op" and c.status != "removed"}
    for dialect in new.dialects.values():
        names = DialectNames(dialect)
        for op in dialect.ops:
            if change := touched.pop(op.name, None):
                previews.append(preview(new, op, names, change.after))
    return previews


def preview(workspace: Workspace, op: Op, names: DialectNames, shown: str | None = None) -> Preview:
    call = f"{module_name(op.dialect)}.{names.builders[op.name]}{builder_signature(op)}"
    return Preview(op.name, call, shown or example(workspace.sampler(op)), described(op))


def _new_definitions(diff: Diff, new: Workspace) -> Iterator[NewDefinition]:
    added = {(change.kind, change.name) for change in diff.changes if change.status == "added"}
    for dialect in new.dialects.values():
        for each in (*dialect.types, *dialect.attributes):
            if (each.defines, each.name) in added:
                parameters = [
                    f"{p.name}: {'optional ' * p.optional}{p.cpp_type}" for p in each.parameters
                ]
                yield NewDefinition(each.name, each.defines, parameters, new.instance(each))
