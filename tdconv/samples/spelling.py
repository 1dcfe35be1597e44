"""Text for a dialect's attributes and types, written from their formats in the model."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping

from tdconv.ods import model
from tdconv.ods.format.structs import struct_items
from tdconv.ods.model import formats as f

_BARE = re.compile(r"[A-Za-z_][\w$.]*")
# Values to try for a parameter, by the first pattern that its C++ type matches.
_BY_CPP_TYPE = (
    (r"\bbool\b|BoolAttr", ["true", "false"]),
    (r"\b(unsigned|u?int\w*|size_t|long|short|APInt)\b", ["1", "16", "8", "0", "32", "3"]),
    (r"\b(float|double|APFloat)\b", ["1.5"]),
    (r"IntegerAttr", ["1 : i32", "3 : i64"]),
    (r"FloatAttr", ["1.5 : f32"]),
    (r"String(Ref|Attr)|std::string", ['"text"', '"a \\22b\\22"']),
    (r"SymbolRefAttr", ["@symbol"]),
    (r"DenseI\d+ArrayAttr|ArrayAttr", ["[1, 1]", "[]"]),
    (r"DictionaryAttr", ["{key = 1}"]),
    (r"DistinctAttr", ["distinct[0]<>"]),
    (r"AffineMap", ["affine_map<(d0) -> (d0)>"]),
    (r"MemRefType", ["memref<32x32xf32, 3>", "memref<64x64xf16, 3>"]),
    (r"VectorType", ["vector<64x128xf32>", "vector<4xf32>"]),
    (r"ShapedType|TensorType", ["tensor<4xf32>"]),
    (r"FunctionType", ["(i32) -> f32"]),
    (r"Type(Attr)?\b", ["f32", "i32", "f16", "i64"]),
    (r"Attr(ibute)?\b", ["3 : i64", '"text"']),
)
_DEPTH = 3


def enum_spellings(enum: model.Enum) -> list[str]:
    """Every case, and for a bit enum two bits together."""
    words = [case.spelling for case in enum.cases]
    words = [word if _BARE.fullmatch(word) else f'"{word}"' for word in words]
    bits = [
        word for word, case in zip(words, enum.cases, strict=True) if case.value.bit_count() == 1
    ]
    if enum.is_bit_enum and len(bits) > 1:
        joined = enum.separator.join([bits[0], bits[-1]])
        words += [joined, f'"{joined}"']
    return words


def enum_numbers(enum: model.Enum) -> list[int]:
    numbers = [case.value for case in enum.cases]
    bits = [number for number in numbers if number.bit_count() == 1]
    both = [bits[0] | bits[-1], 0] if enum.is_bit_enum and bits else []
    return list(dict.fromkeys([*numbers, *both]))


class Speller:
    """Writes instances of one dialect's definitions. The judge decides which of them are valid."""

    def __init__(self, dialect: model.Dialect, mlir_major: int) -> None:
        self._dialect = dialect
        self._mlir_major = mlir_major
        self._wrapped = {each.cpp_name: dialect.enum(each.enum) for each in dialect.attributes}
        self._definitions = {d.class_name: d for d in (*dialect.attributes, *dialect.types)}
        self._enums = {enum.name: enum for enum in dialect.enums}

    def instances(self, definition: model.Definition, depth: int = _DEPTH) -> list[str]:
        sigil = "!" if definition.defines == "type" else "#"
        name, mnemonic = self._dialect.name, definition.mnemonic
        if not mnemonic:
            return []
        has_self_type = any(parameter.is_self_type for parameter in definition.parameters)
        texts = [f"{sigil}{name}<{mnemonic} {body}>" for body in self._bodies(definition, depth)]
        return [f"{text} : i32" for text in texts] + texts if has_self_type else texts

    def _bodies(self, definition: model.Definition, depth: int) -> list[str]:
        bodies = []
        for chosen in self._choices(definition, depth):
            if definition.format:
                words = _spell(definition.format.elements, chosen)
            else:  # C++ syntax is most often the parameters in angle brackets.
                words = iter([f"<{', '.join(chosen.values())}>"] if chosen else [])
            bodies.append(" ".join(words).replace("< ", "<").replace(" >", ">"))
        return list(dict.fromkeys(bodies))

    def _choices(self, definition: model.Definition, depth: int) -> list[dict[str, str]]:
        """The required parameters alone, then each other value in turn, then all together."""
        parameters = [p for p in definition.parameters if not p.is_self_type]
        options = {p.name: self.options(p, depth) for p in parameters}
        for item in struct_items(definition, self._mlir_major, self._wrapped.get):
            name = item.parameter.name
            if item.is_bare_enum and (enum := self._wrapped.get(item.parameter.cpp_type)):
                options[name] = enum_spellings(enum)
            if item.in_brackets:
                options[name] = [f"[{text}]" for text in options[name]]
        least = {
            p.name: options[p.name][0] for p in parameters if options[p.name] and not p.optional
        }
        most = {name: values[0] for name, values in options.items() if values}
        varied = [least | {name: value} for name, values in options.items() for value in values]
        staggered = {name: values[i % len(values)] for i, (name, values) in _filled(options)}
        ordered = [least, *varied, most, staggered]
        return [{name: each[name] for name in options if name in each} for each in ordered]

    def options(self, parameter: model.Parameter, depth: int = _DEPTH) -> list[str]:
        """Texts to try for one parameter."""
        names = re.findall(r"\w+", parameter.cpp_type)
        enum = self._dialect.enum(parameter.enum) or self._enums.get(names[-1])
        nested = self._definitions.get(names[-1])
        if enum:
            options = enum_spellings(enum)
        elif nested:
            options = self.instances(nested, depth - 1)[:2] if depth else []
        else:
            cpp = parameter.cpp_type
            options = next((v for pattern, v in _BY_CPP_TYPE if re.search(pattern, cpp)), [])
        if options and {"ArrayRef", "SmallVector"}.intersection(names):
            return [options[0], ", ".join(options[:3])]
        return options


def _filled(options: Mapping[str, list[str]]) -> Iterable[tuple[int, tuple[str, list[str]]]]:
    return enumerate((name, values) for name, values in options.items() if values)


def _names(elements: Iterable[f.Element], chosen: Mapping[str, str]) -> list[str]:
    """The chosen parameters that `elements` bind."""
    found: list[str] = []
    for element in f.walk(elements):
        if isinstance(element, f.Everything):
            found += chosen
        elif isinstance(element, f.Variable) and element.name in chosen:
            found.append(element.name)
    return found


def _spell(elements: Iterable[f.Element], chosen: Mapping[str, str]) -> Iterator[str]:
    for element in elements:
        match element:
            case f.Literal():
                yield element.text
            case f.Struct():
                yield ", ".join(f"{name} = {chosen[name]}" for name in _names([element], chosen))
            case f.OptionalGroup():
                taken = bool(_names([element.anchor_element], chosen)) != element.inverted
                yield from _spell(element.then if taken else element.otherwise, chosen)
            case _:
                yield ", ".join(chosen[name] for name in _names([element], chosen))
