"""Patterns that mlir-tblgen rejects."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tdconv.lint.findings import Finding
from tdconv.lint.rules import RULES
from tdconv.ods.model import Location, Pattern

_RULE = RULES["pattern-invalid"]


def pattern_findings(patterns: Iterable[Pattern]) -> Iterator[tuple[Finding, Location]]:
    for pattern in patterns:
        if pattern.fault:
            finding = Finding(
                rule=_RULE.id,
                severity=_RULE.severity,
                op=pattern.name,
                record=pattern.record,
                file=pattern.location.file,
                line=pattern.location.line,
                column=pattern.location.column,
                message=pattern.fault,
                fix=_RULE.fix,
            )
            yield finding, pattern.location
