"""From the arguments, the settings and the tree to the project that a command works on."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from tdconv.diagnostics import TdconvError
from tdconv.project.description import Project
from tdconv.project.library import mlir_of
from tdconv.project.settings import load_settings
from tdconv.project.tree import TABLEGEN, tree_around
from tdconv.toolchain import Toolchain, upstream

if TYPE_CHECKING:
    from tdconv.project.finding.survey import Survey

# The dialect of an op at the start of a statement, or of a type or an attribute.
# One pattern that also matched at the start of the text would search more slowly.
_FIRST_PREFIX = re.compile(r'[ \t]*+"?([A-Za-z_]\w*+)\.')
_LATER_PREFIX = re.compile(r"[\n=!#]" + _FIRST_PREFIX.pattern)


class Arguments(NamedTuple):
    """What the command line says of the project. `names` are dialects and `.td` files."""

    names: tuple[str, ...] = ()
    all: bool = False
    config: str | None = None
    mlir: str | None = None
    include_dirs: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()
    counterparts: tuple[str, ...] = ()

    def over(self, settings: Project) -> Project:
        """The settings, in which each argument that was given replaces the key of its name."""
        keys = "mlir", "include_dirs", "defines", "counterparts"
        project = replace(
            settings, **{key: getattr(self, key) for key in keys if getattr(self, key)}
        )
        if self.names or self.all:
            return replace(project.naming(self.names), all=self.all)
        return project

    def settings(self) -> Project:
        return load_settings(self.config)


def projects(arguments: Arguments, settings: Project | None = None) -> list[Project]:
    """One project, or several where the tree declares a dialect more than once.

    What neither the arguments nor the settings say is found in the tree, below the current folder.
    """
    settings = settings or arguments.settings()
    project = arguments.over(settings)
    if project.all or (project.files and settings.files and not project.dialects):
        return [project]
    mlir = mlir_of(project)
    project = with_own_dialects(project, settings, mlir)
    if not (project.files or needs_entries(project)):
        return [project]
    from tdconv.project.finding.entries import Choice, without_rivals

    survey = survey_here(project, mlir)
    if project.files:
        return [project if settings.files else with_what_files_need(project, survey)]
    choice = Choice(survey, files_below(survey, project.folder))
    groups = without_rivals([(survey, for_dialects(survey, choice.entries, project.only))])
    first, *others = (with_entries(project, survey, group) for group in groups)
    strays = () if project.only else (*choice.orphans, *choice.unreadable)
    return [replace(first, strays=tuple(map(os.path.relpath, strays))), *others]


def with_transforms(project: Project) -> Project:
    """With the patterns and passes below its folder, unless the arguments said what to read."""
    from tdconv.project.finding.entries import Choice
    from tdconv.project.finding.extras import TRANSFORMS, with_extras

    if project.is_named or not (project.files or project.is_found):
        return project
    survey = survey_here(project, mlir_of(project))
    return with_extras(
        project, survey, Choice(survey, files_below(survey, project.folder)), TRANSFORMS
    )


def one_project(arguments: Arguments, settings: Project | None = None) -> Project:
    first, *others = projects(arguments, settings)
    if others:
        raise TdconvError(
            f"{others[0].files[0].path} declares a dialect that another file declares too: "
            "name the files to use, or run `tdconv init` and edit what it writes"
        )
    return first


def project_for_text(arguments: Arguments, text: str) -> Project:
    """The project's own files. With none, those of its repository whose dialects `text` names."""
    settings = arguments.settings()
    project = replace(arguments.over(settings), dialects=(), all=False)
    if project.files:
        return one_project(arguments, replace(settings, dialects=(), all=False))
    if settings.path:
        return project
    named = {name for part in _between_data(text) for name in _LATER_PREFIX.findall(text, *part)}
    if first := _FIRST_PREFIX.match(text):
        named.add(first[1])
    if not (named := named and named - {*upstream.dialect_names(mlir_of(project))}):
        return project
    from tdconv import git
    from tdconv.project.finding.entries import Choice, without_rivals

    if git.repository() is None:
        return project
    survey = survey_here(project, mlir_of(project))
    entries = for_dialects(survey, Choice(survey, survey.own_files()).entries, named)
    return with_entries(project, survey, without_rivals([(survey, entries)])[0])


def _between_data(text: str) -> Iterator[tuple[int, int]]:
    """The stretches around hexadecimal strings, which may be most of a model's text."""
    done = at = 0
    while (start := text.find('"0x', at)) >= 0 and (at := text.find('"', start + 1) + 1):
        if text.find("\n", start, at) < 0:
            yield done, start
            done = at
    yield done, len(text)


def survey_here(project: Project, mlir: Toolchain) -> Survey:
    from tdconv.project.finding.survey import Survey

    return Survey(project, mlir, lambda: tree_around(Path(project.folder)))


def files_below(survey: Survey, folder: str) -> list[str]:
    start = os.path.join(os.path.realpath(folder), "")
    survey.check_not_sparse(lambda path: path.startswith(start) and path.lower().endswith(TABLEGEN))
    return [path for path in survey.own_files() if path.startswith(start)]


def needs_entries(project: Project) -> bool:
    return not (project.dialects or project.files or project.all) or bool(
        project.only and not project.files
    )


def with_own_dialects(project: Project, settings: Project, mlir: Toolchain) -> Project:
    """A dialect that is named, and is not upstream's, is looked for in the project's files."""
    if project.files or {*project.dialects} <= {*upstream.dialect_names(mlir)}:
        return project
    return replace(project, files=settings.files, only=project.dialects)


def with_what_files_need(project: Project, survey: Survey) -> Project:
    paths = {each: os.path.abspath(each.path) for each in project.files}
    files = (
        replace(survey.entry(path), path=each.path) if survey.needs_the_tree(path) else each
        for each, path in paths.items()
    )
    return replace(project, files=tuple(files))


def with_entries(project: Project, survey: Survey, paths: Iterable[str]) -> Project:
    files = (survey.entry(os.path.join(survey.here, path)) for path in paths)
    return replace(project, files=tuple(files), is_found=True)


def for_dialects(survey: Survey, entries: list[str], dialects: Collection[str]) -> list[str]:
    """The entry files of these dialects and of those that they include; with none, all of them."""
    if not dialects:
        return entries
    needed = set[str]().union(
        *(survey.reached_dialects(e) for e in entries if survey.own_dialects(e) & {*dialects})
    )
    return [each for each in entries if survey.own_dialects(each) & needed]
