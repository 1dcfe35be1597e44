"""The checks lower and codegen: find cases of each op that reach LLVM IR and machine code."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from tdconv.conform.cases.goals import TAG
from tdconv.conform.cases.search import Findings, Search
from tdconv.conform.cases.written import WrittenCases
from tdconv.conform.checks.building import build
from tdconv.conform.checks.verdicts import FILE, CaseVerdict, summarise
from tdconv.conform.lowering import machine_code
from tdconv.conform.lowering.attempts import Attempt
from tdconv.conform.lowering.intrinsics import Intrinsic, read_intrinsics, with_exact_types
from tdconv.conform.lowering.lockstep import Lockstep
from tdconv.conform.report import Check, Detail, Example, Lowering, Verdict
from tdconv.conform.subject import Subject
from tdconv.lowering import Backend, Target, targets
from tdconv.ods import model
from tdconv.samples.case import FUNCTION, MODULE, Case, Value
from tdconv.samples.pool import Pool

# How many more cases each wave tries for an op of which none has compiled.
_WAVES = (1, 3, 10)
_CHECKS = (Check.LOWER, Check.CODEGEN)


class Lowered(NamedTuple):
    results: dict[Check, tuple[Verdict, Detail]]
    lowering: Lowering | None = None
    #: A case that was lowered, and so has the types that the op is meant for.
    case: Case | None = None


def _without_attempt(verdict: Verdict, reason: str) -> Lowered:
    return Lowered(dict.fromkeys(_CHECKS, (verdict, Detail(reason=reason))))


class LoweringChecks:
    def __init__(self, subject: Subject, pool: Pool, written: WrittenCases) -> None:
        self._subject = subject
        self._pool = pool
        self._written = written

    @cached_property
    def _intrinsics(self) -> dict[str, Intrinsic]:
        return read_intrinsics(self._subject.toolchain)

    def prepare(self, dialect: str) -> None:
        if self._target(dialect):
            self._intrinsics  # noqa: B018

    def _target(self, dialect: str) -> Target | None:
        found = next((each for each in targets().values() if dialect in each.dialects), None)
        return found if self._subject.library.is_upstream(dialect) else None

    def _obstacle(self, findings: Findings) -> Lowered | None:
        subject, dialect = self._subject, findings.proposer.op.dialect
        if not self._target(dialect):
            return _without_attempt(Verdict.NOT_APPLICABLE, f"there is no pipeline for {dialect}")
        if not subject.is_upstream_opt:
            return _without_attempt(Verdict.UNTESTED, "only MLIR's own programs lower")
        for program in ("mlir-translate", "llc"):
            if not subject.toolchain.find_program(program):
                return _without_attempt(Verdict.UNTESTED, f"{program} is not installed")
        if not findings.valid:
            return _without_attempt(Verdict.UNTESTED, "no case was found that mlir-opt verifies")
        return None

    def run(self, search: Search, found: Mapping[str, Findings]) -> dict[str, Lowered]:
        obstacles = {name: self._obstacle(findings) for name, findings in found.items()}
        found = {name: findings for name, findings in found.items() if not obstacles[name]}
        candidates = {name: self._candidates(findings) for name, findings in found.items()}
        valid = set(search.judge(found, [case for cases in candidates.values() for case in cases]))
        attempts: dict[str, list[Attempt]] = {name: [] for name in found}
        toolchain = Lockstep.of(self._subject.toolchain)
        for number, size in enumerate(_WAVES):
            wave = []
            for name, cases in candidates.items():
                if not any(attempt.is_done for attempt in attempts[name]):
                    usable = [case for case in cases if case in valid]
                    written = [case for case in usable if case.expectation] * (number == 0)
                    others = [case for case in usable if not case.expectation]
                    start = sum(_WAVES[:number])
                    new = [
                        *filter(None, map(self._attempt, written + others[start : start + size]))
                    ]
                    attempts[name] += new
                    wave += new
            self._take_through(toolchain, wave)
        self._round_trip([attempt for each in attempts.values() for attempt in each])
        return {
            name: obstacle or self._summary(found[name].proposer.op, attempts[name])
            for name, obstacle in obstacles.items()
        }

    def _candidates(self, findings: Findings) -> list[Case]:
        """The cases to lower, the likeliest to compile first."""
        op = findings.proposer.op
        plain = [
            case
            for case in findings.valid
            if not case.follower and not TAG.keys() & case.discardable
        ]
        plain = [case.but(frame=FUNCTION) if case.frame == MODULE else case for case in plain]
        written = [case for case in plain if case.is_written]
        others = [case for case in plain if case.frame.in_function and case not in written]
        exact: list[Case] = []
        if others and len(op.llvm_intrinsics) == 1 and op.llvm_intrinsics[0] in self._intrinsics:
            intrinsic, base = (
                self._intrinsics[op.llvm_intrinsics[0]],
                min(others, key=lambda c: c.size),
            )
            exact += with_exact_types(intrinsic, base, self._pool, findings.proposer.rng)
        ordered = [*written, *exact[:1], *others[:2], *map(_with_constants, others[:1]), *exact[1:]]
        ordered += [each for case in others[2:] for each in (case, _with_constants(case))]
        return list({(case.text, case.expectation): case for case in ordered}.values())

    def _attempt(self, case: Case) -> Attempt | None:
        op, major = case.op, self._subject.toolchain.major
        target = self._target(op.dialect)
        try:
            text = build(self._subject, [case]).module.get_asm(generic=True, assume_verified=True)
        except Exception:  # The check build reports it.
            return None
        assert target is not None
        chips = list(target.likely_chips(op.name, major))
        if case.expectation and case.expectation.chip:
            chips = [case.expectation.chip]
        named = [
            self._intrinsics[name].name for name in op.llvm_intrinsics if name in self._intrinsics
        ]
        return Attempt(case, text + "\n", target, chips, named)

    def _take_through(self, toolchain: Lockstep, attempts: list[Attempt]) -> None:
        """Try each attempt on its chips in turn, until one of its op has compiled."""
        while attempts:
            for attempt in attempts:
                attempt.chip = attempt.chips.pop(0)
            lowered = toolchain.finish([partial(each.to_llvm, toolchain) for each in attempts])
            by_chip: dict[tuple[Target, str], list[Attempt]] = {}
            for attempt, is_lowered in zip(attempts, lowered, strict=True):
                if is_lowered:
                    by_chip.setdefault((attempt.target, attempt.chip), []).append(attempt)
                elif attempt.case.op.dialect in attempt.target.legal:
                    attempt.chips.clear()  # Such an op is translated alike for every chip.
            for (target, chip), group in by_chip.items():
                backend = Backend(self._subject.toolchain, target, chip)
                results = machine_code.compile_all(backend, [each.llvm_ir for each in group])
                for attempt, compiled in zip(group, results, strict=True):
                    attempt.judge_assembly(compiled)
            done = {attempt.case.op.name for attempt in attempts if attempt.is_done}
            attempts = [
                each
                for each in attempts
                if each.chips
                and not each.is_done
                and (each.case.expectation or each.case.op.name not in done)
            ]

    def _round_trip(self, attempts: Iterable[Attempt]) -> None:
        passed = [each for each in attempts if each.lower and each.lower.verdict is Verdict.PASS]
        for attempt, custom in zip(
            passed, self._subject.ask([a.mlir for a in passed]), strict=True
        ):
            attempt.check_lowered_mlir(self._subject, custom)

    def _rejections(self, op: model.Op, case: Case) -> list[CaseVerdict]:
        texts = self._written.rejected(op)
        reason, command = (
            "mlir-opt accepts what it should reject",
            f"{self._subject.command()} {FILE}",
        )
        return [
            CaseVerdict(
                case, Verdict.FAIL, Example(input=text, upstream=answer.output), reason, command
            )
            if answer.ok
            else CaseVerdict(case, Verdict.PASS, Example(input=""), incidental=True)
            for text, answer in zip(texts, self._subject.ask(texts), strict=True)
        ]

    def _summary(self, op: model.Op, attempts: Sequence[Attempt]) -> Lowered:
        if not attempts:
            return _without_attempt(Verdict.UNTESTED, "no case could be built in a function")
        lower = [attempt.lower for attempt in attempts if attempt.lower]
        codegen = [attempt.codegen for attempt in attempts if attempt.codegen]
        results = _without_attempt(Verdict.UNTESTED, "no case was lowered").results
        results[Check.LOWER] = summarise(
            Check.LOWER, lower + self._rejections(op, attempts[0].case)
        )
        if codegen:
            results[Check.CODEGEN] = summarise(Check.CODEGEN, codegen)
        lowered = [a for a in attempts if a.lower and a.lower.verdict is Verdict.PASS]
        shown = [attempt for attempt in lowered if attempt.is_done] or lowered
        return Lowered(results, _lowering(shown), shown[0].case) if shown else Lowered(results)


def _with_constants(case: Case) -> Case:
    """Some intrinsics take only constants for operands that the op does not restrict."""

    def constant(value: Value) -> Value:
        return value._replace(constant="0") if re.fullmatch(r"i\d+", value.type) else value

    operands = {each.name: tuple(map(constant, case.of(each.name))) for each in case.op.operands}
    return case.but(values={**case.values, **operands})


def _lowering(attempts: Sequence[Attempt]) -> Lowering:
    def union(lists: Iterable[Iterable[str]]) -> tuple[str, ...]:
        return tuple(sorted({item for items in lists for item in items}))

    functions = [function for attempt in attempts for function in attempt.functions]
    kinds = union(function.instructions for function in functions)
    return Lowering(
        chips=union([attempt.chip] for attempt in attempts if attempt.is_done),
        intrinsics=union(function.intrinsics for function in functions),
        inline_assembly=union(function.inline_assembly for function in functions),
        llvm_instructions=tuple(kind for kind in kinds if kind not in ("call", "ret")),
        machine_instructions=union(machine_code.instructions(each.assembly) for each in attempts),
        expected=union(
            (*each.named, *each.expected.llvm, *each.expected.assembly) for each in attempts
        ),
        llvm_ir="\n".join(function.text for function in attempts[0].functions),
        assembly=attempts[0].assembly,
    )
