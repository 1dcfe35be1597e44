"""Types and attributes to try in the ops of a dialect."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TypeVar

from tdconv import ir
from tdconv.diagnostics import TdconvError
from tdconv.ir.builtin.opaque import UnparsedElement
from tdconv.ods.format.check_definition import parameters_of
from tdconv.ods.model import Definition, Dialect, Parameter
from tdconv.ods.model import formats as f
from tdconv.review.workspace import Workspace

_Element = TypeVar("_Element")

_SCALARS = ["i32", "f32", "index", "i1", "i64", "i16", "i8", "f16", "bf16", "f64"]
_TYPES = [
    *_SCALARS,
    *(f"{kind}<4x{scalar}>" for kind in ("memref", "vector", "tensor") for scalar in _SCALARS),
    *(f"memref<{shape}{scalar}>" for shape in ("", "4x4x", "?x") for scalar in _SCALARS[:2]),
    *(f"vector<{n}x{scalar}>" for n in (1, 2, 3, 8, 16, 32, "4x4") for scalar in _SCALARS[:2]),
    *(f"vector<{n}x{scalar}>" for n in (2, 8, 16) for scalar in ("f16", "bf16", "i16")),
    *("tensor<f32>", "tensor<4x4xf32>", "tensor<*xf32>", "memref<*xf32>", "memref<4xf32, 3>"),
    *("vector<[4]xi32>", "vector<[4]xi1>", "vector<[4]x[4]xi32>", "vector<[4]x[4]xi1>"),
    *("si32", "ui32", "i4", "i128", "f8E4M3FN", "complex<f32>", "tuple<>", "none", "() -> ()"),
]
_ATTRIBUTES = [
    *(f"{n} : {type}" for n in (1, 2, 16, 0, -1) for type in ("i32", "i64", "index", "i16", "i8")),
    *("1 : ui32", "1 : si32", "1 : ui64", "1 : si64", "1.0 : f32", "1.0 : f64", "true", "false"),
    *('"text"', "@name", "unit", "i32", "memref<4xi32>", "() -> ()", "[1]", '["text"]', "[]", "{}"),
    *(f"array<{type}: {n}>" for n in ("1", "1, 1", "1, 1, 1") for type in ("i32", "i64", "i8")),
    *("array<i1: true>", "dense<1> : tensor<4xi32>", "dense<1> : tensor<4xi64>"),
    *("dense<1.0> : tensor<4xf32>", "affine_map<(d0) -> (d0)>", "affine_set<(d0) : (d0 >= 0)>"),
]
# By a word of the C++ type; the first that matches wins.
_PARAMETERS = {
    "Attr": "1",
    "VectorType": "vector<4xf32>",
    "MemRefType": "memref<4xf32>",
    "Type": "i32",
    "String|string": '"text"',
    "bool": "true",
    "float|double|APFloat": "1.0",
}
_BODIES = ("", "<1>", "<3>", "<i32>", "<(i32)>")
_WRITTEN = r"{}\w+(?:\.[\w.]+|(?=<))(?:<(?:[^<>\n]|<(?:[^<>\n]|<[^<>\n]*>)*>)*>)?"


class Pool:
    """The builtin candidates come first, then those of the dialect and of what it depends on."""

    def __init__(self, workspace: Workspace, dialect: Dialect) -> None:
        self._runtime = workspace.runtime
        related = map(workspace.dialect, [dialect.name, *dialect.dependencies])
        self._dialects = [each for each in related if each and each.name != "builtin"]

    @cached_property
    def types(self) -> list[ir.Type]:
        definitions = [each for dialect in self._dialects for each in dialect.types]
        return self._gather(self._runtime.parse_type, _TYPES, "!", definitions)

    @cached_property
    def attributes(self) -> list[ir.Attribute]:
        definitions = [each for dialect in self._dialects for each in dialect.attributes]
        return self._gather(self._runtime.parse_attribute, _ATTRIBUTES, "#", definitions)

    def _gather(
        self,
        parse: Callable[[str], _Element],
        builtin: list[str],
        sigil: str,
        definitions: list[Definition],
    ) -> list[_Element]:
        found = [*_parsed(parse, [*builtin, *self._in_descriptions(sigil)])]
        guesses = (sigil + text for each in definitions for text in self._guesses(each))
        # Any text passes for that of an element whose syntax is in C++.
        found += (each for each in _parsed(parse, guesses) if not isinstance(each, UnparsedElement))
        return [*dict.fromkeys(found)]

    def _in_descriptions(self, sigil: str) -> Iterator[str]:
        prose = "\n".join(op.description for dialect in self._dialects[:1] for op in dialect.ops)
        names = {dialect.name for dialect in self._dialects}
        for text in dict.fromkeys(re.findall(_WRITTEN.format(sigil), prose)):
            is_whole = ".." not in text and (sigil == "!" or "<" in text)
            if is_whole and re.split(r"[.<]", text[1:])[0] in names:
                yield text

    def _guesses(self, definition: Definition) -> Iterator[str]:
        namespace, _, mnemonic = definition.name.partition(".")
        elements = definition.format.elements if definition.format else ()
        spelled = " ".join(self._spell(definition, element) for element in elements)
        for body in (spelled, *_BODIES) if definition.mnemonic else ():
            yield f"{namespace}<{mnemonic} {body}>"

    def _spell(self, definition: Definition, element: f.Element) -> str:
        if isinstance(element, f.Literal):
            return element.text
        parameters = (
            [] if isinstance(element, f.OptionalGroup) else parameters_of(definition, element)
        )
        key = "{} = " if isinstance(element, f.Struct) else ""
        return ", ".join(key.format(each.name) + self._value(each) for each in parameters)

    def _value(self, parameter: Parameter) -> str:
        for dialect in self._dialects:
            if (enum := dialect.enum(parameter.enum)) and enum.cases:
                return f'"{enum.cases[0].spelling}"'
        values = (text for word, text in _PARAMETERS.items() if re.search(word, parameter.cpp_type))
        return next(values, "4")


def _parsed(parse: Callable[[str], _Element], texts: Iterable[str]) -> Iterator[_Element]:
    for text in texts:
        try:
            yield parse(text)
        except TdconvError:
            continue
