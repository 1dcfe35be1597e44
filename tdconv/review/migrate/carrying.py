"""Makes, of IR on the old definitions, the IR on the new ones that means the same."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any, cast

from tdconv import ir
from tdconv.custom.common.constants import constant_integer
from tdconv.diagnostics import TdconvError
from tdconv.ir import opdef
from tdconv.ir.builtin.base import DialectElement, Element, Parameter
from tdconv.ir.core.op_errors import error_at
from tdconv.review.migrate.rules import Rule

_SIZES = {"operandSegmentSizes": "operand", "resultSegmentSizes": "result"}
_CANNOT_BUILD = (TdconvError, TypeError, ValueError, AttributeError)


class NoSureRewriteError(TdconvError):
    """Says why something has no sure equal in the new definitions."""


@cache
def _parameters(cls: Any) -> dict[str, int]:
    members = (item for base in cls.__mro__ for item in vars(base).items())
    return {name: each._index for name, each in members if isinstance(each, Parameter)}


def _is_spelled(value: object) -> bool:
    return (
        any(map(_is_spelled, value)) if isinstance(value, tuple) else isinstance(value, enum.Enum)
    )


def _applies(rule: Rule, op: ir.Operation, fields: dict[str, Any]) -> bool:
    inside = ir.Operation.walk(op) if rule.unless_inside else ()
    is_barred = {*rule.unless} & {*fields} or any(
        each.OPERATION_NAME in rule.unless_inside for each in inside
    )
    return {*rule.when} <= {*fields} and not is_barred


class Carrier:
    """`carried` has the new op, value, block or region of each old one."""

    def __init__(self, new: ir.Dialects, rules: Sequence[Rule]) -> None:
        self.new = new
        self.carried: dict[Any, Any] = {}
        self._elements: dict[Element, Any] = {}
        self._rules = rules
        self._renamed: list[ir.Operation] = []

    def element(self, old: Any) -> Any:
        """A type or an attribute, or one of its parameters. An enum becomes its spelling."""
        if isinstance(old, tuple | list):
            return tuple(map(self.element, old))
        if not isinstance(old, Element):
            return str(old) if isinstance(old, enum.Enum) else old
        if old not in self._elements:
            self._elements[old] = None
            try:
                self._elements[old] = self._rebuilt(old)
            finally:
                if self._elements[old] is None:
                    del self._elements[old]
        return self._elements[old] or self._reread(old)  # A struct may hold itself.

    def _rebuilt(self, old: Any) -> Any:
        if not isinstance(old, DialectElement):
            is_same = all(self.element(each) is each for each in old.sub_elements())
            return old if is_same else type(old).intern(*self.element(old.parameters))
        sigil = "!" if isinstance(old, ir.Type) else "#"
        name, renamed = sigil + old.NAME, dict[str, str]()
        for rule in self._rules:
            if new_name := rule.new_name(name):
                name, renamed = new_name, renamed | rule.rename
        cls: Any = (self.new.type_class if sigil == "!" else self.new.attribute_class)(name[1:])
        # The attribute around an enum may have given way to the enum itself.
        attempts = old.parameters, [_case_of(each) for each in old.parameters]
        for parameters in attempts if cls and not getattr(old, "is_identified", False) else ():
            with suppress(*_CANNOT_BUILD):
                return self._built(cls, old, parameters, renamed)
        return self._reread(old)

    def _built(self, cls: Any, old: Any, parameters: Any, renamed: dict[str, str]) -> Any:
        places, values = _parameters(cast(Any, type(old))), self.element(parameters)
        if places == _parameters(cls) and not _is_spelled(tuple(parameters)):
            new = cls.intern(*values)
        else:
            given = {renamed.get(key, key): values[at] for key, at in places.items()}
            new = cls(**{key: each for key, each in given.items() if each is not None})
        # A parameter that has changed its kind shows only when the result is printed and read.
        if self._reread(new) is not new and "distinct[" not in str(new):
            raise NoSureRewriteError(f"'{old}' has no equal in the new definitions")
        return new

    def _reread(self, old: Element) -> Any:
        try:
            return (self.new.parse_type if isinstance(old, ir.Type) else self.new.parse_attribute)(
                str(old)
            )
        except TdconvError:
            raise NoSureRewriteError(f"'{old}' has no equal in the new definitions") from None

    def module(self, old: ir.Operation) -> ir.Operation:
        """Raises an error at the first op that has no sure rewrite."""
        self.carried, self._renamed = {}, []
        new = self._op(old)
        # Operands come last, since a value may be used above its definition.
        for op in ir.Operation.walk(new):
            op._operands = tuple(self.carried[value] for value in op._operands)
            op._set_successors(self.carried[block] for block in op._successors)
        for op in self._renamed:
            op._add_implied()
        new._file = old._file
        return new

    def _op(self, old: Any) -> ir.Operation:
        try:
            state = ir.OperationState(successors=old._successors)
            state.regions = [self._region(region) for region in old._regions]
            new = self._registered(old, state)
        except NoSureRewriteError as error:
            raise error_at(old, f"'{old.OPERATION_NAME}' op {error}") from None
        new._origin = old._origin
        self.carried[old] = new
        if new.OPERATION_NAME != old.OPERATION_NAME:
            self._renamed.append(new)
        self.carried.update(zip(old._results, new._results, strict=False))
        return new

    def _region(self, old: ir.Region) -> ir.Region:
        new = self.carried[old] = ir.Region()
        for block in old.blocks:
            types = [self.element(argument.type) for argument in block.arguments]
            copy = self.carried[block] = new.append(ir.Block(types))
            self.carried.update(zip(block.arguments, copy.arguments, strict=True))
            for op in block.operations:
                copy._link(self._op(op), None)
        return new

    def _registered(self, old: Any, state: ir.OperationState) -> ir.Operation:
        name, fields = self._by_rules(old)
        cls: Any = self.new.op_class(name)
        if isinstance(old, ir.UnregisteredOp) and cls is None:
            state.properties = {key: self.element(each) for key, each in old.properties.items()}
            state.attributes = {key: self.element(each) for key, each in old.attributes.items()}
            state.result_types = [self.element(value.type) for value in old._results]
            new = ir.UnregisteredOp._detached(state)._identify(name, self.new, old.raw_properties)
            new._operands = old._operands
            return new
        if cls is None:
            raise NoSureRewriteError("is gone, and no rule says what it became")
        groups = {noun: self._lists(old, cls, fields, noun) for noun in ("operand", "result")}
        for sizes, noun in _SIZES.items():
            if sizes in cls.INHERENT:
                state.properties[sizes] = ir.DenseI32ArrayAttr.get(map(len, groups[noun]))
        state.result_types = [self.element(v.type) for group in groups["result"] for v in group]
        for key, value in fields.items():
            self._store(old, cls, state, key, value)
        # A region that was added at the end is empty in what was written before it.
        wanted = sum(field.arity == "single" for field in cls._layouts["region"].fields)
        state.regions += [ir.Region() for _ in range(wanted - len(state.regions))]
        new = cls._detached(state)
        cls.populate_defaults(new.properties)
        new._operands = tuple(value for group in groups["operand"] for value in group)
        return new  # type: ignore[no-any-return]

    def _by_rules(self, old: Any) -> tuple[str, dict[str, Any]]:
        """The op's new name, and its lists of values and its attributes by their new names."""
        name = old.OPERATION_NAME
        fields: dict[str, Any] = {
            k: v for k, v in ir.all_attributes(old).items() if k not in _SIZES
        }
        for key, field in getattr(old, "FIELDS", {}).items():
            if getattr(field, "noun", "") in _SIZES.values() and (items := field.items(old)):
                fields[key] = list(items)
        for rule in self._rules:
            new_name = rule.new_name(name)
            if new_name and _applies(rule, old, fields):
                added = {
                    k: v.replace("$name", name.rpartition(".")[2]) for k, v in rule.add.items()
                }
                name, fields = new_name, self._changed(rule, fields, old, new_name) | added
        return name, fields

    def _changed(self, rule: Rule, fields: dict[str, Any], old: Any, name: str) -> dict[str, Any]:
        for key in rule.values.keys() & fields.keys():
            fields[key] = rule.values[key].get(str(fields[key]), fields[key])
        for result, like in rule.results.items():
            fields[result] = fields.get(like) or [*ir.Block([self.new.parse_type(like)]).arguments]
        number = fields.get(rule.typed_as_result or "")
        if isinstance(number, ir.IntegerAttr) and isinstance(
            type := old.result.type, ir.IntegerType
        ):
            with suppress(ValueError):
                fields[rule.typed_as_result or ""] = ir.IntegerAttr.get(type, number.value)
        heirs = getattr(self.new.op_class(name), "FIELDS", {})
        if rule.spread in fields and rule.spread not in heirs:
            arguments = [
                key for key, each in heirs.items() if getattr(each, "noun", "") != "result"
            ]
            values = fields.pop(rule.spread or "")
            if len(values) != len(arguments):
                raise NoSureRewriteError(
                    f"has {len(values)} operands for {len(arguments)} arguments"
                )
            fields |= {key: [value] for key, value in zip(arguments, values, strict=True)}
        return {rule.rename.get(key, key): each for key, each in fields.items() if each != ""}

    def _lists(self, old: Any, cls: Any, fields: dict[str, Any], noun: str) -> list[Sequence[Any]]:
        """Takes the values of each of the new op's operands, or results, out of `fields`."""
        after = cls._layouts[noun].fields
        before = old._layouts[noun].fields if isinstance(old, opdef.Op) else []
        lost = [f for f in before if f.name in fields and f.name not in cls.FIELDS]
        # A list that keeps its place and changes only its name is the same list.
        for field in lost if len(before) == len(after) else ():
            if (heir := after[field.position].name) not in old.FIELDS:
                fields[heir] = fields.pop(field.name)
        for field in after:
            if not isinstance(fields.get(field.name, []), list):
                raise NoSureRewriteError(f"has the attribute '{field.name}', which is now a value")
        return [fields.pop(field.name, ()) for field in after]

    def _store(self, old: Any, cls: Any, state: ir.OperationState, key: str, value: Any) -> None:
        before, after = getattr(old, "FIELDS", {}).get(key), cls.FIELDS.get(key)
        if after is None and key in old.attributes:
            state.attributes[key] = self.element(value)
        elif after is None:
            if value is not getattr(before, "default", None):
                raise NoSureRewriteError(f"has '{key}', which is gone, and no rule says where to")
        elif isinstance(value, list):  # An operand has become an attribute.
            if len(value) != 1 or (number := constant_integer(value[0])) is None:
                raise NoSureRewriteError(f"needs a constant for '{key}', which is now an attribute")
            opdef.store(
                state, key, self._attribute(ir.IntegerAttr.get(value[0].type, number), None, after)
            )
        elif isinstance(value, str):
            is_word = value.isidentifier() and value not in ("true", "false", "unit")
            state.properties[key] = (
                after.encode(value) if is_word else self.new.parse_attribute(value)
            )
        else:
            stored = self._attribute(value, before, after)
            opdef.store(state, key, stored)

    def _attribute(self, value: ir.Attribute, before: Any, after: Any) -> Any:
        """The same attribute, or else the one in which the new field stores the same value."""
        with suppress(NoSureRewriteError):
            same = self.element(value)
            is_kept = after.constraint is None or after.constraint.accepts(same)
            # The number of an enum's case may have moved.
            if is_kept and not (
                isinstance(same, ir.IntegerAttr) and _is_spelled(_plain(before, value))
            ):
                return same
        try:
            return after.encode(self.element(_plain(before, value)))
        except _CANNOT_BUILD:
            raise NoSureRewriteError(
                f"has {after.name} = {value}, which is no longer allowed"
            ) from None


def _plain(field: Any, stored: ir.Attribute) -> Any:
    """The Python value of an attribute, such as the member of an enum."""
    if field is not None:
        return field._decode(stored)
    if isinstance(stored, ir.IntegerAttr):
        return stored.value
    return _case_of(stored)


def _case_of(value: Any) -> Any:
    is_enum = isinstance(value, DialectElement) and len(value.parameters) == 1
    return value.parameters[0] if is_enum and _is_spelled(value.parameters) else value
