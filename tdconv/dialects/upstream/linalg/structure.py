"""What every structured op obeys: its body, its indexing maps and the sizes that they imply."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv import ir
from tdconv.custom import Faults, effects, known, verifier
from tdconv.dialects.common.faults import count_of, equal
from tdconv.dialects.common.memory import Effects, on_buffers
from tdconv.dialects.upstream.linalg.bodies import implied_body
from tdconv.dialects.upstream.linalg.loop_nests import (
    MEMO,
    default_maps,
    mnemonic_of,
    nest_of,
    shape_of,
)
from tdconv.dialects.upstream.linalg.payloads import seen_by_body
from tdconv.dialects.upstream.linalg.scalars import element_of
from tdconv.ir import opdef
from tdconv.ir.opdef.interfaces import verify_types
from tdconv.ir.opdef.value_fields import OperandField

_Maps = Sequence[ir.AffineMap]


def body_and_storage(op: opdef.Op) -> Faults:
    if not op.regions[0].blocks:
        if op.OPERATION_NAME != "linalg.generic":
            implied_body(op)  # It says why the builder could not make one.
        yield "has no body"
    arguments, elements = op.regions[0].blocks[0].arguments, seen_by_body(type(op), op.operands)
    verify_types(op, "body argument", arguments, elements, "its list of operands")
    kinds = ir.TensorType, ir.BaseMemRefType
    if all(any(isinstance(value.type, kind) for value in op.operands) for kind in kinds):
        yield "works on tensors or on memrefs, but has both"


def _indexing(op: ir.Operation, maps: _Maps, loops: int) -> Faults:
    sizes: dict[ir.AffineExpr, int] = {}
    for number, (map, value) in enumerate(zip(maps, op.operands, strict=True)):
        if (map.n_dims, map.n_symbols) != (loops, 0):
            yield f"expects indexing map #{number} to take {loops} loops and no symbol: {map}"
        what = f"the number of results of indexing map #{number} for '{value.type}'"
        yield from equal(what, len(map.results), len(shape_of(value)))
        sizes = dict(zip(map.results[::-1], shape_of(value)[::-1], strict=True)) | sizes
    counts = [sizes.get(ir.AffineDimExpr.get(loop)) for loop in range(loops)]
    if None in counts:
        yield f"has no operand that gives the size of loop {counts.index(None)}"
    if ir.DYNAMIC not in counts:
        yield from _in_bounds(op, maps, [(count or 0) - 1 for count in counts])


def _in_bounds(op: ir.Operation, maps: _Maps, last: Sequence[int]) -> Faults:
    for number, (map, value) in enumerate(zip(maps, op.operands, strict=True)):
        for dimension, (index, size) in enumerate(zip(map.results, shape_of(value), strict=True)):
            if size in (0, ir.DYNAMIC):
                continue
            ends = (index.replace(corner) for corner in ([0] * len(last), last))
            low, high = sorted(known(end, ir.AffineConstantExpr).value for end in ends)
            if low < 0:
                yield f"indexes operand #{number} below 0, with {index}"
            if high >= size or (isinstance(index, ir.AffineDimExpr) and high + 1 != size):
                what = f"dimension {dimension} of operand #{number} ('{value.type}')"
                yield from equal(f"{what}, by its loops,", size, high + 1)


def _product_maps(maps: _Maps, usual: _Maps) -> Faults:
    """The inputs of a matmul may be transposed or broadcast, and no more."""
    yield from count_of("indexing maps", maps, len(usual))
    for number, (map, plain) in enumerate(zip(maps[:2], usual, strict=False)):
        used, loops = map.results, _loops_of(plain)
        if not {*used} <= {*plain.results} or len(used) > len(plain.results):
            yield f"expects indexing map #{number} to keep to the loops of {plain}, but has {map}"
        if len(used) < len(plain.results):
            # What is left keeps its order, and has the loop that is reduced over.
            is_in_order = [*used] == [each for each in plain.results if each in used]
            if loops[-1] not in used or not is_in_order:
                yield f"cannot broadcast operand #{number} with {map}"
        elif len(used) == 3 and used[0] is not loops[0]:
            yield f"expects indexing map #{number} to start with the batch, but it is {map}"
    if usual[2].n_dims == 4:
        yield from equal("the output's indexing map", maps[2], usual[2])


def _contraction(maps: _Maps) -> Faults:
    yield from count_of("indexing maps", maps, 3)
    for map in maps:
        if not map.is_projected_permutation:
            yield f"expects each indexing map to pick distinct loops, but has {map}"
    uses = [[loop in map.results for map in maps] for loop in _loops_of(maps[0])]
    for loop, (*in_inputs, in_output) in enumerate(uses):
        if not (in_output or all(in_inputs)):
            yield f"has a loop d{loop} that is neither parallel nor contracted"
    if all(in_output for *_, in_output in uses):
        yield "needs a loop that it contracts"


def _convolution(maps: _Maps) -> Faults:
    if not all(each.is_projected_permutation for each in maps[1:]):
        yield "expects the maps of its filter and its output to pick distinct loops"
    if not all(isinstance(index, ir.AffineDimExpr | ir.AffineAddExpr) for index in maps[0].results):
        yield f"expects each index of its input to be a loop or a sum of two, but has {maps[0]}"


def _loops_of(map: ir.AffineMap) -> list[ir.AffineExpr]:
    return [ir.AffineDimExpr.get(loop) for loop in range(map.n_dims)]


def _maps_in(attribute: ir.Attribute) -> _Maps:
    return [known(each, ir.AffineMapAttr).value for each in known(attribute, ir.ArrayAttr)]


@verifier("linalg.*")
def _structured(
    op: opdef.Op, outputs: Sequence[ir.Value], iterator_types: Sequence[object] | None = None
) -> Faults:
    yield from body_and_storage(op)
    mnemonic, default = mnemonic_of(op), default_maps(op) or ir.ArrayAttr.get([])
    has_nest, has_own_maps = nest_of(mnemonic), "indexing_maps" in op.FIELDS
    if iterator_types is None and not op.operands:
        yield "has no operands"
    if has_nest and not has_own_maps:
        # Upstream's verifier leaves this on the op, and its generic form shows it.
        op.attributes.setdefault(MEMO, default)
    stated = op.properties.get("indexing_maps", op.attributes.get(MEMO))
    usual, maps = _maps_in(default), _maps_in(default if stated is None else stated)
    yield from count_of("indexing maps", maps, len(op.operands))
    if stated is None and not has_own_maps:  # A scalar goes to every element.
        nothing = ir.AffineMap.get(usual[0].n_dims, 0, [])
        maps = [usual[0] if shape_of(value) else nothing for value in op.operands]
    if mnemonic == "fill" and shape_of(op.operands[0]):
        yield f"fills with a scalar, not with '{op.operands[0].type}'"
    if mnemonic == "contract":
        yield from _contraction(maps)
    elif has_nest and has_own_maps:
        yield from _product_maps(maps, usual)
    elif "ConvolutionOpInterface" in op.TRAITS:
        yield from _convolution(maps)
    loops = (usual or maps)[0].n_dims if iterator_types is None else len(iterator_types)
    yield from _indexing(op, maps, loops)


def _structured_parent(op: ir.Operation) -> opdef.Op:
    parent = known(ir.parent_of(op), ir.Operation)
    if not isinstance(parent, opdef.Op) or "LinalgOp" not in parent.TRAITS:
        raise op.op_error(f"must be in a structured op, not in '{parent.OPERATION_NAME}'")
    return parent


@verifier("linalg.yield")
def _yield(op: ir.Operation) -> None:
    parent = _structured_parent(op)
    for name in parent.FIELDS.keys() & {"outputs", "inits", "init"}:
        elements = [element_of(each.type) for each in opdef.operands(opdef.decode(parent, name))]
        verify_types(op, "operand", op.operands, elements, "the list of outputs")


@verifier("linalg.index")
def _index(op: ir.Operation, dim: int) -> Faults:
    loops = known(_structured_parent(op).properties.get("iterator_types"), ir.ArrayAttr)
    if dim >= len(loops):
        yield f"asks for loop {dim}, but its op has {len(loops)} loops"


@effects("linalg.*")
def _effects(op: opdef.Op) -> Effects:
    """Each buffer counts as read, even if the body does not use its element."""
    yield from on_buffers("Read", op.operands)
    for name in ("outputs", "output", "inits", "init", "dest"):
        if isinstance(field := op.FIELDS.get(name), OperandField):
            yield from on_buffers("Write", field.items(op))
