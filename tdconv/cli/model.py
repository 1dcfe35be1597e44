"""`tdconv model`."""

from __future__ import annotations

import json
from typing import Any

import click
import msgspec

from tdconv.cli.options import arguments, definition_options
from tdconv.cli.streams import write_output
from tdconv.ods.document import model_schema
from tdconv.project.choosing import one_project, with_transforms
from tdconv.project.library import Library
from tdconv.project.model_export import export_model


@click.command("model")
@click.argument("names", nargs=-1, metavar="DIALECT|FILE.td...")
@click.option("-o", "output", metavar="OUT", help="Write to OUT instead of standard output.")
@click.option("--schema", is_flag=True, help="Print the JSON Schema of the model instead.")
@definition_options
def command(output: str | None, schema: bool, **options: Any) -> None:
    """Print the evaluated definitions of dialects as versioned JSON.

    \b
    Examples:
      tdconv model nvgpu
      tdconv model MyOps.td -I include -o model.json
    """
    if schema:
        write_output(output, json.dumps(model_schema(), indent=2) + "\n")
        return
    project = one_project(arguments(options))
    project = with_transforms(project) if project.is_found else project
    if project.is_empty:
        raise click.UsageError("Name a dialect or a .td file.")
    document = export_model(Library(project))
    write_output(output, msgspec.json.format(document).decode() + "\n")
