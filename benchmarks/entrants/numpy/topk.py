"""TopK."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import Call


def forms(case: Case, arrays: Operands) -> Iterator[Call]:
    x, values, indices = (
        np.moveaxis(a, case.axis, -1) for a in (arrays.x, *arrays.outputs)
    )
    k, largest = case.integer("k"), "smallest" not in case.flags
    best = np.s_[..., : -k - 1 : -1] if largest else np.s_[..., :k]

    def partition() -> None:
        chosen = x.argpartition(-k if largest else k - 1)[best]
        unordered = np.take_along_axis(x, chosen, -1)
        order = unordered.argsort()[best]
        values[...] = np.take_along_axis(unordered, order, -1)
        indices[...] = np.take_along_axis(chosen, order, -1)

    def sort(kind: Any) -> None:
        indices[...] = x.argsort(kind=kind)[best]
        values[...] = np.take_along_axis(x, indices, -1)

    yield partition
    yield lambda: sort("quicksort")
    if x.itemsize <= 2 or {"sorted", "descending"} & set(case.flags):
        yield lambda: sort("stable")  # A radix sort, or one that finds runs.
