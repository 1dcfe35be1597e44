"""The dialects that samples are made for, and whoever says which samples are valid."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

from tdconv import ir
from tdconv.diagnostics import TdconvError
from tdconv.ir import opdef
from tdconv.ir.opdef.constraints import CPP_FAULTS
from tdconv.ods import model


class Judge:
    """Judges by tdconv's own parser and verifier. The suite has a subclass that asks mlir-opt."""

    #: Whether it can tell good from bad in a type or attribute whose syntax has no counterpart.
    knows_cpp = False

    def __init__(
        self, dialects: ir.Dialects, model_of: Callable[[str], model.Dialect], mlir_major: int
    ) -> None:
        self.dialects = dialects
        self.model = cache(model_of)
        self.mlir_major = mlir_major
        self.type = cache(self._read_type)
        self.attribute = cache(self._read_attribute)
        self._ops = cache(lambda name: {op.name: op for op in reversed(self.model(name).ops)})

    def generic_forms(self, texts: Sequence[str]) -> list[str | None]:
        """Each module in generic form with no aliases, or None if it is not valid."""
        return [self._generic_form(text) for text in texts]

    def _generic_form(self, text: str) -> str | None:
        try:
            module = self.dialects.parse(text, allow_unregistered_dialects=True)
        except CPP_FAULTS:
            return None
        return module.get_asm(generic=True, local_scope=True)

    def op(self, name: str) -> model.Op | None:
        dialect = name.partition(".")[0]
        return self._ops(dialect).get(name) if dialect in self.dialects.names else None

    def op_class(self, op: model.Op) -> type[opdef.Op]:
        cls = self.dialects.op_class(op.name)
        if cls is None or not issubclass(cls, opdef.Op):
            raise TdconvError(f"the generated package has no class for '{op.name}'")
        return cls

    def parse(self, text: str, *, invent_values: bool = False) -> ir.Operation:
        return self.dialects.parse(
            text, verify=False, allow_unregistered_dialects=True, invent_values=invent_values
        )

    def _read_type(self, text: str) -> ir.Type | None:
        try:
            return self.dialects.parse_type(text)
        except Exception:  # The suite's checks report it, once a case has this type.
            return None

    def _read_attribute(self, text: str) -> ir.Attribute | None:
        try:
            return self.dialects.parse_attribute(text)
        except Exception:  # As above.
            return None
