"""A list of named ports, such as `(in %a: i32, out b: i1)`, and the attributes that store it.

`words` are the directions, as in `"%in=input out=output"`. A `%` marks those whose ports are
arguments of the body, and what follows `=` is the spelling in a packed type. Ports with no
direction have the words `"%"` or `""`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from tdconv import ir
from tdconv.diagnostics import Source, SourceError
from tdconv.ir.builtin.spelling import keyword_or_string


class Direction(NamedTuple):
    word: str
    spelling: str
    is_argument: bool


class Port(NamedTuple):
    """`type` is None if only the body's argument has it."""

    direction: Direction
    name: str
    type: ir.Type | None


@cache
def directions_of(words: str) -> list[Direction]:
    found = []
    for text in words.split() or [""]:
        word, _, spelling = text.removeprefix("%").partition("=")
        found.append(Direction(word, spelling or word, text.startswith("%")))
    return found


def parse_direction(p: ir.Parser, by_word: Mapping[str, Direction]) -> Direction:
    if "" in by_word:
        return by_word[""]
    if p.token not in by_word:
        raise p.expected(f"one of {', '.join(by_word)}")
    return by_word[p.advance()]


def packed(dialects: ir.Dialects, type_name: str, ports: Sequence[Port]) -> ir.Type:
    """`!d.ports<input a : i32, output b : i1>`."""
    rows = (f"{p.direction.spelling} {keyword_or_string(p.name)} : {p.type}".strip() for p in ports)
    return dialects.parse_type(f"{type_name}<{', '.join(rows)}>")


def _unpacked(dialects: ir.Dialects, type: ir.Type, words: str) -> list[Port] | None:
    from tdconv.ir.parsing.parser import Parser

    p = Parser(Source("-", str(type)), dialects)
    by_spelling = {each.spelling: each for each in directions_of(words)}

    def port() -> Port:
        return Port(
            parse_direction(p, by_spelling), p.parse_keyword_or_string(), p.parse_colon_type()
        )

    p.advance()
    try:
        return p.parse_comma_separated_list(port, "<>")
    except SourceError:
        return None


def stored_ports(
    op: ir.Operation, words: str, stored: Mapping[str, ir.Attribute | None]
) -> list[Port] | None:
    """The ports in the attributes `stored`, which are by role. None if they do not add up."""
    if isinstance(whole := stored.get("packed"), ir.TypeAttr):
        return _unpacked(op.dialects, whole.value, words)
    listed, known = stored.get("names"), directions_of(words)
    if not isinstance(listed, ir.ArrayAttr):
        return None
    names = [each.value for each in listed if isinstance(each, ir.StringAttr)]
    numbers = [0] * len(names)
    if isinstance(given := stored.get("directions"), ir.DenseArrayAttr):
        numbers = [int(each) for each in given]
    types: Sequence[ir.Attribute | None] = [None] * len(names)
    if isinstance(given := stored.get("types"), ir.DictionaryAttr):
        types = [given.value.get(name) for name in names] if len(given) == len(names) else []
    elif isinstance(given, ir.ArrayAttr):
        types = [*given]
    if {len(listed), len(numbers), len(types)} != {len(names)} or not all(
        0 <= number < len(known) for number in numbers
    ):
        return None
    return [
        Port(known[number], name, type.value if isinstance(type, ir.TypeAttr) else None)
        for number, name, type in zip(numbers, names, types, strict=True)
    ]


def port_arguments(
    op: ir.Operation, region: ir.Region, words: str, **fields: str
) -> list[tuple[ir.Value, str]]:
    """For `@argument_names`: each argument with its port's name. The keywords are roles."""
    stored = {role: op.properties.get(name) for role, name in fields.items()}
    ports = stored_ports(op, words, stored) or ()
    names = [port.name for port in ports if port.direction.is_argument]
    return [*zip(region.blocks[0].arguments if region.blocks else (), names, strict=False)]
