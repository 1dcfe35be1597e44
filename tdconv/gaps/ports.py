"""Suggests formats for an op that has a name and lists of named ports, as a module or a class."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product

from tdconv.emit.python.scope.names import identifier
from tdconv.emit.python.source.writer import quote
from tdconv.gaps.corpus import Use
from tdconv.gaps.shapes import syntax
from tdconv.ir.parsing.brackets import end_of_group
from tdconv.ods import model

_HEAD = re.compile(r'[\w.$]+\s+(?:\w+\s+)?@(?:[\w$.]+|"[^"\n]*")\s*(?=\()')
_ARROW = re.compile(r"\s*->\s*(?=\()")
_PORT = re.compile(r'[(,]\s*(?:(\w+)\s+)?(%?)(?:[\w$.-]+|"[^"\n]*")(?:\s*"[^"\n]*")?\s*:')
_INNER = re.compile(r"<[^<>]*>|\{[^{}]*\}|\[[^][]*\]")
#: For each role, the storage classes that can have it, and how such a field is usually named.
_HOLDERS = {
    "names": ("ArrayAttr", "name"),
    "types": ("ArrayAttr|DictionaryAttr", "type"),
    "directions": (r"Dense\w+ArrayAttr", "dir"),
    "attributes": ("ArrayAttr", "attr"),
}
_EMPTY = {"mlir::ArrayAttr": "[]", "mlir::DictionaryAttr": "{}"}


def _lists(use: Use) -> Iterator[str]:
    """The text of the list after the op's name, and of one after an arrow."""
    text, lead = use.text, _HEAD.match(use.text)
    while lead:
        end = end_of_group(text, lead.end())
        yield _INNER.sub("", text[lead.end() : end])
        lead = _ARROW.match(text, end)


def _directions(lists: Sequence[str]) -> dict[str, str]:
    """Each word that leads a port, with `%` if that port is a value."""
    found = dict(pair for text in lists for pair in _PORT.findall(text))
    return dict(sorted(found.items(), key=lambda pair: (pair[0] != "in", pair[0] != "out", pair)))


def _spelled(word: str, directions: Sequence[str], in_type: Sequence[str]) -> str:
    """`in` is `in=input` if that is how the tests write it in the packed type."""
    longer = [each for each in in_type if each.startswith(word) and each not in directions]
    return f"{word}={min(longer, key=len)}" if word and longer and word not in in_type else word


def _field(op: model.Op, role: str, about: str) -> str | None:
    """`about` is a pattern for the fields of the list in question."""
    storage, name = _HOLDERS[role]
    fields = (a.name for a in op.attributes if re.search(storage, a.constraint.storage_type))
    return next((f for f in fields if name in f.lower() and re.search(about, f, re.I)), None)


def _roles(op: model.Op, about: str) -> dict[str, str]:
    found = {role: _field(op, role, about) for role in _HOLDERS}
    return {role: field for role, field in found.items() if field}


def with_named_ports(
    op: model.Op,
    uses: Sequence[Use],
    types: Sequence[model.Definition],
    leading_words: Callable[[str], Sequence[str]],
) -> Iterator[str]:
    """`leading_words` gives the words that start an item in the uses of a type."""
    lists = [found for use in uses if (found := [*_lists(use)])]
    inputs = _directions([each[0] for each in lists])
    outputs = _directions([each[1] for each in lists if len(each) > 1])
    if not (inputs or outputs) or not op.field("sym_name") or op.operands or op.results:
        return
    of_results = "field|res|out"
    roles = _roles(op, f"^(?!.*({of_results}))" if outputs else "")
    parts = {role: f"{role}(${field})" for role, field in roles.items()}
    in_type: Sequence[str] = ()
    for field, type in product(op.attributes, types):
        if field.constraint.return_type == type.cpp_name and "names" not in roles:
            roles["packed"], in_type = field.name, leading_words(f"!{type.name}")
            parts["packed"] = f'packed(${field.name}, "!{type.name}")'
    if not {"names", "packed"} & {*roles}:
        return
    words = " ".join(mark + _spelled(word, [*inputs], in_type) for word, mark in inputs.items())
    region = f"${op.regions[0].name}" if op.regions else ""
    given = [quote(words), *parts.values(), *[f"arguments({region})"] * bool(region)]
    head, used = f"visibility() symbol($sym_name) `` ports({', '.join(given)})", {*roles.values()}
    if outputs and "names" in (second := _roles(op, of_results)):
        listed = ", ".join(f"{role}(${field})" for role, field in second.items())
        head += f" result_fields({quote(' '.join(outputs))}, {listed})"
        used |= {*second.values()}
    for field in op.attributes:
        if field.required and field.name not in used and field.constraint.storage_type in _EMPTY:
            head += f" fixed(${field.name}, {quote(_EMPTY[field.constraint.storage_type])})"
    names = _argument_names(op, words, roles) if region and "%" in words else ""
    for body in (f" (qualified({region})^)?", f" ({region}^)?") if region else ("",):
        yield syntax(op.name, f"{head} custom<KeywordAttributes>(attr-dict){body}") + names


def _argument_names(op: model.Op, words: str, roles: dict[str, str]) -> str:
    needed = (role for role in ("packed", "names", "directions") if role in roles)
    fields = ", ".join(f"{role}={quote(roles[role])}" for role in needed)
    return (
        f"\n\n\n@argument_names({quote(op.name)})\n"
        f"def {identifier(op.name.replace('.', '_'))}_arguments(op, region):\n"
        f"    return port_arguments(op, region, {quote(words)}, {fields})"
    )
