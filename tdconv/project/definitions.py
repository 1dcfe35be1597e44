"""From what the user names, dialects and `.td` files, to the models of those dialects."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tdconv.ods.locations import SourceRoots
from tdconv.ods.model import Dialect
from tdconv.project.library import Library, StrPath, is_file_input
from tdconv.toolchain import Toolchain

__all__ = ["Definitions", "is_file_input", "read_definitions"]


class Definitions(NamedTuple):
    """Dialects by name. `requested` are those that the inputs name or define."""

    dialects: dict[str, Dialect]
    requested: tuple[str, ...]
    roots: SourceRoots
    toolchain: Toolchain


def read_definitions(
    toolchain: Toolchain,
    inputs: Sequence[str],
    *,
    include_dirs: Sequence[StrPath] = (),
    defines: Sequence[str] = (),
    with_dependencies: bool = False,
) -> Definitions:
    """Reads `inputs`; `with_dependencies` adds every dialect that is needed to use them."""
    library = Library(toolchain, inputs, include_dirs, defines)
    names = library.package_names() if with_dependencies else sorted(library.requested)
    library.fill_cache(library.digest, library.unread(names))
    dialects = {name: library.dialect(name) for name in names}
    return Definitions(dialects, library.requested, library.roots, toolchain)
