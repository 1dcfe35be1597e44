"""Compare a report with an earlier one, or with a compact record of it."""

from __future__ import annotations

import os
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from tdconv import stored_json
from tdconv.conform.render.json_files import to_json
from tdconv.conform.render.text import counted, one_line
from tdconv.conform.render.wording import CHANGE_TITLES
from tdconv.conform.report import (
    FORMAT_VERSION,
    LOWERING_CHECKS,
    AgainstBaseline,
    Change,
    Check,
    Report,
    Verdict,
    Verification,
)
from tdconv.diagnostics import Source, TdconvError
from tdconv.project.folders import edit_in_place, locked

_RANKS = {
    Verdict.FAIL: 0,
    Verdict.UNTESTED: 1,
    Verdict.UNSUPPORTED: 2,
    Verdict.UPSTREAM_FAULT: 3,
    Verdict.NOT_APPLICABLE: 3,
    Verdict.PASS: 4,
}
_LISTED = 20


class _Lowering(msgspec.Struct, omit_defaults=True):
    intrinsics: tuple[str, ...] = ()
    inline_assembly: tuple[str, ...] = ()
    llvm_instructions: tuple[str, ...] = ()
    machine_instructions: tuple[str, ...] = ()


class _CppError(msgspec.Struct):
    error: str
    inputs: int


class _Counts(msgspec.Struct, omit_defaults=True):
    cpp_only: int = 0
    cpp_errors: tuple[_CppError, ...] = ()


class _Op(msgspec.Struct, omit_defaults=True):
    checks: dict[Check, Verdict]
    lowering: _Lowering | None = None
    verification: Verification | None = None
    details: dict[Check, _Counts] = {}

    @property
    def cpp_only(self) -> int:
        return sum(counts.cpp_only for counts in self.details.values())

    @property
    def inputs_by_error(self) -> Counter[str]:
        errors = (each for counts in self.details.values() for each in counts.cpp_errors)
        return Counter({each.error: each.inputs for each in errors})


class _Versioned(msgspec.Struct):
    version: int


class Baseline(_Versioned):
    """The part of report.json that a comparison reads."""

    ops: dict[str, _Op]
    seed: int | None = None


class VerdictChange(NamedTuple):
    """`before` is None if the baseline lacks the op or the check."""

    op: str
    check: Check
    before: Verdict | None
    after: Verdict

    def __str__(self) -> str:
        return f"{one_line(self.op)} {self.check}: {self.before or 'new'} -> {self.after}"


class CountChange(NamedTuple):
    """How many of an op's inputs only mlir-opt rejects, and the errors that have more."""

    op: str
    before: int
    after: int
    errors: tuple[str, ...] = ()

    def __str__(self) -> str:
        lines = [f"{self.op}: {self.before} -> {self.after}", *self.errors]
        return "\n    ".join(map(one_line, lines))

    def as_data(self) -> Change:
        op, was, now, errors = self
        return Change(
            kind="risen", op=op, check=Check.VERIFY, before=str(was), after=str(now), errors=errors
        )


class LoweringChange(NamedTuple):
    """The intrinsics, inline assembly and instructions that an op lost and gained."""

    op: str
    removed: tuple[str, ...]
    added: tuple[str, ...]

    def __str__(self) -> str:
        lines = [f"- {item}" for item in self.removed] + [f"+ {item}" for item in self.added]
        return "\n    ".join(map(one_line, [self.op, *lines]))


@dataclass(frozen=True)
class Comparison:
    """How a report differs from its baseline. Only `worse` and `risen` should fail a run."""

    worse: list[VerdictChange] = field(default_factory=list)
    other_changes: list[VerdictChange] = field(default_factory=list)
    changed_lowerings: list[LoweringChange] = field(default_factory=list)
    new_ops: list[str] = field(default_factory=list)
    missing_ops: list[str] = field(default_factory=list)

    risen: list[CountChange] = field(default_factory=list)
    #: Where the baseline's counts are from, if that tried other inputs: "another seed", say.
    other_inputs: str = ""

    @property
    def failed(self) -> bool:
        return bool(self.worse or self.risen)

    @property
    def conclusion(self) -> str:
        worse = counted(len(self.worse), "verdict") if self.worse else "No verdict"
        sentences = [f"{worse} got worse than in the baseline."]
        if self.risen:
            ops = counted(len(self.risen), "op")
            sentences.append(f"For {ops}, more inputs are rejected by mlir-opt alone.")
        if self.other_inputs:
            sentences.append(f"Its counts are from {self.other_inputs}, and were not compared.")
        return " ".join(sentences)

    def as_data(self) -> AgainstBaseline:
        changes = [
            *(_as_change("worse", each) for each in self.worse),
            *(each.as_data() for each in self.risen),
            *(
                Change(kind="lowering", op=op, before=", ".join(lost), after=", ".join(gained))
                for op, lost, gained in self.changed_lowerings
            ),
            *(_as_change("other", each) for each in self.other_changes),
            *(Change(kind="new", op=op) for op in self.new_ops),
            *(Change(kind="missing", op=op) for op in self.missing_ops),
        ]
        return AgainstBaseline(
            failed=self.failed, conclusion=self.conclusion, changes=tuple(changes)
        )

    def __str__(self) -> str:
        sections = [
            ("lowering", [*map(str, self.changed_lowerings)], None),
            ("other", [*map(str, self.other_changes)], _LISTED),
            ("new", [*map(one_line, self.new_ops)], _LISTED),
            ("missing", [*map(one_line, self.missing_ops)], 5),
            ("risen", [*map(str, self.risen)], None),
            ("worse", [*map(str, self.worse)], None),
        ]
        lines = []
        for kind, items, limit in sections:
            if items:
                lines.append(f"{CHANGE_TITLES[kind]} ({len(items):,}):")
                lines += (f"  {item}" for item in items[:limit])
                lines += ["  ..."] if limit and len(items) > limit else []
        return "\n".join([*lines, self.conclusion])


def _as_change(kind: Literal["worse", "other"], change: VerdictChange) -> Change:
    op, check, before, after = change
    return Change(kind=kind, op=op, check=check, before=str(before or "new"), after=str(after))


def compare_with_baseline(report: Report, path: str | os.PathLike[str] | Baseline) -> Comparison:
    """Compare with a report.json, a file from `write_baseline`, or what `read_baseline` gave."""
    baseline = path if isinstance(path, Baseline) else read_baseline(path)
    earlier, current = baseline.ops, _baseline_of(report).ops
    other_inputs = "another seed" if baseline.seed != report.seed else ""
    if baseline.version < FORMAT_VERSION:
        other_inputs = "an earlier tdconv"
    # An op that could not be judged has no verification, and no input was counted.
    counted_ops = {name for name in current if name in earlier and earlier[name].verification}
    comparison = Comparison(
        new_ops=[name for name in current if name not in earlier],
        missing_ops=[name for name in earlier if name not in current],
        other_inputs=other_inputs if any(current[name].cpp_only for name in counted_ops) else "",
    )
    for name, op in current.items():
        old = earlier.get(name, _Op({}))
        for check, after in op.checks.items():
            change = VerdictChange(name, check, old.checks.get(check), after)
            if _is_worse(change):
                comparison.worse.append(change)
            elif change.before not in (None, after):
                comparison.other_changes.append(change)
        if name in counted_ops and not other_inputs and op.cpp_only > old.cpp_only:
            errors = tuple(op.inputs_by_error - old.inputs_by_error)
            comparison.risen.append(CountChange(name, old.cpp_only, op.cpp_only, errors))
        was, now = _products(old), _products(op)
        if old.checks.get(Check.LOWER) not in (None, Verdict.NOT_APPLICABLE) and was != now:
            lost, gained = tuple(sorted(was - now)), tuple(sorted(now - was))
            comparison.changed_lowerings.append(LoweringChange(name, lost, gained))
    return comparison


def _is_worse(change: VerdictChange) -> bool:
    """Whether the verdict fell. A check that the baseline lacks counts as untested there."""
    _, check, before, after = change
    if before is None or (check in LOWERING_CHECKS and before is Verdict.NOT_APPLICABLE):
        before = Verdict.UNTESTED
    return _RANKS[after] < _RANKS[before]


def _products(op: _Op) -> set[str]:
    return {item for kind in msgspec.structs.astuple(op.lowering or _Lowering()) for item in kind}


def _baseline_of(report: Report) -> Baseline:
    compact = msgspec.convert(report, Baseline, from_attributes=True)
    for op in compact.ops.values():
        op.details = {check: counts for check, counts in op.details.items() if counts.cpp_only}
    # Through JSON, so that names are spelled as in a baseline that was read from a file.
    return msgspec.json.decode(to_json(compact), type=Baseline)


def read_baseline(path: str | os.PathLike[str]) -> Baseline:
    """Read a baseline ahead of a long run, or before its file is replaced."""
    source, what = Source.read(path), "a report or a baseline"
    if stored_json.decode(source, _Versioned, what).version > FORMAT_VERSION:
        raise TdconvError(f"{source.name} was written by a later tdconv; upgrade to read it")
    return stored_json.decode(source, Baseline, what)


def write_baseline(report: Report, path: str | os.PathLike[str]) -> None:
    """Write the verdicts, counts and lowerings, an op a line. Replaces only another baseline."""
    if os.path.lexists(path):
        read_baseline(path)
    lines = (f"{to_json(name)}: {to_json(op)}" for name, op in _baseline_of(report).ops.items())
    head = f'{{"version": {FORMAT_VERSION}, "seed": {report.seed}, "ops": {{\n'
    text = head + ",\n".join(lines) + "\n}}\n"
    target = Path(os.path.realpath(path))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with locked(target.parent):
            edit_in_place(target.parent, {target.name: text.encode()})
    except OSError as error:
        raise TdconvError(f"cannot write {os.fspath(path)}: {error.strerror}") from None
