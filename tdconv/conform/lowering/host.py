"""The route to LLVM IR and machine code, for the dialects that are tied to no family of GPUs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tdconv.conform.cases.search import Findings
from tdconv.conform.lowering.instructions import EMPTY_FUNCTION, own_instructions
from tdconv.conform.lowering.journeys import MARK
from tdconv.conform.lowering.lockstep import Lockstep
from tdconv.conform.lowering.machine_code import compile_all
from tdconv.conform.lowering.retyping import with_ordinary_types
from tdconv.conform.lowering.routes import MachineCode, Route
from tdconv.conform.subject import Subject
from tdconv.lowering import Backend, Target, llvm_functions, read_device_code, target_for, targets
from tdconv.lowering.targets import processors
from tdconv.samples.case import FUNCTION, Case
from tdconv.toolchain import Toolchain

# What every module has, and what mlir-translate adds to it.
_BOILERPLATE = re.compile(
    r'^(; ModuleID|source_filename|!llvm\.module\.flags|!\d+ = .*"Debug Info Version").*\n',
    re.MULTILINE,
)


@dataclass(frozen=True, eq=False)
class _ToLlvm(Route):
    """`target` has the passes, for `chip`. The first of `machines` that can compiles the code."""

    target: Target
    machines: Sequence[Backend]
    chip: str | None = None
    end = "llvm"
    programs = ("mlir-translate", "llc")

    def adapted(self, findings: Findings, cases: Sequence[Case]) -> Iterable[Case]:
        # The search starts from the cases that no seed changes.
        ranks = {case: rank for rank, case in enumerate(findings.valid)}
        ordered = sorted(cases, key=lambda case: (not case.is_written, ranks[case]))
        return with_ordinary_types([case for case in ordered if self._is_meant_for(case)])

    def _is_meant_for(self, case: Case) -> bool:
        """Whether to try the case here. One with an expectation is only for its chip's target."""
        if case.expectation is None or case.op.dialect != "gpu":
            return True
        return self.target is target_for(["gpu"], chip=case.expectation.chip)

    def lower(self, toolchain: Lockstep, text: str) -> str:
        code = read_device_code(toolchain, text, keep_host_code=self.chip is None)
        return Backend(toolchain, self.target, self.chip).lower(code)

    def finish(self, toolchain: Lockstep, lowered: str) -> str:
        # The kernel of an omp.target is named after its file, so mlir-translate needs one.
        in_file = lowered.replace(MARK, 'loc("case.mlir":1:1)')
        llvm_ir = Backend(toolchain, self.target, self.chip).translate(in_file)
        return re.sub(r"\n{3,}", "\n\n", _BOILERPLATE.sub("", llvm_ir)).strip() + "\n"

    def objection(self, case: Case, output: str) -> str:
        functions = llvm_functions(output).values()
        called = [_squeezed(name) for each in functions for name in each.intrinsics]
        named = tuple(_squeezed(f"llvm.{name}") for name in case.op.llvm_intrinsics)
        if named and not any(name.startswith(named) for name in called):
            return f"the LLVM IR lacks the intrinsic {case.op.llvm_intrinsics[0]}"
        is_idle = all(each.instructions == ("ret",) for each in functions)
        is_statement = case.frame == FUNCTION and not (case.results or case.is_terminator)
        if is_idle and case.op.name.startswith("llvm.intr.dbg."):
            return "it needs a location with a debug scope, and the suite gives it another"
        vanishes = not output.strip() or (is_idle and is_statement)
        return "it vanishes on the way to LLVM IR" if vanishes else ""

    def compile(self, outputs: Sequence[str]) -> Sequence[MachineCode] | None:
        made: dict[str, MachineCode] = {}
        for machine in self.machines:
            if pending := [each for each in outputs if each not in made or made[each].error]:
                for output, code in zip(pending, _compiled(machine, pending), strict=True):
                    made[output] = made.get(output, code) if code.error else code
        return [made[output] for output in outputs] if self.machines else None


def _squeezed(intrinsic: str) -> str:
    """The name without dots and underscores, as the record `vacopy` stands for `llvm.va_copy`."""
    return re.sub(r"[._]", "", intrinsic)


def _compiled(machine: Backend, outputs: Sequence[str]) -> list[MachineCode]:
    *results, empty = compile_all(machine, [*outputs, EMPTY_FUNCTION])
    name = machine.target.name
    chip = name if name in processors() else str(machine.chip)
    return [
        MachineCode(error=f"on {chip}, {each.error}")
        if each.stage
        else MachineCode(
            chip,
            each.assembly,
            own_instructions(each.assembly, empty.assembly, is_ptx=name == "ptx"),
        )
        for each in results
    ]


def _for_gpu(toolchain: Toolchain, target: Target) -> Route:
    # The chip with thread block clusters has the other ops of the gpu dialect too.
    chip = target.chips_for(["gpu.cluster_id"], toolchain.major)[0]
    return _ToLlvm(target, [Backend(toolchain, target, chip)], chip)


def routes(subject: Subject, dialect: str) -> list[Route]:
    host, toolchain = targets()["llvm"], subject.toolchain
    is_upstream = subject.is_upstream_opt and subject.library.is_upstream(dialect)
    if dialect not in host.converts or not is_upstream:
        return []
    own = [cpu for cpu in processors().values() if dialect in cpu.dialects]
    cpus = own or processors().values()
    machines = [Backend(toolchain, cpu, next(iter(cpu.chips))) for cpu in cpus if cpu.triple]
    gpus = [each for each in targets().values() if each.triple and dialect == "gpu"]
    return [*(_for_gpu(toolchain, each) for each in gpus), _ToLlvm(host, machines)]
