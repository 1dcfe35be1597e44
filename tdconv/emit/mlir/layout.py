"""The Python names and parameters of a dialect's ops, which every part of the output shares."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tdconv import behaviours
from tdconv.emit.mlir import names
from tdconv.emit.mlir.inference import ResultSource, result_source
from tdconv.ods.model import AnyField, Attribute, MixedList, Op, Operand, Region, Result


class Slot(NamedTuple):
    """A parameter: `name` in the constructor and `snake_name` in the builder function.

    It has no `field` if it is `results`, `loc` or `ip`. Each keyword-only one defaults to None.
    """

    name: str
    snake_name: str
    is_keyword: bool
    field: AnyField | None = None


class OpLayout:
    def __init__(self, op: Op, class_name: str, builder_name: str, major: int) -> None:
        self.op = op
        self.class_name = class_name
        self.builder_name = builder_name
        self.major = major
        self.adaptor_name: str | None = None
        self.result_source = result_source(op)
        wanted = [_field_name(op, field) for field in op.fields]
        written = [field.name for field in op.fields]
        #: By the name of a field: that of its accessor and of its parameter.
        self.names = dict(zip(written, names.distinct(wanted, written), strict=True))
        self.slots = self._slots()
        #: By the name of the operand: those that `build` takes in another form.
        self.mixed = {mixed.dynamic: mixed for mixed in op.mixed_lists}
        self.nested = {o.name: o for o in op.operands if o.arity == "nested" and o.sizes_attribute}

    def _slots(self) -> list[Slot]:
        op, given = self.op, self.result_source is ResultSource.CALLER
        fields: list[AnyField] = [*(op.results if given else ()), *op.arguments, *op.successors]
        fields += (region for region in op.regions if region.arity != "single")
        common = ["loc", "ip"]
        if not given and self.major in behaviours.BINDINGS_HAVE_A_RESULTS_KEYWORD:
            common.insert(0, "results")
        wanted = [_count_name(f) if isinstance(f, Region) else self.names[f.name] for f in fields]
        own = names.distinct(wanted)
        taken = [*common, "self", self.class_name]
        snake = names.distinct([names.snake_case(name) for name in own], own, taken)
        slots = list(map(Slot, own, snake, map(_is_keyword, fields), fields))
        slots += (Slot(name, name, is_keyword=True) for name in common)
        return sorted(slots, key=lambda slot: slot.is_keyword)

    def slot(self, field_name: str) -> Slot:
        return next(slot for slot in self.slots if slot.field and slot.field.name == field_name)

    def extra_name(self, wanted: str) -> str:
        """A name for a member that upstream's class does not have."""
        return names.distinct([wanted], taken=self.names.values())[0]

    def list_name(self, mixed: MixedList) -> str:
        return self.slot(mixed.dynamic).snake_name.replace("dynamic_", "")

    def extra_accessors(self) -> Iterator[tuple[str, MixedList | Operand]]:
        for mixed in self.mixed.values():
            yield self.extra_name(f"mixed_{self.list_name(mixed)}"), mixed
        for operand in self.nested.values():
            yield self.extra_name(f"nested_{self.slot(operand.name).snake_name}"), operand

    def build_slots(self) -> list[Slot]:
        """The parameters of `build`, named in `snake_name`; none if the op has no need of it."""
        derived = {mixed.static for mixed in self.mixed.values()}
        derived.update(operand.sizes_attribute or "" for operand in self.nested.values())
        if not derived:
            return []
        slots = [slot for slot in self.slots if not (slot.field and slot.field.name in derived)]
        taken = {"self", "cls", *(slot.snake_name for slot in slots)}
        for index, slot in enumerate(slots):
            if mixed := self.mixed.get(slot.field.name if slot.field else ""):
                short = names.identifier(self.list_name(mixed))
                name = slot.snake_name if short in taken else short
                taken.add(name)
                is_keyword = self.slot(mixed.static).is_keyword
                slots[index] = slot._replace(snake_name=name, is_keyword=is_keyword)
        return sorted(slots, key=lambda slot: slot.is_keyword)


def lay_out(ops: Sequence[Op], major: int) -> list[OpLayout]:
    """The ops in the order of their records' names, as upstream has them."""
    # Where upstream gives two ops one name, the later one has it.
    ops = sorted(ops, key=lambda op: op.record, reverse=True)
    classes = names.distinct([names.class_name(op.class_name) for op in ops])
    wanted = [names.member_name(op.name.partition(".")[2]) for op in ops]
    builders = names.distinct(wanted, taken=classes)
    layouts = [OpLayout(*each, major) for each in zip(ops, classes, builders, strict=True)][::-1]
    if major in behaviours.BINDINGS_HAVE_ADAPTORS:
        adaptors = names.distinct([f"{each.class_name}Adaptor" for each in layouts], taken=classes)
        for layout, name in zip(layouts, adaptors, strict=True):
            layout.adaptor_name = name
    return layouts


def _field_name(op: Op, field: AnyField) -> str:
    if field.named:
        return names.member_name(field.name)
    if isinstance(field, Result):
        return "result" if len(op.results) == 1 else f"_gen_res_{op.results.index(field)}"
    if isinstance(field, Operand):
        return f"_gen_arg_{op.arguments.index(field)}"
    if isinstance(field, Region):
        return f"_gen_region_{op.regions.index(field)}"
    return f"_gen_successor_{[successor.name for successor in op.successors].index(field.name)}"


def _count_name(region: Region) -> str:
    return names.identifier(f"num_{region.name[:1].lower()}{region.name[1:]}")


def _is_keyword(field: AnyField) -> bool:
    if isinstance(field, Attribute):
        return not field.required
    return isinstance(field, Operand) and field.arity == "optional"


def module_level_names(layouts: Sequence[OpLayout]) -> set[str]:
    triples = ((each.class_name, each.adaptor_name, each.builder_name) for each in layouts)
    return {name for triple in triples for name in triple if name}
