"""Choose an MLIR from those on the machine, or have the named one installed."""

from __future__ import annotations

import glob
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from tdconv.diagnostics import TdconvError
from tdconv.toolchain.cache import toolchains_dir
from tdconv.toolchain.layout import inspect
from tdconv.toolchain.model import REFERENCE_MAJOR, Toolchain, apt_command

_VERSION = re.compile(r"[0-9]+(\.[0-9]+){0,2}")
_SYSTEM_PREFIXES = ("/usr/lib/llvm-*", "/usr/lib64/llvm*", "/opt/homebrew/opt/llvm*", "/usr/local")


def resolve(spec: str | None = None, *, programs: bool = False) -> Toolchain:
    """The MLIR that `spec` names, else `$TDCONV_MLIR`, else the newest on the machine.

    `spec` is a version (`22`, `21.1.8`), which is installed if it is missing, or a folder.
    With `programs`, the result has mlir-opt and its fellows as well as the definitions.
    """
    if found := find(spec, programs=programs):
        return found
    version = _or_default(spec)
    if not version:
        raise TdconvError(_nothing_found(programs))
    from tdconv.toolchain.conda import install

    return install(version, programs=programs)


def find(spec: str | None = None, *, programs: bool = False) -> Toolchain | None:
    """Like `resolve`, but None where there is no such MLIR: it installs nothing."""
    spec = _or_default(spec)
    if spec and not is_version(spec):
        return _from_prefix(spec, programs)
    wanted = spec.split(".") if spec else []
    for found in installed():
        matches = found.version.split(".")[: len(wanted)] == wanted
        if matches and (not programs or found.has_programs):
            return found
    return None


def _or_default(spec: str | None) -> str | None:
    return spec or os.environ.get("TDCONV_MLIR")


def is_version(spec: str) -> bool:
    return _VERSION.fullmatch(spec) is not None


def installed() -> list[Toolchain]:
    """Every MLIR on PATH, in the system, in the active conda environment or in the cache.

    The newest comes first, and of one version, one that has programs.
    """
    prefixes = dict.fromkeys(os.path.realpath(prefix) for prefix in _candidate_prefixes())
    found = dict.fromkeys(filter(None, (inspect(Path(prefix)) for prefix in prefixes)))
    return sorted(found, key=_rank, reverse=True)


def _rank(toolchain: Toolchain) -> tuple[list[int], bool]:
    return [int(part) for part in toolchain.version.split(".")], toolchain.has_programs


def _candidate_prefixes() -> Iterator[str | Path]:
    for folder in os.get_exec_path():
        if program := shutil.which("mlir-opt", path=folder):
            yield Path(program).resolve().parent.parent
    if conda_prefix := os.environ.get("CONDA_PREFIX"):
        yield conda_prefix
    yield sys.prefix
    for pattern in (*_SYSTEM_PREFIXES, os.path.join(glob.escape(str(toolchains_dir())), "mlir-*")):
        yield from sorted(glob.glob(pattern))


def _from_prefix(spec: str, programs: bool) -> Toolchain:
    prefix = Path(os.path.abspath(os.path.expanduser(spec)))
    if not os.path.isdir(prefix):
        raise TdconvError(f"the MLIR '{spec}' is neither a version, such as 22, nor a folder")
    found = inspect(prefix)
    if found is None:
        raise TdconvError(
            f"{spec} is not an MLIR install or an llvm-project checkout: "
            "it has neither include/mlir/IR/OpBase.td nor mlir/include/mlir/IR/OpBase.td"
        )
    if programs:
        found.program("mlir-opt")
    return found


def _nothing_found(programs: bool) -> str:
    install = f"tdconv toolchain install {REFERENCE_MAJOR}"
    if not programs:
        return f"no MLIR found. Get its definitions with:\n  {install}\nor pass --mlir PREFIX."
    return (
        "no MLIR with programs such as mlir-opt found. Get one with one of:\n"
        f"  {install} --programs\n  {apt_command(REFERENCE_MAJOR)}\nor pass --mlir PREFIX."
    )
