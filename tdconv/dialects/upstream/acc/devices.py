"""The clauses whose values may each be for one type of device: `async(%n : i32 [#nvidia])`."""

from __future__ import annotations

from collections.abc import Sized
from typing import ClassVar

from tdconv import behaviours, ir
from tdconv.custom import directive, macro
from tdconv.custom.stock.rows import RowReader, RowWriter, row_arguments
from tdconv.dialects.common import items
from tdconv.ir import opdef

_ANY_DEVICE = "#acc.device_type<none>"
_DEVICE = f'(` ` `[` $devices^ `]`) : ("{_ANY_DEVICE}")?'
_VALUE = "$values, `:`, $types"
_GANG_KIND = 'keyword($kinds, "num=Num dim=Dim static=Static"), ``, `=`, ``'
_BOUND_NAME = "$bindIdName, " + _DEVICE.replace("$devices", "$bindIdNameDeviceType")

macro("DeviceTypeOperands", "$values, $types, $devices", f"some_rows({_VALUE}, {_DEVICE})")
for _name in ("NumGangs", "DeviceTypeOperandsWithSegment"):
    macro(
        _name,
        "$values, $types, $devices, $sizes",
        f"some_rows(`{{`, counted($sizes, {_VALUE}), `}}`, {_DEVICE})",
    )
macro(
    "DeviceTypeOperandsWithKeywordOnly",
    "$values, $types, $devices, $bare",
    f'or_bare("ValuesOrBare", $bare, {_VALUE}, {_DEVICE})',
)
macro(
    "GangClause",
    "$values, $types, $kinds, $devices, $sizes, $bare",
    'or_bare("GangsAndBare", $bare,'
    f" `{{`, counted($sizes, {_GANG_KIND}, {_VALUE}), `}}`, {_DEVICE})",
)
macro(
    "WaitClause",
    "$values, $types, $devices, $sizes, $numbered, $bare",
    'or_bare("RowsAndBare", $bare,'
    f" `{{`, (`devnum` `` `:` $numbered^)?, counted($sizes, {_VALUE}), `}}`, {_DEVICE})",
)
macro(
    "RoutineGangClause",
    "$bare, $dimensions, $devices",
    f'or_bare("RowsAndBare", $bare, `dim`, ``, `:`, $dimensions, {_DEVICE})',
)


@macro("or_bare")
def _or_bare(name: str, bare: str, *row: str) -> str:
    return f"custom<{name[1:-1]}>({bare}, {row_arguments(*row)})"


def _any_device(dialects: ir.Dialects) -> ir.ArrayAttr:
    return ir.ArrayAttr.get([dialects.parse_attribute(_ANY_DEVICE)])


class _RowsOrBare:
    """`([devices], rows)`. Those devices have the clause bare, with no values.

    Either half may be left out. The keyword alone is bare for any device.
    """

    #: What is stored if the clause is bare for no device.
    _NONE: ClassVar[ir.ArrayAttr | None] = None
    #: Whether every mlir-opt keeps those devices when there are rows too.
    _ALWAYS_READS_BOTH = True

    @classmethod
    def parse(cls, p: ir.Parser, pattern: str) -> list[object]:
        reader = RowReader(p, pattern)
        if not p.accept("("):
            return [_any_device(p.dialects), *reader.lists()]
        bare = p.parse_attribute_of(ir.ArrayAttr) if p.peek("[") else None
        if bare is None or p.accept(","):
            reader.rows()
        p.expect(")")
        return [bare or cls._NONE, *reader.lists()]

    @classmethod
    def print(
        cls, p: ir.Printer, op: opdef.Op, bare: ir.ArrayAttr | None, pattern: str, *lists: object
    ) -> None:
        writer, has_bare = RowWriter(p, op, pattern, lists), len(bare or ()) > 0
        p.require(has_bare or (bare is cls._NONE and writer.count), "an empty list would change")
        if not writer.count and bare is _any_device(op.dialects):
            writer.finish()
            p.not_followed_by("(")
            return
        if has_bare and not (writer.count and cls._ALWAYS_READS_BOTH):
            is_read = p.mlir_version in behaviours.ACC_READS_DEVICES_WITHOUT_VALUES
            is_read = is_read and not cls._ALWAYS_READS_BOTH
            p.require(is_read, "mlir-opt drops the devices that have no value")
        p.write(f"({bare}{', ' if writer.count else ''}" if has_bare else "(")
        writer.rows()
        p.write(")")


@directive("ValuesOrBare")
class _ValuesOrBare(_RowsOrBare):
    _ALWAYS_READS_BOTH = False


@directive("RowsAndBare")
class _RowsAndBare(_RowsOrBare):
    _NONE = ir.ArrayAttr.get([])


@directive("GangsAndBare")
class _GangsAndBare(_RowsAndBare):
    """From MLIR 24 the devices may stand alone in the parentheses, and all the lists are empty."""

    _NO_SIZES, _EMPTY = ir.DenseI32ArrayAttr.get([]), ir.ArrayAttr.get([])

    @classmethod
    def parse(cls, p: ir.Parser, pattern: str) -> list[object]:
        has_parentheses = p.peek("(")
        bare, sizes, kinds, values, types, devices = super().parse(p, pattern)
        if has_parentheses and not values:
            sizes, kinds, devices = cls._NO_SIZES, cls._EMPTY, cls._EMPTY
        return [bare, sizes, kinds, values, types, devices]

    @classmethod
    def print(
        cls, p: ir.Printer, op: opdef.Op, bare: ir.ArrayAttr | None, pattern: str, *lists: object
    ) -> None:
        is_read = p.mlir_version in behaviours.ACC_READS_DEVICES_WITHOUT_VALUES
        is_named = len(bare or ()) > 0 and bare is not _any_device(op.dialects)
        sizes, kinds, _, _, devices = lists
        are_empty = all(isinstance(e, Sized) and not len(e) for e in (sizes, kinds, devices))
        if is_read and is_named and are_empty:
            p.write(f"({bare})")
        else:
            super().print(p, op, bare, pattern, *lists)


@directive("DeviceTypeArrayAttr", "attribute")
class _Devices:
    """`([devices])`, or nothing for any device."""

    @staticmethod
    def parse(p: ir.Parser) -> ir.Attribute:
        if not p.accept("("):
            return _any_device(p.dialects)
        devices = p.parse_attribute_of(ir.ArrayAttr)
        p.expect(")")
        return devices

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, devices: ir.ArrayAttr) -> None:
        p.require(len(devices), "an empty list would be lost")
        p.write("" if devices is _any_device(op.dialects) else f"({devices})")


@directive("BindName", "attribute, attribute, attribute, attribute")
class _BoundNames:
    """Rows of symbols and strings, which are stored apart."""

    @staticmethod
    def parse(p: ir.Parser) -> list[ir.Attribute]:
        reader = RowReader(p, _BOUND_NAME)
        reader.rows()
        names, devices = reader.lists()
        assert isinstance(names, ir.ArrayAttr) and isinstance(devices, ir.ArrayAttr)
        rows = [*zip(names, devices, strict=True)]
        symbols = items.columns([row for row in rows if not isinstance(row[0], ir.StringAttr)], 2)
        strings = items.columns([row for row in rows if isinstance(row[0], ir.StringAttr)], 2)
        return [*map(ir.ArrayAttr.get, (symbols[0], strings[0], symbols[1], strings[1]))]

    @staticmethod
    def print(p: ir.Printer, op: opdef.Op, *parts: ir.ArrayAttr | None) -> None:
        p.require(None not in parts, "it would gain an empty list")
        symbols, strings, first, second = ([*(part or ())] for part in parts)
        p.require((symbols or strings) and len(symbols) == len(first), "its lists disagree")
        RowWriter(p, op, _BOUND_NAME, [symbols + strings, first + second]).rows()
