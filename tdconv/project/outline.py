"""As much of a dialect's model as it takes to tell what changed between two runs."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

import msgspec

from tdconv.emit.signatures import Api, Parameter, Signature
from tdconv.project.digests import data_digest

if TYPE_CHECKING:
    from tdconv.ods.model import AnyField, Definition, Dialect, Enum, Op

# Quotes in strings are escaped, so this matches no text of a definition.
_LOCATION = re.compile(rb'\{"file":"(?:[^"\\]++|\\.)*+","line":\d+,"column":\d+\}')
_DIGEST_LENGTH = 10

# The text or the digest of each aspect of a definition, such as "arguments" or "syntax".
Aspects = dict[str, str]


class Outline(msgspec.Struct):
    """Definitions by name, and the signature of each public Python name as text."""

    ops: dict[str, Aspects] = {}
    attributes: dict[str, Aspects] = {}
    types: dict[str, Aspects] = {}
    enums: dict[str, Aspects] = {}
    calls: dict[str, str] = {}

    def api(self) -> Api:
        return {name: _signature(text) for name, text in self.calls.items()}


def outline(dialect: Dialect, api: Api) -> Outline:
    return Outline(
        ops={op.name: _op(op) for op in dialect.ops},
        attributes={f"{dialect.name}.{d.class_name}": _definition(d) for d in dialect.attributes},
        types={f"{dialect.name}.{d.class_name}": _definition(d) for d in dialect.types},
        enums={f"{dialect.name}.{e.name}": _enum(e) for e in dialect.enums if e.owned},
        calls={name: str(signature) for name, signature in api.items()},
    )


def _signature(text: str) -> Signature:
    positional, _, keyword = text.strip("()").partition("*")

    def each(names: str) -> Iterable[tuple[str, bool]]:
        return ((name, not default) for name, default in re.findall(r"(\w+)(=)?", names))

    return Signature(
        (
            *(Parameter(name, "positional", required) for name, required in each(positional)),
            *(Parameter(name, "keyword", required) for name, required in each(keyword)),
        )
    )


def _digest(*parts: object) -> str:
    """The same wherever the parts are written."""
    return data_digest(_LOCATION.sub(b"", msgspec.json.encode(parts)))[:_DIGEST_LENGTH]


def _listed(names: Iterable[str], parts: object) -> str:
    text = ", ".join(names)
    return text and f"{text} #{_digest(parts)}"


def _fields(fields: tuple[AnyField, ...]) -> str:
    return _listed((field.name for field in fields), fields)


def _syntax(definition: Op | Definition) -> str:
    if definition.format:
        return _digest(definition.format.text.split())
    return "C++" if definition.has_cpp_syntax else ""


def _docs(definition: Op | Definition) -> str:
    return _digest(definition.summary.split(), definition.description.split())


def _present(**aspects: str) -> Aspects:
    return {name: text for name, text in aspects.items() if text}


def _op(op: Op) -> Aspects:
    return _present(
        arguments=_fields(op.arguments),
        results=_fields(op.results),
        regions=_fields(op.regions),
        successors=_fields(op.successors),
        syntax=_syntax(op),
        traits=_digest(op.traits, op.rules, op.effects),
        docs=_docs(op),
    )


def _definition(definition: Definition) -> Aspects:
    return _present(
        mnemonic=definition.mnemonic or "",
        parameters=_listed((p.name for p in definition.parameters), definition.parameters),
        syntax=_syntax(definition),
        docs=_docs(definition),
    )


def _enum(enum: Enum) -> Aspects:
    cases = [(case.symbol, case.value, case.spelling) for case in enum.cases]
    return _present(cases=_listed((case.symbol for case in enum.cases), cases))
