"""Python source text: indentation, long lines, and literals that keep text as text."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache

_WIDTH = 100
_INDENT = "    "
STRING_LITERAL = r'"(?:[^"\\]++|\\.)*+"'
_STRUCTURE = re.compile(rf"{STRING_LITERAL}|[][(){{}}]|, | or | and ")
_BRACKETS = re.compile(rf"{STRING_LITERAL}|[][(){{}}]")
_STEPS = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)


def _escape(character: str) -> str:
    return character if character.isprintable() and character != "\\" else ascii(character)[1:-1]


def quote(text: str) -> str:
    """A string literal for any `text`."""
    if not (text.isprintable() and "\\" not in text):
        text = "".join(map(_escape, text))
    return '"' + text.replace('"', '\\"') + '"'


def tuple_of(items: Iterable[str]) -> str:
    listed = list(items)
    return f"({', '.join(listed)}{',' if len(listed) == 1 else ''})"


def _docstring_lines(text: str) -> list[str]:
    lines = [line.rstrip() for line in text.expandtabs(4).split("\n")]
    if not all(map(str.isprintable, lines)) or "\\" in text:
        lines = ["".join(map(_escape, line)) for line in lines]
    return [line.replace('"""', '\\"\\"\\"') for line in lines] if '"""' in text else lines


def _paragraph(text: str) -> str:
    return (inspect.cleandoc(text.lstrip(" ")) if "\n" in text else text.expandtabs()).strip()


def _split(text: str, separator: str) -> list[str]:
    """The pieces of `text` between the `separator`s that no bracket encloses."""
    pieces, start, depth = [], 0, 0
    for match in _STRUCTURE.finditer(text) if separator in text else ():
        if (found := match[0]) in _STEPS:
            depth += _STEPS[found]
        elif depth == 0 and found == separator:
            pieces.append(text[start : match.start()])
            start = match.end()
    return [*pieces, text[start:]]


def _widest_brackets(text: str) -> tuple[int, int]:
    widest, depth, opened = (0, 0), 0, 0
    for match in _BRACKETS.finditer(text):
        step = _STEPS.get(match[0], 0)
        depth += step
        if depth == step == 1:
            opened = match.end()
        elif step < 0 == depth and match.start() - opened > widest[1] - widest[0]:
            widest = opened, match.start()
    return widest


def _wrap(text: str, indent: str, *, in_brackets: bool = False) -> list[str]:
    """`text` on as many lines as it needs, broken inside brackets."""
    if len(indent) + len(text) <= _WIDTH or len(indent) > _WIDTH // 2:
        return [indent + text]
    for operator in (" or ", " and ") if in_brackets else ():
        first, *rest = _split(text, operator)
        if rest:
            terms = [first, *(operator.lstrip() + term for term in rest)]
            # A term's own operator must not split it again.
            return [
                line for t in terms for line in _wrap(t, indent, in_brackets=operator == " or ")
            ]
    start, stop = _widest_brackets(text)
    if start == stop:
        return [indent + text]
    return _wrap_items(text[:start], _split(text[start:stop], ", "), text[stop:], indent)


def _wrap_items(opening: str, items: Sequence[str], closing: str, indent: str) -> list[str]:
    body, inner = ", ".join(items), indent + _INDENT
    if len(items) > 1 and len(inner) + len(body) > _WIDTH:
        lines = [line for item in items for line in _wrap(item + ",", inner, in_brackets=True)]
    else:
        lines = _wrap(body, inner, in_brackets=True)
    return [indent + opening, *lines, indent + closing]


_wrap_long = lru_cache(maxsize=4096)(_wrap)  # Many ops have the same traits or arguments.


class Writer:
    """Lines of Python at the current indentation."""

    def __init__(self, depth: int = 0) -> None:
        self.lines: list[str] = []
        self._indent = _INDENT * depth

    def line(self, text: str) -> None:
        if len(line := self._indent + text) <= _WIDTH:
            self.lines.append(line)
        else:
            self.lines += _wrap_long(text, self._indent)

    def listed(self, opening: str, items: Sequence[str], closing: str) -> None:
        """`line` for a caller that has the items in its brackets, which spares looking for them."""
        if len(line := f"{self._indent}{opening}{', '.join(items)}{closing}") <= _WIDTH:
            self.lines.append(line)
        else:
            self.lines += _wrap_items(opening, items, closing, self._indent)

    def blank(self, count: int = 1) -> None:
        """Ends the text so far with exactly `count` blank lines."""
        while self.lines and not self.lines[-1]:
            self.lines.pop()
        self.lines += [""] * count if self.lines else []

    def extend(self, other: Writer) -> None:
        self.lines += [self._indent + line if line else "" for line in other.lines]

    def block(self, header: str) -> AbstractContextManager[None]:
        self.line(header + ":")
        return self._body()

    def function(
        self, name: str, parameters: Sequence[str], returned: str
    ) -> AbstractContextManager[None]:
        self.listed(f"def {name}(", parameters, f") -> {returned}:")
        return self._body()

    @contextmanager
    def _body(self) -> Iterator[None]:
        before, outer = len(self.lines), self._indent
        self._indent += _INDENT
        yield
        if len(self.lines) == before:
            self.line("pass")
        self._indent = outer

    def docstring(self, *paragraphs: str) -> None:
        first, *rest = _docstring_lines("\n\n".join(filter(None, map(_paragraph, paragraphs))))
        if not rest and not first.endswith('"'):
            self.lines.append(f'{self._indent}"""{first}"""')
            return
        # It is one entry, so that `code` can leave it out.
        lines = ['"""' + first, *rest, '"""']
        self.lines.append("\n".join([self._indent + line if line else "" for line in lines]))

    def code(self) -> str:
        """Each different line once, in no order, without the docstrings."""
        return "\n".join([line for line in {*self.lines} if not line.endswith('"""')])

    def text(self) -> str:
        return "\n".join(self.lines).rstrip("\n") + "\n"
