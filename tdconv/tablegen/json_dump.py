"""Records as the JSON of `llvm-tblgen --dump-json`."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import Any

from tdconv.stack_room import StackRoom
from tdconv.tablegen.base.positions import NOWHERE, TOO_DEEP, Fault
from tdconv.tablegen.base.values import BitOf, Dag, Reference, Value, show
from tdconv.tablegen.base.world import World
from tdconv.tablegen.evaluation.record import Record
from tdconv.tablegen.reader import Path, Reader

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode


def dump_json(path: Path, include_dirs: Iterable[Path] = (), defines: Iterable[str] = ()) -> str:
    """What `llvm-tblgen --dump-json` prints for the file, but for anonymous names and `!locs`."""
    records = Reader(include_dirs, defines, exhaustive=True).read(path)
    instances: dict[str, list[str]] = {name: [] for name in records._class_names}
    entries = {}
    with StackRoom():
        for name in sorted(records.defs):
            record = records.defs[name]
            entries[name] = _record_text(record)
            for superclass in record.superclasses:
                instances[superclass].append(name)
    entries |= {"!instanceof": _encode(instances), "!tablegen_json_version": "1"}
    text = ",".join(f"{_encode(name)}:{entries[name]}" for name in sorted(entries))
    # JSON is Unicode, so bytes that are not UTF-8 cannot pass through.
    return f"{{{text}}}\n".encode(errors="surrogateescape").decode(errors="replace")


def _record_text(record: Record) -> str:
    world, fields, location = record._env.world, record._layout.fields, record.location
    entry: dict[str, Any] = {
        "!anonymous": record.anonymous,
        "!fields": [name for name, field in fields.items() if field.may_stay_unresolved],
        "!locs": [f"{os.path.basename(location.file)}:{location.line}"],
        "!name": record.name,
        "!superclasses": record.superclasses,
    }
    try:
        entry.update((name, _translate(record._env[name], world)) for name in fields)
        return _encode(entry)
    except RecursionError:
        raise world.error(Fault(TOO_DEEP, record._position)) from None
    except Fault as fault:
        raise world.error(fault.at(record._position)) from None


def _translate(value: Value, world: World) -> Any:
    if value is None or type(value) is int:
        return value
    if isinstance(value, str):
        world.spend(len(value) >> 4, NOWHERE)
        return value
    if isinstance(value, tuple):
        world.spend(len(value), NOWHERE)
        return [_translate(element, world) for element in value]
    entry = {"kind": "complex", "printable": _translate(show(value), world)}
    if type(value) is Record:
        entry |= {"kind": "def", "def": value.name}
    elif type(value) is Dag:
        args = [[_translate(argument, world), name] for name, argument in value.args]
        entry |= {"kind": "dag", "operator": _translate(value.operator, world), "args": args}
        if value.name is not None:
            entry["name"] = value.name
    elif type(value) is Reference:
        entry |= {"kind": "var", "var": value.text}
    elif type(value) is BitOf and type(value.whole) is Reference:
        entry |= {"kind": "varbit", "var": value.whole.text, "index": value.index}
    return entry
