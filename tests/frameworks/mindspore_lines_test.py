"""Softmax, the norms, ReduceStd and TopK against MindSpore's CPU primitives.

The others have no CPU kernel or only Lite has them, so tests/python checks those.
"""

import mindspore
import numpy as np
import pytest
from line_cases import assert_close, cases
from mindspore import ops

import axial

# The inputs that a primitive takes as Python ints.
INTS = {"TopK": 1, "GroupNorm": 1}


@pytest.mark.parametrize(
    "op",
    [
        "Softmax",
        "LogSoftmax",
        "LayerNorm",
        "GroupNorm",
        "L2Normalize",
        "ReduceStd",
        "TopK",
    ],
)
def test_op(op: str) -> None:
    total = compared = 0
    for case in cases("mindspore", op, 60, ["float32", "int32"]):
        node, total = case.node, total + 1
        # Its kernels refuse an empty tensor, and docs/dialects.md has the rest.
        if node.x.size == 0 or not np.isfinite(case.wants[0]).all():
            continue
        arguments = [
            int(x) if INTS.get(op) == i else mindspore.Tensor(x)
            for i, x in enumerate(node.inputs)
        ]
        if op == "GroupNorm":
            primitive, attributes = ops.auto_generate.GroupNorm(), node.attributes
            wants = primitive(*arguments, **attributes)
        else:
            primitive = getattr(ops, op)(**node.attributes)
            attributes, wants = primitive.attrs, primitive(*arguments)
        results = axial.run("mindspore", primitive.name, node.inputs, **attributes)
        wants = [y.asnumpy() for y in (wants if isinstance(wants, tuple) else [wants])]
        if op == "TopK":
            # It leaves the order of ties open.
            indices = wants.pop()
            assert results.pop().dtype == indices.dtype
            assert_close(np.take_along_axis(node.x, indices, -1), results[0], node)
        for actual, want in zip(results, wants, strict=True):
            assert_close(actual, want, node)
        compared += 1
    assert compared >= total * 2 // 3
