"""The stock directive for the named ports of a module or a class.

    ports("%in out", packed($type, "!d.ports"), arguments($body))      (in %a: i32, out b: i1)

The macro hands the directive the role and the field of each argument as one string.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from tdconv import ir
from tdconv.custom import directive, macro
from tdconv.custom.named_ports import Port, directions_of, packed, parse_direction, stored_ports
from tdconv.custom.stock import signatures
from tdconv.custom.stock.fields import fields_of, stored_as
from tdconv.diagnostics import TdconvError
from tdconv.ir import opdef
from tdconv.ir.builtin.spelling import sanitize

_ROLE = re.compile(
    r"(names|types|directions|attributes|arguments)\(\$(\w+)\)"
    r'|(packed)\(\$(\w+), "(![\w.$]+)"\)'
)


@macro("ports")
def _ports(words: str, *parts: str) -> str:
    return f"custom<NamedPorts>({_arguments(words, parts)})"


@macro("result_fields")
def _result_fields(words: str, *parts: str) -> str:
    return f"custom<ResultFields>({_arguments(words, parts)})"


def _arguments(words: str, parts: Sequence[str]) -> str:
    roles, arguments = [], []
    for part in parts:
        if not (match := _ROLE.fullmatch(part)):
            raise TdconvError(f"'{part}' cannot be in ports(...)")
        role, field, *_ = found = [*filter(None, match.groups())]
        roles.append(":".join(found))
        arguments.append(part if role == "arguments" else f"${field}")
    return f'{words}, "{" ".join(roles)}", {", ".join(arguments)}'


class _Role(NamedTuple):
    name: str
    field: str
    type_name: str = ""


def _roles(text: str) -> list[_Role]:
    return [_Role(*each.split(":")) for each in text.split()]


class _Reader:
    def __init__(self, p: ir.Parser, words: str, roles: str) -> None:
        self._p, self._roles = p, _roles(roles)
        self._has_attributes = any(role.name == "attributes" for role in self._roles)
        self._directions = directions_of(words)
        self._arguments: list[ir.Argument] = []
        self._entries: list[signatures.Entries] = []

    def read(self, is_there: bool = True) -> object:
        """What the directive returns."""
        ports = self._p.parse_comma_separated_list(self._port, "()") if is_there else []
        values = [self._value(role, ports) for role in self._roles]
        return values if len(values) > 1 else values[0]

    def _port(self) -> Port:
        p = self._p
        direction = parse_direction(p, {each.word: each for each in self._directions})
        argument = ir.Argument(p.parse_operand(False)) if direction.is_argument else None
        if argument is None:
            name = p.parse_keyword_or_string()
        else:
            name = p.parse_string() if p.token[:1] == '"' else argument.operand.name[1:]
        type = p.parse_colon_type()
        self._entries.append(p.parse_optional_attr_dict() if self._has_attributes else {})
        if argument:
            argument.type, argument.loc = type, p.parse_optional_location_specifier()
            self._arguments.append(argument)
        return Port(direction, name, type)

    def _value(self, role: _Role, ports: Sequence[Port]) -> object:
        p = self._p
        match role.name:
            case "arguments":
                return self._arguments
            case "packed":
                return ir.TypeAttr.get(packed(p.dialects, role.type_name, ports))
            case "names":
                return ir.ArrayAttr.get([ir.StringAttr.get(port.name) for port in ports])
            case "directions":
                return stored_as(
                    p, role.field, [self._directions.index(e.direction) for e in ports]
                )
            case "attributes":
                return signatures.part_attributes(self._entries, ()).get("arg_attrs")
        types = [(port.name, ir.TypeAttr.get(port.type)) for port in ports if port.type]
        field: Any = fields_of(p)[role.field]
        if not field.constraint.accepts(ir.DictionaryAttr.get({})):
            return ir.ArrayAttr.get([type for _, type in types])
        if len(dict(types)) < len(types):
            raise p.error("has two ports of one name", p.name_position)
        return ir.DictionaryAttr.get(dict(types))


@directive("NamedPorts")
class _NamedPorts:
    STARTS = ("(",)

    @staticmethod
    def parse(p: ir.Parser, words: str, roles: str) -> object:
        return _Reader(p, words, roles).read()

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, words: str, roles: str, *parts: object) -> None:
        _print_list(p, op, words, roles, parts, lead="")


@directive("ResultFields")
class _ResultFields:
    """`-> (a: i32, b: i1)`, or nothing."""

    STARTS = ("->", "")

    @staticmethod
    def parse(p: ir.Parser, words: str, roles: str) -> object:
        return _Reader(p, words, roles).read(p.accept("->"))

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, words: str, roles: str, *parts: object) -> None:
        _print_list(p, op, words, roles, parts, lead=" -> ")


def _print_list(
    p: ir.Printer, op: ir.Operation, words: str, roles: str, parts: Sequence[Any], lead: str
) -> None:
    stored = {role.name: part for role, part in zip(_roles(roles), parts, strict=True)}
    ports = stored_ports(op, words, stored)
    p.require(ports is not None, "its lists of ports disagree")
    entries = signatures.entries_in(p, stored.get("attributes"), len(ports or ()))
    if lead and not ports:
        return
    body = stored.get("arguments")
    p.write(lead + "(")
    for number, port in enumerate(ports or ()):
        p.write(", " * bool(number) + f"{port.direction.word} ".lstrip())
        _print_port(p, port, entries[number], body if body and body.region.blocks else None)
    p.write(")")


def _print_port(
    p: ir.Printer, port: Port, entries: signatures.Entries, body: opdef.RegionArguments | None
) -> None:
    argument = next(iter(body.take(1)), None) if body and port.direction.is_argument else None
    if port.direction.is_argument:
        text = p.operand_text(argument) if argument else "%" + sanitize(port.name or "0", "$._-")
        p.write(text)
        if text[1:] != port.name:
            p.write(" ")
            p.print_string(port.name)
    else:
        p.print_keyword_or_string(port.name)
    type = argument.type if argument else port.type
    p.require(type and port.type in (None, type), "the type of a port would change")
    p.write(": ")
    p.print_type(type or ir.none)
    p.print_optional_attr_dict(entries)
    if argument:
        p.print_optional_location_specifier(argument.loc)
