"""The data in index.html. What a row shows or a search reads is plain, and the rest is packed."""

from __future__ import annotations

import zlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Sequence

import msgspec

from tdconv.conform.render import tables, wording
from tdconv.conform.render.text import counted, one_line, visible
from tdconv.conform.render.topics import TOPICS
from tdconv.conform.report import Change, Check, Detail, Lowering, OpReport, Report, Verdict


def page_data(report: Report) -> dict[str, object]:
    changes: dict[str, list[Change]] = defaultdict(list)
    for change in report.changes:
        changes[visible(change.op)].append(change)
    return {
        "checks": list(Check),
        "meanings": wording.CHECKS,
        "ends": wording.ENDS,
        "verifications": wording.VERIFICATIONS,
        "needs": wording.NEEDS,
        "ops": [
            _shown(_row(report, name, op, changes[visible(name)]))
            for name, op in report.ops.items()
        ],
    }


def _row(report: Report, name: str, op: OpReport, changes: Sequence[Change]) -> dict[str, object]:
    lowering = op.lowering or Lowering()
    hits = {key: hit for key, topic in TOPICS.items() for hit in [*topic.find(op)][:1]}
    topics = {key: (hit.check, hit.note) for key, hit in hits.items()}
    for change in changes:
        point = change.check or Check.LOWER, _described(change)
        topics.setdefault("changed", point)
        if change.is_worse:
            topics.setdefault("worse", point)
    reproducers = [found.reproducer for each in op.details.values() for found in each.findings]
    evidence = {
        "changes": [(change, _described(change), change.is_worse) for change in changes],
        "needs": {each.file: tables.needs(report, each) for each in reproducers},
    }
    return {
        "name": one_line(name),
        "dialect": one_line(op.dialect),
        "checks": op.checks,
        "reasons": {c: said for c, each in op.details.items() if (said := _reasons(each))},
        "shares": dict(_shares(op)),
        "worse": [change.check for change in changes if change.is_worse],
        "topics": topics,
        "products": [
            *lowering.intrinsics,
            *lowering.inline_assembly,
            *lowering.machine_instructions,
            *lowering.llvm_instructions,
            *lowering.chips,
            *lowering.expected,
            *lowering.inert,
        ],
        "becomes": _becomes(op.lowering) if op.lowering else op.details[Check.LOWER].reason,
        "packed": _packed(msgspec.structs.asdict(op) | evidence),
    }


def _becomes(lowering: Lowering) -> str:
    if calls := lowering.intrinsics or lowering.inline_assembly:
        return calls[0] + (f" and {len(calls) - 1:,} more" if calls[1:] else "")
    return ", ".join(lowering.llvm_instructions) or wording.ENDS[lowering.end]


def _described(change: Change) -> str:
    if change.kind == "new":
        return "this op is new"
    if change.kind == "lowering":
        return f"it lost {change.before or 'nothing'}, and gained {change.after or 'nothing'}"
    subject = "inputs that only mlir-opt rejects" if change.kind == "risen" else change.check
    return f"{subject} went from {change.before} to {change.after}"


def _reasons(detail: Detail) -> list[str]:
    """Every reason that the check gave, with that of its verdict first."""
    said = [detail.reason, *(each.reason for each in detail.findings)]
    said += [*(each.reason for each in detail.misses), *detail.waived]
    said += (each.error for each in detail.cpp_errors)
    return [*filter(None, dict.fromkeys(said))]


def _shares(op: OpReport) -> Iterator[tuple[Check, tuple[str, str]]]:
    """Each pass that only some forms or cases earned, in short and in full."""
    for check, detail in op.details.items():
        passed, tried, unit = detail.passed, detail.cases - detail.passed_unverified, "case"
        if check is Check.LOWER and op.lowering and op.lowering.forms_lowered < op.lowering.forms:
            passed, tried, unit = op.lowering.forms_lowered, op.lowering.forms, "form"
        if op.checks[check] is Verdict.PASS and passed < tried:
            yield check, (f"{passed}/{tried}", f"{passed:,} of {counted(tried, unit)}")


def _packed(evidence: object) -> str:
    return b64encode(zlib.compress(msgspec.json.encode(_shown(evidence)))).decode()


def _shown(value: object) -> object:
    """Plain data, in which every character can be seen."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.to_builtins(value)
    if isinstance(value, dict):
        return {_shown(key): _shown(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [*map(_shown, value)]
    return visible(value) if isinstance(value, str) else value
