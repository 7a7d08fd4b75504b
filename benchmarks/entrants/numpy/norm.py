"""The norms and the variance."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks import rules_norm
from benchmarks.cases import Array, Case
from benchmarks.data import Operands
from benchmarks.entrants import Call
from benchmarks.entrants.numpy.precision import in_float32


def _forms(case: Case, arrays: Operands) -> Iterator[Call]:
    shape, axes, parameter_shape = rules_norm.layout(case)
    x, count = arrays.x.reshape(shape), math.prod(shape[axis] for axis in axes)
    is_statistic = case.op in rules_norm.STATISTICS
    y = np.empty_like(x) if is_statistic else arrays.y.reshape(shape)
    parameters = [p.reshape(parameter_shape) for p in arrays.inputs[1:]]
    every = list(range(x.ndim))
    kept = [axis for axis in every if axis not in axes]
    kept_shape = [1 if axis in axes else n for axis, n in enumerate(shape)]

    def sum_squares(a: Array) -> Any:
        return np.einsum(a, every, a, every, kept).reshape(kept_shape)

    def centred() -> Any:
        return np.subtract(x, x.mean(axes, keepdims=True), out=y)

    def statistic() -> None:
        variance = sum_squares(centred()).reshape(arrays.y.shape) / count
        arrays.y[...] = variance if case.op == "var" else np.sqrt(variance)

    def normalize() -> None:
        a = x if case.op == "rms_norm" else centred()
        np.multiply(a, 1 / np.sqrt(sum_squares(a) / count + rules_norm.EPSILON), out=y)
        for ufunc, parameter in zip((np.multiply, np.add), parameters, strict=False):
            ufunc(y, parameter, out=y)

    if is_statistic:
        yield statistic
        yield lambda: getattr(x, case.op)(axes, out=arrays.y)
    elif case.op != "lp_normalize":
        yield normalize
    elif rules_norm.order(case) == 1:
        yield lambda: np.multiply(
            x, 1 / np.abs(x, out=y).sum(axes, keepdims=True), out=y
        )
    else:
        yield lambda: np.multiply(x, 1 / np.sqrt(sum_squares(x)), out=y)


def forms(case: Case, arrays: Operands) -> Iterator[Call]:
    return in_float32(_forms, case, arrays)
