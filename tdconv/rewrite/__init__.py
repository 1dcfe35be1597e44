"""Rewriting IR with patterns, removing what is dead or repeated, and pipelines of passes."""

from tdconv.rewrite.cse import eliminate_common_subexpressions
from tdconv.rewrite.dead_code import erase_dead_ops, is_trivially_dead
from tdconv.rewrite.drivers import PatternError, apply_patterns_greedily, walk_and_apply_patterns
from tdconv.rewrite.patterns import Pattern, RewritePatternSet, pattern
from tdconv.rewrite.pipelines import Pass, Pipeline, checks_options
from tdconv.rewrite.rewriter import PatternRewriter

__all__ = [
    "Pass",
    "Pattern",
    "PatternError",
    "PatternRewriter",
    "Pipeline",
    "RewritePatternSet",
    "apply_patterns_greedily",
    "checks_options",
    "eliminate_common_subexpressions",
    "erase_dead_ops",
    "is_trivially_dead",
    "pattern",
    "walk_and_apply_patterns",
]
