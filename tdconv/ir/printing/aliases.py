"""What is named once for a whole file: aliases, distinct attributes and resources.

Their names depend on everything that is printed. So the printer writes placeholders, made of
characters that no decoded text holds, and they are filled in at the end.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, cast

from tdconv.ir.builtin.base import Attribute, Element, Type
from tdconv.ir.builtin.dense import Resource
from tdconv.ir.builtin.spelling import keyword_or_string, sanitize
from tdconv.ir.core.dialect import Dialect, Dialects

if TYPE_CHECKING:
    from tdconv.ir.builtin.attributes import DistinctAttr

_PLACEHOLDER = re.compile("[#!]\ud800([0-9]+)\ud802|\ud801([0-9]+)\ud802")
_LONG_DATA = 2**14


class Rendering:
    """An element's text, and the elements in it that are or hold aliases."""

    __slots__ = (
        "alias",
        "children",
        "element",
        "involves_alias",
        "open_to",
        "reference",
        "stripped",
        "text",
    )

    def __init__(
        self, element: Element, text: str, children: list[Rendering], alias: str | None
    ) -> None:
        self.element = element
        self.text = text
        self.children = children
        self.alias = alias
        self.involves_alias = alias is not None or bool(children)
        self.reference = text  # what a use prints
        self.stripped: str | None = None
        self.open_to: tuple[str, ...] = ()  # what must not follow the stripped text


class _Use:
    __slots__ = ("deferrable", "depth", "rendering")

    def __init__(self, rendering: Rendering, deferrable: bool) -> None:
        self.rendering = rendering
        self.deferrable = deferrable  # whether the definition may come after the ops
        self.depth = 1


class Aliases:
    """The aliases of one print. With no `dialects`, everything is printed in place."""

    def __init__(self, dialects: Dialects | None, written: Mapping[Element, str] = {}) -> None:
        self._written = written
        self._enabled = dialects is not None
        self._hooks = [
            dialect.alias
            for dialect in (dialects.loaded.values() if dialects else ())
            if type(dialect).alias is not Dialect.alias
        ]
        self._renderings: list[Rendering] = []
        self._uses: dict[Element, _Use] = {}  # in the order in which upstream would meet them
        self._names: dict[Element, str] = {}
        self._numbered: list[Resource | DistinctAttr | bytes] = []
        self._distinct_ids: dict[Element, int] = {}
        self._resource_keys: dict[Resource, str] = {}
        self._taken_keys: set[tuple[str, str]] = set()

    def _alias_of(self, element: Element) -> str | None:
        if not self._enabled:
            return None
        name = element.alias() or self._written.get(element)
        for hook in self._hooks:
            name = hook(cast("Type | Attribute", element)) or name
        return sanitize(name, "$_-") if name else None

    def describe(self, element: Element, text: str, children: list[Rendering]) -> Rendering:
        rendering = Rendering(element, text, children, self._alias_of(element))
        if rendering.alias is not None:
            rendering.reference = f"{_sigil(element)}\ud800{len(self._renderings)}\ud802"
            self._renderings.append(rendering)
        return rendering

    def placeholder(self, target: Resource | DistinctAttr | bytes) -> str:
        self._numbered.append(target)
        return f"\ud801{len(self._numbered) - 1}\ud802"

    def hexadecimal(self, data: bytes) -> str:
        """Long data is spelled only at the end, since the text around it is copied many times."""
        return self.placeholder(data) if len(data) > _LONG_DATA else data.hex().upper()

    def visit(self, rendering: Rendering, deferrable: bool = False) -> int:
        """Note a use, and return how deeply aliases nest in the element."""
        use = self._uses.get(rendering.element)
        if use is None or (use.deferrable and not deferrable):
            use = self._uses.setdefault(rendering.element, _Use(rendering, deferrable))
            use.deferrable = deferrable
            for child in rendering.children:
                use.depth = max(use.depth, self.visit(child, deferrable) + 1)
        return use.depth

    def _name_aliases(self) -> list[_Use]:
        uses = [use for use in self._uses.values() if use.rendering.alias is not None]
        uses.sort(key=lambda u: (u.depth, _sigil(u.rendering.element), u.rendering.alias))
        counts: Counter[str] = Counter()
        taken = set()
        for use in uses:
            stem = name = use.rendering.alias or ""
            while name in taken:
                counts[stem] += 1
                name = f"{stem}{'_' if stem[-1].isdigit() else ''}{counts[stem]}"
            taken.add(name)
            self._names[use.rendering.element] = _sigil(use.rendering.element) + name
        return uses

    def _fill(self, match: re.Match[str]) -> str:
        if match[1]:
            rendering = self._renderings[int(match[1])]
            return self._names.get(rendering.element) or self.resolve(rendering.text)
        target = self._numbered[int(match[2])]
        if isinstance(target, bytes):
            return target.hex().upper()
        if isinstance(target, Resource):
            return keyword_or_string(self._key_of(target))
        return str(self._distinct_ids.setdefault(target, len(self._distinct_ids)))

    def _key_of(self, resource: Resource) -> str:
        """Resources from different files may share a key, so later ones get a suffix."""
        if resource not in self._resource_keys:
            key, suffix = resource.key, 0
            while (resource.dialect, key) in self._taken_keys:
                suffix += 1
                key = f"{resource.key}_{suffix}"
            self._taken_keys.add((resource.dialect, key))
            self._resource_keys[resource] = key
        return self._resource_keys[resource]

    def resolve(self, text: str) -> str:
        return _PLACEHOLDER.sub(self._fill, text) if self._renderings or self._numbered else text

    def with_own_names(self, text: str) -> tuple[str, dict[str, Any]] | None:
        """`text` with makeshift aliases, and their meanings. None if it needs the whole file."""
        meanings = {}

        def name(match: re.Match[str]) -> str:
            alias = f"{match[0][0]}_{match[1]}"
            meanings[alias] = self._renderings[int(match[1])].element
            return alias

        return None if "\ud801" in text else (_PLACEHOLDER.sub(name, text), meanings)

    def whole_file(self, op_text: str) -> str:
        """The op between the definitions of its aliases."""
        before: list[str] = []
        after: list[str] = []
        for use in self._name_aliases():
            definition = f"{self._names[use.rendering.element]} = {use.rendering.text}\n"
            (after if use.deferrable else before).append(definition)
        return self.resolve("".join([*before, op_text, "\n", *after]))

    def metadata(self, external_resources: dict[str, list[str]]) -> str:
        """The end of the file: the resources that the resolved text named, and those of tools."""
        blobs: dict[str, list[str]] = {}
        for resource, key in self._resource_keys.items():
            if resource.data is not None:
                entry = f"{keyword_or_string(key)}: {resource.blob_text()}"
                blobs.setdefault(resource.dialect, []).append(entry)
        sections = {"dialect_resources": blobs, "external_resources": external_resources}
        texts = [
            _group("  ", section, [_group("    ", *group) for group in groups.items()])
            for section, groups in sections.items()
        ]
        body = ",\n  ".join(filter(None, texts))
        return f"\n{{-#\n  {body}\n#-}}\n" if body else ""


def _group(indent: str, name: str, entries: list[str]) -> str:
    body = f",\n{indent}  ".join(filter(None, entries))
    return f"{name}: {{\n{indent}  {body}\n{indent}}}" if body else ""


def _sigil(element: Element) -> str:
    return "!" if isinstance(element, Type) else "#"
