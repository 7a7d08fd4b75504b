"""LiteRT, on a small model. It computes in buffers of its own."""

from collections.abc import Iterator
from importlib import metadata

from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import Call, UnsupportedError
from benchmarks.entrants.litert import basic, index, norm, softmax, topk

VERSION = metadata.version("ai-edge-litert")

FAMILIES = {
    "softmax": softmax.graphs,
    "norm": norm.graphs,
    "topk": topk.graphs,
    "index": index.graphs,
}


def forms(case: Case, arrays: Operands, threads: int) -> Iterator[Call]:
    if case.family == "sample" or "padded" in case.flags:
        raise UnsupportedError
    for graph in FAMILIES.get(case.family, basic.graphs)(case, arrays):
        if call := graph.load(arrays.outputs, threads):
            yield call
