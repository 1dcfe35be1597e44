"""The expressions that make records, find them and look into them."""

from __future__ import annotations

import re

from tdconv.tablegen.base.limits import MAX_CLASS_RECURSION
from tdconv.tablegen.base.positions import Fault
from tdconv.tablegen.base.types import Type, is_a
from tdconv.tablegen.base.values import (
    Code,
    NotConcrete,
    Unresolved,
    Value,
    join,
    residue,
    show,
    show_all,
    unresolved_part,
)
from tdconv.tablegen.evaluation import patterns
from tdconv.tablegen.evaluation.conversions import convert, failed_cast
from tdconv.tablegen.evaluation.environment import Environment, Tentative
from tdconv.tablegen.evaluation.expressions import EAGER, LOOKS_UP, Compound, Expression
from tdconv.tablegen.evaluation.layout import Arguments, Class
from tdconv.tablegen.evaluation.origins import Call
from tdconv.tablegen.evaluation.record import Record

STEPS_PER_RECORD = 100


class Instantiate(Compound):
    """`Class<arguments>`. The same arguments, written the same way, give the same record."""

    __slots__ = ("arguments", "cls", "positional", "shape")

    def __init__(self, cls: Class, arguments: Arguments, positional: int, position: int) -> None:
        super().__init__(cls.type, position, list(arguments.values()))
        self.cls = cls
        self.arguments = arguments
        self.positional = positional
        self.shape = " ".join(list(arguments)[positional:])
        self.flags |= cls.flags if cls.finished and not cls.is_only_declared else EAGER

    def evaluate(self, env: Environment) -> Value:
        cls, world = self.cls, env.world
        values = [operand.evaluate(env) for operand in self.operands]
        key = (cls, self.shape, *values)
        per_world = cls.flags & LOOKS_UP
        try:
            record = world.instances.get(key) if per_world else cls.instances.get(key)
        except NotConcrete:
            return residue(f"{cls.name}<{self._show_arguments(values)}>", values)
        if record is not None:
            return record
        record = self._create(values, env)
        if per_world:
            world.instances.add(key, record)
        else:
            cls.instances[key] = record
        if cls.flags or world.exhaustive:
            try:
                record._finish(world.exhaustive)
            except BaseException:
                (world.instances.entries if per_world else cls.instances).pop(key)
                raise
        if world.exhaustive:
            world.defs.add(record.name, record)
        return record

    def _create(self, values: list[Value], env: Environment) -> Record:
        world, layout = env.world, self.cls.instance_layout
        world.spend(STEPS_PER_RECORD, self.position)
        own = Environment(world, layout.definitions)
        own.update(zip(self.arguments, values, strict=True))
        own.depth = env.depth + 1
        if own.depth > MAX_CLASS_RECURSION:
            message = f"class instances are nested more than {MAX_CLASS_RECURSION:,} deep"
            raise Fault(message, self.position)
        position = env.record._position if env.record else self.position
        record = Record(world.anonymous_name(), True, layout, own, position)
        record._call = Call(self.arguments, env)
        return record

    def _show_arguments(self, values: list[Value]) -> str:
        labels = [
            str(index) if index < self.positional else f'"{key}"'
            for index, key in enumerate(self.arguments)
        ]
        return join(", ", (f"{a}: {show(b)}" for a, b in zip(labels, values, strict=True)))


class FieldOf(Compound):
    __slots__ = ("name",)

    def __init__(self, record: Expression, name: str, type: Type, position: int) -> None:
        super().__init__(type, position, (record,))
        self.name = name

    def evaluate(self, env: Environment) -> Value:
        record = self.operands[0].evaluate(env)
        if type(record) is not Record or self.name not in record._layout.fields:
            return residue(f"{show(record)}.{self.name}", [record])
        if record is env.record:
            message = f"reading field '{self.name}' of '{record}' is a forbidden self-reference"
            raise Fault(message, self.position)
        value = record._env[self.name]
        if type(value) is not str and unresolved_part(value):
            return residue(f"{record}.{self.name}", [value])
        return value


class Lookup(Compound):
    """An operator that finds records of the type `wanted` by name."""

    __slots__ = ("wanted",)

    def __init__(self, wanted: Type, type: Type, position: int, operand: Expression) -> None:
        super().__init__(type, position, (operand,))
        self.wanted = wanted
        self.flags |= LOOKS_UP


class CastName(Lookup):
    __slots__ = ()

    def evaluate(self, env: Environment) -> Value:
        name = self.operands[0].evaluate(env)
        if not isinstance(name, str):
            return None if name is None else failed_cast(name, self.wanted)
        record = env.world.defs.get(name)
        if record is None:
            fault = Fault(f"undefined reference to record '{name}'", self.position)
            return Unresolved(failed_cast(name, self.wanted).text, fault)
        if convert(record, self.wanted) is NotImplemented:
            found = record._layout.record_type
            raise Fault(f"'{name}' is of type {found}, not {self.wanted}", self.position)
        return record


class Exists(Lookup):
    __slots__ = ()

    def evaluate(self, env: Environment) -> Value:
        name = self.operands[0].evaluate(env)
        if isinstance(name, str):
            record = env.world.defs.get(name)
            if record is not None:
                return int(is_a(record._layout.record_type, self.wanted))
            if type(env) is not Tentative:
                return 0
        return residue(f"!exists<{self.wanted}>({show(name)})", [name])


class Instances(Lookup):
    __slots__ = ()

    def evaluate(self, env: Environment) -> Value:
        pattern = self.operands[0].evaluate(env)
        if not isinstance(pattern, str):
            return residue(f"!instances<{self.wanted}>({show_all([pattern])})", [pattern])
        world = env.world
        world.repeatable = False
        world.spend(len(world.defs.entries), self.position)
        try:
            search = patterns.compile_posix(pattern).search
            found = [
                record
                for record in world.defs.entries.values()
                if record.isa(self.wanted.name) and record is not env.record and search(record.name)
            ]
        except Fault as fault:
            raise fault.at(self.position) from None
        return tuple(sorted(found, key=_natural_order))


def _natural_order(record: Record) -> list[tuple[int, str]]:
    parts = re.split(r"([0-9]+)", record.name)
    return [(len(part.lstrip("0")) if i % 2 else 0, part) for i, part in enumerate(parts)]


def describe(value: Value) -> Value:
    """`!repr`: a record with all of its fields, or any other value as it prints."""
    if unresolved_part(value):
        return NotImplemented
    if type(value) is not Record:
        return show(value)
    classes = f"\t// {' '.join(value.superclasses)}" if value.superclasses else ""
    fields = sorted(value._layout.fields.items(), key=lambda item: not item[1].may_stay_unresolved)
    lines = [f"{value} {{{classes}"]
    for name, field in fields:
        content = value._env[name]
        keyword = "field " if field.may_stay_unresolved else ""
        type_name = "code" if type(content) is Code else field.type
        lines.append(f"  {keyword}{type_name} {name} = {show(content)};")
    return join("\n", [*lines, "}", ""])
