"""The Python name of everything in a dialect. Generated signatures rest on these rules."""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterable
from functools import cache, lru_cache

from tdconv.ods import model

_EVERYWHERE = frozenset([*keyword.kwlist, "ir", "opdef", "super", "self", "cls"])

# What an op is and does whatever its definition, and the keywords that all builders take.
RESERVED_IN_OPS = _EVERYWHERE | {
    *("attributes", "block", "block_argument_names", "block_names", "clone", "detach_from_parent"),
    *("dialects", "erase", "from_state", "get_asm", "infer_result_types", "is_graph_region", "loc"),
    *("missing_syntax", "move_after", "move_before", "name", "op_error", "operands", "parent"),
    *("parse_custom", "populate_defaults", "print_custom", "properties", "regions", "result"),
    *("result_names", "results", "set_operand", "successors", "verify", "verify_custom"),
    *("verify_definition", "verify_regions", "verify_rules", "walk", "has_trait"),
    "get_effects",
    *("ip", "result_type", "result_types"),
}
RESERVED_IN_DEFINITIONS = _EVERYWHERE | {
    *("alias", "complete", "get", "intern", "parameters", "parse", "parse_custom", "print_custom"),
    *("sub_elements", "uninterned", "verify_custom", "verify_definition"),
}
_RESERVED_IN_ENUMS = frozenset(
    [
        *keyword.kwlist,
        *("as_integer_ratio", "bit_count", "bit_length", "conjugate", "denominator", "from_bytes"),
        *("imag", "is_integer", "mro", "name", "numerator", "real", "to_bytes", "value"),
    ]
)
# Upstream's bindings also keep their builders from hiding the last three.
_RESERVED_IN_MODULES = _EVERYWHERE | {
    *("DIALECT", "DIALECTS", "TYPE_CHECKING", "annotations", "callable", "issubclass", "type"),
}
_RESERVED_IN_PACKAGES = frozenset(
    [
        *keyword.kwlist,
        "DIALECTS",
        "annotations",
        "ir",
        "opdef",
        "parse",
        "parse_attribute",
        "parse_type",
    ]
)


@cache
def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


@cache
def identifier(name: str) -> str:
    """`name` in letters, digits and underscores. Leading underscores, which hide, go last."""
    word = re.sub(r"\W", "_", name, flags=re.ASCII)
    core = word.lstrip("_")
    word = core + "_" * (len(word) - len(core)) if core else "unnamed"
    return "_" + word.rstrip("_") if word[0].isdigit() else word


def module_name(dialect: str) -> str:
    name = identifier(dialect)
    return name + "_dialect" if name in _RESERVED_IN_PACKAGES else name


class NamePool:
    """Hands out names, adding underscores to one that is taken."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.taken = set(taken)
        self._numbers: dict[str, int] = {}

    def claim(self, wanted: str) -> str:
        name = wanted
        while name in self.taken:
            # An enum reserves names that start and end with an underscore.
            name += "0" if name[0] == "_" else "_"
        self.taken.add(name)
        return name

    def numbered(self, wanted: str) -> str:
        """Where many want one name, as `x`, `x_2`, `x_3`."""
        number, name = self._numbers.get(wanted, 1), wanted
        while name in self.taken:
            number = self._numbers[wanted] = number + 1
            name = f"{wanted}_{number}"
        return self.claim(name)

    def claim_all(self, wanted: Iterable[str]) -> list[str]:
        """Those that are free as they stand keep their names; the rest then make way."""
        names = list(wanted)
        claimed = [self.claim(name) if name not in self.taken else None for name in names]
        return [got or self.claim(name) for name, got in zip(names, claimed, strict=True)]


def case_names(enum: model.Enum) -> list[str]:
    return NamePool(_RESERVED_IN_ENUMS).claim_all(identifier(case.symbol) for case in enum.cases)


def parameter_names(definition: model.Definition) -> dict[str, str]:
    names = [parameter.name for parameter in definition.parameters]
    wanted = (identifier(snake_case(name)) for name in names)
    return dict(zip(names, NamePool(RESERVED_IN_DEFINITIONS).claim_all(wanted), strict=True))


class OpNames:
    """The accessors of an op's fields by their names, and of its mixed lists by their operands."""

    def __init__(self, op: model.Op) -> None:
        wanted = {field.name: identifier(snake_case(field.name)) for field in op.fields}
        mixed = {}
        for operand in (mixed_list.dynamic for mixed_list in op.mixed_lists):
            mixed[operand] = re.sub(r"(^|(?<=_))dynamic_", "", wanted[operand], count=1)
            if mixed[operand] == wanted[operand]:
                wanted[operand] = "dynamic_" + wanted[operand]
        claimed = NamePool(RESERVED_IN_OPS).claim_all([*mixed.values(), *wanted.values()])
        self.mixed = dict(zip(mixed, claimed, strict=False))
        self.fields = dict(zip(wanted, claimed[len(mixed) :], strict=True))
        match op.results:
            case [model.Result(arity="single") as only] if wanted[only.name] == "result":
                # Every op has `result` already.
                self.fields[only.name] = "_result"

    def accessor(self, name: str) -> str:
        """The accessor to read the field through."""
        return "result" if self.fields[name] == "_result" else self.fields[name]

    def all(self) -> list[str]:
        return [*self.mixed.values(), *self.fields.values()]


op_names = lru_cache(maxsize=2048)(OpNames)  # Each stage of a dialect asks for them again.


def generated_definitions(dialect: model.Dialect) -> list[model.Definition]:
    """The attributes and types that get a class. `tdconv.ir` has the builtin ones."""
    if dialect.name == "builtin":
        return []
    return [d for d in (*dialect.attributes, *dialect.types) if d.mnemonic]


class DialectNames:
    """The top-level names of a dialect's module."""

    def __init__(self, dialect: model.Dialect) -> None:
        self.pool = NamePool(_RESERVED_IN_MODULES)
        owned = [enum for enum in dialect.enums if enum.owned]
        self.ops = self._claim({op.name: op.class_name for op in dialect.ops})
        self.classes = self._claim(
            {d.cpp_name: d.class_name for d in generated_definitions(dialect)}
            | {enum.cpp_name: enum.name for enum in owned}
        )
        self.builders = self._claim({op.name: op.name.partition(".")[2] for op in dialect.ops})
        self.classes |= self._claim({e.cpp_name: e.name for e in dialect.enums if not e.owned})

    def _claim(self, wanted: dict[str, str]) -> dict[str, str]:
        return dict(zip(wanted, self.pool.claim_all(map(identifier, wanted.values())), strict=True))
