"""The arrays that a case runs on."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from benchmarks.cases import Array, Case, to_dtype

CACHE_LINE = 64
ROW_PADDING = 5
TIED_VALUES = 4
# With this, some 60 tokens of a large vocabulary hold 90% of the mass.
ZIPF_EXPONENT = 1.5
FLAT_DEVIATION = 0.1


@dataclass(frozen=True)
class Operands:
    inputs: list[Array]
    outputs: list[Array]

    @property
    def x(self) -> Array:
        return self.inputs[0]

    @property
    def y(self) -> Array:
        return self.outputs[0]


class Traffic(NamedTuple):
    """The bytes that an op must move. An output of a few values a line counts as 0."""

    read: int
    written: int = 0


def allocate(shape: tuple[int, ...], dtype: np.dtype[Any], offset: int = 0) -> Array:
    """Returns zeros in resident memory, `offset` bytes after a cache line's start."""
    size = math.prod(shape) * dtype.itemsize
    raw = np.full(size + CACHE_LINE, 0, np.uint8)
    start = (offset - raw.ctypes.data) % CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(shape)


def place(values: Array, dtype: str, offset: int) -> Array:
    """A copy of `values`, in memory from `allocate`."""
    array = allocate(values.shape, to_dtype(dtype), offset)
    array[...] = values
    return array


def allocate_input(case: Case, offset: int) -> Array:
    *rows, columns = case.shape
    padding = ROW_PADDING if "padded" in case.flags else 0
    padded = allocate((*rows, columns + padding), to_dtype(case.dtype), offset)
    return padded[..., :columns]


def make_scores(case: Case, offset: int) -> Array:
    """Normally distributed values, unless the case's flags say otherwise."""
    random, x = np.random.default_rng(0), allocate_input(case, offset)
    values: Array = random.standard_normal(case.shape)
    if "ties" in case.flags:
        values = random.integers(TIED_VALUES, size=case.shape)
    elif "peaked" in case.flags:
        ranks = values.argsort(case.axis) + 1
        values = -ZIPF_EXPONENT * np.log(ranks)
    elif "flat" in case.flags:
        values *= FLAT_DEVIATION
    elif x.dtype.kind in "iu":
        low, high = float(np.iinfo(x.dtype).min), float(np.iinfo(x.dtype).max)
        values = (low + high) / 2 + values.clip(-5, 5) * (high - low) / 11
    if "sorted" in case.flags:
        values = np.sort(values, case.axis)
    elif "descending" in case.flags:
        values = np.flip(np.sort(values, case.axis), case.axis)
    x[...] = values
    return x
