"""What the parts of one dialect's module share: names, imports, and what was left out."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal

import msgspec

from tdconv.custom.marks import MarkKind
from tdconv.emit.python import names
from tdconv.emit.python.counterparts import Counterparts, Found
from tdconv.emit.python.index import Index, Symbol, enum_symbol, names_same_thing
from tdconv.ods import model
from tdconv.ods.locations import SourceRoots, locate

OmissionKind = Literal["syntax", "check", "default", "inference", "counterpart", "meaning"]


class Omission(msgspec.Struct, frozen=True):
    """Something that generated code lacks. `part` says which piece of `subject` it concerns.

    `is_unknown` marks what this tdconv does not understand, as opposed to C++ that it knows to
    lack. `place` is where that, or else the subject, is written.
    """

    kind: OmissionKind
    subject: str
    reason: str
    part: str = ""
    place: str = ""
    is_unknown: bool = False


class UntranslatableError(Exception):
    """C++ with no Python equivalent. The text names it, and reads well after "for want of"."""


class UnknownKindError(UntranslatableError):
    """A parameter of a kind that this tdconv does not know."""


class NotUnderstoodError(UntranslatableError):
    """A format that upstream may accept, and that this tdconv cannot read."""

    def __init__(self, format_: model.Format) -> None:
        error = format_.errors[0]
        super().__init__(f"a tdconv that reads its format ({error.message})")
        self.message = error.message
        self.location = locate(format_.text, format_.location, error.offset)


def subjects(dialect: model.Dialect) -> Iterator[tuple[str, model.Op | model.Definition]]:
    """Each definition that gets a class, with its name in messages: `!d.t`, `#d.a` or `d.op`."""
    for definition in names.generated_definitions(dialect):
        yield ("!" if definition.defines == "type" else "#") + definition.name, definition
    yield from ((op.name, op) for op in dialect.ops)


class Context:
    def __init__(
        self,
        dialect: model.Dialect,
        index: Index,
        counterparts: Counterparts,
        roots: SourceRoots,
        mlir_major: int,
    ) -> None:
        self.dialect = dialect
        self.index = index
        self.mlir_major = mlir_major
        self.names = names.DialectNames(dialect)
        self.omissions: dict[Omission, None] = {}
        #: The alias of each module that was referred to, by its absolute or `.relative` name.
        self.imports: dict[str, str] = {}
        #: Module-level constants: the name of each by the text of its value, and its annotation.
        self.constants: dict[str, tuple[str, str]] = {}
        self._counterparts = counterparts
        self._roots = roots
        self._stems: Counter[str] = Counter()
        self._private = names.Scope(
            ["_api", "_builtins", "_typing", "_abc", *self.names.scope.taken]
        )
        self._symbols: dict[str, list[Symbol]] = defaultdict(list)
        owned = {symbol.cpp_name for symbol in index.symbols}
        #: The enums that this module defines: its own, and those whose owner is not in the package.
        self.enums = [e for e in dialect.enums if e.owned or e.cpp_name not in owned]
        copies = (
            enum_symbol(dialect.name, e, self.names.classes[e.cpp_name])
            for e in self.enums
            if not e.owned
        )
        for symbol in (*index.symbols, *copies, *self._symbols_without_definitions()):
            self._symbols[symbol.cpp_name.rpartition("::")[2]].append(symbol)

    def classes_without_definitions(self, dialect: str) -> list[Found]:
        """The counterparts that are the whole definition of a type or attribute."""
        defined = {s.name for s in self.index.symbols if s.dialect == dialect}
        return [
            found
            for found in self._counterparts.every("counterpart", [dialect], self.mlir_major)
            if found.mark.defines
            and found.mark.name[1:].startswith(dialect + ".")
            and found.mark.name[1:] not in defined
        ]

    def _symbols_without_definitions(self) -> Iterable[Symbol]:
        for dialect in self.index.dialects:
            for found in self.classes_without_definitions(dialect):
                cpp_name, name = found.mark.defines or "", found.mark.name
                kind: Literal["type", "attribute"] = "type" if name[0] == "!" else "attribute"
                yield Symbol(kind, dialect, cpp_name, cpp_name.rpartition("::")[2], name[1:])

    def omit(self, kind: OmissionKind, subject: str, reason: object, part: str = "") -> None:
        if isinstance(reason, NotUnderstoodError):
            self.omit_unknown(kind, subject, model.Unknown(reason.location, reason.message))
            return
        location = self._locations.get(subject)
        place = self._roots.place(location) if location else ""
        is_unknown = isinstance(reason, UnknownKindError)
        self.omissions[Omission(kind, subject, str(reason), part, place, is_unknown)] = None

    def omit_unknown(self, kind: OmissionKind, subject: str, unknown: model.Unknown) -> None:
        place = self._roots.place(unknown.location)
        self.omissions[Omission(kind, subject, unknown.message, "", place, True)] = None

    @cached_property
    def _locations(self) -> dict[str, model.Location]:
        return {subject: owner.location for subject, owner in subjects(self.dialect)}

    def defined_at(self, location: model.Location) -> str:
        return f"Defined at {self._roots.shorten(location.file)}:{location.line}."

    def symbol(self, cpp_name: str | None, *kinds: str) -> Symbol | None:
        """The class that `cpp_name` means in this dialect's C++, if the package has it."""
        written = (cpp_name or "").strip().lstrip(":")
        candidates = [
            symbol
            for symbol in self._symbols.get(written.rpartition("::")[2], ())
            if symbol.kind in kinds and names_same_thing(symbol.cpp_name, written)
        ]
        exact = [s for s in candidates if names_same_thing(written, s.cpp_name)]
        own = [s for s in exact or candidates if s.dialect == self.dialect.name]
        if exact or own:
            return (own or exact)[0]
        # A name with no dialect's namespace is not looked for in other dialects.
        return candidates[0] if "::" in written.removeprefix("mlir::") and candidates else None

    def wrapped_enum(self, cpp_name: str) -> Symbol | None:
        """The enum in the attribute class `cpp_name`, if that is an `EnumAttr`."""
        wrapper = self.symbol(cpp_name, "attribute")
        return self.symbol(wrapper.wraps, "enum") if wrapper else None

    def reference(self, symbol: Symbol) -> str:
        if symbol.dialect == self.dialect.name:
            return symbol.python_name
        return f"{self._alias('.' + names.module_name(symbol.dialect))}.{symbol.python_name}"

    def _alias(self, module: str) -> str:
        if module not in self.imports:
            words = module.removeprefix("tdconv.").strip(".").replace(".", "_")
            self.imports[module] = self._private.claim("_" + words.lstrip("_"))
        return self.imports[module]

    def is_deferred(self, expression: str) -> bool:
        """Whether evaluating `expression` would load another module, or call something."""
        return "(" in expression or any(
            f"{alias}." in expression for alias in self.imports.values()
        )

    def lazily(self, expression: str) -> str:
        return f"lambda: {expression}" if self.is_deferred(expression) else expression

    def constant(self, wanted: str, value: str, annotation: str = "") -> str:
        """The name of a module-level constant with this value."""
        if value not in self.constants:
            stem = "_" + names.identifier(wanted).strip("_")
            self._stems[stem] += 1
            name = self._private.claim(stem + f"_{self._stems[stem]}" * (self._stems[stem] > 1))
            self.constants[value] = name, annotation
        return self.constants[value][0]

    def counterparts(self, kind: MarkKind, name: str, dialect: str | None = None) -> list[Found]:
        return self._counterparts.named(kind, name, dialect or self.dialect.name, self.mlir_major)

    def counterpart_of(self, symbol: Symbol) -> Found | None:
        name = ("!" if symbol.kind == "type" else "#") + symbol.name
        accessors = {accessor for _, accessor in symbol.members}
        found = self.counterparts("counterpart", name, symbol.dialect)
        return next((f for f in found if f.mark.defines or f.needs() <= accessors), None)

    def imported(self, found: Found) -> str:
        return f"{self._alias(found.module)}.{found.attribute}"

    def untyped(self, found: Found) -> str:
        """A name for a directive, whose arguments vary from use to use."""
        return self.constant(
            names.snake_case(found.attribute), self.imported(found), self.typing("Any")
        )

    def directive(self, name: str, kinds: Sequence[str]) -> str:
        for found in self.counterparts("directive", name):
            if found.mark.arguments in (None, tuple(kinds)):
                return self.untyped(found)
        raise UntranslatableError(f"a counterpart of custom<{name}>({', '.join(kinds)})")

    @cached_property
    def _functions(self) -> list[Found]:
        dialects = [self.dialect.name, *self.index.dialects]
        return self._counterparts.every("function", dialects, self.mlir_major)

    def function(self, cpp_name: str) -> Found | None:
        """A function's counterpart. One named with no namespace is for its own dialect alone."""
        for found in self._functions:
            is_local = "::" not in found.mark.name or "::" not in cpp_name
            visible = not is_local or found in self.counterparts("function", found.mark.name)
            if visible and names_same_thing(found.mark.name, cpp_name):
                return found
        return None

    @cached_property
    def _cpp_classes(self) -> dict[str, Sequence[str]]:
        bases: dict[str, list[str]] = defaultdict(list)
        for symbol in self.index.symbols:
            if symbol.cpp_base.removeprefix("mlir::") not in (
                "",
                "Type",
                "Attribute",
                "LocationAttr",
            ):
                # A base with no namespace is in that of the class that derives from it.
                namespace = (
                    "" if "::" in symbol.cpp_base else symbol.cpp_name.rpartition("::")[0] + "::"
                )
                bases[namespace + symbol.cpp_base].append(symbol.name)
        return {**bases, **self._counterparts.cpp_classes(self.index.dialects)}

    def covered_by(self, cpp_name: str) -> Sequence[str] | None:
        """The names of the types or attributes that are of a class that only C++ defines."""
        for qualified, covered in self._cpp_classes.items():
            in_sight = "::" in cpp_name or names_same_thing(
                qualified, f"{self.dialect.cpp_namespace}::{cpp_name}"
            )
            if in_sight and names_same_thing(qualified, cpp_name):
                return covered
        return None

    @cached_property
    def _shadowed(self) -> set[str]:
        """Every name that the dialect's own text may put between a use and Python's meaning."""
        taken = set(self.names.scope.taken) - {"type"}
        for op in self.dialect.ops:
            taken.update(names.OpNames(op).all())
        for definition in names.generated_definitions(self.dialect):
            taken.update(names.parameter_names(definition).values())
        return taken

    def builtin(self, name: str) -> str:
        return f"_builtins.{name}" if name in self._shadowed else name

    def typing(self, name: str) -> str:
        """`Any`, `Self` or `Sequence`."""
        module = "_abc" if name == "Sequence" else "_typing"
        return f"{module}.{name}" if name in self._shadowed else name
