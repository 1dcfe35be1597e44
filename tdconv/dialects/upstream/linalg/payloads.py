"""The ops whose body the user writes: `linalg.generic`, `linalg.map` and `linalg.reduce`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from tdconv import behaviours, ir
from tdconv.custom import argument_names, counterpart
from tdconv.dialects.common.regions import implied_op, types_of
from tdconv.dialects.upstream.linalg.bodies import tensor_types
from tdconv.dialects.upstream.linalg.loop_nests import shape_of
from tdconv.dialects.upstream.linalg.scalars import element_of
from tdconv.dialects.upstream.linalg.syntax import parse_more_attributes
from tdconv.ir import opdef


@argument_names("linalg.generic", "linalg.map", "linalg.reduce")
def _names(
    op: ir.Operation, region: ir.Region, inputs: Sequence[ir.Value]
) -> list[tuple[ir.Value, str]]:
    output = "out" if op.OPERATION_NAME == "linalg.generic" else "init"
    arguments = region.blocks[0].arguments if region.blocks else []
    return [(each, "in" if n < len(inputs) else output) for n, each in enumerate(arguments)]


def seen_by_body(cls: type[opdef.Op], operands: Sequence[ir.Value]) -> list[ir.Type]:
    """The types of the arguments of the body of an op with these operands."""
    sees_init = cls.DIALECT.dialects.mlir_version in behaviours.LINALG_MAP_SEES_ITS_INIT
    seen = operands if sees_init or cls.OPERATION_NAME != "linalg.map" else operands[:-1]
    return [element_of(value.type) for value in seen]


class _WithPayload(opdef.Op):
    __slots__ = ()

    @classmethod
    def _state(
        cls, inputs: Sequence[opdef.Input], outputs: Sequence[opdef.Input], **attributes: object
    ) -> ir.OperationState:
        results = tensor_types(types_of(opdef.operands(outputs)))
        state = ir.OperationState(opdef.operands(inputs, outputs), results)
        state.regions = [ir.Region([ir.Block(seen_by_body(cls, state.operands))])]
        for name, value in attributes.items():
            opdef.store(state, name, opdef.encode(cls, name, value))
        return state

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]


@counterpart("linalg.generic")
class GenericOp(_WithPayload):
    __slots__ = ()

    @classmethod
    def create(
        cls,
        inputs: Sequence[opdef.Input],
        outputs: Sequence[opdef.Input],
        indexing_maps: Sequence[ir.AffineMap] | None = None,
        iterator_types: Sequence[opdef.IntEnum | str] | None = None,
        *,
        doc: str | None = None,
        library_call: str | None = None,
        loc: ir.Location | None = None,
        ip: ir.InsertionPoint | None = None,
    ) -> Self:
        """An op with an empty `body`. By default it visits each element of its first output."""
        state = cls._state(inputs, outputs, doc=doc, library_call=library_call)
        if indexing_maps is None:
            ranks = [len(shape_of(value)) for value in state.operands]
            indexing_maps = [ir.AffineMap.get_minor_identity(ranks[len(inputs)], n) for n in ranks]
        if iterator_types is None:
            # A loop that no output follows is one that it is reduced over.
            kept = {result for map in indexing_maps[len(inputs) :] for result in map.results}
            loops = map(ir.AffineDimExpr.get, range(indexing_maps[0].n_dims))
            iterator_types = ["parallel" if loop in kept else "reduction" for loop in loops]
        state.properties |= {
            "indexing_maps": opdef.encode(cls, "indexing_maps", indexing_maps),
            "iterator_types": opdef.encode(cls, "iterator_types", iterator_types),
            "operandSegmentSizes": opdef.concatenate([inputs, outputs])[1],
        }
        return cls.from_state(state, loc=loc, ip=ip)


def _parse_operands(p: ir.Parser, keyword: str) -> list[ir.Value]:
    if not p.accept(keyword):
        return []
    p.expect("(")
    values = p.resolve_operands(p.parse_operand_list(), p.parse_colon_type_list())
    p.expect(")")
    return values


def _print_operands(p: ir.Printer, keyword: str, values: Sequence[ir.Value]) -> None:
    if values:
        p.write(f" {keyword}({', '.join(map(p.operand_text, values))} : ")
        p.print_type_list(types_of(values))
        p.write(")")


class _WithShortForm(_WithPayload):
    """An op whose body may be written before its operands, as in `{ arith.addf }`.

    No format can say that, since the body takes its types from the operands.
    """

    __slots__ = ()

    inputs: opdef.VariadicOperand

    @classmethod
    def _payload_operands(cls, body: ir.Block, inputs: int) -> Sequence[ir.Value]:
        if cls.OPERATION_NAME == "linalg.map":
            return body.arguments[:inputs]
        return body.arguments[-1:] + body.arguments[:-1]

    @classmethod
    def parse_custom(cls, p: ir.Parser, state: ir.OperationState) -> None:
        at, name, payload = p.position, "", ir.OperationState()
        if p.accept("{"):
            name, payload.attributes = p.parse_keyword(), p.parse_optional_attr_dict()
            p.expect("}")
        state.attributes = p.parse_optional_attr_dict()
        inputs, outputs = _parse_operands(p, "ins"), _parse_operands(p, "outs")
        state.operands, state.result_types = inputs + outputs, tensor_types(types_of(outputs))
        if "dimensions" in cls.FIELDS:
            p.expect("dimensions")
            p.expect("=")
            state.properties["dimensions"] = p.parse_stripped_attribute(ir.DenseI64ArrayAttr)
        parse_more_attributes(p, state.attributes)
        if not name:
            state.regions = [p.parse_region(p.parse_argument_list("()", True, True))]
            return
        if not outputs:
            raise p.error("expected an output", at)
        body = ir.Block(seen_by_body(cls, state.operands))
        payload.operands = [*cls._payload_operands(body, len(inputs))]
        payload.result_types = [element_of(outputs[-1].type)]
        op = implied_op(p.dialects, name, payload)
        body.append(op)
        body.append(implied_op(p.dialects, "linalg.yield", ir.OperationState(op.results)))
        state.regions = [ir.Region([body])]

    def _payload(self) -> ir.Operation | None:
        """The one op of the body, if the short form can stand for that."""
        if len(self.body.operations) != 2:
            return None
        op, last = self.body.operations
        wanted = self._payload_operands(self.body, len(self.inputs))
        is_plain = op.operands == tuple(wanted) and last.operands == op.results
        return op if wanted and is_plain and len(op.results) == 1 else None

    def print_custom(self, p: ir.Printer) -> None:
        outputs, payload = self.operands[len(self.inputs) :], self._payload()
        is_usual = types_of(self.results) == tensor_types(types_of(outputs))
        p.require(is_usual, "its results would change")
        if payload is not None:
            p.require(not (payload.regions or self.body.operations[-1].attributes))
            p.write(" { " + payload.OPERATION_NAME)
            entries = ir.all_attributes(payload)
            if str(entries.get("fastmath")) == "#arith.fastmath<none>":
                del entries["fastmath"]
            p.print_optional_attr_dict(entries)
            p.write(" }")
        _print_operands(p, "ins", self.inputs)
        _print_operands(p, "outs", outputs)
        if "dimensions" in self.FIELDS:
            p.write(" dimensions = ")
            p.print_stripped_attribute(self.properties["dimensions"])
            p.write(" ")
        p.print_optional_attr_dict(self.attributes)
        if payload is None:
            p.increase_indent()
            p.print_newline()
            p.write("(")
            p.print_comma_separated(self.body.arguments, p.print_region_argument)
            p.write(") ")
            p.print_region(self.regions[0], print_entry_block_args=False)
            p.decrease_indent()


@counterpart("linalg.map")
class MapOp(_WithShortForm):
    __slots__ = ()

    init: opdef.Operand
    mapper: opdef.Region

    @classmethod
    def create(
        cls,
        inputs: Sequence[opdef.Input],
        init: opdef.Input,
        *,
        loc: ir.Location | None = None,
        ip: ir.InsertionPoint | None = None,
    ) -> Self:
        """An op with an empty `body`, which gives an element of the result."""
        return cls.from_state(cls._state(inputs, [init]), loc=loc, ip=ip)


@counterpart("linalg.reduce")
class ReduceOp(_WithShortForm):
    __slots__ = ()

    inits: opdef.VariadicOperand
    combiner: opdef.Region

    @classmethod
    def create(
        cls,
        inputs: Sequence[opdef.Input],
        inits: Sequence[opdef.Input],
        dimensions: Sequence[int],
        *,
        loc: ir.Location | None = None,
        ip: ir.InsertionPoint | None = None,
    ) -> Self:
        """An op with an empty `body`, which combines an element with the result so far."""
        return cls.from_state(cls._state(inputs, inits, dimensions=dimensions), loc=loc, ip=ip)
