"""The `assemblyFormat` of a record to the model."""

from __future__ import annotations

from collections.abc import Callable

from tdconv.ods import model
from tdconv.ods.format.parse import RejectedFormatError, parse_format
from tdconv.ods.model.formats import Element
from tdconv.ods.read import fields
from tdconv.tablegen import Record


def read_format(
    record: Record, check: Callable[[tuple[Element, ...]], None]
) -> model.Format | None:
    """The format, with the first fault that parsing it or `check` finds."""
    if record.get("assemblyFormat") is None:
        return None
    text = fields.text(record, "assemblyFormat")
    location = fields.field_location(record, "assemblyFormat")
    elements: tuple[Element, ...] = ()
    try:
        elements = parse_format(text)
        check(elements)
    except RejectedFormatError as rejection:
        errors = (rejection.error,)
        return model.Format(text=text, location=location, elements=elements, errors=errors)
    return model.Format(text=text, location=location, elements=elements)
