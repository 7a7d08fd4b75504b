"""NumPy, which always uses one thread."""

from collections.abc import Iterator

import numpy as np

from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import Call
from benchmarks.entrants.numpy import basic, index, norm, softmax, topk

VERSION = np.__version__

FAMILIES = {
    "softmax": softmax.forms,
    "norm": norm.forms,
    "topk": topk.forms,
    "index": index.forms,
}


def forms(case: Case, arrays: Operands, threads: int) -> Iterator[Call]:
    if case.family in FAMILIES:
        yield from FAMILIES[case.family](case, arrays)
    elif case.family != "sample":
        yield basic.prepare(case, arrays.x, arrays.y, threads)
