"""`tdconv gaps`."""

from __future__ import annotations

from os.path import exists, realpath
from typing import Any

import click
from msgspec.structs import replace

from tdconv.cli import options
from tdconv.cli.progress import progress_bar
from tdconv.cli.streams import write_output
from tdconv.gaps import writing
from tdconv.gaps.corpus import Corpus
from tdconv.gaps.search import Search
from tdconv.project.choosing import one_project
from tdconv.project.library import Library


@click.command("gaps")
@click.argument("names", nargs=-1, metavar="[FILE.td]...")
@click.option(
    "--corpus",
    multiple=True,
    required=True,
    metavar="PATH",
    type=click.Path(exists=True),
    help="Your .mlir tests, as a file or a folder. May be repeated.",
)
@click.option("--write", metavar="FILE.py", help="Save the shapes that were found as counterparts.")
@click.option("--mlir-opt", "program", metavar="PATH", help="Let this opt program confirm them.")
@click.option("--without-shipped", is_flag=True, help="Ignore tdconv's own for these dialects.")
@options.project_options
def command(
    corpus: tuple[str, ...],
    write: str | None,
    program: str | None,
    without_shipped: bool,
    **given: Any,
) -> None:
    """Say what C++ keeps your tests from being read, and find counterparts for it.

    \b
    Examples:
      tdconv gaps MyOps.td -I include --corpus test
      tdconv gaps MyOps.td --corpus test --mlir-opt build/bin/my-opt --write my_syntax.py
    """
    chosen = one_project(options.arguments(given))
    if not chosen.files:
        raise click.UsageError("name the .td files of your dialects")
    if write:
        writing.check_may_write(write)
    library = Library(replace(chosen, dialects=(), all=False))
    # The file to be written anew may be among the counterparts already.
    kept = [each for each in chosen.counterparts if not write or realpath(each) != realpath(write)]
    hidden = library.requested * without_shipped
    with progress_bar() as bar:
        search = Search(library, Corpus(corpus, program), kept, hidden, bar)
        try:
            search.run()
        except KeyboardInterrupt:
            if write:
                _keep(search, write)
            raise
    if write:
        write_output(write, writing.module_text(search))
    click.echo(writing.report(search))


def _keep(search: Search, path: str) -> None:
    """A file that is there may be from a whole run, so a part goes beside it."""
    if exists(path):
        writing.check_may_write(path := f"{path.removesuffix('.py')}_partial.py")
    search.keep_what_is_confirmed()
    write_output(path, writing.module_text(search))
    click.echo(f"What was found so far is in {path}", err=True)
