"""Migrates a Python file: the names of generated code that it uses, and MLIR in its strings."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import libcst as cst
from libcst.helpers import get_full_name_for_node

from tdconv.diagnostics import Source, SourceError, SourceLocation, TdconvError
from tdconv.emit.python.scope.names import module_name
from tdconv.review.diff.api import ApiBreak, api_breaks
from tdconv.review.diff.python_uses import GENERATED, api_hits, calls, parse_python, strings
from tdconv.review.migrate.files import Migrated, Migrator, as_saved
from tdconv.review.migrate.names import Renamed, python_notes, python_renames
from tdconv.review.migrate.rules import Rule

_DOTTED = re.compile(r"(?<![\w.])([#!]?)(\w+)\.([\w.]*\w)")
_LOOKS_LIKE_MLIR = re.compile(r"%|^\s*[#!]\w+[.<]")


class PythonMigrator:
    def __init__(self, text: Migrator, rules: Sequence[Rule]) -> None:
        self._text, self._rules = text, rules
        self._modules = {module_name(name): name for name in text.old.runtime.names}
        self.renames = cache(self._renames)
        self._notes = cache(self._notes_for)
        self._breaks = cache(self._breaks_in)

    def _renames(self, module: str) -> dict[str, Renamed]:
        name = self._modules.get(module, "")
        old, new = self._text.old.dialect(name), self._text.new.dialect(name)
        return python_renames(old, new, self._rules) if old and new else {}

    def _notes_for(self, module: str) -> dict[str, str]:
        name = self._modules.get(module)
        dialect = self._text.new.dialect(name) if name else None
        return python_notes(dialect, self._rules) if dialect else {}

    def _breaks_in(self, name: str) -> list[ApiBreak]:
        old, new = self._text.old, self._text.new
        before = old.dialect(name)
        assert before
        return api_breaks(before, old.toolchain.major, new.dialect(name), new.toolchain.major)

    def breaks(self, source: Source) -> list[ApiBreak]:
        """Those of each dialect that the file mentions."""
        words = sorted({*re.findall(r"\w+", source.text)} & self._modules.keys())
        return [each for word in words for each in self._breaks(self._modules[word])]

    def file(self, path: str) -> Migrated:
        source = Source.read(path)
        saved = Path(path).read_bytes().decode("utf-8", "surrogateescape")
        result = Migrated(path, saved, saved)
        if source.text.startswith(GENERATED):
            return result
        try:
            parse_python(source)
            after = Source(path, cst.parse_module(source.text).visit(_Renamer(self)).code)
        except (SourceError, cst.ParserSyntaxError, UnicodeError) as error:
            is_located = isinstance(error, SourceError)
            result.left.append(error if is_located else source.error("cannot be rewritten", 0))  # type: ignore[arg-type]
            return result
        result.new = (
            as_saved(saved, source.text, after.text) if after.text != source.text else saved
        )
        hits = [*api_hits(after, self.breaks(after)), *self._left_in_strings(after)]
        for line, name, reason in sorted({*hits}):
            place = SourceLocation(path, line, 1)
            result.left.append(SourceError(f"{name}: {reason}", place, after.line_text(line)))
        for line, called in sorted(calls(parse_python(after))):
            if len(called) > 1 and (note := self._notes(called[-2]).get(called[-1])):
                result.notes.append((line, note))
        return result

    def string(self, text: str) -> str | None:
        """The migrated text of a module, a type or an attribute; None if it is none of them."""
        if _LOOKS_LIKE_MLIR.search(text) or _DOTTED.search(text):
            alias = {"#": "#_ = ", "!": "!_ = "}.get(text.lstrip()[:1], "") * (
                " = " not in text[:20]
            )
            with suppress(TdconvError):
                return self._text.chunk(Source("-", alias + text)).removeprefix(alias)
        return None

    def _left_in_strings(self, source: Source) -> Iterator[tuple[int, str, str]]:
        """A fragment or an f-string cannot be read, so its ops with new syntax are listed."""
        for line, text in strings(parse_python(source)):
            if not _LOOKS_LIKE_MLIR.search(text) or self._text.is_current(Source("-", text)):
                continue
            for match in _DOTTED.finditer(text):
                sides = (side.dialect(match[2]) for side in (self._text.old, self._text.new))
                old, new = (dialect and dialect.op(match[0]) for dialect in sides)
                spelled = [
                    op and (op.format and op.format.text, op.strict_properties) for op in (old, new)
                ]
                if old and spelled[0] != spelled[1]:
                    reason = "its syntax has changed" if new else "it is gone"
                    at = line + text.count("\n", 0, match.start())
                    yield at, match[0], f"{reason}, and this string cannot be rewritten"


class _Renamer(cst.CSTTransformer):
    def __init__(self, migrator: PythonMigrator) -> None:
        self._migrator = migrator
        self._imported: dict[str, str] = {}  # each name with the dotted one that it stands for

    def _renamed(self, node: cst.CSTNode) -> Renamed | None:
        first, *rest = (get_full_name_for_node(node) or "").split(".")
        path = [*self._imported.get(first, first).split("."), *rest]
        for length in (1, 2):
            if len(path) > length and "dialects" not in path:  # Those are upstream's bindings.
                found = self._migrator.renames(path[-length - 1]).get(".".join(path[-length:]))
                if found:
                    return found
        return None

    def visit_Import(self, node: cst.Import) -> bool:
        self._imported |= {
            a.evaluated_alias: a.evaluated_name for a in node.names if a.evaluated_alias
        }
        return False

    def visit_ImportFrom(self, node: cst.ImportFrom) -> bool:
        return False

    def leave_ImportFrom(
        self, original_node: cst.ImportFrom, updated_node: cst.ImportFrom
    ) -> cst.ImportFrom:
        if isinstance(updated_node.names, cst.ImportStar):
            return updated_node
        module, names = get_full_name_for_node(updated_node.module or ""), []
        for alias in updated_node.names:
            local = alias.evaluated_alias or alias.evaluated_name
            self._imported[local] = f"{module}.{alias.evaluated_name}"
            renamed = self._renamed(cst.Name(local))
            if renamed and renamed.name != alias.evaluated_name:
                # The old name stays as the local one, so that nothing else in the file moves.
                alias = alias.with_changes(
                    name=cst.Name(renamed.name), asname=cst.AsName(cst.Name(local))
                )
            names.append(alias)
        return updated_node.with_changes(names=names)

    def leave_Attribute(
        self, original_node: cst.Attribute, updated_node: cst.Attribute
    ) -> cst.Attribute:
        renamed = self._renamed(original_node)
        return updated_node.with_changes(attr=cst.Name(renamed.name)) if renamed else updated_node

    def leave_Call(self, original_node: cst.Call, updated_node: cst.Call) -> cst.Call:
        renamed = (
            None if isinstance(original_node.func, cst.Call) else self._renamed(original_node.func)
        )
        if renamed is None:
            return updated_node
        arguments = [
            each.with_changes(keyword=cst.Name(renamed.keywords[each.keyword.value]))
            if each.keyword and each.keyword.value in renamed.keywords
            else each
            for each in updated_node.args
        ]
        given = {each.keyword.value for each in arguments if each.keyword}
        for keyword in (keyword for keyword in renamed.added if keyword not in given):
            call = cst.parse_expression(f"f({keyword}={renamed.added[keyword]})")
            arguments += cst.ensure_type(call, cst.Call).args
        return updated_node.with_changes(args=arguments)

    def leave_SimpleString(
        self, original_node: cst.SimpleString, updated_node: cst.SimpleString
    ) -> cst.SimpleString:
        node = updated_node
        is_plain = node.evaluated_value == node.raw_value
        text = self._migrator.string(node.raw_value) if is_plain else None
        if text is None or node.quote in text or ("\n" in text and len(node.quote) == 1):
            return node
        return node.with_changes(value=f"{node.prefix}{node.quote}{text}{node.quote}")
