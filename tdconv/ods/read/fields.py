"""Reading one field of a record, whatever the record."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

from tdconv.diagnostics import SourceError
from tdconv.ods.locations import error_at
from tdconv.ods.model import Location
from tdconv.tablegen import Record


def clean(value: object) -> str:
    """`value` as valid Unicode: a `.td` string may hold any bytes, and the model may not."""
    if not isinstance(value, str):
        return ""
    return (
        str(value)
        if value.isascii()
        else value.encode("utf-8", "surrogateescape").decode(errors="replace")
    )


def text(record: Record, field: str) -> str:
    value = record.get(field)
    return value if type(value) is str and value.isascii() else clean(value)


def code(record: Record, field: str) -> str | None:
    """A piece of C++, or None where it is unset or blank."""
    return text(record, field).strip() or None


def flag(record: Record, field: str) -> bool:
    return bool(record.get(field))


def child(record: Record, field: str) -> Record | None:
    value = record.get(field)
    return value if isinstance(value, Record) else None


def children(record: Record, field: str) -> list[Record]:
    values: Any = record.get(field) or ()
    return [value for value in values if isinstance(value, Record)]


def dag_arguments(record: Record, field: str) -> list[tuple[str | None, Any]]:
    dag: Any = record.get(field)
    return [(clean(name) or None, value) for name, value in dag.args] if dag else []


@cache
def cpp_name(*parts: str) -> str:
    """The parts joined to a qualified name, with no spaces and no leading `::`."""
    joined = "::".join(part.strip().strip(":") for part in parts if part.strip())
    return re.sub(r"\s*::\s*", "::", joined)


def own_name(record: Record) -> str | None:
    return None if record.anonymous else clean(record.name)


def location(record: Record) -> Location:
    return Location(*record.location)


def field_location(record: Record, field: str) -> Location:
    return Location(*record.field_location(field))


def argument_location(record: Record, field: str, index: int) -> Location:
    return Location(*record.location_of_argument(field, index))


def error(record: Record, message: str) -> SourceError:
    return error_at(location(record), message)
