"""The norms and the variance."""

from collections.abc import Iterator

import numpy as np

from benchmarks import rules_norm
from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants.onnxruntime.graph import Graph

# The first with RMSNormalization.
OPSET = 23


def _along_axes(case: Case, arrays: Operands) -> Graph:
    g, rank = Graph([arrays.x], OPSET), arrays.x.ndim
    order = [*(axis for axis in range(rank) if axis not in case.axes), *case.axes]
    shape = [case.shape[axis] for axis in case.axes]
    y = g.add(
        "LayerNormalization" if case.op == "layer_norm" else "RMSNormalization",
        g.transpose(g.x, order),
        *(p.reshape(shape) for p in arrays.inputs[1:]),
        axis=-len(shape),
        epsilon=rules_norm.EPSILON,
    )
    g.transpose(y, np.argsort(order).tolist())
    return g


def _by_channel(case: Case, arrays: Operands) -> Graph:
    g, (x, scale, bias) = Graph([arrays.x], OPSET), arrays.inputs
    order = [0, x.ndim - 1 if rules_norm.channels_last(case) else 1, *case.axes]
    y = g.transpose(g.x, order)
    if case.op == "instance_norm":
        y = g.add("InstanceNormalization", y, scale, bias, epsilon=rules_norm.EPSILON)
    else:  # As exporters write it: GroupNormalization has no kernel of its own.
        groups = rules_norm.groups(case)
        y = g.add("Reshape", y, np.array([0, groups, -1]))
        identity = np.ones(groups, x.dtype), np.zeros(groups, x.dtype)
        y = g.add("InstanceNormalization", y, *identity, epsilon=rules_norm.EPSILON)
        y = g.add("Reshape", y, np.array(x.transpose(order).shape))
        shape = [-1, *[1] * len(case.axes)]
        y = g.add("Add", g.add("Mul", y, scale.reshape(shape)), bias.reshape(shape))
    g.transpose(y, np.argsort(order).tolist())
    return g


def _composed(case: Case, arrays: Operands) -> Graph:
    """Simpler ops, which move no axis."""
    g, layout = Graph([arrays.x], OPSET), rules_norm.layout(case)
    axes = np.array(layout.axes)
    if case.op == "lp_normalize":
        g.add("Div", g.x, g.add(f"ReduceL{rules_norm.order(case)}", g.x, axes))
        return g
    y = (
        g.add("Reshape", g.x, np.array(layout.shape))
        if layout.shape != case.shape
        else g.x
    )
    if case.op != "rms_norm":
        y = g.add("Sub", y, g.add("ReduceMean", y, axes))
    is_statistic = case.op in rules_norm.STATISTICS
    variance = g.add(
        "ReduceMean", g.add("Mul", y, y), axes, keepdims=int(not is_statistic)
    )
    if is_statistic:
        if case.op == "std":
            g.add("Sqrt", variance)
        return g
    epsilon = np.array(rules_norm.EPSILON, arrays.x.dtype)
    y = g.add("Div", y, g.add("Sqrt", g.add("Add", variance, epsilon)))
    for op, parameter in zip(("Mul", "Add"), arrays.inputs[1:], strict=False):
        y = g.add(op, y, parameter.reshape(layout.parameter_shape))
    if layout.shape != case.shape:
        g.add("Reshape", y, np.array(case.shape))
    return g


def graphs(case: Case, arrays: Operands) -> Iterator[Graph]:
    if case.op in ("layer_norm", "rms_norm"):
        yield _along_axes(case, arrays)
    elif case.op in rules_norm.BY_CHANNEL:
        yield _by_channel(case, arrays)
    elif case.op == "lp_normalize":
        g = Graph([arrays.x])
        g.add("LpNormalization", g.x, axis=case.axis, p=rules_norm.order(case))
        yield g
    yield _composed(case, arrays)
