"""Finds where the format of an attribute or type may lose data or not be read back.

As for ops, the analysis errs towards a hazard. A printer reads back what it writes for a
definition that has one, and lint looks for a value that shows it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from tdconv.ods.format import tokens
from tdconv.ods.format.check_definition import parameters_of
from tdconv.ods.format.tokens import Starts
from tdconv.ods.model import Definition, Hazard, Parameter
from tdconv.ods.model import formats as f

_END = "<end>"
_LIST = re.compile(r"(const\s+)?[\w:]*\b(ArrayRef|SmallVector|vector)<")
# The parser of these looks for a colon and a type after the value.
_TYPED_LITERAL = re.compile(r"\b(Attribute|(String|Integer|Float|Typed)Attr)>?$")
_OPTIONAL = re.compile(r"(const\s+)?[\w:]*\boptional<")


def is_list(parameter: Parameter) -> bool:
    return bool(_LIST.match(parameter.cpp_type))


def with_hazards(definition: Definition) -> Definition:
    format_ = definition.format
    if format_ is None or format_.errors:
        return definition
    found = _Finder(definition).sequence(format_.elements, frozenset([_END]), frozenset())
    return replace(definition, format=replace(format_, hazards=tuple(found)))


class _Finder:
    def __init__(self, definition: Definition) -> None:
        self._definition = definition

    def _bound(self, elements: Iterable[f.Element]) -> list[Parameter]:
        return [p for element in elements for p in parameters_of(self._definition, element)]

    def _starts(self, elements: Sequence[f.Element], after: Starts) -> Starts:
        """How the text of `elements` may start, when text that starts with `after` follows."""
        for index, element in enumerate(elements):
            if isinstance(element, f.Literal):
                return frozenset([element.text])
            if isinstance(element, f.OptionalGroup):
                rest = self._starts(elements[index + 1 :], after)
                return self._starts(element.then, rest) | self._starts(element.otherwise, rest)
            if not isinstance(element, f.Whitespace):
                return frozenset([tokens.UNKNOWN])
        return after

    def sequence(
        self, elements: Sequence[f.Element], after: Starts, present: Starts
    ) -> Iterator[Hazard]:
        """Visits `elements`, which are printed only when the parameters in `present` are set."""
        for index, element in enumerate(elements):
            follow = self._starts(elements[index + 1 :], after)
            match element:
                case f.OptionalGroup():
                    yield from self._group(element, follow, present)
                    if _leaves_no_space(elements[:index]) and _may_be_word(follow):
                        message = "no space keeps this group apart from what follows"
                        yield _hazard("run-together", element, None, message)
                case f.Expansion():
                    yield from self.sequence(element.elements, follow, present)
                case f.Variable():
                    yield from self._parameter(element, self._bound([element])[0], follow, present)
                case f.Everything() | f.Struct():
                    yield from self._items(element, follow)

    def _parameter(
        self, element: f.Element, parameter: Parameter, follow: Starts, present: Starts
    ) -> Iterator[Hazard]:
        name = parameter.name
        if name not in present and (parameter.optional or is_list(parameter)):
            if parameter.parser or _OPTIONAL.match(parameter.cpp_type):
                message = f"when '{name}' is absent, the parser may take what follows for it"
                yield _hazard("ambiguous-absence", element, name, message)
            else:
                state = "left out" if parameter.optional else "empty"
                yield _hazard("needed", element, name, f"the parser needs '{name}' when {state}")
        if _TYPED_LITERAL.search(parameter.cpp_type) and not parameter.parser:
            yield from _taking("greedy-list", element, name, f"'{name}'", ":", follow - {_END})
        if is_list(parameter) and not parameter.parser:
            yield from _taking("greedy-list", element, name, f"the list '{name}'", ",", follow)

    def _items(self, element: f.Everything | f.Struct, follow: Starts) -> Iterator[Hazard]:
        items = self._bound([element])
        is_keyed = isinstance(element, f.Struct)
        in_cpp = self._bound(e for e in f.children(element) if isinstance(e, f.Custom))
        for index, item in enumerate(items):
            is_skipped_cleanly = is_keyed or (index > 0 and item is items[-1])
            present = frozenset([item.name] if item.optional and is_skipped_cleanly else [])
            after = follow if item is items[-1] else frozenset(",")
            if item not in in_cpp:
                yield from self._parameter(element, item, after, present)
        if optional := [item.name for item in items if item.optional]:
            yield from _taking("greedy-list", element, optional[-1], "the list", ",", follow)
        if is_keyed and optional and len(optional) == len(items) and _may_be_word(follow):
            message = "with no keys, the parser takes the word that follows for one"
            yield _hazard("ambiguous-absence", element, optional[0], message)

    def _group(self, group: f.OptionalGroup, follow: Starts, present: Starts) -> Iterator[Hazard]:
        anchors = [p.name for p in self._bound([group.anchor_element])]
        known = present | set(anchors) if len(anchors) == 1 else present
        first, skipped = group.first, self._starts(group.otherwise, follow)
        if isinstance(first, f.Literal):
            what = "an absent optional group"
            yield from _taking("ambiguous-absence", first, anchors[0], what, first.text, skipped)
        elif isinstance(first, f.Variable):
            yield from self._parameter(first, self._bound([first])[0], frozenset(), present)
        for branch in (group.then, group.otherwise):
            for name in (p.name for p in self._bound(branch) if p.name not in anchors):
                message = f"'{name}' is printed only for some values of '{', '.join(anchors)}'"
                yield _hazard("hidden", branch[0], name, message)
        yield from self.sequence(group.then, follow, present if group.inverted else known)
        yield from self.sequence(group.otherwise, follow, known if group.inverted else present)


def _may_be_word(starts: Starts) -> bool:
    return any(start[0].isalpha() or start == tokens.UNKNOWN for start in starts)


def _leaves_no_space(before: Sequence[f.Element]) -> bool:
    """What follows a group is spaced as if the group were absent."""
    last = next((e for e in reversed(before) if not isinstance(e, f.OptionalGroup)), None)
    return isinstance(last, f.Literal | f.Whitespace) and last.text in ("<", "(", "{", "[", "")


def _hazard(kind: f.HazardKind, element: f.Element, name: str | None, message: str) -> Hazard:
    return Hazard(kind=kind, offset=element.offset, name=name, message=message)


def _taking(
    kind: f.HazardKind, element: f.Element, name: str, what: str, start: str, follow: Starts
) -> Iterator[Hazard]:
    """The parser of `element` looks for `start`, which may belong to what follows."""
    hazard = _hazard(kind, element, name, f"{what} may take the '{start}' that follows")
    if tokens.clash([start], follow):
        yield replace(hazard, starts=(start,))
    if _END in follow:
        yield replace(hazard, starts=(start,), reaches_next_op=True)
