"""Forms that real model files have, without the frameworks that write them.

tests/frameworks gives the same kinds of node to the frameworks themselves.
"""

import enum

import ml_dtypes
import numpy as np
import pytest

import axial
from axial import TensorType

X = np.arange(24, dtype=np.float32).reshape(2, 3, 4) / 4


def run(dialect, op, inputs, **attributes):
    return axial.run(dialect, op, inputs, **attributes)[0]


def assert_same(actual, want):
    np.testing.assert_array_equal(actual, want, strict=True)


@pytest.mark.parametrize("function", [axial.run, axial.infer, axial.to_onnx])
@pytest.mark.parametrize("given", [X, [X], [X, X]], ids=["array", "one", "two"])
def test_paddle_sum_with_the_slot_of_add_n_is_refused(function, given):
    with pytest.raises(ValueError, match=r"paddle sum: .* X this op is add_n"):
        function("paddle", "sum", {"X": given}, use_mkldnn=False)
    assert run("paddle", "sum", {"x": X}) == X.sum()
    assert_same(run("paddle", "sum", {"X": X}, axis=[0]), X.sum(0))


PIR_TYPES = [
    "undefined",
    "bool",
    "uint8",
    "int8",
    "uint16",
    "int16",
    "uint32",
    "int32",
    "uint64",
    "int64",
    "float32",
    "float64",
    "complex64",
    "complex128",
    "pstring",
    "float16",
    "bfloat16",
    "float8_e4m3fn",
    "float8_e5m2",
]
DataType = enum.Enum(
    "DataType", [(name.upper(), i) for i, name in enumerate(PIR_TYPES)]
)


@pytest.mark.parametrize("name", sorted({*PIR_TYPES} - {"undefined", "pstring"}))
def test_pir_dtypes(name):
    member = DataType[name.upper()]
    want = [TensorType(name, X.shape)]
    assert axial.infer("paddle", "pd_op.cast", [X], dtype=member.value) == want
    for op in ("pd_op.cast", "cast"):
        for dtype in (member, member.name, name, f"paddle.{name}"):
            assert axial.infer("paddle", op, [X], dtype=dtype) == want


def test_the_op_name_decides_what_a_paddle_dtype_number_means():
    assert_same(run("paddle", "pd_op.cast", [X], dtype=1), X != 0)
    assert run("paddle", "cast", [X], dtype=1).dtype == np.int16
    assert run("paddle", "cast", [X], dtype="FP16").dtype == np.float16
    assert run("paddle", "pd_op.argmax", [X, 0], dtype=7).dtype == np.int32
    assert axial.run("paddle", "pd_op.cummin", [X], dtype=9)[1].dtype == np.int64
    assert run("paddle", "pd_op.sum", [X, []], dtype=11).dtype == np.float64
    assert run("paddle", "reduce_sum", [X], out_dtype=0).dtype == np.bool_


@pytest.mark.parametrize("unset", [0, DataType.UNDEFINED, "Undefined(ALL_DTYPE)"])
def test_an_undefined_pir_dtype_is_unset(unset):
    assert run("paddle", "pd_op.sum", [X, [1]], dtype=unset).dtype == np.float32
    assert run("paddle", "pd_op.sum", [X > 1, [1]], dtype=unset).dtype == np.int64
    with pytest.raises(ValueError, match="dtype is missing"):
        run("paddle", "pd_op.cast", [X], dtype=unset)


@pytest.mark.parametrize("op", ["max", "min", "amax", "amin", "mean", "prod"])
def test_only_paddles_sum_casts_to_out_dtype(op):
    y = run("paddle", f"reduce_{op}", {"X": [X]}, in_dtype=5, out_dtype=2)
    assert_same(y, getattr(np, op)(X, 0))
    y = run("paddle", "reduce_sum", {"X": [X]}, in_dtype=5, out_dtype=2)
    assert_same(y, X.astype(np.int32).sum(0, np.int32))


@pytest.mark.parametrize(
    ("op", "slot", "version", "want"),
    [
        ("flatten_contiguous_range", "X", None, (2, 3, 4)),
        ("pd_op.flatten", "x", None, (2, 3, 4)),
        ("flatten", "X", None, (2, 12)),
        ("flatten", "x", None, (24,)),
        ("logsumexp", "X", None, (3, 4)),
        ("logsumexp", "x", "2.6.2", (3, 4)),
        ("pd_op.logsumexp", "x", "3.1", (3, 4)),
        ("logsumexp", "X", "3.2", ()),
        ("logsumexp", "x", None, ()),
    ],
)
def test_paddle_defaults(op, slot, version, want):
    assert run("paddle", op, {slot: X}, version=version).shape == want


def test_an_empty_slot_of_an_older_paddle_program_is_unused():
    inputs = {"X": [X], "AxesTensor": [], "AxesTensorList": []}
    assert run("paddle", "unsqueeze2", inputs, axes=[0]).shape == (1, 2, 3, 4)
    inputs = {"X": [X], "Shape": [], "ShapeTensor": []}
    assert run("paddle", "reshape2", inputs, shape=[0, -1]).shape == (2, 12)
    assert run("paddle", "reshape2", {"X": [X[:1, 0, 0]], "Shape": []}).shape == ()


def test_paddle_quantisation_marks_are_ignored():
    marks = {"Out0_threshold": 2.5, "X0_threshold": 1.0, "XShape0_threshold": 0.0}
    marks |= {"skip_quant": True, "quantization_type": "post_hist", "bit_length": 8}
    marks |= {"activation_bits": 8, "x.tmp_0.min": -1.0, "w_quant_scale": [0.5]}
    assert_same(run("paddle", "transpose2", {"X": [X]}, axis=[2, 1, 0], **marks), X.T)
    with pytest.raises(ValueError, match="'threshold' is unknown"):
        run("paddle", "transpose2", {"X": [X]}, axis=[2, 1, 0], threshold=1.0)


CASTS = {"paddle": ("cast", "dtype"), "tflite": ("CAST", "out_data_type")}
REAL = ["bool", "int8", "uint16", "int64", "float16", "float32", "float64"]
Z = (X % 3 + 1j * (X % 2)).astype(np.complex64)
VIEWS = [
    lambda x: x,
    lambda x: x.T[::-1, :, None],
    lambda x: x[1, 2, 3, ...],
    lambda x: x[:, :0],
    lambda x: x.reshape(*[1] * 29, 2, 3, 4),
]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("complex_type", ["complex64", "complex128"])
@pytest.mark.parametrize("dialect", CASTS)
def test_complex_casts(dialect, complex_type, view):
    op, name = CASTS[dialect]

    def cast(x, dtype):
        return run(dialect, op, [x], **{name: dtype})

    z = view(Z.astype(complex_type))
    for other in ("complex64", "complex128"):
        assert_same(cast(z, other), z.astype(other))
    for real in REAL:
        # Only to Paddle is an imaginary number true.
        part = z if (dialect, real) == ("paddle", "bool") else z.real
        assert_same(cast(z, real), part.astype(real))
        x = view(X.astype(real))
        assert_same(cast(x, complex_type), x.astype(complex_type))


def test_paddle_casts_complex_numbers_before_a_sum_or_a_scan():
    assert_same(run("paddle", "sum", [Z], axis=1, dtype="float32"), Z.real.sum(1))
    assert_same(run("paddle", "cumsum", [X], dtype="complex64"), X.cumsum(-1) + Z * 0)


def test_onnx_unsqueeze_takes_a_scalar_axis():
    assert run("onnx", "Unsqueeze", [X, np.int64(-1)]).shape == (2, 3, 4, 1)
    (y,) = axial.infer("onnx", "Unsqueeze", [X, TensorType("int64", ())])
    assert len(y.shape) == 4


@pytest.mark.parametrize("version", [1, 9, 10])
def test_onnx_takes_negative_axes_in_every_opset(version):
    def shape(op, x=X, **attributes):
        return run("onnx", op, [x], version=version, **attributes).shape

    assert shape("ReduceMean", axes=[-1]) == (2, 3, 1)
    assert shape("ArgMin", axis=-2) == (2, 1, 4)
    assert shape("Unsqueeze", axes=[-1]) == (2, 3, 4, 1)
    assert shape("Squeeze", X[:, :1], axes=[-2]) == (2, 4)
    with pytest.raises(ValueError, match="at least 0 below version 11"):
        shape("Flatten", axis=-1)  # ONNX Runtime refuses it too.


@pytest.mark.parametrize(("to", "version"), [(99, 25), (14, 25), (8, 13), ("X", 5)])
def test_onnx_cast_offers_only_what_it_takes(to, version):
    with pytest.raises(ValueError, match="must be one of") as error:
        run("onnx", "Cast", [X], to=to, version=version)
    offer = str(error.value).partition("must be one of")[2]
    assert "float32" in offer and "complex" not in offer
    assert ("float8_e5m2" in offer) == (version >= 19)


SUB_BYTE = {"uint4": 21, "int4": 22, "float4_e2m1fn": 23, "uint2": 25, "int2": 26}
SUB_BYTE |= {"float6_e2m3fn": 27, "float6_e3m2fn": 28}


@pytest.mark.parametrize("name", SUB_BYTE)
def test_sub_byte_types(name):
    x = (X > 2).astype(np.int8).astype(getattr(ml_dtypes, name))
    for to in (SUB_BYTE[name], x.dtype):
        assert axial.infer("onnx", "Cast", [X], to=to) == [TensorType(name, X.shape)]
    for given in (x, TensorType(name, x.shape)):
        assert axial.infer("onnx", "Cast", [given], to=1) == [TensorType("f4", X.shape)]
        assert axial.infer("onnx", "Flatten", [given]) == [TensorType(name, (2, 12))]
    y = run("onnx", "Transpose", [x], version=21)
    assert (y.dtype, y.tobytes()) == (x.dtype, x.T.tobytes())
    for source, to in ((x, 1), (X, SUB_BYTE[name])):
        with pytest.raises(ValueError, match=f"is {name}, but must fill whole bytes"):
            run("onnx", "Cast", [source], to=to)


def test_tflite_options_as_its_python_schema_spells_them():
    assert run("tflite", "MEAN", [X, 0], keepDims=True).shape == (1, 3, 4)
    assert run("tflite", "ARG_MAX", [X, 0], outputType=2).dtype == np.int32
    assert run("tflite", "SQUEEZE", [X[:1, :1]], squeezeDims=np.int32([0])).ndim == 2
    assert run("tflite", "RESHAPE", [X], newShape=np.int32([6, 4])).shape == (6, 4)
    assert run("tflite", "CAST", [X], inDataType=0, outDataType=4).dtype == np.int64


def test_tflite_reshape_reads_only_an_int32_vector():
    for ignored in (np.int64([4, 6]), np.int32([[4, 6]]), np.float32([4, 6])):
        assert run("tflite", "RESHAPE", [X, ignored], new_shape=[3, 8]).shape == (3, 8)
        assert run("tflite", "RESHAPE", [X[:1, :1, 0], ignored]).shape == ()
    assert run("tflite", "RESHAPE", [X[:1, :1, 0]]).shape == ()
    with pytest.raises(ValueError, match="new_shape is missing"):
        run("tflite", "RESHAPE", [X, np.int64([4, 6])])


def test_ones_reshape_copies_an_extent_for_0():
    assert run("tflite", "Reshape", [X, [0, -1]]).shape == (2, 12)
    assert run("tflite", "Reshape", [X, np.int64([0, 0, 4])]).shape == X.shape
    # Its interpreter takes a 0 literally, which fits only an empty input.
    assert run("tflite", "Reshape", [X[:, :0], [0, 5]]).shape == (0, 5)
    assert run("tflite", "Reshape", [X[:0, :0], [0, 0, 5]]).shape == (0, 0, 5)
    x = TensorType("float32", ("B", "T", 12))
    assert axial.infer("tflite", "Reshape", [x, [0, 0, 3, 4]])[0].shape[:2] == (
        "B",
        "T",
    )
    assert axial.infer("tflite", "Reshape", [x, [0, 24]])[0].shape == (None, 24)
    with pytest.raises(ValueError, match="which has 0 elements"):
        run("tflite", "RESHAPE", [X, [0, 12]])


def test_tflite_cast_of_a_quantised_tensor_casts_its_integers():
    q = np.uint8([0, 7, 255])
    x = TensorType(q.dtype, q.shape, scale=0.5, zero_point=3, value=q)
    assert_same(run("tflite", "CAST", [x], out_data_type=0), np.float32(q))
    assert axial.infer("tflite", "CAST", [x], out_data_type=2) == [
        TensorType("i4", [3])
    ]


def test_mindspore_argmax_defaults_to_the_last_axis():
    assert_same(run("mindspore", "Argmax", [X]), X.argmax(-1).astype(np.int32))
    assert_same(run("mindspore", "Argmin", [X], axis=1, output_type=35), X.argmin(1))
    assert_same(run("mindspore", "Argmax", [X, 0, 35]), X.argmax(0))


@pytest.mark.parametrize(
    ("perm", "before", "after"),
    [
        ([0, 2, 1], "NCHW", "NHWC"),
        ([0, 2, 1], "NHWC", "NCHW"),
        ([0, 2, 1], None, None),
        ([0, 2, 3, 1], "NCHW", "NHWC"),
        ([0, 3, 1, 2], "NHWC", "NCHW"),
        ([0, 3, 1, 2], "NCHW", "NCHW"),
        ([3, 2, 1, 0], "NHWC", "NHWC"),
    ],
)
def test_mindspore_lite_transposes_an_image_of_rank_3(perm, before, after):
    x = TensorType(X.dtype, X.shape, before, value=X)
    (y,) = axial.infer("mindspore", "Transpose", [x, perm])
    assert y == TensorType(X.dtype, (2, 4, 3), after)
    assert_same(run("mindspore", "Transpose", [x, perm]), X.swapaxes(1, 2))
    # Four entries do not say what the rank is.
    (y,) = axial.infer("mindspore", "Transpose", [TensorType("f4", None, before), perm])
    assert y == TensorType(X.dtype, [None] * 3 if len(perm) == 3 else None, after)


def test_mindspore_refuses_to_conjugate_a_pair_of_halves():
    x = np.zeros((2, 3), [("real", "f2"), ("imag", "f2")])
    assert run("mindspore", "Transpose", [x]).shape == (3, 2)
    with pytest.raises(ValueError, match="complex32"):
        run("mindspore", "Transpose", [x], conjugate=True)


def test_any_nonzero_byte_of_a_bool_is_true():
    x = np.uint8([0, 2, 255, 1]).view(bool)
    assert run("paddle", "sum", [x]) == 3
    assert run("paddle", "cast", [x], dtype="complex64").tolist() == [0, 1, 1, 1]
    assert run("mindspore", "ArgMaxFusion", [x], top_k=2).tolist() == [1, 2]
