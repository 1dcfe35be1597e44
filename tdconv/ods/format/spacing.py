"""Where mlir-tblgen's printers put spaces."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tdconv.ods.format.bindings import printed_in_clause, printed_in_group
from tdconv.ods.format.parse import is_keyword
from tdconv.ods.model import Attribute, Op, Property
from tdconv.ods.model import formats as f


class Spacing:
    """Decides as the format is read from left to right, whichever branches an op then takes.

    `literal` and `value` say whether a space comes first.
    """

    def __init__(self) -> None:
        self.wants_space = True
        self.after_punctuation = False

    def literal(self, text: str) -> bool:
        hugs = ">)}]," if self.after_punctuation else "<>(){}[],"
        is_spaced = self.wants_space and (len(text) > 1 or text not in hugs)
        self.wants_space = text not in ("<", "(", "{", "[")
        self.after_punctuation = not (text[0] == "_" or text[0].isalpha())
        return is_spaced

    def whitespace(self, text: str) -> None:
        self.wants_space, self.after_punctuation = False, not text

    def enter_directive(self) -> bool:
        """C++ gets the space that a value gets, and then starts with none of its own."""
        is_spaced = self.value()
        self.whitespace("")
        return is_spaced

    def value(self) -> bool:
        is_spaced = self.wants_space or not self.after_punctuation
        self.wants_space, self.after_punctuation = True, False
        return is_spaced


def unspaced_words(op: Op, elements: Sequence[f.Element]) -> list[f.Element]:
    """The elements that may start with a word, and follow another with no space between."""
    spacing = Spacing()
    found: list[f.Element] = []

    def visit(sequence: Sequence[f.Element], after_word: bool) -> bool:
        for element in sequence:
            if isinstance(element, f.OptionalGroup | f.OIList):
                # Every branch is visited, in order, since each moves the spacing on.
                ends = [visit(branch, after_word) for branch in _branches(op, element)]
                after_word = any(ends)
            elif isinstance(element, f.Whitespace):
                if element.text != "\n":
                    spacing.whitespace(element.text)
                after_word = after_word and not element.text
            elif isinstance(element, f.Expansion):
                is_spaced = spacing.enter_directive()
                after_word = visit(element.elements, after_word and not is_spaced)
                spacing.value()
            elif f.prints_own_space(element):
                spacing.after_punctuation &= getattr(element, "starts", None) == ("",)
            else:
                is_word = _may_start_with_word(op, element)
                if isinstance(element, f.Literal):
                    is_spaced, ends_in_word = spacing.literal(element.text), is_word
                    is_word = is_word or element.text == "->"
                else:
                    is_spaced, ends_in_word = spacing.value(), True
                if after_word and is_word and not is_spaced:
                    found.append(element)
                after_word = ends_in_word
        return after_word

    visit(elements, True)
    return found


def _branches(op: Op, element: f.OptionalGroup | f.OIList) -> Iterator[Sequence[f.Element]]:
    if isinstance(element, f.OptionalGroup):
        yield printed_in_group(op, element, element.then)
        yield printed_in_group(op, element, element.otherwise)
    else:
        separator = [element.separator] if element.separator else []
        yield from ((*separator, c.keyword, *printed_in_clause(op, c)) for c in element.clauses)
        yield ()


def _may_start_with_word(op: Op, element: f.Element) -> bool:
    if isinstance(element, f.Literal):
        return is_keyword(element.text)
    field = op.field(element.name) if isinstance(element, f.Variable) else None
    if isinstance(field, Attribute):
        return not field.constraint.stripped or (
            isinstance(element, f.Variable) and element.as_enum
        )
    return isinstance(field, Property) or isinstance(element, f.TypeOf)
