"""Search under a seed for cases that mlir-opt verifies.

For `vector.extract`, the first attempt takes the first choice for every field. Say mlir-opt
answers "expected position attribute of rank no greater than vector rank". The case is kept under
that complaint, and later attempts mostly change the fields that a complaint names. Rare complaints
get more attempts, since they tend to come late in a verifier. Once a case is valid, it is changed
one goal at a time: with no dynamic position, with one, with several, and so on.

All ops advance together, a round at a time, so that each round is one run of mlir-opt. What is
found for an op does not depend on which other ops are searched.
"""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from tdconv.conform.cases import goals
from tdconv.conform.cases.written import WrittenCases
from tdconv.conform.packs import validate
from tdconv.conform.subject import Subject
from tdconv.ods import model
from tdconv.samples import bodies
from tdconv.samples.case import FUNCTION, MODULE, UNKNOWN_REGION, Case, Frame
from tdconv.samples.pool import Pool
from tdconv.samples.proposals import Proposer
from tdconv.toolchain import Outcome
from tdconv.toolchain.batches import Answer

# How many cases each round tries for an op that has no valid one, and for a goal not yet met.
_FIRST_CASE_ROUNDS = (1, 3, 8, 16, 24, 32, 40, 48, 48, 48)
_GOAL_ROUNDS = (1, 2, 3)
_ENUM_ROUNDS = (*_GOAL_ROUNDS, 6)
_MOST_CRASHES = 8  # Each costs a run of mlir-opt.
_STATED = re.compile(r"#\d+ must be|failed to satisfy|failed to verify|^(?!')")
_PARTICULARS = re.compile(r"(?<=.)'[^']*'|(?<![#\d])\d+")


@dataclass
class Findings:
    """What is known of one op."""

    proposer: Proposer
    valid: list[Case] = field(default_factory=list)
    #: Cases for goals that no valid case meets.
    invalid: list[Case] = field(default_factory=list)
    answers: dict[str, Answer] = field(default_factory=dict)
    #: The last case that drew each kind of complaint, and how often that kind was seen.
    complaints: dict[str, tuple[Case, int]] = field(default_factory=dict)

    def record(self, case: Case, answer: Answer) -> None:
        self.answers[case.text] = answer
        if answer.outcome is Outcome.REJECTED:
            kind = _PARTICULARS.sub("", answer.message)
            self.complaints[kind] = case, self.complaints.get(kind, (case, 0))[1] + 1

    def has(self, case: Case) -> bool:
        return any(case.text == known.text for known in self.valid)

    def keep(self, case: Case) -> None:
        if not self.has(case):
            self.valid.append(case)

    def keep_only(self, texts: Collection[str]) -> None:
        for case in self.valid:
            if case.text not in texts:
                self.record(case, Answer(Outcome.REJECTED, "", "mlir-opt fails with no message"))
        self.valid = [case for case in self.valid if case.text in texts]

    @property
    def is_worth_trying(self) -> bool:
        endings = (answer.outcome for answer in self.answers.values())
        crashes = sum(ending in (Outcome.CRASHED, Outcome.TIMED_OUT) for ending in endings)
        return not self.valid and crashes < _MOST_CRASHES

    def _promise(self, kind: str) -> float:
        """How worthwhile it is to mend a case that mlir-opt rejects with this kind of complaint.

        A rare complaint of a C++ verifier is the likeliest to be near a valid case.
        """
        return (0.2 if _STATED.search(kind) else 1) / math.pow(self.complaints[kind][1], 0.7)

    def next_attempt(self) -> Case:
        proposer, kinds = self.proposer, list(self.complaints)
        if not self.answers:
            return proposer.fresh(plain=True, length=1)
        if len(self.answers) == 1 and proposer.rng.random() < 0.5:
            return proposer.fresh(plain=True, length=0)
        if not kinds or proposer.rng.random() < 0.2:
            return proposer.fresh()
        (kind,) = proposer.rng.choices(kinds, [self._promise(kind) for kind in kinds])
        case = self.complaints[kind][0]
        return proposer.changed(case, self.answers[case.text].message)

    def nearest(self) -> Case | None:
        kind = max(self.complaints, key=self._promise, default=None)
        return None if kind is None else self.complaints[kind][0]


class Search:
    def __init__(self, subject: Subject, pool: Pool, written: WrittenCases, seed: int) -> None:
        self._subject = subject
        self._pool = pool
        self._written = written
        self.seed = seed
        # Apart from the ops under test, so that they are searched alike whoever else needs them.
        self._hosts: dict[str, list[Case]] = {}

    def run(self, ops: Sequence[model.Op]) -> dict[str, Findings]:
        found = self._first_cases(ops, ())
        solved = {name: each for name, each in found.items() if each.valid}
        self._cover(solved)
        for each in found.values():
            if not each.valid and (nearest := each.nearest()):
                each.invalid.append(nearest)
        return found

    def judge(self, found: Mapping[str, Findings], cases: Iterable[Case]) -> list[Case]:
        """Ask mlir-opt about the cases, and return those that it verifies."""
        cases = list(cases)
        new = [case for case in cases if case.text not in found[case.op.name].answers]
        answers = validate(self._subject, [case.unmarked_text for case in new])
        for case, answer in zip(new, answers, strict=True):
            found[case.op.name].record(case, answer)
        return [case for case in cases if found[case.op.name].answers[case.text].ok]

    def add(self, found: Mapping[str, Findings], cases: Iterable[Case]) -> None:
        """Keep valid cases that were found elsewhere, and try the new ones in other settings."""
        new = [case for case in cases if not found[case.op.name].has(case)]
        varied = [other for case in new for other in goals.in_other_settings([case])]
        for case in self.judge(found, new + varied):
            found[case.op.name].keep(case)

    def _first_cases(self, ops: Sequence[model.Op], within: Sequence[str]) -> dict[str, Findings]:
        needed = dict.fromkeys(host for op in ops for host in self._hosts_of(op))
        missing = [op for op in needed if op.name not in (*self._hosts, *within)]
        if missing and not within:
            self._find_hosts(missing)
        found = {op.name: Findings(self._proposer(op)) for op in ops}
        pairs = [pair for op in ops for pair in self._written.cases(op)]
        self.judge(found, [alone for alone, _ in pairs])
        chosen = [a if found[a.op.name].answers[a.text].ok else placed for a, placed in pairs]
        for case in self.judge(found, chosen):
            found[case.op.name].keep(case)
        for number, size in enumerate(_FIRST_CASE_ROUNDS):
            open_ = [each for each in found.values() if number == 0 or each.is_worth_trying]
            attempts = [each.next_attempt() for each in open_ for _ in range(size)]
            for case in sorted(self.judge(found, attempts), key=lambda case: case.size):
                if not found[case.op.name].valid or number == 0:
                    found[case.op.name].keep(case)
        return found

    def _find_hosts(self, ops: Sequence[model.Op], depth: int = 3) -> None:
        """Find a case for each of `ops`, after those of the ops that they need in turn."""
        names = [op.name for op in ops]
        inner = [op for op in ops if self._hosts_of(op)]
        outer = {h.name: h for op in inner for h in self._hosts_of(op) if h.name not in self._hosts}
        if outer and depth:
            self._find_hosts(list(outer.values()), depth - 1)
        for name, each in self._first_cases(
            [o for o in ops if o.name not in self._hosts], names
        ).items():
            self._hosts[name] = sorted(each.valid, key=lambda case: case.size)[:2]

    def _hosts_of(self, op: model.Op) -> list[model.Op]:
        """The ops that may hold `op`, and those whose symbols it may name."""
        names = self._subject.op_class(op).HOLDERS
        hosts = [host for name in names if (host := self._subject.op(name))]
        if _names_symbols(op) and not op.has_trait("SymbolOpInterface"):
            siblings = self._subject.model(op.dialect).ops
            hosts += [other for other in siblings if other.has_trait("SymbolOpInterface")]
        return [host for host in hosts if host is not op]

    def _proposer(self, op: model.Op) -> Proposer:
        subject = self._subject
        parents = subject.op_class(op).HOLDERS
        usual = FUNCTION if subject.has_functions else UNKNOWN_REGION
        frames: list[Frame] = []
        declared = (
            ["func.func private @symbol()\n"] if usual is FUNCTION and _names_symbols(op) else []
        )
        for host in self._hosts_of(op):
            for case in self._hosts.get(host.name, ()):
                if host.name in parents:
                    frames += bodies.frames_inside(case, op)
                elif case.frame == MODULE:
                    declared.append(bodies.as_context(_named_as_in_samples(case)))
        if not frames:
            frames = [usual, *(usual._replace(before=text + usual.before) for text in declared)]
            frames.insert(0 if op.has_trait("SymbolOpInterface") else len(frames), MODULE)
        return Proposer(subject, self._pool, op, frames, self.seed)

    def _cover(self, found: Mapping[str, Findings]) -> None:
        all_goals = {
            name: list(goals.goals_of(self._subject, self._pool, each.proposer))
            for name, each in found.items()
        }
        unmet = [(found[name], goal) for name in found for goal in all_goals[name]]
        attempts: dict[tuple[str, goals.Goal], list[Case]] = {}
        for number, size in enumerate(_ENUM_ROUNDS):
            unmet = [pair for pair in unmet if _is_open(*pair, first=number == 0)]
            tried = []
            for each, goal in unmet:
                if number < len(_GOAL_ROUNDS) or _is_enum(goal):
                    earlier = attempts.setdefault((each.proposer.op.name, goal), [])
                    for _ in range(size):
                        earlier.append(_attempt(each, goal, earlier))
                        tried.append((each, goal, earlier[-1]))
            self.judge(found, [case for _, _, case in tried])
            for each, goal, case in tried:
                if each.answers[case.text].ok and (number == 0 or _is_open(each, goal)):
                    each.keep(case)
        for each, goal in unmet:
            if _is_enum(goal) and _is_open(each, goal):
                each.invalid.append(attempts[each.proposer.op.name, goal][0])
        extra: list[Case] = []
        for name, each in found.items():
            extra += goals.at_hazards(all_goals[name], each.valid, each.proposer)
            extra += goals.in_other_settings(each.valid)
        for case in self.judge(found, extra):
            found[case.op.name].keep(case)


def _names_symbols(op: model.Op) -> bool:
    return any("SymbolRef" in attribute.constraint.storage_type for attribute in op.attributes)


def _named_as_in_samples(symbol: Case) -> Case:
    """The symbol renamed to `@symbol`, which is the name that sample references use."""
    return symbol.with_attribute("sym_name", '"symbol"') if symbol.op.field("sym_name") else symbol


def _is_enum(goal: goals.Goal) -> bool:
    return goal.text is not None and bool(getattr(goal.field, "constraint").enum)  # noqa: B009


def _is_open(each: Findings, goal: goals.Goal, *, first: bool = False) -> bool:
    """Whether no valid case meets the goal yet.

    In the first round only the simplest case counts for a field that the format writes, so that the
    field also gets a case by itself.
    """
    alone = first and goal.text is None and goals.is_in_format(each.proposer.op, goal.field)
    cases = [min(each.valid, key=lambda case: case.size)] if alone else each.valid
    return not any(map(goal.is_met, cases))


def _attempt(each: Findings, goal: goals.Goal, earlier: Sequence[Case]) -> Case:
    proposer, number = each.proposer, len(earlier)
    judged = [case for case in earlier if case.text in each.answers]
    if number > 1 and judged and proposer.rng.random() < 0.6:
        case = proposer.rng.choice(judged)
        return proposer.changed(case, each.answers[case.text].message, [goal.field.name])
    least = min(each.valid, key=lambda case: case.size)
    return goal.applied(least if number < 2 else proposer.rng.choice(each.valid), proposer, number)
