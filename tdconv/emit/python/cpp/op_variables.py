"""What the C++ rules of an op can name: `$field`, its getters, and its one-line methods."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from tdconv.emit.python.cpp.classes import type_named
from tdconv.emit.python.cpp.conversions import convert
from tdconv.emit.python.cpp.translation import Translation
from tdconv.emit.python.cpp.translator import Environment
from tdconv.emit.python.cpp.types import (
    BOOL,
    INT64,
    OPERATION,
    REGION,
    TYPE,
    CppType,
    Integer,
    Object,
    Typed,
    is_a,
    range_of,
)
from tdconv.emit.python.scope.names import OpNames
from tdconv.emit.python.source.expressions import Expression, fill, literal
from tdconv.ods import model

_OP = Expression("op")
_ONE_LINE_METHOD = re.compile(
    r"(?<![\w:<>])((?:unsigned |long )*[\w:<>]++)\s+(\w+)\(\)"
    r"\s*(?:const\s*)?\{\s*return\s([^;{}]*);\s*\}"
)


def op_variables(
    cpp: Translation, op: model.Op, names: OpNames, subject: Expression = _OP
) -> Environment:
    def inlined(result: str, body: str, variables: Environment) -> Typed:
        return cpp.translator.declared(cpp.translator.translate(body, variables), result)

    found: dict[str, Typed | Callable[[Environment], Typed]] = {
        name: partial(inlined, result, body)
        for result, name, body in _ONE_LINE_METHOD.findall(op.cpp_declarations)
    }
    found |= dict.fromkeys(["$_op", "$_self", "getOperation"], Typed(subject, OPERATION))
    for field in op.fields:
        getter = "get" + "".join(word[:1].upper() + word[1:] for word in field.name.split("_"))
        code = fill(f"{{0}}.{names.accessor(field.name)}", subject)
        if isinstance(field, model.Attribute):
            stored = fill("{0}.properties.get({1})", subject, literal(field.name))
            attribute = Typed(stored, type_named(cpp.scope, field.constraint.storage_type))
            found[getter + "Attr"] = found["properties." + field.name] = attribute
            found["$" + field.name] = found[getter] = partial(
                _value, cpp, field, subject, code, attribute
            )
        elif isinstance(field, model.Property):
            value = Typed(code, cpp.property_type(field.constraint))
            found["$" + field.name] = found[getter] = found["properties." + field.name] = value
        elif isinstance(field, model.Operand | model.Result):
            # The getter knows the class of the value's type, and the placeholder does not.
            known = type_named(cpp.scope, field.constraint.cpp_type or "Type")
            found["$" + field.name] = Typed(code, _shaped(field, Object("Value", TYPE)))
            found[getter] = Typed(code, _shaped(field, Object("Value", known)))
        else:
            item = REGION if isinstance(field, model.Region) else Object("Block")
            found["$" + field.name] = found[getter] = Typed(code, _shaped(field, item))
    return found


def _shaped(
    field: model.Operand | model.Result | model.Region | model.Successor, item: CppType
) -> CppType:
    if field.arity == "nested":
        return range_of(range_of(item))
    return range_of(item) if field.arity == "variadic" else item


def _value(
    cpp: Translation,
    field: model.Attribute,
    op: Expression,
    getter: Expression,
    stored: Typed,
    _: Environment,
) -> Typed:
    """What the C++ getter of an attribute returns, from the Python getter or from the attribute."""
    if field.is_unit:
        return Typed(getter, BOOL)
    type = type_named(cpp.scope, field.constraint.return_type or field.constraint.storage_type)
    is_optional = field.optional and field.default is None
    if is_a(type, "Attribute", "APInt") or cpp.values.of_attribute(field.constraint).is_attribute:
        value = stored.code
        if field.default is not None:
            value = fill("{0} or {1}.FIELDS[{2}].default", value, op, literal(field.name))
        typed = Typed(value, type if is_a(type, "Attribute", "APInt") else stored.type)
    elif isinstance(type, Integer) and type.width > 1 and not type.enum:
        # Python reads a signless integer as signed, whatever C++ returns.
        typed = Typed(getter, type) if type.signed else convert(Typed(getter, INT64), type)
        if is_optional and typed.code != getter:
            typed = Typed(fill("None if {0} is None else {1}", getter, typed.code), type)
    else:
        typed = Typed(getter, type)
    return Typed(typed.code, Object("optional", typed.type)) if is_optional else typed
