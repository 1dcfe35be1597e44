"""The user's tests as chunks, and the places in them where an op, type or attribute is written."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, KeysView, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from tdconv import ir
from tdconv.diagnostics import Source, SourceError, TdconvError
from tdconv.ir.parsing.brackets import end_of_group
from tdconv.ir.parsing.scanner import STRING, TOKEN
from tdconv.ir.printing.aliases import Aliases
from tdconv.ir.printing.names import Names
from tdconv.ir.printing.printer import Printer
from tdconv.toolchain import run_program

_NAME = re.compile(rf"{STRING}|//.*|(?<![\w.$%^@#!-])([#!]?[A-Za-z_][\w$]*[.<][\w$.]+)", re.ASCII)
_BEFORE_OP = re.compile(r"(?:^|[{}]|%[\w$.:-]+\s*=)\s*$")
_ENTRY = re.compile(r"\s*[=,]")
_CUSTOM_OP = re.compile(r"^\s*(?:%[^=\n]*=\s*)?([A-Za-z_]\w*)\.[\w.]+(?!\s*=|[\w.])", re.MULTILINE)
_ATTRIBUTE_LIST = re.compile(r"(?<=[{ ])([\w.]++)(?<=[aA]ttrs) = \[\{")
_STATEMENT = re.compile(
    r"%[\w$.:-]+(?:\s*,\s*%[\w$.:-]+)*\s*=|\^|\}|\{-#|[#!][\w$-]+\s*=|\"[\w.]+\"\(|\Z"
    r"|[A-Za-z_]\w*\.\w|(?:return|call|module|yield)\b"
)


class MisreadError(TdconvError):
    def __init__(self, op: ir.Operation, meant: ir.Operation) -> None:
        super().__init__(f"'{op.OPERATION_NAME}' is read otherwise by the opt program")
        self.op, self.meant = op, meant


class Use(NamedTuple):
    """The text of an op from its name on, or of a type or attribute."""

    chunk: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.chunk.text[self.start : self.end]

    def words_inside(self) -> Iterator[str]:
        """The first word of each statement in the op's own regions."""
        text, depth, end = self.text, 0, 0
        while (match := TOKEN.match(text, end)) and (token := match[1]):
            depth, end = depth + (token == "{") - (token == "}"), match.end()
            if depth == 1 and token[0].isalpha() and not _ENTRY.match(text, end):
                line = text[text.rfind("\n", 0, match.start(1)) + 1 : match.start(1)]
                yield from [token] if _BEFORE_OP.search(line) else []

    def is_at(self, error: Exception | None) -> bool:
        """Whether `error` is on the line where the use starts, and not of an op inside it."""
        if not isinstance(error, SourceError) or "has no custom form" in error.message:
            return False
        return error.location.line == self.chunk.location(self.start).line


def _end_of_statement(text: str, start: int, is_among_bare_ops: bool = False) -> int:
    """Only an op's parser knows where it ends. This goes by brackets, and by how lines begin."""
    end = start
    while (match := TOKEN.match(text, end)) and match[1] not in ("", "}"):
        at = match.start(1)
        is_on_a_new_line = end > start and "\n" in text[end:at]
        if is_on_a_new_line and (
            _STATEMENT.match(text, at) or (is_among_bare_ops and text[at].isalpha())
        ):
            break
        end = end_of_group(text, at) if match[1] in ("(", "[", "{") else match.end()
    return end


def meanings(module: ir.Operation) -> Iterator[tuple[object, ...]]:
    """For each op, all that it says. A stored default says nothing."""
    numbers: dict[Any, int] = {}
    # One printer serves all, so that distinct numbers can be compared.
    printer = Printer(Aliases(None), Names())
    spell = cache(lambda element: printer._aliases.resolve(printer._text(element)))
    for op in ir.Operation.walk(module):
        fields = getattr(op, "FIELDS", {})
        said = {
            name: spell(each)
            for name, each in sorted(ir.all_attributes(op).items())
            if each is not getattr(fields.get(name), "default", None)
            and (name in op.properties or name != "operandSegmentSizes")  # A parser may add it.
        }
        blocks = [block for region in op._regions for block in region.blocks]
        defined = [*op._results, *(value for block in blocks for value in block.arguments)]
        links = [
            numbers.setdefault(x, len(numbers))
            for x in (*op._operands, *op._successors, *defined, *blocks)
        ]
        yield op.OPERATION_NAME, said, links, [spell(value.type) for value in defined]


class Corpus:
    """The chunks that expect no error, and that `program` accepts if there is one."""

    def __init__(self, paths: Sequence[str], program: str | None) -> None:
        files = sorted(
            {each for p in map(Path, paths) for each in (p.rglob("*.mlir") if p.is_dir() else [p])}
        )
        chunks = [chunk for name in files for chunk in ir.split_input(Source.read(name))]
        chunks = [each for each in chunks if re.sub(r"//.*|\s", "", each.text)]
        self.chunks = [each for each in chunks if "expected-error" not in each.text]
        self._generic: dict[Source, str] = {}
        if program:
            flags = ["--allow-unregistered-dialect", "--mlir-print-op-generic"]
            results = {each: run_program(program, flags, input=each.text) for each in self.chunks}
            self._generic = {each: result.stdout for each, result in results.items() if result.ok}
            self.chunks = [*self._generic]
        if not self.chunks:
            raise TdconvError(f"there is no valid .mlir test in {', '.join(paths)}")
        self.left_out = len(chunks) - len(self.chunks)
        self._starts: dict[str, list[tuple[Source, int]]] = defaultdict(list)
        for chunk in self.chunks:
            for match in filter(lambda match: match[1], _NAME.finditer(chunk.text)):
                self._starts[match[1].replace("<", ".")].append((chunk, match.start()))

    @property
    def names(self) -> KeysView[str]:
        """Whatever is written like an op, a type or an attribute."""
        return self._starts.keys()

    @cached_property
    def attribute_lists(self) -> list[str]:
        """The project's own names for `arg_attrs` and `res_attrs`, if its tests show just two."""
        names = {name for chunk in self.chunks for name in _ATTRIBUTE_LIST.findall(chunk.text)}
        own = sorted(names - {"arg_attrs", "res_attrs"}, key=lambda name: "res" in name.lower())
        return own if ["res" in name.lower() for name in own] == [False, True] else []

    def leading_words(self, type_name: str) -> list[str]:
        """The words that start an item of this type, in the tests or as the program prints it."""
        texts = [*(use.text for use in self.uses(type_name)), *self._generic.values()]
        lines = (line for text in texts for line in re.findall(f"{re.escape(type_name)}<.*", text))
        return sorted({word for line in lines for word in re.findall(r'[<,]\s*(\w+) [\w"]', line)})

    def dialects_in(self, chunk: Source) -> set[str]:
        """The dialects of the ops that the chunk writes in a custom form."""
        return {*_CUSTOM_OP.findall(chunk.text)}

    def uses(self, name: str) -> Iterator[Use]:
        """`name` is as in `d.op`, `!d.type` or `#d.attribute`."""
        for chunk, start in self._starts.get(name, ()):
            text = chunk.text
            if name[0] in "#!":
                bracket = re.compile(r"[#!][\w$.]+").match(text, start).end()  # type: ignore[union-attr]
                has_body = text.startswith("<", bracket)
                yield Use(chunk, start, end_of_group(text, bracket) if has_body else bracket)
            elif _BEFORE_OP.search(text[text.rfind("\n", 0, start) + 1 : start]):
                yield Use(chunk, start, _end_of_statement(text, start))

    def bare_uses(self, name: str, holders: Collection[str]) -> Iterator[Use]:
        """The uses of an op that is written without its dialect's name, in one of the `holders`."""
        mnemonic = re.escape(name.partition(".")[2])
        statement = re.compile(
            rf"(?:^|\{{)[ \t]*(?:%[^=\n]*=\s*)?({mnemonic})(?![\w.$]|\s*=)", re.M
        )
        inside = (use for holder in holders for use in self.uses(holder))
        starts = {
            (use.chunk, match.start(1)): None
            for use in inside
            for match in statement.finditer(use.chunk.text, use.start, use.end)
        }
        yield from (Use(chunk, at, _end_of_statement(chunk.text, at, True)) for chunk, at in starts)

    def read(self, dialects: ir.Dialects, chunk: Source) -> ir.Operation:
        """Raises unless the chunk parses, verifies, and is read as the program reads it."""
        module = dialects.parse(chunk, allow_unregistered_dialects=True)
        if generic := self._generic.get(chunk):
            theirs = dialects.parse(generic, verify=False, allow_unregistered_dialects=True)
            ops = zip(ir.Operation.walk(module), ir.Operation.walk(theirs), strict=False)
            for pair, ours, meant in zip(ops, meanings(module), meanings(theirs), strict=False):
                if ours != meant:
                    raise MisreadError(*pair)
        return module
