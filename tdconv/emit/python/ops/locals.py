"""The local variables of an op's parser."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tdconv.emit.python.ops.plan import OpPlan
from tdconv.emit.python.scope.names import NamePool
from tdconv.emit.python.source.writer import Writer
from tdconv.ods import model
from tdconv.ods.model import formats as f

_ITEM_TYPES: dict[type, str] = {
    model.Operand: "ir.UnresolvedOperand",
    model.Region: "ir.Region",
    model.Successor: "ir.Block",
}

#: A field by its name, or an element of the format that stands for one or for all of a kind.
Subject = str | f.Element


class Locals:
    """A value or type is held alone if there is always one, and otherwise in a list."""

    def __init__(self, plan: OpPlan) -> None:
        self._plan = plan
        self.pool = NamePool(["p", "cls", "state", "t", "x", "keyword", "parsed", "ir", "opdef"])
        self._names: dict[tuple[str, bool], str] = {}

    def _claim(self, key: str, wanted: str, *, is_type: bool) -> str:
        if (key, is_type) not in self._names:
            self._names[key, is_type] = self.pool.claim(wanted)
        return self._names[key, is_type]

    def all_values(self, kind: str) -> str:
        return self._claim(f"all {kind}", kind, is_type=False)

    def all_types(self, kind: str) -> str:
        return self._claim(f"all {kind}", kind.removesuffix("s") + "_types", is_type=True)

    def value(self, subject: Subject) -> str:
        if isinstance(subject, f.Everything):
            return self.all_values(subject.of)
        name = _name(subject)
        return self._claim(name, self._plan.names.accessor(name), is_type=False)

    def type(self, subject: Subject) -> str:
        if isinstance(subject, f.Everything):
            return self.all_types(subject.of)
        name = _name(subject)
        suffix = "_type" if self.arity(subject) == "single" else "_types"
        return self._claim(name, self._plan.names.accessor(name).rstrip("_") + suffix, is_type=True)

    def arguments(self, element: f.RegionArguments) -> str:
        """Each directive that reads arguments of a region keeps its own."""
        wanted = self._plan.names.accessor(element.region).rstrip("_") + "_arguments"
        return self._claim(f"arguments at {element.offset}", wanted, is_type=False)

    def arity(self, subject: Subject) -> str:
        if isinstance(subject, f.Everything):
            return "variadic"
        return getattr(self._plan.field(_name(subject)), "arity", "single")

    def declare(self, out: Writer, elements: tuple[f.Element, ...]) -> None:
        """Starts off empty whatever an optional part of the format binds."""
        inner = list(f.walk(_optional_parts(elements)))
        types = [e for e in inner if isinstance(e, f.TypeOf | f.FunctionalType)]
        subjects = {subject for element in types for subject in f.children(element)}
        for element in inner:
            field = self._plan.field(element.name) if isinstance(element, f.Variable) else None
            if isinstance(element, f.RegionArguments):
                out.line(self._empty(self.arguments(element), "ir.Argument", "variadic"))
            elif element in subjects:
                out.line(self._empty(self.type(element), "ir.Type", self.arity(element)))
            elif isinstance(field, model.Region) and field.arity == "single":
                out.line(f"{self.value(element)} = ir.Region()")
            elif item := _ITEM_TYPES.get(type(field)):
                out.line(self._empty(self.value(element), item, self.arity(element)))

    def _empty(self, name: str, item: str, arity: str) -> str:
        scope = self._plan.scope
        if arity == "single":
            return f"{name}: {scope.namespace.typing('Any')} = None"
        list_of = (scope.namespace.builtin("list") + "[{}]").format
        return f"{name}: {list_of(list_of(item) if arity == 'nested' else item)} = []"


def _optional_parts(elements: Iterable[f.Element]) -> Iterator[f.Element]:
    for element in elements:
        if isinstance(element, f.Expansion):
            yield from _optional_parts(element.elements)
        elif isinstance(element, f.OptionalGroup | f.OIList):
            yield element


def _name(subject: Subject) -> str:
    return subject.name if isinstance(subject, f.Variable) else str(subject)
