"""What files define beside dialects: rewrite patterns, passes and interfaces."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from tdconv.ods.model.constraints import Predicate
from tdconv.ods.model.node import Location, Node

Directive = Literal["replaceWithValue", "location", "returnType", "either", "variadic"]
TermKind = Literal[
    Directive,
    "op",
    "native",
    "type",
    "attribute",
    "property",
    "constraint",
    "string",
    "any",
    "other",
]


class Term(Node, frozen=True, kw_only=True):
    """A node of a pattern: `(label:$name arguments)`, or with no `arguments` a leaf.

    `value` is the name of an op, the text of a string, or the C++ of a native call or a constant.
    A leaf that is only a `$name` has the kind `any`.
    """

    kind: TermKind
    label: str = ""
    name: str = ""
    value: str = ""
    predicate: Predicate | None = None
    arguments: tuple[Term, ...] | None = None
    returns: int = 1

    def __str__(self) -> str:
        head = ":".join(filter(None, [self.label, self.name and f"${self.name}"])) or "?"
        if self.arguments is None:
            return head
        return f"({' '.join([head, ', '.join(map(str, self.arguments))]).strip()})"

    @property
    def is_leaf(self) -> bool:
        return self.arguments is None

    def walk(self) -> Iterator[Term]:
        yield self
        for each in self.arguments or ():
            yield from each.walk()


class Pattern(Node, frozen=True, kw_only=True):
    """A `Pat` or `Pattern`. `record` is None if it has no name.

    `benefit` includes the ops that it matches. `fault` says why mlir-tblgen rejects it.
    """

    record: str | None
    location: Location
    source: Term
    results: tuple[Term, ...]
    constraints: tuple[Term, ...] = ()
    supplemental: tuple[Term, ...] = ()
    benefit: int = 0
    fault: str | None = None

    @property
    def name(self) -> str:
        return self.record or f"a pattern of {self.source.label}"

    def terms(self) -> Iterator[Term]:
        for each in (self.source, *self.results, *self.constraints, *self.supplemental):
            yield from each.walk()

    def __str__(self) -> str:
        parts = ("to", self.results), ("if", self.constraints), ("and then", self.supplemental)
        rest = (f"{word} {', '.join(map(str, terms))}" for word, terms in parts if terms)
        return "\n".join([str(self.source), *rest])


class PassOption(Node, frozen=True, kw_only=True):
    """`name` is for pipelines and `variable` for C++. `choices` are the values of an enum."""

    name: str
    variable: str
    cpp_type: str
    is_list: bool = False
    default: str = ""
    description: str = ""
    choices: tuple[str, ...] = ()


class Pass(Node, frozen=True, kw_only=True):
    """`anchor` is the C++ name of the op or interface that it runs on. If empty, it is any op."""

    name: str
    record: str
    location: Location
    anchor: str = ""
    summary: str = ""
    description: str = ""
    options: tuple[PassOption, ...] = ()


class Method(Node, frozen=True, kw_only=True):
    """With a `body` nothing implements it, and with a `default` nothing has to."""

    name: str
    signature: str
    body: str = ""
    default: str = ""


class Interface(Node, frozen=True, kw_only=True):
    name: str
    cpp_name: str
    location: Location
    bases: tuple[str, ...] = ()
    methods: tuple[Method, ...] = ()


class Extras(Node, frozen=True, kw_only=True):
    """`dialects` are those whose ops the patterns name. Patterns are in mlir-tblgen's order."""

    patterns: tuple[Pattern, ...] = ()
    passes: tuple[Pass, ...] = ()
    interfaces: tuple[Interface, ...] = ()
    dialects: tuple[str, ...] = ()
