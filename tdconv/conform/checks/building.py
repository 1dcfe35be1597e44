"""Make a case's op with its generated builder, and read the arguments back."""

from __future__ import annotations

import enum
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from tdconv import ir
from tdconv.conform.packs import packed
from tdconv.conform.subject import Subject
from tdconv.emit.python.ops.signatures import builder_parameters, result_keyword
from tdconv.emit.python.scope import names
from tdconv.ods import model
from tdconv.samples.case import Case, integers_in, ops_under_test
from tdconv.samples.pool import Inherent

_NUMBERS = (ir.IntegerAttr, ir.FloatAttr)


class Built(NamedTuple):
    """A module with the builder's ops in it. `inferred` is a case with other result types."""

    module: ir.Operation
    ops: Sequence[ir.Operation]
    wrong_getter: str
    inferred: str


def build(subject: Subject, cases: Sequence[Case]) -> Built:
    """The surroundings and the regions are read from the cases' text; the op itself is built."""
    module = subject.parse(packed([case.text for case in cases]))
    pairs = zip(cases, ops_under_test(module), strict=True)
    ops, wrong, inferred = zip(*(_rebuild(subject, case, op) for case, op in pairs), strict=True)
    return Built(module, ops, max(wrong), packed([text for text in inferred if text]))


def _rebuild(
    subject: Subject, case: Case, written: ir.Operation
) -> tuple[ir.Operation, str, str | None]:
    parts = _parts(case, written)
    arguments = _arguments(subject, case, parts)
    inferred = _with_inferred_types(subject, case, written, arguments)
    built = _call_builder(subject, case, written, arguments | _result_types(case, written))
    _take_place(written, built)
    return built, next(_wrong_getters(subject, case, built, parts), ""), inferred


def _shaped(field: model.AnyField, items: Sequence[Any]) -> Any:
    if getattr(field, "arity", "") in ("variadic", "nested"):
        return list(items)
    return items[0] if items else None


def _parts(case: Case, op: ir.Operation) -> dict[str, Any]:
    """The parts of `op` by name, with its lists shared out as the case says."""
    parts: dict[str, Any] = {}
    groups = (
        (case.op.operands, op._operands, case.values),
        (case.op.results, op._results, case.values),
        (case.op.regions, op._regions, case.regions),
        (case.op.successors, op._successors, case.successors),
    )
    for fields, flat, held in groups:
        items = iter(flat)
        for field in fields:
            parts[field.name] = _shaped(field, [*islice(items, len(held.get(field.name, ())))])
    parts |= {name: op.properties.get(name) for name in case.attributes}
    for operand in case.op.operands:
        if operand.arity == "nested":
            values = iter(parts[operand.name])
            parts[operand.name] = [list(islice(values, size)) for size in case.rows(operand)]
    return parts


def _mixed(case: Case, mixed: model.MixedList, parts: dict[str, Any]) -> list[Any]:
    values = iter(parts[mixed.dynamic])
    numbers = integers_in(case.attributes.get(mixed.static, ""))
    return [next(values) if number == ir.DYNAMIC else number for number in numbers]


def _arguments(subject: Subject, case: Case, parts: dict[str, Any]) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    for parameter in builder_parameters(case.op):
        field = parameter.field
        if parameter.mixed:
            arguments[parameter.name] = _mixed(case, parameter.mixed, parts)
        elif isinstance(field, model.Region):
            arguments[parameter.name] = len(parts[field.name])
        elif isinstance(field, Inherent):
            if field.name in case.attributes:
                arguments[parameter.name] = _argument(subject, case, field, parts[field.name])
        elif parameter.required or parts[field.name]:
            arguments[parameter.name] = parts[field.name]
    return arguments


def _result_types(case: Case, op: ir.Operation) -> dict[str, Any]:
    keyword, types = result_keyword(case.op), [result.type for result in op._results]
    if keyword == "result_type":
        return {keyword: types[0]} if types else {}
    if keyword and case.op.has_trait("AttrSizedResultSegments"):
        flat = iter(types)
        return {keyword: [list(islice(flat, len(case.of(r.name)))) for r in case.op.results]}
    return {keyword: types} if keyword else {}


def _call_builder(
    subject: Subject, case: Case, before: ir.Operation, arguments: dict[str, Any]
) -> ir.Operation:
    builder = getattr(
        subject.module(case.op), subject.names(case.op.dialect).builders[case.op.name]
    )
    keywords = dict(arguments)
    given = [keywords.pop(p.name) for p in builder_parameters(case.op) if p.required]
    made = builder(*given, **keywords, ip=ir.InsertionPoint(before))
    op = before._previous
    returned = made if isinstance(made, Sequence) else [made]
    if op is None or tuple(returned) != (op._results or (op,)):
        raise TypeError(f"the builder returned {made!r}, and not the op's results")
    return op


def _with_inferred_types(
    subject: Subject, case: Case, written: ir.Operation, arguments: dict[str, Any]
) -> str | None:
    """The case with the result types that the builder infers, if it does and they differ."""
    results = case.op.results
    if not results or case.op.regions or any(result.arity != "single" for result in results):
        return None
    try:
        built = _call_builder(subject, case, written, arguments)
    except (TypeError, ir.VerificationError):  # It cannot infer them, or not from these.
        return None
    types = [result.type for result in built._results]
    ir.Operation.erase(built)
    if types == [result.type for result in written._results] or not case.frame.in_function:
        return None
    for result, type in zip(results, types, strict=True):
        case = case.with_values(result.name, [case.of(result.name)[0]._replace(type=str(type))])
    return case.text


def _take_place(written: ir.Operation, built: ir.Operation) -> None:
    built.attributes.update(written.attributes)
    for old, new in zip(written._regions, built._regions, strict=True):
        for block in list(old.blocks):
            new.append(block)
    for old_result, new_result in zip(written._results, built._results, strict=True):
        old_result.replace_all_uses_with(new_result)
    ir.Operation.erase(written)


def _enum_of(subject: Subject, case: Case, field: Inherent) -> model.Enum | None:
    return subject.model(case.op.dialect).enum(field.constraint.enum)


def _enum_number(stated: model.Enum, text: str) -> int:
    """The value that an enum attribute's text stands for, by the model's own cases."""
    if text[0] != "#":
        return int(text.partition(" ")[0]) % (1 << stated.width)
    body = (
        text.rstrip(">").rpartition("<")[2] if text.count("<") > 1 else text[:-1].partition("<")[2]
    )
    if "." not in text.partition("<")[0] and text.count("<") == 1:
        body = body.partition(" ")[2]
    values = {each.spelling: each.value for each in reversed(stated.cases)}
    words = body.split(stated.separator.strip()) if stated.is_bit_enum else [body]
    number = 0
    for word in words:
        number |= values[word.strip(' "[]()')]
    return number


def _argument(subject: Subject, case: Case, field: Inherent, attribute: ir.Attribute) -> object:
    """What a user would pass: a Python value where there is one, else the attribute."""
    if stated := _enum_of(subject, case, field):
        return _member(subject, case, stated, case.attributes[field.name], attribute)
    if isinstance(field, model.Property):
        return _property_value(field.constraint, attribute)
    if field.is_unit:
        return True
    return _plain(attribute) if _has_one_form(field.constraint, attribute) else attribute


def _member(
    subject: Subject, case: Case, stated: model.Enum, text: str, attribute: ir.Attribute
) -> object:
    try:
        number = _enum_number(stated, text)
    except (KeyError, ValueError):  # The attribute has a syntax of its own around the enum.
        return attribute
    name = subject.names(case.op.dialect).classes.get(stated.cpp_name, "")
    cls = getattr(subject.module(case.op), name, None)
    members = zip(names.case_names(stated), stated.cases, strict=True)
    member = next((name for name, each in members if each.value == number), None)
    return cls[member] if cls and member else number


def _has_one_form(stated: model.AttributeConstraint, attribute: ir.Attribute) -> bool:
    """Whether the Python value alone says which attribute is meant."""
    if isinstance(attribute, ir.ArrayAttr):
        element = stated.element
        return element is not None and all(_has_one_form(element, a) for a in attribute.value)
    is_any = stated.storage_type == "mlir::Attribute"
    if stated.builder is None or stated.definition or stated.enum or is_any:
        return False
    if isinstance(attribute, _NUMBERS):
        # Some constraints admit any sign, where a plain number means signless.
        has_sign = getattr(attribute.type, "prefix", "i") in ("si", "ui")
        states_sign = re.search("true|false", stated.value_type or "")
        return stated.value_type is not None and bool(states_sign or not has_sign)
    return isinstance(attribute, ir.StringAttr | ir.DenseArrayAttr | ir.FlatSymbolRefAttr)


def _property_value(stated: model.PropertyConstraint, attribute: ir.Attribute) -> object:
    if stated.holds in ("array", "optional") and stated.element:
        assert isinstance(attribute, ir.ArrayAttr)
        items = [_property_value(stated.element, item) for item in attribute.value]
        return items if stated.holds == "array" else items[0] if items else attribute
    return attribute if stated.holds == "cpp" else _plain(attribute)


def _plain(attribute: Any) -> object:
    """The Python value that an attribute holds."""
    if isinstance(attribute, ir.UnitAttr):
        return True
    if isinstance(attribute, ir.SymbolRefAttr):
        return "::".join(attribute.names)
    if isinstance(attribute, ir.ArrayAttr):
        return [_plain(item) for item in attribute.value]
    if isinstance(attribute, ir.DenseArrayAttr):
        return list(attribute.value)
    if isinstance(attribute, ir.DenseElementsAttr):
        return list(attribute)
    if isinstance(attribute, ir.DialectAttribute):
        return attribute.parameters[0] if len(attribute.parameters) == 1 else attribute
    return getattr(attribute, "value", attribute)


def _holds(attribute: ir.Attribute, got: object) -> bool:
    if isinstance(attribute, ir.ArrayAttr) and isinstance(got, list):
        return len(got) == len(attribute.value) and all(map(_holds, attribute.value, got))
    if isinstance(attribute, ir.IntegerAttr) and got == attribute.unsigned_value:
        return True
    return got is attribute or repr(got) == repr(_plain(attribute)) or got == _plain(attribute)


def _wrong_getters(
    subject: Subject, case: Case, op: ir.Operation, parts: dict[str, Any]
) -> Iterator[str]:
    accessors = names.OpNames(case.op)
    made = _parts(case, op)
    parts = parts | {each.name: made[each.name] for each in (*case.op.results, *case.op.regions)}
    for mixed in case.op.mixed_lists:
        if getattr(op, accessors.mixed[mixed.dynamic]) != _mixed(case, mixed, parts):
            yield f"the getter {accessors.mixed[mixed.dynamic]} does not return its argument"
    for field in case.op.fields:
        accessor = accessors.accessor(field.name)
        got = getattr(op, accessor)
        if isinstance(field, Inherent):
            right = _is_value_of(
                subject, case, field, parts.get(field.name) or op.properties.get(field.name), got
            )
        else:
            right = got == parts[field.name]
        if not right:
            yield f"the getter {accessor} does not return its argument"


def _is_value_of(subject: Subject, case: Case, field: Inherent, stored: Any, got: object) -> bool:
    text = case.attributes.get(field.name)
    if text is None:
        if isinstance(field, model.Property) or (field.default is not None and not stored):
            return True  # Only C++ knows the value, and the print shows whether ours is the same.
        return _holds(stored, got) if stored else got is (False if field.is_unit else None)
    passed = _argument(subject, case, field, stored)
    if isinstance(passed, enum.Enum) and (stated := _enum_of(subject, case, field)):
        return got is passed and passed.value == _enum_number(stated, text)
    if isinstance(field, model.Property):
        return got == passed or (got is None and text == "[]")
    return _holds(stored, got)
