"""Compile each case for some chip, and then find the lowest that has its instructions."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar

from tdconv.conform.lowering import machine_code
from tdconv.conform.lowering.attempts import Attempt
from tdconv.conform.lowering.instructions import EMPTY_FUNCTION
from tdconv.conform.lowering.lockstep import Lockstep
from tdconv.conform.lowering.machine_code import Compiled
from tdconv.conform.lowering.translation import to_llvm
from tdconv.lowering import Backend, Target
from tdconv.toolchain import Toolchain

_K = TypeVar("_K", bound=Hashable)
_FLAG = re.compile(r"\bi1 (true|false)\b")


def age(chip: str) -> tuple[int, str]:
    """A key that sorts chips by their numbers: sm_90, sm_90a, sm_100a, and gfx90a, gfx942."""
    return len(chip), chip


def _grouped(attempts: Iterable[Attempt], key: Callable[[Attempt], _K]) -> dict[_K, list[Attempt]]:
    groups: dict[_K, list[Attempt]] = {}
    for attempt in attempts:
        groups.setdefault(key(attempt), []).append(attempt)
    return groups


class Chips:
    def __init__(self, toolchain: Toolchain) -> None:
        self._toolchain = toolchain
        self.lockstep = Lockstep.of(toolchain)
        self._empty = cache(self._compile_nothing)

    def _compile_nothing(self, target: Target, chip: str) -> Compiled:
        return machine_code.compile_all(Backend(self._toolchain, target, chip), [EMPTY_FUNCTION])[0]

    def ladder(self, target: Target) -> list[str]:
        """The chips that the installed programs know, the lowest first."""
        chips = sorted(target.chips_for([], self._toolchain.major), key=age)
        return [chip for chip in chips if not self._empty(target, chip).stage]

    def take_through(self, attempts: Sequence[Attempt], *, one_is_enough: bool = False) -> None:
        """Try each attempt on its chips in turn, until it or enough of its op have compiled."""
        while attempts:
            for attempt in attempts:
                attempt.chip = attempt.chips.pop(0)
                attempt.tried += (attempt.chip,)
            kept = [each for each in attempts if each.is_lowered and not each.depends_on_chip]
            fresh = [each for each in attempts if each.depends_on_chip or not each.lower]
            self._compile(kept + to_llvm(self.lockstep, fresh))
            done = {a.case.op.name for a in attempts if one_is_enough and a.is_done and a.is_alone}
            attempts = [
                each
                for each in attempts
                if each.chips
                and not each.is_done
                and (each.is_lowered or each.depends_on_chip)
                and (each.case.expectation or each.case.op.name not in done)
            ]

    def _compile(self, attempts: Sequence[Attempt]) -> None:
        for (target, chip), group in _grouped(attempts, lambda a: (a.target, a.chip)).items():
            backend, empty = Backend(self._toolchain, target, chip), self._empty(target, chip)
            results = [empty] * len(group)
            if not empty.stage:
                results = machine_code.compile_all(backend, [each.llvm_ir for each in group])
            for attempt, compiled in zip(group, results, strict=True):
                attempt.judge_assembly(compiled, empty)

    def lowest(self, attempts: Sequence[Attempt]) -> dict[Attempt, Attempt]:
        """For each attempt that also compiles for a lower chip, the same on the lowest."""
        found: dict[Attempt, Attempt] = {}
        done = (each for each in attempts if each.is_done)
        for target, group in _grouped(done, lambda each: each.target).items():
            self._rule_out_chips(target, group)
            for chip in self.ladder(target):
                waiting = (
                    each
                    for each in group
                    if each not in found and age(chip) < age(each.chip) and chip not in each.tried
                )
                # Each refusal costs a run of llc, so the first speaks for those with other flags.
                alike = _grouped(waiting, lambda each: _FLAG.sub("", each.code)).values()
                found |= self._on(chip, [first for first, *_ in alike])
                found |= self._on(
                    chip, [a for first, *rest in alike if first in found for a in rest]
                )
        return found

    def _rule_out_chips(self, target: Target, attempts: Sequence[Attempt]) -> None:
        """Ask ptxas which lower chips refuse each attempt, which saves running llc for them.

        This holds for an op of nvvm, since llc spells its one instruction alike for every chip.
        """
        backend = Backend(self._toolchain, target)
        if backend.assembler != "ptxas" or not backend.can_assemble:
            return
        direct = (each for each in attempts if each.case.op.dialect in target.legal)
        for chip, group in _grouped(direct, lambda each: each.chip).items():
            lower = [other for other in self.ladder(target) if age(other) < age(chip)]
            modules = [each.llvm_ir for each in group]
            refused = machine_code.refused_by_ptxas(replace(backend, chip=chip), modules, lower)
            for other, numbers in refused.items():
                for number in numbers:
                    group[number].tried += (other,)

    def _on(self, chip: str, attempts: Sequence[Attempt]) -> dict[Attempt, Attempt]:
        trials = {each: replace(each, chips=[chip], codegen=None) for each in attempts}
        self.take_through([*trials.values()])
        # For a chip that lacks an instruction, llc may also leave it out in silence.
        return {
            each: trial
            for each, trial in trials.items()
            if trial.is_done and (trial.instructions or not each.instructions)
        }
