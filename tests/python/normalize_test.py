"""What the Python package adds to Softmax, the norms and the variance."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import axial

X = np.sin(np.arange(2 * 6 * 20, dtype=np.float32)).reshape(2, 6, 20) * 3
WIDE = X.astype(np.float64)


def close(actual, expected):
    assert actual.dtype == np.float32
    assert_allclose(actual, expected, rtol=1e-5, atol=1e-5)


def softmax(x, axis):
    return np.exp(x) / np.exp(x).sum(axis, keepdims=True)


def standardized(x, axis, epsilon=1e-5):
    centred = x - x.mean(axis, keepdims=True)
    return centred / np.sqrt(x.var(axis, keepdims=True) + epsilon)


@pytest.mark.parametrize("axis", [-1, 1, (0, 2), None])
def test_over_any_axes(axis):
    close(axial.softmax(X, axis), softmax(WIDE, axis))
    close(axial.log_softmax(X, axis), np.log(softmax(WIDE, axis)))
    close(axial.layer_norm(X, axis), standardized(WIDE, axis))
    squares = (WIDE**2).mean(axis, keepdims=True)
    close(axial.rms_norm(X, axis, epsilon=2), WIDE / np.sqrt(squares + 2))
    close(axial.lp_normalize(X, axis, p=1), WIDE / abs(WIDE).sum(axis, keepdims=True))
    close(axial.var(X, axis, ddof=1), WIDE.var(axis, ddof=1))
    close(axial.std(X, axis, keepdims=True), WIDE.std(axis, keepdims=True))


def test_softmax_fuses_a_scale_a_mask_and_a_cast():
    kept = np.tri(6, 20, dtype=bool)
    added = np.where(kept, 0, -np.inf)
    expected = softmax(WIDE / 8 + added, -1)
    close(axial.softmax(X, scale=0.125, mask=kept), expected)
    close(axial.softmax(X, scale=0.125, mask=added), expected)
    assert_array_equal(
        axial.softmax(X, dtype="float16"), axial.softmax(X).astype("float16")
    )


def test_a_norm_runs_in_place_and_stores_its_sum():
    x, residual, scale, bias = X.copy(), X[::-1].copy(), X[0, 0], X[1, 1]
    total = x + residual
    result = axial.layer_norm(
        x, scale=scale, bias=bias, residual=residual, sum_out=residual, out=x
    )
    assert result is x
    assert_array_equal(residual, total)
    close(x, standardized(total.astype(np.float64), -1) * scale + bias)


def test_groups_of_channels_first_or_last():
    scale = X[0, :, 0]
    expected = (
        standardized(WIDE.reshape(2, 3, 40), -1).reshape(X.shape) * scale[:, None]
    )
    close(axial.group_norm(X, 3, scale=scale), expected)
    last = X.swapaxes(1, 2).copy()
    close(
        axial.group_norm(last, 3, scale=scale, channels_last=True),
        expected.swapaxes(1, 2),
    )
    close(axial.instance_norm(X), standardized(WIDE, 2))


def test_the_variance_of_integers_is_a_float64_scalar():
    result = axial.var(np.array([0, 2], np.uint8))
    assert isinstance(result, np.float64)
    assert result == 1


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: axial.softmax(X, scale="1"), TypeError, "Softmax: scale"),
        (lambda: axial.softmax(np.arange(3)), ValueError, "dtype is int64"),
        (lambda: axial.rms_norm(X, epsilon=-1), ValueError, "epsilon is -1"),
        (lambda: axial.layer_norm(X, bias=X[0, :, 0]), ValueError, "must broadcast"),
        (lambda: axial.lp_normalize(X, p=3), ValueError, "must be 1 or 2"),
        (lambda: axial.group_norm(X, 4), ValueError, "divide the 6 channels"),
        (lambda: axial.var(X, correction=1, ddof=1), ValueError, "ddof is 1"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
