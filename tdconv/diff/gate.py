"""Which breaks fail a run: the settings choose the kinds, and a change may accept some by name."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

import msgspec
from msgspec.structs import replace

from tdconv.diagnostics import TdconvWarning
from tdconv.diff.changes import EVERY_BREAK, Break, Change
from tdconv.project.description import Project
from tdconv.project.settings import read_table

_TRAILER = re.compile(r"^Accept-Break:(.*)", re.MULTILINE | re.IGNORECASE)


class Gate(msgspec.Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    """The table `review` of the settings."""

    fail_on: tuple[Break, ...] = EVERY_BREAK

    def judged(self, changes: Sequence[Change], accepted: Iterable[str]) -> list[Change]:
        """The changes, with each break that does not fail marked. `accepted` may have wildcards."""
        patterns = [name for each in accepted for name in re.findall(r"[^\s,]+", each)]
        broken = [change.name for change in changes if change.breaks]
        for pattern in patterns:
            if not any(fnmatchcase(name, pattern) for name in broken):
                message = f"'{pattern}' is accepted as a break, and nothing of that name breaks"
                warnings.warn(message, TdconvWarning, stacklevel=2)

        def passes(change: Change) -> bool:
            is_named = any(fnmatchcase(change.name, pattern) for pattern in patterns)
            return is_named or {*change.breaks}.isdisjoint(self.fail_on)

        return [replace(each, accepted=bool(each.breaks) and passes(each)) for each in changes]


def read_gate(project: Project) -> Gate:
    return read_table(project, "review", Gate)


def accepted_in(messages: str) -> list[str]:
    return _TRAILER.findall(messages)
