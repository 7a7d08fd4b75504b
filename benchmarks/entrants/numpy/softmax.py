"""Softmax and LogSoftmax."""

from collections.abc import Iterator

import numpy as np

from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import Call
from benchmarks.entrants.numpy.precision import in_float32


def _forms(case: Case, arrays: Operands) -> Iterator[Call]:
    x, y, axes = arrays.x, arrays.y, case.axes
    scratch = np.empty_like(y)

    def softmax() -> None:
        np.exp(np.subtract(x, x.max(axes, keepdims=True), out=y), out=y)
        np.multiply(y, 1 / y.sum(axes, keepdims=True), out=y)

    def log_softmax() -> None:
        np.exp(np.subtract(x, x.max(axes, keepdims=True), out=y), out=scratch)
        np.subtract(y, np.log(scratch.sum(axes, keepdims=True)), out=y)

    yield softmax if case.op == "softmax" else log_softmax


def forms(case: Case, arrays: Operands) -> Iterator[Call]:
    return in_float32(_forms, case, arrays)
