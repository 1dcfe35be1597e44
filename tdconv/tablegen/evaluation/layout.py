"""What a class or def says about its records: fields, the expressions for them, and checks."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from tdconv.tablegen.base.limits import MAX_INHERITANCE
from tdconv.tablegen.base.positions import Fault
from tdconv.tablegen.base.types import (
    DAG,
    STRING,
    BitsType,
    ListType,
    RecordType,
    Type,
    bits_type,
    nests,
    record_type,
)
from tdconv.tablegen.base.values import as_int
from tdconv.tablegen.evaluation import functions
from tdconv.tablegen.evaluation.conversions import SetBits, coerce_field
from tdconv.tablegen.evaluation.expressions import (
    CHECKS,
    EAGER,
    Bounded,
    Chain,
    Check,
    Concatenation,
    Constant,
    Expression,
    Field,
    If,
    Variable,
)

if TYPE_CHECKING:
    from tdconv.tablegen.evaluation.record import Record, UnusedArgument

Arguments = dict[str, Expression]


class FieldType(NamedTuple):
    """`may_stay_unresolved` is set by the keyword `field`."""

    type: Type
    may_stay_unresolved: bool


class Parameter(NamedTuple):
    key: str
    type: Type
    default: Expression | None


class Assignment(NamedTuple):
    """A `let`. `bits` are the indices that it sets, least significant first."""

    name: str
    position: int
    bits: list[int] | None
    value: Expression
    mode: str | None = None


class Layout:
    """`definitions` has an expression for each field, and each ancestor's argument or variable."""

    def __init__(self) -> None:
        self.fields: dict[str, FieldType] = {}
        self.definitions: dict[str, Expression] = {}
        self.checks: list[Check] = []
        self.parents: list[Class] = []
        self.superclasses: tuple[str, ...] = ()
        self.ancestors: set[str] = set()
        self.eager: list[str] = []
        self.flags = 0

    @property
    def record_type(self) -> RecordType:
        return record_type(self.parents)

    def copy(self) -> Layout:
        copy = Layout()
        copy.fields, copy.definitions = dict(self.fields), dict(self.definitions)
        copy.checks, copy.parents = list(self.checks), list(self.parents)
        copy.superclasses, copy.ancestors = self.superclasses, set(self.ancestors)
        copy.flags = self.flags
        return copy

    def inherit(self, parent: Class, arguments: Arguments, position: int) -> None:
        if parent.name in self.ancestors or parent is self:
            raise Fault(f"already a subclass of '{parent.name}'", position)
        self.superclasses += (*parent.superclasses, parent.name)
        if len(self.superclasses) > MAX_INHERITANCE:
            raise Fault(f"a record has more than {MAX_INHERITANCE:,} superclasses", position)
        self.parents.append(parent)
        self.ancestors |= parent.ancestors
        self.ancestors.add(parent.name)
        self.checks += parent.checks
        self.flags |= parent.flags
        self.definitions.update(parent.definitions)
        for key, argument in arguments.items():
            self.define(key, argument)
        earlier = {name: self.fields[name] for name in self.fields.keys() & parent.fields.keys()}
        self.fields.update(parent.fields)
        self.fields.update(earlier)
        for name, field in earlier.items():
            if field.type is not parent.fields[name].type:
                self.assign(Assignment(name, position, None, parent.definitions[name]))

    def define(self, key: str, expression: Expression) -> None:
        self.definitions[key] = expression
        self.flags |= expression.flags & EAGER

    def assign(self, assignment: Assignment) -> None:
        name, position, bits, value, mode = assignment
        field = self.fields.get(name)
        if field is None:
            raise Fault(f"there is no field '{name}' to set", position)
        if bits is None:
            if isinstance(value, Field) and value.key == name:
                raise Fault(f"field '{name}' is assigned to itself", position)
            value = coerce_field(value, field.type, name)
            self.define(name, self._extended(assignment, value) if mode else value)
            return
        if not isinstance(field.type, BitsType):
            raise Fault(f"field '{name}' is not of a bits type", position)
        if max(bits) >= field.type.width:
            raise Fault(f"bit {max(bits)} is outside field '{name}', a {field.type}", position)
        if len(set(bits)) < len(bits):
            raise Fault(f"a bit of field '{name}' is set more than once", position)
        value = coerce_field(value, bits_type(len(bits)), name)
        self.define(name, SetBits(self.definitions[name], bits, value))

    def _extended(self, assignment: Assignment, addition: Expression) -> Expression:
        """The field's value after `let append` or `let prepend`."""
        name, position, _, _, mode = assignment
        earlier, type_ = self.definitions[name], self.fields[name].type
        if self._is_unset(earlier):
            return addition
        operands = (earlier, addition) if mode == "append" else (addition, earlier)
        if type_ is STRING:
            return Concatenation(addition.position, operands)
        if type_ is DAG:
            return Chain("!con", functions.con, DAG, addition.position, operands)
        if not isinstance(type_, ListType):
            raise Fault(f"cannot {mode} to field '{name}' of type {type_}", position)
        joined = Chain("!listconcat", functions.listconcat, type_, addition.position, operands)
        return Bounded(type_, addition.position, (joined,)) if nests(type_) else joined

    def _is_unset(self, value: Expression) -> bool:
        """Whether `value` is `?` once the arguments given to the parent classes are filled in."""
        while isinstance(value, Variable | If):
            if isinstance(value, If):
                condition = self._given(value.operands[0])
                if not isinstance(condition, Constant):
                    return False
                value = value.operands[1 if as_int(condition.value) else 2]
            elif (passed := self._given(value)) is value:
                return False
            else:
                value = passed
        return isinstance(value, Constant) and value.value is None

    def _given(self, value: Expression) -> Expression:
        """What was passed for `value`, if it is a template argument of a parent class."""
        while type(value) is Variable and value.key.partition(":")[0] in self.ancestors:
            passed = self.definitions.get(value.key, value)
            if isinstance(passed, Variable) and passed.key == value.key:
                break
            value = passed
        return value

    def add_check(self, check: Check) -> None:
        self.checks.append(check)
        self.flags |= CHECKS | (check.flags & EAGER)

    def finish(self) -> None:
        """Note what cannot wait until it is read."""
        if self.flags:
            self.eager = [key for key, value in self.definitions.items() if value.flags & EAGER]


class Class(Layout):
    def __init__(self, name: str, position: int) -> None:
        super().__init__()
        self.name = name
        self.position = position
        self.parameters: dict[str, Parameter] = {}
        self.unused: list[UnusedArgument] = []
        self.type = RecordType((self,))
        self.joint_types: dict[tuple[Class, ...], RecordType] = {}
        self.instances: dict[Any, Record] = {}
        self.finished = False
        self._instance_layout: Layout | None = None

    @property
    def instance_layout(self) -> Layout:
        """The layout of a record which derives from this class alone."""
        if self._instance_layout is not None:
            return self._instance_layout
        layout = Layout()
        layout.inherit(self, {}, self.position)
        layout.finish()
        if self.finished and not self.is_only_declared:
            self._instance_layout = layout
        return layout

    @property
    def is_only_declared(self) -> bool:
        return not (self.fields or self.parents or self.parameters)
