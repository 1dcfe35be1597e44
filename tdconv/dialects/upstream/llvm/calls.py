"""Calls of functions and intrinsics, their operand bundles, and exception handling."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv import behaviours, ir
from tdconv.custom import Faults, directive, effects, known, macro, syntax, verifier
from tdconv.custom.stock import signatures
from tdconv.dialects.common.faults import count_of
from tdconv.dialects.common.memory import ANY_ACCESS, Effects
from tdconv.dialects.common.switches import parse_typed_operands
from tdconv.dialects.common.symbols import declared_type, referenced_symbol
from tdconv.dialects.upstream.llvm.functions import LLVMFuncOp
from tdconv.dialects.upstream.llvm.keywords import class_being_read
from tdconv.dialects.upstream.llvm.types import LLVMArrayType, LLVMFunctionType
from tdconv.ir import opdef
from tdconv.ir.opdef.api import name_of
from tdconv.ir.opdef.interfaces import verify_types

_Groups = Sequence[Sequence[ir.Value]]
_CALLEE = "custom<Callee>($callee, $callee_operands)"
_VARARG = "(`vararg` `(` $var_callee_type^ `)`)?"
_BUNDLES = "(custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)?"

macro("destination", "$block, $values", "$block (`(` $values^ `:` type($values) `)`)?")
macro(
    "call_type",
    "$callee, $values, $result",
    "`` custom<LLVMOpAttrs>(attr-dict) `:` custom<CallType>("
    'ref($callee), type($values), type($result), entry("arg_attrs"), entry("res_attrs"))',
)
# MLIR 19 has no bundles.
for _bundles in (_BUNDLES, ""):
    _rest = f"{_VARARG} {_bundles} call_type($callee, $callee_operands, $result)"
    syntax("llvm.call", f"words($CConv, $TailCallKind) {_CALLEE} {_rest}")
    syntax(
        "llvm.invoke",
        f"words($CConv) {_CALLEE} `to` destination($normalDest, $normalDestOperands)"
        f" `unwind` destination($unwindDest, $unwindDestOperands) {_rest}",
    )
syntax(
    "llvm.call_intrinsic", f"$intrin `(` $args `)` {_BUNDLES} call_type($intrin, $args, $results)"
)
syntax(
    "llvm.landingpad",
    "(`cleanup` $cleanup^)? custom<Clauses>(operands, type(operands)) `:` type($res)",
)


@directive("Callee", "attribute, operand")
class _Callee:
    """`@f(%a)`, or `%pointer(%a)`, in which the pointer is the first operand."""

    @staticmethod
    def parse(p: ir.Parser) -> tuple[ir.Attribute | None, list[ir.UnresolvedOperand]]:
        if pointer := p.parse_optional_operand():
            return None, [pointer, *p.parse_operand_list("()")]
        return p.parse_attribute_of(ir.SymbolRefAttr), p.parse_operand_list("()")

    @staticmethod
    def print(
        p: ir.Printer, op: ir.Operation, callee: ir.Attribute | None, values: Sequence[ir.Value]
    ) -> None:
        p.require(callee or values)
        if callee:
            p.print_attribute(callee)
        else:
            p.print_operands(values[:1])
        p.write(f"({', '.join(map(p.operand_text, values[callee is None :]))})")


@directive("CallType", "ref(attribute), type, type, attribute, attribute")
class _CallType:
    """`(inputs) -> result`, with the pointer's type first in an indirect call."""

    @staticmethod
    def parse(p: ir.Parser, callee: ir.Attribute | None) -> tuple[object, ...]:
        at, pointer = p.position, [] if callee else [p.parse_type()]
        if pointer:
            p.expect(",", "and the function's type after the callee's")
        inputs, arg_attrs = signatures.parse_attributed_types(p)
        results, res_attrs = signatures.parse_results(p) if p.accept("->") else ([], [])
        if len(results) > 1:
            raise p.error("expected function with 0 or 1 result", at)
        if name_of(result := opdef.first(results)) == "llvm.void":
            raise p.error("expected a non-void result type", at)
        parts = signatures.part_attributes(arg_attrs, res_attrs)
        if not class_being_read(p).INHERENT.issuperset(parts):
            raise p.error("cannot have attributes on its types in this version of MLIR", at)
        return pointer + inputs, result, parts.get("arg_attrs"), parts.get("res_attrs")

    @staticmethod
    def print(
        p: ir.Printer,
        op: ir.Operation,
        callee: ir.Attribute | None,
        inputs: Sequence[ir.Type],
        result: ir.Type | None,
        *part_attributes: object,
    ) -> None:
        p.require(name_of(result) != "llvm.void")
        p.require(op.attributes.keys().isdisjoint(("arg_attrs", "res_attrs")))
        if callee is None:
            p.print_type_list(inputs[:1])
            p.write(", ")
        arguments, results = inputs[callee is None :], opdef.as_list(result)
        signatures.print_signature(p, op, arguments, results, print_empty_results=True)


@directive("OpBundles", "operand, type, attribute")
class _Bundles:
    """`["tag"(%a : i32), "other"()]`."""

    @staticmethod
    def parse(p: ir.Parser) -> tuple[object, ...] | None:
        if not p.peek("["):
            return None
        bundles = p.parse_comma_separated_list(
            lambda: (ir.StringAttr.get(p.parse_string()), *parse_typed_operands(p)), "[]"
        )
        tags = ir.ArrayAttr.get(tag for tag, _, _ in bundles) if bundles else None
        return [bundle[1] for bundle in bundles], [bundle[2] for bundle in bundles], tags

    @staticmethod
    def print(
        p: ir.Printer,
        op: ir.Operation,
        groups: _Groups,
        types: object,
        tags: Sequence[ir.StringAttr] | None,
    ) -> None:
        p.require(groups, "its custom form has no place for an empty list of tags")
        for index, (tag, values) in enumerate(zip(tags or (), groups, strict=False)):
            p.write(", " if index else "[")
            p.print_string(tag.value)
            p.write("(")
            if values:
                p.print_operands(values)
                p.write(" : ")
                p.print_type_list(value.type for value in values)
            p.write(")")
        p.write("]" if groups else "")


@directive("Clauses", "operands, type")
class _Clauses:
    """`(catch %a : !llvm.ptr) (filter %b : !llvm.array<1 x i8>)`. The type decides the word."""

    STARTS = ("(", "")

    @staticmethod
    def parse(p: ir.Parser) -> tuple[list[ir.UnresolvedOperand], list[ir.Type]]:
        operands, types = [], []
        while p.accept("("):
            if not p.parse_optional_keyword(("catch", "filter")):
                raise p.expected("'catch' or 'filter'")
            operands.append(p.parse_operand())
            types.append(p.parse_colon_type())
            p.expect(")")
        return operands, types

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, clauses: Sequence[ir.Value], types: object) -> None:
        for clause in clauses:
            word = "filter" if isinstance(clause.type, LLVMArrayType) else "catch"
            p.write(f" ({word} {p.operand_text(clause)} : ")
            p.print_type(clause.type)
            p.write(")")


@verifier("llvm.intr.assume")
def _bundle_tags(op: ir.Operation, op_bundle_operands: _Groups = ()) -> Faults:
    stored = op.properties.get("op_bundle_tags")
    tags = stored.value if isinstance(stored, ir.ArrayAttr) else ()
    if not all(isinstance(tag, ir.StringAttr) for tag in tags):
        yield "expects the tags of its operand bundles to be strings"
    yield from count_of("operand bundle tags", tags, len(op_bundle_operands))


def _verify_against(
    op: ir.Operation, arguments: Sequence[ir.Value], type: LLVMFunctionType, source: str
) -> None:
    fixed = arguments[: len(type.inputs) if type.var_arg else None]
    verify_types(op, "argument", fixed, type.inputs, source)
    verify_types(op, "result", op.results, type.results, source)


def _variadic(
    op: ir.Operation, arguments: Sequence[ir.Value], type: LLVMFunctionType | None
) -> Faults:
    if type is not None:
        if not type.var_arg:
            yield "expected var_callee_type to be a variadic function type"
        _verify_against(op, arguments, type, "its var_callee_type")


@verifier("llvm.call")
def _call(
    op: ir.Operation,
    callee: str | None,
    callee_operands: Sequence[ir.Value],
    var_callee_type: LLVMFunctionType | None,
    op_bundle_operands: _Groups = (),
) -> Faults:
    yield from _bundle_tags(op, op_bundle_operands)
    yield from _variadic(op, callee_operands[callee is None :], var_callee_type)
    if callee is None:
        if [name_of(value.type) for value in callee_operands[:1]] != ["llvm.ptr"]:
            yield "indirect call expects a pointer as callee"
        return
    function = referenced_symbol(op, callee, "llvm.func", "llvm.mlir.ifunc", "llvm.mlir.alias")
    type = known(declared_type(function), LLVMFunctionType)
    if type.var_arg and not var_callee_type:
        yield "missing var_callee_type attribute for vararg call"
    _verify_against(op, callee_operands, type, f"@{callee}")


@verifier("llvm.invoke")
def _invoke(
    op: ir.Operation,
    callee: str | None,
    callee_operands: Sequence[ir.Value],
    var_callee_type: LLVMFunctionType | None,
    unwind_dest: ir.Block,
    op_bundle_operands: _Groups = (),
) -> Faults:
    yield from _bundle_tags(op, op_bundle_operands)
    yield from _variadic(op, callee_operands[callee is None :], var_callee_type)
    if [first.OPERATION_NAME for first in unwind_dest.operations[:1]] != ["llvm.landingpad"]:
        yield "first operation in unwind destination should be a llvm.landingpad"


@verifier("llvm.call_intrinsic", versions=behaviours.LLVM_INTRINSIC_NAMES_ARE_CHECKED)
def _intrinsic(op: ir.Operation, intrin: str, op_bundle_operands: _Groups = ()) -> Faults:
    yield from _bundle_tags(op, op_bundle_operands)
    if not intrin.startswith("llvm."):
        yield "intrinsic name must start with 'llvm.'"


@verifier("llvm.landingpad")
def _landingpad(op: ir.Operation, cleanup: bool) -> Faults:
    function = ir.parent_of(op)
    if isinstance(function, LLVMFuncOp) and "personality" not in function.properties:
        yield "needs to be in a function with a personality"
    if not (cleanup or op.operands):
        yield "expects at least one clause or cleanup attribute"


@effects("llvm.inline_asm")
def _assembly_effects(op: ir.Operation, has_side_effects: bool) -> Effects:
    if has_side_effects:
        yield from ANY_ACCESS
