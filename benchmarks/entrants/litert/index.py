"""The ops that only move elements."""

from collections.abc import Iterator

import numpy as np
from ai_edge_litert import schema_py_generated as schema

from benchmarks import rules_index
from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import UnsupportedError
from benchmarks.entrants.litert.graph import Graph


def _graph(case: Case, arrays: Operands, *, quantized: bool) -> Graph:
    g = Graph(arrays.inputs, quantized=quantized)
    y = [g.tensor(arrays.y.shape)]
    match case.op:
        case "gather":
            g.add("GATHER", g.inputs, y, "GatherOptions", axis=case.axis)
        case "concat":
            g.add("CONCATENATION", g.inputs, y, "ConcatenationOptions", axis=case.axis)
        case "slice":
            bounds = map(slice.indices, rules_index.view(case), case.shape)
            start, stop, step = np.array(list(bounds), np.int32).T
            if np.all(step == 1):
                g.add("SLICE", [g.x, start, stop - start], y)
            else:  # A stop of -1 would count from the end.
                mask = sum(1 << axis for axis, n in enumerate(stop) if n < 0)
                g.add(
                    "STRIDED_SLICE",
                    [g.x, start, stop, step],
                    y,
                    "StridedSliceOptions",
                    endMask=mask,
                )
        case "pad" if rules_index.mode(case) == "constant":
            g.add("PAD", [g.x, np.array(rules_index.pads(case), np.int32)], y)
        case "pad" if rules_index.mode(case) in ("reflect", "symmetric"):
            mode = getattr(schema.MirrorPadMode, rules_index.mode(case).upper())
            pads = np.array(rules_index.pads(case), np.int32)
            g.add("MIRROR_PAD", [g.x, pads], y, "MirrorPadOptions", mode=mode)
        case "tile":
            g.add("TILE", [g.x, np.array(rules_index.repeats(case), np.int32)], y)
        case _:
            raise UnsupportedError
    return g


def graphs(case: Case, arrays: Operands) -> Iterator[Graph]:
    yield _graph(case, arrays, quantized=False)
    if case.dtype in ("int8", "uint8"):
        yield _graph(case, arrays, quantized=True)
