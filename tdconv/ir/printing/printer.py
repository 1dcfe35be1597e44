"""The printer that ops, types and attributes are handed: operands, regions and whole ops."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence

from tdconv.ir.builtin.affine import AffineExpr
from tdconv.ir.builtin.affine_maps import AffineMap
from tdconv.ir.builtin.base import Attribute, DialectElement
from tdconv.ir.builtin.locations import Location
from tdconv.ir.builtin.spelling import quote
from tdconv.ir.core.blocks import Block, Region
from tdconv.ir.core.operation import Operation, all_attributes
from tdconv.ir.core.unregistered import UnregisteredOp
from tdconv.ir.core.values import BlockArgument, Value
from tdconv.ir.printing.aliases import Aliases
from tdconv.ir.printing.element_printer import ElementPrinter
from tdconv.ir.printing.guards import Fallback, Guard, Start
from tdconv.ir.printing.names import Names


class _AbandonedError(Exception):
    """Unwinds a `print_custom` whose requirement does not hold."""


class Printer(ElementPrinter):
    """What upstream's `OpAsmPrinter` offers, and guards. `write(text)` prints text as it is."""

    #: Whose spelling to use. A type or an attribute that is printed alone belongs to no package.
    mlir_version = 22

    def __init__(
        self,
        aliases: Aliases,
        names: Names,
        *,
        generic: bool = False,
        debug_info: bool = False,
        guards: bool = True,
    ) -> None:
        super().__init__(aliases)
        self.debug_info = debug_info
        self._names = names
        self._value_names = names.values
        self._generic = generic
        self._use_guards = guards
        self._default_dialect = "builtin"
        self._custom_op: Operation | None = None  # whose `print_custom` is running
        self._name_piece = 0
        self._guards: list[Guard] = []
        self._guarded: dict[Operation, str] = {}  # the ops that must be generic, and why
        self._fallbacks: list[Fallback] = []

    def require(self, condition: object, reason: str = "its custom form would lose data") -> None:
        """Unless `condition` holds, give up this op's custom form and print it generically."""
        if not condition and self._use_guards and self._in_custom_op():
            raise _AbandonedError(reason)

    def not_followed_by(self, *starts: str | Start) -> None:
        """Print this op generically if what is printed next begins with one of `starts`."""
        if self._use_guards and self._in_custom_op():
            assert self._custom_op is not None
            self._guards.append(Guard(self._custom_op, self._name_piece, len(self._out), starts))

    def not_joined_to_word(self) -> None:
        """Print this op generically if a word was just printed and another comes next."""
        last = next((piece for piece in reversed(self._out) if piece), " ")
        if last[-1].isalnum() or last[-1] in "_$.":
            # The name of a value or a block may have a minus in it.
            is_name = last[0] in "%^" and not last[1:].isdigit()
            self.not_followed_by(Start.KEYWORD, Start.INTEGER, *(["->"] if is_name else []))

    def _in_custom_op(self) -> bool:
        # A type or an attribute has no generic form to fall back to.
        return self._custom_op is not None and self._children is None

    def operand_text(self, value: Value) -> str:
        """`%name`, to use in the text given to `write`."""
        return self._value_names.get(value, "<<UNKNOWN SSA VALUE>>")

    def print_operand(self, value: Value) -> None:
        """Print `%name`."""
        self.write(self._value_names.get(value) or self.operand_text(value))

    def print_operands(self, values: Iterable[Value]) -> None:
        """Print `%a, %b`."""
        self.write(", ".join(map(self.operand_text, values)))

    def print_successor(self, block: Block) -> None:
        """Print `^block`."""
        self.write(self._names.blocks.get(block, "^INVALIDBLOCK"))

    def print_successor_and_use_list(self, block: Block, operands: Sequence[Value]) -> None:
        """Print `^block(%a, %b : i32, f32)`."""
        self.print_successor(block)
        if operands:
            self.write("(")
            self.print_operands(operands)
            self.write(" : ")
            self.print_type_list([operand.type for operand in operands])
            self.write(")")

    def print_affine_map_of_ssa_ids(self, map: AffineMap, operands: Sequence[Value]) -> None:
        """Print `%i + 1, symbol(%n)`. The operands are the dimensions, then the symbols."""
        dimensions, symbols = operands[: map.n_dims], operands[map.n_dims :]
        self.print_comma_separated(
            map.results, lambda expr: self.print_affine_expr_of_ssa_ids(expr, dimensions, symbols)
        )

    def print_affine_expr_of_ssa_ids(
        self, expr: AffineExpr, dimensions: Sequence[Value], symbols: Sequence[Value]
    ) -> None:
        """Print `%i + symbol(%n)`."""
        symbol_names = [f"symbol({self.operand_text(value)})" for value in symbols]
        self.write(expr.text([self.operand_text(value) for value in dimensions], symbol_names))

    def print_optional_location_specifier(self, loc: Location) -> None:
        """Print ` loc(...)` if debug information is asked for."""
        if self.debug_info:
            rendering = self._render(loc)
            used = self._use(rendering)  # Only a dialect's own location goes by its alias here.
            self.write(_as_specifier(used if isinstance(loc, DialectElement) else rendering.text))

    def print_region_argument(
        self,
        argument: BlockArgument,
        attributes: Mapping[str, Attribute] | None = None,
        omit_type: bool = False,
    ) -> None:
        """Print `%name: type {attributes} loc(...)`."""
        self.print_operand(argument)
        if not omit_type:
            self.write(": ")
            self.print_type(argument.type)
        # As upstream, an argument's attributes use aliases but give rise to none.
        self._children = []
        self.print_optional_attr_dict(attributes or {})
        self._children = None
        if self.debug_info:
            self.print_optional_location_specifier(argument.loc)

    def shadow_region_args(self, region: Region, values: Sequence[Value | None]) -> None:
        """Give an isolated region's arguments the names of `values`."""
        for argument, value in zip(region.blocks[0].arguments, values, strict=False):
            if value is not None:
                self._value_names[argument] = self.operand_text(value)

    def print_region(
        self,
        region: Region,
        print_entry_block_args: bool = True,
        print_block_terminators: bool = True,
        print_empty_block: bool = False,
    ) -> None:
        """Print `{ ... }`. Leave out the entry block's arguments if the op prints them itself."""
        self.write("{\n")
        outer = self._default_dialect
        # Only a custom form tells the parser of its default dialect.
        self._default_dialect = self._custom_op.DEFAULT_DIALECT if self._custom_op else ""
        predecessors: dict[Block, list[Block]] = {block: [] for block in region.blocks}
        for block in region.blocks:
            for successor in block.successors:
                predecessors.setdefault(successor, []).append(block)
        for number, block in enumerate(region.blocks):
            if (
                number
                or (print_entry_block_args and block.arguments)
                or (print_empty_block and block._first is None)
            ):
                self._print_block_header(block, predecessors[block], is_entry=not number)
            self._print_operations(block, print_block_terminators or number > 0)
        self._default_dialect = outer
        self.write(self._indent + "}")

    def _print_block_header(self, block: Block, predecessors: list[Block], is_entry: bool) -> None:
        self.write(self._indent)
        self.print_successor(block)
        if block.arguments:
            self.write("(")
            self.print_comma_separated(block.arguments, self.print_region_argument)
            self.write(")")
        names = [self._names.blocks[predecessor] for predecessor in predecessors]
        if not names:
            self.write(":\n" if is_entry else ":  // no predecessors\n")
        elif len(names) == 1:
            self.write(f":  // pred: {names[0]}\n")
        else:
            self.write(f":  // {len(names)} preds: {', '.join(names)}\n")

    def _print_operations(self, block: Block, with_terminator: bool) -> None:
        ops = block._list()
        if not with_terminator and ops:
            # An implicit terminator may be an op that no definition describes.
            is_implicit = block.owner and "SingleBlockImplicitTerminator" in block.owner.TRAITS
            if is_implicit or "IsTerminator" in ops[-1].TRAITS:
                ops.pop()
        outer = self._indent
        indent = self._indent = outer + "  "
        write = self.write
        for op in ops:
            write(indent)
            self._print_operation(op)
            write("\n")
        self._indent = outer

    def _print_operation(self, op: Operation) -> None:
        results = op._results
        if len(results) == 1:
            self.write(self._value_names[results[0]] + " = ")
        elif results:
            self.write(self._names.result_groups[op] + " = ")
        self.print_custom_or_generic_op(op)
        if self.debug_info:
            loc = self._render(Operation.loc.__get__(op))
            self.write(f" loc({loc.reference})" if loc.alias else _as_specifier(loc.text))

    def print_custom_or_generic_op(self, op: Operation) -> None:
        """Print an op from its name on."""
        if self.debug_info:
            self._aliases.visit(self._render(Operation.loc.__get__(op)), deferrable=True)
        if self._generic:
            pass
        elif not op.HAS_SYNTAX:
            if not isinstance(op, UnregisteredOp):
                self._fallbacks.append(Fallback(op, "missing syntax", op.missing_syntax()))
        elif op in self._guarded:
            self._fallbacks.append(Fallback(op, "guard", self._guarded[op]))
        elif self._print_custom_op(op):
            return
        self.print_generic_op(op)

    def _print_custom_op(self, op: Operation) -> bool:
        outer = self._custom_op, self._name_piece
        indent, start = self._indent, len(self._out)
        self._custom_op, self._name_piece = op, start
        name = op.OPERATION_NAME
        if op.DIALECT.name == self._default_dialect and name.count(".") == 1:
            name = name.partition(".")[2]
        self.write(name)
        try:
            op.print_custom(self)
        except _AbandonedError as abandoned:
            self._guarded[op] = str(abandoned)
            self._indent = indent
            del self._out[start:]
            while self._guards and self._guards[-1].name_piece >= start:
                self._guards.pop()
            return False
        finally:
            self._custom_op, self._name_piece = outer
        return True

    def print_generic_op(self, op: Operation, print_op_name: bool = True) -> None:
        """Print `"d.op"(%a) : (i32) -> ()`."""
        outer, self._custom_op = self._custom_op, None
        if print_op_name:
            self.write(quote(op.OPERATION_NAME))
        self.write(f"({', '.join(map(self.operand_text, op._operands))})")
        if op._successors:
            self.write("[")
            self.print_comma_separated(op._successors, self.print_successor)
            self.write("]")
        # Upstream numbers aliases by another order than the text's: regions, types, attributes.
        self._children = []
        if isinstance(op, UnregisteredOp) and op.raw_properties and not op.properties:
            self.write(f" <{self._text(op.raw_properties)}>")
        elif op.USES_PROPERTIES:
            self.print_properties(op.properties)
        self._children = None
        if op._regions:
            self.write(" (")
            self.print_comma_separated(
                op._regions, lambda region: self.print_region(region, print_empty_block=True)
            )
            self.write(")")
        signature = self._capture(self.print_functional_type_of, op)
        if op.properties and not isinstance(op, UnregisteredOp):
            for _, attribute in sorted(all_attributes(op).items()):
                self._text(attribute)
        self.print_optional_attr_dict(op._attributes if op.USES_PROPERTIES else all_attributes(op))
        self.write(" : " + signature)
        self._custom_op = outer

    def print_properties(
        self, properties: Mapping[str, Attribute], elided: Container[str] = ()
    ) -> None:
        """Print ` <{name = value, ...}>`, if any entry is not `elided`."""
        if any(name not in elided for name in properties):
            self._print_entries(" <", properties, elided)
            self.write(">")

    def print_functional_type_of(self, op: Operation) -> None:
        """Print `(operand types) -> result types`."""
        self.print_functional_type(
            [value.type for value in op._operands], [value.type for value in op._results]
        )


def _as_specifier(location: str) -> str:
    """A dialect's own location has no `loc(...)` around it where it is an attribute."""
    return f" {location}" if location.startswith("loc(") else f" loc({location})"
