"""From the attempts of one op to its verdicts, and to what the report says that it lowers to."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec

from tdconv.conform.checks.verdicts import CaseVerdict, summarise
from tdconv.conform.lowering.attempts import Attempt
from tdconv.conform.report import Check, Detail, LoweredCase, Lowering, Verdict
from tdconv.samples.case import Case

_CHECKS = (Check.LOWER, Check.CODEGEN, Check.EFFECTS)


class Lowered(NamedTuple):
    results: dict[Check, tuple[Verdict, Detail]]
    lowering: Lowering | None = None
    #: A case that was lowered, and so has the types that the op is meant for.
    case: Case | None = None
    #: The forms that our verifier accepts and mlir-opt does not, and those that it crashes on.
    disputed: Sequence[Case] = ()


def without_attempt(verdict: Verdict, reason: str) -> Lowered:
    return Lowered(dict.fromkeys(_CHECKS, (verdict, Detail(reason=reason))))


def results_of(
    attempts: Sequence[Attempt], rejections: Sequence[CaseVerdict]
) -> dict[Check, tuple[Verdict, Detail]]:
    lower = summarise(Check.LOWER, [*(each.lower for each in attempts if each.lower), *rejections])
    codegen = Verdict.UNTESTED, Detail(reason="no case was lowered")
    if compiled := [each.codegen for each in attempts if each.codegen]:
        codegen = summarise(Check.CODEGEN, compiled)
    done = [each for each in attempts if each.is_done]
    if done and not any(each.is_alone and each.instructions for each in done):
        note = "it compiles only among other ops, so no instruction is credited to it"
        if any(each.is_alone for each in done):
            note = "it adds no instruction to those of an empty function"
        codegen = codegen[0], msgspec.structs.replace(codegen[1], waived=(note,))
    return {Check.LOWER: lower, Check.CODEGEN: codegen}


def best_first(attempts: Sequence[Attempt]) -> list[Attempt]:
    """Those that were lowered. One that compiled is better, and one with no other op better yet."""
    lowered = [each for each in attempts if each.is_lowered]
    return sorted(lowered, key=lambda each: (not each.is_done, not each.is_alone))


def lowering_of(lowered: Sequence[Attempt]) -> Lowering:
    shown = [each for each in lowered if each.is_done] or lowered
    own = [each for each in shown if each.is_alone]
    functions = [function for attempt in own for function in attempt.functions]
    kinds = _union(function.instructions for function in functions)
    distinct: dict[object, LoweredCase] = {}
    for case in map(_case, shown):
        result = case.intrinsics, case.machine_instructions, case.chip, case.among_others
        distinct.setdefault(result, case)
    cases = tuple(distinct.values())
    return Lowering(
        chips=_union([attempt.chip] for attempt in shown if attempt.is_done),
        intrinsics=_union(function.intrinsics for function in functions),
        inline_assembly=_union(function.inline_assembly for function in functions),
        llvm_instructions=tuple(kind for kind in kinds if kind not in ("call", "ret")),
        machine_instructions=_union(attempt.instructions for attempt in own),
        expected=_union((*a.named, *a.expected.llvm, *a.expected.assembly) for a in shown),
        llvm_ir=cases[0].llvm_ir,
        assembly=cases[0].assembly,
        cases=cases,
    )


def _case(attempt: Attempt) -> LoweredCase:
    return LoweredCase(
        input=attempt.shown,
        chip=attempt.chip,
        llvm_ir=attempt.code,
        assembly=attempt.assembly,
        intrinsics=_union(function.intrinsics for function in attempt.functions),
        machine_instructions=attempt.instructions,
        among_others=not attempt.is_alone,
    )


def _union(lists: Iterable[Iterable[str]]) -> tuple[str, ...]:
    return tuple(sorted({item for items in lists for item in items}))
