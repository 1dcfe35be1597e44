"""The local variables of an op's parser, and how they become the op once all is read."""

from __future__ import annotations

from tdconv.emit.python.context import UntranslatableError
from tdconv.emit.python.names import Scope
from tdconv.emit.python.op_syntax import OpSyntax
from tdconv.emit.python.writer import Writer, quote
from tdconv.ods import model
from tdconv.ods.inference import Derivation, derive_types
from tdconv.ods.model import formats as f

_ITEM_TYPES = {
    model.Operand: "ir.UnresolvedOperand",
    model.Region: "ir.Region",
    model.Successor: "ir.Block",
}


class Locals:
    """A value or type is held alone if there is always one, and otherwise in a list."""

    def __init__(self, syntax: OpSyntax) -> None:
        self._syntax = syntax
        self._op = syntax.op
        self._bindings = syntax.bindings
        self.scope = Scope(["p", "cls", "state", "t", "x", "keyword", "parsed", "ir", "opdef"])
        self._names: dict[tuple[str, str], str] = {}

    def _local(self, subject: f.Element | str, suffix: str) -> str:
        if isinstance(subject, f.Everything):
            key, wanted = (
                f"all {subject.of}",
                subject.of.removesuffix("s") + "_types" if suffix else subject.of,
            )
        else:
            key = subject if isinstance(subject, str) else getattr(subject, "name", "")
            many = self.arity(subject) != "single"
            wanted = (
                self._syntax.plan.names.accessor(key).rstrip("_")
                + suffix
                + "s" * (many and bool(suffix))
            )
            wanted = self._syntax.plan.names.accessor(key) if not suffix else wanted
        if (key, suffix) not in self._names:
            self._names[key, suffix] = self.scope.claim(wanted)
        return self._names[key, suffix]

    def value(self, subject: f.Element | str) -> str:
        return self._local(subject, "")

    def type(self, subject: f.Element | str) -> str:
        return self._local(subject, "_type")

    def arity(self, subject: f.Element | str) -> str:
        name = subject if isinstance(subject, str) else getattr(subject, "name", None)
        return getattr(self._op.field(name or ""), "arity", "single") if name else "variadic"

    def declare(self, out: Writer, elements: tuple[f.Element, ...]) -> None:
        """Starts off empty whatever an optional part of the format binds."""
        optional = [e for e in elements if isinstance(e, f.OptionalGroup | f.OIList)]
        inner = list(f.walk(optional))
        typed = [
            c for e in inner if isinstance(e, f.TypeOf | f.FunctionalType) for c in f.children(e)
        ]
        for element in inner:
            field = self._op.field(element.name) if isinstance(element, f.Variable) else None
            if any(element is subject for subject in typed):
                self._declare(out, self.type(element), "ir.Type", self.arity(element))
            elif isinstance(field, model.Region) and field.arity == "single":
                out.line(f"{self.value(element)} = ir.Region()")
            elif field and type(field) in _ITEM_TYPES:
                self._declare(
                    out, self.value(element), _ITEM_TYPES[type(field)], self.arity(element)
                )

    def _declare(self, out: Writer, name: str, item: str, arity: str) -> None:
        context = self._syntax.context
        list_of = (context.builtin("list") + "[{}]").format
        if arity == "single":
            out.line(f"{name}: {context.typing('Any')} = None")
        else:
            out.line(f"{name}: {list_of(list_of(item) if arity == 'nested' else item)} = []")

    def finish(self, out: Writer) -> None:
        for kind, fields in (("regions", self._op.regions), ("successors", self._op.successors)):
            if kind in self._bindings.all_values:
                out.line(f"state.{kind} = {self.value(f.Everything(kind, offset=0))}")  # type: ignore[arg-type]
            elif fields:
                items = ("*" * (x.arity != "single") + self.value(x.name) for x in fields)
                out.line(f"state.{kind} = [{', '.join(items)}]")
        _Resolver(self, self._syntax, out).write()


class _Resolver:
    """Works out the types that the format leaves out, and gives each value its own."""

    def __init__(self, locals_: Locals, syntax: OpSyntax, out: Writer) -> None:
        self._locals = locals_
        self._plan = syntax.plan
        self._op = syntax.op
        self._bindings = syntax.bindings
        self._out = out
        self._types: dict[str, str] = {}
        self._uses: dict[str, str] = {}
        tools = syntax.plan.tools
        steps = derive_types(self._op, self._bindings.types, lambda step: not tools.why_not(step))
        self._steps = {step.target.name: step for step in steps}

    def write(self) -> None:
        if self._op.operands or {"operands"} & self._bindings.all_values & self._bindings.all_types:
            self._operands()
        if self._op.results or "results" in self._bindings.all_types:
            self._results()

    def _all_types(self, of: str) -> str:
        return self._locals.type(
            f.Everything("operands" if of == "operands" else "results", offset=0)
        )

    def _type(self, field: model.Operand | model.Result | model.Attribute) -> str:
        """The type or types of `field`, writing the statement that works them out if need be."""
        if isinstance(field, model.Attribute):
            return f"_api.type_of(opdef.stored(state, {quote(field.name)}))"
        if field.name not in self._types:
            kind = "operands" if isinstance(field, model.Operand) else "results"
            if kind in self._bindings.all_types:
                text = f"opdef.share_of(cls, {quote(field.name)}, {self._all_types(kind)}, state)"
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
        if step and (step.source or field.arity == "single" or isinstance(field, model.Operand)):
            return step
        errors = map(self._plan.tools.why_not, derive_types(self._op, self._bindings.types))
        raise next(filter(None, errors), UntranslatableError("a counterpart of inferReturnTypes"))

    def _derive(self, step: Derivation) -> str:
        if step.source is None:
            return self._plan.tools.derived_type(step)
        source, arity = self._type(step.source), getattr(step.source, "arity", "single")
        if arity == "optional":
            source = f"opdef.first(opdef.as_list({source}))"
        text = self._plan.tools.derived_type(step, source)
        if text == source and arity == "single" and not isinstance(step.source, model.Attribute):
            return text
        if step.target.arity == "single":
            text = f"opdef.one_type({text})"
        elif arity == "optional" and text == source:
            text = f"{text} or []"
        name = self._locals.type(step.target.name)
        self._out.line(
            f"{name}: {self._plan.context.typing('Any')} = {text}"
            if step.target.arity != "single"
            else f"{name} = {text}"
        )
        return name

    def _use(self, operand: model.Operand) -> str:
        name = self._locals.value(operand.name)
        if operand.sizes_attribute:
            flat = self._locals.scope.claim(f"{name}_flat")
            self._out.line(
                f"{flat}, state.properties[{quote(operand.sizes_attribute)}] = opdef.concatenate({name})"
            )
            return flat
        return name

    def _operands(self) -> None:
        operands, out = self._op.operands, self._out
        sizes = (
            'state.properties["operandSegmentSizes"]'
            if self._op.has_trait("AttrSizedOperandSegments")
            else ""
        )
        all_types = "operands" in self._bindings.all_types
        if "operands" in self._bindings.all_values:
            uses = self._locals.value(f.Everything("operands", offset=0))
            each = [] if all_types else [self._type(operand) for operand in operands]
            types = (
                self._all_types("operands")
                if all_types
                else each[0]
                if len(set(each)) == 1
                and (
                    len(each) == 1
                    or not self._bindings.types & {o.name for o in operands if o.arity != "single"}
                )
                else f"opdef.flatten([{', '.join(each)}])"
            )
            out.line(f"state.operands = p.resolve_operands({uses}, {types}, p.name_position)")
            return
        uses_of = {operand.name: self._use(operand) for operand in operands}
        if all_types:
            lists = ", ".join(
                f"[{uses_of[o.name]}]" if o.arity == "single" else uses_of[o.name] for o in operands
            )
            flat = self._locals.scope.claim("operands")
            out.line(f"{flat}, {sizes or '_'} = opdef.concatenate([{lists}])")
            out.line(
                f"state.operands = p.resolve_operands({flat}, {self._all_types('operands')}, p.name_position)"
            )
            return
        resolved = [
            f"p.resolve_operand({uses_of[o.name]}, {self._type(o)})"
            if o.arity == "single"
            else f"p.resolve_operands({uses_of[o.name]}, {self._type(o)}, p.name_position)"
            for o in operands
        ]
        if sizes:
            out.line(f"state.operands, {sizes} = opdef.segments({', '.join(resolved)})")
        else:
            starred = (
                "*" * (o.arity != "single") + text
                for o, text in zip(operands, resolved, strict=True)
            )
            out.line(f"state.operands = [{', '.join(starred)}]")

    def _results(self) -> None:
        results, out = self._op.results, self._out
        written = any(result.name in self._bindings.types for result in results)
        if "results" in self._bindings.all_types:
            out.line(f"state.result_types = {self._all_types('results')}")
        elif not written and self._plan.counterpart_defines("infer_result_types"):
            out.line("state.result_types = opdef.inferred_types(cls, state)")
        elif self._op.has_trait("AttrSizedResultSegments"):
            groups = ", ".join(self._type(result) for result in results)
            out.line(
                f'state.result_types, state.properties["resultSegmentSizes"] = opdef.result_groups(cls, [{groups}])'
            )
        else:
            items = []
            for result in results:
                text = self._type(result)
                is_list = result.name in self._bindings.types
                items.append(
                    text
                    if result.arity == "single"
                    else f"*{text}"
                    if is_list
                    else f"*opdef.as_list({text})"
                )
            out.line(f"state.result_types = [{', '.join(items)}]")
