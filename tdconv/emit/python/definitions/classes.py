"""The class of an attribute or type."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import dropwhile

from msgspec.structs import replace

from tdconv.custom.lookup import Found
from tdconv.emit.python.cpp.classes import type_named
from tdconv.emit.python.cpp.predicates import translate_predicate
from tdconv.emit.python.cpp.translation import Translation
from tdconv.emit.python.cpp.types import Typed
from tdconv.emit.python.definitions.parameters import Parameters
from tdconv.emit.python.definitions.syntax import DefinitionParser, DefinitionPrinter, Held
from tdconv.emit.python.scope.names import parameter_names
from tdconv.emit.python.scope.omissions import (
    REST_OF_VERIFIER,
    WHOLE_VERIFIER,
    UntranslatableError,
    require_all,
)
from tdconv.emit.python.scope.parts import Parts
from tdconv.emit.python.scope.stated import subject_of
from tdconv.emit.python.source.expressions import NONE, TRUE, Expression
from tdconv.emit.python.source.writer import Writer, quote, tuple_of
from tdconv.ods import model


def string_set(cpp: Translation, names: list[str]) -> str:
    items = ", ".join(map(quote, sorted(set(names))))
    return f"{cpp.scope.namespace.builtin('frozenset')}({{{items}}})"


def write_class_without_definition(out: Writer, cpp: Translation, found: Found) -> None:
    """Each package has a class of its own for a type or attribute that only C++ defines."""
    cpp_name, name = found.mark.defines or "", found.mark.name[1:]
    out.line("@DIALECT.register")
    default = "opdef.TypeDefinition" if found.mark.name[0] == "!" else "opdef.AttributeDefinition"
    base = cpp.scope.counterparts.base(found, default)
    with out.block(f"class {cpp_name.rpartition('::')[2]}({base})"):
        out.docstring(f"`{found.mark.name}`, which upstream defines in C++.")
        out.blank()
        out.line("__slots__ = ()")
        out.line(f"NAME = {quote(name)}")
        out.line(f"MNEMONIC = {quote(name.partition('.')[2])}")


def _as_cpp(value: object) -> str | None:
    if isinstance(value, list | tuple):
        return f"{{{', '.join(map(str, value))}}}"
    return None if value is None else str(value).lower()


class DefinitionClass:
    def __init__(self, cpp: Translation, definition: model.Definition) -> None:
        self._cpp = cpp
        self._scope = cpp.scope
        self._subject = subject_of(definition)
        # A counterpart's defaults must not move an argument, so only the last ones may be left out.
        self._positional = [p.name for p in definition.parameters if not p.optional]
        self._definition = definition = self._with_stated_defaults(definition)
        accessors = parameter_names(definition)
        self._held = {p.name: self._hold(p, accessors[p.name]) for p in definition.parameters}
        for name in dropwhile(lambda name: self._held[name].default, reversed(self._positional)):
            self._held[name] = self._held[name]._replace(is_required=True)
        self._syntax_facts: list[str] = []
        self._parts = Parts(cpp.scope, definition, [*accessors.values()])

    def _with_stated_defaults(self, definition: model.Definition) -> model.Definition:
        stated = reversed(self._scope.counterparts.named("defaults", self._subject))
        values = {name: value for found in stated for name, value in found.value.items()}
        parameters = tuple(
            replace(p, optional=True, default=_as_cpp(values[p.name])) if p.name in values else p
            for p in definition.parameters
        )
        return replace(definition, parameters=parameters)

    def _hold(self, parameter: model.Parameter, accessor: str) -> Held:
        parameters = Parameters(self._cpp)
        kind, default = parameters.kind(parameter), None
        if parameter.optional:
            try:
                default = parameters.default(parameter, kind)
            except UntranslatableError as error:
                self._scope.omissions.add("default", self._subject, error, parameter.name)
                default = NONE
        kind = kind.or_none() if default == NONE else kind
        return Held(accessor, kind, default, parameters.bare_enum(parameter))

    def write(self, out: Writer) -> None:
        scope, definition = self._scope, self._definition
        is_location = any(trait.name == "IsLocation" for trait in definition.traits)
        kind = "Location" if is_location else definition.defines.title()
        base = self._parts.bases(f"opdef.{kind}Definition")
        out.line("@DIALECT.register")
        enum = scope.classes.find(definition.enum, "enum")
        if enum and scope.classes.is_local(enum) and len(definition.parameters) == 1:
            out.line(f"@opdef.attribute_of({scope.classes.reference(enum)})")
        with out.block(f"class {scope.names.classes[definition.cpp_name]}({base})"):
            summary = f"`{self._subject}`" + (
                f": {definition.summary}" if definition.summary else ""
            )
            out.docstring(summary, definition.description, scope.defined_at(definition.location))
            out.blank()
            out.line("__slots__ = ()")
            out.line(f"NAME = {quote(definition.name)}")
            out.line(f"MNEMONIC = {quote(definition.mnemonic or '')}")
            if definition.traits:
                out.line(
                    f"INTERFACES = {string_set(self._cpp, [t.name for t in definition.traits])}"
                )
            syntax = self._syntax()
            for line in self._syntax_facts:
                out.line(line)
            out.blank()
            for index, held in enumerate(self._held.values()):
                declared = f"{held.accessor}: opdef.Parameter[{held.kind.read_as}]"
                out.line(f"{declared} = opdef.Parameter({index})")
            out.blank()
            for line in self._parts.hooks():
                out.line(line)
            out.blank()
            self._constructor(out)
            self._checks(out)
            if syntax:
                out.blank()
                out.extend(syntax)

    def _constructor(self, out: Writer) -> None:
        scope = self._scope
        positional: list[str] = []
        keywords: list[str] = []
        late = []
        for name, held in self._held.items():
            declared = f"{held.accessor}: {held.kind.given_as()}"
            if held.default and not held.is_required:
                if held.default.is_constant:
                    declared += f" = {held.default}"
                else:
                    declared = f"{held.accessor}: {held.kind.given_as(or_none=True)} = None"
                    late.append(held)
            is_alone = len(self._held) == 1
            (positional if is_alone or name in self._positional else keywords).append(declared)
        parameters = ", ".join(["cls", *positional, *(["*", *keywords] if keywords else [])])
        with out.block(f"def __new__({parameters}) -> {scope.namespace.typing('Self')}"):
            stored = [held.kind.store.replace("{0}", held.accessor) for held in self._held.values()]
            for index, held in enumerate(self._held.values()):
                if held in late:
                    stored[index] = (
                        f"{held.default} if {held.accessor} is None else {stored[index]}"
                    )
            out.line(f"return cls.intern({', '.join(stored)})")

    def _parameter_checks(self) -> Iterator[str]:
        variables: dict[str, Typed] = {}
        for parameter in self._definition.parameters:
            type = type_named(self._scope, parameter.cpp_type)
            value = f"self.{self._held[parameter.name].accessor}"
            # A rule is C++ in a function that takes the parameters, so it may leave out the `$`.
            typed = Typed(Expression(value), type)
            variables |= {parameter.name: typed, f"${parameter.name}": typed}
            if constraint := parameter.constraint:
                name = self._cpp.constraints.of(constraint, type, self._subject, parameter.name)
                yield f"opdef.require_parameter({quote(parameter.name)}, {value}, {name})"
        for rule in self._definition.rules or ():
            summary = " ".join(rule.summary.split())
            test = translate_predicate(self._cpp.translator, rule.predicate, variables)
            for gap in test.gaps:
                self._scope.omissions.add("check", self._subject, gap, summary)
            if test.code != TRUE:
                yield f"opdef.require_of_parameters({quote(summary)}, lambda: {test.code})"

    def _checks(self, out: Writer) -> None:
        if checks := [*self._parameter_checks()]:
            out.blank()
            with out.block("def verify_definition(self) -> None"):
                for line in checks:
                    out.line(line)
        found = self._parts.provider("verify_custom")
        if self._definition.has_cpp_verifier and not (found and found.mark.complete):
            reason = REST_OF_VERIFIER if found else WHOLE_VERIFIER
            self._scope.omissions.add("verifier", self._subject, reason)
        if self._definition.has_mnemonic_alias and not self._parts.provider("alias"):
            out.blank()
            with out.block(f"def alias(self) -> {self._scope.namespace.builtin('str')}"):
                out.line("return self.MNEMONIC")

    def _syntax(self) -> Writer | None:
        """The methods that the class needs for its syntax, or None if it can have none."""
        definition, out = self._definition, Writer()
        try:
            stated = self._parts.syntax()
            if isinstance(stated, model.Definition):
                self._write_syntax(out, stated)
            elif stated is None and definition.format:
                self._write_syntax(out, self._parts.own_format())
            elif stated is None and (definition.has_cpp_syntax or definition.parameters):
                raise UntranslatableError("a counterpart of its C++ parser and printer")
        except UntranslatableError as error:
            self._scope.omissions.add("syntax", self._subject, error)
            self._syntax_facts = ["HAS_SYNTAX = False", f"MISSING_SYNTAX = {quote(str(error))}"]
            return None
        return out

    def _write_syntax(self, out: Writer, definition: model.Definition) -> None:
        format_ = definition.format
        assert format_
        arguments = self._scope, definition, self._held
        require_all(*DefinitionParser(*arguments).needs(format_.elements))
        out.line(f"@{self._scope.namespace.builtin('classmethod')}")
        with out.block(
            f"def parse_custom(cls, p: ir.Parser) -> {self._scope.namespace.typing('Self')}"
        ):
            out.extend(DefinitionParser(*arguments).write(format_.elements))
        out.blank()
        with out.block("def print_custom(self, p: ir.Printer) -> None"):
            printer = DefinitionPrinter(*arguments)
            out.extend(printer.write(format_))
        if printer.leaves_space_to_mnemonic(format_.elements):
            self._syntax_facts.append('AFTER_MNEMONIC = " "')
        if format_.hazards:
            self._syntax_facts.append("HAS_HAZARDS = True")
        if starts := {s for each in format_.hazards if each.reaches_next_op for s in each.starts}:
            self._syntax_facts.append(f"OPEN_TO = {tuple_of(map(quote, sorted(starts)))}")
