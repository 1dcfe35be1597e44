"""How strings, names and integers are spelled in MLIR text."""

from __future__ import annotations

import re
from binascii import a2b_qp

is_bare_identifier = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII).fullmatch
_NEEDS_ESCAPE = re.compile(r"[^ !#-\[\]-~]")
# A backslash that is escaped goes first, since it cannot then start another escape.
_SHORT_ESCAPES = {b"\\\\": b"\\5C", b'\\"': b"\\22", b"\\n": b"\\0A", b"\\t": b"\\09"}
# Python refuses to convert between text and integers of more than 4300 digits in one step.
_DIGITS_AT_ONCE = 4000


def to_bytes(text: str) -> bytes:
    """MLIR's strings are bytes. Those that are not UTF-8 are held as lone surrogates."""
    return text.encode("utf-8", "surrogateescape")


def from_bytes(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def _spelled(byte: int) -> bytes:
    """How a literal has the byte, padded with zeros to three characters."""
    text = f"\\{byte:02X}" if _NEEDS_ESCAPE.match(chr(byte)) else chr(byte)
    return text.replace("\\5C", "\\\\").ljust(3, "\0").encode()


_SPELLING_COLUMNS = [bytes(column) for column in zip(*map(_spelled, range(256)), strict=True)]


def quote(text: str) -> str:
    """The string literal for `text`, which may be megabytes of binary data."""
    if not _NEEDS_ESCAPE.search(text):
        return f'"{text}"'
    data = to_bytes(text)
    padded = bytearray(3 * len(data))
    for offset, column in enumerate(_SPELLING_COLUMNS):
        padded[offset::3] = data.translate(column)
    body = padded.translate(None, b"\0").decode()
    return f'"{body}"'


def unquote(literal: str) -> str:
    body = literal[1:-1]
    if "\\" not in body:
        return body
    data = to_bytes(body)
    for short, long in _SHORT_ESCAPES.items():
        data = data.replace(short, long)
    # What is left is the quoted-printable encoding, with another sign for its escapes.
    return from_bytes(a2b_qp(data.replace(b"=", b"=3D").replace(b"\\", b"=")))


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
