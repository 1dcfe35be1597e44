"""Options that several commands share, and how they meet the settings."""

from __future__ import annotations

import click
from msgspec.structs import replace

from tdconv import toolchain
from tdconv.project.config import Config, load_config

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

counterparts_option = click.option(
    "--counterparts",
    multiple=True,
    metavar="MODULE|FILE.py",
    help="Your own counterparts of C++ syntax. May be repeated.",
)

config_option = click.option(
    "--config", metavar="FILE", help="Read settings from FILE instead of the nearest."
)


def settings(path: str | None, **given: object) -> Config:
    """The settings, in which each option that was given replaces the key of its name."""
    config = replace(load_config(path), **{key: value for key, value in given.items() if value})
    if config.llvm_repository and config.mlir:
        fetched = toolchain.resolve(config.mlir, repository=config.llvm_repository)
        return replace(config, mlir=str(fetched.prefix))
    return config
