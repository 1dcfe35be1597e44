"""Python expressions that know how tightly they bind, so that they combine with few parentheses."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tdconv.emit.python.source.writer import quote, tuple_of

_HOLE = re.compile(r"\{(\d)\}")
Level = IntEnum(
    "Level", "IF OR AND NOT COMPARISON BIT_OR BIT_XOR BIT_AND SHIFT SUM PRODUCT SIGN NUMBER ATOM"
)


class Expression(Struct, frozen=True):
    """By default a name, a call or anything else that never needs parentheses."""

    text: str
    level: Level = Level.ATOM
    #: A shorter way to say `not (text)`, if there is one.
    opposite: Expression | None = None
    #: Whether it can be evaluated at import: it calls nothing and loads no other module.
    is_constant: bool = False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expression) and (self.text, self.level) == (
            other.text,
            other.level,
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.text)

    def __str__(self) -> str:
        return self.text

    def at_least(self, level: Level) -> str:
        return self.text if self.level >= level else f"({self.text})"


def literal(value: bool | float | str | None) -> Expression:
    if isinstance(value, str | bool | None):
        return Expression(quote(value) if isinstance(value, str) else repr(value), is_constant=True)
    return Expression(repr(value), Level.SIGN if value < 0 else Level.NUMBER, is_constant=True)


TRUE, FALSE, NONE = literal(True), literal(False), literal(None)

_LEVELS: dict[type, Level] = {
    ast.IfExp: Level.IF,
    ast.Or: Level.OR,
    ast.And: Level.AND,
    ast.Not: Level.NOT,
    ast.Compare: Level.COMPARISON,
    ast.BitOr: Level.BIT_OR,
    ast.BitXor: Level.BIT_XOR,
    ast.BitAnd: Level.BIT_AND,
    **dict.fromkeys([ast.LShift, ast.RShift], Level.SHIFT),
    **dict.fromkeys([ast.Add, ast.Sub], Level.SUM),
    **dict.fromkeys([ast.Mult, ast.FloorDiv, ast.Mod], Level.PRODUCT),
    **dict.fromkeys([ast.USub, ast.Invert], Level.SIGN),
}
# `<` and its kin are absent, because a NaN is neither less nor at least.
_OPPOSITES: dict[type, str] = {
    ast.Eq: "!=",
    ast.NotEq: "==",
    ast.Is: "is not",
    ast.IsNot: "is",
    ast.In: "not in",
    ast.NotIn: "in",
}


class _Template(NamedTuple):
    """`holes` has the level that each `{n}` needs, by its offset."""

    level: Level
    holes: dict[int, Level]
    opposite: str | None
    calls: bool


def _level(node: ast.AST) -> Level:
    return _LEVELS.get(type(getattr(node, "op", node)), Level.ATOM)


def _needed(parent: ast.AST, child: ast.AST) -> Level:
    match parent:
        case ast.Attribute(value=owner) | ast.Subscript(value=owner) | ast.Call(func=owner):
            return Level.ATOM if child is owner else Level.IF
        case ast.IfExp():
            return Level.IF if child is parent.orelse else Level.OR
        case ast.comprehension():
            return Level.OR
        case ast.BinOp(right=right):
            return Level(_level(parent) + (child is right))
        case ast.Compare():
            return Level.BIT_OR
        case ast.BoolOp():
            return Level.NOT
        case ast.UnaryOp():
            return Level.NUMBER  # `not (a < b)` reads better than `not a < b`.
    return Level.IF


def _holes(parent: ast.AST) -> Iterator[tuple[int, Level]]:
    for child in ast.iter_child_nodes(parent):
        if isinstance(child, ast.Name) and re.fullmatch(r"_\d_", child.id):
            yield child.col_offset, _needed(parent, child)
        yield from _holes(child)


@cache
def _read(template: str) -> _Template:
    tree = ast.parse(_HOLE.sub(r"_\1_", template), mode="eval")
    opposite = None
    match tree.body:
        case ast.UnaryOp(ast.Not()):
            opposite = template.removeprefix("not ")
        case ast.Compare(left, [operator], [right]) if type(operator) in _OPPOSITES:
            start, stop = left.end_col_offset, right.col_offset
            between = re.sub(r"[^()]+", f" {_OPPOSITES[type(operator)]} ", template[start:stop])
            opposite = template[:start] + between + template[stop:]
    calls = any(isinstance(node, ast.Call) for node in ast.walk(tree))
    return _Template(_level(tree.body), dict(_holes(tree)), opposite, calls)


def _filled(template: str, arguments: tuple[Expression, ...]) -> Expression:
    if _HOLE.fullmatch(template):
        return arguments[int(template[1])]
    level, holes, _, calls = _read(template)
    text = _HOLE.sub(lambda m: arguments[int(m[1])].at_least(holes[m.start()]), template)
    return Expression(text, level, is_constant=not (holes or calls))


def fill(template: str, *arguments: Expression) -> Expression:
    """`template` with `{0}`, `{1}` and so on replaced: `fill("{0}.rank + 1", t)`."""
    filled, opposite = _filled(template, arguments), _read(template).opposite
    return replace(filled, opposite=_filled(opposite, arguments)) if opposite else filled


def call(function: object, *arguments: object) -> Expression:
    return Expression(f"{function}({', '.join(map(str, arguments))})")


def listed(items: Iterable[Expression]) -> Expression:
    texts = [item.text for item in items]
    return Expression(tuple_of(texts), is_constant=not texts)


def negation(condition: Expression) -> Expression:
    if condition in (TRUE, FALSE):
        return literal(condition == FALSE)
    if condition.opposite:
        return replace(condition.opposite, opposite=replace(condition, opposite=None))
    return fill("not {0}", condition)


def all_of(terms: Iterable[Expression]) -> Expression:
    return _chain(Level.AND, terms, neutral=TRUE)


def any_of(terms: Iterable[Expression]) -> Expression:
    return _chain(Level.OR, terms, neutral=FALSE)


def _chain(level: Level, terms: Iterable[Expression], neutral: Expression) -> Expression:
    kept = [term for term in dict.fromkeys(terms) if term != neutral]
    if negation(neutral) in kept:
        return negation(neutral)
    if len(kept) < 2:
        return kept[0] if kept else neutral
    # An `and` inside an `or` gets parentheses too, for the reader.
    texts = (term.text if term.level == level else term.at_least(Level.NOT) for term in kept)
    return Expression(f" {level.name.lower()} ".join(texts), level)
