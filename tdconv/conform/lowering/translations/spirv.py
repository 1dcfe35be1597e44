"""The route to a SPIR-V binary, which mlir-translate writes and reads back."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from tdconv.conform.cases.search import Findings
from tdconv.conform.lowering.lockstep import Lockstep
from tdconv.conform.lowering.translations.common import (
    Translation,
    op_under_test,
    output_of,
    placed,
)
from tdconv.conform.subject import GENERIC
from tdconv.lowering.errors import LoweringError, Stage
from tdconv.samples.case import FUNCTION_NAME, Case, Frame, Value

# In generic form, since the check verify looks there for the ops that an error may be about.
_MODULE = Frame(
    '"spirv.module"() <{addressing_model = #spirv.addressing_model<Logical>,'
    " memory_model = #spirv.memory_model<GLSL450>,"
    " vce_triple = #spirv.vce<v1.5, [Shader], []>}> ({\n",
    "}) : () -> ()\n",
)
# This pair of steps takes many inputs in one run, which a file of binaries could not hold.
_THERE_AND_BACK = ("--no-implicit-module", "--test-spirv-roundtrip", GENERIC)
_BUILTIN_MODULE = re.compile(r'^(?:"builtin\.module"\(\)|\}\)).*\n', re.MULTILINE)


class ToSpirv(Translation):
    end = "spirv"
    programs = ("mlir-translate", "mlir-opt")

    def adapted(self, findings: Findings, cases: Sequence[Case]) -> Iterator[Case]:
        yield from (case for case in cases if case.is_written and "spirv.module" in case.text)
        for case in cases:
            frames = [_ended_by_the_op] if case.is_terminator else [_returning, _not_returning]
            yield from (placed(case, frame) for frame in frames)
        yield from (case.but(frame=_MODULE) for case in cases if not case.operands)

    def finish(self, toolchain: Lockstep, lowered: str) -> str:
        bare = _BUILTIN_MODULE.sub("", lowered)
        read_back = output_of(toolchain, "mlir-translate", _THERE_AND_BACK, bare)
        op = f'"{op_under_test(self._subject, lowered)[1].OPERATION_NAME}"('
        if read_back.count(op) < lowered.count(op):
            raise LoweringError(Stage.TRANSLATE, "the binary reads back without the op")
        return output_of(toolchain, "mlir-opt", (), read_back)


def _function(operands: Sequence[Value], returned: str, end: str) -> Frame:
    parameters = ", ".join(f"{each.name}: {each.type}{_decoration(each)}" for each in operands)
    head = f'spirv.func @{FUNCTION_NAME}({parameters}){returned} "None" {{\n'
    return Frame(_MODULE.before + head, f"{end}}}\n{_MODULE.after}")


def _decoration(parameter: Value) -> str:
    is_physical = parameter.type.endswith(", PhysicalStorageBuffer>")
    return " {spirv.decoration = #spirv.decoration<Aliased>}" if is_physical else ""


def _ended_by_the_op(operands: Sequence[Value], results: Sequence[Value]) -> Frame:
    return _function(operands, "", "")


def _not_returning(operands: Sequence[Value], results: Sequence[Value]) -> Frame:
    """A function that drops the op's results, for types that cannot be returned."""
    return _function(operands, "", "spirv.Return\n")


def _returning(operands: Sequence[Value], results: Sequence[Value]) -> Frame:
    """A function that returns the first result, since an unused constant is not read back."""
    if not results:
        return _not_returning(operands, results)
    type, name, _ = results[0]
    return _function(operands, f" -> {type}", f"spirv.ReturnValue {name} : {type}\n")
