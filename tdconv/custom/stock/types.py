"""The stock directives for types, and for operands that are written with theirs."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tdconv import ir
from tdconv.custom import directive, macro
from tdconv.custom.stock.fields import fields_of
from tdconv.ir import opdef

#: The types of a single, an optional or a variadic part.
_Types = ir.Type | list[ir.Type] | None

macro("ins", "$values", "(`ins` `(` $values^ `:` type($values) `)`)?")
macro("outs", "$values", "(`outs` `(` $values^ `:` type($values) `)`)?")
macro("arrow_types", "$results", "custom<ArrowTypes>(type($results))")
macro("result_list", "$results", "custom<ResultList>(type($results))")
macro("common_type", "$values", "custom<CommonType>(type($values))")
macro("default_type", "$value, $type", "custom<DefaultType>(type($value), $type)")
macro("same_type", "$value, $source", "custom<SameType>(type($value), ref(type($source)))")
macro("element_type", "$value, $shaped", "custom<ElementType>(type($value), ref(type($shaped)))")
macro(
    "attribute_type", "$value, $attribute", "custom<AttributeType>(type($value), ref($attribute))"
)
macro("inner_type", "$value, $source", "custom<InnerType>(type($value), ref(type($source)))")
macro("own_type", "$value", "custom<OwnType>(type($value))")
macro("fixed_type", "$value, $type", "custom<FixedType>(type($value), $type)")


@macro("type_or_function")
def _type_or_function(*values: str) -> str:
    """The last value is the result or results. Each may be given as `$x` or as `type($x)`."""
    bare = [re.sub(r"^type\((.*)\)$", r"\1", value) for value in values]
    names = " ".join(value.lstrip("$") for value in bare)
    return f'custom<TypeOrFunction>("{names}", {", ".join(f"type({value})" for value in bare)})'


@directive("OwnType", "single type")
class _OwnType:
    """Any type. One of the op's own dialect is written without `!dialect.`."""

    @staticmethod
    def parse(p: ir.Parser) -> ir.Type:
        from tdconv.ir.parsing.dialect_syntax import parse_unprefixed_type

        cls = p.op_class
        is_own = cls is not None and p.token in cls.DIALECT.types
        return parse_unprefixed_type(p, cls.DIALECT) if cls and is_own else p.parse_type()

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, type: ir.Type) -> None:
        text = p._text(type)
        is_taken = text.partition("<")[0] in op.DIALECT.types
        p.require(not is_taken, "a builtin type would be read as the dialect's own")
        p.write(text.removeprefix(f"!{op.DIALECT.name}."))


@directive("ArrowTypes", "type")
class _ArrowTypes:
    """` -> type` or ` -> (types)`, or nothing for no types."""

    STARTS = ("->", "")

    @staticmethod
    def parse(p: ir.Parser) -> list[ir.Type]:
        return p.parse_optional_arrow_type_list()

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, types: _Types) -> None:
        p.print_optional_arrow_type_list(opdef.as_list(types))
        if not types:
            p.not_followed_by("->")


@directive("ResultList", "type")
class _ResultList(_ArrowTypes):
    """Like `ArrowTypes`, but prints parentheses even around one type."""

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, types: _Types) -> None:
        if types:
            p.write(" -> (")
            p.print_type_list(opdef.as_list(types))
            p.write(")")
        else:
            p.not_followed_by("->")


@directive("CommonType", "type")
class _CommonType:
    """One type, which each of the operands has."""

    STARTS = (ir.Start.TYPE,)

    @staticmethod
    def parse(p: ir.Parser) -> ir.Type:
        return p.parse_type()

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, types: Sequence[ir.Type]) -> None:
        p.require(len(set(types)) == 1, "its operands have no common type")
        p.print_type_list(types[:1])


@directive("DefaultType", "type, string, string")
@directive("DefaultType", "type, string")
class _DefaultType:
    """` : type`, or nothing for the default one."""

    STARTS = (":", "")

    @staticmethod
    def parse(p: ir.Parser, default: str, colon: str = "") -> ir.Type:
        return p.parse_type() if p.accept(":") else p.dialects.parse_type(default)

    @staticmethod
    def print(
        p: ir.Printer, op: ir.Operation, type: ir.Type, default: str, colon: str = " : "
    ) -> None:
        if str(type) == default:
            p.not_followed_by(":")
        else:
            p.write(colon)
            p.print_type(type)


@directive("FixedType", "type, string")
class _FixedType:
    """No text. The value, or each of the values, has this type."""

    STARTS = ("",)

    @staticmethod
    def parse(p: ir.Parser, type: str) -> ir.Type:
        return p.dialects.parse_type(type)

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, types: _Types, fixed: str) -> None:
        p.require({*map(str, opdef.as_list(types))} <= {fixed}, "its types would change")


@directive("SameType", "type, ref(type)")
class _SameType:
    """No text. The types are those of another value or list, which were read before."""

    STARTS = ("",)

    @staticmethod
    def parse(p: ir.Parser, source: _Types) -> _Types:
        return source

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, types: _Types, source: _Types) -> None:
        is_one_for_all = isinstance(source, ir.Type) and set(opdef.as_list(types)) <= {source}
        p.require(is_one_for_all or types == source, "its types would change")


@directive("ElementType", "type, ref(type)")
class _ElementType:
    STARTS = ("",)

    @staticmethod
    def parse(p: ir.Parser, shaped: ir.Type) -> ir.Type:
        return ir.element_type_or_self(shaped)

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, type: ir.Type, shaped: ir.Type) -> None:
        p.require(type is ir.element_type_or_self(shaped), "its types would change")


@directive("InnerType", "type, ref(type)")
class _InnerType:
    STARTS = ("",)

    @staticmethod
    def parse(p: ir.Parser, outer: ir.Type) -> ir.Type:
        return opdef.one_type(opdef.derive(opdef.inner_type, outer))

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, types: _Types, outer: ir.Type) -> None:
        p.require(opdef.as_list(types) == [opdef.inner_type(outer)], "its types would change")


@directive("AttributeType", "type, ref(attribute)")
class _AttributeType:
    STARTS = ("",)

    @staticmethod
    def parse(p: ir.Parser, attribute: ir.Attribute) -> ir.Type:
        return opdef.one_type(opdef.api.type_of(attribute))

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, type: ir.Type, attribute: ir.Attribute) -> None:
        p.require(type is opdef.api.type_of(attribute), "its types would change")


@directive("TypeOrFunction")
class _TypeOrFunction:
    """One type that all the operands and results have, or else `(operands) -> results`."""

    STARTS = (ir.Start.TYPE,)

    @staticmethod
    def parse(p: ir.Parser, names: str) -> list[_Types]:
        fields = map(fields_of(p).get, names.split())
        *inputs, output = (isinstance(field, opdef.Operand | opdef.Result) for field in fields)
        at, type = p.position, p.parse_type()
        if not isinstance(type, ir.FunctionType):
            return [*[type] * len(inputs), type if output else [type] * (p.num_results or 1)]
        if (all(inputs) and len(type.inputs) != len(inputs)) or (output and len(type.results) != 1):
            raise p.error("the function type has the wrong number of operands or results", at)
        operands: Sequence[_Types] = type.inputs if all(inputs) else [list(type.inputs)]
        return [*operands, type.results[0] if output else list(type.results)]

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, names: str, *types: _Types) -> None:
        inputs, outputs = opdef.flatten(types[:-1]), opdef.as_list(types[-1])
        is_one = len({*inputs, *outputs}) == 1 and len(outputs) == 1
        if is_one and not isinstance(outputs[0], ir.FunctionType):
            p.print_type(outputs[0])
        else:
            p.print_functional_type(inputs, outputs)
