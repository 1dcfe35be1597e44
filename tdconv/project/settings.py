"""A project's settings, from `tdconv.toml` or from `[tool.tdconv]` in `pyproject.toml`."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from tdconv.diagnostics import Source, TdconvError
from tdconv.project.description import Project
from tdconv.toolchain.discovery import is_version
from tdconv.toolchain.layout import inspect
from tdconv.toolchain.revisions import is_revision

_Table = TypeVar("_Table")

SETTINGS_VERSION = 1
OWN_FILE = "tdconv.toml"
PYPROJECT = "pyproject.toml"
_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")
_STRINGS = "a list of strings"
_ENTRIES = "a list of paths, or of tables with `path`, `include-dirs` and `defines`"
_EXPECTED = {
    "dialects": _STRINGS,
    "files": _ENTRIES,
    "transforms": _ENTRIES,
    "all": "true or false",
    "exclude": _STRINGS,
    "include-dirs": _STRINGS,
    "defines": _STRINGS,
    "mlir": 'a version, a revision or a folder, such as "22"',
    "llvm-repository": "the URL or folder of a git repository",
    "target": '"python" or "mlir"',
    "mlir-package": 'the name of a package, such as "jaxlib.mlir"',
    "output": "a string",
    "counterparts": _STRINGS,
    "strict": "true or false",
    "pipelines": "a table that has a string of passes for each dialect",
    "lint": "a table",
    "review": "a table",
}


def _from_disk(path: str) -> Source | None:
    return Source.read(path) if os.path.isfile(path) else None


def load_settings(
    path: str | None = None, read: Callable[[str], Source | None] = _from_disk
) -> Project:
    """The settings in the file `path`, or in the nearest one from the current folder upwards.

    `read` gives a file as some revision has it, or None if it is not there.
    """
    if path is not None:
        if project := _project(read(path) or Source.read(path)):
            return project
        raise TdconvError(f"{path} has no [tool.tdconv] table")
    here = Path.cwd()
    for file in (f / name for f in (here, *here.parents) for name in (OWN_FILE, PYPROJECT)):
        if (source := read(os.path.relpath(file))) and (project := _project(source)):
            return project
    return Project()


def read_table(
    project: Project, key: str, kind: type[_Table], check: Callable[[_Table], object] = id
) -> _Table:
    """One command's own table. A fault in it, or one that `check` raises, gets its place."""
    try:
        table = msgspec.convert(getattr(project, key), kind)
        check(table)
    except (msgspec.ValidationError, TdconvError) as error:
        source = Source.read(project.path or "")
        culprit = re.search(r"['`](?:\$\.)?([\w-]+)", str(error))
        offset = source.text.find(culprit[1], source.text.find(key)) if culprit else -1
        offset = offset if offset >= 0 else source.text.find(key)
        raise source.error(f"in the table '{key}': {error}", offset) from None
    return table


def _project(source: Source) -> Project | None:
    path = source.name
    is_pyproject = os.path.basename(path) == PYPROJECT
    if is_pyproject and "tdconv" not in source.text:
        return None  # Its faults are none of our business.
    document = _parse(source)
    tools = document.get("tool")
    table = tools.get("tdconv") if isinstance(tools, dict) else None
    if table is None and is_pyproject:
        return None
    table = document if table is None else table
    if not isinstance(table, dict):
        raise source.error("'tool.tdconv' must be a table", _find_key(source, "tdconv"))
    if type(table.get("mlir")) is int:
        table["mlir"] = str(table["mlir"])
    for key in ("files", "transforms"):
        if isinstance(files := table.get(key), list):
            table[key] = [{"path": each} if isinstance(each, str) else each for each in files]
    if (version := table.pop("version", SETTINGS_VERSION)) != SETTINGS_VERSION:
        message = f"this tdconv reads settings of version {SETTINGS_VERSION}, not {version!r}"
        raise source.error(message, _find_key(source, "version"))
    for key, value in table.items():
        _check(source, key, value)
    return _from_current_folder(msgspec.convert(table, Project), path)


def _parse(source: Source) -> dict[str, Any]:
    try:
        return tomllib.loads(source.text)
    except RecursionError:
        raise source.error("values are nested too deeply", 0) from None
    except ValueError as error:
        offset = len(source.text)
        if (place := _PLACE.search(str(error))) and place[1]:
            lines_before = source.text.split("\n")[: int(place[1]) - 1]
            offset = sum(len(line) + 1 for line in lines_before) + int(place[2]) - 1
        raise source.error(f"not valid TOML: {_PLACE.sub('', str(error))}", offset) from None


def _check(source: Source, key: str, value: object) -> None:
    if key not in _EXPECTED:
        from difflib import get_close_matches

        close = get_close_matches(key.lower(), _EXPECTED, n=1, cutoff=0.5)
        hint = f"did you mean '{close[0]}'?" if close else f"the keys are {', '.join(_EXPECTED)}"
        raise source.error(f"unknown key '{key}'; {hint}", _find_key(source, key))
    try:
        msgspec.convert({key: value}, Project)
    except msgspec.ValidationError:
        raise source.error(f"'{key}' must be {_EXPECTED[key]}", _find_key(source, key)) from None


def _find_key(source: Source, key: str) -> int:
    start = max(source.text.find("tool.tdconv"), 0)
    written = re.compile(rf"""(?m)^[^#\n]*?(?<![\w-])({re.escape(key)})["']?\s*[=.\]]""")
    found = written.search(source.text, source.text.rfind("\n", 0, start) + 1)
    return found.start(1) if found else start


def _from_current_folder(project: Project, path: str) -> Project:
    def moved(name: str) -> str:
        return os.path.join(os.path.dirname(path), os.path.expanduser(name))

    def moved_if_folder(name: str | None) -> str | None:
        return moved(name) if name and os.path.isdir(moved(name)) else name

    mlir = project.mlir
    if mlir and not (is_version(mlir) or (is_revision(mlir) and not inspect(Path(moved(mlir))))):
        mlir = moved(mlir)
    return replace(
        project.moved(moved),
        path=path,
        exclude=tuple(map(moved, project.exclude)),
        mlir=mlir,
        llvm_repository=moved_if_folder(project.llvm_repository),
        output=project.output and moved(project.output),
        counterparts=tuple(moved(c) if c.endswith(".py") else c for c in project.counterparts),
    )
