"""An op's class and its builder function."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tdconv import behaviours
from tdconv.emit.mlir import hints
from tdconv.emit.mlir.accessors import accessors, adaptor_accessors
from tdconv.emit.mlir.inference import ResultSource, infers_in_cpp
from tdconv.emit.mlir.layout import OpLayout, Slot
from tdconv.emit.mlir.properties import property_text
from tdconv.emit.mlir.text import bracketed, docstring, indent, separated, string
from tdconv.ods.model import (
    AnyField,
    Attribute,
    AttributeConstraint,
    Dialect,
    Operand,
    Property,
    Result,
    Successor,
)

_SEGMENT_CODES = {"single": "1", "optional": "0", "variadic": "-1", "nested": "-1"}
_COMMON_HINTS = {
    "results": "_ods_Sequence[_ods_ir.Type]",
    "loc": "_ods_ir.Location",
    "ip": "_ods_ir.InsertionPoint",
}


class OpWriter:
    def __init__(self, layout: OpLayout, dialect: Dialect, hints: hints.Hints) -> None:
        self._layout = layout
        self._op = layout.op
        self._dialect = dialect
        self._hints = hints

    def op_class(self) -> list[str]:
        op, layout = self._op, self._layout
        members = [
            docstring(op.summary, op.description) or docstring(f"The op `{op.name}`."),
            list(self._constants()),
            self._constructor(),
            self._build(),
            *accessors(layout, self._hints),
        ]
        return [
            "@_ods_cext.register_operation(_Dialect)",
            f"class {layout.class_name}(_ods_ir.OpView):",
            *indent(separated(members)),
        ]

    def adaptor_class(self) -> list[str]:
        """The view of an op's operands and attributes that conversion patterns get."""
        op, layout = self._op, self._layout
        if layout.adaptor_name is None:
            return []
        members = [
            docstring(f"The operands and attributes of `{op.name}`, apart from an op."),
            [f"OPERATION_NAME = {string(op.name)}"],
            *adaptor_accessors(layout, self._hints),
        ]
        return [
            f"@_ods_cext.register_op_adaptor({layout.class_name})",
            f"class {layout.adaptor_name}(_ods_ir.OpAdaptor):",
            *indent(separated(members)),
        ]

    def builder(self) -> list[str]:
        layout = self._layout
        opening, closing, hint = self._returned()
        arguments = [f"{slot.name}={slot.snake_name}" for slot in layout.slots]
        body = [
            *docstring(self._op.summary, f"Builds `{self._op.name}`; see `{layout.class_name}`."),
            *bracketed(f"return {opening}{layout.class_name}(", arguments, f"){closing}", 1),
        ]
        parameters = self._declared(layout.slots, [slot.snake_name for slot in layout.slots])
        return [
            *bracketed(f"def {layout.builder_name}(", parameters, f") -> {hint}:"),
            *indent(body),
        ]

    def _returned(self) -> tuple[str, str, str]:
        """What goes before and after the constructor's call in the builder, and the hint."""
        results, major, own = self._op.results, self._layout.major, self._layout.class_name
        by_count = "_ods_results_or_op(", ")"
        if any(result.arity != "single" for result in results):
            gives_view = major in behaviours.BINDINGS_HAVE_A_RESULTS_KEYWORD
            otherwise = own if gives_view else "_ods_ir.Operation"
            hint = f"_ods_ir.OpResult | _ods_Sequence[_ods_ir.OpResult] | {otherwise}"
            return *by_count, hint
        if len(results) == 1:
            return "", ".result", self._hints.holding("OpResult", results[0])
        if major not in behaviours.BINDINGS_TAKE_OPS:
            return *by_count, "list[_ods_ir.OpResult]" if results else "_ods_ir.Operation"
        return ("", ".results", "_ods_ir.OpResultList") if results else ("", "", own)

    def _is_segmented(self, kind: str) -> bool:
        return self._op.has_trait(f"AttrSized{kind}Segments")

    def _constants(self) -> Iterator[str]:
        op = self._op
        yield f"OPERATION_NAME = {string(op.name)}"
        for kind, fields in (("Operand", op.operands), ("Result", op.results)):
            if self._is_segmented(kind):
                codes = ", ".join(_SEGMENT_CODES[field.arity] for field in fields)
                yield f"_ODS_{kind.upper()}_SEGMENTS = [{codes}]"
        fixed = sum(region.arity == "single" for region in op.regions)
        yield f"_ODS_REGIONS = ({fixed}, {fixed == len(op.regions)})"

    def _declared(
        self, slots: Sequence[Slot], names: Sequence[str], *, in_build: bool = False
    ) -> list[str]:
        positional, keywords = [], []
        for slot, name in zip(slots, names, strict=True):
            hint = self._hints.field(slot.field) if slot.field else _COMMON_HINTS[slot.name]
            if in_build and slot.field and slot.field.name in self._layout.mixed:
                hint = "_ods_Sequence[int | _ods_Operand]"
            elif in_build and slot.field and slot.field.name in self._layout.nested:
                hint = "_ods_Sequence[_ods_Operands]"
            if slot.is_keyword:
                keywords.append(f"{name}: {hints.optional(hint)} = None")
            else:
                positional.append(f"{name}: {hint}")
        return [*positional, "*", *keywords]

    def _constructor(self) -> list[str]:
        slots = self._layout.slots
        parameters = ["self", *self._declared(slots, [slot.name for slot in slots])]
        arguments = ["self", *self._creation_arguments(), "loc=loc", "ip=ip"]
        body = bracketed("_ods_create(", arguments, ")", 2)
        if self._op.properties:
            texts = [self._property(each) for each in self._op.properties]
            arguments.insert(1, "\n".join(bracketed("{", texts, "}", 3)))
            body = bracketed("_ods_create_with_properties(", arguments, ")", 2)
        return [*bracketed("def __init__(", parameters, ") -> None:", 1), *indent(body)]

    def _creation_arguments(self) -> Iterator[str]:
        op, layout = self._op, self._layout
        groups = (
            ("operands=[", [self._operand(operand) for operand in op.operands], "]"),
            ("attributes={", [self._attribute(attribute) for attribute in op.attributes], "}"),
            ("successors=[", [self._spread(successor) for successor in op.successors], "]"),
        )
        yield "\n".join(self._results())
        yield from ("\n".join(bracketed(*group, 3)) for group in groups if group[1])
        for index, region in enumerate(op.regions):
            if region.arity != "single":
                yield f"regions={index} + {layout.slot(region.name).name}"

    def _results(self) -> list[str]:
        op, source = self._op, self._layout.result_source
        if source is ResultSource.CALLER:
            spread = self._spread if not self._is_segmented("Result") else self._name
            return bracketed("results=[", [spread(result) for result in op.results], "]", 3)
        has_keyword = self._layout.major in behaviours.BINDINGS_HAVE_A_RESULTS_KEYWORD
        if source is ResultSource.INTERFACE or (infers_in_cpp(op) and not has_keyword):
            return ["results=results" if has_keyword else "results=None"]
        find = "_ods_first_operand_type"
        if source is ResultSource.FIRST_ATTRIBUTE:
            find = "_ods_first_attribute_type"
        derived = f"[{', '.join([find] * len(op.results))}]"
        return [f"results={derived}{' if results is None else results' if has_keyword else ''}"]

    def _name(self, field: AnyField) -> str:
        return self._layout.slot(field.name).name

    def _spread(self, field: Operand | Result | Successor) -> str:
        name = self._name(field)
        if field.arity == "optional":
            return f"*_ods_optional({name})"
        return name if field.arity == "single" else f"*{name}"

    def _operand(self, operand: Operand) -> str:
        name = self._name(operand)
        needs_value = self._layout.major not in behaviours.BINDINGS_TAKE_OPS
        is_segmented = self._is_segmented("Operand")
        if operand.arity == "single":
            return f"_ods_value({name})" if needs_value else name
        if operand.arity != "optional":
            return f"_ods_values({name})" if is_segmented else f"*_ods_values({name})"
        if not needs_value:
            return name if is_segmented else self._spread(operand)
        values = f"_ods_values(_ods_optional({name}))"
        return f"_ods_first({values})" if is_segmented else f"*{values}"

    def _attribute(self, attribute: Attribute) -> str:
        name, key, constraint = self._name(attribute), string(attribute.name), attribute.constraint
        if attribute.is_unit:
            return f"{key}: _ods_unit({name}, loc)"
        own = [constraint.definition or constraint.enum] if constraint.enum else []
        known_as = (*own, *self._qualified_builders(constraint), *constraint.record_names)
        builders = "".join(f", {string(each)}" for each in known_as)
        value = f"_ods_required({name}, {key})" if attribute.required else name
        return f"{key}: _ods_attribute({value}, loc{builders})"

    def _qualified_builders(self, constraint: AttributeConstraint) -> list[str]:
        """The names that a dialect's attribute may have among the builders, such as `gpu.X`."""
        dialect, definition = self._dialect, constraint.definition
        if not definition or self._layout.major not in behaviours.BINDINGS_QUALIFY_BUILDERS:
            return []
        is_own = any(each.cpp_name == definition for each in dialect.attributes)
        owners = [dialect.name] if is_own else dialect.dependencies
        by_namespace = [name for name in owners if f"::{name}::" in f"::{definition.lower()}"]
        return [f"{name}.{r}" for name in by_namespace or owners for r in constraint.record_names]

    def _property(self, field: Property) -> str:
        text = property_text(self._name(field), field, self._dialect)
        return f"{string(field.name)}: {text}"

    def _build(self) -> list[str]:
        layout = self._layout
        slots = layout.build_slots()
        if not slots:
            return []
        values = {slot.name: slot.snake_name for slot in slots}
        for dynamic, mixed in layout.mixed.items():
            own = layout.slot(dynamic).name
            values[layout.slot(mixed.static).name] = f"_ods_static_part({values[own]})"
            values[own] = f"_ods_dynamic_part({values[own]})"
        for operand in layout.nested.values():
            own, sizes = self._name(operand), layout.slot(operand.sizes_attribute or "")
            values[sizes.name] = f"_ods_group_sizes({values[own]})"
            values[own] = f"_ods_flatten({values[own]})"
        arguments = ["self", *(f"{slot.name}={values[slot.name]}" for slot in layout.slots)]
        cls = "_ods_cls" if "cls" in (slot.snake_name for slot in slots) else "cls"
        body = [
            '"""Like the constructor, but with mixed and nested lists in place of their parts."""',
            f"self = {cls}.__new__({cls})  # A subclass may have a constructor of its own.",
            *bracketed(f"{layout.class_name}.__init__(", arguments, ")", 2),
            "return self",
        ]
        parameters = self._declared(slots, [slot.snake_name for slot in slots], in_build=True)
        opening, closing = f"def {layout.extra_name('build')}(", f") -> {layout.class_name}:"
        header = bracketed(opening, [cls, *parameters], closing, 1)
        return ["@_ods_classmethod", *header, *indent(body)]
