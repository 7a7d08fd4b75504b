"""The rules of scans, reductions, searches, transposes and casts."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from benchmarks.cases import Array, Case, to_dtype
from benchmarks.data import Operands, Traffic, allocate, allocate_input
from benchmarks.references import Reference

# Larger inputs repeat this many values. A prime, so that rows differ.
DISTINCT_VALUES = 16777259


def _output_dtype(case: Case) -> np.dtype[Any]:
    if case.op in ("all", "any"):
        return to_dtype("bool")
    return to_dtype(case.to or ("int64" if case.family == "arg" else case.dtype))


def _output_shape(case: Case) -> tuple[int, ...]:
    if case.family == "transpose":
        return tuple(case.shape[axis] for axis in case.axes)
    return case.shape if case.family in ("scan", "cast") else case.reduced_shape


def _make_input(case: Case, offset: int) -> Array:
    dtype, count = to_dtype(case.dtype), math.prod(case.shape)
    values: Array = np.random.default_rng(0).random(min(count, DISTINCT_VALUES))
    if case.op in ("all", "any"):  # No entrant may stop early.
        values = np.full_like(values, case.op == "all")
    elif case.op in ("prod", "cumprod"):  # Subnormal products would be slow.
        values = 1 + (values - 0.5) / 64
    elif dtype.kind in "iu":
        values *= 100
    elif dtype.kind == "b":
        values = values < 0.5
    elif dtype.kind == "c":
        values = values + 1j * values[::-1]
    x = allocate_input(case, offset)
    x[...] = np.resize(values.astype(dtype), case.shape)
    return x


def _scan(case: Case, x: Array) -> Array:
    ufuncs: dict[str, np.ufunc] = {
        "cumsum": np.add,
        "cumprod": np.multiply,
        "cummax": np.maximum,
        "cummin": np.minimum,
        "logcumsumexp": np.logaddexp,
    }
    step = -1 if "reverse" in case.flags else 1
    y = ufuncs[case.op].accumulate(np.moveaxis(x, case.axis, 0)[::step])
    if "exclusive" in case.flags:
        y = np.concatenate([np.full_like(y[:1], ufuncs[case.op].identity), y[:-1]])
    return np.moveaxis(y[::step], 0, case.axis)


def _reduce(case: Case, x: Array) -> Any:
    match case.op:
        case "l1":
            return np.abs(x).sum(case.axes)
        case "l2":
            return np.sqrt(np.square(x).sum(case.axes))
        case "sum_square":
            return np.square(x).sum(case.axes)
        case "log_sum":
            return np.log(x.sum(case.axes))
        case "log_sum_exp":
            return np.log(np.exp(x).sum(case.axes))
    return getattr(x, case.op)(case.axes)


def _is_inexact(dtype: np.dtype[Any]) -> bool:
    return dtype.kind not in "biu"


def _expected(case: Case, x: Array) -> Array:
    """Computes in double precision, then rounds to the output's dtype."""
    if case.family == "transpose":
        return (x.conj() if "conjugate" in case.flags else x).transpose(case.axes)
    if _is_inexact(x.dtype):
        x = x.astype(np.complex128 if x.dtype.kind == "c" else np.float64)
    if case.family == "arg":
        if "last" not in case.flags:
            return np.asarray(getattr(x, case.op)(case.axis))
        from_end = getattr(np.flip(x, case.axis), case.op)(case.axis)
        return np.asarray(case.shape[case.axis] - 1 - from_end)
    if case.family != "cast":
        x = _scan(case, x) if case.family == "scan" else _reduce(case, x)
    return np.asarray(x).astype(_output_dtype(case))


def _relative_error(case: Case, actual: Array, want: Array) -> float:
    if np.array_equal(actual, want):
        return 0.0
    if not _is_inexact(want.dtype):
        return math.inf
    wide = np.complex128 if want.dtype.kind == "c" else np.float64
    a, b = actual.astype(wide), want.astype(wide)
    scale = np.maximum(np.abs(b), 1 if "log" in case.op else 1e-30)
    return float(np.nan_to_num(np.max(np.abs(a - b) / scale), nan=math.inf))


def _allowed_error(case: Case) -> float:
    """The relative error that axial's contract allows on _make_input's values."""
    dtype = _output_dtype(case)
    selects = case.op in ("max", "min", "cummax", "cummin", "transpose", "cast")
    if selects or not _is_inexact(dtype):
        return 0.0
    ulp = 2**-7 if dtype.name == "bfloat16" else float(np.finfo(dtype).eps)
    roundoff = min(ulp, float(np.finfo(np.float32).eps)) / 2
    terms = math.prod(case.shape[axis] for axis in case.axes)
    # A product rounds once per term. In double precision, so does `_expected`.
    drifts = "prod" in case.op or ulp < 1e-10
    return (32 + (2 * terms if drifts else 0)) * roundoff + ulp


@dataclass(frozen=True)
class _Rounded:
    case: Case
    want: Array

    def error(self, outputs: list[Array]) -> float:
        return _relative_error(self.case, outputs[0], self.want)

    def allows(self, outputs: list[Array]) -> bool:
        return self.error(outputs) <= _allowed_error(self.case)


def operands(case: Case, offset: int) -> Operands:
    y = allocate(_output_shape(case), _output_dtype(case), offset)
    return Operands([_make_input(case, offset)], [y])


def reference(case: Case, arrays: Operands) -> Reference:
    return _Rounded(case, _expected(case, arrays.x))


def traffic(case: Case, arrays: Operands) -> Traffic:
    if case.family in ("reduce", "arg"):
        return Traffic(arrays.x.nbytes)
    indices = 8 * arrays.y.size if "indices" in case.flags else 0
    return Traffic(arrays.x.nbytes, arrays.y.nbytes + indices)
