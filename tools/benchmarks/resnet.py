"""Writes ResNet-18 in linalg, with the trained weights of timm's `resnet18.a1_in1k`.

`resnet.py FILE` needs the packages huggingface_hub and safetensors.
"""

import sys
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

import tdconv
from tdconv import ir

gen = tdconv.load("linalg", "tensor", "math")
arith, linalg, tensor = gen.arith, gen.linalg, gen.tensor
WEIGHTS = load_file(hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors"))
EPSILON = 1e-5


def filled(shape, number=0.0):
    return arith.constant(ir.DenseElementsAttr.get([number], ir.f32, shape=shape))


def padded(image, width, number=0.0):
    *outer, height, breadth = sizes = image.type.shape
    border = filled([*outer, height + 2 * width, breadth + 2 * width], number)
    return tensor.insert_slice(image, border, [0, 0, width, width], sizes, [1] * 4)


def windowed(build, image, window, channels, stride, start=0.0):
    extent = window.type.shape[-1]
    image = padded(image, extent // 2, start)
    side = (image.type.shape[-1] - extent) // stride + 1
    output = filled([1, channels, side, side], start)
    return build([image, window], [output], strides=[stride, stride]).result


def per_channel(build, image, numbers):
    spread = linalg.BroadcastOp(arith.constant(numbers), image, [0, 2, 3])
    return build([image, spread.results[0]], [image]).result


def convolution(image, name, norm, stride=1):
    """With its batch normalisation."""
    kernel = WEIGHTS[f"{name}.weight"]
    build = linalg.Conv2DNchwFchwOp
    image = windowed(build, image, arith.constant(kernel), len(kernel), stride)
    scale = WEIGHTS[f"{norm}.weight"] / np.sqrt(WEIGHTS[f"{norm}.running_var"] + EPSILON)
    shift = WEIGHTS[f"{norm}.bias"] - scale * WEIGHTS[f"{norm}.running_mean"]
    return per_channel(linalg.AddOp, per_channel(linalg.MulOp, image, scale), shift)


def relu(image):
    return linalg.MaxOp([image, filled(image.type.shape)], [image]).result


def residual_block(image, name):
    is_smaller = f"{name}.downsample.0.weight" in WEIGHTS
    inner = relu(convolution(image, f"{name}.conv1", f"{name}.bn1", 1 + is_smaller))
    inner = convolution(inner, f"{name}.conv2", f"{name}.bn2")
    if is_smaller:
        image = convolution(image, f"{name}.downsample.0", f"{name}.downsample.1", 2)
    return relu(linalg.AddOp([inner, image], [inner]).result)


def network(image):
    image = relu(convolution(image, "conv1", "bn1", 2))
    image = windowed(linalg.PoolingNchwMaxOp, image, filled([3, 3]), 64, 2, -np.inf)
    for name in (f"layer{layer}.{block}" for layer in "1234" for block in "01"):
        image = residual_block(image, name)
    sums = linalg.PoolingNchwSumOp([image, filled([7, 7])], [filled([1, 512, 1, 1])])
    row = ir.RankedTensorType.get([1, 512], ir.f32)
    features = tensor.collapse_shape(sums, [[0], [1, 2, 3]], result_type=row)
    classes, bias = WEIGHTS["fc.weight"].T / 49, WEIGHTS["fc.bias"][None]
    return linalg.MatmulOp([features, arith.constant(classes)], [arith.constant(bias)])


module = gen.builtin.ModuleOp.create()
types = [[ir.RankedTensorType.get(shape, ir.f32)] for shape in ([1, 3, 224, 224], [1, 1000])]
function = gen.func.FuncOp.create("resnet", *types, ip=ir.InsertionPoint(module.body))
with ir.InsertionPoint(function.entry_block):
    gen.func.return_([network(function.arguments[0])])
module.verify()
Path(sys.argv[1]).write_text(str(module))
