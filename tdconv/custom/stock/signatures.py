"""Reading and printing the signature of a function, with the attributes of its parts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tdconv import behaviours, ir

Entries = Mapping[str, ir.Attribute]

VISIBILITIES = ("public", "private", "nested")
#: The attributes that a name and a signature stand for.
SIGNATURE_ATTRIBUTES = ("sym_name", "function_type", "arg_attrs", "res_attrs")


class Signature(NamedTuple):
    """What was read. `arguments` are for the body, and are empty if the inputs have no names."""

    inputs: list[ir.Type]
    results: list[ir.Type]
    arg_attrs: list[Entries]
    res_attrs: list[Entries]
    arguments: list[ir.Argument]
    is_variadic: bool

    @property
    def type(self) -> ir.FunctionType:
        return ir.FunctionType.get(self.inputs, self.results)

    def store(self, state: ir.OperationState, type: ir.Type | None = None) -> None:
        """Set `function_type`, to `type` if it is given, and the attributes of the parts."""
        state.properties["function_type"] = ir.TypeAttr.get(type or self.type)
        state.properties |= part_attributes(self.arg_attrs, self.res_attrs)


def part_attributes(
    arg_attrs: Sequence[Entries], res_attrs: Sequence[Entries]
) -> dict[str, ir.Attribute]:
    """The properties `arg_attrs` and `res_attrs`. One that would say nothing is left out."""
    return {
        name: ir.ArrayAttr.get(map(ir.DictionaryAttr.get, dictionaries))
        for name, dictionaries in (("arg_attrs", arg_attrs), ("res_attrs", res_attrs))
        if any(dictionaries)
    }


def parse_signature(p: ir.Parser, *, allow_variadic: bool = False) -> Signature:
    """Read `(%a: i32 {x.y}, ...) -> (f32 {x.z})`. The inputs all have names, or none has."""
    inputs: list[ir.Type] = []
    arg_attrs: list[Entries] = []
    arguments: list[ir.Argument] = []
    is_variadic = False

    def parse_input() -> None:
        nonlocal is_variadic
        if is_variadic:
            raise p.error("variadic arguments must be in the end of the argument list")
        if allow_variadic and p.accept("..."):
            is_variadic = True
        elif arguments or (not inputs and p.token[:1] == "%"):
            argument = p.parse_argument(allow_type=True, allow_attributes=True)
            assert argument.type is not None
            arguments.append(argument)
            inputs.append(argument.type)
            arg_attrs.append(argument.attributes)
        elif p.token[:1] == "%":
            raise p.error("expected type instead of SSA identifier")
        else:
            inputs.append(p.parse_type())
            arg_attrs.append(p.parse_optional_attr_dict())
            p.parse_optional_location_specifier()

    p.parse_comma_separated_list(parse_input, "()")
    results, res_attrs = parse_results(p) if p.accept("->") else ([], [])
    return Signature(inputs, results, arg_attrs, res_attrs, arguments, is_variadic)


def parse_attributed_types(p: ir.Parser) -> tuple[list[ir.Type], list[Entries]]:
    """Read `(i32 {x.y}, f32)`."""
    pairs = p.parse_comma_separated_list(
        lambda: (p.parse_type(), p.parse_optional_attr_dict()), "()"
    )
    return [type for type, _ in pairs], [entries for _, entries in pairs]


def parse_results(p: ir.Parser) -> tuple[list[ir.Type], list[Entries]]:
    """Read what follows the arrow: a type, or types with attributes in parentheses."""
    return parse_attributed_types(p) if p.peek("(") else ([p.parse_type()], [{}])


def parse_attributes(p: ir.Parser, state: ir.OperationState, *shown: str) -> None:
    """Read `attributes {...}`, which must not repeat the name, the type or what is `shown`."""
    at = p.position
    entries = p.parse_optional_attr_dict_with_keyword()
    for name in ("sym_name", "function_type", *shown):
        if name in entries:
            raise p.error(
                f"'{name}' is an inferred attribute and should not be specified"
                " in the explicit attribute dictionary",
                at,
            )
    state.attributes |= entries


def entries_in(
    p: ir.Printer, stored: ir.Attribute | None, count: int, name: str = "list of attributes"
) -> list[Entries]:
    """A dictionary for each of `count` arguments or results."""
    if not isinstance(stored, ir.ArrayAttr):
        p.require(stored is None, f"its '{name}' is no array")
        return [{}] * count
    entries: list[Entries] = [each.value for each in stored if isinstance(each, ir.DictionaryAttr)]
    # A list of empty dictionaries, as JAX writes, means the same as no list.
    p.require(len(entries) == count or not any(entries), f"its signature cannot show '{name}'")
    return (entries + [{}] * count)[:count]


def print_attributes(
    p: ir.Printer, op: ir.Operation, entries: Entries, lead: str = " attributes "
) -> None:
    """A dictionary with some of the op's inherent attributes, in the order of C++."""
    last = op.INHERENT if p.mlir_version in behaviours.CPP_PRINTS_INHERENT_LAST else ()
    if entries:
        p.write(lead)
        p.print_attr_dict(sorted(entries.items(), key=lambda each: (each[0] in last, each[0])))


def _print_types(p: ir.Printer, types: Sequence[ir.Type], entries: Sequence[Entries]) -> None:
    for index, type in enumerate(types):
        p.write(", " if index else "")
        p.print_type(type)
        p.print_optional_attr_dict(entries[index])


def print_signature(
    p: ir.Printer,
    op: ir.Operation,
    inputs: Sequence[ir.Type],
    results: Sequence[ir.Type],
    *,
    arguments: Sequence[ir.BlockArgument] | None = None,
    is_variadic: bool = False,
    print_empty_results: bool = False,
    lists: tuple[ir.Attribute | None, ir.Attribute | None] | None = None,
) -> None:
    """Print `(inputs) -> results` with the `arg_attrs` and `res_attrs` of a function or a call.

    `lists` are those two, for an op that may keep them elsewhere.
    """
    lists = lists or (op.properties.get("arg_attrs"), op.properties.get("res_attrs"))
    arg_attrs = entries_in(p, lists[0], len(inputs), "arg_attrs")
    res_attrs = entries_in(p, lists[1], len(results), "res_attrs")
    p.write("(")
    if arguments is None:
        _print_types(p, inputs, arg_attrs)
    else:
        for index, (argument, entries) in enumerate(zip(arguments, arg_attrs, strict=False)):
            p.write(", " if index else "")
            p.print_region_argument(argument, entries)
    p.write((", ...)" if inputs else "...)") if is_variadic else ")")
    if results or print_empty_results:
        print_results(p, results, res_attrs)


def print_results(p: ir.Printer, results: Sequence[ir.Type], res_attrs: Sequence[Entries]) -> None:
    bare = len(results) == 1 and not res_attrs[0] and type(results[0]) is not ir.FunctionType
    p.write(" -> " if bare else " -> (")
    _print_types(p, results, res_attrs)
    p.write("" if bare else ")")
