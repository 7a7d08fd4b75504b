"""The paddle dialect against PaddlePaddle's CPU kernels, on seeded nodes.

These are rewritten as calls. paddle_programs_test.py has nodes as Paddle saves them.
"""

import numpy as np
import paddle
import pytest
from differential import compare
from nodes import CODES, every_op, family
from paddle import _C_ops

import axial

NEWER_NAMES = {
    "arg_max": "argmax",
    "arg_min": "argmin",
    "flatten_contiguous_range": "flatten",
}


def as_dtype(dtype):
    names = {code: name for name, code in CODES["paddle"].items()}
    return getattr(paddle, names.get(dtype, dtype))


def run(node):
    name = NEWER_NAMES.get(node.op, node.op.removeprefix("reduce_").removesuffix("2"))
    kernel = getattr(_C_ops, name)
    given = node.attributes
    x = paddle.to_tensor(node.x)
    ints = given.get("axis", given.get("shape", given.get("perm")))
    if len(node.inputs) > 1:
        ints = node.inputs[-1]
        if isinstance(ints, list):
            ints = [paddle.to_tensor(item) for item in ints]
        else:
            ints = paddle.to_tensor(ints)

    def flags(*names):
        return [bool(given.get(name)) for name in names]

    def plain():
        return np.array(node.inputs[-1]).tolist() if len(node.inputs) > 1 else ints

    match family(name):
        case "cum" if name in ("cummax", "cummin"):
            return [y.numpy() for y in kernel(x, ints, as_dtype(given["dtype"]))]
        case "cum" if name == "cumprod":
            y = kernel(x, plain(), *flags("exclusive", "reverse"))
        case "cum":
            # As paddle.cumsum does before it calls the op.
            x = x.cast(as_dtype(given["dtype"])) if "dtype" in given else x
            axis = -1 if ints is None else ints if name == "cumsum" else plain()
            y = kernel(x, axis, *flags("flatten", "exclusive", "reverse"))
        case "reduce":
            axes = ints if name in ("sum", "mean", "max", "min") else plain()
            options = {"axis": None if given.get("reduce_all") else axes}
            if "dtype" in given:
                options["dtype"] = as_dtype(given["dtype"])
            y = getattr(paddle, name)(x, keepdim=flags("keepdim")[0], **options)
        case "arg":
            axis = None if given.get("flatten") else ints
            y = getattr(paddle, name)(
                x, axis, *flags("keepdims"), as_dtype(given["dtype"])
            )
        case "flatten":
            y = kernel(x, given["start_axis"], given["stop_axis"])
        case "cast":
            y = kernel(x, as_dtype(given["dtype"]))
        case _:
            y = kernel(x, ints)
    return [y.numpy()]


def differs(node):
    if family(node.op) == "reshape":
        return node.x.size == 0 and 0 in np.ravel(
            node.attributes.get("shape", node.inputs[-1])
        )
    if family(node.op) == "cum":
        return node.x.size == 1 and node.attributes.get("exclusive")
    undefined = "max" in node.op or "min" in node.op or "dtype" in node.attributes
    return family(node.op) == "reduce" and node.x.size == 0 and undefined


DTYPES = [*["float32", "float64", "int32", "int64"] * 3, "bool", "uint8", "int16"]
DECLINES = (
    "is not registered|duplicate dimensions|CumprodOp .* rank of input x which is 0"
)


# flatten2 has no kernel any more.
@pytest.mark.parametrize("op", [op for _, op in every_op("paddle") if op != "flatten2"])
def test_op(op):
    compare("paddle", op, run, DTYPES, differs, DECLINES)


PROTOS = paddle.base.framework.OpProtoHolder.instance().op_proto_map


@pytest.mark.parametrize("op", [op for op in axial.ops("paddle") if op in PROTOS])
def test_every_attribute_of_an_older_op_is_known(op):
    proto = PROTOS[op]
    names = [*(a.name for a in proto.attrs), *paddle.base.core.get_op_extra_attrs(op)]
    x = axial.TensorType("float32", None)
    try:
        axial.infer(
            "paddle", op, {i.name: x for i in proto.inputs}, **dict.fromkeys(names, 0)
        )
    except (TypeError, ValueError) as error:
        # Unknown names are reported before any other mistake.
        assert "is unknown" not in str(error)
