"""The modules of a package that are no dialect's: patterns, passes and traits."""

from __future__ import annotations

import keyword
from collections.abc import Sequence
from functools import cache
from typing import get_args

from tdconv import ir
from tdconv.emit.python.modules import HEADER, Module, joined
from tdconv.emit.python.passes import write_passes
from tdconv.emit.python.patterns.module import write_patterns
from tdconv.emit.python.patterns.ops import Ops
from tdconv.emit.python.scope.counterparts import Counterparts
from tdconv.emit.python.scope.index import Index
from tdconv.emit.python.scope.module import ModuleScope
from tdconv.emit.python.scope.names import NamePool, identifier
from tdconv.emit.python.source.writer import Writer, quote
from tdconv.ods import model
from tdconv.ods.locations import SourceRoots

_PATTERN_PRAGMAS = (
    "# ruff: noqa: B007, E501, E741, F841, I001, RUF001, RUF002, RUF100, SIM101, SIM102, SIM108",
    "# C++ casts without a test, and so does this.",
    '# mypy: disable-error-code="arg-type, attr-defined, union-attr, index, operator, misc"',
)


def emit_patterns(
    name: str,
    patterns: Sequence[model.Pattern],
    dialects: Sequence[model.Dialect],
    index: Index,
    counterparts: Counterparts,
    roots: SourceRoots,
    mlir_major: int,
) -> Module:
    """`dialects` are those whose ops the `patterns` name."""
    by_name, location = {each.name: each for each in dialects}, patterns[0].location
    homes = {pattern.source.value.partition(".")[0] for pattern in patterns}

    @cache
    def scope_of(dialect: str) -> ModuleScope:
        return ModuleScope(by_name[dialect], index, counterparts, roots, mlir_major)

    nobody = model.Dialect(name=f"<{name}>", record="", cpp_namespace="", location=location)
    scope = ModuleScope(nobody, index, counterparts, roots, mlir_major, homes=homes)
    head, body = Writer(), Writer()
    omissions = write_patterns(body, scope, patterns, Ops(scope, dialects, scope_of), roots)
    head.lines += HEADER[0], *_PATTERN_PRAGMAS
    head.docstring(f"The patterns of {roots.shorten(location.file)}.")
    head.blank()
    return Module(f"{name}.py", joined(head, Writer(), body, scope), tuple(omissions))


def emit_passes(name: str, passes: Sequence[model.Pass], roots: SourceRoots) -> Module:
    out = Writer()
    out.lines += HEADER[0], "# ruff: noqa: E501, E741, F401, I001, RUF001, RUF002, RUF100"
    out.docstring("A function for each pass. What they return goes into `mlir_opt.run_passes`.")
    out.lines += "", "from __future__ import annotations", ""
    out.lines += "from collections.abc import Sequence", "from typing import Literal", ""
    out.line("from tdconv import rewrite")
    write_passes(out, passes, roots)
    return Module(f"{name}.py", out.text())


def emit_traits(name: str, index: Index) -> Module:
    traits = sorted({*get_args(ir.TraitName), *index.op_traits, *index.interfaces})
    out = Writer()
    out.lines += HEADER[0], "# ruff: noqa: E501, RUF100"
    out.docstring("Traits and interfaces by their C++ names, for `has_trait` and `has_interface`.")
    out.lines += "", "from tdconv import ir", ""
    pool = NamePool(["ir", *keyword.kwlist])
    for python, trait in zip(pool.claim_all(map(identifier, traits)), traits, strict=True):
        out.line(f"{python} = ir.Trait({quote(trait)})")
    return Module(f"{name}.py", out.text())
