"""What a change under review may choose, read and run. It may run nothing that it brings."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from tdconv.diagnostics import TdconvWarning
from tdconv.fence import Fence
from tdconv.project.description import Project
from tdconv.project.library import mlir_of
from tdconv.project.tree import Tree
from tdconv.sides.copies import differing
from tdconv.toolchain import Toolchain
from tdconv.toolchain.discovery import is_version
from tdconv.toolchain.generated import with_generated
from tdconv.toolchain.layout import inspect
from tdconv.toolchain.revisions import is_revision

# A new `.gitignore` could hide Python from the comparison.
_MAY_RUN = (".py", ".pyc", ".pyw", ".pth", ".so", ".pyd", ".zip", ".egg", ".gitignore")


def may_run(name: str) -> bool:
    return name.lower().endswith(_MAY_RUN)


def fence_around(tree: Tree, working: Tree, given: Iterable[str]) -> Fence:
    """A copy leads to what the `working` tree ignores, and so that is inside too."""
    ignored = frozenset(str(each.root / name) for each in (tree, working) for name in each.ignored)
    return Fence((str(tree.root), str(working.root)), ignored).widened(*given)


def has_same_python(base: Tree, working: Tree) -> bool:
    """Whether no Python differs. All of it counts, since a counterpart may import any file."""
    names = (
        name
        for tree in (base, working)
        for name in tree.files
        if may_run(name) or os.path.islink(tree.root / name)
    )
    roots = base.root, working.root
    own = (name for name in names if name not in working.left_out)
    return not differing(own, roots, roots)


def restrained(settings: Project, trusted: Project, *, has_same_python: bool) -> Project:
    """`settings` without the Python and the programs that `trusted` does not vouch for."""
    mlir = settings.mlir
    safe = replace(
        settings,
        counterparts=tuple(
            each
            for each in settings.counterparts
            if has_same_python and each in trusted.counterparts
        ),
        mlir=trusted.mlir if mlir and not (is_version(mlir) or is_revision(mlir)) else mlir,
        llvm_repository=trusted.llvm_repository,
        pipelines=trusted.pipelines,  # A pass can start a program.
    )
    for key in ("counterparts", "mlir", "llvm_repository"):
        if getattr(safe, key) != getattr(settings, key):
            message = f"the setting '{key.replace('_', '-')}' is not followed: it would run what"
            warnings.warn(
                f"{message} the change adds, edits or chooses", TdconvWarning, stacklevel=2
            )
    return safe


def mlir_in(
    tree: Tree, project: Project, *, may_run_its_programs: bool
) -> tuple[Toolchain, Fence | None]:
    """The MLIR of a project in `tree`, and the project's fence with that MLIR inside it.

    One that the tree itself holds is part of the change: it is read as data, and has no programs.
    """

    def is_in_tree(path: Path) -> bool:
        name = tree.relative(path)
        return name is not None and not tree.is_ignored(name)

    fence, found = project.fence, inspect(tree.root) if os.curdir in tree.copies_of_mlir else None
    named = Path(os.path.abspath(project.mlir or os.environ.get("TDCONV_MLIR") or os.sep))
    if found is None and is_in_tree(named) and not is_version(named.name):
        found = inspect(named)
    mlir = with_generated(found, fence) if found else mlir_of(project)
    if is_in_tree(mlir.binary_root) and not may_run_its_programs:
        mlir = mlir._replace(binary_root=Path(os.devnull))
    installed = tuple(str(each) for each in mlir.include_dirs if not is_in_tree(each))
    return mlir, fence and fence.widened(*installed)._replace(installed=installed)
