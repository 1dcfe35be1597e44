"""Migrates one Python file: the names of generated code that it uses, and its strings."""

from __future__ import annotations

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import libcst as cst

from tdconv import ir
from tdconv.diagnostics import Source
from tdconv.emit.python.scope.names import module_name
from tdconv.migrate.edits import Edit, Outcome, Place
from tdconv.migrate.marks import mark, marks_at
from tdconv.migrate.migration import Migration
from tdconv.migrate.python import tracing
from tdconv.migrate.python.calls import carried_call
from tdconv.migrate.python.fates import Fate, Fates, Target
from tdconv.migrate.python.packages import Origin, Packages
from tdconv.migrate.python.passes import mentions_a_pass, migrated_passes
from tdconv.migrate.python.strings import Strings

_TARGETS: tuple[Target, ...] = ("python", "mlir")


class PythonMigrator:
    def __init__(self, migration: Migration, packages: Packages) -> None:
        self.migration, self.packages = migration, packages
        self.dialects = {module_name(name): name for name in migration.old.runtime.names}
        self.fates = cache(lambda module, target: Fates(migration, self.dialects[module], target))
        self._words = cache(self._changed_words)

    def _changed_words(self, module: str, target: Target) -> set[str]:
        changed = self.fates(module, target).changed
        accessors = (name for fate in changed.values() for name in fate.accessors)
        return {*(name.rpartition(".")[2] for name in changed), *accessors}

    def migrated(self, source: Source) -> Outcome:
        words = {*re.findall(r"\w+", source.text)}
        modules = sorted(words & self.dialects.keys())
        has_passes = mentions_a_pass(source.text, self.migration.passes)
        if not (modules or has_passes):
            return Outcome()
        targets = _TARGETS if "dialects" in words else _TARGETS[:1]
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(source.text.encode("utf-8", "surrogateescape"))
            # Scope analysis takes a hundred times as long as a look at the words.
            is_hit = any(words & self._words(each, t) for each in modules for t in targets)
            uses = _Uses(self, source) if is_hit else None
        except SyntaxError as error:
            at = sum(len(line) + 1 for line in source.text.split("\n")[: (error.lineno or 1) - 1])
            return Outcome(
                left=[Place(at + (error.offset or 1) - 1, "", f"not valid Python: {error.msg}")]
            )
        except (ValueError, RecursionError, cst.ParserSyntaxError) as error:
            return Outcome(left=[Place(0, "", f"it cannot be read as Python: {error}")])
        outcome = uses.migrated() if uses else Outcome()
        lost = self._lost_fields(modules, uses)
        strings = Strings(source.text, tree, self.migration)
        outcome.add(strings.migrated(lost))
        if has_passes:
            outcome.add_apart(migrated_passes(strings, self.migration.passes))
        return outcome

    def _lost_fields(self, modules: list[str], uses: _Uses | None) -> dict[str, str]:
        """Names under which ops that the file has to do with no longer keep an attribute."""
        dialects = tuple(f"{self.dialects[each]}." for each in modules)
        renamed = {
            old: f"this names the attribute '{old}', which is now '{new}'"
            for rule in self.migration.rules
            for old, new in rule.rename.items()
            if "." in old and any(name.startswith(dialects) for name in rule.names)
        }
        for name in sorted(uses.subjects) if uses else ():
            for field in self.migration.lost_attributes(name):
                renamed.setdefault(field, f"this names an attribute that '{name}' no longer has")
        return renamed


class _Use(NamedTuple):
    """A name of a generated module, such as `AddOp`, and where it may come from."""

    origin: Origin
    package: str
    module: str
    name: str
    fate: Fate


class _Uses:
    def __init__(self, migrator: PythonMigrator, source: Source) -> None:
        self._migrator, self._text = migrator, source.text
        self._folder = Path(source.name).resolve().parent
        self._tracer = tracing.Tracer(source.text)
        self._outcome = Outcome()
        self._modules: set[tuple[str, Target]] = set()
        #: The fates of the ops that the file names, by their MLIR names.
        self.subjects: dict[str, Fate] = {}

    def _use_of(self, path: tracing.Path | None) -> _Use | None:
        for length in (0, 1, 2) if path else ():
            assert path
            module, package = path[-length - 1 :][0], ".".join(path[: -length - 1])
            if len(path) <= length or module not in self._migrator.dialects:
                continue
            origin = self._migrator.packages.origin(package, module, self._folder)
            if origin == "other":
                continue
            target: Target = "mlir" if origin == "mlir" else "python"
            self._modules.add((module, target))
            name = ".".join(path[len(path) - length :])
            if fate := self._migrator.fates(module, target).changed.get(name):
                self.subjects[fate.subject] = fate
                return _Use(origin, package, module, name, fate)
        return None

    def _use(self, node: cst.CSTNode) -> _Use | None:
        """The generated name that `node` means. If it may be another, its origin is unknown."""
        paths = self._tracer.paths(node)
        uses = [*filter(None, map(self._use_of, sorted(paths, key=str)))]
        if not uses:
            return None
        is_from_a_star = isinstance(node, cst.Name) and not self._tracer.bindings(node)
        is_sure = len(paths) == 1 or is_from_a_star
        return uses[0] if is_sure else uses[0]._replace(origin="unknown", package="")

    def migrated(self) -> Outcome:
        tracer, others = self._tracer, []
        imported = defaultdict(list)
        for node in tracer.nodes:
            if isinstance(node, cst.Name | cst.Attribute) and tracer.is_read(node):
                if use := self._use(node):
                    binding = next(iter(tracer.bindings(node)), None)
                    if isinstance(node, cst.Name) and isinstance(binding, cst.ImportFrom):
                        imported[binding, node.value].append(node)
                    else:
                        self._carry(node, use)
                elif isinstance(node, cst.Attribute):
                    others.append(node)
            elif isinstance(node, cst.Call):
                self._check_getattr(node)
        for statement in (each for each in tracer.nodes if isinstance(each, cst.ImportFrom)):
            for alias in () if isinstance(statement.names, cst.ImportStar) else statement.names:
                local = alias.evaluated_alias or alias.evaluated_name
                if use := self._use_of((*tracing.module_of(statement), alias.evaluated_name)):
                    self._carry_import(alias, use, imported[statement, local])
        self._check_the_untraced(others)
        return self._outcome

    def _list(self, node: cst.CSTNode, use: _Use, why: str) -> None:
        """List the use as left to do. A mark silences that only if the new module has the name."""
        name, fate = f"{use.module}.{use.name}", use.fate
        if use.origin == "unknown" or fate.is_reused or fate.name == use.name.rpartition(".")[2]:
            self._list_unless_marked(node, fate.subject, name, why)
        else:
            self._outcome.left.append(Place(self._tracer.span(node)[0], name, f"{name}: {why}"))

    def _list_unless_marked(self, node: cst.CSTNode, subject: str, name: str, why: str) -> None:
        migration, at = self._migrator.migration, self._tracer.span(node)[0]
        digest = migration.mark(migration.new, [subject])
        if digest not in marks_at(self._text, at):
            self._outcome.left.append(Place(at, name, f"{name}: {why}", mark("#", digest)))

    def _plan(self, node: cst.CSTNode, use: _Use) -> tuple[list[Edit], str | None]:
        """The edits around a use, apart from its name, or why there can be none."""
        fate, parent = use.fate, self._tracer.parent(node)
        keeps_its_name = fate.name == use.name.rpartition(".")[2]
        if fate.name is None:
            return [], self._migrator.migration.concern(fate.subject, "custom-text") or "it is gone"
        if fate.is_reused:
            return [], f"it is now `{fate.name}`, and its old name means something else"
        if isinstance(parent, cst.Call) and parent.func is node:
            keywords, added, fault = carried_call(parent, fate, keeps_its_name=keeps_its_name)
            edits = [Edit(*self._tracer.span(name), new) for name, new in keywords.items()]
            return [*edits, *self._appended(parent, added)], fault
        is_a_constructor = isinstance(parent, cst.Attribute) and keeps_its_name
        if fate.is_shared and not is_a_constructor:
            return [], "its op was merged with others or split, so only a call can be rewritten"
        if isinstance(parent, cst.MatchClass):
            return self._in_pattern(parent, fate)
        # Whoever calls it in the end may give the arguments that have changed.
        is_passed_on = use.name[0].islower() and not isinstance(parent, cst.Assign)
        is_other = (
            fate.keywords or fate.added or fate.defaults or fate.doubts or fate.old != fate.new
        )
        return [], "its parameters have changed" if is_passed_on and is_other else None

    def _in_pattern(self, pattern: cst.MatchClass, fate: Fate) -> tuple[list[Edit], str | None]:
        edits = []
        for key in (each.key for each in pattern.kwds if each.key.value in fate.accessors):
            if (new := fate.accessors[key.value]) is None:
                return [], f"`{key.value}` is gone, or gives something else"
            edits.append(Edit(*self._tracer.span(key), new))
        return edits, None

    def _appended(self, call: cst.Call, added: dict[str, str]) -> Iterator[Edit]:
        text = ", ".join(f"{name}={value}" for name, value in added.items())
        if text and call.args:
            last = call.args[-1].value
            at = self._tracer.span(last.rpar[-1] if last.rpar else last)[1]
            is_bare = isinstance(last, cst.GeneratorExp) and not last.lpar
            yield from [Edit(start := self._tracer.span(last)[0], start, "(")] * is_bare
            yield Edit(at, at, ")" * is_bare + f", {text}")
        elif text:
            at = self._tracer.span(call)[1] - 1
            yield Edit(at, at, text)

    def _hindrance(self, use: _Use) -> str | None:
        """Why what would be rewritten is only listed."""
        if use.origin == "mlir":
            return "this changes, and names of upstream's bindings are not rewritten"
        if use.origin == "unknown" and use.package:
            return (
                f"this changes if `{use.package}` is generated; if so, pass --package {use.package}"
            )
        return "this changes if it is of a generated package" if use.origin == "unknown" else None

    def _carry(self, node: cst.Name | cst.Attribute, use: _Use) -> None:
        edits, fault = self._plan(node, use)
        own = node.attr if isinstance(node, cst.Attribute) else node
        # A variable keeps its name. What was assigned to it is a use of its own.
        is_variable = isinstance(node, cst.Name) and self._tracer.bindings(node)
        if use.fate.name and use.fate.name != own.value and not is_variable:
            edits.append(Edit(*self._tracer.span(own), use.fate.name))
        is_stranded = is_variable and use.fate.is_shared
        self._settle(node, use, [] if is_stranded else edits, fault)

    def _settle(self, node: cst.CSTNode, use: _Use, edits: list[Edit], fault: str | None) -> None:
        at, name = self._tracer.span(node)[0], f"{use.module}.{use.name}"
        migration = self._migrator.migration
        if fault := fault or (self._hindrance(use) if edits else None):
            self._list(node, use, fault)
        elif edits and migration.mark(migration.new, [use.fate.subject]) not in marks_at(
            self._text, at
        ):
            self._outcome.edits += edits
            self._outcome.rewritten.append(Place(at, name, "it must be written differently"))
        if use.fate.note and isinstance(self._tracer.parent(node), cst.Call):
            self._outcome.notes.append(Place(at, name, f"{use.fate.subject}: {use.fate.note}"))

    def _carry_import(self, alias: cst.ImportAlias, use: _Use, nodes: list[cst.Name]) -> None:
        """The old name stays as the local one, so it is renamed only if every use can follow."""
        fate = use.fate
        plans = [self._plan(node, use) for node in nodes]
        is_renamed = fate.name != use.name
        is_stuck = is_renamed and (
            any(fault for _, fault in plans)
            or fate.is_reused
            or not fate.name
            or (fate.is_shared and not nodes)
        )
        for node, (edits, fault) in zip(nodes, plans, strict=True):
            self._settle(node, use, edits, fault or ("its import is left" if is_stuck else None))
        if is_stuck:
            self._list(alias, use, f"it is now `{fate.name}`" if fate.name else "it is gone")
        elif is_renamed:
            text = f"{fate.name}" + f" as {use.name}" * (alias.asname is None)
            self._settle(alias, use, [Edit(*self._tracer.span(alias.name), text)], None)

    def _check_getattr(self, call: cst.Call) -> None:
        match call:
            case cst.Call(
                func=cst.Name(value="getattr" | "hasattr"),
                args=[cst.Arg(value=owner), cst.Arg(value=cst.SimpleString() as name), *_],
            ):
                for path in filter(None, self._tracer.paths(owner)):
                    if use := self._use_of((*path, name.raw_value)):
                        self._list(
                            call, use, "this changes, and a name in a string is not rewritten"
                        )

    def _check_the_untraced(self, nodes: list[cst.Attribute]) -> None:
        """List suspect attributes of values that cannot be traced, going by their names alone."""
        lost = {name: fate for fate in self.subjects.values() for name in fate.accessors}
        for module, target in sorted(self._modules):
            fates = self._migrator.fates(module, target)
            for fate in fates.changed.values():
                lost |= dict.fromkeys(fate.accessors.keys() - fates.new_names - lost.keys(), fate)
        for node in nodes:
            name, owner = node.attr.value, node.value
            if self._tracer.paths(node) != {None}:
                continue
            module = (
                owner.attr.value
                if isinstance(owner, cst.Attribute)
                else getattr(owner, "value", "")
            )
            if isinstance(module, str) and module in self._migrator.dialects:
                if name in self._migrator.fates(module, "python").changed:
                    message = f"if this is the generated module `{module}`, then `{name}` changes"
                    self._outcome.notes.append(Place(self._tracer.span(node)[0], name, message))
            elif name in lost and not hasattr(ir.Operation, name):
                now = lost[name].accessors[name]
                why = f"is now `{now}`" if now else "is gone, or gives something else"
                subject = lost[name].subject
                self._list_unless_marked(
                    node.attr, subject, name, f"that accessor of '{subject}' {why}"
                )
