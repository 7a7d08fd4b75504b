"""Symbolic inference gives the most that can be known, and never a guess."""

import math

import numpy as np
import pytest
from nodes import every_op, nodes

import axial
from axial import TensorType


def shape_of(dialect, op, shape, *inputs, **attributes):
    x = TensorType("float32", shape)
    return axial.infer(dialect, op, [x, *inputs], **attributes)[0].shape


def ints(count, dtype="int64"):
    """Values that are known only at run time."""
    return TensorType(dtype, (count,))


HEADS = ("B", "T", 12, 64)


@pytest.mark.parametrize(
    ("shape", "target", "want"),
    [
        (HEADS, [0, 0, -1], ("B", "T", 768)),
        (HEADS, [-1, 768], ("B*T", 768)),
        (HEADS, [-1], ("768*B*T",)),
        (("B*T", 768), ["B", -1, 12, 64], HEADS),
        (("B", "T", 768), list(HEADS), HEADS),
        (("B", "T", 768), ["B", None, 12, 64], HEADS),
        ((None, 6), [0, 2, -1], (None, 2, 3)),
        (("N", 3), [-1, 2], (None, 2)),
        (("N", 3), ints(1), ("3*N",)),
        (("N", 3), ints(3), (None, None, None)),
        (("N", 3), ints(None), None),
        (None, [0, 4, -1], (None, 4, None)),
    ],
)
def test_reshape(shape, target, want):
    assert shape_of("onnx", "Reshape", shape, target) == want


def test_mindspore_reshape_of_an_input_that_may_be_empty():
    assert shape_of("mindspore", "Reshape", ("N", 3), [0, 3]) == ("N", 3)
    assert shape_of("mindspore", "Reshape", ("N", "M"), [0, 3]) == (None, 3)
    assert shape_of("mindspore", "Reshape", (2, 3, "N"), [0, 1]) == (0, 1)


def test_squeeze_does_not_guess_about_a_symbol():
    assert shape_of("onnx", "Squeeze", ("N", 1, 5), [1]) == ("N", 5)
    assert shape_of("onnx", "Squeeze", ("N", 1, 5)) is None
    # Only Paddle keeps a listed axis whose extent is not 1.
    assert shape_of("onnx", "Squeeze", ("N", 1, 5), [0]) == (1, 5)
    assert shape_of("paddle", "squeeze", ("N", 1, 5), axis=[0]) is None


def test_run_time_axes():
    assert shape_of("onnx", "CumSum", ("N", 3), ints(1)) == ("N", 3)
    assert shape_of("onnx", "ReduceSum", ("N", 1, 3), ints(None)) == (None, 1, None)
    assert shape_of("onnx", "ReduceSum", ("N", "N", 3), ints(1), keepdims=0) == (
        "N",
        None,
    )
    assert shape_of("onnx", "ReduceSum", (2, 3, 4), ints(2), keepdims=0) is None
    assert shape_of("onnx", "ReduceSum", (2, 3), ints(0), keepdims=0) == ()
    assert shape_of("onnx", "Squeeze", (2, 1, 3), ints(1)) == (2, 3)
    assert shape_of("onnx", "Unsqueeze", (2, 3), ints(5)) == (None,) * 7
    assert shape_of("tflite", "ARG_MAX", (4, 4), ints(1)) == (4,)
    assert shape_of("tflite", "TRANSPOSE", (2, 3), ints(2, "int32")) == (None, None)
    with pytest.raises(ValueError, match="no run-time axes could be valid"):
        shape_of("onnx", "Squeeze", (2, 3), ints(1))


def test_unknown_rank():
    assert shape_of("onnx", "Transpose", None) is None
    assert shape_of("onnx", "Transpose", None, perm=[1, 0]) == (None, None)
    assert shape_of("onnx", "Flatten", None, axis=0) == (1, None)
    assert shape_of("onnx", "ReduceMax", None) is None
    assert shape_of("onnx", "ReduceMax", None, keepdims=0) == ()
    assert shape_of("paddle", "cumsum", None, flatten=True) == (None,)


def test_dtype_and_layout_are_set_when_the_shape_is_deferred():
    x = TensorType("float16", None, "NHWC")
    assert axial.infer("mindspore", "ArgMaxFusion", [x]) == [
        TensorType("int32", None, "NHWC")
    ]
    x = TensorType("float16", (1, 2, 3, 4), "NCHW")
    assert axial.infer(
        "mindspore", "Transpose", [x, [0, 2, 3, 1]], infer_flag=False
    ) == [TensorType("float16", None, "NHWC")]


@pytest.mark.parametrize(
    ("dialect", "op", "attributes", "want"),
    [
        ("mindspore", "Transpose", {"perm": [0, 3, 1, 2]}, "NCHW"),
        ("mindspore", "Transpose", {"perm": [1, 0, 2, 3]}, "NHWC"),
        ("mindspore", "Unsqueeze", {"axis": [0]}, "NHWC"),
        ("paddle", "flatten", {}, "NHWC"),
        ("onnx", "Transpose", {"perm": [0, 3, 1, 2]}, "NCHW"),
        ("onnx", "Cast", {"to": 7}, "NHWC"),
        ("onnx", "Flatten", {}, None),
    ],
)
def test_layout(dialect, op, attributes, want):
    x = TensorType("float32", ("N", 8, 8, 3), "NHWC")
    assert axial.infer(dialect, op, [x], **attributes)[0].layout == want


def test_tensor_type():
    assert TensorType("bfloat16", [np.int64(2), "N"]).shape == (2, "N")
    assert len({TensorType("f4", (2,)), TensorType(np.float32, [2])}) == 1
    for shape in ("N", 3, (1.5,), (True,)):
        with pytest.raises(TypeError, match="shape is"):
            TensorType("float32", shape)
    for name, value in {"layout": "CHW", "zero_point": 1, "value": np.ones(3)}.items():
        with pytest.raises(ValueError, match=f"{name} is"):
            TensorType("int8", (3,), **{name: value})
    with pytest.raises(ValueError, match="None is unknown"):
        TensorType("float32", (-1, 3))


@pytest.mark.parametrize(("dialect", "op"), every_op())
def test_symbolic_inference_agrees_with_concrete_and_that_with_execution(dialect, op):
    for node in nodes(dialect, op, 60):
        if node.error():
            with pytest.raises(ValueError) as refusal:
                node.call(axial.run)
            assert str(refusal.value) == node.error()
            continue
        results = [(y.dtype, y.shape) for y in node.call(axial.run)]
        assert [(y.dtype, y.shape) for y in node.call(axial.infer)] == results, node
        dtype, want = results[0]
        # Each name spells its value.
        named = [f"n{extent}" for extent in node.x.shape]
        for shape in (
            named,
            [*named[:1], *node.x.shape[1:]],
            [None] * len(named),
            None,
        ):
            for axes in (False, True):
                claim = node.hiding(shape, axes)[0].call(axial.infer)[0]
                assert claim.dtype == dtype
                if claim.shape is None:
                    continue
                for dim, extent in zip(claim.shape, want, strict=True):
                    if dim is not None:
                        factors = str(dim).replace("n", "").split("*")
                        assert math.prod(map(int, factors)) == extent, (node, shape)
