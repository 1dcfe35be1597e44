"""The checks of nvgpu's copies, matrix loads and TMA descriptors."""

from __future__ import annotations

from typing import Any

from tdconv import ir
from tdconv.custom import Faults
from tdconv.custom.common.faults import (
    count_of,
    equal,
    indexed,
    last_stride_is_one,
    one_of,
    same_elements,
)
from tdconv.custom.common.gpus import SHARED, gpu_verifier, in_space

_SWIZZLE_BYTES = {"swizzle_32b": 32, "swizzle_64b": 64, "swizzle_128b": 128}
_MOST_DIMENSIONS, _LARGEST_BOX = 5, 256


@gpu_verifier("nvgpu.device_async_copy")
def _copy(
    op: ir.Operation,
    src: Any,
    src_indices: Any,
    dst: Any,
    dst_indices: Any,
    dst_elements: int,
    bypass_l1: bool,
) -> Faults:
    yield from last_stride_is_one(src.type)
    yield from last_stride_is_one(dst.type)
    yield from in_space(dst.type, SHARED)
    yield from same_elements(src.type, dst.type)
    yield from indexed(src, src_indices)
    yield from indexed(dst, dst_indices)
    element = dst.type.element_type
    what = f"the bytes in {dst_elements} elements of {element}{' that bypass L1' * bypass_l1}"
    yield from one_of(what, element.width * dst_elements // 8, [16] if bypass_l1 else [4, 8, 16])


@gpu_verifier("nvgpu.ldmatrix")
def _ldmatrix(op: Any, src_memref: Any, transpose: bool, num_tiles: int) -> Faults:
    result = op.results[0].type
    width = result.element_type.width
    yield from in_space(src_memref.type, SHARED)
    if width > 32:
        yield f"loads elements of at most 32 bits, not '{result.element_type}'"
    if transpose:
        yield from equal("the width of elements that are transposed", width, 16)
    what = f"the shape of {num_tiles} tiles of {result.element_type}"
    yield from equal(what, result.shape, (num_tiles, 32 // width))


def _descriptor(type: Any) -> Faults:
    box = type.tensor
    yield from one_of("the descriptor's interleave", type.interleave, "none")
    yield from in_space(box, SHARED)
    if not all(1 <= size <= _LARGEST_BOX for size in box.shape):
        yield f"expects each size of the descriptor's '{box}' to be from 1 to {_LARGEST_BOX}"
    if box.rank > 1 and (wanted := _SWIZZLE_BYTES.get(str(type.swizzle))):
        what = f"the bytes in the last dimension of '{box}' with {type.swizzle!s}"
        yield from equal(what, box.element_type.width * box.shape[-1] // 8, wanted)


@gpu_verifier("nvgpu.tma.async.load", "nvgpu.tma.async.store")
def _transfer(op: Any, tensor_map_descriptor: Any, coordinates: Any) -> Faults:
    tile, box = op.operands[0].type, tensor_map_descriptor.type.tensor
    yield from _descriptor(tensor_map_descriptor.type)
    yield from same_elements(tile, box)
    yield from in_space(tile, SHARED)
    if tile.shape != box.shape:
        yield f"expects its tile '{tile}' to have the shape of the descriptor's '{box}'"
    if len(coordinates) > _MOST_DIMENSIONS:
        yield f"takes at most {_MOST_DIMENSIONS} coordinates, but has {len(coordinates)}"
    yield from count_of(f"coordinates for '{box}'", coordinates, box.rank)


@gpu_verifier("nvgpu.tma.create.descriptor")
def _create(op: ir.Operation, box_dimensions: Any, tensor_map: Any) -> Faults:
    if len(box_dimensions) > _MOST_DIMENSIONS:
        yield f"takes at most {_MOST_DIMENSIONS} box dimensions, but has {len(box_dimensions)}"
    yield from _descriptor(tensor_map.type)


@gpu_verifier("nvgpu.warpgroup.generate.descriptor")
def _matrix_descriptor(op: ir.Operation, tensor_map: Any) -> Faults:
    yield from _descriptor(tensor_map.type)
    yield from one_of("the descriptor's swizzle", tensor_map.type.swizzle, "swizzle_128b")
