"""The suite's report. It holds no timing and no path, so that one seed gives one report."""

from __future__ import annotations

import enum
from collections import Counter
from typing import Literal

import msgspec

FORMAT_VERSION: Literal[1] = 1


class Verdict(enum.StrEnum):
    """How one check of one op ended."""

    PASS = "pass"
    FAIL = "fail"
    UPSTREAM_FAULT = "upstream-fault"
    UNSUPPORTED = "unsupported"
    NOT_APPLICABLE = "not-applicable"
    UNTESTED = "untested"


class Check(enum.StrEnum):
    """What is checked of each op, in the order of the report's columns."""

    BUILD = "build"
    GENERIC = "generic"
    PRINT = "print"
    PARSE = "parse"
    VERIFY = "verify"
    LOWER = "lower"
    CODEGEN = "codegen"


class _Part(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class Reproducer(_Part, frozen=True, kw_only=True):
    """A small `.mlir` file, and the shell command that shows a fault when run beside it.

    `file` is a plain file name, unique in the report.
    """

    file: str
    text: str
    command: str


class Example(_Part, frozen=True, kw_only=True):
    """One input, with what each side made of it. An output may be an error message."""

    input: str
    ours: str = ""
    upstream: str = ""


class Finding(_Part, frozen=True, kw_only=True):
    """A failure or an upstream fault, shrunk."""

    verdict: Verdict
    reason: str
    example: Example
    reproducer: Reproducer


class Detail(_Part, frozen=True, kw_only=True):
    """What lies behind a verdict.

    `reason` says why it is no pass; for `unsupported` it names the missing piece. Of the
    `cases` that were tried, `passed` passed with the verifiers on, and `passed_unverified` only
    with them off. `cpp_only` counts the inputs that only a C++ verifier rejects. `sample` is a
    case that passed, or else one that shows the reason.
    """

    reason: str = ""
    cases: int = 0
    passed: int = 0
    passed_unverified: int = 0
    cpp_only: int = 0
    sample: Example | None = None
    findings: tuple[Finding, ...] = ()


class Lowering(_Part, frozen=True, kw_only=True):
    """What the cases of an op became, each list sorted.

    `llvm_instructions` are the kinds of plain LLVM instruction, and `machine_instructions` the
    PTX or AMDGCN ones. `expected` is what the definition or an expectation names. `llvm_ir`
    and `assembly` are the function of one case.
    """

    chips: tuple[str, ...] = ()
    intrinsics: tuple[str, ...] = ()
    inline_assembly: tuple[str, ...] = ()
    llvm_instructions: tuple[str, ...] = ()
    machine_instructions: tuple[str, ...] = ()
    expected: tuple[str, ...] = ()
    llvm_ir: str = ""
    assembly: str = ""


class OpReport(_Part, frozen=True, kw_only=True):
    """An op's results. `checks` and `details` have every `Check`.

    `verified_cases` counts the cases that mlir-opt verifies. With none, `no_valid_case` holds
    the nearest attempt and mlir-opt's answer.
    """

    dialect: str
    checks: dict[Check, Verdict]
    details: dict[Check, Detail]
    verified_cases: int
    summary: str = ""
    no_valid_case: Example | None = None
    lowering: Lowering | None = None


class Report(_Part, frozen=True, kw_only=True):
    """The results by op name, sorted. `tools` maps each program's name to its version."""

    version: Literal[1]
    seed: int
    tools: dict[str, str]
    ops: dict[str, OpReport]

    @property
    def dialects(self) -> list[str]:
        return sorted({op.dialect for op in self.ops.values()})

    @property
    def failed(self) -> bool:
        return any(Verdict.FAIL in op.checks.values() for op in self.ops.values())

    def count(self, check: Check, dialect: str | None = None) -> Counter[Verdict]:
        """How many ops, of one dialect or of all, got each verdict."""
        return Counter(
            op.checks[check] for op in self.ops.values() if dialect in (None, op.dialect)
        )
