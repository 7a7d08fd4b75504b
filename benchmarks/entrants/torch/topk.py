"""TopK."""

from collections.abc import Iterator

import torch

from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import Call, UnsupportedError
from benchmarks.entrants.torch.tensors import share


def forms(case: Case, arrays: Operands) -> Iterator[Call]:
    if case.dtype in ("uint16", "uint32", "uint64"):
        raise UnsupportedError
    x, (values, indices) = share(arrays.x), map(share, arrays.outputs)
    k, axis, largest = case.integer("k"), case.axis, "smallest" not in case.flags
    yield lambda: torch.topk(x, k, axis, largest, out=(values, indices))
