"""Bodies for an op's regions, and frames that put an op into another's region."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Sequence

from tdconv.ods import model
from tdconv.samples import builtins
from tdconv.samples.case import UNKNOWN_TERMINATOR, Case, Frame
from tdconv.samples.judge import Judge

_HOLE = "<hole>\n"
_NAME_OF_OURS = re.compile(r"([%^])(a\d+|r|s\d+\w*|b\d\w*|y\d\w*)\b")


def terminators(judge: Judge, op: model.Op) -> list[model.Op | None]:
    """The ops that might end a region of `op`, likeliest first. None is an unknown op."""
    implicit = judge.op(judge.op_class(op).IMPLICIT_TERMINATOR or "")
    if implicit or not op.regions:
        return [implicit]
    own: list[model.Op | None] = []
    free: list[model.Op | None] = []
    for other in judge.model(op.dialect).ops:
        if other.has_trait("IsTerminator") and not other.successors:
            parents = judge.op_class(other).PARENTS
            (own if op.name in parents else [] if parents else free).append(other)
    return own or [*free, None]


def body(
    case: Case, number: int, endings: Sequence[model.Op | None], rng: random.Random, plain: bool
) -> str:
    """One block, with arguments and yielded values of types that the op has."""
    operands, results = ([v.type for v in each] for each in (case.operands, case.results))
    elements = [builtins.element_of(type) for type in operands]
    yields = [results, [], ["i1"], [builtins.element_of(type) for type in results], elements[-1:]]
    arguments = [[], operands, elements, operands[:1], elements[:1], elements[:1] * 2, ["index"]]
    arguments += [results, ["index", *results], ["index"] * 2, ["i32"], ["i32"] * 2]
    taken = [] if plain or case.op.has_trait("NoRegionArguments") else rng.choice(arguments)
    listed = ", ".join(f"%b{number}_{i}: {type}" for i, type in enumerate(taken))
    lines = [f"^bb0({listed}):" if taken else "^bb0:"]
    if not plain and rng.random() < 0.2:
        lines.append('  "other.step"() : () -> ()')
    ending = endings[0] if plain else rng.choice(endings)
    if case.op.has_trait("NoTerminator") and (plain or rng.random() < 0.8):
        pass
    elif ending is None:
        lines.append(f"  {UNKNOWN_TERMINATOR}")
    else:
        given = results if plain else rng.choice([*yields, taken[:1], ["i1", *taken]])
        given = given if ending.operands else []
        names, types = ", ".join(f"%y{number}_{i}" for i in range(len(given))), ", ".join(given)
        lines += [f'  {names} = "other.values"() : () -> ({types})'] if given else []
        lines.append(f'  "{ending.name}"({names}) : ({types}) -> ()')
    return "".join(f"  {line}\n" for line in lines)


def frames_inside(parent: Case, child: model.Op) -> Iterator[Frame]:
    """A frame for each region of `parent`. A terminator takes the place of the region's own."""
    for name, bodies in parent.regions.items():
        for index, text in enumerate(bodies):
            lines = text.splitlines(keepends=True)
            ends_in_op = bool(lines) and not lines[-1].lstrip().startswith(("^", "}"))
            last = [lines.pop()] if ends_in_op else []
            kept = [] if child.has_trait("IsTerminator") else last
            holed = (*bodies[:index], "".join([*lines, _HOLE, *kept]), *bodies[index + 1 :])
            whole = as_context(parent.but(regions={**parent.regions, name: holed}))
            before, _, after = whole.partition(_HOLE)
            yield Frame(before, after)


def as_context(case: Case) -> str:
    """The text of a case, with names that will not clash with those of the op under test."""
    return _NAME_OF_OURS.sub(r"\1\2_", case.unmarked_text)
