"""The mindspore dialect against MindSpore's CPU primitives.

MindSpore Lite's own attributes (reduce_to_end, coeff, top_k, the modes SumSquare,
ASum and L2) and its Unsqueeze have no primitive, so tests/python checks those.
"""

import mindspore
import numpy as np
import pytest
from differential import compare
from mindspore import ops
from nodes import (
    CODES,
    COMMON_TYPES,
    RARE_TYPES,
    assert_agree,
    family,
    is_indexing_op,
    is_line_op,
)

import axial

MODES = [
    "ReduceMean",
    "ReduceMax",
    "ReduceMin",
    "ReduceProd",
    "ReduceSum",
    None,
    None,
    "ReduceAll",
    None,
]


def primitive(node):
    return MODES[node.attributes["mode"]] if "mode" in node.attributes else node.op


def run(node):
    given = node.attributes
    x = mindspore.Tensor(node.x)
    ints = node.inputs[-1].tolist()
    ints = tuple(ints) if isinstance(ints, list) else ints
    keep_dims = bool(given.get("keep_dims"))
    match family(node.op):
        case "cum":
            y = ops.CumSum(bool(given.get("exclusive")), bool(given.get("reverse")))(
                x, ints
            )
        case "reduce":
            y = getattr(ops, primitive(node))(keep_dims)(x, ints)
        case "arg":
            kernel = getattr(ops, f"Arg{node.op[3:6].title()}WithValue")
            indices, values = kernel(given["axis"], keep_dims)(x)
            y = values if given.get("out_max_value") else indices.astype("int32")
        case "transpose":
            y = ops.Transpose()(x, ints) if ints else x.T
        case "squeeze":
            y = ops.Squeeze(ints)(x)
        case "flatten":
            y = ops.Flatten()(x)
        case "cast":
            name = next(
                n for n, code in CODES["mindspore"].items() if code == given["dtype"]
            )
            y = x.astype(name)
        case _:
            y = getattr(ops, node.op)()(x, ints)
    return [y.asnumpy()]


def differs(node):
    given = node.attributes
    lite_only = given.get("reduce_to_end") or given.get("top_k", 1) > 1
    return (
        lite_only
        or (node.op == "CumSum" and node.x.size == 0)  # Its kernel fails.
        or primitive(node) is None
        or (node.op == "Flatten" and given["axis"] not in (1, 1 - node.x.ndim or 1))
    )


# The last two are nodes that only MindSpore Lite takes.
DECLINES = (
    "Unsupported data type|cannot deal with empty input"
    "|appears multiple times|proposed_shape .*[{ ]0[,}]"
)


@pytest.mark.parametrize(
    "op",
    [
        op
        for op in axial.ops("mindspore")
        if op != "Unsqueeze" and not is_indexing_op(op) and not is_line_op(op)
    ],
)
def test_op(op):
    compare("mindspore", op, run, [*COMMON_TYPES, *RARE_TYPES], differs, DECLINES)


@pytest.mark.parametrize("options", [{}, {"axis": 1, "output_type": mindspore.int64}])
@pytest.mark.parametrize("kind", [ops.Argmax, ops.Argmin])
def test_a_primitive_by_its_own_name_and_arguments(kind, options):
    x = np.float32(np.arange(24).reshape(2, 3, 4) * 7 % 24)
    op = kind(**options)
    (y,) = axial.run("mindspore", op.name, [x], **op.attrs)
    assert_agree(y, op(mindspore.Tensor(x)).asnumpy())
