"""Dialects, with their enums and their attribute and type definitions."""

from __future__ import annotations

from typing import Literal

from tdconv.ods.model.constraints import Constraint
from tdconv.ods.model.formats import Format
from tdconv.ods.model.node import Location, Node, Unknown
from tdconv.ods.model.ops import Condition, Op, Trait


class EnumCase(Node, frozen=True, kw_only=True):
    """A case. In a bit enum it is no bit, one bit, or a group of several."""

    symbol: str
    value: int
    spelling: str
    location: Location
    record: str | None = None


class Enum(Node, frozen=True, kw_only=True):
    """An integer or bit enum.

    A dialect also lists enums that it uses and another has `owned`. `is_attribute` says that
    the record is itself an attribute constraint. A bit enum's cases are joined by
    `separator`; `quoted` puts several of them in one string, and with `primary_groups` a
    group stands for its bits.
    """

    cpp_name: str
    record: str
    location: Location
    cases: tuple[EnumCase, ...]
    width: int
    summary: str = ""
    owned: bool = True
    is_attribute: bool = False
    is_bit_enum: bool = False
    separator: str = "|"
    quoted: bool = False
    primary_groups: bool = False

    @property
    def name(self) -> str:
        return self.cpp_name.rpartition("::")[2]

    @property
    def is_joined(self) -> bool:
        """Whether several cases are written as `a | b`, without quotes."""
        return self.is_bit_enum and not self.quoted


class Parameter(Node, frozen=True, kw_only=True):
    """A parameter of an attribute or type.

    `default`, `parser` and `printer` are C++, and an `optional` parameter without a
    `default` is empty when left out. `record_class` names the parameter's record, if it
    has a name, and its TableGen classes, most derived first. `is_self_type` marks the type of
    a typed attribute, which is written after a colon.
    """

    name: str
    cpp_type: str
    summary: str = ""
    optional: bool = False
    default: str | None = None
    parser: str | None = None
    printer: str | None = None
    enum: str | None = None
    constraint: Constraint | None = None
    record_class: tuple[str, ...] = ()
    is_self_type: bool = False


class Definition(Node, frozen=True, kw_only=True):
    """An attribute or type definition. `enum` is set for an attribute that wraps one."""

    defines: Literal["attribute", "type"]
    name: str
    record: str
    cpp_name: str
    location: Location
    mnemonic: str | None = None
    summary: str = ""
    description: str = ""
    description_location: Location | None = None
    parameters: tuple[Parameter, ...] = ()
    traits: tuple[Trait, ...] = ()
    #: What its `PredTypeTrait`s or `PredAttrTrait`s ask. None in an older model.
    rules: tuple[Condition, ...] | None = None
    format: Format | None = None
    enum: str | None = None
    has_cpp_syntax: bool = False
    has_cpp_verifier: bool = False
    has_mnemonic_alias: bool = False
    cpp_base: str = ""
    unknown: tuple[Unknown, ...] = ()

    @property
    def class_name(self) -> str:
        return self.cpp_name.rpartition("::")[2]

    def parameter(self, name: str) -> Parameter | None:
        return next((p for p in self.parameters if p.name == name), None)


class UnusedArgument(Node, frozen=True, kw_only=True):
    """The argument `name`, which the class or multiclass `record` never uses.

    `lost` has each op that gives it a list, such as of traits, with that list.
    """

    name: str
    record: str
    location: Location
    lost: tuple[tuple[str, str], ...] = ()


class Dialect(Node, frozen=True, kw_only=True):
    """A dialect, from all the files that were read for it.

    `dependencies` are the dialects that it declares or whose attributes and types it uses.
    The `*_in_cpp` flags say that C++ parses its types or attributes, so that it may have some
    that no definition describes. `unlisted_cases` are enum cases that no enum lists, and
    `interfaces` the type and attribute interfaces that its files include. `unknown` says which
    of its definitions could not be read at all.
    """

    name: str
    record: str
    cpp_namespace: str
    location: Location
    summary: str = ""
    description: str = ""
    dependencies: tuple[str, ...] = ()
    uses_properties: bool = True
    is_extensible: bool = False
    parses_types_in_cpp: bool = False
    parses_attributes_in_cpp: bool = False
    enums: tuple[Enum, ...] = ()
    attributes: tuple[Definition, ...] = ()
    types: tuple[Definition, ...] = ()
    ops: tuple[Op, ...] = ()
    unlisted_cases: tuple[EnumCase, ...] = ()
    interfaces: tuple[str, ...] = ()
    #: The places where C++ checks the attributes that have the dialect's name as a prefix.
    verified_places: tuple[Literal["op", "argument", "result"], ...] = ()
    unused_arguments: tuple[UnusedArgument, ...] = ()
    #: From `PythonTypeName` and `PythonAttrType`: a hint for a C++ type, and for a record's values.
    python_types: tuple[tuple[str, str], ...] = ()
    python_values: tuple[tuple[str, str], ...] = ()
    unknown: tuple[Unknown, ...] = ()

    @property
    def cpp_class(self) -> str:
        return self.record.replace("_", "")

    @property
    def members(self) -> tuple[Op | Definition, ...]:
        return (*self.ops, *self.attributes, *self.types)

    def op(self, name: str) -> Op | None:
        return next((op for op in self.ops if op.name == name), None)

    def enum(self, cpp_name: str | None) -> Enum | None:
        return next((enum for enum in self.enums if enum.cpp_name == cpp_name), None)
