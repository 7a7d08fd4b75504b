"""axial.topk, against NumPy's stable sort."""

from typing import Any

import ml_dtypes
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import axial

DTYPES = ["bool", "int8", "uint16", "int32", "uint64", "float16", "float32", "float64"]


@pytest.mark.parametrize("dtype", [*DTYPES, ml_dtypes.bfloat16])
@pytest.mark.parametrize("largest", [True, False])
@pytest.mark.parametrize(("axis", "k"), [(0, 3), (-1, 0), (-1, 7), (1, 900)])
def test_is_a_stable_sort(dtype: Any, largest: bool, axis: int, k: int) -> None:
    x = np.random.default_rng(1).integers(0, 100, (20, 900)).astype(dtype)[::-1]
    keys = x.astype(np.float64)
    order = np.argsort(-keys if largest else keys, axis, kind="stable")
    expected = order.take(range(k), axis)
    values, indices = axial.topk(x, k, axis, largest=largest, threads=2)
    assert_array_equal(indices, expected, strict=True)
    assert_array_equal(values, np.take_along_axis(x, expected, axis), strict=True)


def test_writes_into_a_pair() -> None:
    out = np.zeros(2, np.float32), np.zeros(4, np.int32)[::2]
    x = np.array([1, np.nan, np.inf, 2], np.float32)
    values, indices = axial.topk(x, 2, dtype="int32", out=out)
    assert values is out[0] and indices is out[1]
    assert_array_equal(values, [np.nan, np.inf])
    assert_array_equal(indices, [1, 2])


@pytest.mark.parametrize(
    ("options", "error", "text"),
    [
        ({"k": 4}, ValueError, r"k is 4, but must be in \[0, 3\]"),
        ({"k": 1.0}, TypeError, "k .*an int"),
        ({"k": 1, "axis": None}, TypeError, "axis .*an int"),
        ({"k": 1, "dtype": "int8"}, ValueError, "must be int32 or int64"),
        ({"k": 1, "out": np.zeros(2)}, TypeError, "a tuple of two arrays"),
        ({"k": 1, "out": (np.zeros(1), np.zeros(1))}, ValueError, r"out\[1\] dtype"),
    ],
)
def test_errors(options: dict[str, Any], error: type[Exception], text: str) -> None:
    with pytest.raises(error, match=f"TopK: .*{text}"):
        axial.topk(np.zeros(3), **options)
