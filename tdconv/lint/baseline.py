"""Tells new findings from those that a project already had."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal

import msgspec

from tdconv import stored_json
from tdconv.diagnostics import Source
from tdconv.lint.findings import Finding


class _Saved(msgspec.Struct):
    format: Literal["tdconv-lint"]
    version: Literal[1]
    findings: list[Finding]


def read_baseline(path: str) -> list[Finding]:
    """A baseline is a report of lint in JSON."""
    return stored_json.decode(Source.read(path), _Saved, "a baseline of tdconv lint").findings


def newer_than(before: Iterable[Finding], after: Iterable[Finding]) -> list[Finding]:
    known, findings = Counter(map(_identity, before)), []
    for finding in after:
        known[_identity(finding)] -= 1
        if known[_identity(finding)] < 0:
            findings.append(finding)
    return findings


def _identity(finding: Finding) -> tuple[str, str, str]:
    """What matches a finding to the baseline's. Its place and its example op may change."""
    is_shown = finding.rule.startswith("format") and finding.example
    return (
        finding.rule,
        finding.op,
        re.sub(r": .*", "", finding.message) if is_shown else finding.message,
    )
