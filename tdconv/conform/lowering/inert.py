"""Find the attributes, properties and optional operands that never change an op's code."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from tdconv.conform.lowering.attempts import Attempt
from tdconv.conform.lowering.chips import Chips
from tdconv.conform.lowering.forms import Forms
from tdconv.conform.lowering.translation import to_llvm
from tdconv.ods import model
from tdconv.samples.case import Case
from tdconv.samples.pool import Inherent

_Field = Inherent | model.Operand

# How many more pairs of cases each wave compares for a field that has shown no effect.
_WAVES = (1, 8, 64, None)
_NUMBERING = re.compile(r"\Adefine .*|%\d+|^\d+:", re.MULTILINE)


@dataclass(eq=False)
class _Suspect:
    """Each pair is a lowered case, the same with this field changed, and the chip for both."""

    op: model.Op
    field: _Field
    pairs: Iterator[tuple[Case, Case, str]]
    was_compared: bool = False
    has_effect: bool = False

    def compare(self, one: Attempt, other: Attempt) -> None:
        # A constant may happen to be what the op does without the operand.
        values = (*one.case.of(self.field.name), *other.case.of(self.field.name))
        self.was_compared |= not any(value.constant for value in values)
        self.has_effect |= _code(one, self.field) != _code(other, self.field)


def _code(attempt: Attempt, field: _Field) -> str:
    """The LLVM IR to compare. An added operand renumbers the values, so numbers are left out."""
    return attempt.llvm_ir if isinstance(field, Inherent) else _NUMBERING.sub("", attempt.llvm_ir)


def _tells_apart(field: _Field, attempts: Sequence[Attempt]) -> bool:
    """Whether two of the attempts differ in that field alone, and in their code."""
    seen: dict[tuple[str, str], str] = {}
    for each in attempts:
        rest = each.case.with_attribute(field.name, None).with_values(field.name, ())
        code = _code(each, field)
        if seen.setdefault((rest.text, each.chip * each.depends_on_chip), code) != code:
            return True
    return False


def inert_fields(
    chips: Chips,
    attempt: Callable[[Case], Attempt | None],
    lowered: Sequence[tuple[Forms, Sequence[Attempt]]],
) -> dict[str, tuple[str, ...]]:
    """By op, the fields of which every valid change gives the same LLVM IR.

    If a change makes upstream refuse a case, the field is not among them.
    """
    suspects = [
        _Suspect(forms.op, field, _pairs(chips, forms, attempts, field))
        for forms, attempts in lowered
        for field in forms.op.arguments
        if (isinstance(field, Inherent) or field.arity == "optional")
        and not _tells_apart(field, attempts)
    ]
    known: dict[tuple[str, str], Attempt | None] = {
        (each.case.text, each.chip): each
        for _, attempts in lowered
        for each in attempts
        if each.is_done
    }
    for size in _WAVES:
        wave = [(each, *pair) for each in suspects for pair in islice(each.pairs, size)]
        fresh = []
        for _, *cases, chip in wave:
            for case in cases:
                if (case.text, chip) not in known:
                    made = attempt(case)
                    known[case.text, chip] = made = made and replace(made, chip=chip)
                    fresh += [made] if made else []
        to_llvm(chips.lockstep, fresh)
        for suspect, case, changed, chip in wave:
            one, other = known[case.text, chip], known[changed.text, chip]
            if one and other and (one.llvm_ir or other.llvm_ir):
                suspect.compare(one, other)
        suspects = [each for each in suspects if not each.has_effect]
    inert: dict[str, tuple[str, ...]] = {}
    for each in sorted(suspects, key=lambda each: each.field.name):
        if each.was_compared:
            inert[each.op.name] = (*inert.get(each.op.name, ()), each.field.name)
    return inert


def _pairs(
    chips: Chips, forms: Forms, attempts: Sequence[Attempt], field: _Field
) -> Iterator[tuple[Case, Case, str]]:
    """Each form on its own chip, and then on the others if its passes depend on the chip."""
    on_chips = [(each, each.chip) for each in attempts]
    for each in attempts:
        if each.depends_on_chip:
            on_chips += [(each, chip) for chip in chips.ladder(each.target) if chip != each.chip]
    for each, chip in on_chips:
        yield from ((each.case, other, chip) for other in forms.variations(each.case, field))
