"""What the runtime does with a dialect's own syntax: spelling, aliases, guards and fallbacks."""

import pytest

from tdconv import ir
from tdconv.diagnostics import SourceError
from tests.ir.toy import DIALECTS, make_dialects


def printed(text, **options):
    """The lines inside the module, having checked that they read back as the same IR."""
    module = DIALECTS.parse(text, allow_unregistered_dialects=True)
    output = module.get_asm(**options)
    again = DIALECTS.parse(output, allow_unregistered_dialects=True)
    assert again.get_asm(generic=True) == module.get_asm(generic=True)
    return [line.strip() for line in output.splitlines() if line not in ("module {", "}")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#toy<shape<1,2>>", "#toy.shape<1, 2>"),
        ("#toy< mode  fast >", "#toy<mode fast>"),
        ('!toy.list<"a", tuple<!toy.list<"a">>>', '!toy.list<"a", tuple<!toy.list<"a">>>'),
        ("!toy<box<1 x (?)>>", "!toy.box<1 x (?)>"),
    ],
)
def test_spelling(text, expected):
    assert str(DIALECTS.parse_attribute(text)) == expected


def test_the_stripped_form_gives_way_to_an_alias():
    assert printed("toy.tile #toy.shape<1>  toy.tile <1, 2, 3, 4>") == [
        "#big = #toy.shape<1, 2, 3, 4>",
        "toy.tile <1>",
        "toy.tile #big",
    ]


def test_aliases_in_unparsed_text_still_resolve():
    text = '!e = i8  #m = affine_map<() -> (1)>  "t.a"() : () -> !toy.box<!e, #m, "#m">'
    assert printed(text) == [
        "#map = affine_map<() -> (1)>",
        '%0 = "t.a"() : () -> !toy.box<i8, #map, "#m">',
    ]
    box = DIALECTS.parse_type("!toy.box<1>")
    assert (box.name, box.definition) == ("toy.box", DIALECTS.type_class("toy.box"))


def test_a_dialect_hook_can_alias_anything():
    class Aliasing(ir.Dialect):
        def alias(self, element):
            return "byte 8" if element in (ir.i8, ir.IntegerType.get_signed(8)) else None

    dialects = ir.Dialects(["d"], Aliasing)
    dialects.dialect("d")
    module = dialects.parse('"t.a"() : () -> (i8, si8)', allow_unregistered_dialects=True)
    assert str(module).startswith("!byte_8 = i8\n!byte_8_1 = si8\n")


def test_require_makes_one_op_generic():
    fallbacks = []
    text = '"toy.tile"() {shape = #toy.shape<1>, extra} : () -> ()  toy.tile <2>'
    assert printed(text, fallbacks=fallbacks) == [
        '"toy.tile"() <{shape = #toy.shape<1>}> {extra} : () -> ()',
        "toy.tile <2>",
    ]
    assert [(op.name, reason) for op, reason, _ in fallbacks] == [("toy.tile", "guard")]
    assert "toy.tile <1>\n" in DIALECTS.parse(text).get_asm(guards=False)


def test_a_generic_op_makes_the_guard_above_it_fail():
    log = '"toy.log"() : () -> ()'
    lines = printed(f"{log} toy.tile <1> {log} {log} %0 = arith.constant 1 : i32 {log}")
    assert lines == [
        "toy.log",
        "toy.tile <1>",
        log,
        log,
        "%c1_i32 = arith.constant 1 : i32",
        "toy.log",
    ]


def test_an_op_without_syntax_is_generic():
    fallbacks = []
    assert printed('"toy.mute"() : () -> ()', fallbacks=fallbacks) == ['"toy.mute"() : () -> ()']
    assert fallbacks[0][1:] == ("missing syntax", "needs a counterpart for custom<Mute>")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("toy.mute", "1:1: error: custom op 'toy.mute' needs a counterpart for custom<Mute>"),
        ("toy.tile <-1>", "1:10: error: custom op 'toy.tile' a size is negative"),
        ("toy.tile #toy<mode a>", "expected toy.shape, but found '#toy<mode a>'"),
        ("#a = #toy.nothing<1>", "1:11: error: unknown attribute `nothing` in dialect `toy`"),
        ("#a = #toy<mode a b>", "unexpected 'b'"),
        ('"other.op"() : () -> ()', "unregistered dialect"),
        ("other.op", "Dialect `other' not found"),
    ],
)
def test_errors(text, message):
    with pytest.raises(SourceError) as caught:
        DIALECTS.parse(text)
    assert message in str(caught.value)


def test_a_dialect_with_cpp_syntax_passes_unknown_mnemonics_through():
    dialects = make_dialects()
    dialects.dialect("toy").has_cpp_syntax = True
    found = dialects.parse_attribute("#toy.nothing<1> : i8")
    assert (str(found), found.definition) == ("#toy.nothing<1> : i8", None)


def test_unknown_dialects_pass_through_unless_refused():
    text = "!t = memref<2x!other.t, #other.space>"
    assert DIALECTS.parse(text)
    with pytest.raises(SourceError, match="'other' is an unregistered dialect"):
        DIALECTS.parse(text, allow_opaque=False)


def test_values_are_invented_for_fragments():
    text = "%0 = arith.andi %a, %a : i8  func.func @f() -> i1 { return %b : i1 }"
    lines = str(
        DIALECTS.parse(text, invent_values=True, verify=False).get_asm(assume_verified=True)
    )
    assert (
        '%0 = "builtin.unrealized_conversion_cast"() : () -> i8\n  %1 = arith.andi %0, %0' in lines
    )
    assert '%2 = "builtin.unrealized_conversion_cast"() : () -> i1\n    return %2' in lines


@pytest.mark.parametrize(("version", "expected"), [(20, "d1 + d0"), (21, "d0 + d1")])
def test_affine_terms_are_ordered_from_mlir_21_on(version, expected):
    found = ir.Dialects(mlir_version=version).parse_attribute("affine_map<(i, j) -> (j + i)>")
    assert str(found.value.results[0]) == expected
