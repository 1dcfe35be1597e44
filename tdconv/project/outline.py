"""As much of a dialect's model as it takes to tell what changed between two runs."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import dropwhile
from operator import not_
from typing import TYPE_CHECKING, Literal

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
    """Definitions by name, and the signature of each public Python name as text.

    `takes` has the kinds of a call's first arguments. The manifests of some releases lack it.
    """

    ops: dict[str, Aspects] = {}
    attributes: dict[str, Aspects] = {}
    types: dict[str, Aspects] = {}
    enums: dict[str, Aspects] = {}
    calls: dict[str, str] = {}
    takes: dict[str, list[str]] = {}

    def api(self) -> Api:
        return {
            name: _signature(text, self.takes.get(name, [])) for name, text in self.calls.items()
        }


def outline(dialect: Dialect, api: Api) -> Outline:
    return Outline(
        ops={op.name: _op(op) for op in dialect.ops},
        attributes={f"{dialect.name}.{d.class_name}": _definition(d) for d in dialect.attributes},
        types={f"{dialect.name}.{d.class_name}": _definition(d) for d in dialect.types},
        enums={f"{dialect.name}.{e.name}": _enum(e) for e in dialect.enums if e.owned},
        calls={name: str(signature) for name, signature in api.items()},
        takes={name: kinds for name, signature in api.items() if (kinds := _kinds(signature))},
    )


def _kinds(signature: Signature) -> list[str]:
    kinds = [each.takes for each in signature.parameters]
    return [*dropwhile(not_, kinds[::-1])][::-1]


def _signature(text: str, kinds: list[str]) -> Signature:
    positional, _, keyword = text.strip("()").partition("*")
    takes = iter(kinds)

    def each(names: str, kind: Literal["positional", "keyword"]) -> Iterable[Parameter]:
        for name, default in re.findall(r"(\w+)(=)?", names):
            yield Parameter(name, kind, not default, next(takes, ""))

    return Signature((*each(positional, "positional"), *each(keyword, "keyword")))


def digest_of(*parts: object) -> str:
    """A digest that does not change when the parts only move within their files."""
    return data_digest(_LOCATION.sub(b"", msgspec.json.encode(parts)))[:_DIGEST_LENGTH]


def _listed(names: Iterable[str], parts: object) -> str:
    text = ", ".join(names)
    return text and f"{text} #{digest_of(parts)}"


def _fields(fields: tuple[AnyField, ...]) -> str:
    return _listed((field.name for field in fields), fields)


def _syntax(definition: Op | Definition) -> str:
    if definition.format:
        return digest_of(definition.format.text.split())
    return "C++" if definition.has_cpp_syntax else ""


def _docs(definition: Op | Definition) -> str:
    return digest_of(definition.summary.split(), definition.description.split())


def _present(**aspects: str) -> Aspects:
    return {name: text for name, text in aspects.items() if text}


def _op(op: Op) -> Aspects:
    return _present(
        arguments=_fields(op.arguments),
        results=_fields(op.results),
        regions=_fields(op.regions),
        successors=_fields(op.successors),
        syntax=_syntax(op),
        traits=digest_of(op.traits, op.rules, op.effects),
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
