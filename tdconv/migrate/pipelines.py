"""Passes and options that were renamed or removed, in RUN lines and in the text of pipelines."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from tdconv.diff.passes import option_successors, pass_successors
from tdconv.diff.rules import Rule
from tdconv.migrate.edits import Edit, Outcome, Place
from tdconv.ods.model import Pass

_QUOTED = r""""[^"]*"|'[^']*'"""
_RUN_LINE = re.compile(r"\bRUN:(.*?)(\\?)[ \t]*$", re.MULTILINE)
_COMMAND = re.compile(rf"(?:{_QUOTED}|[^|&;\n])+")
_OPT = re.compile(r"\s*(?:not\s+(?:--crash\s+)?)?\S*opt(?:-\d+)?\s")
_FLAG = re.compile(rf"""(?<!\S)--?([\w-]+)(?:=((?:{_QUOTED}|\S)*))?|(?<!\S)({_QUOTED})""")
_PIPELINE_FLAGS = ("pass-pipeline", "p")
_REGISTERED_PASS = re.compile(r'\btransform\.apply_registered_pass\s+"([^"\n]*)"')
_NAME = re.compile(r"[\w.-]+")
_OPTION_TOKEN = re.compile(rf"{_QUOTED}|[{{}}=]|\s+|[^\s{{}}=\"']+|.")


class PassChanges:
    """Each method takes a text and where to look in it, and says what is to become of that."""

    def __init__(self, old: Sequence[Pass], new: Sequence[Pass], rules: Sequence[Rule]) -> None:
        self.old = {each.name: each for each in old}
        self.heirs = pass_successors(old, new, rules)
        # An option that is gone must still be listed once its pass has been renamed.
        for name, heir in [*self.heirs.items()]:
            if heir and heir.name != name:
                self.old[heir.name], self.heirs[heir.name] = (
                    replace(self.old[name], name=heir.name),
                    heir,
                )
        self.options = cache(self._find_options)
        #: The passes whose old use may not do.
        self.affected = [
            name
            for name, heir in self.heirs.items()
            if not heir or heir.name != name or any(k != v for k, v in self.options(name).items())
        ]

    def _find_options(self, name: str) -> dict[str, str | None]:
        heir = self.heirs[name]
        successors = option_successors(self.old[name], heir) if heir else {}
        return {option: each.name if each else None for option, each in successors.items()}

    def in_test(self, text: str) -> Outcome:
        outcome = Outcome()
        if not self.affected:
            return outcome
        commands = _only_run_lines(text)
        for command in (each for each in _COMMAND.finditer(commands) if _OPT.match(each[0])):
            outcome.add(self.in_flags(commands, *command.span()))
        for use in _REGISTERED_PASS.finditer(text):
            outcome.add(self._of_pass(text, *use.span(1), 0, 0))
        return outcome

    def in_flags(self, text: str, start: int, end: int) -> Outcome:
        outcome, follows_pipeline = Outcome(), False
        for flag in _FLAG.finditer(text, start, end):
            if flag[3] and not follows_pipeline:  # A shell takes these quotes away.
                outcome.add(self.in_flags(flag[3][1:-1], 0, len(flag[3])), flag.start() + 1)
            elif flag[3] or (flag[1] in _PIPELINE_FLAGS and flag[2]):
                outcome.add(self.in_pipeline(text, *flag.span(3 if flag[3] else 2)))
            else:
                first, last = flag.span(2) if flag[2] else (0, 0)
                is_quoted = bool(flag[2]) and flag[2][0] in "\"'{"
                outcome.add(self._of_pass(text, *flag.span(1), first + is_quoted, last - is_quoted))
            follows_pipeline = flag[1] in _PIPELINE_FLAGS and flag[2] is None
        return outcome

    def in_pipeline(self, text: str, start: int, end: int) -> Outcome:
        outcome = Outcome()
        while name := _NAME.search(text, start, end):
            after = start = name.end()
            if text[after : after + 1] == "{":
                start = _closing(text, after, end)
            if text[after : after + 1] != "(":
                outcome.add(self._of_pass(text, *name.span(), min(after + 1, start), start))
        return outcome

    def _of_pass(self, text: str, start: int, end: int, first: int, last: int) -> Outcome:
        """Its name goes from `start` to `end`, and its options from `first` to `last`."""
        name, outcome = text[start:end], Outcome()
        if name not in self.affected:
            return outcome
        heir = self.heirs[name]
        self.carry(outcome, start, end, name, heir.name if heir else None, f"the pass '{name}'")
        for key in _keys(text, first, last):
            option = self.options(name).get(key[0], key[0])
            self.carry(outcome, *key.span(), key[0], option, f"the option '{key[0]}' of '{name}'")
        return outcome

    @staticmethod
    def carry(outcome: Outcome, start: int, end: int, old: str, new: str | None, what: str) -> None:
        if new is None:
            outcome.left.append(Place(start, old, f"{what} is gone"))
        elif new != old:
            outcome.edits.append(Edit(start, end, new))
            outcome.rewritten.append(Place(start, old, f"{what} is now '{new}'"))


def _only_run_lines(text: str) -> str:
    """The text with all else blanked, and with each command on one line."""
    pieces, done, is_continued = [], 0, False
    for line in _RUN_LINE.finditer(text):
        pieces += [(" " if is_continued else "\n") * (line.start(1) - done), line[1]]
        done, is_continued = line.end(1), bool(line[2])
    return "".join(pieces)


def _closing(text: str, start: int, end: int) -> int:
    depth = 0
    for brace in re.compile("[{}]").finditer(text, start, end):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.start()
    return end


def _keys(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    depth, is_at_a_key = 0, True
    for token in _OPTION_TOKEN.finditer(text, start, end):
        depth += (token[0] == "{") - (token[0] == "}")
        if is_at_a_key and depth == 0 and _NAME.fullmatch(token[0]):
            yield token
        is_at_a_key = token[0].isspace()
