"""axial, through its Python module."""

from collections.abc import Iterator

import axial
from axial import _core
from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import Call
from benchmarks.entrants.axial import basic, index, norm, sample, softmax, topk

VERSION = f"{axial.__version__} ({axial.isa()})"

FAMILIES = {
    "softmax": softmax.prepare,
    "norm": norm.prepare,
    "topk": topk.prepare,
    "sample": sample.prepare,
    "index": index.prepare,
}


def forms(case: Case, arrays: Operands, threads: int) -> Iterator[Call]:
    if case.family not in FAMILIES:
        yield basic.prepare(case, arrays.x, arrays.y, threads)
    # A package from an earlier commit, timed for comparison, may lack the op.
    elif hasattr(axial, "copy" if case.op == "slice" else case.op):
        yield FAMILIES[case.family](case, arrays, threads)


def strategies(call: Call) -> list[str]:
    """The names of the strategies that `call` runs, if the package can tell."""
    return list(_core.strategies(call)) if hasattr(_core, "strategies") else []
