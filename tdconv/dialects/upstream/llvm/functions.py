"""`llvm.func`, and the ops that are checked against the function around them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Self

from tdconv import behaviours, ir
from tdconv.custom import Faults, counterpart, directive, known, syntax, verifier
from tdconv.custom.stock import signatures
from tdconv.dialects.common.faults import one_of, shown
from tdconv.dialects.common.functions import FunctionLike, function_faults, verify_returned
from tdconv.dialects.common.symbols import referenced_symbol
from tdconv.dialects.upstream.llvm.keywords import Linkage, keyword_attribute
from tdconv.dialects.upstream.llvm.predicates import is_compatible, llvm_attribute, llvm_type
from tdconv.dialects.upstream.llvm.types import LLVMFunctionType
from tdconv.ir import opdef

_ENTRY_COUNT = "function_entry_count"

syntax(
    "llvm.func",
    "words($linkage, $visibility_, $unnamed_addr, $CConv) symbol($sym_name)"
    " `` custom<LLVMSignature>($function_type, $arg_attrs, $res_attrs, arguments($body))"
    " (`vscale_range` `(` custom<VScaleRange>($vscale_range)^ `)`)? comdat($comdat)"
    " custom<LLVMFuncAttributes>(attr-dict) (qualified($body)^)?",
)


def _function_type(
    dialects: ir.Dialects, inputs: Sequence[ir.Type], result: ir.Type | None, is_variadic: bool
) -> ir.Attribute:
    result = result or llvm_type(dialects, "void")
    return ir.TypeAttr.get(llvm_type(dialects, "func", result, inputs, is_variadic))


@counterpart("llvm.func")
class LLVMFuncOp(FunctionLike):
    __slots__ = ()

    # Upstream looks for its comdat, but not for its personality.
    UNCHECKED_INTERFACES = frozenset({"SymbolUserOpInterface"})

    @classmethod
    def create(
        cls,
        name: str,
        inputs: Sequence[ir.Type],
        result: ir.Type | None = None,
        *,
        declaration: bool = False,
        variadic: bool = False,
        linkage: str | opdef.IntEnum | None = None,
        calling_convention: str | opdef.IntEnum | None = None,
        arg_attrs: Sequence[signatures.Entries] = (),
        res_attrs: Sequence[signatures.Entries] = (),
        loc: ir.Location | None = None,
        ip: ir.InsertionPoint | None = None,
    ) -> Self:
        """A function with an empty `entry_block`, or a `declaration`. No `result` is `void`."""
        state = ir.OperationState(regions=[ir.Region([] if declaration else [ir.Block(inputs)])])
        words = {"linkage": linkage, "CConv": calling_convention}
        state.properties = {
            "sym_name": ir.StringAttr.get(name),
            "function_type": _function_type(cls.DIALECT.dialects, inputs, result, variadic),
            **{key: keyword_attribute(cls, key, word) for key, word in words.items()},
            **{key: keyword_attribute(cls, key) for key in ("visibility_", "unnamed_addr")},
            **signatures.part_attributes(arg_attrs, res_attrs),
        }
        return cls.from_state(state, loc=loc, ip=ip)


@directive("LLVMSignature", "attribute, attribute, attribute, arguments")
class _Signature:
    """The usual signature, of LLVM's types. It may end with `...`, and has at most one result."""

    @staticmethod
    def parse(p: ir.Parser) -> tuple[object, ...]:
        at, read = p.position, signatures.parse_signature(p, allow_variadic=True)
        if len(read.results) > 1:
            raise p.error("expected zero or one function result", at)
        for each in (*read.inputs, *read.results):
            if not is_compatible(each):
                raise p.error(f"expected LLVM types in the signature, but found '{each}'", at)
        result = opdef.first(read.results)
        type = p.checked(at, _function_type, p.dialects, read.inputs, result, read.is_variadic)
        parts = signatures.part_attributes(read.arg_attrs, read.res_attrs)
        return type, parts.get("arg_attrs"), parts.get("res_attrs"), read.arguments

    @staticmethod
    def print(
        p: ir.Printer,
        op: ir.Operation,
        stored: ir.TypeAttr,
        arg_attrs: object,
        res_attrs: object,
        body: opdef.RegionArguments,
    ) -> None:
        type = known(stored.value, LLVMFunctionType)
        is_readable = all(map(is_compatible, (*type.inputs, *type.results)))
        p.require(is_readable, "its custom form takes only LLVM's types")
        arguments = body.take_typed(type.inputs) if body.region.blocks else None
        signatures.print_signature(
            p, op, type.inputs, type.results, arguments=arguments, is_variadic=type.var_arg
        )


@directive("VScaleRange", "attribute")
class _VScaleRange:
    @staticmethod
    def parse(p: ir.Parser) -> ir.Attribute:
        at, bounds = p.position, p.parse_comma_separated_list(p.parse_integer)
        if len(bounds) != 2:
            raise p.error("expected a minimum and a maximum in 'vscale_range'", at)
        attributes = (ir.IntegerAttr.get(ir.i32, bound) for bound in bounds)
        return llvm_attribute(p.dialects, "vscale_range", *attributes)

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, range: ir.Attribute) -> None:
        p.require(all(bound.type is ir.i32 for bound in range.parameters))
        p.write(", ".join(str(bound.value) for bound in range.parameters))


@directive("LLVMFuncAttributes", "attr-dict")
class _Attributes:
    STARTS = ("attributes", "")

    @staticmethod
    def parse(p: ir.Parser) -> dict[str, ir.Attribute]:
        state = ir.OperationState()
        signatures.parse_attributes(p, state)
        # Upstream reads the integer of older versions here, and keeps nothing of it.
        is_plain = isinstance(state.attributes.get(_ENTRY_COUNT), ir.IntegerAttr)
        if is_plain and p.dialects.mlir_version in behaviours.LLVM_FUNC_DROPS_A_PLAIN_ENTRY_COUNT:
            del state.attributes[_ENTRY_COUNT]
        return state.attributes

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, attributes: Mapping[str, ir.Attribute]) -> None:
        signatures.print_attributes(p, op, attributes)


@verifier("llvm.func")
def _function(
    op: LLVMFuncOp,
    linkage: ir.Attribute,
    comdat: ir.SymbolRefAttr | None,
    no_inline: bool,
    always_inline: bool,
    optimize_none: bool,
) -> Faults:
    if (kind := Linkage.held_by(linkage)) is Linkage.COMMON:
        yield "functions cannot have 'common' linkage"
    if comdat:
        referenced_symbol(op, comdat, "llvm.comdat_selector")
    if op.is_external:
        yield from one_of("a declaration's linkage", kind, [Linkage.EXTERNAL, Linkage.EXTERN_WEAK])
    elif no_inline and always_inline:
        yield "no_inline and always_inline attributes are incompatible"
    elif optimize_none and not no_inline:
        yield "with optimize_none must also be no_inline"
    yield from function_faults(op)


@verifier("llvm.func", regions=True)
def _body(op: ir.Operation, body: ir.Region) -> Faults:
    tags, exceptions = set(), set()
    for inner in (inner for block in body.blocks for inner in block):
        if inner.OPERATION_NAME == "llvm.blocktag":
            if (tag := inner.properties["tag"]) in tags:
                raise inner.op_error(f"repeats {tag} in one function")
            tags.add(tag)
        elif inner.OPERATION_NAME in ("llvm.landingpad", "llvm.resume"):
            exceptions.add((inner.results or inner.operands)[0].type)
    if len(exceptions) > 1:
        types = " and ".join(sorted(map(shown, exceptions)))
        yield f"expects its landing pads and resumes to have one type, but they have {types}"


@verifier("llvm.return")
def _return(op: ir.Operation) -> None:
    function = ir.parent_of(op)
    while function is not None and not isinstance(function, LLVMFuncOp):
        function = ir.parent_of(function)
    if function is not None:
        verify_returned(op, function)
