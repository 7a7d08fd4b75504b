"""Softmax and LogSoftmax."""

import axial
from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import Call


def prepare(case: Case, arrays: Operands, threads: int) -> Call:
    op, x, y = getattr(axial, case.op), arrays.x, arrays.y
    axis = case.axes if len(case.axes) > 1 else case.axis
    to = y.dtype if case.to else None
    return lambda: op(x, axis, dtype=to, out=y, threads=threads)
