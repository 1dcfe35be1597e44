"""The forms of an op: the combinations of shapes, types and enums that our verifier accepts.

The choices for a field come from the definition where it allows few, and else from
`conformance/forms.toml`. A field with neither stays as it is in a case that is known to lower.
"""

from __future__ import annotations

import fnmatch
import math
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice, product

from tdconv.conform.subject import Subject
from tdconv.ir.parsing.brackets import split_at_commas
from tdconv.ods import model
from tdconv.resources import conformance_dir
from tdconv.samples import builtins
from tdconv.samples.case import Case, Value
from tdconv.samples.pool import Inherent, Pool, Typed
from tdconv.samples.proposals import Proposer
from tdconv.samples.rules import Rules

#: The texts that some fields may have, by those fields' names. Several fields take the same text.
_Axes = dict[tuple[str, ...], Sequence[str]]
_Row = Mapping[str, str | list[str]]

_FEW_TYPES, _FEW_NUMBERS, _LONGEST_LIST = 6, 8, 5
# With more combinations than this, or more valid ones, each field is varied by itself.
_MOST_CANDIDATES, _MOST_FORMS = 50_000, 1_000
_ALTERNATIVES = re.compile(r"\{([^{} ]*,[^{} ]*)\}")
_NARROW_FLOAT = re.compile(r"f\dE")
_REPEATED = re.compile(r"(\d+) \* (vector<\w+>|\w+)")


@cache
def _rows() -> list[_Row]:
    with open(conformance_dir() / "forms.toml", "rb") as file:
        rows: list[_Row] = tomllib.load(file)["forms"]
    return rows


def _expanded(patterns: str | Iterable[str]) -> Iterator[str]:
    """`{1,2} * f32` gives `f32`, and then `f32, f32`."""
    for pattern in [patterns] if isinstance(patterns, str) else patterns:
        if match := _ALTERNATIVES.search(pattern):
            yield from _expanded(pattern.replace(match[0], each, 1) for each in match[1].split(","))
        else:
            yield _REPEATED.sub(lambda many: ", ".join([many[2]] * int(many[1])), pattern)


@cache
def _values(text: str) -> tuple[Value, ...]:
    items = (item.rpartition(" : ") for item in split_at_commas(text))
    return tuple(Value(type, constant=constant) for constant, _, type in items)


class Forms:
    """Each choice is MLIR's text for what a field holds, and is empty for nothing."""

    def __init__(self, subject: Subject, pool: Pool, proposer: Proposer, base: Case) -> None:
        self.op = op = base.op
        self._pool = pool
        self._base = base
        self._fields = subject.op_class(op).FIELDS
        self._rules = Rules(subject, pool, op, proposer.rng)
        self.crashed_on = self._rules.crashed_on
        self._rows = [
            row
            for row in _rows()
            if any(fnmatch.fnmatchcase(op.name, each) for each in _expanded(row["ops"]))
        ]
        bare = base.but(values={each.name: base.of(each.name) for each in op.operands})
        self._infers = bool(self._rules.with_inferred_results(bare).results)
        fixed = {mixed.dynamic for mixed in op.mixed_lists}
        if any(value.type.startswith("memref") for value in base.operands):  # Its lists index it.
            fixed |= {each.name for each in op.operands if each.arity == "variadic"}
        fixed |= {result.name for result in op.results if self._infers}
        self._defined = {
            field.name: choices
            for field in proposer.fields
            if field.name not in fixed and (choices := self._few_choices(field))
        }

    def listed(self) -> list[Case]:
        forms = [form for row in self._rows or [{}] for form in self._of_row(row)]
        return list({form.text: form for form in forms}.values())

    def variations(self, case: Case, field: Inherent | model.Operand) -> Iterator[Case]:
        """The valid cases that differ from `case` in that field alone."""
        choices = [
            choice
            for row in self._rows or [{}]
            for names, choices in self._axes(row).items()
            if field.name in names
            for choice in choices
        ]
        if isinstance(field, Inherent):
            choices += self._attributes(field, self._pool.attributes(self.op, field))
        else:
            choices += ["", self._pool.types(self.op, field)[0]]
        held = self._held(case, field)
        others = (choice for choice in dict.fromkeys(choices) if choice != held)
        changed = (self._chosen(case, [([field.name], choice)]) for choice in others)
        return filter(self._rules.is_valid, changed)

    def _of_row(self, row: _Row) -> list[Case]:
        axes = self._axes(row)
        apart = {names for names in axes if names[0] in row.get("apart", ())}
        combined = self._combined(axes, apart)
        if combined is None:
            combined, apart = [*filter(self._rules.is_valid, [self._base])], set(axes)
        forms, fullest = list(combined), combined[-1:]
        for names in filter(apart.__contains__, axes):
            for choice in axes[names]:
                forms += self._first_valid(combined, names, choice)
            # Some fields have an effect only together.
            fullest = self._first_valid(fullest, names, axes[names][-1]) or fullest
        return forms + fullest

    def _combined(self, axes: _Axes, apart: set[tuple[str, ...]]) -> list[Case] | None:
        """The valid combinations, with the first choice for those `apart`. None if too many."""
        lists = [axes[names][:1] if names in apart else axes[names] for names in axes]
        if math.prod(map(len, lists)) > _MOST_CANDIDATES:
            return None
        cases = (self._chosen(self._base, zip(axes, c, strict=True)) for c in product(*lists))
        valid = [*islice(filter(self._rules.is_valid, cases), _MOST_FORMS + 1)]
        return valid if len(valid) <= _MOST_FORMS else None

    def _first_valid(self, cases: Iterable[Case], names: Sequence[str], choice: str) -> list[Case]:
        changed = (self._chosen(case, [(names, choice)]) for case in cases)
        return [*islice(filter(self._rules.is_valid, changed), 1)]

    def _axes(self, row: _Row) -> _Axes:
        """The choices for each group of fields. The row may name fields of other MLIR versions."""
        stated: _Axes = {
            names: [*_expanded(patterns)]
            for key, patterns in row.items()
            if (names := tuple(name for name in key.split() if self.op.field(name)))
        }
        taken = {name for names in stated for name in names}
        return stated | {(n,): choices for n, choices in self._defined.items() if n not in taken}

    def _chosen(self, case: Case, choices: Iterable[tuple[Sequence[str], str]]) -> Case:
        attributes, values = dict(case.attributes), dict(case.values)
        for names, choice in choices:
            for name in names:
                if isinstance(self.op.field(name), Inherent):
                    attributes[name] = choice
                else:
                    values[name] = _values(choice)
        present = {name: text for name, text in attributes.items() if text}
        case = case.but(attributes=present, values=values)
        return self._rules.with_inferred_results(case) if self._infers else case

    def _held(self, case: Case, field: Inherent | model.Operand) -> str:
        if isinstance(field, Inherent):
            return self._attributes(field, [case.attributes.get(field.name, "")])[-1]
        return ", ".join(value.type for value in case.of(field.name))

    def _few_choices(self, field: model.AnyField) -> list[str]:
        if isinstance(field, Inherent):
            options = self._pool.attributes(self.op, field)
            if "f32" in options:
                return self._attributes(field, filter(_NARROW_FLOAT.match, options))
            is_simple = re.fullmatch(r"unit|true|false|-?\d+ : \w+", options[0])
            is_few = field.constraint.enum or (is_simple and len(options) <= _FEW_NUMBERS)
            return self._attributes(field, options) if is_few else []
        return self._few_types(field) if isinstance(field, Typed) else []

    def _attributes(self, field: Inherent, options: Iterable[str]) -> list[str]:
        """The choices for an attribute. Its default is not among them, as that equals absence."""
        default = str(getattr(self._fields.get(field.name), "default", None))
        return [""] * (not field.required) + [each for each in options if each != default]

    def _few_types(self, field: Typed) -> list[str]:
        types = [
            type
            for type in self._pool.types(self.op, field)
            if self._pool.accepts(self.op, field, type)
            and "[" not in type
            and builtins.rank_of(type) in (None, 1)
        ]
        if len(types) > _FEW_TYPES or not types:
            held = [value.type for value in self._base.of(field.name)] or types
            return ["", *held[:1]] if field.arity == "optional" else []
        if field.arity == "single":  # With no choice, it stays a constant if it is one.
            return types if len(types) > 1 else []
        counts = range(2 if field.arity == "optional" else _LONGEST_LIST + 1)
        return [*dict.fromkeys(", ".join([type] * count) for count in counts for type in types)]
