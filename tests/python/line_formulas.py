"""Softmax, the norms and TopK in NumPy."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def softmax(x: Array, axes: tuple[int, ...], log: bool) -> Array:
    x = x.astype(float)
    x = x - x.max(axes, keepdims=True, initial=-np.inf)
    logs: Array = x - np.log(np.exp(x).sum(axes, keepdims=True))
    return logs if log else np.exp(logs)


def divide(x: Array, divisor: Array) -> Array:
    return np.where(divisor == 0, 0, x / divisor)


def standardise(
    x: Array, axes: tuple[int, ...], epsilon: float, centred: bool = True
) -> tuple[Array, Array, Array, Array]:
    """The result, and each line's mean, variance and inverse deviation."""
    x = x.astype(float)
    mean = x.mean(axes, keepdims=True) * centred
    variance = np.square(x - mean).mean(axes, keepdims=True)
    deviation = np.sqrt(variance + epsilon)
    return divide(x - mean, deviation), mean, variance, 1 / deviation


def by_groups(x: Array, axis: int, groups: int, epsilon: float) -> list[Array]:
    """As `standardise`, with statistics of shape (batch, groups)."""
    x = np.moveaxis(x, axis, 1)
    rows = x.reshape(len(x), groups, math.prod(x.shape[1:]) // groups)
    y, *statistics = standardise(rows, (2,), epsilon)
    return [np.moveaxis(y.reshape(x.shape), 1, axis), *(s[..., 0] for s in statistics)]


def top(x: Array, k: int, axis: int, largest: bool) -> list[Array]:
    ranks = np.unique(x if x.dtype.kind in "biu" else x.astype(float), False, True)[1]
    keys = ranks.reshape(x.shape) * (-1 if largest else 1)
    indices = np.argsort(keys, axis, kind="stable").take(range(k), axis)
    return [np.take_along_axis(x, indices, axis), indices]


def quantise(y: Array, dtype: str, scale: float, zero_point: int) -> Array:
    limits = np.iinfo(dtype)
    steps: Array = np.floor(y / scale + zero_point + 0.5)
    return steps.clip(limits.min, limits.max).astype(dtype)
