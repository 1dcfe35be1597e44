"""Make the case of a finding smaller for as long as it shows the same thing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tdconv.conform.checks.round_trip import round_trips
from tdconv.conform.checks.verdicts import CaseVerdict
from tdconv.conform.report import Check
from tdconv.conform.subject import Subject
from tdconv.samples.case import Case
from tdconv.samples.pool import Inherent, Typed

_ROUNDS = 6


def smaller(case: Case) -> Iterator[Case]:
    """The case with one thing taken away."""
    op = case.op
    tied = {name for mixed in op.mixed_lists for name in (mixed.dynamic, mixed.static)}
    if case.follower:
        yield case.but(follower="")
    for name in case.discardable:
        yield case.but(discardable={k: v for k, v in case.discardable.items() if k != name})
    inherent: list[Inherent] = [*op.attributes, *op.properties]
    all_typed: list[Typed] = [*op.operands, *op.results]
    for field in inherent:
        if not field.required and field.name in case.attributes and field.name not in tied:
            yield case.with_attribute(field.name, None)
    for typed in all_typed:
        values = case.of(typed.name)
        if values and typed.arity in ("optional", "variadic") and typed.name not in tied:
            yield from (case.with_values(typed.name, kept) for kept in ((), values[:-1]))


def shrunk(
    subject: Subject, findings: Sequence[tuple[Check, CaseVerdict]]
) -> list[tuple[Check, CaseVerdict]]:
    """The findings of the round-trip checks, each on the smallest valid case that shows it."""
    best = list(findings)
    open_ = list(range(len(best)))
    for _ in range(_ROUNDS):
        tried = [(index, case) for index in open_ for case in smaller(best[index][1].case)]
        cases = {case.text: [case] for _, case in tried}
        trips = {each[Check.BUILD].case.text: each for each in round_trips(subject, cases.values())}
        open_ = []
        for index, case in tried:
            check, old = best[index]
            new = trips[case.text][check] if case.text in trips else old
            if new.kind == old.kind and new.case.size < old.case.size:
                best[index] = check, new
                open_ += [index] if index not in open_ else []
    return best
