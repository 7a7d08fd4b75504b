"""Every export passes ONNX's checker, and gives axial's own result."""

import re

import numpy as np
import onnx
import pytest
from nodes import Node, assert_agree, every_op, family, nodes
from onnx_runners import NoKernel, run_in_reference, run_in_runtime

import axial
from axial import TensorType

NEWEST = min(onnx.defs.onnx_opset_version(), 29)
WITHOUT_ONNX_OP = {
    "cummax": "CumMax",
    "cummin": "CumMin",
    "logcumsumexp": "LogCumSumExp",
}
# What may be refused once the axes or the rank are hidden.
REFUSALS = "a run-time axis of an arg op|a run-time perm|when the rank is unknown"


def opsets_to_try(node):
    """The minimum, the newest, and each side of a change to an op that is used."""
    least = node.call(axial.min_opset)
    used = set()
    for opset in (least, NEWEST):
        model = onnx.load_from_string(node.call(axial.to_onnx, opset=opset))
        used |= {proto.op_type for proto in model.graph.node}
    opsets = {least, NEWEST}
    for op in used:
        opset = NEWEST
        while opset > least:
            opset = onnx.defs.get_schema(op, opset).since_version - 1
            opsets |= {opset, opset + 1}
            if not onnx.defs.has(op, max(opset, 1)):
                break
    return sorted(opset for opset in opsets if opset >= least)


def check(model):
    values = [*model.graph.input, *model.graph.output]
    if all(value.type.tensor_type.HasField("shape") for value in values):
        onnx.checker.check_model(model, full_check=True)
        return
    # The checker wants a rank for each input and output of a whole model.
    context = onnx.checker.C.CheckerContext()
    context.ir_version = model.ir_version
    context.opset_imports = {"": model.opset_import[0].version}
    for proto in model.graph.node:
        onnx.checker.check_node(proto, context)
    onnx.shape_inference.infer_shapes(model, check_type=True, strict_mode=True)


def check_export(node, arrays, want):
    opsets = opsets_to_try(node)
    with pytest.raises(ValueError, match=f"must be at least {opsets[0]} for"):
        node.call(axial.to_onnx, opset=opsets[0] - 1)
    for opset in opsets:
        model = onnx.load_from_string(node.call(axial.to_onnx, opset=opset))
        check(model)
        try:
            (actual,) = run_in_runtime(model, arrays)
        except NoKernel:
            try:
                (actual,) = run_in_reference(model, arrays)
            except ValueError as error:
                # Unlike ONNX Runtime, it cannot merge repeats or flatten nothing.
                if re.search(
                    "duplicate value|size 0 into shape .0,newaxis", str(error)
                ):
                    continue
                raise
        assert_agree(actual, want, (node, opset))


@pytest.mark.parametrize(("dialect", "op"), every_op())
def test_seeded_nodes(dialect, op):
    for node in nodes(dialect, op, 6):
        if node.error():
            continue
        if op in WITHOUT_ONNX_OP:
            with pytest.raises(
                ValueError, match=f"cannot express {WITHOUT_ONNX_OP[op]}"
            ):
                node.call(axial.to_onnx)
            continue
        (want,) = node.call(axial.run)
        if node.x.size == 0 and want.dtype.kind == "f" and np.isnan(want).any():
            continue  # ONNX leaves the mean of no elements open.
        names = [f"n{axis}" for axis in range(node.x.ndim)]
        check_export(*node.hiding(node.x.shape), want)
        # The docs give these two limits.
        if dialect == "mindspore" and family(op) == "reshape" and node.x.size == 0:
            continue
        check_export(*node.hiding(names), want)
        partial = [node.hiding(names, axes=True)] if len(node.inputs) > 1 else []
        partial += [node.hiding(None)] if node.x.ndim > 0 else []
        for hidden, arrays in partial:
            try:
                hidden.call(axial.min_opset)
            except ValueError as error:
                assert re.search(REFUSALS, str(error))
                continue
            check_export(hidden, arrays, want)


def x(dtype="float32", shape=(2, 3)):
    return TensorType(dtype, shape)


AXES = TensorType("int64", (1,))


@pytest.mark.parametrize(
    ("opset", "node"),
    [
        (11, Node("paddle", "cumsum", [x()])),
        (14, Node("paddle", "cumsum", [x("float16")])),
        (26, Node("paddle", "cumprod", [x()], {"dim": 0})),
        (7, Node("paddle", "reduce_sum", [x()], {"dim": [-1]})),
        (11, Node("paddle", "sum", [x(shape=None)], {"axis": [-1]})),
        (13, Node("paddle", "sum", [x()], {"axis": AXES})),
        (18, Node("paddle", "mean", [x()], {"axis": AXES})),
        (12, Node("tflite", "REDUCE_MAX", [x("int8"), [0]])),
        (13, Node("tflite", "TRANSPOSE", [x("bfloat16"), [1, 0]])),
        (12, Node("onnx", "ArgMax", [x()], {"select_last_index": 1})),
        (14, Node("tflite", "RESHAPE", [x(shape=(0, 2)), [3, 0]])),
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


def test_an_array_becomes_a_constant():
    data = np.arange(6, dtype=">f4").reshape(2, 3).T
    model = onnx.load_from_string(axial.to_onnx("onnx", "Flatten", [data], axis=0))
    assert run_in_runtime(model, [])[0].tolist() == [[0, 3, 1, 4, 2, 5]]


def test_a_symbolic_target_is_an_input():
    node = Node("onnx", "Reshape", [x(shape=("B", 6)), ["B", 2, 3]])
    data = np.ones((4, 6), np.float32)
    check_export(node, [data, np.array([4, 2, 3])], data.reshape(4, 2, 3))


@pytest.mark.parametrize("op", ["REDUCE_MAX", "REDUCE_MIN", "REDUCE_ANY", "REDUCE_ALL"])
@pytest.mark.parametrize("dtype", ["bool", "int16"])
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
        ("an opaque dtype", Node("onnx", "Transpose", [x("float8_e5m2")])),
        ("a run-time axis", Node("tflite", "ARG_MAX", [x(), AXES])),
        ("an unknown number", Node("paddle", "unsqueeze", [x(), x("int64", None)])),
    ],
)
def test_refusals(what, node):
    with pytest.raises(ValueError, match=f"{node.op}: ONNX cannot express {what}"):
        node.call(axial.to_onnx, opset=NEWEST)
