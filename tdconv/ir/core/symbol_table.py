"""Inserting, erasing and renaming symbols, as upstream's `SymbolTable` does."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import count
from typing import Any

from tdconv.ir.builtin.attributes import StringAttr, SymbolRefAttr
from tdconv.ir.builtin.base import Element
from tdconv.ir.core.blocks import InsertionPoint
from tdconv.ir.core.operation import Operation, parent_of
from tdconv.ir.core.symbols import VISIBILITIES, is_symbol_table, symbol_name, symbol_table
from tdconv.ir.errors import StackRoom


class SymbolTable:
    """The symbols directly inside an op. It knows of no later edit that is not made through it."""

    def __init__(self, op: Operation) -> None:
        if not is_symbol_table(op):
            raise TypeError(f"'{op.OPERATION_NAME}' is not a symbol table")
        self._op, self._symbols, self._suffixes = op, symbol_table(op), count()

    def __getitem__(self, name: str) -> Operation:
        return self._symbols[name]

    def __contains__(self, name: str) -> bool:
        return name in self._symbols

    def __iter__(self) -> Iterator[str]:
        return iter([*self._symbols])

    def __delitem__(self, name: str) -> None:
        self.erase(self[name])

    def insert(self, op: Operation) -> StringAttr:
        """Move `op` into the table if it is not there. A name that is taken gains a suffix."""
        name = stem = self.get_symbol_name(op).value
        body = self._op._regions[0].blocks[0]
        if op._block is not body:
            last = body._last
            InsertionPoint(last if last and "IsTerminator" in last.TRAITS else body).insert(op)
        while self._symbols.setdefault(name, op) is not op:
            name = f"{stem}_{next(self._suffixes)}"
        self.set_symbol_name(op, name)
        return StringAttr.get(name)

    def erase(self, op: Operation) -> None:
        """Erase a symbol. References to it stay, and `verify` reports those that matter."""
        name = self._name_of(op)
        op.erase()
        del self._symbols[name]

    def rename(self, symbol: Operation | str, name: str) -> None:
        """Rename a symbol and each reference to it, also those through the tables around it."""
        op = self[symbol] if isinstance(symbol, str) else symbol
        old = self._name_of(op)
        if self._symbols.get(name, op) is not op:
            raise ValueError(f"the table already has a symbol named '{name}'")
        table: Operation | None = self._op
        path: tuple[str, ...] = ()
        while table and is_symbol_table(table):
            _replace_references(table, (*path, old), name)
            if (own := symbol_name(table)) is None:
                break
            table, path = parent_of(table), (own, *path)
        self.set_symbol_name(op, name)
        self._symbols[name] = self._symbols.pop(old)

    def _name_of(self, op: Operation) -> str:
        name = self.get_symbol_name(op).value
        if self._symbols.get(name) is not op:
            raise ValueError(f"'{name}' is not a symbol of this table")
        return name

    @staticmethod
    def get_symbol_name(symbol: Operation) -> StringAttr:
        if (name := symbol_name(symbol)) is None:
            raise ValueError(f"'{symbol.OPERATION_NAME}' has no symbol name")
        return StringAttr.get(name)

    @staticmethod
    def set_symbol_name(symbol: Operation, name: str) -> None:
        """Change the name alone. `rename` also changes the references."""
        SymbolTable.get_symbol_name(symbol)
        _set(symbol, "sym_name", name)

    @staticmethod
    def get_visibility(symbol: Operation) -> StringAttr:
        found = symbol.properties.get("sym_visibility") or symbol._attributes.get("sym_visibility")
        return found if isinstance(found, StringAttr) else StringAttr.get("public")

    @staticmethod
    def set_visibility(symbol: Operation, visibility: str) -> None:
        if visibility not in VISIBILITIES:
            raise ValueError(f"the visibility must be one of {', '.join(VISIBILITIES)}")
        _set(symbol, "sym_visibility", visibility)

    @staticmethod
    def replace_all_symbol_uses(old_symbol: str, new_symbol: str, from_op: Operation) -> None:
        """Change the references that are inside `from_op`, and in no other table."""
        _replace_references(from_op, (old_symbol,), new_symbol)


def _set(op: Operation, name: str, text: str) -> None:
    (op.properties if name in op.properties else op.attributes)[name] = StringAttr.get(text)


def _replace_references(scope: Operation, path: Sequence[str], name: str) -> None:
    """In each reference that starts with `path`, `name` takes the place of that path's end."""

    @cache
    def changed(element: Element) -> Element:
        if isinstance(element, SymbolRefAttr) and element.names[: len(path)] == path:
            return SymbolRefAttr.get([*path[:-1], name, *element.names[len(path) :]])
        # Only a type or attribute that is equal to no other can hold itself.
        if not element._is_interned():
            return element
        parameters = _mapped(changed, element.parameters)
        return element if parameters == element.parameters else element._remake(*parameters)

    pending = [scope]
    with StackRoom():
        while pending:
            blocks = (block for region in pending.pop()._regions for block in region)
            for op in (op for block in blocks for op in block._list()):
                for entries in (op.properties, op._attributes):
                    dict.update(entries, {key: changed(each) for key, each in entries.items()})
                if not is_symbol_table(op):
                    pending.append(op)


def _mapped(change: Callable[[Element], Element], value: Any) -> Any:
    if type(value) is tuple:
        return tuple(_mapped(change, each) for each in value)
    return change(value) if isinstance(value, Element) else value
