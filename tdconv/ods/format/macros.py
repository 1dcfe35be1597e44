"""Expands the macros in a format, on its syntax tree.

With `macro("Var", "$v", "`var` `(` $v `)`")`, the node of `custom<Var>($x)` gives way to the tree
of the macro's format, in which the node of `$x` stands for each `$v`. The result is then checked
like any other format.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from lark import Token, Tree

from tdconv.ods.format.parse import (
    MAX_FORMAT_NESTING,
    RejectedFormatError,
    elements_of,
    syntax_tree,
)
from tdconv.ods.model import formats as f

_MOST_EXPANSIONS = 200
#: The rules that may have any number of elements where a macro stands.
_LISTS = ("format", "branch", "clause", "arguments")
_Node: TypeAlias = Tree[Token] | Token | None


class Body(NamedTuple):
    """A macro's format, and the variables in it that stand for the arguments."""

    format: str
    parameters: Sequence[str] = ()


#: From a name and the text of each argument to the body; None if there is no such macro.
Macros = Callable[[str, Sequence[str]], Body | None]


@lru_cache(maxsize=256)  # The ops of one TableGen class share their format.
def expanded(text: str, macros: Macros) -> tuple[f.Element, ...]:
    """The elements of a counterpart's format. Raises `RejectedFormatError`."""
    (tree,) = _Expander(macros).expand(syntax_tree(text), 0)
    return elements_of(tree)


class _Expander:
    def __init__(self, macros: Macros) -> None:
        self._macros = macros
        self._uses = 0
        self._copies = Counter[int]()

    def expand(self, node: _Node, depth: int) -> list[_Node]:
        if not isinstance(node, Tree):
            return [node and self._with_own_offset(node)]
        if node.data in ("call", "custom") and (body := self._body(node, depth)) is not None:
            elements = [each for item in body for each in self.expand(item, depth + 1)]
            if node.data == "call":
                return elements
            return [_tree("expansion", *self.expand(node.children[0], depth), *elements)]
        parts = [self.expand(child, depth) for child in node.children]
        if node.data == "anchored" and parts[0]:
            return [*parts[0][:-1], _tree("anchored", parts[0][-1], *parts[1])]
        children = [each for part in parts for each in part]
        is_list = node.data in _LISTS and (children or node.data == "format")
        if not is_list and any(len(part) != 1 for part in parts):
            raise RejectedFormatError(_start(node), "a macro must give one element here")
        match node.data, children:
            case "ref", [_, Tree(data="ref") as inner]:
                return [inner]
        return [_tree(node.data, *children)]

    def _with_own_offset(self, token: Token) -> Token:
        """Hazards name an element by its offset, so no two may share one."""
        start = _start(token)
        self._copies[start] += 1
        return Token(token.type, token, start + (self._copies[start] - 1) * f.NEXT_COPY)

    def _body(self, use: Tree[Token], depth: int) -> Sequence[_Node] | None:
        name, listed = use.children[-2:]
        arguments = listed.children if isinstance(listed, Tree) else []
        body, start = self._macros(str(name), [*map(_text, arguments)]), _start(use)
        if body is None:
            return None
        self._uses += 1
        if self._uses > _MOST_EXPANSIONS or depth > MAX_FORMAT_NESTING:
            limits = f"{_MOST_EXPANSIONS} uses of macros, or {MAX_FORMAT_NESTING} within each other"
            raise RejectedFormatError(start, f"it has more than {limits}")
        try:
            items = syntax_tree(body.format).children
        except RejectedFormatError as rejection:
            raise RejectedFormatError(start, f"in the macro '{name}': {rejection}") from None
        if not items and use.data == "custom":
            raise RejectedFormatError(start, f"the macro '{name}' is empty")
        given = dict(zip(body.parameters, arguments, strict=False))
        return [_filled(item, given, start) for item in items]


def _tree(rule: str, *children: _Node) -> Tree[Token]:
    return Tree(rule, [*children])  # type: ignore[list-item]  # Lark has None for a missing part.


def _start(node: _Node) -> int:
    if isinstance(node, Tree):
        return _start(node.children[0])
    return (node and node.start_pos) or 0


def _filled(node: _Node, arguments: Mapping[str, _Node], start: int) -> _Node:
    """A part of a macro's body, with the arguments in it, placed at the use that is at `start`."""
    if not isinstance(node, Tree):
        return node and Token(node.type, node, start)
    if node.data == "variable" and node.children[0] in arguments:
        return arguments[str(node.children[0])]
    return _tree(node.data, *(_filled(child, arguments, start) for child in node.children))


def _text(node: _Node) -> str:
    """The node as it could be written, for a macro that is a function."""
    if not isinstance(node, Tree):
        return str(node or "")
    first, *rest = parts = [*map(_text, node.children)]
    match node.data:
        case "arguments":
            return ", ".join(parts)
        case "branch" | "clause":
            return " ".join(parts)
        case "anchored":
            return "".join(parts)
        case "custom":
            return f"custom<{rest[0]}>({rest[1]})"
        case "oilist":
            return f"oilist{rest[0] and f'<{rest[0]}>'}({' | '.join(rest[1:])})"
        case "optional_group":
            return f"({rest[0]}){rest[1] and f' : ({rest[1]})'}?"
    return f"{first}({', '.join(rest)})" if rest else first
