"""The norms and the variance."""

from collections.abc import Iterator

import numpy as np

from benchmarks import rules_norm
from benchmarks.cases import Array, Case
from benchmarks.data import Operands
from benchmarks.entrants.litert.graph import Graph


def _lp_normalize(case: Case, x: Array) -> Iterator[Graph]:
    g = Graph([x])
    if rules_norm.order(case) == 1:
        g.map("DIV", g.x, g.reduce("SUM", g.map("ABS", g.x), case.axes))
        yield g
        return
    g.map("MUL", g.x, g.map("RSQRT", g.reduce("SUM", g.map("SQUARE", g.x), case.axes)))
    yield g
    if case.axis == x.ndim - 1:
        g = Graph([x])
        g.add("L2_NORMALIZATION", [g.x], [g.tensor(x.shape)], "L2NormOptions")
        yield g


def _composed(case: Case, arrays: Operands) -> Graph:
    """TFLite has no such operators, so its converters write them out like this."""
    g, (shape, axes, parameter_shape) = Graph([arrays.x]), rules_norm.layout(case)
    y = g.reshape(g.x, shape)
    if case.op != "rms_norm":
        y = g.map("SUB", y, g.reduce("MEAN", y, axes))
    variance = g.reduce("MEAN", g.map("SQUARE", y), axes)
    if case.op == "std":
        g.map("SQRT", variance)
    elif case.op != "var":
        epsilon = np.array([rules_norm.EPSILON], arrays.x.dtype)
        y = g.map("MUL", y, g.map("RSQRT", g.map("ADD", variance, epsilon)))
        for op, parameter in zip(("MUL", "ADD"), arrays.inputs[1:], strict=False):
            y = g.map(op, y, parameter.reshape(parameter_shape))
    return g


def graphs(case: Case, arrays: Operands) -> Iterator[Graph]:
    if case.op == "lp_normalize":
        yield from _lp_normalize(case, arrays.x)
    else:
        yield _composed(case, arrays)
