"""What becomes of each Python name of one dialect's module."""

from __future__ import annotations

import enum
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from tdconv import ir
from tdconv.diff.ops import renames
from tdconv.emit import mlir
from tdconv.emit.argument_kinds import kind_of
from tdconv.emit.mlir.layout import lay_out
from tdconv.emit.python.ops import signatures as python
from tdconv.emit.python.scope.names import DialectNames, case_names, module_name, op_names
from tdconv.emit.signatures import Signature, breaking_changes
from tdconv.ir.opdef.attribute_fields import InherentField
from tdconv.ir.opdef.constraints import CPP_FAULTS
from tdconv.migrate.migration import Migration
from tdconv.ods.model import Dialect, Enum, Op
from tdconv.sides.workspace import Workspace

Target = Literal["python", "mlir"]


@dataclass
class Fate:
    """`name` is the new one, or None if it is gone. Parameters go by their old Python names."""

    subject: str
    name: str | None
    old: Signature
    new: Signature | None
    #: The op was merged with others or split, so its name stands for other ops than it did.
    is_shared: bool = False
    #: The old name is also a name of the new module, for something else.
    is_reused: bool = False
    keywords: dict[str, str] = field(default_factory=dict)
    #: By new name: arguments that a call must now give, as Python.
    added: dict[str, str] = field(default_factory=dict)
    #: The old default of each parameter that has another now; None if Python cannot spell it.
    defaults: dict[str, str | None] = field(default_factory=dict)
    #: Why no call can be rewritten that gives the parameter, or with the key "" none at all.
    doubts: dict[str, str] = field(default_factory=dict)
    #: Accessors that are renamed, and those that are gone or give something else.
    accessors: dict[str, str | None] = field(default_factory=dict)
    note: str | None = None


class _Callable(NamedTuple):
    """An op's class or builder, with the parameter and the accessor of each field."""

    op: Op
    is_class: bool
    parameters: dict[str, str]
    accessors: dict[str, str]


class _Module:
    """One side's module of a dialect, for one target."""

    def __init__(self, side: Workspace, dialect: Dialect, target: Target) -> None:
        self.dialect, self.callables = dialect, dict[str, _Callable]()
        if target == "python":
            api, names = python.public_api(dialect), DialectNames(dialect)
            for op in dialect.ops:
                given = {each.field.name: each.name for each in python.builder_parameters(op)}
                read = {each.name: op_names(op).accessor(each.name) for each in op.fields}
                self.callables[names.ops[op.name]] = _Callable(op, True, given, read)
                self.callables[names.builders[op.name]] = _Callable(op, False, given, read)
        else:
            api = mlir.public_api(dialect, side.toolchain.major)
            for each in lay_out(dialect.ops, side.toolchain.major):
                slots = [(slot.field.name, slot) for slot in each.slots if slot.field]
                own, snake = (
                    {n: getattr(s, key) for n, s in slots} for key in ("name", "snake_name")
                )
                self.callables[each.class_name] = _Callable(each.op, True, own, each.names)
                self.callables[each.builder_name] = _Callable(each.op, False, snake, each.names)
        self.api = {name.partition(".")[2]: signature for name, signature in api.items()}
        self.by_op = {(c.op.name, c.is_class): name for name, c in self.callables.items()}


class Fates:
    """`changed` has only the names to which something happens, such as `AddOp` or `Kind.ADD`."""

    def __init__(self, migration: Migration, name: str, target: Target) -> None:
        self._migration, self._target = migration, target
        old, new = migration.old.dialect(name), migration.new.dialect(name)
        assert old
        self._old = _Module(migration.old, old, target)
        self._new = _Module(migration.new, new, target) if new else None

    @cached_property
    def new_names(self) -> set[str]:
        return {name.rpartition(".")[2] for name in self._new.api} if self._new else set()

    @cached_property
    def changed(self) -> dict[str, Fate]:
        fates = {name: self._of_op(name, each) for name, each in self._old.callables.items()}
        heirs = Counter(fate.name for fate in fates.values())
        for name, fate in fates.items():
            fate.is_shared |= fate.name != name and heirs[fate.name] > 1
        renamed = dict(self._renamed_definitions()) if self._target == "python" else {}
        for name in self._old.api.keys() - fates.keys():
            if name.partition(".")[0] not in self._old.callables:
                fates[name] = self._of_another(name, renamed.get(name, name))
        for name, fate in fates.items():
            is_own = fate.name == name.rpartition(".")[2]
            fate.is_reused = bool(not is_own and self._new and name in self._new.api)
        return {name: fate for name, fate in fates.items() if _is_changed(name, fate)}

    def _of_another(self, name: str, new_name: str) -> Fate:
        new = self._new.api.get(new_name) if self._new else None
        own = new_name.rpartition(".")[2] if new is not None else None
        return Fate(f"{module_name(self._old.dialect.name)}.{name}", own, self._old.api[name], new)

    def _of_op(self, name: str, old: _Callable) -> Fate:
        fate = Fate(old.op.name, None, self._old.api[name], None)
        heir, renamed, added = self._by_rules(old, fate)
        fate.name = self._new.by_op.get((heir, old.is_class)) if self._new else None
        if not (self._new and fate.name):
            return fate
        new = self._new.callables[fate.name]
        renamed = renames(old.op, new.op) | renamed
        fate.new = self._new.api[fate.name]
        fate.added = {new.parameters.get(key, key): text for key, text in added.items()}
        fate.is_shared |= bool(added) and heir != old.op.name
        for key, parameter in old.parameters.items():
            if (now := new.parameters.get(renamed.get(key, key), parameter)) != parameter:
                fate.keywords[parameter] = now
            if self._migration.changed_default(old.op.name, key, heir, renamed.get(key, key)):
                fate.defaults |= self._old_default(old.op, key, new.op, renamed, parameter)
        for key, accessor in old.accessors.items():
            now_name, was = renamed.get(key, key), old.op.field(key)
            is_alike = kind_of(was) == kind_of(new.op.field(now_name))
            if (now_accessor := new.accessors.get(now_name)) != accessor or not is_alike:
                fate.accessors[accessor] = now_accessor if is_alike else None
        # A new field takes the place of a method or a property of that name.
        for accessor in {*new.accessors.values()} - {*old.accessors.values()}:
            if self._target == "python" and hasattr(self._class(old.op), accessor):
                fate.accessors.setdefault(accessor, None)
        fate.accessors.pop("result", None)
        return fate

    def _by_rules(self, old: _Callable, fate: Fate) -> tuple[str, dict[str, str], dict[str, str]]:
        """The op's new name, the new names of its fields, and the arguments that it gains."""
        name, renamed, added = old.op.name, dict[str, str](), dict[str, str]()
        for rule in self._migration.rules:
            if (becomes := rule.new_name(name)) is None:
                continue
            fate.note = rule.note or fate.note
            if rule.when or rule.unless or rule.unless_inside:
                fate.is_shared |= becomes != name
                why = (
                    f"it may have become '{becomes}'" if becomes != name else "a rule may change it"
                )
                keys = [old.parameters.get(key) for key in rule.when] or [""]
                is_harmless = becomes == name and not (rule.add or rule.values or rule.rename)
                fate.doubts |= {key: why for key in keys if key is not None and not is_harmless}
                continue
            for key in rule.values.keys() & old.parameters.keys():
                fate.doubts[old.parameters[key]] = f"a rule changes the values of '{key}'"
            if rule.mixed or rule.spread:
                fate.doubts[""] = f"'{becomes}' takes its operands in another way"
            for key, word in rule.additions(name).items():
                added[key] = _TRUTHS.get(word, f'"{word}"')
                if not word.isidentifier():
                    fate.doubts[""] = f"it now needs {key} = {word}"
            name, renamed = becomes, renamed | rule.rename
        return name, renamed, added

    def _class(self, op: Op) -> object:
        return self._migration.old.op_class(op)

    def _old_default(
        self, op: Op, key: str, heir: Op, renamed: dict[str, str], parameter: str
    ) -> dict[str, str | None]:
        """The old default, unless the new one is the same value in other C++."""
        was = _default_of(self._migration.old, op, key)
        new_key = renamed.get(key, key)
        text = _as_python(was)
        now = _as_python(_default_of(self._migration.new, heir, new_key))
        if text and (text == now or (now is None and text in _NOTHING)):
            return {}
        try:
            getattr(self._migration.new.op_class(heir), "FIELDS", {})[new_key].encode(was)
        except (KeyError, *CPP_FAULTS):
            return {parameter: None}
        return {parameter: text}

    def _renamed_definitions(self) -> Iterator[tuple[str, str]]:
        if self._new is None:
            return
        old, new = self._old.dialect, self._new.dialect
        before, after = DialectNames(old).classes, DialectNames(new).classes
        by_name = {(each.defines, each.name): each for each in (*new.attributes, *new.types)}
        for each in (*old.attributes, *old.types):
            same = by_name.get((each.defines, each.name))
            if same and each.cpp_name in before and same.cpp_name in after:
                yield before[each.cpp_name], after[same.cpp_name]
        for was, now in _enum_pairs(old, new):
            name, new_name = before[was.cpp_name], after[now.cpp_name]
            yield name, new_name
            members = dict(zip(_spellings(now), case_names(now), strict=True))
            for spelling, member in zip(_spellings(was), case_names(was), strict=True):
                yield f"{name}.{member}", f"{new_name}.{members.get(spelling, member)}"


_TRUTHS = {"unit": "True", "true": "True", "false": "False"}
_NOTHING = ("False", "[]", '""', '"none"')


def _default_of(side: Workspace, op: Op, name: str) -> object:
    made = getattr(side.op_class(op), "FIELDS", {}).get(name)
    if not isinstance(made, InherentField) or any(side.misfit_defaults(op)):
        return None
    value = made.in_state(ir.OperationState())
    return str(value) if isinstance(value, enum.Enum) else value


def _as_python(value: object) -> str | None:
    items = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(each, int | float | str) for each in items):
        return None
    text = repr([*value] if isinstance(value, list | tuple) else value)
    return text.replace("'", '"') if '"' not in text and "\\" not in text else text


def _is_changed(name: str, fate: Fate) -> bool:
    if fate.name != name.rpartition(".")[2] or fate.new is None:
        return True
    parts = fate.is_shared, fate.added, fate.defaults, fate.doubts, fate.accessors, fate.note
    return any(parts) or bool(breaking_changes({name: fate.old}, {name: fate.new}))


def _spellings(enum: Enum) -> list[str]:
    return [case.spelling for case in enum.cases]


def _enum_pairs(old: Dialect, new: Dialect) -> Iterator[tuple[Enum, Enum]]:
    """An enum is the same if it keeps its name, or if just one new one has all the same cases."""
    kept, known = {each.cpp_name: each for each in new.enums}, {e.cpp_name for e in old.enums}
    for each in old.enums:
        alike = [
            e for e in new.enums if e.cpp_name not in known and _spellings(e) == _spellings(each)
        ]
        if same := kept.get(each.cpp_name) or (alike[0] if len(alike) == 1 else None):
            yield each, same
