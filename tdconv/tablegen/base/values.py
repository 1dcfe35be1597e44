"""TableGen's values as Python objects, and how they print.

An int or bit is an `int`, a string a `str`, a list a `tuple`, and `?` is `None`.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

from tdconv.tablegen.base.limits import MAX_LIST_LENGTH, MAX_STRING_LENGTH
from tdconv.tablegen.base.positions import Fault

Value: TypeAlias = Any


class Code(str):
    """A string that was written as `[{ ... }]`."""

    __slots__ = ()


class Bits(tuple[Value, ...]):
    """A `bits<n>` value, least significant bit first."""

    __slots__ = ()


class Dag:
    """`(operator:$name value:$name, ...)`. Each of `args` is a name or None, then the value."""

    __slots__ = ("_hash", "_weight", "args", "name", "operator")

    def __init__(
        self, operator: Value, args: Iterable[tuple[str | None, Value]], name: str | None = None
    ) -> None:
        self.operator = operator
        self.args = tuple(args)
        self.name = name
        self._hash: int | None = None
        self._weight: int = 1 + weight([operator, *[value for _, value in self.args]])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dag) and self._parts() == other._parts()

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(self._parts())
        return self._hash

    def _parts(self) -> tuple[Value, ...]:
        return self.operator, self.name, self.args

    def __repr__(self) -> str:
        return show(self)


class NotConcrete(Exception):
    """Raised by hashing a value that has an unresolved part."""

    def __init__(self, part: Unresolved) -> None:
        self.part = part


class Unresolved:
    """What is left of an expression that cannot be computed, such as `!add(x, 1)` for unset `x`.

    `fault` is the error to give if it is still there when the record is finished.
    """

    __slots__ = ("fault", "text")

    def __init__(self, text: str, fault: Fault | None = None) -> None:
        check_string_length(len(text))
        self.text = text
        self.fault = fault

    def __hash__(self) -> int:
        raise NotConcrete(self)

    def __repr__(self) -> str:
        return self.text


class Reference(Unresolved):
    """A field that is unset."""

    __slots__ = ()


class BitOf(Unresolved):
    """One bit of an unresolved value or of a field in which that bit is unset."""

    __slots__ = ("index", "whole")

    def __init__(self, whole: Unresolved, index: int) -> None:
        super().__init__(f"{whole.text}{{{index}}}", whole.fault)
        self.whole = whole
        self.index = index


def unresolved_part(value: Value) -> Unresolved | None:
    """Hashing is the fastest way to visit all that a value holds."""
    try:
        hash(value)
    except NotConcrete as found:
        return found.part
    return None


def residue(text: str, operands: Iterable[Value]) -> Unresolved:
    """The unresolved result of an operator, which keeps the first fault among its operands."""
    parts = (unresolved_part(operand) for operand in operands)
    return Unresolved(text, next((part.fault for part in parts if part and part.fault), None))


def is_complete(value: Value) -> bool:
    """Whether no `?` stands in the value, or among its bits or elements."""
    return all(map(is_complete, value)) if isinstance(value, tuple) else value is not None


def weight(values: Iterable[Value]) -> int:
    """How many values these are with all that they hold, which must be within the limit."""
    total = 0
    for value in values:
        kind = type(value)
        total += value._weight if kind is Dag else 1 + weight(value) if kind is tuple else 1
        if total > MAX_LIST_LENGTH:
            check_list_length(total)
    return total


def check_list_length(length: int) -> None:
    if length > MAX_LIST_LENGTH:
        raise Fault(f"a list or dag has more than {MAX_LIST_LENGTH:,} elements")


def check_string_length(length: int) -> None:
    if length > MAX_STRING_LENGTH:
        raise Fault(f"a string has more than {MAX_STRING_LENGTH:,} characters")


def join(separator: str, texts: Iterable[str]) -> str:
    """`separator.join(texts)`, refused as soon as it would be too long."""
    kept, length = [], 0
    for text in texts:
        kept.append(text)
        length += len(text)
        check_string_length(length)
        length += len(separator)
    return separator.join(kept)


def wrap(number: int) -> int:
    """The number as a signed 64-bit integer."""
    return (number + 2**63) % 2**64 - 2**63


def as_int(value: Value) -> int | None:
    """The number that an int, a bit or fully known bits stand for."""
    if type(value) is int:
        return value
    if type(value) is Bits and len(value) <= 64 and all(type(bit) is int for bit in value):
        return wrap(sum(bit << index for index, bit in enumerate(value)))
    return None


def show(value: Value) -> str:
    """The value as TableGen prints it."""
    if value is None:
        return "?"
    if isinstance(value, str):
        return f"[{{{value}}}]" if type(value) is Code else f'"{value}"'
    if type(value) is Bits:
        return f"{{ {show_all(reversed(value))} }}"
    if type(value) is tuple:
        return f"[{show_all(value)}]"
    if type(value) is Dag:
        args = join(", ", (_show_named(*arg) for arg in value.args))
        return f"({_show_named(value.name, value.operator)}{' ' if args else ''}{args})"
    return str(value)


def show_all(values: Iterable[Value]) -> str:
    return join(", ", map(show, values))


def show_briefly(value: Value) -> str:
    text = show(value)
    return text if len(text) <= 200 else f"{text[:200]}..."


def _show_named(name: str | None, value: Value) -> str:
    return show(value) if name is None else f"{show(value)}:${name}"
