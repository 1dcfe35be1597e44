"""Passes in a Python file: pipelines and flags in strings, and the functions of `passes`."""

from __future__ import annotations

import ast
import re

from tdconv.emit.python.passes import function_names, keyword_names
from tdconv.migrate.edits import Outcome, Place
from tdconv.migrate.pipelines import PassChanges
from tdconv.migrate.python.strings import Strings

_NESTED_PIPELINE = re.compile(r"\s*(any|\w+\.\w+)\(")
_TAKES_A_PIPELINE = re.compile(
    r"(run_passes|PassManager\.parse|Pipeline|\b(pm|pass_manager)\.add)$"
)
_HAS_FLAGS = re.compile(r"(\S*opt\S*\s+(\S+\s+)*?)?--?[a-z]")


def mentions_a_pass(text: str, changes: PassChanges) -> bool:
    return any(name in text or name.replace("-", "_") in text for name in changes.affected)


def migrated_passes(strings: Strings, changes: PassChanges) -> Outcome:
    outcome = Outcome()
    for string, node, end in strings.every():
        value, call = string.value, strings.call_around(node)
        if _NESTED_PIPELINE.match(value) or (
            call and _TAKES_A_PIPELINE.search(ast.unparse(call.func))
        ):
            strings.carry(outcome, string, changes.in_pipeline(value, 0, len(value)), end)
        elif _HAS_FLAGS.match(value):
            strings.carry(outcome, string, changes.in_flags(value, 0, len(value)), end)
    functions = function_names([*changes.old.values()])
    affected = {functions[name]: name for name in changes.affected}
    for used, parent in strings.parents.items():
        match used:
            case ast.Attribute(ast.Name("passes") | ast.Attribute(attr="passes"), attr) if (
                attr in affected
            ):
                call = parent if isinstance(parent, ast.Call) and parent.func is used else None
                _carry_call(outcome, strings, changes, affected[attr], used, call)
            case ast.alias(name) if name in affected and str(
                getattr(parent, "module", "")
            ).endswith("passes"):
                why = f"'{affected[name]}' has changed, and only `passes.{name}` is rewritten"
                outcome.left.append(Place(strings.span(used)[0], name, why))
    return outcome


def _carry_call(
    outcome: Outcome,
    strings: Strings,
    changes: PassChanges,
    name: str,
    node: ast.Attribute,
    call: ast.Call | None,
) -> None:
    heir, end = changes.heirs[name], strings.span(node)[1]
    new = function_names([heir])[heir.name] if heir else None
    changes.carry(outcome, end - len(node.attr), end, node.attr, new, f"the pass '{name}'")
    if heir is None or call is None:
        return
    options = {keyword: option for option, keyword in keyword_names(changes.old[name]).items()}
    for given in call.keywords:
        if given.arg in options:
            at, option = strings.span(given)[0], options[given.arg]
            now = keyword_names(heir).get(changes.options(name)[option] or "")
            what = f"the option '{option}' of '{name}'"
            changes.carry(outcome, at, at + len(given.arg), given.arg, now, what)
