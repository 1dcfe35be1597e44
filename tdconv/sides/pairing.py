"""Decides which dialects to read on two sides, and reads them."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Sequence
from contextlib import chdir, suppress

from msgspec.structs import replace

from tdconv.diagnostics import TdconvError
from tdconv.project.choosing import (
    files_below,
    for_dialects,
    needs_entries,
    with_entries,
    with_what_files_need,
)
from tdconv.project.description import Entry, Project
from tdconv.project.finding.entries import Choice, without_rivals
from tdconv.project.finding.extras import with_extras
from tdconv.project.tree import is_below
from tdconv.sides.side import Side
from tdconv.sides.workspace import Workspace
from tdconv.toolchain import upstream
from tdconv.toolchain.generated import sources_of
from tdconv.toolchain.store import Store

Pair = tuple[Workspace, Workspace]


def pairs_of_trees(old: Side, new: Side, changed: Collection[str]) -> list[Pair]:
    """Two trees of the user's sources. `changed` are the names of the files that differ."""
    sides = old, new
    touched = tuple(sorted({name for side in sides for name in _touched_upstream(side, changed)}))
    found = [_found_entries(side, changed) for side in sides]
    found[0] += _now_broken(old, new, found[1])
    found[1] += _now_broken(new, old, found[0])
    found = _without_untouched_others(sides, found, changed)
    groups = without_rivals([(s.survey, entries) for s, entries in zip(sides, found, strict=True)])

    def project(side: Side, other: Side, entries: list[str], number: int) -> Project:
        if not needs_entries(side.project):
            return _stated(side, other) if number == 0 else side.project.naming([])
        own = [name for name in groups[number] if side.path(name) in entries]
        dialects = side.project.dialects or touched * (number == 0)
        return replace(with_entries(side.project, side.survey, own), dialects=dialects)

    projects = [
        [project(old, new, found[0], n), project(new, old, found[1], n)] for n in range(len(groups))
    ]
    projects[0] = _with_touched_extras(sides, projects[0], changed)
    return [_pair(old, before, new, after, changed) for before, after in projects]


def _with_touched_extras(
    sides: Sequence[Side], projects: Sequence[Project], changed: Collection[str]
) -> list[Project]:
    """Patterns take as long to read as their dialects, so only what the change reaches is read."""

    def with_every_one(side: Side, project: Project) -> Project:
        if project.is_named:
            return project
        survey, names = side.survey, [side.tree.relative(side.path(n)) or "" for n in changed]
        choice = Choice(survey, survey.own_files(names))
        paths = [*filter(os.path.isfile, map(side.path, changed))]
        of_mlir = [path for path in paths if survey.is_mlirs(path) and choice.extras_in(path)]
        return with_extras(project, survey, choice, more=of_mlir)

    whole = [*map(with_every_one, sides, projects)]
    touched = {
        os.path.normpath(each.path)
        for side, project in zip(sides, whole, strict=True)
        for each in project.transforms
        if _reaches(side, _reach(side, each), changed)
    }

    def kept(side: Side, entry: Entry) -> bool:
        return os.path.normpath(entry.path) in touched and os.path.lexists(side.path(entry.path))

    return [
        replace(project, transforms=tuple(each for each in project.transforms if kept(side, each)))
        for side, project in zip(sides, whole, strict=True)
    ]


def pair_of_others(old: Side, new: Side, *, every_dialect: bool) -> Pair:
    """At least one side is an MLIR, a file or a model.

    A file or a model says by itself which dialects it is about. With neither, and nothing named,
    it is `every_dialect` of the two MLIRs, or else the dialects that are found in the tree.
    """
    sides = old, new
    opened = [_open(s, s.project) if s.model or s.is_file else None for s in sides]
    wanted = tuple(
        {name: None for each in opened if each for name in (*each.dialects, *each.failed)}
    )

    def project(side: Side, other: Side) -> Project:
        own = side.project
        if wanted and not own.is_named:
            own = replace(own, dialects=wanted, only=wanted, all=False)
            own = own if side.has_own_sources else replace(own, files=(), transforms=())
        if own.is_empty and every_dialect:
            return replace(own, all=True)
        is_upstreams = {*own.dialects} <= {*upstream.dialect_names(side.mlir)}
        if own.files or own.all or (own.dialects and is_upstreams and not side.has_own_sources):
            return _stated(side, other, own)
        if own.dialects and not side.has_own_sources and (wanted or _has(other, own.dialects)):
            return own
        entries = Choice(side.survey, files_below(side.survey, side.path(own.folder))).entries
        chosen = for_dialects(side.survey, entries, own.dialects)
        return with_entries(own, side.survey, without_rivals([(side.survey, chosen)])[0])

    first, second = (
        workspace or _open(side, project(side, other))
        for workspace, side, other in zip(opened, sides, reversed(sides), strict=True)
    )
    return _matched(first, second)


def _has(side: Side, dialects: Iterable[str]) -> bool:
    return not {*dialects}.isdisjoint(upstream.dialect_names(side.mlir))


def _found_entries(side: Side, changed: Collection[str]) -> list[str]:
    if not needs_entries(side.project):
        return []
    files = side.survey.own_files([side.tree.relative(side.path(n)) or "" for n in changed])
    return for_dialects(side.survey, Choice(side.survey, files).entries, side.project.only)


def _now_broken(side: Side, other: Side, others_entries: Sequence[str]) -> list[str]:
    """A file that has lost what it includes no longer looks like the entry file that it is."""
    paths = (side.path(other.name(each)) for each in others_entries)
    return [p for p in paths if needs_entries(side.project) and side.survey.reach(p).missing]


def _without_untouched_others(
    sides: Sequence[Side], found: Sequence[list[str]], changed: Collection[str]
) -> list[list[str]]:
    """In a submodule or in llvm-project, a dialect is read only if the change reaches it."""

    def declarations(side: Side, entry: str) -> set[str]:
        return {*map(side.name, side.survey.declared(entry).values())}

    touched = {
        name
        for side, entries in zip(sides, found, strict=True)
        for entry in entries
        if _reaches(side, side.survey.reach(entry).files, changed)
        for name in (side.name(entry), *declarations(side, entry))
    }

    def is_wanted(side: Side, entry: str) -> bool:
        others = side.tree.submodules.keys() | side.tree.copies_of_mlir
        is_own = not is_below(side.tree.relative(entry) or "", others)
        return is_own or not touched.isdisjoint([side.name(entry), *declarations(side, entry)])

    pairs = zip(sides, found, strict=True)
    return [[each for each in entries if is_wanted(side, each)] for side, entries in pairs]


def _reaches(side: Side, files: Iterable[str], changed: Collection[str]) -> bool:
    return not {side.survey.includes.real(side.path(name)) for name in changed}.isdisjoint(files)


def _touched_upstream(side: Side, changed: Collection[str]) -> list[str]:
    """The dialects of a checkout of llvm-project that include a changed file."""
    if os.curdir not in side.tree.copies_of_mlir or not side.project.is_empty:
        return []
    catalogue, reach = upstream.Catalogue(side.mlir), side.survey.includes.reach

    def is_touched(name: str) -> bool:
        reaches = [reach(str(entry.path)) for entry in catalogue.known_entries(name)]
        files = {file for each in reaches for file in each.files}
        files |= {os.path.realpath(source) for f in files for source in sources_of(side.mlir, f)}
        return _reaches(side, files, changed)

    return [*filter(is_touched, catalogue.names)]


def _stated(side: Side, other: Side, project: Project | None = None) -> Project:
    """A file that only the other side has was added or removed, or has another name here."""
    project = project or side.project

    def is_there(where: Side, entry: Entry) -> bool:
        unseen = (
            where.tree.submodules.keys() - where.tree.opened if where.has_own_sources else set()
        )
        path = where.path(entry.path)
        return os.path.lexists(path) or (
            bool(unseen) and is_below(where.tree.relative(path) or "", unseen)
        )

    absent = [each for each in project.files if not is_there(side, each)]
    elsewhere = [each for each in absent if is_there(other, each)]
    kept = replace(project, files=tuple(f for f in project.files if f not in elsewhere))
    if project.is_named or not project.path:
        with chdir(side.folder):
            kept = kept if side.has_files_in_settings else with_what_files_need(kept, side.survey)
    if elsewhere and side.has_own_sources and not side.has_own_settings:
        dialects = set[str]().union(
            *(other.survey.own_dialects(other.path(f.path)) for f in elsewhere)
        )
        entries = Choice(side.survey, side.survey.own_files()).entries
        former = [
            side.survey.entry(each)
            for each in entries
            if side.survey.own_dialects(each) & dialects
            and not os.path.lexists(other.path(side.name(each)))
        ]
        kept = replace(kept, files=(*kept.files, *former))
    return kept


def _pair(old: Side, before: Project, new: Side, after: Project, changed: Collection[str]) -> Pair:
    """Another core reads what the old side alone has. The rest is then in the cache."""
    files = (each for each in before.files if _reaches(old, _reach(old, each), changed))
    own, opened = (
        replace(before, files=tuple(files), transforms=(), is_found=True),
        list[Workspace](),
    )

    def read_ahead(_: str) -> None:
        with suppress(TdconvError):
            _open(old, own)

    Store().fill(read_ahead, ["old"], meanwhile=lambda: opened.append(_open(new, after)))
    second = opened[0] if opened else _open(new, after)
    return _matched(_open(old, before), second)


def _reach(side: Side, entry: Entry) -> Iterable[str]:
    return side.survey.reach(side.path(entry.path)).files


def _open(side: Side, project: Project) -> Workspace:
    """A dialect that this side lacks is added or removed, and no fault."""
    if side.model:
        named = project.dialects if project.is_named else ()
        saved = [each for each in side.model.dialects if not named or each.name in named]
        return Workspace(project.naming([]), side.mlir, saved=saved, saved_extras=side.model.extras)
    known = upstream.dialect_names(side.mlir)
    dialects = tuple(name for name in project.dialects if name in known)
    return Workspace(replace(project, dialects=dialects), side.mlir, folder=str(side.folder))


def _matched(old: Workspace, new: Workspace) -> Pair:
    """A dialect that is incomplete on one side would seem to have lost or gained definitions."""
    lost = {*old.failed, *new.failed}
    for one, other in ((old, new), (new, old)):
        lost |= one.dialects_only_in(other.failed_files, {*map(other.name, other.files_read())})
    for each in (old, new):
        each.leave_out(lost)
    return old, new


def check_found(old: Side, new: Side, pairs: Sequence[Pair]) -> None:
    found = {name for pair in pairs for each in pair for name in (*each.dialects, *each.failed)}
    asked = [{*side.project.dialects, *side.project.only} for side in (old, new)]
    is_any_broken = any(each.failed_files for pair in pairs for each in pair)
    for name in sorted(asked[0] & asked[1] - found) * (not is_any_broken):
        upstream.entries(new.mlir, name)  # Its error suggests a name.
        raise TdconvError(f"neither side has the dialect '{name}'")
