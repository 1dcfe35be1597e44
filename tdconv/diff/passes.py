"""How passes and their options changed, and which of them only got another name."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TypeVar

from tdconv.diff.changes import PIPELINES, Detail
from tdconv.diff.rules import Rule
from tdconv.emit.python.cpp.types import integer_type
from tdconv.ods.model import Pass, PassOption

_Named = TypeVar("_Named", Pass, PassOption)


def _successors(
    old: Sequence[_Named], new: Sequence[_Named], *likenesses: Callable[[_Named], Hashable]
) -> dict[str, _Named | None]:
    """By old name. What is gone is followed by a new one only if no other is as like it."""
    named = {each.name: each for each in new}
    found = {each.name: named.get(each.name) for each in old}
    for likeness in likenesses:
        taken = {each.name for each in found.values() if each}
        gone = [each for each in old if found[each.name] is None]
        fresh = [each for each in new if each.name not in taken]
        for each in (each for each in gone if likeness(each)):
            rivals, like = (
                [o for o in side if likeness(o) == likeness(each)] for side in (gone, fresh)
            )
            if len(rivals) == len(like) == 1:
                found[each.name] = like[0]
    return found


def _words(text: str) -> str:
    return " ".join(text.lower().split()).rstrip(".")


def pass_successors(
    old: Sequence[Pass], new: Sequence[Pass], rules: Sequence[Rule]
) -> dict[str, Pass | None]:
    """A pass keeps its record or its summary, or has the new name of its dialect in its own."""
    dialects = {
        name.removesuffix(".*"): rule.becomes.partition(".")[0]
        for rule in rules
        for name in rule.names
        if name.endswith(".*") and rule.becomes
    }

    def by_name(each: Pass) -> Hashable:
        return tuple(dialects.get(word, word) for word in each.name.split("-"))

    def by_record(each: Pass) -> str:
        return each.record.removesuffix("Pass")

    return _successors(old, new, by_record, lambda each: _words(each.summary), by_name)


def option_successors(old: Pass, new: Pass) -> dict[str, PassOption | None]:
    def kept(text: str, option: PassOption) -> Hashable:
        return text and (text, option.cpp_type, option.is_list)

    return _successors(
        old.options,
        new.options,
        lambda each: kept(each.variable, each),
        lambda each: kept(_words(each.description), each),
    )


def pass_details(old: Pass, new: Pass) -> Iterator[Detail]:
    if old.anchor != new.anchor:
        text = f"runs on {new.anchor or 'any op'}, and did on {old.anchor or 'any op'}"
        yield Detail("anchor", text, PIPELINES if new.anchor else ())
    successors = option_successors(old, new)
    for option in old.options:
        if successor := successors[option.name]:
            yield from _option_details(option, successor)
        else:
            yield Detail("options", f"option '{option.name}' removed", PIPELINES)
    kept = {each.name for each in successors.values() if each}
    yield from (
        Detail("options", f"option '{o.name}' added") for o in new.options if o.name not in kept
    )
    texts = ([p.summary, p.description, *(o.description for o in p.options)] for p in (old, new))
    before, after = ({*map(_words, each)} for each in texts)
    if before - after:
        yield Detail("documentation", "documentation changed")


def _option_details(old: PassOption, new: PassOption) -> Iterator[Detail]:
    def changed(what: str, *, breaks: bool = False) -> Detail:
        return Detail("options", f"option '{old.name}' {what}", PIPELINES if breaks else ())

    if old.name != new.name:
        yield changed(f"renamed to '{new.name}'", breaks=True)
    was, now = (f"{'list of ' * each.is_list}{each.cpp_type}" for each in (old, new))
    if was != now:
        # An enum may get another C++ name, and a number another width, with the same values.
        is_alike = old.is_list <= new.is_list and _kind(old) == _kind(new)
        yield changed(f"is {now}, and was {was}", breaks=not is_alike)
    if old.default != new.default:
        yield changed(
            f"defaults to {new.default or 'nothing'}, and did to {old.default or 'nothing'}"
        )
    if old.choices and new.choices:
        yield from (
            changed(f"lost '{c}'", breaks=True) for c in old.choices if c not in new.choices
        )
        yield from (changed(f"gained '{c}'") for c in new.choices if c not in old.choices)


def _kind(option: PassOption) -> str:
    return "enum" if option.choices else "int" if integer_type(option.cpp_type) else option.cpp_type
