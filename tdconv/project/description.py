"""What a project is. Settings, arguments and a look at the tree all give this one value."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import Literal, Self

import msgspec
from msgspec.structs import replace

from tdconv.fence import Fence

StrPath = str | os.PathLike[str]


def is_file_input(name: StrPath) -> bool:
    return not isinstance(name, str) or name.lower().endswith(".td") or os.sep in name


class Entry(msgspec.Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    """A file to read, with the include folders and macros that it needs beyond the project's."""

    path: str
    include_dirs: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()


class Project(msgspec.Struct, frozen=True, kw_only=True, rename="kebab"):
    """Paths start from the current folder. The fields down to `review` are keys of the settings."""

    dialects: tuple[str, ...] = ()
    files: tuple[Entry, ...] = ()
    transforms: tuple[Entry, ...] = ()
    all: bool = False
    exclude: tuple[str, ...] = ()
    include_dirs: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()
    mlir: str | None = None
    llvm_repository: str | None = None
    target: Literal["python", "mlir"] = "python"
    mlir_package: str | None = None
    output: str | None = None
    counterparts: tuple[str, ...] = ()
    strict: bool = False
    pipelines: dict[str, str] = {}
    lint: dict[str, object] = {}
    review: dict[str, object] = {}

    #: The file of settings, if there is one.
    path: str | None = None
    #: The dialects that are asked for, where `files` may define others as well.
    only: tuple[str, ...] = ()
    #: Whether the user's arguments chose the dialects, and not the settings or the tree.
    is_named: bool = False
    #: Whether `files` were found in the tree, so that some may turn out to define nothing.
    is_found: bool = False
    #: Files of the tree that may hold definitions, and that no entry file reaches.
    strays: tuple[str, ...] = ()
    #: What may be read, if the project is under review.
    fence: Fence | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.dialects or self.files or self.transforms or self.all)

    @property
    def folder(self) -> str:
        return os.path.dirname(self.path or "") or os.curdir

    def naming(self, names: Iterable[StrPath]) -> Self:
        """The project with these dialects and `.td` files in place of its own."""
        given = [*dict.fromkeys(names)]
        return replace(
            self,
            dialects=tuple(str(name) for name in given if not is_file_input(name)),
            files=tuple(Entry(os.fspath(name)) for name in given if is_file_input(name)),
            transforms=(),
            all=False,
            is_named=True,
        )

    def moved(self, move: Callable[[str], str]) -> Self:
        """The project with `move` applied to the paths of its definitions."""

        def moved(entries: Iterable[Entry]) -> tuple[Entry, ...]:
            return tuple(
                Entry(move(e.path), (*map(move, e.include_dirs),), e.defines) for e in entries
            )

        return replace(
            self,
            files=moved(self.files),
            transforms=moved(self.transforms),
            include_dirs=tuple(map(move, self.include_dirs)),
        )

    def flattened(self) -> Self:
        """The project with each file's folders and macros given to all, as a command line must."""
        folders = (folder for each in self.files for folder in each.include_dirs)
        macros = (name for each in self.files for name in each.defines)
        return replace(
            self,
            files=tuple(Entry(each.path) for each in self.files),
            include_dirs=tuple(dict.fromkeys([*self.include_dirs, *folders])),
            defines=tuple(dict.fromkeys([*self.defines, *macros])),
        )
