"""Text to tokens."""

from __future__ import annotations

import re
from typing import Any

from msgspec import Struct

from tdconv.tablegen.base.limits import MAX_BRACKET_DEPTH
from tdconv.tablegen.base.positions import Fault
from tdconv.tablegen.base.values import wrap


class Token(Struct, eq=False, gc=False):
    """`type` is the terminal's name in the grammar. Identifiers and literals are also nodes."""

    type: str
    value: Any
    position: int


_KEYWORDS = (
    "assert bit bits class code dag def defm defset deftype defvar dump else false field foreach "
    "if in include int let list multiclass string then true"
)
_WORDS = {word: word.upper() for word in _KEYWORDS.split()} | {"string": "STRING_TYPE"}
_WORDS["int"], _WORDS["code"] = "INT_TYPE", "CODE_TYPE"
_OPERATORS_WITH_CASES = {"cond": "COND", "switch": "SWITCH"}
_PUNCTUATION = {
    ",": "COMMA",
    ";": "SEMICOLON",
    ":": "COLON",
    "=": "EQUAL",
    "?": "QMARK",
    ".": "DOT",
    "...": "ELLIPSIS",
    "-": "MINUS",
    "<": "LESSTHAN",
    ">": "MORETHAN",
    "(": "LPAR",
    ")": "RPAR",
    "[": "LSQB",
    "]": "RSQB",
    "{": "LBRACE",
    "}": "RBRACE",
}

_TOKEN = re.compile(
    r"""(?:[ \t\n\r\0]++|//[^\n\r]*+)*+
    (?: ( (?!0x[0-9a-fA-F]|0b[01]) [0-9]*+[A-Za-z_]\w*+ )
      | ( [,;:=?] | \.\.\. | \.(?!\.) | -(?![0-9]) )
      | ( [<({] | \[(?!\{) )
      | ( [>)}\]] )
      | "( (?:[^"\\\n\r]++|\\.)*+ )"
      | ( \#(?!(?:ifn?def|else|endif|define)(?:\s|/[/*]|\Z)) )
      | ( 0x[0-9a-fA-F]++ | 0b[01]++ | [-+]?[0-9]++ )
      | \$( [A-Za-z_]\w*+ )
      | !( [A-Za-z]++ )
      | ( \[\{ | /\* | [^\n] | \Z )
    )""",
    re.VERBOSE | re.ASCII,
)
_WORD, _MARK, _OPEN, _CLOSE, _STRING, _PASTE, _NUMBER, _VARNAME, _BANG, _OTHER = range(1, 11)
# Only `;`, `:` and `{` may follow a `#` that has nothing to paste.
_DANGLING = re.compile(r"\s*+(?=[],)}>=.])")
_COMMENT_EDGE = re.compile(r"/\*|\*/")
_ESCAPE = re.compile(r"\\(.)")
_ESCAPES = {"\\": "\\", "'": "'", '"': '"', "t": "\t", "n": "\n"}
_MALFORMED = {
    '"': "unterminated string",
    "$": "invalid variable name",
    "!": "invalid operator",
    ".": "invalid '..' punctuation",
}


def tokenize(text: str, offset: int, start: int) -> tuple[list[Token], int]:
    """The tokens from `offset` up to a directive, an include or the end, and where they stop.

    `start` is the position of the file.
    """
    tokens: list[Token] = []
    add, next_match, word_type = tokens.append, _TOKEN.match, _WORDS.get
    depth = 0
    while True:
        match = next_match(text, offset)
        assert match is not None
        kind = match.lastindex or _OTHER
        found = match[kind]
        previous, offset = offset, match.end()
        position = start + offset - len(found)
        if kind == _WORD:
            if found == "include":
                return tokens, position - start
            add(Token(word_type(found, "ID"), found, position))
        elif kind == _MARK:
            add(Token(_PUNCTUATION[found], found, position))
        elif kind == _PASTE:
            if dangling := _DANGLING.match(text, offset):
                raise Fault("expected a value after '#'", start + dangling.end())
            add(Token("HASH", found, position))
        elif kind == _OPEN:
            depth += 1
            if depth > MAX_BRACKET_DEPTH:
                raise Fault(f"brackets are nested more than {MAX_BRACKET_DEPTH} deep", position)
            add(Token(_PUNCTUATION[found], found, position))
        elif kind == _CLOSE:
            depth -= 1
            add(Token(_PUNCTUATION[found], found, position))
        elif kind == _STRING:
            add(Token("STRING", _unescape(found, position - 1), position - 2))
        elif kind == _NUMBER:
            add(_number(found, position))
        elif kind == _VARNAME:
            add(Token("VARNAME", found, position - 1))
        elif kind == _BANG:
            add(Token(_OPERATORS_WITH_CASES.get(found, "BANG"), found, position - 1))
        elif found == "[{":
            end = text.find("}]", offset)
            if end < 0:
                raise Fault("unterminated code block", position)
            add(Token("CODE", text[offset:end], position))
            offset = end + 2
        elif found == "/*":
            offset = skip_comment(text, offset - 2, start)
        elif not found:
            return tokens, offset
        elif found != "#":
            raise Fault(_MALFORMED.get(found, f"unexpected character {found!r}"), position)
        elif _starts_line(text, previous, offset - 1):
            return tokens, offset - 1
        else:
            add(Token("HASH", found, position))


def _starts_line(text: str, gap: int, offset: int) -> bool:
    """Whether only spaces and comments come before `offset` on its line."""
    if "\n" in text[gap:offset] or "\r" in text[gap:offset]:
        return True
    before = text[text.rfind("\n", 0, offset) + 1 : offset].strip()
    return not before or (before.endswith("*/") and (before.startswith("/*") or "/*" not in before))


def skip_comment(text: str, offset: int, start: int) -> int:
    """The offset after the `/* */` comment at `offset`, which may hold others."""
    depth = 0
    for edge in _COMMENT_EDGE.finditer(text, offset):
        depth += 1 if edge[0] == "/*" else -1
        if depth == 0:
            return edge.end()
    raise Fault("unterminated comment", start + offset)


def _unescape(text: str, position: int) -> str:
    if "\\" not in text:
        return text

    def replace(escape: re.Match[str]) -> str:
        if escape[1] not in _ESCAPES:
            raise Fault("invalid escape in string literal", position + escape.start())
        return _ESCAPES[escape[1]]

    return _ESCAPE.sub(replace, text)


def _number(text: str, position: int) -> Token:
    prefix = text[:2]
    base = 16 if prefix == "0x" else 2 if prefix == "0b" else 10
    digits = (text if base == 10 else text[2:]).lstrip("+-").lstrip("0") or "0"
    value = int(digits[:65], base) * (-1 if text[0] == "-" else 1)
    if not -(2**63) <= value < 2**64:
        raise Fault("number out of range", position)
    if base == 2:
        return Token("BINARY", text[2:], position)
    return Token("INT", wrap(value), position)
