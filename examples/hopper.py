"""Runs PTX on a Hopper GPU through the CUDA driver, for the examples beside this file."""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Sequence
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from typing import TYPE_CHECKING, Any

from tdconv.lowering import lower

if TYPE_CHECKING:
    from numpy.typing import NDArray

NO_GPU = "No Hopper GPU was found, so this example stops after PTX. The kernel was not run."

# From cuda.h.
CAPABILITY_MAJOR, CAPABILITY_MINOR = 75, 76
TENSOR_MAP_TYPES = {"float16": 6, "float32": 7}
TENSOR_MAP_SWIZZLES = {0: 0, 32: 1, 64: 2, 128: 3}
TENSOR_MAP_BYTES = 128


def to_ptx(module: object, line_info: bool = False) -> str:
    """PTX 8.3, which any driver from CUDA 12.3 on can load."""
    return lower(module, "ptx", chip="sm_90a", features="+ptx83", line_info=line_info)


def memref_arguments(address: int, array: NDArray[Any]) -> list[int]:
    """A kernel takes a memref as two pointers, an offset, the sizes and the strides."""
    return [address, address, 0, *array.shape, *(step // array.itemsize for step in array.strides)]


class Gpu:
    """The process's one GPU. Its memory is freed when the process ends."""

    def __init__(self, driver: ctypes.CDLL) -> None:
        self.driver = driver

    @classmethod
    def find(cls) -> Gpu | None:
        """The first GPU of compute capability 9.0, made current."""
        try:
            gpu = cls(ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1"))
        except OSError:
            return None
        if gpu.driver.cuInit(0) != 0:
            return None
        for ordinal in range(gpu.get(c_int, "cuDeviceGetCount").value):
            device = gpu.get(c_int, "cuDeviceGet", ordinal)
            capability = [
                gpu.get(c_int, "cuDeviceGetAttribute", part, device).value
                for part in (CAPABILITY_MAJOR, CAPABILITY_MINOR)
            ]
            if capability == [9, 0]:
                gpu.call("cuCtxSetCurrent", gpu.get(c_void_p, "cuDevicePrimaryCtxRetain", device))
                return gpu
        return None

    def call(self, function: str, *arguments: object) -> None:
        """A plain `int` is passed as 32 bits, so wrap every pointer and size."""
        if status := getattr(self.driver, function)(*arguments):
            name = c_char_p()
            self.driver.cuGetErrorName(status, byref(name))
            raise SystemExit(f"{function} failed: {(name.value or b'error').decode()} ({status})")

    def get(self, result_type: Any, function: str, *arguments: object) -> Any:
        """Call a function whose first argument receives its result."""
        result = result_type()
        self.call(function, byref(result), *arguments)
        return result

    def upload(self, data: bytes) -> int:
        """The address of a copy on the GPU, aligned to at least 256 bytes."""
        address = self.get(c_uint64, "cuMemAlloc_v2", c_size_t(len(data)))
        self.call("cuMemcpyHtoD_v2", address, data, c_size_t(len(data)))
        return int(address.value)

    def download(self, address: int, into: NDArray[Any]) -> None:
        host = c_void_p(into.ctypes.data)
        self.call("cuMemcpyDtoH_v2", host, c_uint64(address), c_size_t(into.nbytes))

    def tensor_map(
        self, address: int, matrix: NDArray[Any], tile: Sequence[int], swizzle: int = 0
    ) -> int:
        """The GPU address of a TMA descriptor for the copy of `matrix` at `address`."""
        room = ctypes.create_string_buffer(2 * TENSOR_MAP_BYTES)
        aligned = ctypes.addressof(room) + -ctypes.addressof(room) % TENSOR_MAP_BYTES
        self.call(
            "cuTensorMapEncodeTiled",
            c_void_p(aligned),
            TENSOR_MAP_TYPES[matrix.dtype.name],
            2,  # the rank; each list starts with the contiguous dimension
            c_void_p(address),
            (c_uint64 * 2)(*reversed(matrix.shape)),
            (c_uint64 * 1)(matrix.strides[0]),  # bytes from row to row
            (c_uint32 * 2)(*reversed(tile)),
            (c_uint32 * 2)(1, 1),  # every element
            0,  # no interleave
            TENSOR_MAP_SWIZZLES[swizzle],
            *(0, 0),  # no L2 promotion or NaN fill
        )
        return self.upload(ctypes.string_at(aligned, TENSOR_MAP_BYTES))

    def run(
        self, ptx: str, name: str, arguments: Sequence[int], grid: tuple[int, int], threads: int
    ) -> None:
        """Launch a kernel whose arguments all have 64 bits, and wait for it."""
        module = self.get(c_void_p, "cuModuleLoadData", ptx.encode())
        kernel = self.get(c_void_p, "cuModuleGetFunction", module, name.encode())
        values = [c_uint64(argument) for argument in arguments]
        pointers = (c_void_p * len(values))(*map(ctypes.addressof, values))
        self.call("cuLaunchKernel", kernel, *grid, 1, threads, 1, 1, 0, None, pointers, None)
        self.call("cuCtxSynchronize")
