"""The ops that only move elements."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks import rules_index
from benchmarks.cases import Array, Case
from benchmarks.data import Operands
from benchmarks.entrants import Call


def _pad(case: Case, x: Array, y: Array) -> Iterator[Call]:
    pads, mode = rules_index.pads(case), rules_index.mode(case)
    y[...] = np.pad(x, pads, mode)
    yield lambda: np.pad(x, pads, mode)

    inside = rules_index.interior(case)
    copies: list[tuple[Array, Any]] = [(y[inside], x)]
    if mode == "constant":
        copies += [(y[border], 0) for border in rules_index.borders(case)]
    else:
        for axis in sorted(case.axes, reverse=True):
            lines = np.moveaxis(y[inside[:axis]], axis, 0)
            start, stop = inside[axis].start, inside[axis].stop
            sources = np.pad(np.arange(start, stop), pads[axis], mode)
            outside = [*range(start), *range(stop, len(lines))]
            copies += [(lines[i, ...], lines[sources[i], ...]) for i in outside]

    def fill() -> None:
        for target, source in copies:
            target[...] = source

    yield fill


def forms(case: Case, arrays: Operands) -> Iterator[Call]:
    inputs, x, y, axis = arrays.inputs, arrays.x, arrays.y, case.axis
    match case.op:
        case "gather":
            y[...] = x.take(inputs[1], axis)
            yield lambda: x.take(inputs[1], axis)
            # In the default mode, `out` costs a second copy.
            yield lambda: x.take(inputs[1], axis, y, "clip")
        case "gather_elements":
            y[...] = np.take_along_axis(x, inputs[1], axis)
            yield lambda: np.take_along_axis(x, inputs[1], axis)
        case "concat":
            yield lambda: np.concatenate(inputs, axis, out=y)
        case "slice":
            view = x[rules_index.view(case)]
            yield lambda: np.copyto(y, view)
        case "pad":
            yield from _pad(case, x, y)
        case "tile":
            repeats = rules_index.repeats(case)
            y[...] = np.tile(x, repeats)
            yield lambda: np.tile(x, repeats)
            source, target = map(np.reshape, (x, y), rules_index.as_broadcast(case))
            yield lambda: np.copyto(target, source)
