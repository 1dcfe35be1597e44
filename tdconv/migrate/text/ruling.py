"""What the rules make of an op's name and fields."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from tdconv import ir
from tdconv.diagnostics import TdconvError
from tdconv.dialects.common.constants import constant_integer
from tdconv.diff.rules import Rule
from tdconv.migrate.migration import Migration

#: The attributes that say how many values each operand or result has.
SIZES = {"operandSegmentSizes": "operand", "resultSegmentSizes": "result"}
#: An attribute of the old side, the text of a new one, or the values of an operand or a result.
Field = ir.Attribute | str | list[ir.Value]


class NoSureRewriteError(TdconvError):
    """Says why something has no sure equal in the new definitions."""


def by_rules(old: ir.Operation, migration: Migration) -> tuple[str, dict[str, Field]]:
    """The op's new name, and its fields by their new names."""
    name = old.OPERATION_NAME
    fields: dict[str, Field] = {k: v for k, v in ir.all_attributes(old).items() if k not in SIZES}
    for key, field in getattr(old, "FIELDS", {}).items():
        if getattr(field, "noun", "") in SIZES.values() and (items := field.items(old)):
            fields[key] = list(items)
    for rule in migration.rules_for(name):
        new_name = rule.new_name(name)
        if new_name and _applies(rule, old, fields):
            _change_values(rule, fields, old)
            _change_lists(rule, fields, migration.new.runtime, new_name)
            # A rule's empty text removes a field. An attribute may equal that text, and stays.
            kept = {key: each for key, each in fields.items() if each or not isinstance(each, str)}
            fields = {rule.rename.get(key, key): each for key, each in kept.items()}
            name, fields = new_name, fields | rule.additions(name)
    return name, fields


def _applies(rule: Rule, op: ir.Operation, fields: dict[str, Field]) -> bool:
    inside = ir.Operation.walk(op) if rule.unless_inside else ()
    is_barred = {*rule.unless} & {*fields} or any(
        each.OPERATION_NAME in rule.unless_inside for each in inside
    )
    return {*rule.when} <= {*fields} and not is_barred


def _change_values(rule: Rule, fields: dict[str, Field], old: ir.Operation) -> None:
    for key in rule.values.keys() & fields.keys():
        was, table = fields[key], rule.values[key]
        if (text := table.get(str(was), table.get("*"))) is not None:
            number = was.value if isinstance(was, ir.IntegerAttr) else was
            fields[key] = text.replace("$value", str(number))
    if rule.sign_extended and rule.sign_extended in fields:
        fields[rule.sign_extended] = _sign_extended(fields[rule.sign_extended], old.result.type)
    if rule.typed_as_result and isinstance(type := old.result.type, ir.IntegerType):
        with suppress(ValueError):  # It does not fit, and the new verifier says so.
            if isinstance(own := fields.get(rule.typed_as_result), ir.IntegerAttr):
                fields[rule.typed_as_result] = ir.IntegerAttr.get(type, int(own.value))


def _sign_extended(number: Any, result: ir.Type) -> Any:
    """The attribute stays as it is where extending it with zeros gives the same value."""
    own, wide = (getattr(t, "element_type", t) for t in (getattr(number, "type", None), result))
    if not (isinstance(own, ir.IntegerType) and isinstance(wide, ir.IntegerType)):
        return number
    if own.width >= wide.width or not (own.width == 1 or own.is_unsigned):
        return number
    if not isinstance(number, ir.IntegerAttr):
        raise NoSureRewriteError(f"has elements of {own}, which are no longer sign-extended")
    bits = int(number.value) % 2**own.width
    return ir.IntegerAttr.get(wide, bits - 2**own.width) if bits >> own.width - 1 else number


def _change_lists(rule: Rule, fields: dict[str, Any], new: ir.Dialects, name: str) -> None:
    for result, like in rule.results.items():
        fields[result] = fields.get(like) or [*ir.Block([new.parse_type(like)]).arguments]
    for operands, static in rule.mixed.items():
        values = fields.pop(operands, [])
        numbers = [_static_index(each, operands) for each in values]
        fields[static] = ir.DenseI64ArrayAttr.get(numbers)
        fields[operands] = [each for each in values if isinstance(each.type, ir.IndexType)] or ""
    heirs = getattr(new.op_class(name), "FIELDS", {})
    if rule.spread and rule.spread in fields and rule.spread not in heirs:
        arguments = [key for key, each in heirs.items() if getattr(each, "noun", "") != "result"]
        values = fields.pop(rule.spread)
        if len(values) != len(arguments):
            raise NoSureRewriteError(f"has {len(values)} operands for {len(arguments)} arguments")
        fields |= {key: [value] for key, value in zip(arguments, values, strict=True)}


def _static_index(value: ir.Value, name: str) -> int:
    if isinstance(value.type, ir.IndexType):
        return ir.DYNAMIC
    if (number := constant_integer(value)) is None:
        raise NoSureRewriteError(f"needs an index or a constant for '{name}', and has {value.type}")
    return number
