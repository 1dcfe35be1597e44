"""Formats of attributes and types that do not read back when a parameter is left out."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tdconv import ir
from tdconv.diagnostics import TdconvError
from tdconv.emit.python.scope.names import parameter_names
from tdconv.ods.model import Definition
from tdconv.review.lint.findings import Check


def check_parameters(check: Check) -> None:
    runtime = check.workspace
    for definition in check.definitions:
        if definition.format and any(each.optional for each in definition.parameters):
            for name, text in _unreadable(
                runtime.runtime, definition, runtime.samples(check.dialect.name)
            ):
                message = f"with '{name}' left out it prints as `{text}`, which does not parse back"
                check.report(
                    "format-absent-parameter", definition, message, at=definition.format.location
                )
                break


def _read(dialects: ir.Dialects, text: str) -> Any:
    with suppress(TdconvError):
        return (dialects.parse_type if text[0] == "!" else dialects.parse_attribute)(text)
    return None


def _unreadable(
    dialects: ir.Dialects, definition: Definition, samples: list[str]
) -> Iterator[tuple[str, str]]:
    accessors = parameter_names(definition)
    sigil = "!" if definition.defines == "type" else "#"
    for text in samples:
        whole = (
            _read(dialects, text)
            if text[0] == sigil and (definition.mnemonic or "") in text
            else None
        )
        if (
            not isinstance(whole, ir.DialectType | ir.DialectAttribute)
            or definition.name != whole.NAME
        ):
            continue
        for left_out in (each.name for each in definition.parameters if each.optional):
            given = {
                key: getattr(whole, key) for name, key in accessors.items() if name != left_out
            }
            with suppress(TdconvError, TypeError, ValueError):  # Its verifier may need it.
                less = type(whole)(**given)
                if _read(dialects, str(less)) is not less:
                    yield left_out, str(less)
