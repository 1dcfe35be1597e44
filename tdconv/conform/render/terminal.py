"""The summary that ends a run."""

from __future__ import annotations

from tdconv.conform.render import tables
from tdconv.conform.render.text import headline, one_line
from tdconv.conform.report import Report, Verdict

_LISTED = 20


def terminal_summary(report: Report) -> str:
    """Tables of the verdicts, the first failures and a conclusion, with no final newline."""
    failures = list(tables.checks_with(report, Verdict.FAIL))
    listed = [
        f"FAIL {one_line(failure.op)} {failure.check}: {headline(failure.reason, 120)}"
        for failure in failures[:_LISTED]
    ]
    if len(failures) > _LISTED:
        listed.append(f"... and {len(failures) - _LISTED:,} more")
    parts = [
        tables.passes_table(report, "simple", one_line),
        tables.verdicts_table(report, "simple"),
        "\n".join(tables.notes(report)),
        "\n".join(listed),
        f"{tables.conclusion(report)} (seed {report.seed}).",
    ]
    return "\n\n".join(filter(None, parts))
