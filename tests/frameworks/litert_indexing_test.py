"""The indexing ops against LiteRT, with each node read back through the schema."""

from typing import Any

import flatbuffers
import numpy as np
import pytest
from ai_edge_litert import interpreter
from ai_edge_litert import schema_py_generated as schema
from indexing_draws import Array
from indexing_nodes import assert_identical, cases, indexing_ops
from litert_test import table, tensor
from nodes import Node

import axial
from axial import TensorType


def array(x: Any) -> Array:
    return x.value if isinstance(x, TensorType) else x


def save(node: Node, outputs: list[TensorType]) -> bytes:
    """Every input is the graph's, so that LiteRT works out the outputs' shapes."""
    options = node.op.title().replace("_", "").replace("v2", "V2") + "Options"
    given = {k: v for k, v in node.attributes.items() if not k.startswith("output_")}
    count = len(node.inputs)
    places = {
        "inputs": list(range(count)),
        "outputs": [count + i for i in range(len(outputs))],
    }
    operator = table(
        "Operator",
        builtin_options_type=getattr(schema.BuiltinOptions, options),
        builtin_options=table(options, **given),
        **places,
    )
    tensors = [tensor(x, x.shape) for x in node.inputs] + [
        tensor(y, []) for y in outputs
    ]
    code = getattr(schema.BuiltinOperator, node.op)
    # The first version of BROADCAST_TO is 2.
    version = 1 + (node.op == "BROADCAST_TO")
    model = table(
        "Model",
        version=3,
        subgraphs=[table("SubGraph", tensors=tensors, operators=[operator], **places)],
        operator_codes=[
            table(
                "OperatorCode",
                builtin_code=code,
                deprecated_builtin_code=min(code, 127),
                version=version,
            )
        ],
        buffers=[table("Buffer")],
    )
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())


def invoke(model: bytes, inputs: list[Any]) -> list[Array]:
    runtime = interpreter.Interpreter(
        model_content=model,
        experimental_op_resolver_type=interpreter.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
    )
    runtime.allocate_tensors()
    for index, x in enumerate(map(array, inputs)):
        if x.size:
            runtime.set_tensor(index, np.array(x, order="C"))
    runtime.invoke()
    return [
        np.zeros(y["shape"], y["dtype"])
        if 0 in y["shape"]
        else np.asarray(runtime.get_tensor(y["index"]))
        for y in runtime.get_output_details()
    ]


def check(node: Node) -> None:
    model = save(node, node.call(axial.infer))
    (operator,) = schema.ModelT.InitFromPackedBuf(model).subgraphs[0].operators
    options = {k: v for k, v in node.attributes.items() if k.startswith("output_")}
    options |= vars(operator.builtinOptions) | {"outputs": len(operator.outputs)}
    actual = axial.run("tflite", node.op, node.inputs, **options)
    assert_identical(actual, invoke(model, node.inputs), node)


@pytest.mark.parametrize("op", [op for _, op in indexing_ops("tflite") if op.isupper()])
def test_op(op: str) -> None:
    for node, _ in cases("tflite", op, 200, ["float32", "int32", "int8", "uint8"]):
        if op == "UNPACK" and 0 in node.inputs[0].shape:
            with pytest.raises(RuntimeError, match="NumElements"):
                check(node)
        else:
            check(node)


def test_concatenation_converts_uint8() -> None:
    random = np.random.default_rng(0)
    x = np.arange(256, dtype=np.uint8)
    for _ in range(200):
        scales = random.uniform(0.01, 0.1, 3).astype(np.float32).tolist()
        zeros = random.integers(0, 256, 3).tolist()
        inputs = [
            TensorType("uint8", x.shape, scale=scales[i], zero_point=zeros[i], value=x)
            for i in (0, 1)
        ]
        check(
            Node(
                "tflite",
                "CONCATENATION",
                inputs,
                {"output_scale": scales[2], "output_zero_point": zeros[2]},
            )
        )
