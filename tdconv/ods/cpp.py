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
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", **{same: same for same in "\\\"'"}}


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


class Number(NamedTuple):
    value: int | float
    suffix: str = ""
    is_decimal: bool = True


class String(NamedTuple):
    text: str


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


class Variable(NamedTuple):
    type: str
    name: str


class Let(NamedTuple):
    """A declaration, and the value of the statements after it."""

    variable: Variable
    value: Expression
    body: Expression


class Lambda(NamedTuple):
    parameters: tuple[Variable, ...]
    body: Expression
    result: str = "auto"


Expression = (
    Name
    | Number
    | String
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


@cache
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
        text = token.lower()
        digits = text.rstrip("ul" if text.startswith("0x") else "ulf")
        suffix = text[len(digits) :]
        if len(digits) > _LONGEST_NUMBER:
            raise UnreadableCppError("a number that is too long")
        try:
            if digits[:2] in ("0x", "0b"):
                return Number(int(digits, 0), suffix, is_decimal=False)
            if digits.isdigit() and digits[0] == "0":
                return Number(int(digits, 8), suffix, is_decimal=False)
            return Number(int(digits) if digits.isdigit() else float(digits), suffix)
        except ValueError:
            raise UnreadableCppError(f"the number {token}") from None

    def string(self, *tokens: Token) -> Expression:
        joined = "".join(token[1:-1] for token in tokens)
        try:
            return String(re.sub(r"\\(.)", lambda match: _ESCAPES[match[1]], joined))
        except KeyError as error:
            raise UnreadableCppError(f"the C++ escape \\{error.args[0]}") from None

    def cast(self, type: Token, operand: Expression) -> Expression:
        return Call(Name("static_cast", (type.strip("()").strip(),)), (operand,))

    def arguments(self, *items: Any) -> tuple[Any, ...]:
        return items

    parameters = body = arguments

    def result(self, *words: Token) -> str:
        return " ".join(words)

    def declared(self, *words: Token) -> Variable:
        return Variable(" ".join(words[:-1]), str(words[-1]))

    def function(
        self,
        _: Token,
        parameters: tuple[Variable, ...] | None,
        result: str | None,
        body: tuple[Any, ...],
    ) -> Expression:
        return Lambda(parameters or (), _value_of(body), result or "auto")

    def return_(self, value: Expression) -> tuple[Any, ...]:
        return "return", value

    def if_(self, condition: Expression, then: tuple[Any, ...]) -> tuple[Any, ...]:
        return "if", condition, (then,) if then and isinstance(then[0], str) else then

    def declaration(self, variable: Variable, value: Expression) -> tuple[Any, ...]:
        return "let", variable, value

    def array(self, variable: Variable, _: Token, value: Expression) -> tuple[Any, ...]:
        return "let", variable._replace(type=f"ArrayRef<{variable.type}>"), value

    def construction(self, variable: Variable, items: tuple[Any, ...]) -> tuple[Any, ...]:
        constructor = split_name(variable.type.removeprefix("const "))
        return "let", variable._replace(type="auto"), Call(constructor, items)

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
