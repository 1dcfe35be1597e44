"""Reads locations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tdconv.ir.builtin.base import Parameter
from tdconv.ir.builtin.locations import FileLineColRange, Location
from tdconv.ir.builtin.spelling import integer_value

if TYPE_CHECKING:
    from tdconv.ir.parsing.parser import Parser


class ForwardLocation(Location):
    """Stands for an alias that is defined further down, until the whole file is read."""

    __slots__ = ()

    alias_name = Parameter[str](0)
    position = Parameter[int](1)


def parse_location(p: Parser, allow_forward: bool = False) -> Location:
    p.expect("loc")
    p.expect("(", "in location")
    at, name = p.position, p.token
    found: Location
    if allow_forward and name[:1] == "#" and "." not in name and name not in p._aliases:
        found = ForwardLocation.uninterned(p.advance(), at)
    else:
        found = _parse_body(p)
    p.expect(")", "in location")
    return found


def parse_specifier(p: Parser) -> Location:
    """Read the location of an op or a block argument."""
    return parse_location(p, allow_forward=True)


def _parse_body(p: Parser) -> Location:
    p._descend()
    found: Location
    if p.token[:1] == "#":
        found = p.parse_attribute_of(Location)
    elif p.token[:1] == '"':
        found = _parse_file_or_name(p)
    elif p.accept("callsite"):
        p.expect("(", "in callsite location")
        callee = _parse_body(p)
        p.expect("at", "in callsite location")
        found = Location.callsite(callee, _parse_body(p))
        p.expect(")", "in callsite location")
    elif p.accept("fused"):
        found = _parse_fused(p)
    elif p.accept("unknown"):
        found = Location.unknown()
    else:
        raise p.expected("location instance")
    p._depth -= 1
    return found


def _parse_fused(p: Parser) -> Location:
    metadata = None
    if p.accept("<"):
        metadata = p.parse_attribute()
        p.expect(">", "after fused location metadata")
    return Location.fused(p.parse_comma_separated_list(lambda: _parse_body(p), "[]"), metadata)


def _parse_number(p: Parser, what: str) -> int:
    if not p._at_integer() or integer_value(p.token) >= 2**32:
        raise p.expected(f"integer {what} number in FileLineColRange")
    return integer_value(p.advance())


def _parse_file_or_name(p: Parser) -> Location:
    text = p.parse_string()
    if p.accept("("):
        child = _parse_body(p)
        p.expect(")", "after child location of NameLoc")
        return Location.name(text, child)
    if not p.accept(":"):
        return Location.name(text)
    line = _parse_number(p, "line")
    if not p.accept(":"):
        return FileLineColRange.of_line(text, line)
    column = _parse_number(p, "column")
    if not p.accept("to"):
        return Location.file(text, line, column)
    end_line = line if p.token == ":" else _parse_number(p, "line")
    p.expect(":", "in FileLineColRange")
    return Location.file(text, line, column, end_line, _parse_number(p, "column"))
