"""`tdconv diff`."""

from __future__ import annotations

from typing import Any

import click

from tdconv.cli import reviewing
from tdconv.cli.errors import VerdictCommand
from tdconv.cli.streams import write_output


@click.command("diff", cls=VerdictCommand)
@click.option("--from", "old", required=True, metavar="SIDE", help="The old definitions.")
@click.option("--to", "new", metavar="SIDE", help="The new ones. Default: the working tree.")
@click.option(
    "--usage",
    multiple=True,
    type=click.Path(exists=True),
    help="List the lines of the .py and .mlir files in PATH that a break hits. May be repeated.",
)
@reviewing.common_options(reviewing.FORMATS)
@reviewing.run_changed_option
def command(old: str, new: str | None, usage: tuple[str, ...], **options: Any) -> None:
    """Show how definitions changed, and what each change breaks.

    A SIDE is an MLIR version, a prefix, a .td file, a git revision, or a model that
    `tdconv model` saved. Exits with 1 if something breaks, and with 2 on bad use.

    \b
    Examples:
      tdconv diff --from 21 --to 22 nvvm --usage src
      tdconv diff --from old/MyOps.td --to MyOps.td
      tdconv diff --from v1.0 --to HEAD MyOps.td
    """
    from tdconv.review.diff.compare import compare
    from tdconv.review.diff.usage import find_usages
    from tdconv.review.migrate.files import Migrator
    from tdconv.review.migrate.rules import rules_between
    from tdconv.review.render.reports import diff_report
    from tdconv.review.sides import is_git_revision

    # A revision is what the change is against. Other sides say nothing of the settings.
    is_under_review = not options["run_changed"] and is_git_revision(old)
    trust = old if is_under_review else None
    config, inputs = reviewing.configured(options, trust)
    if any(side.lower().endswith(".td") for side in (old, new or "")):
        inputs = inputs._replace(names=options["names"])  # The file stands for the configured ones.
    with reviewing.sides_for(config, inputs, options, trust) as sides:
        before, after = sides.compare(old, new)
        diff, usages = compare(before, after), None
        if usage:
            rules = rules_between(before.toolchain.major, after.toolchain.major)
            usages = find_usages(diff, usage, Migrator(before, after, rules, True))
    write_output(options["output"], diff_report(diff.changes, usages, options["format"]))
    if diff.has_breaks or usages:
        raise SystemExit(1)
