"""`tdconv toolchain`: list and install MLIRs."""

from __future__ import annotations

import click

from tdconv import toolchain
from tdconv.cli.options import mlir_option
from tdconv.toolchain.discovery import is_version
from tdconv.toolchain.revisions import is_revision


@click.group("toolchain")
def command() -> None:
    """List the MLIRs on this machine, or install one.

    \b
    Examples:
      tdconv toolchain list
      tdconv toolchain install 21 --programs
    """


@command.command("list")
@mlir_option
def list_(mlir: str | None) -> None:
    """List the MLIRs found, with a * on the one that commands would use.

    \b
    Example:
      tdconv toolchain list
    """
    from tabulate import tabulate

    chosen = toolchain.find(mlir)
    found = dict.fromkeys([*toolchain.installed(), *filter(None, [chosen])])
    if not found:
        click.echo("No MLIR found. Get one with: tdconv toolchain install 22")
        return
    rows = [("*" if each == chosen else "", *_describe(each)) for each in found]
    click.echo(tabulate(rows, ("", "Version", "Holds", "Prefix"), disable_numparse=True))


@command.command()
@click.argument("version")
@click.option("--programs", is_flag=True, help="Also get mlir-opt, mlir-translate and llc.")
def install(version: str, programs: bool) -> None:
    """Install an MLIR into the cache, unless the machine has it.

    VERSION may also be main, a release tag or a commit of llvm-project, for its definitions.

    \b
    Examples:
      tdconv toolchain install 22
      tdconv toolchain install 21.1.8 --programs
      tdconv toolchain install main
    """
    if not (is_version(version) or is_revision(version)):
        expected = "a version such as 22 or 21.1.8, main, a release tag or a whole commit"
        raise click.BadParameter(f"expected {expected}", param_hint="VERSION")
    click.echo(
        "MLIR {} ({}) is in {}".format(*_describe(toolchain.resolve(version, programs=programs)))
    )


def _describe(mlir: toolchain.Toolchain) -> tuple[str, str, str]:
    holds = "definitions, programs" if mlir.has_programs else "definitions"
    return mlir.version, holds, str(mlir.prefix)
