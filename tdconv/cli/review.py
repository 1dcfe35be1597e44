"""`tdconv review`."""

from __future__ import annotations

from typing import Any

import click

from tdconv.cli import reviewing
from tdconv.cli.errors import VerdictCommand
from tdconv.cli.streams import write_output


@click.command("review", cls=VerdictCommand)
@click.option(
    "--base", metavar="REV", help="Review the working tree against its merge base with REV."
)
@click.option("--patch", metavar="FILE", help="Review this patch, which is applied to a copy.")
@reviewing.common_options(reviewing.FORMATS_OF_FINDINGS, default="markdown")
@reviewing.rule_options
@reviewing.run_changed_option
def command(base: str | None, patch: str | None, **options: Any) -> None:
    """Write one pull-request comment on a change to definitions.

    It holds the diff, the new findings, and the Python signature and a printed example of each
    new or changed op. With no dialect or file, named or configured, it covers those that the
    change touches. Exits with 1 on a new error or a break, and with 2 on bad use.

    \b
    Examples:
      tdconv review --base origin/main -I include
      tdconv review --patch new-op.patch --format text
    """
    from tdconv.review import git
    from tdconv.review.proposal import review
    from tdconv.review.render.reports import review_report

    if not (base or patch):
        raise click.UsageError("give --base REV or --patch FILE")
    base = base and git.merge_base(base)
    trust = None if options["run_changed"] else base
    config, inputs = reviewing.configured(options, trust)
    settings = reviewing.lint_settings(config, options)
    with reviewing.sides_for(config, inputs, options, trust) as sides:
        result = review(
            *sides.patch(patch, base) if patch else sides.revision(base or ""), settings
        )
    write_output(options["output"], review_report(result, options["format"]))
    if result.diff.has_breaks or settings.fails(result.findings):
        raise SystemExit(1)
