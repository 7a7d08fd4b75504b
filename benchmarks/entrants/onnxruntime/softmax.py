"""Softmax and LogSoftmax."""

from collections.abc import Iterator

import numpy as np

from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import UnsupportedError
from benchmarks.entrants.onnxruntime.graph import Graph


def graphs(case: Case, arrays: Operands) -> Iterator[Graph]:
    if case.to:
        raise UnsupportedError
    if len(case.axes) == 1:
        g = Graph([arrays.x])
        g.add(case.op.title().replace("_", ""), g.x, axis=case.axis)
        yield g
    # Off the last axis, the op transposes twice and simpler ones can be faster.
    g, axes = Graph([arrays.x]), np.array(case.axes)
    shifted = g.add("Sub", g.x, g.add("ReduceMax", g.x, axes))
    mass = g.add("Exp", shifted)
    total = g.add("ReduceSum", mass, axes)
    if case.op == "softmax":
        g.add("Div", mass, total)
    else:
        g.add("Sub", shifted, g.add("Log", total))
    yield g
