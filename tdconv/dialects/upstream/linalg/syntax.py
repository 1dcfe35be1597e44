"""The formats of linalg's ops, and the names of their results."""

from __future__ import annotations

from collections.abc import Sequence, Sized

from tdconv import behaviours, ir
from tdconv.custom import directive, macro, result_names, syntax
from tdconv.dialects.upstream.linalg.bodies import has_implied_body, tensor_types
from tdconv.dialects.upstream.linalg.loop_nests import MEMO, default_maps
from tdconv.ir import opdef

_Entries = dict[str, ir.Attribute]
_Types = ir.Type | Sequence[ir.Type] | None
_TRAITS = ("doc", "indexing_maps", "library_call", MEMO)
_MORE = "custom<MoreAttributes>(ref(attr-dict))"
_NAMED = (
    f"custom<NamedAttributes>(attr-dict) ins($inputs) outs($outputs) {_MORE}"
    " arrow_types($result_tensors)"
)
_MAPS = "custom<IndexingMaps>($indexing_maps)"
_MEMO = f'custom<Memo>(entry("{MEMO}"))'
_PADDING = "(`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?"
_SIZES = 'custom<SpareSizes>(entry("operandSegmentSizes"), ref($inner_tiles))'
_TILES = (
    "(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos"
    " `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles)"
    " `into` $dest attr-dict `:` type($source) `->` type($dest) tensors_among($result, $dest)"
)

macro("implied", "$region", "custom<ImpliedBody>($region)")
macro("tensors_among", "$results, $of", "custom<TensorsAmong>(type($results), ref(type($of)))")

syntax("linalg.yield", "($values^)? attr-dict (`:` type($values)^)?")
syntax("linalg.pack", f"$source {_PADDING} {_TILES}")
syntax(
    "linalg.unpack",
    f"$source {_TILES} {_SIZES}",
    versions=behaviours.LINALG_UNPACK_GAINS_SEGMENT_SIZES,
)
syntax("linalg.unpack", f"$source {_TILES}")
syntax(
    "linalg.generic",
    f"custom<Traits>(attr-dict, value($iterator_types)) {_MORE} ins($inputs) outs($outputs)"
    " custom<OtherAttributes>(ref(attr-dict)) (qualified($region)^)? arrow_types($result_tensors)",
)
for _name, _list in (("transpose", "permutation"), ("broadcast", "dimensions")):
    syntax(
        f"linalg.{_name}",
        "custom<FirstAttributes>(attr-dict) `ins` `(` $input `:` type($input) `)`"
        f" `outs` `(` $init `:` type($init) `)` `{_list}` `=` ${_list} ` `"
        " custom<LastAttributes>(ref(attr-dict)) tensors_among($result, $init) implied($region)",
    )
syntax(
    "linalg.elementwise",
    f"`kind` `` `=` `` qualified($kind) {_MAPS} {_NAMED} implied($region)",
    versions=behaviours.LINALG_ELEMENTWISE_NAMES_ITS_KIND,
)
syntax("linalg.elementwise", f"$kind {_MAPS} {_NAMED} implied($region)")
syntax("linalg.*contract", f"{_MAPS} {_NAMED} implied($combiner)")
syntax("linalg.*matmul", f"{_MAPS} {_NAMED} implied($region) {_MEMO}")
syntax("linalg.*", f"{_NAMED} implied($region) {_MEMO}")

result_names("linalg.broadcast", "broadcasted")
result_names("linalg.map", "mapped")
result_names("linalg.pack", "pack")
result_names("linalg.reduce", "reduced")
result_names("linalg.transpose", "transposed")
result_names("linalg.unpack", "unpack")


def parse_more_attributes(p: ir.Parser, entries: _Entries) -> None:
    """Most ops may have a dictionary in each of two places, and are printed with one."""
    at, more = p.position, p.parse_optional_attr_dict()
    if repeated := more.keys() & entries.keys():
        raise p.error(f"attribute '{min(repeated)}' occurs more than once", at)
    entries |= more


@directive("MoreAttributes", "ref(attr-dict)")
class _MoreAttributes:
    STARTS = ("",)
    parse = staticmethod(parse_more_attributes)

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, entries: _Entries) -> None:
        p.not_followed_by("{")


@directive("FirstAttributes", "attr-dict")
class _FirstAttributes:
    STARTS = ("",)
    parse = staticmethod(ir.Parser.parse_optional_attr_dict)
    print = staticmethod(_MoreAttributes.print)


@directive("LastAttributes", "ref(attr-dict)")
class _LastAttributes:
    STARTS = ("{", "")
    parse = staticmethod(parse_more_attributes)

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, entries: _Entries) -> None:
        p.print_optional_attr_dict(entries)


@directive("Traits", "attr-dict, value")
class _Traits:
    """The dictionary that starts a `linalg.generic`. Its iterator types are strings."""

    @staticmethod
    def parse(p: ir.Parser) -> tuple[_Entries, list[str]]:
        at, entries = p.position, dict(p.parse_attribute_of(ir.DictionaryAttr))
        kinds = entries.pop("iterator_types", None)
        if isinstance(kinds, ir.ArrayAttr):
            words = [kind.value for kind in kinds if isinstance(kind, ir.StringAttr)]
            if len(words) == len(kinds):
                return entries, words
        raise p.error("expected 'iterator_types' to be an array of strings", at)

    @staticmethod
    def print(
        p: ir.Printer, op: ir.Operation, entries: _Entries, kinds: list[opdef.IntEnum]
    ) -> None:
        shown = {name: entries[name] for name in _TRAITS if name in entries}
        shown["iterator_types"] = ir.ArrayAttr.get(ir.StringAttr.get(str(kind)) for kind in kinds)
        p.print_attribute(ir.DictionaryAttr.get(shown))


@directive("OtherAttributes", "ref(attr-dict)")
class _OtherAttributes:
    STARTS = ("attrs", "")

    @staticmethod
    def parse(p: ir.Parser, entries: _Entries) -> None:
        if p.accept("attrs"):
            p.expect("=")
            parse_more_attributes(p, entries)

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, entries: _Entries) -> None:
        if others := opdef.without(entries, *_TRAITS):
            p.write(" attrs = ")
            p.print_optional_attr_dict(others)


@directive("IndexingMaps", "attribute")
class _IndexingMaps:
    """` indexing_maps = [...]`, or nothing for the op's usual ones."""

    STARTS = ("indexing_maps", "")

    @staticmethod
    def parse(p: ir.Parser) -> ir.Attribute | None:
        if not p.accept("indexing_maps"):
            return None
        p.expect("=")
        return p.parse_attribute_of(ir.ArrayAttr)

    @staticmethod
    def print(p: ir.Printer, op: opdef.Op, maps: ir.Attribute | None) -> None:
        if maps is not None and maps is not default_maps(op):
            p.write(" indexing_maps = ")
            p.print_attribute(maps)


@directive("Memo", "attribute")
class _Memo:
    """No text. The verifier works the maps out again."""

    STARTS = ("",)

    @staticmethod
    def parse(p: ir.Parser) -> None:
        return None

    @staticmethod
    def print(p: ir.Printer, op: opdef.Op, memo: ir.Attribute | None) -> None:
        p.require(memo is None or memo is default_maps(op), "it has other maps than its own")


@directive("ImpliedBody", "region")
class _ImpliedBody:
    """No text. The op's completion adds the body."""

    STARTS = ("",)

    @staticmethod
    def parse(p: ir.Parser) -> ir.Region:
        return ir.Region()

    @staticmethod
    def print(p: ir.Printer, op: opdef.Op, region: ir.Region) -> None:
        p.require(has_implied_body(op), "its body is not the usual one")


@directive("TensorsAmong", "type, ref(type)")
class _TensorsAmong:
    """No text. There is a result if the output is a tensor."""

    STARTS = ("",)

    @staticmethod
    def parse(p: ir.Parser, output: ir.Type) -> list[ir.Type]:
        return tensor_types([output])

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, results: _Types, output: ir.Type) -> None:
        p.require(opdef.as_list(results) == tensor_types([output]), "its results would change")


@directive("SpareSizes", "attribute, ref(operand)")
class _SpareSizes:
    STARTS = ("",)

    @staticmethod
    def parse(p: ir.Parser, tiles: Sized) -> ir.Attribute:
        return ir.DenseI32ArrayAttr.get([1, 1, 0, len(tiles)])

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, sizes: ir.Attribute | None, tiles: Sized) -> None:
        p.require(sizes in (None, ir.DenseI32ArrayAttr.get([1, 1, 0, len(tiles)])))
