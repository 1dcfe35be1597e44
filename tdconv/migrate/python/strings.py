"""MLIR, and the names of ops, in the strings of a Python file."""

from __future__ import annotations

import ast
import codecs
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from tdconv.migrate.edits import Edit, Outcome, Place
from tdconv.migrate.marks import mark, marks_at
from tdconv.migrate.migration import Migration
from tdconv.migrate.text.chunks import migrate_text

_LITERAL = re.compile(r"""#.*|([A-Za-z]{0,2})('''|\"\"\"|'|")((?:\\[\s\S]|(?!\2)[\s\S])*+)\2""")
_ESCAPE = r"\\(?:x\w{2}|u\w{4}|U\w{8}|N\{[^}]*\}|[0-7]{1,3}|[\s\S])"
_FIELD = r"\{\{|\}\}|\{(?:[^{}]|\{[^{}]*\})*\}"
_NAME = re.compile(r"(?<![\w.])[#!]?[A-Za-z_]\w*(?:\.[\w.]*\w|(?=<))")
_LOOKS_LIKE_MLIR = re.compile(r'%\w|[{:@]|"\s*\(|^\s*[#!]\w+[.<]')
_HOLE = "__hole__"
_UNWRITABLE = "must be written differently, and this string cannot be rewritten"


class _Piece(NamedTuple):
    """Some of a string's value, and the stretch of the file that gives it."""

    value: str
    start: int
    end: int
    quote: str
    is_raw: bool
    has_fields: bool

    @property
    def is_verbatim(self) -> bool:
        return len(self.value) == self.end - self.start and self.value != _HOLE


class String:
    """One string of the file, which may be written as several literals."""

    def __init__(self, text: str, start: int, end: int, *, is_template: bool) -> None:
        literals = (each for each in _LITERAL.finditer(text, start, end) if each[2])
        self._pieces = [piece for each in literals for piece in _pieces(each, is_template)]
        self._starts = [*accumulate((len(each.value) for each in self._pieces), initial=0)]
        self.value = "".join(each.value for each in self._pieces)
        self._text, self._start = text, start

    def _piece_at(self, at: int, *, is_end: bool = False) -> tuple[_Piece, int]:
        number = (bisect_left if is_end else bisect_right)(self._starts, at) - 1
        number = min(max(number, 0), len(self._pieces) - 1)
        piece, inner = self._pieces[number], at - self._starts[number]
        return (
            piece,
            piece.start + inner if piece.is_verbatim else piece.end if inner else piece.start,
        )

    def in_file(self, at: int) -> int:
        return self._piece_at(at)[1] if self._pieces else self._start

    def edit(self, edit: Edit) -> Edit | None:
        """The same edit of the file, if it stays within one literal."""
        first, start = self._piece_at(edit.start)
        last, end = (
            self._piece_at(edit.end, is_end=True) if edit.end > edit.start else (first, start)
        )
        inside = [each for each in self._pieces if start <= each.start < end or each is first]
        if any(a.end != b.start for a, b in pairwise(inside)):
            return None
        holes = [self._text[each.start : each.end] for each in inside if each.value == _HOLE]
        text = _spelled(edit.text, last)
        # With one hole there is no doubt which is which.
        if text is None or len({*holes}) > 1 or len(holes) != text.count(_HOLE):
            return None
        return Edit(start, end, text.replace(_HOLE, holes[0]) if holes else text)


def _pieces(literal: re.Match[str], is_template: bool) -> Iterator[_Piece]:
    prefix, quote = literal[1].lower(), literal[2]
    is_raw, has_fields = "r" in prefix, "f" in prefix or is_template
    special = "|".join([*[_ESCAPE] * (not is_raw), *[_FIELD] * has_fields]) or r"(?!)"
    text, done = literal.string, literal.start(3)
    for match in re.compile(special).finditer(text, *literal.span(3)):
        yield _Piece(text[done : match.start()], done, match.start(), quote, is_raw, has_fields)
        if match[0][0] == "\\":
            value = _unescaped(match[0])
        else:
            value = match[0][0] if match[0] in ("{{", "}}") else _HOLE
        yield _Piece(value, *match.span(), quote, is_raw, has_fields)
        done = match.end()
    yield _Piece(text[done : literal.end(3)], done, literal.end(3), quote, is_raw, has_fields)


def _unescaped(escape: str) -> str:
    is_known = escape[1] in "\n\\'\"abfnrtvxuUN01234567"
    try:
        return codecs.decode(escape, "unicode_escape") if is_known else escape
    except UnicodeError:  # Bytes have fewer escapes.
        return escape


def _spelled(value: str, like: _Piece) -> str | None:
    """`value` as it must be written inside that literal."""
    if like.has_fields:
        value = value.replace("{", "{{").replace("}", "}}")
    is_long = len(like.quote) > 1
    if like.is_raw:
        return None if like.quote in value or ("\n" in value and not is_long) else value
    value = value.replace("\\", "\\\\").replace(like.quote, f"\\{like.quote}")
    return value if is_long else value.replace("\n", "\\n")


class Strings:
    def __init__(self, text: str, tree: ast.Module, migration: Migration) -> None:
        self._text, self._tree, self._migration = text, tree, migration
        self._lines = text.split("\n")
        self._line_starts = [*accumulate((len(line) + 1 for line in self._lines), initial=0)]
        self.parents = {
            child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)
        }

    def _offset(self, line: int, column: int) -> int:
        """Python counts columns in bytes."""
        before = self._lines[line - 1].encode("utf-8", "surrogateescape")[:column]
        return self._line_starts[line - 1] + len(before.decode("utf-8", "surrogateescape"))

    def span(self, node: ast.expr | ast.keyword | ast.alias) -> tuple[int, int]:
        assert node.end_lineno and node.end_col_offset
        start = self._offset(node.lineno, node.col_offset)
        return start, self._offset(node.end_lineno, node.end_col_offset)

    def every(self) -> Iterator[tuple[String, ast.expr, int]]:
        """Each with its node and its end. A string that stands alone is documentation."""
        for node, parent in self.parents.items():
            is_text = isinstance(node, ast.Constant) and isinstance(node.value, str | bytes)
            is_skipped = isinstance(parent, ast.JoinedStr | ast.FormattedValue | ast.Expr)
            if (is_text or isinstance(node, ast.JoinedStr)) and not is_skipped:
                assert isinstance(node, ast.expr)
                start, end = self.span(node)
                is_template = isinstance(parent, ast.Attribute) and parent.attr == "format"
                yield String(self._text, start, end, is_template=is_template), node, end

    def call_around(self, node: ast.AST) -> ast.Call | None:
        """The call that it is an argument of, by itself or in a list."""
        parent = self.parents[node]
        while isinstance(parent, ast.keyword | ast.List | ast.Tuple):
            parent = self.parents[parent]
        return parent if isinstance(parent, ast.Call) else None

    def migrated(self, lost_fields: dict[str, str]) -> Outcome:
        """`lost_fields` are names of attributes that no longer work, each with the reason."""
        outcome = Outcome()
        for string, node, end in self.every():
            parent = self.parents[node]
            is_parsed = isinstance(parent, ast.Call) and "parse" in ast.unparse(parent.func)[-16:]
            if why := lost_fields.get(string.value):
                self._list(outcome, Place(self.span(node)[0], string.value, why), end)
            else:
                self._add(outcome, string, end, is_parsed=is_parsed)
        return outcome

    def _list(self, outcome: Outcome, place: Place, end: int) -> None:
        """List the place as left to do, unless a mark follows the string that it is in."""
        digest = self._migration.mark(self._migration.new, [place.name])
        if digest not in marks_at(self._text, end):
            outcome.left.append(place._replace(mark=mark("#", digest)))

    def _add(self, outcome: Outcome, string: String, end: int, *, is_parsed: bool) -> None:
        migration, value = self._migration, string.value
        names = [each for each in _NAME.finditer(value) if migration.has_dialect(each[0])]
        if not names:
            return
        if names[0][0] == value and not is_parsed and value[0] not in "#!":
            own = self._of_a_name(value)
        elif is_parsed or _LOOKS_LIKE_MLIR.search(value) or "\n" in value:
            own = _of_mlir(value, migration)
        else:
            gone = (each for each in names if migration.is_gone(each[0]))
            own = Outcome(left=[self._gone(each[0], each.start()) for each in gone])
        self.carry(outcome, string, own, end)

    def carry(self, outcome: Outcome, string: String, own: Outcome, end: int) -> None:
        """Adds to the file's outcome that of the value of one of its strings."""
        edits = [string.edit(_trimmed(each, string.value)) for each in own.edits]
        if None in edits:
            own.left += (p._replace(reason=f"'{p.name}' {_UNWRITABLE}") for p in own.rewritten)
        else:
            outcome.edits += filter(None, edits)
            outcome.rewritten += (p._replace(at=string.in_file(p.at)) for p in own.rewritten)
        for place in own.left:
            self._list(outcome, place._replace(at=string.in_file(place.at)), end)

    def _gone(self, name: str, at: int) -> Place:
        concern = self._migration.concern(name, "generic-text")
        return Place(at, name, f"this names '{name}', and {concern}")

    def _of_a_name(self, name: str) -> Outcome:
        """For a string that is an op's name. It is rewritten unless the op was merged or split."""
        heir = self._migration.sole_heir(name)
        if heir == name:
            return Outcome()
        if heir:
            return Outcome([Edit(0, len(name), heir)], [Place(0, name, f"it is now '{heir}'")])
        why = (
            self._migration.concern(name, "generic-text") if self._migration.is_gone(name) else None
        )
        return Outcome(left=[Place(0, name, f"this names '{name}', and {why or 'that was split'}")])


def _of_mlir(value: str, migration: Migration) -> Outcome:
    """A type or an attribute alone is read as the value of an alias."""
    is_element = value.lstrip()[:1] in ("#", "!") and not re.match(r"\s*[#!][\w$-]+\s*=", value)
    alias, outcome = f"{value.lstrip()[0]}_ = " if is_element else "", Outcome()
    outcome.add(migrate_text(alias + value, migration, may_mark=False), -len(alias))
    return outcome


def _trimmed(edit: Edit, text: str) -> Edit:
    """The edit without its unchanged start and end, which may hold escapes and format fields."""
    old, new = (re.findall(r"\w+|\W", each) for each in (text[edit.start : edit.end], edit.text))
    start, end = edit.start, edit.end
    while old and new and old[-1] == new[-1]:
        end -= len(old.pop())
        new.pop()
    same = len([*takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))])
    return Edit(start + sum(map(len, old[:same])), end, "".join(new[same:]))
