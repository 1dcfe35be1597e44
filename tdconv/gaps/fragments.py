"""Reads one use by itself, so that a shape can be tried where its chunk is unreadable."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from tdconv import ir
from tdconv.diagnostics import Source, TdconvError
from tdconv.gaps.corpus import Use
from tdconv.ir.builtin.spelling import sanitize
from tdconv.ir.opdef.constraints import CPP_FAULTS
from tdconv.ir.parsing.brackets import end_of_group
from tdconv.ir.parsing.dialect_syntax import parse_stripped
from tdconv.ir.parsing.parser import Parser
from tdconv.ir.parsing.scanner import TOKEN
from tdconv.ir.printing.aliases import Aliases
from tdconv.ir.printing.names import Names
from tdconv.ir.printing.printer import Printer

_T = TypeVar("_T")
_ALIAS = re.compile(r"^\s*([#!][\w$-]+)\s*=", re.MULTILINE)
_RESULTS = re.compile(r"((?:%[\w$.-]+(?::\d+)?[\s,]*)+)=\s*$")
_NEARBY = 20_000  # characters
#: What a wrong shape may cause, or a counterpart that is switched off and that another needs.
FAULTS = (TdconvError, NameError, AssertionError, *CPP_FAULTS)


@cache
def _aliases(dialects: ir.Dialects, chunk: Source) -> dict[str, Any]:
    p = Parser(chunk, dialects)
    for match in _ALIAS.finditer(chunk.text):
        p.position, p._depth = match.end(), 0
        with suppress(TdconvError):
            p._aliases[match[1]] = p.parse_type() if match[1][0] == "!" else p.parse_attribute()
    return p._aliases


def _type_at(dialects: ir.Dialects, chunk: Source, offset: int) -> ir.Type | None:
    p = Parser(chunk, dialects)
    p._aliases, p.position = _aliases(dialects, chunk), offset
    with suppress(TdconvError):
        return p.parse_type()
    return None


@cache
def _types_around(dialects: ir.Dialects, use: Use) -> dict[str, ir.Type | None]:
    """What the chunk shows of the use's values. An argument has its type, as has what is returned.

    The key of the only result is "".
    """
    text, types = use.chunk.text, {}
    start = max(use.start - _NEARBY, text.rfind(".func ", 0, use.start), 0)
    for name in {*re.findall(r"%[\w$.-]+", use.text)}:
        defining = re.compile(rf"{re.escape(name)}(?:(: )|(?::\d+)?(?:\s*,\s*%[\w$.:-]+)*\s*=)")
        found = [*defining.finditer(text, start, use.start)]
        if found and found[-1][1]:
            types[name] = _type_at(dialects, use.chunk, found[-1].end())
    result = "".join(_RESULTS.findall(text[text.rfind("\n", 0, use.start) + 1 : use.start])).strip()
    returning = re.compile(rf"\s*(?://.*\s*)*[\w.]*return {re.escape(result)}\s*:")
    if result and (returned := returning.match(text, use.end)):
        types[""] = _type_at(dialects, use.chunk, returned.end())
    return types


class Fragment(Parser):
    """Skips regions, makes up values, and notes each part that may be spelled in several ways."""

    def __init__(self, dialects: ir.Dialects, use: Use, text: str | None = None) -> None:
        super().__init__(
            Source("-", use.text if text is None else text), dialects, invent_values=True
        )
        self._aliases = _aliases(dialects, use.chunk)
        self._parts: dict[int, tuple[int, object]] = {}
        line = use.chunk.text[use.chunk.text.rfind("\n", 0, use.start) + 1 : use.start]
        bound = re.findall(r"%[\w$.-]+(?::(\d+))?", "".join(_RESULTS.findall(line)))
        self._result_groups = [("", int(size or 1), 0) for size in bound]

    def _part(self, parse: Callable[..., _T], *arguments: Any) -> _T:
        start, value = self.position, parse(*arguments)
        self._parts[start] = self.position, value
        return value

    def parse_type(self) -> ir.Type:
        return self._part(super().parse_type)

    def parse_attribute(self, type: ir.Type | None = None) -> ir.Attribute:
        return self._part(super().parse_attribute, type)

    def parse_attr_dict(self) -> dict[str, ir.Attribute]:
        start, entries = self.position, super().parse_attr_dict()
        self._parts[start] = self.position, None  # Its entries may move, or be defaults.
        return entries

    def parse_stripped_type(self, cls: Any) -> Any:
        return self._part(super().parse_stripped_type, cls)

    def parse_region(
        self, arguments: Sequence[ir.Argument] = (), enable_name_shadowing: bool = False
    ) -> ir.Region:
        if self.token != "{" or any(each.type is None for each in arguments):
            raise self.expected("a region")
        start = self.position
        self.position = end_of_group(self._text, start)
        self._parts[start] = self.position, "{}"
        return ir.Region([ir.Block([each.type for each in arguments if each.type])])

    def tokens(self) -> list[object]:
        """The tokens that were read, with each type and attribute as one parsed object."""
        found: list[object] = []
        at = 0
        while (match := TOKEN.match(self._text, at)) and match[1]:
            at, token = self._parts.get(match.start(1), (match.end(), match[1]))
            word = token if isinstance(token, str) else None  # An attribute may equal a word.
            if word == "loc":
                at = end_of_group(self._text, self._text.index("(", at))
            elif token is not None and word != "attributes" and not re.fullmatch(r"#\d+", match[1]):
                found.append(match[1][0] if match[1][0] in "%^" else token)
        return found

    def agrees_with(self, op: ir.Operation, known: dict[str, ir.Type | None]) -> bool:
        used = [(name, type) for name, _, type in self._scopes.invented]
        results = [("", result.type) for result in op._results if len(op._results) == 1]
        return all(known.get(name) in (None, type) for name, type in (*used, *results))

    def read(self, cls: Any) -> Any:
        """The whole text as an op, type or attribute of the class `cls`."""
        if issubclass(cls, ir.Operation):
            self._scopes.enter_region(isolated=True)
            self._op_classes[self.token] = cls
            op: Any = self.parse_all(self._parse_custom_operation)
            if self._result_groups and self.num_results != len(op._results):
                raise self.error("it has another number of results")
            op._verify_signature()
            return op
        return self.parse_all(lambda: parse_stripped(self, cls, None))


class _Printer(Printer):
    def operand_text(self, value: ir.Value) -> str:
        return f"%{self._given.setdefault(value, str(len(self._given)))}"

    def print_successor(self, block: ir.Block) -> None:
        self.write("^block")

    def print_region(self, region: ir.Region, *_: Any, **__: Any) -> None:
        self.write("{}")

    def text(self, thing: Any) -> str:
        self._given: dict[ir.Value, str] = {}
        if isinstance(thing, ir.Operation):
            for region in thing._regions:
                for argument, name in thing.block_argument_names(region):
                    self._given[argument] = sanitize(name, "$._-")
            self.print_custom_or_generic_op(thing)
        else:
            thing.print_custom(self)
        return self._aliases.resolve("".join(self._out))


def _meaning(thing: Any) -> object:
    if not isinstance(thing, ir.Operation):
        return thing
    defaults = {getattr(field, "default", None) for field in getattr(thing, "FIELDS", {}).values()}
    said = {name: each for name, each in ir.all_attributes(thing).items() if each not in defaults}
    return said, [value.type for value in (*thing._operands, *thing._results)]


def body_of(use: Use) -> str:
    """What follows the mnemonic of a type or attribute."""
    short = re.fullmatch(r"[#!][\w$]+<\s*[\w$.]+(.*)>", use.text, re.DOTALL)
    return short[1] if short else use.text[len(re.split("<", use.text)[0]) :]


def round_trip(dialects: ir.Dialects, cls: Any, use: Use) -> bool | None:
    """None unless the use parses, verifies and reads back; then whether its tokens stay."""
    is_op = issubclass(cls, ir.Operation)
    try:
        written = Fragment(dialects, use, None if is_op else body_of(use))
        thing = written.read(cls)
        if is_op and not written.agrees_with(thing, _types_around(dialects, use)):
            return None
        printed = Fragment(
            dialects, use, _Printer(Aliases(None), Names(), guards=False).text(thing)
        )
        if _meaning(printed.read(cls)) != _meaning(thing):
            return None
    except FAULTS:
        return None
    ours, theirs = printed.tokens(), written.tokens()
    # An op may lack its prefix. The keys of a type or attribute may come in any order.
    return ours[1:] == theirs[1:] if is_op else Counter(ours) == Counter(theirs)
