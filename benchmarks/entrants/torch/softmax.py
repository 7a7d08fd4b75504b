"""Softmax and LogSoftmax."""

from collections.abc import Iterator

import torch

from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import Call, UnsupportedError
from benchmarks.entrants.torch.tensors import share


def forms(case: Case, arrays: Operands) -> Iterator[Call]:
    if len(case.axes) > 1:
        raise UnsupportedError
    op, x, y = getattr(torch, case.op), share(arrays.x), share(arrays.y)
    axis, to = case.axis, y.dtype if case.to else None
    yield lambda: op(x, axis, dtype=to, out=y)
