"""The classes that a package has, for one dialect's module to refer to another's."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Literal

import msgspec

from tdconv.emit.python.scope import names
from tdconv.ods import model
from tdconv.ods.cpp import split_name


class Symbol(msgspec.Struct, frozen=True):
    """A generated class.

    `members` pairs the name of each enum case or parameter with its Python name, and
    `member_types` has each parameter's C++ type. The `required` parameters have no default.
    `has_text` says that something follows the mnemonic.
    `wraps` is the C++ name of the enum in an `EnumAttr`, and `format` the text of its format.
    """

    kind: Literal["enum", "attribute", "type", "op"]
    dialect: str
    cpp_name: str
    python_name: str
    name: str = ""
    members: tuple[tuple[str, str], ...] = ()
    member_types: tuple[str, ...] = ()
    required: tuple[str, ...] = ()
    has_text: bool = False
    has_cpp_syntax: bool = False
    cpp_base: str = ""
    enum: model.Enum | None = None
    wraps: str | None = None
    format: str | None = None

    @property
    def holds_a_list(self) -> bool:
        """Whether it is an attribute with one parameter, a list, as an `ArrayOfAttr` is."""
        holders = [split_name(each).last for each in self.member_types]
        return self.kind == "attribute" and holders in (["ArrayRef"], ["SmallVector"])

    @property
    def subject(self) -> str:
        """The name of a type or attribute in marks and messages."""
        return ("!" if self.kind == "type" else "#") + self.name


def enum_symbol(dialect: str, enum: model.Enum, python_name: str) -> Symbol:
    members = tuple(zip((case.symbol for case in enum.cases), names.case_names(enum), strict=True))
    # Where things are written is of no use here, and would make the index change with it.
    nowhere = model.Location("", 0, 0)
    cases = tuple(msgspec.structs.replace(case, location=nowhere) for case in enum.cases)
    bare = msgspec.structs.replace(enum, location=nowhere, cases=cases)
    return Symbol("enum", dialect, enum.cpp_name, python_name, members=members, enum=bare)


def _definition_symbol(dialect: str, definition: model.Definition, python_name: str) -> Symbol:
    return Symbol(
        definition.defines,
        dialect,
        definition.cpp_name,
        python_name,
        definition.name,
        members=tuple(names.parameter_names(definition).items()),
        member_types=tuple(p.cpp_type for p in definition.parameters),
        required=tuple(p.name for p in definition.parameters if not p.optional),
        has_text=definition.has_cpp_syntax or definition.format is not None,
        has_cpp_syntax=definition.has_cpp_syntax,
        cpp_base=definition.cpp_base,
        wraps=definition.enum,
        format=definition.format.text if definition.enum and definition.format else None,
    )


class Index(msgspec.Struct, frozen=True):
    """The dialects of a package, their classes, and the interfaces that those declare."""

    dialects: tuple[str, ...]
    symbols: tuple[Symbol, ...]
    interfaces: tuple[str, ...]
    op_traits: tuple[str, ...]

    @staticmethod
    def of_dialect(dialect: model.Dialect) -> Index:
        python = names.DialectNames(dialect)
        definitions = names.generated_definitions(dialect)
        symbols = [
            *(
                enum_symbol(dialect.name, e, python.classes[e.cpp_name])
                for e in dialect.enums
                if e.owned
            ),
            *(_definition_symbol(dialect.name, d, python.classes[d.cpp_name]) for d in definitions),
            # Other ops name only their parents and their terminators.
            *(
                Symbol("op", dialect.name, op.cpp_name, python.ops[op.name], op.name)
                for op in dialect.ops
                if op.regions or op.has_trait("IsTerminator")
            ),
        ]
        interfaces = {trait.name for definition in definitions for trait in definition.traits}
        traits = {trait.name for op in dialect.ops for trait in op.traits}
        return Index((dialect.name,), (*symbols,), (*sorted(interfaces),), (*sorted(traits),))

    @staticmethod
    def join(parts: Iterable[Index]) -> Index:
        ordered = sorted(parts, key=lambda part: part.dialects)
        return Index(
            tuple(name for part in ordered for name in part.dialects),
            tuple(symbol for part in ordered for symbol in part.symbols),
            tuple(sorted({name for part in ordered for name in part.interfaces})),
            tuple(sorted({name for part in ordered for name in part.op_traits})),
        )

    @staticmethod
    def of(dialects: Iterable[model.Dialect]) -> Index:
        return Index.join(map(Index.of_dialect, dialects))


@cache
def names_same_thing(qualified: str, written: str) -> bool:
    """Whether the C++ name `written`, with some of its namespaces left out, can be `qualified`."""
    return f"::{qualified.removeprefix('mlir::')}".endswith(f"::{written.removeprefix('mlir::')}")
