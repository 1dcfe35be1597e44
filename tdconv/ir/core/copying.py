"""Copies of ops, blocks and regions, in this process or through `pickle`."""

from __future__ import annotations

from typing import Any, TypeVar

from tdconv.ir.core.blocks import Block, Region
from tdconv.ir.core.dialect import Dialects
from tdconv.ir.core.operation import Operation
from tdconv.ir.core.state import OperationState
from tdconv.ir.core.values import Value
from tdconv.ir.errors import StackRoom

_Part = TypeVar("_Part", bound=Operation | Block | Region)


class _Cloner:
    def __init__(self, mapping: dict[Any, Any]) -> None:
        self._mapping = mapping
        self.ops: dict[Operation, Operation] = {}

    def part(self, part: Any) -> Any:
        if isinstance(part, Operation):
            copy: Any = self._op(part)
        else:
            copy = self._block(part) if isinstance(part, Block) else self._region(part)
        # Operands come last, since a value may be used above its definition.
        mapping = self._mapping
        for old, new in self.ops.items():
            new._set_operands(map(self._operand, old._operands))
            if old._successors:
                new._set_successors(mapping.get(block, block) for block in old._successors)
        return copy

    def _operand(self, value: Value) -> Value | Operation:
        """In the mapping, an op with one result may stand for it on either side."""
        found: Value | None = self._mapping.get(value)
        op = value.defining_op
        return found or (self._mapping.get(op, value) if op and len(op._results) == 1 else value)

    def _op(self, op: Operation) -> Operation:
        types = [result.type for result in op._results]
        state = OperationState((), types, op.properties, op._attributes)
        state.regions = [self._region(region) for region in op._regions]
        copy = self.ops[op] = op._like(state)
        copy._loc, copy._origin = op._loc, op._origin
        if hasattr(op, "_file"):
            copy._file = op._file
        self._mapping.update(zip(op._results, copy._results, strict=True))
        return copy

    def _region(self, region: Region) -> Region:
        return Region([self._block(block) for block in region.blocks])

    def _block(self, block: Block) -> Block:
        copy = self._mapping[block] = Block()
        for argument in block.arguments:
            self._mapping[argument] = copy.add_argument(argument.type)
            self._mapping[argument]._loc = argument._loc
        for op in block._list():
            copy._link(self._op(op), None)
        return copy


def clone(part: _Part, mapping: dict[Any, Any]) -> _Part:
    """A copy that is in no block, region or op."""
    with StackRoom():
        copy: _Part = _Cloner(mapping).part(part)
    return copy


def deep_copy(part: _Part, memo: dict[int, Any]) -> _Part:
    """As `clone`. What `copy.deepcopy` meets later and is inside `part` becomes its copy."""
    mapping: dict[Any, Any] = {}
    cloner = _Cloner(mapping)
    with StackRoom():
        copy: _Part = cloner.part(part)
    memo.update((id(old), new) for old, new in (mapping | cloner.ops).items())
    return copy


def reduce(op: Operation) -> tuple[Any, ...]:
    """An op travels as its generic form, which loses nothing and needs no deep recursion."""
    ops = dict.fromkeys(Operation.walk(op))
    inside = {*ops, *(block for each in ops for region in each._regions for block in region)}
    for each in ops:
        if not inside.issuperset([*each._successors, *(value._owner for value in each._operands)]):
            raise TypeError(
                f"'{op.OPERATION_NAME}' uses a value or a block outside it, so it cannot be"
                " pickled; pickle the module or function that holds it"
            )
    alone = op if op._block is None else clone(op, {})
    text = alone.get_asm(generic=True, debug_info=True, assume_verified=True)
    return _restore, (op.dialects, op.OPERATION_NAME, text)


def _restore(dialects: Dialects, name: str, text: str) -> Operation:
    module = dialects.parse(text, verify=False, allow_unregistered_dialects=True)
    if name == module.OPERATION_NAME:
        return module
    return module._regions[0].blocks[0].operations[0].detach_from_parent()
