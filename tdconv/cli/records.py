"""`tdconv records`: print the records of a TableGen file as JSON."""

from __future__ import annotations

import os

import click

from tdconv import tablegen, toolchain
from tdconv.cli.options import config_option, define_option, include_option, mlir_option, settings
from tdconv.cli.streams import write_output


@click.command("records")
@click.argument("file", metavar="FILE.td", type=click.Path(dir_okay=False))
@include_option
@define_option
@mlir_option
@click.option("-o", "--output", metavar="OUT", help="Write to OUT instead of stdout.")
@config_option
def command(
    file: str,
    include_dirs: tuple[str, ...],
    defines: tuple[str, ...],
    mlir: str | None,
    config: str | None,
    output: str | None,
) -> None:
    """Print the records of a TableGen file, as `llvm-tblgen --dump-json` does.

    MLIR's include directories are searched after those given with -I.

    \b
    Example:
      tdconv records MyOps.td -I include -D WITH_EXTRAS -o records.json
    """
    chosen = settings(config, mlir=mlir, include_dirs=include_dirs, defines=defines)
    named = chosen.mlir or os.environ.get("TDCONV_MLIR")
    found = toolchain.resolve(named) if named else toolchain.find()
    search_path = [*chosen.include_dirs, *map(str, found.include_dirs if found else ())]
    write_output(output, tablegen.dump_json(file, search_path, chosen.defines))
