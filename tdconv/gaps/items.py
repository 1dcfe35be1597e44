"""Splits a use of an op into operands, types, attributes, regions and plain words."""

from __future__ import annotations

import re
from collections.abc import Container
from typing import NamedTuple

from tdconv import ir
from tdconv.custom.stock.signatures import parse_signature
from tdconv.gaps.corpus import Use
from tdconv.gaps.fragments import FAULTS, Fragment
from tdconv.ir.parsing.attribute_syntax import starts_attribute
from tdconv.ir.parsing.brackets import end_of_element, end_of_group
from tdconv.ir.parsing.type_syntax import starts_type

#: The `word` of a type that is written without its dialect.
UNPREFIXED = "unprefixed"
_LISTS = ("row", "operand", "binding", "argument", "type", "successor", "number")
_COUNTERS = re.compile(r"\((?:\s*%[\w$.-]+\s*,?)+\)(?=\s*(?:=|in\b))")
_VALUES = re.compile(r"\(\s*%")
_BEFORE_TYPE = (":", "->", "to", "into", "from", "of", "*")


class Item(NamedTuple):
    """A list of `length` things of one kind, or a `word`, which is also any punctuation."""

    kind: str
    word: str = ""
    length: int = 1


def items_of(
    dialects: ir.Dialects, use: Use, own_types: Container[str], is_function: bool
) -> tuple[Item, ...]:
    """Nothing, if some part cannot be read. `own_types` are the mnemonics of the op's dialect."""
    p, items = Fragment(dialects, use), list[Item]()
    p.advance()
    try:
        while p.token not in ("", "loc"):
            if is_function and p.token == "(" and items[-1:] == [Item("symbol")]:
                parse_signature(p)
                item = Item("function")
            else:
                item = _next_item(p, items, own_types)
            if (
                item.kind in _LISTS
                and len(items) > 1
                and items[-1].word == ","
                and items[-2].kind == item.kind
            ):
                items[-2:] = [item._replace(length=items[-2].length + 1)]
            else:
                items.append(item)
    except FAULTS:
        return ()
    return tuple(items)


def _next_item(p: Fragment, before: list[Item], own_types: Container[str]) -> Item:
    token, start = p.token, p.position
    last = before[-1].word if before else ""
    may_be_type = last in _BEFORE_TYPE or (last == "," and before[-2:][0].kind == "type")
    if may_be_type and token in own_types:
        p.position = end_of_element(p._text, p._end)
        return Item("type", UNPREFIXED)
    if token[0] == "%":
        return _row(p, before) or _value(p)
    if counters := _COUNTERS.match(p._text, start):
        p.position = counters.end()
        return Item("counters")
    if token[0] == "^":
        p.advance()
        return Item("successor")
    if p.accept("attributes"):
        p.parse_attr_dict()
        return Item("dictionary", "attr-dict-with-keyword")
    if token == "{":
        return _braces(p)
    if token == "<":
        p.position = end_of_group(p._text, start)
        return Item("type" if may_be_type else "stripped")
    if token == "(" and last == "->":
        return Item("type", "()", len(p.parse_comma_separated_list(p.parse_type, "()")))
    if starts_type(token) and (token != "(" or (may_be_type and not _VALUES.match(p._text, start))):
        return Item("signature" if isinstance(p.parse_type(), ir.FunctionType) else "type")
    if token[0] == '"' or token[0].isdigit() or token == "-":
        p.accept("-")
        return Item("string" if p.advance()[0] == '"' else "number")
    if token == "[" and "%" not in (inside := p._text[start : end_of_group(p._text, start)]):
        p.position += len(inside)
        return Item("array")
    if token not in ("(", "[") and (starts_attribute(token) or token == "array"):
        p.parse_attribute()
        return Item(
            "symbol" if token[0] == "@" else "flag" if token in ("true", "false") else "attribute"
        )
    return Item("word", p.advance())


def _row(p: Fragment, before: list[Item]) -> Item | None:
    """`%x as %a`, or one of several values that each have a type. The word is the row's marks."""
    start, marks = p.position, []
    p.parse_operand()
    if p.token in ("as", "=") and p._text[p._end :].lstrip().startswith("%"):
        marks.append(p.advance())
        p.parse_operand()
    is_in_brackets = p._text.count("(", 0, start) > p._text.count(")", 0, start)
    if is_in_brackets and marks and p.accept(":"):
        marks.append(":")
        p.parse_type()
    row = Item("row", " ".join(marks))
    is_continued = before[-2:-1] and before[-2][:2] == row[:2]
    is_followed = re.compile(r",\s*%").match(p._text, p.position)
    if marks[:1] == ["as"] or (len(marks) == 2 and (is_continued or is_followed)):
        return row
    p.position = start
    return None


def _value(p: Fragment) -> Item:
    p.parse_operand()
    # MLIR's printers put a space before the colon of an operand, and none before an argument's.
    if (
        p.token == ":"
        and not p._text[p.position - 1].isspace()
        and p._text[: p.position].count("(") > p._text[: p.position].count(")")
    ):
        p.parse_colon_type()
        return Item("argument")
    if p.accept("="):
        p.parse_operand()
        return Item("binding")
    return Item("operand")


def _braces(p: Fragment) -> Item:
    start = p.position
    try:
        entries = p.parse_attr_dict()
    except FAULTS:
        entries, p._depth = {}, 0
    # A region with one bare op, such as `{ d.end }`, looks like a dictionary with one flag.
    if entries and not (
        len(entries) == 1
        and "\n" in p._text[start : p.position].rstrip()
        and "=" not in p._text[start : p.position]
    ):
        return Item("dictionary", "attr-dict")
    p.position = end_of_group(p._text, start)
    return Item("region")
