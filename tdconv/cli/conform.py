"""`tdconv conform`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from tdconv.cli.errors import VerdictCommand, describe
from tdconv.cli.options import arguments, project_options
from tdconv.cli.progress import progress_bar
from tdconv.conform import Progress, Subject, render, run_suite
from tdconv.project.choosing import one_project
from tdconv.project.library import mlir_of
from tdconv.toolchain.bindings import Bindings

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("conform", cls=VerdictCommand)
@click.argument("names", nargs=-1, metavar="[DIALECT|FILE.td]...")
@click.option("--all", is_flag=True, help="Check every dialect of the MLIR.")
@click.option(
    "--op", "ops", multiple=True, metavar="NAME", help="Only this op, or those that match 'a.b*'."
)
@click.option("--seed", type=int, default=0, show_default=True, help="Seeds the search for cases.")
@click.option(
    "--report",
    "directory",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the reports and reproducers into DIR.",
)
@click.option(
    "--corpus",
    multiple=True,
    metavar="PATH",
    type=click.Path(exists=True, path_type=Path),
    help="Also take cases from this .mlir file or folder. May be repeated.",
)
@click.option("--baseline", type=_FILE, help="Fail only on verdicts worse than in this file.")
@click.option(
    "--write-baseline",
    "new_baseline",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Record the verdicts, counts and lowerings in this file.",
)
@click.option("--mlir-opt", metavar="PATH", help="Check against this opt program.")
@click.option("--build-oracle", is_flag=True, help="Compile an opt program from the .td file.")
@click.option(
    "--bindings",
    metavar="MODULE",
    help="Check against MLIR's Python bindings in this package, such as jaxlib.mlir.",
)
@click.option("--python", metavar="PATH", help="The Python that has them. Default: this one.")
@click.option("-j", "--jobs", type=click.IntRange(1), help="How many cores to use. Default: all.")
@project_options
def command(
    ops: tuple[str, ...],
    seed: int,
    directory: Path | None,
    corpus: tuple[Path, ...],
    baseline: Path | None,
    new_baseline: Path | None,
    mlir_opt: str | None,
    build_oracle: bool,
    bindings: str | None,
    python: str | None,
    jobs: int | None,
    **options: Any,
) -> None:
    """Check, op by op, that the generated Python agrees with upstream's programs.

    Exits with 1 on any fail or, with --baseline, on any verdict that got worse.

    \b
    Examples:
      tdconv conform nvvm amdgpu --report report
      tdconv conform --op nvvm.barrier
      tdconv conform MyOps.td --build-oracle --report report
    """
    given = arguments(options)
    if not (given.names or given.all):
        given = given._replace(names=tuple(op.partition(".")[0] for op in ops))
    project = one_project(given)
    if project.is_empty:
        raise click.UsageError("name dialects or .td files, or give --all or --op")
    if sum(map(bool, (mlir_opt, build_oracle, bindings))) > 1:
        raise click.UsageError("give only one of --mlir-opt, --build-oracle and --bindings")
    if directory:
        render.check_directory(directory)
    if baseline:
        render.read_baseline(baseline)
    subject = Subject(
        mlir_of(project, programs=not (mlir_opt or bindings)),
        project,
        bindings=Bindings(bindings, python) if bindings else None,
        mlir_opt=mlir_opt,
        with_oracle=build_oracle,
    )
    failures = [*dict.fromkeys(describe(each.error) for each in subject.library.failures)]
    if failures:
        click.echo("\n".join(failures), err=True)
        # A report or a baseline that lacks a dialect would be taken for a whole one.
        directory = new_baseline = None
        if not subject.library.requested:
            sys.exit(2)
    with _progress_bar() as show:
        report = run_suite(subject, ops=ops, seed=seed, corpus=corpus, jobs=jobs, on_progress=show)
    comparison = render.compare_with_baseline(report, baseline) if baseline else None
    if directory:
        render.write_report(report, directory, comparison)
    if new_baseline:
        render.write_baseline(report, new_baseline)
    click.echo(render.terminal_summary(report))
    if comparison is not None:
        click.echo(f"\n{comparison}")
    if failures:
        click.echo("tdconv: error: the dialects that do not load were not checked", err=True)
        sys.exit(2)
    if report.failed if comparison is None else comparison.failed:
        sys.exit(1)


@contextmanager
def _progress_bar() -> Iterator[Callable[[Progress], None]]:
    seen = []

    def show(now: Progress) -> None:
        seen.append(now)
        bar(now.done, now.total, "ops")

    with progress_bar() as bar:
        yield show
    last = seen[-1]
    click.echo(
        f"{last.cases} verified cases, {last.cases / last.seconds:.0f} a second on each core;"
        f" {last.upstream_seconds / last.seconds:.0%} of the time in upstream's programs",
        err=True,
    )
