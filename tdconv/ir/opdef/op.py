"""The base of generated op classes and of their counterparts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import wraps
from operator import attrgetter
from typing import Any, ClassVar

from tdconv import ir
from tdconv.ir.opdef import building, interfaces, traits
from tdconv.ir.opdef.attribute_fields import InherentField
from tdconv.ir.opdef.value_fields import Field, Layout, ListField

_NOUNS = ("operand", "result", "region", "successor")
_SIZES = {
    "operand": ("AttrSizedOperandSegments", "operandSegmentSizes"),
    "result": ("AttrSizedResultSegments", "resultSegmentSizes"),
}
#: How many verified combinations of types and attributes a class keeps.
_REMEMBERED = 1024
_type = attrgetter("type")


class Op(ir.Operation):
    """An op whose class declares its parts as fields, in the order of its definition."""

    __slots__ = ()

    #: Every field, by the name that the definition gives it.
    FIELDS: ClassVar[dict[str, Field]] = {}
    #: The ops that may hold this one; empty if any may.
    PARENTS: ClassVar[tuple[str, ...]] = ()
    #: One of these must be around this op, at any depth; empty if none need be.
    ANCESTORS: ClassVar[tuple[str, ...]] = ()
    #: `PARENTS`, or else `ANCESTORS`: the ops that this one is valid directly inside.
    HOLDERS: ClassVar[tuple[str, ...]] = ()
    #: The op that ends each region, and that the custom form leaves out.
    IMPLICIT_TERMINATOR: ClassVar[str | None] = None
    #: The C++ that the custom form needs and that has no counterpart.
    MISSING_SYNTAX: ClassVar[str | None] = None

    #: The interfaces whose usual check does not hold for this op.
    UNCHECKED_INTERFACES: ClassVar[frozenset[str]] = frozenset()

    _layouts: ClassVar[dict[str, Layout]]
    _inherent: ClassVar[tuple[InherentField[Any], ...]]
    _always_stored: ClassVar[tuple[InherentField[Any], ...]]
    _RULES: ClassVar[Sequence[interfaces.Rule]] = ()
    _has_sizes: ClassVar[bool]  # whether a property says how its values are grouped
    _verified: ClassVar[set[tuple[object, ...]]]
    _verified_types: ClassVar[set[tuple[object, ...]]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "OPERATION_NAME" not in vars(cls):
            for name, member in vars(cls).items():
                if isinstance(member, property) and member.fget and not name.startswith("_"):
                    setattr(cls, name, member.getter(_freezing_lists(member.fget)))
            return
        fields = [value for value in vars(cls).values() if isinstance(value, Field)]
        cls.FIELDS = {field.name: field for field in fields}
        cls._inherent = tuple(field for field in fields if isinstance(field, InherentField))
        cls._always_stored = tuple(field for field in cls._inherent if not field.optional)
        cls.HOLDERS = cls.PARENTS or cls.ANCESTORS
        cls._verified, cls._verified_types = set(), set()
        checked = cls.TRAITS - cls.UNCHECKED_INTERFACES
        cls._RULES, cls._LATE_RULES = (
            [rule for name, rule in rules.items() if name in checked]
            for rules in (interfaces.RULES, interfaces.LATE_RULES)
        )
        cls._layouts = {}
        inherent = [field.name for field in cls._inherent]
        lists: dict[str, list[ListField[Any]]] = {noun: [] for noun in _NOUNS}
        for field in fields:
            if isinstance(field, ListField):
                lists[field.noun].append(field)
        for noun, members in lists.items():
            trait, name = _SIZES.get(noun, ("", ""))
            inherent += [name] if trait in cls.TRAITS else []
            cls._layouts[noun] = Layout(noun, members, name if trait in cls.TRAITS else None)
        cls.INHERENT = frozenset(inherent)
        is_nested = any(field.arity == "nested" for field in cls._layouts["operand"].fields)
        cls._has_sizes = is_nested or any(each.sizes_name for each in cls._layouts.values())
        building.excuse_result_types(cls.__init__)

    @classmethod
    def missing_syntax(cls) -> str:
        if cls.MISSING_SYNTAX is None:
            return super().missing_syntax()
        return f"has no custom form here, for want of {cls.MISSING_SYNTAX}; use the generic form"

    @classmethod
    def infer_result_types(cls, state: ir.OperationState) -> Sequence[ir.Type]:
        """The result types of an op with these operands, properties and regions."""
        if any(field.arity == "single" for field in cls._layouts["result"].fields):
            keyword = "result_type" if len(cls._layouts["result"].fields) == 1 else "result_types"
            raise TypeError(f"'{cls.OPERATION_NAME}' cannot infer its result: pass {keyword}=")
        return ()

    @classmethod
    def populate_defaults(cls, properties: dict[str, ir.Attribute]) -> None:
        for field in cls._always_stored:
            field.populate(properties)
        if cls._has_sizes and cls.USES_PROPERTIES:
            for layout in cls._layouts.values():
                if layout.sizes_name and layout.sizes_name not in properties:
                    properties[layout.sizes_name] = ir.DenseI32ArrayAttr.get(
                        [0] * len(layout.fields)
                    )

    def _set_inherent(self, name: str, value: object) -> None:
        if isinstance(field := self.FIELDS.get(name), InherentField):
            field.__set__(self, value)
        else:
            super()._set_inherent(name, value)

    def _restore_defaults(self) -> bool:
        count = len(self.properties)
        for field in self._always_stored:
            if field.name not in self.properties:
                field.populate(self.properties)
        return len(self.properties) > count

    def verify_definition(self) -> None:
        self._verify_signature()
        self.verify_rules()
        if self._regions:
            self._layouts["region"].verify(self)
            traits.verify_region_traits(self)
        if self.PARENTS:
            traits.verify_parent(self)
        if self.ANCESTORS:
            traits.verify_ancestor(self)
        for rule in self._RULES:
            rule(self)

    def _verify_signature(self) -> None:
        """The checks that see only types and attributes, which many ops of a class share."""
        signature = (
            *map(_type, self._operands),
            len(self._successors),
            *map(_type, self._results),
            len(self._regions),
            *self.properties.items(),
        )
        if signature in self._verified:
            return
        if self._restore_defaults():
            self._verify_signature()
            return
        for name in self.properties.keys() - self.INHERENT:
            raise self.op_error(f"has no property '{name}'")
        for field in self._inherent:
            field.verify(self)
        # Ops that differ only in an attribute, such as constants, share the checks of their types.
        types = signature[: len(signature) - len(self.properties)]
        if self._has_sizes or types not in self._verified_types:
            for layout in self._layouts.values():
                if layout.noun != "region" or not self._regions:
                    layout.verify(self)
            traits.verify_type_traits(self)
        self._verify_type_rules()
        if len(self._verified) >= _REMEMBERED:
            self._verified.clear()
            self._verified_types.clear()
        self._verified.add(signature)
        self._verified_types.add(types)

    def verify_rules(self) -> None:
        """Check the conditions on the whole op that may depend on anything."""

    def _verify_type_rules(self) -> None:
        """Check those that the generator has shown to depend only on types and attributes."""


def _freezing_lists(getter: Callable[[Op], object]) -> Callable[[Op], object]:
    """A list that a counterpart's property computes is a copy, where an edit would be lost."""

    @wraps(getter)
    def get(op: Op) -> object:
        value = getter(op)
        return ir.ReadOnlyList(value) if type(value) is list else value

    return get


def named_results(op: Op, *names: str) -> list[tuple[ir.Value, str]]:
    """For `result_names`: the first value of each result field with its name, in order."""
    groups = zip(op._layouts["result"].split(op), names, strict=True)
    return [(results[0], name) for results, name in groups if results]


def set_operands(cls: type[Op], state: ir.OperationState, **groups: Any) -> None:
    """Give `state` its operands by accessor name, with their sizes. The rest are empty."""
    layout = cls._layouts["operand"]
    ordered = []
    for field in layout.fields:
        group = groups.pop(field.accessor, None)
        if sizes_name := getattr(field, "sizes", None):
            group, state.properties[sizes_name] = building.segments(*group or ())
        ordered.append(group)
    for accessor, group in groups.items():
        if building.operands(group):
            raise ir.VerificationError(f"'{cls.OPERATION_NAME}' has no operand '{accessor}' here")
    state.operands, sizes = building.concatenate(layout.checked(ordered))
    if layout.sizes_name:
        state.properties[layout.sizes_name] = sizes


def grouped(cls: type[Op], *groups: Any) -> list[list[ir.Value]]:
    """The values of each of the operands of `cls`, which must be as many as each may have."""
    return cls._layouts["operand"].checked(groups)


def flat_operands(cls: type[Op], *groups: Any) -> list[ir.Value]:
    return [value for values in cls._layouts["operand"].checked(groups) for value in values]


def result_groups(cls: type[Op], types: Sequence[Any]) -> tuple[list[ir.Type], ir.Attribute]:
    """Result types given as a type, a list or None for each result: flat, and their sizes."""
    if len(types) != len(cls._layouts["result"].fields):
        raise TypeError(f"'{cls.OPERATION_NAME}' takes one entry of result_types for each result")
    return building.concatenate([t] if isinstance(t, ir.Type) else list(t or ()) for t in types)
