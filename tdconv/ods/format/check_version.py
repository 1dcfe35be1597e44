"""The rules for the format of an op that only some versions of mlir-tblgen have."""

from __future__ import annotations

from tdconv import behaviours
from tdconv.ods.format.parse import RejectedFormatError
from tdconv.ods.model import Attribute, Op
from tdconv.ods.model import formats as f


def check_for_version(op: Op, elements: tuple[f.Element, ...], mlir_major: int) -> None:
    """Raises `RejectedFormatError` at the first fault."""

    def require(versions: range, element: f.Element, what: str) -> None:
        if mlir_major not in versions:
            message = f"{what} needs MLIR {versions.start} or later, and this is {mlir_major}"
            raise RejectedFormatError(element.offset, message)

    for element in f.walk(elements):
        if isinstance(element, f.Variable) and element.as_enum:
            require(behaviours.ENUM_DIRECTIVE, element, "'enum'")
        elif isinstance(element, f.OIList) and element.separator:
            require(behaviours.OILIST_SEPARATOR, element, "an oilist with a separator")
    for element in elements if mlir_major in behaviours.OPTIONAL_ATTRIBUTE_NEEDS_A_GROUP else ():
        field = op.field(element.name) if isinstance(element, f.Variable) else None
        if isinstance(field, Attribute) and field.optional:
            message = f"'{field.name}' is optional, so it must be in an optional group"
            raise RejectedFormatError(element.offset, message)
