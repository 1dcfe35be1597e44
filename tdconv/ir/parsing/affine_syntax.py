"""Reads affine expressions, maps and sets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tdconv.ir.builtin.affine import (
    OPERATORS,
    RULES_VERSION,
    AffineConstantExpr,
    AffineDimExpr,
    AffineExpr,
    AffineSymbolExpr,
)
from tdconv.ir.builtin.affine_maps import AffineMap, IntegerSet
from tdconv.ir.builtin.spelling import integer_value
from tdconv.ir.parsing.scanner import INT64_MAX, KEYWORD_START

if TYPE_CHECKING:
    from tdconv.ir.parsing.element_parser import ElementParser
    from tdconv.ir.parsing.parser import Parser
    from tdconv.ir.parsing.scopes import UnresolvedOperand


class ExpressionParser:
    def __init__(self, p: ElementParser, names: dict[str, AffineExpr]) -> None:
        self._p = p
        self._names = names

    def combine(self, operator: str, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
        outer = RULES_VERSION.set(self._p.dialects.mlir_version)
        try:
            return OPERATORS[operator](lhs, rhs)
        finally:
            RULES_VERSION.reset(outer)

    def parse_sum(self) -> AffineExpr:
        expr = self._parse_product()
        while self._p.token in ("+", "-"):
            expr = self.combine(self._p.advance(), expr, self._parse_product())
        return expr

    def _parse_product(self) -> AffineExpr:
        p = self._p
        expr = self._parse_operand()
        while p.token in ("*", "floordiv", "ceildiv", "mod"):
            at, operator = p.position, p.advance()
            rhs = self._parse_operand()
            if not (
                rhs.is_symbolic_or_constant or (operator == "*" and expr.is_symbolic_or_constant)
            ):
                side = "one operand" if operator == "*" else "the right operand"
                message = (
                    f"non-affine expression: {side} of {operator} has to be constant or symbolic"
                )
                raise p.error(message, at)
            expr = self.combine(operator, expr, rhs)
        return expr

    def _parse_operand(self) -> AffineExpr:
        p = self._p
        if p._at_integer():
            if integer_value(p.token) > INT64_MAX:
                raise p.error("constant too large for index")
            return AffineConstantExpr.get(integer_value(p.advance()))
        if p.token not in ("(", "-"):
            return self._parse_identifier()
        p._descend()
        if p.advance() == "-":
            expr = -self._parse_operand()
        else:
            expr = self.parse_sum()
            p.expect(")")
        p._depth -= 1
        return expr

    def _parse_identifier(self) -> AffineExpr:
        p = self._p
        if p.token in self._names:
            return self._names[p.advance()]
        if p.token[:1] in KEYWORD_START:
            raise p.error("use of undeclared identifier")
        raise p.error("expected affine expression")


class OperandExpressionParser(ExpressionParser):
    """Reads expressions over SSA values, in which `symbol(%n)` marks a symbol."""

    _p: Parser

    def __init__(self, p: Parser) -> None:
        super().__init__(p, {})
        self.dimensions: list[UnresolvedOperand] = []
        self.symbols: list[UnresolvedOperand] = []

    def _parse_identifier(self) -> AffineExpr:
        p = self._p
        is_symbol = p.accept("symbol")
        if is_symbol:
            p.expect("(")
        operand = p.parse_operand()
        if is_symbol:
            p.expect(")")
        name = f"{operand.name}#{operand.number}"
        if name not in self._names:
            operands = self.symbols if is_symbol else self.dimensions
            self._names[name] = (AffineSymbolExpr if is_symbol else AffineDimExpr).get(
                len(operands)
            )
            operands.append(operand)
        return self._names[name]


def parse_map_or_set(p: ElementParser) -> AffineMap | IntegerSet:
    names: dict[str, AffineExpr] = {}

    def declare(kind: type[AffineDimExpr | AffineSymbolExpr], first: int) -> None:
        if p.token in names:
            raise p.error(f"redefinition of identifier '{p.token}'")
        if p.token[:1] not in KEYWORD_START:
            raise p.expected("bare identifier")
        names[p.advance()] = kind.get(len(names) - first)

    dims = len(p.parse_comma_separated_list(lambda: declare(AffineDimExpr, 0), "()"))
    p.parse_comma_separated_list(lambda: declare(AffineSymbolExpr, dims), "[]", optional=True)
    parser = ExpressionParser(p, names)
    parse_sum = parser.parse_sum
    if p.accept("->"):
        return AffineMap.get(dims, len(names) - dims, p.parse_comma_separated_list(parse_sum, "()"))
    p.expect(":", "or '->'")

    def constraint() -> tuple[AffineExpr, bool]:
        lhs = parse_sum()
        relation = p.token
        if relation not in (">", "<", "=") or not (p.advance() and p.accept("=")):
            raise p.error(
                "expected '== affine-expr' or '>= affine-expr' at end of affine constraint"
            )
        rhs = parse_sum()
        larger, smaller = (rhs, lhs) if relation == "<" else (lhs, rhs)
        return parser.combine("-", larger, smaller), relation == "="

    always = (AffineConstantExpr.get(0), True)
    exprs, flags = zip(*p.parse_comma_separated_list(constraint, "()") or [always], strict=True)
    return IntegerSet.get(dims, len(names) - dims, exprs, flags)
