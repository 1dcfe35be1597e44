"""Runs on the real bindings: makes the builder calls of a JSON file, and prints what they give."""

import importlib
import json
import sys

from mlir import ir


def value(spec, module, block):
    kind, *rest = spec
    if kind == "list":
        return [value(item, module, block) for item in rest]
    if kind == "operand":
        source = ir.Operation.create("builtin.unrealized_conversion_cast", [ir.Type.parse(rest[0])])
        return source.opview if rest[1] else source.result
    if kind == "case":
        return getattr(module, rest[0])(rest[1])
    makers = {"type": ir.Type.parse, "attribute": ir.Attribute.parse, "block": lambda _: block}
    return makers.get(kind, lambda plain: plain)(rest[0])


def show(thing):
    if isinstance(thing, ir.Value):
        results = list(thing.owner.results)
        return f"{type(thing).__name__} {results.index(thing)} of {len(results)}: {thing.type}"
    if isinstance(thing, ir.OpView | ir.Operation | ir.Region):
        return type(thing).__name__
    if isinstance(thing, list | ir.OpOperandList | ir.OpResultList | ir.RegionSequence):
        return [type(thing).__name__, *map(show, thing)]
    return str(thing)


def read(view, name):
    try:
        return show(getattr(view, name))
    except KeyError:
        return "absent"


def make(call):
    module = importlib.import_module(f"mlir.dialects.{call['module']}")
    if not isinstance(getattr(module, call["class"]), type):
        return {"error": "the builder has replaced its class"}
    enums = importlib.import_module(f"mlir.dialects.{call['dialect']}")
    container = ir.Module.create()
    with ir.InsertionPoint(container.body):
        positional = [value(spec, enums, container.body) for spec in call["positional"]]
        keywords = {n: value(spec, enums, container.body) for n, spec in call["keywords"].items()}
        try:
            returned = getattr(module, call["function"])(*positional, **keywords)
        except (ValueError, TypeError, RuntimeError, ir.MLIRError) as error:
            return {"error": type(error).__name__, "message": str(error)}
    view = container.body.operations[len(container.body.operations) - 1]
    return {
        "ir": container.operation.get_asm(print_generic_op_form=True, assume_verified=True),
        "returned": show(returned),
        "accessors": {name: read(view, name) for name in call["accessors"]},
    }


if __name__ == "__main__":
    with open(sys.argv[1]) as file:
        calls = json.load(file)
    for each in calls:
        importlib.import_module(f"mlir.dialects.{each['dialect']}")
    with ir.Context(), ir.Location.unknown():
        print(json.dumps([make(each) for each in calls]))
