"""Reads the JSON that users store, and points at what is wrong with it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec

from tdconv.diagnostics import Source, SourceError

_T = TypeVar("_T")
#: The keys and indices that lead to a value.
Steps = Sequence[str | int]


def decode(source: Source, type: type[_T], what: str) -> _T:
    """`what` says what the file should be, as in "a tdconv model"."""
    try:
        return msgspec.json.decode(source.text, type=type)
    except (ValueError, RecursionError) as error:
        message = f"this is not {what}: {error}"
        if byte := re.search(r"\(byte (\d+)\)$", message):
            raise source.error(message, _offset(_bytes(source), int(byte[1]))) from None
        if "truncated" in message:
            raise source.error(message, len(source.text.rstrip())) from None
        path = re.search(r"at `\$((?:\.\w+|\[\d+\])*)", message)
        steps = re.findall(r"\w+", path[1] if path else "")
        raise error_at(source, [int(s) if s.isdigit() else s for s in steps], message) from None


def error_at(source: Source, steps: Steps, message: str) -> SourceError:
    data = part = _bytes(source)
    at = 0
    for step in steps:
        is_key = isinstance(step, str)
        shape: Any = dict[str, msgspec.Raw] if is_key else list[msgspec.Raw]
        inner = bytes(msgspec.json.decode(part, type=shape)[step])
        at += part.find(inner, max(part.find(f'"{step}"'.encode()), 0) if is_key else 0)
        part = inner
    return source.error(message, _offset(data, at))


def _bytes(source: Source) -> bytes:
    return source.text.encode("utf-8", "surrogateescape")


def _offset(data: bytes, byte: int) -> int:
    return len(data[:byte].decode("utf-8", "surrogateescape"))
