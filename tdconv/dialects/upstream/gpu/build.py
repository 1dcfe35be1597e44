"""The classes of modules, functions and launches. A function also reads and prints itself."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

from tdconv import ir
from tdconv.custom import counterpart
from tdconv.custom.stock import signatures
from tdconv.dialects.common.functions import FunctionLike
from tdconv.dialects.common.gpus import Space, Values
from tdconv.dialects.upstream.gpu import buffers
from tdconv.ir import opdef

_KERNEL = "gpu.kernel"
_OF_BUFFERS = "workgroup_attrib_attrs", "private_attrib_attrs"


@counterpart("gpu.module")
class GPUModuleOp(opdef.Op):
    __slots__ = ()

    @classmethod
    def create(
        cls,
        name: str,
        *,
        targets: list[ir.Attribute] | None = None,
        loc: ir.Location | None = None,
        ip: ir.InsertionPoint | None = None,
    ) -> Self:
        """A module with an empty `body`."""
        state = ir.OperationState(regions=[ir.Region()])
        state.attributes["sym_name"] = ir.StringAttr.get(name)
        opdef.store(state, "targets", opdef.encode(cls, "targets", targets))
        opdef.complete_regions(cls, state.regions)
        return cls.from_state(state, loc=loc, ip=ip)

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]


@counterpart("gpu.func")
class GPUFuncOp(FunctionLike):
    __slots__ = ()

    body: opdef.Region

    @classmethod
    def create(
        cls,
        name: str,
        inputs: Sequence[ir.Type],
        results: Sequence[ir.Type] = (),
        *,
        kernel: bool = False,
        workgroup: Sequence[ir.Type] = (),
        private: Sequence[ir.Type] = (),
        loc: ir.Location | None = None,
        ip: ir.InsertionPoint | None = None,
    ) -> Self:
        """A function with an empty `entry_block`, and buffers in two kinds of memory."""
        state = ir.OperationState(regions=[ir.Region([ir.Block([*inputs, *workgroup, *private])])])
        state.properties["function_type"] = ir.TypeAttr.get(ir.FunctionType.get(inputs, results))
        cls._store_implied(state, name, len(workgroup), is_kernel=kernel)
        return cls.from_state(state, loc=loc, ip=ip)

    @classmethod
    def _kernel_flag(cls) -> str:
        """The flag is discardable up to MLIR 22, and inherent from then on."""
        return "kernel" if "kernel" in cls.INHERENT else _KERNEL

    @classmethod
    def _store_implied(
        cls, state: ir.OperationState, name: str, workgroup_count: int, *, is_kernel: bool
    ) -> None:
        """Stores the attributes that the custom form spells in its own way."""
        state.attributes["sym_name"] = ir.StringAttr.get(name)
        opdef.store_entry(state, cls._kernel_flag(), ir.UnitAttr.get() if is_kernel else None)
        opdef.store_entry(state, buffers.COUNT, buffers.count_attribute(cls, workgroup_count))

    @property
    def is_kernel(self) -> bool:
        return "kernel" in self.properties or isinstance(self.attributes.get(_KERNEL), ir.UnitAttr)

    @property
    def _buffers(self) -> Values:
        return self.entry_block.arguments[len(self.argument_types) :]

    @property
    def workgroup_buffers(self) -> Values:
        return buffers.by_space(self, self._buffers)[Space.SHARED]

    @property
    def workgroup_attributions(self) -> Any:
        """The `workgroup_buffers`. From MLIR 23 on, the op has its own field of this name."""
        return self.workgroup_buffers

    @property
    def private_attributions(self) -> Values:
        return buffers.by_space(self, self._buffers)[Space.PRIVATE]

    @classmethod
    def parse_custom(cls, p: ir.Parser, state: ir.OperationState) -> None:
        name, at = p.parse_symbol_name(), p.position
        signature = signatures.parse_signature(p)
        if signature.inputs and not signature.arguments:
            raise p.error("gpu.func requires named arguments", at)
        signature.store(state)
        workgroup, private = buffers.parse_buffers(p, with_attributes=True)
        for key, group in zip(_OF_BUFFERS, (workgroup, private), strict=True):
            if any(entries := [buffer.attributes for buffer in group]):
                state.properties[key] = ir.ArrayAttr.get(map(ir.DictionaryAttr.get, entries))
        cls._store_implied(state, name, len(workgroup), is_kernel=p.accept("kernel"))
        signatures.parse_attributes(p, state, *state.attributes.keys() & {buffers.COUNT})
        state.regions = [p.parse_region([*signature.arguments, *workgroup, *private])]

    def print_custom(self, p: ir.Printer) -> None:
        is_implied = self.is_kernel and self._kernel_flag() == _KERNEL
        p.require(is_implied or _KERNEL not in self.attributes, f"'{_KERNEL}' would be lost")
        p.write(" ")
        p.print_symbol_name(ir.symbol_name(self) or "")
        inputs, results = self.argument_types, self.result_types
        signatures.print_signature(p, self, inputs, results, arguments=self.arguments)
        buffers.print_buffers(p, self, self._buffers)
        p.write(" kernel" if self.is_kernel else "")
        shown = *signatures.SIGNATURE_ATTRIBUTES, *_OF_BUFFERS, self._kernel_flag(), buffers.COUNT
        entries = ir.all_attributes(self).items()
        signatures.print_attributes(p, self, {n: each for n, each in entries if n not in shown})
        p.write(" ")
        p.print_region(self.body, print_entry_block_args=False)


@counterpart("gpu.launch")
class LaunchOp(opdef.Op):
    __slots__ = ()

    @classmethod
    def create(
        cls,
        grid_size: Sequence[opdef.Input],
        block_size: Sequence[opdef.Input],
        *,
        cluster_size: Sequence[opdef.Input] | None = None,
        async_dependencies: Sequence[opdef.Input] | None = None,
        dynamic_shared_memory_size: opdef.Input | None = None,
        workgroup: Sequence[ir.Type] = (),
        private: Sequence[ir.Type] = (),
        loc: ir.Location | None = None,
        ip: ir.InsertionPoint | None = None,
    ) -> Self:
        """A launch with an empty `entry_block`. With `async_dependencies` it gives a token."""
        levels = {"grid": grid_size, "block": block_size, "cluster": cluster_size}
        sizes = {
            f"{level}_size_{axis}": size
            for level, given in levels.items()
            if given is not None
            for axis, size in zip("xyz", given, strict=True)
        }
        block = ir.Block([*[ir.index] * 2 * len(sizes), *workgroup, *private])
        state = ir.OperationState(regions=[ir.Region([block])])
        opdef.store_entry(state, buffers.COUNT, buffers.count_attribute(cls, len(workgroup)))
        if async_dependencies is not None:
            state.result_types = [cls.DIALECT.dialects.parse_type("!gpu.async.token")]
        memory = {"dynamic_shared_memory_size": dynamic_shared_memory_size}
        opdef.set_operands(cls, state, async_dependencies=async_dependencies, **sizes, **memory)
        return cls.from_state(state, loc=loc, ip=ip)

    @property
    def entry_block(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def block_ids(self) -> Values:
        return self.entry_block.arguments[0:3]

    @property
    def thread_ids(self) -> Values:
        return self.entry_block.arguments[3:6]
