"""Concrete ops that meet their definition, each in a function of its own."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from tdconv import ir
from tdconv.diagnostics import TdconvError
from tdconv.ir import opdef
from tdconv.ir.opdef.constraints import CPP_FAULTS
from tdconv.ods import model
from tdconv.review.examples import ExampleReader, statements
from tdconv.review.pool import Pool
from tdconv.review.workspace import Workspace

_RANDOM_TRIES = 60
_PROPERTY_VALUES = (7, True, False, "text", [7], [True], ["text"])
_OF_A_DIALECT = re.compile(r"isa<(::)?(mlir::)?(?!mlir::)\w+::")
_FAULTS = (TdconvError, *CPP_FAULTS)

# For each field, its type or its attribute.
_Choice = dict[str, Any]


class Shape(NamedTuple):
    """Which optional fields an op has, and what is around it.

    `tagged` adds a discardable attribute, `follower` is the text of the next op, and `case`
    sets one attribute to a value of its enum.
    """

    present: frozenset[str] = frozenset()
    tagged: bool = False
    follower: str = ""
    case: tuple[str, int] | None = None


class Sample(NamedTuple):
    module: ir.Operation
    op: ir.Operation
    shape: Shape

    def generic_text(self) -> str:
        return self.module.get_asm(generic=True, assume_verified=True)

    def custom_text(self) -> str | None:
        """The module as mlir-opt would print it, faults and all; None if that fails."""
        return _unguarded(self.module)

    def op_text(self) -> str:
        return (_unguarded(self.op) or self.op.get_asm(generic=True, assume_verified=True)).strip()


def _unguarded(op: ir.Operation) -> str | None:
    try:
        return op.get_asm(guards=False, assume_verified=True)
    except CPP_FAULTS:
        return None


def optional_fields(op: model.Op) -> list[str]:
    """The fields that an op may lack or leave empty."""
    derived = {operand.sizes_attribute for operand in op.operands}
    return [x.name for x in op.fields if x.name not in derived and not is_required(x)]


def is_required(field: model.AnyField) -> bool:
    if isinstance(field, model.Attribute | model.Property):
        return field.required
    return field.arity == "single" and not isinstance(field, model.Region)


class Samples:
    """The samplers of the ops of a workspace."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.pool = cache(lambda name: Pool(workspace, workspace.dialects[name]))
        self.of = cache(self._sampler)

    def _sampler(self, op: model.Op) -> Sampler | None:
        cls = self.workspace.op_class(op)
        return Sampler(self.workspace, self.pool(op.dialect), op, cls) if cls else None


class Sampler:
    """Searches for types and attributes that pass all the checks that the op's class has."""

    def __init__(self, workspace: Workspace, pool: Pool, op: model.Op, cls: type[opdef.Op]) -> None:
        self.op = op
        self.cls = cls
        self.runtime = workspace.runtime
        self._dialect = workspace.dialects[op.dialect]
        self._pool = pool
        self._found: dict[tuple[object, ...], _Choice | None] = {}
        self.candidates = cache(self._candidates)

    def build(self, shape: Shape) -> Sample | None:
        key = shape.present, shape.case
        if key not in self._found:
            self._found[key] = next(
                (c for c in self._choices(shape) if self._holds(shape, c)), None
            )
        choice = self._found[key]
        with suppress(*_FAULTS):
            return None if choice is None else self._in_function(self._make(shape, choice), shape)
        return None

    def usual(self) -> Iterator[Sample]:
        """The op with no optional field, with each alone, and with all."""
        names = optional_fields(self.op)
        sets = [frozenset(), *(frozenset([name]) for name in names), frozenset(names)]
        return filter(None, (self.build(Shape(present)) for present in dict.fromkeys(sets)))

    @cached_property
    def _documented(self) -> list[_Choice]:
        """What the description's examples use: C++ verifiers are likely to accept it."""
        reader, found = ExampleReader(self.op.description, self.runtime), []
        for statement in statements(self.op.description):
            if statement.name == self.op.name and (op := reader.read(statement).op):
                choice: _Choice = dict(op.properties)
                with suppress(*_FAULTS):
                    for value in (*self.op.operands, *self.op.results):
                        field: Any = self.cls.FIELDS[value.name]
                        if items := field.items(op):
                            choice[value.name] = items[0].type
                found.append(choice)
        return found

    def _candidates(self, name: str) -> list[Any]:
        field: Any = self.cls.FIELDS[name]
        known = [choice[name] for choice in self._documented if name in choice]
        declared = self.op.field(name)
        if isinstance(declared, model.Operand | model.Result):
            offered: list[Any] = self._pool.types
            if _OF_A_DIALECT.search(repr(declared.constraint.predicate)):
                # Its class is a dialect's, which the constraint may be unable to check.
                offered = sorted(offered, key=lambda type: not isinstance(type, ir.DialectType))
        elif isinstance(declared, model.Attribute | model.Property):
            offered = [*self._encoded(field, declared)]
        else:
            return [None]
        if isinstance(declared, model.Property):
            return [each for each in offered if each is not field.default]
        default = getattr(field, "default", None)
        unusual = (each for each in dict.fromkeys([*known, *offered]) if each is not default)
        return [each for each in unusual if not field.constraint or field.constraint.accepts(each)]

    def _encoded(self, field: Any, declared: model.Attribute | model.Property) -> Iterator[Any]:
        enum = self._dialect.enum(declared.constraint.enum)
        values = [case.value for case in enum.cases] if enum else _PROPERTY_VALUES
        if isinstance(declared, model.Attribute) and not enum:
            yield from self._pool.attributes
            return
        for value in values:
            with suppress(*_FAULTS):
                yield field.encode(value)

    def _choices(self, shape: Shape) -> Iterator[_Choice]:
        derived = {operand.sizes_attribute for operand in self.op.operands}
        used = (x.name for x in self.op.fields if is_required(x) or x.name in shape.present)
        options = {name: self.candidates(name) for name in used if name not in derived}
        if not all(options.values()):
            return
        self._prefer_matching_ranks(options, shape)
        first = {name: each[0] for name, each in options.items()}
        yield first
        for favourite in self._pool.types:
            if fits := [name for name, each in options.items() if favourite in each]:
                yield first | dict.fromkeys(fits, favourite)
        seeded = random.Random(self.op.name)
        for _ in range(_RANDOM_TRIES):
            yield {name: seeded.choice(each[:12]) for name, each in options.items()}

    def _prefer_matching_ranks(self, options: dict[str, list[Any]], shape: Shape) -> None:
        """The list after a memref mostly holds its indices, and C++ counts them."""
        for operand, after in pairwise(self.op.operands):
            types = options.get(operand.name, [None])
            if isinstance(types[0], ir.MemRefType) and after.arity == "variadic":
                rank = int(after.name in shape.present)
                memrefs = [t for t in types if isinstance(t, ir.MemRefType) and t.rank == rank]
                options[operand.name] = memrefs or types

    def _holds(self, shape: Shape, choice: _Choice) -> bool:
        try:
            op = self._make(shape, choice)
            if parent := self.cls.HOLDERS and self.runtime.op_class(self.cls.HOLDERS[0]):
                holder = parent.from_state(ir.OperationState(regions=[ir.Region([ir.Block()])]))
                holder.regions[0].blocks[0].append(op)
            op.verify_definition()
            op.verify_custom()
        except _FAULTS:
            return False
        return True

    def _make(self, shape: Shape, choice: _Choice) -> ir.Operation:
        op, state, block = self.op, ir.OperationState(), ir.Block()
        state.operands = [
            block.add_argument(choice[o.name]) for o in op.operands if o.name in choice
        ]
        state.successors = [ir.Block() for each in op.successors if each.name in choice]
        state.regions = [
            self._region(each, is_filled=each.name in choice)
            for each in op.regions
            if each.arity == "single" or each.name in choice
        ]
        state.properties = self._properties(shape, choice)
        state.attributes = {"tag": ir.IntegerAttr.get(ir.i32, 1)} if shape.tagged else {}
        self.cls.populate_defaults(state.properties)
        state.result_types = [choice[each.name] for each in op.results if each.name in choice]
        if all(each.arity == "single" for each in op.results):
            with suppress(*_FAULTS):
                state.result_types = [*self.cls.infer_result_types(state)]
        return self.cls.from_state(state)

    def _properties(self, shape: Shape, choice: _Choice) -> dict[str, ir.Attribute]:
        op = self.op
        found = {
            a.name: choice[a.name] for a in (*op.attributes, *op.properties) if a.name in choice
        }

        def sizes(values: Sequence[model.AnyField]) -> ir.Attribute:
            return ir.DenseI32ArrayAttr.get([int(value.name in choice) for value in values])

        for kind, values in (("Operand", op.operands), ("Result", op.results)):
            if op.has_trait(f"AttrSized{kind}Segments"):
                found[f"{kind.lower()}SegmentSizes"] = sizes(values)
        for operand in op.operands:
            if operand.sizes_attribute:
                found[operand.sizes_attribute] = sizes([operand] * (operand.name in choice))
        for mixed in op.mixed_lists:
            if mixed.dynamic in choice or mixed.static in choice:
                size = ir.DYNAMIC if mixed.dynamic in choice else 1
                found[mixed.static] = ir.DenseI64ArrayAttr.get([size])
        if shape.case:
            field: Any = self.cls.FIELDS[shape.case[0]]
            found[field.name] = field.encode(shape.case[1])
        return found

    def _region(self, declared: model.Region, *, is_filled: bool) -> ir.Region:
        field: Any = self.cls.FIELDS[declared.name]
        region = ir.Region()
        if is_filled or (field.constraint and not field.constraint.accepts(region)):
            cls = self.runtime.op_class(self._terminator)
            assert cls
            state = ir.OperationState()
            cls.populate_defaults(state.properties)
            region.append(ir.Block()).append(cls.from_state(state))
        return region

    @cached_property
    def _terminator(self) -> str:
        bare = [
            each.name
            for each in self._dialect.ops
            if each.has_trait("IsTerminator") and not any(map(is_required, each.fields))
        ]
        classes = filter(None, map(self.runtime.op_class, bare))
        own = [c.OPERATION_NAME for c in classes if self.op.name in getattr(c, "PARENTS", ())]
        return self.cls.IMPLICIT_TERMINATOR or [*own, *bare, "func.return"][0]

    def _in_function(self, op: ir.Operation, shape: Shape) -> Sample:
        arguments = ", ".join(f"%a{i}: {value.type}" for i, value in enumerate(op.operands))
        blocks = "".join(f"^b{index}: return\n" for index in range(len(op.successors)))
        text = f"func.func @example({arguments}) {{\n{shape.follower}\nreturn\n{blocks}}}"
        module = self.runtime.parse(text, verify=False, allow_unregistered_dialects=True)
        entry, *others = module.regions[0].blocks[0].operations[0].regions[0].blocks
        op.operands, op.successors = entry.arguments, others
        ir.InsertionPoint.at_block_begin(entry).insert(op)
        while self.op.has_trait("IsTerminator") and entry.operations[-1] is not op:
            entry.operations[-1].erase()
        return Sample(module, op, shape)
