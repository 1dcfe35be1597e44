"""Write docs/commands.md from the commands' own help."""

from pathlib import Path

import click

from tdconv.cli.main import tdconv

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
INTRODUCTION = """\
# Commands

This is what `--help` prints; `tools/write_command_reference.py` renews the page. A fault in the
input gets `file:line:col: error:` and exit status 1. `lint`, `diff`, `review` and
`generate --check` keep 1 for what they find, and give 2 for a fault. `tdconv-tblgen` is
described with [the mlir target](mlir-target.md).
"""


def sections(command: click.Command, parent: click.Context | None, name: str) -> list[str]:
    context = click.Context(command, parent, name, terminal_width=96, **command.context_settings)
    found = [f"## `{context.command_path}`\n\n```text\n{command.get_help(context)}\n```\n"]
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            found += sections(command.get_command(context, child), context, child)
    return found


def reference() -> str:
    return "\n".join([INTRODUCTION, *sections(tdconv, None, "tdconv")])


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
