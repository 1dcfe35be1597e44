"""`tdconv lint`."""

from __future__ import annotations

from typing import Any

import click

from tdconv.cli import reviewing
from tdconv.cli.errors import VerdictCommand
from tdconv.cli.options import arguments, trust_option
from tdconv.cli.options import settings as project_settings
from tdconv.cli.streams import write_output


@click.command("lint", cls=VerdictCommand)
@click.option("--all", is_flag=True, help="Lint every upstream dialect.")
@reviewing.common_options(reviewing.FORMATS_OF_FINDINGS)
@reviewing.rule_options
@trust_option
@click.option("--baseline", metavar="FILE", help="Leave out the findings that FILE has.")
@click.option("--write-baseline", metavar="FILE", help="Save the findings, and exit with 0.")
@click.option("-v", "--verbose", is_flag=True, help="List advice too, and do not just count it.")
@click.option("--explain", metavar="RULE", help="Describe a rule and exit.")
@click.option("--list-rules", is_flag=True, help="List the rules and exit.")
def command(explain: str | None, list_rules: bool, **options: Any) -> None:
    """Find faults in op, attribute, type and enum definitions, and in patterns.

    It reports on the whole project. Of a file that is named, it reports on what that defines and
    not on what it includes, unless it does nothing else. Exits with 1 if there is an error among
    the findings, and with 2 if anything could not be judged.

    \b
    Examples:
      tdconv lint nvvm
      tdconv lint MyOps.td -I include --format sarif -o lint.sarif
      tdconv lint --all --select format,example
      tdconv lint --explain format-swallows-next-op
    """
    from tdconv.lint.baseline import newer_than, read_baseline
    from tdconv.lint.run import lint
    from tdconv.lint.settings import find_rule
    from tdconv.project.choosing import projects, with_transforms
    from tdconv.reports.findings import rule_list, rule_text
    from tdconv.reports.outputs import lint_report
    from tdconv.sides.workspace import Workspace

    if explain or list_rules:
        write_output(options["output"], rule_text(find_rule(explain)) if explain else rule_list())
        return
    configured = project_settings(options)
    settings = reviewing.lint_settings(configured, options)
    found = projects(arguments(options), configured)
    found[0] = with_transforms(found[0])
    if found[0].is_empty:
        raise click.UsageError("no definitions found: name dialects or .td files, or give --all")
    workspaces = [Workspace(project) for project in found]
    findings = [finding for each in workspaces for finding in lint(each, settings)]
    faults = [fault for each in workspaces for fault in each.faults()]
    if options["write_baseline"] or not any(each.dialects for each in workspaces):
        reviewing.exit_if_incomplete(faults)
    if options["write_baseline"]:
        write_output(options["write_baseline"], lint_report(findings, [], "json"))
        return
    if options["baseline"]:
        findings = newer_than(read_baseline(options["baseline"]), findings)
    # Advice that was asked for by name, or that fails the run, is what matters.
    folds = not (options["verbose"] or settings.select or settings.fail_on == "advice")
    report = lint_report(findings, faults, options["format"], folds_advice=folds)
    write_output(options["output"], report)
    reviewing.exit_if_incomplete(faults)
    if settings.fails(findings):
        raise SystemExit(1)
