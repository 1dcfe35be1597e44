"""`tdconv lsp`."""

from __future__ import annotations

from importlib.util import find_spec

import click

from tdconv.diagnostics import TdconvError


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True)  # VS Code's client adds it.
def command(stdio: bool) -> None:
    """Serve .td and .mlir files to an editor, over standard input and output.

    It needs the extra `lsp`. Your editor starts it.

    \b
    Examples:
      tdconv lsp
    """
    if find_spec("pygls") is None:
        raise TdconvError("the language server needs pygls: install tdconv with the extra [lsp]")
    from tdconv.editor.server import serve

    serve()
