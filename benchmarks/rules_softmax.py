"""The rules of Softmax and LogSoftmax."""

import numpy as np

from benchmarks.cases import Case, to_dtype
from benchmarks.data import (
    Operands,
    Traffic,
    allocate,
    make_scores,
)
from benchmarks.references import Near, Reference, widen


def operands(case: Case, offset: int) -> Operands:
    y = allocate(case.shape, to_dtype(case.to or case.dtype), offset)
    return Operands([make_scores(case, offset)], [y])


def reference(case: Case, arrays: Operands) -> Reference:
    shifted = widen(arrays.x)
    shifted -= shifted.max(case.axes, keepdims=True)
    mass = np.exp(shifted)
    total = mass.sum(case.axes, keepdims=True)
    if case.op == "log_softmax":
        want = shifted - np.log(total)
        return Near(want, np.maximum(1, np.abs(want)), 32)
    mass /= total
    return Near(mass, mass, 32 - 2 * shifted)


def traffic(case: Case, arrays: Operands) -> Traffic:
    return Traffic(arrays.x.nbytes, arrays.y.nbytes)
