"""The ops that only move elements."""

from collections.abc import Iterator

import numpy as np

from benchmarks import rules_index
from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import UnsupportedError
from benchmarks.entrants.onnxruntime.graph import Graph


def graphs(case: Case, arrays: Operands) -> Iterator[Graph]:
    g = Graph(arrays.inputs)
    match case.op:
        case "slice":
            start, stop, step = (
                np.full(len(case.axes), n) for n in case.integers("range")
            )
            g.add("Slice", g.x, start, stop, np.array(case.axes), step)
        case "pad":
            if rules_index.mode(case) == "symmetric":
                raise UnsupportedError
            pads = np.array(rules_index.pads(case)).T.flatten()
            g.add("Pad", g.x, pads, mode=rules_index.mode(case))
        case "tile":
            g.add("Tile", g.x, np.array(rules_index.repeats(case)))
        case _:
            g.add(case.op.title().replace("_", ""), *g.inputs, axis=case.axis)
    yield g
