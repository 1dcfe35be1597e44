"""The types and attributes that each field of an op may take."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from tdconv import ir
from tdconv.ods import model
from tdconv.ods.predicates import tested_classes
from tdconv.resources import conformance_dir
from tdconv.samples import builtins
from tdconv.samples.case import dense_array
from tdconv.samples.examples import mentioned_in
from tdconv.samples.judge import Judge
from tdconv.samples.spelling import Speller, enum_numbers

_SAMPLE_OP = re.compile(r'"other\.sample"\(\) \{it = \[(.*)\]\} : \(\) -> \(\)')
_OF_A_DIALECT = re.compile(r"(mlir::)?(?!mlir::)\w+::")
_TYPE_ATTRIBUTES = 40

Typed = model.Operand | model.Result
Inherent = model.Attribute | model.Property


@cache
def _listed() -> dict[str, Any]:
    with open(conformance_dir() / "samples.toml", "rb") as file:
        return tomllib.load(file)


class Pool:
    """Candidates as the judge spells them, narrowed by the generated constraints."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._of_dialect = cache(self._gather)
        self._pool = cache(self._join)
        self._interfaces = cache(self._own_interfaces)
        self._by_definition: dict[str, list[str]] = {}
        self._accepted: dict[tuple[str, object], list[str]] = {}
        self._verdicts: dict[tuple[model.TypeConstraint, str], bool] = {}
        self._kinds: dict[int, list[list[str]]] = {}

    def prepare(self, dialect: str) -> None:
        self._pool(dialect)

    def of_dialect(self, dialect: str) -> list[str]:
        return self._of_dialect(dialect)

    def instances(self, dialect: str, definition: model.Definition) -> list[str]:
        """Those that were spelled from its format, or else those that descriptions show."""
        start = re.compile(rf"[!#]{re.escape(definition.name)}(?![\w.])")
        seen = [*filter(start.match, self._of_dialect(dialect))]
        return self._by_definition.get(definition.cpp_name) or seen

    def _gather(self, name: str) -> list[str]:
        """One dialect's valid instances: spelled from formats, listed, or seen in descriptions."""
        dialect = self._judge.model(name)
        definitions = (*dialect.types, *dialect.attributes) if name != "builtin" else ()
        speller = Speller(dialect, self._judge.mlir_major)
        tried = [(text, "") for text in _listed().get(name, {}).get("samples", [])]
        guessable = (d for d in definitions if self._judge.knows_cpp or self._has_syntax(d))
        tried += [(text, d.cpp_name) for d in guessable for text in speller.instances(d)]
        described = "\n".join(
            [d.description for d in definitions] + [op.description for op in dialect.ops]
        )
        tried += [(t, "") for t in dict.fromkeys(mentioned_in(described)) if self._is_known(t)]
        ops = [f'"other.sample"() {{it = [{text}]}} : () -> ()' for text, _ in tried]
        valid = []
        for (_, owner), generic in zip(tried, self._judge.generic_forms(ops), strict=True):
            if match := _SAMPLE_OP.search(generic or ""):
                valid.append(match[1])
                self._by_definition.setdefault(owner, []).append(match[1])
        return list(dict.fromkeys(valid))

    def _has_syntax(self, definition: model.Definition) -> bool:
        dialects = self._judge.dialects
        find = dialects.type_class if definition.defines == "type" else dialects.attribute_class
        cls = find(definition.name)
        return bool(cls and cls.HAS_SYNTAX)

    def _is_known(self, text: str) -> bool:
        """Whether each dialect that it names exists. C++ such as `!x.y` looks like a type."""
        return self._judge.dialects.names.issuperset(re.findall(r"[!#](\w+)[.<]", text))

    def _join(self, name: str) -> tuple[list[str], list[str]]:
        """The types and the attributes for the ops of a dialect."""
        judge = self._judge
        related = [*_listed().get(name, {}).get("uses", []), *judge.model(name).dependencies]
        found = list(self._of_dialect(name))
        for other in related:
            if other in judge.dialects.names:
                found += [text for text in self._of_dialect(other) if text[0] in "!#"]
        types = [text for text in found if text[0] != "#"]
        types = [*builtins.types(judge.mlir_major), *types]
        attributes = [*builtins.attributes(), *(text for text in found if text[0] == "#")]
        held = [text for text in types if "<" not in text] + ["memref<4xf32>", "tensor<4xf32>"]
        held += [text for text in types if text[0] == "!"][:_TYPE_ATTRIBUTES]
        return list(dict.fromkeys(types)), list(dict.fromkeys([*attributes, *held]))

    def _constraint(self, op: model.Op, field: model.AnyField) -> Any:
        return getattr(self._judge.op_class(op).FIELDS.get(field.name), "constraint", None)

    def accepts(self, op: model.Op, field: Typed, text: str) -> bool:
        key = (field.constraint, text)
        if key not in self._verdicts:
            self._verdicts[key] = self._accepts(op, field, text)
        return self._verdicts[key]

    def _accepts(self, op: model.Op, field: Typed, text: str) -> bool:
        constraint, type = self._constraint(op, field), self._judge.type(text)
        if type is None:
            return text in self._by_definition.get(field.constraint.cpp_type, ())
        # A test for an interface lets many types pass, as C++ might attach it to them.
        if tested := self._interfaces(op.dialect, field.constraint):
            attached = _listed().get(op.dialect, {}).get("attached", [])
            return text in attached or any(ir.has_interface(type, name) for name in tested)
        return constraint is None or bool(constraint.accepts(type))

    def _own_interfaces(
        self, name: str, constraint: model.TypeConstraint | model.AttributeConstraint
    ) -> list[str]:
        """What the constraint tests for, if all are interfaces that known samples have."""
        dialect = self._judge.model(name)
        tested = [
            name.rpartition("::")[2]
            for name in tested_classes(constraint.predicate, only_of_self=True)
        ]
        own = {t.name for each in (*dialect.types, *dialect.attributes) for t in each.traits}
        own = {n for n in own if n.endswith("Interface") or n in dialect.interfaces}
        if "attached" in _listed().get(name, {}):
            own.update(dialect.interfaces)
        return tested if own.issuperset(tested) else []

    def types(self, op: model.Op, field: Typed) -> list[str]:
        key = (op.dialect, field.constraint)
        if key not in self._accepted:
            pool = self._pool(op.dialect)[0]
            accepted = [text for text in pool if self.accepts(op, field, text)]
            # A constraint that we cannot check accepts all, but may still name its class.
            named = self._by_definition.get(field.constraint.cpp_type, [])
            if len(accepted) == len(pool) and any(
                map(_OF_A_DIALECT.match, tested_classes(field.constraint.predicate))
            ):
                accepted.sort(key=lambda text: text[0] != "!")
            self._accepted[key] = [*dict.fromkeys([*named, *accepted])] or pool
        return self._accepted[key]

    def types_by_kind(self, op: model.Op, field: Typed) -> list[list[str]]:
        """The same, in groups such as all vectors, so that a rare kind gets its turn."""
        accepted = self.types(op, field)
        if id(accepted) not in self._kinds:
            groups: dict[str, list[str]] = {}
            for text in accepted:
                groups.setdefault(re.sub(r"(?<=^[a-z])[\w]*\d\w*$|<.*", "", text), []).append(text)
            self._kinds[id(accepted)] = list(groups.values())
        return self._kinds[id(accepted)]

    def attributes(self, op: model.Op, field: Inherent) -> list[str]:
        key = (op.dialect, field.constraint)
        if key not in self._accepted:
            pool = self._pool(op.dialect)[1]
            if isinstance(field, model.Property):
                found = self._of_property(op, field.constraint)
            else:
                found = self._of_attribute(op, field.constraint, self._constraint(op, field))
            self._accepted[key] = list(dict.fromkeys(found)) or pool
        return self._accepted[key]

    def enum(self, op: model.Op, cpp_name: str | None) -> model.Enum | None:
        return self._judge.model(op.dialect).enum(cpp_name)

    def _of_attribute(
        self, op: model.Op, stated: model.AttributeConstraint, generated: Any
    ) -> list[str]:
        if stated.storage_type == "mlir::UnitAttr":
            return ["unit"]
        named = self._by_definition.get(stated.definition or stated.storage_type, [])
        enum = self.enum(op, stated.enum)
        if enum and named:
            return named
        if enum:
            return [f"{number} : i{enum.width}" for number in enum_numbers(enum)]
        pool = self._pool(op.dialect)[1]
        if stated.element:
            items = self._of_attribute(op, stated.element, None)
            pool = [*_lists(items[:2]), *(f"[{item}]" for item in items), "[]"]
        elif stated.storage_type == "mlir::ArrayAttr":
            pool = [*pool, '["text"]', "[{}]", "[[0]]", "[[0, 1]]"]
        accepted = self._accepting(pool, generated)
        if tested := self._interfaces(op.dialect, stated):
            held = ((text, self._judge.attribute(text)) for text in accepted)
            accepted = [t for t, a in held if a and any(ir.has_interface(a, n) for n in tested)]
        if stated.definition:
            accepted = [text for text in accepted if text.startswith("#")]
        elif generated is None:
            kind = getattr(ir, stated.storage_type.rpartition("::")[2], ir.Attribute)
            accepted = [t for t in accepted if isinstance(self._judge.attribute(t), kind)]
        return [*named, *accepted]

    def _accepting(self, pool: Iterable[str], constraint: Any) -> list[str]:
        parsed = ((text, self._judge.attribute(text)) for text in pool)
        return [t for t, each in parsed if each and (not constraint or constraint.accepts(each))]

    def _of_property(self, op: model.Op, stated: model.PropertyConstraint) -> list[str]:
        """Values as the generic form has them."""
        width = re.search(r"\d+", (stated.element or stated).cpp_type)
        integer = f"i{width[0] if width else 32}"
        items = self._of_property(op, stated.element) if stated.element else []
        enum = self.enum(op, stated.enum)
        if stated.holds == "enum" and enum:
            if stated.stored_as_attribute_form:
                return self._by_definition.get(stated.attribute_form or "", [])
            return [f"{number} : i{enum.width}" for number in enum_numbers(enum)]
        return {
            "integer": [f"{number} : {integer}" for number in (1, 0, 7, -1)],
            "bool": ["true", "false"],
            "unit": ["unit"],
            "string": ['"text"', '""', '"a \\22b\\22"'],
            "array": [*_lists(items[:2]), "[]"],
            "integer-array": [dense_array(integer, each) for each in ([1], [], [3, -1, 2])],
            "optional": [*(f"[{item}]" for item in items), "[]"],
        }.get(stated.holds, [])


def _lists(items: Sequence[str]) -> list[str]:
    counts = (1, 2, 3, 4) if items else ()
    return [f"[{', '.join(items[i % len(items)] for i in range(count))}]" for count in counts]
