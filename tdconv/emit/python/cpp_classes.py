"""The Python side of a C++ class of types or attributes: testing for it, and making one."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv import ir
from tdconv.emit.python import cpp_api, expressions
from tdconv.emit.python.context import Context, UntranslatableError
from tdconv.emit.python.writer import quote, tuple_of


def short_name(cpp_name: str) -> str:
    return cpp_name.strip().lstrip(":").removeprefix("mlir::")


def builtin_class(cpp_name: str) -> type | None:
    """The class of `tdconv.ir` for a builtin type or attribute."""
    found = getattr(ir, short_name(cpp_name), None)
    return found if isinstance(found, type) and issubclass(found, ir.Type | ir.Attribute) else None


def class_reference(context: Context, cpp_name: str) -> str | None:
    """How the module names the Python class of a type or attribute, if there is one."""
    if symbol := context.symbol(cpp_name, "type", "attribute"):
        return context.reference(symbol)
    return f"ir.{short_name(cpp_name)}" if builtin_class(cpp_name) else None


def class_test(context: Context, cpp_name: str, subject: str) -> str:
    """`isa<cpp_name>(subject)` in Python."""
    short = short_name(cpp_name)
    last = short.rpartition("::")[2]
    # By name, the test needs no import, and knows a type that was kept as text.
    if symbol := context.symbol(cpp_name, "type", "attribute"):
        return f"_api.name_of({subject}) == {quote(symbol.name)}"
    if covered := context.covered_by(short):
        names = tuple_of(map(quote, covered))
        return f"_api.name_of({subject}) " + (
            f"in {names}" if covered[1:] else f"== {quote(covered[0])}"
        )
    if found := context.function(f"isa<{short}>"):
        return f"{context.imported(found)}(DIALECTS, {subject})"
    if short in cpp_api.CLASS_TESTS:
        return expressions.fill(cpp_api.CLASS_TESTS[short], [subject])
    if builtin_class(short):
        return f"{context.builtin('isinstance')}({subject}, ir.{short})"
    if enum := context.symbol(cpp_name.removesuffix("Attr"), "enum"):
        return f"_api.is_case({subject}, {context.reference(enum)})"
    if short in cpp_api.BUILTIN_INTERFACES:
        return f"ir.has_interface({subject}, {quote(short)})"
    if last in (*context.index.interfaces, *context.dialect.interfaces) or last.endswith(
        ("Interface", "Trait")
    ):
        owner = short.rpartition("::")[0].rpartition("::")[2].lower()
        return f"_api.implements({subject}, {quote(last)}, {quote(owner)})"
    raise UntranslatableError(f"a counterpart of {short}")


def construct(context: Context, cpp_name: str, arguments: Sequence[str]) -> str:
    """`cpp_name::get(arguments)` in Python."""
    if symbol := context.symbol(cpp_name, "type", "attribute"):
        given = dict(zip(symbol.members, arguments, strict=False))
        is_printable = not symbol.has_cpp_syntax or context.counterpart_of(symbol)
        if (
            is_printable
            and len(given) == len(arguments)
            and {n for n, _ in given} >= set(symbol.required)
        ):
            spelled = (f"{accessor}={value}" for (_, accessor), value in given.items())
            return f"{context.reference(symbol)}({', '.join(spelled)})"
    elif hasattr(builtin_class(cpp_name), "get"):
        return f"ir.{short_name(cpp_name)}.get({', '.join(arguments)})"
    elif (enum := context.symbol(cpp_name.removesuffix("Attr"), "enum")) and len(arguments) == 1:
        return f"opdef.conversions.integer_enum({context.reference(enum)}).encode({arguments[0]})"
    raise UntranslatableError(f"a counterpart of {short_name(cpp_name)}::get")
