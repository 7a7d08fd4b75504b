"""ONNX Runtime, on a small model with its inputs and outputs bound in place."""

from collections.abc import Iterator

import onnxruntime

from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import Call, UnsupportedError
from benchmarks.entrants.onnxruntime import basic, index, norm, softmax, topk

VERSION = str(onnxruntime.__version__)

FAMILIES = {
    "softmax": softmax.graphs,
    "norm": norm.graphs,
    "topk": topk.graphs,
    "index": index.graphs,
}


def forms(case: Case, arrays: Operands, threads: int) -> Iterator[Call]:
    if case.family == "sample" or "padded" in case.flags or arrays.x.dtype.kind == "c":
        raise UnsupportedError
    for graph in FAMILIES.get(case.family, basic.graphs)(case, arrays):
        if call := graph.bind(arrays.outputs, threads):
            yield call
