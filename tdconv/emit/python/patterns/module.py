"""The module for the patterns of one file."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv.emit.python.cpp.translation import Translation
from tdconv.emit.python.patterns.building import Replacer
from tdconv.emit.python.patterns.cpp import PatternTranslator
from tdconv.emit.python.patterns.matching import Matcher
from tdconv.emit.python.patterns.names import RESERVED, Names
from tdconv.emit.python.patterns.ops import Ops
from tdconv.emit.python.scope.module import ModuleScope
from tdconv.emit.python.scope.names import NamePool, identifier, snake_case
from tdconv.emit.python.scope.omissions import Omission, UntranslatableError
from tdconv.emit.python.source.writer import Writer, quote
from tdconv.ods import model
from tdconv.ods.locations import SourceRoots


def write_patterns(
    out: Writer,
    scope: ModuleScope,
    patterns: Sequence[model.Pattern],
    ops: Ops,
    roots: SourceRoots,
) -> list[Omission]:
    """Writes a function for each pattern that can be had whole, and says why not for the rest."""
    translation, pool = Translation(scope), NamePool(RESERVED)
    translator = PatternTranslator(translation, ops)
    written, omissions = [], []
    for pattern in patterns:
        body, reason = Writer(), pattern.fault
        translator.home = pattern.source.value.partition(".")[0]
        try:
            if not reason:
                names = Names(pattern, translator, body)
                matcher = Matcher(names, ops, translation)
                matcher.write(pattern)
                Replacer(pattern, names, ops, matcher.ops).write()
        except UntranslatableError as error:
            reason = str(error)
        if reason:
            place = roots.place(pattern.location)
            omissions.append(
                Omission("pattern", pattern.name, reason, "", place, bool(pattern.fault))
            )
            continue
        root = ops[pattern.source.value]
        wanted = identifier(snake_case(pattern.record or f"rewrite_{root.class_name}"))
        written.append(pool.numbered(f"pattern{wanted}" if wanted[0] == "_" else wanted))
        out.blank(2)
        out.line(f"@rewrite.pattern(benefit={pattern.benefit})")
        parameters = [f"op: {ops.reference(root)}", "rewriter: rewrite.PatternRewriter"]
        with out.function(written[-1], parameters, "None"):
            out.docstring(f"\n{pattern}", scope.defined_at(pattern.location))
            out.extend(body)
    out.blank(2)
    out.listed("PATTERNS = rewrite.RewritePatternSet(", written, ")")
    out.line("#: The patterns that are not among them, each with its place and what it lacks.")
    left_out = (f"{each.place}: {each.subject}: {each.reason}" for each in omissions)
    out.listed("LEFT_OUT: list[str] = [", [*map(quote, left_out)], "]")
    return omissions
