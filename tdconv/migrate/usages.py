"""The lines of a user's files that a break hits: those that `migrate` would rewrite or list."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from tdconv.diagnostics import SourceError, TdconvError, read_bytes
from tdconv.diff.changes import Change
from tdconv.diff.usage import Usage
from tdconv.migrate.files import Files
from tdconv.migrate.migration import Migration
from tdconv.migrate.python.packages import Packages
from tdconv.migrate.run import migrate_files
from tdconv.project.tree import is_below, tree_around
from tdconv.sides.comparing import Comparison


def usages_in(paths: Sequence[str], sides: Comparison, changes: Sequence[Change]) -> list[Usage]:
    """In any dialect that the files use. A place that cannot be read is an error."""
    found = []
    for each in _usages(paths, sides, changes):
        if isinstance(each, SourceError):
            raise each
        found.append(each)
    return sorted(found)


def usages_in_tests(
    sides: Comparison, changes: Sequence[Change], patched: Collection[str]
) -> list[Usage] | None:
    """In the project's own `.mlir` files. One with no `name` is a place that was not read.

    None if there are no such files.
    """
    tree, broken = tree_around(Path.cwd()), [each for each in changes if each.breaks_text]
    others = {*tree.submodules}
    names = (name for name in tree.files if name.endswith(".mlir") and not is_below(name, others))
    paths = sorted(os.path.relpath(tree.root / name) for name in names)
    paths = [path for path in paths if os.path.isfile(path) and not _has_link(path)]
    if not paths:
        return None
    # An op may be written without its dialect, and an enum is written without its own name.
    words = {c.name.partition(".")[2] if c.kind == "op" else c.dialect for c in broken}
    mention = re.compile("|".join(map(re.escape, words)).encode())
    paths = [path for path in paths if mention.search(read_bytes(path))]
    found = [Usage(path, 1, "", "the patch changes it", "") for path in paths if path in patched]
    try:
        for each in _usages([path for path in paths if path not in patched], sides, changes):
            found.append(each if isinstance(each, Usage) else _unread(each))
    except TdconvError as error:  # The review stands without its tests, and says so.
        found.append(Usage(os.curdir, 1, "", str(error), ""))
    return sorted(found)


def _unread(error: SourceError) -> Usage:
    return Usage(error.location.file, error.location.line, "", error.message, "")


def _has_link(path: str) -> bool:
    """Whether the path goes through a link, which under review may lead anywhere."""
    return os.path.realpath(path) != os.path.abspath(path)


def _usages(
    paths: Sequence[str], sides: Comparison, changes: Sequence[Change]
) -> Iterator[Usage | SourceError]:
    files = Files(paths)
    packages = Packages(sides.settings, (), files.packages)
    removed = {
        each.name: each.successor for each in changes if each.status == "removed" and each.dialect
    }
    for each in migrate_files(files, Migration.between(sides), packages, None):
        found = {}
        for place in (*each.outcome.rewritten, *each.outcome.left):
            if not place.name:
                yield each.source.error(place.message, place.at)
                continue
            line, why = each.source.location(place.at).line, place.reason
            if place.name in removed:
                why = "removed" + (f"; see {removed[place.name]}" if removed[place.name] else "")
            text = (each.source.line_text(line) or "").strip()
            found[line, place.name] = Usage(each.path, line, place.name, why, text)
        yield from found.values()
