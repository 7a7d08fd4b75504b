"""Every export passes ONNX's checker, and gives axial's result in ONNX Runtime."""

import itertools
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import onnx
import pytest
from exports import NEWEST, check_export, export
from nodes import ROUNDS, Node, assert_agree, every_op, family, nodes
from onnx_runners import run_in_runtime

import axial
from axial import TensorType

WITHOUT_ONNX_OP = {
    "cummax": "CumMax",
    "cummin": "CumMin",
    "logcumsumexp": "LogCumSumExp",
}


def may_refuse(node, hidden):
    """The one reason to refuse `node` once its "axes" or its "rank" are hidden."""
    kind, flag = family(node.op), node.attributes.get
    if hidden == "axes" and kind in ("arg", "transpose"):
        return "a run-time axis of an arg op|a run-time perm"
    if hidden == "rank" and (
        flag("reduce_to_end")
        or (kind == "arg" and flag("flatten") and flag("keepdims"))
        or "start_axis" in node.attributes
    ):
        return "when the rank is unknown"
    return None


def check_each_form(node):
    """Exports `node` with less and less known of it, and yields each outcome."""
    (want,) = node.call(axial.run)
    # The docs give this limit and the next.
    if node.x.size == 0 and want.dtype.kind == "f" and np.isnan(want).any():
        yield "mean of nothing"
        return
    check_export(*node.hiding(node.x.shape), want)
    if node.dialect == "mindspore" and family(node.op) == "reshape" and not node.x.size:
        yield "empty reshape"
        return
    names = [f"n{axis}" for axis in range(node.x.ndim)]
    check_export(*node.hiding(names), want)
    yield "exported"
    forms = {"axes": node.hiding(names, axes=True)} if len(node.inputs) > 1 else {}
    forms |= {"rank": node.hiding(None)} if node.x.ndim > 0 else {}
    for hidden, (partial, arrays) in forms.items():
        try:
            partial.call(axial.min_opset)
        except ValueError as error:
            reason = may_refuse(node, hidden)
            assert reason and re.search(reason, str(error)), (node, error)
            yield f"refused without its {hidden}"
        else:
            check_export(partial, arrays, want)
            yield f"exported without its {hidden}"


@pytest.mark.parametrize(("dialect", "op"), every_op())
def test_seeded_nodes(dialect, op):
    valid = [node for node in nodes(dialect, op, 6) if not node.error()]
    assert len(valid) == 6 * ROUNDS
    if op in WITHOUT_ONNX_OP:
        for node in valid:
            with pytest.raises(ValueError, match=f"express {WITHOUT_ONNX_OP[op]}"):
                node.call(axial.to_onnx)
        return
    counts = Counter(outcome for node in valid for outcome in check_each_form(node))
    past_limits = counts["mean of nothing"] + counts["empty reshape"]
    assert counts["exported"] + past_limits == len(valid), counts
    assert counts["exported"] >= past_limits, counts


def x(dtype="float32", shape=(2, 3)):
    return TensorType(dtype, shape)


AXES = TensorType("int64", (1,))
NCHW = ("N", "C", "H", "W")


@pytest.mark.parametrize(
    ("opset", "node"),
    [
        (11, Node("paddle", "cumsum", [x()])),
        (11, Node("paddle", "cumsum", [x("float16")])),
        (26, Node("paddle", "cumprod", [x()], {"dim": 0})),
        (7, Node("paddle", "reduce_sum", [x()], {"dim": [-1]})),
        (11, Node("paddle", "sum", [x(shape=None)], {"axis": [-1]})),
        (13, Node("paddle", "sum", [x()], {"axis": AXES})),
        (18, Node("paddle", "mean", [x()], {"axis": AXES})),
        (7, Node("tflite", "REDUCE_MAX", [x("int8"), [0]])),
        (13, Node("tflite", "TRANSPOSE", [x("bfloat16"), [1, 0]])),
        (12, Node("onnx", "ArgMax", [x()], {"select_last_index": 1})),
        (7, Node("tflite", "RESHAPE", [x(shape=(0, 2)), [3, 0]])),
        (7, Node("tflite", "RESHAPE", [x(shape=("N", 2)), x("int32", (3,))])),
        (8, Node("tflite", "RESHAPE", [x(shape=("N", 2)), x("int32", (None,))])),
        (7, Node("onnx", "Flatten", [x("int32", ("N", "C", "T"))])),
        (9, Node("onnx", "Flatten", [x("int32", None)])),
        (7, Node("paddle", "flatten", [x(shape=NCHW)], {"start_axis": 2})),
        (9, Node("paddle", "squeeze", [x(shape=("N", "T", 3))], {"axis": [1]})),
        (10, Node("paddle", "squeeze", [x(shape=NCHW)], {"axis": [1]})),
        (11, Node("paddle", "squeeze", [x(shape=NCHW), AXES])),
        (13, Node("paddle", "cumsum", [x("bfloat16")])),
        (13, Node("mindspore", "ArgMaxFusion", [x("bfloat16")], {"top_k": 2})),
        (19, Node("onnx", "Transpose", [x("float8_e5m2")])),
        (21, Node("onnx", "Transpose", [x("int4")])),
        (23, Node("onnx", "Transpose", [x("float4_e2m1fn")])),
        (24, Node("onnx", "Transpose", [x("float8_e8m0fnu")])),
        (25, Node("onnx", "Transpose", [x("uint2")])),
        (28, Node("onnx", "Transpose", [x("float6_e2m3fn")])),
    ],
)
def test_minimum_opset(opset, node):
    assert node.call(axial.min_opset) == opset
    assert (
        onnx.load_from_string(node.call(axial.to_onnx)).opset_import[0].version == opset
    )


def test_inputs_are_the_tensor_types_in_order():
    model = onnx.load_from_string(
        axial.to_onnx("paddle", "cumsum", [x(shape=("N", None))], axis=x("int32", ()))
    )
    assert [
        onnx.printer.to_text(model.graph).count(text)
        for text in ("float[N,?]", "int32 ")
    ] == [2, 1]
    assert [info.name for info in model.graph.input] == ["input0", "input1"]


@pytest.mark.parametrize("unknown", ["?", "-1", "", "2*?", "?*N", None])
def test_unknown_extents_share_no_name(unknown):
    model = export(Node("onnx", "Transpose", [x(shape=(unknown, unknown, "N", "4"))]))
    text = onnx.printer.to_text(model.graph)
    assert "(float[?,?,N,4] input0) => (float[4,N,?,?] output0)" in text
    dims = model.graph.input[0].type.tensor_type.shape.dim
    kinds = [dim.WhichOneof("value") for dim in dims]
    assert kinds == [None, None, "dim_param", "dim_value"]


def check_every_small_shape(node):
    """Runs one model on each shape with extents of 0, 1 and 2 for the names."""
    shape = node.inputs[0].shape
    extents = [(0, 1, 2) if isinstance(dim, str) else (dim,) for dim in shape]
    for opset in (None, 13, 14):
        model = export(node, opset=opset)
        onnx.checker.check_model(model, full_check=True)
        for actual in itertools.product(*extents):
            data = np.arange(np.prod(actual)).reshape(actual)
            data = data.astype(node.inputs[0].dtype)
            (want,) = replace(node, inputs=[data]).call(axial.run)
            (result,) = run_in_runtime(model, [data], optimise=True)
            assert_agree(result, want, (actual, opset))


@pytest.mark.parametrize(("start", "stop"), [(2, 3), (1, 3), (1, 2), (0, 1), (0, 2)])
@pytest.mark.parametrize("dtype", ["float32", "int32"])
def test_flatten_of_unknown_extents(start, stop, dtype):
    attributes = {"start_axis": start, "stop_axis": stop}
    node = Node("paddle", "flatten", [x(dtype, NCHW)], attributes)
    assert node.call(axial.min_opset) == 7
    check_every_small_shape(node)


@pytest.mark.parametrize(
    ("shape", "axes", "declared", "most_nodes"),
    [
        (("N", "T", 3), [1], "N,3", 5),
        (("N", 3, "T"), [-1, 1], "N,3", 5),
        (("N", 1, "T"), [1, 2], "N", 7),
        (NCHW, [2, 3], "N,C", 7),
        (NCHW, [0, 2], "C,W", 8),
    ],
)
def test_squeeze_of_unknown_extents(shape, axes, declared, most_nodes):
    node = Node("paddle", "squeeze", [x(shape=shape)], {"axis": axes})
    graph = export(node, opset=11).graph
    assert f"float[{declared}] output0" in onnx.printer.to_text(graph)
    assert len(graph.node) <= most_nodes
    assert len(export(node, opset=14).graph.node) == 5
    check_every_small_shape(node)


@pytest.mark.parametrize("length", [3, None])
@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "uint16", "bool"])
def test_a_run_time_target_has_literal_zeros(dtype, length):
    node = Node("tflite", "RESHAPE", [x(dtype, ("N", "C")), x("int32", (length,))])
    for shape, target in [
        ((2, 3), [3, -1, 2]),
        ((2, 0), [0, 5, 0]),
        ((0, 3), [4, 1, 0]),
        ((0, 3), [2, -1, 3]),
    ]:
        data = np.arange(np.prod(shape)).reshape(shape).astype(dtype)
        check_export(node, [data, np.int32(target)], data.reshape(target))


@pytest.mark.parametrize("op", ["unsqueeze", "squeeze"])
def test_a_scalar_axis_survives_the_runtimes_optimiser(op):
    node = Node("paddle", op, [np.ones((1, 1), np.float32), np.array(0, np.int64)])
    check_export(*node.hiding((1, 1), axes=True), node.call(axial.run)[0])


def test_an_array_becomes_a_constant():
    data = np.arange(6, dtype=">f4").reshape(2, 3).T
    model = onnx.load_from_string(axial.to_onnx("onnx", "Flatten", [data], axis=0))
    assert run_in_runtime(model, [])[0].tolist() == [[0, 3, 1, 4, 2, 5]]


def test_a_symbolic_target_is_an_input():
    node = Node("onnx", "Reshape", [x(shape=("B", 6)), ["B", 2, 3]])
    data = np.ones((4, 6), np.float32)
    check_export(node, [data, np.array([4, 2, 3])], data.reshape(4, 2, 3))


@pytest.mark.parametrize("op", ["REDUCE_MAX", "REDUCE_MIN", "REDUCE_ANY", "REDUCE_ALL"])
@pytest.mark.parametrize(
    "dtype", ["bool", "int8", "uint8", "int16", "uint16", "uint32", "uint64"]
)
def test_an_identity_survives_the_detour_through_another_dtype(op, dtype):
    node = Node("tflite", op, [np.zeros((2, 0), dtype), np.int32(1)])
    check_export(*node.hiding((2, 0)), node.call(axial.run)[0])


@pytest.mark.parametrize(
    ("what", "node"),
    [
        (
            "a conjugate",
            Node("mindspore", "Transpose", [x("complex64")], {"conjugate": 1}),
        ),
        ("CumSum of complex64", Node("paddle", "cumsum", [x("complex64")])),
        ("an opaque dtype", Node("onnx", "Transpose", [x("V1")])),
        ("a run-time axis", Node("tflite", "ARG_MAX", [x(), AXES])),
        ("an unknown number", Node("paddle", "unsqueeze", [x(), x("int64", None)])),
    ],
)
def test_refusals(what, node):
    with pytest.raises(ValueError, match=f"{node.op}: ONNX cannot express {what}"):
        node.call(axial.to_onnx, opset=NEWEST)
