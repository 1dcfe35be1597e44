"""The syntax of modules, what they declare, and control flow."""

from __future__ import annotations

from tdconv import ir
from tdconv.custom import counterpart, directive, result_names, syntax
from tdconv.custom.stock import signatures
from tdconv.dialects.common import containers
from tdconv.dialects.upstream import cf
from tdconv.ir import opdef

_BODY = " attr-dict-with-keyword (qualified($body)^)?"
_NAMED = "symbol($sym_name)"
_SIGNATURE = _NAMED + " `` signature($function_type, $arg_attrs, $res_attrs, $body)"
_SYMBOLS = {
    "spirv.module": "(symbol($sym_name)^)? keyword($addressing_model) keyword($memory_model)"
    " (`requires` qualified($vce_triple)^)? attr-dict-with-keyword regions",
    "spirv.func": _SIGNATURE + " quoted($function_control)" + _BODY,
    "spirv.ARM.Graph": _NAMED
    + " `` custom<GraphSignature>($function_type, $arg_attrs, $res_attrs, arguments($body))"
    + _BODY,
    "spirv.GlobalVariable": _NAMED + " (`initializer` `(` $initializer^ `)`)?"
    " custom<Decorations>(attr-dict) `:` $type",
    "spirv.SpecConstant": _NAMED
    + ' custom<SpecId>(entry("spec_id")) `=` attribute($default_value)',
    "spirv.SpecConstantComposite": _NAMED + " ` ` `(` symbols($constituents) `)` `:` $type",
    "spirv.EXT.SpecConstantCompositeReplicate": _NAMED + " ` ` `(` $constituent `)` `:` $type",
}
for _name, _format in _SYMBOLS.items():
    # The first fits only where the definition has a visibility.
    syntax(_name, "custom<Visibility>($sym_visibility) " + _format)
    syntax(_name, _format)

syntax("spirv.EntryPoint", "quoted($execution_model) $fn custom<MoreSymbols>($interface)")
syntax("spirv.ARM.GraphEntryPoint", "$fn custom<MoreSymbols>($interface)")
syntax("spirv.ExecutionMode", "$fn quoted($execution_mode) custom<MoreIntegers>($values)")
syntax("spirv.ExecutionModeId", "$fn quoted($execution_mode) symbols($values)")
syntax(
    "spirv.BranchConditional",
    "$condition (` ` `[` integers($branch_weights)^ `]`)?"
    " `,` $trueTarget (`(` $trueTargetOperands^ `:` type($trueTargetOperands) `)`)?"
    " `,` $falseTarget (`(` $falseTargetOperands^ `:` type($falseTargetOperands) `)`)?"
    ' fixed_type($condition, "i1")',
)
for _kind in ("loop", "selection"):
    _control = f"custom<Control>(value(${_kind}_control))"
    syntax(f"spirv.mlir.{_kind}", _control + " (`->` type($results)^)? qualified($body)")
    syntax(f"spirv.mlir.{_kind}", _control + " qualified($body)")


@directive("GraphSignature")
class _GraphSignature:
    """The text of a function's signature, which stands for a type of another class."""

    @staticmethod
    def parse(p: ir.Parser) -> tuple[object, ...]:
        found = signatures.parse_signature(p)
        parts = signatures.part_attributes(found.arg_attrs, found.res_attrs)
        type = ir.TypeAttr.get(ir.GraphType.get(found.inputs, found.results))
        return type, parts.get("arg_attrs"), parts.get("res_attrs"), found.arguments

    @staticmethod
    def print(
        p: ir.Printer,
        op: ir.Operation,
        type: ir.TypeAttr,
        _: object,
        __: object,
        body: opdef.RegionArguments,
    ) -> None:
        graph = type.value
        assert isinstance(graph, ir.GraphType)
        arguments = body.take_typed(graph.inputs) if body.region.blocks else None
        signatures.print_signature(p, op, graph.inputs, graph.results, arguments=arguments)


@directive("MoreSymbols", "attribute")
class _MoreSymbols:
    """`, @a, @b`, or nothing for an empty array."""

    STARTS = (",", "")

    @staticmethod
    def _item(p: ir.Parser) -> ir.Attribute:
        return p.parse_attribute_of(ir.FlatSymbolRefAttr)

    @classmethod
    def parse(cls, p: ir.Parser) -> ir.Attribute:
        items = p.parse_comma_separated_list(lambda: cls._item(p)) if p.accept(",") else []
        return ir.ArrayAttr.get(items)

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, items: ir.ArrayAttr) -> None:
        for item in items:
            p.require(
                isinstance(item, ir.FlatSymbolRefAttr | ir.IntegerAttr), "it names a nested symbol"
            )
            p.write(", ")
            p.print_attribute_without_type(item)


@directive("MoreIntegers", "attribute")
class _MoreIntegers(_MoreSymbols):
    @staticmethod
    def _item(p: ir.Parser) -> ir.Attribute:
        return p.parse_attribute_of(ir.IntegerAttr, ir.i32)


@directive("SpecId", "attribute")
class _SpecId:
    STARTS = ("spec_id", "")

    @staticmethod
    def parse(p: ir.Parser) -> ir.Attribute | None:
        if not p.accept("spec_id"):
            return None
        p.expect("(")
        number = p.parse_attribute_of(ir.IntegerAttr)
        p.expect(")")
        return number

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, number: ir.Attribute | None) -> None:
        is_plain = number is None or (isinstance(number, ir.IntegerAttr) and number.type is ir.i64)
        p.require(is_plain, "the type of its spec_id would change")
        p.write(f" spec_id({number.value})" if isinstance(number, ir.IntegerAttr) else "")


@directive("Control", "value")
class _Control:
    STARTS = ("control", "")

    @staticmethod
    def parse(p: ir.Parser) -> str:
        if not p.accept("control"):
            return "None"
        p.expect("(")
        word = p.parse_keyword()
        p.expect(")")
        return word

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, control: int) -> None:
        p.require(control.bit_count() <= 1, "mlir-opt reads only one control")
        p.write(f" control({control})" if control else "")


@directive(
    "SwitchOpCases", "ref(type), successor, operand, type, attribute, successor, operand, type"
)
class _SwitchCases(cf.SwitchOpCases):
    _SIGNED_IN = ()


@result_names("spirv.mlir.addressof")
def _named_for_the_variable(op: ir.Operation, variable: str) -> str:
    return f"{variable}_addr"


@counterpart("spirv.func")
class _FuncOp(containers.Function):
    __slots__ = ()

    @classmethod
    def _attributes_for(cls, type: ir.FunctionType) -> dict[str, object]:
        return {"function_type": type, "function_control": "None"}


@counterpart("spirv.ARM.Graph")
class GraphOp(containers.Function):
    __slots__ = ()

    @classmethod
    def _attributes_for(cls, type: ir.FunctionType) -> dict[str, object]:
        return {"function_type": ir.GraphType.get(type.inputs, type.results)}


@counterpart("spirv.SpecConstantOperation")
class _SpecConstantOperation(opdef.Op):
    """`wraps` and one op in generic form, whose result the body yields."""

    __slots__ = ()

    body: opdef.Region

    @classmethod
    def parse_custom(cls, p: ir.Parser, state: ir.OperationState) -> None:
        p.expect("wraps")
        wrapped, block = p.parse_generic_operation(), ir.Block()
        if len(wrapped.results) != 1:
            raise p.error("must wrap an op with one result", p.name_position)
        block.append(wrapped)
        yield_ = cls.DIALECT.operations["spirv.mlir.yield"]
        end = ir.InsertionPoint(block)
        yield_.from_state(ir.OperationState(wrapped.results), loc=wrapped.loc, ip=end)
        state.regions, state.result_types = [ir.Region([block])], [wrapped.result.type]
        state.attributes = p.parse_optional_attr_dict()

    def print_custom(self, p: ir.Printer) -> None:
        (block,) = self.body.blocks
        wrapped, last = block.operations[0], block.operations[-1]
        is_plain = len(block.operations) == 2 and not (self.attributes or last.attributes)
        p.require(is_plain and not block.arguments and [*last.operands] == [*wrapped.results])
        p.require([result.type for result in wrapped.results] == [self.result.type])
        p.write(" wraps ")
        p.print_generic_op(wrapped)
