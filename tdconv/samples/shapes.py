"""A valid op for each choice of optional fields, by tdconv's own verifier. Reviews try these."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import Any, NamedTuple

from tdconv import ir
from tdconv.ir.opdef.constraints import CPP_FAULTS
from tdconv.ods import model
from tdconv.ods.predicates import tested_classes
from tdconv.samples.case import FUNCTION, Case, Value, dense_array, ops_under_test
from tdconv.samples.examples import example_modules
from tdconv.samples.extraction import extract
from tdconv.samples.judge import Judge
from tdconv.samples.pool import Inherent, Pool, Typed
from tdconv.samples.proposals import Proposer

_RANDOM_TRIES = 40
_CONTAINERS = ("{}", "tensor<4x{}>", "memref<4x{}>")


class Shape(NamedTuple):
    """Which optional fields an op has, and what is around it.

    `tagged` adds a discardable attribute, `follower` is the text of the next op, and `case`
    sets one attribute to a value of its enum. `typed` gives one field a type or an attribute, and
    `body` one region its text. A `located` op is printed with its location.
    """

    present: frozenset[str] = frozenset()
    tagged: bool = False
    follower: str = ""
    case: tuple[str, int] | None = None
    typed: tuple[str, str] | None = None
    body: tuple[str, str] | None = None
    located: bool = False


class Sample(NamedTuple):
    module: ir.Operation
    op: ir.Operation
    shape: Shape

    def generic_text(self) -> str:
        return self.module.get_asm(generic=True, assume_verified=True)

    def guard(self) -> str | None:
        """Why our own printer will not write the op in custom form, if the op is valid."""
        fallbacks: list[ir.Fallback] = []
        self.module.get_asm(fallbacks=fallbacks)
        return next((x.detail for x in fallbacks if x.op is self.op and x.reason == "guard"), None)

    def custom_text(self) -> str | None:
        """The module as mlir-opt would print it, faults and all; None if that fails."""
        return _unguarded(self.module, self.shape.located)

    def op_text(self) -> str:
        text = _unguarded(self.op, self.shape.located)
        return (text or self.op.get_asm(generic=True, assume_verified=True)).strip()


def _unguarded(op: ir.Operation, located: bool) -> str | None:
    try:
        return op.get_asm(guards=False, assume_verified=True, debug_info=located)
    except CPP_FAULTS:
        return None


def optional_fields(op: model.Op) -> list[str]:
    """The fields that an op may lack or leave empty."""
    derived = {operand.sizes_attribute for operand in op.operands}
    return [x.name for x in op.fields if x.name not in derived and not is_required(x)]


def is_required(field: model.AnyField) -> bool:
    if isinstance(field, Inherent):
        return field.required
    return field.arity == "single" and not isinstance(field, model.Region)


class Sampler:
    def __init__(self, judge: Judge, pool: Pool, op: model.Op) -> None:
        self.op = op
        self.cls = judge.op_class(op)
        self.runtime = judge.dialects
        self._judge = judge
        self._pool = pool
        self._empty = Case(op, judge.model(op.dialect).uses_properties)
        self._valid_case = cache(self._search)

    def build(self, shape: Shape) -> Sample | None:
        case = self._valid_case(shape._replace(tagged=False, follower="", located=False))
        if case is None:
            return None
        # A block follows a terminator, and an op follows any other.
        follower = shape.follower if case.is_terminator == shape.follower.startswith("^") else ""
        tag = {"tag": "1 : i32"} if shape.tagged else {}
        return self._parsed(case.but(follower=follower, discardable=tag), shape)

    def usual(self) -> Iterator[Sample]:
        """The op with no optional field, with each alone, and with all."""
        names = optional_fields(self.op)
        sets = [frozenset(), *(frozenset([name]) for name in names), frozenset(names)]
        return filter(None, (self.build(Shape(present)) for present in dict.fromkeys(sets)))

    def typical(self, present: frozenset[str] = frozenset()) -> Sample | None:
        """The op with those fields, and with its variadics filled if that is allowed."""
        lists = {x.name for x in self.op.operands if x.arity in ("variadic", "nested")}
        fitting = (each for each in self.usual() if each.shape.present >= present)
        return self.build(Shape(present | lists)) or next(fitting, None)

    def unjudged(self) -> str:
        """The text of an op whose fields each meet their constraint, whether or not it is valid."""
        proposer = Proposer(self._judge, self._pool, self.op, [FUNCTION], seed=0)
        return self._in_shape(proposer, self._empty, Shape(), plain=True).unmarked_text

    def candidates(self, field: Typed | Inherent) -> list[str]:
        """The types or attributes that the field admits, other than its default."""
        if isinstance(field, Typed):
            return [
                t for t in self._pool.types(self.op, field) if self._pool.accepts(self.op, field, t)
            ]
        default = self._field(field.name).default
        options = self._pool.attributes(self.op, field)
        return [text for text in options if self._judge.attribute(text) is not default]

    def _field(self, name: str) -> Any:
        return self.cls.FIELDS[name]

    def _parsed(self, case: Case, shape: Shape) -> Sample:
        module = self._judge.parse(case.text)
        return Sample(module, ops_under_test(module)[0], shape)

    @cached_property
    def _documented(self) -> list[Case]:
        """What the description's examples use: C++ verifiers are likely to accept it."""
        modules = example_modules(self._judge, [self.op])
        found = (
            alone for text in modules for alone, _ in extract(self._judge, self.op, text, FUNCTION)
        )
        return [
            case.but(
                values={name: tuple(Value(v.type) for v in vs) for name, vs in case.values.items()}
            )
            for case in found
        ][:2]

    def _search(self, shape: Shape) -> Case | None:
        proposer = Proposer(self._judge, self._pool, self.op, [FUNCTION], seed=0)
        starts = [*self._documented, self._empty]
        for number, start in enumerate([*starts, *[self._empty] * _RANDOM_TRIES]):
            case = proposer.completed(
                self._in_shape(proposer, start, shape, plain=number < len(starts))
            )
            for attempt in (self._with_matching_rank(proposer, case), case):
                if self._holds(attempt):
                    return attempt
        return None

    def _in_shape(self, proposer: Proposer, case: Case, shape: Shape, *, plain: bool) -> Case:
        for field in proposer.fields:
            is_wanted = is_required(field) or field.name in shape.present
            if isinstance(field, Inherent):
                options = self.candidates(field) if is_wanted else []
                known = case.attributes.get(field.name) if field.required else None
                text = (
                    known or (options[0] if plain else proposer.early(options))
                    if options
                    else known
                )
                case = case.with_attribute(field.name, text)
            elif isinstance(field, model.Region) and field.arity == "single" and not is_wanted:
                constraint = self._field(field.name).constraint
                case = proposer.with_count(case, field, 1, plain=True)
                if not constraint or constraint.accepts(ir.Region()):
                    case = case.but(regions={**case.regions, field.name: ("",)})
            elif is_wanted and any(case.regions.get(field.name, ())):
                pass  # The body of a description's example suits the C++ verifier.
            else:
                is_plain = plain or isinstance(field, model.Region)
                is_new = isinstance(field, Typed) and not case.of(field.name)
                case = proposer.with_count(case, field, int(is_wanted), plain=is_plain)
                if plain and is_new and isinstance(field, Typed):
                    case = self._with_own_type(case, field)
        for mixed in self.op.mixed_lists:
            if mixed.static in shape.present and mixed.dynamic not in shape.present:
                case = case.with_attribute(mixed.static, dense_array("i64", [1]))
        if shape.body:
            case = case.but(regions={**case.regions, shape.body[0]: (shape.body[1],)})
        if shape.typed:
            name, text = shape.typed
            if isinstance(self.op.field(name), Inherent):
                case = case.with_attribute(name, text)
            else:
                case = case.with_values(name, [Value(text) for _ in case.of(name)])
        if shape.case:
            name, value = shape.case
            case = case.with_attribute(name, str(self._field(name).encode(value)))
        return case

    def _with_own_type(self, case: Case, field: Typed) -> Case:
        """The case with a dialect's type in the field, if its constraint names one that fits."""
        fits = partial(self._pool.accepts, self.op, field)
        if all("!" in value.type and fits(value.type) for value in case.of(field.name)):
            return case
        texts = (form.format(each) for form in _CONTAINERS for each in self._named_types(field))
        own = next(filter(fits, texts), None)
        return case.with_values(field.name, [Value(own)]) if own else case

    def _named_types(self, field: Typed) -> Iterator[str]:
        tested = {name.rpartition("::")[2] for name in tested_classes(field.constraint.predicate)}
        dialect = self._judge.model(self.op.dialect)
        for name in (dialect.name, *(n for n in dialect.dependencies if n in self.runtime.names)):
            for each in self._judge.model(name).types if name != "builtin" else ():
                own_traits = {trait.name for trait in each.traits if name == dialect.name}
                if tested & {each.class_name, *own_traits}:
                    yield from self._pool.instances(name, each)

    def _with_matching_rank(self, proposer: Proposer, case: Case) -> Case:
        """The case with each memref's rank set to the length of the list of indices after it."""
        for operand, after in pairwise(self.op.operands):
            is_memref = any(value.type.startswith("memref") for value in case.of(operand.name))
            if is_memref and after.arity == "variadic":
                case = proposer.with_rank(case, len(case.of(after.name)), [operand.name])
        return case

    def _holds(self, case: Case) -> bool:
        """Whether the op verifies, but for the checks that need its parent or a symbol."""
        try:
            op: Any = self._parsed(case, Shape()).op
            op._verify_signature()
            op.verify_rules()
            if not self.cls.HOLDERS:
                op.verify_definition()
                if "SymbolUserOpInterface" not in op.TRAITS:
                    op.verify_custom()
        except CPP_FAULTS:
            return False
        return True
