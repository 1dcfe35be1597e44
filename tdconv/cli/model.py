"""`tdconv model`."""

from __future__ import annotations

import json

import click
import msgspec

from tdconv.cli.options import config_option, define_option, include_option, mlir_option, settings
from tdconv.cli.streams import write_output
from tdconv.ods.document import model_schema
from tdconv.project.model_export import export_model
from tdconv.toolchain import resolve


@click.command("model")
@click.argument("inputs", nargs=-1, metavar="DIALECT|FILE.td...")
@click.option("-o", "output", metavar="OUT", help="Write to OUT instead of standard output.")
@click.option("--schema", is_flag=True, help="Print the JSON Schema of the model instead.")
@mlir_option
@include_option
@define_option
@config_option
def command(
    inputs: tuple[str, ...],
    output: str | None,
    schema: bool,
    mlir: str | None,
    config: str | None,
    include_dirs: tuple[str, ...],
    defines: tuple[str, ...],
) -> None:
    """Print the evaluated definitions of dialects as versioned JSON.

    \b
    Examples:
      tdconv model nvgpu
      tdconv model MyOps.td -I include -o model.json
    """
    if schema:
        write_output(output, json.dumps(model_schema(), indent=2) + "\n")
        return
    chosen = settings(config, mlir=mlir, include_dirs=include_dirs, defines=defines)
    inputs = inputs or (*chosen.dialects, *chosen.files)
    if not inputs:
        raise click.UsageError("Name a dialect or a .td file.")
    document = export_model(
        resolve(chosen.mlir), inputs, include_dirs=chosen.include_dirs, defines=chosen.defines
    )
    write_output(output, msgspec.json.format(document).decode() + "\n")
