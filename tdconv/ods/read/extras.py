"""The records of passes and interfaces to the model, and those of patterns with them."""

from __future__ import annotations

import re
from collections.abc import Callable

from tdconv.ods import model
from tdconv.ods.read import fields
from tdconv.ods.read.fields import children, clean, cpp_name, text
from tdconv.ods.read.origin import Origin
from tdconv.ods.read.patterns import PatternReader
from tdconv.tablegen import Record, Records

_CHOICE = re.compile(r'\bclEnumValN\s*\([^,]*,\s*"([^"]*)"|\bclEnumVal\s*\(\s*(\w+)\s*,')
_ANCHOR = re.compile(r"<(.*)>")


def read_extras(records: Records, origin: Origin, is_wanted: Callable[[str], bool]) -> model.Extras:
    """The patterns and passes of the files that are wanted, and every interface."""

    def own(kind: str) -> list[Record]:
        return [each for each in records.derived_from(kind) if is_wanted(each.location.file)]

    reader = PatternReader(records, origin)
    # LLVM's back ends have a class of the same name.
    patterns = reader.read([each for each in own("Pattern") if "sourcePattern" in each])
    interfaces = records.derived_from("Interface")
    return model.Extras(
        patterns=patterns,
        passes=tuple(map(_pass, own("PassBase"))),
        interfaces=tuple(_interface(r) for r in interfaces if not r.isa("DeclareInterfaceMethods")),
        dialects=reader.dialects_of(patterns),
    )


def _pass(record: Record) -> model.Pass:
    anchor = _ANCHOR.search(text(record, "baseClass"))
    return model.Pass(
        name=text(record, "argument"),
        record=clean(record.name),
        location=fields.location(record),
        anchor=cpp_name(anchor[1]).removeprefix("mlir::") if anchor else "",
        summary=text(record, "summary"),
        description=text(record, "description"),
        options=tuple(map(_option, children(record, "options"))),
    )


def _option(record: Record) -> model.PassOption:
    choices = _CHOICE.findall(text(record, "additionalOptFlags"))
    return model.PassOption(
        name=text(record, "argument"),
        variable=text(record, "cppName"),
        cpp_type=_tidied(text(record, "type")),
        is_list=record.isa("ListOption"),
        default=_tidied(text(record, "defaultValue")),
        description=text(record, "description"),
        choices=tuple(quoted or bare for quoted, bare in choices),
    )


def _interface(record: Record) -> model.Interface:
    name = text(record, "cppInterfaceName")
    return model.Interface(
        name=name,
        cpp_name=cpp_name(text(record, "cppNamespace"), name),
        location=fields.location(record),
        bases=tuple(text(each, "cppInterfaceName") for each in children(record, "baseInterfaces")),
        methods=tuple(map(_method, children(record, "methods"))),
    )


def _method(record: Record) -> model.Method:
    name = text(record, "name")
    parameters = (_tidied(clean(type)) for _, type in fields.dag_arguments(record, "arguments"))
    returned = "static " * record.isa("StaticInterfaceMethod") + _tidied(text(record, "returnType"))
    return model.Method(
        name=name,
        signature=f"{returned} {name}({', '.join(parameters)})",
        body=_tidied(text(record, "body")),
        default=_tidied(text(record, "defaultBody")),
    )


def _tidied(cpp: str) -> str:
    """Without the spaces and the namespaces that C++ lets an author write or leave out."""
    bare = re.sub(r"(?<![\w>])(?:::)?(?:mlir|llvm)::", "", " ".join(cpp.split()))
    return re.sub(r" (?=[&*]+(?:$|[,>)]))", "", bare)
