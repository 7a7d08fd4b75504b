"""Bad values raise ValueError and bad types TypeError, with nothing written."""

import re
import sys

import numpy as np
import pytest
from arrays import at_offset

from axial import (
    argmax,
    cast,
    cummax,
    cumsum,
    logcumsumexp,
    reduce,
    reshape,
    squeeze,
    transpose,
    unsqueeze,
)

X = np.ones((2, 3), np.float32)
X.flags.writeable = False

BAD_VALUES = {
    "CumSum: axis is -3, but must be in [-2, 1] for input shape [2, 3]": lambda: cumsum(
        X, -3
    ),
    "CumSum: axis is 9223372036854775808, but": lambda: cumsum(X, 2**63),
    "CumSum: reverse is 2, but must be a bool": lambda: cumsum(X, reverse=2),
    "CumSum: threads is 0, but must be at least 1": lambda: cumsum(X, threads=0),
    "CumSum: output dtype is int32, but": lambda: cumsum(X, dtype="int32"),
    "CumSum: dtype is bool, but": lambda: cumsum(X > 0),
    "CumSum: out is read-only, but must be writable": lambda: cumsum(X, 0, out=X),
    "CumSum: out is byte-swapped or unaligned": lambda: cumsum(
        X, 0, out=at_offset(X, 1)
    ),
    "CumSum: out dtype is float64, but": lambda: cumsum(X, 0, out=np.ones((2, 3))),
    "LogCumSumExp: dtype is int64, but": lambda: logcumsumexp(np.arange(3)),
    "Reduce: kind is 'median', but must be one of [sum, ": lambda: reduce(X, "median"),
    "ReduceSum: axes[1] is -1, which repeats axis 1": lambda: reduce(X, "sum", (1, -1)),
    "ReduceSum: axes has 33 entries": lambda: reduce(X, "sum", range(33)),
    "ReduceMax: dtype is complex64, but": lambda: reduce(X * 1j, "max"),
    "ReduceMean: axis 0 has extent 0": lambda: reduce(np.arange(0), "mean"),
    "ArgMax: axis 1 has extent 0": lambda: argmax(X[:, :0], 1),
    "ArgMax: output dtype is int16, but": lambda: argmax(X, dtype="int16"),
    "Transpose: perm has 1 entries, but must have 2": lambda: transpose(X, [0]),
    "Transpose: perm[1] is 1, which repeats axis 1": lambda: transpose(X, [1, 1]),
    "Unsqueeze: axes[0] is 3, but": lambda: unsqueeze(X, 3),
    "Squeeze: axes[0] is 1, whose extent is 3": lambda: squeeze(X, 1),
    "Reshape: shape is [4, -1]": lambda: reshape(X, (4, -1)),
    "Cast: input dtype is complex64, but": lambda: cast(X * 1j, "float32"),
}
BAD_TYPES = {
    "CumSum: x is of type list, but": lambda: cumsum([1, 2]),
    "CumSum: x is of type NoneType, but": lambda: cumsum(None),
    "CumSum: x is a masked array, but": lambda: cumsum(np.ma.array(X, mask=X > 0)),
    "CumSum: x dtype is |S1, but": lambda: cumsum(np.array([b"a"])),
    "CumSum: axis is of type float, but": lambda: cumsum(X, 1.0),
    "CumSum: axis is of type bool, but": lambda: cumsum(X, True),
    "CumSum: exclusive is of type str, but": lambda: cumsum(X, exclusive="no"),
    "CumSum: threads is of type NoneType, but": lambda: cumsum(X, threads=None),
    "CumSum: dtype is 'real', but": lambda: cumsum(X, dtype="real"),
    "CumMax: out is of type tuple, but": lambda: cummax(X, out=(X, X)),
    "Reduce: kind is of type int, but": lambda: reduce(X, 0),
    "ReduceSum: axes is of type str, but": lambda: reduce(X, "sum", "01"),
    "ReduceSum: axes is of type set, but": lambda: reduce(X, "sum", {0}),
    "ReduceSum: axes is of type dict, but": lambda: reduce(X, "sum", {0: 1}),
    "Transpose: x is of dtype object, but": lambda: transpose(X.astype(object)),
    "Transpose: x is of dtype |S17, but": lambda: transpose(X.astype("S17")),
    "Cast: dtype is None, but": lambda: cast(X, None),
}


@pytest.mark.parametrize("message", BAD_VALUES)
def test_bad_values(message):
    with pytest.raises(ValueError, match="^" + re.escape(message)):
        BAD_VALUES[message]()


@pytest.mark.parametrize("message", BAD_TYPES)
def test_bad_types(message):
    with pytest.raises(TypeError, match="^" + re.escape(message)):
        BAD_TYPES[message]()


@pytest.mark.skipif(np.__version__ < "2", reason="NumPy 1 stops at rank 32 too")
def test_rank_33_is_refused():
    with pytest.raises(ValueError, match="x rank is 33, but must be at most 32"):
        transpose(np.zeros((1,) * 33))


def test_a_refused_output_is_not_written():
    memory = np.arange(8, dtype=np.float32)
    square = memory[:4].reshape(2, 2)
    repeating = np.lib.stride_tricks.as_strided(memory, (2, 3), (0, 4))
    for call, message in [
        (lambda: cumsum(X, 0, out=square), "shape"),
        (lambda: cumsum(memory[:-1], out=memory[1:]), "overlap"),
        (lambda: transpose(square, out=square), "overlap"),
        (lambda: cumsum(X, 0, out=repeating), "elements apart"),
        (
            lambda: cummax(
                X.flat[:4], return_indices=True, out=(memory[:4], memory[4:])
            ),
            "dtype",
        ),
    ]:
        with pytest.raises(ValueError, match=message):
            call()
        assert memory.tolist() == list(range(8))


def test_numpy_integers_serve_as_arguments():
    assert reduce(X, "sum", np.array([1]), keepdims=np.True_).shape == (2, 1)
    assert reduce(X, "sum", np.array(0), threads=np.int8(1)).shape == (3,)
    assert cumsum(X, np.int32(-1), reverse=1)[0].tolist() == [3, 2, 1]


def test_an_output_too_large_for_memory_raises_memory_error():
    with pytest.raises(MemoryError):
        cumsum(np.broadcast_to(np.float32(1), 1 << 56))


def test_calls_leak_no_reference():
    x, out, axes = np.ones((2, 3), ">f4"), np.ones(2, np.float32), [1]
    watched = x, out, axes, x.dtype, out.dtype, X

    def count_after_calls():
        reduce(x, "sum", axes, out=out)
        reshape(unsqueeze(x, axes).T, 6)
        cummax(x, dtype=out.dtype, return_indices=True)
        for error, calls in [(ValueError, BAD_VALUES), (TypeError, BAD_TYPES)]:
            for call in calls.values():
                with pytest.raises(error):
                    call()
        return [sys.getrefcount(item) for item in watched]

    assert count_after_calls() == count_after_calls()
