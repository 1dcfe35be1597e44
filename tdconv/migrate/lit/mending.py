"""Runs one test on both sides, mends its checks, and says why it still fails."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum
from threading import Lock
from typing import NamedTuple

from tdconv.diagnostics import Source
from tdconv.migrate.edits import Edit, Outcome, Place, Rewrite
from tdconv.migrate.lit.checks import Check, Kind, checks_in, spans
from tdconv.migrate.lit.commands import (
    FILECHECK,
    NotPlainError,
    RunLine,
    prefixes_in,
    run_lines,
    written_lines,
)
from tdconv.migrate.lit.examples import Examples, Pair, changed_lines
from tdconv.migrate.lit.outputs import Outputs
from tdconv.migrate.lit.programs import FILECHECK_HABITS, Bench, Programs, Ran, bench
from tdconv.migrate.lit.respelling import Match, respelled
from tdconv.migrate.migration import Migration
from tdconv.migrate.text.chunks import migrate_text
from tdconv.migrate.text.meaning import read_alike
from tdconv.toolchain.batches import Program

_FOUND = re.compile(
    r"^.*?:(\d+):\d+: remark: .*found in input.*\n.*\n.*\n"
    r"<stdin>:(\d+):(\d+): note: found here\n.*\n *(\^~*)",
    re.MULTILINE,
)
_OF_A_FLAG = re.compile(
    r"Unknown command line argument|does not refer to a registered pass|no such option"
    r"|for the --?\S+ option|failed to add `"
)
_OF_A_DIAGNOSTIC = re.compile(
    r"^expected \w+ \".*was not produced|^unexpected (remark|warning|note)"
)


class Cause(Enum):
    FLAG = "a flag or a pass is gone"
    INPUT = "its input is rejected"
    DIAGNOSTIC = "a diagnostic has changed"
    PASS = "a pass now fails"
    OTHER_IR = "a pass now gives other IR"
    SPELLING = "a check cannot be respelled"


class Verdict(NamedTuple):
    """A test passes if it has neither a `cause` of failure nor a reason `not_run`."""

    cause: Cause | None = None
    not_run: str | None = None


class Mender:
    """It may be called from several threads, which then wait for the programs side by side."""

    def __init__(self, migration: Migration, programs: Programs) -> None:
        self.migration, self.programs = migration, programs
        #: Dialects are generated when they are first needed, which two threads cannot do.
        self.lock = Lock()

    def mend(self, source: Source, outcome: Outcome) -> Verdict | None:
        """Adds to the `outcome` of migrating the test's input. None if the file is no test."""
        lines = [*written_lines(source.text)]
        verdict = None
        try:
            if lines:
                return self._run(source, outcome)
        except NotPlainError as reason:
            verdict = Verdict(not_run=str(reason))
        prefixes = {"CHECK"}.union(*(prefixes_in(line) for _, line in lines))
        pairs = changed_lines(Rewrite(source.text, outcome.edits))
        with self.lock:
            outcome.add(Examples(self.migration, pairs).mended([*checks_in(source.text, prefixes)]))
        return verdict

    def _run(self, source: Source, outcome: Outcome) -> Verdict:
        if not self.programs.are_there:
            raise NotPlainError("there is no opt program for each side")
        lines = run_lines(source.text, self.programs.is_opt)
        if not self.programs.filecheck() and any(
            r.commands[-1].program == FILECHECK for r in lines
        ):
            raise NotPlainError("FileCheck is not installed")
        with bench(self.programs, source.name) as own:
            return _Test(self, own, source, lines, outcome).mended()

    def migrated(self, text: str) -> str:
        with self.lock:
            return Rewrite(text, migrate_text(text, self.migration).edits).new

    def are_alike(self, one: str, other: str) -> bool:
        with self.lock:
            is_as_long = one.count("\n") == other.count("\n")
            return is_as_long and read_alike(one, other, self.migration.new.runtime)


class _Test:
    def __init__(
        self, mender: Mender, own: Bench, source: Source, lines: list[RunLine], outcome: Outcome
    ) -> None:
        self._mender, self._bench, self._source = mender, own, source
        self._lines, self._outcome = lines, outcome
        self._programs = mender.programs
        self._input = Rewrite(source.text, outcome.edits)
        #: The RUN lines with the passes that they name on the new side.
        self._new_lines = run_lines(self._input.new, self._programs.is_opt)
        #: By the line of each check whose match is known: whether the IR there is the same.
        self._is_alike: dict[int, bool] = {}

    def mended(self) -> Verdict:
        before = self._before()
        self._bench.put(self._input.new)
        after = [self._bench.run(line, self._programs.new) for line in self._new_lines]
        self._bench.put(self._source.text)
        edits: dict[int, Edit] = {}
        pairs = [*changed_lines(self._input)]
        for line, old, new in zip(self._lines, before, after, strict=True):
            if line.commands[-1].program == FILECHECK and not old.failed and old != new:
                edits = self._respelled(line, old.printed, new.printed, pairs) | edits
        absent = self._absent(pairs)
        rewrite, after = self._tried(after, edits, absent.edits)
        failures = [*self._failures(before, after, rewrite)]
        if not failures and any(each.failed for each in after):
            raise NotPlainError("it fails in the same way on both sides")
        self._outcome.add(Outcome([*edits.values()]))
        self._outcome.add(absent)
        self._report(failures)
        return Verdict(failures[0][0] if failures else None)

    def _before(self) -> list[Ran]:
        """The test shows by passing which of FileCheck's habits its project has."""
        self._bench.put(self._source.text)
        for self._bench.habits in (*FILECHECK_HABITS, FILECHECK_HABITS[0]):
            before = [self._bench.run(line, self._programs.old) for line in self._lines]
            if not any(each.failed and each.failed.program == FILECHECK for each in before):
                break
        return before

    def _absent(self, pairs: Sequence[Pair]) -> Outcome:
        """A CHECK-NOT in the old spelling would pass whatever the output."""
        prefixes = {prefix for line in self._lines for prefix in line.prefixes}
        checks = [each for each in checks_in(self._source.text, prefixes) if each.mode == "NOT"]
        migration = self._mender.migration
        with self._mender.lock:
            outcome = Examples(migration, pairs).mended(checks)
            for line in self._lines:
                for name in re.findall(r"\w+\.[\w.]*\w", " ".join(line.commands[-1].arguments)):
                    if line.commands[-1].program == FILECHECK and migration.is_gone(name):
                        outcome.left.append(Place(line.at, name, f"'{name}' can no longer appear"))
        return outcome

    def _respelled(self, line: RunLine, old: str, new: str, pairs: list[Pair]) -> dict[int, Edit]:
        """By the line of each check. It adds the lines that it finds respelled to `pairs`."""
        judge = self._programs.program(self._programs.new, line.commands[0].program)
        if judge is None:
            return {}
        outputs = Outputs(old, new, self._mender, Program(judge))
        pairs += outputs.changed_lines
        edits: dict[int, Edit] = {}
        for number, matches in self._matches(line, old, outputs.old_lines):
            now = outputs.alike.get(number)
            for match in matches:
                self._is_alike[match.check.line] = now is not None
            if now is not None and now != outputs.old_lines[number]:
                patterns = respelled(matches, outputs.old_lines[number], now) or ()
                for (check, _), pattern in zip(matches, patterns, strict=False):
                    if pattern:
                        edits.setdefault(check.line, Edit(check.start, check.end, pattern))
        return edits

    def _matches(
        self, line: RunLine, printed: str, lines: Sequence[str]
    ) -> Iterator[tuple[int, list[Match]]]:
        """The checks that follow one another on a line of the output, as FileCheck found them."""
        said = self._bench.filecheck(line.commands[-1], printed, "-v").stderr
        places = defaultdict(list)
        for check_line, number, column, underline in _FOUND.findall(said):
            places[int(check_line)].append((int(number) - 1, int(column) - 1, len(underline)))
        values: dict[str, str] = {}
        groups: list[tuple[int, list[Match]]] = []
        for check in checks_in(self._source.text, line.prefixes):
            for number, start, length in places.get(check.line, ())[:1]:
                text = lines[number] if number < len(lines) else ""
                if not (found := spans(check, text, values, start, start + length)):
                    continue
                for part, span in zip(check.parts, found, strict=True):
                    if part.kind is Kind.DEFINITION:
                        values[part.variable] = text[slice(*span)]
                if not (groups and groups[-1][0] == number and _follows(check, groups[-1][1])):
                    groups.append((number, []))
                groups[-1][1].append(Match(check, found))
        yield from groups

    def _tried(
        self, after: list[Ran], edits: dict[int, Edit], more: Sequence[Edit]
    ) -> tuple[Rewrite, list[Ran]]:
        """The runs with the new checks. One that fails in its new spelling too is taken back."""
        while True:
            rewrite = Rewrite(self._source.text, [*self._outcome.edits, *edits.values(), *more])
            self._bench.put(rewrite.new)
            if rewrite.new != self._input.new:
                after = [self._bench.run(line, self._programs.new) for line in self._new_lines]
            failing = {
                self._source.location(self._offset(rewrite, complaint.line)).line
                for ran in after
                if ran.failed and ran.failed.program == FILECHECK
                for complaint in ran.complaints
            }
            if failing.isdisjoint(edits):
                return rewrite, after
            for line in failing:
                edits.pop(line, None)

    def _offset(self, rewrite: Rewrite, line: int) -> int:
        """Where a line of the new text, counted from 1, starts in the old one."""
        lines = rewrite.new.split("\n", line)[:line]
        return rewrite.backward(sum(len(each) + 1 for each in lines[:-1]) + _indent(lines[-1:]))

    def _failures(
        self, before: Sequence[Ran], after: Sequence[Ran], rewrite: Rewrite
    ) -> Iterator[tuple[Cause, Place]]:
        for line, old, new in zip(self._lines, before, after, strict=True):
            was_so = old.failed == new.failed and old.complaints == new.complaints
            if new.failed is None or was_so:
                continue
            for number, message in new.complaints:
                at = self._offset(rewrite, number) if number else line.at
                cause = self._cause(line, new, message, self._source.location(at).line, number)
                yield cause, Place(at, "", f"the test fails, as {cause.value}: {message}")

    def _cause(self, line: RunLine, ran: Ran, message: str, old_line: int, new_line: int) -> Cause:
        assert ran.failed
        if ran.failed.program == FILECHECK:
            return Cause.SPELLING if self._is_alike.get(old_line) else Cause.OTHER_IR
        if _OF_A_FLAG.search(message):
            return Cause.FLAG
        if _OF_A_DIAGNOSTIC.search(message):
            return Cause.DIAGNOSTIC
        if not ran.has_crashed and new_line in self._rejected(line):
            is_expected = "expected-error" in self._chunk_around(old_line)
            return Cause.DIAGNOSTIC if is_expected else Cause.INPUT
        return Cause.PASS

    def _rejected(self, line: RunLine) -> set[int]:
        """The lines at which the new program complains with no pass at all."""
        first = line.commands[0]
        kept = [
            word for word in first.arguments if re.search("split-input|unregistered|^%s$", word)
        ]
        ran = self._bench.run(RunLine(0, (first._replace(arguments=(*kept,)),)), self._programs.new)
        return {complaint.line for complaint in ran.complaints}

    def _chunk_around(self, line: int) -> str:
        lines = self._source.text.split("\n")
        before, after = "\n".join(lines[:line]), "\n".join(lines[line:])
        return before.rpartition("// -----")[2] + after.partition("// -----")[0]

    def _report(self, failures: Sequence[tuple[Cause, Place]]) -> None:
        if not failures:
            # The programs have read what we could not.
            self._outcome.left[:] = [p for p in self._outcome.left if not p.is_only_unread]
        listed = {self._source.location(place.at).line for place in self._outcome.left}
        for _, place in failures:
            if (line := self._source.location(place.at).line) not in listed:
                self._outcome.left.append(place)
                listed.add(line)


def _indent(lines: Sequence[str]) -> int:
    return sum(len(line) - len(line.lstrip()) for line in lines)


def _follows(check: Check, group: Sequence[Match]) -> bool:
    return "DAG" not in (check.mode, group[-1].check.mode)
