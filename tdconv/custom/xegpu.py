"""The xegpu dialect keeps the dictionary form of `prop-dict`."""

from __future__ import annotations

from tdconv import ir
from tdconv.custom import directive
from tdconv.ir import opdef


@directive("prop-dict")
class PropertyDictionary:
    @staticmethod
    def parse(p: ir.Parser, cls: type[opdef.Op], state: ir.OperationState, *shown: str) -> None:
        opdef.parse_prop_dict(p, cls, state, *shown)

    @staticmethod
    def print(p: ir.Printer, op: opdef.Op, *shown: str) -> bool:
        keys = [key for key in op.properties if key not in shown and opdef.any_is_set(op, key)]
        p.print_properties({key: op.properties[key] for key in keys})
        return bool(keys)
