"""What differs between the manifests of two runs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tdconv.emit.signatures import BreakingChange, breaking_changes
from tdconv.project.manifest import Manifest
from tdconv.project.outline import Aspects


class Difference(NamedTuple):
    """Of one dialect's "ops", "attributes", "types" or "enums". `changed` names the aspects."""

    dialect: str
    kind: str
    added: list[str]
    removed: list[str]
    changed: dict[str, list[str]]


class Changes(NamedTuple):
    earlier_mlir: str
    inputs: list[str]
    added_dialects: list[str]
    removed_dialects: list[str]
    differences: list[Difference]
    breaking: list[BreakingChange]


def compare(old: Manifest, new: Manifest) -> Changes:
    differences: list[Difference] = []
    removed = sorted(old.model.keys() - new.model.keys())
    breaking = [BreakingChange(name, "the whole dialect is removed") for name in removed]
    for name in sorted(old.model.keys() & new.model.keys()):
        if old.model[name] == new.model[name]:
            continue
        before, after = old.outline(name), new.outline(name)
        for kind in ("ops", "attributes", "types", "enums"):
            differences += _differences(name, kind, getattr(before, kind), getattr(after, kind))
        breaking += breaking_changes(before.api(), after.api())
    return Changes(
        earlier_mlir=old.mlir_and_commit,
        inputs=[path for path, known in new.inputs.items() if old.inputs.get(path) != known],
        added_dialects=sorted(new.model.keys() - old.model.keys()),
        removed_dialects=removed,
        differences=differences,
        breaking=breaking,
    )


def _differences(
    dialect: str, kind: str, old: dict[str, Aspects], new: dict[str, Aspects]
) -> Iterator[Difference]:
    changed = {
        name: [a for a in old[name] | new[name] if old[name].get(a) != new[name].get(a)]
        for name in sorted(old.keys() & new.keys())
        if old[name] != new[name]
    }
    added, removed = sorted(new.keys() - old.keys()), sorted(old.keys() - new.keys())
    if added or removed or changed:
        yield Difference(dialect, kind, added, removed, changed)
