"""Symbols: looking them up, and the rules that they obey."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextvars import ContextVar

from tdconv.ir.builtin.attributes import StringAttr, SymbolRefAttr
from tdconv.ir.builtin.spelling import quote
from tdconv.ir.core.blocks import Block
from tdconv.ir.core.op_errors import error_at
from tdconv.ir.core.operation import Operation, parent_of
from tdconv.ir.core.unregistered import UnregisteredOp

VISIBILITIES = ("public", "private", "nested")
# While a verifier runs the IR stands still, so each block is searched for symbols at most once.
SEARCHED: ContextVar[set[Block] | None] = ContextVar("searched blocks", default=None)


def symbol_name(op: Operation) -> str | None:
    name = op.properties.get("sym_name") or op._attributes.get("sym_name")
    return name.value if isinstance(name, StringAttr) else None


def is_symbol_table(op: Operation) -> bool:
    return "SymbolTable" in op.TRAITS or op.OPERATION_NAME == "builtin.module"


def _named(ops: Iterable[Operation]) -> Iterator[tuple[str, Operation]]:
    return ((name, op) for op in ops if (name := symbol_name(op)) is not None)


def _blocks(table: Operation) -> Iterator[Block]:
    return (block for region in table._regions for block in region.blocks)


def _symbols_in(table: Operation) -> Iterator[tuple[str, Operation]]:
    return _named(op for block in _blocks(table) for op in block._list())


def symbol_table(table: Operation) -> dict[str, Operation]:
    """The symbols directly inside `table`, by name."""
    return dict(_symbols_in(table))


def _find(block: Block, name: str) -> Operation | None:
    """Anyone may rename a symbol, so what the block remembers is checked, and a miss searches."""
    index, searched = block._indexed(), SEARCHED.get()
    if index.symbols is not None:
        index.symbols.update(_named(index.unseen))
        index.unseen.clear()
        found = index.symbols.get(name)
        if found is not None and found._block is block and symbol_name(found) == name:
            return found
        if searched is not None and block in searched:
            return None
    if searched is not None:
        searched.add(block)
    index.symbols = dict(_named(block._list()))
    return index.symbols.get(name)


def lookup_symbol_in(table: Operation, symbol: str | SymbolRefAttr) -> Operation | None:
    found: Operation | None = table
    for name in [symbol] if isinstance(symbol, str) else symbol.names:
        if found is None or not is_symbol_table(found):
            return None
        found = next(filter(None, (_find(block, name) for block in _blocks(found))), None)
    return found


def lookup_symbol(op: Operation, symbol: str | SymbolRefAttr) -> Operation | None:
    """Look `symbol` up in the nearest symbol table, which may be `op` itself."""
    table: Operation | None = op
    while table is not None and not is_symbol_table(table):
        table = parent_of(table)
    return None if table is None else lookup_symbol_in(table, symbol)


def verify_symbol_table(table: Operation) -> None:
    if len(table._regions) != 1 or len(table._regions[0].blocks) != 1:
        raise table.op_error("is a symbol table, so it must have one region with one block")
    seen = set()
    for name, op in _symbols_in(table):
        if name in seen:
            raise error_at(op, f"redefinition of symbol named '{name}'")
        seen.add(name)


def verify_symbol(op: Operation) -> None:
    if symbol_name(op) is None:
        return  # the op's definition says whether the name is optional
    visibility = op.properties.get("sym_visibility") or op._attributes.get("sym_visibility")
    if visibility and not (isinstance(visibility, StringAttr) and visibility.value in VISIBILITIES):
        allowed = ", ".join(map(quote, VISIBILITIES))
        raise op.op_error(f"visibility expected to be one of [{allowed}], but got {visibility}")
    parent = parent_of(op)
    if parent and not isinstance(parent, UnregisteredOp) and not is_symbol_table(parent):
        raise op.op_error("symbol's parent must have the SymbolTable trait")
