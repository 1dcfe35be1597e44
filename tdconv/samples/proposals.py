"""Random cases for one op, and random changes to them, that meet the op's stated constraints."""

from __future__ import annotations

import random
import re
from collections.abc import Collection, Sequence
from typing import TypeVar

from tdconv import ir
from tdconv.ods import model
from tdconv.samples import bodies, builtins
from tdconv.samples.case import Case, Frame, Value, dense_array
from tdconv.samples.examples import mentioned_in
from tdconv.samples.judge import Judge
from tdconv.samples.pool import Inherent, Pool, Typed
from tdconv.samples.rules import Rules

_T = TypeVar("_T")
_NUMBERED = re.compile(r"\b(operand|result) #(\d+)")
_INFERRED = re.compile(r"inferred type\(s\) (.*) are incompatible")
_QUOTED = re.compile(r"'([^']+)'")


class Proposer:
    def __init__(
        self, judge: Judge, pool: Pool, op: model.Op, frames: Sequence[Frame], seed: int
    ) -> None:
        self.op = op
        self.rng = random.Random(f"{seed} {op.name}")
        self._judge = judge
        self._pool = pool
        self._frames = frames
        self._rules = Rules(judge, pool, op, self.rng)
        self._endings = bodies.terminators(judge, op)
        self._described = [t for t in dict.fromkeys(mentioned_in(op.description)) if t[0] != "#"]
        self._static = {mixed.dynamic: mixed.static for mixed in op.mixed_lists}
        derived = {*self._static.values(), *(operand.sizes_attribute for operand in op.operands)}
        #: The fields that are chosen; the others follow from them.
        self.fields = [field for field in op.fields if field.name not in derived]

    def early(self, items: Sequence[_T]) -> _T:
        """Any item, but mostly one of the first."""
        return items[int(len(items) * self.rng.random() ** 4)]

    def fresh(self, *, plain: bool = False, length: int | None = None) -> Case:
        """A new case with lists of `length` items. A `plain` one takes every first choice."""
        rng = self.rng
        uses_properties = self._judge.model(self.op.dialect).uses_properties
        frame = self._frames[0] if plain else self.early(self._frames)
        case = Case(self.op, uses_properties, frame=frame)
        if self.op.has_trait("SymbolOpInterface") and not self.op.field("sym_name"):
            case = case.but(discardable={"sym_name": '"symbol"'})
        length = rng.choice((0, 1, 1, 2, 3)) if length is None else length
        filled = 0 if plain else rng.choice((0, 0, 0.3, 0.6))
        for field in self.fields:
            if isinstance(field, Inherent):
                present = field.required or rng.random() < filled
                case = self.with_any_attribute(case, field, plain=plain) if present else case
            else:
                listed = length if plain or rng.random() < 0.7 else rng.choice((0, 0, 1, 2))
                count = {"single": 1, "optional": int(rng.random() < filled)}.get(
                    field.arity, listed
                )
                case = self.with_count(case, field, count, plain=plain)
        case = self.completed(case)
        return self._with_bodies(case, plain=plain) if self.op.regions else case

    def with_any_attribute(self, case: Case, field: Inherent, *, plain: bool = False) -> Case:
        options = self._pool.attributes(self.op, field)
        if plain:
            return case.with_attribute(field.name, options[0])
        # Constants and arrays often go with a type or a rank that the op already has.
        types = tuple(value.type for value in (*case.results, *case.operands))
        fitting = [text for text in options if text.endswith(types)] if types else []
        if fitting and self.rng.random() < 0.4:
            options = fitting
        uniform = bool(field.constraint.enum) or self.rng.random() < 0.3
        return case.with_attribute(
            field.name, (self.rng.choice if uniform else self.early)(options)
        )

    def with_count(self, case: Case, field: model.AnyField, count: int, *, plain: bool) -> Case:
        """`case` with that many values, regions or successors in `field`."""
        if isinstance(field, model.Successor):
            return case.but(successors={**case.successors, field.name: ("",) * count})
        if isinstance(field, model.Region):
            made = [bodies.body(case, i, self._endings, self.rng, plain) for i in range(count)]
            return case.but(regions={**case.regions, field.name: tuple(made)})
        assert isinstance(field, Typed)
        kept = case.of(field.name)[:count]
        new = Value(kept[0].type if kept else self._any_type(case, field, plain))
        case = case.with_values(field.name, [*kept, *[new] * (count - len(kept))])
        if isinstance(field, model.Operand) and field.sizes_attribute:
            rows = [[], [1], [1, 1], [2, 0, count - 2]][min(count, 3)]
            case = case.with_attribute(field.sizes_attribute, dense_array("i32", rows))
        if static := self._static.get(field.name):
            numbers = [] if plain else self.rng.choice([[], [], [1], [4], [0], [1, 1], [4, 4]])
            is_stored = count or numbers or getattr(self.op.field(static), "required", True)
            text = dense_array("i64", [ir.DYNAMIC] * count + numbers)
            case = case.with_attribute(static, text if is_stored else None)
        return case

    def _any_type(self, case: Case, field: Typed, plain: bool, hints: Sequence[str] = ()) -> str:
        rng, pool = self.rng, self._pool
        used = [value.type for values in case.values.values() for value in values]
        related = [each for type in used for each in builtins.relatives(type)]
        odds = [(hints, 0.5), (used, 0.45), (related, 0.35), (self._described, 0.4)]
        for options, chance in [(used, 1.0)] if plain else odds:
            if options and rng.random() < chance:
                fitting = [each for each in options if pool.accepts(self.op, field, each)]
                if fitting:
                    return fitting[0] if plain else rng.choice(fitting)
        if plain:
            return pool.types(self.op, field)[0]
        return self.early(rng.choice(pool.types_by_kind(self.op, field)))

    def _with_bodies(self, case: Case, *, plain: bool) -> Case:
        for region in self.op.regions:
            count = len(case.regions.get(region.name, ()))
            case = self.with_count(case, region, count, plain=plain)
            if not plain and self.rng.random() < 0.15:
                case = case.but(regions={**case.regions, region.name: ("",) * count})
        return case

    def with_rank(self, case: Case, rank: int, fields: Collection[str] | None = None) -> Case:
        """`case` with the memrefs and tensors of `fields`, or of all, at that rank."""

        def reshape(value: Value) -> Value:
            is_vector = value.type.startswith("vector")
            return value if is_vector else Value(builtins.with_rank(value.type, rank))

        names = case.values if fields is None else fields
        return case.but(
            values={**case.values, **{n: tuple(map(reshape, case.of(n))) for n in names}}
        )

    def completed(self, case: Case) -> Case:
        """`case` with the result types that follow from it, and mended."""
        return self._rules.repaired(self._rules.with_inferred_results(case))

    def repaired(self, case: Case) -> Case:
        return self._rules.repaired(case)

    def changed(self, case: Case, complaint: str, fixed: Collection[str] = ()) -> Case:
        """`case` with a change that might answer mlir-opt's `complaint`; none to `fixed` fields."""
        rng = self.rng
        if inferred := _INFERRED.search(complaint):
            return self._rules.with_result_types(case, _QUOTED.findall(inferred[1]))
        hints = [text for text in _QUOTED.findall(complaint) if self._judge.type(text)]
        free = [field for field in self.fields if field.name not in fixed]
        blamed = [field for field in free if field.name in blamed_fields(case, complaint)]
        blamed = blamed or [f for f in free if hints and f.name in case.attributes]
        for _ in range(rng.choice((1, 1, 1, 2, 3))):
            roll = rng.random()
            if roll < 0.15:
                case = self._with_type_replaced(case)
            elif roll < 0.25:
                case = self._with_lists_fitted(case, free, complaint)
            elif roll < 0.33 and len(self._frames) > 1:
                case = case.but(frame=rng.choice(self._frames))
            elif roll < 0.5 and self.op.regions:
                case = self._with_bodies(case, plain=False)
            elif free:
                field = rng.choice(blamed if blamed and rng.random() < 0.7 else free)
                case = self._with_field_changed(case, field, hints)
        return self._rules.repaired(case)

    def _with_field_changed(self, case: Case, field: model.AnyField, hints: list[str]) -> Case:
        rng = self.rng
        if isinstance(field, Inherent):
            if not field.required and field.name in case.attributes and rng.random() < 0.5:
                return case.with_attribute(field.name, None)
            if named := [t for t in hints if t in self._pool.attributes(self.op, field)]:
                return case.with_attribute(field.name, rng.choice(named))
            return self.with_any_attribute(case, field)
        had = case.of(field.name)
        if isinstance(field, Typed) and had and (field.arity == "single" or rng.random() < 0.5):
            new = Value(self._any_type(case, field, False, hints))
            return case.with_values(field.name, [new] * len(had))
        counts = {"single": [1], "optional": [int(not had)]}.get(field.arity, [0, 1, 2, 3, 4])
        return self.with_count(case, field, rng.choice(counts), plain=False)

    def _with_type_replaced(self, case: Case) -> Case:
        """Change one type, or one element type, everywhere, which keeps the types that match."""
        filled = [f for f in self.fields if isinstance(f, Typed) and case.of(f.name)]
        if not filled:
            return case
        field = self.rng.choice(filled)
        old, new = case.of(field.name)[0].type, self._any_type(case, field, False)
        by_element = self.rng.random() < 0.4

        def swap(value: Value) -> Value:
            if by_element and builtins.element_of(value.type) == builtins.element_of(old):
                return Value(builtins.with_element(value.type, builtins.element_of(new)))
            return Value(new) if value.type == old else value

        return case.but(values={k: tuple(map(swap, v)) for k, v in case.values.items()})

    def _with_lists_fitted(self, case: Case, free: list[model.AnyField], complaint: str) -> Case:
        """Give the lists one length: a rank that the op has, or a number that mlir-opt names."""
        lengths = [builtins.rank_of(value.type) for value in (*case.operands, *case.results)]
        lengths += [int(number) for number in re.findall(r"(?<![\w#])\d\b", complaint)]
        length = self.rng.choice([n for n in lengths if n is not None] or [0, 1, 2])
        for field in free:
            if getattr(field, "arity", "") in ("variadic", "nested") and self.rng.random() < 0.8:
                case = self.with_count(case, field, length, plain=True)
        return case


def blamed_fields(case: Case, complaint: str) -> set[str]:
    """The fields that a message names, by number or by name."""
    words = re.sub(r"[\W_]", "", complaint.partition("' op ")[2] or complaint).lower()
    names = {f.name for f in case.op.fields if f.name.replace("_", "").lower() in words}
    for noun, number in _NUMBERED.findall(complaint):
        fields = case.op.operands if noun == "operand" else case.op.results
        owners = [field.name for field in fields for _ in case.of(field.name)]
        return set(owners[int(number) : int(number) + 1])
    return names
