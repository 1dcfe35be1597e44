"""The Python side of a C++ class of types or attributes: testing for it, and making one."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv import ir
from tdconv.emit.python.cpp import api
from tdconv.emit.python.scope.module import ModuleScope
from tdconv.emit.python.scope.omissions import UntranslatableError
from tdconv.emit.python.source import expressions
from tdconv.emit.python.source.writer import quote, tuple_of


def short_name(cpp_name: str) -> str:
    return cpp_name.strip().lstrip(":").removeprefix("mlir::")


def builtin_class(cpp_name: str) -> type | None:
    """The class of `tdconv.ir` for a builtin type or attribute."""
    found = getattr(ir, short_name(cpp_name), None)
    return found if isinstance(found, type) and issubclass(found, ir.Type | ir.Attribute) else None


def class_reference(scope: ModuleScope, cpp_name: str) -> str | None:
    """How the module names the Python class of a type or attribute, if there is one."""
    if symbol := scope.classes.find(cpp_name, "type", "attribute"):
        return scope.classes.reference(symbol)
    return f"ir.{short_name(cpp_name)}" if builtin_class(cpp_name) else None


def class_test(scope: ModuleScope, cpp_name: str, subject: str) -> str:
    """`isa<cpp_name>(subject)` in Python."""
    short = short_name(cpp_name)
    last = short.rpartition("::")[2]
    # By name, the test needs no import, and knows a type that was kept as text.
    if symbol := scope.classes.find(cpp_name, "type", "attribute"):
        return f"_api.name_of({subject}) == {quote(symbol.name)}"
    if covered := scope.classes.covered_by(short):
        names = tuple_of(map(quote, covered))
        return f"_api.name_of({subject}) " + (
            f"in {names}" if covered[1:] else f"== {quote(covered[0])}"
        )
    if found := scope.counterparts.function(f"isa<{short}>"):
        return f"{scope.counterparts.imported(found)}(DIALECTS, {subject})"
    if short in api.CLASS_TESTS:
        return expressions.fill(api.CLASS_TESTS[short], [subject])
    if builtin_class(short):
        return f"{scope.namespace.builtin('isinstance')}({subject}, ir.{short})"
    if enum := scope.classes.find(cpp_name.removesuffix("Attr"), "enum"):
        return f"_api.is_case({subject}, {scope.classes.reference(enum)})"
    if short in api.BUILTIN_INTERFACES:
        return f"ir.has_interface({subject}, {quote(short)})"
    if last in (*scope.index.interfaces, *scope.dialect.interfaces) or last.endswith(
        ("Interface", "Trait")
    ):
        owner = short.rpartition("::")[0].rpartition("::")[2].lower()
        return f"_api.implements({subject}, {quote(last)}, {quote(owner)})"
    raise UntranslatableError(f"a counterpart of {short}")


def construct(scope: ModuleScope, cpp_name: str, arguments: Sequence[str]) -> str:
    """`cpp_name::get(arguments)` in Python."""
    if symbol := scope.classes.find(cpp_name, "type", "attribute"):
        given = dict(zip(symbol.members, arguments, strict=False))
        is_printable = not symbol.has_cpp_syntax or scope.counterparts.of(symbol)
        if (
            is_printable
            and len(given) == len(arguments)
            and {n for n, _ in given} >= set(symbol.required)
        ):
            spelled = (f"{accessor}={value}" for (_, accessor), value in given.items())
            return f"{scope.classes.reference(symbol)}({', '.join(spelled)})"
    elif hasattr(builtin_class(cpp_name), "get"):
        return f"ir.{short_name(cpp_name)}.get({', '.join(arguments)})"
    elif (enum := scope.classes.find(cpp_name.removesuffix("Attr"), "enum")) and len(
        arguments
    ) == 1:
        return f"opdef.conversions.integer_enum({scope.classes.reference(enum)}).encode({arguments[0]})"
    raise UntranslatableError(f"a counterpart of {short_name(cpp_name)}::get")
