"""What a generated module offers, read from its text without importing it."""

import ast


def _signature(function):
    arguments = function.args
    assert not (arguments.vararg or arguments.kwarg or arguments.posonlyargs or arguments.defaults)
    keywords = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    return [a.arg for a in arguments.args], [(a.arg, ast.unparse(d)) for a, d in keywords]


def _role(function):
    """`setter`, `deleter`, `property` or nothing."""
    decorator = "".join(map(ast.unparse, function.decorator_list))
    return next((role for role in ("setter", "deleter", "property") if role in decorator), "")


def _members(class_):
    for member in class_.body:
        if isinstance(member, ast.Assign):
            yield member.targets[0].id, ast.unparse(member.value)
        # A flag enum inherits these in our modules.
        elif isinstance(member, ast.FunctionDef) and member.name not in ("__iter__", "__len__"):
            yield f"{member.name} {_role(member)}".strip(), _signature(member)


def surface(text):
    """Public names, each with its signature or value; `@name` gives a builder's function."""
    found = {}
    for node in ast.parse(text).body:
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_ods"):
            bases = ast.unparse(node.bases[0]).replace("_ods_Flags", "IntFlag")
            found[node.name] = bases
            found |= {f"{node.name}.{name}": value for name, value in _members(node)}
        elif isinstance(node, ast.FunctionDef):
            decorator = next(iter(node.decorator_list), None)
            if isinstance(decorator, ast.Call):
                found[f"@{decorator.args[-1].value}"] = node.name
            elif not node.name.startswith("_ods"):
                # Before MLIR 21, a builder named like its class replaces it and calls itself.
                is_class = f"{node.name}.OPERATION_NAME" in found
                found[node.name + "_" * is_class] = _signature(node)
    return found


def missing_from(ours, theirs):
    """What `theirs` has and `ours` lacks or has otherwise."""
    absent = object()
    return {
        name: (value, ours.get(name, "missing"))
        for name, value in theirs.items()
        if ours.get(name, absent) != value
    }
