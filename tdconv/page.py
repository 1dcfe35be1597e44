"""A report that is written once and comes out as plain text or as Markdown."""

from __future__ import annotations

import re
import textwrap
from itertools import accumulate

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_CODE_SPAN = re.compile(r"(?<!`)(?:`` (.+?) ``|`([^`]+)`)(?!`)")
_MARKUP = re.compile(r"[\\`*\[\]<>&|~$]|(?<![^\W_])_|_(?![^\W_])")


def printable(text: str) -> str:
    """Control characters would steer a terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def plural(noun: str) -> str:
    return noun + ("es" if noun.endswith("ss") else "s")


def count(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else plural(noun)}"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])


def _markdown(text: str) -> str:
    """Code spans stay, and all other markup in `text` is made plain."""
    pieces, done = [], 0
    for match in _CODE_SPAN.finditer(text):
        code = match[1] or match[2]
        fence, space = _fence(code, 1), (" " if "`" in code else "")
        pieces += [
            _MARKUP.sub(r"\\\g<0>", text[done : match.start()]),
            fence,
            space,
            code,
            space,
            fence,
        ]
        done = match.end()
    return "".join(pieces) + _MARKUP.sub(r"\\\g<0>", text[done:])


class Page:
    """Texts may hold code spans, in one backtick or in two with spaces inside."""

    def __init__(self, *, markdown: bool) -> None:
        self.is_markdown = markdown
        self._lines: list[str] = []

    def name(self, name: str) -> str:
        """`name` as code, where code looks different."""
        return f"`` {name} ``" if self.is_markdown else name

    def _inline(self, text: str) -> str:
        line = printable(re.sub(r"\s*\n\s*", " ", text))
        if self.is_markdown:
            return _markdown(line)
        return _CODE_SPAN.sub(lambda match: f"'{match[1]}'" if match[1] else match[0], line)

    def _gap(self) -> None:
        if self._lines and self._lines[-1]:
            self._lines.append("")

    def heading(self, text: str, level: int) -> None:
        self._gap()
        self._lines += (
            [f"{'#' * level} {self._inline(text)}", ""]
            if self.is_markdown
            else [self._inline(text)]
        )

    def paragraph(self, text: str) -> None:
        self._gap()
        self._lines += [self._inline(text), *([""] if self.is_markdown else [])]

    def item(self, text: str, depth: int = 0) -> None:
        self._lines.append("  " * depth + ("- " if self.is_markdown else "") + self._inline(text))

    def code(self, text: str, language: str, depth: int = 0) -> None:
        text = printable(text.rstrip("\n"))
        if self.is_markdown:
            text = f"{_fence(text, 3)}{language}\n{text}\n{_fence(text, 3)}"
        self._lines.append(textwrap.indent(text, "  " * depth))

    def within(self, characters: int) -> str:
        """The text, less whole lines and blocks of code at its end if it is longer than that."""
        if len(whole := str(self)) <= characters:
            return whole
        note = "\n\nThe rest is too long for a comment. `--format text` gives all of it.\n"
        ends = accumulate(len(line) + 1 for line in self._lines)
        kept = sum(end + len(note) <= characters for end in ends)
        return "\n".join(self._lines[:kept]).strip("\n") + note

    def __str__(self) -> str:
        return "\n".join(self._lines).strip("\n") + "\n"
