"""Reads number literals, and the dense, sparse and resource attributes made of them."""

from __future__ import annotations

from binascii import a2b_hex
from collections.abc import Sequence
from io import BytesIO
from typing import TYPE_CHECKING, Any

from tdconv import behaviours
from tdconv.ir.builtin.attributes import integer_of_bits
from tdconv.ir.builtin.base import Attribute, DialectType, Type
from tdconv.ir.builtin.dense import (
    DenseElementsAttr,
    DenseResourceElementsAttr,
    SparseElementsAttr,
    from_hex_bytes,
)
from tdconv.ir.builtin.float_types import FloatType
from tdconv.ir.builtin.opaque import UnparsedElementsAttr, UnparsedType
from tdconv.ir.builtin.packing import Scalar, scalar_type
from tdconv.ir.builtin.shaped_types import RankedTensorType, ShapedType, might_have_interface
from tdconv.ir.builtin.spelling import integer_value, unquote
from tdconv.ir.builtin.types import ComplexType, IntegerType, i64
from tdconv.ir.parsing.scanner import DIGITS

if TYPE_CHECKING:
    from tdconv.ir.parsing.parser import Parser

_HEX_AT_ONCE = 2**20
_SHORT_DIGITS = 20


def hex_bytes(token: str) -> bytes | None:
    """The bytes of a string token such as `"0x01FF"`. It may be huge, so it is read in parts."""
    end, data = len(token) - 1, BytesIO()
    try:
        for at in range(3, end, _HEX_AT_ONCE):
            data.write(a2b_hex(token[at : min(at + _HEX_AT_ONCE, end)]))
    except ValueError:
        return None
    return data.getvalue() if token.startswith('"0x') else None


def parse_number(p: Parser) -> tuple[str, int]:
    """The text and the offset of a number with an optional minus."""
    at = p._end - len(p.token)
    sign = p.advance() if p.token == "-" else ""
    if p.token[:1] not in DIGITS:
        raise p.expected("constant integer or floating point value")
    return sign + p.advance(), at


def literal_value(p: Parser, text: str, at: int, type: Scalar) -> int:
    """An integer as it is printed, or a float's bits."""
    is_short = len(text) < _SHORT_DIGITS and text.isdigit() and not isinstance(type, FloatType)
    if is_short and (value := int(text)).bit_length() < type.width:  # The usual case.
        return value
    if text[0] == '"':
        raise p.error(f"expected a number of type '{type}', but found a string", at)
    if text in ("true", "false"):
        if not isinstance(type, IntegerType) or type.width != 1:
            raise p.error("expected i1 type for 'true' or 'false' values", at)
        return integer_of_bits(type, int(text == "true"))
    if isinstance(type, FloatType):
        return _float_bits(p, text, at, type)
    if "." in text:
        raise p.error("floating point value not valid for specified type", at)
    negative = text[0] == "-"
    prefix = type.prefix if isinstance(type, IntegerType) else "si"
    if negative and prefix == "ui":
        raise p.error("negative integer literal not valid for unsigned integer type", at)
    value = integer_value(text.removeprefix("-"))
    # Upstream also refuses -0.
    bits = (value - negative).bit_length() + (negative or prefix == "si")
    if (bits > type.width and value) or (negative and not value):
        raise p.error("integer constant out of range for its type", at)
    return integer_of_bits(type, -value if negative else value)


def _float_bits(p: Parser, text: str, at: int, type: FloatType) -> int:
    if "." in text:
        refuses = p.dialects.mlir_version in behaviours.UNSIGNED_FLOATS_REFUSE_A_MINUS
        if text[0] == "-" and refuses and not type.FORMAT.is_signed:
            raise p.error(f"'{type}' has no negative values", at)
        if p.dialects.mlir_version in behaviours.FLOATS_ARE_READ_EXACTLY:
            return type.FORMAT.from_decimal(text)
        return type.FORMAT.from_float(float(text))
    if "x" not in text:
        message = "unexpected decimal integer literal for a floating point value"
        raise p.error(f"{message}; add a trailing dot to make the literal a float", at)
    if text[0] == "-":
        raise p.error("hexadecimal float literal should not have a leading minus", at)
    if int(text, 16).bit_length() > type.width:
        raise p.error("hexadecimal float constant out of range for type", at)
    return type.FORMAT.from_bits(int(text, 16))


class _Literal:
    """The elements between `<` and `>`, which are read before their type is known."""

    def __init__(self, p: Parser) -> None:
        self._p = p
        self._at = p.position
        self._elements: list[tuple[str, int]] = []
        self.shape: tuple[int, ...] = ()

    def parse(self) -> _Literal:
        self.shape = self._parse_nested()
        return self

    def _parse_nested(self) -> tuple[int, ...]:
        p = self._p
        if p.token != "[":
            self._parse_element()
            return ()
        p._descend()
        rows = p.parse_comma_separated_list(self._parse_nested, "[]")
        p._depth -= 1
        if len(set(rows)) > 1:
            raise p.error("tensor literal is invalid; ranks are not consistent between elements")
        return (len(rows), *rows[0]) if rows else (0,)

    def _parse_element(self) -> None:
        p = self._p
        if p.accept("("):
            self._parse_scalar()
            p.expect(",", "between complex elements")
            self._parse_scalar()
            p.expect(")", "after complex elements")
        else:
            self._parse_scalar()

    def _parse_scalar(self) -> None:
        p = self._p
        token, at = p.token, p.position
        if token[:1] in DIGITS or token in ("true", "false") or (token[:1] == '"' and token[1:]):
            self._elements.append((p.advance(), at))
        elif token == "-":
            self._elements.append(parse_number(p))
        else:
            raise p.error("expected element literal of primitive type")

    def attribute(self, type: ShapedType) -> DenseElementsAttr:
        p = self._p
        if self.shape and self.shape != type.shape:
            raise p.error(
                f"inferred shape of elements literal ({list(self.shape)})"
                f" does not match type ({list(type.shape)})",
                self._at,
            )
        if not self._elements and type.num_elements:
            raise p.error(
                f"parsed zero elements, but type ('{type}') expected at least 1", self._at
            )
        is_string = not self.shape and len(self._elements) == 1 and self._elements[0][0][0] == '"'
        if is_string and scalar_type(type.element_type):
            return self._from_hex(type, *self._elements[0])
        return DenseElementsAttr.from_stored(type, self._stored(type))

    def _stored(self, type: ShapedType) -> Sequence[Any]:
        p, elements = self._p, self._elements
        scalar = scalar_type(type.element_type)
        if scalar is None:
            for text, at in elements:
                if text[0] != '"':
                    raise p.error(f"expected string token, got {text}", at)
            return [unquote(text) for text, _ in elements]
        is_complex = isinstance(type.element_type, ComplexType)
        count = type.num_elements if self.shape or not elements else 1
        if len(elements) != count << is_complex:
            message = f"parsed {len(elements)} numbers, but '{type}' needs {count << is_complex}"
            raise p.error(message, self._at)
        values = [literal_value(p, text, at, scalar) for text, at in elements]
        return list(zip(values[::2], values[1::2], strict=True)) if is_complex else values

    def _from_hex(self, type: ShapedType, token: str, at: int) -> DenseElementsAttr:
        data = hex_bytes(token)
        if data is None:
            raise self._p.error("expected string containing hex digits starting with `0x`", at)
        found = from_hex_bytes(type, data, self._p.dialects.mlir_version)
        if found is None:
            raise self._p.error(
                f"elements hex data size is invalid for provided type: '{type}'", at
            )
        return found


def _parse_shaped_type(p: Parser, type: Type | None, static: bool = True) -> ShapedType:
    at = p.position
    return _shaped_type(p, type or p.parse_colon_type(), at, static)


def _shaped_type(p: Parser, type: Type, at: int, static: bool = True) -> ShapedType:
    if not isinstance(type, ShapedType):
        raise p.error("elements literal must be a shaped type", at)
    if static and not type.has_static_shape:
        raise p.error("elements literal type must have static shape", at)
    return type


def parse_dense(p: Parser, type: Type | None) -> Attribute:
    p.advance()
    p._expect_before_data("<", "after 'dense'")
    start = p.position
    literal = _Literal(p) if p.token == ">" else _Literal(p).parse()
    end = p.position
    p.expect(">")
    at = p.position
    type = type or p.parse_colon_type()
    if isinstance(type, DialectType | UnparsedType) and might_have_interface(type, "ShapedType"):
        shaped: Any = type
        if getattr(type, "shape", None) is None or not hasattr(type, "element_type"):
            return UnparsedElementsAttr.get(p.source.text[start:end], type)
        like = _shaped_type(p, RankedTensorType.get(shaped.shape, shaped.element_type), at)
        return DenseElementsAttr.from_stored(shaped, literal.attribute(like).stored)
    return literal.attribute(_shaped_type(p, type, at))


def parse_sparse(p: Parser, type: Type | None) -> Attribute:
    p.advance()
    p.expect("<", "after 'sparse'")
    indices, values, count = _Literal(p), _Literal(p), 0
    if p.token != ">":
        count = 1
        indices.parse()
        p.expect(",")
        values.parse()
    p.expect(">")
    shaped = _parse_shaped_type(p, type)
    index_type = RankedTensorType.get(indices.shape or (count, shaped.rank), i64)
    value_type = RankedTensorType.get(values.shape or index_type.shape[:1], shaped.element_type)
    return SparseElementsAttr.get(
        shaped, indices.attribute(index_type), values.attribute(value_type)
    )


def parse_dense_resource(p: Parser, type: Type | None) -> Attribute:
    p.advance()
    p.expect("<", "after 'dense_resource'")
    resource = p.parse_resource_handle()
    p.expect(">")
    return DenseResourceElementsAttr.get(_parse_shaped_type(p, type, static=False), resource)
