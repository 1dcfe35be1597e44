"""The model as a versioned JSON document, and its JSON Schema."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Literal

import msgspec

from tdconv import stored_json
from tdconv.diagnostics import Source, TdconvError
from tdconv.ods.locations import SourceRoots
from tdconv.ods.model import Definition, Dialect, Extras, Node, Op
from tdconv.ods.model.formats import Variable, walk

MODEL_FORMAT_VERSION = 1
#: Every key is always written, but the models of earlier releases lack these.
_LATER_KEYS = {
    *("as_enum", "fault_if_strict", "may_be_new", "properties_syntax", "separator"),
    *("strict_properties", "unknown", "verifying_traits", "has_folder", "llvm_builder"),
    *("qualified_effects", "unused_arguments", "verified_places", "Definition.rules"),
    *("extras", "python_types", "python_values", "tablegen_class"),
}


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
    #: None in an older model.
    extras: Extras | None = None


class _Header(msgspec.Struct):
    format: str
    version: int


def model_to_json(
    dialects: Iterable[Dialect],
    mlir_version: str,
    roots: SourceRoots,
    unchecked: Iterable[Unchecked] = (),
    extras: Extras | None = None,
) -> bytes:
    model = Model(
        format="tdconv-model",
        version=MODEL_FORMAT_VERSION,
        mlir_version=mlir_version,
        dialects=tuple(dialects),
        unchecked=tuple(unchecked),
        extras=extras,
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


def model_from_json(source: Source) -> Model:
    """Reads what `model_to_json` wrote."""
    what = "a tdconv model"
    version = stored_json.decode(source, _Header, what).version
    if version > MODEL_FORMAT_VERSION:
        raise TdconvError(f"{source.name} has format version {version}: upgrade tdconv")
    model = stored_json.decode(source, Model, what)
    for steps, fault in _faults(model, msgspec.json.decode(source.text)):
        raise stored_json.error_at(source, steps, f"this is not {what}: {fault}")
    return model


def _faults(model: Model, written: Any) -> Iterator[tuple[stored_json.Steps, str]]:
    """A default in the place of a lost key would be taken for a change in the definitions."""
    pending: list[tuple[tuple[str | int, ...], Any, Any]] = [((), model, written)]
    for steps, value, plain in pending:
        if isinstance(value, tuple):
            pending += (
                ((*steps, n), *pair) for n, pair in enumerate(zip(value, plain, strict=True))
            )
        elif isinstance(value, Node):
            for key in value.__struct_fields__:
                if isinstance(plain.get(key), list | dict):
                    pending.append(((*steps, key), getattr(value, key), plain[key]))
                elif key not in plain and not _is_later(type(value).__name__, key):
                    yield steps, f"the object lacks the key `{key}`"
            if isinstance(value, Op | Definition) and value.format and not value.format.errors:
                find = value.field if isinstance(value, Op) else value.parameter
                for each in walk(value.format.elements, into_refs=True):
                    if isinstance(each, Variable) and not find(each.name):
                        yield steps, f"the format names `${each.name}`, which is not defined"


def _is_later(node: str, key: str) -> bool:
    return key in _LATER_KEYS or f"{node}.{key}" in _LATER_KEYS


def model_schema() -> dict[str, Any]:
    """The JSON Schema of the document, which `model.schema.json` holds a copy of."""
    schema = msgspec.json.schema(Model)
    for name, each in schema["$defs"].items():
        each["required"] = [key for key in each["properties"] if not _is_later(name, key)]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | schema
