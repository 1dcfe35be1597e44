"""Whatever the format, an op comes back from its own text: the guards miss no hazard."""

import random

import pytest

from tdconv import TdconvError, ir
from tests.support.definitions import kiln_model, load_kiln

ENUMS = """
def Pace : I32EnumAttr<"Pace", "", [I32EnumAttrCase<"a", 0>, I32EnumAttrCase<"odd", 1, "b-c">,
                                    I32EnumAttrCase<"wide", 2, "i32">]> {
  let cppNamespace = "::kiln";
}
def Tone : I32BitEnumAttr<"Tone", "", [I32BitEnumAttrCaseNone<"none">,
                                       I32BitEnumAttrCaseBit<"x", 0>,
                                       I32BitEnumAttrCaseBit<"y", 1>]> {
  let cppNamespace = "::kiln";  let genSpecializedAttr = 0;  let separator = ", ";
}
def BareTone : EnumAttr<Kiln, Tone, "bare">;
def BoxedTone : EnumAttr<Kiln, Tone, "boxed"> {
  let cppClassName = "BoxedToneAttr";  let assemblyFormat = "`<` $value `>`";
}
"""
# For each kind of argument, the Python values to try; for an operand, how many values.
OPERANDS = {"{}": [1], "Optional<{}>": [0, 1], "Variadic<{}>": [0, 1, 2]}
INHERENT = {
    "I32Attr": [0, -3],
    "OptionalAttr<I32Attr>": [None, 7],
    "OptionalAttr<StrAttr>": [None, "a"],
    "OptionalAttr<AnyAttr>": [None, "a", 1, ir.i32, {"k": 1}, [1]],
    "OptionalAttr<TypeAttr>": [None, ir.i32, ir.FunctionType.get([], [])],
    "OptionalAttr<FlatSymbolRefAttr>": [None, "f"],
    "OptionalAttr<DenseI64ArrayAttr>": [None, [], [1]],
    'DefaultValuedAttr<BoolAttr, "true">': [None, False],
    "UnitAttr": [False, True],
    "OptionalAttr<Pace>": [None, 0, 1, 2],
    "OptionalAttr<BoxedTone>": [None, 0, 3],
    "BareTone": [0, 1, 3],
    "I64Prop": [0, -1],
    "UnitProp": [False, True],
    "OptionalProp<I64Prop>": [None, 4],
}
LITERALS = ["`,`", "`,`", "`a`", "`k`", "`(`", "`[`", "`:`", "`->`", "`<`", "`i32`", "`=`"]


def random_op(rng, name):
    arguments, pieces, choices = [], [], {}
    for index in range(rng.randint(1, 4)):
        field = f"f{index}"
        if rng.random() < 0.5:
            shape, type = rng.choice(list(OPERANDS)), rng.choice(["I32", "AnyType"])
            arguments.append(f"{shape.format(type)}:${field}")
            choices[field] = (shape, OPERANDS[shape])
            mentions = [f"${field}"] + [f"type(${field})"] * (type == "AnyType")
        else:
            kind = rng.choice(list(INHERENT))
            arguments.append(f"{kind}:${field}")
            choices[field] = (None, INHERENT[kind])
            mentions = [f"${field}"] * (rng.random() < 0.9)
        for mention in mentions:
            before, after = (rng.choice(["", *LITERALS]) * (rng.random() < p) for p in (0.6, 0.3))
            style = rng.random()
            if style < 0.4:
                otherwise = f" : ({rng.choice(LITERALS)})" * (rng.random() < 0.2)
                inside = pieces.pop() if pieces and rng.random() < 0.2 else ""
                pieces.append(f"({before} {mention}^ {after} {inside}){otherwise}?")
            elif style < 0.5:
                pieces.append(f"oilist(`c{index}` {mention})")
            else:
                pieces.append(f"{before} {mention} {after}")
    dictionaries = ["attr-dict", "attr-dict-with-keyword", "prop-dict attr-dict"]
    pieces.insert(rng.randint(0, len(pieces)), rng.choice(dictionaries))
    traits = "AttrSizedOperandSegments" * any(shape for shape, _ in choices.values())
    definition = f"""def Kiln_{name}Op : Kiln_Op<"{name}", [{traits}]> {{
      let arguments = (ins {", ".join(arguments)});
      let assemblyFormat = [{{ {" ".join(pieces)} }}];
    }}\n"""
    return definition, choices


def build(rng, gen, name, choices, value):
    arguments = {}
    for field, (shape, options) in choices.items():
        chosen = rng.choice(options)
        if shape:
            chosen = [value] * chosen if "Variadic" in shape else value if chosen else None
        arguments[field] = chosen
    op = getattr(gen.kiln, name)(**arguments)
    if rng.random() < 0.3:
        op.attributes["tag"] = ir.UnitAttr.get()


def comes_back(gen, function, text):
    try:
        (parsed,) = gen.parse(text, allow_unregistered_dialects=True).body
    except TdconvError:
        return False
    return parsed.detach_from_parent().get_asm(generic=True) == function.get_asm(generic=True)


@pytest.mark.parametrize("seed", [0, 3, 4])
def test_ops_with_random_formats_round_trip(tmp_path, seed):
    rng = random.Random(seed)
    candidates = {f"o{index}": random_op(rng, f"o{index}") for index in range(300)}
    model = kiln_model(tmp_path, ENUMS + "".join(text for text, _ in candidates.values()))
    valid = [op.name.removeprefix("kiln.") for op in model.ops if not op.format.errors]
    assert len(valid) > 100
    gen = load_kiln(tmp_path, ENUMS + "".join(candidates[name][0] for name in valid))
    custom, total, failures = 0, 0, {}
    for name in valid:
        for _ in range(8):
            function = gen.func.FuncOp.create("f", [ir.i32])
            with ir.InsertionPoint(function.entry_block):
                build(rng, gen, name, candidates[name][1], function.arguments[0])
                follower = rng.choice([[], [ir.i32], None])
                if follower is not None:
                    ir.UnregisteredOp("x.y", ir.OperationState((), follower), dialects=gen.DIALECTS)
                gen.func.return_()
            function.verify()
            text, total = str(function), total + 1
            custom += '"kiln.' not in text
            if not comes_back(gen, function, text):
                failures[name] = candidates[name][0] + text
    assert not failures, "\n".join(failures.values())
    assert custom > total / 2, "the guards should leave most ops in custom form"
