"""The indexing ops of every dialect: results, inference and errors."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
import onnx
import pytest
from indexing_draws import HIGHEST, LOWEST
from indexing_nodes import assert_identical, cases, hide, indexing_ops
from nodes import Node
from onnx import helper
from onnx_nodes_test import as_array, node_tests
from onnx_runners import NoKernel, run_in_runtime

import axial
from axial import TensorType

ONNX_OPS = [op for _, op in indexing_ops("onnx")]


def reversed_in_memory(x: Any) -> Any:
    if isinstance(x, list):
        return [reversed_in_memory(item) for item in x]
    if isinstance(x, TensorType) or x.ndim == 0:
        return x
    return np.flip(np.flip(x).copy(order="F"))


@pytest.mark.parametrize(("dialect", "op"), indexing_ops())
def test_seeded_nodes_give_numpys_result(dialect: str, op: str) -> None:
    for node, want in cases(dialect, op, 60):
        assert_identical(node.call(axial.run), want, node)
        strided = replace(node, inputs=reversed_in_memory(node.inputs))
        assert_identical(strided.call(axial.run), want, node)


@pytest.mark.parametrize(("dialect", "op"), indexing_ops())
def test_inference_never_claims_what_is_false(dialect: str, op: str) -> None:
    for node, want in cases(dialect, op, 30):
        exact = hide(node, np.shape)[0].call(axial.infer)
        assert [(y.dtype, y.shape) for y in exact] == [(y.dtype, y.shape) for y in want]
        for shape_of in (
            np.shape,
            lambda x: [f"n{n}" for n in x.shape],  # Each name spells its value.
            lambda x: [None] * x.ndim,
            lambda x: None,
        ):
            for settings in (False, True):
                claims = hide(node, shape_of, settings)[0].call(axial.infer)
                for claim, y in zip(claims, want, strict=True):
                    assert claim.dtype == y.dtype
                    shape = [None] * y.ndim if claim.shape is None else claim.shape
                    for dim, extent in zip(shape, y.shape, strict=True):
                        factors = str(extent if dim is None else dim).replace("n", "")
                        assert math.prod(map(int, factors.split("*"))) == extent, node


@pytest.mark.parametrize("op", ONNX_OPS)
def test_onnx_node_tests(op: str) -> None:
    found = [case for case in node_tests() if case.model.graph.node[0].op_type == op]
    assert found
    for case in found:
        (proto,) = case.model.graph.node
        inputs, want = ([as_array(x) for x in side] for side in case.data_sets[0])
        names = [info.name for info in case.model.graph.input]
        given = dict(zip(names, inputs, strict=True))
        options = {a.name: helper.get_attribute_value(a) for a in proto.attribute}
        options["outputs"] = len(proto.output)
        version = case.model.opset_import[0].version
        node = Node(
            "onnx", op, [given.get(name) for name in proto.input], options, version
        )
        assert_identical(node.call(axial.run), want, case.name)


@pytest.mark.parametrize("op", ONNX_OPS)
def test_every_opset_takes_the_dtypes_and_attributes_of_its_schema(op: str) -> None:
    samples = {
        "axis": 0,
        "blocksize": 1,
        "split": [1],
        "start": 0,
        "end": 1,
        "value": 0.0,
    }
    samples |= {"starts": [0], "ends": [1], "axes": [0], "steps": [1], "shape": [1]}
    samples |= {
        "pads": [0, 0] * 4,
        "paddings": [0, 0] * 4,
        "repeats": [1] * 4,
        "tiles": 1,
    }
    samples |= {"num_outputs": 1, "mode": "edge" if op == "Pad" else "CRD"}
    samples |= {"indices": np.zeros((1,) * 4, "int32")}
    for opset in range(1, min(onnx.defs.onnx_opset_version(), 29) + 1):
        if not onnx.defs.has(op, opset):
            assert "must be an opset in" in Node("onnx", op, [X], {}, opset).error()
            continue
        schema = onnx.defs.get_schema(op, opset)
        required = [i for i in schema.inputs[1:] if i.option.name == "Single"]
        attributes = {name: samples[name] for name in schema.attributes}

        def error(
            dtype: Any, opset: int = opset, required: Any = required, **more: Any
        ) -> Any:
            inputs = [TensorType(dtype, (1,) * 4), *(samples[i.name] for i in required)]
            return Node("onnx", op, inputs, more | {"outputs": 1}, opset).error()

        for code in set(range(1, 29)) - {onnx.TensorProto.STRING}:
            name = f"tensor({onnx.TensorProto.DataType.Name(code).lower()})"
            allowed = name in schema.type_constraints[0].allowed_type_strs
            refusal = error(helper.tensor_dtype_to_np_dtype(code), **attributes)
            assert (refusal is None) == allowed, (opset, name, refusal)
        for name in set(samples) - set(attributes):
            assert f"'{name}' is unknown" in error("float32", **{name: 0})


def as_model(node: Node, outputs: int) -> onnx.ModelProto:
    names = [f"x{i}" for i in range(len(node.inputs))]
    results = [f"y{i}" for i in range(outputs)]
    attributes = {k: v for k, v in node.attributes.items() if k != "outputs"}
    types = [helper.np_dtype_to_tensor_dtype(x.dtype) for x in node.inputs]
    graph = helper.make_graph(
        [helper.make_node(node.op, names, results, **attributes)],
        node.op,
        [
            helper.make_tensor_value_info(n, t, None)
            for n, t in zip(names, types, strict=True)
        ],
        [helper.make_empty_tensor_value_info(name) for name in results],
    )
    imports = [helper.make_opsetid("", node.version)]
    return helper.make_model(graph, opset_imports=imports, ir_version=10)


@pytest.mark.parametrize("op", ONNX_OPS)
def test_seeded_nodes_agree_with_onnx_runtime(op: str) -> None:
    compared = 0
    for node, want in cases("onnx", op, 100):
        axis = node.attributes.get("axis")
        if "num_outputs" in node.attributes and want[-1].shape[axis] == 0:
            continue  # It refuses an empty part.
        try:
            theirs = run_in_runtime(as_model(node, len(want)), node.inputs)
        except NoKernel:
            continue
        assert_identical(node.call(axial.run), theirs, node)
        compared += 1
    assert compared >= 30


X = np.arange(6, dtype=np.float32).reshape(2, 3)
SIX, FOUR = np.arange(6), np.array([1, 2, 3, 4])
DEPTH = np.arange(18).reshape(1, 18, 1, 1)
NONE = np.zeros((2, 0), int)


def quantised(values: Any, dtype: str, scale: float, zero_point: int) -> TensorType:
    x = np.array(values, dtype)
    return TensorType(dtype, x.shape, scale=scale, zero_point=zero_point, value=x)


def node(name: str, *inputs: Any, version: Any = None, **attributes: Any) -> Node:
    return Node(*name.split(), list(inputs), attributes, version)


@pytest.mark.parametrize(
    ("given", "want"),
    [
        (node("onnx Gather", np.arange(10, 60, 10), [-1, -5]), [[50, 10]]),
        (
            node(
                "onnx GatherElements",
                np.arange(12).reshape(3, 4),
                np.broadcast_to([[2], [0]], (2, 2)),
            ),
            [[[8, 9], [0, 1]]],
        ),
        (node("onnx Concat", NONE, np.array([[1], [2]]), NONE, axis=1), [[[1], [2]]]),
        (node("onnx Split", np.arange(7), num_outputs=3), [[0, 1, 2], [3, 4, 5], [6]]),
        (node("onnx Split", SIX, num_outputs=4), [[0, 1], [2, 3], [4, 5], []]),
        (node("onnx Split", X[0], np.float32([1, 2]), version=1), [[0], [1, 2]]),
        (node("onnx Slice", SIX, [4], [1], None, [-1]), [[4, 3, 2]]),
        (node("onnx Slice", SIX, [-1], [LOWEST], None, [-2]), [[5, 3, 1]]),
        (node("onnx Slice", SIX, [-1], [HIGHEST], None, [-1]), [[]]),
        (node("onnx Slice", SIX, [-9], [-20], None, [-1]), [[0]]),
        (node("tflite STRIDED_SLICE", SIX, [-9], [-20], [-1]), [[]]),
        (node("paddle strided_slice", SIX, [2], [-1], [-1], axes=[0]), [[]]),
        (
            node("paddle strided_slice", SIX, [2], [-1], [-1], axes=[0], version="2.6"),
            [[2, 1, 0]],
        ),
        (node("paddle slice", SIX, [-1], [0], axes=[0], decrease_axis=[0]), [5]),
        (
            node(
                "paddle slice",
                SIX,
                [1],
                [2],
                axes=[0],
                decrease_axis=[0],
                version="2.4",
            ),
            [[1]],
        ),
        (node("onnx Pad", FOUR, [-1, 2]), [[2, 3, 4, 0, 0]]),
        (node("onnx Pad", FOUR, [-1, 2], mode="reflect"), [[2, 3, 4, 3, 2]]),
        (node("onnx Pad", FOUR, [-1, 2], mode="wrap"), [[2, 3, 4, 2, 3]]),
        (node("onnx Pad", X[0], paddings=[1, 0], value=7.0, version=1), [[7, 0, 1, 2]]),
        (
            node("tflite PAD", quantised([7], "int8", 1, -5), np.int32([[1, 0]])),
            [[-5, 7]],
        ),
        (
            node(
                "tflite CONCATENATION",
                quantised([0, 9], "uint8", 1, 0),
                quantised([0, 9, 255], "uint8", 2, 1),
            ),
            [[0, 9, 0, 16, 255]],
        ),
        (node("onnx Expand", X[0], [1, 1, 3]), [[[[0, 1, 2]]]]),
        (node("onnx Expand", X[:, :1], [3]), [[[0, 0, 0], [3, 3, 3]]]),
        (
            node("onnx Tile", X[:, :1], np.float32(2), np.float32(1), version=1),
            [[[0, 0], [3, 3]]],
        ),
        (node("onnx Concat", X[:, :1], X[:, 2:], version=1), [[[0, 2], [3, 5]]]),
        (node("paddle expand", X[:1], expand_times=[2, 1]), [[[0, 1, 2]] * 2]),
        (node("paddle concat", SIX[:1], SIX[:1]), [[0, 0]]),
        (
            node("onnx Shape", TensorType("float32", ("N", 3, 2**40)), start=1),
            [[3, 2**40]],
        ),
    ],
)
def test_by_hand(given: Node, want: list[Any]) -> None:
    assert [y.tolist() for y in given.call(axial.run)] == want


def test_the_two_orders_of_depth_to_space() -> None:
    for mode, want in [
        ("DCR", [*range(0, 18, 2), *range(1, 18, 2)]),
        ("CRD", list(range(18))),
    ]:
        (y,) = axial.run("onnx", "DepthToSpace", [DEPTH], blocksize=3, mode=mode)
        assert (y.shape, y.ravel().tolist()) == ((1, 2, 3, 3), want)


def typed(*shape: Any, dtype: str = "float32") -> TensorType:
    return TensorType(dtype, shape)


INTS = typed(2, dtype="int32")


@pytest.mark.parametrize(
    ("given", "want"),
    [
        (
            node("onnx Gather", typed(99, 8), typed("B", "T", dtype="int64")),
            ("B", "T", 8),
        ),
        (node("onnx Concat", typed("B", "T"), typed(None, "T"), axis=1), ("B", "2*T")),
        (
            node("onnx Concat", typed("B", 2), TensorType("float32", None), axis=1),
            ("B", None),
        ),
        (node("onnx Split", typed("B", "6*T"), axis=1, num_outputs=3), ("B", "2*T")),
        (node("onnx Slice", typed("B", "T"), [0], [HIGHEST], [1]), ("B", "T")),
        (node("onnx Slice", typed("B", "T"), [1], [HIGHEST], [1]), ("B", None)),
        (node("onnx Expand", typed(1, 1, 4), ["B", "T", 1]), ("B", "T", 4)),
        (node("onnx Tile", typed("B", 3), [2, "T"]), ("2*B", "3*T")),
        (node("onnx Pad", typed("B", 3), [0, 1, 0, 2]), ("B", 6)),
        (
            node("onnx DepthToSpace", typed("B", "8*C", "H", 3), blocksize=2),
            ("B", "2*C", "2*H", 6),
        ),
        (node("onnx Shape", TensorType("float32", None)), (None,)),
        (node("tflite SLICE", typed("B", "T"), INTS, [2, 5]), (2, 5)),
        (
            node("tflite STRIDED_SLICE", typed(9, 9), INTS, [2, 5], [1, 2], offset=1),
            (2, 3),
        ),
        (
            node(
                "tflite STRIDED_SLICE",
                typed("B", 9),
                INTS,
                INTS,
                [1, 1],
                begin_mask=1,
                end_mask=1,
                shrink_axis_mask=2,
            ),
            ("B",),
        ),
        (node("tflite BROADCAST_TO", typed("B", "T"), [1, "S"]), (1, "S")),
        (node("tflite PACK", typed("B", 2), typed("B", 2), axis=-1), ("B", 2, 2)),
        (
            node("paddle concat", [typed(2, 3), typed(2, 4)], typed(1, dtype="int32")),
            (2, 7),
        ),
    ],
)
def test_symbolic_shapes(given: Node, want: tuple[Any, ...]) -> None:
    assert given.call(axial.infer)[0].shape == want


def test_quantisation_is_carried_over() -> None:
    x = quantised([[1, 2]], "int8", 0.25, 3)
    for y in axial.infer("tflite", "UNPACK", [x], axis=1):
        assert (y.scale, y.zero_point) == (0.25, 3)


Q8 = quantised([1], "int8", 1, 0)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (
            node("onnx Gather", X, [0, 2]),
            r"indices\[1\] is 2, but must be in \[-2, 1\]",
        ),
        (
            node("onnx GatherElements", X, np.array([[0, LOWEST]])),
            f"is {LOWEST}, but must be in",
        ),
        (node("tflite GATHER", X, np.int16([-3])), "is -3, but must be in"),
        (
            node("onnx Gather", X, X),
            "indices dtype is float32, but must be int32 or int64",
        ),
        (
            node("paddle gather", X, np.zeros((2, 2), int)),
            "but must be that of a scalar, a vector",
        ),
        (node("onnx Concat", X, X), "axis is missing"),
        (
            node("onnx Concat", X, X.T, axis=0),
            r"inputs\[1\] shape is \[3, 2\], but must have",
        ),
        (node("onnx Concat", X, np.int32(X), axis=0), r"inputs\[1\] dtype is int32"),
        (node("tflite PACK", X, X, values_count=3), "values_count is 3, but must be 2"),
        (node("tflite CONCATENATION", Q8, replace(Q8, scale=2)), "must have its scale"),
        (
            node("tflite CONCATENATION", X, fused_activation_function=1),
            r"must be one of 0 \(NONE\)",
        ),
        (
            node("onnx Split", np.arange(7), num_outputs=5),
            "4 parts of 2 must fit in the 7",
        ),
        (
            node("onnx Split", SIX, outputs=4, version=13),
            "parts is 4, but must divide the 6",
        ),
        (node("onnx Split", SIX, version=13), "outputs is missing"),
        (node("onnx Split", SIX, [2, 4], outputs=3), "outputs is 3, but must be 2"),
        (node("onnx Split", SIX, [2, -1]), r"split\[1\] is -1, but must be at least 0"),
        (node("onnx Split", SIX, [HIGHEST, HIGHEST]), "must add up to the 6"),
        (node("onnx Split", SIX, num_outputs=HIGHEST), r"but must be in \[1, 4096\]"),
        (node("tflite UNPACK", X, num=3), "extent is 2, but must be 3 like num"),
        (node("onnx Slice", X, [0], [1], [0], [0]), r"steps\[0\] is 0"),
        (node("onnx Slice", X, [0, 0], [1, 1], [0, -2]), "repeats axis 0"),
        (
            node("onnx Slice", X, [0, 0], [1]),
            "ends has 1 entries, but must have 2 like starts",
        ),
        (
            node("tflite SLICE", X, [0, 1], [1, 3]),
            r"size\[1\] is 3, but must be in \[-1, 2\]",
        ),
        (
            node("tflite SLICE", X, [-1, 0], [1, 1]),
            r"begin\[0\] is -1, but must be in \[0, 2\]",
        ),
        (
            node("tflite STRIDED_SLICE", X, [2], [3], [1], shrink_axis_mask=1),
            r"begin\[0\] is 2, but must be in \[-2, 1\]",
        ),
        (
            node("tflite STRIDED_SLICE", X, [1], [2], [1], offset=True),
            "must stay within axis 0",
        ),
        (
            node("tflite STRIDED_SLICE", X, [0, 0], [1, 1], [1, 1], ellipsis_mask=3),
            "at most one bit",
        ),
        (
            node("paddle slice", X, [0], [2], axes=[0], decrease_axis=[0]),
            "but must take one",
        ),
        (
            node("tflite BROADCAST_TO", X, [1, 3]),
            r"shape is \[1, 3\], but must be one to which",
        ),
        (node("paddle expand", X, [-1, 2, 3]), r"shape\[0\] is -1"),
        (node("onnx Expand", X, [2**57, 2, 3]), r"must be below 2\^60"),
        (node("onnx Tile", X, [HIGHEST, 1]), "overflows"),
        (node("onnx Tile", X, [2]), "repeats has 1 entries, but must have 2"),
        (node("onnx Pad", X, [HIGHEST, 0, HIGHEST, 0]), "overflows"),
        (node("onnx Pad", X, [LOWEST, 0, LOWEST, 0]), "not remove more"),
        (node("onnx Pad", X, [0, 0, 0]), "pads has 3 entries, but must have 4"),
        (node("onnx Pad", X, [0] * 4, np.int32(0)), "constant's dtype is int32"),
        (
            node("onnx Pad", X, [0] * 4, mode="wrap", version=18),
            "at least 19 for the mode",
        ),
        (node("tflite PAD", SIX, np.int32([[-1, 0]])), r"paddings\[0\] is -1"),
        (node("onnx DepthToSpace", DEPTH, blocksize=HIGHEST), "but must be in"),
        (
            node(
                "mindspore SpaceToDepth",
                TensorType("int8", (1, 2, 2, 2), "NHWC"),
                block_size=2,
            ),
            "must be the input's layout",
        ),
        (node("paddle shape", typed(2**31)), "must fit in the output's int32"),
    ],
)
def test_errors(given: Node, message: str) -> None:
    with pytest.raises(ValueError, match=f"^{given.dialect} {given.op}: .*{message}"):
        given.call(axial.run)
