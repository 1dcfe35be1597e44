"""The project that an open file belongs to. It is found once, and again after a file is saved."""

from __future__ import annotations

import os
import warnings
from collections.abc import Collection
from functools import cache, cached_property

from msgspec.structs import replace

from tdconv.diagnostics import TdconvWarning
from tdconv.editor.questions import Document, Options
from tdconv.project.choosing import files_below, for_dialects, survey_here, with_entries
from tdconv.project.description import Entry, Project
from tdconv.project.finding.entries import Choice, without_rivals
from tdconv.project.finding.extras import with_extras
from tdconv.project.library import mlir_of
from tdconv.project.settings import load_settings
from tdconv.sides.workspace import Workspace


def folder_of(document: Document) -> Folder:
    """The folder of the nearest settings, or else the editor's. It becomes the current one."""
    os.chdir(_existing(os.path.dirname(document.path)))
    settings = load_settings().path
    os.chdir(os.path.dirname(os.path.abspath(settings)) if settings else _existing(document.root))
    return _folder(os.getcwd(), document.options)


def _existing(folder: str) -> str:
    return folder if os.path.isdir(folder) else _existing(os.path.dirname(folder))


@cache
def _folder(_path: str, options: Options) -> Folder:
    settings = load_settings()
    if not options.allow_counterparts and (settings.counterparts or settings.llvm_repository):
        message = "the settings 'counterparts' and 'llvm-repository' are not followed"
        warnings.warn(
            f"{message}: the editor does not set allowCounterparts", TdconvWarning, stacklevel=1
        )
        settings = replace(settings, counterparts=(), llvm_repository=None)
    return Folder(replace(settings, mlir=options.mlir or settings.mlir, dialects=(), all=False))


class Folder:
    def __init__(self, settings: Project) -> None:
        self.settings = settings
        self.mlir = mlir_of(settings)
        self.survey = survey_here(settings, self.mlir)
        self.entry_of = cache(self._find_entry)
        self._workspace = cache(self._load)
        self._entries_for = cache(lambda names: for_dialects(self.survey, self._entries, names))

    @cached_property
    def _choice(self) -> Choice:
        return Choice(self.survey, files_below(self.survey, self.settings.folder))

    @cached_property
    def _entries(self) -> list[str]:
        return [] if self.settings.files else self._choice.entries

    def own_dialects(self) -> set[str]:
        return set[str]().union(*map(self.survey.own_dialects, self._entries))

    def workspace(self, dialects: Collection[str], near: str) -> Workspace:
        """With these of the project's dialects. Of two with one name, the one `near` a file."""
        entries = self._entries_for(frozenset(dialects)) if dialects else []

        def nearness(group: list[str]) -> int:
            return sum(len(os.path.commonpath([near, os.path.abspath(each)])) for each in group)

        groups = without_rivals([(self.survey, entries)])
        return self._workspace((*max(groups, key=lambda g: nearness(g) / (len(g) or 1)),))

    def _load(self, entries: tuple[str, ...]) -> Workspace:
        project = with_entries(self.settings, self.survey, entries) if entries else self.settings
        return Workspace(replace(project, transforms=()), self.mlir)

    def _find_entry(self, path: str) -> Entry:
        """The entry file through which a `.td` file is read: itself, or one that includes it."""
        survey, settings = self.survey, self.settings
        if not survey.is_mlirs(path):
            project = with_entries(settings, survey, self._entries) if self._entries else settings
            project = with_extras(project, survey, self._choice)
            reaching = {}
            for entry in (*project.files, *project.transforms):
                files = [*self.files_reached(entry)]
                if path in files:
                    reaching[entry] = files[0] != path, len(files)
            if reaching:
                return min(reaching, key=reaching.__getitem__)
        return survey.entry(path) if survey.needs_the_tree(path) else Entry(path)

    def files_reached(self, entry: Entry) -> Collection[str]:
        return self.survey.includes.reach(entry.path, entry.include_dirs).files
