"""A predicate tree to a Python test that never rejects what the C++ would accept."""

from __future__ import annotations

from typing import NamedTuple

from tdconv.emit.python.cpp.operators import truth
from tdconv.emit.python.cpp.translator import Environment, Translator
from tdconv.emit.python.cpp.types import BOOL, Typed
from tdconv.emit.python.scope.omissions import UntranslatableError
from tdconv.emit.python.source import expressions
from tdconv.emit.python.source.expressions import TRUE, Expression
from tdconv.ods import cpp, model

_CHILD = "$_child"


class Test(NamedTuple):
    """`gaps` say what was missing for each part of the C++ that `code` leaves out."""

    code: Expression
    gaps: tuple[str, ...]
    #: Whether ops with the same types and attributes are sure to get the same answer.
    sees_only_types: bool


def translate_predicate(
    translator: Translator, predicate: model.Predicate, variables: Environment
) -> Test:
    translator.has_looked_further = False
    walk = _Walk(translator)
    code = walk.visit(predicate, variables, exact=False, is_alternative=False)
    return Test(code, tuple(dict.fromkeys(walk.gaps)), not translator.has_looked_further)


class _Walk:
    """A part that cannot be translated counts as true, unless the result must be `exact`."""

    def __init__(self, translator: Translator) -> None:
        self.gaps: list[str] = []
        self._translator = translator

    def visit(
        self, node: model.Predicate, variables: Environment, *, exact: bool, is_alternative: bool
    ) -> Expression:
        try:
            return self._combine(node, variables, exact, is_alternative)
        except UntranslatableError as error:
            if exact:
                raise
            self.gaps.append(str(error))
            return TRUE

    def _combine(
        self, node: model.Predicate, variables: Environment, exact: bool, is_alternative: bool
    ) -> Expression:
        match node:
            case model.CppCondition():
                return truth(self._translator.translate(node.text, variables))
            case model.AllOf():
                terms, gaps_before = [], len(self.gaps)
                for child in node.children:
                    follows_a_gap = len(self.gaps) > gaps_before
                    term = self.visit(child, variables, exact=exact, is_alternative=is_alternative)
                    # The part left out may have guarded a cast, whose fault would end the search.
                    if follows_a_gap and is_alternative and term != TRUE:
                        term = expressions.call("_api.may_hold", f"lambda: {term}")
                    terms.append(term)
                return expressions.all_of(terms)
            case model.AnyOf():
                return expressions.any_of(
                    [
                        self.visit(c, variables, exact=exact, is_alternative=True)
                        for c in node.children
                    ]
                )
            case model.Not():
                child_code = self.visit(node.child, variables, exact=True, is_alternative=False)
                return expressions.negation(child_code)
        text = node.prefix + _CHILD + node.suffix

        def wrapped(inner: Environment) -> Typed:
            is_exact = exact or not _is_positive(cpp.parse_cpp(text))
            code = self.visit(node.child, inner, exact=is_exact, is_alternative=is_alternative)
            return Typed(code, BOOL)

        return truth(self._translator.translate(text, {**variables, _CHILD: wrapped}))


def _is_positive(node: cpp.Expression) -> bool:
    """Whether the child stands where making it true cannot make the whole false."""
    match node:
        case cpp.Binary(left, "&&" | "||", right) | cpp.Conditional(_, left, right):
            return _is_positive(left) or _is_positive(right)
        case cpp.Let(body=body) | cpp.Call(cpp.Lambda(body=body)):
            return _is_positive(body)
        case cpp.Call(cpp.Name() as name, (_, cpp.Lambda(body=body))):
            return name.last in ("all_of", "any_of") and _is_positive(body)
    return node == cpp.Name(_CHILD)
