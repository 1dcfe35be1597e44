"""What the cases of an op should cover between them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tdconv import ir
from tdconv.conform.subject import Subject
from tdconv.ods import model
from tdconv.ods.model import formats
from tdconv.samples.case import Case, dense_array
from tdconv.samples.pool import Inherent, Pool
from tdconv.samples.proposals import Proposer

_SEVERAL = 3
_FOLLOWERS = ('"other.step"() : () -> ()', '%next = "other.make"() : () -> i32')
TAG = {"extra_tag": "1 : i32"}


@dataclass(frozen=True)
class Goal:
    """A field with `count` values, or with the attribute `text`. Any attribute counts as one."""

    field: model.AnyField
    count: int
    text: str | None = None

    def is_met(self, case: Case) -> bool:
        name = self.field.name
        if self.text is not None:
            return case.attributes.get(name) == self.text
        if isinstance(self.field, Inherent):
            return (name in case.attributes) == bool(self.count)
        held = case.values.get(name) or case.regions.get(name) or case.successors.get(name) or ()
        return len(held) == self.count or min(len(held), self.count) > 1

    def applied(self, case: Case, proposer: Proposer, attempt: int) -> Case:
        """`case` changed to meet the goal; later attempts differ more."""
        field = self.field
        if isinstance(field, Inherent):
            if self.text is not None or not self.count:
                return case.with_attribute(field.name, self.text)
            return proposer.with_any_attribute(case, field, plain=attempt == 0)
        count = self.count - (self.count > 1 and attempt % 4 == 2)
        case = proposer.with_count(case, field, count, plain=attempt < 2)
        if attempt % 2 and field.arity == "variadic":
            case = proposer.with_rank(case, count)
        return proposer.repaired(case)


def goals_of(subject: Subject, pool: Pool, proposer: Proposer) -> Iterator[Goal]:
    op = proposer.op
    for field in proposer.fields:
        if not isinstance(field, Inherent):
            counts = {"single": (), "optional": (0, 1)}.get(field.arity, (0, 1, _SEVERAL))
            yield from (Goal(field, count) for count in counts)
            continue
        if not field.required:
            yield from (Goal(field, 0), Goal(field, 1))
        options = pool.attributes(op, field)
        is_listed = field.constraint.enum or isinstance(field, model.Property)
        if is_listed or (is_in_format(op, field) and len(options) <= _SEVERAL + 1):
            texts = list(options)
        else:
            texts = [options[-1], options[1 % len(options)]][: 1 + is_in_format(op, field)]
        default = getattr(subject.op_class(op).FIELDS.get(field.name), "default", None)
        texts += [str(default)] if default else []
        yield from (Goal(field, 1, text) for text in dict.fromkeys(texts))


def is_in_format(op: model.Op, field: model.AnyField) -> bool:
    """Whether the custom form may have a place of its own for the field."""
    if op.format is None:
        return op.has_cpp_syntax
    elements = formats.walk(op.format.elements)
    return any(isinstance(e, formats.Variable) and e.name == field.name for e in elements)


def at_hazards(goals: Sequence[Goal], valid: Sequence[Case], proposer: Proposer) -> Iterator[Case]:
    """Each field that the format may hide or need, set and unset in cases that are valid."""
    format = proposer.op.format
    risky = {hazard.name for hazard in format.hazards} if format else set()
    for goal in goals:
        if goal.field.name in risky and goal.text is None and goal.count < _SEVERAL:
            unmet = [case for case in valid if not goal.is_met(case)]
            for case in proposer.rng.sample(unmet, min(len(unmet), _SEVERAL * 2)):
                yield goal.applied(case, proposer, 1)


def in_other_settings(valid: Sequence[Case]) -> Iterator[Case]:
    """A discardable attribute, a following op, empty regions, and mixed lists of every kind."""
    least = min(valid, key=lambda case: (len(case.operands) + len(case.attributes), case.size))
    most = max(valid, key=lambda case: (len(case.operands) + len(case.attributes), case.size))
    yield from (case.but(discardable={**case.discardable, **TAG}) for case in (least, most))
    if not least.is_terminator:
        yield from (least.but(follower=follower) for follower in _FOLLOWERS)
    for name, bodies in least.regions.items():
        yield least.but(regions={**least.regions, name: ("",) * len(bodies)})
    for mixed in least.op.mixed_lists:
        for case in (case for case in (least, most) if case.of(mixed.dynamic)):
            values = case.of(mixed.dynamic)
            for kept in (0, len(values) - 1):
                numbers = [ir.DYNAMIC] * kept + [1] * (len(values) - kept)
                static = case.with_attribute(mixed.static, dense_array("i64", numbers))
                yield static.with_values(mixed.dynamic, values[:kept])
