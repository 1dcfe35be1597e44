"""The rules by which mlir-tblgen accepts or rejects the format of an op."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from tdconv.ods.format.check_neighbours import can_anchor, check_neighbours
from tdconv.ods.format.parse import RejectedFormatError
from tdconv.ods.model import (
    Attribute,
    DerivedType,
    Enum,
    Op,
    Operand,
    Property,
    Region,
    Result,
    SameTypes,
    Successor,
)
from tdconv.ods.model import formats as f

_Context = Literal["top", "custom", "type", "ref", "ref-type"]
_KINDS = {"operands": Operand, "results": Result, "regions": Region, "successors": Successor}


def check_op_format(op: Op, elements: tuple[f.Element, ...], enums: Mapping[str, Enum]) -> None:
    """Raises `RejectedFormatError` at the first fault. `enums` are by their C++ names."""
    checker = _Checker(op, enums)
    for element in elements:
        checker.visit(element, "top")
    checker.check_complete()
    check_neighbours(op, elements, enums)


def check_stated_format(
    op: Op, elements: tuple[f.Element, ...], enums: Mapping[str, Enum], *, infers_results: bool
) -> None:
    """The same for a counterpart's format, which may be all that a parser can be written for."""
    checker = _StatedChecker(op, enums, infers_results)
    for element in elements:
        checker.visit(element, "top")
    checker.check_complete()


def _require(condition: object, element: f.Element, message: str) -> None:
    if not condition:
        raise RejectedFormatError(element.offset, message)


class _Checker:
    """`values` and `types` hold what is bound so far: a name, or "all operands" and the like."""

    _MAY_BE_QUALIFIED: tuple[type, ...] = (Attribute,)

    def __init__(self, op: Op, enums: Mapping[str, Enum]) -> None:
        self.op = op
        self.enums = enums
        self.values: set[str] = set()
        self.types: set[str] = set()

    def visit(self, element: f.Element, context: _Context) -> None:
        match element:
            case f.Literal() | f.Whitespace():
                _require(context == "top", element, "a literal cannot be an argument")
            case f.CppString():
                _require(context == "custom", element, "only 'custom' takes a string")
            case f.Variable():
                self._variable(element, context)
            case f.Everything():
                self._everything(element, context)
            case f.AttrDict() | f.PropDict():
                name = "attr-dict" if isinstance(element, f.AttrDict) else "prop-dict"
                _require("type" not in context, element, f"'{name}' has no type")
                _require((name, context) != ("prop-dict", "ref"), element, "'ref' cannot take it")
                self._bind(self.values, [name], element, context, f"'{name}'")
            case f.TypeOf():
                _require("type" not in context, element, "'type' cannot be an argument of 'type'")
                self.visit(element.subject, "ref-type" if context == "ref" else "type")
            case f.Ref():
                _require(context == "custom", element, "'ref' is only valid within 'custom'")
                self.visit(element.target, "ref")
            case f.Struct():
                _require(False, element, "'struct' is only valid for attributes and types")
            case _:
                _require(context == "top", element, "this directive cannot be an argument")
                self._compound(element)

    def _compound(self, element: f.Element) -> None:
        inner: _Context = "top"
        if isinstance(element, f.FunctionalType | f.Custom):
            inner = "custom" if isinstance(element, f.Custom) else "type"
        for child in f.children(element):
            self.visit(child, inner)
            if isinstance(element, f.Custom):
                self._custom_argument(child)
            elif isinstance(element, f.OptionalGroup):
                # mlir-tblgen lets a required attribute anchor the second branch.
                is_anchor = child is element.anchor_element
                is_excused = element.inverted and isinstance(child, f.Variable | f.Custom)
                self._group_member(child, is_anchor=is_anchor and not is_excused)
            elif isinstance(element, f.OIList):
                self._clause_member(child)

    def _custom_argument(self, argument: f.Element) -> None:
        if isinstance(argument, f.Ref) and isinstance(argument.target, f.TypeOf):
            argument = argument.target
        subject = argument.subject if isinstance(argument, f.TypeOf) else argument
        message = "'custom' takes variables and their types, not all of a kind"
        _require(not isinstance(subject, f.Everything), argument, message)

    def _bind(
        self, seen: set[str], names: Sequence[str], at: f.Element, context: _Context, what: str
    ) -> None:
        """Binds the first of `names`, which the others overlap."""
        if context in ("ref", "ref-type"):
            _require(names[0] in seen, at, f"{what} must be bound before it is referenced")
        else:
            _require(seen.isdisjoint(names), at, f"{what} is already bound")
            seen.add(names[0])

    def _variable(self, element: f.Variable, context: _Context) -> None:
        name = element.name
        field = self.op.field(name)
        message = f"'{name}' is no argument, result, region or successor"
        _require(field and field.named, element, message)
        if element.qualified:
            message = "'qualified' needs an attribute or type"
            _require(isinstance(field, self._MAY_BE_QUALIFIED), element, message)
        if element.as_enum:
            self._enum(element, context)
        names = [name, f"all {type(field).__name__.lower()}s"]
        if "type" in context:
            _require(isinstance(field, Operand | Result), element, f"'{name}' has no type to bind")
            if context == "ref-type" and names[1] in self.types:
                self.types.add(name)
            self._bind(self.types, names, element, context, f"the type of '{name}'")
        else:
            _require(not isinstance(field, Result), element, f"result '{name}' needs 'type(...)'")
            self._bind(self.values, names, element, context, f"'{name}'")

    def _enum(self, element: f.Variable, context: _Context) -> None:
        _require(context == "top", element, "'enum' cannot be an argument")
        field = self.op.field(element.name)
        enum = self.enums.get(field.constraint.enum or "") if isinstance(field, Attribute) else None
        if enum is None:
            raise RejectedFormatError(element.offset, "'enum' takes an enum attribute")
        has_zero = not enum.is_bit_enum or any(case.value == 0 for case in enum.cases)
        _require(has_zero, element, "'enum' needs a bit enum to have a case with no bits")

    def _everything(self, element: f.Everything, context: _Context) -> None:
        kind = _KINDS.get(element.of)
        if kind is None:
            message = "'params' is only valid for attributes and types"
            raise RejectedFormatError(element.offset, message)
        names = [f"all {element.of}", *(x.name for x in self.op.fields if isinstance(x, kind))]
        if "type" in context:
            _require(kind in (Operand, Result), element, f"'{element.of}' have no types")
            self._bind(self.types, names, element, context, f"a type of '{element.of}'")
        else:
            _require(kind is not Result, element, "'results' needs 'type(...)'")
            self._bind(self.values, names, element, context, f"one of '{element.of}'")

    def _group_member(self, element: f.Element, *, is_anchor: bool) -> None:
        match element:
            case f.Variable():
                field = self.op.field(element.name)
                if isinstance(field, Attribute | Property):
                    message = "only an optional or default-valued argument can be an anchor"
                    if not field.required:
                        message = "a property needs an 'optionalParser' to be an anchor"
                    _require(not is_anchor or can_anchor(field), element, message)
                elif isinstance(field, Operand | Result):
                    message = "only optional and variadic values can be in an optional group"
                    _require(field.arity != "single", element, message)
                else:
                    message = "a successor cannot be in an optional group"
                    _require(isinstance(field, Region), element, message)
            case f.TypeOf() | f.FunctionalType():
                for child in f.children(element):
                    self._group_member(child, is_anchor=False)
            case f.Custom():
                for child in element.arguments if is_anchor else ():
                    if not isinstance(child, f.Ref):
                        self._group_member(child, is_anchor=True)
            case f.Literal() | f.Whitespace() | f.OptionalGroup():
                _require(not is_anchor, element, "only a variable or a type can be an anchor")
            case _:
                _require(False, element, "an optional group holds literals, types and variables")

    def _clause_member(self, element: f.Element) -> None:
        if isinstance(element, f.Variable):
            field = self.op.field(element.name)
            if isinstance(field, Attribute | Property):
                may_be_absent = not field.required
            elif isinstance(field, Operand | Result):
                may_be_absent = field.arity != "single"
            else:
                may_be_absent = isinstance(field, Region)
            message = f"'{element.name}' cannot be left out, so it cannot be in an oilist"
            _require(may_be_absent, element, message)
        elif not isinstance(element, f.TypeOf | f.Ref):
            for child in f.children(element):
                self._clause_member(child)

    def check_complete(self) -> None:
        self._check_dictionaries()
        for field in (*self.op.operands, *self.op.regions, *self.op.successors):
            kind = type(field).__name__.lower()
            if self.values.isdisjoint([field.name, f"all {kind}s"]):
                raise RejectedFormatError(0, f"{kind} '{field.name}' is not in the format")
        typed = self.types.union(self._tied_to_a_written_type())
        values: list[Operand | Result] = [*self.op.operands, *self._results_to_type()]
        for value in values:
            is_counted = isinstance(value, Operand) and "all operands" not in self.values
            is_built = value.constraint.builder and (value.arity == "single" or is_counted)
            kind = type(value).__name__.lower()
            if typed.isdisjoint([value.name, f"all {kind}s"]) and not is_built:
                message = f"the type of '{value.name}' is not written and cannot be inferred"
                raise RejectedFormatError(0, f"{message}; add 'type(${value.name})'")

    def _check_dictionaries(self) -> None:
        if "attr-dict" not in self.values:
            raise RejectedFormatError(0, "the format has no 'attr-dict' directive")
        if self.op.strict_properties and "prop-dict" not in self.values:
            self._check_all_inherent_bound()

    def _check_all_inherent_bound(self) -> None:
        sizes = {o.sizes_attribute for o in self.op.operands if o.name in self.values}
        for field in (*self.op.attributes, *self.op.properties):
            if field.name not in self.values | sizes:
                message = f"'{field.name}' is not in the format; add it, or add 'prop-dict'"
                raise RejectedFormatError(0, message)

    def _results_to_type(self) -> tuple[Result, ...]:
        written = any(result.name in self.types for result in self.op.results)
        is_inferred = self.op.has_trait("InferTypeOpInterface") and not written
        return () if is_inferred else self.op.results

    def _tied_to_a_written_type(self) -> Iterator[str]:
        """A trait gives a type only from one that the format names itself, in one step."""
        op = self.op
        written = self.types | {a.name for a in op.attributes if a.name in self.values}
        groups = [rule.names for rule in op.rules if isinstance(rule, SameTypes)]
        if op.has_trait("SameTypeOperands"):
            groups.append(tuple(operand.name for operand in op.operands))
        if op.has_trait("SameOperandsAndResultType"):
            groups.append(tuple(value.name for value in (*op.operands, *op.results)))
        for names in groups:
            if not written.isdisjoint(names):
                yield from names
        for rule in op.rules:
            if isinstance(rule, DerivedType) and rule.source in written:
                yield rule.target


class _StatedChecker(_Checker):
    """Asks only that each part is bound once, and that the printer can choose its branches."""

    _MAY_BE_QUALIFIED = (Attribute, Region)

    def __init__(self, op: Op, enums: Mapping[str, Enum], infers_results: bool) -> None:
        super().__init__(op, enums)
        self._infers_results = infers_results

    def visit(self, element: f.Element, context: _Context) -> None:
        field = self.op.field(element.name) if isinstance(element, f.Variable) else None
        if context == "ref" and isinstance(field, Attribute):
            return  # It may be in the dictionary, or not yet read.
        if not isinstance(element, f.RegionArguments | f.ValueOf | f.Entry):
            super().visit(element, context)
            return
        _require(
            context in ("custom", "ref"), element, "this is only valid as a directive's argument"
        )
        if isinstance(element, f.ValueOf):
            is_attribute = isinstance(self.op.field(element.subject.name), Attribute)
            self.visit(element.subject, context)
            _require(is_attribute, element, "'value' takes an attribute")
        elif isinstance(element, f.RegionArguments):
            region = self.op.field(element.region)
            is_region = isinstance(region, Region) and region.arity == "single"
            _require(is_region, element, f"'{element.region}' is no region")
            message = f"the arguments of '{element.region}' must come before it"
            _require(element.region not in self.values, element, message)

    def _custom_argument(self, argument: f.Element) -> None:
        pass

    def _clause_member(self, element: f.Element) -> None:
        pass

    def _group_member(self, element: f.Element, *, is_anchor: bool) -> None:
        if is_anchor and not isinstance(element, f.Custom | f.Expansion):
            super()._group_member(element, is_anchor=True)

    def _check_dictionaries(self) -> None:
        if self.values.isdisjoint(["attr-dict", "prop-dict"]):
            for field in self.op.attributes:
                is_sizes = any(
                    field.name == operand.sizes_attribute for operand in self.op.operands
                )
                if field.required and field.name not in self.values and not is_sizes:
                    raise RejectedFormatError(0, f"'{field.name}' is not in the format")

    def _results_to_type(self) -> tuple[Result, ...]:
        written = any(result.name in self.types for result in self.op.results)
        return () if self._infers_results and not written else super()._results_to_type()
