"""What the bang operators compute. Each returns NotImplemented for operands that are not known."""

from __future__ import annotations

import operator
from collections.abc import Callable
from itertools import chain

from tdconv.tablegen.base.positions import Fault
from tdconv.tablegen.base.types import BIT, INT, BitsType, Type
from tdconv.tablegen.base.values import (
    Bits,
    Code,
    Dag,
    Unresolved,
    Value,
    as_int,
    check_list_length,
    check_string_length,
    join,
    show,
    unresolved_part,
    weight,
    wrap,
)
from tdconv.tablegen.evaluation import patterns
from tdconv.tablegen.evaluation.conversions import convert, failed_cast, spread
from tdconv.tablegen.evaluation.record import Record

Function = Callable[..., Value]


def _on_numbers(function: Callable[[int, int], int]) -> Function:
    def apply(*values: Value) -> Value:
        result = as_int(values[0])
        for value in values[1:]:
            number = as_int(value)
            if result is None or number is None:
                return NotImplemented
            result = wrap(function(result, number))
        return result

    return apply


def _divide(left: int, right: int) -> int:
    if right == 0:
        raise Fault("division by zero")
    if left == -(2**63) and right == -1:
        raise Fault("this division overflows")
    quotient = abs(left) // abs(right)
    return quotient if (left < 0) == (right < 0) else -quotient


def _shift(count: int) -> int:
    if not 0 <= count < 64:
        raise Fault(f"cannot shift by {count} bits")
    return count


ARITHMETIC = {
    "add": _on_numbers(operator.add),
    "sub": _on_numbers(operator.sub),
    "mul": _on_numbers(operator.mul),
    "div": _on_numbers(_divide),
    "and": _on_numbers(operator.and_),
    "or": _on_numbers(operator.or_),
    "xor": _on_numbers(operator.xor),
    "shl": _on_numbers(lambda value, count: value << _shift(count)),
    "sra": _on_numbers(lambda value, count: value >> _shift(count)),
    "srl": _on_numbers(lambda value, count: value % 2**64 >> _shift(count)),
}


def _comparison(test: Callable[[Value, Value], bool]) -> Function:
    def compare(left: Value, right: Value) -> Value:
        kind = type(left)
        if kind is type(right) and (kind is int or kind is str or kind is Record):
            return int(test(left, right))
        if isinstance(left, str) and isinstance(right, str):
            return int(test(left, right))
        left, right = as_int(left), as_int(right)
        return NotImplemented if left is None or right is None else int(test(left, right))

    return compare


COMPARISONS = {
    name: _comparison(getattr(operator, name)) for name in ("eq", "ne", "lt", "le", "gt", "ge")
}


def not_(value: Value) -> Value:
    number = as_int(value)
    return NotImplemented if number is None else int(not number)


def logtwo(value: Value) -> Value:
    number = as_int(value)
    if number is None:
        return NotImplemented
    if number <= 0:
        raise Fault("!logtwo needs a positive number")
    return number.bit_length() - 1


def pick_bits(indices: list[int], width: int, value: Value) -> Value:
    bits = spread(value, width)
    return Bits([bits[index] for index in indices])


# Strings. TableGen counts in bytes.


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _decode(data: bytes, like: str) -> str:
    return type(like)(data.decode("utf-8", "surrogateescape"))


def to_string(value: Value) -> Value:
    if value is None or isinstance(value, str):
        return value
    if type(value) is Record:
        return value.name
    number = as_int(value)
    return NotImplemented if number is None else str(number)


def tolower(text: Value) -> Value:
    return _decode(_encode(text).lower(), "") if isinstance(text, str) else NotImplemented


def toupper(text: Value) -> Value:
    return _decode(_encode(text).upper(), "") if isinstance(text, str) else NotImplemented


def _check_start(name: str, start: int, data: bytes) -> None:
    if not 0 <= start <= len(data):
        raise Fault(f"{name} starts at {start}, outside 0...{len(data)}")


def substr(text: Value, start: Value, length: Value = 2**63 - 1) -> Value:
    if not (isinstance(text, str) and type(start) is int and type(length) is int):
        return NotImplemented
    data = _encode(text)
    _check_start("!substr", start, data)
    if length < 0:
        raise Fault("the length for !substr must not be negative")
    return _decode(data[start : start + length], text)


def find(text: Value, target: Value, start: Value = 0) -> Value:
    if not (isinstance(text, str) and isinstance(target, str) and type(start) is int):
        return NotImplemented
    data = _encode(text)
    _check_start("!find", start, data)
    return data.find(_encode(target), start)


def match(text: Value, pattern: Value) -> Value:
    if not (isinstance(text, str) and isinstance(pattern, str)):
        return NotImplemented
    return int(patterns.compile_posix(pattern).search(text) is not None)


def subst(target: Value, replacement: Value, value: Value) -> Value:
    if type(target) is type(replacement) is type(value) is Record:
        return replacement if value is target else value
    if not (isinstance(target, str) and isinstance(replacement, str) and isinstance(value, str)):
        return NotImplemented
    if not target:
        raise Fault("!subst cannot replace an empty string")
    check_string_length(len(value) + value.count(target) * (len(replacement) - len(target)))
    return str.__str__(value.replace(target, replacement))


def interleave(items: Value, separator: Value) -> Value:
    if type(items) is not tuple or not isinstance(separator, str):
        return NotImplemented
    texts = [to_string(item) for item in items]
    if not all(isinstance(text, str) for text in texts):
        return NotImplemented
    text = join(separator, texts)
    return Code(text) if any(type(item) is Code for item in items[1:]) else str.__str__(text)


# Lists


def size(value: Value) -> Value:
    if isinstance(value, str):
        return len(value) if value.isascii() else len(_encode(value))
    if type(value) is tuple:
        return len(value)
    return len(value.args) if type(value) is Dag else NotImplemented


def empty(value: Value) -> Value:
    length = size(value)
    return length if length is NotImplemented else int(not length)


def _not_empty(items: Value) -> Value:
    if not items:
        raise Fault("the list is empty")
    return items


def head(items: Value) -> Value:
    return _not_empty(items)[0] if type(items) is tuple else NotImplemented


def tail(items: Value) -> Value:
    return _not_empty(items)[1:] if type(items) is tuple else NotImplemented


def listconcat(*lists: Value) -> Value:
    if not all(type(items) is tuple for items in lists):
        return NotImplemented
    check_list_length(sum(map(len, lists)))
    return lists[0] + lists[1] if len(lists) == 2 else tuple(chain.from_iterable(lists))


def listflatten(lists: Value) -> Value:
    return listconcat(*lists) if type(lists) is tuple else NotImplemented


def listsplat(value: Value, count: Value) -> Value:
    if type(count) is not int:
        return NotImplemented
    if count < 0:
        raise Fault(f"!listsplat cannot make {count} copies")
    check_list_length(count * weight([value]))
    return (value,) * count


def listremove(items: Value, unwanted: Value) -> Value:
    if (
        type(items) is not tuple
        or type(unwanted) is not tuple
        or unresolved_part((items, unwanted))
    ):
        return NotImplemented

    def key(value: Value) -> Value:
        return value if isinstance(value, str | Record) else as_int(value)

    keys = set(map(key, unwanted)) - {None}
    return tuple([item for item in items if key(item) not in keys])


def range_(start: Value, end: Value, step: Value) -> Value:
    if not (type(start) is type(end) is type(step) is int):
        return NotImplemented
    if step == 0:
        raise Fault("the step of !range cannot be 0")
    check_list_length(-((start - end) // step))
    return tuple(range(start, end, step))


def inclusive_range(first: Value, last: Value) -> Value:
    if not (type(first) is type(last) is int):
        return NotImplemented
    return range_(first, last + 1, 1) if first <= last else range_(first, last - 1, -1)


def element(items: Value, index: Value) -> Value:
    if type(items) is not tuple or type(index) is not int or not 0 <= index < len(items):
        return NotImplemented
    return items[index]


def elements(items: Value, indices: Value) -> Value:
    if type(items) is not tuple or type(indices) is not tuple:
        return NotImplemented
    picked = tuple([element(items, index) for index in indices])
    return NotImplemented if NotImplemented in picked else picked


# Types


def isa(target: Type, value: Value) -> Value:
    """`!isa` where the operand's type does not settle it."""
    if value is None or isinstance(value, Unresolved):
        return NotImplemented
    return int(_has_type(value, target))


def _has_type(value: Value, target: Type) -> bool:
    if type(value) is int:
        return target is INT or target is BIT or type(target) is BitsType
    return convert(value, target) is not NotImplemented


def initialized(value: Value) -> Value:
    if value is None:
        return 0
    return NotImplemented if type(value) is not Bits and unresolved_part(value) else 1


# Dags


def con(*dags: Value) -> Value:
    if not all(type(dag) is Dag and type(dag.operator) in (Record, type(None)) for dag in dags):
        return NotImplemented
    operators = list(dict.fromkeys(dag.operator for dag in dags if dag.operator is not None))
    if len(operators) > 1:
        raise Fault(f"!con needs one operator, but has '{operators[0]}' and '{operators[1]}'")
    check_list_length(sum(len(dag.args) for dag in dags))
    name = next((dag.name for dag in dags if dag.name is not None), None)
    args = chain.from_iterable(dag.args for dag in dags)
    return Dag(operators[0] if operators else None, args, name)


def dag(operator: Value, values: Value, names: Value) -> Value:
    if values is None and type(names) is tuple:
        values = (None,) * len(names)
    if names is None and type(values) is tuple:
        names = (None,) * len(values)
    if type(values) is not tuple or type(names) is not tuple or len(values) != len(names):
        return NotImplemented
    if not all(map(_is_name, names)):
        return NotImplemented
    return Dag(operator, zip(names, values, strict=True))


def _is_name(value: Value) -> bool:
    return value is None or isinstance(value, str)


def getdagop(wanted: Type, dag: Value) -> Value:
    if type(dag) is not Dag or isinstance(dag.operator, Unresolved):
        return NotImplemented
    if type(dag.operator) is not Record or convert(dag.operator, wanted) is NotImplemented:
        raise Fault(f"the dag's operator {show(dag.operator)} is not a record of type {wanted}")
    return dag.operator


def getdagopname(dag: Value) -> Value:
    return dag.name if type(dag) is Dag else NotImplemented


def setdagop(dag: Value, operator: Value) -> Value:
    if type(dag) is not Dag or type(operator) is not Record:
        return NotImplemented
    return Dag(operator, dag.args)


def setdagopname(dag: Value, name: Value) -> Value:
    if type(dag) is not Dag or not isinstance(name, str):
        return NotImplemented
    return Dag(dag.operator, dag.args, name)


def _argument_index(dag: Value, key: Value) -> int | None:
    if type(dag) is not Dag:
        return None
    if type(key) is int:
        if not 0 <= key < len(dag.args):
            raise Fault(f"index {key} is outside a dag of {len(dag.args)} arguments")
        return key
    if not isinstance(key, str):
        return None
    for index, (name, _) in enumerate(dag.args):
        if name == key:
            return index
    raise Fault(f"the dag has no argument named '{key}'")


def getdagarg(wanted: Type, dag: Value, key: Value) -> Value:
    index = _argument_index(dag, key)
    if index is None:
        return NotImplemented
    value = dag.args[index][1]
    if isinstance(value, Unresolved):
        return value
    if not _has_type(value, wanted):
        return None
    result = convert(value, wanted)
    return failed_cast(value, wanted) if result is NotImplemented else result


def getdagname(dag: Value, key: Value) -> Value:
    index = _argument_index(dag, key)
    return NotImplemented if index is None else dag.args[index][0]


def _replace_argument(dag: Dag, index: int, name: str | None, value: Value) -> Dag:
    return Dag(dag.operator, [*dag.args[:index], (name, value), *dag.args[index + 1 :]], dag.name)


def setdagarg(dag: Value, key: Value, value: Value) -> Value:
    index = _argument_index(dag, key)
    if index is None:
        return NotImplemented
    return _replace_argument(dag, index, dag.args[index][0], value)


def setdagname(dag: Value, key: Value, name: Value) -> Value:
    index = _argument_index(dag, key)
    if index is None or not _is_name(name):
        return NotImplemented
    return _replace_argument(dag, index, name, dag.args[index][1])
