"""Follows a value back, through variables and template arguments, to where it was written."""

from __future__ import annotations

from typing import NamedTuple

from tdconv.tablegen.base.values import Dag, as_int
from tdconv.tablegen.evaluation.environment import Environment
from tdconv.tablegen.evaluation.expressions import (
    Bounded,
    Chain,
    Closure,
    Constant,
    DagOf,
    Expression,
    If,
    ListOf,
    Text,
    Variable,
)

_MAX_STEPS = 100


class Call(NamedTuple):
    """The arguments with which a class instance was first made, and their environment."""

    arguments: dict[str, Expression]
    env: Environment


def of_field(env: Environment, field: str) -> int:
    assigned = env.definitions[field]
    source, _ = _source(assigned, env)
    return source.content_position if isinstance(source, Text) else assigned.position


def of_item(env: Environment, field: str, index: int) -> int:
    position = _item(env.definitions[field], env, index)
    return of_field(env, field) if position is None else position


def _item(expression: Expression, env: Environment, index: int) -> int | None:
    source, env = _source(expression, env)
    if isinstance(source, DagOf | ListOf):
        items = source.operands[1:] if isinstance(source, DagOf) else source.operands
        return items[index].position if 0 <= index < len(items) else None
    if isinstance(source, Chain) and source.spelling in ("!con", "!listconcat"):
        for operand in source.operands:
            value = operand.evaluate(env)
            if not isinstance(value, Dag | tuple):
                break
            length = len(value.args if isinstance(value, Dag) else value)
            if index < length:
                return _item(operand, env, index)
            index -= length
    return None


def _source(expression: Expression, env: Environment) -> tuple[Expression, Environment]:
    for _ in range(_MAX_STEPS):
        step = _step_back(expression, env)
        if step is None:
            break
        expression, env = step
    return expression, env


def _step_back(expression: Expression, env: Environment) -> tuple[Expression, Environment] | None:
    if isinstance(expression, Constant):
        return None if expression.origin is None else (expression.origin, env)
    if isinstance(expression, Bounded):
        return expression.operands[0], env
    if isinstance(expression, Closure):
        return expression.expression, expression.env
    if isinstance(expression, If):
        truth = as_int(expression.operands[0].evaluate(env))
        return None if truth is None else (expression.operands[1 if truth else 2], env)
    if isinstance(expression, Variable):
        scope: Environment | None = env
        while scope is not None:
            call = scope.record._call if scope.record else None
            if call and expression.key in call.arguments:
                return call.arguments[expression.key], call.env
            if expression.key in scope.definitions:
                return scope.definitions[expression.key], scope
            scope = scope.outer
    return None
