"""The checks that MLIR's native traits stand for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, cast

from tdconv import ir

if TYPE_CHECKING:
    from tdconv.ir.opdef.op import Op

_Types = Sequence[ir.Type]


def _as_builtin(type: Any) -> ir.Type | None:
    """A dialect's shaped type as the tensor of that shape; None if only C++ knows its shape."""
    if isinstance(type, ir.ShapedType) or not ir.has_interface(type, "ShapedType"):
        return cast(ir.Type, type)
    if not (hasattr(type, "shape") and hasattr(type, "element_type")):
        return None
    shape = type.shape if getattr(type, "has_rank", True) else None
    return ir.RankedTensorType.uninterned(shape, type.element_type, None)


def _judged(types: _Types) -> _Types:
    """`types`, or none if the shape of one of them is not known."""
    found = [each for type in types if (each := _as_builtin(type))]
    return found if len(found) == len(types) else ()


def _same(items: Sequence[object]) -> bool:
    return len(set(items)) <= 1


def same_element_type(types: _Types) -> bool:
    return _same([ir.element_type_or_self(type) for type in _judged(types)])


def same_rank(types: _Types) -> bool:
    return _same([t.rank for t in types if isinstance(t, ir.ShapedType) and t.has_rank])


def compatible_shapes(types: _Types) -> bool:
    """Whether all or none are shaped, and their known sizes agree."""
    shaped = [type for type in _judged(types) if isinstance(type, ir.ShapedType)]
    if not shaped:
        return True
    scalable = [isinstance(type, ir.VectorType) and type.scalable for type in shaped]
    sizes = zip(*(type.shape for type in shaped if type.has_rank), strict=False)
    return (
        len(shaped) == len(types)
        and _same(scalable)
        and same_rank(shaped)
        and all(_same([size for size in column if size != ir.DYNAMIC]) for column in sizes)
    )


def _same_type(types: _Types) -> bool:
    if _same(types):
        return True
    encodings = [type.encoding for type in types if isinstance(type, ir.RankedTensorType)]
    return same_element_type(types) and compatible_shapes(types) and _same(encodings)


def _elementwise(operands: _Types, results: _Types) -> bool:
    def mappable(types: _Types) -> list[ir.Type]:
        return [type for type in types if isinstance(type, ir.VectorType | ir.TensorType)]

    inputs, outputs = mappable(operands), mappable(results)
    if not (inputs or outputs) or not _judged([*operands, *results]):
        return True
    same_kind = _same([type(t) for t in (*inputs, *outputs)])
    return (
        bool(inputs)
        and len(outputs) == len(results)
        and same_kind
        and compatible_shapes(inputs + outputs)
    )


def _broadcastable(operands: _Types, results: _Types) -> bool:
    def shapes(types: _Types) -> list[tuple[int, ...]]:
        return [t.shape[::-1] for t in types if isinstance(t, ir.ShapedType) and t.has_rank]

    merged = []
    for sizes in zip_longest(*shapes(operands), fillvalue=1):
        known = {*sizes} - {1, ir.DYNAMIC}
        if len(known) > 1:
            return False
        merged.append(known.pop() if known else min(sizes))
    is_ranked = not any(isinstance(type, ir.UnrankedTensorType) for type in operands)
    return not shapes(operands) or all(
        len(shape) >= len(merged)
        and all(a == b or ir.DYNAMIC in (a, b) for a, b in zip(shape, merged, strict=False))
        for shape in shapes(results if is_ranked else ())
    )


def _float_like(types: _Types) -> bool:
    return all(isinstance(ir.element_type_or_self(type), ir.FloatType) for type in types)


# Each takes the operand types and the result types.
_TYPE_RULES: dict[str, tuple[str, Callable[[_Types, _Types], bool]]] = {
    "SameTypeOperands": ("all operands to have the same type", lambda o, r: _same(o)),
    "SameOperandsShape": ("the same shape for all operands", lambda o, r: compatible_shapes(o)),
    "SameOperandsElementType": (
        "the same element type for all operands",
        lambda o, r: same_element_type(o),
    ),
    "SameOperandsAndResultType": (
        "the same type for all operands and results",
        lambda o, r: _same_type([*r, *o]),
    ),
    "SameOperandsAndResultShape": (
        "the same shape for all operands and results",
        lambda o, r: compatible_shapes([*r, *o]),
    ),
    "SameOperandsAndResultRank": (
        "the same rank for all operands and results",
        lambda o, r: same_rank([*r, *o]),
    ),
    "SameOperandsAndResultElementType": (
        "the same element type for all operands and results",
        lambda o, r: same_element_type([*r, *o]),
    ),
    "Elementwise": ("non-scalar operands and results of one kind and shape", _elementwise),
    "ResultsBroadcastableShape": ("shapes that broadcast to those of its results", _broadcastable),
    "ResultsAreFloatLike": ("floating point results", lambda o, r: _float_like(r)),
}


def verify_type_traits(op: Op) -> None:
    operands = [value.type for value in op.operands]
    results = [value.type for value in op.results]
    for trait, (requirement, holds) in _TYPE_RULES.items():
        if trait in op.TRAITS:
            if "Operands" in trait and not operands:
                raise op.op_error("expected 1 or more operands, but found 0")
            if not holds(operands, results):
                judged = operands if "Operands" in trait and "Result" not in trait else None
                found = " and ".join(f"'{t}'" for t in dict.fromkeys(judged or operands + results))
                raise op.op_error(f"requires {requirement}, but has {found}")
    for verb, types, trait in (
        ("consumes", operands, "TokenConsumerTrait"),
        ("produces", results, "TokenProducerTrait"),
    ):
        if ir.TokenType.get() in types and trait not in op.TRAITS:
            raise op.op_error(f"{verb} a token but does not have the {trait}")


def verify_parent(op: Op) -> None:
    parent = ir.parent_of(op)
    if parent is None or parent.OPERATION_NAME not in op.PARENTS:
        names = ", ".join(op.PARENTS)
        which = "to be one of " if len(op.PARENTS) > 1 else ""
        raise op.op_error(f"expects parent op {which}'{names}'")


def verify_ancestor(op: Op) -> None:
    ancestor = ir.parent_of(op)
    while ancestor is not None and ancestor.OPERATION_NAME not in op.ANCESTORS:
        ancestor = ir.parent_of(ancestor)
    if ancestor is None:
        which = "to be one of " if len(op.ANCESTORS) > 1 else ""
        raise op.op_error(f"expects ancestor op {which}'{', '.join(op.ANCESTORS)}'")


def verify_region_traits(op: Op) -> None:
    for number, region in enumerate(op.regions):
        if not region.blocks:
            continue
        entry = region.blocks[0]
        if "NoRegionArguments" in op.TRAITS and entry.arguments:
            raise op.op_error(f"region #{number} should have no arguments")
        if ("SingleBlock" in op.TRAITS or op.IMPLICIT_TERMINATOR) and len(region.blocks) > 1:
            raise op.op_error(f"expects region #{number} to have 0 or 1 blocks")
        last = entry.operations[-1].OPERATION_NAME if entry.operations else "nothing"
        if op.IMPLICIT_TERMINATOR not in (None, last):
            raise op.op_error(
                f"expects regions to end with '{op.IMPLICIT_TERMINATOR}', found '{last}'"
            )
