"""Constraints at run time: a test, and the words for when it fails."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from tdconv import ir
from tdconv.diagnostics import TdconvError
from tdconv.ir.opdef.conversions import Conversion

_T = TypeVar("_T")
_MOST_SHOWN, _MOST_CHARACTERS = 4, 200

# What translated C++ raises where upstream's casts and accessors would have asserted.
CPP_FAULTS = (AttributeError, TypeError, LookupError, ValueError, ArithmeticError, TdconvError)


class Constraint:
    """A condition on a type, an attribute or a region. With no `test`, everything meets it."""

    __slots__ = ("summary", "test")

    def __init__(self, summary: str, test: Callable[[Any], object] | None = None) -> None:
        self.summary = summary
        self.test = test

    def accepts(self, subject: object) -> bool:
        try:
            return self.test is None or bool(self.test(subject))
        except CPP_FAULTS as fault:
            return self._may_meet(subject) and not _has_no_shape(fault)

    def _may_meet(self, subject: object) -> bool:
        """Whether the test may have asked for something that only C++ knows of a dialect."""
        return _involves_dialect(subject)


class AttributeConstraint(Constraint, Generic[_T]):
    """A constraint on an attribute whose value in Python is a `_T`."""

    __slots__ = ("conversion",)

    def __init__(
        self, summary: str, conversion: Conversion[_T], test: Callable[[Any], object] | None = None
    ) -> None:
        super().__init__(summary, test)
        self.conversion = conversion

    def _may_meet(self, subject: object) -> bool:
        try:
            self.conversion.decode(subject)
        except CPP_FAULTS:  # Then it is not even the kind of attribute that is stored.
            return False
        return super()._may_meet(subject)


def _has_no_shape(fault: Exception) -> bool:
    """Whether a test asked for the shape of a dialect's type that is known to have none."""
    if not (isinstance(fault, AttributeError) and fault.name in ("shape", "rank", "has_rank")):
        return False
    return isinstance(fault.obj, ir.DialectType) and not ir.has_interface(fault.obj, "ShapedType")


def _involves_dialect(subject: object) -> bool:
    foreign = (ir.DialectType, ir.DialectAttribute, ir.UnparsedType, ir.UnparsedAttribute)
    if isinstance(subject, (*foreign, ir.OpaqueType, ir.OpaqueAttr)):
        return True
    is_element = isinstance(subject, ir.Type | ir.Attribute)
    return is_element and any(map(_involves_dialect, subject.sub_elements()))  # type: ignore[attr-defined]


def require(op: ir.Operation, summary: str, test: Callable[[Any], object]) -> None:
    """Check a rule on a whole op. One that reaches for an absent value does not apply."""
    try:
        holds = test(op)
    except CPP_FAULTS:
        return
    if not holds:
        message = f"failed to verify that {summary}{_fields_named(op, summary)}"
        raise op.op_error(message).about(rule=summary)


def _fields_named(op: Any, summary: str) -> str:
    """The types or values of the fields that a rule's `summary` mentions, in parentheses."""
    from textwrap import shorten

    said = []
    for name in dict.fromkeys(re.findall(r"\w+", summary)):
        field: Any = op.FIELDS.get(name)
        if getattr(field, "noun", "") in ("operand", "result"):
            said += [f"{name} is '{value.type}'" for value in field.items(op)[:_MOST_SHOWN]]
        elif name in op.properties:
            said.append(f"{name} is {shorten(str(op.properties[name]), _MOST_CHARACTERS)}")
    return f" ({', '.join(said)})" if said else ""


def require_of_parameters(summary: str, test: Callable[[], object]) -> None:
    """Like `require`, for a rule on an attribute or a type."""
    try:
        holds = test()
    except CPP_FAULTS:
        return
    if not holds:
        raise ir.VerificationError(f"failed to verify that {summary}")


def require_parameter(name: str, value: object, constraint: Constraint) -> None:
    if value is not None and not constraint.accepts(value):
        raise ir.VerificationError(f"failed to verify '{name}': {constraint.summary}")
