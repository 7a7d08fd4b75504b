"""axial.sample's arguments, and the distribution of its tokens."""

from typing import Any

import ml_dtypes
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import axial

LOGITS = np.log([1 / 8, 1 / 2, 1 / 4, 1 / 8])


@pytest.mark.parametrize("dtype", ["float16", ml_dtypes.bfloat16, "float32", "float64"])
@pytest.mark.parametrize(
    ("options", "weights"),
    [
        ({}, [1, 4, 2, 1]),
        ({"temperature": 0.5}, [1, 16, 4, 1]),
        ({"temperature": 0}, [0, 1, 0, 0]),
        ({"top_k": 3}, [1, 4, 2, 0]),
        ({"top_k": np.int64(9), "top_p": np.float32(0.625)}, [0, 4, 2, 0]),
        ({"min_p": 0.3}, [0, 4, 2, 0]),
    ],
)
def test_distribution(dtype: Any, options: dict[str, Any], weights: list[int]) -> None:
    rows = 2000
    logits = np.broadcast_to(LOGITS.astype(dtype), (rows, 4))
    tokens = axial.sample(logits, np.arange(rows) / rows, **options)
    assert (tokens.dtype, tokens.shape) == (np.int64, (rows,))
    shares = np.bincount(tokens, minlength=4) / rows
    assert_allclose(shares, np.divide(weights, sum(weights)), atol=0.003)


def test_options_by_row_and_out() -> None:
    out = np.empty((2, 2), np.int64)
    tokens = axial.sample(
        np.broadcast_to(LOGITS, (2, 2, 4)),
        np.full((2, 2), 0.99, np.float32),
        temperature=np.array([[1.0, 0], [1, 1]]),
        top_k=np.array([[4, 4], [3, 4]]),
        top_p=np.array([[1, 1], [1, 0.4]]),
        out=out,
    )
    assert tokens is out
    assert_array_equal(out, [[3, 1], [2, 1]])


def test_a_row_gives_one_token_alone_in_a_batch_and_on_threads() -> None:
    random = np.random.default_rng(1)
    logits, uniform = random.normal(size=(3, 200003)).astype("f4"), random.random(3)
    batch = axial.sample(logits, uniform, top_p=0.9)
    for row, u, token in zip(logits, uniform.tolist(), batch, strict=True):
        assert axial.sample(row, u, top_p=0.9, threads=2) == token


@pytest.mark.parametrize(
    ("options", "error", "text"),
    [
        ({"uniform": 1.0}, ValueError, r"uniform\[0\] is 1, but must be in \[0, 1\)"),
        ({"uniform": None}, TypeError, "uniform"),
        ({"temperature": -1}, ValueError, "temperature is -1, but must be finite"),
        ({"top_k": 0}, ValueError, "top_k is 0, but must be at least 1"),
        ({"top_k": 2.0}, TypeError, "top_k .*an int"),
        ({"top_p": "0.9"}, TypeError, "top_p .*a float or an array"),
        ({"min_p": np.zeros(2)}, ValueError, r"min_p shape is \[2\], but must be \[\]"),
        ({"out": np.zeros((), np.int32)}, ValueError, "out dtype"),
    ],
)
def test_errors(options: dict[str, Any], error: type[Exception], text: str) -> None:
    with pytest.raises(error, match=f"Sample: {text}"):
        axial.sample(LOGITS, **({"uniform": 0.5} | options))
