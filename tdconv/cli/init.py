"""`tdconv init`."""

from __future__ import annotations

import os
from collections.abc import Iterator

import click

from tdconv.cli.errors import describe
from tdconv.cli.options import define_option, include_option, mlir_option
from tdconv.cli.streams import write_output
from tdconv.diagnostics import TdconvError
from tdconv.page import count, printable
from tdconv.project.description import Project
from tdconv.project.init import Proposal, propose, settings_text
from tdconv.project.settings import OWN_FILE, load_settings


@click.command("init")
@click.option("--dry-run", is_flag=True, help="Print the settings, and write nothing.")
@click.option("--force", is_flag=True, help="Replace the settings that this folder has.")
@mlir_option
@include_option
@define_option
def command(
    dry_run: bool,
    force: bool,
    mlir: str | None,
    include_dirs: tuple[str, ...],
    defines: tuple[str, ...],
) -> None:
    """Find the definitions below this folder, and write them down in tdconv.toml.

    Exits with 1 if a dialect does not load. The settings are written even then.

    \b
    Examples:
      tdconv init
      tdconv init --mlir 23 --dry-run
    """
    if not (dry_run or force):
        nearest = OWN_FILE if os.path.lexists(OWN_FILE) else load_settings().path
        if nearest and not os.path.dirname(nearest):
            raise TdconvError(f"{nearest} has settings already: see --dry-run and --force")
    proposal = propose(Project(mlir=mlir, include_dirs=include_dirs, defines=defines))
    write_output(None if dry_run else OWN_FILE, settings_text(proposal))
    click.echo(printable("\n".join(_found(proposal))), err=dry_run)
    for text in dict.fromkeys(describe(each.error) for each in proposal.failures):
        click.echo(text, err=True)
    if not dry_run:
        click.echo(f"Wrote {OWN_FILE}")
    if any(proposal.faults):
        raise SystemExit(1)


def _found(proposal: Proposal) -> Iterator[str]:
    project, version = proposal.project.flattened(), proposal.mlir.version
    yield f"{count(len(project.files), 'entry file')}, read with MLIR {version}:"
    for each in proposal.dialects:
        parts = (each.ops, "op"), (each.attributes, "attribute"), (each.types, "type")
        yield f"  {each.name}: {', '.join(count(len(items), noun) for items, noun in parts)}"
    for failure in proposal.failures:
        yield f"  {', '.join(failure.dialects) or failure.file}: does not load"
    for title, items in (
        ("Include folders", project.include_dirs),
        ("Macros", project.defines),
        ("Left out, as they declare a dialect a second time", proposal.rivals),
        ("Left out, as no entry file includes them", proposal.orphans),
    ):
        if items:
            yield f"{title}: {', '.join(items)}"
    if proposal.rejected_formats:
        yield f"mlir-tblgen rejects {count(proposal.rejected_formats, 'format')}: see `tdconv lint`"
    if proposal.is_for_tests:
        yield f"Your .mlir files fit MLIR {version} better than the default, {proposal.instead_of}"
    elif proposal.instead_of:
        how = "fit better" if any(proposal.faults) else "load"
        yield f"They {how} with MLIR {version}, and not with the default, {proposal.instead_of}"
