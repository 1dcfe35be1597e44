"""The text of an op, block, region, type or attribute, from start to end."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from tdconv.ir.builtin.base import Element, Type
from tdconv.ir.core.blocks import Block, Region
from tdconv.ir.core.dialect import NO_DIALECTS
from tdconv.ir.core.operation import Operation, parent_of
from tdconv.ir.core.values import Value
from tdconv.ir.core.verifier import verify
from tdconv.ir.errors import StackRoom, VerificationError
from tdconv.ir.parsing.file_parser import FileExtras
from tdconv.ir.printing.aliases import Aliases
from tdconv.ir.printing.guards import Fallback, broken_guards
from tdconv.ir.printing.names import Names
from tdconv.ir.printing.printer import Printer

_MOST_ELEMENTS_SHOWN = 1000
_HALF_LINE = 400
_NO_EXTRAS = FileExtras({}, {})
#: Of builtin types, which never change. A verifier often words its message before it checks.
_PLAIN_TEXTS: dict[Element, str] = {}


class Options(NamedTuple):
    """The options of `Operation.get_asm`."""

    generic: bool = False
    debug_info: bool = False
    local_scope: bool = False
    guards: bool = True
    large_elements_limit: int | None = None


def element_text(element: Element, guards: bool = True, *, may_lose: bool = False) -> str:
    """A type or an attribute on its own. Unless `may_lose`, it must read back as the same."""
    if element in _PLAIN_TEXTS:
        return _PLAIN_TEXTS[element]
    printer = Printer(Aliases(None), Names(), guards=guards)
    printer._may_lose = may_lose
    with StackRoom():
        text = printer._aliases.resolve(printer._text(element))
    if isinstance(element, Type) and len(text) < _HALF_LINE and not {"!", "#"} & {*text}:
        _PLAIN_TEXTS[element] = text
    return text


def _naming_root(op: Operation, local_scope: bool, generic: bool) -> Operation:
    """The op from which names are counted.

    That is the outermost one. But in custom form an isolated op gives the same names by itself, if
    nothing around it defines a value, and so printing one function costs no pass over the others.
    """
    enough = None
    while parent := parent_of(op):
        if "IsIsolatedFromAbove" in op.TRAITS:
            if local_scope:
                return op
            enough = enough or op
        if enough and (generic or any(map(_defines_values, parent._regions))):
            enough = None
        op = parent
    return enough if enough and not op._results else op


def _defines_values(region: Region) -> bool:
    blocks = region.blocks
    return len(blocks) > 1 or any(each.arguments or each._indexed().with_results for each in blocks)


def _form(op: Operation, options: Options, assume_verified: bool) -> tuple[Operation, bool]:
    """The root for names, and whether to print generically, as what is invalid must be."""
    root = _naming_root(op, options.local_scope, options.generic)
    if not (options.generic or assume_verified):
        try:
            verify(root)
        except VerificationError:
            return _naming_root(op, options.local_scope, True), True
    return root, options.generic


def _printed(make: Callable[[], Printer], print_: Callable[[Printer], None]) -> Printer:
    """An op that goes generic changes the text around it, so this prints until none does."""
    guarded: dict[Operation, str] = {}
    while True:
        printer = make()
        printer._guarded = dict(guarded)
        print_(printer)
        printer._guarded |= broken_guards(printer._guards, printer._out)
        if len(printer._guarded) == len(guarded):
            return printer
        guarded = printer._guarded


def operation_text(
    op: Operation, options: Options, assume_verified: bool, fallbacks: list[Fallback] | None
) -> str:
    """What `Operation.get_asm` returns."""
    root, generic = _form(op, options, assume_verified)
    whole_file = op._block is None and not options.local_scope
    extras = getattr(op, "_file", _NO_EXTRAS)

    def make() -> Printer:
        aliases = Aliases(op.dialects if whole_file else None, extras.aliases)
        flags = {"generic": generic, "debug_info": options.debug_info, "guards": options.guards}
        printer = Printer(aliases, Names(root, generic), **flags)
        printer.mlir_version = op.dialects.mlir_version
        printer._large_elements_limit = options.large_elements_limit
        return printer

    with StackRoom():
        try:
            printer = _printed(make, lambda printer: printer._print_operation(op))
        except KeyError:  # Verifying would have put back a default that was deleted.
            if not sum(each._restore_defaults() for each in Operation.walk(op)):
                raise
            return operation_text(op, options, assume_verified, fallbacks)
        if fallbacks is not None:
            fallbacks += printer._fallbacks
        text, aliases = "".join(printer._out), printer._aliases
        if not whole_file:
            return aliases.resolve(text)
        return aliases.whole_file(text) + aliases.metadata(extras.external_resources)


def _names_around(part: Block | Region, local_scope: bool = False) -> tuple[Names, bool]:
    """The names that `part` has in the print of its op, and whether that print is generic."""
    if part.owner is not None:
        root, generic = _form(part.owner, Options(local_scope=local_scope), False)
        return Names(root, generic), generic
    region = part if isinstance(part, Region) else part.region
    blocks = [part] if isinstance(part, Block) and region is None else [*(region or ())]
    try:
        for op in (op for block in blocks for op in block):
            verify(op)
    except VerificationError:
        return Names.of_blocks(blocks, True), True
    return Names.of_blocks(blocks, False), False


def part_text(part: Block | Region) -> str:
    """A region in its braces, or a block under its label."""
    names, generic = _names_around(part)

    def print_(printer: Printer) -> None:
        printer.mlir_version = (part.owner.dialects if part.owner else NO_DIALECTS).mlir_version
        if isinstance(part, Region):
            printer.print_region(part, print_empty_block=True)
        else:
            is_entry = part.region is None or part.region.blocks[0] is part
            printer._default_dialect = ""
            printer._print_block_header(part, part.predecessors, is_entry)
            printer._print_operations(part, True)

    with StackRoom():
        printer = _printed(lambda: Printer(Aliases(None), names, generic=generic), print_)
        return printer._aliases.resolve("".join(printer._out))


def value_name(value: Value, local_scope: bool) -> str:
    owner = value.owner
    block = owner._block if isinstance(owner, Operation) else owner
    if isinstance(owner, Operation) and block is None:
        return Names(*_form(owner, Options(), False)).values[value]
    assert block is not None
    return _names_around(block, local_scope)[0].values[value]


def one_line(op: Operation) -> str:
    """The op in generic form, which shows every type, without its regions or a long middle."""
    options = Options(generic=True, local_scope=True, guards=False)
    first, *rest = operation_text(op, options, True, None).split("\n")
    text = f"{first}...{rest[-1].lstrip()}" if rest else first
    return text if len(text) <= 2 * _HALF_LINE else f"{text[:_HALF_LINE]}...{text[-_HALF_LINE:]}"


def for_notebook(op: Operation) -> str:
    """Markdown. The fence is longer than any run of backticks in the text, which so stays text."""
    text = op.get_asm(large_elements_limit=_MOST_ELEMENTS_SHOWN)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}mlir\n{text}\n{fence}"
