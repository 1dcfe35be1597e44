"""The clauses that pass values into an op's region, as in `private(@p %x -> %arg : i32)`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from tdconv import ir
from tdconv.custom import directive, macro
from tdconv.custom.stock.rows import RowReader, RowWriter, row_arguments
from tdconv.ir import opdef

#: A field's name is that of its clause, and then its part in the clause.
_FIELD = re.compile(r"\$(\w+?)_((?:step_)?vars|var_types|needs_barrier|[a-z]+)\b")
_MODIFIER = "omp.linear_modifier"
_Parts = dict[str, str]


def _by_clause(arguments: Sequence[str]) -> dict[str, _Parts]:
    """A directive's arguments by their clause, and then by their part in it, such as `syms`."""
    clauses: dict[str, _Parts] = {}
    for argument in arguments:
        for clause, part in _FIELD.findall(argument):
            key = part.replace("vars", "types") if argument.startswith("type") else part
            clauses.setdefault(clause, {})[key] = argument
    return clauses


def _filled(parts: _Parts, *templates: str) -> Iterator[str]:
    """Those of `templates` that name only parts which the clause has."""
    for template in templates:
        if parts.keys() >= {*re.findall(r"{(\w+)}", template)}:
            yield template.format_map(parts)


def _entries(parts: _Parts) -> str:
    """What stands in a clause's parentheses."""
    row = ["(`byref` {byref}^)?", "{syms}", "{vars}", "`->`, arguments({region})"]
    if "modifiers" in parts:
        row += ["`:`, {types}, `=`, {step_vars}, `:`, {step_types}"]
        return f"custom<Linear>({parts['modifiers']}, {row_arguments(*_filled(parts, *row))})"
    if "step_vars" in parts:
        return "some_rows({vars}, `=`, {step_vars}, `:`, {types})".format_map(parts)
    row += ['(` ` `[` `map_idx` `` `=` `` integers({maps})^ `]`) : ("-1")?']
    modifier = "".join(_filled(parts, "(`mod` `` `:` keyword({mod})^ `,` ` `)? ``"))
    return f"{modifier} some_rows({', '.join(_filled(parts, *row))})"


@macro("InReductionPrivateRegion")
@macro("InReductionPrivateReductionRegion")
@macro("LinearPrivateReductionRegion")
@macro("PrivateReductionRegion")
@macro("PrivateRegion")
@macro("TargetOpRegion")
@macro("TaskReductionRegion")
@macro("UseDeviceAddrUseDevicePtrRegion")
def _clauses_and_region(region: str, *arguments: str) -> str:
    text = ""
    for clause, parts in _by_clause(arguments).items():
        keyword = "map_entries" if clause == "map" else clause
        types = "" if "step_vars" in parts else f"`:` {parts['types']}"
        barrier = "".join(_filled(parts, "(`private_barrier` {needs_barrier}^)?"))
        entries = _entries(parts | {"region": region})
        listed = "".join(_filled(parts, "(`linear_var_types` `(` {var_types}^ `)` ` `)?"))
        text += f"(`{keyword}` `(` {entries}^ {types} `)` {barrier} ` ` {listed})?"
    return f"{text} `` qualified({region})"


@macro("InReductionClause")
def _reduction_without_arguments(*arguments: str) -> str:
    (parts,) = _by_clause(arguments).values()
    return f"{_entries(parts)} `:` {parts['types']}"


@macro("LinearClause")
def _linear_without_arguments(*arguments: str) -> str:
    (parts,) = _by_clause(arguments).values()
    symbols = f"absent({parts.pop('syms')})" if "syms" in parts else ""
    return f"{_entries(parts)} {symbols}"


@directive("Linear")
class _Linear:
    """Rows, each of which may be inside a modifier: `val(%x : i32 = %step : i32)`."""

    @staticmethod
    def parse(p: ir.Parser, pattern: str) -> list[object]:
        reader = RowReader(p, pattern)

        def entry() -> ir.Attribute:
            if not (word := p.parse_optional_keyword(("val", "ref", "uval"))):
                reader.row()
                return ir.UnitAttr.get()
            p.expect("(")
            reader.row()
            p.expect(")")
            return opdef.conversions.wrapped(p.dialects.attribute_class(_MODIFIER)).encode(word)

        return [ir.ArrayAttr.get(p.parse_comma_separated_list(entry)), *reader.lists()]

    @staticmethod
    def print(
        p: ir.Printer, op: opdef.Op, modifiers: ir.ArrayAttr | None, pattern: str, *lists: object
    ) -> None:
        writer = RowWriter(p, op, pattern, lists)

        def entry(modifier: ir.Attribute) -> None:
            has_word = opdef.api.name_of(modifier) == _MODIFIER
            p.require(has_word or modifier is ir.UnitAttr.get(), "a modifier has no keyword")
            p.write(f"{modifier.parameters[0]}(" if has_word else "")
            writer.row()
            p.write(")" if has_word else "")

        p.require(writer.count, "a clause has no values")
        p.print_comma_separated(modifiers or (), entry)
        writer.finish()
