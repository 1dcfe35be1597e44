"""What `prop-dict` reads and prints: `<{n = 1 : i32, flag}>`, or keyed, `<n = 1, flag>`.

In the keyed form, the functions here do the keys, the commas, the flags and the segment sizes.
They yield each other key, for generated code to read or print its value.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator

from tdconv import ir
from tdconv.ir.opdef.attribute_fields import Property, UnitAttribute
from tdconv.ir.opdef.op import Op
from tdconv.ir.opdef.properties import UnitProperty, parse_integer


def print_prop_dict(p: ir.Printer, op: Op, *shown: str) -> bool:
    """Print the properties that are not `shown` or at their defaults; say if there were any."""
    elided = {*shown, *(f.name for f in op._inherent if op.properties.get(f.name) is f.default)}
    if op.properties.keys() <= elided:
        p.write(" ")
        return False
    p.print_properties(op.properties, elided)
    return True


def parse_prop_dict(p: ir.Parser, cls: type[Op], state: ir.OperationState, *shown: str) -> None:
    at = p.position
    entries = {}
    if p.accept("<"):
        entries = p.parse_attr_dict()
        p.expect(">")
    expected = {field.name: field for field in cls._inherent if field.name not in shown}
    for name in entries.keys() - expected:
        raise p.error(f"unknown key '{name}' in the properties", at)
    for name, field in expected.items():
        if isinstance(field, Property) and field.required and name not in entries:
            raise p.error(f"expected an entry for '{name}' in the properties", at)
    state.properties |= entries


def parse_discardable_attributes(
    p: ir.Parser, cls: type[Op], *, with_keyword: bool = False
) -> dict[str, ir.Attribute]:
    """Read the `attr-dict` of an op whose inherent attributes may not be written there."""
    at = p.position
    parse = p.parse_optional_attr_dict_with_keyword if with_keyword else p.parse_optional_attr_dict
    entries = parse()
    for name in entries:
        if (
            name in cls.FIELDS
            and name in cls.INHERENT
            and not isinstance(cls.FIELDS[name], Property)
        ):
            raise p.error(f"inherent attribute '{name}' cannot be written in attr-dict", at)
    return entries


def _is_flag(field: object) -> bool:
    return isinstance(field, UnitAttribute) or (
        isinstance(field, Property) and isinstance(field.kind, UnitProperty)
    )


def property_keys(
    p: ir.Parser, cls: type[Op], state: ir.OperationState, *keys: str
) -> Iterator[str]:
    """Read the keyed form, or a dictionary, of the properties `keys`."""
    at = p.position
    if p.accept("<"):
        if p.peek("{"):
            entries = p.parse_attr_dict()
            for name in entries.keys() - keys:
                raise p.error(f"unknown key '{name}' in the properties", at)
            state.properties |= entries
        elif not p.peek(">"):
            yield from _keyed_entries(p, cls, state, keys)
        p.expect(">")
    for field in cls._inherent:
        if field.name in keys and field.required and field.name not in state.properties:
            raise p.error(f"expected an entry for '{field.name}' in the properties", at)


def _keyed_entries(
    p: ir.Parser, cls: type[Op], state: ir.OperationState, keys: Collection[str]
) -> Iterator[str]:
    unseen = set(keys)
    while len(unseen) == len(keys) or p.accept(","):
        at, key = p.position, p.parse_keyword()
        if key not in unseen:
            raise p.error(f"duplicate or unknown key '{key}' in the properties", at)
        unseen.remove(key)
        field = cls.FIELDS.get(key)
        if _is_flag(field):
            is_set = not p.accept("=") or _parse_flag(p, field)
            state.properties[key] = ir.UnitAttr.get() if is_set else ir.BoolAttr.get(False)
            continue
        p.expect("=")
        if field is None:
            sizes = p.parse_comma_separated_list(lambda: parse_integer(p, 32), "[]")
            state.properties[key] = ir.DenseI32ArrayAttr.get(sizes)
        else:
            yield key


def _parse_flag(p: ir.Parser, field: object) -> bool:
    if isinstance(field, Property):
        return bool(field.kind.parse(p))
    p.expect("unit")
    return True


def printed_keys(p: ir.Printer, op: Op, *keys: str) -> Iterator[str]:
    """Print the keyed form of those of `keys` that are not at their defaults."""
    written = [key for key in keys if any_is_set(op, key)]
    for number, key in enumerate(written):
        p.write(f", {key}" if number else f" <{key}")
        field = op.FIELDS.get(key)
        if field is None:
            p.write(" = ")
            p.print_stripped_attribute(op.properties[key])
        elif not _is_flag(field):
            p.write(" = ")
            yield key
    if written:
        p.write(">")


def any_is_set(op: Op, *keys: str) -> bool:
    """Whether the op has any of these properties, at a value other than its default."""
    defaults = {field.name: field.default for field in op._inherent if field.name in keys}
    return any(op.properties.get(key) not in (None, defaults.get(key)) for key in keys)
