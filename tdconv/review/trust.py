"""The settings of a git revision, and what may be run when the working tree is under review."""

from __future__ import annotations

import os
import tempfile
import warnings
from contextlib import chdir
from pathlib import Path

from msgspec.structs import replace

from tdconv.diagnostics import TdconvError, TdconvWarning
from tdconv.project.config import Config, load_config
from tdconv.review import git
from tdconv.toolchain.discovery import is_version
from tdconv.toolchain.revisions import is_revision

_SETTINGS = ("tdconv.toml", "pyproject.toml")
_PYTHON = (".py", ".pyc", ".pth", ".so", ".pyd", ".zip", ".egg")


def settings_at(revision: str, current: Config, named: str | None = None) -> Config:
    """What `load_config(named)` would give at `revision`."""
    root, tree = git.repository(), git.find_tree(revision)
    if root is None:
        raise TdconvError(f"'{revision}' needs a git repository, and this folder is in none")
    if tree is None:
        raise TdconvError(f"there is no git revision '{revision}'")
    is_outside = current.path and not Path(os.path.abspath(current.path)).is_relative_to(root)
    if named and is_outside:
        return current
    with tempfile.TemporaryDirectory(prefix="tdconv-") as copy:
        git.export(root, tree, Path(copy), (os.path.basename(named),) if named else _SETTINGS)
        (here := Path(copy, Path.cwd().relative_to(root))).mkdir(parents=True, exist_ok=True)
        path = named and os.path.relpath(named)
        with chdir(here):
            found = load_config(path) if not path or os.path.exists(path) else Config()
            is_inside = found.path and Path(found.path).resolve().is_relative_to(
                Path(copy).resolve()
            )
    return found if is_inside else current if is_outside else Config()


def trusted(config: Config, base: Config, revision: str) -> Config:
    """`config` without the Python and the programs that were chosen or changed since `revision`."""
    counterparts = tuple(each for each in config.counterparts if each in base.counterparts)
    # A counterpart may import any other file.
    if counterparts and any(path.endswith(_PYTHON) for path in git.changed_since(revision)):
        counterparts = ()
    is_a_folder = config.mlir and not (is_version(config.mlir) or is_revision(config.mlir))
    safe = replace(
        config,
        counterparts=counterparts,
        mlir=base.mlir if is_a_folder else config.mlir,
        llvm_repository=base.llvm_repository,
    )
    for key in ("counterparts", "mlir", "llvm_repository"):
        if getattr(safe, key) != getattr(config, key):
            message = f"the setting '{key.replace('_', '-')}' is not followed: it would run what"
            warnings.warn(
                f"{message} the change adds, edits or chooses", TdconvWarning, stacklevel=2
            )
    return safe
