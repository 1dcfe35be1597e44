"""The Lark grammars: TableGen, assembly formats and C++ expressions."""

from __future__ import annotations

import sys
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lark import Lark

__all__ = ["load"]


def load(*names: str, **lark_options: Any) -> Lark:
    """Build an LALR parser from `.lark` files in this folder. That is slow, so keep the result."""
    from lark import Lark

    text = "".join(Path(__file__).with_name(f"{name}.lark").read_text("utf-8") for name in names)
    lark = Lark(text, **{"parser": "lalr", **lark_options})
    _quicken(lark.parser.parser.parser)
    return lark


class _Rule:
    """What Lark's parser needs of a rule. Lark's own are slow to hash and to compare."""

    __slots__ = ("expansion", "origin")

    def __init__(self, rule: Any) -> None:
        self.expansion, self.origin = rule.expansion, SimpleNamespace(name=_plain(rule.origin.name))


def _plain(name: str) -> str:
    return sys.intern(str.__str__(name))


def _quicken(parser: Any) -> None:
    """Each reduction looks up a rule and its name, which would take a third of a parse."""
    rules = {rule: _Rule(rule) for rule in parser.callbacks if not isinstance(rule, str)}
    parser.callbacks = {rules.get(key, key): each for key, each in parser.callbacks.items()}
    states = parser.parse_table.states
    for state, actions in states.items():
        states[state] = {
            _plain(name): (action, rules.get(target, target))
            for name, (action, target) in actions.items()
        }
