"""The whole output of `lint`, `diff` and `review`, in the format that was asked for."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from tdconv import git
from tdconv.diff.changes import Change
from tdconv.diff.compare import Diff
from tdconv.diff.usage import Usage
from tdconv.lint.findings import Finding
from tdconv.lint.rules import SEVERITIES
from tdconv.page import Page, plural
from tdconv.reports import changes as change_text
from tdconv.reports import coverage as coverage_text
from tdconv.reports import findings as finding_text
from tdconv.reports.coverage import Gap
from tdconv.reports.sarif import BREAKING_CHANGE, NOT_JUDGED, sarif_log, severity
from tdconv.review.proposal import Review
from tdconv.sides.coverage import Fault

REPORT_FORMAT_VERSION = 1
#: GitHub refuses a comment of more than 65,536 characters.
LONGEST_COMMENT = 65_000
_FOR_CODE_HOSTS = ("sarif", "github")
_Placed = TypeVar("_Placed", Finding, Change, Gap)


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
        summary.setdefault(dialect, {}).setdefault(plural(kind), zeros)[status] = number
    return summary


def _from_the_top(items: Sequence[_Placed]) -> list[_Placed]:
    """Code hosts take paths that start at the top of the repository."""
    root = git.repository()

    def moved(path: str) -> str:
        whole = Path(os.path.abspath(path))
        return whole.relative_to(root).as_posix() if root and whole.is_relative_to(root) else path

    return [replace(each, file=moved(each.file)) for each in items]


def _for_code_host(
    format: str, findings: Sequence[Finding], breaks: Sequence[Change], gaps: Sequence[Gap]
) -> str:
    findings, breaks, gaps = _from_the_top(findings), _from_the_top(breaks), _from_the_top(gaps)
    if format == "sarif":
        return _json(sarif_log(findings, breaks, gaps))
    # GitHub shows only the first ten of each level.
    notes = [
        *(
            (severity(c), BREAKING_CHANGE, change_text.break_message(c), c.file, c.line)
            for c in breaks
        ),
        *(("error", NOT_JUDGED, gap.message, gap.file, gap.line) for gap in gaps),
    ]
    return "".join(
        finding_text.annotation(level, rule.id, text, file=file, line=line)
        for level, rule, text, file, line in notes
    ) + finding_text.as_annotations(findings)


def lint_report(
    findings: Sequence[Finding], faults: Sequence[Fault], format: str, *, folds_advice: bool = False
) -> str:
    if format in _FOR_CODE_HOSTS:
        return _for_code_host(format, findings, [], coverage_text.placed_gaps(faults))
    if format == "json":
        return _document("lint", findings=findings, faults=faults)
    page = Page(markdown=format == "markdown")
    folded = Counter(each.rule for each in findings if folds_advice and each.severity == "advice")
    shown = [each for each in findings if not (folds_advice and each.severity == "advice")]
    finding_text.write_findings(page, sorted(shown, key=lambda f: SEVERITIES.index(f.severity)))
    if folded:
        counts = ", ".join(f"{number} {rule}" for rule, number in folded.most_common())
        page.paragraph(f"Advice, which --verbose lists: {counts}")
    coverage_text.write_faults(page, faults)
    tally = finding_text.tally(findings)
    if faults:
        tally = f"incomplete, {coverage_text.gaps(faults)[0]}" + f"; in the rest {tally}" * bool(
            findings
        )
    page.paragraph(tally)
    return str(page)


def _headline(diff: Diff) -> str:
    return coverage_text.headline(change_text.tally(diff.changes), diff.coverage)


def _members(diff: Diff) -> dict[str, object]:
    changes, coverage = diff
    return {
        "complete": coverage.is_whole,
        "sides": {"from": coverage.old, "to": coverage.new},
        "dialects": coverage.dialects,
        "files": coverage.files,
        "faults": coverage.faults,
        "summary": _summary(changes),
        "changes": changes,
    }


def diff_report(diff: Diff, usages: Sequence[Usage] | None, format: str) -> str:
    if format == "json":
        return _document("diff", **_members(diff), usages=usages or [])
    page = Page(markdown=format == "markdown")
    change_text.write_changes(page, diff.changes)
    if usages is not None:
        change_text.write_usages(page, usages)
    coverage_text.write_gaps(page, diff.coverage)
    if diff.coverage.files:
        coverage_text.write_files(page, diff.coverage)
    if page.is_markdown:
        coverage_text.write_sides(page, diff.coverage)
    page.paragraph(_headline(diff))
    return str(page)


def review_report(review: Review, format: str) -> str:
    (changes, coverage), findings = review.diff, review.findings
    if format == "json":
        shown = {"ops": review.previews, "definitions": review.definitions, "usages": review.usages}
        return _document("review", **_members(review.diff), findings=findings, **shown)
    if format in _FOR_CODE_HOSTS:
        gaps = coverage_text.placed_gaps(coverage.faults, coverage.unjudged)
        return _for_code_host(format, findings, [c for c in changes if c.breaks], gaps)
    return _comment(review) if format == "markdown" else str(_in_full(review, Page(markdown=False)))


def _findings_headline(review: Review) -> str:
    none = "none" if review.diff.coverage.is_whole else "none in what was judged"
    return f"New findings: {finding_text.tally(review.findings) if review.findings else none}"


def _comment(review: Review) -> str:
    """What was not judged and what breaks come first. The rest is folded, and cut to fit."""
    (changes, coverage), findings = review.diff, review.findings
    lead, rest = Page(markdown=True), Page(markdown=True)
    lead.heading(f"Op definitions: {_headline(review.diff)}", 2)
    coverage_text.write_gaps(lead, coverage)
    change_text.write_effects(lead, changes)
    change_text.write_changes(lead, [change for change in changes if change.breaks])
    change_text.write_tests_hit(lead, changes, review.usages)
    lead.heading(_findings_headline(review), 2)
    finding_text.write_findings(lead, [each for each in findings if each.severity == "error"])
    coverage_text.write_files(rest if changes else lead, coverage)
    coverage_text.write_sides(rest if changes else lead, coverage)
    change_text.write_changes(rest, [change for change in changes if not change.breaks])
    if milder := [each for each in findings if each.severity != "error"]:
        rest.heading("Warnings and advice", 2)
        finding_text.write_findings(rest, milder)
    _write_previews(review, rest)
    first = lead.within(LONGEST_COMMENT - 1000)
    folded = rest.within(LONGEST_COMMENT - len(first) - 200).strip()
    summary = "What was read, changes that break nothing, milder findings, and the ops in use"
    return first + f"\n<details><summary>{summary}</summary>\n\n{folded}\n\n</details>\n" * bool(
        folded
    )


def _in_full(review: Review, page: Page) -> Page:
    page.heading(f"Op definitions: {_headline(review.diff)}", 2)
    coverage_text.write_gaps(page, review.diff.coverage)
    change_text.write_effects(page, review.diff.changes)
    change_text.write_changes(page, review.diff.changes)
    change_text.write_tests_hit(page, review.diff.changes, review.usages)
    page.heading(_findings_headline(review), 2)
    finding_text.write_findings(page, review.findings)
    _write_previews(review, page)
    coverage_text.write_files(page, review.diff.coverage)
    coverage_text.write_sides(page, review.diff.coverage)
    return page


def _write_previews(review: Review, page: Page) -> None:
    if review.definitions:
        page.heading("New types and attributes", 2)
    for each in review.definitions:
        parameters = ", ".join(map(page.name, each.parameters)) or "no parameters"
        page.item(f"{each.kind} {page.name(each.name)}: {parameters}")
        if each.example:
            page.code(each.example, "mlir", 1)
        else:
            page.item("no example was found, as where its syntax is C++", 1)
    if review.previews:
        page.heading("New and changed ops", 2)
    for preview in review.previews:
        page.item(page.name(preview.op))
        page.code(preview.signature, "python", 1)
        if preview.example:
            page.code(preview.example, "mlir", 1)
        else:
            page.item("no example was found that meets its constraints", 1)
        page.item(preview.effects, 1)
