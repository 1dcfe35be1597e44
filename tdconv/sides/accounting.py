"""Accounts for every changed file: it was read for some dialects, or it is named as not read."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from tdconv.fence import RULE
from tdconv.page import plural
from tdconv.project.finding.entries import Choice
from tdconv.project.tree import is_below
from tdconv.sides.coverage import Account, Status
from tdconv.sides.side import Side
from tdconv.sides.workspace import Workspace
from tdconv.toolchain.generated import sources_of
from tdconv.toolchain.skimming import skim

_WORST_FIRST: tuple[Status, ...] = ("not-judged", "read", "not-asked-for", "nothing-to-judge")


class Reads:
    """What one side read. `changed` are names from the top of its tree."""

    def __init__(
        self, side: Side, workspaces: Sequence[Workspace], changed: Collection[str]
    ) -> None:
        self.side, self._changed = side, changed
        self._judged = {name for each in workspaces for name in each.dialects}
        self._failed = {name for each in workspaces for name in each.failed}
        self._dialects: dict[str, set[str]] = defaultdict(set)
        self._for_extras: set[str] = set()
        self._taken: set[tuple[str, int]] = set()
        self._skipped: set[tuple[str, int, int]] = set()
        for workspace in workspaces:
            for file, dialects in workspace.files_read().items():
                for each in (file, *map(os.path.realpath, sources_of(side.mlir, file))):
                    self._dialects[each] |= dialects
            self._for_extras |= {
                workspace.real(f) for r in workspace.extra_readings for f in r.files
            }
            for reading in (*workspace.readings(), *workspace.extra_readings):
                self._taken |= {(workspace.real(file), at) for file, at in reading.taken}
                self._skipped |= {(workspace.real(f), at, end) for f, at, end in reading.skipped}

    @cached_property
    def _choice(self) -> Choice:
        return Choice(self.side.survey, self.side.survey.own_files(self._changed))

    def account(self, name: str) -> Account | None:
        """None if this side does not have the file."""
        path, survey = self.side.path(name), self.side.survey
        if not os.path.lexists(path):
            return None
        file = survey.includes.real(path)
        if file in self._dialects:
            return Account(name, "read", tuple(sorted(self._dialects[file or ""])))
        if survey.is_excluded(path):
            return Account(name, "not-asked-for", reason="the settings exclude it")
        if file is None:
            return Account(name, "not-judged", reason=f"it is a link to no file, or {RULE}")
        if survey.is_mlirs(file) or is_below(self._from_the_top(path), self._other_mlirs):
            return self._of_mlir(name, file)
        entries = [each for each in self._choice.entries if file in survey.reach(each).files]
        text = survey.includes.skim(file)
        only_gathers = not text.defs and any(n in text.includes for n in survey.reach(path).missing)
        if not (entries or only_gathers or self._choice.may_hold_definitions(file)):
            return self._of_no_dialect(name, file)
        dialects = set[str]().union(*map(survey.own_dialects, entries))
        if failed := sorted(dialects & self._failed):
            return Account(name, "not-judged", reason=f"{', '.join(failed)} does not load")
        if entries and dialects.isdisjoint(self._judged) and self._is_out_of_scope(path):
            return Account(name, "not-asked-for", reason=f"it is for {', '.join(sorted(dialects))}")
        return Account(name, "not-judged", reason=self._why_unread(bool(entries)))

    def _from_the_top(self, path: str) -> str:
        return self.side.tree.relative(path) or ""

    @property
    def _other_mlirs(self) -> set[str]:
        return self.side.tree.copies_of_mlir - {os.curdir}

    def _of_mlir(self, name: str, file: str) -> Account:
        if os.curdir not in self.side.tree.copies_of_mlir or self.side.project.is_named:
            return Account(
                name, "not-asked-for", reason="it is MLIR's, and no dialect here uses it"
            )
        if file.endswith(".yaml") or self._choice.may_hold_definitions(file):
            return Account(name, "not-judged", reason=self._why_unread(False))
        return self._of_no_dialect(name, file)

    def _of_no_dialect(self, name: str, file: str) -> Account:
        if file in self._for_extras:
            return Account(name, "read")
        if not (kinds := self._choice.extras_in(file)):
            return Account(name, "nothing-to-judge")
        what = " and ".join(sorted(map(plural, kinds)))
        if self.side.project.is_named:
            return Account(name, "not-asked-for", reason=f"it has {what}, and was not named")
        return Account(name, "not-judged", reason=f"its {what} do not load, or no file includes it")

    def _is_out_of_scope(self, path: str) -> bool:
        """Whether the arguments named others, or the settings are those of another folder."""
        project = self.side.project
        home = os.path.join(self.side.path(project.folder), "")
        return project.is_named or bool(project.path and not path.startswith(home))

    def _why_unread(self, has_an_entry: bool) -> str:
        if self._failed and not has_an_entry:
            return "no dialect that loads includes it"
        if has_an_entry and not self.side.project.is_found:
            return "no entry file includes it; add it to `files`, or to `exclude`"
        return "it reaches no dialect; include it from one, or add it to `exclude`"

    def switched_off(self, name: str) -> list[str]:
        """The text of a file that is behind conditionals which no entry file took."""
        includes = self.side.survey.includes
        file = includes.real(self.side.path(name))
        spans = sorted((at, end) for f, at, end in self._skipped if f == file)
        texts = (includes.text(file or "")[a:b] for a, b in spans if (file, a) not in self._taken)
        skims = [*map(skim, texts)]
        return [
            " ".join(each.code.split())
            for each in skims
            if each.includes
            or each.classes
            or self._choice.holds_definitions(each)
            or self._choice.holds_extras(each)
        ]


def accounts(old: Reads, new: Reads, changed: Sequence[str]) -> Iterator[Account]:
    for name in changed:
        before, after = old.account(name), new.account(name)
        # What a change starts to include was no part of any dialect before.
        is_taken_up = after and after.status == "read"
        found = [each for each in (after, before) if each and (each is after or not is_taken_up)]
        if not found:
            continue
        worst = min(found, key=lambda each: _WORST_FIRST.index(each.status))
        if worst.status != "read":
            yield worst
        elif set(new.switched_off(name)) - set(old.switched_off(name)) or (
            after and set(old.switched_off(name)) - set(new.switched_off(name))
        ):
            reason = "it changes text that a conditional switches off; give the macro with -D"
            yield Account(name, "not-judged", reason=reason)
        else:
            read_for = {dialect for each in (before, after) if each for dialect in each.dialects}
            yield Account(name, "read", tuple(sorted(read_for)))


def submodule_accounts(old: Side, new: Side) -> Iterator[Account]:
    """Those that moved, and whose files are not at hand. A dialect that needs them fails."""
    before, after = old.tree.submodules, new.tree.submodules
    for name in sorted(before.keys() | after.keys()):
        is_unseen = any(
            name in side.tree.submodules and name not in side.tree.opened for side in (old, new)
        )
        if before.get(name) != after.get(name) and is_unseen:
            reason = "this submodule's commit is not checked out, and no dialect includes from it"
            yield Account(new.name(new.tree.root / name), "not-asked-for", reason=reason)
