"""Property records to the model."""

from __future__ import annotations

import re

from tdconv.ods import model
from tdconv.ods.model.constraints import PropertyKind
from tdconv.ods.read.constraints import ConstraintReader, layers
from tdconv.ods.read.fields import child, code, cpp_name, flag, text
from tdconv.tablegen import Record

# The first class that a property derives from says what it holds; names vary by version.
_PROPERTY_KINDS: tuple[tuple[str, PropertyKind], ...] = (
    ("_cls_UnitProp", "unit"),
    ("_cls_BoolProp", "bool"),
    ("_cls_StringProp", "string"),
    ("IntProp", "integer"),
    ("IntProperty", "integer"),
    ("EnumProp", "enum"),
    ("EnumProperty", "enum"),
    ("IntArrayProp", "integer-array"),
    ("ArrayProp", "array"),
    ("OptionalProp", "optional"),
)
_INTEGER_TYPE = re.compile(r"u?int(8|16|32|64)_t|int|unsigned")
_CONTAINERS = ("array", "integer-array", "optional")


def read_property(record: Record, constraints: ConstraintReader) -> model.PropertyConstraint:
    *_, base = layers(record, "baseProperty")
    cpp_type = cpp_name(text(record, "storageType"))
    holds = next((kind for name, kind in _PROPERTY_KINDS if base.isa(name)), None)
    if holds is None and "convertToAttribute($_ctxt" in text(base, "convertToAttribute"):
        holds = "integer" if _INTEGER_TYPE.fullmatch(cpp_type) else None
    element = _element(cpp_type, base) if holds in _CONTAINERS else None
    enum, form = child(base, "enum"), child(base, "attrForm")
    # Before MLIR 21, an enum property names its enum in C++ alone.
    if (element and element.holds == "cpp") or (holds == "enum" and not enum):
        holds = None
    return model.PropertyConstraint(
        **constraints.common_fields(record),
        holds=holds or "cpp",
        cpp_type=cpp_type,
        element=element,
        enum=constraints.enum(enum) if enum else None,
        mnemonic=code(base, "mnemonic"),
        attribute_form=constraints.attribute(form).definition if form else None,
        stored_as_attribute_form=flag(base, "storeInCustomAttribute"),
        delegated=holds == "optional" and _is_delegated(cpp_type, base),
        has_optional_parser=code(record, "optionalParser") is not None,
    )


def _element(container: str, outer: Record) -> model.PropertyConstraint:
    """What `container` holds. Of the element's record only its C++ is left, inside `outer`."""
    cpp_type = cpp_name(container.partition("<")[2].rpartition(">")[0])
    element = _element(cpp_type, outer) if "<" in cpp_type else None
    holds: PropertyKind = "cpp"
    if _INTEGER_TYPE.fullmatch(cpp_type):
        holds = "integer"
    elif cpp_type == "bool":
        holds = "unit" if "unit_absent" in text(outer, "printer") else "bool"
    elif cpp_type == "std::string":
        holds = "string"
    elif f"static_cast<{cpp_type}>(intAttr" in text(outer, "convertFromAttribute").replace(
        "<::", "<"
    ):
        holds = "enum"
    elif element and element.holds != "cpp":
        arrays = text(outer, "convertToAttribute").count("elems.push_back")
        is_dense = arrays < text(outer, "storageType").count("SmallVector<")
        array: PropertyKind = "integer-array" if is_dense and not element.element else "array"
        holds = "optional" if cpp_type.startswith("std::optional<") else array
    return model.PropertyConstraint(
        name=None,
        summary=cpp_type,
        predicate=model.ALWAYS,
        holds=holds,
        cpp_type=cpp_type,
        element=element,
        enum=cpp_type if holds == "enum" else None,
        delegated=holds == "optional" and _is_delegated(cpp_type, outer),
    )


def _is_delegated(cpp_type: str, outer: Record) -> bool:
    """An optional around another optional is never delegated, so the innermost ones are."""
    optionals = text(outer, "storageType").count("optional<")
    return cpp_type.count("optional<") <= optionals - text(outer, "printer").count("some<")
