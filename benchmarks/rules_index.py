"""The rules of the ops that only move elements.

After x, the inputs are a gather's indices or the other parts of a concat.
"""

from typing import Any

import numpy as np

from benchmarks.cases import Array, Case
from benchmarks.data import (
    Operands,
    Traffic,
    allocate,
    allocate_input,
    place,
)
from benchmarks.references import Exact, Reference


def view(case: Case) -> tuple[slice, ...]:
    along = slice(*case.integers("range"))
    return tuple(
        along if i in case.axes else slice(None) for i in range(len(case.shape))
    )


def pads(case: Case) -> list[tuple[int, int]]:
    before, after = case.integers("width")
    return [
        (before, after) if i in case.axes else (0, 0) for i in range(len(case.shape))
    ]


def mode(case: Case) -> Any:
    return case.settings.get("mode", "constant")


def interior(case: Case) -> tuple[slice, ...]:
    """Where a pad's input lies in its output."""
    return tuple(
        slice(b, b + n) for (b, _), n in zip(pads(case), case.shape, strict=True)
    )


def borders(case: Case) -> list[tuple[slice, ...]]:
    """The rest of a pad's output, as boxes that do not overlap."""
    inside = interior(case)
    return [
        (*inside[:axis], side)
        for axis in case.axes
        for side in (slice(inside[axis].start), slice(inside[axis].stop, None))
    ]


def repeats(case: Case) -> list[int]:
    by_axis = dict(zip(case.axes, case.integers("repeats"), strict=True))
    return [by_axis.get(axis, 1) for axis in range(len(case.shape))]


def as_broadcast(case: Case) -> tuple[list[int], list[int]]:
    """Shapes for a tile's input and output that make it one broadcasting copy."""
    pairs = list(zip(repeats(case), case.shape, strict=True))
    return [n for _, e in pairs for n in (1, e)], [n for pair in pairs for n in pair]


def _result(case: Case, inputs: list[Array]) -> Array:
    x = inputs[0]
    match case.op:
        case "gather":
            return x.take(inputs[1], case.axis)
        case "gather_elements":
            return np.take_along_axis(x, inputs[1], case.axis)
        case "concat":
            return np.concatenate(inputs, case.axis)
        case "slice":
            return x[view(case)]
        case "pad":
            return np.asarray(np.pad(x, pads(case), mode(case)))
    return np.tile(x, repeats(case))


def operands(case: Case, offset: int) -> Operands:
    random = np.random.default_rng(0)
    inputs = [allocate_input(case, offset)]
    if case.op == "concat":
        shapes = map(case.shape_with, case.integers("with"))
        inputs += [allocate(shape, inputs[0].dtype, offset) for shape in shapes]
    for part in inputs:  # Every dtype holds these, and none is a pad's 0.
        part[...] = random.integers(1, 128, part.shape, np.int8)
    if "count" in case.settings:
        count = case.integer("count")
        shape = (count,) if case.op == "gather" else case.shape_with(count)
        indices = random.integers(case.shape[case.axis], size=shape)
        inputs.append(place(indices, case.settings.get("index", "int64"), offset))
    y = allocate(_result(case, inputs).shape, inputs[0].dtype, offset)
    return Operands(inputs, [y])


def reference(case: Case, arrays: Operands) -> Reference:
    return Exact(_result(case, arrays.inputs))


def traffic(case: Case, arrays: Operands) -> Traffic:
    # A gather or a slice reads only the elements that it picks.
    picks = case.op in ("gather", "gather_elements", "slice")
    first = arrays.y if picks else arrays.x
    return Traffic(sum(a.nbytes for a in [first, *arrays.inputs[1:]]), arrays.y.nbytes)
