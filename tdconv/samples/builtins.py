"""Builtin types and attributes to draw from, the simplest first, and types near a given one."""

from __future__ import annotations

import re
from functools import cache

from tdconv.behaviours import KEYWORD_TYPES
from tdconv.samples.case import dense_array

_COMMON = ("i32", "f32", "i64", "f16", "i1", "i8", "i16", "bf16", "f64", "index")
_RARE = (
    *("si32", "ui32", "ui8", "i4", "i128", "tf32", "f8E4M3FN", "f8E5M2", "f8E4M3FNUZ"),
    *("f8E5M2FNUZ", "f8E8M0FNU", "f6E2M3FN", "f6E3M2FN", "f4E2M1FN", "f8E5M3FNU"),
)
_NUMBERS = (1, 0, 2, 3, 4, 8, 16, 32, 64, 128, 256, -1)
_LISTS = [[1], [], [0], [1, 1], [0, 1], [0, 0], [1, 1, 1], [0, 0, 0, 0], [4], [4, 4], [16, 8, 16]]
_LONG_LISTS = ([1, 0], [0, 1, 2], [1, 1, 1, 1], [0] * 6, [1] * 6, [2, 2], [-1, 7])
_SHAPED = re.compile(r"(vector|tensor|memref)<((?:(?:\d+|[?*]|\[\d+\])x)*)(\w+(?:<\w+>)?)(,.*)?>")


@cache
def types(mlir_version: int) -> tuple[str, ...]:
    lacking = {keyword for keyword, has_it in KEYWORD_TYPES.items() if mlir_version not in has_it}
    scalars = [scalar for scalar in (*_COMMON, *_RARE) if scalar not in lacking]
    found = [*scalars, "complex<f32>", "complex<f64>", "() -> ()", "tuple<i32>", "none"]
    found += [f"vector<{n}x{e}>" for n in (4, 2, 8, 16, 32, 1, 3, 6, 12, 64) for e in scalars]
    scalable = [f"[{n}]x" for n in (4, 16, 8, 2, 1)] + [f"[{n}]x[{n}]x" for n in (4, 16, 8, 2)]
    shapes = ("4x4x", "2x2x", "4x2x", "16x16x", "", "4x4x4x", *scalable)
    found += [f"vector<{shape}{element}>" for shape in shapes for element in _COMMON]
    shapes = (*("4x" * rank for rank in (1, 2, 0, 3, 4, 5, 6)), "1x", "?x", "?x?x", "*x", "1x1x")
    for kind in ("tensor", "memref"):
        found += [f"{kind}<{shape}{element}>" for shape in shapes for element in _COMMON]
    found += [f"memref<{s}{e}, {n}>" for s in ("4x", "32x32x") for e in _COMMON[:4] for n in (3, 1)]
    found += sorted({"token"} - lacking)
    return (*found, "tensor<4xcomplex<f32>>", "memref<4xf32, strided<[?], offset: ?>>")


@cache
def attributes() -> tuple[str, ...]:
    kinds = ("i32", "i64", "index", "i16", "si32", "si64", "ui32", "ui64", "i8", "ui8", "ui16")
    found = [
        f"{number} : {kind}"
        for number in _NUMBERS
        for kind in kinds
        if (number >= 0 or kind[0] != "u") and (number < 128 or kind[-1] != "8")
    ]
    found += ["true", "false", "1 : i4", "0 : i4", "1 : i2", '"symbol"', '"private"', '""']
    found += ['"a \\22b\\22\\0A"', "@symbol", "@outer::@symbol", "{}", "{key = 1 : i32}", "unit"]
    found += [
        f"{number} : {kind}" for number in (1.5, 0.0, -0.25) for kind in ("f32", "f64", "f16")
    ]
    for numbers in (*_LISTS, *_LONG_LISTS):
        found += [dense_array(kind, numbers) for kind in ("i64", "i32", "i16", "i8")]
        found.append(f"[{', '.join(map(str, numbers))}]")
        shaped = ["tensor<{}xi64>", "tensor<{}xindex>", "vector<{}xi32>", "tensor<{}xi32>"]
        found += [f"dense<{numbers}> : {each.format(len(numbers))}" for each in shaped if numbers]
    found += ["array<i1: false>", "array<i1>", "array<i1: true, false>", "array<f32: 1.5>"]
    found += ["dense<1.5> : tensor<4xf32>", "dense<1> : tensor<4x4xi32>", "array<f64: 1.5>"]
    found += ["affine_map<(d0) -> (d0)>", "affine_map<() -> (0)>", "affine_map<() -> ()>"]
    return (*found, "affine_map<(d0, d1) -> (d0, d1)>", "affine_set<(d0) : (d0 >= 0)>")


def element_of(type: str) -> str:
    match = _SHAPED.fullmatch(type) or re.fullmatch(r"(complex)(<)(\w+)>", type)
    return match[3] if match else type


def rank_of(type: str) -> int | None:
    match = _SHAPED.fullmatch(type)
    return match[2].count("x") if match and "*" not in match[2] else None


def with_rank(type: str, rank: int) -> str:
    match = _SHAPED.fullmatch(type)
    return f"{match[1]}<{'4x' * rank}{match[3]}{match[4] or ''}>" if match else type


def with_element(type: str, element: str) -> str:
    match = _SHAPED.fullmatch(type)
    return f"{match[1]}<{match[2]}{element}{match[4] or ''}>" if match else element


@cache
def neighbours(type: str) -> tuple[str, ...]:
    """Types that differ from `type` in one thing: its element, a size, its rank or its space."""
    element = element_of(type)
    others = ("f16", "i32") if element == "f32" else ("i16", "f32")
    found = [with_element(type, other) for other in others]
    if match := _SHAPED.fullmatch(type):
        kind, shape, rest = match[1], match[2], match[4] or ""
        doubled = re.sub(r"\d+", lambda size: str(2 * int(size[0])), shape, count=1)
        shapes = [doubled, shape.partition("x")[2], *([] if "*" in shape else [f"2x{shape}"])]
        found += [f"{kind}<{each}{element}{rest}>" for each in shapes]
        if kind == "memref":
            found.append(f"memref<{shape}{element}{'' if rest else ', 3'}>")
    elif type.startswith("!llvm.ptr"):
        found += ["!llvm.ptr", "!llvm.ptr<1>", "!llvm.ptr<3>"]
    else:
        found.append(re.sub(r"(?<=[< ])\d+", lambda size: str(2 * int(size[0])), type, count=1))
    return tuple(each for each in dict.fromkeys(found) if each != type)


@cache
def relatives(type: str) -> tuple[str, ...]:
    """Types that a rule might derive from `type`: itself, its element, its shape and so on."""
    element = element_of(type)
    found = [type, element, *(with_element(type, other) for other in _COMMON)]
    if match := _SHAPED.fullmatch(type):
        found += [f"{kind}<{match[2]}{element}>" for kind in ("vector", "tensor", "memref")]
        found += [f"{match[1]}<{match[2].partition('x')[2]}{element}>"]
    if element.isalnum():
        found += [f"{kind}<4x{element}>" for kind in ("vector", "tensor", "memref")]
        found += [f"complex<{element}>"] if element[0] == "f" else []
    return tuple(dict.fromkeys(found))
