"""Op records to the model."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from tdconv.ods import model
from tdconv.ods.format.check_op import check_op_format
from tdconv.ods.format.check_version import check_for_version
from tdconv.ods.format.hazards import find_hazards
from tdconv.ods.locations import error_at
from tdconv.ods.model import formats as f
from tdconv.ods.model.ops import PropertiesSyntax
from tdconv.ods.read import fields
from tdconv.ods.read.constraints import ConstraintReader, layers
from tdconv.ods.read.enums import read_enum
from tdconv.ods.read.fields import code, flag, text
from tdconv.ods.read.formats import read_format
from tdconv.ods.read.origin import Origin
from tdconv.ods.read.properties import read_property
from tdconv.ods.read.traits import (
    flatten_traits,
    interfaces_with_verifiers,
    qualified_effects,
    read_effects,
    read_rules,
    read_traits,
    unknown_traits,
    verifying_traits,
)
from tdconv.tablegen import Record, Records

_INTRINSIC = re.compile(r"\bIntrinsic::(?!ID\b|not_intrinsic\b)(\w+)\b(?!\s*\()")
_DEFAULT_DIALECT = re.compile(r"getDefaultDialect\(\)\s*\{\s*return\b\s*([^;]*?)\s*;")
_NAMESPACE_OF = re.compile(r"[\w:]*?(\w+)::getDialectNamespace\(\)")
_TOKEN = "mlir::TokenType"
_ANY_TYPE = model.TypeConstraint(
    name=None, summary="any type", predicate=model.ALWAYS, cpp_type="mlir::Type"
)
_ANY_ATTRIBUTE = model.AttributeConstraint(
    name=None,
    summary="any attribute",
    predicate=model.ALWAYS,
    base_name="AnyAttr",
    storage_type="mlir::Attribute",
    return_type="mlir::Attribute",
)


class OpReader:
    """Reads the ops of one dialect."""

    def __init__(
        self, dialect: str, constraints: ConstraintReader, origin: Origin, records: Records
    ) -> None:
        self._dialect = dialect
        self._constraints = constraints
        self._sees_inference = "InferTypeOpInterface" in records.defs
        self._verifying_interfaces = interfaces_with_verifiers(records)
        self._origin = origin
        self._dialect_classes = {
            each.name.replace("_", ""): text(each, "name")
            for each in records.derived_from("Dialect")
        }
        self._enums: dict[str, model.Enum] = {}
        self._unknown: list[model.Unknown] = []

    def loosened(self, records: Sequence[Record], ops: list[model.Op]) -> list[model.Op]:
        """`ops` without strict properties, if that is all that some of their formats fail on.

        Projects pin LLVM between releases, and may be from before strictness became the default.
        """
        if not any(op.strict_properties and op.format and op.format.errors for op in ops):
            return ops
        loose = [self.read(record, may_be_strict=False) for record in records]
        for index, (was, now) in enumerate(zip(ops, loose, strict=True)):
            if was.format and was.format.errors and now.format and not now.format.errors:
                loose[index] = replace(now, fault_if_strict=was.format.errors[0])
        return loose if any(op.fault_if_strict for op in loose) else ops

    def read(self, record: Record, *, may_be_strict: bool = True) -> model.Op:
        self._unknown = [*unknown_traits(record, self._origin)]
        op = self._with_known_lengths(self.without_format(record))
        is_strict = may_be_strict and op.strict_properties
        op = replace(op, unknown=tuple(self._unknown), strict_properties=is_strict)
        _check_fields(op)
        format_ = read_format(record, self._origin, partial(self._check_format, op))
        if format_ is None or format_.errors:
            return replace(op, format=format_)
        hazards = find_hazards(op, format_.elements, self._used_enums(), self._origin.mlir_major)
        format_ = replace(format_, hazards=hazards)
        return replace(op, format=format_, mixed_lists=tuple(_mixed_lists(op, format_)))

    def _check_format(self, op: model.Op, elements: tuple[f.Element, ...]) -> None:
        check_op_format(op, elements, self._used_enums())
        # A snapshot of main may be from before or after any change, and its own files fit it.
        if self._origin.is_users(op.location.file):
            check_for_version(op, elements, self._origin.mlir_major)

    def _note_unknown(self, location: model.Location, message: str) -> None:
        self._unknown.append(self._origin.unknown(location, message))

    def _with_known_lengths(self, op: model.Op) -> model.Op:
        """If no trait that we know says how values are shared out, they become one list."""
        for kind, values in (("Operand", op.operands), ("Result", op.results)):
            traits = f"AttrSized{kind}Segments", f"SameVariadic{kind}Size"
            varying = [value for value in values if value.arity != "single"]
            if len(varying) < 2 or any(map(op.has_trait, traits)):
                continue
            message = f"'{op.name}' has several {kind.lower()}s of varying length, and needs "
            self._note_unknown(varying[1].location, message + " or ".join(traits))
            whole = replace(values[0], constraint=_ANY_TYPE, arity="variadic")
            if isinstance(whole, model.Result):
                op = replace(op, results=(whole,), rules=())
            else:
                others = (each for each in op.arguments if not isinstance(each, model.Operand))
                op = replace(
                    op, arguments=(replace(whole, sizes_attribute=None), *others), rules=()
                )
        return op

    def _used_enums(self) -> dict[str, model.Enum]:
        for record in list(self._constraints.enums)[len(self._enums) :]:
            enum = read_enum(record)
            self._enums[enum.cpp_name] = enum
        return self._enums

    def _default_dialect(self, record: Record, cpp: str) -> str | None:
        returned = _DEFAULT_DIALECT.search(cpp)
        if returned is None:
            return None
        if literal := re.fullmatch(r'"(\w*)"', returned[1]):
            return literal[1]
        if (called := _NAMESPACE_OF.fullmatch(returned[1])) and called[1] in self._dialect_classes:
            return self._dialect_classes[called[1]]
        message = f"cannot tell its default dialect from `{returned[1]}`"
        self._unknown.append(model.Unknown(fields.location(record), message))
        return None

    def without_format(self, record: Record) -> model.Op:
        traits, dialect = flatten_traits(record), fields.child(record, "opDialect")
        entries = list(_entries(record, "arguments", "operand"))
        declarations = text(record, "extraClassDeclaration")
        definitions = text(record, "extraClassDefinition")
        native = read_traits(traits)
        # Without the interface, nothing would call the method.
        is_asked = any(trait.name == "OpAsmOpInterface" for trait in native)
        op = model.Op(
            name=".".join(filter(None, [self._dialect, text(record, "opName")])),
            record=fields.clean(record.name),
            cpp_name=fields.cpp_name(text(record, "cppNamespace"), class_name_of(record)),
            location=fields.location(record),
            summary=text(record, "summary"),
            description=text(record, "description"),
            description_location=fields.field_location(record, "description"),
            arguments=tuple(self._argument(*e) for e in entries if not e[0].isa("DerivedAttr")),
            results=tuple(self._result(*e) for e in _entries(record, "results", "result")),
            regions=tuple(self._region(*e) for e in _entries(record, "regions", "region")),
            successors=tuple(_successor(*e) for e in _entries(record, "successors", "successor")),
            derived_attributes=tuple(e[1]["name"] for e in entries if e[0].isa("DerivedAttr")),
            traits=native,
            rules=(*read_rules(traits, self._constraints), *self._successor_rules(record)),
            effects=read_effects([e for t in traits for e in fields.children(t, "effects")]),
            declares_no_effects=any(
                t.isa("MemoryEffects") and not t.get("effects") for t in traits
            ),
            qualified_effects=qualified_effects(record, traits),
            default_dialect=self._default_dialect(record, declarations + definitions)
            if is_asked
            else None,
            has_cpp_syntax=flag(record, "hasCustomAssemblyFormat"),
            verifying_traits=verifying_traits(traits, self._verifying_interfaces),
            has_cpp_verifier=flag(record, "hasVerifier") or flag(record, "hasRegionVerifier"),
            tablegen_class=record.superclasses[-1],
            has_folder=flag(record, "hasFolder"),
            sees_type_inference=self._sees_inference,
            skips_default_builders=flag(record, "skipDefaultBuilders"),
            cpp_builders=tuple(map(_cpp_builder, fields.children(record, "builders"))),
            cpp_declarations=declarations,
            cpp_definitions=definitions,
            llvm_builder=text(record, "llvmBuilder") if "llvmBuilder" in record else None,
            llvm_intrinsics=tuple(dict.fromkeys(_INTRINSIC.findall(text(record, "llvmBuilder")))),
            properties_syntax=_properties_syntax(record),
            strict_properties=bool(
                dialect and flag(dialect, "useStrictPropertiesInAssemblyFormat")
            ),
        )
        return _with_implied_traits(op, entries)

    def _successor_rules(self, op: Record) -> Iterator[model.Condition]:
        for record, common, _ in _entries(op, "successors", "successor"):
            if not fields.child(record, "predicate"):
                continue
            name, is_list = common["name"], record.isa("VariadicSuccessor")
            block = "successor" if is_list else f"${name}"
            predicate = self._constraints.predicate(record, about=block)
            if is_list:
                each = f"::llvm::all_of(${name}, [&](::mlir::Block *successor) {{ return "
                predicate = model.Wrapped(each, predicate, "; })")
            summary = f"successor '{name}' is {text(record, 'summary')}"
            yield model.Condition(summary=summary, predicate=predicate)

    def _argument(
        self, record: Record, common: dict[str, Any], effects: tuple[str, ...]
    ) -> model.Argument:
        if record.isa("TypeConstraint"):
            return model.Operand(
                **common,
                constraint=self._constraints.type(record),
                arity=_arity(record),
                sizes_attribute=code(record, "segmentAttrName"),
                effects=effects,
            )
        if not (record.isa("Attr") or record.isa("Property")):
            message = "an argument must be a type constraint, an attribute or a property"
            self._note_unknown(common["location"], f"{message}, not {_kind_of(record)}")
            # Whatever it is, the generic form holds it among the properties.
            return model.Attribute(**common, constraint=_ANY_ATTRIBUTE, optional=True)
        if not common["named"]:
            raise error_at(common["location"], "an attribute or property must have a name")
        default = code(record, "defaultValue")
        if record.isa("Property"):
            constraint = read_property(record, self._constraints)
            return model.Property(**common, constraint=constraint, default=default)
        attribute = model.Attribute(
            **common,
            constraint=self._constraints.attribute(record),
            optional=flag(record, "isOptional"),
        )
        # A unit attribute's "false" says that it is absent, and is no value.
        if attribute.is_unit:
            return replace(attribute, optional=True)
        return replace(attribute, default=default)

    def _result(
        self, record: Record, common: dict[str, Any], effects: tuple[str, ...]
    ) -> model.Result:
        if not record.isa("TypeConstraint") or record.isa("VariadicOfVariadic"):
            self._note_unknown(
                common["location"], "a result must be a type constraint, and not nested"
            )
            return model.Result(**common, constraint=_ANY_TYPE, arity="variadic")
        constraint = self._constraints.type(record)
        return model.Result(**common, constraint=constraint, arity=_arity(record), effects=effects)

    def _region(self, record: Record, common: dict[str, Any], _: tuple[str, ...]) -> model.Region:
        if not record.isa("RegionConstraint"):
            self._note_unknown(common["location"], "expected a region constraint")
        arity: model.Arity = "variadic" if record.isa("VariadicRegion") else "single"
        return model.Region(**common, constraint=self._constraints.plain(record), arity=arity)


_Entry = tuple[Record, dict[str, Any], tuple[str, ...]]


def class_name_of(op: Record) -> str:
    """`Dialect_FooOp` is the class `FooOp`; a name with no prefix is kept whole."""
    prefix, _, rest = op.name.partition("_")
    return fields.clean(rest if prefix and rest else op.name)


def _entries(op: Record, field: str, noun: str) -> Iterator[_Entry]:
    """For each item of a dag: its constraint, what every `Field` has, and its effects."""
    arguments = fields.dag_arguments(op, field)
    taken = {name for name, _ in arguments}
    for index, (name, value) in enumerate(arguments):
        location = fields.argument_location(op, field, index)
        if not isinstance(value, Record):
            raise error_at(location, f"each item of '{field}' must be a constraint")
        made_up = noun if len(arguments) == 1 and noun == "result" else f"{noun}{index}"
        while made_up in taken:
            made_up += "_"
        common = {"name": name or made_up, "named": name is not None, "location": location}
        if value.isa("OpVariable"):
            common["summary"] = text(value, "summary")
            effects = read_effects(fields.children(value, "decorators"))
            *_, constraint = layers(value, "constraint")
            yield constraint, common, effects
        else:
            yield value, common, ()


def _properties_syntax(op: Record) -> PropertiesSyntax:
    # This field came with the keyed form, to turn it off.
    if "hasCustomPropertiesPrinter" not in op:
        return "dictionary"
    return "cpp" if flag(op, "hasCustomPropertiesPrinter") else "keyed"


def _kind_of(record: Record) -> str:
    return f"'{fields.own_name(record) or record.superclasses[-1]}'"


def _arity(record: Record) -> model.Arity:
    if record.isa("VariadicOfVariadic"):
        return "nested"
    return (
        "variadic" if record.isa("Variadic") else "optional" if record.isa("Optional") else "single"
    )


def _successor(record: Record, common: dict[str, Any], _: tuple[str, ...]) -> model.Successor:
    if not record.isa("SuccessorConstraint"):
        raise error_at(common["location"], "expected a successor constraint")
    return model.Successor(
        **common, arity="variadic" if record.isa("VariadicSuccessor") else "single"
    )


def _with_implied_traits(op: model.Op, entries: list[_Entry]) -> model.Op:
    """mlir-tblgen gives an op these traits for what its arguments and results are."""
    implied = {
        "MemoryEffectOpInterface": any(effects for _, _, effects in entries),
        "TokenConsumerTrait": any(each.constraint.cpp_type == _TOKEN for each in op.operands),
        "TokenProducerTrait": any(each.constraint.cpp_type == _TOKEN for each in op.results),
    }
    added = (model.Trait(name) for name, holds in implied.items() if holds)
    return replace(op, traits=(*op.traits, *(each for each in added if each not in op.traits)))


def _cpp_builder(record: Record) -> model.CppBuilder:
    values = [value for _, value in fields.dag_arguments(record, "dagParams")]
    types = (text(v, "type") if isinstance(v, Record) else fields.clean(v) for v in values)
    return model.CppBuilder(tuple(types), text(record, "body"))


def _mixed_lists(op: model.Op, format_: model.Format) -> Iterator[model.MixedList]:
    for element in f.walk(format_.elements):
        match element:
            case f.Custom(
                name="DynamicIndexList", arguments=(f.Variable() as a, f.Variable() as b, *_)
            ):
                dynamic, static = op.field(a.name), op.field(b.name)
                if (
                    isinstance(dynamic, model.Operand)
                    and dynamic.arity == "variadic"
                    and isinstance(static, model.Attribute)
                    and static.constraint.storage_type == "mlir::DenseI64ArrayAttr"
                ):
                    yield model.MixedList(a.name, b.name)


def _check_fields(op: model.Op) -> None:
    seen: set[str] = set()
    for field in op.fields:
        if field.named and field.name in seen:
            raise error_at(field.location, f"'{op.name}' has two fields named '{field.name}'")
        if field.named:
            seen.add(field.name)
    for operand in op.operands:
        sizes = operand.sizes_attribute
        if sizes and not isinstance(op.field(sizes), model.Attribute):
            raise error_at(
                operand.location, f"'{op.name}' has no attribute '{sizes}' for the sizes"
            )
    for blocks in (op.regions, op.successors):
        for early in blocks[:-1]:
            if early.arity != "single":
                raise error_at(early.location, "only the last region or successor can be variadic")
