"""Finds the files of a tree that have patterns, passes or interfaces, and how to read them."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from tdconv.project.description import Project
from tdconv.project.finding.entries import Choice
from tdconv.project.finding.survey import Survey
from tdconv.toolchain.skimming import EXTRAS, PASS, PATTERN

#: An interface that no dialect includes gives no code, so only a diff wants it.
TRANSFORMS = PATTERN, PASS


def with_extras(
    project: Project,
    survey: Survey,
    choice: Choice,
    kinds: Collection[str] = EXTRAS,
    more: Iterable[str] = (),
) -> Project:
    """The project with a `transforms` entry for what of these kinds its files do not yet reach."""
    stated = (
        os.path.join(survey.here, each.path) for each in (*project.files, *project.transforms)
    )
    reached = {file for path in stated for file in survey.reach(os.path.normpath(path)).files}
    found = [*choice.readers_of(kinds, reached), *(each for each in more if each not in reached)]
    return replace(project, transforms=(*project.transforms, *map(survey.entry, found)))
