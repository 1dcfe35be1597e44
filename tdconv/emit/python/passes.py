"""A function for each pass."""

from __future__ import annotations

import keyword
import re
from collections.abc import Sequence

from tdconv.emit.python.cpp.types import integer_type, plain_name
from tdconv.emit.python.scope.names import NamePool, identifier
from tdconv.emit.python.source.writer import Writer, quote
from tdconv.ods import model
from tdconv.ods.locations import SourceRoots

_RESERVED = frozenset(
    [
        *keyword.kwlist,
        "rewrite",
        "Literal",
        "Sequence",
        "annotations",
        "bool",
        "float",
        "int",
        "str",
    ]
)
_PLAIN_TYPES = {"bool": "bool", "float": "float", "double": "float"}


def function_names(passes: Sequence[model.Pass]) -> dict[str, str]:
    wanted = (identifier(each.name) for each in passes)
    return dict(
        zip((each.name for each in passes), NamePool(_RESERVED).claim_all(wanted), strict=True)
    )


def keyword_names(pass_: model.Pass) -> dict[str, str]:
    names = [*dict.fromkeys(option.name for option in pass_.options)]
    return dict(zip(names, NamePool(_RESERVED).claim_all(map(identifier, names)), strict=True))


def write_passes(out: Writer, passes: Sequence[model.Pass], roots: SourceRoots) -> None:
    names = function_names(passes)
    for each in passes:
        options, keywords = {option.name: option for option in each.options}, keyword_names(each)
        parameters = [f"{keywords[n]}: {_annotation(o)} | None = None" for n, o in options.items()]
        place = f"{roots.shorten(each.location.file)}:{each.location.line}"
        out.blank(2)
        out.lines += ["@rewrite.checks_options"] * bool(options)
        with out.function(names[each.name], ["*"] * bool(options) + parameters, "rewrite.Pass"):
            out.docstring(
                f"`{each.name}`: {' '.join(each.summary.split())}".removesuffix(": "),
                each.description,
                "\n" + "\n".join(_described(keywords[n], option) for n, option in options.items()),
                f"Defined at {place}.",
            )
            entries = ", ".join(f"{quote(name)}: {keywords[name]}" for name in options)
            arguments = [quote(each.name), *[f"{{{entries}}}"] * bool(options)]
            arguments += [f"anchor={quote(each.anchor)}"] * bool(each.anchor)
            out.listed("return rewrite.Pass(", arguments, ")")


def _annotation(option: model.PassOption) -> str:
    item = "int" if integer_type(option.cpp_type) else "str"
    item = _PLAIN_TYPES.get(plain_name(option.cpp_type).text, item)
    if option.choices:
        item = f"Literal[{', '.join(map(quote, dict.fromkeys(option.choices)))}]"
    return f"Sequence[{item}]" if option.is_list else item


def _described(keyword: str, option: model.PassOption) -> str:
    default = "" if re.fullmatch(r'(\{\}|"")?', option.default) else f" (default: {option.default})"
    return f"- `{keyword}`: {' '.join(option.description.split())}{default}"
