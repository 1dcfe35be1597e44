"""Rewrites one chunk of MLIR until the new definitions read it as the old ones did."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from tdconv import ir
from tdconv.diagnostics import Source, SourceError, TdconvError
from tdconv.ir.core.op_errors import error_at
from tdconv.ir.printing.aliases import Aliases
from tdconv.ir.printing.names import Names
from tdconv.ir.printing.printer import Printer
from tdconv.review.migrate.carrying import Carrier, NoSureRewriteError
from tdconv.review.migrate.sites import Site, SiteReader
from tdconv.review.migrate.splicing import Token, end_of_tokens, spliced, tokens

_REGION = "__region_{}__"


class OneOpPrinter(Printer):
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


def meanings(module: ir.Operation) -> Iterator[tuple[object, ...]]:
    """For each op, all that it says. A stored default says nothing."""
    numbers: dict[Any, int] = {}
    printer = Printer(
        Aliases(None), Names()
    )  # One for all, so that distinct numbers can be compared.
    spell = cache(lambda element: printer._aliases.resolve(printer._text(element)))
    for op in ir.Operation.walk(module):
        fields = getattr(op, "FIELDS", {})
        said = {
            name: spell(each)
            for name, each in sorted(ir.all_attributes(op).items())
            if each is not getattr(fields.get(name), "default", None)
            and (name in op.properties or name != "operandSegmentSizes")  # A parser may add it.
        }
        blocks = [block for region in op._regions for block in region.blocks]
        defined = [*op._results, *(value for block in blocks for value in block.arguments)]
        links = [
            numbers.setdefault(x, len(numbers))
            for x in (*op._operands, *op._successors, *defined, *blocks)
        ]
        yield op.OPERATION_NAME, said, links, [spell(value.type) for value in defined]


class Chunk:
    """Raises a `SourceError` if the old definitions reject the text."""

    def __init__(
        self, source: Source, old: ir.Dialects, carrier: Carrier, allow_unregistered: bool
    ) -> None:
        self._source, self._text = source, source.text
        self._carrier = carrier
        self._allow_unregistered = allow_unregistered
        self._reader = SiteReader(source, old, allow_unregistered)
        self._old = self._reader.read()
        self._old.verify()
        self._inside: dict[Site | None, list[Site]] = {}
        for site in self._reader.sites:
            site.end = end_of_tokens(self._text, self._last_start(site), site.end)
            self._inside.setdefault(site.outer, []).append(site)
        self._rewritten: set[Site] = set()
        self._printed = cache(self._print)

    def _last_start(self, site: Site) -> int:
        """Where the site's last piece of text starts, so that no region is scanned twice."""
        return max([site.start, *(end for _, end in site.regions.values())])

    def migrated(self) -> str:
        """The new text. Raises a `SourceError` at what has no sure rewrite."""
        try:
            new = self._carrier.module(self._old)
        except NoSureRewriteError as error:
            raise self._source.error(str(error), 0) from None
        new.verify()
        wanted = [*meanings(new)]
        self._names = Names()
        for old, name in self._reader.names.items():
            table: Any = self._names.blocks if isinstance(old, ir.Block) else self._names.values
            table[self._carrier.carried.get(old)] = name
        while True:
            text = self._assembled(0, len(self._text), None)
            if (failure := self._first_failure(text, wanted)) is None:
                return text
            self._blame(*failure)

    def changed(self) -> Iterator[tuple[int, str]]:
        """The line and the name of what `migrated` has changed."""
        for site in filter(self._is_changed, self._rewritten):
            name = getattr(site.read, "OPERATION_NAME", None) or site.read.NAME
            yield self._source.location(site.start).line, name

    def _first_failure(self, text: str, wanted: Sequence[object]) -> tuple[int, str] | None:
        """The number of the first site that is not read as it should be, and why."""
        reader = SiteReader(Source("-", text), self._carrier.new, self._allow_unregistered)
        try:
            module = reader.read()
        except SourceError as error:
            return reader.sites.index(reader.reading) if reader.reading else 0, error.message
        numbers = {site.read: number for number, site in enumerate(reader.sites)}
        op: Any
        try:
            module.verify()
            pairs = zip(ir.Operation.walk(module), meanings(module), wanted, strict=False)
            op = next((op for op, found, meant in pairs if found != meant), None)
            reason = "it is read as another op"
        except TdconvError as error:
            op, reason = getattr(error, "op", module), getattr(error, "message", str(error))
        if op is None:
            return None
        while op is not None and op not in numbers:  # The text may leave out a terminator.
            op = ir.parent_of(op)
        return numbers.get(op, 0), reason

    def _blame(self, number: int, reason: str) -> None:
        """Rewrite the site, and all that are written like it. Its fault may be a neighbour's."""
        sites = self._reader.sites
        site = sites[min(number, len(sites) - 1)]
        for suspect in (site, sites[max(min(number, len(sites)) - 1, 0)], site.outer):
            if suspect and suspect not in self._rewritten:
                shape = self._shape(suspect)
                self._rewritten.update(each for each in sites if self._shape(each) == shape)
                if suspect is site or self._is_changed(suspect):
                    return
        message = f"has no text that the new definitions read alike: {reason}"
        if isinstance(site.read, ir.Operation):
            raise error_at(site.read, f"'{site.read.OPERATION_NAME}' op {message}")
        raise self._source.error(f"'{site.read}' {message}", site.start)

    def _is_changed(self, site: Site) -> bool:
        return [t.key for t in self._own_tokens(site)] != [t.key for t in self._printed(site)]

    def _shape(self, site: Site) -> object:
        if not site.shape:
            site.shape = " ".join(
                t.key[:1] if t.key[0] in "%^@" else t.key for t in self._own_tokens(site)
            )
        return site.shape

    def _own_tokens(self, site: Site, *, with_regions: bool = False) -> list[Token]:
        """Each region is one token."""
        found, at = [], site.start
        for region, (start, end) in site.regions.items():
            *before, brace = tokens(self._text[at : start + 1])
            # A parser may read a region that it does not keep.
            kept = [*site.read._regions, region].index(region)
            text = self._assembled(start, end, site) if with_regions else ""
            found += [*before, Token(brace.gap, text, _REGION.format(kept))]
            at = end
        return found + tokens(self._text[at : site.end])

    def _assembled(self, start: int, end: int, outer: Site | None) -> str:
        pieces = []
        for site in self._inside.get(outer, ()):
            if start <= site.start < end:
                old = self._own_tokens(site, with_regions=True)
                new = self._printed(site) if site in self._rewritten else old
                regions = {each.key: each.text for each in old}
                new = [each._replace(text=regions.get(each.key, each.text)) for each in new]
                pieces += [self._text[start : site.start], spliced(old, new)]
                start = site.end
        return "".join(pieces) + self._text[start:end]

    def _print(self, site: Site) -> list[Token]:
        carrier, written = self._carrier, [each.key for each in self._own_tokens(site)]
        used = ((name, self._reader.aliases.get(name)) for name in written)
        aliases = _FileAliases(
            {carrier.element(each): name for name, each in used if each is not None},
            {carrier.element(each): number for number, each in self._reader._distinct.items()},
        )
        printer = OneOpPrinter(aliases, self._names, generic=written[0][0] == '"')
        printer.mlir_version = carrier.new.mlir_version
        if isinstance(site.read, ir.Operation):
            op = carrier.carried[site.read]
            printer._default_dialect = (
                "" if "." in written[0] else op.OPERATION_NAME.partition(".")[0]
            )
            printer.print_custom_or_generic_op(op)
        else:
            printer.write(printer._text(carrier.element(site.read)))
        return tokens(aliases.resolve("".join(printer._out)))
