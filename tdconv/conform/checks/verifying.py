"""The check verify: with one stated constraint broken, both sides reject."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tdconv.conform.batches import Answer
from tdconv.conform.cases.search import Findings
from tdconv.conform.checks import gaps
from tdconv.conform.checks.verdicts import FILE, CaseVerdict, describe
from tdconv.conform.report import Example, Verdict
from tdconv.conform.subject import GENERIC, UNREGISTERED, Subject
from tdconv.diagnostics import TdconvError
from tdconv.ods import model
from tdconv.ods.predicates import tested_classes
from tdconv.samples import builtins
from tdconv.samples.case import UNKNOWN_REGION, Case, Value
from tdconv.samples.pool import Pool, Typed
from tdconv.toolchain import Outcome

_ALIEN_TYPE = "tuple<none>"
_ALIEN_ATTRIBUTE = "strided<[7]>"
_MOST_BREAKS = 10
_MOST_UNTIED = 4
_FROM_THE_SEARCH = 6
# What MLIR's own traits and generated verifiers say, whatever the op.
_STATED = re.compile(
    r"op (expected \d+ or more (operands|results)|requires (zero|a single|one) (operand|result)"
    r"|expects parent op|requires the same \w+( type)? for all|(operand|result) #\d+ must be)"
    r"|Invalid attribute"
)


class Verified(NamedTuple):
    outcomes: list[CaseVerdict]
    cpp_only: int


def broken_cases(subject: Subject, pool: Pool, findings: Findings) -> list[Case]:
    """Cases with one thing wrong. Some are wrong by our own constraints, and some by anyone's."""
    if not findings.valid:
        return []
    rng = findings.proposer.rng
    case = max(
        findings.valid,
        key=lambda case: (case.frame.in_function, len(case.values) + len(case.attributes)),
    )
    broken = [*_wrong_types(case, findings), *_wrong_attributes(case), *_wrong_shape(subject, case)]
    rejected = [case for case, _ in findings.complaints.values()]
    chosen = rng.sample(broken, min(len(broken), _MOST_BREAKS))
    return [
        *chosen,
        *islice(_untied_types(case, pool), _MOST_UNTIED),
        *rejected[:_FROM_THE_SEARCH],
    ]


def _untied_types(case: Case, pool: Pool) -> Iterator[Case]:
    """A type that its own field admits, so that only a rule of the whole op can object."""
    op = case.op
    if op.rules or any(trait.name.startswith("Same") for trait in op.traits):
        fields: list[Typed] = [*op.results, *op.operands]
        for field in fields:
            values = case.of(field.name)
            others = (text for text in pool.types(op, field) if text != values[0].type)
            if values and (other := next(others, None)):
                yield case.with_values(field.name, [Value(other), *values[1:]])


def _wrong_types(case: Case, findings: Findings) -> Iterator[Case]:
    for field in (*case.op.operands, *case.op.results):
        if values := case.of(field.name):
            near = findings.proposer.rng.choice(builtins.relatives(values[0].type)[2:])
            for type in (_ALIEN_TYPE, near):
                yield case.with_values(field.name, [Value(type), *values[1:]])


def _wrong_attributes(case: Case) -> Iterator[Case]:
    for field in case.op.attributes:
        if text := case.attributes.get(field.name):
            yield case.with_attribute(field.name, _ALIEN_ATTRIBUTE)
            if re.fullmatch(r"\d+ : i\d\d", text):
                yield case.with_attribute(field.name, f"-12345 :{text.partition(':')[2]}")
        if field.required:
            yield case.with_attribute(field.name, None)


def _wrong_shape(subject: Subject, case: Case) -> Iterator[Case]:
    for field in case.op.operands[-1:]:
        # mlir-opt does not check that the segment of a single operand has the size 1.
        if field.arity == "single" and not case.op.has_trait("AttrSizedOperandSegments"):
            yield case.with_values(field.name, case.of(field.name) * 2)
    if subject.op_class(case.op).HOLDERS:
        yield case.but(frame=UNKNOWN_REGION)


def verify(subject: Subject, findings: Findings, broken: Sequence[Case]) -> Verified:
    """mlir-opt has answered for `broken`. We must also accept every case that it accepts."""
    outcomes, cpp_only = [], 0
    for case in (*findings.valid, *broken):
        answer = findings.answers[case.text]
        if answer.outcome not in (Outcome.SUCCESS, Outcome.REJECTED):
            continue
        ours, crashed = _our_answer(subject, case)
        if ours and answer.ok:  # Only a run of its own shows a failure that has no message.
            (answer,) = subject.ask([case.unmarked_text], GENERIC)
        if not answer.ok and not ours and not _is_stated(case, answer):
            cpp_only += 1
        elif ours or not answer.ok:
            outcomes.append(_judged(subject, case, ours, crashed, answer))
    return Verified(outcomes, cpp_only)


def _our_answer(subject: Subject, case: Case) -> tuple[str, bool]:
    """Why we reject the case, if we do, and whether that was by a stray exception."""
    try:
        subject.parse(case.text).verify()
    except Exception as error:
        return describe(error), not isinstance(error, TdconvError)
    return "", False


def _is_stated(case: Case, answer: Answer) -> bool:
    op, message = case.op, answer.message
    if message.startswith("'") and not message.startswith(f"'{op.name}'"):
        return False
    wordings = [f"failed to verify that {rule.summary}" for rule in op.rules]
    for field in op.attributes:
        wordings.append(f"attribute '{field.name}' failed to satisfy constraint")
        wordings += [f"requires attribute '{field.name}'"] if field.required else []
    if numbered := re.search(r"#\d+ must be (?:variadic of )?(.*), but got", message):
        fields: tuple[model.Operand | model.Result, ...] = (*op.operands, *op.results)
        return any(numbered[1] in field.constraint.summary for field in fields)
    if counted := re.search(r"op expected \d+ (operands|results)", message):
        # A C++ trait may ask for a fixed number where the definition leaves it open.
        return all(field.arity == "single" for field in getattr(op, counted[1]))
    if "requires the same" in message:
        return any(trait.name.startswith("Same") for trait in op.traits)
    if "expects parent op" in message:
        return op.has_trait("HasParent")
    return bool(_STATED.search(message)) or any(wording in message for wording in wordings)


def _judged(subject: Subject, case: Case, ours: str, crashed: bool, answer: Answer) -> CaseVerdict:
    said = f"error: {ours}" if ours else "(accepted)"
    example = Example(input=case.text, ours=said, upstream=answer.shown or "(accepted)")
    if ours and not answer.ok and not crashed:
        return CaseVerdict(case, Verdict.PASS, example)
    if not ours and (unchecked := subject.omissions(case.op.name, "check")):
        return CaseVerdict(case, Verdict.UNSUPPORTED, example, unchecked[0])
    if not ours and _hinges_on_an_interface(subject, case, answer):
        piece = "the interfaces that C++ attaches at run time"
        return CaseVerdict(case, Verdict.UNSUPPORTED, example, piece, incidental=True)
    if gap := gaps.missing_defaults(subject, case) or gaps.missing_elements(subject, case.text):
        return CaseVerdict(case, Verdict.UNSUPPORTED, example, gap.piece, incidental=gap.incidental)
    reason = "we reject what mlir-opt verifies" if ours else "we accept a broken constraint"
    command = f"{subject.tdconv_opt} {UNREGISTERED} {FILE}; {subject.command(GENERIC)} {FILE}"
    return CaseVerdict(
        case, Verdict.FAIL, example, "verifying failed" if crashed else reason, command
    )


def _hinges_on_an_interface(subject: Subject, case: Case, answer: Answer) -> bool:
    """Whether mlir-opt misses an interface in a type or an attribute that could be given one."""
    op = case.op
    texts = {field.name: [value.type for value in case.of(field.name)] for field in op.fields}
    texts |= {name: [text] for name, text in case.attributes.items()}
    constrained: list[Typed | model.Attribute] = [*op.operands, *op.results, *op.attributes]
    return any(
        (field.constraint.summary in answer.message or f"`{field.name}`" in answer.message)
        and _tests_for_an_interface(subject.model(op.dialect), field.constraint.predicate)
        and any(re.search(r"[!#]\w|(vector|tensor|memref)<", text) for text in texts[field.name])
        for field in constrained
    )


def _tests_for_an_interface(dialect: model.Dialect, predicate: model.Predicate) -> bool:
    names = (name.rpartition("::")[2] for name in tested_classes(predicate))
    markers = "Interface", "Trait", "ValueSemantics"
    return any(
        name in dialect.interfaces or any(word in name for word in markers) for name in names
    )
