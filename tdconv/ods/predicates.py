"""What the C++ of a predicate mentions."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from tdconv.ods import cpp, model

_CLASS_TESTS = ("isa", "hasTrait", "hasPromiseOrImplementsInterface")


def cpp_texts(predicate: model.Predicate) -> Iterator[str]:
    match predicate:
        case model.CppCondition(text):
            yield text
        case model.AllOf(children) | model.AnyOf(children):
            yield from (text for child in children for text in cpp_texts(child))
        case model.Not(child):
            yield from cpp_texts(child)
        case model.Wrapped(prefix, child, suffix):
            yield from (f"{prefix}true{suffix}", *cpp_texts(child))


def _nodes(node: object) -> Iterator[object]:
    yield node
    for child in node if isinstance(node, tuple) else ():
        yield from _nodes(child)


def _all_nodes(predicate: model.Predicate) -> Iterator[object]:
    for text in cpp_texts(predicate):
        with contextlib.suppress(cpp.UnreadableCppError):
            yield from _nodes(cpp.parse_cpp(text))


def placeholders(predicate: model.Predicate) -> set[str]:
    """The names after a `$`, such as those of an op's fields."""
    names = (node.text for node in _all_nodes(predicate) if isinstance(node, cpp.Name))
    return {name[1:] for name in names if name.startswith("$")}


def tested_classes(predicate: model.Predicate, *, only_of_self: bool = False) -> list[str]:
    """The classes, interfaces and traits that it tests a type or an attribute for."""
    found: list[str] = []
    for node in _all_nodes(predicate):
        match node:
            case cpp.Call(cpp.Member(subject, name), ()) | cpp.Call(cpp.Name() as name, (subject,)):
                if name.last in _CLASS_TESTS and not (
                    only_of_self and subject != cpp.Name("$_self")
                ):
                    found += name.template
    return found
