"""Parses MLIR, and keeps where each op was written and what its values were called."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from tdconv import ir
from tdconv.diagnostics import Source
from tdconv.ir.parsing.file_parser import parse_file
from tdconv.ir.parsing.parser import Parser
from tdconv.ir.parsing.scopes import Scopes

_T = TypeVar("_T")


@dataclass(eq=False)
class Site:
    """Text that is rewritten as one: an op, from its name to its location or its end.

    A type or an attribute that is in no op, as in an alias or a block's header, is one too.
    """

    start: int
    outer: Site | None
    end: int = 0
    read: Any = None
    #: Its tokens without the names of values, once they are needed.
    shape: str = ""
    #: The start and end of each region that the text shows.
    regions: dict[ir.Region, tuple[int, int]] = field(default_factory=dict)


class _NamingScopes(Scopes):
    names: dict[Any, str]

    def define(self, name: str, values: Sequence[ir.Value], at: int) -> None:
        super().define(name, values, at)
        for number, value in enumerate(values):
            self.names[value] = name if len(values) == 1 else f"{name}#{number}"

    def use_block(self, name: str, at: int) -> ir.Block:
        block = super().use_block(name, at)
        self.names[block] = name
        return block


class SiteReader(Parser):
    """After an error, `reading` is the site that was being read, or else the last that was."""

    _closed = 0  # the end of the last `}`

    def __init__(self, source: Source, dialects: ir.Dialects, allow_unregistered: bool) -> None:
        super().__init__(
            source,
            dialects,
            allow_unregistered_dialects=allow_unregistered,
            allow_opaque=allow_unregistered,
        )
        self.sites: list[Site] = []
        self.reading: Site | None = None
        self.names: dict[Any, str] = {}
        self._open: Site | None = None
        self._is_between_sites = True
        self._scopes = scopes = _NamingScopes(self, invent_values=False)
        scopes.names = self.names

    @property
    def aliases(self) -> dict[str, Any]:
        return self._aliases

    def read(self) -> ir.Operation:
        return parse_file(self)

    @contextmanager
    def _between_sites(self, is_so: bool) -> Iterator[None]:
        before, self._is_between_sites = self._is_between_sites, is_so
        yield
        self._is_between_sites = before

    def _site(self, parse: Callable[[], _T]) -> _T:
        if not self._is_between_sites:
            return parse()
        site = self._open = self.reading = Site(self.position, self._open)
        self.sites.append(site)
        with self._between_sites(False):
            site.read = read = parse()
        site.end = site.end or self.position
        self._open, self.reading = site.outer, site
        return read

    def _parse_custom_operation(self) -> ir.Operation:
        return self._site(super()._parse_custom_operation)

    def parse_generic_operation(self) -> ir.Operation:
        return self._site(super().parse_generic_operation)

    def parse_type(self) -> ir.Type:
        return self._site(super().parse_type)

    def parse_attribute(self, type: ir.Type | None = None) -> ir.Attribute:
        return self._site(lambda: Parser.parse_attribute(self, type))

    def parse_region(
        self, arguments: Sequence[ir.Argument] = (), enable_name_shadowing: bool = False
    ) -> ir.Region:
        site, start = self._open, self.position
        assert site
        with self._between_sites(True):
            region = super().parse_region(arguments, enable_name_shadowing)
        site.regions[region], self.reading = (start, self._closed), site
        return region

    def advance(self) -> str:
        if self.token == "}":
            self._closed = self._end
        return super().advance()

    def _finish(self, cls: type[ir.Operation], state: ir.OperationState, at: int) -> ir.Operation:
        if self._open and self._open.start == at:
            self._open.end = self.position
        return super()._finish(cls, state, at)
