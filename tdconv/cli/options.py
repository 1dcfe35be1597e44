"""Options that several commands share."""

from __future__ import annotations

import click

mlir_option = click.option(
    "--mlir",
    "mlir",
    metavar="VERSION|REV|PREFIX",
    help="The MLIR to use: a version; main, a release tag or a commit of llvm-project; or an "
    "install or checkout. Default: $TDCONV_MLIR, else the newest on the machine.",
)

include_option = click.option(
    "-I",
    "--include-dir",
    "include_dirs",
    multiple=True,
    metavar="DIR",
    type=click.Path(file_okay=False),
    help="Search DIR for included .td files. May be repeated.",
)

define_option = click.option(
    "-D",
    "--define",
    "defines",
    multiple=True,
    metavar="NAME",
    help="Define the preprocessor macro NAME. May be repeated.",
)
