"""For each hazard of a format, a concrete op that does not survive printing and parsing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tdconv import ir
from tdconv.diagnostics import TdconvError
from tdconv.ods.format.bindings import variables
from tdconv.ods.model import Hazard
from tdconv.ods.model import formats as f
from tdconv.review.samples import Sample, Sampler, Shape, optional_fields

# One starts with `%` and one with a quote.
_FOLLOWERS = ("%next = builtin.unrealized_conversion_cast to i32", '"other.next"() : () -> ()')


class Witness(NamedTuple):
    """Its printed text `is_rejected` by the parser, or else is read as another op."""

    hazard: Hazard
    sample: Sample
    is_rejected: bool


class _Trial(NamedTuple):
    """The fields that are `on` and `off` where a hazard strikes, and the shape that cures it."""

    on: frozenset[str]
    off: frozenset[str]
    cure: frozenset[str]


def find_witnesses(sampler: Sampler) -> list[Witness]:
    """A failure is put down to a hazard only if the op comes back whole without that hazard.

    Where hazards mask each other, the first that fails stands for all.
    """
    search = _Search(sampler)
    hazards = sampler.op.format.hazards if sampler.op.format and sampler.cls.HAS_SYNTAX else ()
    found = [witness for hazard in hazards for witness in search.witnesses(hazard)]
    unique = {witness.sample.shape: witness for witness in reversed(found or search.masked[:1])}
    return [*reversed(unique.values())]


class _Search:
    def __init__(self, sampler: Sampler) -> None:
        self._sampler = sampler
        self._elements = sampler.op.format.elements if sampler.op.format else ()
        self._optional = optional_fields(sampler.op)
        self._failure = cache(self._try)
        self.masked: list[Witness] = []

    def witnesses(self, hazard: Hazard) -> Iterator[Witness]:
        trial = self._trial(hazard)
        case = (hazard.name, hazard.values[0]) if hazard.name and hazard.values else None
        others = [name for name in self._optional if name not in trial.on | trial.off]
        extras = [frozenset(), *(frozenset([name]) for name in others), frozenset(others)]
        shapes = [Shape(trial.on | extra, case=case) for extra in extras]
        if witness := self._first(hazard, trial, shapes):
            yield witness
        if hazard.kind == "ambiguous-absence":
            sound = [shape for shape in shapes if not self._failure(shape)]
            tagged = [shape._replace(tagged=True) for shape in sound]
            followers = _FOLLOWERS if hazard.reaches_next_op else ()
            followed = [shape._replace(follower=text) for shape in sound for text in followers]
            yield from filter(None, (self._first(hazard, trial, s) for s in (tagged, followed)))

    def _first(self, hazard: Hazard, trial: _Trial, shapes: Sequence[Shape]) -> Witness | None:
        for shape in shapes:
            if failure := self._failure(shape):
                witness = Witness(hazard, *failure)
                cured = shape._replace(present=shape.present ^ trial.cure, case=None)
                if cured == shape or not self._failure(cured):
                    return witness
                self.masked.append(witness)
        return None

    def _trial(self, hazard: Hazard) -> _Trial:
        optional = frozenset(self._optional)
        *around, element = _path(self._elements, hazard.offset) or [None]
        on, off = _conditions([*around, element] if element else [])
        name = frozenset([hazard.name or ""]) & optional
        match hazard.kind:
            case "hidden" if around and isinstance(group := around[-1], f.OptionalGroup):
                on, off = _conditions(around)
                anchors = frozenset(variables([group.anchor_element]))
                is_anchored = (element in group.otherwise) == group.inverted
                on, off = (on, off | anchors) if is_anchored else (on | anchors, off)
                return _Trial((on | name) & optional, off, name)
            case "ambiguous-absence" | "needed" if element:
                inside = optional.intersection(variables([element]))
                if isinstance(element, f.Everything):
                    inside = optional & {x.name for x in getattr(self._sampler.op, element.of)}
                if isinstance(element, f.OptionalGroup) and element.inverted:
                    anchors = inside.intersection(variables([element.anchor_element]))
                    return _Trial((on & optional) | anchors, off, anchors)
                return _Trial((on & optional) - inside, off | inside, inside)
            case "never-printed":
                return _Trial(name, frozenset(), name)
        return _Trial((on & optional) | name, off, frozenset() if hazard.values else name)

    def _try(self, shape: Shape) -> tuple[Sample, bool] | None:
        sample = self._sampler.build(shape)
        if sample is None:
            return None
        fallbacks: list[ir.Fallback] = []
        text = sample.module.get_asm(guards=False, assume_verified=True, fallbacks=fallbacks)
        if any(fallback.op is sample.op for fallback in fallbacks):
            return None
        try:
            back = sample.op.dialects.parse(text, verify=False, allow_unregistered_dialects=True)
        except TdconvError:
            return sample, True
        same = back.get_asm(generic=True, assume_verified=True) == sample.text(generic=True)
        return None if same else (sample, False)


def _path(elements: Sequence[f.Element], offset: int) -> list[f.Element]:
    """The element at `offset`, after those around it."""
    for element in elements:
        if element.offset == offset:
            return [element]
        if inner := _path(f.children(element), offset):
            return [element, *inner]
    return []


def _conditions(path: Sequence[f.Element]) -> tuple[frozenset[str], frozenset[str]]:
    """The fields that must be present, and absent, for the end of `path` to be printed."""
    on: set[str] = set()
    off: set[str] = set()
    for outer, inner in zip(path, path[1:], strict=False):
        if isinstance(outer, f.OptionalGroup):
            is_anchored = (inner in outer.otherwise) == outer.inverted
            (on if is_anchored else off).update(variables([outer.anchor_element]))
        elif isinstance(outer, f.OIList):
            on.update(*(variables(c.elements) for c in outer.clauses if inner in c.elements))
    return frozenset(on), frozenset(off)
