"""How strings, names and integers are spelled in MLIR text."""

from __future__ import annotations

import re

is_bare_identifier = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII).fullmatch
_NEEDS_ESCAPE = re.compile(r"[^ !#-\[\]-~]")
_ESCAPE = re.compile(rb"\\([0-9a-fA-F]{2}|.)")
_SHORT_ESCAPES = {b"n": b"\n", b"t": b"\t"}
# Python refuses to convert between text and integers of more than 4300 digits in one step.
_DIGITS_AT_ONCE = 4000


def to_bytes(text: str) -> bytes:
    """MLIR's strings are bytes. Those that are not UTF-8 are held as lone surrogates."""
    return text.encode("utf-8", "surrogateescape")


def from_bytes(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def _escape(match: re.Match[str]) -> str:
    if match[0] == "\\":
        return "\\\\"
    return "".join(f"\\{byte:02X}" for byte in to_bytes(match[0]))


def quote(text: str) -> str:
    """The string literal for `text`."""
    return f'"{_NEEDS_ESCAPE.sub(_escape, text)}"'


def _unescape(match: re.Match[bytes]) -> bytes:
    code = match[1]
    return bytes([int(code, 16)]) if len(code) == 2 else _SHORT_ESCAPES.get(code, code)


def unquote(literal: str) -> str:
    body = literal[1:-1]
    return from_bytes(_ESCAPE.sub(_unescape, to_bytes(body))) if "\\" in body else body


def keyword_or_string(text: str) -> str:
    return text if is_bare_identifier(text) else quote(text)


def sanitize(name: str, punctuation: str) -> str:
    """Make `name` fit to follow `%`, `^`, `#` or `!`."""
    if not (name.isascii() and name.isidentifier()):
        name = "".join(
            c if c in punctuation or (c.isascii() and c.isalnum())
            else "_" if c == " "
            else f"{ord(c):X}"
            for c in to_bytes(name).decode("latin-1")
        )  # fmt: skip
    return "_" + name if name[:1].isdigit() else name


def integer_text(value: int) -> str:
    if value.bit_length() < 3 * _DIGITS_AT_ONCE:
        return str(value)
    if value < 0:
        return "-" + integer_text(-value)
    digits = value.bit_length() * 3 // 20
    high, low = divmod(value, 10**digits)
    return integer_text(high) + integer_text(low).zfill(digits)


def integer_value(literal: str) -> int:
    """The value of a decimal or hexadecimal integer token."""
    if literal.startswith("0x"):
        return int(literal, 16)
    if len(literal) <= _DIGITS_AT_ONCE:
        return int(literal)
    half = len(literal) // 2
    scale: int = 10**half
    return integer_value(literal[:-half]) * scale + integer_value(literal[-half:])
