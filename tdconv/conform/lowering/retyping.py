"""Cases with the types that conversions take. A definition often allows many more."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from tdconv.samples import builtins
from tdconv.samples.case import FUNCTION, MODULE, Case, Value

_NUMBER = re.compile(r"(?:\b|(?<=[\d?*\]]x))(?:[su]?i(?!1\b)\d+|[bt]?f\d+\w*)\b")
_FLOAT = re.compile(r"(?:\b|(?<=[\d?*\]]x))[bt]?f\d+\w*\b")
_SPACE = re.compile(r"(?<=\w), \d+(?: : i\d+)?(?=>)")
_GENERIC_SPACE = re.compile(r"#ptr\.generic_space")
_UNRANKED = re.compile(r"(?<=<)\*(?=x)")
_UNTRANSLATABLE = re.compile(r'"other\.|!"|sym_name = ""')
_RESULT_ELEMENTS = ("i1", "i32", "f32", "i64", "f64", "i16", "f16", "!llvm.ptr")
_RETYPED_CASES = 3


def with_ordinary_types(cases: Sequence[Case]) -> Iterator[Case]:
    """The cases, the first few of them each followed by its like with other types."""
    framed = [each for case in cases for each in _in_function(case)]
    for case in framed[:_RETYPED_CASES]:
        yield case
        if case.frame.in_function:
            plain = _replaced(_replaced(case, _SPACE, ""), _UNRANKED, "4")
            plain = _replaced(plain, _GENERIC_SPACE, "#llvm.address_space<0>")
            yield _replaced(plain, _FLOAT, "f32")
            yield from (_replaced(plain, _NUMBER, each) for each in ("f32", "i32", "i64"))
    for case in framed[:1]:
        yield from _with_other_results(case)
    yield from framed[_RETYPED_CASES:]


def _in_function(case: Case) -> Iterator[Case]:
    """The case in a place where passes lower it, or nothing if it has an unknown dialect's op."""
    if case.frame == MODULE and not case.op.has_trait("SymbolOpInterface") and case.results:
        case = case.but(frame=FUNCTION)
    if case.frame.in_function and case.of("asyncDependencies"):  # A pass adds those that it needs.
        case = case.with_values("asyncDependencies", ())
    if case.attributes.get("sym_name") == '""':
        case = case.with_attribute("sym_name", '"symbol"')
    if not _UNTRANSLATABLE.search(case.text):
        yield case


def _replaced(case: Case, old: re.Pattern[str], new: str) -> Case:
    """The case with `old` replaced in the types of its values and regions, not its attributes."""
    values = {
        name: tuple(value._replace(type=old.sub(new, value.type)) for value in group)
        for name, group in case.values.items()
    }
    regions = {
        name: tuple(old.sub(new, body) for body in bodies) for name, bodies in case.regions.items()
    }
    return case.but(values=values, regions=regions)


def _with_other_results(case: Case) -> Iterator[Case]:
    """The case with other result types, since an op that changes no type may be folded away."""
    if not (case.frame.in_function and case.operands and len(case.op.results) == 1):
        return
    given = case.operands[0].type
    shaped = [builtins.with_element(given, element) for element in _RESULT_ELEMENTS]
    for type in (builtins.element_of(given), *shaped, f"!llvm.struct<({given}, i1)>"):
        yield case.with_values(case.op.results[0].name, [Value(type)])
