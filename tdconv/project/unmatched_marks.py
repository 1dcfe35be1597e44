"""Finds the marks in a user's counterparts that match nothing, which are mostly misspelled."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import cache

import msgspec

from tdconv.custom.lookup import Found, Marks
from tdconv.diagnostics import Source
from tdconv.emit.python.cpp.types import short_name
from tdconv.emit.python.scope.omissions import subjects
from tdconv.ods import model
from tdconv.project.extras import ExtraFiles
from tdconv.project.library import Library

_WHAT = {
    "directive": "directive in any format",
    "macro": "directive in any format",
    "parameter": "parameter of any type or attribute",
    "function": "function that the definitions call",
}


def unmatched_marks(
    library: Library, package: Sequence[str], users: Sequence[Marks], extras: ExtraFiles | None
) -> list[str]:
    """A warning for each. With no `package`, only marks that name a definition are checked."""
    found = [each for marks in users for each in marks.all]
    dialect = cache(library.dialect)
    patterns = _words(extras.model.patterns) if extras else []
    used = cache(lambda kind: {*_used(kind, map(dialect, package), found), *patterns})
    warnings = []
    for mark in (each.mark for each in found):
        if mark.versions is not None and library.toolchain.major not in mark.versions:
            continue
        name, namespace = mark.name, mark.name.lstrip("!#").partition(".")[0]
        if mark.kind in _WHAT:
            name = name.removeprefix("isa<").removesuffix(">").rpartition("::")[2]
            known = used(mark.kind) if package else {name}
        elif namespace not in library.names:
            known = {name.replace(namespace, other, 1) for other in library.names}
        else:
            known = {name} if mark.defines else {namespace, *dict(subjects(dialect(namespace)))}
        if not any(fnmatchcase(each, name) for each in known):
            what = _WHAT.get(mark.kind, "definition")
            nearest = "".join(f"; did you mean '{n}'?" for n in get_close_matches(name, known, 1))
            warnings.append(
                f"{mark.place.file}:{mark.place.line}: '{mark.name}' matches no {what}{nearest}"
            )
    return list(dict.fromkeys(warnings))


def _used(kind: str, dialects: Iterable[model.Dialect], marks: Sequence[Found]) -> Iterator[str]:
    """The names that a mark of this kind may have."""
    for dialect in dialects:
        if kind == "function":
            yield from _words(dialect)
        for _, owner in subjects(dialect):
            if kind == "parameter":
                for parameter in getattr(owner, "parameters", ()):
                    yield from (
                        *parameter.record_class,
                        short_name(parameter.cpp_type).rpartition("::")[2],
                    )
            elif owner.format:
                yield from ("prop-dict", *_directives_in(owner.format.text))
    # The user's own formats use directives too.
    for file in {each.mark.place.file for each in marks if each.mark.kind in ("syntax", "macro")}:
        code = Source.read(file).text
        yield from _directives_in(re.sub(r"^(def|class) .*", "", code, flags=re.MULTILINE))


def _directives_in(text: str) -> list[str]:
    return re.findall(r"(\w+)\s*>?\s*\(", text)


def _words(definitions: object) -> list[str]:
    return re.findall(r"\w+", msgspec.json.encode(definitions).decode().replace("\\n", " "))
