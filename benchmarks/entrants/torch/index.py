"""The ops that only move elements."""

from collections.abc import Iterator
from typing import Any

import torch
from torch.nn import functional

from benchmarks import rules_index
from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import Call
from benchmarks.entrants.torch.tensors import allocating, share

PAD_MODES = {
    "constant": "constant",
    "edge": "replicate",
    "reflect": "reflect",
    "wrap": "circular",
}


def _slice(case: Case, x: Any, y: Any) -> Call:
    ranges = [
        range(n)[s] for n, s in zip(case.shape, rules_index.view(case), strict=True)
    ]
    # A tensor has no negative strides.
    backward = [axis for axis, r in enumerate(ranges) if r.step < 0]
    forward = [r[::-1] if r.step < 0 else r for r in ranges]
    view = x[tuple(slice(r.start, r.stop, r.step) for r in forward)]
    if backward:
        return allocating(y, lambda: view.flip(backward))
    return lambda: y.copy_(view)


def _pad(case: Case, x: Any, y: Any) -> Iterator[Call]:
    mode, first = PAD_MODES.get(rules_index.mode(case)), min(case.axes)
    widths = [n for pair in reversed(rules_index.pads(case)[first:]) for n in pair]
    if mode == "constant":
        inside = y[rules_index.interior(case)]
        borders = [y[border] for border in rules_index.borders(case)]
        yield lambda: (inside.copy_(x), [border.zero_() for border in borders])
        yield allocating(y, lambda: functional.pad(x, widths))
    elif mode and x.ndim - first <= 3:
        # These modes want exactly a batch and a channel axis in front.
        source, target = (a.reshape(1, -1, *a.shape[first:]) for a in (x, y))
        yield allocating(target, lambda: functional.pad(source, widths, mode))


def forms(case: Case, arrays: Operands) -> Iterator[Call]:
    inputs, y, axis = [share(a) for a in arrays.inputs], share(arrays.y), case.axis
    x = inputs[0]
    match case.op:
        case "gather":
            yield lambda: torch.index_select(x, axis, inputs[1], out=y)
            spread = (
                inputs[1].long().view(-1, *[1] * (x.ndim - 1 - axis)).expand(y.shape)
            )
            yield lambda: torch.gather(x, axis, spread, out=y)
        case "gather_elements":
            yield lambda: torch.gather(x, axis, inputs[1], out=y)
        case "concat":
            yield lambda: torch.cat(inputs, axis, out=y)
        case "slice":
            yield _slice(case, x, y)
        case "pad":
            yield from _pad(case, x, y)
        case "tile":
            source, target = map(torch.reshape, (x, y), rules_index.as_broadcast(case))
            yield lambda: target.copy_(source)
