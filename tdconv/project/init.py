"""Writes what the tree says of a project as settings, after trying that it loads."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tdconv import toolchain
from tdconv.diagnostics import TdconvError
from tdconv.ods.model import Dialect
from tdconv.project import fit
from tdconv.project.choosing import files_below, survey_here, with_entries
from tdconv.project.description import Entry, Project
from tdconv.project.finding.entries import Choice, without_rivals
from tdconv.project.finding.extras import TRANSFORMS, with_extras
from tdconv.project.finding.includes import Includes
from tdconv.project.finding.survey import Survey
from tdconv.project.library import Failure, Library, mlir_of
from tdconv.project.settings import SETTINGS_VERSION
from tdconv.toolchain import Toolchain


class Proposal(NamedTuple):
    """Settings for the current folder, and what loading them with `mlir` gave."""

    project: Project
    mlir: Toolchain
    dialects: list[Dialect]
    #: What does not load, and the formats that this MLIR's mlir-tblgen rejects.
    failures: list[Failure]
    rejected_formats: int
    #: Files that declare a dialect a second time, and fragments that nothing includes.
    rivals: list[str]
    orphans: list[str]
    #: The version of the default MLIR, if another was taken, and whether the tests decided that.
    instead_of: str | None = None
    is_for_tests: bool = False

    @property
    def faults(self) -> tuple[int, int]:
        return len(self.failures), self.rejected_formats


def propose(given: Project) -> Proposal:
    """Where no MLIR is named and the default one does not do, the machine's others are tried."""
    default = mlir_of(given)
    best = _tried(given, default)
    if given.mlir:
        return best
    survey = survey_here(given, default)
    for spec in _other_mlirs(survey) if any(best.faults) else ():
        other = _tried(replace(given, mlir=spec), toolchain.resolve(spec))
        if other.faults < best.faults:
            best = other._replace(instead_of=default.version)
        if not any(best.faults):
            break
    is_in_tree = best.project.mlir and not best.project.mlir.isdigit()
    if best.failures or is_in_tree or not (nearer := _nearer_to_tests(given, best, survey)):
        return best
    return nearer._replace(instead_of=default.version, is_for_tests=True)


def _nearer_to_tests(given: Project, start: Proposal, survey: Survey) -> Proposal | None:
    """Goes to older versions, or else to newer ones, for as long as more of the tests is read."""
    major, majors = start.mlir.major, sorted({each.major for each in toolchain.installed()})
    if majors == [major] or not (chunks := fit.sample_chunks(survey.tree)):
        return None
    best, read = start, fit.progress(start.project, chunks)
    for way in ([m for m in reversed(majors) if m < major], [m for m in majors if m > major]):
        for spec in map(str, way if {*read} != {fit.WHOLE} else ()):
            other = _tried(replace(given, mlir=spec), toolchain.resolve(spec))
            if other.faults > start.faults:
                break
            if not fit.goes_further(further := fit.progress(other.project, chunks), read):
                break
            best, read = other, further
        if best is not start:
            return best
    return None


def _other_mlirs(survey: Survey) -> Iterator[str]:
    """The other MLIRs to try. One in the project's own tree comes first."""
    for folder in sorted(survey.tree.copies_of_mlir - {os.curdir}):
        yield os.path.relpath(survey.tree.root / folder.removesuffix("include/mlir"))
    majors = dict.fromkeys(each.major for each in toolchain.installed())
    yield from (str(major) for major in majors if major != survey.mlir.major)


def _tried(given: Project, mlir: Toolchain) -> Proposal:
    survey = survey_here(given, mlir)
    choice = Choice(survey, files_below(survey, os.curdir))
    own, *rivals = without_rivals([(survey, choice.entries)])
    project = with_entries(given, survey, own)
    library = Library(project, mlir, keep_going=True)
    useful = [each for each in project.files if each.path not in library.idle_files]
    if not useful:
        raise TdconvError(
            "no file below this folder defines a dialect, an op, an attribute or a type"
        )
    dialects = [library.dialect(name) for name in sorted(library.requested)]
    formats = (each.format for dialect in dialects for each in dialect.members)
    project = with_extras(replace(project, files=tuple(useful)), survey, choice, TRANSFORMS)
    return Proposal(
        _with_shared_folders(project, survey),
        mlir,
        dialects,
        library.failures,
        sum(bool(each and each.errors) for each in formats),
        [path for group in rivals for path in group],
        [*map(os.path.relpath, choice.orphans)],
    )


def _with_shared_folders(project: Project, survey: Survey) -> Project:
    """One list of folders and macros, unless that would make some file include another."""
    lone = (replace(e, include_dirs=tuple(_not_own(e))) for e in project.files)
    shared = replace(project, files=tuple(lone)).flattened()
    includes = Includes([*shared.include_dirs, *map(str, survey.mlir.include_dirs)], None)
    paths = [os.path.abspath(each.path) for each in project.files]
    is_same = all(includes.reach(path).files == survey.reach(path).files for path in paths)
    if not is_same:
        return project
    folders = {*shared.include_dirs}
    transforms = (
        Entry(e.path, (*(f for f in _not_own(e) if f not in folders),), e.defines)
        for e in project.transforms
    )
    return replace(shared, transforms=(*transforms,))


def _not_own(entry: Entry) -> Iterator[str]:
    """A file's own folder needs no mention."""
    own = os.path.dirname(entry.path)
    return (folder for folder in entry.include_dirs if folder != own)


def settings_text(proposal: Proposal) -> str:
    project = proposal.project
    lines = [f"version = {SETTINGS_VERSION}"]
    # Without a version, installing a newer MLIR would change how the project is read.
    if project.mlir or not os.environ.get("TDCONV_MLIR"):
        lines.append(f"mlir = {_string(project.mlir or str(proposal.mlir.major))}")
    for key, items in (
        ("files", [*map(_entry, project.files)]),
        ("transforms", [*map(_entry, project.transforms)]),
        ("include-dirs", [*map(_string, project.include_dirs)]),
        ("defines", [*map(_string, project.defines)]),
        ("exclude", [*map(_string, proposal.rivals)]),
    ):
        lines += [f"{key} = [", *(f"    {item}," for item in items), "]"] if items else []
    return "\n".join(lines) + "\n"


def _string(text: str) -> str:
    """The text as a TOML string, which is written like one of JSON."""
    return json.dumps(text.replace(os.sep, "/"), ensure_ascii=False)


def _list(items: Sequence[str]) -> str:
    return f"[{', '.join(map(_string, items))}]"


def _entry(entry: Entry) -> str:
    if not (entry.include_dirs or entry.defines):
        return _string(entry.path)
    folders, macros = _list(entry.include_dirs), _list(entry.defines)
    return f"{{ path = {_string(entry.path)}, include-dirs = {folders}, defines = {macros} }}"
