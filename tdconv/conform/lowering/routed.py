"""The checks lower and codegen for the dialects that have a `Route`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial

from tdconv import ir
from tdconv.conform.cases.goals import TAG
from tdconv.conform.cases.search import Findings, Search
from tdconv.conform.checks.building import build
from tdconv.conform.checks.verdicts import CaseVerdict, summarise
from tdconv.conform.lowering import host, own, translations
from tdconv.conform.lowering.journeys import FOLD, FOLDED, HOLDER, MARK, USER, Journey
from tdconv.conform.lowering.lockstep import Lockstep
from tdconv.conform.lowering.round_trip import check_lowered_mlir
from tdconv.conform.lowering.routes import MachineCode, Route
from tdconv.conform.report import Check, Detail, LoweredCase, Lowering, Verdict
from tdconv.conform.subject import GENERIC, LOCAL_SCOPE, Subject
from tdconv.lowering import llvm_functions
from tdconv.samples.case import FUNCTION, HERE, Case

#: Each gives the routes that it has for a dialect of a subject. The first with any is taken.
_SOURCES = (own.routes, translations.routes, host.routes)
# How many more cases each wave tries for an op of which none is done.
_WAVES = (1, 4, 12, 40)

Results = dict[Check, tuple[Verdict, Detail]]


class RoutedChecks:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self.routes = cache(self._routes)
        self.unbuilt: list[Case] = []

    def _routes(self, dialect: str) -> Sequence[Route]:
        return next(filter(None, (source(self._subject, dialect) for source in _SOURCES)), ())

    def run(
        self, search: Search, found: Mapping[str, Findings]
    ) -> dict[str, tuple[Results, Lowering | None, Case | None]]:
        """For each op its verdicts, what it became, and a case that was lowered."""
        toolchain = Lockstep.of(self._subject.toolchain)
        waiting = {
            (name, route): _distinct(route.adapted(each, _plain_cases(each)))
            for name, each in found.items()
            for route in self.routes(each.proposer.op.dialect)
        }
        journeys: dict[str, list[Journey]] = {name: [] for name in found}
        for size in _WAVES:
            chosen: list[tuple[Case, Route]] = []
            for (name, route), cases in waiting.items():
                if not any(each.is_done for each in journeys[name]):
                    taken = {*cases[:size], *(case for case in cases if case.expectation)}
                    chosen += [(case, route) for case in cases if case in taken]
                    cases[:] = [case for case in cases if case not in taken]
            valid = set(search.judge(found, [case for case, _ in chosen]))
            wave = [
                j for case, route in chosen if case in valid and (j := self._start(case, route))
            ]
            self._take_through(toolchain, wave)
            for journey in wave:
                journeys[journey.case.op.name].append(journey)
        lowered = [each for group in journeys.values() for each in group if each.is_lowered]
        check_lowered_mlir(self._subject, [each for each in lowered if each.mlir != each.text])
        return {name: _summary(group) for name, group in journeys.items()}

    def _start(self, case: Case, route: Route) -> Journey | None:
        try:
            module, (op,), *_ = build(self._subject, [case])
            op._loc = ir.Location.name(HERE)
            if case.is_terminator:
                _or_holder(op)._loc = ir.Location.name(HOLDER)
            for user in (user for result in op.results for user in result.users):
                _or_holder(user)._loc = ir.Location.name(USER)
            shown = module.get_asm(assume_verified=True) + "\n"
            text = module.get_asm(generic=True, assume_verified=True, debug_info=True)
        except Exception:
            self.unbuilt.append(case)
            return None
        return Journey(case, text + "\n", shown, route)

    def _take_through(self, toolchain: Lockstep, journeys: Sequence[Journey]) -> None:
        flags = (FOLD, GENERIC, LOCAL_SCOPE, "--mlir-print-debuginfo")
        exposed = [each for each in journeys if each.route.is_exposed_to_folding]
        folded = self._subject.ask([each.text for each in exposed], *flags)
        for journey, answer in zip(exposed, folded, strict=True):
            if answer.ok and not _has_op(answer.output, journey.case):
                journey.lower = journey.outcome(answer.output, FOLDED)
        toolchain.finish([partial(each.travel, toolchain) for each in journeys if not each.lower])
        for route in dict.fromkeys(each.route for each in journeys):
            lowered = [each for each in journeys if each.route is route and each.is_lowered]
            compiled = route.compile([each.output for each in lowered])
            for journey, code in zip(lowered, compiled or (), strict=False):
                journey.code = code


def _or_holder(op: ir.Operation) -> ir.Operation:
    """The op, or for a terminator the nearest other op around it, with which it is converted."""
    is_terminator = op.block is not None and op.block.terminator is op
    return _or_holder(op.parent) if is_terminator and op.parent else op


def _has_op(generic: str, case: Case) -> bool:
    """Whether the op is in the text. A constant may have lost its location to folding."""
    is_there = MARK in generic or case.op.has_trait("ConstantLike")
    return is_there and f'"{case.op.name}"(' in generic


def _plain_cases(findings: Findings) -> list[Case]:
    """The valid cases: those that were written for the op, then the simplest in a function."""
    plain = [c for c in findings.valid if not c.follower and not TAG.keys() & c.discardable]
    return sorted(
        plain, key=lambda case: (not case.is_written, not case.frame.in_function, case.size)
    )


def _distinct(cases: Iterable[Case]) -> list[Case]:
    return list({(case.text, case.expectation): case for case in cases}.values())


def _summary(journeys: Sequence[Journey]) -> tuple[Results, Lowering | None, Case | None]:
    if any(each.is_done for each in journeys):  # The others are no better evidence.
        journeys = [
            each for each in journeys if each.is_done or each.expected or not each.is_lowered
        ]
    lower = Verdict.UNTESTED, Detail(reason="no case could be built of ops that upstream knows")
    if journeys:
        lower = summarise(Check.LOWER, _outcomes(journeys))
    lowered = sorted((j for j in journeys if j.is_lowered), key=lambda each: not each.is_done)
    codegen = Verdict.UNTESTED, Detail(reason="no case was lowered")
    if compiled := [each.codegen for each in lowered if each.codegen]:
        codegen = summarise(Check.CODEGEN, compiled)
    elif lowered:
        codegen = Verdict.NOT_APPLICABLE, Detail(reason="its pipeline ends in no machine code")
    effects = Verdict.NOT_APPLICABLE, Detail(reason="effects are compared for the GPU dialects")
    results: Results = {Check.LOWER: lower, Check.CODEGEN: codegen, Check.EFFECTS: effects}
    return (results, _lowering(lowered[0]), lowered[0].case) if lowered else (results, None, None)


def _outcomes(journeys: Sequence[Journey]) -> list[CaseVerdict]:
    """The most telling first. A crash on some odd case says nothing of the op."""
    tried = sorted(journeys, key=lambda each: (each.is_folded, not each.case.is_written))
    outcomes = [each.lower for each in tried if each.lower]
    if all(each.is_finding for each in outcomes):
        return outcomes
    return [
        each._replace(verdict=Verdict.UNTESTED) if each.incidental else each for each in outcomes
    ]


def _lowering(journey: Journey) -> Lowering:
    code = journey.code or MachineCode()
    functions = llvm_functions(journey.output).values() if journey.route.end == "llvm" else ()
    case = LoweredCase(
        input=journey.shown,
        chip=code.chip,
        llvm_ir=journey.output,
        assembly=code.assembly,
        intrinsics=tuple(sorted({name for each in functions for name in each.intrinsics})),
        machine_instructions=code.instructions,
        among_others=journey.case.frame != FUNCTION,
    )
    if case.among_others:
        functions = ()
    kinds = {kind for each in functions for kind in each.instructions} - {"call", "ret"}
    return Lowering(
        end=journey.route.end,
        chips=(code.chip,) if code.chip else (),
        intrinsics=() if case.among_others else case.intrinsics,
        llvm_instructions=tuple(sorted(kinds)),
        machine_instructions=() if case.among_others else code.instructions,
        llvm_ir=case.llvm_ir,
        assembly=case.assembly,
        cases=(case,),
    )
