"""`tdconv generate`."""

from __future__ import annotations

import gc
from typing import Any

import click
from msgspec.structs import replace

from tdconv.cli import options
from tdconv.cli.errors import describe
from tdconv.diagnostics import TdconvError
from tdconv.project.choosing import one_project, with_transforms
from tdconv.project.generation import generate
from tdconv.project.summary import summary, warnings


@click.command("generate")
@click.argument("names", nargs=-1, metavar="[DIALECT|FILE.td]...")
@click.option("--all", is_flag=True, help="Generate every upstream dialect.")
@click.option("-o", "--output", metavar="DIR", help="The folder to write to.")
@click.option(
    "--target",
    type=click.Choice(["python", "mlir"]),
    help="python (the default): a package that runs on tdconv.ir. "
    "mlir: modules for upstream's own Python bindings.",
)
@click.option(
    "--mlir-package",
    metavar="NAME",
    help="For the mlir target: import the bindings from this package, such as jaxlib.mlir,"
    " so that the modules can live anywhere.",
)
@options.project_options
@click.option("--check", is_flag=True, help="Write nothing; exit with 1 if the output is stale.")
@click.option(
    "--strict",
    is_flag=True,
    help="Fail if a definition loses its custom syntax or has a part that is unknown,"
    " or if mlir-tblgen rejects a pattern.",
)
@options.trust_option
@click.option("--force", is_flag=True, help="Overwrite generated files that were edited.")
@click.option("-v", "--verbose", is_flag=True, help="List all that the generated code leaves out.")
def command(check: bool, force: bool, verbose: bool, **given: Any) -> None:
    """Write Python modules for dialects, and say what changed since the last run.

    Settings come from the nearest tdconv.toml, or [tool.tdconv] in pyproject.toml. Each
    argument replaces the setting of the same name. With neither, the definitions are found below
    this folder.

    \b
    Examples:
      tdconv generate nvvm amdgpu nvgpu -o gen
      tdconv generate MyOps.td -I include -o gen
      tdconv generate nvvm --target mlir --mlir 19 -o mlir/dialects
      tdconv generate --check
    """
    gc.disable()  # Nearly all that a run makes lives until it ends.
    try:
        project = one_project(options.arguments(given), options.settings(given))
        project = with_transforms(project) if project.is_found else project
        if project.fence and project.output and not given["output"]:
            project.fence.check(project.output)
        keys = "output", "target", "mlir_package", "strict"
        own = {key: given[key] for key in keys if given[key]}
        run = generate(replace(project, **own), check=check, force=force)
    except TdconvError as error:
        if not check:
            raise
        click.echo(describe(error), err=True)
        raise SystemExit(2) from None  # With --check, 1 means stale.
    for warning in warnings(run):
        click.echo(f"tdconv: warning: {warning}", err=True)
    click.echo("\n".join(summary(run, check=check, verbose=verbose)))
    if check and run.was_stale:
        raise SystemExit(1)
