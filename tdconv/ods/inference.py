"""Which types follow from which: for formats that leave types out, and for builders."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tdconv.ods.model import Attribute, DerivedType, Op, Operand, Result, SameTypes

Typed = Operand | Result | Attribute


class Derivation(NamedTuple):
    """The type of `target` is `cpp` with `$_self` as the type of `source`, if it has one."""

    target: Operand | Result
    source: Typed | None
    cpp: str


def derive_types(
    op: Op, known: Iterable[str], allowed: Callable[[Derivation], bool] = lambda _: True
) -> list[Derivation]:
    """All that follows from the types of the attributes and of the values named in `known`.

    Each step is `allowed`, and uses only those before it.
    """
    have = {*known, *(attribute.name for attribute in op.attributes)}
    steps = []
    candidates = [
        step for step in _all_candidates(op) if step.target.name not in have and allowed(step)
    ]
    while step := next((c for c in candidates if _applies(c, have)), None):
        steps.append(step)
        have.add(step.target.name)
    return steps


def _applies(step: Derivation, have: set[str]) -> bool:
    return step.target.name not in have and (step.source is None or step.source.name in have)


@lru_cache(maxsize=4)
def _all_candidates(op: Op) -> list[Derivation]:
    return [*_candidates(op)]


def _candidates(op: Op) -> Iterator[Derivation]:
    """Every way to get a type, the surest first."""
    values: list[Operand | Result] = [*op.operands, *op.results]
    for value in values:
        if value.constraint.builder:
            yield Derivation(value, None, value.constraint.builder)
    copies = [
        Derivation(target, source, "$_self")
        for group in _same_type_groups(op, values)
        for source in group
        for target in group
        if target is not source and not isinstance(target, Attribute)
    ]
    # A source that may be absent or empty is a last resort.
    yield from (step for step in copies if _is_single(step.source))
    for rule in op.rules:
        if isinstance(rule, DerivedType):
            source, target = op.field(rule.source), op.field(rule.target)
            if isinstance(source, Typed) and isinstance(target, Operand | Result):
                yield Derivation(target, source, rule.transformer)
    yield from (step for step in copies if not _is_single(step.source))


def _is_single(source: Typed | None) -> bool:
    return isinstance(source, Attribute) or (source is not None and source.arity == "single")


def _same_type_groups(op: Op, values: list[Operand | Result]) -> Iterator[list[Typed]]:
    if op.has_trait("SameOperandsAndResultType"):
        yield list(values)
    elif op.has_trait("SameTypeOperands"):
        yield list(op.operands)
    for rule in op.rules:
        if isinstance(rule, SameTypes):
            fields = map(op.field, rule.names)
            yield [field for field in fields if isinstance(field, Typed)]
