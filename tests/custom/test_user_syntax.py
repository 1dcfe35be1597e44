"""Parser and printer methods that only the counterparts of users call."""

import pytest

from tdconv import project
from tests.support import corpus

AFFINE_LOAD = """
from typing import Any

from tdconv import ir
from tdconv.custom import counterpart
from tdconv.ir import opdef


@counterpart("affine.load")
class Load(opdef.Op):
    memref: Any
    indices: Any

    @classmethod
    def parse_custom(cls, p, state):
        memref = p.parse_operand()
        map, indices = p.parse_affine_map_of_ssa_ids()
        (type,) = p.parse_optional_colon_type_list()
        state.operands = [p.resolve_operand(memref, type), *p.resolve_operands(indices, ir.index)]
        state.properties["map"] = ir.AffineMapAttr.get(map)
        state.result_types = [type.element_type]

    def print_custom(self, p):
        p.write(f" {p.operand_text(self.memref)}[")
        p.print_affine_map_of_ssa_ids(self.properties["map"].value, self.indices)
        p.write("] : ")
        p.print_type(self.memref.type)
"""


@pytest.mark.parametrize("indices", ["%i, %j", "%j + 1, %j * 2 - %i", "symbol(%i), %j floordiv 4"])
def test_affine_maps_of_values(tmp_path, indices):
    (tmp_path / "load.py").write_text(AFFINE_LOAD)
    dialects = project.load_on_demand(mlir=22, counterparts=[tmp_path / "load.py"])
    text = f"""func.func @f(%m: memref<4x4xf32>, %i: index, %j: index) {{
      %0 = affine.load %m[{indices}] : memref<4x4xf32>
      return
    }}"""
    module = dialects.parse(text)
    assert [corpus.printed(module)] == corpus.upstream(text)
    assert [corpus.printed(module, generic=True)] == corpus.upstream(text, corpus.GENERIC)
