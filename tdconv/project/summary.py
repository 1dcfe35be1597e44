"""What `generate` tells the user."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from tdconv.project.changes import Changes, Difference
from tdconv.project.generation import Generation
from tdconv.project.targets import Omission, dropped_counterparts

_SHOWN = 3
_SHOWN_DIALECTS = 12
_SHOWN_LOSSES = 10
_OMISSION_TITLES = {
    "syntax": "Without their custom syntax",
    "check": "Checks left out",
    "verifier": "Without all of their C++ verifiers",
    "limits": "Of those, GPU ops whose limits are not confirmed for this MLIR",
    "default": "Defaults left out",
    "inference": "Result types not inferred",
    "pattern": "Patterns left out",
    "helper": "Attributes and types without a helper",
}


def summary(run: Generation, *, check: bool, verbose: bool) -> list[str]:
    lines = [_headline(run, check)]
    if check:
        lines += (f"  edited: {path}" for path in run.plan.edited)
        lines += (f"  not written by tdconv: {path}" for path in run.plan.foreign)
    if run.changes:
        lines += _changes(run.changes, run.mlir, verbose)
    if verbose or (run.was_stale and not check):
        lines += _omissions(run, verbose)
    return lines


def warnings(run: Generation) -> list[str]:
    unused = dropped_counterparts(_all_omissions(run))
    return [*run.unmatched_marks, *unused]


def _count(number: int, plural: str) -> str:
    return f"{number} {plural.removesuffix('s') if number == 1 else plural}"


def _some(names: list[str], limit: int | None) -> str:
    more = len(names) - len(names[:limit])
    return ", ".join(names[:limit]) + (f" and {more} more" if more else "")


def _headline(run: Generation, check: bool) -> str:
    names = list(run.dialects)
    what = _some(names, None) if len(names) <= _SHOWN_DIALECTS else _count(len(names), "dialects")
    if not run.was_stale:
        return f"{run.output} is up to date ({what}; MLIR {run.mlir})"
    written, removed = _count(len(run.plan.written), "files"), len(run.plan.removed)
    if check:
        return f"{run.output} is stale: {written} to write, {removed} to remove (MLIR {run.mlir})"
    removals = f", removed {removed}" if removed else ""
    return f"{run.output}: wrote {written}{removals} ({what}; MLIR {run.mlir})"


def _changes(changes: Changes, mlir: str, verbose: bool) -> Iterator[str]:
    if changes.earlier_mlir != mlir:
        yield f"MLIR changed from {changes.earlier_mlir} to {mlir}"
    if changes.inputs:
        yield f"Inputs changed: {_some(changes.inputs, None if verbose else _SHOWN)}"
    if changes.added_dialects:
        yield f"Dialects added: {_some(changes.added_dialects, None)}"
    if changes.removed_dialects:
        yield f"Dialects removed: {_some(changes.removed_dialects, None)}"
    for difference in changes.differences:
        yield from _difference(difference)
    if changes.breaking:
        yield f"Python calls that will break: {len(changes.breaking)}"
        yield from (f"  {change}" for change in changes.breaking)


def _difference(difference: Difference) -> Iterator[str]:
    dialect, kind, added, removed, changed = difference
    counts = f"{_count(len(added), kind)} added, {len(removed)} removed, {len(changed)} changed"
    yield f"{dialect}: {counts}"
    yield from (f"  + {name}" for name in added)
    yield from (f"  - {name}" for name in removed)
    yield from (f"  ~ {name} ({', '.join(aspects)})" for name, aspects in changed.items())


def _all_omissions(run: Generation) -> Iterable[Omission]:
    return (
        omission
        for each in (*run.dialects.values(), *run.others.values())
        for omission in each.omissions
    )


def _omissions(run: Generation, verbose: bool) -> Iterator[str]:
    if total := sum(dialect.constraints for dialect in run.dialects.values()):
        checked = sum(dialect.checked_constraints for dialect in run.dialects.values())
        yield f"Constraints checked: {checked} of {total}"
    if total := sum(module.patterns for module in run.others.values()):
        left_out = sum(each.kind == "pattern" for each in _all_omissions(run))
        yield f"Patterns generated: {total - left_out} of {total}"
    if unknown := [each for each in _all_omissions(run) if each.is_unknown]:
        yield f"Not understood by this tdconv: {len(unknown)}"
        yield from (f"  {each}" for each in unknown)
    for kind, title in _OMISSION_TITLES.items():
        omissions = [each for each in _all_omissions(run) if each.kind == kind]
        if not omissions:
            continue
        # A definition is without its syntax or verifier once, however many pieces it lacks.
        by_subject = kind in ("syntax", "verifier")
        count = len({each.subject for each in omissions}) if by_subject else len(omissions)
        yield f"{title}: {count}"
        if verbose or (kind == "syntax" and count <= _SHOWN_LOSSES):
            yield from (f"  {each}" for each in omissions if not each.is_unknown)
            continue
        reasons = Counter(each.reason for each in omissions).most_common()
        yield from (f"  {uses:5} {reason}" for reason, uses in reasons[:_SHOWN])
        if rest := reasons[_SHOWN:]:
            yield f"  {sum(count for _, count in rest):5} others; --verbose lists them"
