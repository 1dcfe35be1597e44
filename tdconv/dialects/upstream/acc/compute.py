"""The syntax of loops and compute regions, and of the dimensions that they are mapped to."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv import behaviours, ir
from tdconv.custom import completion, directive, macro, syntax
from tdconv.dialects.common import items
from tdconv.ir import opdef

#: In the order of `gpu::Processor`, whose numbers are what is stored.
_DIMENSIONS = ("block_x", "block_y", "block_z", "thread_x", "thread_y", "thread_z", "sequential")
_CONSTRUCTS = "kernels=kernels_loop parallel=parallel_loop serial=serial_loop"
_REGION = (
    "(`stream` `(` $stream^ `:` type($stream) `)`)?"
    " (`launch` `(` bindings($region, $launchArgs)^ `)`)?"
    " (`ins` `(` bindings($region, $inputArgs)^ `)` `:` ` ` `(` type($inputArgs) `)`)?"
    " arrow_types($results) qualified($region) {}"
)

syntax(
    "acc.compute_region",
    _REGION.format("prop-dict attr-dict"),
    versions=behaviours.ACC_COMPUTE_REGION_HAS_PROPERTIES,
)
syntax("acc.compute_region", _REGION.format("attr-dict"))
CPP_CLASSES = {"gpu::AsyncTokenType": ["gpu.async.token"]}

syntax("#acc.par_dim", "`<` custom<Dimension>($value) `>`")
syntax(["#acc.par_dims", "#acc.active_par_dims"], "`` custom<Dimensions>($array)")
macro("CombinedConstructsLoop", "$kind", f'keyword($kind, "{_CONSTRUCTS}")')


@completion("acc.compute_region")
def _ends_in_a_yield(op: opdef.Op) -> None:
    opdef.complete_regions(type(op), [region for region in op.regions if region.blocks])


@directive("Dimension", "parameter")
class _Dimension:
    @staticmethod
    def parse(p: ir.Parser) -> ir.Attribute:
        return ir.IntegerAttr.get(ir.index, _DIMENSIONS.index(items.parse_choice(p, _DIMENSIONS)))

    @staticmethod
    def print(p: ir.Printer, number: ir.IntegerAttr) -> None:
        p.write(_DIMENSIONS[number.value])


@directive("Dimensions", "parameter")
class _Dimensions:
    @staticmethod
    def parse(p: ir.Parser) -> list[ir.Attribute]:
        cls = p.dialects.attribute_class("acc.par_dim")
        assert cls
        return p.parse_comma_separated_list(lambda: cls.intern(_Dimension.parse(p)), "[]")

    @staticmethod
    def print(p: ir.Printer, dimensions: Sequence[ir.Attribute]) -> None:
        p.write(f"[{', '.join(_DIMENSIONS[each.parameters[0].value] for each in dimensions)}]")


@directive("LoopControl", "region, operand, type, operand, type, operand, type")
class _LoopControl:
    """`control(%i : t) = (%low : t) to (%high : t) step (%step : t)`, if any, and the body."""

    _BEFORE = (") = (", ") to (", ")  step (")

    @staticmethod
    def parse(p: ir.Parser) -> tuple[object, ...]:
        if not p.accept("control"):
            return p.parse_region(), [], [], [], [], [], []
        counters = p.parse_argument_list("()", allow_type=True)
        parts: list[object] = []
        for keyword in ("=", "to", "step"):
            p.expect(keyword)
            p.expect("(")
            parts += [p.parse_operand_list(count=len(counters)), p.parse_colon_type_list()]
            p.expect(")")
        return p.parse_region(counters), *parts

    @classmethod
    def print(
        cls, p: ir.Printer, op: ir.Operation, region: ir.Region, *parts: list[ir.Value]
    ) -> None:
        opdef.require_no_empty_block(p, region)
        counters, bounds = opdef.RegionArguments(p, region).take(), parts[::2]
        p.require(all(len(values) == len(counters) for values in bounds), "its lists disagree")
        if counters:
            p.write("control(")
            p.print_comma_separated(counters, lambda each: items.print_typed(p, each))
            for before, values in zip(cls._BEFORE, bounds, strict=True):
                p.write(f"{before}{', '.join(map(p.operand_text, values))} : ")
                p.print_type_list([value.type for value in values])
            p.write(") ")
        p.print_region(region, print_entry_block_args=False)
