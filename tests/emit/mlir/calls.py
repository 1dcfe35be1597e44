"""Builder calls for every op of a dialect, derived from its model, for `make_calls.py`."""

import re

from tdconv.emit.mlir.enums import enum_classes
from tdconv.emit.mlir.layout import lay_out
from tdconv.ods import model

_PLAIN_VALUES = (
    (r"BoolAttr", True),
    (r"(S?I|UI)(8|16|32|64)Attr|IndexAttr", 3),
    (r"F(32|64)Attr", 1.5),
    (r"StrAttr|SymbolNameAttr|FlatSymbolRefAttr", "name"),
    (r"(Dense)?I(32|64)ArrayAttr", [1, 2]),
)
# The bindings drop an attribute of the wrong class without a word.
_ATTRIBUTES = {
    "ArrayAttr": "[]",
    "Attribute": "[4]",
    "BoolAttr": "true",
    "DenseI32ArrayAttr": "array<i32: 1, 1>",
    "DenseI64ArrayAttr": "array<i64: 5>",
    "FloatAttr": "2.5 : f32",
    "IntegerAttr": "7 : i32",
    "StringAttr": '"text"',
    "TypeAttr": "f16",
    "TypedAttr": "7 : i16",
    "ConstantRangeAttr": "#llvm.constant_range<i32, 0, 8>",
    "LdStMatrixShapeAttr": "#nvvm.ld_st_matrix_shape<m = 8, n = 8>",
    "MMAShapeAttr": "#nvvm.shape<m = 16, n = 8, k = 4>",
}


def _type(field, index):
    """A type that differs from its neighbours', so that a change of order shows."""
    is_memref = "MemRef" in getattr(getattr(field, "constraint", None), "cpp_type", "")
    return f"{'memref' if is_memref else 'vector'}<{index + 1}xi32>"


def _attribute(constraint, dialect, variant):
    if name := enum_classes(dialect).get(constraint.enum):
        cases = [case.value for case in dialect.enum(constraint.enum).cases if case.value < 2**31]
        return ["case", name, cases[-1 if variant else 0]]
    # Upstream converts plain values only for some names of constraints.
    for pattern, plain in _PLAIN_VALUES if len(constraint.record_names) == 1 else ():
        if re.fullmatch(pattern, constraint.record_names[0]):
            return ["plain", plain]
    return ["attribute", _ATTRIBUTES[constraint.storage_type.rpartition("::")[2]]]


def _argument(field, index, dialect, full):
    if isinstance(field, model.Attribute):
        return ["plain", True] if field.is_unit else _attribute(field.constraint, dialect, full)
    if isinstance(field, model.Region):
        return ["plain", 2]
    if isinstance(field, model.Property):
        return ["plain", None]
    one = {
        model.Operand: ["operand", _type(field, index), False],
        model.Result: ["type", _type(field, index)],
        model.Successor: ["block", None],
    }[type(field)]
    if field.arity in ("variadic", "nested"):
        return ["list", *[one] * (2 if full else 0)]
    if field.arity == "optional" and not full:
        return ["plain", None]
    # Past the first operand, whose type upstream may read, an op can stand for its result.
    return [*one[:2], True] if one[0] == "operand" and full and index else one


def calls_for(dialect, major):
    """For each op, its class with only what is required, and its builder with everything."""
    for layout in lay_out(dialect.ops, major):
        op = layout.op
        readable = [f for f in op.fields if f.named and not isinstance(f, model.Property)]
        for full in (False, True):
            given = [s for s in layout.slots if s.field and (full or not s.is_keyword)]
            specs = {s: _argument(s.field, i, dialect, full) for i, s in enumerate(given)}
            yield {
                "op": op.name,
                "dialect": dialect.name,
                "module": f"_{dialect.name}_ops_gen",
                "class": layout.class_name,
                "function": layout.builder_name if full else layout.class_name,
                "positional": [spec for slot, spec in specs.items() if not slot.is_keyword],
                "keywords": {s.snake_name: spec for s, spec in specs.items() if s.is_keyword},
                "accessors": [
                    layout.names[field.name]
                    for field in readable
                    if not isinstance(field, model.Successor)
                ],
            }
