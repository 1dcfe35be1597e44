"""Random edits, made both to the IR and to a plain list of lines that mlir-opt then judges."""

import copy
import pickle
import random
from dataclasses import dataclass, field, replace
from itertools import count

import pytest

from tdconv import ir
from tests.support import corpus
from tests.support.snippets import op_class

START = "func.func @f(%a: i32, %b: i32) {\nscf.execute_region {\nscf.yield\n}\nreturn\n}"
FLAGS = ("none", "nsw", "nuw")


@dataclass(eq=False)
class Line:
    """An op as text. It is inside the `scf.execute_region` or in the function itself."""

    name: str
    kind: str
    operands: list[str]
    inherent: dict[str, str]
    discardable: dict[str, str] = field(default_factory=dict)

    def __str__(self):
        entries = (self.inherent.items(), self.discardable.items())
        inherent, others = (", ".join(f"{k} = {v}" for k, v in each) for each in entries)
        return (
            f'{self.name} = "{self.kind}"({", ".join(self.operands)}) <{{{inherent}}}> {{{others}}}'
            f" : ({', '.join('i32' for _ in self.operands)}) -> i32\n"
        )


class Twins:
    def __init__(self, seed):
        self.random, self.names = random.Random(seed), (f"%v{n}" for n in count())
        self.module = corpus.parse(START)
        entry = self.module.body.operations[0].entry_block
        self.holder = entry.operations[0]
        self.blocks = entry, self.holder.regions[0].blocks[0]
        self.lines = [], []
        self.values = dict(zip(("%a", "%b"), entry.arguments, strict=True))
        self.insert_constant()

    def text(self):
        outer, inner = ("".join(map(str, lines)) for lines in self.lines)
        return START.replace("scf.e", f"{outer}scf.e").replace("scf.y", f"{inner}scf.y")

    @property
    def all_lines(self):
        return [*self.lines[0], *self.lines[1]]

    def some_op(self):
        line = self.random.choice(self.all_lines)
        return line, self.values[line.name].owner

    def some_value(self):
        """Its name, and the value or the op that stands for it. Arguments keep most IR valid."""
        name = self.random.choice([*self.values, *["%a", "%b"] * 6])
        return name, self.random.choice([self.values[name].defining_op, None]) or self.values[name]

    def place(self, line):
        """Puts the line somewhere, and gives the same place in the IR."""
        depth = self.random.randrange(2)
        index = self.random.choice([*range(len(self.lines[depth])), *[len(self.lines[depth])] * 9])
        self.lines[depth].insert(index, line)
        return ir.InsertionPoint(self.blocks[depth].operations[index])

    def remove(self, line):
        next(lines for lines in self.lines if line in lines).remove(line)

    def insert_constant(self):
        number = self.random.randrange(99)
        line = Line(next(self.names), "arith.constant", [], {"value": f"{number} : i32"})
        op = op_class(line.kind).create(ir.i32, number, ip=self.place(line))
        self.values[line.name] = op.result

    def insert_two_from_one_state(self):
        names, values = zip(self.some_value(), self.some_value(), strict=True)
        state = ir.OperationState(values, [ir.i32], attributes={"tag": ir.UnitAttr.get()})
        state.properties["overflowFlags"] = self.parse("#arith.overflow<nsw>")
        for _ in range(2):
            inherent = {"overflowFlags": "#arith.overflow<nsw>"}
            line = Line(next(self.names), "arith.addi", [*names], inherent, {"tag": "unit"})
            op = op_class(line.kind).from_state(state, ip=self.place(line))
            self.values[line.name] = op.result

    def insert_copy(self):
        old, op = self.some_op()
        line = replace(copy.deepcopy(old), name=next(self.names))
        line.operands = [line.name if each == old.name else each for each in line.operands]
        made = self.random.choice([copy.copy, copy.deepcopy, ir.Operation.clone])(op)
        self.place(line).insert(made)
        self.values[line.name] = made.result

    def parse(self, text):
        return corpus.dialects().parse_attribute(text)

    def set_inherent(self):
        line, op = self.some_op()
        name, text = "value", f"{self.random.randrange(99)} : i32"
        if line.operands:
            name, text = "overflowFlags", f"#arith.overflow<{self.random.choice(FLAGS)}>"
        line.inherent[name] = text
        self.random.choice([op.attributes, op.properties]).update({name: self.parse(text)})
        assert op.attributes[name] is op.properties[name] is self.parse(text)

    def delete_default(self):
        line, op = self.some_op()
        if line.inherent.pop("overflowFlags", None):
            del self.random.choice([op.attributes, op.properties])["overflowFlags"]

    def toggle_discardable(self):
        line, op = self.some_op()
        if line.discardable.pop("tag", None):
            del op.attributes["tag"]
        else:
            line.discardable["tag"], op.attributes["tag"] = "7", self.parse("7")

    def set_operand(self):
        (line, op), (name, value) = self.some_op(), self.some_value()
        if line.operands:
            index = self.random.choice([0, 1, -1])
            line.operands[index] = name
            op.set_operand(index, value)

    def replace_uses(self):
        (old, op), (name, value) = self.some_op(), self.some_value()
        spared = dict(self.some_op() for _ in range(self.random.randrange(3)))
        for line in (each for each in self.all_lines if each not in spared):
            line.operands = [name if each == old.name else each for each in line.operands]
        if spared:
            holder = self.random.choice([tuple, list, set, iter])
            op.result.replace_all_uses_except(value, holder(spared.values()))
        else:
            self.random.choice([op, op.result]).replace_all_uses_with(value)

    def move(self):
        line, op = self.some_op()
        self.remove(line)
        op.detach_from_parent()
        self.place(line).insert(op)

    def move_into_itself(self):
        with pytest.raises(ValueError, match="into its own region"):
            self.holder.move_before(self.blocks[1].operations[0])

    def erase(self):
        line, op = self.some_op()
        if any(line.name in each.operands for each in self.all_lines if each is not line):
            with pytest.raises(ValueError, match="still has uses"):
                op.erase()
        elif len(self.all_lines) > 1:
            op.erase()
            self.remove(line)
            del self.values[line.name]


EDITS = [
    *(Twins.insert_constant, Twins.insert_two_from_one_state, Twins.insert_copy),
    *(Twins.set_inherent, Twins.delete_default, Twins.toggle_discardable, Twins.set_operand),
    *(Twins.replace_uses, Twins.move, Twins.move_into_itself, Twins.erase),
]


def test_edits_give_what_mlir_opt_makes_of_the_same_text():
    all_twins = [*map(Twins, range(200))]
    for twins in all_twins:
        for edit in twins.random.choices(EDITS, k=25):
            edit(twins)
    expected = corpus.upstream(corpus.MARKER.join(twins.text() for twins in all_twins))
    assert 40 < sum(map(bool, expected)) < 160
    for twins, text in zip(all_twins, expected, strict=True):
        for name, value in twins.values.items():
            assert len(value.uses) == sum(line.operands.count(name) for line in twins.all_lines)
        if text:
            assert f"{twins.module}\n" == text
            assert f"{pickle.loads(pickle.dumps(twins.module))}\n" == text
        else:
            with pytest.raises(ir.VerificationError):
                twins.module.verify()


def random_branches(generator):
    """A function in which one block uses what another defines."""
    size = generator.randrange(3, 12)
    defining, using = generator.sample(range(1, size), 2)
    text = "func.func @f(%c: i1) {\n"
    for number in range(size):
        text += f"^b{number}:\n" if number else ""
        text += "%x = arith.constant 1 : i8\n" * (number == defining)
        text += "%y = arith.addi %x, %x : i8\n" * (number == using)
        one, other = min(number + 1, size - 1), generator.randrange(1, size)
        text += f"cf.cond_br %c, ^b{generator.choice([one, one, other])}, ^b{other}\n"
    return text + "}\n"


def test_dominance_and_predecessors_agree_with_mlir_opt():
    generator = random.Random(0)
    texts = [random_branches(generator) for _ in range(400)]
    expected = corpus.upstream(corpus.MARKER.join(texts))
    assert 80 < sum(map(bool, expected)) < 320
    for text, printed in zip(texts, expected, strict=True):
        module = corpus.dialects().parse(text, verify=False)
        if not printed:
            with pytest.raises(ir.VerificationError, match="does not dominate"):
                module.verify()
            continue
        assert module.verify()
        blocks = module.body.operations[0].regions[0].blocks
        comments = [line.partition("//")[2] for line in printed.split("\n") if line[2:5] == "^bb"]
        ours = [[f"^bb{blocks.index(each)}" for each in block.predecessors] for block in blocks[1:]]
        assert ours == [[w.rstrip(",") for w in each.split() if w[0] == "^"] for each in comments]


def test_indices_of_ops_and_blocks_follow_edits():
    generator, region = random.Random(0), ir.Region([ir.Block()])
    blocks, ops, block = [*region.blocks], [], region.blocks[0]
    for _ in range(1500):
        at = generator.randrange(len(ops) + 1)
        if at < len(ops) and generator.random() < 0.3:
            ops.pop(at).erase()
        else:
            ip = ir.InsertionPoint(ops[at] if at < len(ops) else block)
            ops.insert(at, op_class("func.return")(ip=ip))
        if ops:
            at = generator.randrange(-len(ops), len(ops))
            assert block.operations[at] is ops[at]
        at = generator.randrange(len(blocks))
        if at and generator.random() < 0.3:
            region.remove(blocks.pop(at))
        else:
            blocks.insert(at + 1, blocks[at].create_after())
    assert region.blocks == blocks


def test_each_operand_of_a_wide_op_can_be_replaced():
    generator, values = random.Random(0), ir.Block([ir.i32] * 30).arguments
    operands = generator.choices(values, k=100)
    op = op_class("func.return")(operands)
    for _ in range(300):
        at, new = generator.randrange(100), generator.choice(values)
        if generator.random() < 0.9:
            op.set_operand(at, new)
            operands[at] = new
        else:
            operands[at].replace_all_uses_with(new)
            operands = [new if each is operands[at] else each for each in operands]
        assert op.operands == tuple(operands)
        assert [use.operand_number for use in new.uses] == [
            number for number, each in enumerate(operands) if each is new
        ]
    assert {value for value in values if value.users} == {*operands}
