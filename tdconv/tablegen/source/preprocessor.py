"""Files to runs of tokens: follows includes, and obeys `#define`, `#ifdef` and their kin."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from tdconv.diagnostics import Source, TdconvError
from tdconv.fence import RULE, Fence
from tdconv.tablegen.base.limits import MAX_INCLUDE_DEPTH, STEPS_PER_CHARACTER
from tdconv.tablegen.base.positions import Fault
from tdconv.tablegen.base.world import World
from tdconv.tablegen.source.lexer import Token, skip_comment, tokenize
from tdconv.tablegen.source.syntax import Statement

MACRO_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_DIRECTIVE = re.compile(r"#(ifn?def|else|endif|define)(?=\s|/[/*]|\Z)[ \t]*")
_INCLUDE = re.compile(r'include(?:\s++|//[^\n]*+|/\*(?s:.*?)\*/)*+"([^"\n]*)"')
_SPACE = re.compile(r"[ \t]*")
_LINE_OF_NOTE = re.compile(r"\n[ \t]*+(?=#|/\*)")
_STEPS_PER_INCLUDE = 200


@dataclass(eq=False, slots=True)
class Run:
    """The tokens between two directives or includes. Its parse is kept if it stands alone."""

    file: File
    offset: int
    end: int
    unread: list[Token] | None
    empty: bool
    statements: list[Statement] | None = None

    def take_tokens(self) -> list[Token]:
        tokens, self.unread = self.unread, None
        return tokens or tokenize(self.file.source.text, self.offset, self.file.start)[0]


@dataclass(eq=False, slots=True)
class File:
    """One content of one path, with the work done on it so far."""

    source: Source
    start: int
    runs: dict[int, Run] = field(default_factory=dict)
    skips: dict[int, int] = field(default_factory=dict)

    def run_at(self, offset: int) -> Run:
        if offset not in self.runs:
            tokens, end = tokenize(self.source.text, offset, self.start)
            self.runs[offset] = Run(self, offset, end, tokens, not tokens)
        return self.runs[offset]

    def directive_at(self, offset: int) -> tuple[str, str, int]:
        """The directive's word, its macro if it takes one, and the end of its line."""
        text = self.source.text
        directive = _DIRECTIVE.match(text, offset)
        assert directive is not None
        word, macro, end = directive[1], "", directive.end()
        if word not in ("else", "endif"):
            name = MACRO_NAME.match(text, end)
            if name is None:
                raise Fault(f"expected macro name after #{word}", self.start + end)
            macro, end = name[0], name.end()
        end = self._skip_blanks(end)
        if not text.startswith(("\n", "\r", "//"), end) and end < len(text):
            raise Fault(f"only comments may follow #{word}", self.start + end)
        return word, macro, end

    def _skip_blanks(self, offset: int) -> int:
        text = self.source.text
        while (space := _SPACE.match(text, offset)) and text.startswith("/*", space.end()):
            offset = skip_comment(text, space.end(), self.start)
        return space.end() if space else offset

    def skip_branch(self, offset: int) -> int:
        """The offset of the `#else` or `#endif` that ends the branch at `offset`, or the end."""
        if offset not in self.skips:
            self.skips[offset] = self._find_branch_end(offset)
        return self.skips[offset]

    def _find_branch_end(self, offset: int) -> int:
        text = self.source.text
        inner = _Conditions()
        while line := _LINE_OF_NOTE.search(text, offset):
            offset = self._skip_blanks(line.end())
            directive = _DIRECTIVE.match(text, offset)
            if directive is None or directive[1] == "define":
                continue
            if not inner.open and directive[1] in ("else", "endif"):
                return offset
            position = self.start + offset
            word, _, offset = self.directive_at(offset)
            inner.step(word, position)
        return len(text)


class _Conditions:
    """The conditionals that are open: where each began, and whether it has had its `#else`."""

    def __init__(self) -> None:
        self.open: list[tuple[int, bool]] = []

    def step(self, word: str, position: int) -> None:
        if word in ("ifdef", "ifndef"):
            self.open.append((position, False))
            return
        if not self.open:
            raise Fault(f"#{word} without #ifdef or #ifndef", position)
        began, had_else = self.open.pop()
        if word == "else":
            if had_else:
                raise Fault("double #else", position)
            self.open.append((began, True))


class Preprocessor:
    """Walks one entry file. `known` holds the files of earlier walks, by path and content."""

    def __init__(
        self,
        world: World,
        known: dict[tuple[str, str], File],
        include_dirs: Sequence[str],
        defines: Iterable[str],
        fence: Fence | None,
    ) -> None:
        self.files: dict[str, File] = {}
        #: Where an include looked in vain.
        self.absent: list[str] = []
        #: The branches of conditionals that were and were not taken: a path and an offset.
        self.taken: set[tuple[str, int]] = set()
        self.skipped: set[tuple[str, int, int]] = set()
        self._fence = fence
        self._world = world
        self._known = known
        self._include_dirs = include_dirs
        self._macros = set(defines)
        self._found: dict[str, File] = {}

    def load(self, path: str) -> File:
        if path not in self.files:
            if self._fence:
                self._fence.check(path)
            source = Source.read(path)
            key = (path, source.text)
            if key not in self._known:
                self._known[key] = File(source, self._world.sources.add(source))
            self.files[path] = self._known[key]
            self._world.steps += STEPS_PER_CHARACTER * len(source.text)
        return self.files[path]

    def runs(self, file: File, chain: tuple[int, ...] = ()) -> Iterator[Run]:
        chains = self._world.include_chains
        first_chain = chains.get(file.start, chain)
        chains[file.start] = chain
        text, offset = file.source.text, 0
        conditions = _Conditions()
        while True:
            run = file.run_at(offset)
            self._world.spend(10 + (run.end - offset) // 4, file.start + offset)
            if not run.empty:
                yield run
            if run.end == len(text):
                break
            if text[run.end] == "#":
                offset = self._obey(file, run.end, conditions)
            else:
                included, offset = self._include(file, run.end, len(chain))
                yield from self.runs(included, (*chain, file.start + run.end))
        if conditions.open:
            fault = Fault("reached the end of the file without #endif", file.start + len(text))
            raise fault.note("the conditional begins here", conditions.open[-1][0])
        chains[file.start] = first_chain

    def _obey(self, file: File, offset: int, conditions: _Conditions) -> int:
        """Act on the directive at `offset`, and return where live text goes on."""
        while offset < len(file.source.text):
            word, macro, end = file.directive_at(offset)
            if word == "define":
                self._macros.add(macro)
                return end
            conditions.step(word, file.start + offset)
            if word == "endif":
                return end
            if word != "else" and (macro in self._macros) == (word == "ifdef"):
                self.taken.add((file.source.name, end))
                return end
            offset = file.skip_branch(end)
            self.skipped.add((file.source.name, end, offset))
            if word != "else" and file.source.text.startswith("#else", offset):
                conditions.step("else", file.start + offset)
                end = file.directive_at(offset)[2]
                self.taken.add((file.source.name, end))
                return end
        return offset

    def _include(self, file: File, offset: int, depth: int) -> tuple[File, int]:
        include = _INCLUDE.match(file.source.text, offset)
        if include is None:
            raise Fault("expected a file name after include", file.start + offset)
        name, position = include[1], file.start + include.start(1) - 1
        if depth >= MAX_INCLUDE_DEPTH:
            message = f"includes are nested more than {MAX_INCLUDE_DEPTH} deep; is there a cycle?"
            raise Fault(message, position)
        self._world.spend(_STEPS_PER_INCLUDE, position)
        if name not in self._found:
            paths = []
            for folder in ("", *self._include_dirs):
                paths.append(path := os.path.join(folder, name))
                if os.path.isfile(path) and self._may_read(path):
                    break
                self.absent.append(path)
            else:
                # The message must not tell whether a file outside the fence is there.
                why = "" if all(map(self._may_read, paths)) else f"; {RULE}"
                raise Fault(f"could not find include file '{name}'{why}", position)
            try:
                self._found[name] = self.load(path)
            except TdconvError as error:
                raise Fault(str(error), position) from None
        return self._found[name], include.end()

    def _may_read(self, path: str) -> bool:
        return self._fence is None or self._fence.allows(path)
