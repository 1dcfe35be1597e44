"""Suggests formats for an op, by laying its fields over the items of one use.

For `%a, %b mode fast : i32`, the operands go to the op's operands in order, `fast` to an enum that
has such a case, and `mode` stays a literal. Which values the types belong to is not shown, so each
likely answer gives a format. An optional field and the literals that lead to it become a group.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import reduce
from itertools import combinations, islice, product
from typing import Any, NamedTuple

from tdconv.gaps.items import UNPREFIXED, Item
from tdconv.gaps.shapes import signature
from tdconv.ods import model
from tdconv.ods.format.parse import is_keyword

_MOST_TYPINGS = 12
#: For each kind of item, the storage classes that may hold it, and how such a field is written.
_HOLDERS = {
    "symbol": {"SymbolRef": "${}", "String": "symbol(${})"},
    "string": {"String": "${}"},
    "number": {"Integer|Float": "${}", "Array": "integers(${})"},
    "flag": {"Bool|Integer": "${}"},
    "array": {"Array": "${}"},
    "attribute": {"Elements|AffineMap|Typed": "attribute(${})", ".": "qualified(${})"},
    "stripped": {".": "${}"},
}
_RESULT_LISTS = "arrow_types", "result_list"
_CLOSERS = {"`(`": "`)`", "`[`": "`]`", "`<`": "`>`"}


class _Part(NamedTuple):
    """A piece of the format. `types` has the choices for one that stands for types."""

    text: str
    field: model.AnyField | None = None
    types: Sequence[str] = ()


_VISIBILITY, _NAME_ENTRY = _Part("visibility()"), _Part('symbol_entry("sym_name")')
#: What is raised where the op has no field for some item.
_NO_FIELD = LookupError, StopIteration, ValueError


def _plain(name: str) -> str:
    return name.replace("_", "").lower()


class _Layout:
    def __init__(
        self, op: model.Op, enums: Mapping[str, model.Enum], items: Sequence[Item]
    ) -> None:
        self._op, self._enums = op, enums
        self._left = [*items]
        self._unused: list[model.AnyField] = [*op.fields]
        self._last_operands: list[model.Operand] = []
        self._declaring = f"${op.regions[0].name}" if op.regions else ""
        self.parts: list[_Part] = []
        self.untyped: list[model.Operand] = []
        while self._left:
            self._place(self._left.pop(0))

    def _add(self, text: str, field: model.AnyField | None = None) -> None:
        self.parts.append(_Part(text.format(field.name) if field else text, field))
        if field:
            self._unused.remove(field)

    def _candidates(self, kind: type[model.AnyField]) -> list[Any]:
        """The unused fields of a kind, with one that the last word names in front."""
        words = [part.text.strip("`") for part in self.parts[-2:] if part.text[1:2].isalpha()]
        fields = [each for each in self._unused if isinstance(each, kind)]
        return sorted(
            fields, key=lambda each: not any(_plain(w) in _plain(each.name) for w in words)
        )

    def _place(self, item: Item) -> None:
        match item.kind:
            case "word":
                self._word(item.word)
            case "dictionary":
                self._add(item.word)
            case "operand":
                self._operands(item.length)
            case "binding":
                field = next(
                    f
                    for f in self._candidates(model.Operand)
                    if f.arity != "single" or item.length == 1
                )
                name = "argument_like" if field.arity == "single" else "bindings"
                self._add(f"{name}({self._declaring}, ${{}})", field)
                self._last_operands = [field]
                self.untyped.append(field)
            case "row":
                self._row(item.word.split())
            case "symbol" if self._lacks_its_name():
                self._add(_NAME_ENTRY.text)
            case "function":
                self._function()
            case "counters":
                self._add(f"index_arguments({self._declaring})")
            case "argument":
                self._add(f"typed_arguments({self._declaring})")
            case "region" | "successor":
                kind = model.Region if item.kind == "region" else model.Successor
                self._add("${}", self._candidates(kind)[0])
            case "type" | "signature":
                choices = [*self._typings(item)]
                if item.word == UNPREFIXED:
                    choices = [
                        re.sub(r"(?<![\w-])type\(\$", "own_type($", each) for each in choices
                    ]
                if self.parts and self.parts[-1].text == "`->`":
                    self.parts.pop()
                    results = self._op.results
                    varying = [f"${each.name}" for each in results if each.arity != "single"]
                    subjects = ["results", *varying[: len(results) - 1]] if varying else []
                    lists = [f"{way}({each})" for each in subjects for way in _RESULT_LISTS]
                    choices = [*lists, *(f"`->` {each}" for each in choices)]
                self.parts.append(_Part("", None, choices))
            case _:
                self._attribute(item)

    def _lacks_its_name(self) -> bool:
        """A symbol need not have a field for its name."""
        is_symbol = any(map(self._op.has_trait, ("SymbolOpInterface", "FunctionOpInterface")))
        return is_symbol and not self._op.field("sym_name") and _NAME_ENTRY not in self.parts

    def _function(self) -> None:
        """Whether or not this use has them, a function may have attributes and a body."""
        self._add("``")
        self._add(f"signature({signature(self._op)})")
        self._left = [item for item in self._left if item.kind not in ("dictionary", "region")]
        while self._left:
            self._place(self._left.pop(0))
        self._add("custom<KeywordAttributes>(attr-dict)")
        self._add(f"(qualified({self._declaring})^)?")

    def _row(self, marks: Sequence[str]) -> None:
        field = next(f for f in self._candidates(model.Operand) if f.arity == "variadic")
        sides = ["${0}", f"arguments({self._declaring})"][:: 1 if marks[0] == "as" else -1]
        typed = ", ``" * (marks[0] == "as") + ", `:`, type(${0})" if ":" in marks else ""
        self._add(f"rows({sides[0]}, `{marks[0]}`, {sides[1]}{typed})", field)
        self._last_operands = [field]
        self.untyped += [] if typed else [field]

    def _word(self, word: str) -> None:
        is_key = self._left[:1] in ([Item("word", "=")], [Item("word", "(")])
        for field in self._candidates(model.Attribute):
            enum = self._enums.get(field.constraint.enum or "")
            if enum and word in (cases := [case.spelling for case in enum.cases]):
                return self._case(field, cases)
            if field.is_unit and not is_key and _plain(field.name).endswith(_plain(word)):
                return self._add(f"(`{word}` ${{}}^)?", field)
        if word in ("public", "private", "nested"):
            return self._add(_VISIBILITY.text)
        return self._add(f"`{word}`")

    def _case(self, field: model.Attribute, cases: Sequence[str]) -> None:
        text = "keyword(${})"
        if not field.required:  # Only its cases tell whether it is there.
            text = f'keyword(${{}}, "{" ".join(filter(is_keyword, cases))}")'
        while self._left[:1] == [Item("word", "|")]:
            del self._left[:2]
            text = "enum(${})"
        self._add(text, field)

    def _operands(self, count: int) -> None:
        later = sum(item.length for item in self._left if item.kind == "operand")
        self._last_operands = []
        for field in self._candidates(model.Operand):
            others = (f for f in self._unused if isinstance(f, model.Operand) and f is not field)
            spare = min(count, count + later - sum(f.arity == "single" for f in others))
            taken = min(count, 1) if field.arity == "single" else spare
            taken = min(taken, 1) if field.arity == "optional" else taken
            if taken > 0:
                if self._last_operands:
                    self._add("`,`")
                self._add("${}", field)
                self._last_operands.append(field)
                count -= taken
        self.untyped += self._last_operands

    def _attribute(self, item: Item) -> None:
        fields = self._candidates(model.Attribute)
        has_key = self.parts and self.parts[-1].text in ("`=`", "`(`")
        fields.sort(key=lambda field: not (has_key or field.required))
        if self._left[:1] == [Item("function")]:
            fields.sort(key=lambda field: field.name != "sym_name")
        for field, (storage, text) in product(fields, _HOLDERS[item.kind].items()):
            stored = field.constraint.storage_type
            is_any = stored in ("mlir::Attribute", "mlir::TypedAttr")
            if (is_any or re.search(storage, stored)) and not field.is_unit:
                is_open = item.kind in ("number", "string") and not field.constraint.value_type
                if (
                    is_open
                    and [each.word or each.kind for each in self._left[:2]] == [":", "type"]
                    and "Array" not in stored
                    and (is_any or item.kind == "number")
                ):
                    del self._left[:2]
                    text = "attribute(${})"
                return self._add(text, field)
        numbers = [each for each in fields if "Integer" in each.constraint.storage_type]
        if item.kind != "array" or not numbers:
            raise LookupError(item.kind)
        self._add("`[`")
        self._add("${}", numbers[0])
        return self._add("`]`")

    def _typings(self, item: Item) -> Iterator[str]:
        op, texts = self._op, [part.text for part in self.parts]
        results = [f"${each.name}" for each in op.results]
        operands = [f"${each.name}" for each in self.untyped]
        for field in self._candidates(model.Attribute):
            if field.constraint.storage_type == "mlir::TypeAttr" and field.required:
                yield f"${field.name}"
        if sum(texts.count(a) - texts.count(b) for a, b in _CLOSERS.items()):
            self.untyped = [each for each in self.untyped if each not in self._last_operands]
            yield " `,` ".join(f"type(${each.name})" for each in self._last_operands)
            return
        if texts[-1:] in (["`->`"], ["`to`"]):
            yield "type(results)" if len(results) > 1 else f"type({''.join(results)})"
            yield from (f"type({name})" for name in results[:1])
        if len(results) == 1 and item.length == 1 and texts[-1:] == ["`:`"]:
            yield f"type_or_function({', '.join([*operands, *results])})"
        if item.kind == "signature":
            yield "functional-type(operands, results)"
            return
        for count in range(min(item.length, len(operands + results)), 0, -1):
            for chosen in combinations(operands + results, count):
                yield " `,` ".join(f"type({name})" for name in chosen)
        yield from (
            f"common_type(${each.name})" for each in self.untyped if each.arity == "variadic"
        )


def _is_optional(field: model.AnyField | None) -> bool:
    if isinstance(field, model.Attribute):
        return not field.required and not field.is_unit
    return isinstance(field, model.Region) or getattr(field, "arity", "single") != "single"


def _grouped(texts: Sequence[str], parts: Sequence[_Part], *, with_brackets: bool) -> list[str]:
    """Each optional field, with the literals before it and the brackets that those open.

    Values that nothing but a bracket leads to are a group only `with_brackets`.
    """
    texts, floor = [*texts], 0
    for index, part in enumerate(parts):
        start = index
        while (
            start > floor
            and texts[start - 1][:1] == "`"
            and texts[start - 1] not in _CLOSERS.values()
        ):
            start -= 1
        lead = texts[start:index]
        is_bare = not any(text == "`,`" or text[1].isalpha() for text in lead)
        is_bare &= not (with_brackets and lead and lead[-1] in _CLOSERS)
        if (
            index >= floor
            and _is_optional(part.field)
            and (isinstance(part.field, model.Attribute) or not is_bare)
        ):
            end = index
            for opener in (text for text in reversed(lead) if text in _CLOSERS):
                end = texts.index(_CLOSERS[opener], end + 1)
            texts[index] += "^"
            texts[start], texts[end] = (
                "(" + texts[start],
                texts[end] + ")?" if end > start else "(" + texts[end] + ")?",
            )
            floor = end + 1
    return texts


def _completions(op: model.Op, format_: str, operands: Sequence[model.Operand]) -> Iterator[str]:
    """The format as it is, and with each type that it leaves out taken from one that it has."""
    yield format_
    if "functional-type" in format_ or "type_or_function" in format_:
        return
    written = re.findall(r"(?:types?|result_list)\(\$(\w+)\)", format_)
    results = () if "(results)" in format_ else op.results
    values: list[model.Operand | model.Result] = [*operands, *results]
    open_ = [
        each.name
        for each in values
        if each.name not in written and not each.constraint.builder and each.arity != "optional"
    ]
    absent = [each for each in results if each.arity == "optional" and each.name not in written]
    if absent:
        format_ += "".join(f" absent(type(${each.name}))" for each in absent)
        yield format_
    if lists := [each.name for each in results if each.arity == "variadic" and each.name in open_]:
        yield format_ + "".join(f" absent(type(${name}))" for name in lists)
    # Values that are passed round a loop have the types of its results.
    looped = [name for name in re.findall(r"bindings\(\$\w+, \$(\w+)\)", format_) if name in open_]
    looped = looped or [o.name for o in operands if o.arity == "variadic" and o.name in open_]
    if looped and "(results)" in format_:
        format_ += f" same_type(${looped[0]}, results)"
        open_.remove(looped[0])
        yield format_
    for source in dict.fromkeys([*written[:1], *written[-1:]] if open_ else ()):
        for how in ("same_type", "element_type", "inner_type"):
            yield format_ + "".join(f" {how}(${name}, ${source})" for name in open_)
    if open_:
        yield format_ + "".join(f' fixed_type(${name}, "index")' for name in open_)
    for attribute in re.findall(r"attribute\(\$(\w+)\)", format_) if open_ else ():
        yield format_ + "".join(f" attribute_type(${name}, ${attribute})" for name in open_)


def _before_last_regions(parts: Sequence[_Part], texts: Sequence[str]) -> int:
    """Where to give the unwritten types, which a region's arguments need before it is read."""
    for at, part in enumerate(parts):
        if isinstance(part.field, model.Region) and not any(each.types for each in parts[at:]):
            while at and re.fullmatch(r"\(?`\w+`", texts[at - 1]):
                at -= 1
            return at
    return len(parts)


def _merged(parts: list[_Part], others: Sequence[_Part]) -> list[_Part]:
    """`parts`, with each run of `others` that has only fields which they lack, in its place."""
    matcher = SequenceMatcher(a=[each.text for each in parts], b=[each.text for each in others])
    known = {part.field for part in parts if part.field}
    for _, _, at, start, stop in reversed(matcher.get_opcodes()):
        run = others[start:stop]
        fields = {part.field for part in run if part.field}
        is_new = fields or (_VISIBILITY in run and _VISIBILITY not in parts)
        if is_new and known.isdisjoint(fields) and not any(part.types for part in run):
            parts = [*parts[:at], *run, *parts[at:]]
    return parts


def suggested(
    op: model.Op, enums: Mapping[str, model.Enum], patterns: Sequence[Sequence[Item]]
) -> Iterator[str]:
    """With several `patterns`, the first gets the optional parts that the others show."""
    layouts = []
    for items in patterns:
        with suppress(*_NO_FIELD):
            layouts.append(_Layout(op, enums, items).parts)
    with suppress(*_NO_FIELD):
        parts = reduce(_merged, layouts[1:], layouts[0])
        if not any("attr-dict" in part.text for part in parts):
            ends = (
                n
                for n, p in enumerate(parts)
                if isinstance(p.field, model.Region)
                or (p.text == "`:`" and not any(q.text == "`)`" for q in parts[n:]))
            )
            at = next(ends, len(parts))
            is_before_region = at < len(parts) and parts[at].field
            parts.insert(at, _Part("attr-dict-with-keyword" if is_before_region else "attr-dict"))
        operands = [part.field for part in parts if isinstance(part.field, model.Operand)]
        for chosen in islice(
            product(*(part.types or [part.text] for part in parts)), _MOST_TYPINGS
        ):
            groupings = (_grouped(chosen, parts, with_brackets=each) for each in (False, True))
            for texts in (*groupings, chosen):
                at = _before_last_regions(parts, texts)
                head, tail = " ".join(texts[:at]), " ".join(texts[at:])
                yield from (f"{each} {tail}".strip() for each in _completions(op, head, operands))
