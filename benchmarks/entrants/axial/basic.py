"""Scans, reductions, searches, transposes and casts."""

from typing import cast

import numpy as np

import axial
from axial._typing import ReduceKind
from benchmarks.cases import Array, Case
from benchmarks.entrants import Call


def prepare(case: Case, x: Array, y: Array, threads: int) -> Call:
    axes, to = case.axes, y.dtype if case.to else None
    if case.family == "cast":
        return lambda: axial.cast(x, y.dtype, out=y, threads=threads)
    if case.family == "transpose":
        conjugate = "conjugate" in case.flags
        return lambda: axial.transpose(
            x, axes, conjugate=conjugate, out=y, threads=threads
        )
    if case.family == "reduce":
        kind = cast(ReduceKind, case.op)
        return lambda: axial.reduce(x, kind, axes, dtype=to, out=y, threads=threads)
    op, axis = getattr(axial, case.op), case.axis
    if case.family == "arg":
        last = "last" in case.flags
        return lambda: op(x, axis, last=last, out=y, threads=threads)
    if "indices" in case.flags:
        out = (y, np.empty(y.shape, np.int64))
        return lambda: op(x, axis, return_indices=True, out=out, threads=threads)
    exclusive, reverse = "exclusive" in case.flags, "reverse" in case.flags
    return lambda: op(
        x, axis, exclusive=exclusive, reverse=reverse, dtype=to, out=y, threads=threads
    )
