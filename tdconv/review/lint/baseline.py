"""Tells new findings from those that a project already had."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal

import msgspec

from tdconv.diagnostics import Source, TdconvError
from tdconv.review.lint.findings import Finding


class _Saved(msgspec.Struct):
    format: Literal["tdconv-lint"]
    version: Literal[1]
    findings: list[Finding]


def read_baseline(path: str) -> list[Finding]:
    """A baseline is a report of lint in JSON."""
    try:
        return msgspec.json.decode(Source.read(path).text, type=_Saved).findings
    except (msgspec.DecodeError, UnicodeError) as error:
        raise TdconvError(f"{path} is not a baseline of tdconv lint: {error}") from None


def newer_than(before: Iterable[Finding], after: Iterable[Finding]) -> list[Finding]:
    known, findings = Counter(map(_identity, before)), []
    for finding in after:
        known[_identity(finding)] -= 1
        if known[_identity(finding)] < 0:
            findings.append(finding)
    return findings


def _identity(finding: Finding) -> tuple[str, str, str]:
    """A finding is not new because it moved, or because the op that shows it looks different."""
    is_shown = finding.rule.startswith("format") and finding.example
    return (
        finding.rule,
        finding.op,
        re.sub(r": .*", "", finding.message) if is_shown else finding.message,
    )
