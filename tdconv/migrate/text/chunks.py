"""Rewrites one chunk of MLIR, so that the new definitions read each op as the old ones did.

The text is read with both sides. Each op that the old side reads is carried over, and compared
with what the new side makes of the same text. Where the two differ the op is printed anew, and the
result is read back. An op for which any of that fails stays as it is, and is listed.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from tdconv import ir
from tdconv.diagnostics import Source, TdconvError
from tdconv.diff.changes import Break
from tdconv.ir.errors import StackRoom
from tdconv.ir.opdef.constraints import CPP_FAULTS
from tdconv.migrate import marks
from tdconv.migrate.edits import Edit, Outcome, Place, Rewrite
from tdconv.migrate.migration import Migration
from tdconv.migrate.text.carrying import Carrier
from tdconv.migrate.text.meaning import are_same, fault_of, names_in, said_by
from tdconv.migrate.text.printing import SitePrinter
from tdconv.migrate.text.ruling import NoSureRewriteError
from tdconv.migrate.text.sites import Site, SiteReader
from tdconv.migrate.text.splicing import tokens
from tdconv.ods.model import Op

_QUOTED_NAME = re.compile(r'//.*|"(\w+\.[\w.]+)"(?!\s*[(=])|"(?:[^"\\\n]|\\.)*"')


def migrate_text(text: str, migration: Migration, *, may_mark: bool = True) -> Outcome:
    """Without `may_mark`, what would need a mark is listed instead."""
    whole, start, known = Outcome(), 0, marks.all_marks(text)
    for part in text.split(ir.SPLIT_MARKER):
        try:
            with StackRoom():
                whole.add(
                    _Chunk(_read_as_old(part, migration), migration).migrated(known, may_mark),
                    start,
                )
        except TdconvError as error:
            whole.left.append(Place(start, "", getattr(error, "message", str(error))))
        start += len(part) + len(ir.SPLIT_MARKER)
    return whole


def _read_as_old(text: str, migration: Migration) -> SiteReader:
    reader = SiteReader(Source("-", text), migration.old.runtime)
    reader.read()
    return reader


class _Reading:
    """A text as the new side reads it, with its ops by where they start."""

    def __init__(self, text: str, chunk: _Chunk) -> None:
        self.reader = SiteReader(Source("-", text), chunk.carrier.new, chunk.old)
        self.reader.distinct.update(chunk.distinct)
        self.reader.read()
        self.ops = {site.start: site for site in self.reader.sites if site.is_op}


class _Chunk:
    def __init__(self, old: SiteReader, migration: Migration) -> None:
        self.old, self._text, self._migration = old, old.source.text, migration
        self.carrier = Carrier(migration)
        self.carrier.carry(self.old.body, self.old.names)
        self.distinct = self._carried(self.old.distinct)
        self._new_names = {self.carrier.carried.get(k): name for k, name in self.old.names.items()}
        self._as_it_is = _Reading(self._text, self)
        self._aliases = self._as_it_is.reader.aliases | self._carried(self.old.aliases)
        self._outcome = Outcome()
        for site in (each for each in self.old.sites if each.is_op):
            for key in self.carrier.guesses.get(site.read, ()):
                self._settle_guess(site, key)

    def _settle_guess(self, site: Site, key: str) -> None:
        """For an attribute that became an enum: keep the case that the text spells, if any."""
        found = self._as_it_is.ops.get(site.start)
        if _form(self._text, site) == "custom-text" and found and found.read:
            self.carrier.carried[site.read].properties[key] = found.read.properties.get(key)
        else:
            self.carrier.failures[site.read] = f"has a number for '{key}', which is now an enum"

    def _carried(self, elements: dict[Any, Any]) -> dict[Any, Any]:
        carried = {}
        for key, element in elements.items():
            with suppress(NoSureRewriteError):
                carried[key] = self.carrier.element(element)
        return carried

    @cached_property
    def _printer(self) -> SitePrinter:
        return SitePrinter(self.old, self.carrier, self.distinct)

    def migrated(self, known_marks: Collection[str], may_mark: bool) -> Outcome:
        edits: dict[Site, list[Edit]] = {}
        # An op fails for the sake of an alias that it uses, so those come first.
        sites = [*self._real_sites()]
        for site in sites:
            if not site.is_op and (own := self._element_edits(site, known_marks)):
                edits[site] = own
        rewrite = Rewrite(self._text, _joined(edits))
        reading = _Reading(rewrite.new, self) if edits else self._as_it_is
        for site in sites:
            if site.is_op and (own := self._op_edits(site, rewrite, reading, known_marks)):
                edits[site] = own
        self._drop_what_does_not_read_back(edits)
        marking = self._marks_for(edits)
        for site in [*marking] * (not may_mark):
            self._list(site, "would still be read by the old definitions, in another way")
            del edits[site], marking[site]
        outcome = self._outcome
        outcome.edits = _with_marks(self._text, _joined(edits), marking)
        outcome.rewritten = [
            Place(s.start, s.name, "it must be written differently") for s in edits
        ]
        outcome.left += self._quoted_names()
        outcome.in_new_terms += (site.start for site in edits)
        return outcome

    def _real_sites(self) -> Iterator[Site]:
        """The old side's sites, less those that it misread inside an op that is already new."""
        around: list[Site] = []
        for site in self.old.sites:
            while around and around[-1].end <= site.start:
                around.pop()
            if around and not any(a <= site.start < b for a, b in around[-1].regions.values()):
                continue
            found = self._as_it_is.ops.get(site.start)
            around += [found] if site.read is None and site.is_op and found and found.read else []
            yield site

    def _list(self, site: Site, message: str, *, may_stay: bool = False) -> None:
        """`may_stay` says that the text would be listed again after it has been mended."""
        text = f"'{site.name}'{' op' * site.is_op} {message}"
        mark = marks.mark("//", self._mark(site)) if may_stay else ""
        self._outcome.left.append(Place(site.start, site.name, text, mark, site.read is None))

    def _said(
        self, site: Site, op: ir.Operation, names: dict[Any, str], unknown: Collection[str] = ()
    ) -> list[object]:
        shown = [n for n, region in enumerate(site.read._regions) if region in site.regions]
        return said_by(op, names, shown, unknown)

    def _mark(self, site: Site, *, of_old: bool = False) -> str:
        said = [site.read]
        if site.is_op and site.read:
            said = self._said(site, site.read, {})
        side = self._migration.old if of_old else self._migration.new
        return self._migration.mark(side, [site.name, *names_in(said)])

    def _is_marked(self, site: Site) -> bool:
        own = marks.marks_at(self._text, site.start)
        return bool(own) and self._mark(site) in own

    def _may_carry(self, site: Site, known_marks: Collection[str]) -> bool:
        """Whether to rewrite text that the sides read differently. It may be migrated already."""
        if self._is_marked(site):
            return False
        own = marks.marks_at(self._text, site.start) if known_marks else set()
        is_for_old = self._mark(site, of_old=True) in own
        if not is_for_old and (own or (known_marks and self._mark(site) in known_marks)):
            message = "means something else to each side, and this file was migrated before"
            self._list(site, message, may_stay=True)
            return False
        return True

    def _read_alone(self, text: str, like: Site) -> Any:
        is_type = like.name.startswith("!")
        try:
            return self._as_it_is.reader.read_alone(text, self._aliases, is_type=is_type)
        except CPP_FAULTS:
            return None

    def _element_edits(self, site: Site, known_marks: Collection[str]) -> list[Edit]:
        found = self._read_alone(self._text[site.start : site.end], site)
        if site.read is None:
            self._outcome.in_new_terms += [site.start] * (found is not None)
            if found is None:
                self._list_if_concerned(site)
            return []
        try:
            wanted = self.carrier.element(site.read)
            if are_same([found], [wanted]) or (found and not self._may_carry(site, known_marks)):
                return []
            for keeps_habits in (True, False):
                edits = self._printer.edits(site, keeps_habits=keeps_habits)
                if edits and are_same([self._read_alone(edits[0].text, site)], [wanted]):
                    return edits
            raise NoSureRewriteError("has no text that the new definitions read alike")
        except NoSureRewriteError as error:
            if not self._is_marked(site):
                self._list(site, f"cannot be carried over: {error}", may_stay=bool(found))
        return []

    def _list_if_concerned(self, site: Site) -> None:
        """List text that neither side reads, if its op's name shows that the change concerns it."""
        form = _form(self._text, site)
        bounds = [site.start, *(at for span in site.regions.values() for at in span), site.end]
        own = "".join(self._text[a:b] for a, b in zip(bounds[::2], bounds[1::2], strict=True))
        words = [each.key for each in tokens(own)]
        concern = self._migration.concern(site.name, form)
        concern = concern or (self._strictness(site, words) if form == "custom-text" else None)
        if concern and not self._is_marked(site):
            self._list(site, f"cannot be read ({site.why}), and {concern}", may_stay=True)

    def _strictness(self, site: Site, words: list[str]) -> str | None:
        migration = self._migration
        old, new = (migration.definition(s, site.name) for s in (migration.old, migration.new))
        if not (isinstance(old, Op) and isinstance(new, Op) and new.format):
            return None
        in_braces = words[words.index("{") :] if "{" in words else []
        held = [each.name for each in new.attributes if each.name in in_braces]
        is_newly_strict = new.strict_properties and not old.strict_properties
        return f"attr-dict no longer takes '{held[0]}'" if is_newly_strict and held else None

    def _found(self, site: Site, rewrite: Rewrite, reading: _Reading) -> Site | None:
        """The op that the new side reads in the place of this one."""
        found = reading.ops.get(rewrite.forward(site.start))
        return found if found and found.read else None

    def _is_alike(self, site: Site, rewrite: Rewrite, reading: _Reading) -> bool:
        found = self._found(site, rewrite, reading)
        if found is None or found.end != rewrite.forward(site.end):
            return False
        carried = self.carrier.carried[site.read]
        unknown = found.read.properties.keys() - site.read.INHERENT
        wanted = self._said(site, carried, self._new_names, unknown)
        return are_same(wanted, self._said(found, found.read, reading.reader.names, unknown))

    def _op_edits(
        self, site: Site, rewrite: Rewrite, reading: _Reading, known_marks: Collection[str]
    ) -> list[Edit]:
        found, failure = self._found(site, rewrite, reading), self.carrier.failures.get(site.read)
        if site.read is None:
            self._judge_unread(site, found)
            return []
        if not failure and self._is_alike(site, rewrite, reading):
            assert found
            self._list_if_newly_invalid(site, found)
            return []
        is_read_by_both = found is not None and not fault_of(found.read)
        if is_read_by_both and (fault_of(site.read) or self._is_marked(site)):
            self._outcome.in_new_terms.append(site.start)
            return []
        if is_read_by_both and not failure and self._differs_only_in_cpp(site):
            return []
        if failure:
            self._list(site, failure, may_stay=is_read_by_both)
        elif not is_read_by_both or self._may_carry(site, known_marks):
            return self._printed(site, keeps_habits=True)
        return []

    def _differs_only_in_cpp(self, site: Site) -> bool:
        """A newer parser may simplify a map or choose another width, and means the same."""
        migration, form = self._migration, _form(self._text, site)
        names = [site.name, *names_in(self._said(site, site.read, {}))]
        if any(migration.concern(name, form) or migration.rules_for(name) for name in names):
            return False
        return self._printer.is_printed_alike(site)

    def _printed(self, site: Site, *, keeps_habits: bool) -> list[Edit]:
        """The result is empty only for an op that is listed as left for the user."""
        try:
            edits = self._printer.edits(site, keeps_habits=keeps_habits)
        except NoSureRewriteError as error:
            self._list(site, str(error))
        except CPP_FAULTS:  # A printer may count on its op being valid.
            fault = fault_of(self.carrier.carried[site.read]) or "it cannot be printed"
            self._list(site, f"does not fit the new definitions: {fault}")
        else:
            return edits or [Edit(site.start, site.start, "")]
        return []

    def _judge_unread(self, site: Site, found: Site | None) -> None:
        if found is None:
            self._list_if_concerned(site)
            return
        self._outcome.in_new_terms.append(site.start)
        if (fault := fault_of(found.read)) and not _is_expected(self._text):
            self._outcome.left.append(Place(site.start, site.name, fault))

    def _list_if_newly_invalid(self, site: Site, found: Site) -> None:
        if (fault := fault_of(found.read)) and not fault_of(site.read):
            self._outcome.left.append(Place(site.start, site.name, fault))

    def _drop_what_does_not_read_back(self, edits: dict[Site, list[Edit]]) -> None:
        """An op gets a second try, in which it is written just as it is printed."""
        retried: set[Site] = set()
        while ops := [site for site in edits if site.is_op]:
            rewrite = Rewrite(self._text, _joined(edits))
            reading = _Reading(rewrite.new, self)
            failed = [site for site in ops if not self._is_alike(site, rewrite, reading)]
            for site in failed:
                del edits[site]
                if site in retried:
                    misread = reading.ops.get(rewrite.forward(site.start))
                    why = f": {misread.why}" if misread and misread.why else ""
                    self._list(site, f"has no text that the new definitions read alike{why}")
                elif again := self._printed(site, keeps_habits=False):
                    edits[site] = again
                retried.add(site)
            if not failed:
                for site in ops:
                    self._list_if_newly_invalid(site, reading.ops[rewrite.forward(site.start)])
                break
        for site in [site for site in edits if edits[site] == [Edit(site.start, site.start, "")]]:
            del edits[site]

    def _marks_for(self, edits: dict[Site, list[Edit]]) -> dict[Site, str]:
        """The rewritten sites that another run would not leave in peace."""
        if not edits:
            return {}
        rewrite = Rewrite(self._text, _joined(edits))
        old = _read_as_old(rewrite.new, self._migration)
        by_start = {site.start: site for site in old.sites if site.read is not None}
        read = {site: new for site in edits if (new := by_start.get(rewrite.forward(site.start)))}
        if not read:
            return {}
        again = _Chunk(old, self._migration)
        return {site: again._mark(new) for site, new in read.items() if again._is_in_doubt(new)}

    def _is_in_doubt(self, site: Site) -> bool:
        if site.is_op:
            as_it_is = Rewrite(self._text, ()), self._as_it_is
            is_alike = site.read not in self.carrier.failures and self._is_alike(site, *as_it_is)
            return not (is_alike or fault_of(site.read))
        found = self._read_alone(self._text[site.start : site.end], site)
        return not are_same([found], [self._carried({0: site.read}).get(0)])

    def _quoted_names(self) -> Iterator[Place]:
        """The strings that name an op which is gone, as in a transform script or a pattern."""
        for match in _QUOTED_NAME.finditer(self._text):
            if match[1] and self._migration.is_gone(match[1]):
                concern = self._migration.concern(match[1], "generic-text")
                yield Place(
                    match.start(), match[1], f"this names the op '{match[1]}', and {concern}"
                )


def _form(text: str, site: Site) -> Break:
    return "generic-text" if text[site.start] == '"' else "custom-text"


def _is_expected(text: str) -> bool:
    return "expected-error" in text


def _joined(edits: dict[Site, list[Edit]]) -> list[Edit]:
    return [edit for own in edits.values() for edit in own]


def _with_marks(text: str, edits: list[Edit], marking: dict[Site, str]) -> list[Edit]:
    """A mark may fall within another edit, and so becomes a part of that."""
    if not marking:
        return edits
    rewrite, by_line = Rewrite(text, edits), dict[int, set[str]]()
    for site, digest in marking.items():
        line = marks.line_around(rewrite.new, rewrite.forward(site.start))[0]
        by_line.setdefault(line, set()).add(digest)
    return rewrite.then(marks.marking(rewrite.new, at, own) for at, own in by_line.items()).edits
