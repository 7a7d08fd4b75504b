"""ONNX's Cast to and from float8, beyond the few values of its node tests."""

import ml_dtypes
import numpy as np
import onnx
import pytest
from onnx import helper
from onnx_runners import run_in_reference, run_in_runtime

import axial
from axial import TensorType

NAMES = ["float8_e4m3fn", "float8_e4m3fnuz", "float8_e5m2", "float8_e5m2fnuz"]
E8M0 = onnx.TensorProto.FLOAT8E8M0
X = np.float32([0, 0.3, -1.3, 17, 1e6, -1e6, np.inf, np.nan])


def cast(x, **attributes):
    """Returns axial's result as float32, if its export gives the same."""
    (y,) = axial.run("onnx", "Cast", [x], **attributes)
    assert y.dtype == helper.tensor_dtype_to_np_dtype(attributes["to"])
    saved = axial.to_onnx("onnx", "Cast", [TensorType(x.dtype, x.shape)], **attributes)
    (exported,) = run_in_reference(onnx.load_from_string(saved), [x])
    np.testing.assert_array_equal(y.astype("f4"), exported.astype("f4"))
    return y.astype("f4")


@pytest.mark.parametrize("name", NAMES)
def test_saturate(name):
    dtype = np.dtype(getattr(ml_dtypes, name))
    to = helper.np_dtype_to_tensor_dtype(dtype)
    top = float(ml_dtypes.finfo(dtype).max)
    saturated = X.clip(-top, top).astype(dtype).astype("f4")
    np.testing.assert_array_equal(cast(X, to=to), saturated)
    np.testing.assert_array_equal(
        cast(X, to=to, saturate=0), X.astype(dtype).astype("f4")
    )


@pytest.mark.parametrize("name", [*NAMES, "float8_e8m0fnu"])
def test_every_value_widens_exactly(name):
    x = np.arange(256, dtype=np.uint8).view(getattr(ml_dtypes, name))
    np.testing.assert_array_equal(cast(x[::-1], to=1), x[::-1].astype("f4"))


@pytest.mark.parametrize(
    ("mode", "want"),
    [("up", [2, 2, 4, 8]), ("down", [1, 1, 4, 4]), ("nearest", [1, 2, 4, 8])],
)
def test_round_mode(mode, want):
    assert (
        cast(np.float32([1.25, 1.5, 4, 7]), to=E8M0, round_mode=mode).tolist() == want
    )


@pytest.mark.parametrize("to", [18, 20], ids=NAMES[1::2])
def test_an_infinity_saturates_in_the_older_opsets_as_in_onnx_runtime(to):
    x = np.float32([np.inf, -np.inf])
    graph = helper.make_graph(
        [
            helper.make_node("Cast", ["x"], ["narrow"], to=to),
            helper.make_node("Cast", ["narrow"], ["y"], to=1),
        ],
        "round trip",
        [helper.make_tensor_value_info("x", 1, x.shape)],
        [helper.make_tensor_value_info("y", 1, x.shape)],
    )
    model = helper.make_model(
        graph, opset_imports=[helper.make_opsetid("", 19)], ir_version=9
    )
    (y,) = axial.run("onnx", "Cast", [x], to=to, version=19)
    assert y.astype("f4").tolist() == run_in_runtime(model, [x])[0].tolist()


def test_refusals():
    with pytest.raises(ValueError, match="round_mode is 'even', but must be 'up'"):
        axial.run("onnx", "Cast", [X], to=E8M0, round_mode="even")
    with pytest.raises(ValueError, match="at least 24 for the dtype float8_e8m0fnu"):
        axial.run("onnx", "Cast", [X], to=E8M0, version=23)


def test_paddle_casts_to_float8_too():
    (y,) = axial.run("paddle", "pd_op.cast", [X[:6]], dtype=17)
    assert y.astype("f4").tolist() == [0, 0.3125, -1.25, 16, 448, -448]
