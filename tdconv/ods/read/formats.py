"""The `assemblyFormat` of a record to the model."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from tdconv.ods import model
from tdconv.ods.format.parse import RejectedFormatError, parse_format
from tdconv.ods.model.formats import Element
from tdconv.ods.read import fields
from tdconv.ods.read.origin import Origin
from tdconv.tablegen import Record


def read_format(
    record: Record, origin: Origin, check: Callable[[tuple[Element, ...]], None]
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
        may_be_new = not origin.is_users(location.file) or bool(
            rejection.directive and origin.may_have_directive(rejection.directive)
        )
        errors = (replace(rejection.error, may_be_new=may_be_new),)
        return model.Format(text=text, location=location, elements=elements, errors=errors)
    return model.Format(text=text, location=location, elements=elements)
