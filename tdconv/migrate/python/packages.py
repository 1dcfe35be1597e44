"""Whether a name that Python imports is that of a generated package."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Literal

from tdconv.project.description import Project
from tdconv.project.manifest import read_manifest

#: The target of a generated package; "other" for what is none, and "unknown" if that is not clear.
Origin = Literal["python", "mlir", "other", "unknown"]

#: What `tdconv.load(...)` gives.
LOADED = "tdconv.load()"
# The docs generate into this folder, which a fresh clone may not have yet.
_USUAL_NAME = "gen"


class Packages:
    """`named` are the ones that the user vouches for, and `found` the folders that were met."""

    def __init__(self, settings: Project, named: Iterable[str], found: Iterable[Path]) -> None:
        self._named = {*named, LOADED}
        self._folders = {folder.name: _target_in(folder) for folder in found}
        if settings.output:
            self._folders[Path(settings.output).resolve().name] = settings.target
        self.origin = cache(self._find_origin)

    def _find_origin(self, package: str, module: str, folder: Path) -> Origin:
        """What kind of package it is, for a file in `folder` that imports `module` from it."""
        last = package.rpartition(".")[2]
        if package in self._named:
            return "python"
        for place in _places(package, folder):
            if target := _target_in(place):
                return target
            if last != "dialects" and any((place / n).exists() for n in (module, f"{module}.py")):
                return "other"
        if last == "dialects":
            return "mlir"
        return self._folders.get(last) or ("python" if last == _USUAL_NAME else "unknown")


def _places(package: str, folder: Path) -> Iterator[Path]:
    parts, dots = package.lstrip(".").split("."), len(package) - len(package.lstrip("."))
    above = [folder, *folder.parents]
    for start in above[dots - 1 : dots] if dots else (s for a in above for s in (a, a / "src")):
        if (place := start.joinpath(*parts)).is_dir():
            yield place


def _target_in(folder: Path) -> Literal["python", "mlir"] | None:
    manifest = read_manifest(folder, force=True)
    if manifest is None:
        return None
    return "mlir" if manifest.target == "mlir" else "python"
