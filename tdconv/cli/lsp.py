"""`tdconv lsp`."""

from __future__ import annotations

from importlib.util import find_spec

import click

from tdconv.cli.options import mlir_option
from tdconv.diagnostics import TdconvError


@click.command("lsp")
@click.option(
    "--allow-counterparts", is_flag=True, help="Run the counterparts that a folder's settings name."
)
@mlir_option
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Some clients add it.
def command(allow_counterparts: bool, mlir: str | None) -> None:
    """Serve .td and .mlir files to an editor, over standard input and output.

    It needs the extra `lsp`. Your editor starts it.

    \b
    Examples:
      tdconv lsp
    """
    if find_spec("pygls") is None:
        raise TdconvError("the language server needs pygls: install tdconv with the extra [lsp]")
    from tdconv.editor.questions import Options
    from tdconv.editor.server import serve

    serve(Options(allow_counterparts, mlir))
