"""The checks build, generic, print and parse, and the faults of upstream that they meet."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from tdconv import ir
from tdconv.conform.checks import gaps
from tdconv.conform.checks.building import Built, build
from tdconv.conform.checks.losses import first_loss
from tdconv.conform.checks.verdicts import FILE, CaseVerdict, describe
from tdconv.conform.packs import packed
from tdconv.conform.report import Check, Example, Verdict
from tdconv.conform.subject import GENERIC, UNREGISTERED, UNVERIFIED, Subject
from tdconv.ir import opdef
from tdconv.samples.case import Case, ops_under_test
from tdconv.toolchain.batches import Answer

CHECKS = (Check.BUILD, Check.GENERIC, Check.PRINT, Check.PARSE)


@dataclass
class _Ours:
    """What generated code made of a case. Any exception in it is a result, not our own fault."""

    built: Built | None = None
    build_error: str = ""
    module: ir.Operation | None = None
    generic: str = ""
    custom: str = ""
    error: str = ""
    fallbacks: list[ir.Fallback] = field(default_factory=list)


def _make(subject: Subject, cases: Sequence[Case], text: str) -> _Ours:
    ours = _Ours()
    try:
        ours.built = build(subject, cases)
    except Exception as error:
        ours.build_error = describe(error)
    try:
        ours.module = ours.built.module if ours.built else subject.parse(text)
        ours.generic = ours.module.get_asm(generic=True, assume_verified=True) + "\n"
        ours.custom = ours.module.get_asm(assume_verified=True, fallbacks=ours.fallbacks) + "\n"
    except Exception as error:
        ours.error = describe(error)
    return ours


def round_trips(
    subject: Subject, groups: Iterable[Sequence[Case]], *, verified: bool = True
) -> list[dict[Check, CaseVerdict]]:
    """The outcomes for each case that mlir-opt reads.

    The cases of a group go through as one module, and only if that shows anything one by one.
    """
    trips, again = [], []
    groups = [group for group in groups if group]
    for group, trip in zip(groups, _trips(subject, groups, verified), strict=True):
        if trip and len(group) == 1:
            trips.append(trip)
        elif trip and all(map(_holds_for_all, trip.values())):
            blank = Example(input="")
            trips += [
                {k: v._replace(case=c, example=blank) for k, v in trip.items()} for c in group
            ]
        elif len(group) > 1:
            again += [[case] for case in group]
    return trips + [trip for trip in _trips(subject, again, verified) if trip]


def _holds_for_all(outcome: CaseVerdict) -> bool:
    is_own_gap = outcome.verdict is Verdict.UNSUPPORTED and not outcome.incidental
    return is_own_gap or outcome.verdict is Verdict.PASS


def _trips(
    subject: Subject, groups: Sequence[Sequence[Case]], verified: bool
) -> list[dict[Check, CaseVerdict] | None]:
    flags = () if verified else UNVERIFIED
    inputs = [packed([case.text for case in group]) for group in groups]
    all_ours = [_make(subject, group, text) for group, text in zip(groups, inputs, strict=True)]
    customs = subject.ask(inputs, *(() if verified else subject.unverified_custom_flags))
    texts = [*inputs, *(custom.output for custom in customs)]
    for ours in all_ours:
        texts += [ours.generic, ours.custom, ours.built.inferred if ours.built else ""]
    read = dict(zip(texts, subject.ask(texts, GENERIC, *flags), strict=True))
    return [
        _Trial(subject, group[0], ours, read[text].output, custom, read, verified).outcomes()
        if read[text].ok
        else None
        for group, text, ours, custom in zip(groups, inputs, all_ours, customs, strict=True)
    ]


#: Whether an op may gain this attribute in that field.
_MayAdd = Callable[[Any, Any], bool]


def _is_default(field: Any, stored: Any) -> bool:
    return stored is not None and stored is field.default


def _says_nothing(field: Any, stored: Any) -> bool:
    """Whether the attribute may be dropped: it is a default, or a list of empty dictionaries."""
    is_blank = field.name in ("arg_attrs", "res_attrs") and not any(map(len, stored))
    return is_blank or _is_default(field, stored)


@dataclass
class _Trial:
    subject: Subject
    case: Case
    ours: _Ours
    #: mlir-opt's two prints of the case, and its generic print of any of the other texts.
    generic: str
    custom: Answer
    read: Mapping[str, Answer]
    verified: bool

    def outcomes(self) -> dict[Check, CaseVerdict]:
        loss = self._upstream_loss()
        found = (self._build(), self._generic(), self._print(loss), self._parse(loss))
        return dict(zip(CHECKS, found, strict=True))

    def _end(
        self, verdict: Verdict, ours: str, upstream: str, reason: str = "", command: str = ""
    ) -> CaseVerdict:
        example = Example(input=self.case.text, ours=ours, upstream=upstream)
        return CaseVerdict(self.case, verdict, example, reason, command)

    def _differs(self, ours: str, upstream: str, reason: str, command: str) -> CaseVerdict:
        """A failure, unless a counterpart that is known to be missing accounts for it."""
        if gap := gaps.explaining(self.subject, self.case, ours, upstream):
            return self._unsupported(gap, ours, upstream)
        return self._end(Verdict.FAIL, ours, upstream, reason, command)

    def _not_printed(self, upstream: str, command: str) -> CaseVerdict:
        reason = f"printing failed: {self.ours.error}"
        return self._end(Verdict.FAIL, "", upstream, reason, command)

    def _unsupported(self, gap: gaps.Gap, ours: str, upstream: str) -> CaseVerdict:
        outcome = self._end(Verdict.UNSUPPORTED, ours, upstream, gap.piece)
        return outcome._replace(incidental=gap.incidental)

    def _compare(self, *flags: str, source: str = FILE) -> str:
        """The command that shows our print of a file beside mlir-opt's."""
        ours = " ".join([self.subject.tdconv_opt, UNREGISTERED, *flags, source])
        return f"diff <({ours}) <({self.subject.command(*flags)} {source})"

    def _build(self) -> CaseVerdict:
        ours, built = self.ours, self.ours.built
        again = f"{self.subject.tdconv_conform} --op {self.case.op.name} --corpus {FILE}"
        if built is None or not ours.generic:
            reason = f"building failed: {ours.build_error or ours.error}"
            return self._end(Verdict.FAIL, "", self.generic, reason, again)
        if built.wrong_getter:
            return self._end(Verdict.FAIL, ours.generic, self.generic, built.wrong_getter, again)
        if built.inferred and not self.read[built.inferred].ok:
            reason = "mlir-opt rejects the result types that the builder infers"
            return self._end(
                Verdict.FAIL, built.inferred, self.read[built.inferred].shown, reason, again
            )
        answer = self.read[ours.generic]
        if ours.generic != self.generic and not self._is_the_case(answer, _is_default):
            reason = "the builder's op is not the one that its arguments describe"
            return self._differs(answer.shown, self.generic, reason, again)
        return self._end(Verdict.PASS, ours.generic, self.generic)

    def _generic(self) -> CaseVerdict:
        ours, command = self.ours.generic, self._compare(GENERIC)
        if not ours:
            return self._not_printed(self.generic, command)
        answer = self.read[ours]
        if answer.output == ours:
            return self._end(Verdict.PASS, ours, answer.output)
        if ours == self.generic:
            once = f"{self.subject.command(GENERIC)} {FILE}"
            command = f"diff <({once}) <({once} | {self.subject.command(GENERIC)})"
            reason = "mlir-opt's generic print does not come back from mlir-opt"
            return self._end(Verdict.UPSTREAM_FAULT, ours, answer.shown, reason, command)
        return self._differs(ours, answer.shown, "our generic print does not come back", command)

    def _upstream_loss(self) -> str:
        """How mlir-opt fails to print the case and read it back, if it does."""
        if not self.custom.ok:
            return "mlir-opt cannot print its custom form"
        again = self.read[self.custom.output]
        if not again.ok:
            return f"mlir-opt cannot read its own custom form: {again.message}"
        # An attribute that the parser fills in counts only where our printer guards against it.
        is_guarded = any(each.reason == "guard" for each in self.ours.fallbacks)
        if self._is_the_case(again, lambda field, added: not is_guarded):
            return ""
        # Naming what is lost keeps one fault of an op from hiding another.
        return "mlir-opt's custom form reads as another op" + self._difference(again.output)

    def _difference(self, read_back: str) -> str:
        try:
            return first_loss(self.subject.parse(self.generic), self.subject.parse(read_back))
        except Exception:  # The check parse reports it.
            return ""

    def _is_the_case(self, answer: Answer, may_add: _MayAdd = lambda field, added: True) -> bool:
        if not answer.ok or answer.output == self.generic:
            return answer.ok
        try:
            return self._keeps_all(answer.output, may_add)
        except Exception:  # Then they cannot be shown to be alike.
            return False

    def _keeps_all(self, text: str, may_add: _MayAdd) -> bool:
        """Whether `text` is the case's IR, but for defaults and what a parser fills in."""
        modules = [self.subject.parse(each) for each in (self.generic, text)]
        for old, new in zip(*map(ir.Operation.walk, modules), strict=True):
            if "operandSegmentSizes" not in old._attributes:  # A parser may leave spare ones.
                new._attributes = opdef.without(new._attributes, "operandSegmentSizes")
            for name, each in getattr(old, "FIELDS", {}).items():
                stored = old.properties.get(name)
                if stored is None and may_add(each, new.properties.get(name)):
                    new.properties.pop(name, None)
                elif stored and _says_nothing(each, stored) and name not in new.properties:
                    del old.properties[name]
        return len({each.get_asm(generic=True, assume_verified=True) for each in modules}) == 1

    def _fault(self, loss: str) -> CaseVerdict:
        subject, upstream = self.subject, self.custom.shown
        there_and_back = f"{subject.command()} {FILE} | {subject.command(GENERIC)}"
        command = f"diff <({subject.command(GENERIC)} {FILE}) <({there_and_back})"
        example = Example(
            input=self.case.text,
            ours=self.ours.custom,
            upstream=upstream,
            meant=self.generic,
            read_back=self.read[upstream].shown if self.custom.ok else "",
        )
        return CaseVerdict(self.case, Verdict.UPSTREAM_FAULT, example, loss, command)

    def _only_others_differ(self, loss: str) -> bool:
        """Whether the op is printed rightly, among ops that we can only print generically."""
        assert self.ours.module
        ops = self.ours.built.ops if self.ours.built else ops_under_test(self.ours.module)
        is_guarded = any(each.op in ops for each in self.ours.fallbacks)
        agrees = loss or is_guarded or gaps.agree_on(ops[0], self.custom.output)
        return bool(agrees) and self._is_the_case(self.read[self.ours.custom])

    def _print(self, loss: str) -> CaseVerdict:
        ours, upstream, command = self.ours.custom, self.custom.shown, self._compare()
        if not ours:
            return self._not_printed(upstream, command)
        if gap := gaps.missing_syntax(self.subject, self.case, self.ours.fallbacks):
            if not gap.incidental or self._only_others_differ(loss):
                return self._unsupported(gap, ours, upstream)
            return self._end(Verdict.FAIL, ours, upstream, "our custom print differs", command)
        if loss and (
            self._is_the_case(self.read[ours]) or self.read[ours] == self.read[self.ours.generic]
        ):
            return self._fault(loss)
        if loss:
            ours_back = f"{self.subject.tdconv_opt} {UNREGISTERED} {FILE}"
            generic = self.subject.command(GENERIC)
            command = f"diff <({generic} {FILE}) <({ours_back} | {generic})"
            reason = "our custom print loses data, as mlir-opt's does"
            return self._differs(ours, self.read[ours].shown, reason, command)
        if ours != upstream:
            return self._differs(ours, upstream, "our custom print differs", command)
        return self._end(Verdict.PASS, ours, upstream)

    def _parse(self, loss: str) -> CaseVerdict:
        gap = gaps.missing_syntax(self.subject, self.case, self.ours.fallbacks)
        if gap:
            # We cannot read mlir-opt's print of the other ops, so our own print stands in for it.
            is_readable = gap.incidental and self.read[self.ours.custom].ok
            if is_readable and (outcome := self._read_as_upstream(self.ours.custom)).is_finding:
                return outcome
            return self._unsupported(gap, "", self.custom.shown)
        return self._fault(loss) if loss else self._read_as_upstream(self.custom.output)

    def _read_as_upstream(self, text: str) -> CaseVerdict:
        wanted = self.read[text].output
        try:
            module = self.subject.parse(text)
            if self.verified:  # Some verifiers leave an attribute behind.
                with suppress(ir.VerificationError):
                    module.verify()
            ours = module.get_asm(generic=True, assume_verified=True) + "\n"
            reason = "we read mlir-opt's custom print as another op"
        except Exception as error:
            ours, reason = f"error: {describe(error)}", "we cannot read mlir-opt's custom print"
        outcome = self._end(Verdict.PASS, ours, wanted)
        if ours != wanted:
            outcome = self._differs(ours, wanted, reason, self._compare(GENERIC))
        return outcome._replace(example=Example(input=text, ours=ours, upstream=wanted))
