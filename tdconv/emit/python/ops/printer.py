"""An op's `print_custom`, with a guard at each of its format's hazards."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv import behaviours
from tdconv.emit.python.ops.syntax import OpSyntax
from tdconv.emit.python.source import expressions
from tdconv.emit.python.source.expressions import FALSE, TRUE, Expression, fill, literal
from tdconv.emit.python.source.starts import listed_starts
from tdconv.emit.python.source.text_writer import TextWriter
from tdconv.emit.python.source.writer import Writer, quote, tuple_of
from tdconv.ods import model
from tdconv.ods.format.bindings import printed_in_clause, printed_in_group, variables
from tdconv.ods.inference import Derivation
from tdconv.ods.model import formats as f


class OpPrinter:
    def __init__(self, syntax: OpSyntax) -> None:
        self._syntax = syntax
        self._plan = syntax.plan
        self._out = TextWriter()

    def write(self) -> Writer:
        for hazard in self._hazards("never-printed", 0):
            self._require(expressions.negation(self._plan.is_set(hazard.name or "")), hazard)
        for hazard in self._hazards("unreadable", 0):
            if hazard.name is None:
                self._require(FALSE, hazard)
        for hazard in self._hazards("unwritten-type", 0):
            self._require_built_type(hazard)
        if self._syntax.is_stated:
            self._guard_what_cpp_leaves_out()
        for region in self._plan.op.regions:
            if self._syntax.declarers(region.name):
                arguments = f"opdef.RegionArguments(p, {self._plan.value(region.name)})"
                self._out.line(f"{self._arguments(region.name)} = {arguments}")
        self._elements(self._syntax.format.elements)
        self._out.flush()
        return self._out

    def _guard_what_cpp_leaves_out(self) -> None:
        syntax = self._syntax
        if not any(isinstance(element, f.AttrDict) for element in syntax.everything):
            others = f"opdef.attr_dict({', '.join(['self', *syntax.shown()])})"
            others = self._entries() if syntax.bindings.has_prop_dict else others
            self._out.line(
                f'p.require(not {others}, "its custom form has no place for attributes")'
            )
        if syntax.infers_results:
            self._out.line(
                'p.require(opdef.has_inferred_types(self), "its result types would change")'
            )

    def _arguments(self, region: str) -> str:
        return self._plan.names.accessor(region).rstrip("_") + "_arguments"

    def _hazards(self, kind: f.HazardKind, offset: int) -> list[model.Hazard]:
        return [h for h in self._syntax.format.hazards if (h.kind, h.offset) == (kind, offset)]

    def _require(self, condition: Expression | str, hazard: model.Hazard) -> None:
        if condition != TRUE:
            self._out.line(f"p.require({condition}, {quote(hazard.message)})")

    def _require_built_type(self, hazard: model.Hazard) -> None:
        field, cpp = self._plan.field(hazard.name or ""), self._plan.cpp
        assert isinstance(field, model.Operand | model.Result)
        step = Derivation(field, None, field.constraint.builder or "")
        if not cpp.why_not(step):
            values, built = self._plan.value(field.name), cpp.derived_type(step)
            self._require(f"opdef.all_have_type({values}, {built})", hazard)

    def _guard(
        self, kind: f.HazardKind, element: f.Element, condition: Expression | str = TRUE
    ) -> None:
        for hazard in self._hazards(kind, element.offset):
            starts = listed_starts(hazard.starts)
            if condition == TRUE:
                self._out.line(f"p.not_followed_by({starts})")
            else:
                with self._out.block(f"if {condition}"):
                    self._out.line(f"p.not_followed_by({starts})")

    def _keep_apart(self, element: f.Element) -> None:
        if self._hazards("run-together", element.offset):
            self._out.line("p.not_joined_to_word()")

    def _elements(self, elements: Sequence[f.Element]) -> None:
        for element in elements:
            self._keep_apart(element)
            match element:
                case f.Literal():
                    self._out.literal(element.text)
                case f.Whitespace(text="\n"):
                    self._out.line("p.print_newline()")
                case f.Whitespace():
                    self._out.whitespace(element.text)
                case f.OptionalGroup():
                    self._group(element)
                case f.OIList():
                    self._oilist(element)
                case f.AttrDict() | f.PropDict():
                    self._dictionary(element)
                    self._out.spacing.after_punctuation = False
                case f.Expansion():
                    with self._out.as_directive():
                        self._elements(element.elements)
                case f.KnownCustom() if f.prints_own_space(element):
                    self._value(element)
                    self._out.spacing.after_punctuation &= element.starts == ("",)
                case _:
                    self._out.before_value()
                    self._value(element)

    def _group(self, group: f.OptionalGroup) -> None:
        condition = expressions.any_of([*map(self._anchors, variables([group.anchor_element]))])
        condition = expressions.negation(condition) if group.inverted else condition
        with self._out.block(f"if {condition}"):
            self._nothing_hidden(group.otherwise)
            self._require_visible_region(group.first)
            self._elements(printed_in_group(self._plan.op, group, group.then))
        otherwise = printed_in_group(self._plan.op, group, group.otherwise)
        guarded = self._hazards("hidden", group.then[0].offset) or self._hazards(
            "ambiguous-absence", group.offset
        )
        if guarded or any(not isinstance(e, f.Whitespace) or e.text for e in otherwise):
            with self._out.block("else"):
                self._nothing_hidden(group.then)
                self._guard("ambiguous-absence", group)
                self._elements(otherwise)
        else:
            self._elements(otherwise)

    def _anchors(self, name: str) -> Expression:
        """A condition: this field makes its group print. In MLIR 19 a stored default does too."""
        field = self._plan.field(name)
        is_optional_attribute = isinstance(field, model.Attribute) and field.optional
        if (
            is_optional_attribute
            and self._plan.scope.mlir_major in behaviours.STORED_DEFAULT_IS_AN_ANCHOR
        ):
            return fill("{0} in self.properties", literal(name))
        return self._plan.is_set(name)

    def _require_visible_region(self, first: f.Element) -> None:
        field = self._plan.field(first.name) if isinstance(first, f.Variable) else None
        if isinstance(field, model.Region) and field.arity == "single":
            self._out.line(f"opdef.require_visible_region(p, self, {self._plan.value(field.name)})")

    def _nothing_hidden(self, branch: Sequence[f.Element]) -> None:
        for hazard in self._hazards("hidden", branch[0].offset) if branch else ():
            self._require(expressions.negation(self._plan.is_set(hazard.name or "")), hazard)

    def _oilist(self, oilist: f.OIList) -> None:
        conditions = [self._plan.any_is_set(variables(c.elements)) for c in oilist.clauses]
        for index, clause in enumerate(oilist.clauses):
            with self._out.block(f"if {conditions[index]}"):
                if oilist.separator:
                    self._separator(oilist.separator, conditions[:index])
                self._keep_apart(clause.keyword)
                self._out.literal(clause.keyword.text)
                self._elements(printed_in_clause(self._plan.op, clause))
        self._guard("ambiguous-absence", oilist)
        self._guard("greedy-list", oilist, expressions.any_of(conditions))

    def _separator(self, separator: f.Literal, earlier_clauses: list[Expression]) -> None:
        if not earlier_clauses:
            self._out.spacing.literal(separator.text)  # Upstream spaces as if it were printed.
            return
        with self._out.block(f"if {expressions.any_of(earlier_clauses)}"):
            self._keep_apart(separator)
            self._out.literal(separator.text)

    def _entries(self) -> str:
        syntax = self._syntax
        is_elsewhere = syntax.bindings.has_prop_dict or syntax.op.strict_properties
        entries = [quote(e.name) for e in syntax.everything if isinstance(e, f.Entry)]
        if is_elsewhere or not (syntax.op.attributes or self._has_sizes()):
            if not entries:
                return "self.attributes"
            return f"opdef.without(self.attributes, {', '.join(entries)})"
        function = "stored_attributes" if syntax.is_stated or entries else "attr_dict"
        return f"opdef.{function}({', '.join(['self', *syntax.shown()])})"

    def _has_sizes(self) -> bool:
        return any(self._plan.op.has_trait(f"AttrSized{k}Segments") for k in ("Operand", "Result"))

    def _dictionary(self, element: f.AttrDict | f.PropDict) -> None:
        for hazard in self._hazards("unreadable", element.offset):
            self._require(FALSE, hazard)
        form = self._syntax.properties_form
        if isinstance(element, f.PropDict) and form == "keyed":
            self._keyed_properties(element)
            return
        if isinstance(element, f.PropDict) and self._syntax.is_stated and form != "cpp":
            shown = tuple_of(self._syntax.shown())
            self._out.line(f"p.print_properties(self.properties, {shown})")
            return
        if isinstance(element, f.PropDict):
            syntax = self._syntax
            print_ = (
                f"{syntax.properties_in_cpp()}.print" if form == "cpp" else "opdef.print_prop_dict"
            )
            call = f"{print_}({', '.join(['p', 'self', *syntax.shown()])})"
            if self._hazards("ambiguous-absence", element.offset):
                self._guard("ambiguous-absence", element, f"not {call}")
            else:
                self._out.line(call)
            return
        suffix = "_with_keyword" if element.with_keyword else ""
        self._out.line(f"p.print_optional_attr_dict{suffix}({self._entries()})")
        self._guard("ambiguous-absence", element, f"not {self._entries()}")

    def _keyed_properties(self, element: f.PropDict) -> None:
        out, keys = self._out, self._syntax.keys()
        valued = [field for field in self._syntax.bindings.left_to_prop_dict if not field.is_unit]
        if keys:
            arguments = ", ".join(["p", "self", *keys])
            with out.block(f"for {'key' if valued else '_'} in opdef.printed_keys({arguments})"):
                for index, field in enumerate(valued):
                    with out.block(f"{'elif' if index else 'if'} key == {quote(field.name)}"):
                        self._keyed_value(element, field)
        is_empty = f"not opdef.any_is_set({', '.join(['self', *keys])})" if keys else TRUE
        self._guard("ambiguous-absence", element, is_empty)

    def _keyed_value(self, element: f.PropDict, field: model.Attribute | model.Property) -> None:
        hazards = [h for h in self._syntax.format.hazards if h.offset == element.offset]
        own = {hazard.kind: hazard for hazard in hazards if hazard.name == field.name}
        if isinstance(field, model.Property):
            kind = self._syntax.property_kind(field, self._plan.class_name)
            self._out.line(f"{kind}.print(p, {self._plan.value(field.name)})")
        else:
            syntax, in_brackets = self._syntax.keyed_value(field)
            if "enum-spelling" in own:
                self._require_readable_case(own["enum-spelling"])
            self._out.write("[" if in_brackets else "")
            self._out.line(syntax.print)
            self._out.write("]" if in_brackets else "")
        if "greedy-list" in own:
            self._out.line('p.not_followed_by(",")')

    def _require_readable_case(self, hazard: model.Hazard) -> None:
        value = f"opdef.decode(self, {quote(hazard.name or '')})"
        self._require(f"{value} not in {tuple_of(map(str, hazard.values))}", hazard)

    def _value(self, element: f.Element) -> None:
        match element:
            case f.Variable():
                self._variable(element)
            case f.Everything():
                self._print_list(element.of.removesuffix("s"), f"self.{element.of}")
                self._list_guards(element, Expression(f"self.{element.of}"))
            case f.TypeOf():
                self._type(element)
            case f.FunctionalType():
                inputs, results = self._type_list(element.inputs), self._type_list(element.results)
                self._out.line(f"p.print_functional_type({inputs}, {results})")
            case f.Custom():
                arguments = ", ".join(["p", "self", *map(self._argument, element.arguments)])
                self._out.line(f"{self._syntax.directive(element)}.print({arguments})")

    def _list_guards(self, element: f.Element, is_set: Expression) -> None:
        self._guard("ambiguous-absence", element, expressions.negation(is_set))
        self._guard("greedy-list", element, is_set)

    def _print_list(self, noun: str, values: str) -> None:
        if noun == "operand":
            self._out.line(f"p.print_operands({values})")
            return
        print_one = f"p.print_{noun}"
        if noun == "region":
            self._require_readable(values)
        if noun == "region" and self._syntax.hides_terminators:
            print_one = "lambda region: opdef.print_region_without_terminator(p, region)"
        self._out.line(f"p.print_comma_separated({values}, {print_one})")

    def _require_readable(self, regions: str) -> None:
        self._out.line(f"opdef.require_readable_regions(p, self, {regions})")

    def _variable(self, element: f.Variable) -> None:
        field, value = self._plan.field(element.name), self._plan.value(element.name)
        if isinstance(field, model.Attribute):
            self._attribute(element, field)
            self._guard("greedy-list", element)
            return
        if isinstance(field, model.Property):
            self._out.line(
                f"{self._syntax.property_kind(field, self._plan.class_name)}.print(p, {value})"
            )
            self._guard("greedy-list", element)
            return
        noun, is_set = type(field).__name__.lower(), self._plan.is_set(field.name)
        for hazard in self._hazards("needed", element.offset):
            self._require(is_set, hazard)
        if noun == "region" and field.arity == "single":
            self._region(element, value)
        elif field.arity == "nested":
            self._out.line(f"opdef.print_groups(p, {value}, p.print_operands)")
        elif field.arity != "single":
            self._print_list(
                noun, f"opdef.as_list({value})" if field.arity == "optional" else value
            )
        else:
            self._out.line(f"p.print_{noun}({value})")
        self._list_guards(element, is_set)

    def _region(self, element: f.Variable, region: str) -> None:
        """A `qualified` region is printed as it is, and nothing is added when it is read."""
        if element.qualified:
            self._out.line(f"opdef.require_no_empty_block(p, {region})")
        else:
            self._require_readable(f"[{region}]")
        if self._syntax.declarers(element.name):
            self._out.line(f"{self._arguments(element.name)}.finish()")
            region += ", print_entry_block_args=False"
        if self._syntax.hides_terminators and not element.qualified:
            self._out.line(f"opdef.print_region_without_terminator(p, {region})")
        else:
            self._out.line(f"p.print_region({region})")

    def _attribute(self, element: f.Variable, field: model.Attribute) -> None:
        name = quote(field.name)
        needed = self._hazards("needed", element.offset)
        if needed:
            self._require(f"{name} in self.properties", needed[0])
        elif field.name in self._plan.unknown_defaults:
            self._out.line(f"p.require({name} in self.properties)")
        for hazard in self._hazards("enum-spelling", element.offset):
            self._require_readable_case(hazard)
        self._out.line(self._syntax.attribute(element, field).print)
        for hazard in self._hazards("unreadable", element.offset):
            self._require(f"opdef.has_no_stripped_form(p, self.properties[{name}])", hazard)

    def _type(self, element: f.TypeOf) -> None:
        subject = element.subject
        if isinstance(subject, f.Variable):
            field, is_set = self._plan.field(subject.name), self._plan.is_set(subject.name)
            arity = getattr(field, "arity", "single")
        else:
            arity, is_set = "variadic", Expression(self._values(subject))
        for hazard in self._hazards("needed", element.offset):
            self._require(is_set, hazard)
        if symbol := self._syntax.stripped_type(element):
            self._out.line(f"opdef.print_type_as(p, {self._types(subject)}, {quote(symbol.name)})")
        elif arity == "single":
            self._out.line(f"p.print_type({self._types(subject)})")
        elif arity == "nested":
            self._out.line(f"opdef.print_groups(p, {self._types(subject)}, p.print_type_list)")
        else:
            self._out.line(f"p.print_type_list({self._type_list(subject)})")
        self._list_guards(element, is_set)

    def _values(self, subject: f.Element) -> str:
        return (
            self._plan.value(subject.name)
            if isinstance(subject, f.Variable)
            else f"self.{getattr(subject, 'of', '')}"
        )

    def _arity(self, subject: f.Element) -> str:
        field = self._plan.field(subject.name) if isinstance(subject, f.Variable) else None
        return getattr(field, "arity", "variadic")

    def _types(self, subject: f.Element) -> str:
        """A type, None or a list, in the shape of the values."""
        values = self._values(subject)
        return f"{values}.type" if self._arity(subject) == "single" else f"_api.type_of({values})"

    def _type_list(self, subject: f.Element) -> str:
        template = {
            "single": "[{}]",
            "optional": "opdef.as_list({})",
            "nested": "opdef.flatten({})",
        }
        return template.get(self._arity(subject), "{}").format(self._types(subject))

    def _argument(self, argument: f.Element) -> str:
        match argument:
            case f.Ref():
                return self._argument(argument.target)
            case f.CppString():
                return quote(argument.text)
            case f.TypeOf():
                return self._types(argument.subject)
            case f.RegionArguments():
                return self._arguments(argument.region)
            case f.ValueOf():
                return self._plan.value(argument.subject.name)
            case f.Entry():
                return f"self.attributes.get({quote(argument.name)})"
            case f.AttrDict() if self._syntax.is_stated:
                return self._entries()
            case f.AttrDict():
                return "ir.all_attributes(self)"
            case f.PropDict():
                return "self.properties"
            case f.Variable() if isinstance(self._plan.field(argument.name), model.Attribute):
                return f"self.properties.get({quote(argument.name)})"
        return self._values(argument)
