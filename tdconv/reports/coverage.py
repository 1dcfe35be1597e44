"""What was read and what was not, for people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import msgspec

from tdconv.page import Page, count
from tdconv.sides.coverage import Account, Coverage, Fault

_MOST_DIALECTS = 8
_STATUSES = {
    "nothing-to-judge": "holds no definition that tdconv judges",
    "not-asked-for": "not read",
    "not-judged": "not judged",
}


class Gap(msgspec.Struct, frozen=True):
    """Something that was not judged, as a code host shows it."""

    file: str
    line: int
    message: str


def placed_gaps(faults: Sequence[Fault], unjudged: Sequence[Account] = ()) -> list[Gap]:
    return [
        *(Gap(f.file, f.line, f"{fault_message(f)}:\n{f.error}") for f in faults),
        *(Gap(each.file, 1, f"this file is not judged: {each.reason}") for each in unjudged),
    ]


def gaps(faults: Sequence[Fault], unjudged: Sequence[Account] = ()) -> list[str]:
    """The words that keep a headline from being taken for an all-clear."""
    counts = ((len(faults), "error", "in loading"), (len(unjudged), "changed file", "not judged"))
    return [f"{count(number, noun)} {what}" for number, noun, what in counts if number]


def headline(tally: str, coverage: Coverage) -> str:
    """`tally` is empty if no change was found."""
    if missing := gaps(coverage.faults, coverage.unjudged):
        return ", ".join(["incomplete", *missing]) + (f"; in the rest {tally}" if tally else "")
    statuses = [each.status for each in coverage.files or ()]
    if unread := statuses.count("not-asked-for"):
        return f"{tally or 'none differ of those read'}; {count(unread, 'changed path')} not read"
    is_beside_the_point = bool(statuses) and {*statuses} == {"nothing-to-judge"}
    if not tally and (is_beside_the_point or not coverage.dialects):
        return "nothing to judge"
    return tally or "no changes"


def write_sides(page: Page, coverage: Coverage) -> None:
    page.heading("Compared", 2)
    page.item(f"From: {coverage.old}")
    page.item(f"To: {coverage.new}")


def fault_message(fault: Fault) -> str:
    where = f" on the {fault.side} side" if fault.side else ""
    return f"{', '.join(fault.dialects) or fault.file} does not load{where}, and is not judged"


def write_gaps(page: Page, coverage: Coverage) -> None:
    if not coverage.is_whole:
        page.heading("Not judged", 2)
    write_faults(page, coverage.faults)
    for each in coverage.unjudged:
        page.item(f"{page.name(each.file)}: {each.reason}")


def write_faults(page: Page, faults: Sequence[Fault]) -> None:
    for fault in faults:
        # In a terminal, stderr has the error.
        page.item(fault_message(fault))
        if page.is_markdown:
            page.code(fault.error, "text", 1)


def write_files(page: Page, coverage: Coverage) -> None:
    if coverage.files is None:
        return
    others = [each for each in coverage.files if each.status != "not-judged"]
    if others:
        page.heading("Changed files", 2)
    for each in others:
        page.item(f"{page.name(each.file)}: {': '.join(_about(each))}")
    if all(each.status == "nothing-to-judge" for each in coverage.files):
        page.paragraph("The change touches no file that a dialect is read from.")


def _about(account: Account) -> Iterator[str]:
    if account.status != "read":
        yield from filter(None, [_STATUSES[account.status], account.reason])
    elif len(account.dialects) > _MOST_DIALECTS:
        yield f"read for {count(len(account.dialects), 'dialect')}"
    else:
        yield f"read for {', '.join(account.dialects) or 'patterns, passes or interfaces'}"
