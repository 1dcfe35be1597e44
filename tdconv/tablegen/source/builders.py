"""What Lark calls for each rule of tablegen.lark, with all that the rule matched."""

from __future__ import annotations

from operator import itemgetter
from typing import Any

from tdconv.tablegen.base.limits import MAX_STRING_LENGTH
from tdconv.tablegen.base.positions import Fault
from tdconv.tablegen.source import syntax
from tdconv.tablegen.source.lexer import Token

Parts = list[Any]

first = itemgetter(0)
second = itemgetter(1)


def nothing(parts: Parts) -> None:
    return None


def no_items(parts: Parts) -> Parts:
    return []


def one_item(parts: Parts) -> Parts:
    return parts


def append(parts: Parts) -> Any:
    parts[0].append(parts[-1])
    return parts[0]


def trailing_comma(parts: Parts) -> syntax.CommaEnded:
    return syntax.CommaEnded(parts[0])


def class_(parts: Parts) -> syntax.Class:
    _, name, parameters, parents, body = parts
    return syntax.Class(name.position, name.value, parameters, parents, body)


def def_(parts: Parts) -> syntax.Def:
    keyword, name, parents, body = parts
    return syntax.Def((name or keyword).position, name, parents, body)


def multiclass(parts: Parts) -> syntax.Multiclass:
    _, name, parameters, parents, _, *body = parts
    statements = body[0] if body else None
    return syntax.Multiclass(name.position, name.value, parameters, parents, statements)


def defm(parts: Parts) -> syntax.Defm:
    keyword, name, parents, _ = parts
    return syntax.Defm((name or keyword).position, name, parents)


def defset(parts: Parts) -> syntax.Defset:
    return syntax.Defset(parts[2].position, parts[1], parts[2].value, parts[5])


def deftype(parts: Parts) -> syntax.Deftype:
    return syntax.Deftype(parts[1].position, parts[1].value, parts[3])


def foreach(parts: Parts) -> syntax.Foreach:
    return syntax.Foreach(parts[0].position, parts[1].value, parts[3], parts[5])


def if_(parts: Parts) -> syntax.If:
    return syntax.If(parts[0].position, parts[1], parts[3::2])


def let_in(parts: Parts) -> syntax.LetIn:
    return syntax.LetIn(parts[0].position, parts[1], parts[3])


def defvar(parts: Parts) -> syntax.Defvar:
    return syntax.Defvar(parts[1].position, parts[1].value, parts[3])


def assert_(parts: Parts) -> syntax.Check:
    return syntax.Check(parts[1].position, parts[1], parts[3])


def dump(parts: Parts) -> syntax.Check:
    return syntax.Check(parts[0].position, None, parts[1])


def bare_block(parts: Parts) -> syntax.Block:
    return syntax.Block(parts, braced=False)


def braced_block(parts: Parts) -> syntax.Block:
    return syntax.Block(parts[1], braced=True)


def let(parts: Parts) -> syntax.Let:
    return syntax.Let(parts[0], parts[2] if len(parts) > 3 else None, parts[-1])


def body_let(parts: Parts) -> syntax.Let:
    return let(parts[1:-1])


def extending_let(parts: Parts) -> syntax.Let:
    mode, name, _, value = parts
    if mode.value not in ("append", "prepend"):
        raise Fault(f"expected '=', found '{name.value}'", name.position)
    return syntax.Let(name, None, value, mode.value)


def extending_body_let(parts: Parts) -> syntax.Let:
    return extending_let(parts[1:-1])


def declaration(parts: Parts) -> syntax.Declaration:
    return syntax.Declaration(parts[0], parts[1], parts[3] if len(parts) > 2 else None)


def field(parts: Parts) -> Any:
    if parts[1].may_stay_unresolved:
        raise Fault("'field' is given twice", parts[0].position)
    return parts[1]._replace(may_stay_unresolved=True)


def simple_type(parts: Parts) -> syntax.TypeName:
    return syntax.TypeName(parts[0])


def bits_type(parts: Parts) -> syntax.TypeName:
    return syntax.TypeName(parts[0], parts[2].value)


def list_type(parts: Parts) -> syntax.TypeName:
    return syntax.TypeName(parts[0], parts[2])


def join_strings(parts: Parts) -> Token:
    left, right = parts
    if len(left.value) > MAX_STRING_LENGTH:
        raise Fault(f"a string has more than {MAX_STRING_LENGTH:,} characters", left.position)
    # With no other reference to the text, Python extends it in place.
    text, left.value = left.value, None
    text += right.value
    return Token("STRING", text, left.position)


def bits(parts: Parts) -> syntax.BitsLiteral:
    return syntax.BitsLiteral(parts[0].position, parts[1] if len(parts) > 2 else [])


def list_(parts: Parts) -> syntax.ListLiteral:
    return syntax.ListLiteral(parts[0].position, parts[1], parts[4] if len(parts) > 3 else None)


def dag(parts: Parts) -> syntax.DagLiteral:
    return syntax.DagLiteral(parts[0].position, [parts[1], *(parts[2] if len(parts) > 3 else ())])


def dag_item(parts: Parts) -> tuple[syntax.Value, str | None]:
    item = parts[0]
    if len(parts) > 1:
        return item, parts[2].value
    if type(item) is Token and item.type == "VARNAME":
        return Token("QMARK", "?", item.position), item.value
    return item, None


def field_access(parts: Parts) -> syntax.FieldAccess:
    return syntax.FieldAccess(parts[0].position, parts[0], parts[2])


def list_slice(parts: Parts) -> syntax.ListSlice:
    return syntax.ListSlice(parts[0].position, parts[0], parts[2])


def bit_slice(parts: Parts) -> syntax.BitSlice:
    return syntax.BitSlice(parts[0].position, parts[0], parts[2])


def paste(parts: Parts) -> syntax.Paste:
    right = parts[2] if len(parts) > 2 else Token("NOTHING", "", parts[1].position)
    operands = right.operands if type(right) is syntax.Paste else [right]
    operands.append(parts[0])
    return syntax.Paste(parts[0].position, operands)


def operation(parts: Parts) -> syntax.Operation:
    name, operands = parts[0], parts[-2]
    if type(operands) is syntax.CommaEnded:
        raise Fault("expected a value after ','", parts[-1].position)
    return syntax.Operation(
        name.position, name.value, parts[2] if len(parts) > 4 else None, operands
    )


def cond(parts: Parts) -> syntax.Operation:
    return syntax.Operation(parts[0].position, "cond", None, parts[2])


def switch(parts: Parts) -> syntax.Operation:
    return syntax.Operation(parts[0].position, "switch", None, [parts[2], *parts[4], parts[6]])


def first_case(parts: Parts) -> Parts:
    return parts[::2]


def next_case(parts: Parts) -> Any:
    parts[0].extend(parts[2::2])
    return parts[0]


def instance(parts: Parts) -> syntax.Instance:
    return syntax.Instance(parts[0].position, parts[0].value, parts[2] if len(parts) > 3 else [])


def named_argument(parts: Parts) -> syntax.NamedArgument:
    return syntax.NamedArgument(parts[0].position, parts[0], parts[2])


def range_(parts: Parts) -> syntax.Range:
    return syntax.Range(parts[0].position, parts[0], parts[2])


def hyphen_range(parts: Parts) -> syntax.Range:
    last = Token("INT", -parts[1].value, parts[1].position)
    return syntax.Range(parts[0].position, parts[0], last)
