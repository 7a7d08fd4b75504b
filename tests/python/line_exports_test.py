"""Exports of Softmax, the norms, variance and TopK run in ONNX Runtime."""

import re
from collections import Counter
from typing import Any

import numpy as np
import pytest
from exports import NEWEST_IN_RUNTIME, check, export, opsets_to_try
from line_cases import (
    FLOATS,
    INTEGERS,
    Array,
    assert_close,
    cases,
    line_ops,
    numpy_dtype,
)
from nodes import DIALECTS, ROUNDS, Node
from onnx_runners import run_in_runtime

import axial
from axial import TensorType

# Other names of the same ops.
ALIASES = "^pd_op|^SoftMax$|^L2Norm$"
OPS = [
    (dialect, op)
    for dialect, op in line_ops(*DIALECTS)
    if not re.search(ALIASES, op) and (dialect != "tflite" or op.isupper())
]


def check_outputs(node: Node, arrays: list[Array], wants: list[Array]) -> None:
    for opset in opsets_to_try(node):
        model = export(node, opset=opset)
        check(model)
        for optimise in (False, True) if opset <= NEWEST_IN_RUNTIME else ():
            results = run_in_runtime(model, arrays, optimise)
            for actual, want in zip(results, wants, strict=True):
                assert_close(actual, want, (node, opset, optimise))


def may_refuse(node: Node, hidden: str) -> str | None:
    """The reason that docs/export.md gives for a node that is so little known."""
    if hidden == "inputs" and node.op == "GroupNorm":
        return "a run-time number of groups"
    if hidden == "rank" and "norm" in node.op.lower():
        return "this norm when the rank is unknown"
    return None


@pytest.mark.parametrize(("dialect", "op"), OPS)
def test_seeded_nodes(dialect: str, op: str) -> None:
    counts: Counter[str] = Counter()
    for case in cases(dialect, op, 3):
        node, wants = case.node, case.node.call(axial.run)
        names = [f"n{axis}" for axis in range(node.x.ndim)]
        forms = {"nothing": node.hiding(node.x.shape)}
        # docs/export.md gives these limits.
        is_grouped = "group" in op.lower()
        if node.x.size or not is_grouped:
            forms["inputs"] = node.hiding(names, axes=True)
        if node.x.ndim and (node.x.size or not is_grouped):
            forms["rank"] = node.hiding(None)
        for hidden, (partial, arrays) in forms.items():
            try:
                partial.call(axial.min_opset)
            except ValueError as error:
                reason = may_refuse(node, hidden)
                assert reason and reason in str(error), (node, error)
                continue
            check_outputs(partial, arrays, wants)
            counts[hidden] += 1
    assert counts["nothing"] == 3 * ROUNDS, counts


@pytest.mark.parametrize("largest", [False, True])
@pytest.mark.parametrize("dtype", sorted({"bool", *FLOATS, *INTEGERS}))
def test_top_k_of_every_dtype(dtype: str, largest: bool) -> None:
    random = np.random.default_rng(1)
    if dtype in INTEGERS:
        limits = np.iinfo(dtype)
        data = random.integers(limits.min, limits.max, (9, 3), dtype, endpoint=True)
    else:
        data = random.integers(-2, 3, (9, 3)).astype(numpy_dtype(dtype))
    node = Node("paddle", "topk", [data], {"k": 5, "axis": 0, "largest": largest})
    check_outputs(*node.hiding(("N", 3)), node.call(axial.run))


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_0_divided_by_0_is_0(dtype: str) -> None:
    zeros, one = np.zeros((2, 2, 2), dtype), np.ones(2, dtype)
    for op, inputs, attributes in [
        ("LayerNormalization", [zeros + 3, one], {"epsilon": 0.0, "outputs": 1}),
        ("RMSNormalization", [zeros, one], {"epsilon": 0.0}),
        ("InstanceNormalization", [zeros + 3, one, 0 * one], {"epsilon": 0.0}),
        ("LpNormalization", [zeros], {}),
    ]:
        node = Node("onnx", op, inputs, attributes)
        check_outputs(*node.hiding(zeros.shape), [zeros])


def x(*shape: Any, dtype: str = "float32") -> TensorType:
    return TensorType(dtype, shape or None)


C = np.ones(4, np.float32)
Q = TensorType("int8", ("N", 4), scale=0.5)
GROUPS = Node("onnx", "GroupNormalization", [x(2, 4, 3), C, C], {"num_groups": 2})


@pytest.mark.parametrize(
    ("opset", "node"),
    [
        (7, Node("onnx", "Softmax", [x("N", 4, 3)], {"axis": 1})),
        (7, Node("tflite", "SOFTMAX", [Q])),
        (11, Node("tflite", "SOFTMAX", [x()])),
        (13, Node("onnx", "Softmax", [x(4, dtype="bfloat16")])),
        (7, Node("onnx", "LayerNormalization", [x("N", 4), C])),
        (7, Node("onnx", "RMSNormalization", [x("N", 4), C])),
        (7, GROUPS),
        (17, Node("onnx", "LayerNormalization", [x(), C], {"axis": 1})),
        (21, Node("onnx", "GroupNormalization", [x(), C, C], {"num_groups": 2})),
        (23, Node("onnx", "RMSNormalization", [x(), C], {"axis": 1})),
        (7, Node("onnx", "TopK", [x(4, dtype="int32"), [2]], {"largest": 0})),
        (7, Node("onnx", "TopK", [x(4), [0]])),
        (10, Node("onnx", "TopK", [x(4), x(1, dtype="int64")])),
        (11, Node("onnx", "TopK", [x(4, dtype="int64"), [2]])),
        (7, Node("paddle", "var", [x("N", 4)], {"axis": [0]})),
        (13, Node("mindspore", "Var", [x("N", 4), x(1, dtype="int64")])),
    ],
)
def test_minimum_opset(opset: int, node: Node) -> None:
    assert node.call(axial.min_opset) == opset


@pytest.mark.parametrize(
    "node",
    [
        Node("onnx", "Softmax", [x("N", 4, 3)], {"axis": 1}),
        Node("onnx", "LogSoftmax", [x("N", 4)]),
        Node("onnx", "LayerNormalization", [x("N", 4), C, C]),
        Node("onnx", "RMSNormalization", [x("N", 4), C]),
        Node("onnx", "InstanceNormalization", [x("N", 4, 3), C, C]),
        Node("onnx", "LpNormalization", [x("N", 4)]),
        Node("onnx", "TopK", [x("N", 4), [2]]),
        GROUPS,
    ],
    ids=lambda node: node.op,
)
def test_an_opset_that_has_the_op_gets_that_one_node(node: Node) -> None:
    assert [proto.op_type for proto in export(node, opset=23).graph.node] == [node.op]
