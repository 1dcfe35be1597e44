"""The checks lower, codegen and effects: send each op to a GPU target, or along a route."""

from __future__ import annotations

from collections.abc import Mapping

from tdconv.conform.cases.search import Findings, Search
from tdconv.conform.cases.written import WrittenCases
from tdconv.conform.lowering.gpu import GpuChecks
from tdconv.conform.lowering.routed import RoutedChecks
from tdconv.conform.lowering.summary import Lowered, without_attempt
from tdconv.conform.report import Verdict
from tdconv.conform.subject import Subject
from tdconv.samples.case import Case
from tdconv.samples.pool import Pool


class LoweringChecks:
    def __init__(self, subject: Subject, pool: Pool, written: WrittenCases) -> None:
        self._subject = subject
        self._routed = RoutedChecks(subject)
        self._gpu = GpuChecks(subject, pool, written)

    def prepare(self, dialect: str) -> None:
        if self._gpu.target(dialect):
            self._gpu.intrinsics  # noqa: B018

    def take_unbuilt(self) -> list[Case]:
        """The cases that Python could not build or print, for the round trips to report."""
        cases = self._gpu.unbuilt + self._routed.unbuilt
        self._gpu.unbuilt, self._routed.unbuilt = [], []
        return cases

    def _obstacle(self, findings: Findings) -> Lowered | None:
        subject, dialect = self._subject, findings.proposer.op.dialect
        routes = self._routed.routes(dialect)
        if not (routes or self._gpu.target(dialect)):
            return without_attempt(Verdict.NOT_APPLICABLE, f"there is no pipeline for {dialect}")
        if not (routes or subject.is_upstream_opt):
            return without_attempt(Verdict.UNTESTED, "only MLIR's own programs lower")
        for program in routes[0].programs if routes else ("mlir-translate", "llc"):
            if not subject.toolchain.find_program(program):
                return without_attempt(Verdict.UNTESTED, f"{program} is not installed")
        if routes and (obstacle := routes[0].obstacle()):
            return without_attempt(Verdict.UNTESTED, obstacle)
        if not findings.valid:
            return without_attempt(Verdict.UNTESTED, "no case was found that mlir-opt verifies")
        return None

    def run(self, search: Search, found: Mapping[str, Findings]) -> dict[str, Lowered]:
        obstacles = {name: self._obstacle(findings) for name, findings in found.items()}
        found = {name: findings for name, findings in found.items() if not obstacles[name]}
        routed = {n: f for n, f in found.items() if self._routed.routes(f.proposer.op.dialect)}
        lowered = {n: Lowered(*each) for n, each in self._routed.run(search, routed).items()}
        on_gpus = {name: findings for name, findings in found.items() if name not in routed}
        lowered |= self._gpu.run(search, on_gpus)
        return {name: obstacle or lowered[name] for name, obstacle in obstacles.items()}
