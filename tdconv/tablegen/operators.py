"""The type rules of the bang operators, which turn each into an expression."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from tdconv.tablegen import functions, lookups, loops, syntax
from tdconv.tablegen.conversions import Convert
from tdconv.tablegen.expressions import (
    VARIES,
    Apply,
    Chain,
    Concatenation,
    Cond,
    Constant,
    Expression,
    Field,
    If,
    ShortCircuit,
    Variable,
)
from tdconv.tablegen.lexer import Token
from tdconv.tablegen.positions import Fault
from tdconv.tablegen.types import (
    ANY_RECORD,
    BIT,
    DAG,
    INT,
    STRING,
    UNSET,
    BitsType,
    ListType,
    RecordType,
    Type,
    common_type,
    converts,
)
from tdconv.tablegen.values import Value, as_int, unresolved_part

if TYPE_CHECKING:
    from tdconv.tablegen.compiler import Compiler

_MANY = 2**31
_TAKE_A_TYPE = ("cast", "isa", "exists", "instances", "getdagarg", "getdagop")


class Call:
    """One use of an operator. `wanted` is the type that its place asks for, if any."""

    def __init__(self, compiler: Compiler, node: syntax.Operation, wanted: Type | None) -> None:
        self.compiler = compiler
        self.node = node
        self.name = node.name
        self.position = node.position
        self.wanted = wanted

    def fault(self, message: str, operand: Expression | None = None) -> Fault:
        return Fault(f"!{self.name} {message}", (operand or self).position)

    def count(self, least: int, most: int | None = None) -> int:
        most = least if most is None else most
        count = len(self.node.operands)
        if not least <= count <= most:
            span = f"{least} or more" if most == _MANY else f"{least} to {most}"
            raise self.fault(f"takes {least if least == most else span} operands, not {count}")
        return count

    def given_type(self) -> Type:
        if self.node.type is None:
            raise self.fault("needs a type in angle brackets")
        if self.node.type.name.type == "CODE_TYPE":
            raise self.fault("does not take the type code; use string")
        return self.compiler.type(self.node.type)

    def given_record_type(self) -> RecordType:
        given = self.given_type()
        if not isinstance(given, RecordType):
            raise self.fault(f"needs a class in angle brackets, not {given}")
        return given

    def any(self, index: int, wanted: Type | None = None) -> Expression:
        return self.compiler.value(self.node.operands[index], wanted)

    def typed(self, index: int, wanted: Type | None = None) -> Expression:
        operand = self.any(index, wanted)
        if operand.type is UNSET:
            raise self.fault("needs a value with a type, not '?'", operand)
        return operand

    def like(self, index: int, wanted: Type) -> Expression:
        """An operand whose type has something in common with `wanted`."""
        operand = self.typed(index, wanted)
        self.unify(wanted, operand)
        return operand

    def exactly(self, index: int, *types: Type) -> Expression:
        operand = self.any(index)
        if operand.type not in types:
            names = " or ".join(str(type) for type in types if type is not UNSET)
            raise self.fault(f"needs a value of type {names}, not {operand.type}", operand)
        return operand

    def list(self, index: int, wanted: Type | None = None) -> tuple[Expression, Type]:
        operand = self.any(index, wanted)
        if not isinstance(operand.type, ListType):
            raise self.fault(f"needs a list, not a value of type {operand.type}", operand)
        return operand, operand.type.element

    def unify(self, known: Type, operand: Expression) -> Type:
        common = common_type(known, operand.type)
        if common is None:
            raise self.fault(f"needs a value of type {known}, not {operand.type}", operand)
        return common

    def variable(self, index: int) -> Token:
        name = self.node.operands[index]
        if not isinstance(name, Token) or name.type != "ID":
            raise Fault(f"!{self.name} needs the name of a variable here", name.position)
        return name

    def apply(self, function: functions.Function, result: Type, *operands: Expression) -> Apply:
        return Apply(f"!{self.name}", function, result, self.position, operands)

    def apply_with(
        self, given: Type, function: functions.Function, result: Type, *operands: Expression
    ) -> Apply:
        spelling = f"!{self.name}<{given}>"
        return Apply(spelling, partial(function, given), result, self.position, operands)

    def chain(
        self, function: functions.Function, result: Type, operands: Sequence[Expression]
    ) -> Expression:
        kind = ShortCircuit if self.name in ("and", "or") else Chain
        return kind(f"!{self.name}", function, result, self.position, operands)

    def gives(self, result: Type) -> None:
        if self.wanted is not None and not converts(result, self.wanted):
            raise self.fault(f"gives a value of type {result}, where {self.wanted} is needed")


Rule = Callable[[Call], Expression]
_RULES: dict[str, Rule] = {}


def compile_operation(
    compiler: Compiler, node: syntax.Operation, wanted: Type | None
) -> Expression:
    call = Call(compiler, node, wanted)
    if node.name not in _RULES:
        raise Fault(f"unknown operator '!{node.name}'", node.position)
    if node.type is not None and node.name not in _TAKE_A_TYPE:
        raise call.fault("takes no type in angle brackets")
    return _RULES[node.name](call)


def _rule(*names: str) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        _RULES.update(dict.fromkeys(names, rule))
        return rule

    return register


# Numbers and choices


@_rule(*functions.ARITHMETIC)
def _arithmetic(call: Call) -> Expression:
    count = call.count(2, _MANY if call.name in ("add", "mul", "and", "or", "xor") else 2)
    call.gives(INT)
    operands = [call.like(index, INT) for index in range(count)]
    return call.chain(functions.ARITHMETIC[call.name], INT, operands)


@_rule("not", "logtwo")
def _unary_arithmetic(call: Call) -> Expression:
    call.count(1)
    return call.apply(functions.not_ if call.name == "not" else functions.logtwo, INT, call.any(0))


@_rule(*functions.COMPARISONS)
def _comparison(call: Call) -> Expression:
    call.count(2)
    call.gives(BIT)
    left = call.typed(0)
    kinds = (INT, STRING, ANY_RECORD) if call.name in ("eq", "ne") else (INT, STRING)
    if not any(converts(left.type, kind) for kind in kinds):
        raise call.fault(f"cannot compare values of type {left.type}", left)
    return call.apply(functions.COMPARISONS[call.name], BIT, left, call.like(1, left.type))


def _choice_type(call: Call, values: list[Expression]) -> Type:
    result = UNSET
    for value in values:
        result = call.unify(result, value)
    if result is UNSET:
        raise call.fault("has no value that tells its type")
    return result


def _as_choice(value: Expression, result: Type) -> Expression:
    """A branch, in the form that users of the result expect."""
    if result is INT and isinstance(value.type, BitsType):
        return Convert(INT, value.position, (value,))
    return value


@_rule("if")
def _if(call: Call) -> Expression:
    call.count(3)
    condition, branches = call.any(0), [call.any(1, call.wanted), call.any(2, call.wanted)]
    result = _choice_type(call, branches)
    if isinstance(condition, Constant) and (truth := as_int(condition.value)) is not None:
        return branches[0 if truth else 1]
    return If(result, call.position, [condition, *(_as_choice(b, result) for b in branches)])


@_rule("cond")
def _cond(call: Call) -> Expression:
    count = len(call.node.operands)
    operands = [call.any(index, call.wanted if index % 2 else None) for index in range(count)]
    result = _choice_type(call, operands[1::2])
    operands[1::2] = [
        value if value.type is result else Convert(result, value.position, (value,))
        for value in operands[1::2]
    ]
    return Cond(result, call.position, operands)


# Types and records


def cast(operand: Expression, target: Type, position: int) -> Expression:
    spelling = f"!cast<{target}>"
    if target is STRING:
        return Apply(spelling, functions.to_string, STRING, position, (operand,))
    if isinstance(target, RecordType) and operand.type is STRING:
        return lookups.CastName(target, target, position, operand)
    return Apply(spelling, partial(functions.cast, target), target, position, (operand,))


@_rule("cast")
def _cast(call: Call) -> Expression:
    call.count(1)
    return cast(call.any(0), call.given_type(), call.position)


@_rule("isa")
def _isa(call: Call) -> Expression:
    call.count(1)
    given, operand = call.given_type(), call.any(0)
    if operand.type is not UNSET:
        if converts(operand.type, given):
            return Constant(1, INT, call.position)
        if not (isinstance(given, RecordType) and isinstance(operand.type, RecordType)):
            return Constant(0, INT, call.position)
    return call.apply_with(given, functions.isa, INT, operand)


@_rule("exists")
def _exists(call: Call) -> Expression:
    call.count(1)
    return lookups.Exists(call.given_type(), INT, call.position, call.exactly(0, STRING))


@_rule("instances")
def _instances(call: Call) -> Expression:
    given = call.given_record_type()
    everything = Constant(".*", STRING, call.position)
    pattern = call.exactly(0, STRING) if call.count(0, 1) else everything
    instances = lookups.Instances(given, given.list, call.position, pattern)
    if call.compiler.layout is not None:
        instances.flags |= VARIES  # In a record, it waits until the record is finished.
    return instances


@_rule("initialized")
def _initialized(call: Call) -> Expression:
    call.count(1)
    return call.apply(functions.initialized, INT, call.any(0))


@_rule("repr")
def _repr(call: Call) -> Expression:
    call.count(1)
    return call.apply(lookups.describe, STRING, call.any(0))


# Strings


@_rule("strconcat")
def _strconcat(call: Call) -> Expression:
    call.gives(STRING)
    return Concatenation(call.position, [call.like(i, STRING) for i in range(call.count(2, _MANY))])


@_rule("tolower", "toupper")
def _change_case(call: Call) -> Expression:
    call.count(1)
    return call.apply(getattr(functions, call.name), STRING, call.any(0))


@_rule("substr")
def _substr(call: Call) -> Expression:
    call.gives(STRING)
    numbers = [call.exactly(index, INT, UNSET) for index in range(1, call.count(2, 3))]
    length = numbers[1:] or [Constant(2**63 - 1, INT, call.position)]
    return call.apply(functions.substr, STRING, call.exactly(0, STRING, UNSET), numbers[0], *length)


@_rule("find")
def _find(call: Call) -> Expression:
    call.gives(INT)
    given = call.count(2, 3) == 3
    texts = [call.exactly(index, STRING, UNSET) for index in (0, 1)]
    start = call.exactly(2, INT, UNSET) if given else Constant(0, INT, call.position)
    return call.apply(functions.find, INT, *texts, start)


@_rule("match")
def _match(call: Call) -> Expression:
    call.count(2)
    call.gives(BIT)
    return call.apply(functions.match, BIT, call.like(0, STRING), call.like(1, STRING))


@_rule("subst")
def _subst(call: Call) -> Expression:
    call.count(3)
    target, replacement, value = call.any(0), call.any(1, call.wanted), call.typed(2, call.wanted)
    # Given three variables, TableGen substitutes the variables themselves.
    if isinstance(target, Variable) and isinstance(replacement, Variable) and isinstance(value, Variable):
        return replacement if value.key == target.key else value
    return call.apply(functions.subst, value.type, target, replacement, value)


@_rule("interleave")
def _interleave(call: Call) -> Expression:
    call.count(2)
    call.gives(STRING)
    items, element = call.list(0)
    if element is not STRING and not converts(element, INT):
        raise call.fault(f"needs a list of strings or numbers, not a {items.type}", items)
    return call.apply(functions.interleave, STRING, items, call.like(1, STRING))


# Lists


@_rule("size", "empty")
def _size(call: Call) -> Expression:
    call.count(1)
    operand = call.any(0)
    if operand.type not in (STRING, DAG) and not isinstance(operand.type, ListType):
        raise call.fault(f"needs a string, list or dag, not {operand.type}", operand)
    return call.apply(getattr(functions, call.name), INT, operand)


@_rule("head", "tail")
def _head_or_tail(call: Call) -> Expression:
    call.count(1)
    items, element = call.list(0)
    result = element if call.name == "head" else items.type
    return call.apply(getattr(functions, call.name), result, items)


@_rule("listflatten")
def _listflatten(call: Call) -> Expression:
    call.count(1)
    items, element = call.list(0)
    return call.apply(functions.listflatten, element, items) if type(element) is ListType else items


@_rule("listconcat", "listremove")
def _combine_lists(call: Call) -> Expression:
    result, operands = call.wanted, []
    for index in range(call.count(2, _MANY if call.name == "listconcat" else 2)):
        operand, _ = call.list(index, result)
        result = call.unify(result or operand.type, operand)
        operands.append(operand)
    assert result is not None
    return call.chain(getattr(functions, call.name), result, operands)


@_rule("listsplat")
def _listsplat(call: Call) -> Expression:
    call.count(2)
    value = call.typed(0)
    call.gives(value.type.list)
    return call.apply(functions.listsplat, value.type.list, value, call.exactly(1, INT))


@_rule("range")
def _range(call: Call) -> Expression:
    count = call.count(1, 3)
    call.gives(INT.list)
    zero, one = Constant(0, INT, call.position), Constant(1, INT, call.position)
    if count > 1:
        bounds = [call.exactly(index, INT) for index in range(count)]
        return call.apply(functions.range_, INT.list, *[*bounds, one][:3])
    end = call.any(0)
    if isinstance(end.type, ListType):
        end = Apply("!size", functions.size, INT, call.position, (end,))
    elif end.type is not INT:
        raise call.fault(f"needs an int or a list, not {end.type}", end)
    return call.apply(functions.range_, INT.list, zero, end, one)


@_rule("foreach", "filter")
def _foreach(call: Call) -> Expression:
    call.count(3)
    name, sequence, wanted = call.variable(0), call.any(1), call.wanted
    if isinstance(sequence.type, ListType):
        if wanted is not None and not isinstance(wanted, ListType):
            raise call.fault(f"gives a list, where {wanted} is needed")
        element = sequence.type.element
        wanted = wanted and (wanted.element if call.name == "foreach" else INT)
    elif sequence.type is DAG and call.name == "foreach":
        call.gives(DAG)
        element, wanted = DAG, None
    else:
        raise call.fault(f"cannot go through a value of type {sequence.type}", sequence)
    with call.compiler.binding((name, element)) as variables:
        body = call.any(2, wanted) if sequence.type is DAG else call.typed(2, wanted)
    if call.name == "filter":
        return loops.Filter(sequence.type, call.position, (sequence, body), variables)
    result = DAG if sequence.type is DAG else body.type.list
    return loops.Foreach(result, call.position, (sequence, body), variables)


@_rule("foldl")
def _foldl(call: Call) -> Expression:
    call.count(5)
    start, (items, element) = call.typed(0), call.list(1)
    accumulator, item = call.variable(2), call.variable(3)
    if accumulator.value == item.value:
        raise Fault(f"both variables of !foldl are named '{item.value}'", item.position)
    with call.compiler.binding((accumulator, start.type), (item, element)) as variables:
        body = call.typed(4)
    if body.type is not start.type:
        raise call.fault(f"starts with type {start.type}, but goes on with {body.type}", body)
    return loops.Foldl(start.type, call.position, (start, items, body), variables)


# Dags


@_rule("con")
def _con(call: Call) -> Expression:
    call.gives(DAG)
    return call.chain(functions.con, DAG, [call.like(i, DAG) for i in range(call.count(2, _MANY))])


@_rule("dag")
def _dag(call: Call) -> Expression:
    call.count(3)
    operator, values, names = call.any(0), call.any(1), call.exactly(2, STRING.list, UNSET)
    if values.type is not UNSET and not isinstance(values.type, ListType):
        raise call.fault(f"needs a list of arguments, not {values.type}", values)
    if values.type is names.type is UNSET:
        raise call.fault("needs arguments or names, but both are '?'")
    return call.apply(functions.dag, DAG, operator, values, names)


@_rule("getdagop")
def _getdagop(call: Call) -> Expression:
    call.count(1)
    result = call.given_record_type() if call.node.type else ANY_RECORD
    return call.apply(partial(functions.getdagop, result), result, call.any(0))


@_rule("getdagopname")
def _getdagopname(call: Call) -> Expression:
    call.count(1)
    return call.apply(functions.getdagopname, STRING, call.any(0))


@_rule("setdagop", "setdagopname")
def _set_operator(call: Call) -> Expression:
    call.count(2)
    call.gives(DAG)
    part = call.like(1, ANY_RECORD if call.name == "setdagop" else STRING)
    return call.apply(getattr(functions, call.name), DAG, call.like(0, DAG), part)


@_rule("getdagarg")
def _getdagarg(call: Call) -> Expression:
    call.count(2)
    given = call.given_type()
    call.gives(given)
    return call.apply_with(given, functions.getdagarg, given, call.like(0, DAG), call.typed(1))


@_rule("getdagname")
def _getdagname(call: Call) -> Expression:
    call.count(2)
    call.gives(STRING)
    return call.apply(functions.getdagname, STRING, call.like(0, DAG), call.like(1, INT))


@_rule("setdagarg", "setdagname")
def _set_argument(call: Call) -> Expression:
    call.count(3)
    dag, key = call.any(0), call.exactly(1, INT, STRING)
    part = call.any(2) if call.name == "setdagarg" else call.exactly(2, STRING, UNSET)
    return call.apply(getattr(functions, call.name), DAG, dag, key, part)
