"""Each dialect's rules, on values that can be checked by eye."""

import doctest
import inspect
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

import axial
from axial import TensorType

X = np.array([[1, 2], [3, 4]], np.float32)


def run(dialect, op, *inputs, **attributes):
    return axial.run(dialect, op, list(inputs), **attributes)[0]


def shape(dialect, op, extents, *inputs, **attributes):
    return run(dialect, op, np.zeros(extents, np.float32), *inputs, **attributes).shape


def quantised(values, dtype="int8", scale=0.5, zero_point=-5):
    value = np.array(values, dtype)
    return TensorType(
        dtype, value.shape, scale=scale, zero_point=zero_point, value=value
    )


def test_repeated_axes_merge():
    assert run("onnx", "ReduceSum", X, [1, -1], keepdims=0).tolist() == [3, 7]
    assert run("tflite", "SUM", X, [1, -1]).tolist() == [3, 7]
    assert run("paddle", "reduce_sum", X, dim=[1, -1]).tolist() == [3, 7]
    assert run("mindspore", "ReduceSum", X, [1, -1]).tolist() == [3, 7]


def test_empty_axes():
    assert shape("onnx", "ReduceSum", (2, 3), []) == (1, 1)
    assert shape("tflite", "SUM", (2, 3), []) == (2, 3)
    assert shape("paddle", "sum", (2, 3), axis=[]) == ()
    assert shape("mindspore", "ReduceSum", (2, 3), []) == ()
    assert shape("onnx", "Squeeze", (1, 3), []) == (1, 3)
    assert shape("mindspore", "Unsqueeze", (1, 3, 1), axis=[]) == (3,)


def test_onnx_no_op_reduction_keeps_its_elementwise_step():
    x = np.float32([-2, 3])
    assert run("onnx", "ReduceSumSquare", x, noop_with_empty_axes=1).tolist() == [4, 9]
    assert run("onnx", "ReduceL2", x, noop_with_empty_axes=1).tolist() == [2, 3]


def test_onnx_log_of_integers_truncates():
    assert run("onnx", "ReduceLogSum", np.int32([10, 11]), version=18).tolist() == [3]


def test_onnx_oldest_forms():
    assert shape("onnx", "Squeeze", (1, 2, 1), axes=[0], version=1) == (2, 1)
    assert axial.run("onnx", "Reshape", [X], shape=[-1], version=4)[0].shape == (4,)
    assert run("onnx", "Cast", X, to=b"DOUBLE", version=5).dtype == np.float64


def test_opaque_types_keep_their_dtype():
    x = X.astype(ml_dtypes.float8_e5m2)
    y = run("onnx", "Transpose", x)
    assert y.dtype == x.dtype and y.tobytes() == x.T.tobytes()


def test_unsqueeze_positions():
    assert shape("onnx", "Unsqueeze", (3, 4), [2, 0]) == (1, 3, 1, 4)
    assert shape("mindspore", "Unsqueeze", (3, 4), axis=[-2, 0]) == (1, 3, 1, 4)
    assert shape("paddle", "unsqueeze2", (3, 4), axes=[2, 0]) == (1, 3, 4, 1)


def test_tflite_quantisation_is_carried():
    x = quantised([[1, 9], [7, 3]])
    for op, more in {"TRANSPOSE": [1, 0], "RESHAPE": [4], "REDUCE_MAX": [0]}.items():
        (y,) = axial.infer("tflite", op, [x, more])
        assert (y.dtype, y.scale, y.zero_point) == (np.int8, 0.5, -5)
    assert axial.infer("tflite", "ARG_MAX", [x, 1]) == [TensorType("int64", (2,))]


def test_tflite_sum_and_mean_rescale_and_saturate():
    x = quantised([[10, 20], [127, 127], [-128, -128]])
    assert run("tflite", "SUM", x, 1).tolist() == [35, 127, -128]
    y = run("tflite", "MEAN", x, 1, output_scale=2, output_zero_point=1)
    assert y.tolist() == [6, 34, -30]


def test_paddle_cumsum():
    big = np.full(2, 2**30, np.int32)
    assert run("paddle", "cumsum", big, dtype="int64").tolist() == [2**30, 2**31]
    assert run("paddle", "cumsum", np.float32([1.5, 1.5]), dtype=np.int32).tolist() == [
        1,
        2,
    ]
    assert run("paddle", "cumsum", X, flatten=True).tolist() == [1, 3, 6, 10]
    assert run("paddle", "cumsum", X, axis=np.int32([0])).tolist() == [[1, 2], [4, 6]]
    assert run("paddle", "cumsum", np.float32(7), exclusive=True).tolist() == 0
    assert run("paddle", "cumsum", np.float32(7), flatten=True).tolist() == [7]


def test_paddle_cummax_takes_the_last_tie_and_each_later_nan():
    x = np.float32([2, 2, np.nan, 9, np.nan])
    _, indices = axial.run("paddle", "cummax", [x], dtype=2)
    assert indices.dtype == np.int32 and indices.tolist() == [0, 1, 2, 2, 4]


@pytest.mark.parametrize("dtype", ["float16", ml_dtypes.bfloat16, "float32", "float64"])
def test_paddle_exclusive_logcumsumexp_starts_at_the_lowest_finite_value(dtype):
    y = run("paddle", "logcumsumexp", X.astype(dtype), exclusive=True, reverse=True)
    lowest = ml_dtypes.finfo(dtype).min
    np.testing.assert_array_equal(y, np.array([[2, lowest], [4, lowest]], dtype))


def test_paddle_dtypes():
    assert run("paddle", "sum", np.int32([1])).dtype == np.int64
    assert run("paddle", "sum", np.int16([1])).dtype == np.int16
    assert run("paddle", "logsumexp", np.int64([1])).dtype == np.float32


def test_paddle_older_programs():
    assert shape("paddle", "reduce_sum", (2, 3)) == (3,)
    assert shape("paddle", "reduce_sum", (2, 3), reduce_all=True, version="2.4.2") == (
        1,
    )
    assert shape("paddle", "arg_max", (3,), axis=0, version=(2, 4)) == (1,)
    assert shape("paddle", "flatten", (2, 3, 4), axis=2) == (6, 4)
    inputs = {"X": [X], "ShapeTensor": [np.int32([4]), np.int32([1])], "Shape": None}
    bookkeeping = {"op_callstack": ["a", "b"], "op_role": 0, "use_mkldnn": False}
    (y,) = axial.run("paddle", "reshape2", inputs, shape=[-1, -1], **bookkeeping)
    assert y.shape == (4, 1)


def test_a_variadic_last_slot_takes_the_remaining_inputs_or_one_list():
    four, one = np.int32([4]), np.int32([1])
    assert run("paddle", "reshape2", X, None, four, one).shape == (4, 1)
    assert run("paddle", "reshape2", X, None, [one, four]).shape == (1, 4)
    with pytest.raises(ValueError, match="ShapeTensor is given twice"):
        run("paddle", "reshape2", X, None, [one, four], one)


@pytest.mark.parametrize("function", [axial.run, axial.infer])
def test_the_caller_may_state_the_number_of_outputs(function):
    both = function("paddle", "cummax", [X], axis=0)
    (first,) = function("paddle", "cummax", [X], axis=0, outputs=1)
    assert len(both) == 2 and np.all(first == both[0])
    with pytest.raises(ValueError, match=r"outputs is 3, but must be in \[1, 2\]"):
        function("paddle", "cummax", [X], outputs=3)
    with pytest.raises(TypeError, match="outputs is of type str"):
        function("paddle", "cummax", [X], outputs="1")


def test_mindspore_reduce_to_end():
    x = np.ones((2, 3, 4), np.float32)
    options = {"mode": "ReduceASum", "keep_dims": True, "coeff": 0.5}
    y = run("mindspore", "ReduceFusion", -x, 1, reduce_to_end=True, **options)
    assert y.tolist() == [6, 6]
    assert (
        run("mindspore", "ReduceFusion", x, [1, 2], **options).tolist() == [[[12]]] * 2
    )


def test_mindspore_conjugate_and_cast():
    x = np.complex64([[1j, 2]])
    assert run("mindspore", "Transpose", x, conjugate=True).tolist() == [[-1j], [2]]
    assert run("mindspore", "Cast", X, np.int32(34)).dtype == np.int32


def test_mindspore_arg():
    x = np.float32([4, 8, 1, 8, np.nan])
    assert run("mindspore", "ArgMaxFusion", x, top_k=3).tolist() == [4, 1, 3]
    y = run("mindspore", "ArgMinFusion", x[:4], top_k=2, out_max_value=True)
    assert y.tolist() == [1, 4]


def test_mindspore_reshape_takes_0_literally_for_an_empty_input():
    assert shape("mindspore", "Reshape", (2, 3), [0, 3]) == (2, 3)
    assert shape("mindspore", "Reshape", (2, 0), [0, 5]) == (0, 5)


def refusal(message, dialect, op, *inputs, **attributes):
    return pytest.param(message, dialect, op, list(inputs), attributes, id=message)


@pytest.mark.parametrize("function", [axial.run, axial.infer, axial.to_onnx])
@pytest.mark.parametrize(
    ("message", "dialect", "op", "inputs", "attributes"),
    [
        refusal("dialect is 'caffe', but must be one of", "caffe", "Permute", X),
        refusal("op is 'Conv', but must be one of", "onnx", "Conv", X),
        refusal("attribute 'keep_dims' is unknown", "onnx", "ArgMax", X, keep_dims=1),
        refusal("input '1' is unknown", "onnx", "ReduceMax", X, [0], version=17),
        refusal("data is missing", "onnx", "Flatten"),
        refusal("axis is missing", "onnx", "CumSum", X),
        refusal("must be an opset in [11, 29]", "onnx", "CumSum", X, 0, version=10),
        refusal("keepdims is 2", "onnx", "ArgMax", X, keepdims=2),
        refusal("perm[0] is -1", "onnx", "Transpose", X, perm=[-1, 0]),
        refusal(
            "-1 must not stand beside",
            "onnx",
            "Reshape",
            X[:, :0],
            [-1, 0],
            allowzero=1,
        ),
        refusal("axes dtype is int32", "onnx", "ReduceSum", X, np.int32([0])),
        refusal("axis dtype is int64", "tflite", "CumSum", X, np.int64(0)),
        refusal("axis has 2 elements", "tflite", "CumSum", X, [0, 1]),
        refusal("axis is 2, but must be in [-2, 1]", "tflite", "CumSum", X, 2),
        refusal("has no axes", "tflite", "CumSum", np.float32(1), 0),
        refusal("input is quantised", "tflite", "REDUCE_PROD", quantised([1]), 0),
        refusal("input is quantised", "onnx", "Flatten", quantised([1])),
        refusal(
            "output_scale is 0", "tflite", "SUM", quantised([1]), 0, output_scale=0
        ),
        refusal("zero_point is -5", "tflite", "SQUEEZE", quantised([1], "uint8")),
        refusal("dim[0] is 2", "paddle", "reduce_max", X, dim=[2]),
        refusal("given twice", "paddle", "max", X, axis=0, dim=0),
        refusal("dtype is 99, but must be one of", "paddle", "cast", X, dtype=99),
        refusal("axes rank is 2", "mindspore", "ReduceSum", X, np.int32([[0]])),
        refusal(
            "axes has 2 elements", "mindspore", "Reduce", X, [0, 1], reduce_to_end=1
        ),
        refusal("axis 1 has extent 0", "mindspore", "ReduceSum", X[:, :0]),
        refusal("mode is 9", "mindspore", "ReduceFusion", X, mode=9),
        refusal("repeats axis 0", "mindspore", "Unsqueeze", X, axis=[0, -4]),
        refusal("perm has 4 entries", "mindspore", "Transpose", X, [0, 2, 3, 1]),
        refusal("top_k is 3", "mindspore", "ArgMaxFusion", X, top_k=3),
        refusal("rank is 33", "onnx", "Flatten", TensorType("int8", [1] * 33)),
        refusal("overflows", "onnx", "Flatten", TensorType("int8", [2**40] * 2)),
        refusal("at most 1024", "onnx", "ReduceSum", X, np.broadcast_to(0, 2**40)),
    ],
)
def test_bad_values(function, message, dialect, op, inputs, attributes):
    with pytest.raises(ValueError) as error:
        function(dialect, op, inputs, **attributes)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("message", "dialect", "op", "inputs", "attributes"),
    [
        refusal("axis is a float, but must be an int", "onnx", "ArgMax", X, axis=1.0),
        refusal("axis is a bool", "onnx", "ArgMax", X, axis=True),
        refusal("perm is an int", "onnx", "Transpose", X, perm=1),
        refusal("perm is of an unsupported type", "onnx", "Transpose", X, perm=[0.5]),
        refusal("to is a string", "onnx", "Cast", X, to="FLOAT"),
        refusal("reverse is a string", "paddle", "cumsum", X, reverse="yes"),
        refusal("x is 2 tensors", "paddle", "sum", [X, X]),
        refusal("input 0 is of type float", "onnx", "Flatten", 1.5),
        refusal("version is of type float", "paddle", "sum", X, version=2.4),
    ],
)
def test_bad_types(message, dialect, op, inputs, attributes):
    with pytest.raises(TypeError, match=f"{dialect} {op}: {message}"):
        axial.run(dialect, op, inputs, **attributes)


def test_run_needs_data():
    with pytest.raises(ValueError, match="without data"):
        run("onnx", "Flatten", TensorType("float32", (2, 2)))
    with pytest.raises(ValueError, match="axis is not known"):
        run("onnx", "CumSum", X, TensorType("int64", ()))


NODE = "(dialect, op, inputs, *, version=None, **attributes)"
# Add to this record; never change a line.
SIGNATURES = {
    "TensorType": "(dtype, shape, layout=None, "
    "*, scale=None, zero_point=0, value=None)",
    "infer": NODE,
    "min_opset": NODE,
    "ops": "(dialect)",
    "run": NODE,
    "to_onnx": "(dialect, op, inputs, *, opset=None, version=None, **attributes)",
}


@pytest.mark.parametrize("name", SIGNATURES)
def test_signature(name):
    parameters = inspect.signature(getattr(axial, name)).parameters.values()
    bare = inspect.Signature([p.replace(annotation=p.empty) for p in parameters])
    assert str(bare) == SIGNATURES[name]


@pytest.mark.parametrize("page", ["dialects.md", "inference.md", "export.md"])
def test_examples_in_the_docs(page):
    path = Path(__file__).parents[2] / "docs" / page
    result = doctest.testfile(str(path), module_relative=False)
    assert result.attempted > 0 and result.failed == 0
