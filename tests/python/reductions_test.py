"""The reductions and arg-reductions against NumPy."""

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
AXES = [None, 0, -1, (1,), (2, 0), (0, 1), ()]

EXACT = {
    "sum": (NUMBERS + COMPLEXES, np.sum),
    "max": (REALS, np.max),
    "min": (REALS, np.min),
    "l1": (NUMBERS, lambda x, axes: np.abs(x).sum(axes)),
    "sum_square": (NUMBERS, lambda x, axes: np.square(x).sum(axes)),
}
ROUNDED = {
    "mean": np.mean,
    "l2": lambda x, axes: np.sqrt(np.square(x).sum(axes)),
    "log_sum": lambda x, axes: np.log(x.sum(axes)),
    "log_sum_exp": lambda x, axes: np.log(np.exp(x).sum(axes)),
}


@pytest.mark.parametrize(
    ("kind", "dtype"), [(k, d) for k in EXACT for d in EXACT[k][0]]
)
def test_exact_reductions(kind, dtype):
    x = sample(dtype, SHAPE)
    for axes in AXES:
        want = np.asarray(EXACT[kind][1](widen(x), axes)).astype(dtype)
        assert_same(axial.reduce(x, kind, axes), want, f"{axes=}")


@pytest.mark.parametrize("kind", ROUNDED)
@pytest.mark.parametrize("dtype", FLOATS)
def test_rounded_reductions(kind, dtype):
    x = sample(dtype, SHAPE, values=(1, 2, 5))
    for axes in AXES:
        want = np.asarray(ROUNDED[kind](widen(x), axes))
        assert_close(axial.reduce(x, kind, axes), want, dtype)


@pytest.mark.parametrize("dtype", NUMBERS)
def test_prod(dtype):
    x = sample(dtype, (9, 13), values=(-1, 1, 2))
    for axis in (0, 1):
        assert_same(axial.reduce(x, "prod", axis), widen(x).prod(axis).astype(dtype))


@pytest.mark.parametrize("dtype", REALS)
def test_all_and_any(dtype):
    x = sample(dtype, (40, 2, 3), values=(0, 3))
    for axes in AXES:
        assert_same(axial.reduce(x, "all", axes), np.asarray(widen(x).all(axes)))
        assert_same(axial.reduce(x, "any", axes), np.asarray(widen(x).any(axes)))


def test_integer_mean_is_exact_then_truncated():
    x = np.int32([[2_000_000_000, 2_000_000_001], [-1, -2]])
    assert_same(axial.reduce(x, "mean", 1), np.int32([2_000_000_000, -1]))


def test_keepdims_and_a_wider_result():
    x = sample("uint8", SHAPE)
    want = x.sum((0, 1), np.int64, keepdims=True)
    assert_same(axial.reduce(x, "sum", [0, 1], keepdims=True, dtype="int64"), want)


def test_empty_and_scalar_inputs():
    assert_same(axial.reduce(np.zeros((2, 0)), "max", 1), np.full(2, -np.inf))
    assert_same(axial.reduce(np.zeros((2, 0)), "sum", 0), np.zeros(0))
    assert_same(axial.reduce(np.int8(6), "max"), np.array(6, np.int8))


@pytest.mark.parametrize("dtype", REALS)
@pytest.mark.parametrize("op", ["argmax", "argmin"])
def test_arg_reductions(op, dtype):
    x = sample(dtype, SHAPE)
    for axis, keepdims in itertools.product([0, 1, -1, None], [False, True]):
        first = np.asarray(getattr(np, op)(widen(x), axis, keepdims=keepdims))
        assert_same(getattr(axial, op)(x, axis, keepdims=keepdims), first)
        from_end = getattr(np, op)(np.flip(widen(x), axis), axis, keepdims=keepdims)
        last = (x.size if axis is None else x.shape[axis]) - 1 - from_end
        actual = getattr(axial, op)(
            x, axis, keepdims=keepdims, last=True, dtype="int32"
        )
        assert_same(actual, np.asarray(last, np.int32))


def test_arg_reductions_pick_a_nan():
    x = np.float32([5, 6, np.nan, 9, np.nan, 0])
    assert (axial.argmax(x), axial.argmin(x), axial.argmin(x, last=True)) == (2, 2, 4)
