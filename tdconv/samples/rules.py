"""Mend a case until the generated verifier accepts it, which is cheaper than asking the judge."""

from __future__ import annotations

import random
from collections.abc import Sequence

from tdconv import ir
from tdconv.diagnostics import TdconvError
from tdconv.ods import model
from tdconv.samples import builtins
from tdconv.samples.case import Case, Value
from tdconv.samples.judge import Judge
from tdconv.samples.pool import Pool, Typed

_STEPS = 6
_TYPES_A_STEP = 24


class Rules:
    def __init__(self, judge: Judge, pool: Pool, op: model.Op, rng: random.Random):
        self._judge = judge
        self._pool = pool
        self._op = op
        self._class = judge.op_class(op)
        self._rng = rng
        self._typed: list[Typed] = [*op.operands, *op.results]
        #: Cases that `is_valid` left to the judge, because our verifier has a bug there.
        self.crashed_on: list[Case] = []

    def _state(self, case: Case) -> ir.OperationState | None:
        judge = self._judge
        operands = [type for value in case.operands if (type := judge.type(value.type))]
        results = [type for value in case.results if (type := judge.type(value.type))]
        if len(operands) + len(results) < sum(map(len, case.values.values())):
            return None
        parsed = ((name, judge.attribute(text)) for name, text in case.inherent.items())
        properties = {name: attribute for name, attribute in parsed if attribute}
        self._class.populate_defaults(properties)
        successors = [ir.Block() for labels in case.successors.values() for _ in labels]
        regions = [ir.Region() for bodies in case.regions.values() for _ in bodies]
        arguments = ir.Block(operands).arguments
        return ir.OperationState(arguments, results, properties, None, successors, regions)

    def _complaint(self, case: Case) -> ir.VerificationError | None:
        """What the generated checks of types and attributes say; nothing if they cannot tell."""
        try:
            if state := self._state(case):
                op = self._class.from_state(state)
                op._verify_signature()
                op.verify_rules()
        except ir.VerificationError as error:
            return error
        except Exception:  # A fault in generated code is for the suite's checks to report.
            pass
        return None

    def is_valid(self, case: Case) -> bool:
        """Whether our verifier accepts the op by itself, with its counterpart's checks too."""
        try:
            if state := self._state(case):
                op = self._class.from_state(state)
                op.verify_definition()
                op.verify_custom()
        except TdconvError:
            return False
        except Exception:
            self.crashed_on.append(case)
            return True
        return state is not None

    def with_inferred_results(self, case: Case) -> Case:
        try:
            state = self._state(case)
            inferred = self._class.infer_result_types(state) if state else ()
        except Exception:  # It cannot be inferred, or not from these operands.
            return case
        return self.with_result_types(case, [*map(str, inferred)]) if inferred else case

    def with_result_types(self, case: Case, types: Sequence[str]) -> Case:
        left = list(types)
        spare = len(left) - sum(result.arity == "single" for result in self._op.results)
        for result in self._op.results if spare >= 0 else ():
            count = {"single": 1, "optional": min(spare, 1)}.get(result.arity, spare)
            spare -= 0 if result.arity == "single" else count
            case, left = case.with_values(result.name, map(Value, left[:count])), left[count:]
        return _evenly_shared(case)

    def repaired(self, case: Case) -> Case:
        """Change one field's type at a time, for as long as that changes the complaint."""
        case = _evenly_shared(case)
        complaint = self._complaint(case)
        for _ in range(_STEPS):
            if complaint is None:
                break
            suspects, before = (
                [f for f in self._suspects(complaint) if case.of(f.name)],
                str(complaint),
            )
            if not suspects:
                break
            field = self._rng.choice(suspects)
            for attempt in self._attempts(case, field):
                answer = self._complaint(attempt)
                if not answer or (str(answer) != before and answer.field != field.name):
                    case, complaint = attempt, answer
                    break
        return case

    def _suspects(self, complaint: ir.VerificationError) -> list[Typed]:
        names = [complaint.field or ""]
        for rule in self._op.rules:
            if " ".join(rule.summary.split()) == complaint.rule:
                if isinstance(rule, model.DerivedType):
                    names += [rule.target] * 3 + [rule.source]
                elif isinstance(rule, model.SameTypes):
                    names += rule.names[1:]
        by_name = {field.name: field for field in self._typed}
        return [by_name[name] for name in names if name in by_name] or self._typed

    def _attempts(self, case: Case, field: Typed) -> list[Case]:
        others = [v.type for f in self._typed if f is not field for v in case.of(f.name)]
        uniform = [
            case.with_values(field.name, [Value(type)] * len(case.of(field.name)))
            for type in self._options(field, others)
        ]
        unified = case
        for each in self._typed:
            if others and self._pool.accepts(self._op, each, others[0]):
                unified = unified.with_values(
                    each.name, [Value(others[0])] * len(case.of(each.name))
                )
        return [unified, *uniform]

    def _options(self, field: Typed, others: list[str]) -> list[str]:
        related = [*others, *(each for type in others for each in builtins.relatives(type))]
        fitting = [t for t in dict.fromkeys(related) if self._pool.accepts(self._op, field, t)]
        pool = self._pool.types(self._op, field)
        return [*fitting, *self._rng.sample(pool, min(len(pool), 8))][:_TYPES_A_STEP]


def _evenly_shared(case: Case) -> Case:
    """Where no attribute holds their sizes, the lists of an op all have one length."""
    groups: list[tuple[str, Sequence[Typed]]] = [
        ("Operand", case.op.operands),
        ("Result", case.op.results),
    ]
    for noun, fields in groups:
        lists = [field for field in fields if field.arity != "single"]
        if len(lists) > 1 and not case.op.has_trait(f"AttrSized{noun}Segments"):
            values = [value for field in lists for value in case.of(field.name)]
            each = len(values) // len(lists)
            for index, field in enumerate(lists):
                case = case.with_values(field.name, values[index * each : (index + 1) * each])
    return case
