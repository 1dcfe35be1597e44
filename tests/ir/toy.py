"""Small op, type and attribute classes, written as the generator would write them."""

from tdconv import ir


def make_dialects(mlir_version=22):
    """A new package with `builtin`, a little of `func` and `arith`, and a dialect `toy`."""
    dialects = {name: ir.Dialect(name) for name in ("builtin", "func", "arith", "toy")}
    _define_upstream_ops(dialects["builtin"], dialects["func"], dialects["arith"])
    _define_toy(dialects["toy"])
    package = ir.Dialects(dialects, dialects.__getitem__, mlir_version)
    for name in dialects:
        package.dialect(name)
    return package


def _define_upstream_ops(builtin, func, arith):
    @builtin.register
    class ModuleOp(ir.Operation):
        OPERATION_NAME = "builtin.module"
        DEFAULT_DIALECT = "builtin"
        INHERENT = frozenset({"sym_name", "sym_visibility"})
        TRAITS = frozenset(
            {
                "IsIsolatedFromAbove",
                "SymbolTable",
                "NoTerminator",
                "HasOnlyGraphRegion",
                "NoRegionArguments",
                "SymbolOpInterface",
            }
        )

        @classmethod
        def parse_custom(cls, p, state):
            if (name := p.parse_optional_symbol_name()) is not None:
                state.properties["sym_name"] = ir.StringAttr.get(name)
            state.attributes.update(p.parse_optional_attr_dict_with_keyword())
            state.regions.append(p.parse_region())
            if not state.regions[0].blocks:
                state.regions[0].blocks.append()

        def print_custom(self, p):
            if (name := ir.symbol_name(self)) is not None:
                p.write(" ")
                p.print_symbol_name(name)
            p.print_optional_attr_dict_with_keyword(ir.all_attributes(self), {"sym_name"})
            p.write(" ")
            p.print_region(self.regions[0])

    @func.register
    class FuncOp(ir.Operation):
        OPERATION_NAME = "func.func"
        DEFAULT_DIALECT = "func"
        INHERENT = frozenset({"sym_name", "function_type", "sym_visibility"})
        TRAITS = frozenset({"IsIsolatedFromAbove", "SymbolOpInterface"})

        @classmethod
        def parse_custom(cls, p, state):
            state.properties["sym_name"] = ir.StringAttr.get(p.parse_symbol_name())
            arguments = p.parse_argument_list("()", allow_type=True)
            results = p.parse_optional_arrow_type_list()
            signature = ir.FunctionType.get([argument.type for argument in arguments], results)
            state.properties["function_type"] = ir.TypeAttr.get(signature)
            state.regions.append(p.parse_region(arguments))

        def print_custom(self, p):
            p.write(" ")
            p.print_symbol_name(ir.symbol_name(self))
            p.write("(")
            p.print_comma_separated(self.regions[0].blocks[0].arguments, p.print_region_argument)
            p.write(")")
            p.print_optional_arrow_type_list(self.properties["function_type"].value.results)
            p.write(" ")
            p.print_region(self.regions[0], print_entry_block_args=False)

    @func.register
    class ReturnOp(ir.Operation):
        OPERATION_NAME = "func.return"
        TRAITS = frozenset({"IsTerminator"})

        @classmethod
        def parse_custom(cls, p, state):
            if operands := p.parse_operand_list():
                state.operands += p.resolve_operands(operands, p.parse_colon_type_list())

        def print_custom(self, p):
            if self.operands:
                p.write(" ")
                p.print_operands(self.operands)
                p.write(" : ")
                p.print_type_list(operand.type for operand in self.operands)

    @arith.register
    class ConstantOp(ir.Operation):
        OPERATION_NAME = "arith.constant"
        INHERENT = frozenset({"value"})

        @classmethod
        def parse_custom(cls, p, state):
            value = state.properties["value"] = p.parse_attribute()
            state.result_types.append(ir.attribute_type(value))

        def print_custom(self, p):
            p.write(" ")
            p.print_attribute(self.properties["value"])

        def result_names(self):
            value = self.properties["value"]
            is_integer = isinstance(value, ir.IntegerAttr)
            return [(self.result, f"c{value.value}_{value.type}" if is_integer else "cst")]

    @arith.register
    class AndIOp(ir.Operation):
        __slots__ = ()
        OPERATION_NAME = "arith.andi"

        def __init__(self, lhs, rhs, *, loc=None, ip=None):
            super().__init__((lhs, rhs), (lhs.type,), {}, (), 0, loc, ip)

        @classmethod
        def parse_custom(cls, p, state):
            operands = p.parse_operand_list(count=2)
            state.result_types.append(p.parse_colon_type())
            state.operands += p.resolve_operands(operands, state.result_types[0])

        def print_custom(self, p):
            p.write(" ")
            p.print_operands(self.operands)
            p.write(" : ")
            p.print_type(self.result.type)

        def verify_definition(self):
            if any(operand.type is not self.result.type for operand in self.operands):
                raise self.op_error("requires the same type for all operands and results")


def _define_toy(toy):
    @toy.register
    class ShapeAttr(ir.DialectAttribute):
        __slots__ = ()
        NAME, MNEMONIC = "toy.shape", "shape"

        @classmethod
        def parse_custom(cls, p):
            return cls.intern(p.parse_comma_separated_list(p.parse_integer, "<>"))

        def print_custom(self, p):
            p.write(f"<{', '.join(map(str, self.parameters[0]))}>")

        def verify_custom(self):
            if min(self.parameters[0], default=0) < 0:
                raise ir.VerificationError("a size is negative")

        def alias(self):
            return "big" if len(self.parameters[0]) > 3 else None

    @toy.register
    class ModeAttr(ir.DialectAttribute):
        __slots__ = ()
        NAME, MNEMONIC = "toy.mode", "mode"

        @classmethod
        def parse_custom(cls, p):
            return cls.intern(p.parse_keyword())

        def print_custom(self, p):
            p.write(" " + self.parameters[0])

    @toy.register
    class BoxType(ir.DialectType):
        __slots__ = ()
        NAME, MNEMONIC, HAS_SYNTAX = "toy.box", "box", False

    @toy.register
    class ListType(ir.DialectType):
        """`!toy.list<"name", element>`, where the element may name the list again."""

        __slots__ = ()
        NAME, MNEMONIC = "toy.list", "list"

        @classmethod
        def parse_custom(cls, p):
            p.expect("<")
            name = p.parse_string()
            made = p.scratch.setdefault((cls, name), cls.uninterned(name, None))
            with p.cyclic_parse(made) as fresh:
                if fresh:
                    p.expect(",")
                    made.complete(name, p.parse_type())
            p.expect(">")
            return made

        def print_custom(self, p):
            p.write(f'<"{self.parameters[0]}"')
            with p.cyclic_print(self) as fresh:
                if fresh:
                    p.write(", ")
                    p.print_type(self.parameters[1])
            p.write(">")

    @toy.register
    class TileOp(ir.Operation):
        """Its custom form has no place for discardable attributes."""

        OPERATION_NAME = "toy.tile"
        INHERENT = frozenset({"shape"})

        @classmethod
        def parse_custom(cls, p, state):
            state.properties["shape"] = p.parse_stripped_attribute(ShapeAttr)

        def print_custom(self, p):
            p.write(" ")
            p.print_stripped_attribute(self.properties["shape"])
            p.require(not self.attributes)

    @toy.register
    class LogOp(ir.Operation):
        """It may end with an operand or a string, so neither must come next."""

        OPERATION_NAME = "toy.log"

        @classmethod
        def parse_custom(cls, p, state):
            if operand := p.parse_optional_operand():
                state.operands.append(p.resolve_operand(operand, ir.i32))
            elif (text := p.parse_optional_string()) is not None:
                state.attributes["text"] = ir.StringAttr.get(text)

        def print_custom(self, p):
            if self.operands:
                p.write(" " + p.operand_text(self.operands[0]))
            elif self.attributes:
                p.write(f" {self.attributes['text']}")
            else:
                p.not_followed_by("%", '"')

    @toy.register
    class MuteOp(ir.Operation):
        OPERATION_NAME = "toy.mute"

        @classmethod
        def missing_syntax(cls):
            return "needs a counterpart for custom<Mute>"


DIALECTS = make_dialects()
