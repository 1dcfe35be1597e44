"""Runs the selected checks on a workspace."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from functools import cache, partial

from msgspec.structs import replace

from tdconv.diagnostics import Source
from tdconv.lint.defaults import check_defaults
from tdconv.lint.descriptions import check_examples, check_missing, check_names
from tdconv.lint.design import check_design
from tdconv.lint.effects import check_effects
from tdconv.lint.enums import check_enums
from tdconv.lint.findings import Check, Finding, Subject
from tdconv.lint.formats import check_formats
from tdconv.lint.patterns import pattern_findings
from tdconv.lint.python import check_python
from tdconv.lint.rules import RULES
from tdconv.lint.settings import Settings, is_silenced
from tdconv.lint.templates import check_templates
from tdconv.lint.traits import check_traits
from tdconv.lint.translation import check_translation
from tdconv.ods.model import Extras
from tdconv.sides.workspace import Workspace

_CHECKS: dict[str, Callable[[Check], None]] = {
    "format": check_formats,
    "effect": check_effects,
    "trait": check_traits,
    "translation": check_translation,
    "template": check_templates,
    "example": check_examples,
    "description": check_names,
    "missing": check_missing,
    "enum": check_enums,
    "default": check_defaults,
    "design": check_design,
    "python": check_python,
}


def lint(
    workspace: Workspace,
    settings: Settings,
    *,
    with_includes: bool = False,
    scope: Mapping[str, Collection[str] | None] | None = None,
) -> list[Finding]:
    """The findings in the order of their places. `with_includes` adds the user's included files.

    `scope` has the dialects to check, each with the ops to try out, or None for all.
    """
    rules, source = settings.rules(), cache(Source.read)
    groups = {RULES[rule].group for rule in rules}
    found = []
    with workspace.entered():
        # A file that only includes others stands for them.
        only_includes = not any(
            workspace.is_named(dialect, each.location)
            for dialect in workspace.dialects.values()
            for each in list[Subject](
                [dialect, *dialect.ops, *dialect.attributes, *dialect.types, *dialect.enums]
            )
        )
        patterns = (workspace.extras() or Extras()).patterns
        named = [each for each in patterns if workspace.has_named(each)]
        only_includes = only_includes and not named
        is_wanted = workspace.is_users if with_includes or only_includes else workspace.is_named
        for dialect in workspace.dialects.values():
            if scope is not None and dialect.name not in scope:
                continue
            tried = scope[dialect.name] if scope else None
            if tried is None or tried:
                workspace.warn_of_dropped_counterparts(dialect.name)
            check = Check(workspace, dialect, partial(is_wanted, dialect), tried)
            for group in filter(groups.__contains__, _CHECKS):
                _CHECKS[group](check)
            found += check.findings
        found += pattern_findings(patterns if with_includes or only_includes else named)
        kept = [
            replace(
                finding,
                severity=settings.severity_of(finding.rule, finding.severity),
                file=workspace.shown_path(finding.file),
            )
            for finding, definition in found
            if finding.rule in rules
            and not is_silenced(finding.rule, source(definition.file), definition.line)
            and not is_silenced(finding.rule, source(finding.file), finding.line)
        ]
    return sorted(dict.fromkeys(kept), key=lambda f: (f.file, f.line, f.column, f.op, f.rule))
