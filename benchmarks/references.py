"""What a result should be, and how far from that axial's contract lets it stray."""

import math
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from benchmarks.cases import Array


class Reference(Protocol):
    def error(self, outputs: list[Array]) -> float:
        """The largest relative error, by a measure that is fair to any library."""

    def allows(self, outputs: list[Array]) -> bool:
        """Whether the outputs keep axial's contract."""


def widen(x: Array) -> Array:
    """Converts to a precision whose own errors do not count against `x`'s bounds."""
    return x.astype(np.longdouble if x.dtype == np.float64 else np.float64)


def _roundoff(dtype: np.dtype[Any]) -> float:
    return 2**-8 if dtype.name == "bfloat16" else float(np.finfo(dtype).eps) / 2


def _least_normal(dtype: np.dtype[Any]) -> float:
    return 2**-126 if dtype.name == "bfloat16" else float(np.finfo(dtype).tiny)


@dataclass(frozen=True)
class Exact:
    want: Array

    def error(self, outputs: list[Array]) -> float:
        return 0.0 if self.allows(outputs) else math.inf

    def allows(self, outputs: list[Array]) -> bool:
        return np.array_equal(outputs[0], self.want)


@dataclass(frozen=True)
class Near:
    """Within `units` roundoffs of the accumulator, and then one of the output."""

    want: Array
    # What each element's error is relative to.
    scale: Array
    units: Array | float

    def _errors(self, y: Array) -> Array:
        scale = np.maximum(self.scale, _least_normal(y.dtype))
        return np.asarray(np.abs(widen(y) - self.want) / scale)

    def error(self, outputs: list[Array]) -> float:
        return float(np.nan_to_num(self._errors(outputs[0]).max(), nan=math.inf))

    def allows(self, outputs: list[Array]) -> bool:
        last = _roundoff(outputs[0].dtype)
        unit = min(last, _roundoff(np.dtype(np.float32)))
        return bool(np.all(self._errors(outputs[0]) <= self.units * unit + last))
