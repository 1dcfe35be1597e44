"""Upstream's verifiers, passes and bytecode for a module in hand, through `mlir-opt`.

Each function takes `mlir`, as `tdconv.load` does, or `program`, the path of your own opt program.
By default it runs the mlir-opt of the version that the module's package was generated for.
`timeout` is in seconds, and None waits as long as it takes.
"""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from tdconv import ir, toolchain
from tdconv.diagnostics import Source, TdconvError, TdconvWarning
from tdconv.ir.printing.lines import error_on_line, standalone_text
from tdconv.toolchain.discovery import Spec
from tdconv.toolchain.messages import STDIN, first_error, in_source
from tdconv.toolchain.process import DEFAULT_TIMEOUT

if TYPE_CHECKING:
    from tdconv.rewrite.pipelines import Step

__all__ = ["run_passes", "to_bytecode", "verify"]

_Mlir = toolchain.Toolchain | Spec
_Program = str | os.PathLike[str] | None

_GENERIC = ("--mlir-print-op-generic", "--mlir-print-debuginfo")


def verify(
    module: ir.Operation,
    *,
    mlir: _Mlir = None,
    program: _Program = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> bool:
    """Raise the first error of upstream's verifiers as an error of its op, or return True.

    An op that is not valid alone, as when it calls a sibling, is checked with all around it.
    """
    opt, flags = _program(module.dialects, mlir, program), ["-o", os.devnull]
    if ir.parent_of(module):
        with suppress(ir.VerificationError):
            _run_on(module, opt, flags, timeout)
            return True
    while parent := ir.parent_of(module):
        module = parent
    _run_on(module, opt, flags, timeout)
    return True


def run_passes(
    module: ir.Operation,
    pipeline: Step,
    *,
    mlir: _Mlir = None,
    program: _Program = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> ir.Operation:
    """A new module: what the passes, such as `"canonicalize,func.func(cse)"`, make of this one.

    They may also be a `rewrite.Pipeline`, or a list of what a package's `passes` give.
    Ops of dialects that the package lacks come back as `ir.UnregisteredOp`.
    """
    from tdconv.rewrite.pipelines import Pipeline

    if not (isinstance(pipeline, str) and re.match(r"\s*(builtin\.module|any)\s*\(", pipeline)):
        pipeline = Pipeline(pipeline)
    opt, flags = _program(module.dialects, mlir, program), [f"--pass-pipeline={pipeline}"]
    return _parsed(module.dialects, _run_on(module, opt, [*flags, *_GENERIC], timeout))


def to_bytecode(
    module: ir.Operation,
    *,
    mlir: _Mlir = None,
    program: _Program = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> bytes:
    """The module as MLIR bytecode, with its locations."""
    text = _run_on(module, _program(module.dialects, mlir, program), ["--emit-bytecode"], timeout)
    return text.encode("utf-8", "surrogateescape")


def read(
    dialects: ir.Dialects,
    source: Source,
    *,
    allow_unregistered_dialects: bool = False,
    mlir: _Mlir = None,
    program: _Program = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> ir.Operation:
    """Let the program read bytecode, or syntax that has no counterpart. `parse` calls this."""
    try:
        opt = _program(dialects, mlir, program)
    except TdconvError as error:
        raise TdconvError(
            f"{source.name} is MLIR bytecode, which needs mlir-opt: {error}"
        ) from None
    flags = [*_GENERIC, *["--allow-unregistered-dialect"] * allow_unregistered_dialects]
    # A chunk of a file keeps its line numbers.
    text = "\n" * (0 if source.is_bytecode else source.location(0).line - 1) + source.text
    result = toolchain.run_program(opt, flags, input=text, timeout=timeout)
    if not result.ok:
        error_found = None if source.is_bytecode else first_error(result.diagnostics)
        located = error_found and in_source(error_found, source)
        raise located or TdconvError(result.describe().replace(STDIN, source.name))
    name = str(ir.StringAttr.get(source.name))
    return _parsed(dialects, result.stdout.replace(f'"{STDIN}":', f"{name}:"))


def _program(dialects: ir.Dialects, mlir: _Mlir, program: _Program) -> str | os.PathLike[str]:
    if program is not None:
        return program
    if isinstance(mlir, toolchain.Toolchain):
        return mlir.program("mlir-opt")
    if mlir is not None:
        return toolchain.resolve(mlir, programs=True).program("mlir-opt")
    major, usual = dialects.mlir_version, toolchain.find()
    if usual and usual.major == major and usual.has_programs:
        return usual.program("mlir-opt")
    if found := toolchain.find(major, programs=True):
        return found.program("mlir-opt")
    raise TdconvError(
        f"no mlir-opt of MLIR {major} was found. Get one with"
        f" `tdconv toolchain install {major} --programs`, or name your own program"
    )


def _run_on(
    module: ir.Operation, opt: str | os.PathLike[str], flags: Sequence[str], timeout: float | None
) -> str:
    def run(*, debug_info: bool) -> tuple[toolchain.RunResult, str]:
        text = standalone_text(module, debug_info=debug_info)
        arguments = ["--allow-unregistered-dialect", *flags]
        return toolchain.run_program(opt, arguments, input=text, timeout=timeout), text

    result, _ = run(debug_info=True)
    if result.ok:
        if result.diagnostics:
            warnings.warn(result.diagnostics, TdconvWarning, stacklevel=3)
        return result.stdout
    if result.outcome is toolchain.Outcome.TIMED_OUT:
        name = os.path.basename(opt)
        raise TdconvError(f"{name} timed out after {timeout} seconds; pass a longer timeout=")
    # Many ops may share a location, or have none. Without locations, a line names one op.
    if result.outcome is toolchain.Outcome.REJECTED:
        again, text = run(debug_info=False)
        error = first_error(again.diagnostics)
        if error and error.file == STDIN:
            raise error_on_line(module, text, error.line, error.message)
    raise TdconvError(result.describe())


def _parsed(dialects: ir.Dialects, generic: str) -> ir.Operation:
    module = dialects.parse(generic, verify=False, allow_unregistered_dialects=True)
    for op in ir.Operation.walk(module):
        op._origin = None  # Nobody has seen this text, so errors go to the op's location.
    return module
