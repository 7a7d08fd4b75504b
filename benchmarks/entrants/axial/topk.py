"""TopK."""

import axial
from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import Call


def prepare(case: Case, arrays: Operands, threads: int) -> Call:
    x, (values, indices) = arrays.x, arrays.outputs
    k, axis, largest = case.integer("k"), case.axis, "smallest" not in case.flags
    return lambda: axial.topk(
        x, k, axis, largest=largest, out=(values, indices), threads=threads
    )
