"""The parser that ops, types and attributes are handed: operands, regions and whole ops."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import repeat

from tdconv.diagnostics import Source, SourceError
from tdconv.ir.builtin.affine import AffineExpr
from tdconv.ir.builtin.affine_maps import AffineMap
from tdconv.ir.builtin.attributes import DictionaryAttr
from tdconv.ir.builtin.base import Attribute, Type
from tdconv.ir.builtin.locations import Location
from tdconv.ir.builtin.spelling import integer_value
from tdconv.ir.builtin.types import FunctionType
from tdconv.ir.core.blocks import Block, Region
from tdconv.ir.core.dialect import Dialects
from tdconv.ir.core.operation import Operation
from tdconv.ir.core.state import OperationState
from tdconv.ir.core.unregistered import UnregisteredOp
from tdconv.ir.core.values import BlockArgument, Value
from tdconv.ir.core.walks import directly_inside
from tdconv.ir.errors import VerificationError
from tdconv.ir.parsing import affine_syntax, location_syntax
from tdconv.ir.parsing.element_parser import ElementParser
from tdconv.ir.parsing.scanner import KEYWORD_START, Delimiter
from tdconv.ir.parsing.scopes import Argument, Scopes, UnresolvedOperand

_new_tuple = tuple.__new__
_OLD_NAMES = {
    "operand_segment_sizes": "operandSegmentSizes",
    "result_segment_sizes": "resultSegmentSizes",
}


class Parser(ElementParser):
    """What upstream's `OpAsmParser` offers. Methods return what they read, or raise."""

    __slots__ = (
        "_allow_unregistered",
        "_default_dialect",
        "_forward_locations",
        "_op_classes",
        "_result_groups",
        "_scopes",
        "name_position",
    )

    def __init__(
        self,
        source: Source,
        dialects: Dialects,
        *,
        allow_unregistered_dialects: bool = False,
        allow_opaque: bool = True,
        invent_values: bool = False,
    ) -> None:
        super().__init__(source, dialects, allow_opaque)
        self.name_position = 0  # of the op being read
        self._allow_unregistered = allow_unregistered_dialects
        self._scopes = Scopes(self, invent_values)
        self._default_dialect = "builtin"
        self._op_classes: dict[str, type[Operation]] = {}
        self._result_groups: list[tuple[str, int, int]] = []  # name, size and offset
        self._forward_locations: list[Operation | BlockArgument] = []

    @property
    def num_results(self) -> int:
        """How many results the text binds for the op being read."""
        return sum(size for _, size, _ in self._result_groups)

    def parse_optional_operand(self, allow_result_number: bool = True) -> UnresolvedOperand | None:
        return self.parse_operand(allow_result_number) if self.token[:1] == "%" else None

    def parse_operand(self, allow_result_number: bool = True) -> UnresolvedOperand:
        """Read `%name` or `%name#1`. `resolve_operand` makes a value of it."""
        name = self.token
        if name[:1] != "%" or name == "%":
            raise self.expected("SSA operand")
        end = self._end
        at = end - len(name)
        if (following := self._text[end : end + 1]) in {",", "[", "]", ")"}:
            self.token, self._end = following, end + 1  # The usual cases need no scanning.
            return _new_tuple(UnresolvedOperand, (name, 0, at))
        if self._text.startswith(" : ", end):
            self.token, self._end = ":", end + 2
            return _new_tuple(UnresolvedOperand, (name, 0, at))
        self.advance()
        number = 0
        if self.token[:1] == "#":
            if not allow_result_number:
                raise self.error("result number not allowed in argument list")
            if not self.token[1:].isdigit():
                raise self.error("invalid SSA value result number")
            number = integer_value(self.advance()[1:])
        return _new_tuple(UnresolvedOperand, (name, number, at))

    def parse_operand_list(
        self, delimiter: Delimiter = "", *, optional: bool = False, count: int | None = None
    ) -> list[UnresolvedOperand]:
        """Read any number of operands, or exactly `count`. The brackets may be `optional`."""
        operands = []
        if delimiter:
            operands = self.parse_comma_separated_list(
                self.parse_operand, delimiter, optional=optional
            )
        elif self.token[:1] == "%":
            operands.append(self.parse_operand())
            while self.token == ",":
                self.advance()
                operands.append(self.parse_operand())
        if count is not None and len(operands) != count:
            at = operands[0].position if operands else None
            raise self.error(f"expected {count} operands", at)
        return operands

    def parse_trailing_operand_list(self, delimiter: Delimiter = "") -> list[UnresolvedOperand]:
        """Read a comma and then operands, if a comma comes next."""
        return self.parse_operand_list(delimiter) if self.accept(",") else []

    def resolve_operand(self, operand: UnresolvedOperand, type: Type) -> Value:
        """The value of that name, which must have this type. It may be defined further down."""
        return self._scopes.resolve(operand, type)

    def resolve_operands(
        self,
        operands: Sequence[UnresolvedOperand],
        types: Type | Sequence[Type],
        at: int | None = None,
    ) -> list[Value]:
        """Give each operand its type, or all of them the same one."""
        resolve = self._scopes.resolve
        if isinstance(types, Type):
            return list(map(resolve, operands, repeat(types)))
        if len(operands) != len(types):
            raise self.error(
                "number of operands and types do not match:"
                f" got {len(operands)} operands and {len(types)} types",
                self.name_position if at is None else at,
            )
        return list(map(resolve, operands, types))

    def parse_affine_map_of_ssa_ids(
        self, delimiter: Delimiter = "[]"
    ) -> tuple[AffineMap, list[UnresolvedOperand]]:
        """Read `[%i + 1, symbol(%n)]`. The operands are the dimensions, then the symbols."""
        parser = affine_syntax.OperandExpressionParser(self)
        results = self.parse_comma_separated_list(parser.parse_sum, delimiter)
        map = AffineMap.get(len(parser.dimensions), len(parser.symbols), results)
        return map, parser.dimensions + parser.symbols

    def parse_affine_expr_of_ssa_ids(
        self,
    ) -> tuple[AffineExpr, list[UnresolvedOperand], list[UnresolvedOperand]]:
        """Read `%i + symbol(%n)`, and return it with its dimensions and its symbols."""
        parser = affine_syntax.OperandExpressionParser(self)
        return parser.parse_sum(), parser.dimensions, parser.symbols

    def parse_argument(self, allow_type: bool = False, allow_attributes: bool = False) -> Argument:
        """Read `%name : type {attributes} loc(...)`."""
        argument = Argument(self.parse_operand(allow_result_number=False))
        if allow_type:
            argument.type = self.parse_colon_type()
        if allow_attributes:
            argument.attributes = self.parse_optional_attr_dict()
        argument.loc = self.parse_optional_location_specifier()
        return argument

    def parse_optional_argument(
        self, allow_type: bool = False, allow_attributes: bool = False
    ) -> Argument | None:
        return self.parse_argument(allow_type, allow_attributes) if self.token[:1] == "%" else None

    def parse_argument_list(
        self,
        delimiter: Delimiter = "",
        allow_type: bool = False,
        allow_attributes: bool = False,
        *,
        optional: bool = False,
    ) -> list[Argument]:
        """Read any number of region arguments. The brackets may be `optional`."""
        if not delimiter and self.token[:1] != "%":
            return []
        return self.parse_comma_separated_list(
            lambda: self.parse_argument(allow_type, allow_attributes), delimiter, optional=optional
        )

    def parse_assignment_list(self) -> tuple[list[Argument], list[UnresolvedOperand]]:
        """Read `(%a = %x, %b = %y)`, and return the left sides and the right sides."""

        def assignment() -> tuple[Argument, UnresolvedOperand]:
            argument = self.parse_argument()
            self.expect("=")
            return argument, self.parse_operand()

        pairs = self.parse_comma_separated_list(assignment, "()")
        return [left for left, _ in pairs], [right for _, right in pairs]

    def parse_optional_assignment_list(
        self,
    ) -> tuple[list[Argument], list[UnresolvedOperand]] | None:
        return self.parse_assignment_list() if self.token == "(" else None

    def parse_optional_location_specifier(self) -> Location | None:
        """Read `loc(...)`, which may name an alias that is defined further down."""
        return location_syntax.parse_specifier(self) if self.token == "loc" else None

    def _locate(self, target: Operation | BlockArgument, loc: Location) -> None:
        target._loc = loc
        if isinstance(loc, location_syntax.ForwardLocation):
            self._forward_locations.append(target)

    def parse_successor(self) -> Block:
        """Read `^block`."""
        if self.token[:1] != "^" or self.token == "^":
            raise self.expected("block name")
        at = self.position
        return self._scopes.use_block(self.advance(), at)

    def parse_optional_successor(self) -> Block | None:
        return self.parse_successor() if self.token[:1] == "^" else None

    def parse_successor_and_use_list(self) -> tuple[Block, list[Value]]:
        """Read `^block(%a, %b : i32, f32)`."""
        block = self.parse_successor()
        values = []
        if self.accept("("):
            if operands := self.parse_operand_list():
                values = self.resolve_operands(operands, self.parse_colon_type_list())
            self.expect(")")
        return block, values

    def parse_optional_region(
        self, arguments: Sequence[Argument] = (), enable_name_shadowing: bool = False
    ) -> Region | None:
        return self.parse_region(arguments, enable_name_shadowing) if self.token == "{" else None

    def parse_region(
        self, arguments: Sequence[Argument] = (), enable_name_shadowing: bool = False
    ) -> Region:
        """Read a region. `arguments`, each with its type set, are those of its entry block."""
        self.expect("{", "to begin a region")
        region = Region()
        if arguments or self.token != "}":
            outer = self._op_name, self.name_position, self._result_groups
            self._op_name = ""
            self._descend()
            self._scopes.enter_region(enable_name_shadowing)
            self._parse_blocks(region, arguments)
            self._scopes.leave_region()
            self._depth -= 1
            self._op_name, self.name_position, self._result_groups = outer
        self.advance()
        return region

    def _parse_blocks(self, region: Region, arguments: Sequence[Argument]) -> None:
        if self.token[:1] != "^":
            block = region.append(Block())
            for argument in arguments:
                self._define_argument(block, argument)
        elif arguments:
            raise self.error("invalid block name in region with named arguments")
        while self.token != "}":
            if self.token[:1] == "^":
                block = region.append(self._parse_block_header())
            else:
                block._link(self.parse_operation(), None)

    def _parse_block_header(self) -> Block:
        if self.token == "^":
            raise self.expected("block name")
        at = self.position
        block = self._scopes.define_block(self.advance(), at)
        for argument in self.parse_argument_list("()", allow_type=True, optional=True):
            self._define_argument(block, argument)
        self.expect(":", "after block name")
        return block

    def _define_argument(self, block: Block, argument: Argument) -> None:
        name, _, at = argument.operand
        if argument.type is None:
            raise self.error(f"region argument '{name}' has no type", at)
        value = block.add_argument(argument.type)
        value._loc = (self.source, at)
        if argument.loc is not None:
            self._locate(value, argument.loc)
        self._scopes.define(name, (value,), at)

    def parse_operation(self) -> Operation:
        """Read one op in either form, with the names of its results. It is put in no block."""
        groups = self._parse_result_groups() if self.token[:1] == "%" else []
        self._result_groups = groups
        first = self.token[:1]
        if first in KEYWORD_START:
            op = self._parse_custom_operation()
        elif first == '"':
            op = self.parse_generic_operation()
        else:
            raise self.expected("operation name in quotes")
        if len(groups) == 1 and groups[0][1] == len(op._results):
            self._scopes.define(groups[0][0], op._results, groups[0][2])
        elif groups:
            self._bind_results(op, groups)
        return op

    def _parse_result_groups(self) -> list[tuple[str, int, int]]:
        groups: list[tuple[str, int, int]] = []
        while True:
            name = self.token
            if name[:1] != "%" or name == "%":
                raise self.expected("valid ssa identifier")
            at = self._end - len(name)
            if not groups and self._text.startswith(" =", self._end):  # The usual case.
                self._end += 2
                self.advance()
                return [(name, 1, at)]
            self.advance()
            size = self._parse_group_size() if self.token == ":" else 1
            groups.append((name, size, at))
            if self.token != ",":
                self.expect("=", "after SSA name")
                return groups
            self.advance()

    def _parse_group_size(self) -> int:
        self.advance()
        if not self._at_integer():
            raise self.expected("integer number of results")
        if not 0 < integer_value(self.token) < 2**64:
            raise self.error("expected named operation to have at least 1 result")
        return integer_value(self.advance())

    def _bind_results(self, op: Operation, groups: list[tuple[str, int, int]]) -> None:
        count, bound = len(op._results), sum(size for _, size, _ in groups)
        if count == 0:
            raise self.error("cannot name an operation with no results", groups[0][2])
        if count != bound:
            message = f"operation defines {count} results but was provided {bound} to bind"
            raise self.error(message, groups[0][2])
        start = 0
        for name, size, at in groups:
            self._scopes.define(name, op._results[start : start + size], at)
            start += size

    def _custom_op_class(self) -> type[Operation]:
        written = self.token
        name = written if "." in written else f"{self._default_dialect}.{written}"
        cls = self._op_classes.get(name) or self.dialects.op_class(name)
        if cls is None:
            namespace = name.partition(".")[0]
            if namespace and self.dialects.dialect(namespace) is None:
                raise self.error(f"Dialect `{namespace}' not found for custom op '{written}'")
            tried = f" (tried '{name}' as well)" if namespace and name != written else ""
            raise self.error(f"custom op '{written}' is unknown{tried}")
        self._op_classes[name] = cls
        return cls

    @property
    def op_class(self) -> type[Operation] | None:
        """The class of the op whose custom form is being read."""
        return self.dialects.op_class(self._op_name or "")

    def _parse_custom_operation(self) -> Operation:
        cls = self._op_classes.get(self.token) or self._custom_op_class()
        at = self.name_position = self._end - len(self.token)
        self.advance()
        outer = self._default_dialect, self._op_name
        self._default_dialect, self._op_name = cls.DEFAULT_DIALECT, cls.OPERATION_NAME
        if not cls.HAS_SYNTAX:
            raise self.error(cls.missing_syntax(), at)
        state = OperationState()
        try:
            cls.parse_custom(self, state)
        except VerificationError as error:
            raise (
                error if isinstance(error, SourceError) else self.error(str(error), at)
            ) from None
        self._default_dialect, self._op_name = outer
        op = self._finish(cls, state, at)
        if op._regions:
            _place_made_ops(op)
        if cls._add_implied is not Operation._add_implied:
            self.checked(at, op._add_implied)
        return op

    def _finish(self, cls: type[Operation], state: OperationState, at: int) -> Operation:
        if state.attributes:
            _rename_old_attributes(cls, state.attributes)
        op = cls._detached(state)
        cls.populate_defaults(op.properties)
        op._origin = (self.source, at)
        if self.token == "loc":
            self._locate(op, location_syntax.parse_specifier(self))
        return op

    def _generic_op_class(self, name: str, at: int) -> type[Operation]:
        if not name or "\0" in name:
            raise self.error("an operation's name must not be empty or hold a null character", at)
        if cls := self.dialects.op_class(name):
            self._op_classes[name] = cls
            return cls
        dialect = self.dialects.dialect(name.partition(".")[0])
        if dialect is None and not self._allow_unregistered and name != "builtin.module":
            raise self.error(
                f"operation '{name}' is of an unregistered dialect;"
                " if this is intended, allow unregistered dialects",
                at,
            )
        return UnregisteredOp

    def parse_generic_operation(self) -> Operation:
        """Read an op in generic form, from its quoted name on. It is put in no block."""
        at = self.position
        name = self.parse_string()
        cls = self._op_classes.get(name) or self._generic_op_class(name, at)
        state = OperationState()
        properties = self.parse_generic_operation_after_op_name(state)
        if cls is UnregisteredOp:
            op = self._finish(cls, state, at)
            assert isinstance(op, UnregisteredOp)
            return op._identify(name, self.dialects, None if state.properties else properties)
        if properties is not None:
            if not (
                isinstance(properties, DictionaryAttr) and cls.USES_PROPERTIES and cls.INHERENT
            ):
                raise self.error(f"invalid properties {properties} for op {name}", at)
            _rename_old_attributes(cls, state.properties)
            # As upstream, entries that the op does not define are dropped.
            state.properties = {k: v for k, v in state.properties.items() if k in cls.INHERENT}
            # As upstream, they win over the attribute dictionary.
            _rename_old_attributes(cls, state.attributes)
            for key in state.properties.keys() & state.attributes.keys():
                del state.attributes[key]
        return self._finish(cls, state, at)

    def parse_generic_operation_after_op_name(
        self, state: OperationState, operands: Sequence[UnresolvedOperand] | None = None
    ) -> Attribute | None:
        """Read the generic form from the `operands` on, or after them if they are given.

        Returns what stood between `<` and `>`; a dictionary's entries also go into `state`.
        """
        if operands is None:
            operands = self.parse_operand_list("()")
        if self.accept("["):
            state.successors += self.parse_comma_separated_list(self.parse_successor)
            self.expect("]")
        properties = None
        if self.accept("<"):
            properties = self.parse_attribute()
            self.expect(">", "to close properties")
            if isinstance(properties, DictionaryAttr):
                state.properties.update(properties.items())
        if self.accept("("):
            state.regions += self.parse_comma_separated_list(self.parse_region)
            self.expect(")", "to end region list")
        if self.token == "{":
            state.attributes.update(self.parse_attr_dict())
        self.expect(":", "followed by operation type")
        at = self.position
        signature = self.parse_type()
        if not isinstance(signature, FunctionType):
            raise self.error("expected function type", at)
        if len(signature.inputs) != len(operands):
            wanted = f"{len(operands)} operand type{'' if len(operands) == 1 else 's'}"
            raise self.error(f"expected {wanted} but had {len(signature.inputs)}", at)
        state.operands += map(self._scopes.resolve, operands, signature.inputs)
        state.result_types += signature.results
        return properties


def _place_made_ops(op: Operation) -> None:
    """An op that a custom parser made, and did not read, counts as written where `op` is."""
    for inner in directly_inside(op):
        if inner._origin is None:
            inner._origin = op._origin
            if inner._loc is Location.current():
                inner._loc = None
            _place_made_ops(inner)


def _rename_old_attributes(cls: type[Operation], attributes: dict[str, Attribute]) -> None:
    for old, new in _OLD_NAMES.items():
        if old in attributes and new in cls.INHERENT:
            attributes[new] = attributes.pop(old)
