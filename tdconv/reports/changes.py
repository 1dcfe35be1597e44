"""A diff for people."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from tdconv.diff.changes import Break, Change, Group, breaks_of, grouped
from tdconv.diff.usage import Usage
from tdconv.page import Page, count

_KINDS = ("dialect", "op", "attribute", "type", "enum", "pattern", "pass", "interface")
_MOST_TESTS = 10
_STATUSES = ("added", "removed", "changed")


def verdict(breaks: Sequence[Break]) -> str:
    return "breaks " + (", ".join(each.replace("-", " ") for each in breaks) or "nothing")


def _verdict_of(change: Change) -> str:
    return verdict(change.breaks) + " (accepted)" * change.accepted


def tally(changes: Sequence[Change]) -> str:
    """Empty if there are none: what that means depends on what was read."""
    broken, accepted = (
        sum(bool(getattr(c, key)) for c in changes) for key in ("breaks", "accepted")
    )
    text = f"{count(len(changes), 'change')}, {broken} breaking"
    return text + f" ({accepted} accepted)" * bool(accepted) if changes else ""


def write_changes(page: Page, changes: Sequence[Change]) -> None:
    for dialect, members in groupby(changes, lambda change: change.dialect):
        own = [*members]
        page.heading(
            f"{page.name(dialect) if dialect else 'Beside the dialects'}: {_counts(own)}", 3
        )
        for kind in _KINDS:
            _write_kind(page, [change for change in own if change.kind == kind])


def _counts(changes: Sequence[Change]) -> str:
    counts: Counter[tuple[str, str]] = Counter((change.kind, change.status) for change in changes)
    parts = []
    for kind in _KINDS:
        if numbers := [(counts[kind, s], s) for s in _STATUSES if counts[kind, s]]:
            (first, status), *others = numbers
            parts.append(
                ", ".join([f"{count(first, kind)} {status}", *(f"{n} {s}" for n, s in others)])
            )
    return "; ".join(parts)


def _write_kind(page: Page, changes: Sequence[Change]) -> None:
    depth = 0 if page.is_markdown else 1
    for change in changes:
        if change.status == "added":
            page.item(f"added {change.kind} {page.name(change.name)}", depth)
    for change in changes:
        if change.status == "removed":
            page.item(
                f"removed {change.kind} {page.name(change.name)}: {_verdict_of(change)}", depth
            )
            if change.successor:
                page.item(f"successor: {page.name(change.successor)}", depth + 1)
            _write_before_and_after(page, change, depth + 1)
    shown: set[str] = set()
    for group in grouped(changes):
        _write_group(page, group, depth)
        first = group.changes[0]
        is_telling = any(d.is_visible and (d.breaks or d.aspect == "format") for d in group.details)
        if first.name not in shown and (is_telling or len(group.changes) == 1):
            shown.add(first.name)
            _write_before_and_after(page, first, depth + 1)


def _write_group(page: Page, group: Group, depth: int) -> None:
    first = group.changes[0]
    if len(group.changes) > 1:
        names = [page.name(each.name) + " (accepted)" * each.accepted for each in group.changes]
        subject = count(len(names), first.kind)
        page.item(f"changed {subject} alike: {verdict(breaks_of(group.details))}", depth)
        page.item(", ".join(names), depth + 1)
    else:
        page.item(f"changed {first.kind} {page.name(first.name)}: {_verdict_of(first)}", depth)
        if shared := len(first.details) - len(group.details):
            page.item(f"{count(shared, 'shared change')}, listed above", depth + 1)
    for detail in group.details:
        is_marked = detail.breaks and detail.aspect != "python"
        page.item(detail.text + (f" [{verdict(detail.breaks)}]" if is_marked else ""), depth + 1)


def _write_before_and_after(page: Page, change: Change, depth: int) -> None:
    if change.before and change.after and change.before != change.after:
        sides = (("-", change.before), ("+", change.after))
        lines = (f"{sign} {line}" for sign, text in sides for line in text.split("\n"))
        page.code("\n".join(lines), "diff", depth)


def write_effects(page: Page, changes: Sequence[Change]) -> None:
    """These break no text and no call, and may still change what a program computes."""
    names: dict[str, list[str]] = {}
    for change in changes:
        for detail in (each for each in change.details if each.aspect == "effects"):
            names.setdefault(detail.text, []).append(page.name(change.name))
    if names:
        page.heading("Effects and speculation", 3)
    for text, sharers in names.items():
        page.item(f"{', '.join(sharers)}: {text}")


def write_tests_hit(page: Page, changes: Sequence[Change], usages: Sequence[Usage] | None) -> None:
    if usages is None:
        return
    page.heading("Tests that the breaks hit", 3)
    lines: dict[str, dict[str, list[int]]] = {c.name: {} for c in changes if c.breaks_text}
    for each in usages:
        lines.setdefault(each.name, {}).setdefault(each.file, []).append(each.line)
    unread = lines.pop("", {})
    for name, files in lines.items():
        if files:
            page.item(f"{page.name(name)}: {_places(page, files)}")
    if spared := [page.name(name) for name, files in lines.items() if not files]:
        read = " that was read" * bool(unread)
        page.item(f"No line{read} of a `.mlir` file is put down to {', '.join(spared)}.")
    if unread:
        why = next(each.reason for each in usages if not each.name)
        page.item(f"Not read: {_places(page, unread)}. The first: {why}")


def _places(page: Page, files: dict[str, list[int]]) -> str:
    places = [page.name(f"{file}:{numbers[0]}") for file, numbers in files.items()]
    more = [f"{len(places) - _MOST_TESTS} more files"] * (len(places) > _MOST_TESTS)
    total = count(sum(map(len, files.values())), "place")
    return f"{total}, in {', '.join([*places[:_MOST_TESTS], *more])}"


def write_usages(page: Page, usages: Sequence[Usage]) -> None:
    page.heading(f"{count(len(usages), 'use')} of what breaks", 3)
    for each in usages:
        page.item(f"{page.name(f'{each.file}:{each.line}')}: {page.name(each.name)}: {each.reason}")
        page.code(each.text, "", 1)


def break_message(change: Change) -> str:
    reasons = [detail.text for detail in change.details if detail.breaks]
    reasons += [f"successor: {change.successor}"] if change.successor else []
    return "\n".join(
        [f"{change.status} {change.kind} {change.name}: {_verdict_of(change)}", *reasons]
    )
