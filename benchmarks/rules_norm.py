"""The rules of the norms and the variance.

The inputs are x, then the scale and the bias of the ops that take them. The axes of
instance_norm and group_norm are the spatial ones, which say where the channels are.
"""

import math
from typing import NamedTuple

import numpy as np

from benchmarks.cases import Case
from benchmarks.data import (
    Operands,
    Traffic,
    allocate,
    make_scores,
    place,
)
from benchmarks.references import Near, Reference, widen

EPSILON = 1e-5
BY_CHANNEL = ("instance_norm", "group_norm")
STATISTICS = ("var", "std")
PARAMETERS = {"layer_norm": 2, "rms_norm": 1, "instance_norm": 2, "group_norm": 2}


class Layout(NamedTuple):
    """A view in which a norm is a layer norm whose parameters broadcast."""

    shape: tuple[int, ...]
    axes: tuple[int, ...]
    parameter_shape: tuple[int, ...]


def channels_last(case: Case) -> bool:
    return len(case.shape) - 1 not in case.axes


def channels(case: Case) -> int:
    return case.shape[-1 if channels_last(case) else 1]


def groups(case: Case) -> int:
    return case.integer("groups") if case.op == "group_norm" else channels(case)


def order(case: Case) -> int:
    return int(case.settings.get("p", 2))


def layout(case: Case) -> Layout:
    if case.op not in BY_CHANNEL:
        extents = [n if i in case.axes else 1 for i, n in enumerate(case.shape)]
        return Layout(case.shape, case.axes, tuple(extents[min(case.axes) :]))
    batch, pixels = case.shape[0], math.prod(case.shape[axis] for axis in case.axes)
    split = (groups(case), channels(case) // groups(case))
    if channels_last(case):
        return Layout((batch, pixels, *split), (1, 3), split)
    return Layout((batch, *split, pixels), (2, 3), (*split, 1))


def operands(case: Case, offset: int) -> Operands:
    x, random = make_scores(case, offset), np.random.default_rng(1)
    shape = (channels(case),) if case.op in BY_CHANNEL else layout(case).parameter_shape
    scale, bias = random.uniform(0.5, 1.5, shape), random.uniform(-0.5, 0.5, shape)
    parameters = [place(p, case.dtype, offset) for p in (scale, bias)]
    y = allocate(
        case.reduced_shape if case.op in STATISTICS else case.shape, x.dtype, offset
    )
    return Operands([x, *parameters[: PARAMETERS.get(case.op, 0)]], [y])


def reference(case: Case, arrays: Operands) -> Reference:
    shape, axes, parameter_shape = layout(case)
    x = widen(arrays.x).reshape(shape)
    if case.op in STATISTICS:
        want = np.asarray(getattr(x, case.op)(axes))
        return Near(want, want, 64)
    if case.op == "lp_normalize":
        x /= np.linalg.norm(x, order(case), case.axis, keepdims=True)
        return Near(x, np.maximum(1, np.abs(x)), 64)
    if case.op != "rms_norm":
        x -= x.mean(axes, keepdims=True)
    x /= np.sqrt(np.square(x).mean(axes, keepdims=True) + EPSILON)
    scale, *rest = (widen(p).reshape(parameter_shape) for p in arrays.inputs[1:])
    bias = rest[0] if rest else 0
    size = np.maximum(1, np.abs(x)) * scale + np.abs(bias)
    # The scale and the bias each add a rounding to the contract's 64.
    return Near((x * scale + bias).reshape(case.shape), size.reshape(case.shape), 66)


def traffic(case: Case, arrays: Operands) -> Traffic:
    return Traffic(arrays.x.nbytes, 0 if case.op in STATISTICS else arrays.y.nbytes)
