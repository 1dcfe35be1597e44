"""The checks lower, codegen and effects for the dialects of a GPU target."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

import msgspec

from tdconv.conform.cases.search import Findings, Search
from tdconv.conform.cases.written import WrittenCases
from tdconv.conform.checks.building import build
from tdconv.conform.checks.verdicts import FILE, CaseVerdict
from tdconv.conform.lowering import summary
from tdconv.conform.lowering.attempts import Attempt
from tdconv.conform.lowering.candidates import likely_cases
from tdconv.conform.lowering.chips import Chips, age
from tdconv.conform.lowering.effects import check_effects
from tdconv.conform.lowering.forms import Forms
from tdconv.conform.lowering.inert import inert_fields
from tdconv.conform.lowering.intrinsics import read_intrinsics
from tdconv.conform.lowering.round_trip import check_lowered_mlir
from tdconv.conform.lowering.summary import Lowered, without_attempt
from tdconv.conform.report import Check, Example, Verdict
from tdconv.conform.subject import Subject
from tdconv.lowering import Target, targets
from tdconv.ods import model
from tdconv.project.intrinsics import Intrinsic
from tdconv.samples.case import Case
from tdconv.samples.pool import Pool

# How many more cases each wave tries for an op of which none has compiled.
_WAVES = (1, 3, 10)
# Every run starts from the cases of this seed, so that its own seed changes no result.
_SEED = 0

_Attempts = dict[str, list[Attempt]]


class GpuChecks:
    def __init__(self, subject: Subject, pool: Pool, written: WrittenCases) -> None:
        self._subject = subject
        self._pool = pool
        self._written = written
        self.unbuilt: list[Case] = []

    @cached_property
    def intrinsics(self) -> dict[str, Intrinsic]:
        return read_intrinsics(self._subject.toolchain)

    def target(self, dialect: str) -> Target | None:
        found = next((each for each in targets().values() if dialect in each.dialects), None)
        return found if self._subject.library.is_upstream(dialect) else None

    def run(self, search: Search, found: Mapping[str, Findings]) -> dict[str, Lowered]:
        subject, chips = self._subject, Chips(self._subject.toolchain)
        if search.seed != _SEED:
            search = Search(subject, self._pool, self._written, _SEED)
            found = search.run([each.proposer.op for each in found.values()])
        attempts = self._until_one_compiles(search, found, chips)
        forms = {
            name: Forms(subject, self._pool, found[name].proposer, base)
            for name, tried in attempts.items()
            if (base := _base(tried))
        }
        listed = {name: each.listed() for name, each in forms.items()}
        valid = set(search.judge(found, [case for cases in listed.values() for case in cases]))
        for name, cases in listed.items():
            attempts[name] += self._new_attempts(attempts[name], [c for c in cases if c in valid])
        chips.take_through([a for group in attempts.values() for a in group if not a.tried])
        lowest = chips.lowest([each for group in attempts.values() for each in group])
        attempts = {name: [lowest.get(a, a) for a in group] for name, group in attempts.items()}
        lowered = {name: summary.best_first(group) for name, group in attempts.items()}
        bases = [(each, [a for a in lowered[n] if a.is_alone]) for n, each in forms.items()]
        inert = inert_fields(chips, self._attempt, bases)
        check_lowered_mlir(subject, [each for group in lowered.values() for each in group])
        disputed = {
            name: [*(case for case in cases if case not in valid), *forms[name].crashed_on]
            for name, cases in listed.items()
        }
        return {
            name: self._summary(
                findings.proposer.op,
                attempts[name],
                [case for case in listed.get(name, ()) if case in valid],
                inert.get(name, ()),
            )._replace(disputed=disputed.get(name, ()))
            for name, findings in found.items()
        }

    def _until_one_compiles(
        self, search: Search, found: Mapping[str, Findings], chips: Chips
    ) -> _Attempts:
        likely = {n: likely_cases(each, self.intrinsics, self._pool) for n, each in found.items()}
        valid = set(search.judge(found, [case for cases in likely.values() for case in cases]))
        attempts: _Attempts = {name: [] for name in found}
        for number, size in enumerate(_WAVES):
            wave, start = [], sum(_WAVES[:number])
            for name, cases in likely.items():
                if not any(each.is_done and each.is_alone for each in attempts[name]):
                    usable = [case for case in cases if case in valid]
                    chosen = [case for case in usable if case.expectation and number == 0]
                    chosen += [case for case in usable if not case.expectation][start:][:size]
                    new = [*filter(None, map(self._attempt, chosen))]
                    attempts[name] += new
                    wave += new
            chips.take_through(wave, one_is_enough=True)
        return attempts

    def _new_attempts(self, tried: Sequence[Attempt], forms: Sequence[Case]) -> list[Attempt]:
        known = {each.case.text for each in tried if each.is_done or not each.chips}
        new = [*filter(None, (self._attempt(form) for form in forms if form.text not in known))]
        compiling = [each.chip for each in tried if each.is_done][:1]
        for each in new:
            first = compiling
            if not each.target.chips_with(each.case.op.name) and not each.target.lowers_by_chip:
                first = [max(each.chips, key=age), *first]  # It has the most instructions.
            each.chips = [*dict.fromkeys([*first, *each.chips])]
        return new

    def _attempt(self, case: Case) -> Attempt | None:
        op, major = case.op, self._subject.toolchain.major
        target = self.target(op.dialect)
        try:
            module = build(self._subject, [case]).module
            text = module.get_asm(generic=True, assume_verified=True, local_scope=True)
            shown = module.get_asm(assume_verified=True)
        except Exception:
            self.unbuilt.append(case)
            return None
        assert target is not None
        chips = list(target.likely_chips(op.name, major))
        if case.expectation and case.expectation.chip:
            chips = [case.expectation.chip]
        named = [self.intrinsics[n].name for n in op.llvm_intrinsics if n in self.intrinsics]
        return Attempt(case, text + "\n", shown + "\n", target, chips, named)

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

    def _summary(
        self,
        op: model.Op,
        attempts: Sequence[Attempt],
        forms: Sequence[Case],
        inert: tuple[str, ...],
    ) -> Lowered:
        if not attempts:
            return without_attempt(Verdict.UNTESTED, "no case could be built in a function")
        results = summary.results_of(attempts, self._rejections(op, attempts[0].case))
        lowered = summary.best_first(attempts)
        results[Check.EFFECTS] = check_effects(self._subject, op, lowered)
        if not lowered:
            return Lowered(results)
        texts = {each.case.text for each in lowered}
        lowering = msgspec.structs.replace(
            summary.lowering_of(lowered),
            forms=len(forms),
            forms_lowered=sum(form.text in texts for form in forms),
            inert=inert,
        )
        return Lowered(results, lowering, lowered[0].case)


def _base(attempts: Sequence[Attempt]) -> Case | None:
    """The case that the forms are made from: the best that has the op by itself."""
    return next((a.case for a in summary.best_first(attempts) or attempts if a.is_alone), None)
