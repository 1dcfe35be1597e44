"""The classes that C++ names in a dialect: their types, tests for them, and their members."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from tdconv import ir
from tdconv.emit.python.cpp import api
from tdconv.emit.python.cpp.conversions import as_python, try_convert
from tdconv.emit.python.cpp.types import (
    BOOL,
    UNKNOWN,
    CppType,
    Integer,
    Object,
    Typed,
    builtin_class,
    builtin_type,
    container,
    is_a,
    plain_name,
    short_name,
)
from tdconv.emit.python.scope.counterparts import returns_bool
from tdconv.emit.python.scope.index import Symbol
from tdconv.emit.python.scope.module import ModuleScope
from tdconv.emit.python.scope.names import snake_case
from tdconv.emit.python.scope.omissions import UntranslatableError
from tdconv.emit.python.source.expressions import Expression, call, fill, listed, literal


def type_named(scope: ModuleScope, cpp_type: str) -> CppType:
    name = plain_name(cpp_type)
    if name.template and (held := container(name.text, type_named(scope, name.template[0]))):
        return held
    if symbol := scope.classes.find(name.text, "type", "attribute", "enum"):
        return enum_type(symbol) if symbol.enum else Object(name.text, symbol=symbol)
    return builtin_type(cpp_type) or Object(name.text, foreign=True)


def enum_type(symbol: Symbol) -> Integer:
    assert symbol.enum
    is_signed = any(case.value < 0 for case in symbol.enum.cases)
    width = next((n for n in (8, 16, 32) if symbol.enum.width <= n), 64)
    return replace(Integer.of(width, signed=is_signed), enum=symbol)


def class_reference(scope: ModuleScope, cpp_name: str) -> str | None:
    """How the module names the Python class of a type or attribute, if there is one."""
    if symbol := scope.classes.find(cpp_name, "type", "attribute"):
        return scope.classes.reference(symbol)
    return f"ir.{short_name(cpp_name)}" if builtin_class(cpp_name) else None


def python_class(scope: ModuleScope, cpp_name: str) -> type | None:
    """The class of `tdconv.ir` that a type or attribute is an instance of, if that is known."""
    if symbol := scope.classes.find(cpp_name, "type", "attribute"):
        return ir.DialectType if symbol.kind == "type" else ir.DialectAttribute
    return builtin_class(cpp_name)


def class_test(scope: ModuleScope, cpp_name: str, subject: Expression) -> Expression:
    """`isa<cpp_name>(subject)` in Python."""
    short = short_name(cpp_name)
    last = short.rpartition("::")[2]
    if found := scope.counterparts.function(f"isa<{short}>"):
        return call(scope.counterparts.imported(found), "DIALECTS", subject)
    symbol = scope.classes.find(cpp_name, "type", "attribute")
    # By name, the test needs no import, and knows a type that was kept as text.
    if names := [*map(literal, [symbol.name] if symbol else scope.classes.covered_by(short) or ())]:
        if len(names) == 1:
            return fill("_api.name_of({0}) == {1}", subject, names[0])
        return fill("_api.name_of({0}) in {1}", subject, listed(names))
    if short in api.CLASS_TESTS:
        return fill(api.CLASS_TESTS[short], subject)
    if builtin_class(short):
        return call(scope.namespace.builtin("isinstance"), subject, f"ir.{short}")
    if enum := scope.classes.find(cpp_name.removesuffix("Attr"), "enum"):
        return call("_api.is_case", subject, scope.classes.reference(enum))
    if short in api.BUILTIN_INTERFACES:
        return call("ir.has_interface", subject, literal(short))
    is_interface = last in (*scope.index.interfaces, *scope.dialect.interfaces)
    # This test accepts what may gain the interface at run time, which only a verifier can afford.
    if (is_interface or last.endswith(("Interface", "Trait"))) and not scope.is_for_patterns:
        owner = short.rpartition("::")[0].rpartition("::")[2].lower()
        return call("_api.implements", subject, literal(last), literal(owner))
    raise UntranslatableError(f"a counterpart of {short}")


def construct(scope: ModuleScope, cpp_name: str, given: Sequence[Typed]) -> Typed | None:
    """`cpp_name::get(given)` for a dialect's type or attribute."""
    arguments = [each for each in given if not is_a(each.type, "MLIRContext")]
    if symbol := scope.classes.find(cpp_name, "type", "attribute"):
        is_printable = not scope.counterparts.is_kept_as_text(symbol)
        members = symbol.members[: len(arguments)]
        if (
            is_printable
            and len(members) == len(arguments)
            and {*dict(members)} >= {*symbol.required}
        ):
            keywords = (
                f"{accessor}={as_python(try_convert(value, type_named(scope, type)) or value)}"
                for (_, accessor), type, value in zip(
                    members, symbol.member_types, arguments, strict=False
                )
            )
            return Typed(
                call(scope.classes.reference(symbol), *keywords), type_named(scope, cpp_name)
            )
    elif (enum := scope.classes.find(cpp_name.removesuffix("Attr"), "enum")) and len(
        arguments
    ) == 1:
        conversion = call("opdef.conversions.integer_enum", scope.classes.reference(enum))
        return Typed(call(f"{conversion}.encode", arguments[0]), Object("IntegerAttr"))
    return None


def member(scope: ModuleScope, owner: Typed, name: str, given: Sequence[Typed]) -> Typed | None:
    """A parameter of a dialect's type or attribute, or a member of its counterpart."""
    if not isinstance(owner.type, Object):
        return None
    if (symbol := owner.type.symbol) is None:
        enum = owner.type.foreign and scope.classes.find(
            owner.type.name.removesuffix("Attr"), "enum"
        )
        if enum and name == "getValue":  # An enum that is stored as its number.
            return Typed(fill("{0}.unsigned_value", owner.code), enum_type(enum))
        return None
    wanted = snake_case(name).removeprefix("get_")
    is_kept_as_text = scope.counterparts.is_kept_as_text(symbol)
    for (parameter, accessor), cpp_type in zip(symbol.members, symbol.member_types, strict=True):
        if snake_case(parameter) == wanted and not given and not is_kept_as_text:
            type = type_named(scope, cpp_type)
            # An `APInt` parameter is a Python int, which has lost its width.
            type = UNKNOWN if is_a(type, "APInt") else type
            return Typed(fill(f"{{0}}.{accessor}", owner.code), type)
    found = next((f for f in scope.counterparts.classes_of(symbol) if f.defines(wanted)), None)
    if found is None:
        return None
    code, defined = fill(f"{{0}}.{wanted}", owner.code), getattr(found.value, wanted)
    code = call(code, *map(as_python, given)) if callable(defined) else code
    return Typed(code, BOOL if returns_bool(defined) else UNKNOWN)
