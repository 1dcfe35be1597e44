"""Finds the first reason for which `mlir-tblgen -gen-rewriters` rejects a pattern."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tdconv.ods import model
from tdconv.ods.model.extras import Term

_TRAILING = ("location", "returnType")
_MOST_ENTITIES = 4
_Faults = Iterator[str]


class Arguments(NamedTuple):
    """The arguments of a result, apart from the directives that may end them."""

    plain: tuple[Term, ...]
    location: Term | None
    return_type: Term | None


def split_arguments(term: Term) -> Arguments:
    plain, found = [*(term.arguments or ())], dict[str, Term]()
    while plain and not plain[-1].is_leaf and plain[-1].kind in _TRAILING:
        if plain[-1].kind in found:
            break
        found[plain[-1].kind] = plain[-1]
        plain.pop()
    return Arguments(tuple(plain), found.get("location"), found.get("returnType"))


def split_name(name: str) -> tuple[str, int | None]:
    """`$r__1` is the second result of `$r`."""
    match = re.fullmatch(r"(.*)__(\d+)", name)
    return (match[1], int(match[2])) if match else (name, None)


def value_count(term: Term, ops: Mapping[str, model.Op]) -> int:
    if term.kind == "op":
        return len(ops[term.value].results) if split_name(term.name)[1] is None else 1
    return term.returns if term.kind == "native" else 1


def offsets(pattern: model.Pattern, ops: Mapping[str, model.Op]) -> list[int]:
    """For each result, the first result of the matched op that it replaces; negative for none."""
    found = [len(ops[pattern.source.value].results)]
    for term in reversed(pattern.results):
        found.insert(0, found[0] - value_count(term, ops))
    return found


def pattern_fault(pattern: model.Pattern, ops: Mapping[str, model.Op]) -> str | None:
    return next(_Check(pattern, ops).faults(), None)


class _Check:
    """Each method may assume that those before it yielded nothing."""

    def __init__(self, pattern: model.Pattern, ops: Mapping[str, model.Op]) -> None:
        self._pattern, self._ops = pattern, ops
        #: Whether each name is that of an operand, which alone may be bound again.
        self._bound: dict[str, bool] = {}
        self._counts: dict[str, int] = {}

    def faults(self) -> _Faults:
        pattern = self._pattern
        if pattern.source.kind != "op" or pattern.source.is_leaf:
            yield "the source pattern must start with an op"
        yield from self._match(pattern.source)
        for constraint in pattern.constraints:
            yield from self._constraint(constraint)
        for term in pattern.results:
            yield from self._bind_results(term)
        starts = offsets(pattern, self._ops)
        for term, start, end in zip(pattern.results, starts, starts[1:], strict=False):
            if start < 0 < end:
                yield f"only some results of {term.label} would replace those of the matched op"
        if starts[0] > 0:
            given = starts[-1] - starts[0]
            yield f"'{pattern.source.value}' has {starts[-1]} results, and {given} replace them"
        for term, start in zip(pattern.results, starts, strict=False):
            yield from self._result(term, replaces=start >= 0)
        for term in pattern.supplemental:
            yield from self._result(term)

    def _bind(self, name: str, *, is_operand: bool = False) -> _Faults:
        if name in self._bound and not (is_operand and self._bound[name]):
            yield f"${name} is bound more than once, which only an operand may be"
        self._bound[name] = is_operand

    def _bind_argument(self, term: Term, field: model.Argument) -> _Faults:
        if split_name(term.name)[1] is not None:
            yield f"${term.name} ends in an index, so it cannot name an argument"
        if term.name not in ("", "_"):
            yield from self._bind(term.name, is_operand=isinstance(field, model.Operand))

    def _use(self, name: str) -> _Faults:
        stem, index = split_name(name)
        if stem not in self._bound:
            yield f"${name} is not bound" if name else "expected a $name"
        if index is not None and index >= self._counts.get(stem, index + 1):
            yield f"${stem} has {self._counts[stem]} results, so there is no ${name}"

    def _bind_value(self, term: Term) -> _Faults:
        stem = split_name(term.name)[0]
        yield from self._bind(stem)
        if term.kind == "op":
            self._counts[stem] = len(self._ops[term.value].results)

    def _placeholders(self, term: Term, count: int, *, has_self: bool) -> _Faults:
        """mlir-tblgen accepts these, and writes C++ that does not compile."""
        for number in re.findall(r"\$(\d+)(?!\d|\.\.\.)", term.value):
            if int(number) >= count:
                yield f"the C++ of {term.label} uses ${number}, and is given {count} arguments"
        if "$_self" in term.value and not has_self:
            yield f"the C++ of {term.label} uses $_self, which stands for nothing here"

    def _counted(self, term: Term, given: int) -> _Faults:
        if (wanted := len(self._ops[term.value].arguments)) != given:
            yield f"'{term.value}' has {wanted} arguments, and the pattern gives it {given}"

    def _match(self, term: Term) -> _Faults:
        arguments = term.arguments or ()
        if term.kind == "native":
            yield from self._native_match(term)
            return
        if term.kind != "op":
            yield f"{term.label} is neither an op nor a NativeCodeCall, so it cannot be matched"
        is_either = [each.kind == "either" and not each.is_leaf for each in arguments]
        yield from self._counted(term, len(arguments) + sum(is_either))
        if term.name:
            yield from self._bind_value(term)
        fields = iter(self._ops[term.value].arguments)
        for argument, has_two in zip(arguments, is_either, strict=True):
            if has_two:
                yield from self._either(argument, [next(fields), next(fields)])
            elif argument.kind == "variadic" and not argument.is_leaf:
                yield from self._variadic(argument, next(fields))
            else:
                yield from self._argument(argument, next(fields))

    def _argument(self, term: Term, field: model.Argument) -> _Faults:
        if not term.is_leaf:
            if isinstance(field, model.Operand) and field.arity != "single":
                yield f"the operand '{field.name}' may not be one value, so no op can match it"
            yield from self._match(term)
            return
        yield from self._bind_argument(term, field)
        kind = {model.Operand: "type", model.Attribute: "attribute"}.get(type(field), "property")
        if term.kind not in ("any", kind):
            yield f"'{field.name}' needs a {kind} constraint, and {term.label} is none"
        is_list = isinstance(field, model.Operand) and field.arity != "single"
        if is_list and term.kind == "type" and not term.label.startswith(("Variadic", "Optional")):
            yield f"the operand '{field.name}' may not be one value, so it takes no constraint"

    def _either(self, term: Term, fields: Sequence[model.Argument]) -> _Faults:
        arguments = term.arguments or ()
        if len(arguments) != len(fields):
            yield "either takes two operands"
        for argument, field in zip(arguments, fields, strict=True):
            if argument.is_leaf and not isinstance(field, model.Operand):
                yield f"either takes only operands, and '{field.name}' is none"
            yield from (
                self._argument(argument, field) if argument.is_leaf else self._match(argument)
            )

    def _variadic(self, term: Term, field: model.Argument) -> _Faults:
        if not isinstance(field, model.Operand) or field.arity in ("single", "optional"):
            yield f"'{field.name}' is no variadic operand, so variadic cannot match it"
        yield from self._bind_argument(term, field)
        for argument in term.arguments or ():
            if argument.is_leaf:
                yield from self._bind_argument(argument, field)
                if argument.kind != "any":
                    yield f"the operand '{field.name}' is variadic, so it takes no constraint"
            elif argument.kind != "op":
                yield "variadic takes only ops and leaves"
            else:
                yield from self._match(argument)

    def _native_match(self, term: Term) -> _Faults:
        if term.name:
            yield f"a NativeCodeCall in the source pattern cannot have the name ${term.name}"
        if "$_self" not in term.value:
            yield "a NativeCodeCall in the source pattern must take $_self, the defining op"
        yield from self._placeholders(term, len(term.arguments or ()), has_self=True)
        for argument in term.arguments or ():
            if not argument.is_leaf:
                yield "a NativeCodeCall in the source pattern takes only leaves"
            if argument.kind not in ("any", "type", "attribute", "property", "constraint"):
                yield f"{argument.label} is no constraint"
            if argument.name not in ("", "_"):
                yield from self._bind(argument.name)

    def _constraint(self, term: Term) -> _Faults:
        names = [each.name for each in term.arguments or ()]
        if term.kind == "attribute":
            yield f"{term.label} constrains an attribute, so it belongs in the source pattern"
        if term.predicate is None:
            yield f"{term.label} is no constraint"
        if term.kind == "type" and len(names) != 1:
            yield f"{term.label} constrains a type, so it takes one $name"
        if len(names) > _MOST_ENTITIES:
            yield f"a constraint takes at most {_MOST_ENTITIES} names"
        for name in [*names, *[term.name] * bool(term.name and term.kind != "type")]:
            yield from self._use(name)

    def _bind_results(self, term: Term) -> _Faults:
        arguments = [each for each in term.arguments or () if not each.is_leaf]
        if term.kind == "op":
            directives = sum(each.kind in _TRAILING for each in arguments)
            yield from self._counted(term, len(term.arguments or ()) - directives)
        elif term.kind == "variadic":
            # mlir-tblgen binds these as if it were matching them.
            for each in (term, *(leaf for leaf in term.arguments or () if leaf.is_leaf)):
                if each.name and split_name(each.name)[1] is not None:
                    yield f"${each.name} ends in an index, so variadic cannot take it"
                if not self._bound.get(each.name, True):
                    yield f"${each.name} is no operand of the source pattern, as variadic needs"
        elif term.kind != "native":
            if term.name:
                yield f"{term.label} cannot have the name ${term.name}"
            return
        if term.name and term.kind != "variadic":
            yield from self._bind_value(term)
            yield from self._use(term.name)
        for argument in arguments:
            yield from self._bind_results(argument)

    def _result(self, term: Term, *, replaces: bool = False) -> _Faults:
        arguments = term.arguments or ()
        if term.kind == "replaceWithValue":
            if len(arguments) != 1:
                yield "replaceWithValue takes one $name"
            yield from self._use(arguments[0].name if arguments[0].is_leaf else "")
        elif term.kind == "variadic":
            for argument in arguments:
                yield from self._leaf(argument) if argument.is_leaf else self._result(argument)
        elif term.kind in ("op", "native"):
            yield from self._call(term, replaces)
        else:
            yield f"{term.label} cannot make a result"

    def _call(self, term: Term, replaces: bool) -> _Faults:
        plain, location, return_type = split_arguments(term)
        op = self._ops[term.value] if term.kind == "op" else None
        if return_type and op is None:
            yield "a NativeCodeCall takes no returnType"
        if op:
            yield from self._counted(term, len(plain))
        else:
            yield from self._placeholders(term, len(plain), has_self=False)
        if return_type and return_type.arguments and replaces and op and op.results:
            yield f"{term.label} replaces the matched op, so it takes no returnType"
        for number, argument in enumerate(plain):
            field = op.arguments[number] if op else None
            if argument.is_leaf and isinstance(field, model.Operand):
                yield from self._use(argument.name)
                yield from self._leaf(argument) if argument.kind == "native" else ()
            elif argument.is_leaf:
                yield from self._leaf(argument)
            elif field and not isinstance(field, model.Operand) and argument.kind != "native":
                yield f"only a NativeCodeCall can make '{field.name}', which is no operand"
            elif argument.kind == "op" and getattr(field, "arity", "") == "variadic":
                yield f"{argument.label} cannot be a variadic operand; put it in (variadic ...)"
            else:
                yield from self._result(argument)
        if location:
            yield from self._location(location.arguments or ())
        for argument in (return_type.arguments or ()) if return_type else ():
            if not argument.is_leaf and argument.kind != "native":
                yield "returnType takes strings, $names and NativeCodeCalls"
            if argument.kind != "string":
                yield from self._leaf(argument) if argument.is_leaf else self._result(argument)

    def _leaf(self, term: Term) -> _Faults:
        if term.kind in ("any", "type", "native"):
            yield from self._use(term.name)
            yield from self._placeholders(term, 0, has_self=True) if term.kind == "native" else ()
        elif not (term.kind in ("attribute", "property") and term.value):
            yield f"{term.label} is no constant, so it cannot be an argument of a result"

    def _location(self, arguments: Sequence[Term]) -> _Faults:
        if not arguments:
            yield "location takes at least one argument"
        if sum(each.kind == "string" for each in arguments) > 1:
            yield "location takes at most one string"
        for argument in (each for each in arguments if each.kind != "string"):
            yield from self._use(argument.name if argument.is_leaf else "")
