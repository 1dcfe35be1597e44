"""Changes to valid cases that the verifiers of both sides must judge alike."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from tdconv.conform.cases.search import Findings
from tdconv.conform.subject import Subject
from tdconv.samples import builtins
from tdconv.samples.case import UNKNOWN_REGION, Case, Value, dense_array, integers_in
from tdconv.samples.pool import Inherent, Pool, Typed
from tdconv.samples.proposals import Proposer

_ALIEN_TYPE = "tuple<none>"
_ALIEN_ATTRIBUTE = "strided<[7]>"
_MOST_BREAKS = 10
_MOST_UNTIED = 4
_FROM_THE_SEARCH = 6
_BASES = 4
_MOST_ADMITTED = 60
_OTHER_ATTRIBUTES = 4


def mutations(subject: Subject, pool: Pool, findings: Findings) -> list[Case]:
    """Cases with one thing changed. Some break a stated constraint, and some only C++ may mind."""
    if not findings.valid:
        return []
    rng = findings.proposer.rng
    case = max(
        findings.valid,
        key=lambda case: (case.frame.in_function, len(case.values) + len(case.attributes)),
    )
    broken = [*_wrong_types(case, rng), *_wrong_attributes(case), *_wrong_shape(subject, case)]
    rejected = [case for case, _ in findings.complaints.values()]
    admitted: list[Case] = []
    if case.op.has_cpp_verifier or case.op.verifying_traits:
        for base in [case, *_some(findings.valid, _BASES - 1, rng)]:
            admitted += _admitted_changes(base, pool, findings.proposer)
    return [
        *_some(broken, _MOST_BREAKS, rng),
        *islice(_untied_types(case, pool), _MOST_UNTIED),
        *rejected[:_FROM_THE_SEARCH],
        *_some([*{each.text: each for each in admitted}.values()], _MOST_ADMITTED, rng),
    ]


def _some(cases: Sequence[Case], count: int, rng: random.Random) -> list[Case]:
    return rng.sample(cases, min(len(cases), count))


def _admitted_changes(case: Case, pool: Pool, proposer: Proposer) -> Iterator[Case]:
    """Each field with other contents that its own constraint admits."""
    op, rng = case.op, proposer.rng
    fields: list[Typed] = [*op.operands, *op.results]
    for field in fields:
        if values := case.of(field.name):
            old = values[0].type
            near = [type for type in builtins.neighbours(old) if pool.accepts(op, field, type)]
            for type in [*near, rng.choice(pool.types(op, field))]:
                changed = case.with_values(field.name, [Value(type), *values[1:]])
                yield proposer.repaired(changed)
    for each in proposer.fields:
        if isinstance(each, Inherent):
            options = pool.attributes(op, each)
            others = rng.sample(options, min(len(options), _OTHER_ATTRIBUTES))
            others += _near_attributes(case.attributes.get(each.name, ""))
            yield from (case.with_attribute(each.name, text) for text in others)
            yield case.with_attribute(each.name, None)
        elif isinstance(each, Typed) and each.arity != "single":
            had = len(case.of(each.name))
            counts = [1 - had] if each.arity == "optional" else [had + 1, max(had - 1, 0)]
            for count in counts:
                yield proposer.repaired(proposer.with_count(case, each, count, plain=True))


def _near_attributes(text: str) -> list[str]:
    """The attribute with one of its numbers raised."""
    if array := re.match(r"array<(i(?:32|64)):", text):
        *others, last = integers_in(text)
        return [dense_array(array[1], [*others, last + 1])] if 0 <= last < 1000 else []
    raised = re.sub(r"(?<![\w.-])\d{1,3}\b(?!\.)", lambda n: str(int(n[0]) + 1), text, count=1)
    return [raised] if raised != text else []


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


def _wrong_types(case: Case, rng: random.Random) -> Iterator[Case]:
    for field in (*case.op.operands, *case.op.results):
        if values := case.of(field.name):
            near = rng.choice(builtins.relatives(values[0].type)[2:])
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
