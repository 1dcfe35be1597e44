"""One case on a route, and the evidence that its op was converted and not merely erased."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tdconv.conform.checks.verdicts import FILE, CaseVerdict
from tdconv.conform.lowering.attempts import blaming_a_crash, first_missing
from tdconv.conform.lowering.lockstep import Lockstep
from tdconv.conform.lowering.routes import MachineCode, Route
from tdconv.conform.report import Example, Verdict
from tdconv.lowering import LoweringError
from tdconv.samples.case import HERE, Case, Expectation

#: With no pattern of this name, the pass only folds ops and erases dead ones.
FOLD = "--canonicalize=enable-patterns=none region-simplify=disabled"
FOLDED = "it is folded away or dead, so that no conversion sees it"
MARK = f'loc("{HERE}")'
#: The location of the op whose region a terminator under test ends.
HOLDER = "holder"
#: The location of the ops that take a result of the op under test.
USER = "user"
# What an error says of its place, and the whole op that some versions append.
_NOISE = re.compile(r'^\S*:\d+:\d+: error: |loc\("\w+"\): |: (%\S+ = )?"[\w.]+"\(.*')
_WITH_HOLDER = "it is converted with the op that holds it, and makes no op of its own"
_NO_TRACE = "its conversion makes no op of its own, and only passes values on"
_ERASED = "the passes only erase it: no op of the lowered module comes from it"


@dataclass(eq=False)
class Journey:
    """`text` is the module that Python built, with locations, and `shown` its custom form."""

    case: Case
    text: str
    shown: str
    route: Route
    mlir: str = ""
    output: str = ""
    code: MachineCode | None = None
    lower: CaseVerdict | None = None

    @property
    def expected(self) -> Expectation | None:
        return self.case.expectation if self.route.end == "llvm" else None

    @property
    def is_lowered(self) -> bool:
        return self.lower is not None and self.lower.verdict is Verdict.PASS

    @property
    def is_folded(self) -> bool:
        return self.lower is not None and self.lower.reason == FOLDED

    @property
    def left_a_trace(self) -> bool:
        """Whether some op of the lowered module has the location of ours."""
        return MARK in self.mlir

    @property
    def is_done(self) -> bool:
        is_shown = self.left_a_trace or self.case.is_terminator
        return self.is_lowered and is_shown and not (self.code and self.code.error)

    def outcome(self, made: str, reason: str = "") -> CaseVerdict:
        """A pass, unless there is a reason. Only a case that must lower can fail."""
        verdict = Verdict.UNTESTED if reason else Verdict.PASS
        example = Example(input=self.shown, upstream=made)
        if reason and self.expected:
            command = f"tdconv lower {FILE} --to llvm"
            return CaseVerdict(self.case, Verdict.FAIL, example, reason, command)
        return CaseVerdict(self.case, verdict, example, reason, incidental=bool(reason))

    def travel(self, toolchain: Lockstep) -> None:
        try:
            self.mlir = self.route.lower(toolchain, self.text)
            self.output = self.route.finish(toolchain, self.mlir)
        except LoweringError as error:
            self.lower = self._refused(error, toolchain.last_input)
            return
        objection = self.route.objection(self.case, self.output)
        if self.expected and (missing := first_missing(self.expected.llvm, self.output)):
            objection = f"the LLVM IR lacks {missing}"
        self.lower = self.outcome(self.output, objection)
        if self.left_a_trace or not self.is_lowered:
            return
        if self.case.is_terminator and f'loc("{HOLDER}")' in self.mlir:
            self.lower = self.lower._replace(waived=(_WITH_HOLDER,))
        elif f'loc("{USER}")' in self.mlir:
            self.lower = self.lower._replace(waived=(_NO_TRACE,))
        else:
            self.lower = self.outcome(self.output, _ERASED)

    def _refused(self, error: LoweringError, input: str) -> CaseVerdict:
        said = _NOISE.sub("", " ".join(str(error).splitlines()))
        outcome = self.outcome(f"error: {said}", f"{self.route.agent} does not lower it: {said}")
        return blaming_a_crash(outcome, error, input)

    @property
    def codegen(self) -> CaseVerdict | None:
        if self.code is None or not self.is_lowered:
            return None
        if error := self.code.error:
            return self.outcome(f"error: {error}", f"it does not compile: {error}")
        missing = self.expected and first_missing(self.expected.assembly, self.code.assembly)
        return self.outcome(self.code.assembly, f"the assembly lacks {missing}" if missing else "")
