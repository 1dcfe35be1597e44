"""The stock shapes that a piece may have, each as the Python that states it."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Mapping, Sequence

from tdconv.emit.python.scope.names import identifier, snake_case
from tdconv.emit.python.source.writer import quote
from tdconv.gaps.pieces import Piece
from tdconv.ods import model
from tdconv.ods.format.definition_hazards import is_list

_ELEMENT = "ir.element_type_or_self({0})"
_TYPE_FUNCTIONS = (
    "{0}",
    _ELEMENT,
    "opdef.with_element({0}, ir.i1)",
    f"opdef.with_element({{0}}, opdef.inner_type({_ELEMENT}))",
    "opdef.inner_type({0})",
)
_BARE_TYPE = re.compile(
    r"\$_builder\.getType<([\w:]+)>\(\)|([\w:]+)::get\(\$_builder\.getContext\(\)\)"
)
# For a directive with one argument, by its kind.
_ALONE = {
    "attribute": (
        *("$a", "symbol($a)", "keyword($a)", "enum($a)", "quoted($a)", "attribute($a)"),
        *("integers($a)", "`[` integers($a) `]`", "symbols($a)", "($a^)?", "(symbol($a)^)?"),
        '(keyword($a, "public private nested")^)?',
    ),
    "parameter": ("$a", "sizes($a)", "size($a)", "dimensions($a)", "whole($a)"),
    "operand": ("$a", "$a `,`", "`(` $a `)`", "`[` $a `]`"),
    "type": ("$a", "custom<ArrowTypes>($a)", "custom<CommonType>($a)", "`:` $a"),
    "region": ("$a", "qualified($a)", "($a^)?", "(qualified($a)^)?"),
}


def syntax(subject: str, format_: str) -> str:
    return f"syntax({quote(subject)}, {quote(format_)})"


def format_in(code: str | None) -> str | None:
    """The format, if `code` is just what `syntax` gave."""
    stated = re.fullmatch(r'syntax\(("[^"]*"), (.*)\)', code or "")
    return str(ast.literal_eval(stated[2])) if stated else None


def function_name(piece: Piece) -> str:
    name = identifier(snake_case(piece.name).replace("::", "_"))
    return name + "_types" * (piece.kind == "inference")


def built_class(value: model.Operand | model.Result) -> str | None:
    """The C++ class of the value's type, if that is always the same and has no parameters."""
    match = _BARE_TYPE.fullmatch((value.constraint.builder or "").strip())
    return match and (match[1] or match[2]).lstrip(":")


def _as_named(function: str, own_types: Sequence[model.Definition]) -> Iterator[str]:
    """What a function may give that is named after a type, as `getI32Like` or `getBoxType` is."""
    if builtin := re.search(r"(?<![A-Z])(I(?:1|8|16|32|64)|F(?:16|32|64))(?!\d)", function):
        yield f"opdef.with_element({{0}}, ir.{builtin[1].lower()})"
    for type in (each for each in own_types if each.cpp_name.rpartition("::")[2] in function):
        for inner in (_ELEMENT, "{0}"):
            yield f'dialects.parse_type({quote(f"!{type.name}<")} + str({inner}) + ">")'


def type_functions(piece: Piece, own_types: Sequence[model.Definition]) -> Iterator[str]:
    """For a function, or an op's inference: the usual ways in which one type gives another."""
    head = f"({quote(piece.name)})\ndef {function_name(piece)}"
    if piece.kind == "function":
        for body in dict.fromkeys([*_as_named(piece.name, own_types), *_TYPE_FUNCTIONS]):
            yield f"@cpp_function{head}(dialects, type):\n    return {body.replace('{0}', 'type')}"
        return
    op = piece.owners[piece.name]
    assert isinstance(op, model.Op)
    sources = [f"state.operands[{n}].type" for n in ((0, -1)[: len(op.operands)])]
    bodies = [body.format(source) for body in _TYPE_FUNCTIONS for source in sources]
    bodies = [f"[{body}] * {len(op.results)}" if len(op.results) > 1 else body for body in bodies]
    bodies += [f"state.properties[{quote(a.name)}].type" for a in op.attributes if a.required]
    for body in [*bodies, "[operand.type for operand in state.operands]"]:
        yield f"@inference{head}(dialects, state):\n    return {body}"


def directives(piece: Piece, bare_types: Mapping[str, str]) -> Iterator[str]:
    """`bare_types` has the text of each type without parameters, by its C++ name."""
    names = [f"${chr(ord('a') + n)}" for n in range(min(len(piece.arguments), 26))]
    pairs = zip(names, piece.arguments, strict=False)
    bound = {name: kind for name, kind in pairs if kind != "string" and "ref(" not in kind}
    # The first reads only uses that leave all of it out. It wins unless some use shows more.
    formats = [" ".join(f"absent({name})" for name in bound), *_directive_formats(bound)]
    if sorted(bound.values()) == ["operand", "type"]:
        awaited, token = sorted(bound, key=bound.__getitem__)
        formats += _token_formats(piece, awaited, token, bare_types)
    for format_ in formats:
        yield f"macro({quote(piece.name)}, {quote(', '.join(names))}, {quote(format_)})"


def _token_formats(
    piece: Piece, awaited: str, token: str, bare_types: Mapping[str, str]
) -> Iterator[str]:
    """What an op waits for, and a mark that it gives a token, as in `async [%a]`."""
    results = (r for op in piece.owners.values() for r in getattr(op, "results", ()))
    optional = [each for each in results if each.arity == "optional"]
    classes = {cls for each in optional for cls in (each.constraint.cpp_type, built_class(each))}
    for name in sorted(cls for cls in bare_types if cls in classes):
        given = f"custom<FixedType>({token}, {quote(bare_types[name])})^"
        yield f"(`` `[` {awaited} `]` {given})?"
        yield f"(`async` {given})? (` ` `[` {awaited}^ `]`)?"


def _directive_formats(bound: dict[str, str]) -> Iterator[str]:
    names, kinds = [*bound], [*bound.values()]
    if len(names) == 1:
        yield from (each.replace("$a", names[0]) for each in _ALONE.get(kinds[0], names))
        return

    def like(source: str, others: Sequence[str], how: str = "SameType") -> str:
        return "".join(f" custom<{how}>({name}, ref({source}))" for name in others)

    if {*kinds} == {"type"}:
        yield f"type_or_function({', '.join(names)})"
        yield names[0] + like(names[0], names[1:])
        yield names[0] + like(names[0], names[1:], "InnerType")
        yield names[-1] + like(names[-1], names[:-1], "ElementType")
        yield f"{names[0]} `,` {names[1]}" + like(names[1], names[2:])
    if kinds == ["operand", "type"]:
        yield f"{names[0]} `:` {names[1]}"
        yield f"(`(` {names[0]}^ `:` {names[1]} `)`)?"
    if kinds[-2:] == ["type", "attribute"] and kinds[:-2] in ([], ["operand"]):
        columns = ", ``, `:`, ".join([f"keyword({names[-1]})", *names[:-1]])
        yield f"`(` rows({columns}) `)`"  # Named ports, as in `(a: %x: i32)`.
    if kinds == ["operand", "attribute"]:  # Values with their names.
        yield f"named_operands({names[0]}, {names[1]})"
        for row in (f"``, `:`, {names[0]}", f"`=`, {names[0]}"):
            yield f"`(` rows(keyword({names[1]}), {row}) `)`"
    if kinds == ["attribute", "attribute"]:  # A type and an initial value.
        yield f"`:` {names[0]} (`=` {names[1]}^)?"
        yield f"(`(` attribute({names[1]})^ `)`)? `:` {names[0]}"
    yield " `,` ".join(names)
    yield " ".join(names)


def op_formats(op: model.Op, lists_in_tests: Sequence[str]) -> Iterator[str]:
    """A function's format, and those that name no field. The others are suggested by the uses."""
    if len(op.fields) == len(op.operands) + len(op.results) and op.cpp_definitions:
        sides = [f"type({side})" for side in ("operands", "results") if getattr(op, side)]
        yield f"{'operands ' * bool(op.operands)}attr-dict `:` {' `->` '.join(sides)}"
    if len(op.operands) == len(op.regions) == 1 and op.operands[0].arity == "variadic":
        yield from _with_ports(
            op, _attribute_lists(op) or [f'entry("{n}")' for n in lists_in_tests]
        )
    if fields := signature(op):
        yield f"function($sym_name, {fields})"


def signature(op: model.Op) -> str | None:
    """The arguments of the directive `signature`, if the op may be a function."""
    types = [f"${a.name}" for a in op.attributes if a.constraint.storage_type == "mlir::TypeAttr"]
    types += ['entry("function_type")'] * op.has_trait("FunctionOpInterface")
    if not types or len(op.regions) != 1:
        return None
    lists = ", ".join(_attribute_lists(op)) or 'entry("arg_attrs"), entry("res_attrs")'
    return f"{types[0]}, {lists}, ${op.regions[0].name}"


def _with_ports(op: model.Op, lists: Sequence[str]) -> Iterator[str]:
    """`(%a: i32) {...} -> i32`. Attributes may follow the types only if `lists` can store them."""
    values, region = f"${op.operands[0].name}", f"${op.regions[0].name}"
    ports, results = f"`(` rows({values}, ``, `:`, type({values})) `)`", "arrow_types(results)"
    if lists:
        ports, results = (
            f"operand_ports({values}, {lists[0]})",
            f"result_ports(results, {lists[1]})",
        )
    results *= bool(op.results)
    for body in (region, f"qualified({region})"):
        yield f"`` {ports} attr-dict-with-keyword {body} {results}".strip()
        yield f"`` {ports} {results} attr-dict-with-keyword {body}"


def _attribute_lists(op: model.Op) -> list[str]:
    """Its fields for the attributes of arguments and of results, if it has both."""
    own = [a.name for a in op.attributes if re.fullmatch(r"(arg|res)_?attrs", a.name, re.I)]
    return [f"${name}" for name in sorted(own)] if len(own) == 2 else []


def _written(parameter: model.Parameter) -> str:
    if is_list(parameter) and re.search(r"int|unsigned", parameter.cpp_type):
        return f"sizes(${parameter.name})"
    is_interface = re.search(r"(Trait|Interface)$", parameter.cpp_type)
    return f"whole(${parameter.name})" if is_interface else f"${parameter.name}"


def definitions(subject: str, definition: model.Definition, bodies: Sequence[str]) -> Iterator[str]:
    """A parameter that some of `bodies` leave out must be one that can be empty."""
    parameters = [p for p in definition.parameters if not p.is_self_type]
    if not parameters:
        return
    for key in (str, snake_case):
        keys = {p: re.compile(rf"\b{re.escape(key(p.name))}\s*=") for p in parameters}
        pairs = ", ".join(f"`{key(p.name)}`, {_written(p)}" for p in parameters)
        absent = [p for p in parameters if not all(map(keys[p].search, bodies))]
        for format_ in (f"`<` key_values({pairs}) `>`", f"`<` `{{` key_values({pairs}) `}}` `>`"):
            yield from _with_defaults(subject, format_, absent)
    for items in ([*map(_written, parameters)], [f"${p.name}" for p in parameters]):
        joined = items[0]
        if is_list(parameters[0]) and len(items) > 1:
            joined = f"dimensions(${parameters[0].name}) `` {items[1]}"
        first = 1 if joined == items[0] else 2
        for count in range(len(items), first - 1, -1):
            required = "".join(f" `,` {item}" for item in items[first:count])
            optional = "".join(f" (`,` {item}^)?" for item in items[count:])
            format_ = f"`<` {joined}{required}{optional} `>`"
            yield from _with_defaults(subject, format_, parameters[count:])


def _with_defaults(subject: str, format_: str, absent: Sequence[model.Parameter]) -> Iterator[str]:
    """No text shows which number or case stands for one that is left out, so none is guessed."""
    unstated = [p for p in absent if not p.optional]
    if all(is_list(p) or re.search(r"(Attr|Attribute|Type)$", p.cpp_type) for p in unstated):
        names = ", ".join(f"{quote(p.name)}: None" for p in unstated)
        stated = f"\ndefaults({quote(subject)}, **{{{names}}})" if unstated else ""
        yield syntax(subject, format_) + stated
