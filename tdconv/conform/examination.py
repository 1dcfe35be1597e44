"""All the checks on a group of ops."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tdconv.conform.cases.mutations import mutations
from tdconv.conform.cases.search import Findings, Search
from tdconv.conform.cases.written import WrittenCases
from tdconv.conform.checks import round_trip, verifying
from tdconv.conform.checks.verdicts import CaseVerdict, distinct_findings, summarise
from tdconv.conform.lowering.checks import LoweringChecks
from tdconv.conform.report import Check, Detail, Example, OpReport, Verdict
from tdconv.conform.shrinking import shrunk
from tdconv.conform.subject import Subject
from tdconv.ods import model
from tdconv.samples.case import Case
from tdconv.samples.pool import Pool

_Verdicts = dict[str, dict[Check, list[CaseVerdict]]]
_PACK = 16
_NO_VALID_CASE = "no case was found that mlir-opt verifies"


class Examiner:
    def __init__(self, subject: Subject, written: WrittenCases, seed: int) -> None:
        self._subject = subject
        self._pool = Pool(subject)
        self._written = written
        self._seed = seed
        self.lowering = LoweringChecks(subject, self._pool, written)

    def prepare(self, dialect: str) -> None:
        """Do the work that all the ops of a dialect share."""
        self._pool.prepare(dialect)
        self._written.prepare(dialect)
        self.lowering.prepare(dialect)

    def examine(self, ops: Sequence[model.Op]) -> dict[str, OpReport]:
        search = Search(self._subject, self._pool, self._written, self._seed)
        found = search.run(ops)
        lowered = self.lowering.run(search, found)
        search.add(found, [each.case for each in lowered.values() if each.case])
        search.add(found, self.lowering.take_unbuilt())
        outcomes = self._round_trips(found)
        unverified = self._unverified_passes(found)
        broken = {
            name: [*mutations(self._subject, self._pool, each), *lowered[name].disputed]
            for name, each in found.items()
        }
        search.judge(found, [case for cases in broken.values() for case in cases])
        verified = {
            name: verifying.verify(self._subject, found[name], broken[name]) for name in found
        }
        reports = {}
        for op in ops:
            findings = found[op.name]
            results = {}
            for check in round_trip.CHECKS:
                passes = unverified[op.name][check]
                results[check] = (
                    summarise(check, outcomes[op.name][check], unverified=passes)
                    if outcomes[op.name][check]
                    else (
                        Verdict.UNTESTED,
                        Detail(reason=_NO_VALID_CASE, cases=passes, passed_unverified=passes),
                    )
                )
            untested = Verdict.UNTESTED, Detail(reason=_NO_VALID_CASE)
            results[Check.VERIFY] = verified[op.name] if findings.valid else untested
            results |= lowered[op.name].results
            reports[op.name] = OpReport(
                dialect=op.dialect,
                summary=op.summary.strip(),
                checks={check: results[check][0] for check in Check},
                details={check: results[check][1] for check in Check},
                verified_cases=len(findings.valid),
                no_valid_case=_nearest(findings),
                lowering=lowered[op.name].lowering,
                verification=self._subject.verification(op.name),
            )
        return reports

    def _round_trips(self, found: Mapping[str, Findings]) -> _Verdicts:
        groups = []
        for each in found.values():
            # The fullest case goes alone, to be the report's sample.
            cases = sorted(each.valid, key=lambda case: -len(case.operands) - len(case.attributes))
            groups += [cases[:1], *_in_packs(cases[1:])]
        outcomes: _Verdicts = {name: {check: [] for check in round_trip.CHECKS} for name in found}
        for trip in round_trip.round_trips(self._subject, groups):
            for check, outcome in trip.items():
                outcomes[outcome.case.op.name][check].append(outcome)
        # A C++ verifier may fail without a word, which the search's packs cannot tell from success.
        for name, each in found.items():
            each.keep_only({outcome.case.text for outcome in outcomes[name][Check.GENERIC]})
        findings = [
            (check, finding)
            for by_check in outcomes.values()
            for check, group in by_check.items()
            for finding in distinct_findings(group)
        ]
        for (check, old), (_, new) in zip(findings, shrunk(self._subject, findings), strict=True):
            group = outcomes[old.case.op.name][check]
            group[group.index(old)] = new
        return outcomes

    def _unverified_passes(self, found: Mapping[str, Findings]) -> dict[str, dict[Check, int]]:
        """Invalid ops have no right answer, so only agreement is counted, and counted apart."""
        distinct = ({case.text: case for case in each.invalid} for each in found.values())
        groups = [pack for cases in distinct for pack in _in_packs([*cases.values()])]
        passes = {name: dict.fromkeys(round_trip.CHECKS, 0) for name in found}
        if not self._subject.can_skip_verifier:
            return passes
        for trip in round_trip.round_trips(self._subject, groups, verified=False):
            for check, outcome in trip.items():
                passes[outcome.case.op.name][check] += outcome.verdict is Verdict.PASS
        return passes


def _in_packs(cases: Sequence[Case]) -> list[Sequence[Case]]:
    return [cases[start : start + _PACK] for start in range(0, len(cases), _PACK)]


def _nearest(findings: Findings) -> Example | None:
    if findings.valid:
        return None
    case = findings.nearest()
    text = case.text if case else next(iter(findings.answers))
    return Example(input=text, upstream=findings.answers[text].shown)
