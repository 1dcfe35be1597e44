"""Reads the builtin types."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from tdconv.behaviours import ANY_ATTRIBUTE_IS_A_MEMORY_SPACE
from tdconv.ir.builtin.base import Attribute, Type
from tdconv.ir.builtin.shaped_types import (
    MemRefType,
    RankedTensorType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
    has_interface,
    is_plain_memory_space,
)
from tdconv.ir.builtin.spelling import integer_value
from tdconv.ir.builtin.types import ComplexType, FunctionType, IntegerType, KeywordType, TupleType
from tdconv.ir.errors import VerificationError
from tdconv.ir.parsing import dialect_syntax

if TYPE_CHECKING:
    from tdconv.ir.parsing.parser import Parser

_integer_type = re.compile(r"([su]?i)([0-9]+)").fullmatch
# Most types end at the first or second level of brackets, so their text can be looked up unread.
_likely_text = re.compile(r"[!\w.]++<(?:[^<>\n]{1,200}+|<[^<>\n]{0,200}+>){1,8}+>").match


def starts_type(token: str) -> bool:
    return (
        token[:1] in ("(", "!")
        or token in _BRACKETED
        or token in KeywordType.BY_KEYWORD
        or _integer_type(token) is not None
    )


def parse_type(p: Parser) -> Type:
    token, at = p.token, p._end - len(p.token)
    if token == "(":
        p._descend()
        inputs = p.parse_comma_separated_list(p.parse_type, "()")
        signature = FunctionType.get(inputs, p.parse_arrow_type_list())
        p._depth -= 1
        return signature
    if token in _BRACKETED or token[:1] == "!":
        return _parse_or_recall(p, at)
    found: Type
    if token in KeywordType.BY_KEYWORD and token not in p.dialects._absent_types:
        found = KeywordType.BY_KEYWORD[token].get()
    elif match := _integer_type(token):
        found = p.checked(at, IntegerType._unique, integer_value(match[2]), match[1])
    else:
        raise p.expected("non-function type")
    p._known_types[p.advance()] = found
    return found


def _parse_or_recall(p: Parser, at: int) -> Type:
    # Inside a recursive type, the same text may mean something else.
    guess = None if p._cyclic else _likely_text(p._text, at)
    if guess and (known := p._known_types.get(guess[0])):
        p._end = guess.end()
        p.advance()
        return known
    p._descend()
    found = p.checked(at, dialect_syntax.parse_type if p.token[0] == "!" else _parse_bracketed, p)
    p._depth -= 1
    if guess and p._text[at : p.position].rstrip() == guess[0]:
        p._known_types[guess[0]] = found
    return found


def _parse_bracketed(p: Parser) -> Type:
    keyword = p.advance()
    p.expect("<", f"in {keyword} type")
    found = _BRACKETED[keyword](p)
    p.expect(">", f"in {keyword} type")
    return found


def _parse_shape(p: Parser) -> list[int] | None:
    if not p.accept("*"):
        return p.parse_dimension_list()
    p.parse_x_in_dimension_list()
    return None


def _parse_vector(p: Parser) -> Type:
    shape, scalable = [], []
    while p._at_integer() or p.token == "[":
        scalable.append(p.accept("["))
        shape.append(p._parse_size())
        if scalable[-1]:
            p.expect("]", "to close a scalable dimension")
        p.parse_x_in_dimension_list()
    return VectorType.get(shape, p.parse_type(), scalable=scalable)


def _parse_tensor(p: Parser) -> Type:
    shape, element = _parse_shape(p), p.parse_type()
    encoding = p.parse_optional_attribute() if p.accept(",") else None
    if shape is not None:
        return RankedTensorType.get(shape, element, encoding)
    if encoding is not None:
        raise p.error("cannot apply encoding to unranked tensor")
    return UnrankedTensorType.get(element)


def _parse_memref(p: Parser) -> Type:
    shape, element = _parse_shape(p), p.parse_type()
    layout: Attribute | None = None
    space: Attribute | None = None
    while p.accept(","):
        attribute = p.parse_attribute()
        if not has_interface(attribute, "MemRefLayoutAttrInterface"):
            if space is not None:
                raise p.error("multiple memory spaces specified in memref type")
            space = attribute
        elif shape is None:
            raise p.error("cannot have affine map for unranked memref type")
        elif space is not None:
            raise p.error("expected memory space to be last in memref type")
        else:
            layout = attribute
    takes_any = p.dialects.mlir_version in ANY_ATTRIBUTE_IS_A_MEMORY_SPACE
    if not (takes_any or space is None or is_plain_memory_space(space)):
        raise VerificationError("unsupported memory space Attribute")
    if shape is None:
        return UnrankedMemRefType.get(element, space)
    return MemRefType.get(shape, element, layout, space)


_BRACKETED: dict[str, Callable[[Parser], Type]] = {
    "vector": _parse_vector,
    "tensor": _parse_tensor,
    "memref": _parse_memref,
    "complex": lambda p: ComplexType.get(p.parse_type()),
    "tuple": lambda p: TupleType.get([] if p.token == ">" else p.parse_type_list()),
}
