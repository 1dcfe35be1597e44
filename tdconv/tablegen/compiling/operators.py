"""The type rules of the bang operators, which turn each into an expression."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from tdconv.tablegen.base.positions import Fault
from tdconv.tablegen.base.types import (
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
    converts,
)
from tdconv.tablegen.base.values import as_int
from tdconv.tablegen.compiling.operator_use import MANY, Use
from tdconv.tablegen.evaluation import functions, lookups, loops
from tdconv.tablegen.evaluation.conversions import Convert, convert
from tdconv.tablegen.evaluation.expressions import (
    VARIES,
    Apply,
    Concatenation,
    Cond,
    Constant,
    Enumeration,
    Expression,
    If,
    Variable,
)
from tdconv.tablegen.source import syntax

if TYPE_CHECKING:
    from tdconv.tablegen.compiling.compiler import Compiler

_TAKE_A_TYPE = ("cast", "isa", "exists", "instances", "getdagarg", "getdagop")


Rule = Callable[[Use], Expression]
_RULES: dict[str, Rule] = {}


def compile_operation(
    compiler: Compiler, node: syntax.Operation, wanted: Type | None
) -> Expression:
    use = Use(compiler, node, wanted)
    if node.name not in _RULES:
        raise Fault(f"unknown operator '!{node.name}'", node.position)
    if node.type is not None and node.name not in _TAKE_A_TYPE:
        raise use.fault("takes no type in angle brackets")
    return _RULES[node.name](use)


def _rule(*names: str) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        _RULES.update(dict.fromkeys(names, rule))
        return rule

    return register


# Numbers and choices


@_rule(*functions.ARITHMETIC)
def _arithmetic(use: Use) -> Expression:
    count = use.count(2, MANY if use.name in ("add", "mul", "and", "or", "xor") else 2)
    use.gives(INT)
    operands = [use.like(index, INT) for index in range(count)]
    return use.chain(functions.ARITHMETIC[use.name], INT, operands)


@_rule("not", "logtwo")
def _unary_arithmetic(use: Use) -> Expression:
    use.count(1)
    return use.apply(functions.not_ if use.name == "not" else functions.logtwo, INT, use.any(0))


@_rule(*functions.COMPARISONS)
def _comparison(use: Use) -> Expression:
    use.count(2)
    use.gives(BIT)
    left = use.typed(0)
    kinds = (INT, STRING, ANY_RECORD) if use.name in ("eq", "ne") else (INT, STRING)
    if not any(converts(left.type, kind) for kind in kinds):
        raise use.fault(f"cannot compare values of type {left.type}", left)
    return use.apply(functions.COMPARISONS[use.name], BIT, left, use.like(1, left.type))


def _choice_type(use: Use, values: list[Expression]) -> Type:
    result = UNSET
    for value in values:
        result = use.unify(result, value)
    if result is UNSET:
        raise use.fault("has no value that tells its type")
    return result


def _as_choice(value: Expression, result: Type) -> Expression:
    """A branch, in the form that users of the result expect."""
    if result is INT and isinstance(value.type, BitsType):
        return Convert(INT, value.position, (value,))
    return value


@_rule("if")
def _if(use: Use) -> Expression:
    use.count(3)
    condition, branches = use.any(0), [use.any(1, use.wanted), use.any(2, use.wanted)]
    result = _choice_type(use, branches)
    if isinstance(condition, Constant) and (truth := as_int(condition.value)) is not None:
        return branches[0 if truth else 1]
    return If(result, use.position, [condition, *(_as_choice(b, result) for b in branches)])


@_rule("cond")
def _cond(use: Use) -> Expression:
    count = len(use.node.operands)
    operands = [use.any(index, use.wanted if index % 2 else None) for index in range(count)]
    return _first_true_case(use, operands)


@_rule("switch")
def _switch(use: Use) -> Expression:
    """TableGen reads it as a `!cond` that compares the key with each case in turn."""
    key, last = use.any(0), len(use.node.operands) - 1
    operands: list[Expression] = []
    key_type = key.type
    for index in range(1, last, 2):
        case = use.any(index)
        key_type = use.unify(key_type, case)
        operands.append(Apply("!eq", functions.COMPARISONS["eq"], BIT, case.position, (key, case)))
        operands.append(use.any(index + 1, use.wanted))
    always = Constant(1, INT, use.position)
    return _first_true_case(use, [*operands, always, use.any(last, use.wanted)])


def _first_true_case(use: Use, operands: list[Expression]) -> Expression:
    result = _choice_type(use, operands[1::2])
    operands[1::2] = [
        value if value.type is result else Convert(result, value.position, (value,))
        for value in operands[1::2]
    ]
    return Cond(result, use.position, operands)


# Types and records


def cast(operand: Expression, target: Type, position: int) -> Expression:
    spelling = f"!cast<{target}>"
    if target is STRING:
        return Apply(spelling, functions.to_string, STRING, position, (operand,))
    if isinstance(target, RecordType) and operand.type is STRING:
        return lookups.CastName(target, target, position, operand)
    return Apply(spelling, partial(convert, target=target), target, position, (operand,))


@_rule("cast")
def _cast(use: Use) -> Expression:
    use.count(1)
    return cast(use.any(0), use.given_type(), use.position)


@_rule("isa")
def _isa(use: Use) -> Expression:
    use.count(1)
    given, operand = use.given_type(), use.any(0)
    if operand.type is not UNSET:
        if converts(operand.type, given):
            return Constant(1, INT, use.position)
        if not (isinstance(given, RecordType) and isinstance(operand.type, RecordType)):
            return Constant(0, INT, use.position)
    return use.apply_with(given, functions.isa, INT, operand)


@_rule("exists")
def _exists(use: Use) -> Expression:
    use.count(1)
    return lookups.Exists(use.given_type(), INT, use.position, use.exactly(0, STRING))


@_rule("instances")
def _instances(use: Use) -> Expression:
    given = use.given_record_type()
    everything = Constant(".*", STRING, use.position)
    pattern = use.exactly(0, STRING) if use.count(0, 1) else everything
    instances = lookups.Instances(given, given.list, use.position, pattern)
    if use.compiler.layout is not None:
        instances.flags |= VARIES  # In a record, it waits until the record is finished.
    return instances


@_rule("initialized")
def _initialized(use: Use) -> Expression:
    use.count(1)
    return use.apply(functions.initialized, INT, use.any(0))


@_rule("repr")
def _repr(use: Use) -> Expression:
    use.count(1)
    return use.apply(lookups.describe, STRING, use.any(0))


# Strings


@_rule("strconcat")
def _strconcat(use: Use) -> Expression:
    use.gives(STRING)
    return Concatenation(use.position, [use.like(i, STRING) for i in range(use.count(2, MANY))])


@_rule("tolower", "toupper")
def _change_case(use: Use) -> Expression:
    use.count(1)
    return use.apply(getattr(functions, use.name), STRING, use.any(0))


@_rule("substr")
def _substr(use: Use) -> Expression:
    use.gives(STRING)
    numbers = [use.exactly(index, INT, UNSET) for index in range(1, use.count(2, 3))]
    length = numbers[1:] or [Constant(2**63 - 1, INT, use.position)]
    return use.apply(functions.substr, STRING, use.exactly(0, STRING, UNSET), numbers[0], *length)


@_rule("find")
def _find(use: Use) -> Expression:
    use.gives(INT)
    given = use.count(2, 3) == 3
    texts = [use.exactly(index, STRING, UNSET) for index in (0, 1)]
    start = use.exactly(2, INT, UNSET) if given else Constant(0, INT, use.position)
    return use.apply(functions.find, INT, *texts, start)


@_rule("match")
def _match(use: Use) -> Expression:
    use.count(2)
    use.gives(BIT)
    return use.apply(functions.match, BIT, use.like(0, STRING), use.like(1, STRING))


@_rule("subst")
def _subst(use: Use) -> Expression:
    use.count(3)
    target, replacement, value = use.any(0), use.any(1, use.wanted), use.typed(2, use.wanted)
    # Given three variables, TableGen substitutes the variables themselves.
    if (
        isinstance(target, Variable)
        and isinstance(replacement, Variable)
        and isinstance(value, Variable)
    ):
        return replacement if value.key == target.key else value
    return use.apply(functions.subst, value.type, target, replacement, value)


@_rule("interleave")
def _interleave(use: Use) -> Expression:
    use.count(2)
    use.gives(STRING)
    items, element = use.list(0)
    if element is not STRING and not converts(element, INT):
        raise use.fault(f"needs a list of strings or numbers, not a {items.type}", items)
    return use.apply(functions.interleave, STRING, items, use.like(1, STRING))


# Lists


@_rule("size", "empty")
def _size(use: Use) -> Expression:
    use.count(1)
    operand = use.any(0)
    if operand.type not in (STRING, DAG) and not isinstance(operand.type, ListType):
        raise use.fault(f"needs a string, list or dag, not {operand.type}", operand)
    return use.apply(getattr(functions, use.name), INT, operand)


@_rule("head", "tail")
def _head_or_tail(use: Use) -> Expression:
    use.count(1)
    items, element = use.list(0)
    result = element if use.name == "head" else items.type
    return use.apply(getattr(functions, use.name), result, items)


@_rule("listflatten")
def _listflatten(use: Use) -> Expression:
    use.count(1)
    items, element = use.list(0)
    return use.apply(functions.listflatten, element, items) if type(element) is ListType else items


@_rule("listconcat", "listremove")
def _combine_lists(use: Use) -> Expression:
    result, operands = use.wanted, []
    for index in range(use.count(2, MANY if use.name == "listconcat" else 2)):
        operand, _ = use.list(index, result)
        result = use.unify(result or operand.type, operand)
        operands.append(operand)
    assert result is not None
    return use.chain(getattr(functions, use.name), result, operands)


@_rule("listsplat")
def _listsplat(use: Use) -> Expression:
    use.count(2)
    value = use.typed(0)
    use.gives(value.type.list)
    return use.apply(functions.listsplat, value.type.list, value, use.exactly(1, INT))


@_rule("range")
def _range(use: Use) -> Expression:
    count = use.count(1, 3)
    use.gives(INT.list)
    zero, one = Constant(0, INT, use.position), Constant(1, INT, use.position)
    if count > 1:
        bounds = [use.exactly(index, INT) for index in range(count)]
        return Enumeration("!range", functions.range_, INT.list, use.position, [*bounds, one][:3])
    end = use.any(0)
    if isinstance(end.type, ListType):
        end = Apply("!size", functions.size, INT, use.position, (end,))
    elif end.type is not INT:
        raise use.fault(f"needs an int or a list, not {end.type}", end)
    return Enumeration("!range", functions.range_, INT.list, use.position, (zero, end, one))


@_rule("foreach", "filter", "sort")
def _foreach(use: Use) -> Expression:
    use.count(3)
    name, sequence, wanted = use.variable(0), use.any(1), use.wanted
    if isinstance(sequence.type, ListType):
        if wanted is not None and not isinstance(wanted, ListType):
            raise use.fault(f"gives a list, where {wanted} is needed")
        element = sequence.type.element
        wanted = wanted and {"foreach": wanted.element, "filter": INT}.get(use.name)
    elif sequence.type is DAG and use.name == "foreach":
        use.gives(DAG)
        element, wanted = DAG, None
    else:
        raise use.fault(f"cannot go through a value of type {sequence.type}", sequence)
    with use.compiler.binding((name, element)) as variables:
        body = use.any(2, wanted) if sequence.type is DAG else use.typed(2, wanted)
    if use.name != "foreach":
        kind = loops.Filter if use.name == "filter" else loops.Sort
        return kind(sequence.type, use.position, (sequence, body), variables)
    result = DAG if sequence.type is DAG else body.type.list
    return loops.Foreach(result, use.position, (sequence, body), variables)


@_rule("foldl")
def _foldl(use: Use) -> Expression:
    use.count(5)
    start, (items, element) = use.typed(0), use.list(1)
    accumulator, item = use.variable(2), use.variable(3)
    if accumulator.value == item.value:
        raise Fault(f"both variables of !foldl are named '{item.value}'", item.position)
    with use.compiler.binding((accumulator, start.type), (item, element)) as variables:
        body = use.typed(4)
    if body.type is not start.type:
        raise use.fault(f"starts with type {start.type}, but goes on with {body.type}", body)
    return loops.Foldl(start.type, use.position, (start, items, body), variables)


# Dags


@_rule("con")
def _con(use: Use) -> Expression:
    use.gives(DAG)
    return use.chain(functions.con, DAG, [use.like(i, DAG) for i in range(use.count(2, MANY))])


@_rule("dag")
def _dag(use: Use) -> Expression:
    use.count(3)
    operator, values, names = use.any(0), use.any(1), use.exactly(2, STRING.list, UNSET)
    if values.type is not UNSET and not isinstance(values.type, ListType):
        raise use.fault(f"needs a list of arguments, not {values.type}", values)
    if values.type is names.type is UNSET:
        raise use.fault("needs arguments or names, but both are '?'")
    return use.apply(functions.dag, DAG, operator, values, names)


@_rule("getdagop")
def _getdagop(use: Use) -> Expression:
    use.count(1)
    result = use.given_record_type() if use.node.type else ANY_RECORD
    return use.apply(partial(functions.getdagop, result), result, use.any(0))


@_rule("getdagopname")
def _getdagopname(use: Use) -> Expression:
    use.count(1)
    return use.apply(functions.getdagopname, STRING, use.any(0))


@_rule("setdagop", "setdagopname")
def _set_operator(use: Use) -> Expression:
    use.count(2)
    use.gives(DAG)
    part = use.like(1, ANY_RECORD if use.name == "setdagop" else STRING)
    return use.apply(getattr(functions, use.name), DAG, use.like(0, DAG), part)


@_rule("getdagarg")
def _getdagarg(use: Use) -> Expression:
    use.count(2)
    given = use.given_type()
    use.gives(given)
    return use.apply_with(given, functions.getdagarg, given, use.like(0, DAG), use.typed(1))


@_rule("getdagname")
def _getdagname(use: Use) -> Expression:
    use.count(2)
    use.gives(STRING)
    return use.apply(functions.getdagname, STRING, use.like(0, DAG), use.like(1, INT))


@_rule("setdagarg", "setdagname")
def _set_argument(use: Use) -> Expression:
    use.count(3)
    dag, key = use.any(0), use.exactly(1, INT, STRING)
    part = use.any(2) if use.name == "setdagarg" else use.exactly(2, STRING, UNSET)
    return use.apply(getattr(functions, use.name), DAG, dag, key, part)
