"""The signatures of LLVM's GPU intrinsics, which give exact types to ops with loose ones."""

from __future__ import annotations

import random
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import msgspec

from tdconv import tablegen
from tdconv.diagnostics import TdconvError
from tdconv.project.digests import digest
from tdconv.samples.case import Case, Value
from tdconv.samples.pool import Pool, Typed
from tdconv.toolchain import Toolchain
from tdconv.toolchain.store import Store

_FILES = [f"llvm/IR/Intrinsics{target}.td" for target in ("", "AMDGPU", "NVVM")]
_POINTERS = ("!llvm.ptr<1>", "!llvm.ptr<3>", "!llvm.ptr")
_INTEGERS = ("i32", "i64", "vector<2xi32>", "vector<4xi32>", "vector<8xi32>", "vector<3xi32>")
_FLOATS = ("f32", "vector<8xf32>", "vector<8xf16>", "vector<16xf16>", "vector<2xf16>", "f16")
# The types to try where an intrinsic is overloaded.
_OVERLOADS = {
    "iAny": _INTEGERS,
    "fAny": _FLOATS,
    "vAny": (*_INTEGERS[2:], *_FLOATS[1:-1]),
    "pAny": _POINTERS,
    "iPTRAny": _POINTERS,
    "Any": ("i32", "f32", *_INTEGERS[1:], *_FLOATS[1:]),
}
_ATTEMPTS = 6


class Intrinsic(msgspec.Struct, frozen=True):
    """Each type is MLIR's text, a kind of overload, or the number of the overload to match."""

    name: str
    results: list[str]
    parameters: list[str]
    immediates: list[int]


def read_intrinsics(toolchain: Toolchain) -> dict[str, Intrinsic]:
    """By the name that C++ has for each. Empty where LLVM's `.td` files are not installed."""
    paths = [path for name in _FILES if (path := toolchain.find_file(name))]
    if len(paths) < len(_FILES):
        return {}
    key = digest("intrinsics", [path.read_bytes() for path in (*paths, Path(__file__))])
    return Store().get_or_make(key, dict[str, Intrinsic], lambda: _read(toolchain))


def _read(toolchain: Toolchain) -> dict[str, Intrinsic]:
    with tempfile.TemporaryDirectory(prefix="tdconv-") as folder:
        entry = Path(folder, "gpu.td")
        entry.write_text("".join(f'include "{name}"\n' for name in _FILES))
        try:  # The macro leaves out all targets, so that only the two above are read.
            records = tablegen.read(
                entry, toolchain.include_dirs, ["TEST_INTRINSICS_SUPPRESS_DEFS"]
            )
        except TdconvError:
            return {}
    table = {}
    for record in records.derived_from("Intrinsic"):
        name = record.name.removeprefix("int_")
        table[name] = Intrinsic(
            record["LLVMName"] or "llvm." + name.replace("_", "."),
            [*map(_type, record["RetTypes"])],
            [*map(_type, record["ParamTypes"])],
            [p["ArgNo"] - 1 for p in record["IntrProperties"] if p.isa("ImmArg")],
        )
    return table


def _type(record: tablegen.Record) -> str:
    if record.isa("LLVMDependentType"):  # LLVM 23 added this base class.
        return str(record["OverloadIndex"])
    if record.isa("LLVMMatchType"):
        return str(record["Number"])
    if record.isa("LLVMQualPointerType"):
        space = record["Sig"][1:]
        return f"!llvm.ptr<{space[0]}>" if space else "!llvm.ptr"
    return re.sub(r"^v(\d+)(\w+)$", r"vector<\1x\2>", record["VT"].name)


def with_exact_types(
    intrinsic: Intrinsic, base: Case, pool: Pool, rng: random.Random
) -> Iterator[Case]:
    """`base` with the types of its intrinsic, and constants where that needs them."""
    op, numbers = base.op, range(len(intrinsic.parameters))
    singles = sum(operand.arity == "single" for operand in op.operands)
    has_list = any(operand.arity == "variadic" for operand in op.operands)
    # Where the op has fewer operands, its attributes stand for the immediate parameters.
    kept = [
        n for n in numbers if has_list or singles == len(numbers) or n not in intrinsic.immediates
    ]
    owners: list[Typed] = []
    for operand in op.operands:
        owners += [operand] * {"single": 1, "variadic": len(kept) - singles}.get(operand.arity, 0)
    if len(owners) != len(kept) or len(op.results) > min(len(intrinsic.results), 1):
        return
    holders = dict(zip((len(intrinsic.results) + n for n in kept), owners, strict=True))
    holders |= {0: op.results[0]} if len(intrinsic.results) == len(op.results) == 1 else {}
    for attempt in range(_ATTEMPTS):
        types: list[str] = [*intrinsic.results, *intrinsic.parameters]
        overloads = []
        for index, type in enumerate(types):
            if options := _OVERLOADS.get(type):
                field = holders.get(index)
                fitting = [t for t in options if not field or pool.accepts(op, field, t)]
                fitting = fitting or [value.type for value in base.of(field.name if field else "")]
                types[index] = (
                    (rng.choice(fitting) if attempt else fitting[0]) if fitting else "i32"
                )
                overloads.append(types[index])
        types = [overloads[int(type)] if type.isdigit() else type for type in types]
        results, parameters = types[: len(intrinsic.results)], types[len(intrinsic.results) :]
        case = base
        for operand in op.operands:
            mine = (n for n, owner in zip(kept, owners, strict=True) if owner is operand)
            values = (
                Value(parameters[n], constant="0" if n in intrinsic.immediates else "")
                for n in mine
            )
            case = case.with_values(operand.name, values)
        for result in op.results:
            together = f"!llvm.struct<({', '.join(results)})>"
            case = case.with_values(result.name, [Value(together if results[1:] else results[0])])
        yield case
        if not overloads:
            return
