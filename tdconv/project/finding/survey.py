"""What a tree says of each `.td` file: where its includes lead, and what the build gives it."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection
from fnmatch import fnmatchcase
from functools import cache, cached_property
from pathlib import Path

from tdconv.diagnostics import TdconvError
from tdconv.project.description import Entry, Project
from tdconv.project.finding.build_files import BuildFacts, compile_commands, read_build_files
from tdconv.project.finding.includes import Includes, Reach
from tdconv.project.tree import Tree, is_below
from tdconv.toolchain import Toolchain

_LIT_TEST = re.compile(r"^\s*//\s*RUN:", re.MULTILINE)
_TESTED_MACRO = re.compile(r"^\s*#ifn?def\s+(\w+)", re.MULTILINE)
_DEFINED_MACRO = re.compile(r"^\s*#define\s+(\w+)", re.MULTILINE)
_VARIABLE = re.compile(r"\b(?:defvar|deftype|defset\s[^=]{1,200}?)\s+(\w+)\s*=")
_WORD = re.compile(r'"(?:[^"\\\n]|\\.)*+"|\$?\w+')


class Survey:
    """One look at a tree, which is listed only if that is needed. Paths are absolute.

    It takes the include folders, the fence and `exclude` from `project`. `original` is the folder
    that the tree is a copy of, if it is one.
    """

    def __init__(
        self,
        project: Project,
        mlir: Toolchain,
        tree: Callable[[], Tree],
        original: Path | None = None,
    ) -> None:
        self._project, self._original = project, original
        self._tree = cache(tree)
        self.mlir = mlir
        self.here = os.getcwd()
        self._excluded = [os.path.abspath(pattern) for pattern in project.exclude]
        folders = [*project.include_dirs, *map(str, mlir.include_dirs)]
        self.includes = Includes(
            folders, project.fence, self._tree, lambda folder: folder in self._build.folders
        )
        self._vocabulary = cache(lambda path: self.includes.vocabulary(self.reach(path).files))
        self._owners = cache(lambda path: self.includes.owners(self.reach(path)))
        self._declared = cache(self._find_declared)
        self._words = cache(lambda file: {*_WORD.findall(self.includes.skim(file).code)})

    @property
    def tree(self) -> Tree:
        return self._tree()

    @cached_property
    def _build(self) -> BuildFacts:
        return read_build_files(self.tree, self._project.fence)

    @cached_property
    def commands(self) -> dict[str, tuple[str, ...]]:
        """The folders that CMake recorded for each file, less those of some MLIR."""
        recorded = compile_commands(self.tree, self._original or self.tree.root)
        is_mlirs = cache(lambda folder: os.path.isfile(os.path.join(folder, "mlir/IR/OpBase.td")))
        return {file: tuple(f for f in each if not is_mlirs(f)) for file, each in recorded.items()}

    def reach(self, path: str) -> Reach:
        return self.includes.reach(path, self.commands.get(path, ()))

    def declared(self, path: str) -> dict[str, str]:
        """The project's dialects that the file comes to declare, each with the file that does."""
        declared = self._vocabulary(path).declared
        return {name: file for name, file in declared.items() if not self.is_mlirs(file)}

    def reached_dialects(self, path: str) -> set[str]:
        """The dialects of which the file, or one of the project's that it includes, has a part."""
        owners = self._owners(path).items()
        return {name for file, names in owners if not self.is_mlirs(file) for name in names}

    def own_dialects(self, path: str) -> set[str]:
        """Those that the file is there for: the ones in its own folder, if it has any."""
        home = os.path.dirname(os.path.realpath(path))
        owners = self._owners(path).items()
        near = {name for file, names in owners if os.path.dirname(file) == home for name in names}
        return near or self.reached_dialects(path) or self._by_namespace(path)

    def _by_namespace(self, path: str) -> set[str]:
        """A file of enums need not include its dialect, which is then declared beside it."""
        beside = (self.reach(str(each)).files for each in sorted(Path(path).parent.glob("*.td")))
        words = self.includes.vocabulary(file for each in beside for file in each)
        own = [*self.reach(path).files][:1]
        return {*filter(None, (words.owner(d) for f in own for d in self.includes.skim(f).defs))}

    def is_mlirs(self, file: str) -> bool:
        return self.mlir.has_file(file)

    def is_excluded(self, path: str) -> bool:
        patterns = (pattern + end for pattern in self._excluded for end in ("", f"{os.sep}*"))
        return any(fnmatchcase(path, pattern) for pattern in patterns)

    def is_lit_test(self, file: str) -> bool:
        return bool(_LIT_TEST.search(self.includes.text(file))) and file not in self._build.inputs

    def entry(self, path: str) -> Entry:
        """The file with what it needs. Its paths start from the folder that the survey began in."""
        reach = self.reach(path)
        recorded = [
            folder
            for folder in self.commands.get(path, ())
            if any(file.startswith(os.path.join(folder, "")) for file in reach.files)
        ]
        macros = self._open_macros(reach)
        folders = [*dict.fromkeys([*recorded, *reach.folders])]
        if folders[-1:] == [os.path.dirname(path)]:
            folders.pop()  # A file's own folder is searched last in any case.
        return Entry(
            os.path.relpath(path, self.here),
            tuple(os.path.relpath(each, self.here) for each in folders),
            tuple(sorted(macros and macros & self._build.macros)),
        )

    def _open_macros(self, reach: Reach) -> set[str]:
        """The macros that the project's files test and no file defines."""
        texts = {file: self.includes.text(file) for file in reach.files}
        own = (text for file, text in texts.items() if not self.is_mlirs(file))
        tested = {name for text in own for name in _TESTED_MACRO.findall(text)}
        return tested.difference(*map(_DEFINED_MACRO.findall, texts.values()))

    def needs_the_tree(self, path: str) -> bool:
        """Whether the file lacks an include, or tests a macro that a build may define."""
        folders = [os.curdir, *self._project.include_dirs, *map(str, self.mlir.include_dirs)]
        alone = Includes(folders, self._project.fence)
        return bool((reach := alone.reach(path)).missing or self._open_macros(reach))

    def own_files(self, changed: Collection[str] = ()) -> list[str]:
        """Other projects in the tree are left out, but for the parts that have `changed` files.

        Those are submodules, and the subprojects of llvm-project.
        """
        tree = self.tree
        others = tree.submodules.keys() | tree.copies_of_mlir
        beyond_mlir = (name for name in changed if not self.is_mlirs(str(tree.root / name)))
        parts = {name.partition("/")[0] for name in beyond_mlir if os.curdir in others}
        parts |= {
            each
            for each in tree.submodules.keys() - tree.copies_of_mlir
            if any(name.startswith(f"{each}/") for name in changed)
        }
        return [
            str(tree.root / name)
            for name in tree.tablegen_files
            if not is_below(name, others) or is_below(name, parts)
        ]

    def check_not_sparse(self, is_needed: Callable[[str], bool]) -> None:
        """What a sparse checkout leaves out would be passed over, or seem to be removed."""
        paths = {name: str(self.tree.root / name) for name in sorted(self.tree.left_out)}
        lost = [
            name for name, path in paths.items() if is_needed(path) and not self.is_excluded(path)
        ]
        if lost:
            more = f" and {len(lost) - 1} more" if len(lost) > 1 else ""
            raise TdconvError(
                f"this sparse checkout leaves out {lost[0]}{more}, which the definitions need: "
                "run `git sparse-checkout disable`, or `git sparse-checkout add` with their folders"
            )

    def is_input(self, path: str) -> bool:
        return path in self.commands or path in self._build.inputs

    def leans_on(self, path: str, includer: str) -> bool:
        """Whether the file uses something that only what `includer` reaches defines."""
        own, around = self.reach(path).files, self.reach(includer).files
        wrapper = self.includes.skim(next(iter(around)))
        if not (wrapper.defs or wrapper.classes) and re.search(r"\blet\b", wrapper.code):
            return True  # It sets fields of what it includes.
        offered = set[str]().union(*map(self._declared, around.keys() - own.keys()))
        offered = offered.difference(*map(self._declared, own))
        return any(not offered.isdisjoint(self._words(f)) for f in own if not self.is_mlirs(f))

    def _find_declared(self, file: str) -> set[str]:
        skim = self.includes.skim(file)
        records = (each.name for each in (*skim.classes, *skim.defs))
        return {*records, *_VARIABLE.findall(skim.code), *_DEFINED_MACRO.findall(skim.code)}
