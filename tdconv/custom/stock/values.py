"""The stock directives for attributes: symbols, keywords and `key = value` lists."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise

from tdconv import ir
from tdconv.custom import directive, macro
from tdconv.ir import opdef
from tdconv.ir.builtin.spelling import is_bare_identifier

_UNTYPED = ir.ArrayAttr, ir.DictionaryAttr, ir.SymbolRefAttr, ir.BoolAttr, ir.TypeAttr

macro("symbol", "$name", "custom<SymbolNameOf>(value($name))")
macro("symbol_entry", "$name", "custom<SymbolEntry>(entry($name))")
macro("keyword", "$attribute", "custom<KeywordOf>(value($attribute))")
macro("keyword", "$attribute, $choices", "custom<KeywordOf>(value($attribute), $choices)")
macro("either", "$flag, $words", "custom<EitherWord>(value($flag), $words)")
macro("quoted", "$attribute", "custom<QuotedValue>(value($attribute))")
macro("generic_if", "$attribute, $value", "custom<GenericIf>(ref($attribute), $value)")
macro("fixed", "$attribute, $value", "custom<FixedValue>($attribute, $value)")
macro("named_operands", "$values, $names", "custom<NamedOperands>($values, $names)")
macro("symbols", "$attribute", "custom<SymbolsOf>($attribute)")
macro("integers", "$attribute", "custom<IntegersOf>(value($attribute))")


@macro("key_values")
def _key_values(*attributes: str) -> str:
    """`a = 1, b = 2` in any order. Each key is its attribute's name, or the literal before it."""
    clauses = []
    for before, attribute in pairwise(["", *attributes]):
        if not attribute.startswith("`"):
            name = attribute.rpartition("$")[2].rstrip(")")
            clauses.append(f"{before if before.startswith('`') else f'`{name}`'} `=` {attribute}")
    return f"oilist<`,`>({' | '.join(clauses)})"


@directive("SymbolNameOf", "value")
class _SymbolName:
    STARTS = ("@",)

    @staticmethod
    def parse(p: ir.Parser) -> str:
        return p.parse_symbol_name()

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, name: object) -> None:
        if isinstance(name, ir.SymbolRefAttr):
            p.require(len(name.names) == 1, "it names a nested symbol")
            name = name.root_reference
        p.require(isinstance(name, str), "it has no name")
        p.print_symbol_name(str(name))


@directive("SymbolEntry", "attribute")
class _SymbolEntry:
    STARTS = ("@",)

    @staticmethod
    def parse(p: ir.Parser) -> ir.Attribute:
        return ir.StringAttr.get(p.parse_symbol_name())

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, name: ir.Attribute | None) -> None:
        _SymbolName.print(p, op, name.value if isinstance(name, ir.StringAttr) else None)


def spellings(choices: str) -> dict[str, str]:
    """What each word of `"hot cold=Chilly"` stands for: itself, or what follows its `=`."""
    pairs = (choice.partition("=") for choice in choices.split())
    return {word: spelling or word for word, _, spelling in pairs}


def print_keyword(p: ir.Printer, value: object, choices: str) -> None:
    words = {spelling: word for word, spelling in spellings(choices).items()}
    text = str(value)
    is_readable = text in words if choices else is_bare_identifier(text)
    p.require(value is not None and is_readable, f"'{text}' is no keyword that it may have")
    p.write(words.get(text, text))


@directive("KeywordOf")
class Keyword:
    """A string or an enum as a bare word. With `choices`, any other word is left unread."""

    @staticmethod
    def parse(p: ir.Parser, choices: str = "") -> str | None:
        if not choices:
            return p.parse_keyword()
        known = spellings(choices)
        return known[p.advance()] if p.token in known else None

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, value: object, choices: str = "") -> None:
        print_keyword(p, value, choices)


@directive("FixedValue", "attribute, string")
class _FixedValue:
    """No text. The attribute has this value."""

    STARTS = ("",)

    @staticmethod
    def parse(p: ir.Parser, value: str) -> ir.Attribute:
        return p.dialects.parse_attribute(value)

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, attribute: ir.Attribute | None, value: str) -> None:
        p.require(attribute is op.dialects.parse_attribute(value), "an attribute would change")


@directive("EitherWord", "value, string")
class _Either:
    """The first of two words for true, and the second for false."""

    @staticmethod
    def parse(p: ir.Parser, words: str) -> bool:
        yes, no = words.split()
        if p.token not in (yes, no):
            raise p.expected(f"'{yes}' or '{no}'")
        return p.advance() == yes

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, flag: bool, words: str) -> None:
        p.write(words.split()[not flag])


@directive("NamedOperands", "operand, attribute, string")
@directive("NamedOperands", "operand, attribute")
class _NamedOperands:
    """` {"a" = %x, "b" = %y}`, or nothing. The names are kept in an array."""

    STARTS = ("{", "")

    @staticmethod
    def parse(p: ir.Parser, lead: str = "") -> tuple[list[ir.UnresolvedOperand], ir.Attribute]:
        def pair() -> tuple[ir.Attribute, ir.UnresolvedOperand]:
            name = p.parse_attribute_of(ir.StringAttr)
            p.expect("=")
            return name, p.parse_operand()

        pairs = p.parse_comma_separated_list(pair, "{}", optional=True)
        return [value for _, value in pairs], ir.ArrayAttr.get(name for name, _ in pairs)

    @staticmethod
    def print(
        p: ir.Printer,
        op: ir.Operation,
        values: Sequence[ir.Value],
        names: ir.ArrayAttr,
        lead: str = " ",
    ) -> None:
        p.require(len(values) == len(names), "its lists disagree")
        pairs = zip(names, map(p.operand_text, values), strict=False)
        if values:
            p.write(f"{lead}{{{', '.join(f'{name} = {value}' for name, value in pairs)}}}")
        else:
            p.not_followed_by("{")


@directive("QuotedValue", "value")
class _Quoted:
    """An enum as a string."""

    STARTS = ('"',)

    @staticmethod
    def parse(p: ir.Parser) -> str:
        return p.parse_string()

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, value: object) -> None:
        p.require(value is not None)
        p.print_string(str(value))


@directive("IntegersOf", "value")
class _Integers:
    """A list of integers with commas between them and no brackets. It may be empty."""

    @staticmethod
    def parse(p: ir.Parser) -> list[int]:
        is_there = opdef.comes_next(p, ir.Start.INTEGER)
        return p.parse_comma_separated_list(p.parse_integer) if is_there else []

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, numbers: Iterable[int] | None) -> None:
        p.require(numbers is not None)
        p.print_comma_separated(numbers or (), p.print_integer)
        p.not_followed_by("," if numbers else ir.Start.INTEGER)


@directive("SymbolsOf", "attribute")
class _Symbols:
    """An array of one or more symbols, with commas between them and no brackets."""

    STARTS = ("@",)

    @staticmethod
    def parse(p: ir.Parser) -> ir.Attribute:
        return ir.ArrayAttr.get(
            p.parse_comma_separated_list(lambda: p.parse_attribute_of(ir.SymbolRefAttr))
        )

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, symbols: ir.ArrayAttr) -> None:
        p.require(len(symbols) and all(isinstance(each, ir.SymbolRefAttr) for each in symbols))
        p.print_comma_separated(symbols, p.print_attribute)


def print_whole_attribute(p: ir.Printer, attribute: ir.Attribute) -> None:
    """A colon after one that could have had a type would be read as the start of that type."""
    p.print_attribute(attribute)
    if attribute._trailing_type(False) in (None, ir.none) and not isinstance(attribute, _UNTYPED):
        p.not_followed_by(":")


@directive("attribute", "attribute")
class _WholeAttribute:
    """An attribute in full, with its type even where the definition fixes that."""

    STARTS = (ir.Start.ATTRIBUTE,)

    @staticmethod
    def parse(p: ir.Parser) -> ir.Attribute:
        return p.parse_attribute()

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, attribute: ir.Attribute) -> None:
        p.require(attribute is not None)
        print_whole_attribute(p, attribute)


@directive("absent", "attribute")
class _AbsentAttribute:
    """A part that the text has no place for. An op that has it prints generically."""

    STARTS = ("",)

    @staticmethod
    def parse(p: ir.Parser) -> object:
        return None

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, part: object) -> None:
        p.require(not part, "it has a part that its custom form has no place for")


@directive("absent")
class _AbsentList(_AbsentAttribute):
    @staticmethod
    def parse(p: ir.Parser) -> object:
        return []


@directive("GenericIf", "ref(attribute), string")
class _GenericIf:
    """No text. An op whose attribute has this value prints generically, as C++ would lose it."""

    STARTS = ("",)

    @staticmethod
    def parse(p: ir.Parser, attribute: object, value: str) -> None:
        pass

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, attribute: object, value: str) -> None:
        p.require(str(attribute) != value, f"its custom form drops the value {value}")
