"""The base of all op classes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import UnionType
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, overload

from tdconv.diagnostics import Source
from tdconv.ir.builtin.base import Attribute, Type
from tdconv.ir.builtin.locations import LOCATIONS, Location, location_at
from tdconv.ir.builtin.python_values import to_attribute
from tdconv.ir.core.attribute_map import AttributeMap
from tdconv.ir.core.blocks import INSERTION_POINTS, NOWHERE, Block, InsertionPoint, Region
from tdconv.ir.core.dialect import Dialect, Dialects
from tdconv.ir.core.equivalence import OperationEquivalenceFlags, are_equivalent
from tdconv.ir.core.hooks import OpHooks
from tdconv.ir.core.op_errors import error_at, with_its_text
from tdconv.ir.core.operand_places import WideOperands, places_of, replace_operands
from tdconv.ir.core.state import OperationState
from tdconv.ir.core.traits import Trait, TraitName, checked_trait
from tdconv.ir.core.values import OpResult, Value, as_value
from tdconv.ir.core.walks import Visitor, WalkOrder, in_text_order, post_order, visit
from tdconv.ir.errors import OpError, VerificationError

if TYPE_CHECKING:
    from tdconv.ir.parsing.file_parser import FileExtras
    from tdconv.ir.parsing.parser import Parser
    from tdconv.ir.printing.guards import Fallback
    from tdconv.ir.printing.printer import Printer

_Op = TypeVar("_Op", bound="Operation")
_new = object.__new__
_UNKNOWN = Location.unknown()
_NO_ATTRIBUTES: dict[str, Attribute] = {}  # shared, and never changed


class Operation(OpHooks):
    """An op. Generated classes derive from it, so it keeps few public names for itself."""

    __slots__ = (
        "_attributes",
        "_block",
        "_file",
        "_loc",
        "_next",
        "_operands",
        "_origin",
        "_previous",
        "_regions",
        "_results",
        "_successors",
        "properties",
    )

    OPERATION_NAME: ClassVar[str]
    DIALECT: ClassVar[Dialect]
    TRAITS: ClassVar[frozenset[str]] = frozenset()
    INHERENT: ClassVar[frozenset[str]] = frozenset()
    DEFAULT_DIALECT: ClassVar[str] = ""
    USES_PROPERTIES: ClassVar[bool] = True
    HAS_SYNTAX: ClassVar[bool] = False
    #: Each memory effect, with the operand or result that it is on or "". None if none are stated.
    EFFECTS: ClassVar[Sequence[tuple[str, str]] | None] = None
    #: The checks that run last, since they look at other ops.
    _LATE_RULES: ClassVar[Sequence[Callable[[Any], None]]] = ()

    properties: dict[str, Attribute]
    _attributes: dict[str, Attribute]  # an `AttributeMap` once somebody has asked for them
    _operands: tuple[Value, ...] | WideOperands
    _results: tuple[OpResult, ...]
    _regions: tuple[Region, ...]
    _successors: tuple[Block, ...]
    _block: Block | None
    _file: FileExtras  # set only on the module of a file
    _previous: Operation | None
    _next: Operation | None
    _loc: Location | None  # None stands for the origin
    _origin: tuple[Source, int] | None  # where the op was read

    def __init_subclass__(cls) -> None:
        if cls.print_custom is not Operation.print_custom and not any(
            "HAS_SYNTAX" in vars(base) for base in cls.__mro__ if base is not Operation
        ):
            cls.HAS_SYNTAX = True

    def __init__(
        self,
        operands: Sequence[Any],
        result_types: Sequence[Type],
        properties: dict[str, Attribute],
        successors: Sequence[Block],
        regions: int | Sequence[Region],
        loc: Location | None,
        ip: InsertionPoint | None,
    ) -> None:
        """Make the op and insert it. It keeps `properties`; `regions` may be a count.

        Among the `operands`, an op stands for its only result.
        """
        try:
            for operand in operands:
                if operand._users is None:
                    operand._users = self
                elif operand._users is not self:
                    operand._add_user(self)
        except AttributeError:
            operands = self._use_results(operands)
        self._operands = tuple(operands)
        if len(result_types) == 1:
            result = _new(OpResult)  # the usual case, without the cost of a call
            result.type = result_types[0]
            result._owner = self
            result._number = 0
            result._users = None
            self._results = (result,)
        elif result_types:
            self._results = self._make_results(result_types)
        else:
            self._results = ()
        self.properties = properties
        self._successors = ()
        if successors:
            self._set_successors(successors)
        self._regions = self._adopt(regions) if regions else ()
        self._attributes = _NO_ATTRIBUTES
        self._origin = None
        self._loc = LOCATIONS.get()[0] if loc is None else loc
        if ip is None:
            ip = INSERTION_POINTS.get()[0]
        if ip is NOWHERE:
            self._block = self._previous = self._next = None
        elif (block := ip._end_of) and (last := block._last) and block._index is None:
            self._block, self._previous, self._next = block, last, None  # again the usual case
            block._last = last._next = self
            block._size += 1
        else:
            ip.block._link(self, ip.ref_operation)

    def _make_results(self, types: Sequence[Type]) -> tuple[OpResult, ...]:
        return tuple(OpResult(type, self, number) for number, type in enumerate(types))

    def _use_results(self, operands: Sequence[object]) -> list[Value]:
        for operand in operands:
            if isinstance(operand, Value):
                operand._drop_user(self)
        try:
            values = [*map(as_value, operands)]
        except TypeError as error:
            raise TypeError(f"'{self.OPERATION_NAME}': {error}") from None
        for value in values:
            value._add_user(self)
        return values

    def _adopt(self, regions: int | Sequence[Region]) -> tuple[Region, ...]:
        if isinstance(regions, int):
            regions = [Region() for _ in range(regions)]
        for region in regions:
            region.owner = self
        return tuple(regions)

    @classmethod
    def _detached(cls, state: OperationState) -> Self:
        op = _new(cls)
        Operation.__init__(
            op,
            state.operands,
            state.result_types,
            state.properties,
            state.successors,
            state.regions,
            _UNKNOWN,
            NOWHERE,
        )
        op._loc = None
        if state.attributes:
            op._attributes = state.attributes
            for name in cls.INHERENT.intersection(op._attributes):
                op.properties[name] = op._attributes.pop(name)
        return op

    @classmethod
    def from_state(
        cls, state: OperationState, *, loc: Location | None = None, ip: InsertionPoint | None = None
    ) -> Self:
        """Make an op without its `__init__`. Inherent attributes move to its properties."""
        op = cls._detached(state._for_another_op())
        op._place(loc, ip)
        return op

    def _place(self, loc: Location | None, ip: InsertionPoint | None) -> None:
        self._loc = loc or Location.current()
        if (ip := ip or INSERTION_POINTS.get()[0]) is not NOWHERE:
            ip.insert(self)

    @property
    def name(self) -> str:
        return self.OPERATION_NAME

    @property
    def dialects(self) -> Dialects:
        return self.DIALECT.dialects

    @property
    def attributes(self) -> AttributeMap:
        """The discardable attributes. The name of an inherent one reads and sets that one."""
        if not isinstance(self._attributes, AttributeMap):
            self._attributes = AttributeMap(self, self._attributes)
        return self._attributes

    @attributes.setter
    def attributes(self, attributes: Mapping[str, object]) -> None:
        if attributes is not self._attributes:
            fresh = AttributeMap(self, {})
            fresh.update(attributes)
            self._attributes = fresh

    def _set_inherent(self, name: str, value: object) -> None:
        """None removes it, or restores its default."""
        if value is None:
            self.properties.pop(name, None)
        else:
            self.properties[name] = to_attribute(value)

    @property
    def operands(self) -> tuple[Value, ...]:
        operands = self._operands
        if isinstance(operands, tuple):
            return operands
        operands.frozen = operands.frozen or tuple(operands)
        return operands.frozen

    @operands.setter
    def operands(self, operands: Iterable[Value | Operation]) -> None:
        self._set_operands(operands)

    def set_operand(self, index: int, value: Value | Operation) -> None:
        replace_operands(self, [range(len(self._operands))[index]], as_value(value))

    def _set_operands(self, values: Iterable[Value | Operation]) -> None:
        operands = tuple(map(as_value, values))
        for dropped in set(self._operands).difference(operands):
            dropped._drop_user(self)
        for operand in operands:
            operand._add_user(self)
        self._operands = operands

    def replace_all_uses_with(self, other: Value | Operation | Iterable[Value | Operation]) -> None:
        """Replace each result: by one value, by the results of an op, or from a list."""
        given = other._results if isinstance(other, Operation) else other
        values = [*map(as_value, given if isinstance(given, Iterable) else [given])]
        if len(values) != len(self._results):
            count = len(self._results)
            raise ValueError(f"'{self.OPERATION_NAME}' has {count} results, not {len(values)}")
        # The uses are found first, since a result may be replaced by another of them.
        uses = [[(op, places_of(op, old)) for op in old.users] for old in self._results]
        for places, value in zip(uses, values, strict=True):
            for op, numbers in places:
                replace_operands(op, numbers, value)

    @property
    def results(self) -> tuple[OpResult, ...]:
        return self._results

    @property
    def result(self) -> OpResult:
        try:
            (only,) = self._results
        except ValueError:
            count = len(self._results)
            raise ValueError(f"'{self.OPERATION_NAME}' has {count} results, not one") from None
        return only

    @property
    def regions(self) -> tuple[Region, ...]:
        return self._regions

    @property
    def successors(self) -> tuple[Block, ...]:
        return self._successors

    @successors.setter
    def successors(self, successors: Iterable[Block]) -> None:
        self._set_successors(successors)

    def _set_successors(self, successors: Iterable[Block]) -> None:
        blocks = tuple(successors)
        if not all(isinstance(block, Block) for block in blocks):
            raise TypeError(f"the successors of '{self.OPERATION_NAME}' must be Blocks")
        for block in self._successors:
            block._branches.pop(self, None)
        for block in blocks:
            block._branches[self] = None
        self._successors = blocks

    @property
    def loc(self) -> Location:
        if self._loc is not None:
            return self._loc
        return location_at(*self._origin) if self._origin else Location.unknown()

    @loc.setter
    def loc(self, loc: Location) -> None:
        self._loc = loc

    @property
    def block(self) -> Block | None:
        """The block that holds this op."""
        return self._block

    @property
    def parent(self) -> Operation | None:
        """The op whose region holds this op."""
        return parent_of(self)

    def _might_have(self, trait: str) -> bool:
        return trait in self.TRAITS

    def has_trait(self, trait: TraitName | Trait) -> bool:
        """Whether the op has a trait or an interface: one of MLIR's own, or of `package.traits`."""
        return checked_trait(trait) in self.TRAITS

    @overload
    def walk(self, cls: None = None) -> Iterator[Operation]: ...
    @overload
    def walk(self, cls: type[_Op]) -> Iterator[_Op]: ...
    @overload
    def walk(self, cls: Visitor[Operation], walk_order: WalkOrder = ...) -> None: ...
    @overload
    def walk(
        self, cls: Visitor[_Op], walk_order: WalkOrder = ..., *, op_class: type[_Op]
    ) -> None: ...
    def walk(
        self,
        cls: Any = None,
        walk_order: WalkOrder = WalkOrder.POST_ORDER,
        op_class: type[Operation] | None = None,
    ) -> Iterator[Operation] | None:
        """This op and those inside it, in the order of the text. The loop may edit or erase.

        Given a function, it calls that on each op instead, as upstream's bindings do.
        """
        if cls is None or isinstance(cls, type | tuple | UnionType):
            return in_text_order(self, cls or op_class)
        visit(self, cls, walk_order, op_class)
        return None

    def clone(
        self, mapping: dict[Any, Any] | None = None, *, ip: InsertionPoint | None = None
    ) -> Self:
        """A deep copy, inserted like a new op.

        `mapping` replaces values and blocks, and gains the copy of each one that the op defines.
        """
        from tdconv.ir.core.copying import clone

        copy = clone(self, {} if mapping is None else mapping)
        copy._place(Operation.loc.__get__(self), ip)
        return copy

    def _like(self, state: OperationState) -> Self:
        """An op of the same kind, in no block."""
        return self._detached(state)

    def __copy__(self) -> Self:
        return self.clone(ip=NOWHERE)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        from tdconv.ir.core.copying import deep_copy

        return deep_copy(self, memo)

    def __reduce__(self) -> tuple[Any, ...]:
        from tdconv.ir.core.copying import reduce

        return reduce(self)

    def is_structurally_equivalent(
        self, other: Operation, flags: OperationEquivalenceFlags = OperationEquivalenceFlags.NONE
    ) -> bool:
        """Whether the two ops and all inside them are alike. Locations count unless ignored."""
        return are_equivalent(self, other, flags)

    def erase(self) -> None:
        """Remove the op for good. Its results must have no uses outside it."""
        inside = set(post_order(self)) if self._regions else (self,)
        for result in self._results:
            if result._users and any(user not in inside for user in result.users):
                raise ValueError(f"cannot erase '{self.OPERATION_NAME}': a result still has uses")
        for op in inside:
            for operand in op._operands:
                operand._drop_user(op)
            op._operands = ()
            if op._successors:
                op._set_successors(())
        self.detach_from_parent()

    def detach_from_parent(self) -> Self:
        if self._block is not None:
            self._block._unlink(self)
        return self

    def move_before(self, other: Operation) -> None:
        InsertionPoint(other).insert(self)

    def move_after(self, other: Operation) -> None:
        InsertionPoint.after(other).insert(self)

    def op_error(self, message: str) -> VerificationError:
        """An error to raise, which reads `'name' op message` and points at the op."""
        return error_at(self, f"'{self.OPERATION_NAME}' op {message}")

    def verify(self) -> bool:
        """Check this op and all inside it. Raises `VerificationError`, or returns True."""
        from tdconv.ir.core.verifier import verify

        try:
            verify(self)
        except OpError as error:
            raise with_its_text(error) from None
        return True

    def get_asm(
        self,
        *,
        generic: bool = False,
        debug_info: bool = False,
        local_scope: bool = False,
        assume_verified: bool = False,
        guards: bool = True,
        fallbacks: list[Fallback] | None = None,
        large_elements_limit: int | None = None,
    ) -> str:
        """The op as MLIR text, in generic form if it does not verify.

        `guards=False` prints each custom form even where it loses data. `fallbacks` gains an
        entry for each op that was printed generically for lack of syntax or because of a guard.
        A constant with more than `large_elements_limit` elements is elided.
        """
        from tdconv.ir.printing.whole import Options, operation_text

        options = Options(generic, debug_info, local_scope, guards, large_elements_limit)
        return operation_text(self, options, assume_verified, fallbacks)

    def __str__(self) -> str:
        return self.get_asm()

    def _repr_markdown_(self) -> str:
        from tdconv.ir.printing.whole import for_notebook

        return for_notebook(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} '{self.OPERATION_NAME}'>"

    @classmethod
    def parse_custom(cls, p: Parser, state: OperationState) -> None:
        """Read what follows the op's name into `state`."""
        raise p.error(cls.missing_syntax(), at=p.name_position)

    def print_custom(self, p: Printer) -> None:
        """Print what follows the op's name."""
        p.require(False)

    @classmethod
    def missing_syntax(cls) -> str:
        """Why the op has no custom form, for a class whose `HAS_SYNTAX` is false."""
        return "has no custom assembly form"

    def is_graph_region(self, index: int) -> bool:
        """Whether values of this region may be used above their definition."""
        if "HasOnlyGraphRegion" in self.TRAITS:
            return True
        # Where C++ decides, assume the kind that rejects less.
        return self._might_have("RegionKindInterface") and len(self._regions[index].blocks) <= 1


def parent_of(op: Operation) -> Operation | None:
    """`op.parent`, even where a generated accessor has taken that name."""
    return None if op._block is None else op._block.owner


def all_attributes(op: Operation) -> dict[str, Attribute]:
    """The op's inherent and discardable attributes in one new dictionary."""
    return op.properties | op._attributes
