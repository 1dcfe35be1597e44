"""Makes the class instances that llvm-tblgen makes although no finished record uses them.

It substitutes template arguments as soon as it reads a parent, and so makes each instance whose
arguments are then known: in a class that has no defs, or in a field that a `let` replaces.
"""

from __future__ import annotations

from contextlib import suppress

from tdconv.tablegen.base.positions import Fault
from tdconv.tablegen.evaluation.environment import Frame, Tentative
from tdconv.tablegen.evaluation.expressions import Constant
from tdconv.tablegen.evaluation.layout import Arguments, Layout


def rehearse(layout: Layout, arguments: Arguments, frame: Frame) -> None:
    """Compute what can be computed of the layout while its fields are still unknown."""
    known = layout.definitions | arguments
    fields = [known.pop(name) for name in layout.fields]
    env = Tentative(frame.world, known, frame)
    for expression in fields:
        if not isinstance(expression, Constant):
            frame.world.spend(expression.size, expression.position)
            with suppress(Fault):  # One that matters comes again when a record is finished.
                expression.evaluate(env)
