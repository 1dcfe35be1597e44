"""Ops that one TableGen class, or one generator, gave the same C++, and the format that they share.

A *template* is a format with each field named by its kind and its place, as in `$operand0`.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator

from tdconv.ods import model

#: How many ops must agree on a template before it is offered to those that no test uses.
_WITNESSES = 3
_FIELD = re.compile(r"\$(\w+)")


def _places(op: model.Op) -> dict[str, str]:
    counts = Counter[str]()
    places = {}
    for field in op.fields:
        kind = type(field).__name__.lower()
        places[field.name] = f"{kind}{counts[kind]}"
        counts[kind] += 1
    return places


def _family(op: model.Op) -> Hashable:
    """The C++ of its parser may differ in the op's name and in numbers."""
    own_name = op.cpp_name.rpartition("::")[2]
    text = op.cpp_definitions.replace(own_name, "$cppClass")
    parser = re.search(r"::parse\([^)]*\)\s*\{[^}]*", text)
    kinds = {(type(f).__name__, getattr(f, "arity", getattr(f, "required", ""))) for f in op.fields}
    code = re.sub(r"\d+|\s", "", parser[0] if parser else "")
    return op.dialect, op.tablegen_class, code, frozenset(kinds)


class Families:
    def __init__(self) -> None:
        #: For each family, how many ops were found to have each template. None is for no format.
        self._found: dict[Hashable, Counter[str | None]] = defaultdict(Counter)

    def learn(self, op: model.Op, format_: str | None) -> None:
        places = _places(op)
        template = format_ and _FIELD.sub(lambda m: f"${places.get(m[1], m[1])}", format_)
        self._found[_family(op)][template] += 1

    def formats(self, op: model.Op) -> Iterator[tuple[str, int]]:
        """The formats of its family that fit the op, each with how many ops have it."""
        names = {place: name for name, place in _places(op).items()}
        for template, count in self._found[_family(op)].most_common():
            used = {*_FIELD.findall(template or "")}
            # One that names no field says `operands` and `results`, and fits any number of them.
            if template and (not used or used == names.keys()):
                yield _FIELD.sub(lambda m: f"${names[m[1]]}", template), count

    def agreed(self, op: model.Op) -> tuple[str, int] | None:
        """The one format that every op of its family was found to have, if enough were tried."""
        found = next(self.formats(op), None)
        is_agreed = found and _WITNESSES <= found[1] == self._found[_family(op)].total()
        return found if is_agreed else None
