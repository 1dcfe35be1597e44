"""C++ expressions that use every entry of the API table and every operator, and values for them."""

import re
from itertools import product
from typing import NamedTuple

from tdconv import ir
from tdconv.emit.python.cpp import api
from tdconv.emit.python.cpp.overloads import entries
from tdconv.emit.python.cpp.types import builtin_class


class Case(NamedTuple):
    """`condition` is C++ that says for which values `expression` is defined."""

    expression: str
    condition: str = "true"
    entry: str = ""


def of_class(cls, suffix=""):
    subject = "$_type" if cls.endswith("Type") else "$_self"
    return Case(f"cast<mlir::{cls}>({subject}){suffix}", f"isa_and_present<mlir::{cls}>({subject})")


SHAPE = of_class("RankedTensorType", ".getShape()")
INTEGER = of_class("IntegerAttr", ".getValue().getSExtValue()")
# An object of each class that is no type or attribute.
OBJECTS = {
    "APInt": of_class("IntegerAttr", ".getValue()"),
    "APFloat": of_class("FloatAttr", ".getValue()"),
    "StringRef": of_class("StringAttr", ".getValue()"),
    "AffineMap": of_class("AffineMapAttr", ".getValue()"),
    "ArrayRef": SHAPE,
    "optional": SHAPE._replace(expression=f"std::optional<size_t>({SHAPE.expression}.size())"),
    "VectorType::Builder": Case(
        "VectorType::Builder(cast<VectorType>($_type))", of_class("VectorType").condition
    ),
    "Value": Case("$_op.getOperand(0)", "$_op.getNumOperands()"),
    "ValueRange": Case("$_op.getOperands()"),
    "Operation": Case("$_op"),
    "Builder": Case("$_builder"),
}
ARGUMENTS = {
    "unsigned": ["0u", "1u", "2u", "32u"],
    "size_t": ["0", "1"],
    "bool": ["true", "false"],
    **dict.fromkeys(["int8_t", "int16_t", "int32_t", "uint32_t"], (INTEGER,)),
    "uint64_t": [of_class("IntegerAttr", ".getValue().getZExtValue()"), "uint64_t(7)"],
    "int64_t": ["int64_t(4)", INTEGER, "ShapedType::kDynamic"],
    "float": ["0.1f", "-0.0"],
    "double": ["0.1", "3.0"],
    "StringRef": ['"a"', '""', '"é"'],
    "APInt": [Case("APInt(32, 7)", OBJECTS["APInt"].expression + ".getBitWidth() == 32")],
    "APFloat": [Case("APFloat(0.0)", "cast<FloatAttr>($_self).getType().isF64()")],
    "MLIRContext": ["$_ctxt"],
    "Region": ["$_region"],
    "Value": [OBJECTS["Value"]],
    "Type": ["$_builder.getF32Type()", "$_builder.getI8Type()", of_class("Type")],
    "Attribute": ["$_self"],
    "TypedAttr": [of_class("TypedAttr")],
    "VectorType": [of_class("VectorType")],
    "ShapedType": ["RankedTensorType::get({2}, $_builder.getI64Type())"],
    "TypeRange": ["$_op.getResultTypes()"],
    "IntegerType::SignednessSemantics": [f"mlir::IntegerType::{s}" for s in ("Signed", "Signless")],
    "ArrayRef<int64_t>": ["ArrayRef<int64_t>({3, 5})", SHAPE],
    "std::optional<ArrayRef<int64_t>>": ["{}", "std::nullopt", SHAPE],
    "ArrayRef<bool>": ["{false, true}"],
    "ArrayRef<mlir::Attribute>": ["{$_self, $_self}"],
    **{f"ArrayRef<{t}>": ["{1, -2}", "{}"] for t in ("int8_t", "int16_t", "int32_t")},
    **{f"ArrayRef<{t}>": ["{0.5, -2}"] for t in ("float", "double")},
}
ARGUMENTS["ArrayRef<Attribute>"] = ARGUMENTS.pop("ArrayRef<mlir::Attribute>")
# What upstream asserts in its libraries, where a release build does not check it.
# `{0}` is the object, or a function's first argument.
_HAS_NUMBERS = "{0}.getElementType().isIntOrFloat()"
_KEEPS_RANK = "!isa<VectorType, MemRefType>({0}) || {0}.getRank() == int({1}.size())"
PRECONDITIONS = {
    "getIntOrFloatBitWidth": "{0}.isIntOrFloat()",
    "getElementTypeBitWidth": _HAS_NUMBERS,
    "scaleElementBitwidth": _HAS_NUMBERS,
    "ShapedType.getNumElements": "{0}.hasStaticShape()",
    "getNumDynamicDims": "{0}.hasRank()",
    "ShapedType clone(ArrayRef<int64_t>)": _KEEPS_RANK,
    "ShapedType clone(ArrayRef<int64_t>, Type)": _KEEPS_RANK,
    "getInput": "{1} < {0}.getNumInputs()",
    "FunctionType.getResult": "{1} < {0}.getNumResults()",
    "Operation.getResult": "{1} < {0}.getNumResults()",
    "TupleType.getType": "{1} < {0}.size()",
    "getMemorySpaceAsInt": "!{0}.getMemorySpace() || isa<IntegerAttr>({0}.getMemorySpace())",
    "getValues<APInt>": "isa<DenseIntElementsAttr>({0})",
    "getInt": "{0}.getType().isSignlessIntOrIndex()",
    "convertToFloat": "&{0}.getSemantics() == &APFloat::IEEEsingle()",
    "getIntegerAttr": "{1}.isIntOrIndex()",
    "getFloatAttr": "isa<FloatType>({1})",
    "IntegerAttr::get": "{0}.isIntOrIndex()",
    "FloatAttr::get": "isa<FloatType>({0})",
    "DenseElementsAttr::get": "{1}.size() == 2",
    "APInt": "{0} == 32",
    "VectorType VectorType::get(ArrayRef<int64_t>, Type, ArrayRef<bool>)": "{0}.size() == 2",
}
# A result that cannot be shown is put to use.
USES = {
    "Operation": "{0} == nullptr",
    "TypeID": "{0} == $_builder.getI64IntegerAttr(1).getTypeID()",
    "Builder": "{0}.getI1Type()",
}
TYPE_ID_OF_A_TYPE = "{0} == $_builder.getI1Type().getTypeID()"
# LLVM has classes of these names too.
_AMBIGUOUS = re.compile(r"(?<![\w:])(IntegerType|FunctionType|VectorType|Attribute|Type)\b")


def table_cases(rng):
    for cls, table in [*api.METHODS.items(), (None, api.FUNCTIONS)]:
        owner = [OBJECTS.get(cls) or of_class(cls)] if cls else []
        for declaration, entry in zip(table, entries(table), strict=True):
            choices = [*product(*(ARGUMENTS[type] for type in entry.parameters))]
            for chosen in rng.sample(choices, min(len(choices), 8)):
                given = [each if isinstance(each, Case) else Case(each) for each in chosen]
                yield _call(cls, declaration, entry, owner, given)
    for entry in entries(api.CONSTANTS):
        if entry.result != "IntegerType::SignednessSemantics":  # Those are arguments above.
            yield Case(entry.name, entry=entry.name)


def _call(cls, declaration, entry, owner, given):
    listed = ", ".join(each.expression for each in given)
    text = f"{entry.name}({listed})"
    if owner:
        text = owner[0].expression + (f"[{listed}]" if entry.name == "operator[]" else f".{text}")
    parts = [*owner, *given]
    conditions = [part.condition for part in parts]
    for key in PRECONDITIONS.keys() & {entry.name, f"{cls}.{entry.name}", declaration}:
        conditions.append(PRECONDITIONS[key].format(*(part.expression for part in parts)))
    use = TYPE_ID_OF_A_TYPE if (cls, entry.result) == ("Type", "TypeID") else USES.get(entry.result)
    condition = " && ".join(f"({each})" for each in conditions)
    return Case(use.format(text) if use else text, condition, f"{cls}: {declaration}")


def class_cases():
    """`isa` for each builtin class."""
    only_in_python = r"BF16Type|F\d+Type|DictAttr|Dialect\w+|Unparsed\w+|Location|\w+Loc|\w+Range"
    for cls in dict.fromkeys([*filter(builtin_class, ir.__all__), *api.CLASS_TESTS]):
        if not re.fullmatch(only_in_python, cls):
            yield Case(of_class(cls).condition, entry=f"isa<{cls}>")


def library_cases():
    """The function templates, the conversions of classes, and the statements of lambdas."""
    shape, number = SHAPE.expression, INTEGER.expression
    on_shapes = [
        *(f"is_contained({shape}, {value})" for value in ("4", "-1u", "ShapedType::kDynamic")),
        *(f"{loop}({shape}, [](int8_t n) {{ return n > 2; }})" for loop in ("all_of", "any_of")),
        f"none_of({shape}, [](auto n) {{ return n % 2; }})",
        f"all_equal(map_range({shape}, [](int64_t n) {{ return n / 3; }}))",
        f"llvm::is_sorted({shape})",
        f"llvm::equal({shape}, ArrayRef<int64_t>({{4, 4}}))",
        f"{shape} == ArrayRef<int64_t>({{4}})",
        f"std::adjacent_find({shape}.begin(), {shape}.end()) == std::end({shape})",
        f"llvm::make_range({shape}.begin(), {shape}.end())",
        f"{shape}.size() - 1 > 7",
        f"SmallVector<int64_t>({shape}.size(), 3)",
    ]
    on_numbers = [
        f"is_contained({{1, -1, 128}}, {number})",
        f"is_contained({{1u, -1u}}, int({number}))",
        f"std::max(int64_t(1), {number})",
        f"std::min(unsigned({number}), 9u)",
        f"[&]() -> int8_t {{ uint16_t n = {number}; if (n > 300) return 1; return n; }}()",
        f"(unsigned){number} == std::numeric_limits<unsigned>::max()",
        f"{number} * 0.5 < 1.25f",
        f"float({number}) == 16777217",
        f"int(int16_t({number}) * 1.5)",
        "cast<IntegerAttr>($_self).getValue() == 255",
        "cast<IntegerAttr>($_self).getValue() != -1",
    ]
    yield from (SHAPE._replace(expression=text) for text in on_shapes)
    yield from (INTEGER._replace(expression=text) for text in on_numbers)
    yield of_class("StringAttr", ' == "ab"')
    yield Case("!dyn_cast<StringAttr>($_self)")
    yield of_class("FloatAttr", ".getValueAsDouble() >= 0")
    for cls in ("StringAttr", "ArrayAttr", "TupleType", "DenseI32ArrayAttr"):
        yield of_class(cls, ".size()")
    for cls in ("StringAttr", "ArrayAttr"):
        yield of_class(cls, ".empty()")
    yield of_class("DenseI8ArrayAttr", "[0]")
    yield Case("$_region.empty()")


_LITERALS = ["0", "1", "2", "3", "31", "2u", "7l", "1ul", "0x80000000", "4294967295", "true"]
_TYPES = ["bool", "unsigned", "int", *(f"{u}int{n}_t" for u in ("", "u") for n in (8, 16, 64))]
_OPERATORS = "+ - * / % & | ^ << >> < <= == != && ||".split()  # noqa: SIM905


def arithmetic_cases(rng, count):
    def expression(depth):
        if depth == 0:
            value = f"static_cast<{rng.choice(_TYPES)}>({INTEGER.expression})"
            return value if rng.random() < 0.6 else rng.choice(_LITERALS)
        a, b, c = (expression(rng.randrange(depth)) for _ in range(3))
        forms = [f"({a} {rng.choice(_OPERATORS)} {b})"] * 6
        return rng.choice([*forms, f"({rng.choice('-~!+')}{a})", f"({a} ? {b} : {c})"])

    return [INTEGER._replace(expression=expression(3)) for _ in range(count)]


def in_cpp(text):
    return _AMBIGUOUS.sub(r"mlir::\1", text)


def subjects(rng):
    """Attributes, types among them, with the corners of each class and some seeded numbers."""
    yield from (f"{n} : i64" for n in (0, 1, -1, 7, -3, 255, 2**31, 2**32, 2**63 - 1, -(2**63)))
    for width in (8, 16, 32, 64) * 4:
        yield f"{rng.getrandbits(width)} : {rng.choice(['i', 'ui'])}{width}"
    yield from ("true", "false", "128 : i8", "2147483648 : i32", "7 : i32", "-5 : si8", "3 : index")
    yield from ("16777217 : i64", "3000000000 : ui32", "unit", "@a", "@a::@b", "distinct[0]<>")
    yield from (f"{x} : {t}" for x in ("0.0", "-0.0", "0.1", "-2.5") for t in ("f16", "f32", "f64"))
    yield from (f"0x{bits}000000000000 : f64" for bits in ("7FF0", "FFF0", "7FF8", "FFF8"))
    yield from ('""', '"a"', '"ab"', '"\\C3\\A9a"', '"\\FFa"', '"ab" : i32', "[]", "[1, [2]]", "{}")
    yield from ("{a = 1}", "array<i1: true>", "array<i8>", "array<f32: 1.5>", "array<f64: 0.1>")
    yield from (f"array<i{width}: -1, 2>" for width in (8, 16, 32, 64))
    yield from ("dense<1> : tensor<2x2xi32>", "dense<[1, -2]> : vector<2xi8>", "strided<[1]>")
    yield from ("dense<> : tensor<0xf32>", "dense<[true, false]> : tensor<2xi1>", "#other.a<1>")
    yield from ('dense<"a"> : tensor<1x!other.t>', "sparse<[[0]], [1]> : tensor<2xi32>")
    yield from (f"affine_map<(i, j){map}>" for map in (" -> (i, j)", " -> (j, i)", "[s] -> (j)"))
    yield "affine_set<(i) : (i >= 0)>"
    yield from ("i1", "i32", "si32", "ui32", "i2", "index", "none", "complex<f32>", "!other.t")
    yield from ("f16", "bf16", "tf32", "f32", "f64", "f80", "f128", "f8E5M2", "f8E4M3FN")
    yield from ("tuple<>", "tuple<i1, f32>", "() -> ()", "(i1, i8) -> f32", "tensor<*xf32>")
    yield from ("vector<f32>", "vector<2xsi8>", "vector<2x[4]xf16>", "vector<[4]xbf16>")
    yield from ("vector<4xindex>", "vector<2x2xf64>", "tensor<i8>", "tensor<4xf32>")
    yield from ("tensor<4x4xi8>", 'tensor<?x3xf32, "e">', "tensor<0x9x2xi1>", "memref<*xf32, 1>")
    yield from ("memref<2x?xf32, strided<[2, 1]>, 3>", "memref<4xi8>", 'memref<4xi8, "space">')
    yield "memref<4x4xf32, affine_map<(i, j) -> (i floordiv 2, j)>>"


def holder(subject, rng):
    """One line with an op that has `subject`, and some operands, results and blocks."""
    operands, results, blocks = (rng.randrange(3) for _ in range(3))
    uses = ", ".join(f"%v#{i}" for i in range(operands))
    inputs, outputs = (", ".join(["vector<2xi8>", "f32"][:count]) for count in (operands, results))
    body = " ".join(f'^b{i}: "other.end"() : () -> ()' for i in range(blocks))
    return (
        '%v:2 = "other.make"() : () -> (vector<2xi8>, f32) '
        f'"other.op"({uses}) ({{{body}}}) {{subject = {subject}}} : ({inputs}) -> ({outputs})'
    )
