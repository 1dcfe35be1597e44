"""The tokens that each element of an op's format starts with, printed and parsed.

A start is a keyword, punctuation, a sigil (`%`, `^`, `@`, `#`, `!`, `"`) or a class below.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from tdconv.ods.format.bindings import printed_in_group
from tdconv.ods.format.parse import is_keyword
from tdconv.ods.model import (
    Attribute,
    Enum,
    Op,
    Operand,
    Property,
    PropertyConstraint,
    Region,
    Result,
)
from tdconv.ods.model import formats as f

INTEGER = "<integer>"
TYPE = "<type>"
ATTRIBUTE = "<attribute>"
UNKNOWN = "<unknown>"
# Among what an element prints: nothing at all.
NOTHING = "<nothing>"

Starts = frozenset[str]

_TYPE_WORD = re.compile(
    r"[su]?i\d+|b?f\d+(E\w+)?|tf32|index|none|token|memref|tensor|vector|complex|tuple"
)
_ATTRIBUTE_WORDS = {"true", "false", "unit", "dense", "dense_resource", "sparse", "loc"}
_ATTRIBUTE_STARTS = {"@", "#", '"', "[", "{", "-", "affine_map", "affine_set", INTEGER, TYPE}
_STARTS_BY_STORAGE = {
    "mlir::ArrayAttr": "[",
    "mlir::StringAttr": '"',
    "mlir::SymbolRefAttr": "@",
}
_PRINTED_BY_STORAGE = {
    **_STARTS_BY_STORAGE,
    "mlir::FlatSymbolRefAttr": "@",
    "mlir::IntegerAttr": INTEGER,
    "mlir::FloatAttr": INTEGER,
    "mlir::TypeAttr": TYPE,
    "mlir::DictionaryAttr": "{",
}


def _covers(wide: str, narrow: str) -> bool:
    if wide == TYPE:
        return narrow in ("(", "!") or _TYPE_WORD.fullmatch(narrow) is not None
    if wide == ATTRIBUTE:
        return narrow in _ATTRIBUTE_STARTS or narrow in _ATTRIBUTE_WORDS or _covers(TYPE, narrow)
    return wide == INTEGER and narrow == "-"


def clash(parsed: Iterable[str], printed: Starts) -> tuple[str, ...]:
    """Those of `parsed` that text starting with one of `printed` may match."""
    return tuple(
        start
        for start in sorted(parsed)
        if any(p in (start, UNKNOWN) or _covers(start, p) or _covers(p, start) for p in printed)
    )


def is_symbol_name(attribute: Attribute) -> bool:
    return attribute.constraint.base_name == "SymbolNameAttr"


def is_stripped(element: f.Variable, attribute: Attribute) -> bool:
    """Whether `element` writes the attribute by its own format, without its mnemonic."""
    return attribute.constraint.stripped and not (element.qualified or element.as_enum)


class Tokens:
    """The starts of the elements of one op's format."""

    def __init__(self, op: Op, enums: Mapping[str, Enum]) -> None:
        self.op = op
        self._enums = enums

    def keyword_enum(self, element: f.Variable, attribute: Attribute) -> Enum | None:
        """The enum of an attribute that `element` writes as a bare keyword."""
        constraint = attribute.constraint
        is_bare = element.as_enum or not constraint.definition
        return self._enums.get(constraint.enum or "") if is_bare else None

    def separators(self, element: f.Variable, field: Attribute | Property) -> list[str]:
        """What makes the parser look for another case after the last one of a bit enum."""
        enum = self._enums.get(field.constraint.enum or "")
        if isinstance(field, Attribute) and element.as_enum:
            is_open = bool(field.constraint.definition and enum and enum.is_joined)
        elif isinstance(field, Attribute):
            is_open = field.constraint.ends_in_value and not element.qualified
        else:
            is_open = not (field.constraint.mnemonic or (enum and enum.quoted))
        return [enum.separator.strip()] if enum and enum.is_bit_enum and is_open else []

    def parsed(self, element: f.Element) -> Starts:
        """What makes the parser decide that the optional `element` is there."""
        if isinstance(element, f.Literal):
            return frozenset([element.text])
        field = self.op.field(element.name) if isinstance(element, f.Variable) else None
        if isinstance(field, Attribute) and isinstance(element, f.Variable):
            return self._attribute_starts(element, field, _STARTS_BY_STORAGE)
        if isinstance(element, f.Custom) and not isinstance(element, f.KnownCustom):
            return frozenset()
        return self.printed([element], frozenset()) - {UNKNOWN}

    def printed(self, elements: Iterable[f.Element], after: Starts) -> Starts:
        """How the text of `elements` may start, when text that starts with `after` follows."""
        starts: set[str] = set()
        for element in elements:
            own = self._printed(element)
            starts |= own - {NOTHING}
            if NOTHING not in own:
                return frozenset(starts)
        return frozenset(starts | after)

    def _printed(self, element: f.Element) -> set[str]:
        nothing = frozenset([NOTHING])
        match element:
            case f.Literal():
                return {element.text}
            case f.Whitespace():
                return {NOTHING}
            case f.AttrDict():
                return {"attributes" if element.with_keyword else "{", NOTHING}
            case f.PropDict():
                return {"<", NOTHING}
            case f.FunctionalType():
                return {"("}
            case f.Everything():
                sigil = {"operands": "%", "regions": "{"}.get(element.of, "^")
                return {sigil, NOTHING} if self.may_be_empty(element) else {sigil}
            case f.TypeOf():
                return self._type_starts(element)
            case f.Variable():
                return self._variable_starts(element)
            case f.OptionalGroup():
                then = printed_in_group(self.op, element, element.then)
                otherwise = printed_in_group(self.op, element, element.otherwise)
                first_is_there = element.first is element.anchor_element
                taken = self.printed(then[:1], frozenset()) if first_is_there else None
                return {*(taken or self.printed(then, nothing)), *self.printed(otherwise, nothing)}
            case f.KnownCustom():
                return {start or NOTHING for start in element.starts}
            case f.Expansion():
                return set(self.printed(element.elements, nothing))
            case f.OIList():
                return {NOTHING, *(clause.keyword.text for clause in element.clauses)}
        return {UNKNOWN}

    def may_be_empty(self, subject: f.Element) -> bool:
        """Whether an operand, result, region or successor, or all of a kind, may be none."""
        if isinstance(subject, f.Everything):
            return all(field.arity != "single" for field in getattr(self.op, subject.of))
        field = self.op.field(subject.name) if isinstance(subject, f.Variable) else None
        return not isinstance(field, Attribute | Property | None) and field.arity != "single"

    def _type_starts(self, element: f.TypeOf) -> set[str]:
        subject = element.subject
        field = self.op.field(subject.name) if isinstance(subject, f.Variable) else None
        nested = isinstance(field, Operand | Result) and field.arity == "nested"
        starts = {"("} if nested else {TYPE}
        return starts | {NOTHING} if self.may_be_empty(subject) else starts

    def _variable_starts(self, element: f.Variable) -> set[str]:
        field = self.op.field(element.name)
        if isinstance(field, Attribute):
            if is_stripped(element, field):
                return {UNKNOWN if field.constraint.definition else "["}
            return set(self._attribute_starts(element, field, _PRINTED_BY_STORAGE))
        if isinstance(field, Property):
            return self._property_starts(field.constraint)
        if isinstance(field, Operand):
            starts = {"(" if field.arity == "nested" else "%"}
        else:
            starts = {"{" if isinstance(field, Region) else "^"}
        return starts | {NOTHING} if self.may_be_empty(element) else starts

    def _attribute_starts(
        self, element: f.Variable, attribute: Attribute, by_storage: Mapping[str, str]
    ) -> Starts:
        if enum := self.keyword_enum(element, attribute):
            return frozenset(['"', *(c.spelling for c in enum.cases if is_keyword(c.spelling))])
        if is_symbol_name(attribute):
            return frozenset("@")
        return frozenset([by_storage.get(attribute.constraint.storage_type, ATTRIBUTE)])

    def _property_starts(self, constraint: PropertyConstraint) -> set[str]:
        match constraint.holds:
            case "integer" | "bool":
                return {INTEGER, "true", "false"}
            case "unit":
                return {"unit", "unit_absent"}
            case "string":
                return {'"'}
            case "array" | "integer-array":
                return {"["}
            case "optional" if constraint.element and constraint.delegated:
                return {"none", *self._property_starts(constraint.element)}
            case "optional":
                return {"none", "some"}
            case "enum" if constraint.mnemonic:
                return {constraint.mnemonic}
            case "enum" if enum := self._enums.get(constraint.enum or ""):
                return {'"', *(c.spelling for c in enum.cases if is_keyword(c.spelling))}
        return {UNKNOWN}
