"""The trait list of an op, attribute or type to the model."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import get_args

from tdconv.ir.core.traits import NativeTraitName
from tdconv.ods import model
from tdconv.ods.read.constraints import ConstraintReader
from tdconv.ods.read.fields import (
    children,
    clean,
    cpp_name,
    dag_arguments,
    location,
    own_name,
    text,
)
from tdconv.ods.read.origin import Origin
from tdconv.tablegen import Record, Records

_KINDS = ("NativeTrait", "PredTrait", "GenInternalTrait", "StructuralOpTrait")
_KNOWN_OP_TRAITS = frozenset(get_args(NativeTraitName))
# Those among them whose checks `tdconv.ir` lacks.
_CHECKED_IN_CPP = ("AtMostOneChildOf", "DistinctObjectsTrait")


def flatten_traits(record: Record) -> list[Record]:
    """The traits of `record`, with lists opened and base interfaces added, once each."""
    found: dict[Record, None] = {}
    pending = children(record, "traits")[::-1]
    while pending:
        trait = pending.pop()
        if trait not in found:
            found[trait] = None
            inner = "traits" if trait.isa("TraitList") else "baseInterfaces"
            pending += children(trait, inner)[::-1]
    return [trait for trait in found if not trait.isa("TraitList")]


def read_traits(records: list[Record]) -> tuple[model.Trait, ...]:
    spelled = [text(record, "trait") for record in records]
    return tuple(dict.fromkeys(map(_trait, filter(None, spelled))))


@cache
def _trait(spelled: str) -> model.Trait:
    name, _, parameters = spelled.removesuffix("::Trait").removesuffix("::Impl").partition("<")
    arguments = parameters.rpartition(">")[0].split(",") if parameters else []
    return model.Trait(name.rpartition("::")[2], tuple(map(cpp_name, arguments)))


def interfaces_with_verifiers(records: Records) -> frozenset[str]:
    """By name, since `DeclareOpInterfaceMethods` does not copy the verifier of its interface."""
    verifying = [each for each in records.derived_from("OpInterface") if text(each, "verify")]
    # The symbol table calls the verifier of the last one.
    return frozenset([*(trait.name for trait in read_traits(verifying)), "SymbolUserOpInterface"])


def verifying_traits(records: list[Record], interfaces: frozenset[str]) -> tuple[str, ...]:
    """The `interfaces` among `records`, and the traits whose C++ no definition shows."""
    names = []
    for record in records:
        for trait in read_traits([record]):
            if record.isa("InterfaceTrait"):
                verifies = trait.name in interfaces
            else:
                verifies = record.isa("NativeTrait") and trait.name not in _KNOWN_OP_TRAITS
                verifies = verifies or trait.name in _CHECKED_IN_CPP
            names += [trait.name] if verifies else []
    return tuple(dict.fromkeys(names))


def read_effects(records: list[Record]) -> tuple[str, ...]:
    """The names of the side effects among `records`, such as `Read` and `Write`."""
    names = (text(r, "effect").rpartition("::")[2] for r in records if r.isa("SideEffect"))
    return tuple(dict.fromkeys(names))


def qualified_effects(op: Record, traits: list[Record]) -> tuple[str, ...]:
    """In words, each effect that is not simply on part of the default resource."""
    values = (value for field in ("arguments", "results") for _, value in dag_arguments(op, field))
    effects = [each for trait in traits for each in children(trait, "effects")]
    effects += (e for v in values if isinstance(v, Record) for e in children(v, "decorators"))
    found = []
    for effect in (each for each in effects if each.isa("SideEffect")):
        resource = text(effect, "resource").rpartition("::")[2]
        words = [f"on {resource}"] * (resource != "DefaultResource")
        words += [f"at stage {effect.get('stage')}"] * bool(effect.get("stage"))
        words += ["in full"] * bool(effect.get("effectOnFullRegion"))
        found += [" ".join([*read_effects([effect]), *words])] if words else []
    return tuple(sorted(set(found)))


def read_rules(
    records: list[Record], constraints: ConstraintReader
) -> Iterator[model.Condition | model.SameTypes | model.DerivedType]:
    for record in records:
        if not record.isa("PredTrait"):
            continue
        summary, predicate = text(record, "summary"), constraints.predicate(record)
        if record.isa("AllTypesMatch"):
            names = tuple(map(clean, record["values"]))
            yield model.SameTypes(summary=summary, predicate=predicate, names=names)
        elif derived := _derived_type(record):
            source, target, transformer = derived
            yield model.DerivedType(
                summary=summary,
                predicate=predicate,
                source=source,
                target=target,
                transformer=re.sub(r";\s*$", "", transformer).strip(),
            )
        else:
            yield model.Condition(summary=summary, predicate=predicate)


def _derived_type(record: Record) -> tuple[str, str, str] | None:
    if record.isa("TypesMatchWith"):
        return text(record, "lhs"), text(record, "rhs"), text(record, "transformer")
    if record.isa("ShapedTypeMatchesElementCountAndTypes"):
        shaped = "::llvm::cast<::mlir::ShapedType>($_self)"
        repeated = f"::llvm::SmallVector({shaped}.getNumElements(), {shaped}.getElementType())"
        return text(record, "shaped"), text(record, "elements"), repeated
    return None


def unknown_traits(owner: Record, origin: Origin) -> tuple[model.Unknown, ...]:
    """The traits of which we cannot tell what they ask of `owner`.

    One in a dialect's own namespace or in a user's file is that dialect's C++, like a verifier, and
    is no surprise.
    """
    found = []
    for record in flatten_traits(owner):
        if record.isa("NativeTrait"):
            spelled = "" if record.isa("InterfaceTrait") else text(record, "trait")
            if spelled and (name := _trait(spelled).name) not in _KNOWN_OP_TRAITS:
                is_upstreams = cpp_name(text(record, "cppNamespace")) == "mlir::OpTrait"
                if is_upstreams and "::" not in spelled.partition("<")[0]:
                    found += [] if origin.is_users(location(record).file) else [name]
        elif not any(map(record.isa, _KINDS)):
            found.append(own_name(record) or record.superclasses[-1])
    return tuple(model.Unknown(location(owner), f"unknown trait '{name}'") for name in found)
