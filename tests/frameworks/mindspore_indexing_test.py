"""The indexing ops against MindSpore's CPU primitives, by their own attributes.

The Fusion ops, NHWC, CRD and StridedSlice with axes are MindSpore Lite's alone, so
tests/python checks those. So it does SplitV, which has no CPU kernel.
"""

import re
from typing import Any

import mindspore
import numpy as np
import pytest
from indexing_draws import Setting
from indexing_nodes import assert_identical, cases, indexing_ops
from mindspore import ops
from mindspore.ops.operations import nn_ops
from nodes import Node

import axial

# More entries than axes, though some are new axes; and a check of PadV3's that
# ignores paddings_contiguous.
DECLINES = "less than or equal to the dimension of 'input_x'|Padding size must be less"


def tensors(node: Node) -> list[Any]:
    first = node.inputs[0]
    return first if isinstance(first, list) else [first]


def is_lites(node: Node) -> bool:
    given = node.attributes
    return bool(
        given.get("format") or given.get("mode") == "CRD" or len(node.inputs) == 5
    )


def differs(node: Node) -> bool:
    """Whether docs/dialects.md lists a difference."""
    if node.op != "StridedSlice":
        return False
    x, begin, _, steps = node.inputs
    if any(s < 0 and b >= n for n, b, s in zip(x.shape, begin, steps, strict=False)):
        return True
    given = node.attributes
    moved = given.get("new_axis_mask", 0) | given.get("ellipsis_mask", 0)
    return bool(moved and moved != 1 << (len(node.inputs[1]) - 1))


def argument(op: str, x: Any) -> Any:
    if isinstance(x, list):
        return tuple(argument(op, item) for item in x)
    if isinstance(x, Setting) and "Pad" not in op:
        return tuple(x.tolist()) if x.ndim else int(x)
    return mindspore.Tensor(np.array(x, order="C"))


def run(primitive: Any, node: Node) -> list[Any]:
    results = primitive(*(argument(node.op, x) for x in node.inputs))
    if node.op == "Shape":
        return [np.int32(results)]
    is_list = isinstance(results, tuple | list)
    return [y.asnumpy() for y in (results if is_list else [results])]


@pytest.mark.parametrize(
    "op",
    [op for _, op in indexing_ops("mindspore") if not op.endswith(("Fusion", "V"))],
)
def test_op(op: str) -> None:
    compared = 0
    for node, want in cases("mindspore", op, 120, ["float32", "int32", "int64"]):
        # Its kernels refuse empty tensors, or leave their results unwritten.
        if is_lites(node) or any(np.size(y) == 0 for y in [*want, *tensors(node)]):
            continue
        if differs(node):
            continue
        options = dict(node.attributes)
        if "block_size" in options:
            options = {"block_size": options["block_size"]}
        primitive = (getattr(ops, op, None) or getattr(nn_ops, op))(**options)
        try:
            theirs = run(primitive, node)
        except (RuntimeError, ValueError) as error:
            assert re.search(DECLINES, str(error)), node
            continue
        actual = axial.run("mindspore", primitive.name, node.inputs, **primitive.attrs)
        assert_identical(actual, theirs, node)
        compared += 1
    assert compared >= 15
