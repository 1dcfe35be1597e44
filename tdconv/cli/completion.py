"""`tdconv completion`: the script that makes a shell complete commands and options."""

from __future__ import annotations

import click
from click.shell_completion import shell_complete


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(ctx: click.Context, shell: str) -> None:
    """Print the completion script for a shell.

    \b
    Examples:
      eval "$(tdconv completion bash)"
      tdconv completion fish > ~/.config/fish/completions/tdconv.fish
    """
    shell_complete(ctx.find_root().command, {}, "tdconv", "_TDCONV_COMPLETE", f"{shell}_source")
