"""Generate and import dialects through the cache, with no files to manage."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING

from tdconv import toolchain
from tdconv.diagnostics import TdconvError, TdconvWarning
from tdconv.project.digests import digest
from tdconv.project.importer import import_package
from tdconv.project.library import Library, StrPath
from tdconv.project.targets import PythonTarget
from tdconv.project.user_counterparts import UserCounterparts

if TYPE_CHECKING:
    from tdconv import ir

_NAME_DIGITS = 12


def load(
    *inputs: StrPath,
    mlir: StrPath | int | None = None,
    include_dirs: Sequence[StrPath] = (),
    defines: Sequence[str] = (),
    counterparts: Sequence[StrPath] = (),
) -> ModuleType:
    """The package that `tdconv generate` would write for these dialects and `.td` files.

    Each dialect is an attribute of it. Calls with the same definitions give the same package.
    """
    if not inputs:
        raise TdconvError("nothing to load: name dialects or .td files")
    target = _target(inputs, mlir, include_dirs, defines, counterparts)
    names = target.package_names()
    for warning in target.unmatched_marks(names):
        warnings.warn(warning, TdconvWarning, stacklevel=2)
    identity = digest([target.key(name, names) for name in names])
    package = _import(target, identity, names, lambda _: names)
    for name in target.library.requested:
        package.DIALECTS.dialect(name)  # A fault in a definition is raised here, and not later.
    return package


def load_on_demand(
    *files: StrPath,
    mlir: StrPath | int | None = None,
    include_dirs: Sequence[StrPath] = (),
    defines: Sequence[str] = (),
    counterparts: Sequence[StrPath] = (),
) -> ir.Dialects:
    """The dialects of `files` and all of upstream's, each generated when it is first named."""
    target = _target(files, mlir, include_dirs, defines, counterparts)
    for warning in target.unmatched_marks([]):
        warnings.warn(warning, TdconvWarning, stacklevel=2)
    return on_demand(target)


def on_demand(target: PythonTarget) -> ir.Dialects:
    library = target.library
    own = [target.key(name, target.with_dependencies(name)) for name in library.requested]
    identity = digest("on demand", library.root_dirs, own, target.counterparts.digest)
    package = _import(target, identity, sorted(library.names), target.with_dependencies)
    dialects: ir.Dialects = package.DIALECTS
    return dialects


def _target(
    inputs: Sequence[StrPath],
    mlir: StrPath | int | None,
    include_dirs: Sequence[StrPath],
    defines: Sequence[str],
    counterparts: Sequence[StrPath],
) -> PythonTarget:
    if any(isinstance(each, str) for each in (include_dirs, defines, counterparts)):
        raise TypeError("include_dirs, defines and counterparts are lists, not single strings")
    found = toolchain.resolve(None if mlir is None else str(mlir))
    library = Library(found, inputs, include_dirs, defines)
    return PythonTarget(library, UserCounterparts(counterparts))


def _import(
    target: PythonTarget,
    identity: str,
    names: Sequence[str],
    known_to: Callable[[str], Sequence[str]],
) -> ModuleType:
    """`known_to(name)` are the dialects that the module of `name` may refer to."""
    dialects = {module: name for name, module in target.module_names(names).items()}

    @cache
    def source(module: str) -> bytes | None:
        if name := dialects.get(module):
            return target.emitted(name, known_to(name)).files[f"{module}.py"]
        return target.common_files(names).get(f"{module}.py")

    return import_package(f"tdconv_{identity[:_NAME_DIGITS]}", source, target.library.store)
