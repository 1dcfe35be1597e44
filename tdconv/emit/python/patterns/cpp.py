"""The C++ of patterns, which also looks at values and their ops, and builds ops."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv.emit.python.cpp import overloads
from tdconv.emit.python.cpp.classes import type_named
from tdconv.emit.python.cpp.conversions import as_python, try_convert
from tdconv.emit.python.cpp.op_variables import op_variables
from tdconv.emit.python.cpp.translation import Translation
from tdconv.emit.python.cpp.translator import (
    CASTS,
    CHECKED_CASTS,
    Environment,
    Translator,
)
from tdconv.emit.python.cpp.types import (
    BOOL,
    NULL,
    TYPE,
    UNKNOWN,
    CppType,
    Object,
    Typed,
    is_a,
    plain_name,
    range_of,
)
from tdconv.emit.python.patterns.ops import Ops
from tdconv.emit.python.scope.names import op_names
from tdconv.emit.python.source.expressions import Expression, any_of, call, fill, literal
from tdconv.ods import cpp, model
from tdconv.rewrite.drr import MATCHERS

VALUE = Object("Value", TYPE)
REWRITER = Typed(Expression("rewriter"), Object("Builder"))

# As in `cpp/api.py`. `tests/rewrite/test_against_cpp.py` compares them with the C++.
_USES = {
    "bool hasOneUse()": "_drr.use_count({0}) == 1",
    "bool use_empty()": "_drr.use_count({0}) == 0",
    "Location getLoc()": "_drr.location_of({0})",
}
_METHODS = {
    "Value": {
        **_USES,
        "Operation getDefiningOp()": "{0}.defining_op",
        "Operation getOwner()": "{0}.owner",
    },
    "Operation": {
        **_USES,
        "Value getResult()": "{0}.result",
        "bool hasAttr(StringRef)": "{1} in ir.all_attributes({0})",
        "Attribute getAttr(StringRef)": "ir.all_attributes({0}).get({1})",
        "void setAttr(StringRef, Attribute)": "_drr.set_attribute({0}, {1}, {2})",
    },
}
_KINDS_OF_VALUE = ("BlockArgument", "OpResult")


def typed_op(op: model.Op) -> Object:
    return Object("Operation", Object(op.name))


class PatternTranslator(Translator):
    """`home` is the dialect of the op that the pattern in hand matches."""

    item_name = "each"

    def __init__(self, translation: Translation, ops: Ops) -> None:
        super().__init__(translation.scope)
        self.home = ""
        self._translation = translation
        self._ops = ops

    def by_name(self, record: str, given: Sequence[Typed]) -> Typed | None:
        """A counterpart may stand for a whole constraint or native call, by its record's name."""
        has_one = self._scope.counterparts.function(record)
        return self._counterpart(record, given) if has_one else None

    def _counterpart(self, cpp_name: str, given: Sequence[Typed]) -> Typed:
        passed = [each._replace(type=UNKNOWN) if each == REWRITER else each for each in given]
        return super()._counterpart(cpp_name, passed)

    def _function(self, name: cpp.Name, given: Sequence[Typed], variables: Environment) -> Typed:
        plain = plain_name(name.text).text
        if self._scope.counterparts.function(name.text):
            return super()._function(name, given, variables)
        if plain in MATCHERS and not given:
            return Typed(fill("_drr.MATCHERS[{0}]", literal(plain)), UNKNOWN)
        if plain == "matchPattern" and len(given) == 2:
            return Typed(call("_drr.matches", *map(as_python, given)), BOOL)
        if name.last == "create" and given[:1] == [REWRITER]:
            return self._create(name.scope, given[1:])
        return super()._function(name, given, variables)

    def _method(self, owner: Typed, name: cpp.Name, given: Sequence[Typed]) -> Typed:
        if owner == REWRITER and name.last == "create" and name.template:
            return self._create(name.template[0], given)
        if name.last == "getDefiningOp" and name.template:
            op = self._method(owner, cpp.Name(name.last), given)
            return self._cast(cpp.Name("dyn_cast", name.template), op)
        for cls, table in _METHODS.items():
            if not name.template and (owner.type == UNKNOWN or is_a(owner.type, cls)):
                entries = (each for each in overloads.entries(table) if each.name == name.last)
                if found := overloads.first_that_fits(self._scope.namespace, entries, owner, given):
                    return found
        return self._getter(owner, name, given) or super()._method(owner, name, given)

    def _getter(self, owner: Typed, name: cpp.Name, given: Sequence[Typed]) -> Typed | None:
        held = owner.type.item if isinstance(owner.type, Object) else None
        if given or not (is_a(owner.type, "Operation") and isinstance(held, Object)):
            return None
        op = self._ops[held.name]
        if name.last == "getType" and [each.arity for each in op.results] == ["single"]:
            known = type_named(self._scope, op.results[0].constraint.cpp_type or "Type")
            return Typed(fill("{0}.result.type", owner.code), known)
        getters = op_variables(self._translation, op, op_names(op), owner.code)
        return self._name(name, getters) if name.last in getters else None

    def _cast(self, name: cpp.Name, value: Typed) -> Typed:
        first = plain_name(name.template[0])
        if name.last == "hasTrait" and is_a(value.type, "Operation"):
            return Typed(fill("{0} in {1}.TRAITS", literal(first.last), value.code), BOOL)
        target: CppType = VALUE
        ops = [self._ops.named_in_cpp(each, self.home) for each in name.template]
        if first.text in _KINDS_OF_VALUE and len(ops) == 1:
            classes = [f"ir.{first.text}"]
        elif all(ops) and ops[0] and not is_a(value.type, "Value"):
            classes, target = [self._ops.reference(op) for op in ops if op], typed_op(ops[0])
        else:
            return super()._cast(name, value)
        if name.last in CASTS:
            return Typed(value.code, target)
        if name.last in CHECKED_CASTS:
            return Typed(call("_drr.cast", value.code, classes[0]), target)
        return Typed(any_of(call("isinstance", value.code, cls) for cls in classes), BOOL)

    def _create(self, cpp_name: str, given: Sequence[Typed]) -> Typed:
        """Only the builders that every op has: a location, maybe the types, and the arguments."""
        op = self._ops.named_in_cpp(cpp_name, self.home)
        if op is None or op.skips_default_builders or not given:
            return self._counterpart(f"{cpp_name}::create", [REWRITER, *given])
        loc, *rest = given
        has_type = len(op.results) == 1 and bool(rest) and is_a(rest[0].type, "Type")
        type, values = (rest[0].code, rest[1:]) if has_type else (None, rest)
        fitted = [*map(self._as_argument, op.arguments, values)]
        is_whole = not any(getattr(each, "required", True) for each in op.arguments[len(values) :])
        if None in fitted or len(fitted) < len(values) or not is_whole:
            return self._counterpart(f"{cpp_name}::create", [REWRITER, *given])
        arguments = {
            f.name: each.code for f, each in zip(op.arguments, fitted, strict=False) if each
        }
        return Typed(self._ops.build(op, arguments, type, loc.code), typed_op(op))

    def _as_argument(self, field: model.Argument, value: Typed) -> Typed | None:
        if not isinstance(field, model.Operand):
            is_attribute = isinstance(field, model.Attribute) and is_a(value.type, "Attribute")
            return value if is_attribute or value.type == NULL else None
        if is_a(value.type, "Operation"):
            value = Typed(fill("{0}.result", value.code), VALUE)
        return try_convert(value, range_of(VALUE) if field.arity == "variadic" else VALUE)
