"""The scans against NumPy."""

import itertools

import numpy as np
import pytest
from arrays import (
    COMPLEXES,
    FLOATS,
    NUMBERS,
    REALS,
    assert_close,
    assert_same,
    sample,
    widen,
)

import axial

SHAPE = (3, 37, 5)
AXES = [0, 1, -1, None]


def scan(ufunc, x, axis, identity=None, reverse=False):
    """Exclusive if it is given an identity."""
    if axis is None:
        x, axis = x.ravel(), 0
    step = -1 if reverse else 1
    x = np.moveaxis(widen(x), axis, 0)[::step]
    y = ufunc.accumulate(x, dtype=x.dtype)
    if identity is not None:
        y = np.concatenate([np.full_like(y[:1], identity), y[:-1]])
    return np.moveaxis(y[::step], 0, axis)


@pytest.mark.parametrize("dtype", NUMBERS + COMPLEXES)
def test_cumsum(dtype):
    x = sample(dtype, SHAPE)
    for axis, exclusive, reverse in itertools.product(AXES, *[(False, True)] * 2):
        want = scan(np.add, x, axis, 0 if exclusive else None, reverse)
        actual = axial.cumsum(x, axis, exclusive=exclusive, reverse=reverse)
        assert_same(actual, want.astype(dtype), f"{axis=} {exclusive=} {reverse=}")


@pytest.mark.parametrize("dtype", NUMBERS)
@pytest.mark.parametrize("axis", [0, 1])
def test_cumprod(dtype, axis):
    x = sample(dtype, (9, 13), values=(-1, 1, 2))
    assert_same(axial.cumprod(x, axis), scan(np.multiply, x, axis).astype(dtype))
    assert_same(
        axial.cumprod(x, axis, exclusive=True, reverse=True),
        scan(np.multiply, x, axis, 1, reverse=True).astype(dtype),
    )


@pytest.mark.parametrize("dtype", REALS)
@pytest.mark.parametrize("axis", AXES)
def test_cummax_and_cummin(dtype, axis):
    x = sample(dtype, SHAPE)
    for op, ufunc in [(axial.cummax, np.maximum), (axial.cummin, np.minimum)]:
        want = scan(ufunc, x, axis).astype(dtype)
        assert_same(op(x, axis), want)
        values, indices = op(x, axis, return_indices=True)
        assert_same(values, want)
        assert_same(np.take_along_axis(x, indices, axis), want)


@pytest.mark.parametrize(
    ("options", "values", "indices"),
    [
        ({}, [2, 5, 5, 5], [0, 1, 1, 1]),
        ({"last": True}, [2, 5, 5, 5], [0, 1, 2, 2]),
        ({"reverse": True}, [5, 5, 5, 1], [2, 2, 2, 3]),
        ({"exclusive": True}, [-np.inf, 2, 5, 5], [-1, 0, 1, 1]),
    ],
)
def test_indices_of_cummax_and_cummin(options, values, indices):
    x = np.float32([2, 5, 5, 1])
    for op, sign in [(axial.cummax, 1), (axial.cummin, -1)]:
        actual = op(sign * x, return_indices=True, **options)
        assert_same(actual[0], sign * np.float32(values))
        assert_same(actual[1], np.int64(indices))


def test_a_pair_of_outputs_may_have_int32_indices():
    out = np.empty(3, np.float32), np.empty(3, np.int32)
    values, indices = axial.cummin(np.float32([4, 5, 3]), return_indices=True, out=out)
    assert values is out[0] and indices is out[1]
    assert (values.tolist(), indices.tolist()) == ([4, 4, 3], [0, 0, 2])


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("axis", [0, 1, 2])
def test_logcumsumexp(dtype, axis):
    x = sample(dtype, SHAPE)
    assert_close(axial.logcumsumexp(x, axis), scan(np.logaddexp, x, axis), dtype)
    want = scan(np.logaddexp, x, axis, reverse=True)
    assert_close(axial.logcumsumexp(x, axis, reverse=True), want, dtype)


@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        ("bool", "int64"),
        ("uint8", np.int32),
        ("float16", np.dtype("f4")),
        ("bfloat16", float),
    ],
)
def test_a_wider_result(narrow, wide):
    x = sample(narrow, (2, 5000))
    assert_same(axial.cumsum(x, 1, dtype=wide), x.astype(wide).cumsum(1, dtype=wide))


def test_in_place():
    x = sample("float32", SHAPE)
    want = scan(np.add, x, 1, 0).astype("float32")
    assert axial.cumsum(x, 1, exclusive=True, out=x) is x
    assert_same(x, want)


def test_empty_and_scalar_inputs():
    assert_same(axial.cumsum(np.zeros((2, 0)), 0), np.zeros((2, 0)))
    assert_same(axial.cumsum(np.float32(7)), np.float32([7]))


def test_a_long_sum_neither_drifts_nor_steps_down():
    x = np.random.default_rng(0).random(1 << 22, np.float32)
    y = axial.cumsum(x)
    assert_close(y, x.cumsum(dtype=np.float64), "float32")
    assert np.all(y[1:] >= y[:-1])
