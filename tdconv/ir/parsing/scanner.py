"""MLIR's tokens, and the parsing of punctuation, keywords, numbers, strings and lists."""

from __future__ import annotations

import re
from collections.abc import Callable, Container
from typing import Literal, TypeVar

from tdconv.diagnostics import Source, SourceError
from tdconv.ir.builtin.floats import DOUBLE
from tdconv.ir.builtin.spelling import integer_value, unquote
from tdconv.ir.builtin.types import DYNAMIC
from tdconv.ir.errors import MAX_NESTING

_T = TypeVar("_T")
Delimiter = Literal["", "()", "[]", "<>", "{}"]

STRING = r'"(?:[^"\\\n\v\f]++|\\["\\nt]|\\[0-9a-fA-F]{2})*+"'
_SPACE = r"[ \t\n\r\0]*+(?://[^\n\r]*+[ \t\n\r\0]*+)*+"
TOKEN = re.compile(
    rf"""{_SPACE}(
        [A-Za-z_][\w$.]*+
      | \#-\}}
      | [%^\#!](?:\d++|[A-Za-z$._-][\w$.-]*+)
      | 0x[0-9a-fA-F]++ | \d++(?:\.\d*+(?:[eE][-+]?\d++)?)?
      | @?{STRING} | @[A-Za-z_][\w$.]*+
      | -> | \.\.\. | \{{-\#
      | . | \Z
    )""",
    re.ASCII | re.VERBOSE | re.DOTALL,
)
_match_token = TOKEN.match
_PLAIN_DIMENSIONS = re.compile(r"(?:(?:[0-9]{1,18}|\?)x(?=[0-9?]))++")
KEYWORD_START = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_")
DIGITS = frozenset("0123456789")
_PUNCTUATION = frozenset(":,(){}[]<>=+*-?|/")
_BROKEN_TOKENS = {
    '"': "string literal has an unknown escape or no closing '\"'",
    "@": "@ identifier expected to start with letter or '_'",
    "%": "invalid SSA name",
    "^": "invalid block name",
    "#": "invalid attribute name",
    "!": "invalid type identifier",
    ".": "expected three consecutive dots for an ellipsis",
}
INT64_MAX = 2**63 - 1


class Scanner:
    """Holds the text of the next token, which is "" at the end of the input."""

    __slots__ = ("_depth", "_end", "_op_name", "_text", "source", "token")

    def __init__(self, source: Source) -> None:
        self.source = source
        self._text = source.text
        self._depth = 0
        self._op_name = ""  # of the op whose custom form is being read
        self.token = ""
        self._end = 0
        self.advance()

    def advance(self) -> str:
        """Consume the next token, whatever it is, and return its text."""
        token = self.token
        match: re.Match[str] = _match_token(self._text, self._end)  # type: ignore[assignment]
        self.token = match[1]
        self._end = match.end()
        return token

    @property
    def position(self) -> int:
        """The offset of the next token. Assign to it to go back."""
        return self._end - len(self.token)

    @position.setter
    def position(self, offset: int) -> None:
        self._end = offset
        self.advance()

    def error(self, message: str, at: int | None = None) -> SourceError:
        """An error to raise, at an offset or else at the next token."""
        if at is None:
            at = self.position
            message = self._token_fault() or message
        if self._op_name:
            message = f"custom op '{self._op_name}' {message}"
        return self.source.error(message, at)

    def _token_fault(self) -> str | None:
        token = self.token
        if len(token) != 1 or token in _PUNCTUATION or token in KEYWORD_START or token in DIGITS:
            return None
        return _BROKEN_TOKENS.get(token, "unexpected character")

    def expected(self, what: str) -> SourceError:
        """An error for something missing, placed where the token before it ends."""
        if self._token_fault():
            return self.error("")
        end = self.position
        while end > 0:
            start = self._text.rfind("\n", 0, end) + 1
            line = self._text[start:end]
            code = (line if end == self.position else line.partition("//")[0]).rstrip()
            if code:
                return self.error(f"expected {what}", start + len(code))
            end = start - 1
        return self.error(f"expected {what}")

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise self.error(f"nesting is deeper than the limit of {MAX_NESTING}")

    def peek(self, token: str) -> bool:
        """Whether this punctuation or keyword comes next."""
        return self.token == token

    def accept(self, token: str) -> bool:
        """Consume this punctuation or keyword if it comes next."""
        if self.token != token:
            return False
        self.advance()
        return True

    def expect(self, token: str, context: str = "") -> None:
        """Consume this punctuation or keyword. `context` ends the error's message."""
        if self.token != token:
            raise self.expected(f"'{token}' {context}".rstrip())
        match: re.Match[str] = _match_token(self._text, self._end)  # type: ignore[assignment]
        self.token = match[1]  # As `advance`, without the cost of a call.
        self._end = match.end()

    def _expect_before_data(self, token: str, context: str = "") -> None:
        """As `expect`. What follows may be megabytes of digits, which `find` skips faster."""
        text, start = self._text, self._end + self._text.startswith(" ", self._end)
        end = text.find('"', start + 1) + 1 if text.startswith('"0x', start) else 0
        if self.token == token and end and all(text.find(c, start, end) < 0 for c in "\\\n\v\f"):
            self.token, self._end = text[start:end], end
        else:
            self.expect(token, context)

    def parse_optional_keyword(self, allowed: Container[str] | None = None) -> str | None:
        token = self.token
        if token[:1] in KEYWORD_START and (allowed is None or token in allowed):
            return self.advance()
        return None

    def parse_keyword(self) -> str:
        """Read a bare word."""
        if self.token[:1] not in KEYWORD_START:
            raise self.error("expected valid keyword")
        return self.advance()

    def parse_optional_string(self) -> str | None:
        token = self.token
        return unquote(self.advance()) if token[:1] == '"' and len(token) > 1 else None

    def parse_string(self) -> str:
        """Read text in quotes, and undo its escapes."""
        return self._required(self.parse_optional_string(), "string")

    def parse_optional_keyword_or_string(self) -> str | None:
        return self.parse_optional_keyword() or self.parse_optional_string()

    def parse_keyword_or_string(self) -> str:
        """Read a bare word, or any text in quotes."""
        return self._required(self.parse_optional_keyword_or_string(), "valid keyword or string")

    def parse_optional_symbol_name(self) -> str | None:
        """Read `@name`, and return the name."""
        if self.token[:1] != "@" or len(self.token) == 1:
            return None
        name = self.advance()[1:]
        return unquote(name) if name[0] == '"' else name

    def parse_symbol_name(self) -> str:
        """Read `@name`, and return the name."""
        name = self.parse_optional_symbol_name()
        return self._required(name, "valid '@'-identifier for symbol name")

    def _required(self, found: _T | None, what: str) -> _T:
        if found is None:
            raise self.error(f"expected {what}")
        return found

    def _at_integer(self) -> bool:
        return self.token[:1] in DIGITS and "." not in self.token

    def parse_optional_integer(self) -> int | None:
        """Read an integer with an optional minus. As upstream, `true` and `false` count."""
        if self.token in ("true", "false"):
            return int(self.advance() == "true")
        negative = self.accept("-")
        if self._at_integer():
            value = integer_value(self.advance())
            return -value if negative else value
        if negative:
            raise self.expected("integer value")
        return None

    def parse_integer(self) -> int:
        """Read an integer with an optional minus."""
        return self._required(self.parse_optional_integer(), "integer value")

    def parse_float(self) -> float:
        """Read a decimal float, or the bits of a double in hexadecimal."""
        negative = self.accept("-")
        token = self.token
        if token[:1] in DIGITS and "." in token:
            value = float(token)
        elif token.startswith("0x") and not negative and int(token, 16) < 2**64:
            value = DOUBLE.to_float(int(token, 16))
        else:
            raise self.error("expected floating point literal")
        self.advance()
        return -value if negative else value

    def parse_comma_separated_list(
        self, parse_element: Callable[[], _T], delimiter: Delimiter = "", *, optional: bool = False
    ) -> list[_T]:
        """Read one or more elements; or any number in brackets, which may be `optional`."""
        if delimiter:
            if optional and self.token != delimiter[0]:
                return []
            self.expect(delimiter[0])
            if self.accept(delimiter[1]):
                return []
        elements = [parse_element()]
        while self.token == ",":
            self.advance()
            elements.append(parse_element())
        if delimiter and not self.accept(delimiter[1]):
            raise self.expected(f"',' or '{delimiter[1]}'")
        return elements

    def _parse_size(self) -> int:
        """Read one static dimension. In `0x4`, the size is 0 and `x` is a separator."""
        if self.token.startswith("0x"):
            self.position += 1
            return 0
        if not self._at_integer() or integer_value(self.token) > INT64_MAX:
            raise self.error("invalid dimension")
        return int(self.advance())

    def _parse_dimension(self, allow_dynamic: bool) -> int:
        if self.token != "?":
            return self._parse_size()
        if not allow_dynamic:
            raise self.error("expected static shape")
        self.advance()
        return DYNAMIC

    def parse_x_in_dimension_list(self) -> None:
        """Read the `x` of `4xf32`."""
        if self.token[:1] != "x":
            raise self.expected("'x' in dimension list")
        self.position += 1

    def parse_dimension_list(
        self, allow_dynamic: bool = True, with_trailing_x: bool = True
    ) -> list[int]:
        """Read `4x?x`, or `4x?` without the trailing x. A `?` gives `DYNAMIC`."""
        sizes = []
        # In one step, since each `x` would otherwise start a keyword that runs to the list's end.
        if allow_dynamic and (run := _PLAIN_DIMENSIONS.match(self._text, self.position)):
            sizes = [DYNAMIC if size == "?" else int(size) for size in run[0].split("x")[:-1]]
            self.position = run.end()
        while self.token == "?" or self._at_integer():
            sizes.append(self._parse_dimension(allow_dynamic))
            if not with_trailing_x:
                while self.token[:1] == "x":
                    self.parse_x_in_dimension_list()
                    sizes.append(self._parse_dimension(allow_dynamic))
                break
            self.parse_x_in_dimension_list()
        return sizes
