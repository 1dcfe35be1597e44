"""Allocation, address arithmetic, loads, stores and atomics."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tdconv import ir
from tdconv.behaviours import LLVM_ALLOCA_PRINTS_ALIGNMENT_LAST
from tdconv.custom import Cases, Faults, directive, effects, syntax, verifier
from tdconv.dialects.common.faults import absent, count_of, one_of, present
from tdconv.dialects.common.memory import ANY_ACCESS, Effects
from tdconv.dialects.upstream.llvm.predicates import is_float
from tdconv.dialects.upstream.llvm.types import LLVMStructType, Repeated
from tdconv.ir import opdef
from tdconv.ir.opdef.api import name_of

# In a GEP's list of constant indices, the place of each one that is a value.
_DYNAMIC_INDEX = -(2**31)
_NO_ALIGNMENT = ir.IntegerAttr.get(ir.i64, 0)

syntax(
    "llvm.alloca",
    "(`inalloca` $inalloca^)? $arraySize `x` $elem_type custom<AllocaAttributes>(attr-dict)"
    " `:` functional-type($arraySize, $res)",
)


class _Ordering(Cases):
    NOT_ATOMIC = "not_atomic"
    UNORDERED = "unordered"
    MONOTONIC = "monotonic"
    ACQUIRE = "acquire"
    RELEASE = "release"
    ACQ_REL = "acq_rel"
    SEQ_CST = "seq_cst"


class _NoWrap(Cases):
    NONE = "none"
    INBOUNDS_FLAG = "inbounds_flag"


class _Update(Cases):
    EXCHANGE = "xchg"


_FENCES = [_Ordering.ACQUIRE, _Ordering.RELEASE, _Ordering.ACQ_REL, _Ordering.SEQ_CST]
_ORDERED = [_Ordering.MONOTONIC, *_FENCES]


@directive("AllocaAttributes", "attr-dict")
class _AllocaAttributes:
    """A dictionary in which an alignment of 0 stands for none."""

    STARTS = ("{", "")

    @staticmethod
    def parse(p: ir.Parser) -> dict[str, ir.Attribute]:
        attributes = p.parse_optional_attr_dict()
        if isinstance(given := attributes.get("alignment"), ir.IntegerAttr) and not given.value:
            del attributes["alignment"]
        return attributes

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, attributes: Mapping[str, ir.Attribute]) -> None:
        entries = sorted(
            item for item in attributes.items() if item != ("alignment", _NO_ALIGNMENT)
        )
        p.require(len(entries) == len(attributes), "its custom form drops an alignment of 0")
        if p.mlir_version in LLVM_ALLOCA_PRINTS_ALIGNMENT_LAST:
            entries.sort(key=lambda entry: entry[0] == "alignment")
        if entries:
            p.write(" ")
            p.print_attr_dict(entries)


@directive("GEPIndices", "operand, attribute")
class _Indices:
    @staticmethod
    def parse(p: ir.Parser) -> tuple[list[ir.UnresolvedOperand], ir.Attribute]:
        operands = []

        def parse_index() -> int:
            if operand := p.parse_optional_operand():
                operands.append(operand)
                return _DYNAMIC_INDEX
            return opdef.parse_integer(p, 32, signed=True)

        return operands, ir.DenseI32ArrayAttr.get(p.parse_comma_separated_list(parse_index))

    @staticmethod
    def print(
        p: ir.Printer, op: ir.Operation, values: Sequence[ir.Value], constants: Sequence[int]
    ) -> None:
        p.require(len(constants), "its custom form needs an index")
        names = map(p.operand_text, values)
        p.write(", ".join(next(names) if i == _DYNAMIC_INDEX else str(i) for i in constants))


@verifier("llvm.getelementptr")
def _element_pointer(
    op: ir.Operation,
    dynamic_indices: Sequence[ir.Value],
    raw_constant_indices: Sequence[int],
    elem_type: ir.Type,
    no_wrap_flags: _NoWrap = _NoWrap.NONE,
) -> Faults:
    count = raw_constant_indices.count(_DYNAMIC_INDEX)
    yield from count_of("dynamic indices", dynamic_indices, count)
    if no_wrap_flags is _NoWrap.INBOUNDS_FLAG:
        yield "cannot have 'inbounds_flag' by itself; use 'inbounds'"
    type = elem_type
    # The first index steps over whole elements.
    for number, index in enumerate(raw_constant_indices[1:], 1):
        if isinstance(type, Repeated):
            type = type.element_type
        elif not isinstance(type, LLVMStructType):
            yield f"type '{type}' cannot be indexed (index #{number})"
        elif index == _DYNAMIC_INDEX:
            yield f"expected index {number} indexing a struct to be constant"
        elif not 0 <= index < len(type.body):
            yield f"index {number} indexing a struct is out of bounds"
        else:
            type = type.body[index]


@verifier("llvm.inttoptr")
def _dereferenceable(op: ir.Operation) -> Faults:
    if "dereferenceable" in op.properties and name_of(op.result.type) != "llvm.ptr":
        yield f"is dereferenceable, so it must return a pointer, not '{op.result.type}'"


def _atomic_width(type: ir.Type) -> Faults:
    width = type.width if isinstance(type, ir.IntegerType | ir.FloatType) else 8
    if width < 8 or width.bit_count() != 1:
        yield f"cannot access '{type}' atomically: its width is not a power of two from 8 up"


@verifier("llvm.load", "llvm.store")
def _access(
    op: ir.Operation, ordering: _Ordering, alignment: int | None, syncscope: str | None
) -> Faults:
    yield from _dereferenceable(op)
    if ordering is _Ordering.NOT_ATOMIC:
        yield from absent("unless it is atomic", syncscope=syncscope)
        return
    if ordering in (_Ordering.ACQ_REL, _Ordering.RELEASE if op.results else _Ordering.ACQUIRE):
        yield f"unsupported ordering '{ordering}'"
    yield from _atomic_width((op.results or op.operands)[0].type)
    yield from present("when it is atomic", alignment=alignment)


@verifier("llvm.cmpxchg")
def _exchange(
    op: ir.Operation, val: ir.Value, success_ordering: _Ordering, failure_ordering: _Ordering
) -> Faults:
    yield from _atomic_width(val.type)
    yield from one_of("the ordering on success", success_ordering, _ORDERED)
    of_a_load = [_Ordering.MONOTONIC, _Ordering.ACQUIRE, _Ordering.SEQ_CST]
    yield from one_of("the ordering on failure", failure_ordering, of_a_load)


@verifier("llvm.atomicrmw")
def _update(op: ir.Operation, bin_op: _Update, val: ir.Value, ordering: _Ordering) -> Faults:
    if bin_op.startswith("f"):  # Each version adds operations, all named like this.
        if not is_float(ir.element_type_or_self(val.type)):
            yield f"expected a floating point type for '{bin_op}'"
    elif bin_op is not _Update.EXCHANGE:
        yield from one_of(f"the type for '{bin_op}'", val.type, [ir.i8, ir.i16, ir.i32, ir.i64])
    yield from one_of("the ordering", ordering, _ORDERED)


@verifier("llvm.fence")
def _fence(op: ir.Operation, ordering: _Ordering) -> Faults:
    yield from one_of("the ordering", ordering, _FENCES)


@effects("llvm.load", "llvm.store")
def _access_effects(
    op: ir.Operation, addr: ir.Value, volatile_: bool, ordering: _Ordering
) -> Effects:
    yield ir.MemoryEffect("Read" if op.results else "Write", addr)
    if volatile_ or ordering not in (_Ordering.NOT_ATOMIC, _Ordering.UNORDERED):
        yield from ANY_ACCESS
