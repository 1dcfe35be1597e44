"""`tdconv lint`."""

from __future__ import annotations

from typing import Any

import click

from tdconv.cli import reviewing
from tdconv.cli.errors import VerdictCommand
from tdconv.cli.streams import write_output


@click.command("lint", cls=VerdictCommand)
@click.option("--all", "everything", is_flag=True, help="Lint every upstream dialect.")
@reviewing.common_options(reviewing.FORMATS_OF_FINDINGS)
@reviewing.rule_options
@reviewing.trust_option
@click.option("--baseline", metavar="FILE", help="Leave out the findings that FILE has.")
@click.option("--write-baseline", metavar="FILE", help="Save the findings, and exit with 0.")
@click.option("-v", "--verbose", is_flag=True, help="List advice too, and do not just count it.")
@click.option("--explain", metavar="RULE", help="Describe a rule and exit.")
@click.option("--list-rules", is_flag=True, help="List the rules and exit.")
def command(everything: bool, explain: str | None, list_rules: bool, **options: Any) -> None:
    """Find faults in op, attribute, type and enum definitions.

    It reports on what the named dialects and files define, and not on what they include,
    unless a file does nothing else.
    Exits with 1 if there is an error among the findings, and with 2 on bad use.

    \b
    Examples:
      tdconv lint nvvm
      tdconv lint MyOps.td -I include --format sarif -o lint.sarif
      tdconv lint --all --select format,example
      tdconv lint --explain format-swallows-next-op
    """
    from tdconv import toolchain
    from tdconv.review.lint.baseline import newer_than, read_baseline
    from tdconv.review.lint.run import lint
    from tdconv.review.lint.settings import find_rule
    from tdconv.review.render.findings import rule_list, rule_text
    from tdconv.review.render.reports import lint_report
    from tdconv.review.workspace import Workspace
    from tdconv.toolchain import upstream

    if explain or list_rules:
        write_output(options["output"], rule_text(find_rule(explain)) if explain else rule_list())
        return
    config, inputs = reviewing.configured(options, options["trust"])
    settings = reviewing.lint_settings(config, options)
    everything |= config.all and not options["names"]
    if not (everything or inputs.names):
        raise click.UsageError("name dialects or .td files, or give --all")
    mlir = toolchain.resolve(config.mlir, repository=config.llvm_repository)
    if everything:
        inputs = inputs._replace(names=(*inputs.names, *upstream.dialect_names(mlir)))
    findings = lint(Workspace(mlir, inputs), settings)
    if options["write_baseline"]:
        write_output(options["write_baseline"], lint_report(findings, "json"))
        return
    if options["baseline"]:
        findings = newer_than(read_baseline(options["baseline"]), findings)
    # Advice that was asked for by name, or that fails the run, is what matters.
    folds = not (options["verbose"] or settings.select or settings.fail_on == "advice")
    write_output(options["output"], lint_report(findings, options["format"], folds_advice=folds))
    if settings.fails(findings):
        raise SystemExit(1)
