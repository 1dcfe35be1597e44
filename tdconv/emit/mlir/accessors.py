"""The properties of an op class that read its operands, attributes, results and regions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tdconv.emit.mlir import hints
from tdconv.emit.mlir.layout import OpLayout
from tdconv.emit.mlir.text import docstring, indent, string
from tdconv.ods.model import Attribute, MixedList, Operand, Result

_VALUE_CLASSES = {"operand": "Value", "result": "OpResult"}
_LIST_CLASSES = {"operand": "OpOperandList", "result": "OpResultList"}


def accessors(layout: OpLayout, known: hints.Hints) -> Iterator[list[str]]:
    op = layout.op
    yield from _values(layout, known, op.operands, "operand")
    for attribute in op.attributes:
        yield from _attribute(layout.names[attribute.name], attribute)
    yield from _values(layout, known, op.results, "result")
    for index, region in enumerate(op.regions):
        if region.named:
            hint, end = ("Region", "") if region.arity == "single" else ("RegionSequence", ":")
            value = f"self.operation.regions[{index}{end}]"
            yield _getter(layout.names[region.name], f"_ods_ir.{hint}", value, region.summary)
    for name, subject in layout.extra_accessors():
        yield _extra(layout, name, subject)


def adaptor_accessors(layout: OpLayout, known: hints.Hints) -> Iterator[list[str]]:
    """The getters of an op's adaptor. It has no op behind it, and so no setters."""
    yield from _values(layout, known, layout.op.operands, "operand", owner="self")
    for attribute in layout.op.attributes:
        key, hint = string(attribute.name), hints.stored_attribute(attribute.constraint)
        value, is_there = f"self.attributes[{key}]", f"{key} in self.attributes"
        if attribute.is_unit:
            hint, value = "bool", is_there
        elif attribute.optional:
            hint, value = hints.optional(hint), f"{value} if {is_there} else None"
        yield _getter(layout.names[attribute.name], hint, value, attribute.summary)


def _getter(name: str, hint: str, value: str, summary: str) -> list[str]:
    body = [*docstring(summary), f"return {value}"]
    return ["@_ods_property", f"def {name}(self) -> {hint}:", *indent(body)]


def _values(
    layout: OpLayout,
    known: hints.Hints,
    fields: Sequence[Operand | Result],
    kind: str,
    owner: str = "self.operation",
) -> Iterator[list[str]]:
    for index, field in enumerate(fields):
        if not field.named:
            continue
        varying = [place for place, each in enumerate(fields) if each.arity != "single"]
        is_uniform = len(varying) > 1 and layout.op.has_trait(f"SameVariadic{kind.title()}Size")
        group = _group(owner, kind, index, len(fields), varying, is_uniform)
        hint = known.holding(_VALUE_CLASSES[kind], field)
        if field.arity == "single":
            is_fixed = not varying or index < varying[0]
            value = f"{owner}.{kind}s[{index}]" if is_fixed else f"{group}[0]"
        elif field.arity == "optional" and not is_uniform:
            hint, value = hints.optional(hint), f"_ods_first({group})"
        else:
            hint, value = known.holding(_LIST_CLASSES[kind], field), group
        yield _getter(layout.names[field.name], hint, value, field.summary)


def _group(
    owner: str, kind: str, index: int, count: int, varying: list[int], is_uniform: bool
) -> str:
    """The values that belong to the field at `index`, as a slice."""
    values = f"{owner}.{kind}s"
    if len(varying) > 1 and not is_uniform:
        return f'_ods_segment({values}, {owner}.attributes["{kind}SegmentSizes"], {index})'
    return f"_ods_group({values}, {index}, {count}, {tuple(varying)})"


def _attribute(name: str, attribute: Attribute) -> Iterator[list[str]]:
    key = string(attribute.name)
    hint = hints.stored_attribute(attribute.constraint)
    if attribute.is_unit:
        hint, value = "bool", f"{key} in self.operation.attributes"
        setter = f"_ods_set(self, {key}, _ods_unit(value, self.operation.location))"
    elif attribute.optional:
        hint, value = hints.optional(hint), f"_ods_get(self, {key})"
        setter = f"_ods_set(self, {key}, value)"
    else:
        value = f"self.operation.attributes[{key}]"
        setter = f"{value} = _ods_required(value, {key})"
    yield _getter(name, hint, value, attribute.summary)
    yield [f"@{name}.setter", f"def {name}(self, value: {hint}) -> None:", *indent([setter])]
    if attribute.optional or attribute.is_unit:
        deleter = f"del self.operation.attributes[{key}]"
        yield [f"@{name}.deleter", f"def {name}(self) -> None:", *indent([deleter])]


def _extra(layout: OpLayout, name: str, subject: MixedList | Operand) -> list[str]:
    if isinstance(subject, MixedList):
        dynamic, static = layout.names[subject.dynamic], layout.names[subject.static]
        hint = "list[int | _ods_ir.Value]"
        value = f"_ods_join_mixed(self.{dynamic}, _ods_get(self, {string(subject.static)}))"
        return _getter(name, hint, value, f"`{static}` and `{dynamic}` as one list.")
    flat, sizes = layout.names[subject.name], string(subject.sizes_attribute or "")
    value = f"_ods_nest(self.{flat}, _ods_get(self, {sizes}))"
    return _getter(name, "list[list[_ods_ir.Value]]", value, f"`{flat}` in its groups.")
