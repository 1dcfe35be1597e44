"""The pieces of op syntax that are too long to generate afresh each time."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, TypeVar

from tdconv import ir
from tdconv.ir.opdef import api
from tdconv.ir.opdef.constraints import CPP_FAULTS
from tdconv.ir.opdef.op import Op

_T = TypeVar("_T")


def as_list(items: Any) -> list[Any]:
    """None, one item or a sequence of them, as a list."""
    if items is None:
        return []
    is_many = isinstance(items, list | tuple) and not isinstance(items, ir.UnresolvedOperand)
    return list(items) if is_many else [items]


def all_have_type(values: Any, type: ir.Type) -> bool:
    """Whether a value, or each one in a list or in lists of them, has `type`."""
    if isinstance(values, ir.Value):
        return values.type is type
    return all(all_have_type(each, type) for each in values or ())


def first(items: Sequence[_T]) -> _T | None:
    return items[0] if items else None


def one_type(types: object) -> ir.Type:
    """The type that `types`, a type or several, gives to a single value."""
    found = types if isinstance(types, ir.Type) else first(as_list(types))
    if not isinstance(found, ir.Type):
        raise ir.VerificationError("cannot infer a type from a value that is absent or has none")
    return found


def derive(transform: Callable[[Any], Any], source: Any) -> Any:
    """The type or types that follow from the type `source`; none if it is absent."""
    if source is None:
        return []
    try:
        return transform(source)
    except CPP_FAULTS:
        raise ir.VerificationError(f"cannot infer a type from '{source}'") from None


def with_element(type: ir.Type, element: ir.Type) -> ir.Type:
    """`element` in the shape of `type`, or alone if that is no tensor, vector or memref."""
    return type.with_element_type(element) if isinstance(type, ir.ShapedType) else element


def inner_type(type: ir.Type) -> ir.Type:
    """The first type inside a dialect's type, also one that is kept as text; else `type`."""
    if isinstance(type, ir.UnparsedType):
        return type.dialect.dialects.parse_type(api.first_argument(type))
    inside = type.sub_elements() if isinstance(type, ir.DialectType) else ()
    return next((each for each in inside if isinstance(each, ir.Type)), type)


def store(state: ir.OperationState, name: str, attribute: ir.Attribute | None) -> bool:
    """Give the op being read an inherent attribute if there is one, and say whether."""
    if attribute is not None:
        state.properties[name] = attribute
    return attribute is not None


def encode(cls: type[Op], name: str, value: object) -> Any:
    """The attribute that stores `value` in the field `name`; None for None."""
    field: Any = cls.FIELDS[name]
    return None if value is None else field.encode(value)


def decode(op: Op, name: str) -> Any:
    """The Python value of the field `name`."""
    return getattr(op, op.FIELDS[name].accessor)


def property_so_far(cls: type[Op], name: str, state: ir.OperationState) -> Any:
    """The Python value of a property of an op being read."""
    field: Any = cls.FIELDS[name]
    field.populate(state.properties)
    return field.kind.decode(state.properties[name]) if name in state.properties else None


def only_type(types: Sequence[ir.Type]) -> ir.Type:
    if len(types) != 1:
        raise ir.VerificationError(f"expected one type, but found {len(types)}")
    return types[0]


def is_set(op: Op, name: str) -> bool:
    """Whether an inherent attribute or property has a value other than its default."""
    field: Any = op.FIELDS[name]
    return bool(field.is_set(op))


def share_of(
    cls: type[Op], name: str, types: Sequence[ir.Type], state: ir.OperationState
) -> list[ir.Type]:
    """Of the types of all operands, or of all results, those of the field `name`."""
    field: Any = cls.FIELDS[name]
    sizes = field.layout.sizes_name and stored(state, field.layout.sizes_name)
    return list(field.layout.share(types, sizes)[field.position])


def clauses(p: ir.Parser, *keywords: str, separator: str | None = None) -> Iterator[str]:
    """Read the keyword of each clause of an `oilist`, for the caller to read the rest."""
    seen = set()
    while p.token in keywords:
        if p.token in seen:
            raise p.error(f"`{p.token}` clause can appear at most once")
        seen.add(p.token)
        yield p.advance()
        if separator and p.accept(separator):
            if p.token not in keywords:
                raise p.expected(f"a clause after '{separator}'")
        elif separator and p.token in keywords:
            raise p.expected(f"'{separator}' between clauses")


def stored(state: ir.OperationState, name: str) -> Any:
    """An inherent attribute of an op being read, wherever it was written; or None."""
    return state.attributes.get(name) or state.properties.get(name)


def inferred_types(cls: type[Op], state: ir.OperationState) -> list[ir.Type]:
    """`cls.infer_result_types` for an op being read, whose parts are not yet verified."""
    for name in cls.INHERENT.intersection(state.attributes):
        state.properties[name] = state.attributes.pop(name)
    cls.populate_defaults(state.properties)
    try:
        return list(cls.infer_result_types(state))
    except ir.VerificationError:
        raise
    except CPP_FAULTS:
        raise ir.VerificationError(
            f"'{cls.OPERATION_NAME}' op failed to infer its results"
        ) from None


def attr_dict(op: Op, *shown: str) -> dict[str, ir.Attribute]:
    """What `attr-dict` prints: every attribute that is not `shown` and not at its default."""
    entries = op._attributes
    if entries and not entries.keys().isdisjoint(shown):
        entries = {name: attribute for name, attribute in entries.items() if name not in shown}
    for name, attribute in op.properties.items():
        if name not in shown:
            field: Any = op.FIELDS.get(name)
            if field is None or (field.is_attribute and attribute is not field.default):
                entries = entries | {name: attribute}
    return entries or {}  # The empty one is shared by all ops.


def parse_groups(p: ir.Parser, parse_list: Callable[[], list[_T]]) -> list[list[_T]]:
    """Read `(a, b), (), (c)`."""
    groups = []
    while p.accept("("):
        groups.append([] if p.peek(")") else parse_list())
        p.expect(")")
        if not p.accept(","):
            break
    return groups


def print_groups(
    p: ir.Printer, groups: Sequence[Sequence[_T]], print_list: Callable[[Sequence[_T]], None]
) -> None:
    for number, group in enumerate(groups):
        p.write(", (" if number else "(")
        print_list(group)
        p.write(")")


def flatten(groups: Any) -> Any:
    """Nested lists as one list; a type alone stays as it is."""
    return (
        groups if isinstance(groups, ir.Type) else [i for group in groups for i in as_list(group)]
    )


def parse_list(p: ir.Parser, parse_optional: Callable[[], _T | None], what: str) -> list[_T]:
    """Read any number of regions or successors, with commas between them."""
    items: list[_T] = []
    while not items or p.accept(","):
        item = parse_optional()
        if item is None and items:
            raise p.expected(what)
        if item is None:
            break
        items.append(item)
    return items


def complete_regions(
    cls: type[Op], regions: Collection[ir.Region], p: ir.Parser | None = None
) -> None:
    """Add the block and the terminator that the custom form of `cls` leaves out."""
    for region in regions:
        block = region.blocks[-1] if region.blocks else region.append(ir.Block())
        name = cls.IMPLICIT_TERMINATOR
        last = block.operations[-1] if block.operations else None
        if name is None and "SingleBlockImplicitTerminator" in cls.TRAITS and not block.terminator:
            raise ir.VerificationError("needs its terminator written out: no definition gives it")
        if name and (last is None or "IsTerminator" not in last.TRAITS):
            terminator_class: Any = cls.DIALECT.dialects.op_class(name)
            terminator = terminator_class.from_state(
                ir.OperationState(), ip=ir.InsertionPoint(block)
            )
            terminator.populate_defaults(terminator.properties)
            if p is not None:
                terminator._loc, terminator._origin = None, (p.source, p.name_position)


def require_readable_regions(p: ir.Printer, op: Op, regions: Collection[ir.Region]) -> None:
    """`{}` stands both for no block and for an empty one, and a parser makes only one of them."""
    adds_block = "SingleBlock" in op.TRAITS or op.IMPLICIT_TERMINATOR is not None
    for region in regions:
        if adds_block:
            p.require(region.blocks, "an empty region would gain a block")
        else:
            require_no_empty_block(p, region)


def require_no_empty_block(p: ir.Printer, region: ir.Region) -> None:
    if len(region.blocks) == 1:
        (block,) = region.blocks
        p.require(block.operations or block.arguments, "an empty block would be lost")


def require_visible_region(p: ir.Printer, op: Op, region: ir.Region) -> None:
    """At the start of an optional group, `{}` is read as no block, whatever the op's traits."""
    if len(region.blocks) == 1:
        (block,) = region.blocks
        hidden = op.IMPLICIT_TERMINATOR is not None and _has_silent_terminator(region)
        p.require(block.arguments or len(block.operations) > hidden, "its only block would be lost")


def _has_silent_terminator(region: ir.Region) -> bool:
    last = region.blocks[0].terminator if region.blocks else None
    return last is not None and not (last.operands or last.results or ir.all_attributes(last))


def print_region_without_terminator(
    p: ir.Printer, region: ir.Region, print_entry_block_args: bool = True
) -> None:
    """Print a region, leaving out a terminator that says nothing."""
    p.print_region(region, print_entry_block_args, not _has_silent_terminator(region))


def print_type_as(p: ir.Printer, type: ir.Type, name: str) -> None:
    """Print `type` without its mnemonic if it is of the definition `name`."""
    if api.name_of(type) == name:
        p.print_stripped_type(type)
    else:
        p.print_type(type)


def has_no_stripped_form(p: ir.Printer, attribute: ir.Attribute) -> bool:
    """Whether `attribute`, just printed as stripped, came out as an alias or in full."""
    if isinstance(attribute, ir.DenseArrayAttr):
        return False
    rendering = p._render(attribute)
    return rendering.alias is not None or not rendering.stripped
