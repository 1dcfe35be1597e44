"""C++ expressions as trees. What they mean is for the emitters to say."""

from __future__ import annotations

import re
from functools import cache
from typing import Any, NamedTuple

import lark
from lark import Token, v_args

from tdconv import grammar

MAX_CPP_LENGTH = 20_000
_LONGEST_NUMBER = 80


class Name(NamedTuple):
    """A qualified name. The template arguments are those of its last part that has any."""

    text: str
    template: tuple[str, ...] = ()

    @property
    def last(self) -> str:
        return self.text.rpartition("::")[2]

    @property
    def scope(self) -> str:
        return self.text.rpartition("::")[0]


class Constant(NamedTuple):
    value: int | float | str


class Braces(NamedTuple):
    items: tuple[Expression, ...]


class Call(NamedTuple):
    callee: Expression
    arguments: tuple[Expression, ...]


class Member(NamedTuple):
    owner: Expression
    name: Name


class Subscript(NamedTuple):
    owner: Expression
    position: Expression


class Unary(NamedTuple):
    operator: str
    operand: Expression


class Binary(NamedTuple):
    left: Expression
    operator: str
    right: Expression


class Conditional(NamedTuple):
    condition: Expression
    then: Expression
    otherwise: Expression


class Let(NamedTuple):
    """A declaration, and the value of the statements after it."""

    name: str
    value: Expression
    body: Expression


class Lambda(NamedTuple):
    parameters: tuple[str, ...]
    body: Expression


Expression = (
    Name
    | Constant
    | Braces
    | Call
    | Member
    | Subscript
    | Unary
    | Binary
    | Conditional
    | Let
    | Lambda
)


class UnreadableCppError(Exception):
    """C++ outside the subset that the grammar covers."""


def split_name(text: str) -> Name:
    """`text`, which may have template arguments, as a `Name`."""
    plain, arguments, depth = "", [], 0
    for piece in re.split(r"([<>,])", text):
        depth -= piece == ">"
        if piece == "<" and depth == 0:
            arguments = [""]
        elif depth == 1 and piece == ",":
            arguments.append("")
        elif depth > 0:
            arguments[-1] += piece
        elif piece != ">":
            plain += piece
        depth += piece == "<"
    return Name(plain.strip().lstrip(":"), tuple(a.strip().lstrip(":") for a in arguments))


def _value_of(statements: tuple[Any, ...]) -> Expression:
    """What a function made of `statements` returns, as one expression."""
    if not statements:
        raise UnreadableCppError("a lambda that may return nothing")
    (kind, *parts), rest = statements[0], statements[1:]
    if kind == "return":
        value: Expression = parts[0]
        return value
    if kind == "if":
        return Conditional(parts[0], _value_of(parts[1]), _value_of(rest))
    return Let(parts[0], parts[1], _value_of(rest)) if kind == "let" else _value_of(rest)


@v_args(inline=True)
class _Trees(lark.Transformer[Token, Expression]):
    conditional = Conditional
    call = Call
    subscript = Subscript
    braces = Braces

    def start(self, expression: Expression) -> Expression:
        return expression

    def binary(self, left: Expression, operator: Token, right: Expression) -> Expression:
        return Binary(left, str(operator), right)

    def unary(self, operator: Token, operand: Expression) -> Expression:
        return Unary(str(operator), operand)

    def member(self, owner: Expression, name: Token) -> Expression:
        return Member(owner, split_name(name))

    def name(self, token: Token) -> Expression:
        return split_name(token)

    def construct(self, name: Token, items: tuple[Expression, ...]) -> Expression:
        return Call(split_name(name), (Braces(items),))

    def number(self, token: Token) -> Expression:
        digits = token.lower().rstrip("ul")
        if len(digits) > _LONGEST_NUMBER:
            raise UnreadableCppError("a number that is too long")
        try:
            if digits[:2] in ("0x", "0b"):
                return Constant(int(digits, 0))
            if digits.isdigit():
                return Constant(int(digits, 8 if digits[0] == "0" else 10))
            return Constant(float(digits.rstrip("f")))
        except ValueError:
            raise UnreadableCppError(f"the number {token}") from None

    def string(self, *tokens: Token) -> Expression:
        escapes = {"n": "\n", "t": "\t"}
        joined = "".join(token[1:-1] for token in tokens)
        return Constant(re.sub(r"\\(.)", lambda m: escapes.get(m[1], m[1]), joined))

    def arguments(self, *items: Any) -> tuple[Any, ...]:
        return items

    parameters = body = declared = arguments

    def function(self, _: Token, parameters: tuple[Any, ...] | None, *rest: Any) -> Expression:
        return Lambda(tuple(str(words[-1]) for words in parameters or ()), _value_of(rest[-1]))

    def return_(self, value: Expression) -> tuple[Any, ...]:
        return "return", value

    def if_(self, condition: Expression, then: tuple[Any, ...]) -> tuple[Any, ...]:
        return "if", condition, (then,) if then and isinstance(then[0], str) else then

    def declaration(self, words: tuple[Token, ...], *rest: Any) -> tuple[Any, ...]:
        return "let", str(words[-1]), rest[-1]

    def construction(self, words: tuple[Token, ...], items: tuple[Any, ...]) -> tuple[Any, ...]:
        return "let", str(words[-1]), Call(split_name(words[-2]), items)

    def empty(self) -> tuple[Any, ...]:
        return ("empty",)


@cache
def _parser() -> lark.Lark:
    return grammar.load("cpp_expression", lexer="basic", transformer=_Trees())


@cache
def parse_cpp(text: str) -> Expression:
    """The tree of `text`. Raises `UnreadableCppError`."""
    if len(text) > MAX_CPP_LENGTH:
        raise UnreadableCppError(f"C++ longer than {MAX_CPP_LENGTH:,} characters")
    try:
        tree: Any = _parser().parse(text)
    except (lark.UnexpectedInput, RecursionError):
        raise UnreadableCppError("C++ syntax that tdconv does not read") from None
    expression: Expression = tree
    return expression
