"""Scans, reductions, searches, transposes and casts."""

import numpy as np

from benchmarks.cases import Array, Case
from benchmarks.entrants import Call, UnsupportedError

UFUNCS: dict[str, np.ufunc] = {
    "cumsum": np.add,
    "cumprod": np.multiply,
    "cummax": np.maximum,
    "cummin": np.minimum,
    "logcumsumexp": np.logaddexp,
    "sum": np.add,
    "prod": np.multiply,
    "max": np.maximum,
    "min": np.minimum,
    "all": np.logical_and,
    "any": np.logical_or,
}


def _scan(case: Case, x: Array, y: Array) -> Call:
    ufunc, axis = UFUNCS[case.op], case.axis
    if "reverse" in case.flags:
        x, y = np.flip(x, axis), np.flip(y, axis)
    if "exclusive" in case.flags:
        first, y = np.split(y, [1], axis)
        first[...] = ufunc.identity
        x = np.split(x, [-1], axis)[0]
    return lambda: ufunc.accumulate(x, axis, y.dtype, y)


def _reduce(case: Case, x: Array, y: Array) -> Call:
    axes = case.axes
    every = list(range(x.ndim))
    kept = [axis for axis in every if axis not in axes]
    match case.op:
        case "mean":
            return lambda: x.mean(axes, out=y)
        case "l1":
            return lambda: np.abs(x).sum(axes, out=y)
        case "sum_square":
            return lambda: np.einsum(x, every, x, every, kept, out=y)
        case "l2":
            return lambda: np.sqrt(np.einsum(x, every, x, every, kept), out=y)
        case "log_sum":
            return lambda: np.log(x.sum(axes), out=y)
        case "log_sum_exp":

            def log_sum_exp() -> None:
                peak = x.max(axes, keepdims=True)
                np.add(np.log(np.exp(x - peak).sum(axes)), peak.squeeze(axes), out=y)

            return log_sum_exp
    ufunc = UFUNCS[case.op]
    return lambda: ufunc.reduce(x, axes, y.dtype, y)


def prepare(case: Case, x: Array, y: Array, threads: int) -> Call:
    if {"indices", "last"} & set(case.flags):
        raise UnsupportedError
    if case.family == "cast":  # Allocates, as axial.cast does.
        y[...] = x
        return lambda: x.astype(y.dtype)
    if case.family == "transpose":
        view = x.transpose(case.axes)
        if "conjugate" in case.flags:
            return lambda: np.conjugate(view, out=y)
        return lambda: np.copyto(y, view)
    if case.family == "arg":
        op, axis = getattr(x, case.op), case.axis
        return lambda: op(axis, out=y)
    return (_scan if case.family == "scan" else _reduce)(case, x, y)
