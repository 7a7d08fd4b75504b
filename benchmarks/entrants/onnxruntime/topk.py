"""TopK."""

from collections.abc import Iterator

import numpy as np

from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants.onnxruntime.graph import Graph


def graphs(case: Case, arrays: Operands) -> Iterator[Graph]:
    g, k = Graph([arrays.x]), np.array([case.integer("k")])
    largest = int("smallest" not in case.flags)
    g.add("TopK", g.x, k, results=2, axis=case.axis, largest=largest)
    yield g
