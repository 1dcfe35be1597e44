"""Op definitions."""

from __future__ import annotations

from functools import cached_property
from typing import Literal

from tdconv.ods.model.constraints import (
    AttributeConstraint,
    Constraint,
    Predicate,
    PropertyConstraint,
    TypeConstraint,
)
from tdconv.ods.model.formats import Format, FormatError
from tdconv.ods.model.node import Location, Node, Unknown, Variant

Arity = Literal["single", "optional", "variadic", "nested"]
PropertiesSyntax = Literal["dictionary", "keyed", "cpp"]


class Field(Variant, frozen=True, kw_only=True):
    """An argument, result, region or successor.

    One that the definition leaves without a name gets one here, and is not `named`.
    """

    name: str
    location: Location
    named: bool = True
    summary: str = ""


class Operand(Field, frozen=True, kw_only=True, tag="operand"):
    """`sizes_attribute` holds the lengths of the inner lists of a nested operand."""

    constraint: TypeConstraint
    arity: Arity = "single"
    sizes_attribute: str | None = None
    effects: tuple[str, ...] = ()


class Result(Field, frozen=True, kw_only=True, tag="result"):
    constraint: TypeConstraint
    arity: Arity = "single"
    effects: tuple[str, ...] = ()


class Attribute(Field, frozen=True, kw_only=True, tag="attribute"):
    """An inherent attribute. `default` is C++; it is stored in the op unless `optional`."""

    constraint: AttributeConstraint
    optional: bool = False
    default: str | None = None

    @property
    def required(self) -> bool:
        return not self.optional and self.default is None

    @property
    def is_unit(self) -> bool:
        return self.constraint.storage_type == "mlir::UnitAttr"


class Property(Field, frozen=True, kw_only=True, tag="property"):
    """An inherent value that C++ does not store as an attribute. `default` is C++."""

    constraint: PropertyConstraint
    default: str | None = None

    @property
    def required(self) -> bool:
        return self.default is None

    @property
    def is_unit(self) -> bool:
        return self.constraint.holds == "unit"


class Region(Field, frozen=True, kw_only=True, tag="region"):
    constraint: Constraint
    arity: Arity = "single"


class Successor(Field, frozen=True, kw_only=True, tag="successor"):
    arity: Arity = "single"


Argument = Operand | Attribute | Property
AnyField = Operand | Attribute | Property | Result | Region | Successor


class Trait(Node, frozen=True):
    """A C++ trait or interface, without its namespace, and its template arguments."""

    name: str
    parameters: tuple[str, ...] = ()


class Rule(Variant, frozen=True, kw_only=True):
    """A condition on a whole op, attribute or type."""

    summary: str
    predicate: Predicate


class Condition(Rule, frozen=True, kw_only=True, tag="condition"):
    pass


class SameTypes(Rule, frozen=True, kw_only=True, tag="same-types"):
    names: tuple[str, ...]


class DerivedType(Rule, frozen=True, kw_only=True, tag="derived-type"):
    """The type of `target` is the C++ `transformer` applied to the type of `source`."""

    source: str
    target: str
    transformer: str


class MixedList(Node, frozen=True):
    """A variadic operand and an array attribute that are one list of values and integers."""

    dynamic: str
    static: str


class CppBuilder(Node, frozen=True):
    """A builder that the definition adds: its parameter types and its body, if it gives one."""

    parameter_types: tuple[str, ...]
    body: str = ""


class Op(Node, frozen=True, kw_only=True, dict=True):
    """An op. `name` starts with the dialect's, and `record` is the name of its `def`.

    `effects` are the memory effects declared on the whole op; `declares_no_effects` says that a
    trait such as `Pure` lists none. `sees_type_inference` says that
    `InferTypeOpInterface.td` is included, without which mlir-tblgen infers no result type.
    `llvm_intrinsics` are those that its `llvmBuilder` names, such as `nvvm_barrier0`.
    `properties_syntax` says what `prop-dict` prints: `<{n = 1 : i32}>`, `<n = 1, flag>`, or what
    the op's own C++ does. With `strict_properties`, `attr-dict` holds no inherent attribute.
    """

    name: str
    record: str
    cpp_name: str
    location: Location
    summary: str = ""
    description: str = ""
    description_location: Location | None = None
    arguments: tuple[Argument, ...] = ()
    results: tuple[Result, ...] = ()
    regions: tuple[Region, ...] = ()
    successors: tuple[Successor, ...] = ()
    derived_attributes: tuple[str, ...] = ()
    traits: tuple[Trait, ...] = ()
    rules: tuple[Condition | SameTypes | DerivedType, ...] = ()
    effects: tuple[str, ...] = ()
    declares_no_effects: bool = False
    #: Those effects that have a resource, stage or range of their own. None in an older model.
    qualified_effects: tuple[str, ...] | None = None
    mixed_lists: tuple[MixedList, ...] = ()
    format: Format | None = None
    default_dialect: str | None = None
    has_cpp_syntax: bool = False
    has_cpp_verifier: bool = False
    has_folder: bool = False
    #: The last class that its `def` names.
    tablegen_class: str = ""
    #: The traits and interfaces that may check the op in C++ of their own.
    verifying_traits: tuple[str, ...] = ()
    sees_type_inference: bool = False
    skips_default_builders: bool = False
    cpp_builders: tuple[CppBuilder, ...] = ()
    cpp_declarations: str = ""
    cpp_definitions: str = ""
    #: The C++ that translates it to LLVM IR. None if its TableGen class has no such field.
    llvm_builder: str | None = None
    llvm_intrinsics: tuple[str, ...] = ()
    properties_syntax: PropertiesSyntax = "dictionary"
    strict_properties: bool = False
    #: Why the strict properties that its dialect only inherits were set aside, if for this op.
    fault_if_strict: FormatError | None = None
    unknown: tuple[Unknown, ...] = ()

    @property
    def dialect(self) -> str:
        return self.name.partition(".")[0]

    @property
    def class_name(self) -> str:
        return self.cpp_name.rpartition("::")[2]

    @cached_property
    def operands(self) -> tuple[Operand, ...]:
        return tuple(a for a in self.arguments if isinstance(a, Operand))

    @cached_property
    def attributes(self) -> tuple[Attribute, ...]:
        return tuple(a for a in self.arguments if isinstance(a, Attribute))

    @cached_property
    def properties(self) -> tuple[Property, ...]:
        return tuple(a for a in self.arguments if isinstance(a, Property))

    @cached_property
    def fields(self) -> tuple[AnyField, ...]:
        return (*self.arguments, *self.results, *self.regions, *self.successors)

    @cached_property
    def _fields_by_name(self) -> dict[str, AnyField]:
        return {field.name: field for field in reversed(self.fields)}

    @cached_property
    def _traits_by_name(self) -> dict[str, Trait]:
        return {trait.name: trait for trait in reversed(self.traits)}

    def field(self, name: str) -> AnyField | None:
        return self._fields_by_name.get(name)

    def trait(self, name: str) -> Trait | None:
        return self._traits_by_name.get(name)

    def has_trait(self, name: str) -> bool:
        return name in self._traits_by_name
