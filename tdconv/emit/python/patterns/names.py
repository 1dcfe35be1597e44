"""What the `$names` of one pattern stand for, and its C++ with them filled in."""

from __future__ import annotations

import builtins
import keyword
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tdconv.emit.python.cpp.operators import truth
from tdconv.emit.python.cpp.predicates import translate_predicate
from tdconv.emit.python.cpp.types import Typed, range_of
from tdconv.emit.python.patterns.cpp import REWRITER, VALUE, PatternTranslator, typed_op
from tdconv.emit.python.scope.names import NamePool, identifier, op_names, snake_case
from tdconv.emit.python.scope.omissions import UntranslatableError
from tdconv.emit.python.source.expressions import Expression
from tdconv.emit.python.source.writer import Writer
from tdconv.ods import model
from tdconv.ods.check_pattern import split_name

#: What no function and no variable of a module of patterns may be called.
RESERVED = frozenset(
    [
        *keyword.kwlist,
        *vars(builtins),
        "ir",
        "opdef",
        "op",
        "rewriter",
        "loc",
        "annotations",
        "rewrite",
    ]
)


class Binding(NamedTuple):
    """One value, or those of the results of `op`."""

    values: Sequence[Typed]
    op: Typed | None = None

    def one(self) -> Typed:
        if len(self.values) == 1:
            return self.values[0]
        if self.values or self.op is None:
            raise UntranslatableError("a way to use several values, or none, as one")
        return self.op


def field_of(op: model.Op, variable: str, field: model.Operand | model.Result) -> Typed:
    code = Expression(f"{variable}.{op_names(op).accessor(field.name)}")
    if field.arity == "nested":
        return Typed(Expression(f"opdef.operands({code})"), range_of(VALUE))
    return Typed(code, range_of(VALUE) if field.arity == "variadic" else VALUE)


def results_of(op: model.Op, variable: str) -> Binding:
    values = [field_of(op, variable, result) for result in op.results]
    return Binding(values, Typed(Expression(variable), typed_op(op)))


class Names:
    def __init__(self, pattern: model.Pattern, translator: PatternTranslator, out: Writer) -> None:
        self.out = out
        self.translator = translator
        self.bound: dict[str, Binding] = {}
        self._mentions = Counter(split_name(each.name)[0] for each in pattern.terms())
        loops = (translator.item_name + str(number or "") for number in range(41))
        self._pool = NamePool([*RESERVED, *loops])

    def is_used(self, name: str) -> bool:
        return name not in ("", "_") and self._mentions[name] > 1

    def variable(self, wanted: str) -> str:
        """A name of its own. It starts with a letter, as the module's private names do not."""
        stem = identifier(snake_case(wanted))
        return self._pool.numbered(f"value{stem}" if stem[0] == "_" else stem)

    def assign(self, wanted: str, value: Typed) -> Typed:
        if value.code.text.isidentifier():
            return value
        variable = self.variable(wanted)
        self.out.line(f"{variable} = {value.code}")
        return Typed(Expression(variable), value.type)

    def binding(self, name: str) -> Binding:
        stem, index = split_name(name)
        if stem not in self.bound:
            raise UntranslatableError(f"a value for ${name}, which is used before it is made")
        found = self.bound[stem]
        return found if index is None else Binding(found.values[index : index + 1] or found.values)

    def holds(self, term: model.Term, subject: Typed | None, given: Sequence[Typed]) -> Expression:
        """The test of a constraint. Unlike a verifier's, it has to be exact."""
        assert term.predicate
        if own := self.translator.by_name(term.label, [*([subject] if subject else []), *given]):
            return truth(own)
        variables = _environment(given, None) | ({"$_self": subject} if subject else {})
        test = translate_predicate(self.translator, term.predicate, variables)
        if test.gaps:
            raise UntranslatableError(test.gaps[0])
        return test.code

    def call(
        self,
        term: model.Term,
        given: Sequence[Typed],
        loc: Typed | None,
        subject: Typed | None = None,
    ) -> Typed:
        """What a `NativeCodeCall` gives, or the C++ of a constant."""
        if own := self.translator.by_name(term.label, [subject] if subject else given):
            return own

        def the_rest(match: re.Match[str]) -> str:
            return ", ".join(f"${number}" for number in range(int(match[1]), len(given)))

        variables = _environment(given, loc) | ({"$_self": subject} if subject else {})
        return self.translator.translate(re.sub(r"\$(\d+)\.\.\.", the_rest, term.value), variables)


def _environment(given: Sequence[Typed], loc: Typed | None) -> dict[str, Typed]:
    found = {f"${number}": value for number, value in enumerate(given)}
    return found | {"$_builder": REWRITER, "rewriter": REWRITER} | ({"$_loc": loc} if loc else {})
