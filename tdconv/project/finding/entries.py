"""Chooses the entry files of a tree.

An entry file is one that can be read alone, and that holds a dialect, ops, attributes or types, or
includes the fragments that do. In

    Kiln.td       declares the dialect, and includes KilnOps.td.inc
    KilnOps.td.inc    uses a class of Kiln.td, so it is a fragment
    KilnAttrs.td  includes Kiln.td and defines attributes, and no file includes it
    Patterns.td   includes Kiln.td and defines rewrites

KilnAttrs.td is the one entry file: it reaches all that the others hold of the dialect. Patterns.td
is read only by the commands that want patterns.
"""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property

from tdconv.project.finding.includes import Reach
from tdconv.project.finding.survey import Survey
from tdconv.toolchain.skimming import ENUM, EXTRAS, PASS, Skim, Vocabulary

_BASES = ("OpBase.td", "DialectBase.td", "AttrTypeBase.td", "EnumAttr.td")


class Choice:
    """The entry files among `paths`."""

    def __init__(self, survey: Survey, paths: Iterable[str]) -> None:
        self._survey = survey
        #: The path under which to read each file.
        self._paths: dict[str, str] = {}
        self._includers: dict[str, set[str]] = defaultdict(set)
        #: TableGen that is plainly not about MLIR, such as a back end of LLVM.
        self._unrelated: set[str] = set()
        self._related: dict[str, None] = {}
        #: Files that the fence refuses, or that are links to nothing.
        self.unreadable: list[str] = []
        wanted = (path for path in paths if not survey.is_excluded(path))
        for path in sorted(wanted, key=lambda each: (os.path.islink(each), each)):
            if (real := survey.includes.real(path)) is None:
                self.unreadable.append(path)
            elif not survey.is_mlirs(real) and self._paths.setdefault(real, path) == path:
                self._add(survey.reach(path))
        self._unrelated -= self._related.keys()
        self._stands_alone = cache(self._find_stands_alone)

    def _add(self, reach: Reach) -> None:
        is_related = any(name.endswith(_BASES) for name in (*reach.files, *reach.missing))
        if is_related or any("mlir/" in name for name in reach.missing):
            self._related |= dict.fromkeys(reach.files)
        elif len(reach.files) > 1 and not reach.missing:
            self._unrelated |= reach.files.keys()
        for file, included in reach.files.items():
            for each in {*included} - {file}:
                self._includers[each].add(file)

    @cached_property
    def _words(self) -> Vocabulary:
        return self._vocabulary()

    def _vocabulary(self, *more: str) -> Vocabulary:
        includes, find = self._survey.includes, self._survey.mlir.find_file
        bases = (includes.reach(str(path)).files for n in _BASES if (path := find(f"mlir/IR/{n}")))
        return includes.vocabulary([*(f for each in bases for f in each), *self._related, *more])

    def _kinds(self, file: str) -> set[str]:
        return _kinds(self._survey.includes.skim(file), self._words)

    def may_hold_definitions(self, file: str) -> bool:
        if file in self._unrelated or self._survey.is_lit_test(file):
            return False
        reached = [each for each in self._survey.reach(file).files if each not in self._related]
        words = self._vocabulary(*reached) if reached else self._words
        return self.holds_definitions(self._survey.includes.skim(file), words)

    def holds_definitions(self, text: Skim, words: Vocabulary | None = None) -> bool:
        """Also if it derives from a class that is nowhere to be found."""
        words = words or self._words
        return bool(_kinds(text, words)) or not all(map(words.is_known, text.defs))

    def holds_extras(self, text: Skim) -> bool:
        return not {*EXTRAS}.isdisjoint(map(self._words.kind, text.defs))

    def extras_in(self, file: str) -> set[str]:
        """Which of patterns, passes and interfaces the file defines."""
        survey = self._survey
        if survey.is_lit_test(file):
            return set()
        defs = survey.includes.skim(file).defs
        if file in self._related:
            return {*EXTRAS}.intersection(map(self._words.kind, defs))
        # A file of passes needs none of ODS, and a back end of LLVM has other patterns.
        around = (self._paths.get(each, each) for each in (file, *self._includers[file]))
        words = survey.includes.vocabulary(f for each in around for f in survey.reach(each).files)
        kinds = EXTRAS if survey.is_mlirs(file) else [PASS]
        return {*kinds}.intersection(map(words.kind, defs))

    def readers_of(self, kinds: Collection[str], reached: Collection[str]) -> list[str]:
        """The files through which to read the extras of these kinds that are not yet `reached`."""
        own = (file for file in self._paths if file not in reached)
        return sorted(self._cover({file for file in own if self.extras_in(file) & {*kinds}}))

    @cached_property
    def entries(self) -> list[str]:
        survey = self._survey
        wanted = {
            file: self._kinds(file)
            for file in self._related
            if not survey.is_mlirs(file) and not survey.is_lit_test(file)
        }
        members = {file for file, kinds in wanted.items() if kinds - {ENUM}}
        # What cannot be told from its text is left for the loader, which then says what is wrong.
        members |= {f for f in wanted.keys() & self._paths.keys() if self._is_doubtful(f)}
        chosen = self._cover(members)
        reached = {file for each in chosen for file in survey.reach(each).files}
        loose_enums = {
            file
            for file in wanted.keys() - reached
            if wanted[file] and any(map(self._words.owner, survey.includes.skim(file).defs))
        }
        return sorted({*chosen, *self._cover(loose_enums)})

    def _is_doubtful(self, file: str) -> bool:
        return not all(map(self._words.is_known, self._survey.includes.skim(file).defs))

    def _cover(self, members: set[str]) -> list[str]:
        """A file that can stand alone is not left to an entry file of another folder.

        That one mostly belongs to another dialect, whose faults would then hide this one.
        """
        reach = self._survey.reach
        candidates = {each for file in members for each in self._readers(file)}
        left, chosen = set(members), []
        for file in sorted(
            candidates,
            key=lambda each: (self._is_rewrites(each), -len(reach(self._paths[each]).files), each),
        ):
            covered = {
                each
                for each in left.intersection(reach(self._paths[file]).files)
                if os.path.dirname(each) == os.path.dirname(file) or not self._stands_alone(each)
            }
            if covered:
                left -= covered
                chosen.append(self._paths[file])
        return chosen

    def _is_rewrites(self, file: str) -> bool:
        return bool(self._survey.includes.skim(file).defs) and not self._kinds(file)

    def _readers(self, file: str) -> set[str]:
        """The nearest files that can be read alone and reach this one."""
        found, seen, pending = set(), {file}, [file]
        for each in pending:
            if self._stands_alone(each):
                found.add(each)
            else:
                pending += sorted(self._includers[each] - seen)
                seen |= self._includers[each]
        is_in_a_circle = not found and any(file in self._includers[each] for each in seen)
        return {file} & self._paths.keys() if is_in_a_circle else found

    def _find_stands_alone(self, file: str) -> bool:
        survey, path = self._survey, self._paths.get(file)
        if path is None or not survey.includes.skim(file).includes:
            return False
        if survey.is_input(path):
            return True
        own = survey.reach(path).files
        around = [
            self._paths[f] for f in self._includers[file] if f in self._paths and f not in own
        ]
        return path.lower().endswith(".td") and not any(survey.leans_on(path, f) for f in around)

    @cached_property
    def orphans(self) -> list[str]:
        """Files with definitions that no entry file reaches."""
        reached = {file for each in self.entries for file in self._survey.reach(each).files}
        unreached = (file for file in self._paths if file not in reached)
        return [self._paths[file] for file in unreached if self.may_hold_definitions(file)]


def _kinds(text: Skim, words: Vocabulary) -> set[str]:
    """What the text defines. The enums beside passes are the values of their options."""
    kinds = {*filter(None, map(words.kind, text.defs))}
    return kinds.difference(EXTRAS, [ENUM] * (PASS in kinds))


def without_rivals(sides: Sequence[tuple[Survey, Sequence[str]]]) -> list[list[str]]:
    """The entry files of one or two trees in groups, none of which declares a dialect twice.

    The chapters of a tutorial each have a dialect of the same name, and merging them would hide
    changes. Paths start from where each survey began, so a file has one group on both sides.
    """
    declared: dict[str, dict[tuple[int, str], str]] = defaultdict(dict)
    seen: Counter[str] = Counter()
    for side, (survey, entries) in enumerate(sides):
        for path in entries:
            name = os.path.relpath(path, survey.here)
            declared[name] |= {(side, each): file for each, file in survey.declared(path).items()}
            seen[name] += 1
    groups: list[tuple[list[str], dict[tuple[int, str], str]]] = [([], {})]
    for name in sorted(declared, key=lambda each: (-seen[each], each.count(os.sep), each)):
        own_files = declared[name].items()
        group = next((g for g in groups if all(g[1].get(k, f) == f for k, f in own_files)), None)
        if group is None:
            groups.append(group := ([], {}))
        group[0].append(name)
        group[1].update(own_files)
    return [sorted(names) for names, _ in groups]
