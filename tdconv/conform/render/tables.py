"""The counts and lists that several formats show."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from tabulate import tabulate

from tdconv.conform.render.text import counted
from tdconv.conform.render.wording import CHANGE_TITLES
from tdconv.conform.report import Change, Check, Detail, OpReport, Report, Verdict, Verification

REPRODUCERS = "reproducers"


class OpCheck(NamedTuple):
    op: str
    check: Check
    detail: Detail

    @property
    def reason(self) -> str:
        return self.detail.reason or next((found.reason for found in self.detail.findings), "")


def checks_with(report: Report, verdict: Verdict) -> Iterator[OpCheck]:
    for name, op in report.ops.items():
        yield from (OpCheck(name, c, op.details[c]) for c in Check if op.checks[c] == verdict)


def ops_by_dialect(report: Report) -> dict[str, dict[str, OpReport]]:
    groups: dict[str, dict[str, OpReport]] = defaultdict(dict)
    for name, op in report.ops.items():
        groups[op.dialect][name] = op
    return dict(sorted(groups.items()))


def tally(ops: dict[str, OpReport], check: Check) -> Counter[Verdict]:
    return Counter(op.checks[check] for op in ops.values())


def totals(report: Report) -> Counter[Verdict]:
    """How many ops have each verdict for some check."""
    return Counter(verdict for op in report.ops.values() for verdict in {*op.checks.values()})


def verifications(ops: Iterable[OpReport]) -> str:
    """How completely the ops are verified, as in "3 complete, 0 partial, 21 stated only"."""
    counts = Counter(op.verification for op in ops if op.verification)
    listed = ", ".join(f"{counts[level]:,} {level}" for level in Verification)
    return f"{listed} only" if counts else ""


def changes_by_title(report: Report) -> dict[str, list[Change]]:
    groups: dict[str, list[Change]] = defaultdict(list)
    for change in report.baseline.changes if report.baseline else ():
        groups[CHANGE_TITLES[change.kind]].append(change)
    return groups


def conclusion(report: Report) -> str:
    """One sentence that claims no more than was tested."""
    total = counted(len(report.ops), "op")
    failing = len({outcome.op for outcome in checks_with(report, Verdict.FAIL)})
    passes = totals(report)[Verdict.PASS]
    if failing:
        return f"{failing:,} of {total} {'fails' if failing == 1 else 'fail'} a check"
    return f"No failure in {total}" if passes else f"No check passed in {total}"


def notes(report: Report) -> list[str]:
    """What is counted apart from the verdicts."""
    details = [detail for op in report.ops.values() for detail in op.details.values()]
    lowerings = [op.details[c] for op in report.ops.values() for c in (Check.LOWER, Check.CODEGEN)]
    counts = {
        "Ops that meet a fault of upstream's own, which is no failure": totals(report)[
            Verdict.UPSTREAM_FAULT
        ],
        "Ops with no case that mlir-opt verifies": sum(
            not op.verified_cases for op in report.ops.values()
        ),
        "Cases that pass only with the verifier off": sum(d.passed_unverified for d in details),
        "Inputs that only a C++ verifier rejects": sum(d.cpp_only for d in details),
        "Valid cases that upstream does not lower or compile": sum(
            miss.cases for d in lowerings for miss in d.misses if miss.verdict != Verdict.FAIL
        ),
        "Passes with something waived": sum(bool(d.waived) for d in details),
    }
    lines = [f"{what}: {count:,}" for what, count in counts.items() if count]
    if levels := verifications(report.ops.values()):
        lines.append(f"Ops by how much of upstream's verification we have: {levels}")
    if corpus := report.corpus:
        rejected = f"{len(corpus.rejected):,} of {corpus.chunks:,}"
        lines.append(
            f"Chunks of the corpus that mlir-opt rejects, and that gave no case: {rejected}"
        )
    return lines


def passes_table(report: Report, style: str, quote: Callable[[str], str]) -> str:
    """For each dialect and check, how many ops pass."""
    groups = [(quote(dialect), ops) for dialect, ops in ops_by_dialect(report).items()]
    if len(groups) != 1:
        groups.append(("(all)", report.ops))
    rows = [
        [label, len(ops), *(tally(ops, check)[Verdict.PASS] for check in Check)]
        for label, ops in groups
    ]
    return _table(["ops that pass", "of", *Check], rows, style)


def verdicts_table(report: Report, style: str) -> str:
    """For each verdict and check, how many ops got it."""
    counts = [report.count(check) for check in Check]
    rows = [[verdict, *(count[verdict] for count in counts)] for verdict in Verdict]
    return _table(["verdict", *Check], rows, style)


def _table(headers: Sequence[str], rows: Sequence[Sequence[object]], style: str) -> str:
    align = ["left", *["right"] * (len(headers) - 1)]
    return tabulate(rows, headers, style, disable_numparse=True, colalign=align)
