"""The class of an enum."""

from __future__ import annotations

from tdconv.emit.python.context import Context
from tdconv.emit.python.names import case_names
from tdconv.emit.python.writer import Writer, quote
from tdconv.ods import model


def write_enum(out: Writer, context: Context, enum: model.Enum) -> None:
    arguments = [quote(case.spelling) for case in enum.cases]
    arguments += [f"width={enum.width}"] * (enum.width != 32)
    arguments += [f"separator={quote(enum.separator)}"] * (enum.separator != "|")
    arguments += ["primary_groups=True"] * enum.primary_groups
    out.line(f"@opdef.spelled({', '.join(arguments)})")
    base = "BitEnum" if enum.is_bit_enum else "IntEnum"
    with out.block(f"class {context.names.classes[enum.cpp_name]}(opdef.{base})"):
        out.docstring(enum.summary, context.defined_at(enum.location))
        out.blank()
        for name, case in zip(case_names(enum), enum.cases, strict=True):
            out.line(f"{name} = {case.value:#x}" if enum.is_bit_enum else f"{name} = {case.value}")
