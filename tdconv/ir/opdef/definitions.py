"""The bases of generated attribute and type classes, and the syntax that they share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, ParamSpec, Self, TypeVar

from tdconv import ir
from tdconv.ir.builtin.base import DialectElement

_P = ParamSpec("_P")
_T = TypeVar("_T")


class _Definition(DialectElement):
    __slots__ = ()

    @classmethod
    def get(cls: Callable[_P, _T], *arguments: _P.args, **keywords: _P.kwargs) -> _T:
        """The same as calling the class, under the name that upstream's bindings use."""
        return cls(*arguments, **keywords)

    @classmethod
    def intern(cls, *parameters: Any) -> Self:
        if not cls.HAS_SYNTAX:
            raise TypeError(f"'{cls.NAME}' has no counterpart to print it; parse it from text")
        return super().intern(*parameters)


class TypeDefinition(_Definition, ir.DialectType):
    __slots__ = ()


class AttributeDefinition(_Definition, ir.DialectAttribute):
    __slots__ = ()


class LocationDefinition(AttributeDefinition, ir.Location):
    """An attribute that may stand in `loc(...)`."""

    __slots__ = ()

    def print_custom(self, p: ir.Printer) -> None:
        """One with no parameters has nothing after its mnemonic."""

    def _print_nested(self, p: ir.Printer) -> None:
        p.write(p._text(self))


def struct_keys(
    p: ir.Parser,
    required: Sequence[str],
    optional: Sequence[str] = (),
    *,
    may_end_in_comma: bool = False,
) -> Iterator[str]:
    """Read `key = ..., key = ...`, yielding each key for the caller to read its value."""
    at = p.position
    unseen = {*required, *optional}
    key = p.parse_keyword() if required else p.parse_optional_keyword()
    while key is not None:
        if key not in unseen:
            raise p.error(f"duplicate or unknown struct parameter name: {key}")
        unseen.remove(key)
        p.expect("=")
        yield key
        if may_end_in_comma:
            key = p.parse_optional_keyword() if p.accept(",") else None
        else:  # With no optional key, a comma after the last one belongs to what follows.
            key = p.parse_keyword() if (unseen or optional) and p.accept(",") else None
    for name in required:
        if name in unseen:
            raise p.error(f"struct is missing required parameter: {name}", at)


def comma_writer(p: ir.Printer) -> Callable[[str], None]:
    """A function that writes its text, after a comma from the second call on."""
    separator = ""

    def write(text: str) -> None:
        nonlocal separator
        p.write(separator + text)
        separator = ", "

    return write


def self_type(p: ir.Parser) -> Any:
    """The type after the colon of the attribute being read, which must have one."""
    if p.attribute_type is None:
        raise p.error("expected the attribute to have a type")
    return p.attribute_type
