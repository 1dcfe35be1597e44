"""Checks what holds for all IR, and calls each op's own checks."""

from __future__ import annotations

from tdconv.ir.builtin.base import Attribute, DialectType, Element, Type
from tdconv.ir.builtin.opaque import UnparsedElement
from tdconv.ir.builtin.types import TokenType
from tdconv.ir.core.blocks import Block, Region
from tdconv.ir.core.dialect import NO_DIALECTS
from tdconv.ir.core.dominance import DominatorTree
from tdconv.ir.core.op_errors import error_at
from tdconv.ir.core.operation import Operation
from tdconv.ir.core.symbols import SEARCHED, is_symbol_table, verify_symbol, verify_symbol_table
from tdconv.ir.core.unregistered import UnregisteredOp
from tdconv.ir.core.values import Value
from tdconv.ir.errors import OpError, StackRoom, VerificationError


def verify(op: Operation) -> None:
    Verifier(op).run(op)


class _Scope:
    """A region that is being verified, and the block of it that the walk is in."""

    __slots__ = ("block", "is_graph", "isolation", "tree")

    def __init__(self, region: Region, is_graph: bool, isolation: Operation | None) -> None:
        self.block = region.blocks[0]
        self.is_graph = is_graph
        self.isolation = isolation  # the nearest op around it that is isolated from above
        self.tree = DominatorTree(region) if len(region.blocks) > 1 else None


class Verifier:
    def __init__(self, root: Operation) -> None:
        self._dialects = root.dialects
        self._scopes: dict[Region | None, _Scope] = {}
        self._isolation: Operation | None = None
        self._done: set[Operation | Block] = set()  # whose values are defined by now
        self._seen: set[Element | type[Operation]] = set()  # known to be of this package
        self._named: dict[tuple[str, str], Type] = {}
        self._around: set[Region | None] = set()  # the regions that hold the root
        block = root._block
        while block is not None:
            self._around.add(block.region)
            block = None if block.owner is None else block.owner._block

    def run(self, root: Operation) -> None:
        outer = SEARCHED.set(set())
        try:
            with StackRoom():
                self.verify_op(root)
        finally:
            SEARCHED.reset(outer)

    def verify_op(self, op: Operation) -> None:
        seen = self._seen
        if op.__class__ not in seen:
            self._check_class(op)
        for result in op._results:
            if result.type not in seen:
                self._check_package(op, result.type, Type)
        if op.properties or op._attributes:
            self._check_attributes(op)
        try:
            op.verify_definition()
            if "SymbolOpInterface" in op.TRAITS:
                verify_symbol(op)
            op.verify_custom()
            if op._regions:
                self._verify_regions(op)
            for rule in op._LATE_RULES:
                rule(op)
        except VerificationError as error:
            if isinstance(error, OpError):
                raise
            raise op.op_error(str(error)) from None

    def _check_class(self, op: Operation) -> None:
        if self._dialects is NO_DIALECTS:
            self._dialects = op.dialects
        if not isinstance(op, UnregisteredOp):
            if op.dialects is not self._dialects:
                raise op.op_error("belongs to another generated package than the ops around it")
            self._seen.add(type(op))
            return
        dialect = self._dialects.dialect(op.OPERATION_NAME.partition(".")[0])
        if dialect is not None and not dialect.allows_unknown_operations:
            raise error_at(
                op,
                f"unregistered operation '{op.OPERATION_NAME}' found in dialect"
                f" ('{dialect.name}') that does not allow unknown operations",
            )

    def _check_package(self, op: Operation, element: Element, kind: type[Element]) -> None:
        if not isinstance(element, kind):
            raise op.op_error(f"holds {element!r}, which is not an MLIR {kind.__name__.lower()}")
        pending = [element]
        while pending:
            element = pending.pop()
            if element in self._seen:
                continue
            self._seen.add(element)
            if isinstance(element, DialectType) and (name := element._given_name()):
                self._check_name(op, element, name)
            pending += element.sub_elements()
            unparsed = isinstance(element, UnparsedElement)
            dialect = getattr(element, "dialect" if unparsed else "DIALECT", None)
            if dialect and self._dialects not in (dialect.dialects, NO_DIALECTS):
                raise op.op_error(f"uses '{element}', which belongs to another generated package")

    def _check_name(self, op: Operation, type: DialectType, name: str) -> None:
        other = self._named.setdefault((type.NAME, name), type)
        # A recursive type from another file is another object, even if it has the same body.
        if other is not type and str(other) != str(type):
            raise op.op_error(f"uses '{type}', but that name also stands for '{other}'")

    def _check_attributes(self, op: Operation) -> None:
        for attribute in op.properties.values():
            if not isinstance(attribute, Element) or attribute not in self._seen:
                self._check_package(op, attribute, Attribute)
        for name, attribute in op._attributes.items():
            self._check_package(op, attribute, Attribute)
            namespace, dot, _ = name.partition(".")
            if dot and (dialect := self._dialects.dialect(namespace)):
                dialect.verify_attribute(op, name, attribute)

    def _verify_regions(self, op: Operation) -> None:
        outer = self._isolation
        if "IsIsolatedFromAbove" in op.TRAITS:
            self._isolation = op
        for number, region in enumerate(op._regions):
            if region.blocks:
                self._verify_region(op, number, region)
        self._isolation = outer
        if is_symbol_table(op):
            verify_symbol_table(op)
        op.verify_regions()

    def _verify_region(self, op: Operation, number: int, region: Region) -> None:
        is_graph = op.is_graph_region(number)
        if is_graph and len(region.blocks) > 1:
            raise op.op_error(f"expects graph region #{number} to have 0 or 1 blocks")
        if "SingleBlock" in op.TRAITS and len(region.blocks) > 1:
            raise op.op_error(f"expects region #{number} to have 0 or 1 blocks")
        if "NoRegionArguments" in op.TRAITS and region.blocks[0].arguments:
            raise op.op_error(f"region #{number} should have no arguments")
        for block in region.blocks:
            _check_successors(op, region, block)
            for argument in block.arguments:
                self._check_package(op, argument.type, Type)
                if isinstance(argument.type, TokenType):
                    _check_token_argument(op, region, block)
        scope = self._scopes[region] = _Scope(region, is_graph, self._isolation)
        for block in region.blocks:
            scope.block = block
            self._verify_block(block, scope.tree is None or scope.tree.is_reachable(block))
            _check_terminator(op, region, block)
        del self._scopes[region]

    def _verify_block(self, block: Block, reachable: bool) -> None:
        done = self._done
        op = block._first
        while op is not None:
            if op._successors and op._next is not None:
                raise error_at(
                    op, "operation with block successors must terminate its parent block"
                )
            if op._next is not None and "IsTerminator" in op.TRAITS:
                raise op.op_error("must be the last operation in the parent block")
            for operand in op._operands:
                owner = operand._owner
                if owner is not block and not (owner in done and owner._block is block):
                    self._check_operand(op, operand, reachable)
            self.verify_op(op)
            done.add(op)
            op = op._next

    def _check_operand(self, op: Operation, operand: Value, reachable: bool) -> None:
        owner = operand._owner
        home = owner._block if isinstance(owner, Operation) else owner
        scope = None if home is None else self._scopes.get(home.region)
        if scope is None or home is None:
            in_sight = home is not None and home.region in self._around
        elif home is scope.block:
            in_sight = owner is home or scope.is_graph or owner in self._done
        else:
            in_sight = scope.tree is not None and scope.tree.dominates(home, scope.block)
        if (scope.isolation if scope else None) is not self._isolation and (scope or in_sight):
            raise op.op_error("using value defined outside the region")
        if not in_sight and (reachable or scope is None):
            number = op._operands.index(operand)
            raise op.op_error(f"operand #{number} does not dominate this use")


def _check_token_argument(op: Operation, region: Region, block: Block) -> None:
    if block is not region.blocks[0]:
        raise op.op_error("has a token as an argument of a block that is not an entry block")
    if not op._might_have("TokenProducerTrait"):
        raise op.op_error("has a token as a block argument, but not the TokenProducerTrait")


def _check_terminator(op: Operation, region: Region, block: Block) -> None:
    last = block._last
    if not (len(region.blocks) == 1 and op._might_have("NoTerminator")):
        if last is None:
            raise op.op_error("has an empty block: expect at least a terminator")
        if not last._might_have("IsTerminator"):
            raise last.op_error("ends a block with no terminator")


def _check_successors(op: Operation, region: Region, block: Block) -> None:
    last = block._last
    for successor in block.successors:
        assert last is not None
        if successor.region is not region:
            raise last.op_error("branching to block of a different region")
        if successor is region.blocks[0]:
            raise op.op_error("entry block of region may not have predecessors")
