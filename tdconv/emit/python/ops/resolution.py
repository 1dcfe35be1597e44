"""The end of an op's parser: the types that the format leaves out, and the op's state."""

from __future__ import annotations

from tdconv.behaviours import ABSENT_OPERAND_IGNORES_ITS_TYPE
from tdconv.emit.python.ops.locals import Locals
from tdconv.emit.python.ops.syntax import OpSyntax
from tdconv.emit.python.scope.omissions import SeveralMissingError, UntranslatableError
from tdconv.emit.python.source.writer import Writer, quote
from tdconv.ods import model
from tdconv.ods.format.bindings import variables
from tdconv.ods.inference import Derivation, Typed, derive_types
from tdconv.ods.model import formats as f

_OPERAND_SIZES = 'state.properties["operandSegmentSizes"]'
_RESULT_SIZES = 'state.properties["resultSegmentSizes"]'


def _spread(arity: str, text: str) -> str:
    return text if arity == "single" else f"*{text}"


class Resolution:
    def __init__(self, syntax: OpSyntax, locals_: Locals, out: Writer) -> None:
        self._locals = locals_
        self._plan = syntax.plan
        self._op = syntax.op
        self._bindings = syntax.bindings
        self._infers_results = syntax.infers_results
        self._out = out
        # A directive with no text gives a type even to an optional operand that is absent.
        self._implied = {
            name
            for element in syntax.everything
            if isinstance(element, f.KnownCustom) and element.starts == ("",)
            for name in variables(element.arguments[:1])
        }
        self._types: dict[str, str] = {}
        cpp = syntax.plan.cpp
        steps = derive_types(self._op, self._bindings.types, lambda step: not cpp.why_not(step))
        self._steps = {step.target.name: step for step in steps}

    def write(self) -> None:
        op, bindings, out = self._op, self._bindings, self._out
        for kind, fields in (("regions", op.regions), ("successors", op.successors)):
            if kind in bindings.all_values:
                out.line(f"state.{kind} = {self._locals.all_values(kind)}")
            elif fields:
                items = (_spread(field.arity, self._locals.value(field.name)) for field in fields)
                out.line(f"state.{kind} = [{', '.join(items)}]")
        if "operands" in bindings.all_values:
            self._resolve(self._locals.all_values("operands"), self._all_operand_types())
        elif "operands" in bindings.all_types:
            self._operands_with_one_type_list()
        elif op.operands:
            self._operands()
        if "results" in bindings.all_types:
            out.line(f"state.result_types = {self._locals.all_types('results')}")
        elif op.results:
            self._results()

    def type_of(self, field: Typed) -> str:
        """The type or types of `field`, writing the statement that works them out if need be."""
        if isinstance(field, model.Attribute):
            return f"_api.type_of(opdef.stored(state, {quote(field.name)}))"
        if field.name not in self._types:
            kind = "operands" if isinstance(field, model.Operand) else "results"
            if kind in self._bindings.all_types:
                all_types = self._locals.all_types(kind)
                text = f"opdef.share_of(cls, {quote(field.name)}, {all_types}, state)"
                text = f"opdef.one_type({text})" if field.arity == "single" else text
            elif field.name in self._bindings.types:
                text = self._locals.type(field.name)
                text = f"opdef.flatten({text})" if field.arity == "nested" else text
            else:
                text = self._derive(self._step(field))
            self._types[field.name] = text
        return self._types[field.name]

    def _step(self, field: model.Operand | model.Result) -> Derivation:
        step = self._steps.get(field.name)
        # A fixed type does not say how many results there are.
        if step and (step.source or field.arity == "single" or isinstance(field, model.Operand)):
            return step
        wanted = derive_types(self._op, self._bindings.types)
        errors = (self._plan.cpp.why_not(s) for s in wanted if s.target.name not in self._steps)
        lacking = [*filter(None, errors)]
        raise SeveralMissingError(
            lacking or [UntranslatableError("a counterpart of inferReturnTypes")]
        )

    def _derive(self, step: Derivation) -> str:
        if step.source is None:
            return self._plan.cpp.derived_type(step)
        source, arity = self.type_of(step.source), getattr(step.source, "arity", None)
        if arity == "optional" and step.cpp != "$_self":
            source = f"opdef.first(opdef.as_list({source}))"
        text = self._plan.cpp.derived_type(step, source)
        if text == source and arity == "single":
            return text
        name = self._locals.type(step.target.name)
        if step.target.arity == "single":
            self._out.line(f"{name} = opdef.one_type({text})")
        else:
            is_one_for_all = arity == "optional" and text == source
            text = f"opdef.first(opdef.as_list({text})) or []" if is_one_for_all else text
            self._out.line(f"{name}: {self._plan.scope.namespace.typing('Any')} = {text}")
        return name

    def _resolve(self, uses: str, types: str) -> None:
        self._out.line(f"state.operands = p.resolve_operands({uses}, {types}, p.name_position)")

    def _all_operand_types(self) -> str:
        if "operands" in self._bindings.all_types:
            return self._locals.all_types("operands")
        each = [self.type_of(operand) for operand in self._op.operands]
        lists = {o.name for o in self._op.operands if o.arity != "single"} & self._bindings.types
        is_shared = len(each) == 1 or (len(set(each)) == 1 and not lists)
        return each[0] if is_shared else f"opdef.flatten([{', '.join(each)}])"

    def _uses(self, operand: model.Operand) -> str:
        name = self._locals.value(operand.name)
        if not operand.sizes_attribute:
            return name
        flat = self._locals.pool.claim(f"{name}_flat")
        sizes = f"state.properties[{quote(operand.sizes_attribute)}]"
        self._out.line(f"{flat}, {sizes} = opdef.concatenate({name})")
        return flat

    def _operands_with_one_type_list(self) -> None:
        lists = [
            f"[{self._uses(operand)}]" if operand.arity == "single" else self._uses(operand)
            for operand in self._op.operands
        ]
        flat = self._locals.pool.claim("operands")
        sizes = _OPERAND_SIZES if self._op.has_trait("AttrSizedOperandSegments") else "_"
        self._out.line(f"{flat}, {sizes} = opdef.concatenate([{', '.join(lists)}])")
        self._resolve(flat, self._locals.all_types("operands"))

    def _resolved(self, operand: model.Operand) -> str:
        uses, types = self._uses(operand), self.type_of(operand)
        if operand.arity == "single":
            return f"p.resolve_operand({uses}, {types})"
        is_lenient = self._plan.scope.mlir_major in ABSENT_OPERAND_IGNORES_ITS_TYPE
        is_lenient |= operand.name in self._implied
        if is_lenient and operand.arity == "optional" and operand.name in self._bindings.types:
            types = f"{types} if {uses} else []"
        return f"p.resolve_operands({uses}, {types}, p.name_position)"

    def _operands(self) -> None:
        resolved = [(operand.arity, self._resolved(operand)) for operand in self._op.operands]
        if self._op.has_trait("AttrSizedOperandSegments"):
            groups = ", ".join(text for _, text in resolved)
            self._out.line(f"state.operands, {_OPERAND_SIZES} = opdef.segments({groups})")
        else:
            self._out.line(f"state.operands = [{', '.join(_spread(*pair) for pair in resolved)}]")

    def _results(self) -> None:
        results, written = self._op.results, self._bindings.types
        if self._infers_results:
            self._out.line("state.result_types = opdef.inferred_types(cls, state)")
        elif self._op.has_trait("AttrSizedResultSegments"):
            groups = f"opdef.result_groups(cls, [{', '.join(map(self.type_of, results))}])"
            self._out.line(f"state.result_types, {_RESULT_SIZES} = {groups}")
        else:
            items = []
            for result in results:
                is_shaped = result.arity == "single" or result.name in written
                text = (
                    self.type_of(result) if is_shaped else f"opdef.as_list({self.type_of(result)})"
                )
                items.append(_spread(result.arity, text))
            self._out.line(f"state.result_types = [{', '.join(items)}]")
