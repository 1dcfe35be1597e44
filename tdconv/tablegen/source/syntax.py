"""The syntax tree. Identifiers and literals stay tokens."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from tdconv.tablegen.source.lexer import Token


class TypeName(NamedTuple):
    name: Token
    parameter: int | TypeName | None = None


class Range(NamedTuple):
    position: int
    first: Value
    last: Value


class BitsLiteral(NamedTuple):
    position: int
    pieces: list[Piece]


class ListLiteral(NamedTuple):
    position: int
    elements: list[Value]
    element_type: TypeName | None


class DagLiteral(NamedTuple):
    """The first item is the operator. Each has a value, a name or both."""

    position: int
    items: list[tuple[Value, str | None]]


class NamedArgument(NamedTuple):
    position: int
    name: Value
    value: Value


class Instance(NamedTuple):
    position: int
    name: str
    arguments: list[Value | NamedArgument]


class Operation(NamedTuple):
    """The operands of `!cond` and `!switch` are in the order of the text, cases included."""

    position: int
    name: str
    type: TypeName | None
    operands: list[Value]


class FieldAccess(NamedTuple):
    position: int
    record: Value
    name: Token


class ListSlice(NamedTuple):
    position: int
    operand: Value
    pieces: list[Piece]


class BitSlice(NamedTuple):
    position: int
    operand: Value
    pieces: list[Piece]


class Paste(NamedTuple):
    """The operands run from right to left, the order in which the parser finds them."""

    position: int
    operands: list[Value]


class CommaEnded(list["Piece"]):
    """Items that a comma follows."""


Value: TypeAlias = (
    Token
    | BitsLiteral
    | ListLiteral
    | DagLiteral
    | Instance
    | Operation
    | FieldAccess
    | ListSlice
    | BitSlice
    | Paste
)
Piece: TypeAlias = Value | Range


class Declaration(NamedTuple):
    type: TypeName
    name: Token
    value: Value | None
    may_stay_unresolved: bool = False


class Let(NamedTuple):
    """`mode` is "append" or "prepend" for a `let` that adds to the field's value."""

    name: Token
    bits: list[Piece] | None
    value: Value
    mode: str | None = None


class Defvar(NamedTuple):
    position: int
    name: str
    value: Value


class Check(NamedTuple):
    """An `assert`, or a `dump` if it has no condition."""

    position: int
    condition: Value | None
    message: Value


BodyItem: TypeAlias = Declaration | Let | Defvar | Check


class Class(NamedTuple):
    position: int
    name: str
    parameters: list[Declaration]
    parents: list[Instance]
    body: list[BodyItem]


class Def(NamedTuple):
    position: int
    name: Value | None
    parents: list[Instance]
    body: list[BodyItem]


class Multiclass(NamedTuple):
    position: int
    name: str
    parameters: list[Declaration]
    parents: list[Instance]
    body: list[Statement] | None


class Defm(NamedTuple):
    position: int
    name: Value | None
    parents: list[Instance]


class Defset(NamedTuple):
    position: int
    type: TypeName
    name: str
    body: list[Statement]


class Deftype(NamedTuple):
    position: int
    name: str
    type: TypeName


class Block(NamedTuple):
    statements: list[Statement]
    braced: bool


class Foreach(NamedTuple):
    position: int
    name: str
    values: Piece
    body: Block


class If(NamedTuple):
    position: int
    condition: Value
    branches: list[Block]


class LetIn(NamedTuple):
    position: int
    lets: list[Let]
    body: Block


Statement: TypeAlias = (
    Class | Def | Multiclass | Defm | Defset | Deftype | Foreach | If | LetIn | Defvar | Check
)
