"""The table of MLIR's C++ API: what each call is in Python.

A key is a name, or a name and a count of arguments. For a method, `{0}` is the object. A
context argument is dropped before the lookup. `_api` is `tdconv.ir.opdef.api`.
"""

from __future__ import annotations

_Table = dict[str | tuple[str, int], str]

_FLOATS = {
    "BF16": "BFloat16Type",
    "F16": "Float16Type",
    "TF32": "FloatTF32Type",
    "F32": "Float32Type",
    "F64": "Float64Type",
    "F80": "Float80Type",
    "F128": "Float128Type",
} | {
    f"Float{suffix}": f"Float{suffix}Type"
    for suffix in (
        *("4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3FN", "8E4M3FNUZ"),
        *("8E4M3B11FNUZ", "8E5M2", "8E5M2FNUZ", "8E5M3FNU", "8E8M0FNU"),
    )
}

METHODS: _Table = {
    # Types
    **{f"is{short}": f"isinstance({{0}}, ir.{name})" for short, name in _FLOATS.items()},
    ("isFloat", 1): "_api.is_float({0})",
    ("isFloat", 2): "_api.is_float({0}, {1})",
    "isIndex": "{0} is ir.index",
    ("isInteger", 1): "_api.is_integer({0})",
    ("isInteger", 2): "_api.is_integer({0}, {1})",
    ("isSignlessInteger", 1): '_api.is_integer({0}, prefix="i")',
    ("isSignlessInteger", 2): "{0} is ir.IntegerType.get_signless({1})",
    ("isSignedInteger", 1): '_api.is_integer({0}, prefix="si")',
    ("isSignedInteger", 2): "{0} is ir.IntegerType.get_signed({1})",
    ("isUnsignedInteger", 1): '_api.is_integer({0}, prefix="ui")',
    ("isUnsignedInteger", 2): "{0} is ir.IntegerType.get_unsigned({1})",
    "isSignless": "{0}.is_signless",
    "isSigned": "{0}.is_signed",
    "isUnsigned": "{0}.is_unsigned",
    "isIntOrIndex": "isinstance({0}, (ir.IntegerType, ir.IndexType))",
    "isIntOrFloat": "isinstance({0}, (ir.IntegerType, ir.FloatType))",
    "isIntOrIndexOrFloat": "isinstance({0}, (ir.IntegerType, ir.IndexType, ir.FloatType))",
    "isSignlessIntOrIndex": '_api.is_integer({0}, prefix="i") or {0} is ir.index',
    "isSignlessIntOrFloat": '_api.is_integer({0}, prefix="i") or _api.is_float({0})',
    "isSignlessIntOrIndexOrFloat": (
        '_api.is_integer({0}, prefix="i") or {0} is ir.index or _api.is_float({0})'
    ),
    "getWidth": "{0}.width",
    "getIntOrFloatBitWidth": "{0}.width",
    "getTypeID": "_api.name_of({0})",
    "getInputs": "{0}.inputs",
    "getResults": "{0}.results",
    "getNumInputs": "len({0}.inputs)",
    ("getInput", 2): "{0}.inputs[{1}]",
    # Shaped types
    "getElementType": "{0}.element_type",
    "getElementTypeBitWidth": "{0}.element_type.width",
    "hasRank": "{0}.has_rank",
    "getRank": "{0}.rank",
    "getShape": "_api.shape_of({0})",
    ("getDimSize", 2): "{0}.shape[{1}]",
    ("isDynamicDim", 2): "{0}.is_dynamic_dim({1})",
    "getNumElements": "{0}.num_elements",
    "getNumDynamicDims": "{0}.num_dynamic_dims",
    ("hasStaticShape", 1): "{0}.has_static_shape",
    "isScalable": "{0}.scalable",
    "getScalableDims": "{0}.scalable_dims",
    "allDimsScalable": "all({0}.scalable_dims)",
    "getEncoding": "{0}.encoding",
    "getLayout": "{0}.layout",
    "getMemorySpace": "{0}.memory_space",
    "getMemorySpaceAsInt": "_api.memory_space_number({0})",
    "isStrided": "_api.is_strided({0})",
    ("clone", 2): "_api.clone({0}, {1})",
    ("clone", 3): "_api.reshape({0}, {1}, {2})",
    ("cloneWith", 3): "_api.reshape({0}, {1} or None, {2})",
    ("scaleElementBitwidth", 2): "_api.scale_element_width({0}, {1})",
    ("setDim", 3): "_api.set_dimension({0}, {1}, {2})",
    ("dropDim", 2): "_api.drop_dimension({0}, {1})",
    ("setShape", 2): "_api.reshape({0}, {1})",
    ("setElementType", 2): "{0}.with_element_type({1})",
    # Attributes, and the integers in them
    ("getType", 1): "{0}.type",
    "getValue": "{0}.value",
    "getValueAsDouble": "{0}.value",
    "convertToDouble": "{0}",
    "convertToFloat": "{0}",
    "getInt": "{0}.value",
    "getSInt": "{0}.value",
    "getUInt": "{0}.value",
    "getSExtValue": "{0}",
    "asArrayRef": "{0}.value",
    "strref": "{0}.value",
    "isNegative": "{0} < 0",
    "isNonNegative": "{0} >= 0",
    "isStrictlyPositive": "{0} > 0",
    "isZero": "{0} == 0",
    "isPowerOf2": "_api.is_power_of_two({0})",
    "isSplat": "{0}.is_splat",
    # Containers
    "size": "len({0})",
    "empty": "not len({0})",
    "front": "{0}[0]",
    "back": "{0}[-1]",
    "begin": "{0}",
    "end": "len({0})",
    ("drop_front", 1): "{0}[1:]",
    ("drop_front", 2): "{0}[{1}:]",
    ("drop_back", 1): "{0}[:-1]",
    "has_value": "{0} is not None",
    # Ops
    "getTypes": "_api.types_of({0})",
    "getNumOperands": "len({0}.operands)",
    "getNumResults": "len({0}.results)",
    ("getOperand", 2): "{0}.operands[{1}]",
    ("getResult", 2): "{0}.results[{1}]",
    "getOperands": "{0}.operands",
    "getOperandTypes": "_api.type_of({0}.operands)",
    "getResultTypes": "_api.type_of({0}.results)",
    "getOperation": "{0}",
}

FUNCTIONS: _Table = {
    ("getElementTypeOrSelf", 1): "_api.element_type_or_self({0})",
    ("is_contained", 2): "{1} in {0}",
    ("is_sorted", 1): "_api.is_sorted({0})",
    ("all_equal", 1): "_api.all_equal({0})",
    ("equal", 2): "_api.equal({0}, {1})",
    ("equal_to", 2): "_api.equal({0}, {1})",
    ("begin", 1): "{0}",
    ("end", 1): "len({0})",
    ("make_range", 2): "{0}",
    ("adjacent_find", 2): "_api.adjacent_find({0})",
    ("hasNItems", 2): "len({0}.blocks) == {1}",
    ("hasNItemsOrMore", 2): "len({0}.blocks) >= {1}",
    ("hasNItemsOrLess", 2): "len({0}.blocks) <= {1}",
    ("isPowerOf2_32", 1): "_api.is_power_of_two({0})",
    ("isPowerOf2_64", 1): "_api.is_power_of_two({0})",
    ("isDynamic", 1): "{0} == ir.DYNAMIC",
    ("bitEnumContainsAny", 2): "_api.enum_value({0}) & {1} != 0",
    ("bitEnumContainsAll", 2): "_api.enum_value({0}) & {1} == {1}",
    ("APInt", 2): "{1}",
    ("APFloat", 1): "{0}",
    ("bool", 1): "bool({0})",
    ("succeeded", 1): "{0}",
    ("ArrayRef", 0): "()",
    ("ArrayRef", 1): "{0}",
    ("SmallVector", 0): "()",
    ("SmallVector", 1): "{0}",
    ("SmallVector", 2): "_api.repeat({0}, {1})",
    ("StringRef", 0): '""',
    ("StringRef", 1): "{0}",
    ("Builder", 1): "{0}",
    ("Type", 0): "None",
    ("Attribute", 0): "None",
}

# `$_builder.getFoo(...)`, without the builder among the arguments.
BUILDER: _Table = {
    **{f"get{short}Type": f"ir.{name}.get()" for short, name in _FLOATS.items()},
    **{f"getI{n}Type": f"ir.IntegerType.get_signless({n})" for n in (1, 2, 4, 8, 16, 32, 64)},
    **{(f"getI{n}IntegerAttr", 1): f"ir.IntegerAttr.get(ir.i{n}, {{0}})" for n in (8, 16, 32, 64)},
    **{
        (f"getDense{t}ArrayAttr", 1): f"ir.Dense{t}ArrayAttr.get({{0}})"
        for t in ("Bool", "I8", "I16", "I32", "I64", "F32", "F64")
    },
    **{
        (
            f"getI{n}ArrayAttr",
            1,
        ): f"opdef.conversions.array(opdef.conversions.integer(ir.i{n})).encode({{0}})"
        for n in (32, 64)
    },
    ("getIntegerType", 1): "ir.IntegerType.get_signless({0})",
    (
        "getIntegerType",
        2,
    ): "ir.IntegerType.get_signed({0}) if {1} else ir.IntegerType.get_unsigned({0})",
    "getIndexType": "ir.index",
    "getNoneType": "ir.none",
    ("getFunctionType", 2): "ir.FunctionType.get({0}, {1})",
    "getUnitAttr": "ir.UnitAttr.get()",
    ("getBoolAttr", 1): "ir.BoolAttr.get({0})",
    ("getIntegerAttr", 2): "ir.IntegerAttr.get({0}, {1})",
    ("getIndexAttr", 1): "ir.IntegerAttr.get(ir.index, {0})",
    ("getFloatAttr", 2): "ir.FloatAttr.get({0}, {1})",
    ("getF32FloatAttr", 1): "ir.FloatAttr.get(ir.f32, {0})",
    ("getF64FloatAttr", 1): "ir.FloatAttr.get(ir.f64, {0})",
    ("getStringAttr", 1): "ir.StringAttr.get({0})",
    ("getArrayAttr", 1): "ir.ArrayAttr.get({0})",
}

# `Foo::get(...)` for the builtin classes whose Python `get` takes something else.
GETTERS: _Table = {
    ("IntegerType", 1): "ir.IntegerType.get_signless({0})",
    ("IntegerType", 2): "ir.IntegerType.intern({0}, {1})",
    ("VectorType", 2): "_api.vector({0}, {1})",
    ("VectorType", 3): "_api.vector({0}, {1}, {2})",
    ("TupleType", 1): "ir.TupleType.get_tuple(opdef.as_list({0}))",
    **{
        (f"Dense{t}ElementsAttr", 2): "ir.DenseElementsAttr.get({1}, {0})"
        for t in ("", "Int", "FP")
    },
}

# `isa<Foo>(x)` for the builtin classes that are no Python class.
CLASS_TESTS = {
    "Type": "True",
    "Attribute": "True",
    "ShapedType": "_api.is_shaped({0})",
    "FixedVectorType": "_api.is_vector({0}, scalable=False)",
    "ScalableVectorType": "_api.is_vector({0}, scalable=True)",
    "TypedAttr": "ir.attribute_type({0}) is not None",
}

# Builtin interfaces and traits, which `tdconv.ir` declares in full.
BUILTIN_INTERFACES = frozenset(
    [
        *("ValueSemantics", "VectorElementTypeInterface", "MemRefElementTypeInterface"),
        *("MemRefLayoutAttrInterface", "PtrLikeTypeInterface", "FloatType"),
    ]
)

CONSTANTS = {
    "true": "True",
    "false": "False",
    "nullptr": "None",
    "std::nullopt": "None",
    "ShapedType::kDynamic": "ir.DYNAMIC",
    "IntegerType::Signless": '"i"',
    "IntegerType::Signed": '"si"',
    "IntegerType::Unsigned": '"ui"',
}

# Shorter ways to say what the table gives.
SHORTHANDS = {
    **{f"ir.IntegerType.get_signless({n})": f"ir.i{n}" for n in (1, 4, 8, 16, 32, 64, 128)},
    **{f"ir.{_FLOATS[n.upper()]}.get()": f"ir.{n}" for n in ("bf16", "f16", "tf32", "f32", "f64")},
    "ir.NoneType.get()": "ir.none",
    "ir.IndexType.get()": "ir.index",
}
