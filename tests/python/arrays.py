"""Seeded arrays in every dtype and layout, for the tests of the array ops."""

import ml_dtypes
import numpy as np

INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
FLOATS = ["float16", ml_dtypes.bfloat16.__name__, "float32", "float64"]
NUMBERS = [*INTEGERS, *FLOATS]
REALS = ["bool", *NUMBERS]
COMPLEXES = ["complex64", "complex128"]


def sample(dtype, shape, values=(-3, -1, 0, 1, 2, 5)):
    """Small integers, so that sums are exact in any order and ties are common."""
    rng = np.random.default_rng(0)
    x = np.asarray(rng.choice(values, shape))
    if np.dtype(dtype).kind == "c":
        x = np.asarray(x + 1j * rng.choice(values, shape))
    return x.astype(dtype)


def widen(x):
    """Floats in double precision; integers as they are, so that they wrap."""
    if x.dtype.kind in "biu":
        return x
    return x.astype(np.complex128 if x.dtype.kind == "c" else np.float64)


def at_offset(x, offset):
    """A dense copy that starts `offset` bytes after a cache line does."""
    raw = np.zeros(x.nbytes + 64, np.uint8)
    start = (offset - raw.ctypes.data) % 64
    copy = raw[start : start + x.nbytes].view(x.dtype).reshape(x.shape)
    copy[...] = x
    return copy


def writable_layouts(x):
    """Copies of `x`, of rank 1 or more, that differ only in address and strides."""
    return {
        "dense": x.copy(),
        "column-major": x.copy(order="F"),
        "reversed": np.flip(np.flip(x).copy()),
        "spaced": np.repeat(x, 2, -1)[..., ::2],
        "barely aligned": at_offset(x, x.dtype.alignment),
    }


def assert_same(actual, want, message=""):
    assert type(actual) is np.ndarray
    assert (actual.dtype, actual.shape) == (want.dtype, want.shape), message
    np.testing.assert_array_equal(widen(actual), widen(want), err_msg=message)


def assert_close(actual, want, dtype):
    """Within the contract's 32 roundoffs, and one rounding to `dtype`."""
    assert (actual.dtype, actual.shape) == (np.dtype(dtype), want.shape)
    roundoff = float(ml_dtypes.finfo(dtype).eps) / 2
    bound = 32 * min(roundoff, 2**-24) + roundoff
    error = np.abs(widen(actual) - want) / np.maximum(np.abs(want), 1)
    assert np.all(error <= bound)
