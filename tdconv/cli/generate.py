"""`tdconv generate`."""

from __future__ import annotations

import gc

import click
from msgspec.structs import replace

from tdconv.cli import reviewing
from tdconv.cli.errors import describe
from tdconv.cli.options import (
    config_option,
    counterparts_option,
    define_option,
    include_option,
    mlir_option,
)
from tdconv.diagnostics import TdconvError
from tdconv.project.generation import generate
from tdconv.project.library import is_file_input
from tdconv.project.summary import summary, warnings


@click.command("generate")
@click.argument("inputs", nargs=-1, metavar="[DIALECT|FILE.td]...")
@click.option("--all", "everything", is_flag=True, help="Generate every upstream dialect.")
@click.option("-o", "--output", metavar="DIR", help="The folder to write to.")
@click.option(
    "--target",
    type=click.Choice(["python", "mlir"]),
    help="python (the default): a package that runs on tdconv.ir. "
    "mlir: modules for upstream's own Python bindings.",
)
@mlir_option
@include_option
@define_option
@counterparts_option
@config_option
@click.option("--check", is_flag=True, help="Write nothing; exit with 1 if the output is stale.")
@click.option(
    "--strict",
    is_flag=True,
    help="Fail if a definition loses its custom syntax, or has a part that is unknown.",
)
@reviewing.trust_option
@click.option("--force", is_flag=True, help="Overwrite generated files that were edited.")
@click.option("-v", "--verbose", is_flag=True, help="List all that the generated code leaves out.")
def command(
    inputs: tuple[str, ...],
    everything: bool,
    config: str | None,
    check: bool,
    force: bool,
    trust: str | None,
    verbose: bool,
    **options: object,
) -> None:
    """Write Python modules for dialects, and say what changed since the last run.

    Settings come from the nearest tdconv.toml, or [tool.tdconv] in pyproject.toml. Each
    argument replaces the setting of the same name.

    \b
    Examples:
      tdconv generate nvvm amdgpu nvgpu -o gen
      tdconv generate MyOps.td -I include -o gen
      tdconv generate nvvm --target mlir --mlir 19 -o mlir/dialects
      tdconv generate --check
    """
    given = {name: value for name, value in options.items() if value}
    if inputs or everything:
        files = tuple(filter(is_file_input, inputs))
        dialects = tuple(name for name in inputs if name not in files)
        given |= {"dialects": dialects, "files": files, "all": everything}
    gc.disable()  # Nearly all that a run makes lives until it ends.
    try:
        run = generate(
            replace(reviewing.load_trusted(config, trust), **given), check=check, force=force
        )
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
