"""An op's `__init__`, and the function that builds it and gives its results."""

from __future__ import annotations

from tdconv.emit.python.ops.plan import OpPlan
from tdconv.emit.python.ops.signatures import BuilderParameter, builder_parameters, result_keyword
from tdconv.emit.python.scope.names import NamePool
from tdconv.emit.python.source.writer import Writer, quote, tuple_of
from tdconv.ods import model
from tdconv.ods.inference import derive_types

_NO_TYPES = "()"


class Builder:
    def __init__(self, plan: OpPlan) -> None:
        self._plan = plan
        self._op = plan.op
        self._scope = plan.scope
        self._parameters = builder_parameters(plan.op)
        self._keyword = result_keyword(plan.op)
        self._declarations = self._declare_all()

    def _sequence(self, item: str) -> str:
        return f"{self._scope.namespace.typing('Sequence')}[{item}]"

    def _annotation(self, parameter: BuilderParameter) -> str:
        field, values = parameter.field, self._plan.cpp.values
        if parameter.mixed:
            return self._sequence(f"{self._scope.namespace.builtin('int')} | opdef.Input")
        if isinstance(field, model.Region):
            return self._scope.namespace.builtin("int")
        if isinstance(field, model.Attribute | model.Property):
            if field.is_unit and isinstance(field, model.Attribute):
                return self._scope.namespace.builtin("bool")
            value = (
                values.of_attribute(field.constraint)
                if isinstance(field, model.Attribute)
                else values.of_property(field.constraint)
            )
            first = [] if value.is_attribute else [value.annotation]
            return " | ".join([*first, *value.also, "ir.Attribute"])
        item = "ir.Block" if isinstance(field, model.Successor) else "opdef.Input"
        item = self._sequence(item) if field.arity == "nested" else item
        return self._sequence(item) if field.arity in ("variadic", "nested") else item

    def _declare(self, parameter: BuilderParameter) -> str:
        declared, field = f"{parameter.name}: {self._annotation(parameter)}", parameter.field
        if parameter.required:
            return declared
        if parameter.positional:
            return f"{declared} = ()"
        if isinstance(field, model.Region):
            return f"{declared} = 0"
        is_flag = isinstance(field, model.Attribute) and field.is_unit
        return f"{declared} = False" if is_flag else f"{declared} | None = None"

    def _declare_all(self) -> list[str]:
        declared = [self._declare(p) for p in self._parameters if p.positional]
        declared += ["*", *(self._declare(p) for p in self._parameters if not p.positional)]
        if self._keyword:
            types = "ir.Type" if self._keyword == "result_type" else self._sequence("ir.Type")
            if self._op.has_trait("AttrSizedResultSegments") and self._keyword == "result_types":
                types = self._sequence(f"ir.Type | {types} | None")
            default = " | None = None" if self.may_infer() else ""
            declared.append(f"{self._keyword}: {types}{default}")
        return [*declared, "loc: ir.Location | None = None", "ip: ir.InsertionPoint | None = None"]

    def may_infer(self) -> bool:
        """Whether a call without result types can succeed."""
        op = self._op
        if all(result.arity != "single" for result in op.results):
            return True
        if self._plan.counterpart_defines("infer_result_types"):
            return True
        return self._derive({operand.name: operand.name for operand in op.operands}) is not None

    def write_function(self, out: Writer) -> None:
        op, class_name = self._op, self._plan.class_name
        arguments = [p.name if p.positional else f"{p.name}={p.name}" for p in self._parameters]
        arguments += [f"{name}={name}" for name in filter(None, [self._keyword, "loc", "ip"])]
        call = f"{class_name}({', '.join(arguments)})"
        if not op.results:
            returned, value = class_name, call
        elif any(result.arity != "single" for result in op.results):
            returned, value = self._scope.namespace.typing("Any"), f"opdef.results_of({call})"
        elif len(op.results) == 1:
            returned, value = "ir.OpResult", f"{call}.result"
        else:
            returned, value = self._sequence("ir.OpResult"), f"{call}.results"
        name = self._scope.names.builders[op.name]
        out.line(f"@opdef.builds({class_name})")
        with out.function(name, self._declarations, returned):
            out.docstring(
                f"Build `{op.name}`" + (f": {op.summary.strip()}" if op.summary.strip() else ".")
            )
            out.line(f"return {value}")

    def write_constructor(self, out: Writer) -> None:
        with out.function("__init__", ["self", *self._declarations], "None"):
            pool = NamePool(parameter.name for parameter in self._parameters)
            groups, entries = self._parts(out, pool)
            operands = self._operands(out, groups, entries, pool)
            properties = self._properties(out, entries)
            types = self._result_types(out, groups, operands, properties)
            successors = tuple_of(
                ("*" if p.field.arity == "variadic" else "") + p.name
                for p in self._parameters
                if isinstance(p.field, model.Successor)
            )
            counts = [p.name for p in self._parameters if isinstance(p.field, model.Region)]
            fixed = len(self._op.regions) - len(counts)
            regions = " + ".join(([str(fixed)] if fixed or not counts else []) + counts)
            parts = [operands, types, properties, successors, regions, "loc", "ip"]
            out.listed("super().__init__(", parts, ")")
            if self._plan.counterpart_defines("_add_implied"):
                out.line("opdef.complete(self)")

    def _parts(self, out: Writer, pool: NamePool) -> tuple[dict[str, str], dict[str, str]]:
        """The expression for each operand, and for each entry of the properties."""
        groups, entries = {}, {}
        for parameter in self._parameters:
            field, name = parameter.field, parameter.name
            accessor = f"{self._plan.class_name}.{name}"
            if isinstance(field, model.Attribute | model.Property):
                entries[field.name] = f"{accessor}.encode({name})"
            elif isinstance(field, model.Operand):
                groups[field.name] = name
                partner = parameter.mixed.static if parameter.mixed else field.sizes_attribute
                if partner:
                    groups[field.name] = pool.claim(f"{name}_values")
                    entries[partner] = pool.claim(
                        f"{name}_{'static' if parameter.mixed else 'sizes'}"
                    )
                    split = (
                        f"{accessor}.encode({name})"
                        if parameter.mixed
                        else f"opdef.segments(*{name})"
                    )
                    out.line(f"{groups[field.name]}, {entries[partner]} = {split}")
        return groups, entries

    def _operands(
        self, out: Writer, groups: dict[str, str], entries: dict[str, str], pool: NamePool
    ) -> str:
        ordered = ", ".join(groups[operand.name] for operand in self._op.operands)
        if self._op.has_trait("AttrSizedOperandSegments"):
            entries["operandSegmentSizes"] = pool.claim("segment_sizes")
            joined = f"opdef.concatenate(opdef.grouped({self._plan.class_name}, {ordered}))"
            out.line(f"operands, {entries['operandSegmentSizes']} = {joined}")
        elif any(operand.arity != "single" for operand in self._op.operands):
            out.line(f"operands = opdef.flat_operands({self._plan.class_name}, {ordered})")
        else:
            return tuple_of(groups.values())
        return "operands"

    def _properties(self, out: Writer, entries: dict[str, str]) -> str:
        if not entries and not self._op.has_trait("AttrSizedResultSegments"):
            return "{}"
        literal = (
            "{" + ", ".join(f"{quote(name)}: {value}" for name, value in entries.items()) + "}"
        )
        may_lack = self._plan.unknown_defaults or any(a.optional for a in self._op.attributes)
        out.line(
            f"properties = opdef.present({literal})"
            if may_lack or not entries
            else f"properties = {literal}"
        )
        return "properties"

    def _result_types(
        self, out: Writer, groups: dict[str, str], operands: str, properties: str
    ) -> str:
        op, keyword = self._op, self._keyword
        if keyword is None:
            return "()"
        derived = (
            None if self._plan.counterpart_defines("infer_result_types") else self._derive(groups)
        )
        values = operands if operands in ("operands", "()") else f"opdef.operands({operands})"
        inferred = f"self.infer_result_types(ir.OperationState({values}, (), {properties}))"
        if op.has_trait("AttrSizedResultSegments"):
            return self._result_segments(out, derived, inferred)
        if derived and keyword == "result_type" and op.results[0].arity == "single":
            return f"(result_type or {derived[0]},)"
        if derived:
            pairs = zip(op.results, derived, strict=True)
            inferred = (
                "["
                + ", ".join(
                    t if r.arity == "single" else f"*{t}" for r, t in pairs if t != _NO_TYPES
                )
                + "]"
            )
        if keyword == "result_type":
            out.line(f"result_types = [result_type] if result_type else {inferred}")
        else:
            with out.block("if result_types is None"):
                out.line(f"result_types = {inferred}")
        return "result_types"

    def _result_segments(self, out: Writer, derived: list[str] | None, inferred: str) -> str:
        given = "[result_type]" if self._keyword == "result_type" else "result_types"
        if given == "result_types":
            with out.block("if result_types is None"):
                out.line(
                    f"result_types = [{', '.join(derived)}]"
                    if derived
                    else f"result_types = {inferred}"
                )
        groups = f"opdef.result_groups({self._plan.class_name}, {given})"
        out.line(f'results, properties["resultSegmentSizes"] = {groups}')
        return "results"

    def _derive(self, groups: dict[str, str]) -> list[str] | None:
        """The type, or the list of types, of each result; None if some cannot be had."""
        op, cpp = self._op, self._plan.cpp
        types = {name: f"_api.type_of({group})" for name, group in groups.items()}
        types |= {a.name: f"_api.type_of(properties.get({quote(a.name)}))" for a in op.attributes}
        if op.has_trait("FirstAttrDerivedResultType") and op.attributes:
            given = f"_api.type_given_by(properties.get({quote(op.attributes[0].name)}))"
            return [
                f"opdef.one_type({given})" if r.arity == "single" else _NO_TYPES for r in op.results
            ]
        results = {result.name: _NO_TYPES for result in op.results if result.arity != "single"}
        for step in derive_types(op, groups, lambda step: not cpp.why_not(step)):
            text = cpp.derived_type(step, types[step.source.name] if step.source else "")
            types[step.target.name] = text
            from_one = step.source is None or getattr(step.source, "arity", "single") == "single"
            is_plain = step.source is None or (isinstance(step.source, model.Operand) and from_one)
            if step.target.arity == "single":
                is_sure = is_plain and (step.source is None or cpp.is_copy(step))
                results[step.target.name] = text if is_sure else f"opdef.one_type({text})"
            elif step.source and (
                not from_one or (step.cpp != "$_self" and step.target.arity == "variadic")
            ):
                results[step.target.name] = f"opdef.as_list({text})"
        if len(results) == len(op.results):
            return [results[result.name] for result in op.results]
        self._note_missing_inference(groups)
        return None

    def _note_missing_inference(self, groups: dict[str, str]) -> None:
        op = self._op
        for step in derive_types(op, groups):
            if error := self._plan.cpp.why_not(step):
                self._scope.omissions.add("inference", op.name, error)
                return
        if op.has_trait("InferTypeOpInterface"):
            self._scope.omissions.add("inference", op.name, "a counterpart of inferReturnTypes")
