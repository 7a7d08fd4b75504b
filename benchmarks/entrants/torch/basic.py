"""Scans, reductions, searches, transposes and casts."""

from typing import Any

import torch

from benchmarks.cases import Array, Case
from benchmarks.entrants import Call, UnsupportedError
from benchmarks.entrants.torch.tensors import share


def _scan(case: Case, x: Any, y: Any) -> Call:
    op, axis = getattr(torch, case.op), case.axis
    if case.op in ("cummax", "cummin"):
        out = (y, torch.empty(y.shape, dtype=torch.int64))
        return lambda: op(x, axis, out=out)
    if case.op == "logcumsumexp":
        return lambda: op(x, axis, out=y)
    return lambda: op(x, axis, dtype=y.dtype, out=y)


def _reduce(case: Case, x: Any, y: Any) -> Call:
    axes = case.axes
    match case.op:
        case "sum":
            return lambda: torch.sum(x, axes, dtype=y.dtype, out=y)
        case "prod":
            return lambda: torch.prod(x, *axes, out=y)
        case "l1" | "l2":
            order = int(case.op[1])
            return lambda: torch.linalg.vector_norm(x, order, axes, out=y)
        case "sum_square":
            return lambda: torch.sum(x * x, axes, out=y)
        case "log_sum":
            return lambda: torch.sum(x, axes, out=y).log_()
    names = {"max": "amax", "min": "amin", "log_sum_exp": "logsumexp"}
    op = getattr(torch, names.get(case.op, case.op))
    return lambda: op(x, axes, out=y)


def prepare(case: Case, x: Array, y: Array) -> Call:
    if {"exclusive", "last", "reverse"} & set(case.flags):
        raise UnsupportedError
    source, target = share(x), share(y)
    if case.family == "cast":
        return lambda: target.copy_(source)
    if case.family == "transpose":
        view = (source.conj() if "conjugate" in case.flags else source).permute(
            case.axes
        )
        return lambda: target.copy_(view)
    if case.family == "arg":
        op, axis = getattr(torch, case.op), case.axis
        return lambda: op(source, axis, out=target)
    return (_scan if case.family == "scan" else _reduce)(case, source, target)
