"""Generate and import dialects through the cache, with no files to manage."""

from __future__ import annotations

import importlib
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from functools import cache, partial
from threading import RLock
from types import ModuleType
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tdconv.diagnostics import TdconvError, TdconvWarning
from tdconv.project.description import Project, StrPath
from tdconv.project.digests import digest
from tdconv.project.extra_modules import ExtraModules
from tdconv.project.extras import ExtraFiles
from tdconv.project.importer import import_package
from tdconv.project.library import Library
from tdconv.project.targets import PythonTarget, python_target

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
    return _package(_project(inputs, mlir, include_dirs, defines, counterparts))


def _package(project: Project) -> ModuleType:
    target = python_target(Library(project))
    own = ExtraFiles.of_project(target.library)
    names = target.package_names(own.dialects)
    for warning in target.unmatched_marks(names, own):
        warnings.warn(warning, TdconvWarning, stacklevel=3)
    identity = digest([target.key(name, names) for name in names], own.digest)
    package = _import(target, identity, names, lambda _: names, ExtraModules(target, own, names))
    _give_recipe(package.DIALECTS, _package, target.library)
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
    return dialects_of(_project(files, mlir, include_dirs, defines, counterparts))


def dialects_of(project: Project) -> ir.Dialects:
    return checked_on_demand(python_target(Library(project)))


def checked_on_demand(target: PythonTarget) -> ir.Dialects:
    """Like `on_demand`, with a warning for each counterpart that matches nothing."""
    for warning in target.unmatched_marks([]):
        warnings.warn(warning, TdconvWarning, stacklevel=4)
    dialects = on_demand(target)
    _give_recipe(dialects, dialects_of, target.library)
    return dialects


def _give_recipe(
    dialects: ir.Dialects, loader: Callable[[Project], object], library: Library
) -> None:
    """A process that unpickles some of the IR may have to load the package first."""
    if dialects._recipe and dialects._recipe[0] is not _load_again:
        (package,) = dialects._recipe[1]
        anywhere = replace(
            library.project.moved(os.path.abspath),
            mlir=str(library.toolchain.prefix),
            counterparts=tuple(
                os.path.abspath(each) if each.endswith(".py") else each
                for each in library.project.counterparts
            ),
        )
        dialects._recipe = _load_again, (package, partial(loader, anywhere))


def _load_again(package: str, again: Callable[[], object]) -> Any:
    if package not in sys.modules:
        again()
    if package not in sys.modules:
        raise TdconvError("the definitions have changed since this was pickled")
    return importlib.import_module(package).DIALECTS


def on_demand(target: PythonTarget) -> ir.Dialects:
    dialects: ir.Dialects = _on_demand(target).DIALECTS
    return dialects


def with_patterns(project: Project) -> tuple[ir.Dialects, list[ModuleType]]:
    """The dialects as by `dialects_of`, and a module for each file that has patterns."""
    target = python_target(Library(project))
    own = ExtraFiles.of_project(target.library)
    for failure in own.failures:
        raise failure.error
    for pattern in (each for each in own.model.patterns if each.fault):
        from tdconv.ods.locations import error_at

        raise error_at(pattern.location, f"mlir-tblgen rejects {pattern.name}: {pattern.fault}")
    for warning in target.unmatched_marks([]):
        warnings.warn(warning, TdconvWarning, stacklevel=2)
    others = ExtraModules(target, own, sorted(target.library.names))
    package = _on_demand(target, others, own.digest)
    return package.DIALECTS, [getattr(package, name) for name in others.patterns]


def _on_demand(
    target: PythonTarget, others: ExtraModules | None = None, key: str = ""
) -> ModuleType:
    library = target.library
    own = [target.key(name, target.with_dependencies(name)) for name in library.requested]
    identity = digest("on demand", library.root_dirs, own, target.counterparts.digest, key)
    return _import(target, identity, sorted(library.names), target.with_dependencies, others)


def _project(
    inputs: Sequence[StrPath],
    mlir: StrPath | int | None,
    include_dirs: Sequence[StrPath],
    defines: Sequence[str],
    counterparts: Sequence[StrPath],
) -> Project:
    if any(isinstance(each, str) for each in (include_dirs, defines, counterparts)):
        raise TypeError("include_dirs, defines and counterparts are lists, not single strings")
    return Project(
        mlir=None if mlir is None else str(mlir),
        include_dirs=tuple(map(str, include_dirs)),
        defines=tuple(defines),
        counterparts=tuple(map(str, counterparts)),
    ).naming(inputs)


def _import(
    target: PythonTarget,
    identity: str,
    names: Sequence[str],
    known_to: Callable[[str], Sequence[str]],
    others: ExtraModules | None,
) -> ModuleType:
    """`known_to(name)` are the dialects that the module of `name` may refer to."""
    dialects = {module: name for name, module in target.module_names(names).items()}
    one_at_a_time = RLock()  # Records are evaluated as they are read, which two threads cannot do.

    @cache
    def source(module: str) -> bytes | None:
        with one_at_a_time:
            if name := dialects.get(module):
                return target.source_to_run(name, known_to(name))
            if others and module in others.names:
                return others.emitted(module).files[f"{module}.py"]
            return target.common_files(names, others.names if others else ()).get(f"{module}.py")

    return import_package(f"tdconv_{identity[:_NAME_DIGITS]}", source, target.library.store)
