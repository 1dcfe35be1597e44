"""Which files of an MLIR define which dialect, found by skimming their text.

Reading every file with the TableGen front end would take many seconds. It is enough to know what
each `def` derives from. In

    def Kiln_Dialect : Dialect { let name = "kiln"; }
    class Kiln_Op<string mnemonic> : Op<Kiln_Dialect, mnemonic>;
    def Kiln_FireOp : Kiln_Op<"fire">;

the parents of `Kiln_FireOp` lead to `Op`, and name `Kiln_Dialect` on the way. So its file defines
an op of "kiln". An enum belongs to the dialect that has its C++ namespace.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

_OP, _ENUM = "op", "enum"
_KINDS = {
    "Op": _OP,
    "AttrOrTypeDef": "attribute or type",
    "EnumInfo": _ENUM,
    "EnumAttrInfo": _ENUM,  # Before MLIR 21.
}
# The enums of passes are values of options, and no part of a dialect.
_PASSES = "/Passes.td"
# Such a file gathers a dialect for its manual. In a bare checkout it cannot be read.
_MANUAL = "Doc.td"
_COMMENT_OR_CODE = re.compile(
    r'(?=["/[])(?:("(?:[^"\\\n]++|\\.)*+")|//.*+|(?s:/\*.*?\*/|\[\{.*?\}\]))'
)
_INCLUDE = re.compile(r'include\s+"([^"\n]+\.td)"')
_RECORD = re.compile(r'\b(class|def)\s+(\w*)((?:[^{;"]++|"(?:[^"\\]|\\.)*+")*+)(\{[^}]*+)?')
_HEADER_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|\w+|[<>:]')


class Root(NamedTuple):
    """A file to read for a dialect, and an include of it that the tree lacks, if there is one."""

    name: str
    missing: str | None


class _Record(NamedTuple):
    name: str
    parents: list[str]
    arguments: list[str]
    body: str

    def field(self, name: str) -> str | None:
        match = re.search(rf'\b{name}\s*=\s*"([^"]*)"', self.body)
        return match[1].strip(":") if match else None


class _File(NamedTuple):
    includes: list[str]
    classes: list[_Record]
    defs: list[_Record]


def survey(paths: Mapping[str, Path], others: Iterable[Path]) -> dict[str, list[Root]]:
    """The files that together reach all of each dialect, the main one first.

    `paths` are the files by the name that an `include` uses. `others` are folders that hold
    further files to include, such as LLVM's.
    """
    tree = _Tree(paths, tuple(others))
    return {dialect: tree.roots(dialect) for dialect in sorted(tree.members)}


def _skim(path: Path) -> _File:
    # Splitting keeps the strings, which may hold what looks like a comment.
    text = "".join(filter(None, _COMMENT_OR_CODE.split(path.read_text("utf-8-sig", "replace"))))
    file = _File(_INCLUDE.findall(text), [], [])
    for keyword, name, header, body in _RECORD.findall(text):
        record, depth, after_colon = _Record(name, [], [], body), 0, False
        for token in _HEADER_TOKEN.findall(header):
            if token in ("<", ">"):
                depth += 1 if token == "<" else -1
            elif token == ":":
                after_colon |= depth == 0
            elif depth or after_colon:
                (record.arguments if depth else record.parents).append(token)
        (file.classes if keyword == "class" else file.defs).append(record)
    return file


class _Tree:
    def __init__(self, paths: Mapping[str, Path], others: tuple[Path, ...]) -> None:
        self._files = {name: _skim(path) for name, path in paths.items()}
        self._others = others
        self._classes = {c.name: c for file in self._files.values() for c in file.classes}
        self._ancestors = cache(self._find_ancestors)
        self._reach = cache(self._find_reach)
        declarations = [
            (name, record)
            for name, file in self._files.items()
            for record in file.defs
            if any(ancestor.name == "Dialect" for ancestor in self._lineage(record))
        ]
        self._homes = {
            record.field("name"): PurePosixPath(name).parent for name, record in declarations
        }
        self._by_record = {record.name: record.field("name") for _, record in declarations}
        self._by_namespace = {r.field("cppNamespace"): r.field("name") for _, r in declarations}
        # Interfaces and utilities share builtin's namespace.
        self._by_namespace |= {"mlir": None, None: None}
        #: For each dialect and file, how many things of each kind the file defines.
        self.members: dict[str, dict[str, Counter[str]]] = defaultdict(dict)
        for name, file in self._files.items():
            defs = () if name.endswith(_PASSES) else file.defs
            for dialect, kind in filter(None, map(self._membership, defs)):
                self.members[dialect].setdefault(name, Counter())[kind] += 1

    def _lineage(self, record: _Record) -> list[_Record]:
        return [record, *(each for name in record.parents for each in self._ancestors(name))]

    def _find_ancestors(self, name: str) -> list[_Record]:
        names = [name]
        for each in names:
            parents = self._classes[each].parents if each in self._classes else []
            names += [parent for parent in parents if parent not in names]
        return [self._classes[each] for each in names if each in self._classes]

    def _membership(self, record: _Record) -> tuple[str, str] | None:
        lineage = self._lineage(record)
        kind = next((_KINDS[each.name] for each in lineage if each.name in _KINDS), None)
        if kind is None:
            return None
        if kind == _ENUM:
            dialects = (self._by_namespace.get(each.field("cppNamespace")) for each in lineage)
        else:
            dialects = (self._by_record.get(name) for each in lineage for name in each.arguments)
        dialect = next(filter(None, dialects), None)
        return (dialect, kind) if dialect else None

    def _includes(self, name: str) -> Iterator[str]:
        for included in self._files[name].includes if name in self._files else ():
            beside = name[: name.rfind("/") + 1] + included.rpartition("/")[2]
            yield beside if included not in self._files and beside in self._files else included

    def _find_reach(self, name: str) -> frozenset[str]:
        found, pending = {name}, [name]
        while pending:
            new = set(self._includes(pending.pop())) - found
            found |= new
            pending += new
        return frozenset(found)

    def roots(self, dialect: str) -> list[Root]:
        members = self.members[dialect]
        folders = {PurePosixPath(name).parent for name in members}
        # Some files cannot be read alone, and another file does nothing but include them in order.
        gathering = [
            name
            for name, file in self._files.items()
            if not file.defs
            and PurePosixPath(name).parent in folders
            and not name.endswith(_MANUAL)
        ]
        candidates = sorted({*members, *gathering}, key=lambda n: (n not in members, n))
        # Extensions elsewhere include files of the dialect's own folder, and must not get them.
        at_home = [n for n in candidates if PurePosixPath(n).parent == self._homes[dialect]]
        unreached = set(members)
        chosen = self._cover(unreached & {*at_home}, at_home)
        chosen += self._cover(unreached.difference(*map(self._reach, chosen)), candidates)
        main = min(chosen, key=lambda name: self._distance_from_main(name, dialect))
        home = PurePosixPath(main).parent
        chosen.sort(key=lambda name: (name != main, PurePosixPath(name).parent != home, name))
        return [Root(name, self._missing_include(name)) for name in chosen]

    def _cover(self, wanted: set[str], candidates: list[str]) -> list[str]:
        """A few of `candidates` that include all of `wanted`."""
        chosen = []
        while wanted:
            chosen.append(max(candidates, key=lambda name: len(self._reach(name) & wanted)))
            wanted -= self._reach(chosen[-1])
        return chosen

    def _distance_from_main(self, name: str, dialect: str) -> tuple[bool, bool, int]:
        """Of several files with ops, `LinalgOps.td` comes before `LinalgRelayoutOps.td`."""
        members, path = self.members[dialect], PurePosixPath(name)
        has_ops = any(members[each][_OP] for each in self._reach(name) & members.keys())
        return not has_ops, path.parent != self._homes[dialect], len(path.name)

    def _missing_include(self, name: str) -> str | None:
        unknown = sorted(self._reach(name) - self._files.keys())
        return next((n for n in unknown if not any((d / n).is_file() for d in self._others)), None)
