"""Each rule on a definition that has its fault, and on one that nearly does."""

import pytest

from tdconv.lint.rules import RULES
from tests.lint import meaning_cases as meaning


def op(arguments="", format="", *, traits="", more="", name="x"):
    assembly = f"let assemblyFormat = [{{{format}}}];" if format else ""
    return (
        f'def K_{name.title().replace(".", "")}Op : Op<K, "{name}", [{traits}]> '
        f"{{ let arguments = (ins {arguments}); {assembly} {more} }}\n"
    )


def enum(*cases, name="E", summary="e"):
    listed = ", ".join(f'I32EnumAttrCase<"{s}", {v}, "{text}">' for s, v, text in cases)
    return (
        f'def {name} : I32EnumAttr<"{name}", "{summary}", [{listed}]> '
        '{ let cppNamespace = "::k"; let genSpecializedAttr = 0; }\n'
    )


def described(text, arguments="I32:$count", format="$count attr-dict `:` type($count)", more=""):
    return op(arguments, format, more=f"let description = [{{\n{text}\n}}]; {more}")


def example(code, language="mlir", **options):
    return described(f"```{language}\n{code}\n```", **options)


def verified(body):
    code = f"LogicalResult $cppClass::verify() {{ {body} return success(); }}"
    more = f"let hasVerifier = 1; let extraClassDefinition = [{{ {code} }}];"
    return op("AnyType:$lhs, AnyType:$rhs", more=more)


def builder(body):
    return op("I32Attr:$n", more=f"let builders = [OpBuilder<(ins), [{{ {body} }}]>];")


def attribute(parameter, format="`<` struct(params) `>`"):
    return f"""def K_A : AttrDef<K, "A"> {{
      let mnemonic = "a"; let parameters = (ins {parameter}:$a); let assemblyFormat = "{format}";
    }}"""


REGIONS = "let regions = (region VariadicRegion<AnyRegion>:$r);"
NARROW = 'def Narrow : Type<AnyInteger.predicate>, BuildableType<"$_builder.getI32Type()">;'
TWO = "OptionalAttr<I32Attr>:$a, OptionalAttr<I32Attr>:$b"
ABC = ("A", 0, "a"), ("B", 1, "b"), ("C", 2, "c")
WRAPPER = 'def W : EnumAttr<K, E, "w">;\n'
MIXED = "Variadic<Index>:$sizes, DenseI64ArrayAttr:$static_sizes"
IN_CPP = {"arguments": "I32:$a, I32:$b", "format": "", "more": "let hasCustomAssemblyFormat = 1;"}
COMPARISON = 'if (getLhs().getType() != getRhs().getType()) return emitOpError("no; never");'


# A rule, a definition that breaks it, one that does not, and words of the finding.
def hop(group):
    return f"""def K_Hop : AttrDef<K, "Hop"> {{
      let mnemonic = "hop";
      let parameters = (ins "::mlir::Type":$kind, OptionalParameter<"::mlir::FlatSymbolRefAttr">:$pier);
      let assemblyFormat = "`<` {group} `:` $kind `>`";
    }}"""  # noqa: E501


CASES = [
    (
        "default-invalid",
        op('DefaultValuedAttr<ConfinedAttr<I32Attr, [IntMinValue<1>]>, "0">:$n'),
        op('DefaultValuedAttr<ConfinedAttr<I32Attr, [IntMinValue<1>]>, "1">:$n'),
        "breaks its constraint",
    ),
    (
        "default-invalid",
        op('DefaultValuedProp<I32Prop, "1.5">:$n'),
        op('DefaultValuedProp<I32Prop, "15">:$n'),
        "is no int32_t",
    ),
    (
        "default-invalid",
        enum(*ABC) + WRAPPER + op('DefaultValuedAttr<W, "::k::E::D">:$n'),
        enum(*ABC) + WRAPPER + op('DefaultValuedAttr<W, "::k::E::C">:$n'),
        "is no case of E",
    ),
    (
        "default-invalid",
        attribute('DefaultValuedParameter<"int", "0.5">'),
        attribute('DefaultValuedParameter<"float", "0.5">'),
        "is no int",
    ),
    (
        "format-takes-location",
        op("OptionalAttr<AnyAttr>:$a", "attr-dict ($a^)?", traits="Terminator"),
        op("OptionalAttr<AnyAttr>:$a", "attr-dict (`a` $a^)?", traits="Terminator"),
        'k.x loc("case")',
    ),
    (
        "format-loses-block",
        op("", "`in` $r attr-dict-with-keyword `end`", traits="NoTerminator", more=REGIONS),
        op("", "`in` $r attr-dict-with-keyword `end`", more=REGIONS),
        "an empty block would be lost",
    ),
    (
        "format-drops-data",
        NARROW + op("Narrow:$a", "$a attr-dict"),
        NARROW + op("Narrow:$a", "$a attr-dict `:` type($a)"),
        "the type of 'a' is not written",
    ),
    (
        "format-unreadable",
        attribute('"std::string"', "`<` $a `>`"),
        attribute('StringRefParameter<"">', "`<` $a `>`"),
        "printed without quotes",
    ),
    ("format-unreadable", attribute('"uint8_t"'), attribute('"uint16_t"'), "as a character"),
    ("format-invalid", op("I32:$a", "attr-dict"), op("I32:$a", "$a attr-dict"), "'a'"),
    (
        "format-swallows-next-op",
        op("Optional<I32>:$a", "($a^)? attr-dict"),
        op("Optional<I32>:$a", "(`a` $a^)? attr-dict"),
        "`k.x` does not parse back",
    ),
    (
        "format-takes-attr-dict",
        op("OptionalAttr<AnyAttr>:$a", "($a^)? attr-dict `end`"),
        op("OptionalAttr<AnyAttr>:$a", "($a^)? attr-dict-with-keyword `end`"),
        "{tag = 1 : i32}",
    ),
    (
        "format-ambiguous-start",
        op(TWO, "(`,` $a^)? (`,` $b^)? attr-dict"),
        op(TWO, "(`a` $a^)? (`b` $b^)? attr-dict"),
        "reads back as a different op",
    ),
    (
        "format-greedy-list",
        op("Variadic<I32>:$a, I32:$b", "$a `,` $b attr-dict"),
        op("Variadic<I32>:$a, I32:$b", "`[` $a `]` `,` $b attr-dict"),
        "k.x %arg0, %arg1",
    ),
    (
        "format-dangling-separator",
        op("Variadic<AnyType>:$a", "`(` $a `)` attr-dict `:` type($a)"),
        op("Variadic<AnyType>:$a", "`(` $a `)` attr-dict (`:` type($a)^)?"),
        "`k.x() :`",
    ),
    (
        "format-needs-value",
        op("OptionalAttr<I32Attr>:$a", "`[` $a `]` attr-dict"),
        op("OptionalAttr<I32Attr>:$a", "(`[` $a^ `]`)? attr-dict"),
        "'a' is printed even when absent",
    ),
    (
        "format-drops-data",
        op(TWO, "(`a` $a^ (`b` $b^)?)? attr-dict"),
        op(TWO, "(`a` $a^)? attr-dict"),
        "an op with 'b' prints as `k.x`",
    ),
    ("format-drops-data", op("I64Prop:$a", "attr-dict"), op("I64Prop:$a", "$a attr-dict"), "'a'"),
    (
        "format-unreadable",
        enum(*ABC) + WRAPPER + op("OptionalAttr<W>:$a", "`(` ($a^)? `)` attr-dict"),
        enum(*ABC) + WRAPPER + op("OptionalAttr<W>:$a", "`(` (qualified($a)^)? `)` attr-dict"),
        "without its mnemonic",
    ),
    (
        "format-enum-spelling",
        enum(("A", 0, "2d")) + WRAPPER,
        enum(("A", 0, "d2")) + WRAPPER,
        "`#k<w 2d>`",
    ),
    (
        "format-enum-spelling",
        enum(("A", 0, "a"), ("B", 1, "a")) + op("E:$e", "$e attr-dict"),
        enum(("A", 0, "a"), ("B", 1, "2d")) + op("E:$e", "$e attr-dict"),
        "'B'",
    ),
    ("example-invalid", example("k.x(%n) : i32"), example("k.x %n : i32"), "expected SSA operand"),
    ("example-invalid", example("k.x %n : i32, i32"), example("k.x %n : ..."), "unexpected ','"),
    ("example-invalid", example("k.x %n"), example("k.x %n", "text"), "expected ':'"),
    ("example-invalid", example("k.y %n : i32"), example("other.y %n"), "did you mean 'k.x'"),
    (
        "example-invalid",
        example("#a = [1]\nscf.if %c {\n  k.x %n {a = #a} i32 // why\n}"),
        example("scf.if %c {\n  ...\n  k.x %n {a = #undefined}\n    : i32 // why\n}"),
        "expected ':'",
    ),
    (
        "example-invalid",
        example("k.x 4", format="$count attr-dict"),
        example("k.x 4", format="custom<Unknown>($count) attr-dict"),
        "expected SSA operand",
    ),
    (
        "description-unknown-name",
        described("Repeats $cuont times."),
        described("Repeats $count times, for $5."),
        "did you mean `count`",
    ),
    (
        "description-unknown-name",
        described("The `counter` operand."),
        described("It sets `counter`."),
        "`counter`",
    ),
    ("missing-summary", op(), op(more='let summary = "x";'), "no summary"),
    ("missing-description", op(), described("Text."), "no description"),
    ("missing-example", described("Text."), example("k.x %n : i32"), "no example"),
    ("enum-duplicate-value", enum(*ABC, ("D", 2, "d")), enum(*ABC), "C and D"),
    ("enum-duplicate-spelling", enum(*ABC, ("D", 3, "a")), enum(*ABC), "A and D"),
    ("enum-unlisted-case", enum(*ABC) + 'def Z : I32EnumAttrCase<"Z", 9>;', enum(*ABC), "Z"),
    ("enum-case-order", enum(*ABC[::-1]), enum(*ABC), "C = 2 before B = 1"),
    (
        "enum-near-copy",
        enum(*ABC) + enum(*ABC, ("D", 3, "d"), name="F"),
        enum(*ABC) + enum(*ABC[:2], ("D", 3, "d"), name="F"),
        "F shares 3 of 4 spellings with E",
    ),
    (
        "design-optional-operand",
        op("I32:$a") + op("I32:$a, I1:$mask", name="x.masked"),
        op("I32:$a") + op("I32:$a, I1:$mask", name="y"),
        "'k.x' plus the operand 'mask'",
    ),
    (
        "design-mixed-list",
        op(MIXED),
        op(MIXED, more='let extraClassDeclaration = "SmallVector<OpFoldResult> getMixed();";'),
        "'sizes' and 'static_sizes'",
    ),
    (
        "design-attribute-by-name",
        builder('$_state.addAttribute("n", n);'),
        builder('$_state.addAttribute("k.tag", n);'),
        "'n'",
    ),
    (
        "design-no-properties",
        'def L : Dialect { let name = "l"; let usePropertiesForAttributes = 0; }',
        'def L : Dialect { let name = "l"; }',
        "usePropertiesForAttributes",
    ),
    (
        "design-pure-with-effects",
        op('Arg<AnyMemRef, "", [MemWrite]>:$m', traits="Pure"),
        op('Arg<AnyMemRef, "", [MemWrite]>:$m', traits="AlwaysSpeculatable"),
        "Write on 'm'",
    ),
    (
        "design-declarative-format",
        example("k.x %a, %b : i32", **IN_CPP),
        example("k.x %a, %b : i32\nk.x [%a] %b", **IN_CPP),
        "$a `,` $b attr-dict `:` type($b)",
    ),
    (
        "design-declarative-verifier",
        verified(COMPARISON),
        verified(COMPARISON + "if (isOdd()) return failure();"),
        'AllTypesMatch<["lhs", "rhs"]>',
    ),
    ("format-absent-parameter", hop("($pier^)?"), hop("(`at` $pier^)?"), "'pier'"),
    ("python-name-clash", op("I32:$fooBar, I32:$foo_bar"), op("I32:$in, I32:$out"), "`foo_bar`"),
    ("python-name-clash", op(name="a.b") + op(name="a_b"), op(name="a") + op(name="b"), "`a_b`"),
    ("python-name-clash", enum(("mro", 0, "a")), enum(("None", 0, "a")), "E.mro"),
    ("python-dropped", op("I64Prop:$a"), op("I64Attr:$a"), "property 'a'"),
    ("python-dropped", enum(*ABC, summary='\\"e\\"'), enum(*ABC, summary="e's"), "summary"),
]


@pytest.mark.parametrize(("rule", "faulty", "sound", "words"), CASES, ids=[c[0] for c in CASES])
def test_rule(report, write, rule, faulty, sound, words):
    (finding,) = report("lint", write(faulty, "faulty.td"), "--select", rule)["findings"]
    assert (finding["rule"], finding["severity"]) == (rule, RULES[rule].severity)
    assert words in finding["message"] + finding["fix"]
    group = rule if rule.startswith(("missing", "enum")) else RULES[rule].group
    assert report("lint", write(sound, "sound.td"), "--select", group)["findings"] == []


def test_every_rule_has_a_case():
    others = {*meaning.OTHERS, "pattern-invalid"}  # That is in tests/rewrite/test_faults.py.
    assert {case[0] for case in [*CASES, *meaning.CASES]} | others == set(RULES)


def test_a_cpp_verifier_makes_a_doubtful_finding_a_warning(report, write):
    text = op(TWO, "(`a` $a^ (`b` $b^)?)? attr-dict", more="let hasVerifier = 1;")
    (finding,) = report("lint", write(text), "--select", "format")["findings"]
    assert finding["severity"] == "warning"


def test_an_optional_default_that_breaks_its_constraint_is_a_warning(report, write):
    text = op('DefaultValuedOptionalAttr<ConfinedAttr<I32Attr, [IntPositive]>, "0">:$n')
    (finding,) = report("lint", write(text), "--select", "default")["findings"]
    assert finding["severity"] == "warning"


def test_a_rejected_format_does_not_hide_the_other_ops(run, report, write):
    path = write(op(format="$none", name="a") + op("Optional<I32>:$a", "($a^)? attr-dict"))
    findings = report("lint", path, "--select", "format")["findings"]
    assert [(each["op"], each["rule"]) for each in findings] == [
        ("k.a", "format-invalid"),
        ("k.x", "format-swallows-next-op"),
    ]
    assert "in the format of 'k.a'" in run("generate", path, "-o", "gen").stderr


def test_an_op_of_the_dialects_own_types_gets_a_witness(report, write):
    tile = 'let mnemonic = "tile"; let parameters = (ins "int":$n, "Type":$t);'
    text = f'def T : TypeDef<K, "Tile"> {{ {tile} let assemblyFormat = "`<` struct(params) `>`"; }}'
    text += op("T:$t, Optional<I32>:$a", "$t `:` type($t) ($a^)? attr-dict")
    (finding,) = report("lint", write(text), "--select", "format")["findings"]
    assert "!k.tile<n = 1, t = f32>" in finding["example"]
