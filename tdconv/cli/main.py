"""The `tdconv` command, which imports only the subcommand that is run."""

from __future__ import annotations

import importlib

import click

from tdconv.version import __version__

# Each is a module of this package with a click command named `command`.
_COMMANDS = ("records", "toolchain")


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"tdconv.cli.{cmd_name}").command
        return command


@click.group("tdconv", cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="tdconv")
def tdconv() -> None:
    """Python op classes, parsers and printers from MLIR's TableGen definitions."""


def main() -> None:
    tdconv(prog_name="tdconv")
