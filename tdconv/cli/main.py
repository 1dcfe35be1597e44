"""The `tdconv` command, which imports only the subcommand that is run."""

from __future__ import annotations

import gc
import importlib
import io
import os
import sys
from typing import Any

import click

from tdconv.cli.errors import VerdictCommand, describe, show_warnings_plainly
from tdconv.diagnostics import TdconvError
from tdconv.version import __version__

# Each is a module of this package with a click command named `command`.
_COMMANDS = (
    "completion",
    "conform",
    "diff",
    "gaps",
    "generate",
    "init",
    "lint",
    "lower",
    "lsp",
    "migrate",
    "model",
    "opt",
    "records",
    "review",
    "toolchain",
)

# Most of what a command makes lives until it ends, so looking for garbage often is wasted.
_ALLOCATIONS_PER_COLLECTION = 200_000

# What a shell reports for a program that SIGINT or SIGPIPE ended.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"tdconv.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        """Run the subcommand, and end every fault that is not a bug with a message."""
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            click.echo("tdconv: interrupted", err=True)
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:
            ctx.exit(_PIPE_CLOSED)
        except (TdconvError, OSError, MemoryError) as error:
            click.echo(describe(error), err=True)
            command = self.get_command(ctx, ctx.invoked_subcommand or "")
            ctx.exit(2 if isinstance(command, VerdictCommand) else 1)


@click.group("tdconv", cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="tdconv")
def tdconv() -> None:
    """Python op classes, parsers and printers from MLIR's TableGen definitions.

    \b
    Examples:
      tdconv generate nvvm amdgpu nvgpu -o gen
      tdconv opt kernel.mlir
      tdconv conform nvgpu --report report
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n")
    show_warnings_plainly()
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    try:
        tdconv(prog_name="tdconv")
    except OSError as error:  # --help and --version print before any subcommand runs.
        sys.exit(describe(error))
    finally:
        _drop_unwritable_output()
        gc.freeze()  # At exit, Python would look through all that was made, only to free it.


def _drop_unwritable_output() -> None:
    """Keep Python from complaining again at exit about a closed pipe or a full disk."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
