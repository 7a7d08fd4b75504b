"""Transpose, Cast and the views against NumPy, and every op on every layout."""

import itertools

import ml_dtypes
import numpy as np
import pytest
from arrays import COMPLEXES, REALS, assert_same, at_offset, sample, writable_layouts

import axial

OPS = {
    "cumsum": lambda x, **options: axial.cumsum(x, 1, **options),
    "flat cumsum": axial.cumsum,
    "sum": lambda x, **options: axial.reduce(x, "sum", 1, **options),
    "argmax": lambda x, **options: axial.argmax(x, 0, **options),
    "transpose": lambda x, **options: axial.transpose(x, (2, 0, 1), **options),
}
OPAQUE = [
    ml_dtypes.float8_e4m3fn,
    "S3",
    "V8",
    "V16",
    "U2",
    "M8[s]",
    "i1,f4",
    np.longdouble,
]


@pytest.mark.parametrize("dtype", REALS + COMPLEXES)
def test_transpose(dtype):
    x = sample(dtype, (3, 37, 18))
    for perm in [None, (-1, 0, 1), *itertools.permutations(range(3))]:
        y = axial.transpose(x, perm)
        assert_same(y, x.transpose(perm), f"{perm=}")
        assert y.flags.c_contiguous and not np.shares_memory(x, y)
    want = x.T.conj() if dtype in COMPLEXES else x.T
    assert_same(axial.transpose(x, conjugate=True), want)


@pytest.mark.parametrize("dtype", OPAQUE)
def test_transpose_and_reshape_move_any_plain_dtype(dtype):
    size = np.dtype(dtype).itemsize
    raw = np.random.default_rng(0).integers(0, 256, (19, 21, size), np.uint8)
    x = at_offset(raw, np.dtype(dtype).alignment).view(dtype)[..., 0]
    for y in axial.transpose(x), axial.reshape(x.T, -1):
        assert y.dtype == x.dtype
        assert y.tobytes() == raw.transpose(1, 0, 2).tobytes()


def test_rank_32():
    x = sample("int16", (2, 1) * 12 + (1,) * 8)
    assert_same(axial.transpose(x), x.T)


@pytest.mark.parametrize("source", REALS)
def test_cast(source):
    x = sample(source, (5, 41), values=(0, 1, 2, 100)).T
    for target in REALS:
        assert_same(axial.cast(x, target), x.astype(target), target)


def test_cast_into_out_on_threads():
    x = sample("int16", (700, 600)).T
    out = np.zeros((600, 1400))[:, ::2]
    assert axial.cast(x, "float64", out=out, threads=2) is out
    assert_same(out, x.astype("float64"))
    with pytest.raises(ValueError, match="Cast: out dtype is float64, but must be"):
        axial.cast(x, "float32", out=out)


def test_cast_to_an_integer_truncates_and_saturates():
    x = np.float32([-1.9, 1.9, 1e9, -np.inf, np.nan])
    assert_same(axial.cast(x, np.int8), np.int8([-1, 1, 127, -128, 0]))


def test_views_share_memory():
    x = sample("float32", (4, 1, 12))[::-1, :, ::2]
    for view, want in [
        (axial.unsqueeze(x, (-1, 0)), x[None, ..., None]),
        (axial.unsqueeze(x, 1), x[:, None]),
        (axial.squeeze(x), x[:, 0]),
        (axial.squeeze(x, [-2]), x[:, 0]),
        (axial.squeeze(x, ()), x),
        (axial.reshape(x, (2, 2, -1, 3)), x.reshape(2, 2, 2, 3)),
        (axial.flatten(x), x[:, 0]),
    ]:
        assert_same(view, want)
        assert np.shares_memory(view, x) and view.flags.writeable


def test_a_view_keeps_its_input_alive_and_read_only():
    x = np.arange(1 << 20)
    x.flags.writeable = False
    view = axial.unsqueeze(x, 0)
    del x
    assert view[0, -1] == (1 << 20) - 1 and not view.flags.writeable


def test_reshape_copies_when_strides_cannot_serve():
    x = sample("int32", (4, 6)).T
    y = axial.reshape(x, (3, 8))
    assert_same(y, x.reshape(3, 8))
    assert not np.shares_memory(x, y)
    assert_same(axial.flatten(x, 0), x.reshape(1, 24))
    with pytest.raises(ValueError, match="Flatten: axis is 3, but"):
        axial.flatten(x, 3)


@pytest.mark.parametrize(
    ("op", "dtype"),
    [
        *itertools.product(OPS, ["uint8", "float32"]),
        *itertools.product(["sum", "cumsum", "transpose"], COMPLEXES),
    ],
)
def test_layouts_do_not_change_a_result(op, dtype):
    x = sample(dtype, (4, 19, 7))
    want = OPS[op](x)
    unusual = {
        "byte-swapped": x.astype(x.dtype.newbyteorder()),
        "unaligned": at_offset(x, 1),
    }
    for name, same in (writable_layouts(x) | unusual).items():
        assert_same(OPS[op](same), want, f"{name} input")
    for name, out in writable_layouts(np.zeros_like(want)).items():
        assert OPS[op](x, out=out) is out
        assert_same(out, want, f"{name} output")
    broadcast = np.broadcast_to(x[:, :1], x.shape)
    assert_same(OPS[op](broadcast), OPS[op](broadcast.copy()))


def test_a_field_of_a_packed_record():
    records = np.zeros(5, "i1,f4")
    records["f1"] = range(5)
    assert_same(axial.cumsum(records["f1"]), np.float32([0, 1, 3, 6, 10]))
    assert np.shares_memory(axial.unsqueeze(records["f1"], 0), records)
