"""What ops such as `func.func`, `llvm.func` and `gpu.func` have in common."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tdconv import ir
from tdconv.behaviours import FUNCTIONS_ALLOW_EMPTY_RESULT_ATTRIBUTES
from tdconv.custom import Faults, directive, known
from tdconv.custom.stock import signatures
from tdconv.ir import opdef
from tdconv.ir.opdef.interfaces import verify_types


class FunctionLike(opdef.Op):
    """A function whose body is its first region.

    A subclass whose `function_type` is not the builtin one overrides `argument_types` and
    `result_types`. Its verifier yields from `function_faults` or `signature_faults`.
    """

    __slots__ = ()

    function_type: opdef.Attribute[Any]

    @property
    def argument_types(self) -> Sequence[ir.Type]:
        return tuple(self.function_type.inputs)

    @property
    def result_types(self) -> Sequence[ir.Type]:
        return tuple(self.function_type.results)

    @property
    def is_external(self) -> bool:
        """Whether the function is only declared."""
        return not self.regions[0].blocks

    @property
    def entry_block(self) -> ir.Block:
        if self.is_external:
            raise IndexError("a function declaration has no entry block")
        return self.regions[0].blocks[0]

    @property
    def arguments(self) -> list[ir.BlockArgument]:
        """The arguments of the entry block that the signature declares."""
        return self.entry_block.arguments[: len(self.argument_types)]

    def add_entry_block(self, arg_locs: Sequence[ir.Location] | None = None) -> ir.Block:
        """Make a declaration a definition."""
        if not self.is_external:
            raise IndexError("the function already has an entry block")
        return self.regions[0].append(ir.Block(self.argument_types, arg_locs))


@directive("FunctionAttributes", "attr-dict")
class _FunctionAttributes:
    """`attributes {...}`, which must not repeat the signature, before a body that is not `{}`."""

    STARTS = ("attributes", "")

    @staticmethod
    def parse(p: ir.Parser) -> dict[str, ir.Attribute]:
        state = ir.OperationState()
        signatures.parse_attributes(p, state, "sym_visibility")
        at = p.position
        if p.accept("{") and p.peek("}"):
            raise p.error("expected non-empty function body", at)
        p.position = at
        return state.attributes

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, attributes: signatures.Entries) -> None:
        signatures.print_attributes(p, op, attributes)


def function_faults(op: FunctionLike) -> Faults:
    """For a function whose entry block has the arguments of its signature, and no others."""
    yield from signature_faults(op)
    if not op.is_external:
        arguments = op.entry_block.arguments
        verify_types(op, "entry block argument", arguments, op.argument_types, "its signature")


def signature_faults(op: FunctionLike) -> Faults:
    """The faults in the attributes of a function's arguments and results."""
    is_lenient = op.dialects.mlir_version in FUNCTIONS_ALLOW_EMPTY_RESULT_ATTRIBUTES
    parts = ("arg_attrs", "argument", op.argument_types), ("res_attrs", "result", op.result_types)
    for name, part, types in parts:
        stored, is_result = op.properties.get(name), part == "result"
        if not isinstance(stored, ir.ArrayAttr) or (is_result and is_lenient and not stored.value):
            continue
        if len(stored) != len(types):
            yield f"has {len(types)} {part}s, but {len(stored)} entries in '{name}'"
        for type, dictionary in zip(types, stored, strict=True):
            entries = known(dictionary, ir.DictionaryAttr).value
            for key, attribute in entries.items():
                namespace, dot, _ = key.partition(".")
                if not dot:
                    yield f"{part}s may only have dialect attributes, not '{key}'"
                if dialect := op.dialects.dialect(namespace):
                    described = ir.SignaturePart(is_result, type, entries)
                    dialect.verify_signature_attribute(op, described, key, attribute)


def verify_returned(op: ir.Operation, function: FunctionLike) -> None:
    source = f"the result list of @{ir.symbol_name(function)}"
    verify_types(op, "operand", op.operands, function.result_types, source)
