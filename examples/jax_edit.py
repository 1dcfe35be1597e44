"""Edit a JAX model's StableHLO, so that its tanh becomes a sigmoid, and run it in JAX.

Usage: python examples/jax_edit.py STABLEHLO_CHECKOUT
"""

import sys
from pathlib import Path

import jax
import numpy as np

import tdconv
from tdconv import ir

checkout = Path(sys.argv[1])
gen = tdconv.load(checkout / "stablehlo/dialect/StablehloOps.td", include_dirs=[checkout], mlir=23)


def layer(x, weights):
    return jax.numpy.tanh(x @ weights).sum(axis=1)


inputs = np.linspace(-1, 1, 6, dtype="float32").reshape(2, 3), np.ones((3, 4), "float32")
module = gen.parse(jax.jit(layer).lower(*inputs).as_text())
for op in module.walk(gen.stablehlo.TanhOp):
    with ir.InsertionPoint(op):
        op.result.replace_all_uses_with(gen.stablehlo.logistic(op.operand))
    op.erase()

device = jax.devices("cpu")[0]
program = device.client.compile_and_load(str(module), [device])
(result,) = program.execute([jax.device_put(each, device) for each in inputs])
expected = jax.nn.sigmoid(inputs[0] @ inputs[1]).sum(axis=1)
np.testing.assert_allclose(result, expected, rtol=1e-6)
print(module)
print("// JAX runs it, and gets", result)
