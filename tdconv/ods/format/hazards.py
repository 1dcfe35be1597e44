"""Finds where an accepted format loses data or cannot be read back.

Take `$input (`,` $mask^)? attr-dict (`to` $pad^ `by` $step)?`. The walk goes from left to right,
and knows at each element which tokens the rest of the format may begin with.

- With no mask, the parser looks for a `,`. Nothing that follows begins with one, so that is safe.
- `$step` is printed only when `$pad` is there. An op with a step and no pad would lose its step,
  which is a `hidden` hazard.

The printer then gets `p.require(self.step is None)` in the branch without a pad, and lint
looks for an op that shows the loss.

The analysis errs towards a hazard: printers test each one on the op in hand, so one too
many costs a comparison, and one too few costs data.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from tdconv import behaviours
from tdconv.ods.format import tokens
from tdconv.ods.format.bindings import Bindings, printed_in_clause, printed_in_group, variables
from tdconv.ods.format.spacing import unspaced_words
from tdconv.ods.format.tokens import Starts, Tokens
from tdconv.ods.model import (
    Attribute,
    CppCondition,
    Enum,
    Hazard,
    Op,
    Operand,
    Property,
    Region,
    Result,
    TypeConstraint,
)
from tdconv.ods.model import formats as f

_END = "<end>"
_AFTER_TERMINATOR = frozenset(["}", "^", "loc"])
_AFTER_ANY_OP = _AFTER_TERMINATOR | {"%", '"'}
_TEST_FOR_ONE_TYPE = re.compile(
    r"\(*(?:\$_self\.is(?:(?:Signless|Signed|Unsigned)Integer\(\d+\)|(?:[BT]?F\d+\w*|Index)\(\))"
    r"|[\w:]*isa<(?:[\w:]*::)?(?P<cpp_class>\w+)>\(\$_self\))\)*"
)


def find_hazards(
    op: Op,
    elements: tuple[f.Element, ...],
    enums: Mapping[str, Enum],
    mlir_major: int,
    *,
    is_stated: bool = False,
) -> tuple[Hazard, ...]:
    """`is_stated` says that the format is a counterpart's, and stands for C++ syntax."""
    clause_is_a_group = is_stated or mlir_major in behaviours.OILIST_READS_STRIPPED_ATTRIBUTES
    finder = _Finder(op, elements, enums, clause_is_a_group)
    finder.sequence(elements, frozenset([_END]), present=frozenset(), in_group=False)
    finder.unprinted_properties()
    finder.unwritten_types()
    message = "no space may keep this apart from the word before it"
    unspaced = unspaced_words(op, elements)
    joined = (Hazard(kind="run-together", offset=e.offset, message=message) for e in unspaced)
    return (*finder.hazards, *joined)


class _Finder:
    def __init__(
        self,
        op: Op,
        elements: tuple[f.Element, ...],
        enums: Mapping[str, Enum],
        clause_is_a_group: bool,
    ) -> None:
        self.op = op
        self._clause_is_a_group = clause_is_a_group
        self.tokens = Tokens(op, enums)
        self.bindings = Bindings(op, elements)
        self.hazards: list[Hazard] = []
        self._next_op = _AFTER_TERMINATOR if op.has_trait("IsTerminator") else _AFTER_ANY_OP

    def sequence(
        self, elements: Sequence[f.Element], after: Starts, present: Starts, *, in_group: bool
    ) -> None:
        """Visits `elements`, which are printed only when the fields in `present` have values."""
        for index, element in enumerate(elements):
            follow = self.tokens.printed(elements[index + 1 :], after)
            match element:
                case f.OptionalGroup():
                    self._group(element, follow, present)
                case f.Expansion():
                    self.sequence(element.elements, follow, present, in_group=in_group)
                case f.OIList():
                    self._oilist(element, follow, present)
                case f.Variable():
                    self._variable(element, follow, present, in_group=in_group)
                case f.TypeOf():
                    self._type(element, follow, present)
                case f.Everything():
                    self._list(element, element, follow, present)
                case f.AttrDict():
                    self._absence(element, "an empty attribute dictionary", follow)
                case f.PropDict():
                    self._prop_dict(element, follow)

    def _token_hazard(
        self,
        kind: f.HazardKind,
        element: f.Element,
        what: str,
        starts: Iterable[str],
        follow: Starts,
    ) -> None:
        within = tokens.clash(starts, follow)
        beyond = tokens.clash(starts, self._next_op) if _END in follow else ()
        if within or beyond:
            source = "the text after it" if within else "the next op"
            self.hazards.append(
                Hazard(
                    kind=kind,
                    offset=element.offset,
                    message=f"{what} may take the start of {source}",
                    name=next(iter(variables([element])), None),
                    starts=tuple(sorted({*within, *beyond})),
                    reaches_next_op=bool(beyond),
                )
            )

    def _absence(self, element: f.Element, what: str, follow: Starts) -> None:
        starts = self.tokens.parsed(
            element.first if isinstance(element, f.OptionalGroup) else element
        )
        self._token_hazard("ambiguous-absence", element, what, starts, follow)

    def _add(self, kind: f.HazardKind, element: f.Element, name: str | None, message: str) -> None:
        self.hazards.append(Hazard(kind=kind, offset=element.offset, name=name, message=message))

    def _group(self, group: f.OptionalGroup, follow: Starts, present: Starts) -> None:
        then = printed_in_group(self.op, group, group.then)
        otherwise = printed_in_group(self.op, group, group.otherwise)
        anchors = variables([group.anchor_element])
        with_anchor = present | set(anchors) if len(anchors) == 1 else present
        in_then, in_otherwise = (present, with_anchor) if group.inverted else (with_anchor, present)
        self._absence(group, "an absent optional group", self.tokens.printed(otherwise, follow))
        for branch in (group.then, group.otherwise):
            for name in variables(branch):
                if name not in anchors:
                    message = f"'{name}' is printed only for some values of '{', '.join(anchors)}'"
                    self._add("hidden", branch[0], name, message)
        if isinstance(first := group.first, f.Variable):
            if first.name not in in_then:
                self._add(
                    "needed", first, first.name, f"'{first.name}' starts a group and may be absent"
                )
            in_then |= {first.name}
            self._optional_attribute(first)
        self.sequence(then, follow, in_then, in_group=True)
        self.sequence(otherwise, follow, in_otherwise, in_group=True)

    def _oilist(self, oilist: f.OIList, follow: Starts, present: Starts) -> None:
        self._absence(oilist, "an oilist", follow)
        if separator := oilist.separator:
            self._token_hazard("greedy-list", oilist, "an oilist", [separator.text], follow)
        for index, clause in enumerate(oilist.clauses):
            later = {(separator or other.keyword).text for other in oilist.clauses[index + 1 :]}
            names = variables(clause.elements)
            known = present | set(names) if len(names) == 1 else present
            elements = printed_in_clause(self.op, clause)
            self.sequence(elements, follow | later, known, in_group=self._clause_is_a_group)

    def _variable(
        self, element: f.Variable, follow: Starts, present: Starts, *, in_group: bool
    ) -> None:
        field = self.op.field(element.name)
        if isinstance(field, Attribute | Property):
            separators = self.tokens.separators(element, field)
            self._token_hazard("greedy-list", element, f"'{field.name}'", separators, follow)
        if isinstance(field, Attribute):
            if field.optional and field.name not in present:
                self._add(
                    "needed", element, field.name, f"'{field.name}' is printed even when absent"
                )
            if field.optional and not in_group:
                self._optional_attribute(element)
            self._enum_spelling(element, field)
        elif not isinstance(field, Property):
            self._list(element, element, follow, present)

    def _optional_attribute(self, element: f.Variable) -> None:
        """An attribute that may be absent is parsed in its full form only."""
        field = self.op.field(element.name)
        if isinstance(field, Attribute) and tokens.is_stripped(element, field):
            message = f"'{field.name}' is printed without its mnemonic, and parsed only with it"
            self._add("unreadable", element, field.name, message)

    def _enum_spelling(self, element: f.Variable, attribute: Attribute) -> None:
        enum = self.tokens.keyword_enum(element, attribute)
        read_as: dict[str, int | None] = {} if attribute.default else {"": None}
        cases = enum.cases if enum else ()
        lost = [c for c in cases if read_as.setdefault(c.spelling, c.value) != c.value]
        if lost:
            self.hazards.append(
                Hazard(
                    kind="enum-spelling",
                    offset=element.offset,
                    name=attribute.name,
                    message=f"the spelling of '{lost[0].symbol}' does not read back as it",
                    values=tuple(case.value for case in lost),
                )
            )

    def _is_list(self, subject: f.Element) -> bool:
        field = self.op.field(subject.name) if isinstance(subject, f.Variable) else None
        return isinstance(field, Attribute | Property | None) or field.arity in (
            "variadic",
            "nested",
        )

    def _list(
        self, element: f.Element, subject: f.Element, follow: Starts, present: Starts
    ) -> None:
        name = _name(subject)
        if self.tokens.may_be_empty(subject) and name not in present:
            self._absence(element, f"an empty '{name}'", follow)
        if self._is_list(subject):
            self._token_hazard("greedy-list", element, f"the list '{name}'", [","], follow)

    def _type(self, element: f.TypeOf, follow: Starts, present: Starts) -> None:
        subject, name = element.subject, _name(element.subject)
        field = self.op.field(name) if isinstance(subject, f.Variable) else None
        flat = not isinstance(field, Operand | Result | Region) or field.arity == "variadic"
        if flat and self.tokens.may_be_empty(subject) and name not in present:
            message = f"with no '{name}' the type list is empty, and the parser needs a type"
            self._add("needed", element, name, message)
            present |= {name}
        self._list(element, subject, follow, present)

    def _prop_dict(self, element: f.PropDict, follow: Starts) -> None:
        self._absence(element, "an empty property dictionary", follow)
        if self.op.properties_syntax == "keyed":
            self._keyed_properties(element)
            return
        for _ in self.bindings.unwritten_sizes:
            message = "segment sizes are printed in 'prop-dict', whose parser rejects them"
            self._add("unreadable", element, None, message)

    def _keyed_properties(self, element: f.PropDict) -> None:
        """In `<a = x, b = y>`, a comma after a list of flags with no brackets is read into it."""
        listed = self.bindings.left_to_prop_dict
        for field in listed:
            variable = f.Variable(field.name, offset=element.offset)
            if field is not listed[-1] and "," in self.tokens.separators(variable, field):
                message = f"'{field.name}' may take the comma before the next property"
                self.hazards.append(
                    Hazard(
                        kind="greedy-list",
                        offset=element.offset,
                        name=field.name,
                        message=message,
                        starts=(",",),
                    )
                )
            if isinstance(field, Attribute):
                self._enum_spelling(replace(variable, as_enum=True), field)

    def unprinted_properties(self) -> None:
        if self.op.strict_properties and not self.bindings.has_prop_dict:
            for name in self.bindings.unwritten_sizes:
                message = f"'{name}' is not in the format, which has no 'prop-dict'"
                self.hazards.append(Hazard(kind="unreadable", offset=0, message=message))
        for field in () if self.bindings.has_prop_dict else self.op.properties:
            if field.name not in self.bindings.values:
                message = f"property '{field.name}' is not in the format, which has no 'prop-dict'"
                self.hazards.append(
                    Hazard(kind="never-printed", offset=0, name=field.name, message=message)
                )

    def unwritten_types(self) -> None:
        results = () if self.bindings.leaves_results_to_interface else self.op.results
        values: list[Operand | Result] = [*self.op.operands, *results]
        for value in values:
            if value.name not in self.bindings.types and _builds_one_of_many(value.constraint):
                message = f"the type of '{value.name}' is not written, and is not the usual one"
                self.hazards.append(
                    Hazard(kind="unwritten-type", offset=0, name=value.name, message=message)
                )


def _builds_one_of_many(constraint: TypeConstraint) -> bool:
    """Whether there is a builder, and the predicate is not plainly a test for what it builds."""
    builder, predicate = constraint.builder, constraint.predicate
    test = isinstance(predicate, CppCondition) and _TEST_FOR_ONE_TYPE.fullmatch(predicate.text)
    if not (builder and test):
        return bool(builder)
    return bool(test["cpp_class"]) and not re.search(rf"{test['cpp_class']}>?\(\)$", builder)


def _name(subject: f.Element) -> str:
    return subject.name if isinstance(subject, f.Variable) else getattr(subject, "of", "")
