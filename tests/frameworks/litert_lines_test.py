"""The softmaxes, L2_NORMALIZATION and TOPK_V2 against LiteRT's builtin kernels.

axial gets each node from the saved model, through TFLite's schema.
"""

from dataclasses import replace
from typing import Any

import flatbuffers
import numpy as np
import pytest
from ai_edge_litert import interpreter
from ai_edge_litert import schema_py_generated as schema
from line_cases import Array, assert_close, cases
from litert_test import load, table, tensor
from nodes import Node

import axial

OPTIONS = {
    "SOFTMAX": "SoftmaxOptions",
    "LOG_SOFTMAX": "LogSoftmaxOptions",
    "L2_NORMALIZATION": "L2NormOptions",
    "TOPK_V2": "TopKV2Options",
}
# The kernels look exp up in tables. int16's has 512 intervals, and ends at -10.
STEPS = {1: 1, 2: 16}


def save(node: Node) -> bytes:
    x, *constants = node.inputs
    outputs = [tensor(y, []) for y in node.call(axial.infer)]
    options = {k: value for k, value in node.attributes.items() if k != "output_type"}
    count = len(node.inputs)
    operator = table(
        "Operator",
        inputs=list(range(count)),
        outputs=list(range(count, count + len(outputs))),
        builtin_options_type=getattr(schema.BuiltinOptions, OPTIONS[node.op]),
        builtin_options=table(OPTIONS[node.op], **options),
    )
    graph = table(
        "SubGraph",
        tensors=[tensor(x, x.shape), *(tensor(k, [1], 1) for k in constants), *outputs],
        inputs=[0],
        outputs=operator.outputs,
        operators=[operator],
    )
    code = getattr(schema.BuiltinOperator, node.op)
    data = [table("Buffer", data=list(k.tobytes())) for k in constants]
    model = table(
        "Model",
        version=3,
        subgraphs=[graph],
        operator_codes=[
            table("OperatorCode", builtin_code=code, deprecated_builtin_code=code)
        ],
        buffers=[table("Buffer"), *data],
    )
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())


def invoke(model: bytes, x: Array) -> list[Array]:
    resolver = interpreter.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
    runtime = interpreter.Interpreter(
        model_content=model, experimental_op_resolver_type=resolver
    )
    runtime.allocate_tensors()
    if x.size:
        runtime.set_tensor(0, x)
    runtime.invoke()
    return [
        np.zeros(y["shape"], y["dtype"])
        if 0 in y["shape"]
        else runtime.get_tensor(y["index"])
        for y in runtime.get_output_details()
    ]


def on_the_last_tensor(model: bytes, op: str) -> dict[str, Any]:
    """What a file has on an output tensor, and axial takes as attributes."""
    y = schema.ModelT.InitFromPackedBuf(model).subgraphs[0].tensors[-1]
    if op == "TOPK_V2":
        return {"output_type": y.type}
    if y.quantization is None:
        return {}
    (scale,), (zero,) = y.quantization.scale, y.quantization.zeroPoint
    attributes = {"output_scale": float(scale), "output_zero_point": int(zero)}
    return attributes | ({"output_type": y.type} if op == "SOFTMAX" else {})


@pytest.mark.parametrize("op", OPTIONS)
def test_op(op: str) -> None:
    dtypes = ["float32", "int8", "uint8", "int16", "int32", "int64"]
    for case in cases("tflite", op, 150, dtypes):
        model = save(case.node)
        node = load(model, case.node.x)
        node = replace(node, attributes=node.attributes | on_the_last_tensor(model, op))
        for actual, want in zip(
            node.call(axial.run), invoke(model, node.x), strict=True
        ):
            if op == "TOPK_V2" or want.dtype.kind == "f":
                assert_close(actual, want, node)
                continue
            assert (actual.dtype, actual.shape) == (want.dtype, want.shape), node
            steps = np.abs(actual.astype(int) - want).max(initial=0)
            assert steps <= STEPS[node.x.itemsize], node


def test_the_floor_of_the_l2_norm() -> None:
    x = np.array([[3e-7, 4e-7], [3e-6, 4e-6], [0, 0]], np.float32)
    node = Node("tflite", "L2_NORMALIZATION", [x])
    assert_close(node.call(axial.run)[0], invoke(save(node), x)[0])
