"""The edits that turn one site's text into the new definitions' text for the same thing."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from tdconv import ir
from tdconv.ir.opdef.constraints import CPP_FAULTS
from tdconv.ir.printing.aliases import Aliases
from tdconv.ir.printing.names import Names
from tdconv.ir.printing.printer import Printer
from tdconv.migrate.edits import Edit
from tdconv.migrate.text.carrying import Carrier
from tdconv.migrate.text.ruling import NoSureRewriteError
from tdconv.migrate.text.sites import Site, SiteReader
from tdconv.migrate.text.splicing import Token, spliced, tokens, with_habits

_REGION = "__region_{}__"
_ANY_REGION = re.compile(r"__region_\d+__")


class _OneOpPrinter(Printer):
    """Prints a word in place of each region."""

    def print_region(self, region: ir.Region, *_: Any, **__: Any) -> None:
        assert region.owner
        self.write(_REGION.format(region.owner._regions.index(region)))


class _FileAliases(Aliases):
    """Calls things as the file does: by the aliases that it uses, and by its distinct numbers."""

    def __init__(self, names: dict[Any, str], distinct_ids: dict[Any, int]) -> None:
        super().__init__(None)
        self._names, self._distinct_ids = names, distinct_ids

    def _alias_of(self, element: Any) -> str | None:
        return self._names.get(element)


class _Side(NamedTuple):
    """`version_of` gives this side's op, value, type or attribute for one of the old side."""

    dialects: ir.Dialects
    version_of: Callable[[Any], Any]
    distinct: dict[int, Any]
    names: Names


class SitePrinter:
    """`distinct` has the new side's distinct attributes by their numbers in the text."""

    def __init__(self, reader: SiteReader, carrier: Carrier, distinct: dict[int, Any]) -> None:
        self._reader, self._carrier, self._text = reader, carrier, reader.source.text
        self._old = _Side(reader.dialects, lambda each: each, reader.distinct, Names())
        self._new = _Side(carrier.new, carrier.counterpart, distinct, Names())
        for side in (self._old, self._new):
            for old, name in reader.names.items():
                table: Any = side.names.blocks if isinstance(old, ir.Block) else side.names.values
                table[side.version_of(old)] = name
        taken = {*reader.names.values()}
        self._fresh = (name for n in count() if (name := f"%unused_{n}") not in taken)

    def edits(self, site: Site, *, keeps_habits: bool) -> list[Edit]:
        """One for each stretch between the site's regions that changes."""
        old = self._own_tokens(site)
        written = [each.key for each in old]
        new = self._print(site, written, self._new)
        if keeps_habits:
            with suppress(*CPP_FAULTS):
                new = with_habits(old, self._print(site, written, self._old), new)
        shown = [each.key for each in old if _ANY_REGION.fullmatch(each.key)]
        if shown != [each.key for each in new if _ANY_REGION.fullmatch(each.key)]:
            raise NoSureRewriteError("would have its regions written in another way")
        bounds = [site.start, *(at for span in site.regions.values() for at in span), site.end]
        stretches = zip(
            bounds[::2], bounds[1::2], _ANY_REGION.split(spliced(old, new)), strict=True
        )
        edits = [Edit(a, b, text) for a, b, text in stretches if text != self._text[a:b]]
        return [*self._more_results(site), *edits]

    def is_printed_alike(self, site: Site) -> bool:
        """Whether both sides print the same for it, where neither is kept from its custom form."""
        written = [each.key for each in self._own_tokens(site)]
        with suppress(*CPP_FAULTS):
            old, new = (self._print(site, written, s, guards=False) for s in (self._old, self._new))
            return old == new
        return False

    def _more_results(self, site: Site) -> list[Edit]:
        """Edits that name the results which the op gains, if the text names its others."""
        if site.end_of_results is None:
            return []
        gained = len(self._carrier.carried[site.read]._results) - len(site.read._results)
        at = site.end_of_results - (self._text[site.end_of_results - 1] == " ")
        return [Edit(at, at, f", {next(self._fresh)}") for _ in range(gained)]

    def _own_tokens(self, site: Site) -> list[Token]:
        """The tokens of the site, with one placeholder for each of its regions."""
        found, at = [], site.start
        for region, (start, end) in site.regions.items():
            *before, brace = tokens(self._text[at : start + 1])
            # A parser may read a region that it does not keep.
            word = _REGION.format([*site.read._regions, region].index(region))
            found += [*before, Token(brace.gap, word, word)]
            at = end
        return found + tokens(self._text[at : site.end])

    def _print(
        self, site: Site, written: list[str], side: _Side, *, guards: bool = True
    ) -> list[Token]:
        used = ((name, self._reader.aliases.get(name)) for name in written)
        aliases = _FileAliases(
            {side.version_of(each): name for name, each in used if each is not None},
            {each: number for number, each in side.distinct.items()}
            if "distinct" in written
            else {},
        )
        printer = _OneOpPrinter(aliases, side.names, generic=written[0][0] == '"', guards=guards)
        printer.mlir_version = side.dialects.mlir_version
        if site.is_op:
            printer._default_dialect = "" if "." in written[0] else site.default_dialect
            printer.print_custom_or_generic_op(side.version_of(site.read))
        else:
            printer.write(printer._text(side.version_of(site.read)))
        printed = tokens(aliases.resolve("".join(printer._out)))
        # Some of upstream's formats print two spaces in a row.
        return [each._replace(gap=" ") if each.gap == "  " else each for each in printed]
