"""One module for upstream's bindings from one `.td` file, as a build system asks for it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tdconv import tablegen, toolchain
from tdconv.emit.mlir import emit_enums, emit_ops
from tdconv.ods.read.dialects import DialectReader
from tdconv.ods.read.origin import Origin
from tdconv.toolchain.discovery import is_version
from tdconv.toolchain.layout import inspect
from tdconv.toolchain.model import REFERENCE_MAJOR

_OP_BASE = "mlir/IR/OpBase.td"


class SingleModule(NamedTuple):
    """`includes` are the files that were read besides the input."""

    text: str
    includes: list[str]
    declares_dialect: bool


def generate_module(
    generator: Literal["ops", "enums"],
    file: str,
    *,
    dialect: str = "",
    extension: str | None = None,
    include_dirs: Sequence[str] = (),
    defines: Sequence[str] = (),
    mlir: str | None = None,
    package: str | None = None,
) -> SingleModule:
    """The ops of `dialect`, or its enums; with no dialect, all the enums of the file."""
    major, more_dirs = _choose_mlir(mlir, include_dirs)
    search = [*include_dirs, os.path.dirname(file) or os.curdir, *map(str, more_dirs)]
    records = tablegen.read(file, search, defines)
    installed = [folder for folder in search if Path(folder, _OP_BASE).is_file()]
    reader = DialectReader(records, Origin(major, installed))
    is_declared = dialect in reader.names
    model = reader.read(dialect) if is_declared else reader.read_enums(dialect)
    if generator == "enums":
        module = emit_enums(model, major, None, package)
    else:
        module = emit_ops(
            model if is_declared else replace(model, attributes=()), major, extension, package
        )
    return SingleModule(module.text, sorted(map(str, records.files[1:])), is_declared)


def _choose_mlir(named: str | None, include_dirs: Sequence[str]) -> tuple[int, Sequence[Path]]:
    """The version to write for, and where its definitions are if `include_dirs` lack them."""
    included = next((Path(d) for d in include_dirs if Path(d, _OP_BASE).is_file()), None)
    if named and included and is_version(named):
        return int(named.partition(".")[0]), ()
    if included and not named and (found := inspect(included.resolve().parent)):
        return toolchain.resolve(str(found.prefix)).major, ()  # This warns of an untested one.
    chosen = toolchain.resolve(named) if named or not included else toolchain.find()
    return (chosen.major, chosen.include_dirs) if chosen else (REFERENCE_MAJOR, ())
