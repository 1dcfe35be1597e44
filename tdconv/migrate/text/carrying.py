"""Makes, of IR on the old definitions, the IR on the new ones that means the same."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, cast

from tdconv import ir
from tdconv.diagnostics import TdconvError
from tdconv.dialects.common.constants import constant_integer
from tdconv.diff.rules import Rule
from tdconv.emit.python.scope.names import snake_case
from tdconv.ir import opdef
from tdconv.ir.builtin.base import DialectElement, Element, Parameter
from tdconv.ir.builtin.opaque import UnparsedElement
from tdconv.ir.opdef.attribute_fields import InherentField
from tdconv.migrate.migration import Migration
from tdconv.migrate.text.ruling import SIZES, NoSureRewriteError, by_rules
from tdconv.migrate.text.sites import name_of
from tdconv.ods.model.formats import Custom, Variable, walk

_CANNOT_BUILD = (TdconvError, TypeError, ValueError, AttributeError)


@cache
def _parameters(cls: Any) -> dict[str, int]:
    members = (item for base in cls.__mro__ for item in vars(base).items())
    return {name: each._index for name, each in members if isinstance(each, Parameter)}


def _is_spelled(value: object) -> bool:
    is_many = isinstance(value, tuple | list)
    return any(map(_is_spelled, cast(Any, value))) if is_many else isinstance(value, enum.Enum)


class Carrier:
    """`carried` has the new op, value, block or region of each old one.

    An op that has no sure equal is among the `failures`, and an op with no class stands for it.
    `guesses` are an op's numbers that have become enums, where only C++ knew what they stood for.
    """

    def __init__(self, migration: Migration) -> None:
        self.new = migration.new.runtime
        self.carried: dict[Any, Any] = {}
        self.failures: dict[ir.Operation, str] = {}
        self.guesses: dict[ir.Operation, list[str]] = {}
        self._migration = migration
        self._elements: dict[Element, Any] = {}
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

    def counterpart(self, old: Any) -> Any:
        return self.element(old) if isinstance(old, Element) else self.carried[old]

    def _rebuilt(self, old: Any) -> Any:
        if isinstance(old, UnparsedElement):
            return self._kept_as_text(old)
        if not isinstance(old, DialectElement):
            is_same = all(self.element(each) is each for each in old.sub_elements())
            return old if is_same else type(old).intern(*self.element(old.parameters))
        sigil = "!" if isinstance(old, ir.Type) else "#"
        name, rules = sigil + old.NAME, list[Rule]()
        for rule in self._migration.rules_for(name):
            if new_name := rule.new_name(name):
                name, rules = new_name, [*rules, rule]
        if name.startswith("!builtin."):
            return self.new.parse_type(name.removeprefix("!builtin."))
        cls: Any = (self.new.type_class if sigil == "!" else self.new.attribute_class)(name[1:])
        if cls is None and self._migration.is_gone(name):
            raise NoSureRewriteError(f"has '{old}', which is gone")
        # The attribute around an enum may have given way to the enum itself.
        attempts = old.parameters, [_case_of(each) for each in old.parameters]
        for parameters in attempts if cls and not getattr(old, "is_identified", False) else ():
            with suppress(*_CANNOT_BUILD):
                return self._built(cls, old, parameters, rules)
        if not getattr(old, "is_identified", False):
            self.element(attempts[1])  # The new side would keep as text what is gone in here.
        return self._reread(old)

    def _kept_as_text(self, old: Any) -> Any:
        if concern := self._migration.concern(name_of(old), "custom-text"):
            raise NoSureRewriteError(f"has '{old}', whose syntax is in C++, and {concern}")
        dialect = self.new.dialect(old.dialect.name)
        if dialect is None:
            return self._reread(old)
        new = type(old).get(dialect, old.mnemonic, *self.element(old.parameters[2:]))
        return self._reread(new) if new.definition and new.definition.HAS_SYNTAX else new

    def _built(self, cls: Any, old: Any, parameters: Any, rules: Sequence[Rule]) -> Any:
        places, values = _parameters(cast(Any, type(old))), self.element(parameters)
        if places == _parameters(cls) and not (rules or _is_spelled(parameters)):
            new = cls.intern(*values)
        else:
            given = {key: values[at] for key, at in places.items()}
            for rule in rules:
                renamed = {snake_case(was): snake_case(now) for was, now in rule.rename.items()}
                given = {renamed.get(key, key): each for key, each in given.items()}
                for key, text in rule.add.items():
                    is_a_copy = text.startswith("$")
                    given[snake_case(key)] = given.get(snake_case(text[1:])) if is_a_copy else text
            new = cls(**{key: each for key, each in given.items() if each is not None})
        # A parameter that has changed its kind shows only when the result is printed and read.
        is_sure = not rules and self._migration.is_unchanged(name_of(old))
        if not is_sure and self._reread(new) is not new and "distinct[" not in str(new):
            raise NoSureRewriteError(f"has '{old}', which has no equal in the new definitions")
        return new

    def _reread(self, old: Element) -> Any:
        try:
            return (self.new.parse_type if isinstance(old, ir.Type) else self.new.parse_attribute)(
                str(old)
            )
        except TdconvError:
            raise NoSureRewriteError(
                f"has '{old}', which has no equal in the new definitions"
            ) from None

    def carry(self, body: ir.Block, named: Iterable[object]) -> None:
        """`named` are the values and blocks that the text names. It may not define them all."""
        copy = ir.Block()
        for op in body.operations:
            copy._link(self._op(op), None)
        for each in named:
            if each not in self.carried:
                is_value = isinstance(each, ir.Value)
                self.carried[each] = ir.Value(self._type(each), None, 0) if is_value else ir.Block()
        # Operands come last, since a value may be used above its definition.
        for op in (inner for outer in copy.operations for inner in ir.Operation.walk(outer)):
            op._operands = tuple(self.carried[value] for value in op._operands)
            op._set_successors(self.carried[block] for block in op._successors)
        for op in self._renamed:
            with suppress(*_CANNOT_BUILD):  # It then does not read back, and is listed.
                op._add_implied()

    def _type(self, value: Any) -> ir.Type:
        """The value's type on the new side. With no equal it stays, and its ops are listed."""
        try:
            return cast(ir.Type, self.element(value.type))
        except NoSureRewriteError:
            return cast(ir.Type, value.type)

    def _op(self, old: Any) -> ir.Operation:
        regions = [self._region(region) for region in old._regions]
        try:
            self.element([value.type for value in old._operands])
            new = self._registered(
                old, ir.OperationState(successors=old._successors, regions=[*regions])
            )
        except (NoSureRewriteError, *_CANNOT_BUILD) as error:
            is_ours = isinstance(error, NoSureRewriteError)
            self.failures[old] = (
                str(error) if is_ours else "cannot be built with the new definitions"
            )
            for region in regions:
                region.owner = None
            state = ir.OperationState(
                result_types=[*map(self._type, old._results)], regions=regions
            )
            new = ir.UnregisteredOp._detached(state)._identify(old.OPERATION_NAME, self.new, None)
        self.carried[old] = new
        if new.OPERATION_NAME != old.OPERATION_NAME:
            self._renamed.append(new)
        self.carried.update(zip(old._results, new._results, strict=False))
        return new

    def _region(self, old: ir.Region) -> ir.Region:
        new = self.carried[old] = ir.Region()
        for block in old.blocks:
            copy = self.carried[block] = new.append(ir.Block([*map(self._type, block.arguments)]))
            self.carried.update(zip(block.arguments, copy.arguments, strict=True))
            for op in block.operations:
                copy._link(self._op(op), None)
        return new

    def _registered(self, old: Any, state: ir.OperationState) -> ir.Operation:
        name, fields = by_rules(old, self._migration)
        cls: Any = self.new.op_class(name)
        if isinstance(old, ir.UnregisteredOp):
            state.properties = {key: self.element(each) for key, each in old.properties.items()}
            state.attributes = {key: self.element(each) for key, each in old.attributes.items()}
            state.result_types = [self.element(value.type) for value in old._results]
            new = ir.UnregisteredOp._detached(state)._identify(name, self.new, old.raw_properties)
            new._operands = old._operands
            return new
        if cls is None:
            raise NoSureRewriteError("is gone, and no rule says what it became")
        fields = self._old_defaults(old, cls) | fields
        groups = {noun: self._lists(old, cls, fields, noun) for noun in ("operand", "result")}
        for sizes, noun in SIZES.items():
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

    def _old_defaults(self, old: Any, cls: Any) -> dict[str, Any]:
        """The defaults that the op relies on, where the new definition has others."""
        found, migration = {}, self._migration
        renamed = migration.renamed_fields(old.OPERATION_NAME)
        for field in old._inherent:
            key = renamed.get(field.name, field.name)
            after = cls.FIELDS.get(key)
            if field.name in old.properties or not isinstance(after, InherentField):
                continue
            if field.default is not None:
                if self._attribute(field.default, field, after) is not after.default:
                    found[key] = field.default
            elif texts := migration.changed_default(
                old.OPERATION_NAME, field.name, cls.OPERATION_NAME, key
            ):
                raise NoSureRewriteError(f"relies on the default of '{field.name}', which {texts}")
        return found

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
        renamed = self._migration.renamed_fields(old.OPERATION_NAME)
        old_key = next((was for was, now in renamed.items() if now == key), key)
        before, after = getattr(old, "FIELDS", {}).get(old_key), cls.FIELDS.get(key)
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
            state.properties[key] = self._from_text(value, after)
        else:
            opdef.store(state, key, stored := self._attribute(value, before, after))
            was_a_number = isinstance(value, ir.IntegerAttr) and not _has_enum(before, value)
            if was_a_number and _has_enum(after, stored) and self._is_spelled_in_cpp(old, old_key):
                self.guesses.setdefault(old, []).append(key)

    def _from_text(self, text: str, field: Any) -> Any:
        """The attribute for a rule's text, which is an attribute or the case of an enum."""
        if not text.isidentifier():
            return self.new.parse_attribute(text)
        with suppress(TdconvError):
            if field.constraint.accepts(attribute := self.new.parse_attribute(text)):
                return attribute
        return field.encode(text)

    def _is_spelled_in_cpp(self, op: ir.Operation, key: str) -> bool:
        model = self._migration.definition(self._migration.old, op.OPERATION_NAME)
        elements = walk(model.format.elements) if model and model.format else ()
        inside = walk(each for each in elements if isinstance(each, Custom))
        return any(isinstance(each, Variable) and each.name == key for each in inside)

    def _attribute(self, value: ir.Attribute, before: Any, after: Any) -> Any:
        """The same attribute, or else the one in which the new field stores the same value."""
        with suppress(NoSureRewriteError):
            same = self.element(value)
            is_kept = after.constraint is None or after.constraint.accepts(same)
            # The number of an enum's case may have moved.
            items = same if isinstance(same, ir.ArrayAttr) else [same]
            has_numbers = any(isinstance(each, ir.IntegerAttr) for each in items)
            if is_kept and not (has_numbers and _has_enum(before, value)):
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


def _has_enum(field: Any, stored: ir.Attribute) -> bool:
    return _is_spelled(_plain(field, stored))


def _case_of(value: Any) -> Any:
    is_enum = isinstance(value, DialectElement) and len(value.parameters) == 1
    return value.parameters[0] if is_enum and _is_spelled(value.parameters) else value
