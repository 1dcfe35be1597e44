"""What a `.td` file holds, told from its text without evaluating it.

Reading every file of a tree with the TableGen front end would take many seconds, and some files
cannot be read alone. It is enough to know what each `def` derives from. In

    def Kiln_Dialect : Dialect { let name = "kiln"; }
    class Kiln_Op<string mnemonic> : Op<Kiln_Dialect, mnemonic>;
    def Kiln_FireOp : Kiln_Op<"fire">;

the parents of `Kiln_FireOp` lead to `Op`, and name `Kiln_Dialect` on the way. So its file defines
an op of "kiln". An enum belongs to the dialect that has its C++ namespace.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

OP, ENUM, DIALECT = "op", "enum", "dialect"
#: What is no part of a dialect.
EXTRAS = PATTERN, PASS, INTERFACE = "pattern", "pass", "interface"
_KINDS = {
    "Op": OP,
    "AttrOrTypeDef": "attribute or type",
    "EnumInfo": ENUM,
    "EnumAttrInfo": ENUM,  # Before MLIR 21.
    "Dialect": DIALECT,
    "PassBase": PASS,
    "Pattern": PATTERN,
    "Interface": INTERFACE,
}
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
# What is not closed runs to the end, so that no opener is scanned from twice.
_COMMENT_OR_CODE = re.compile(
    rf'(?=["/[])(?:({_STRING})|//.*+|(?s:/\*.*?(?:\*/|\Z)|\[\{{.*?(?:\}}\]|\Z)))'
)
_INCLUDE = re.compile(r'(?<![\w"])include\s*"([^"\n]+)"')
_RECORD = re.compile(
    rf"{_STRING}|(?<![\w$])(multiclass|class|defm|def)\b\s*(\w*)"
    rf'((?:[^{{;"]++|{_STRING})*+)(?=(\{{[^{{}}]*+)?)'
)
_HEADER_TOKEN = re.compile(rf"{_STRING}|\w+|[<>:]")
_BRACE = re.compile(rf"{_STRING}|[{{}}]")


class Record(NamedTuple):
    name: str
    parents: list[str]
    arguments: list[str]
    body: str

    def field(self, name: str) -> str | None:
        match = re.search(rf'\b{name}\s*=\s*"([^"]*)"', self.body)
        return match[1].strip(":") if match else None


class Skim(NamedTuple):
    """`code` is the text without comments and C++. A multiclass is among the `classes`."""

    code: str
    includes: list[str]
    classes: list[Record]
    defs: list[Record]


def without_comments(text: str) -> str:
    # Splitting keeps the strings, which may hold what looks like a comment.
    return "".join(filter(None, _COMMENT_OR_CODE.split(text)))


def included_names(text: str) -> list[str]:
    return _INCLUDE.findall(without_comments(text)) if _INCLUDE.search(text) else []


def skim(text: str) -> Skim:
    code = without_comments(text)
    file, multiclass_end = Skim(code, _INCLUDE.findall(code), [], []), 0
    for match in _RECORD.finditer(code):
        if not match[1]:
            continue
        record = _record(match[2], match[3], match[4] or "")
        if match.start() < multiclass_end:
            # A `defm` then counts as deriving from all that the defs of its multiclass derive from.
            file.classes[-1].parents.extend(record.parents)
            file.classes[-1].arguments.extend(record.arguments)
        else:
            (file.classes if match[1].endswith("class") else file.defs).append(record)
            multiclass_end = _end_of_block(code, match.end()) if match[1] == "multiclass" else 0
    return file


def _record(name: str, header: str, body: str) -> Record:
    record, depth, after_colon = Record(name, [], [], body), 0, False
    for token in _HEADER_TOKEN.findall(header):
        if token in ("<", ">"):
            depth += 1 if token == "<" else -1
        elif token == ":":
            after_colon |= depth == 0
        elif depth or after_colon:
            (record.arguments if depth else record.parents).append(token)
    return record


def _end_of_block(code: str, start: int) -> int:
    depth = 0
    for brace in _BRACE.finditer(code, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if depth == 0:
            return brace.end()
    return len(code)


class Vocabulary:
    """The classes and dialects of some files, by which to tell what a `def` is and whose it is."""

    def __init__(self, files: Mapping[str, Skim]) -> None:
        self.classes = {each.name: each for file in files.values() for each in file.classes}
        self._ancestors = cache(self._find_ancestors)
        #: The file that declares each dialect.
        self.declared: dict[str, str] = {}
        self._by_record: dict[str, str] = {}
        self._by_namespace: dict[str | None, str] = {}
        for path, file in files.items():
            for record in (each for each in file.defs if self.kind(each) == DIALECT):
                name = self.dialect_name(record)
                self.declared[name] = path
                self._by_record[record.name] = name
                self._by_namespace[record.field("cppNamespace")] = name
        # Interfaces and utilities share builtin's namespace.
        for shared in ("mlir", None):
            self._by_namespace.pop(shared, None)

    def dialect_name(self, record: Record) -> str:
        """Its `name`, or else what its class was given for that."""
        given = (each.strip('"') for each in record.arguments if each.startswith('"'))
        return record.field("name") or next(given, record.name)

    def kind(self, record: Record) -> str | None:
        kinds = (self._ancestors(parent)[1] for parent in record.parents)
        return next(filter(None, kinds), None)

    def owner(self, record: Record) -> str | None:
        """The dialect of an op, an attribute, a type or an enum."""
        kind = self.kind(record)
        if kind in (None, DIALECT, *EXTRAS):
            return None
        lineage = [record, *(each for name in record.parents for each in self._ancestors(name)[0])]
        if kind == ENUM:
            dialects = (self._by_namespace.get(each.field("cppNamespace")) for each in lineage)
        else:
            dialects = (self._by_record.get(name) for each in lineage for name in each.arguments)
        return next(filter(None, dialects), None)

    def is_known(self, record: Record) -> bool:
        """Whether the files define every class that it derives from."""
        return all(self._ancestors(parent)[2] for parent in record.parents)

    def _find_ancestors(self, name: str) -> tuple[list[Record], str | None, bool]:
        """The class and those above it, its kind, and whether all of them were found."""
        names, seen = [name], {name}
        for each in names:
            for parent in self.classes[each].parents if each in self.classes else ():
                if parent not in seen:
                    seen.add(parent)
                    names.append(parent)
        found = [self.classes[each] for each in names if each in self.classes]
        kind = next((_KINDS[each.name] for each in found if each.name in _KINDS), None)
        return found, kind, len(found) == len(names)
