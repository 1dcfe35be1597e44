"""The whole output of `lint`, `diff` and `review`, in the format that was asked for."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence

import msgspec

from tdconv.review.diff.changes import Change
from tdconv.review.diff.usage import Usage
from tdconv.review.lint.findings import Finding
from tdconv.review.proposal import Review
from tdconv.review.render import changes as change_text
from tdconv.review.render import findings as finding_text
from tdconv.review.render.page import Page
from tdconv.review.render.sarif import BREAKING_CHANGE, sarif_log

REPORT_FORMAT_VERSION = 1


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


def lint_report(findings: Sequence[Finding], format: str) -> str:
    if format == "json":
        return _document("lint", findings=findings)
    if format == "sarif":
        return _json(sarif_log(findings))
    if format == "github":
        return finding_text.as_annotations(findings)
    page = Page(markdown=format == "markdown")
    finding_text.write_findings(page, findings)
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
    if format == "sarif":
        return _json(sarif_log(findings, breaks))
    if format == "github":
        return finding_text.as_annotations(findings) + "".join(
            finding_text.annotation(
                "error", BREAKING_CHANGE.id, change_text.break_message(c), file=c.file, line=c.line
            )
            for c in breaks
        )
    return str(_comment(review, Page(markdown=format == "markdown")))


def _comment(review: Review, page: Page) -> Page:
    page.heading(f"Op definitions: {change_text.tally(review.diff.changes)}", 2)
    change_text.write_changes(page, review.diff.changes)
    page.heading(
        f"New findings: {finding_text.tally(review.findings) if review.findings else 'none'}", 2
    )
    finding_text.write_findings(page, review.findings)
    if review.previews:
        page.heading("New and changed ops", 2)
    for preview in review.previews:
        page.item(page.name(preview.op))
        page.code(preview.signature, "python", 1)
        if preview.example:
            page.code(preview.example, "mlir", 1)
        else:
            page.item("no example was found that meets its constraints", 1)
    return page
