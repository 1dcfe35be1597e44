"""The bases of generated enums, and how MLIR spells their values."""

from __future__ import annotations

import enum
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from tdconv.ir.builtin.base import Attribute
from tdconv.ir.builtin.numbers import EnumCase, plain_number
from tdconv.ir.builtin.spelling import is_bare_identifier, quote

if TYPE_CHECKING:
    from tdconv.ir.parsing.parser import Parser
    from tdconv.ir.printing.printer import Printer


class _Spelling(NamedTuple):
    cases: tuple[tuple[str, int], ...]
    values: dict[str, int]
    words: dict[int, str]
    width: int
    separator: str
    primary_groups: bool
    attribute_classes: list[Callable[[EnumCase], Attribute]]


def _spelling(cls: type) -> _Spelling:
    found: _Spelling = vars(cls)["_spelling"]
    return found


class _Case(EnumCase):
    @classmethod
    def _attribute_classes(cls) -> Sequence[Callable[[EnumCase], Attribute]]:
        return _spelling(cls).attribute_classes

    def __eq__(self, other: object) -> bool:
        """A case equals what a builder takes for it. A misspelling is an error here too."""
        if other.__class__ is self.__class__ or not isinstance(other, str | EnumCase):
            return super().__eq__(other)
        if str(self) == str(other):
            return True
        # A counterpart may name a case that this MLIR lacks, so only plain text is checked.
        return other.__class__ is str and as_enum(cast("type[IntEnum]", type(self)), other) == self

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = int.__hash__


class IntEnum(_Case, enum.IntEnum):
    """One case out of several. `str()` gives its MLIR spelling."""

    def __str__(self) -> str:
        return _spelling(type(self)).words[self._value_]


class BitEnum(_Case, enum.IntFlag):
    """Any combination of bits. `str()` gives its MLIR spelling."""

    def __str__(self) -> str:
        spelling, rest = _spelling(type(self)), int(self)
        if not rest:
            return spelling.words.get(0, "")
        words = []
        if spelling.primary_groups:
            for word, bits in reversed(spelling.cases):
                if bits.bit_count() > 1 and rest & bits == bits:
                    words.append(word)
                    rest &= ~bits
        words += [word for word, bits in spelling.cases if bits and rest & bits == bits]
        return spelling.separator.join(words)


_Class = TypeVar("_Class", bound=Callable[..., Attribute])
AnyEnum = TypeVar("AnyEnum", bound=IntEnum | BitEnum)


def spelled(
    *words: str,
    width: int = 32,
    separator: str = "|",
    primary_groups: bool = False,
) -> Callable[[type[AnyEnum]], type[AnyEnum]]:
    """Gives the members of an enum their MLIR spellings, in order."""

    def decorate(cls: type[AnyEnum]) -> type[AnyEnum]:
        cases = tuple(zip(words, map(int, cls.__members__.values()), strict=True))
        # Where cases share a spelling or a value, the first one counts.
        values = dict(reversed(cases))
        by_value = {value: word for word, value in reversed(cases)}
        spelling = _Spelling(cases, values, by_value, width, separator, primary_groups, [])
        type.__setattr__(cls, "_spelling", spelling)
        return cls

    return decorate


def attribute_of(cls: type[IntEnum | BitEnum]) -> Callable[[_Class], _Class]:
    """Marks the attribute that holds a case of `cls`, and that the case then stands for."""

    def decorate(attribute: _Class) -> _Class:
        _spelling(cls).attribute_classes.append(attribute)
        return attribute

    return decorate


def enum_width(cls: type[IntEnum | BitEnum]) -> int:
    return _spelling(cls).width


def is_enum_value(cls: type[AnyEnum], value: int) -> bool:
    if not issubclass(cls, BitEnum):
        return value in _spelling(cls).words
    for bits in _spelling(cls).words:
        value &= ~bits
    return not value


def enum_from_text(cls: type[AnyEnum], text: str) -> AnyEnum | None:
    """The value that MLIR spells `text`, if there is one."""
    spelling = _spelling(cls)
    words = text.split(spelling.separator.strip()) if issubclass(cls, BitEnum) else [text]
    value = 0
    for word in words:
        bits = spelling.values.get(word.strip() if len(words) > 1 else word)
        if bits is None:
            return None
        value |= bits
    return cls(value)


def as_enum(cls: type[AnyEnum], value: object) -> AnyEnum:
    """`value`, which may be a member, its spelling or its number, as a member of `cls`."""
    if isinstance(value := plain_number(value), cls):
        return value
    if isinstance(value, enum.Enum | bool) or not isinstance(value, int | str):
        raise TypeError(f"expected a {cls.__name__}, not {value!r}")
    found = enum_from_text(cls, value) if isinstance(value, str) else None
    if found is not None:
        return found
    if isinstance(value, int) and is_enum_value(cls, value):
        return cls(value)
    raise ValueError(f"{value!r} is no {cls.__name__}; the cases are {_choices(cls)}")


def _choices(cls: type) -> str:
    return ", ".join(word for word, _ in _spelling(cls).cases)


def parse_optional_enum(p: Parser, cls: type[AnyEnum]) -> AnyEnum | None:
    """Read one of the enum's keywords or any string, if that comes next."""
    is_there = p.token in _spelling(cls).values or p.token.startswith('"')
    return parse_enum(p, cls) if p.token and is_there else None


def parse_enum(p: Parser, cls: type[AnyEnum]) -> AnyEnum:
    """Read one keyword or string."""
    at = p.position
    text = p.parse_optional_keyword_or_string()
    value = None if text is None else enum_from_text(cls, text)
    if value is None:
        raise p.error(f"expected {cls.__name__} to be one of: {_choices(cls)}", at)
    return value


def parse_flags(p: Parser, cls: type[AnyEnum]) -> AnyEnum:
    """Read the cases of a bit enum with its separator between them."""
    value = int(parse_enum(p, cls))
    while p.accept(_spelling(cls).separator.strip()):
        value |= parse_enum(p, cls)
    return cls(value)


def parse_optional_flags(p: Parser, cls: type[AnyEnum]) -> AnyEnum | None:
    """Read the flags of a bit enum, if one of its keywords comes next."""
    return parse_flags(p, cls) if p.token and p.token in _spelling(cls).values else None


def print_flags(p: Printer, value: BitEnum) -> None:
    """The inverse of `parse_flags`."""
    text = str(value)
    words = text.split(_spelling(type(value)).separator)
    p.write(text if all(map(is_bare_identifier, words)) else quote(text))


def print_enum(p: Printer, value: IntEnum | BitEnum, *, any_case_is_bare: bool = False) -> None:
    """Print one keyword or string. Several bits, or none, are quoted unless told otherwise."""
    text = str(value)
    is_word = isinstance(value, IntEnum) or value.bit_count() == 1
    is_word = is_word or (any_case_is_bare and value in _spelling(type(value)).words)
    p.write(text if is_word and is_bare_identifier(text) else quote(text))
