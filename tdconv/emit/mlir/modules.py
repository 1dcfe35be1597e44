"""Whole `_ops_gen.py` and `_enum_gen.py` modules."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tdconv import behaviours
from tdconv.diagnostics import TdconvError
from tdconv.emit.mlir import names
from tdconv.emit.mlir.enums import enum_blocks, enum_classes
from tdconv.emit.mlir.helpers import helper_function, plan_helpers
from tdconv.emit.mlir.hints import Hints
from tdconv.emit.mlir.layout import lay_out, module_level_names
from tdconv.emit.mlir.ops import OpWriter
from tdconv.emit.mlir.support import support_for
from tdconv.emit.mlir.text import indent, separated, string
from tdconv.ods.merge import merge_dialects
from tdconv.ods.model import Dialect

_PACKAGE_NAME = re.compile(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)*", re.ASCII)


class Module(NamedTuple):
    """`missing_helpers` are the attributes and types that got none, each with the reason."""

    path: str
    text: str
    missing_helpers: Sequence[tuple[str, str]] = ()


def emit_dialect(
    parts: Sequence[tuple[str | None, Dialect]], mlir_major: int, package: str | None = None
) -> list[Module]:
    """The modules for what each entry file says of a dialect, given with its extension's name.

    They import the bindings from `package`, or else belong in the bindings' own `dialects`.
    """
    main = merge_dialects([part for extension, part in parts if not extension] or [parts[0][1]])
    modules = [emit(main, mlir_major, None, package) for emit in (emit_ops, emit_enums)]
    for extension in dict.fromkeys(extension for extension, _ in parts if extension):
        own = _without(merge_dialects([part for e, part in parts if e == extension]), main)
        if own.ops:
            modules.append(emit_ops(own, mlir_major, extension, package))
        if any(enum.owned for enum in own.enums):
            modules.append(emit_enums(own, mlir_major, extension, package))
    return modules


def _without(extension: Dialect, main: Dialect) -> Dialect:
    kinds = main.ops, main.enums, main.attributes, main.types
    known = {each.cpp_name for kind in kinds for each in kind}
    return replace(
        extension,
        ops=tuple(op for op in extension.ops if op.cpp_name not in known),
        enums=tuple(enum for enum in extension.enums if enum.cpp_name not in known),
        attributes=tuple(each for each in extension.attributes if each.cpp_name not in known),
        types=tuple(each for each in extension.types if each.cpp_name not in known),
    )


def emit_ops(
    dialect: Dialect, mlir_major: int, extension: str | None = None, package: str | None = None
) -> Module:
    """What `-gen-python-op-bindings` writes. An `extension` adds to the dialect's own module."""
    stem = f"_{names.word(extension or dialect.name)}"
    hints = Hints(enum_classes(dialect), dialect)
    layouts = lay_out(dialect.ops, mlir_major)
    writers = [OpWriter(layout, dialect, hints) for layout in layouts]
    helpers, missing = plan_helpers(dialect, module_level_names(layouts), mlir_major)
    blocks = [b for w in writers for b in (w.op_class(), w.adaptor_class(), w.builder())]
    blocks += (helper_function(helper, hints) for helper in helpers)
    start = [_enum_hints(stem, sorted(hints.used_enums)), _dialect_class(dialect, extension)]
    if mlir_major in behaviours.BINDINGS_HAVE_TRACEBACKS:
        start.insert(0, ["_ods_cext.globals.register_traceback_file_exclusion(__file__)"])
    return Module(f"{stem}_ops_gen.py", _module([*start, *blocks], mlir_major, package), missing)


def emit_enums(
    dialect: Dialect, mlir_major: int, extension: str | None = None, package: str | None = None
) -> Module:
    """What `-gen-python-enum-bindings` writes."""
    path = f"_{names.word(extension or dialect.name)}_enum_gen.py"
    # Upstream's hand-written modules get these through `import *`, and may rely on it.
    imports = (
        "from enum import IntEnum, IntFlag, auto",
        f"from {package or '.'}.ir import register_attribute_builder",
    )
    return Module(path, _module(enum_blocks(dialect, mlir_major), mlir_major, package, imports))


def _dialect_class(dialect: Dialect, extension: str | None) -> list[str]:
    if extension:
        return [f"from ._{names.word(dialect.name)}_ops_gen import _Dialect"]
    return [
        "@_ods_cext.register_dialect",
        "class _Dialect(_ods_ir.Dialect):",
        *indent([f"DIALECT_NAMESPACE = {string(dialect.name)}"]),
    ]


def _enum_hints(stem: str, classes: Sequence[str]) -> list[str]:
    """Only a type checker imports the enum module, which a package may well not have."""
    if not classes:
        return []
    imports = (f"from .{stem}_enum_gen import {name} as _ods_enum_{name}" for name in classes)
    stand_ins = (f"_ods_enum_{name} = _ods_int" for name in classes)
    return ["if _ods_TYPE_CHECKING:", *indent(imports), "else:", *indent(stand_ins)]


def _module(
    blocks: Iterable[Sequence[str]], major: int, package: str | None, imports: Sequence[str] = ()
) -> str:
    if package is not None and not _PACKAGE_NAME.fullmatch(package):
        raise TdconvError(f"{package!r} is not the name of a package, as 'jaxlib.mlir' is")
    body = "\n".join(separated(blocks, 2))
    check = f"_ods_check_bindings({major})"
    private_imports, definitions = support_for(f"{check} {body}", major)
    header = [
        f"# Generated by tdconv for the Python bindings of MLIR {major}. Do not edit.",
        "",
        "from __future__ import annotations",
        "",
        "import builtins",
        *private_imports,
        *imports,
        "",
        f"from {f'{package}.dialects' if package else '.'} import _ods_common",
        "",
        "_ods_cext = _ods_common._cext",
        "_ods_ir = _ods_cext.ir",
    ]
    check_definition, *others = definitions
    parts = "\n".join(header), check_definition, check, *others, body
    return "\n\n\n".join(filter(None, parts)) + "\n"
