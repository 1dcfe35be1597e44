"""The model as a versioned JSON document, and its JSON Schema."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal

import msgspec

from tdconv.diagnostics import TdconvError
from tdconv.ods.locations import SourceRoots
from tdconv.ods.model import Dialect, Node

MODEL_FORMAT_VERSION = 1


class Unchecked(Node, frozen=True):
    """C++ in the definition of `subject` that generated code does not check."""

    subject: str
    constraint: str
    reason: str


class Model(Node, frozen=True, kw_only=True):
    """Dialects as `tdconv model` prints them. Files are named as an `include` would name them."""

    format: Literal["tdconv-model"]
    version: int
    mlir_version: str
    dialects: tuple[Dialect, ...]
    unchecked: tuple[Unchecked, ...] = ()


class _Header(msgspec.Struct):
    format: str
    version: int


def model_to_json(
    dialects: Iterable[Dialect],
    mlir_version: str,
    roots: SourceRoots,
    unchecked: Iterable[Unchecked] = (),
) -> bytes:
    model = Model(
        format="tdconv-model",
        version=MODEL_FORMAT_VERSION,
        mlir_version=mlir_version,
        dialects=tuple(dialects),
        unchecked=tuple(unchecked),
    )
    plain = msgspec.to_builtins(model)
    _shorten_files(plain, roots)
    return msgspec.json.encode(plain)


def _shorten_files(value: Any, roots: SourceRoots) -> None:
    if isinstance(value, dict) and "file" in value:
        value["file"] = roots.shorten(value["file"])
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            _shorten_files(item, roots)


def model_from_json(text: str, name: str) -> Model:
    """Reads what `model_to_json` wrote. `name` is for errors."""
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.version > MODEL_FORMAT_VERSION:
            raise TdconvError(f"{name} has format version {header.version}: upgrade tdconv")
        return msgspec.json.decode(text, type=Model)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise TdconvError(f"{name} is not a tdconv model: {error}") from None


def model_schema() -> dict[str, Any]:
    """The JSON Schema of the document, which `model.schema.json` holds a copy of."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | msgspec.json.schema(Model)
