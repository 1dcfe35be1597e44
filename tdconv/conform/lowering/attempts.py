"""One case on its way to machine code, and what is demanded of it at each stage."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field

from tdconv.conform.checks.verdicts import FILE, CaseVerdict
from tdconv.conform.lowering.instructions import own_instructions
from tdconv.conform.lowering.lockstep import Lockstep
from tdconv.conform.lowering.machine_code import Compiled
from tdconv.conform.report import Example, Verdict
from tdconv.lowering import Backend, LoweringError, Target, llvm_functions, read_device_code
from tdconv.lowering.llvm_ir import LlvmFunction
from tdconv.samples.case import FUNCTION, Case, Expectation
from tdconv.toolchain import Outcome

# convert-gpu-to-rocdl adds a function that calls ours, and its code is none of the op's.
_C_WRAPPER = re.compile(r"^define [^@\n]*@_mlir_ciface_.*?^\}\n", re.MULTILINE | re.DOTALL)


@dataclass(eq=False)
class Attempt:
    """`text` is the module that Python built, and `shown` its custom form.

    `named` are the intrinsics of the op's definition. `chips` are yet to be tried, and `chip` is
    the last of those `tried`.
    """

    case: Case
    text: str
    shown: str
    target: Target
    chips: list[str]
    named: Sequence[str]
    chip: str = ""
    tried: tuple[str, ...] = ()
    mlir: str = ""
    llvm_ir: str = ""
    assembly: str = ""
    instructions: tuple[str, ...] = ()
    lower: CaseVerdict | None = None
    codegen: CaseVerdict | None = None
    functions: list[LlvmFunction] = field(default_factory=list)

    @property
    def expected(self) -> Expectation:
        return self.case.expectation or Expectation()

    @property
    def is_alone(self) -> bool:
        """Whether all the code is that of the op."""
        return self.case.frame == FUNCTION

    @property
    def code(self) -> str:
        """The LLVM IR of its functions."""
        return "\n".join(function.text for function in self.functions)

    @property
    def depends_on_chip(self) -> bool:
        """Whether its LLVM IR may differ from chip to chip."""
        return self.target.lowers_by_chip and self.case.op.dialect not in self.target.legal

    @property
    def is_lowered(self) -> bool:
        return self.lower is not None and self.lower.verdict is Verdict.PASS

    @property
    def is_done(self) -> bool:
        return self.codegen is not None and self.codegen.verdict is Verdict.PASS

    def _outcome(
        self, verdict: Verdict, made: str, reason: str = "", to: str = "llvm"
    ) -> CaseVerdict:
        """The case's verdict. One that does not lower fails only if it has an expectation."""
        is_demanded = self.case.expectation is not None
        if is_demanded and verdict is Verdict.UNTESTED:
            verdict = Verdict.FAIL
        incidental = verdict is Verdict.UNTESTED
        command = f"tdconv lower {FILE} --to {to} --chip {shlex.quote(self.chip)}"
        example = Example(input=self.shown, upstream=made)
        return CaseVerdict(self.case, verdict, example, reason, command, incidental)

    def translated(self, toolchain: Lockstep, text: str) -> tuple[str, str]:
        """`text` after the passes for `chip`, and as LLVM IR."""
        backend = Backend(toolchain, self.target, self.chip)
        mlir = backend.lower(read_device_code(toolchain, text))
        return mlir, _C_WRAPPER.sub("", backend.translate(mlir))

    def judge_llvm(self, mlir: str, llvm_ir: str) -> bool:
        """Keep what the case became, and say whether that is what it should be."""
        self.mlir, self.llvm_ir = mlir, llvm_ir
        self.functions = list(llvm_functions(llvm_ir).values())
        self.lower = self._judge_llvm(self.code)
        return self.is_lowered

    def refuse(self, error: LoweringError, input: str) -> None:
        self.lower = self.lower or self._not_lowered(error, input)

    def _not_lowered(self, error: LoweringError, input: str) -> CaseVerdict:
        said = re.sub(r"^\S*:\d+:\d+: error: ", "", " ".join(str(error).splitlines()))
        outcome = self._outcome(
            Verdict.UNTESTED, f"error: {said}", f"upstream does not lower it: {said}"
        )
        return blaming_a_crash(outcome, error, input)

    def _judge_llvm(self, code: str) -> CaseVerdict:
        op, functions = self.case.op, self.functions
        if missing := first_missing(self.expected.llvm, code):
            return self._outcome(Verdict.FAIL, code, f"the LLVM IR lacks {missing}")
        is_pure = op.has_trait("MemoryEffectOpInterface") and not op.effects and bool(op.results)
        if not is_pure and all(map(_does_nothing, functions)):
            return self._outcome(Verdict.UNTESTED, code, "the op has side effects and vanishes")
        called = [f"{name}." for each in functions for name in each.intrinsics]
        is_named = any(name.startswith(tuple(f"{n}." for n in self.named)) for name in called)
        passed = self._outcome(Verdict.PASS, code)
        if is_named or not self.named:
            return passed
        lack = f"the definition names {', '.join(self.named)}, which the LLVM IR lacks"
        if any(each.inline_assembly for each in functions):
            return passed._replace(waived=(f"{lack}: a case becomes inline assembly instead",))
        return self._outcome(Verdict.FAIL, code, lack)

    def judge_assembly(self, compiled: Compiled, empty: Compiled) -> None:
        to = self.target.name
        if compiled.stage:
            reason = f"upstream does not compile it: on {self.chip}, {compiled.error}"
            failed = self._outcome(Verdict.UNTESTED, f"error: {compiled.error}", reason, to)
            self.codegen = self.codegen or failed
        elif missing := first_missing(self.expected.assembly, compiled.assembly):
            reason = f"the assembly lacks {missing}"
            self.codegen = self._outcome(Verdict.FAIL, compiled.assembly, reason, to)
        else:
            self.assembly = compiled.assembly
            self.instructions = own_instructions(self.assembly, empty.assembly, is_ptx=to == "ptx")
            self.codegen = self._outcome(Verdict.PASS, compiled.assembly, to=to)


def blaming_a_crash(refusal: CaseVerdict, error: LoweringError, input: str) -> CaseVerdict:
    """A refusal becomes upstream's fault if its program crashed on a case that need not lower."""
    if not refusal.incidental or not error.result or error.result.outcome is Outcome.REJECTED:
        return refusal
    return refusal._replace(
        verdict=Verdict.UPSTREAM_FAULT,
        example=Example(input=input, upstream=refusal.example.upstream),
        reason=error.result.stderr,
        command=f"{error.result.command_line} {FILE}",
    )


def _does_nothing(function: LlvmFunction) -> bool:
    """Whether it only returns. One that returns a global's address has done something."""
    return function.instructions == ("ret",) and "@" not in function.text.partition("\n")[2]


def first_missing(patterns: Sequence[str], code: str) -> str | None:
    """The first pattern that no line has. In a pattern, `...` stands for any text."""
    for pattern in patterns:
        expression = ".*".join(map(re.escape, pattern.split("...")))
        if not re.search(rf"{expression}(?:(?<![\w:])|(?![\w.:]))", code):
            return pattern
    return None
