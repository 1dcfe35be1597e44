"""The class of an enum."""

from __future__ import annotations

from tdconv.emit.python.scope.module import ModuleScope
from tdconv.emit.python.scope.names import case_names
from tdconv.emit.python.source.writer import Writer, quote
from tdconv.ods import model


def write_enum(out: Writer, scope: ModuleScope, enum: model.Enum) -> None:
    arguments = [quote(case.spelling) for case in enum.cases]
    arguments += [f"width={enum.width}"] if enum.width != 32 else []
    arguments += [f"separator={quote(enum.separator)}"] if enum.separator != "|" else []
    arguments += ["primary_groups=True"] if enum.primary_groups else []
    out.line(f"@opdef.spelled({', '.join(arguments)})")
    base = "BitEnum" if enum.is_bit_enum else "IntEnum"
    with out.block(f"class {scope.names.classes[enum.cpp_name]}(opdef.{base})"):
        out.docstring(enum.summary, scope.defined_at(enum.location))
        out.blank()
        for name, case in zip(case_names(enum), enum.cases, strict=True):
            out.line(f"{name} = {case.value:#x}" if enum.is_bit_enum else f"{name} = {case.value}")
