"""report.md, for a pull request. Text from the report stands only in code spans and blocks."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from tdconv.conform.render import tables
from tdconv.conform.render.text import counted, one_line, visible
from tdconv.conform.report import Change, Report, Verdict

# GitHub takes 65,536 characters in a comment: eleven sections of this size, and the tables.
_SECTION_SIZE = 5_000
_LONGEST_FILE = 1500
_OPS_NAMED = 5


def markdown(report: Report) -> str:
    tools = "".join(f", {_code(f'{name} {version}')}" for name, version in report.tools.items())
    caseless = [
        f"- {_code(name)}" + (f": {_reason(op.no_valid_case.upstream)}" if op.no_valid_case else "")
        for name, op in report.ops.items()
        if not op.verified_cases
    ]
    rejected = [
        f"- {_code(f'{chunk.file}:{chunk.line}')}: {_reason(chunk.reason)}"
        for chunk in (report.corpus.rejected if report.corpus else ())
    ]
    parts = [
        f"## Conformance: {tables.conclusion(report)}",
        f"Seed {report.seed}{tools}",
        f"**{report.baseline.conclusion}**" if report.baseline else "",
        *(
            _section(title, [*map(_change, changes)], is_open=changes[0].kind in ("worse", "risen"))
            for title, changes in tables.changes_by_title(report).items()
        ),
        tables.passes_table(report, "pipe", lambda name: _code(name).replace("|", "\\|")),
        tables.verdicts_table(report, "pipe"),
        "\n".join(f"- {note}" for note in tables.notes(report)),
        _section("Failures", _faults(report, Verdict.FAIL), is_open=True),
        _section("Upstream faults", _faults(report, Verdict.UPSTREAM_FAULT)),
        _section("Missing pieces", _missing_pieces(report)),
        _section("Ops with no valid case", caseless),
        _section("Chunks of the corpus that mlir-opt rejects", rejected),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _section(title: str, items: Sequence[str], *, is_open: bool = False) -> str:
    if not items:
        return ""
    shown: list[str] = []
    size = 0
    for item in items:
        size += len(item) + 1
        if size > _SECTION_SIZE:
            shown.append(f"- and {len(items) - len(shown):,} more, in index.html")
            break
        shown.append(item)
    opening = f"<details{' open' if is_open else ''}><summary>{title} ({len(items):,})</summary>"
    return "\n".join([opening, "", *shown, "", "</details>"])


def _change(change: Change) -> str:
    sides = f": {_code(change.before or 'nothing')} to {_code(change.after or 'nothing')}"
    check = f" **{change.check}**" if change.check else ""
    return f"- {_code(change.op)}{check}{sides if change.before or change.after else ''}"


def _faults(report: Report, verdict: Verdict) -> list[str]:
    items = []
    shown = None
    for outcome in tables.checks_with(report, verdict):
        lines = [f"- {_code(outcome.op)} **{outcome.check}**: {_reason(outcome.reason)}"]
        found = next((f for f in outcome.detail.findings if f.verdict == verdict), None)
        if found:
            lines[0] += f" ({_code(f'{tables.REPRODUCERS}/{found.reproducer.file}')})"
        # One fault often shows in both print and parse.
        if found and found.reproducer.text != shown and len(found.reproducer.text) <= _LONGEST_FILE:
            shown = found.reproducer.text
            lines += _block(found.reproducer.text, "mlir") + _block(found.reproducer.command, "sh")
        items.append("\n  ".join(lines))
    return items


def _missing_pieces(report: Report) -> list[str]:
    waiting: dict[str, dict[str, None]] = defaultdict(dict)
    for outcome in tables.checks_with(report, Verdict.UNSUPPORTED):
        waiting[outcome.reason][outcome.op] = None
    return [
        f"- {_reason(reason)} for {counted(len(ops), 'op')}: "
        + ", ".join(map(_code, list(ops)[:_OPS_NAMED]))
        + (", ..." if len(ops) > _OPS_NAMED else "")
        for reason, ops in sorted(waiting.items(), key=lambda item: -len(item[1]))
    ]


def _reason(text: str) -> str:
    return _code(text.strip()) if text.strip() else "no reason given"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    fence = _fence(text, 1)
    padding = " " if len(fence) > 1 or not text else ""
    return f"{fence}{padding}{one_line(text)}{padding}{fence}"


def _block(text: str, language: str) -> list[str]:
    fence = _fence(text, 3)
    return [fence + language, *visible(text).rstrip("\n").split("\n"), fence]
