"""`tdconv opt`."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from tdconv import ir, mlir_opt
from tdconv.cli.errors import describe
from tdconv.cli.options import arguments, project_options
from tdconv.cli.rewrite_flags import Rewrite, RewritingCommand
from tdconv.cli.streams import read_input, write_output
from tdconv.diagnostics import TdconvError
from tdconv.project.choosing import project_for_text, with_transforms
from tdconv.project.description import Project
from tdconv.project.loading import dialects_of, with_patterns


@click.command("opt", cls=RewritingCommand)
@click.argument("file", default="-", metavar="[FILE|-]")
@click.option("-o", "output", metavar="OUT", help="Write to OUT instead of standard output.")
@click.option("--split-input-file", is_flag=True, help="Treat each `// -----` chunk on its own.")
@click.option(
    "--allow-unregistered-dialect", is_flag=True, help="Accept ops and types of unknown dialects."
)
@click.option("--mlir-print-op-generic", is_flag=True, help="Print the generic form.")
@click.option("--mlir-print-debuginfo", is_flag=True, help="Print locations.")
@click.option("--mlir-print-local-scope", is_flag=True, help="Print no aliases.")
@click.option(
    "--apply-patterns",
    is_flag=True,
    help="Apply the patterns of the --td files, or of the project, until nothing changes,"
    " and erase dead ops.",
)
@click.option("--pass-pipeline", metavar="PIPELINE", help="Run upstream's passes, with mlir-opt.")
@click.option("--emit-bytecode", is_flag=True, help="Write MLIR bytecode, with mlir-opt.")
@click.option(
    "--mlir-opt",
    "program",
    metavar="PATH",
    help="The opt program for passes and bytecode. It also reads syntax that has no counterpart.",
)
@click.option(
    "--td", "names", multiple=True, metavar="FILE.td", help="Add the dialects of FILE.td."
)
@project_options
def command(
    file: str,
    output: str | None,
    split_input_file: bool,
    allow_unregistered_dialect: bool,
    mlir_print_op_generic: bool,
    mlir_print_debuginfo: bool,
    mlir_print_local_scope: bool,
    apply_patterns: bool,
    pass_pipeline: str | None,
    emit_bytecode: bool,
    program: str | None,
    rewrites: list[Rewrite],
    **options: Any,
) -> None:
    """Parse, verify and print MLIR as mlir-opt does, loading dialects as the input names them.

    Patterns come first. Rewrites follow in the order of their flags, and say on stderr what they
    left alone and why. Upstream's passes run last. The input may be bytecode.

    \b
    Examples:
      tdconv opt kernel.mlir
      tdconv opt --mlir-print-op-generic --td MyOps.td - < input.mlir
      tdconv opt --td MyPatterns.td --apply-patterns input.mlir
      tdconv opt --pass-pipeline='builtin.module(canonicalize,cse)' kernel.mlirbc
      tdconv opt --nvgpu-create-async-groups=bypass-l1 --nvgpu-optimize-shared-memory in.mlir
    """
    gc.disable()  # Nearly all that a run makes lives until it ends.
    source = read_input(file)
    # With that flag, the user has said what is to become of a dialect that is not known.
    chosen = project_for_text(arguments(options), "" if allow_unregistered_dialect else source.text)
    dialects, apply = _with_patterns(chosen) if apply_patterns else (dialects_of(chosen), None)
    if emit_bytecode and split_input_file:
        raise click.UsageError("--emit-bytecode writes one module, so it cannot split its input")
    upstream: dict[str, Any] = {"mlir": chosen.mlir, "program": program, "timeout": None}
    printed: list[str] = []
    failed = False
    for chunk in (
        ir.split_input(source) if split_input_file and not source.is_bytecode else [source]
    ):
        printed.append(f"{ir.SPLIT_MARKER}\n" if printed else "")
        try:
            if chunk.is_bytecode:
                module = mlir_opt.read(
                    dialects,
                    chunk,
                    allow_unregistered_dialects=allow_unregistered_dialect,
                    **upstream,
                )
            else:
                module = dialects.parse(
                    chunk,
                    allow_unregistered_dialects=allow_unregistered_dialect,
                    allow_opaque=allow_unregistered_dialect,
                    mlir_opt=program,
                )
            if apply:
                apply(module)
                module.verify()
            for each in rewrites:
                each.run(module)
            if pass_pipeline is not None:
                module = mlir_opt.run_passes(module, pass_pipeline, **upstream)
            if emit_bytecode:
                data = mlir_opt.to_bytecode(module, **upstream)
                printed.append(data.decode("utf-8", "surrogateescape"))
                continue
            text = module.get_asm(
                generic=mlir_print_op_generic,
                debug_info=mlir_print_debuginfo,
                local_scope=mlir_print_local_scope,
                assume_verified=True,
            )
            printed += [text, "\n"]
        except TdconvError as error:
            click.echo(describe(error), err=True)
            failed = True
    # As upstream, a failure leaves the output file alone.
    if not failed or output in (None, "-"):
        write_output(output, *printed)
    if failed:
        sys.exit(1)


def _with_patterns(project: Project) -> tuple[ir.Dialects, Callable[[ir.Operation], bool]]:
    from tdconv import rewrite

    dialects, modules = with_patterns(with_transforms(project) if project.is_found else project)
    if not modules:
        raise TdconvError("--apply-patterns found no pattern: name a file that has some with --td")
    patterns = rewrite.RewritePatternSet(*(module.PATTERNS for module in modules))
    if left_out := [line for module in modules for line in module.LEFT_OUT]:
        total = len(left_out) + len(patterns)
        headline = (
            f"tdconv: warning: {len(left_out)} of {total} patterns are left out, for want of:"
        )
        click.echo("\n  ".join([headline, *left_out]), err=True)
    return dialects, partial(rewrite.apply_patterns_greedily, patterns=patterns)
