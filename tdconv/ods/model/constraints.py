"""Constraints on types, attributes and properties, and the C++ predicates behind them."""

from __future__ import annotations

from typing import Literal

from tdconv.ods.model.node import Node, Variant


class CppCondition(Variant, frozen=True, tag="cpp"):
    """A C++ expression over `$_self`, or over the `$names` of an op."""

    text: str


class AllOf(Variant, frozen=True, tag="all"):
    children: tuple[Predicate, ...]


class AnyOf(Variant, frozen=True, tag="any"):
    children: tuple[Predicate, ...]


class Not(Variant, frozen=True, tag="not"):
    child: Predicate


class Wrapped(Variant, frozen=True, tag="wrapped"):
    """A predicate between two pieces of C++, such as the body of a lambda."""

    prefix: str
    child: Predicate
    suffix: str


Predicate = CppCondition | AllOf | AnyOf | Not | Wrapped

ALWAYS = AllOf(())


class Constraint(Node, frozen=True, kw_only=True):
    """A predicate with the words that describe it. `name` is None for an anonymous record."""

    name: str | None
    summary: str
    predicate: Predicate


class TypeConstraint(Constraint, frozen=True, kw_only=True):
    """The types that an operand or a result may have.

    `builder` is the C++ that makes the type, where only one type will do.
    """

    cpp_type: str
    builder: str | None = None


class AttributeConstraint(Constraint, frozen=True, kw_only=True):
    """The values that an attribute may have.

    `base_name` names the record under any `OptionalAttr` or `ConfinedAttr` around it, and
    `record_names` every named record from the outside in.
    `builder` is the C++ that makes the attribute from the plain value `$0`, and `value_type`
    the C++ that makes its type, which a format then leaves out. `definition` and `enum` are
    qualified C++ names: with both, the attribute wraps the enum; with `enum` alone, it is an
    integer. `stripped` says that a format prints the attribute without its mnemonic, and
    `ends_in_value` that no bracket then closes it.
    """

    base_name: str
    record_names: tuple[str, ...] = ()
    storage_type: str
    return_type: str
    builder: str | None = None
    value_type: str | None = None
    definition: str | None = None
    enum: str | None = None
    element: AttributeConstraint | None = None
    stripped: bool = False
    ends_in_value: bool = False


PropertyKind = Literal[
    "integer", "bool", "unit", "string", "enum", "array", "integer-array", "optional", "cpp"
]


class PropertyConstraint(Constraint, frozen=True, kw_only=True):
    """The values that a property may have.

    A `cpp` property is converted and printed by C++ of its own. An enum with a `mnemonic` is
    written `mnemonic<case>`, and is also read from the attribute `attribute_form`. An
    optional property that is `delegated` is written as its element, without `some<...>`.
    """

    holds: PropertyKind
    cpp_type: str
    element: PropertyConstraint | None = None
    enum: str | None = None
    mnemonic: str | None = None
    attribute_form: str | None = None
    stored_as_attribute_form: bool = False
    delegated: bool = False
    has_optional_parser: bool = True
