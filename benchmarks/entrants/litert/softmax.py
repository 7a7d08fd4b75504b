"""Softmax and LogSoftmax."""

from collections.abc import Iterator

from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import UnsupportedError
from benchmarks.entrants.litert.graph import Graph


def graphs(case: Case, arrays: Operands) -> Iterator[Graph]:
    if case.to:
        raise UnsupportedError
    if len(case.axes) == 1:
        g = Graph([arrays.x])
        x = g.swap_with_last(g.x, case.axis)
        if case.op == "softmax":
            y = g.add(
                "SOFTMAX", [x], [g.tensor(g.shape(x))], "SoftmaxOptions", beta=1.0
            )
        else:
            y = g.map("LOG_SOFTMAX", x)
        g.swap_with_last(y, case.axis)
        yield g
    # Simpler ops need no transposes, and XNNPACK has them all.
    g = Graph([arrays.x])
    shifted = g.map("SUB", g.x, g.reduce("REDUCE_MAX", g.x, case.axes))
    mass = g.map("EXP", shifted)
    total = g.reduce("SUM", mass, case.axes)
    if case.op == "softmax":
        g.map("DIV", mass, total)
    else:
        g.map("SUB", shifted, g.map("LOG", total))
    yield g
