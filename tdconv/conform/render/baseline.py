"""Compare a report with an earlier one, or with a compact record of it."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import msgspec

from tdconv.conform.render.json_files import to_json
from tdconv.conform.render.text import counted, one_line
from tdconv.conform.report import FORMAT_VERSION, Check, Report, Verdict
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


class _Op(msgspec.Struct, omit_defaults=True):
    checks: dict[Check, Verdict]
    lowering: _Lowering | None = None


class _Versioned(msgspec.Struct):
    version: int


class Baseline(_Versioned):
    """The part of report.json that a comparison reads."""

    ops: dict[str, _Op]


class VerdictChange(NamedTuple):
    """`before` is None if the baseline lacks the op or the check."""

    op: str
    check: Check
    before: Verdict | None
    after: Verdict

    def __str__(self) -> str:
        return f"{one_line(self.op)} {self.check}: {self.before or 'new'} -> {self.after}"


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
    """How a report differs from its baseline. Only `worse` should fail a run."""

    worse: list[VerdictChange] = field(default_factory=list)
    other_changes: list[VerdictChange] = field(default_factory=list)
    changed_lowerings: list[LoweringChange] = field(default_factory=list)
    new_ops: list[str] = field(default_factory=list)
    missing_ops: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        worse = counted(len(self.worse), "verdict") if self.worse else "No verdict"
        sections = [
            ("Changed lowerings", [*map(str, self.changed_lowerings)], None),
            ("Changed, and no worse", [*map(str, self.other_changes)], _LISTED),
            ("Ops that the baseline lacks", [*map(one_line, self.new_ops)], _LISTED),
            ("Ops of the baseline that were not run", [*map(one_line, self.missing_ops)], 5),
            ("Worse", [*map(str, self.worse)], None),
        ]
        lines = []
        for title, items, limit in sections:
            if items:
                lines += [f"{title} ({len(items):,}):", *(f"  {item}" for item in items[:limit])]
                lines += ["  ..."] if limit and len(items) > limit else []
        return "\n".join([*lines, f"{worse} got worse than in the baseline."])


def compare_with_baseline(report: Report, path: str | os.PathLike[str] | Baseline) -> Comparison:
    """Compare with a report.json, a file from `write_baseline`, or what `read_baseline` gave."""
    earlier = (path if isinstance(path, Baseline) else read_baseline(path)).ops
    current = _baseline_of(report).ops
    comparison = Comparison(
        new_ops=[name for name in current if name not in earlier],
        missing_ops=[name for name in earlier if name not in current],
    )
    for name, op in current.items():
        old = earlier.get(name, _Op({}))
        for check, after in op.checks.items():
            change = VerdictChange(name, check, old.checks.get(check), after)
            if _RANKS[after] < _RANKS[change.before or Verdict.UNTESTED]:
                comparison.worse.append(change)
            elif change.before not in (None, after):
                comparison.other_changes.append(change)
        was, now = _products(old), _products(op)
        if name in earlier and was != now:
            lost, gained = tuple(sorted(was - now)), tuple(sorted(now - was))
            comparison.changed_lowerings.append(LoweringChange(name, lost, gained))
    return comparison


def _products(op: _Op) -> set[str]:
    return {item for kind in msgspec.structs.astuple(op.lowering or _Lowering()) for item in kind}


def _baseline_of(report: Report) -> Baseline:
    compact = msgspec.convert(report, Baseline, from_attributes=True)
    # Through JSON, so that names are spelled as in a baseline that was read from a file.
    return msgspec.json.decode(to_json(compact), type=Baseline)


def read_baseline(path: str | os.PathLike[str]) -> Baseline:
    """Read a baseline ahead of a long run, or before its file is replaced."""
    source = Source.read(path)
    try:
        if msgspec.json.decode(source.text, type=_Versioned).version > FORMAT_VERSION:
            raise TdconvError(f"{source.name} was written by a later tdconv; upgrade to read it")
        return msgspec.json.decode(source.text, type=Baseline)
    except (ValueError, RecursionError) as error:
        raise TdconvError(f"{source.name} is not a report or a baseline: {error}") from None


def write_baseline(report: Report, path: str | os.PathLike[str]) -> None:
    """Write the verdicts and lowerings alone, an op a line. Replaces only another baseline."""
    if os.path.lexists(path):
        read_baseline(path)
    lines = (f"{to_json(name)}: {to_json(op)}" for name, op in _baseline_of(report).ops.items())
    text = f'{{"version": {FORMAT_VERSION}, "ops": {{\n' + ",\n".join(lines) + "\n}}\n"
    target = Path(os.path.realpath(path))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with locked(target.parent):
            edit_in_place(target.parent, {target.name: text.encode()})
    except OSError as error:
        raise TdconvError(f"cannot write {os.fspath(path)}: {error.strerror}") from None
