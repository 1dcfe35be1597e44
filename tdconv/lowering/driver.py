"""Run the stages in order, and find a chip that has the module's ops."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import partial

from tdconv import ir
from tdconv.diagnostics import Source, SourceError, TdconvError
from tdconv.ir.core.blocks import NOWHERE
from tdconv.ir.printing.lines import error_on_line, standalone_text
from tdconv.lowering.errors import LoweringError, Stage
from tdconv.lowering.generic import OP_LINE
from tdconv.lowering.llvm_ir import external_functions, llvm_functions
from tdconv.lowering.reductions import with_shuffles
from tdconv.lowering.stages import Backend, DeviceCode, at_op, read_device_code
from tdconv.lowering.targets import target_for
from tdconv.toolchain import Toolchain
from tdconv.toolchain.discovery import Spec, resolve

# What ptxas says when it is too old or too new for the chip or the version of PTX.
_CANNOT_JUDGE = re.compile(r"Unsupported \.version.*|Value '\w+' is not defined for option.*")
# What llc, ptxas and llvm-mc say of an instruction that the chip does not have.
_LACKS_INSTRUCTION = re.compile(
    r"Cannot select.*|(?:Feature|Instruction|Modifier) '.*(?:requires|not supported).*"
    r"|.*not supported on.*|.*requires? (?:SM|sm_).*|Do not know how to .*|.*Unsupported.*"
)
_OTHER_CHIPS_TRIED = 3
_MODULE = "<module>"


@dataclass(frozen=True)
class Lowered:
    """What each stage made. A stage that did not run leaves None."""

    chip: str | None
    mlir: str
    llvm_ir: str
    assembly: str | None
    binary: bytes | None
    #: What a user should know, such as which functions were left out or remain to be linked.
    notes: tuple[str, ...]

    @property
    def text(self) -> str:
        """The output that was asked for."""
        return self.assembly or self.llvm_ir


def lower(
    module: object,
    to: str = "llvm",
    *,
    chip: str | None = None,
    features: str | None = None,
    passes: Sequence[str] = (),
    mlir: Toolchain | Spec = None,
    line_info: bool = False,
) -> str:
    """The LLVM IR, PTX or AMDGCN of `module`: MLIR text, or any object that prints as such.

    `to` is "llvm", "ptx" or "amdgcn". Without `chip`, the first chip that has every op is taken.
    `passes` are passes of mlir-opt, such as "canonicalize" or "func.func(cse)", to run first.
    `line_info` keeps the file and line of each op in the output, for profilers and debuggers.
    """
    return lower_in_stages(
        module, to, chip=chip, features=features, passes=passes, mlir=mlir, line_info=line_info
    ).text


def lower_in_stages(
    module: object,
    to: str = "llvm",
    *,
    chip: str | None = None,
    features: str | None = None,
    passes: Sequence[str] = (),
    mlir: Toolchain | Spec = None,
    line_info: bool = False,
) -> Lowered:
    """Like `lower`, but with the chip that was chosen and the output of every stage."""
    toolchain = mlir if isinstance(mlir, Toolchain) else resolve(mlir, programs=True)
    passes = [passes] if isinstance(passes, str) else passes
    run = partial(_lower, to=to, chip=chip, features=features, passes=passes, toolchain=toolchain)
    if not isinstance(module, ir.Operation):
        return run(
            module if isinstance(module, Source) else Source(_MODULE, str(module)), line_info
        )
    failure = None
    if line_info:
        try:
            located = standalone_text(_with_innermost_places(module), debug_info=True)
            return run(Source(_MODULE, located), True)
        except TdconvError as error:  # The run without locations tells which op is at fault.
            failure = error
    text = standalone_text(module, debug_info=False)
    try:
        lowered = run(Source(_MODULE, text), False)
    except SourceError as error:
        if error.location.file != _MODULE:
            raise
        found = error_on_line(module, text, error.location.line, error.message)
        if not isinstance(found, SourceError):  # The op has no location, and `error` has its text.
            raise
        found.notes += error.notes
        raise found from None
    if failure:
        raise failure
    return lowered


def _with_innermost_places(module: ir.Operation) -> ir.Operation:
    """LLVM takes a chain of calls for inlining, and Python's callers are no functions of it."""

    def innermost(loc: ir.Location) -> ir.Location:
        if isinstance(loc, ir.CallSiteLoc) and isinstance(loc.callee, ir.FileLineColRange):
            return loc.callee
        return loc

    copy = ir.Operation.clone(module, ip=NOWHERE)
    for op in ir.Operation.walk(copy):
        op._loc = op._loc and innermost(op._loc)
        for block in (block for region in op._regions for block in region.blocks):
            for argument in block.arguments:
                argument._loc = innermost(argument.loc)
    return copy


def _lower(
    source: Source,
    line_info: bool,
    *,
    to: str,
    chip: str | None,
    features: str | None,
    passes: Sequence[str],
    toolchain: Toolchain,
) -> Lowered:
    try:
        code = read_device_code(toolchain, source.text, passes=passes)
    except LoweringError as error:
        raise error.located_in(source, []) from None
    target = target_for(code.dialects, to, chip, [dialect for dialect, _ in code.attached_targets])
    named = [chip] if chip else [name for _, name in code.attached_targets if target.has_chip(name)]
    chips = named or target.chips_for(code.op_names, toolchain.major)
    failures: dict[str | None, LoweringError] = {}
    for candidate in list[str | None](chips) or [None]:
        try:
            backend = Backend(toolchain, target, candidate, features)
            return _attempt(backend, code, to != "llvm", source.name if line_info else None)
        except LoweringError as error:
            failures[candidate] = error
            in_passes_for_chip = error.stage is Stage.LOWER and target.lowers_by_chip
            if error.stage < Stage.COMPILE and not in_passes_for_chip:
                break
    # The chip that got furthest says most about what is wrong.
    best = max(failures, key=lambda candidate: failures[candidate].stage)
    tried = ", ".join(map(str, failures))
    notes = [f"note: this was for {best}; none of {tried} worked"] if len(failures) > 1 else []
    failure = failures[best]
    if named and failure.stage >= Stage.COMPILE:
        failure = _for_want_of_a_chip(Backend(toolchain, target, best), code, failure) or failure
    raise failure.located_in(source, notes) from None


def _for_want_of_a_chip(
    backend: Backend, code: DeviceCode, failure: LoweringError
) -> LoweringError | None:
    """A better error, if the chip lacks an instruction and the code compiles for another."""
    lack = _LACKS_INSTRUCTION.search(str(failure))
    if lack is None:
        return None
    target = backend.target
    likeliest = target.chips_for(code.op_names, backend.toolchain.major)[:_OTHER_CHIPS_TRIED]
    others = (replace(backend, chip=chip) for chip in likeliest if chip != backend.chip)
    chip = next((other.chip for other in others if _works(other, code)), None)
    if chip is None:
        return None
    suspects = [
        op
        for op in OP_LINE.finditer(code.generic)
        if chip in (having := target.chips_with(op[1])) and backend.chip not in having
    ]
    if not suspects:
        message = f"{backend.chip} lacks an instruction that {chip} has ({lack[0]})"
        return LoweringError(failure.stage, message, failure.result)
    # The program names an intrinsic or an instruction, and the op's name is much like it.
    op = max(suspects, key=lambda op: SequenceMatcher(None, op[1], lack[0]).ratio())
    message = f"'{op[1]}' needs a chip such as {chip}; {backend.chip} lacks it"
    return LoweringError(failure.stage, at_op(op, message), failure.result)


def _works(backend: Backend, code: DeviceCode) -> bool:
    try:
        _attempt(backend, code, to_assembly=True)
    except LoweringError:
        return False
    return True


def _attempt(
    backend: Backend, code: DeviceCode, to_assembly: bool, lines_of: str | None = None
) -> Lowered:
    lowered = backend.lower(with_shuffles(code, backend))
    if lines_of is not None:
        lowered = backend.add_line_info(lowered, lines_of)
    llvm_ir = backend.translate(lowered)
    if not llvm_functions(llvm_ir):
        raise LoweringError(Stage.TRANSLATE, "nothing to lower: no function has a body")
    if not to_assembly:
        return Lowered(backend.chip, lowered, llvm_ir, None, None, code.notes)
    linked = backend.link_libraries(llvm_ir)
    assembly = backend.compile(linked)
    notes = list(code.notes)
    if external := [n for n in external_functions(linked) if n not in backend.target.provided]:
        notes.append(f"these functions remain to be linked: {', '.join(external)}")
    binary = None
    try:
        binary = backend.assemble(assembly) if backend.can_assemble else None
    except LoweringError as error:
        excuse = _CANNOT_JUDGE.search(str(error))
        if excuse is None:
            raise
        notes.append(f"this ptxas cannot check the PTX: {excuse[0]}")
    return Lowered(backend.chip, lowered, llvm_ir, assembly, binary, tuple(notes))
