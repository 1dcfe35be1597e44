"""Runs of tokens to statements, through Lark."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any

from lark import Lark
from lark.lexer import Lexer

from tdconv import grammar
from tdconv.tablegen.base.positions import Fault
from tdconv.tablegen.source import builders
from tdconv.tablegen.source.lexer import Token
from tdconv.tablegen.source.preprocessor import Run
from tdconv.tablegen.source.syntax import Statement

_END = "$END"
_DESCRIPTIONS = {
    "ID": "a name",
    "INT": "an integer",
    "BINARY": "a binary number",
    "STRING": "a string",
    "CODE": "a code block",
    "VARNAME": "a $name",
    "BANG": "an operator",
    "COND": "an operator",
    "SWITCH": "an operator",
    _END: "the end of the file",
}
# Where the first terminal is expected, so are all that begin the same kind of thing.
_KINDS = {"TRUE": "a value", "DEFM": "a statement", "FIELD": "a declaration", "BITS": "a type"}
_SUFFIXES = {"DOT", "LSQB", "HASH"}


class _FedByHand(Lexer):
    """Tells Lark to build no lexer of its own."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, *arguments: object) -> Iterator[Any]:
        return iter(())


@cache
def lark_parser() -> Lark:
    return grammar.load("tablegen", lexer=_FedByHand, transformer=builders, keep_all_tokens=True)


def parse(runs: Iterator[Run]) -> Iterator[list[Statement]]:
    """The statements of each run, or of several where a statement spans them.

    A run that stands alone is parsed once, and always gives the same list object.
    """
    for first in runs:
        if first.statements is not None:
            yield first.statements
            continue
        state = lark_parser().parse_interactive("").parser_state
        last = first
        _feed(state, first.take_tokens())
        while not _between_statements(state) and (following := next(runs, None)):
            last = following
            _feed(state, last.take_tokens())
        alone = last is first and _between_statements(state)
        statements: list[Statement] = _feed(state, [Token(_END, "", last.file.start + last.end)])
        if alone:
            first.statements = statements
        yield statements


@cache
def _moves() -> dict[int, dict[str, Any]]:
    """Lark's table. A move is the next state, or the size, builder and name of a rule."""
    table = lark_parser().parse_interactive("").parser_state.parse_conf

    def move(target: Any) -> Any:
        if isinstance(target, int):
            return target
        size, build = len(target.expansion), table.callbacks[target]
        return size, None if size == 1 and build is builders.first else build, target.origin.name

    return {n: {name: move(to) for name, (_, to) in row.items()} for n, row in table.states.items()}


def _feed(state: Any, tokens: list[Token]) -> Any:
    """Does what Lark's `feed_token` does in half the time. At the end, it gives the statements."""
    moves, stack, values = _moves(), state.state_stack, state.value_stack
    for token in tokens:
        kind = token.type
        while type(move := moves[stack[-1]].get(kind)) is tuple:
            size, build, name = move
            if build is None:  # The rule only gives its one part another name.
                stack[-1] = moves[stack[-2]][name]
            else:
                start = len(values) - size
                values[start:] = (build(values[start:]),)
                stack[start + 1 :] = (moves[stack[start]][name],)
        if move is not None:
            stack.append(move)
            values.append(token)
        elif kind == _END and stack[-1] == state.parse_conf.end_state:
            return values[-1]
        else:
            expected = {name for name in moves[stack[-1]] if name.isupper()}
            message = f"expected {_expectation(state, expected)}, found {_describe(token)}"
            raise Fault(message, token.position)
    return None


def _between_statements(state: Any) -> bool:
    """Whether the tokens so far are whole statements that no later token can extend."""
    pending = [part.type for part in state.value_stack if type(part) is Token]
    return (
        _END in state.parse_conf.states[state.position]
        and pending.count("LBRACE") == pending.count("RBRACE")
        and "IF" not in pending
    )


def _describe(token: Token) -> str:
    if token.type in _DESCRIPTIONS and token.type != "ID":
        return _DESCRIPTIONS[token.type]
    return f"'{token.value}'"


def _expectation(state: Any, terminals: set[str]) -> str:
    accepted = {terminal for terminal in terminals if _accepts(state, terminal)}
    for terminal, kind in _KINDS.items():
        if terminal in accepted and not (kind == "a value" and accepted >= _SUFFIXES):
            return kind
    if accepted >= _SUFFIXES:  # After a value, name only what may end it.
        accepted &= {
            "COMMA",
            "SEMICOLON",
            "COLON",
            "RPAR",
            "RSQB",
            "RBRACE",
            "MORETHAN",
            "IN",
            "THEN",
        }
    names = sorted(
        _DESCRIPTIONS.get(name) or f"'{lark_parser().get_terminal(name).pattern.value}'"
        for name in accepted
    )
    return " or ".join(names) or "something else"


def _accepts(state: Any, terminal: str) -> bool:
    """Whether the terminal is shifted after the reductions that it allows, without making them."""
    table, stack = state.parse_conf.states, list(state.state_stack)
    while terminal in table[stack[-1]]:
        rule = table[stack[-1]][terminal][1]
        if not hasattr(rule, "expansion") or rule.origin.name == "start":
            return True
        del stack[len(stack) - len(rule.expansion) :]
        stack.append(table[stack[-1]][rule.origin.name][1])
    return False
