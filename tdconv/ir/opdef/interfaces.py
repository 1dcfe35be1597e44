"""What an interface implies, checked for every op that has it.

An interface's methods are C++, so the fields that they return are found by their usual names.
Where an op has no such field, or C++ could allow more, the check is left out or lenient.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from tdconv import ir

Rule = Callable[[Any], None]

_BLOCK_WORDS = r"(^|_)(dest(ination)?|target|block|path|succ(essor)?)s?$"
_DESTINATIONS = {"dest", "destination", "init", "inits", "output", "outputs", "outs"}


def verify_types(
    op: ir.Operation,
    what: str,
    values: Sequence[ir.Value],
    types: Sequence[ir.Type],
    source: str,
    agree: Callable[[ir.Type, ir.Type], bool] = lambda a, b: a is b,
) -> None:
    """Check that `values`, each of which is a `what`, have the `types` that `source` gives."""
    if len(values) != len(types):
        plural = "s" if len(values) != 1 else ""
        raise op.op_error(f"has {len(values)} {what}{plural}, but {source} has {len(types)}")
    for index, (value, type) in enumerate(zip(values, types, strict=True)):
        if value.type is not type and not agree(value.type, type):
            raise op.op_error(f"{what} #{index} has type '{value.type}', but {source} has '{type}'")


def _may_convert(a: ir.Type, b: ir.Type) -> bool:
    """An op may let a shape change on the way, or wrap a value in a type of its dialect."""
    a, b = map(ir.element_type_or_self, (a, b))
    return a is b or not all(each.NAME.startswith("builtin.") for each in (a, b))


def _types(values: Sequence[ir.Value]) -> list[ir.Type]:
    return [value.type for value in values]


def _stem(accessor: str) -> str:
    return re.sub(_BLOCK_WORDS, "", re.sub(r"(^|_)(operands|args|arguments)$", "", accessor))


@cache
def _edges(cls: Any) -> list[tuple[Any, Any]]:
    """Each successor with the operands that it gets, such as `trueDest` and `trueDestOperands`."""
    successors = cls._layouts["successor"].fields
    lists = [f for f in cls._layouts["operand"].fields if f.arity in ("variadic", "nested")]
    pairs = [
        (successor, operands)
        for successor in successors
        for operands in lists
        if _stem(successor.accessor) == _stem(operands.accessor) or len(lists + successors) == 2
    ]
    return [(s, o) for s, o in pairs if (s.arity == "variadic") == (o.arity == "nested")]


def _branch(op: Any) -> None:
    cls: Any = type(op)
    for successor, operands in _edges(cls):
        passed = getattr(op, operands.accessor)
        groups = passed if operands.arity == "nested" else [passed]
        first = sum(map(len, successor.layout.split(op)[: successor.position]))
        edges = zip(successor.items(op), groups, strict=False)
        for number, (block, values) in enumerate(edges, first):
            source = f"successor #{number}"
            verify_types(op, "branch operand", values, _types(block.arguments), source)


def _weights(op: Any) -> None:
    weights, count = op.properties.get("branch_weights"), len(op._successors)
    if isinstance(weights, ir.DenseArrayAttr) and count and len(weights) not in (0, count):
        raise op.op_error(f"has {len(weights)} branch weights for {count} successors")


def _cast(op: Any) -> None:
    if not op._results:
        raise op.op_error("is a cast, so it needs at least one result")


def _destination_style(op: Any) -> None:
    fields = [f for f in op._layouts["operand"].fields if f.accessor in _DESTINATIONS]
    results = [value for value in op._results if isinstance(value.type, ir.TensorType)]
    if len(fields) != 1:
        for type in set(_types(results)).difference(_types(op._operands)):
            raise op.op_error(f"has a result of type '{type}', but no destination of that type")
        return
    destinations = _types(fields[0].items(op))
    for type in destinations:
        if isinstance(type, ir.VectorType | ir.IntegerType | ir.IndexType | ir.FloatType):
            raise op.op_error(f"has a destination of type '{type}', which is no tensor or memref")
    tensors = [type for type in destinations if isinstance(type, ir.TensorType)]
    verify_types(op, "tensor result", results, tensors, "its list of output tensors")


def _offsets_sizes_and_strides(op: Any) -> None:
    static = {name: op.properties.get(f"static_{name}") for name in ("offsets", "sizes", "strides")}
    for name, numbers in static.items():
        if not (isinstance(numbers, ir.DenseI64ArrayAttr) and name in op.FIELDS):
            return
        wanted, count = numbers.value.count(ir.DYNAMIC), len(op.FIELDS[name].items(op))
        if wanted != count:
            raise op.op_error(f"expected {wanted} dynamic {name}, but has {count}")
        if name != "strides" and any(ir.DYNAMIC < number < 0 for number in numbers.value):
            raise op.op_error(f"expected non-negative {name}, but has {[*numbers.value]}")
    offsets, sizes, strides = map(len, static.values())
    # One offset may stand for all dimensions.
    if sizes != strides or offsets not in (1, sizes):
        raise op.op_error(f"has {offsets} offsets, {sizes} sizes and {strides} strides")


def _signature(op: ir.Operation) -> ir.FunctionType | None:
    type = getattr(op.properties.get("function_type"), "value", None)
    return type if isinstance(type, ir.FunctionType) else None


def _function(op: Any) -> None:
    if (type := _signature(op)) is None:
        return
    for name, types in (("arg_attrs", type.inputs), ("res_attrs", type.results)):
        if len(stored := op.properties.get(name, ())) not in (0, len(types)):
            raise op.op_error(f"has {len(stored)} entries in '{name}' for {len(types)} types")
    for entry in op._regions[0].blocks[:1] if op._regions else ():
        # Some functions have further arguments, such as buffers.
        arguments = entry.arguments[: len(type.inputs)]
        source = "its signature"
        verify_types(op, "entry block argument", arguments, type.inputs, source, _may_convert)


def _tables_around(op: ir.Operation) -> Iterator[ir.Operation]:
    while (parent := ir.parent_of(op)) is not None:
        if "SymbolTable" in parent.TRAITS:
            yield parent
        op = parent


def _symbol_uses(op: Any) -> None:
    tables = [*_tables_around(op)]
    for name, symbol in op.properties.items() if tables else ():
        # An op may look in any table around it, and need not look inside what it finds.
        is_known = not isinstance(symbol, ir.SymbolRefAttr) or any(
            ir.lookup_symbol_in(table, symbol.names[0]) for table in tables
        )
        if not is_known:
            raise op.op_error(f"'{name}' refers to {symbol}, which is not defined")
    callee = op.properties.get("callee")
    if tables and "CallOpInterface" in op.TRAITS and isinstance(callee, ir.SymbolRefAttr):
        function = ir.lookup_symbol_in(tables[0], callee)
        type = function and _signature(function)
        if type and [field.arity for field in op._layouts["operand"].fields] == ["variadic"]:
            verify_types(op, "operand", op._operands, type.inputs, str(callee), _may_convert)
            verify_types(op, "result", op._results, type.results, str(callee), _may_convert)


def _fits_in(types: Sequence[ir.Type], places: Sequence[ir.Value]) -> bool:
    """Whether the first or the last of `places` can take values of these types."""
    ends = places[: len(types)], places[-len(types) :]
    return len(types) <= len(places) and any(
        all(map(_may_convert, types, _types(end))) for end in ends
    )


def _region_branches(op: Any) -> None:
    """What a region gives back goes to the op's results, or to the arguments of a region."""
    places = [op._results, *(block.arguments for r in op._regions for block in r.blocks[:1])]
    for last in (block.terminator for region in op._regions for block in region.blocks):
        types = _types(last._operands) if last and "ReturnLike" in last.TRAITS else []
        if types and not any(_fits_in(types, each) for each in places):
            given, results = (", ".join(map(str, t)) for t in (types, _types(op._results)))
            raise op.op_error(
                f"has a region that yields ({given}), which fits neither its results ({results})"
                " nor the arguments of a region"
            )


#: These run before the op's own verifier, and those in `LATE_RULES` after all else.
RULES: dict[str, Rule] = {
    "BranchOpInterface": _branch,
    "WeightedBranchOpInterface": _weights,
    "CastOpInterface": _cast,
    "DestinationStyleOpInterface": _destination_style,
    "OffsetSizeAndStrideOpInterface": _offsets_sizes_and_strides,
    "FunctionOpInterface": _function,
}
LATE_RULES: dict[str, Rule] = {
    "SymbolUserOpInterface": _symbol_uses,
    "RegionBranchOpInterface": _region_branches,
}
#: The interfaces that are checked in full. Those of LLVM repeat the constraints of attributes.
VERIFIED_INTERFACES = frozenset(
    {"SymbolOpInterface", "AccessGroupOpInterface", "AliasAnalysisOpInterface"}
)
