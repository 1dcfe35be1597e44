"""The whole output of `lint`, `diff` and `review`, in the format that was asked for."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from tdconv.review import git
from tdconv.review.diff.changes import Change
from tdconv.review.diff.usage import Usage
from tdconv.review.lint.findings import Finding
from tdconv.review.lint.rules import SEVERITIES
from tdconv.review.proposal import Review
from tdconv.review.render import changes as change_text
from tdconv.review.render import findings as finding_text
from tdconv.review.render.page import Page
from tdconv.review.render.sarif import BREAKING_CHANGE, sarif_log

REPORT_FORMAT_VERSION = 1
#: GitHub refuses a comment of more than 65,536 characters.
LONGEST_COMMENT = 65_000
_FOR_CODE_HOSTS = ("sarif", "github")
_Placed = TypeVar("_Placed", Finding, Change)


def _json(document: object) -> str:
    return json.dumps(document, indent=2, default=msgspec.structs.asdict) + "\n"


def _document(name: str, **members: object) -> str:
    return _json({"format": f"tdconv-{name}", "version": REPORT_FORMAT_VERSION, **members})


def _summary(changes: Sequence[Change]) -> dict[str, dict[str, dict[str, int]]]:
    """By dialect, kind and status."""
    summary: dict[str, dict[str, dict[str, int]]] = {}
    for (dialect, kind, status), number in Counter(
        (c.dialect, c.kind, c.status) for c in changes
    ).items():
        zeros = {"added": 0, "removed": 0, "changed": 0}
        summary.setdefault(dialect, {}).setdefault(f"{kind}s", zeros)[status] = number
    return summary


def _from_the_top(items: Sequence[_Placed]) -> list[_Placed]:
    """Code hosts take paths that start at the top of the repository."""
    return [replace(each, file=git.from_the_top(each.file)) for each in items]


def lint_report(findings: Sequence[Finding], format: str, *, folds_advice: bool = False) -> str:
    if format in _FOR_CODE_HOSTS:
        findings = _from_the_top(findings)
    if format == "json":
        return _document("lint", findings=findings)
    if format == "sarif":
        return _json(sarif_log(findings))
    if format == "github":
        return finding_text.as_annotations(findings)
    page = Page(markdown=format == "markdown")
    folded = Counter(each.rule for each in findings if folds_advice and each.severity == "advice")
    shown = [each for each in findings if not (folds_advice and each.severity == "advice")]
    finding_text.write_findings(page, sorted(shown, key=lambda f: SEVERITIES.index(f.severity)))
    if folded:
        counts = ", ".join(f"{number} {rule}" for rule, number in folded.most_common())
        page.paragraph(f"Advice, which --verbose lists: {counts}")
    page.paragraph(finding_text.tally(findings))
    return str(page)


def diff_report(changes: Sequence[Change], usages: Sequence[Usage] | None, format: str) -> str:
    if format == "json":
        return _document("diff", summary=_summary(changes), changes=changes, usages=usages or [])
    page = Page(markdown=format == "markdown")
    change_text.write_changes(page, changes)
    if usages is not None:
        change_text.write_usages(page, usages)
    page.paragraph(change_text.tally(changes))
    return str(page)


def review_report(review: Review, format: str) -> str:
    changes, findings = review.diff.changes, review.findings
    breaks = [change for change in changes if change.breaks]
    if format == "json":
        members = {"changes": changes, "findings": findings, "ops": review.previews}
        return _document("review", summary=_summary(changes), **members)
    if format in _FOR_CODE_HOSTS:
        findings, breaks = _from_the_top(findings), _from_the_top(breaks)
    if format == "sarif":
        return _json(sarif_log(findings, breaks))
    if format == "github":
        return finding_text.as_annotations(findings) + "".join(
            finding_text.annotation(
                "error", BREAKING_CHANGE.id, change_text.break_message(c), file=c.file, line=c.line
            )
            for c in breaks
        )
    return _comment(review) if format == "markdown" else str(_in_full(review, Page(markdown=False)))


def _comment(review: Review) -> str:
    """What breaks comes first. The rest is folded, and cut if it does not fit."""
    changes, findings = review.diff.changes, review.findings
    lead, rest = Page(markdown=True), Page(markdown=True)
    lead.heading(f"Op definitions: {change_text.tally(changes)}", 2)
    change_text.write_changes(lead, [change for change in changes if change.breaks])
    lead.heading(f"New findings: {finding_text.tally(findings) if findings else 'none'}", 2)
    finding_text.write_findings(lead, [each for each in findings if each.severity == "error"])
    change_text.write_changes(rest, [change for change in changes if not change.breaks])
    if milder := [each for each in findings if each.severity != "error"]:
        rest.heading("Warnings and advice", 2)
        finding_text.write_findings(rest, milder)
    _write_previews(review, rest)
    first = lead.within(LONGEST_COMMENT - 1000)
    folded = rest.within(LONGEST_COMMENT - len(first) - 200).strip()
    summary = "Changes that break nothing, milder findings, and the ops in use"
    return first + f"\n<details><summary>{summary}</summary>\n\n{folded}\n\n</details>\n" * bool(
        folded
    )


def _in_full(review: Review, page: Page) -> Page:
    page.heading(f"Op definitions: {change_text.tally(review.diff.changes)}", 2)
    change_text.write_changes(page, review.diff.changes)
    page.heading(
        f"New findings: {finding_text.tally(review.findings) if review.findings else 'none'}", 2
    )
    finding_text.write_findings(page, review.findings)
    _write_previews(review, page)
    return page


def _write_previews(review: Review, page: Page) -> None:
    if review.previews:
        page.heading("New and changed ops", 2)
    for preview in review.previews:
        page.item(page.name(preview.op))
        page.code(preview.signature, "python", 1)
        if preview.example:
            page.code(preview.example, "mlir", 1)
        else:
            page.item("no example was found that meets its constraints", 1)
