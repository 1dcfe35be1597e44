"""A project's settings, from `tdconv.toml` or from `[tool.tdconv]` in `pyproject.toml`."""

from __future__ import annotations

import os
import re
import tomllib
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from tdconv.diagnostics import Source, TdconvError
from tdconv.toolchain.discovery import is_version
from tdconv.toolchain.layout import inspect
from tdconv.toolchain.revisions import is_revision

__all__ = ["Config", "load_config"]

Target = Literal["python", "mlir"]

SETTINGS_VERSION = 1
_OWN_FILE = "tdconv.toml"
_PYPROJECT = "pyproject.toml"
_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")
_STRINGS = "a list of strings"
_EXPECTED = {
    "dialects": _STRINGS,
    "files": _STRINGS,
    "all": "true or false",
    "include-dirs": _STRINGS,
    "defines": _STRINGS,
    "mlir": 'a version, a revision or a folder, such as "22"',
    "llvm-repository": "the URL or folder of a git repository",
    "target": '"python" or "mlir"',
    "output": "a string",
    "counterparts": _STRINGS,
    "strict": "true or false",
    "lint": "a table",
}


class Config(msgspec.Struct, frozen=True, kw_only=True, rename="kebab"):
    """Settings whose paths start from the current folder. `path` is the file that they are from."""

    dialects: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    all: bool = False
    include_dirs: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()
    mlir: str | None = None
    llvm_repository: str | None = None
    target: Target = "python"
    output: str | None = None
    counterparts: tuple[str, ...] = ()
    strict: bool = False
    lint: dict[str, Any] = {}
    path: str | None = None


def load_config(path: str | os.PathLike[str] | None = None) -> Config:
    """The settings in the file `path`, or in the nearest one from the current folder upwards."""
    if path is not None:
        if config := _read(os.fspath(path)):
            return config
        raise TdconvError(f"{path} has no [tool.tdconv] table")
    here = Path.cwd()
    for file in (f / name for f in (here, *here.parents) for name in (_OWN_FILE, _PYPROJECT)):
        if os.path.isfile(file) and (config := _read(os.path.relpath(file))):
            return config
    return Config()


def _read(path: str) -> Config | None:
    source = Source.read(path)
    is_pyproject = os.path.basename(path) == _PYPROJECT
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
    if (version := table.pop("version", SETTINGS_VERSION)) != SETTINGS_VERSION:
        message = f"this tdconv reads settings of version {SETTINGS_VERSION}, not {version!r}"
        raise source.error(message, _find_key(source, "version"))
    for key, value in table.items():
        _check(source, key, value)
    return _from_current_folder(msgspec.convert(table, Config), path)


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
        msgspec.convert({key: value}, Config)
    except msgspec.ValidationError:
        raise source.error(f"'{key}' must be {_EXPECTED[key]}", _find_key(source, key)) from None


def _find_key(source: Source, key: str) -> int:
    start = max(source.text.find("tool.tdconv"), 0)
    written = re.compile(rf"""(?m)^[^#\n]*?(?<![\w-])({re.escape(key)})["']?\s*[=.\]]""")
    found = written.search(source.text, source.text.rfind("\n", 0, start) + 1)
    return found.start(1) if found else start


def _from_current_folder(config: Config, path: str) -> Config:
    def moved(name: str) -> str:
        return os.path.join(os.path.dirname(path), os.path.expanduser(name))

    def moved_if_folder(name: str | None) -> str | None:
        return moved(name) if name and os.path.isdir(moved(name)) else name

    mlir = config.mlir
    if mlir and not (is_version(mlir) or (is_revision(mlir) and not inspect(Path(moved(mlir))))):
        mlir = moved(mlir)
    return replace(
        config,
        path=path,
        files=tuple(map(moved, config.files)),
        include_dirs=tuple(map(moved, config.include_dirs)),
        mlir=mlir,
        llvm_repository=moved_if_folder(config.llvm_repository),
        output=config.output and moved(config.output),
        counterparts=tuple(moved(c) if c.endswith(".py") else c for c in config.counterparts),
    )
