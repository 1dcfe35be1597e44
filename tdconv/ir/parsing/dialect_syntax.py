"""Reads what starts with `!` or `#`: aliases, and the types and attributes of dialects."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from tdconv.ir.builtin.base import Attribute, DialectAttribute, DialectElement, DialectType, Type
from tdconv.ir.builtin.base import attribute_type as type_of
from tdconv.ir.builtin.opaque import (
    MNEMONIC,
    OpaqueAttr,
    OpaqueType,
    UnparsedAttribute,
    UnparsedType,
)
from tdconv.ir.core.dialect import Dialect
from tdconv.ir.parsing.scanner import STRING

if TYPE_CHECKING:
    from tdconv.ir.parsing.parser import Parser

_BRACKET = re.compile(rf'{STRING}|->|[-<>\[\](){{}}"]')
_CLOSERS = {"<": ">", "[": "]", "(": ")", "{": "}"}
# What cannot stay text. Aliases, distinct attributes and resources mean something only within one
# file, and the rest may be written in several ways.
_NOT_TEXT = re.compile(
    rf"{STRING}|//.*|(?P<alias>[#!][\w$-]++(?![.<]))|(?P<local>\b(?:distinct\[|dense_resource<))"
    r"|(?P<nested>[#!]\w|\baffine_(?:map|set)<)",
    re.ASCII,
)
_is_namespace = re.compile(r"[A-Za-z_][\w$]*", re.ASCII).fullmatch


def _balanced_end(p: Parser, start: int) -> int:
    """The offset after the bracket that closes the `<` at `start`."""
    open_brackets: list[str] = []
    for match in _BRACKET.finditer(p._text, start):
        found = match[0]
        if found in _CLOSERS:
            open_brackets.append(found)
        elif found == '"':
            raise p.error("expected '\"' in string literal", match.start())
        elif found in ">])}":
            if _CLOSERS[open_brackets[-1]] != found:
                break
            open_brackets.pop()
            if not open_brackets:
                return match.end()
    raise p.error(f"unbalanced '{open_brackets[-1]}' character in pretty dialect name", start)


def parse_type(p: Parser) -> Type:
    found: Type = _parse_symbol(p, None)
    return found


def parse_unprefixed_type(p: Parser, dialect: Dialect) -> Type:
    """Read `bowl<3>` as `!pot.bowl<3>`. The next token is one of the dialect's mnemonics."""
    stop = _balanced_end(p, p._end) if p._text.startswith("<", p._end) else p._end
    found = _parse_body(p, dialect, True, stop)
    if p.position < stop:
        raise p.error(f"unexpected '{p.token}' in a type of '{dialect.name}'")
    assert isinstance(found, Type)
    p.position = stop
    return found


def parse_attribute(p: Parser, type: Type | None) -> Attribute:
    found: Attribute = _parse_symbol(p, type)
    actual = type_of(found)
    if type is not None and actual is not None and actual is not type:
        raise p.error(
            f"attribute type different than expected: expected '{type}', but got '{actual}'"
        )
    return found


def _parse_symbol(p: Parser, type: Type | None) -> Any:
    token, at, end = p.token, p.position, p._end
    if len(token) == 1:
        raise p.error("expected a name")
    is_type = token[0] == "!"
    namespace, dot, rest = token[1:].partition(".")
    has_body = p._text.startswith("<", end)
    if not (dot or has_body):
        if token not in p._aliases:
            raise p.error(f"undefined symbol alias id '{token[1:]}'")
        return p._aliases[p.advance()]
    if has_body:
        end = _balanced_end(p, end)
    start, stop = (p._end - len(rest), end) if dot else (p._end + 1, end - 1)
    p.position = end
    if not is_type and p.accept(":"):
        type = p.parse_type()
    dialect = p.dialects.dialect(namespace)
    if dialect is None:
        _check_opaque(p, namespace, at)
        data = _without_aliases(p, p._text[start:stop])
        return OpaqueType.get(namespace, data) if is_type else OpaqueAttr.get(namespace, data, type)
    resume, outer_type, outer_op = p.position, p.attribute_type, p._op_name
    p.position, p.attribute_type, p._op_name = start, type, ""
    found = _parse_body(p, dialect, is_type, stop)
    # Upstream skips what a parser leaves unread; to drop it silently would lose data.
    if p.position < stop:
        raise p.error(f"unexpected '{p.token}' in '{token}'")
    p.position, p.attribute_type, p._op_name = resume, outer_type, outer_op
    return found


def _check_opaque(p: Parser, namespace: str, at: int) -> None:
    if not _is_namespace(namespace):
        raise p.error(f"invalid dialect namespace '{namespace}'", at)
    if not p._allow_opaque:
        raise p.error(
            f"'{namespace}' is an unregistered dialect;"
            " if this is intended, allow unregistered dialects",
            at,
        )


def _parse_body(p: Parser, dialect: Dialect, is_type: bool, stop: int) -> Type | Attribute:
    if found := (dialect.parse_type if is_type else dialect.parse_attribute)(p):
        return found
    start = p.position
    match = MNEMONIC.match(p._text, start, stop)
    mnemonic = match[0] if match else ""
    cls = (dialect.types if is_type else dialect.attributes).get(mnemonic)
    if cls is not None and cls.HAS_SYNTAX:
        p.advance()
        return cls.parse_custom(p)
    if cls is None and not dialect.has_cpp_syntax:
        kind = "type" if is_type else "attribute"
        raise p.error(f"unknown {kind} `{mnemonic}` in dialect `{dialect.name}`", start)
    return _parse_unparsed(p, dialect, mnemonic, is_type, start + len(mnemonic), stop)


def _pieces(p: Parser, start: int, stop: int) -> tuple[str | Type | Attribute, ...]:
    """The text between the offsets, with the types and attributes in it that can be told."""
    body: list[str | Type | Attribute] = []
    scan = start
    while match := _NOT_TEXT.search(p._text, scan, stop):
        scan, found = match.end(), p._aliases.get(match["alias"])
        if match["local"] or (match["nested"] and not _is_before_colon(p, match.start())):
            p.position = match.start()
            found = p.parse_type() if p.token[0] == "!" else p.parse_attribute()
            scan = match.start() + len(p._text[match.start() : p.position].rstrip())
        if found is not None:
            body += [p._text[start : match.start()], found]
            start = scan
    p.position = stop
    return tuple(piece for piece in (*body, p._text[start:stop]) if piece)


def _is_before_colon(p: Parser, start: int) -> bool:
    """Only C++ knows whether a colon after an attribute brings its type."""
    p.position = start
    p.position = _balanced_end(p, p._end) if p._text.startswith("<", p._end) else p._end
    return p.token == ":"


def _without_aliases(p: Parser, text: str) -> str:
    """The text of a dialect that we lack outlives the file, whose aliases are named anew."""
    return _NOT_TEXT.sub(lambda match: str(p._aliases.get(match["alias"], match[0])), text)


def _parse_unparsed(
    p: Parser, dialect: Dialect, mnemonic: str, is_type: bool, start: int, stop: int
) -> Type | Attribute:
    pieces = _pieces(p, start, stop)
    if is_type:
        return UnparsedType.get(dialect, mnemonic, pieces)
    return UnparsedAttribute.get(dialect, mnemonic, pieces, p.attribute_type)


def parse_stripped(
    p: Parser, cls: type[DialectType | DialectAttribute], type: Type | None
) -> DialectElement | Type | Attribute:
    """Read what follows the mnemonic of `cls`."""
    at, outer = p.position, p.attribute_type
    p.attribute_type = type
    p._descend()
    found: DialectElement | Type | Attribute
    if cls.HAS_SYNTAX:
        found = p.checked(at, cls.parse_custom, p)
    elif p.token == "<":
        is_type = issubclass(cls, Type)
        found = _parse_unparsed(p, cls.DIALECT, cls.MNEMONIC, is_type, at, _balanced_end(p, at))
    else:
        raise p.error(f"cannot read a stripped {cls.NAME} here, for want of {cls.MISSING_SYNTAX}")
    p._depth -= 1
    p.attribute_type = outer
    return found
