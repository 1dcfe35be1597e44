"""The records of rewrite patterns to the model."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from tdconv.ods import model
from tdconv.ods.check_pattern import pattern_fault
from tdconv.ods.model.extras import Directive, Term, TermKind
from tdconv.ods.read import fields
from tdconv.ods.read.constraints import ConstraintReader
from tdconv.ods.read.fields import child, clean, text
from tdconv.ods.read.ops import OpReader, class_name_of
from tdconv.ods.read.origin import Origin
from tdconv.tablegen import Dag, Record, Records

MAX_PATTERN_DEPTH, MAX_PATTERN_TERMS = 64, 10_000
_CONSTRAINTS: dict[str, TermKind] = {
    "TypeConstraint": "type",
    "AttrConstraint": "attribute",
    "PropConstraint": "property",
    "Constraint": "constraint",
}


class PatternReader:
    def __init__(self, records: Records, origin: Origin) -> None:
        self._records = records
        self._origin = origin
        self._constraints = ConstraintReader()
        self._ops: dict[str, model.Op] = {}
        self._op_of: dict[Record, model.Op] = {}
        self._terms = 0

    def read(self, records: Iterable[Record]) -> tuple[model.Pattern, ...]:
        return tuple(map(self._pattern, sorted(records, key=_as_tblgen_sorts)))

    def dialects_of(self, patterns: tuple[model.Pattern, ...]) -> tuple[str, ...]:
        """Those whose ops are named, in TableGen or in C++."""
        words = {*re.findall(r"\w+", msgspec.json.encode(patterns).decode())}
        in_cpp = (op for op in self._all_ops if class_name_of(op) in words) if patterns else ()
        return tuple(sorted({*map(_dialect_of, [*self._op_of, *in_cpp])}))

    @cached_property
    def _all_ops(self) -> list[Record]:
        return self._records.derived_from("Op")

    def _pattern(self, record: Record) -> model.Pattern:
        def terms(field: str) -> tuple[Term, ...]:
            dags: Any = record.get(field) or ()
            return tuple(self._term(record, None, dag, 0) for dag in dags)

        self._terms = 0
        source = self._term(record, None, record["sourcePattern"], 0)
        delta = [value for _, value in fields.dag_arguments(record, "benefitDelta")]
        is_one_number = len(delta) == 1 and isinstance(delta[0], int)
        pattern = model.Pattern(
            record=fields.own_name(record),
            location=fields.location(record),
            source=source,
            results=terms("resultPatterns"),
            constraints=terms("constraints"),
            supplemental=terms("supplementalPatterns"),
            benefit=sum(each.kind == "op" for each in source.walk()) + sum(delta[:is_one_number]),
        )
        fault = pattern_fault(pattern, self._ops)
        return replace(pattern, fault=fault if is_one_number else "addBenefit takes one integer")

    def _term(self, pattern: Record, name: str | None, value: object, depth: int) -> Term:
        self._terms += 1
        if depth > MAX_PATTERN_DEPTH or self._terms > MAX_PATTERN_TERMS:
            limits = f"{MAX_PATTERN_DEPTH} levels or {MAX_PATTERN_TERMS:,} terms"
            raise fields.error(pattern, f"the pattern has more than {limits}")
        if not isinstance(value, Dag):
            return replace(self._leaf(value), name=clean(name))
        arguments = tuple(self._term(pattern, *each, depth + 1) for each in value.args)
        return replace(self._leaf(value.operator), name=clean(value.name), arguments=arguments)

    def _leaf(self, value: object) -> Term:
        if value is None:
            return Term(kind="any")
        if isinstance(value, str):
            return Term(kind="string", label=f'"{clean(value)}"', value=clean(value))
        if not isinstance(value, Record):
            return Term(kind="other", label=str(value))
        label = fields.own_name(value) or f"{value.superclasses[-1]}<...>"
        for directive in get_args(Directive):
            if label == directive:
                return Term(kind=directive, label=label)
        if value.isa("Op"):
            return Term(kind="op", label=label, value=self._op(value).name)
        if value.isa("NativeCodeCall"):
            returns: Any = value.get("numReturns")
            cpp = text(value, "expression").strip()
            return Term(kind="native", label=label, value=cpp, returns=returns or 0)
        kind = next((kind for cls, kind in _CONSTRAINTS.items() if value.isa(cls)), None)
        if kind is None:
            return Term(kind="other", label=label)
        predicate = self._constraints.predicate(value)
        return Term(kind=kind, label=label, value=_constant(value), predicate=predicate)

    def _op(self, record: Record) -> model.Op:
        if record not in self._op_of:
            reader = OpReader(_dialect_of(record), self._constraints, self._origin, self._records)
            op = self._op_of[record] = reader.without_format(record)
            self._ops[op.name] = op
        return self._op_of[record]


def _constant(record: Record) -> str:
    """The C++ that makes the one value which a constraint accepts, if it is such a constraint."""
    if record.isa("ConstantProp"):
        return text(record, "value")
    if record.isa("ConstantAttr") and (attribute := child(record, "attr")):
        return text(attribute, "constBuilderCall").replace("$0", text(record, "value")).strip()
    if record.isa("EnumCase") or record.isa("EnumAttrCaseInfo"):
        return text(record, "constBuilderCall").replace("$0", str(record.get("value"))).strip()
    return ""


def _dialect_of(op: Record) -> str:
    dialect = child(op, "opDialect")
    return text(dialect, "name") if dialect else ""


def _as_tblgen_sorts(record: Record) -> str:
    """Numbers in a name compare as numbers. This order decides between equal benefits."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), record.name)
