"""Reads the builtin attributes."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tdconv.ir.builtin.attributes import (
    ArrayAttr,
    BoolAttr,
    DenseArrayAttr,
    DictionaryAttr,
    DistinctAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    TypedDenseArrayAttr,
    UnitAttr,
)
from tdconv.ir.builtin.base import Attribute, Type
from tdconv.ir.builtin.float_types import FloatType, f64
from tdconv.ir.builtin.layouts import AffineMapAttr, IntegerSetAttr, StridedLayoutAttr
from tdconv.ir.builtin.packing import Scalar
from tdconv.ir.builtin.spelling import integer_value
from tdconv.ir.builtin.types import DYNAMIC, i1, i64, index, none
from tdconv.ir.parsing import dense_syntax, dialect_syntax
from tdconv.ir.parsing.dense_syntax import literal_value, parse_number
from tdconv.ir.parsing.scanner import DIGITS, INT64_MAX
from tdconv.ir.parsing.type_syntax import starts_type

if TYPE_CHECKING:
    from tdconv.ir.parsing.parser import Parser

_FIRST_CHARACTERS: dict[type, str] = {ArrayAttr: "[", StringAttr: '"', SymbolRefAttr: "@"}
# Upstream reads these wherever an attribute must come, but not where one may.
_NOT_LOOKED_FOR = ("array", "strided", "distinct")


def starts_attribute(token: str) -> bool:
    """Whether upstream's `parseOptionalAttribute` would start to read at `token`."""
    first = token[:1]
    if first in DIGITS or first in ('"', "@", "#") or token == "-":
        return token != "#-}"
    return token not in _NOT_LOOKED_FOR if token in _BY_TOKEN else starts_type(token)


def starts_attribute_of(token: str, cls: type[Attribute]) -> bool:
    first = _FIRST_CHARACTERS.get(cls)
    return starts_attribute(token) if first is None else token[:1] == first


def parse_attribute(p: Parser, type: Type | None) -> Attribute:
    token = p.token
    first = token[:1]
    if first in DIGITS or token == "-":
        return _parse_number(p, type)
    if first == '"':
        text = p.parse_string()
        return StringAttr.get_typed(type or (p.parse_type() if p.accept(":") else none), text)
    if first == "@":
        return _parse_symbol_reference(p)
    if parse := dialect_syntax.parse_attribute if first == "#" else _BY_TOKEN.get(token):
        p._descend()
        found = p.checked(p.position, parse, p, type)
        p._depth -= 1
        return found
    if value := p.parse_optional_type():
        return TypeAttr.get(value)
    raise p.expected("attribute value")


def _parse_number(p: Parser, type: Type | None) -> Attribute:
    text, at = parse_number(p)
    if type is None:
        type = p.parse_type() if p.accept(":") else f64 if "." in text else i64
    if not isinstance(type, Scalar):
        kind = "floating point value" if "." in text else "integer literal"
        raise p.error(f"{kind} not valid for specified type", at)
    stored = literal_value(p, text, at, type)
    if isinstance(type, FloatType):
        return FloatAttr.from_bits(type, stored)
    return BoolAttr.get(bool(stored)) if type is i1 else IntegerAttr._unique(type, stored)


def _parse_symbol_reference(p: Parser) -> Attribute:
    names = [p.parse_symbol_name()]
    while p.token == ":":
        colon = p.position
        p.advance()
        if not p.accept(":"):
            p.position = colon
            break
        names.append(p.parse_symbol_name())
    return SymbolRefAttr.get(names)


def parse_entries(p: Parser) -> dict[str, Attribute]:
    entries: dict[str, Attribute] = {}

    def entry() -> None:
        at = p.position
        name = p.parse_optional_keyword_or_string()
        if not name:
            raise (
                p.expected("attribute name")
                if name is None
                else p.error("empty attribute name", at)
            )
        if name in entries:
            raise p.error(f"duplicate key '{name}' in dictionary attribute", at)
        entries[name] = parse_attribute(p, None) if p.accept("=") else UnitAttr.get()

    p.parse_comma_separated_list(entry, "{}")
    return entries


def _parse_constant(p: Parser, _: Type | None) -> Attribute:
    keyword = p.advance()
    return UnitAttr.get() if keyword == "unit" else BoolAttr.get(keyword == "true")


def _parse_affine(p: Parser, _: Type | None) -> Attribute:
    keyword = p.advance()
    p.expect("<", f"after '{keyword}'")
    found: Attribute
    if keyword == "affine_map":
        found = AffineMapAttr.get(p.parse_affine_map())
    else:
        found = IntegerSetAttr.get(p.parse_integer_set())
    p.expect(">", f"to close '{keyword}'")
    return found


def _parse_strided(p: Parser, _: Type | None) -> Attribute:
    def stride() -> int:
        if p.accept("?"):
            return DYNAMIC
        sign = -1 if p.accept("-") else 1
        if not p._at_integer() or integer_value(p.token) > INT64_MAX:
            raise p.error("expected a 64-bit signed integer or '?'")
        return sign * integer_value(p.advance())

    p.advance()
    p.expect("<", "after 'strided'")
    strides, offset = p.parse_comma_separated_list(stride, "[]"), 0
    if p.accept(","):
        p.expect("offset", "after comma")
        p.expect(":", "after 'offset'")
        offset = stride()
    p.expect(">")
    return StridedLayoutAttr.get(offset, strides)


def _parse_distinct(p: Parser, type: Type | None) -> Attribute:
    at = p.position
    p.advance()
    p.expect("[", "after 'distinct'")
    if not p._at_integer() or integer_value(p.token) >= 2**64:
        raise p.error("expected an unsigned 64-bit integer as the distinct ID")
    number = integer_value(p.advance())
    p.expect("]", "to close distinct ID")
    p.expect("<", "after distinct ID")
    referenced = UnitAttr.get() if p.token == ">" else parse_attribute(p, type)
    p.expect(">", "to close distinct attribute")
    found: DistinctAttr = p._distinct.setdefault(number, DistinctAttr.create(referenced))
    if found.referenced_attr is not referenced:
        message = (
            f"referenced attribute does not match previous definition: {found.referenced_attr}"
        )
        raise p.error(message, at)
    return found


def _parse_dense_array(p: Parser, _: Type | None) -> Attribute:
    p.advance()
    p.expect("<", "after 'array'")
    at, type = p.position, p.parse_type()
    if not isinstance(type, Scalar) or type is index:
        raise p.error(f"expected integer or float type, got: '{type}'", at)
    if type.width % 8 and type.width != 1:
        raise p.error("element type bitwidth must be a multiple of 8", at)
    stored = []
    if p.token != ">":
        p.expect(":", "after dense array type")
        stored = p.parse_comma_separated_list(lambda: _parse_array_element(p, type))
    p.expect(">", "to close an array attribute")
    return DenseArrayAttr.from_stored(type, stored)


def _parse_array_element(p: Parser, type: Scalar) -> int:
    at = p.position
    text = p.advance() if p.token in ("true", "false") else parse_number(p)[0]
    return literal_value(p, text, at, type)


def parse_stripped_array(p: Parser, cls: type[Attribute]) -> Attribute | None:
    """Read `[1, 2]` if `cls` is a dense array of one element type."""
    if not issubclass(cls, TypedDenseArrayAttr):
        return None
    at = p.position
    element = p.parse_float if isinstance(cls.ELEMENT_TYPE, FloatType) else p.parse_integer
    return p.checked(at, cls.get, p.parse_comma_separated_list(element, "[]"))


_BY_TOKEN: dict[str, Callable[[Parser, Type | None], Attribute]] = {
    "[": lambda p, _: ArrayAttr.get(p.parse_comma_separated_list(p.parse_attribute, "[]")),
    "{": lambda p, _: DictionaryAttr.get(parse_entries(p)),
    "loc": lambda p, _: p.parse_location(),
    "true": _parse_constant,
    "false": _parse_constant,
    "unit": _parse_constant,
    "affine_map": _parse_affine,
    "affine_set": _parse_affine,
    "strided": _parse_strided,
    "distinct": _parse_distinct,
    "array": _parse_dense_array,
    "dense": dense_syntax.parse_dense,
    "dense_resource": dense_syntax.parse_dense_resource,
    "sparse": dense_syntax.parse_sparse,
}
