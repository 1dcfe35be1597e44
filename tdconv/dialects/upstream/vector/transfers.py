"""`vector.transfer_read` and `vector.transfer_write`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Self

from tdconv import behaviours, ir
from tdconv.custom import Faults, counterpart, directive, effects, inference, syntax, verifier
from tdconv.dialects.common.faults import count_of, equal
from tdconv.dialects.common.memory import Effects, on_buffers
from tdconv.dialects.upstream.vector.dims import Dim, dims_of, vector_of
from tdconv.ir import opdef

_MAP, _IN_BOUNDS, _SIZES = "permutation_map", "in_bounds", "operandSegmentSizes"
_Entries = dict[str, ir.Attribute]

# The second pair of names is that of older definitions.
for _base, _value in (("$base", "$valueToStore"), ("$source", "$vector")):
    _rest = 'custom<Transfer>($mask, attr-dict, type({}), type({}), type($mask), "{}")'
    syntax(
        "vector.transfer_read",
        f"{_base} `[` $indices `]` `,` $padding {_rest.format(_base, '$vector', 'read')}"
        f" element_type($padding, {_base})",
    )
    syntax(
        "vector.transfer_write",
        f"{_value} `,` {_base} `[` $indices `]` {_rest.format(_value, _base, 'write')}",
    )


class _Transfer(NamedTuple):
    """The two types that a transfer is between, and what follows from them."""

    base: ir.ShapedType
    vector: ir.VectorType

    @classmethod
    def between(cls, base: ir.Type, vector: ir.Type) -> Self:
        if not isinstance(base, ir.MemRefType | ir.RankedTensorType):
            raise ir.VerificationError("requires memref or ranked tensor type")
        if not isinstance(vector, ir.VectorType):
            raise ir.VerificationError("requires vector type")
        return cls(base, vector)

    @property
    def rank(self) -> int:
        return self.vector.rank - len(dims_of(self.base.element_type))

    def _default_map(self) -> ir.AffineMap:
        base, vector = self
        if base.rank == 0 and vector.shape == (1,):
            return ir.AffineMap.get_constant(0)
        if not 0 <= self.rank <= base.rank:
            raise ir.VerificationError(f"needs a permutation_map between '{base}' and '{vector}'")
        return ir.AffineMap.get_minor_identity(base.rank, self.rank)

    def complete(self, entries: _Entries) -> ir.AffineMap:
        """Add the attributes that may be left out, and give the map."""
        map = entries[_MAP] = entries.get(_MAP) or ir.AffineMapAttr.get(self._default_map())
        if not isinstance(map, ir.AffineMapAttr):
            raise ir.VerificationError("requires permutation_map to be an affine map")
        flags = [ir.BoolAttr.get(False)] * len(map.value.results)
        entries.setdefault(_IN_BOUNDS, ir.ArrayAttr.get(flags))
        return map.value

    def verify_map(self, map: ir.AffineMap) -> None:
        if (map.n_dims, map.n_symbols, len(map.results)) != (self.base.rank, 0, self.rank):
            message = f"requires a permutation_map from {self.base.rank} to {self.rank} indices"
            raise ir.VerificationError(message)
        used = [expr for expr in map.results if expr is not ir.AffineConstantExpr.get(0)]
        if not ir.AffineMap.get(map.n_dims, 0, used).is_projected_permutation:
            raise ir.VerificationError("requires a permutation_map of distinct dimensions or zeros")

    def mask_type(self, dialects: ir.Dialects, map: ir.AffineMap) -> ir.Type:
        """The dimensions of the vector that are not broadcast, in the order of the base's."""
        if isinstance(self.base.element_type, ir.VectorType):
            raise ir.VerificationError("does not support masks with vector element type")
        self.verify_map(map)
        pairs = zip(map.results, dims_of(self.vector), strict=True)
        used = sorted((e.position, dim) for e, dim in pairs if isinstance(e, ir.AffineDimExpr))
        dims = [dim for _, dim in used]
        if not dims and dialects.mlir_version in behaviours.VECTOR_HAS_NO_0D_MASKS:
            dims = [Dim(1)]
        return vector_of(dims, ir.i1)


@directive("Transfer", "operand, attr-dict, type, type, type, string")
class _Rest:
    """`, %mask {...} : source, destination`. The mask's type follows from the rest."""

    STARTS = (",", "{", ":", "")

    @staticmethod
    def parse(
        p: ir.Parser, direction: str
    ) -> tuple[ir.UnresolvedOperand | None, _Entries, ir.Type, ir.Type, ir.Type | None]:
        mask = p.parse_operand() if p.accept(",") else None
        entries = p.parse_optional_attr_dict()
        types = p.parse_colon_type(), p.parse_keyword_type(",")
        transfer = _Transfer.between(*(types if direction == "read" else types[::-1]))
        map = transfer.complete(entries)
        return mask, entries, *types, transfer.mask_type(p.dialects, map) if mask else None

    @staticmethod
    def print(
        p: ir.Printer,
        op: opdef.Op,
        mask: ir.Value | None,
        entries: _Entries,
        source: ir.Type,
        destination: ir.Type,
        *_: object,
    ) -> None:
        p.write(f", {p.operand_text(mask)}" if mask else "")
        implied = [_MAP] if opdef.decode(op, _MAP).is_minor_identity else []
        implied += [] if any(opdef.decode(op, _IN_BOUNDS)) else [_IN_BOUNDS]
        p.print_optional_attr_dict(opdef.without(entries, _SIZES, *implied))
        p.write(" : ")
        p.print_type_list([source, destination])


@verifier("vector.transfer_read", "vector.transfer_write")
def _verify(
    op: ir.Operation,
    indices: list[ir.Value],
    permutation_map: ir.AffineMap,
    mask: ir.Value | None,
    in_bounds: list[bool],
    padding: ir.Value | None = None,
) -> Faults:
    vector, base = (op.result, op.operands[0]) if padding else op.operands[:2]
    transfer = _Transfer.between(base.type, vector.type)
    yield from count_of(f"indices for '{base.type}'", indices, transfer.base.rank)
    transfer.verify_map(permutation_map)
    yield from count_of("entries in 'in_bounds'", in_bounds, len(permutation_map.results))
    if mask:
        expected = transfer.mask_type(op.dialects, permutation_map)
        yield from equal("the type of the mask", mask.type, expected)
    if padding:
        yield from equal("the type of the padding", padding.type, transfer.base.element_type)
    elif not permutation_map.is_projected_permutation:
        yield "should not have broadcast dimensions"


@inference("vector.transfer_write")
def _written(dialects: ir.Dialects, state: ir.OperationState) -> list[ir.Type]:
    """A write to a tensor gives a new tensor."""
    base = state.operands[1].type
    return [base] if isinstance(base, ir.RankedTensorType) else []


def _state(
    cls: type[opdef.Op], transfer: _Transfer, groups: list[object], map: object, in_bounds: object
) -> ir.OperationState:
    state = ir.OperationState()
    given = {_MAP: map, _IN_BOUNDS: in_bounds}
    state.properties = opdef.present({n: opdef.encode(cls, n, v) for n, v in given.items()})
    transfer.complete(state.properties)
    state.operands, state.properties[_SIZES] = opdef.segments(*groups)
    return state


@counterpart("vector.transfer_read")
class TransferReadOp(opdef.Op):
    __slots__ = ()

    @classmethod
    def create(
        cls,
        type: ir.VectorType,
        base: opdef.Input,
        indices: Sequence[opdef.Input],
        padding: opdef.Input,
        *,
        permutation_map: ir.AffineMap | None = None,
        mask: opdef.Input | None = None,
        in_bounds: Sequence[bool] | None = None,
        loc: ir.Location | None = None,
        ip: ir.InsertionPoint | None = None,
    ) -> Self:
        """A read that is, by default, of the last dimensions and may be out of bounds."""
        transfer = _Transfer.between(opdef.operands(base)[0].type, type)
        state = _state(cls, transfer, [base, indices, padding, mask], permutation_map, in_bounds)
        state.result_types = [type]
        return cls.from_state(state, loc=loc, ip=ip)


@counterpart("vector.transfer_write")
class TransferWriteOp(opdef.Op):
    __slots__ = ()

    @classmethod
    def create(
        cls,
        value: opdef.Input,
        base: opdef.Input,
        indices: Sequence[opdef.Input],
        *,
        permutation_map: ir.AffineMap | None = None,
        mask: opdef.Input | None = None,
        in_bounds: Sequence[bool] | None = None,
        loc: ir.Location | None = None,
        ip: ir.InsertionPoint | None = None,
    ) -> Self:
        """A write that is, by default, to the last dimensions and may be out of bounds."""
        transfer = _Transfer.between(*(each.type for each in opdef.operands(base, value)))
        state = _state(cls, transfer, [value, base, indices, mask], permutation_map, in_bounds)
        state.result_types = _written(cls.DIALECT.dialects, state)
        return cls.from_state(state, loc=loc, ip=ip)


@effects("vector.transfer_read")
def _read_effects(op: ir.Operation) -> Effects:
    return on_buffers("Read", op.operands[:1])


@effects("vector.transfer_write")
def _write_effects(op: ir.Operation) -> Effects:
    return on_buffers("Write", op.operands[1:2])
