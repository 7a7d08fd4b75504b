"""TopK."""

from collections.abc import Iterator

import numpy as np

from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import UnsupportedError
from benchmarks.entrants.litert.graph import Graph


def graphs(case: Case, arrays: Operands) -> Iterator[Graph]:
    if "smallest" in case.flags:
        raise UnsupportedError
    g, k, int32 = Graph([arrays.x]), case.integer("k"), np.dtype(np.int32)
    x = g.swap_with_last(g.x, case.axis)
    shape = [*g.shape(x)[:-1], k]
    values, indices = g.tensor(shape), g.tensor(shape, int32)
    g.add("TOPK_V2", [x, np.array(k, int32)], [values, indices])
    g.outputs = [
        g.swap_with_last(values, case.axis),
        g.swap_with_last(indices, case.axis, int32),
    ]
    yield g
