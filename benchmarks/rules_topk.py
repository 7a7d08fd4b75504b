"""The rules of TopK, whose outputs are the values and their indices."""

import math
from dataclasses import dataclass

import numpy as np

from benchmarks.cases import Array, Case, to_dtype
from benchmarks.data import (
    Operands,
    Traffic,
    allocate,
    make_scores,
)
from benchmarks.references import Reference


@dataclass(frozen=True)
class _Ranked:
    x: Array
    axis: int
    indices: Array

    def error(self, outputs: list[Array]) -> float:
        """A peer may break ties as it likes."""
        values, indices = outputs
        want = np.take_along_axis(self.x, self.indices, self.axis)
        right = (
            np.array_equal(values, want)
            and np.all((indices >= 0) & (indices < self.x.shape[self.axis]))
            and np.array_equal(np.take_along_axis(self.x, indices, self.axis), want)
        )
        return 0.0 if right else math.inf

    def allows(self, outputs: list[Array]) -> bool:
        return np.array_equal(outputs[1], self.indices) and not self.error(outputs)


def operands(case: Case, offset: int) -> Operands:
    shape = case.shape_with(case.integer("k"))
    outputs = [
        allocate(shape, to_dtype(name), offset) for name in (case.dtype, "int64")
    ]
    return Operands([make_scores(case, offset)], outputs)


def reference(case: Case, arrays: Operands) -> Reference:
    is_integer = arrays.x.dtype.kind in "iu"
    keys: Array = arrays.x if is_integer else arrays.x.astype(np.float64)
    if "smallest" not in case.flags:
        keys = ~keys if is_integer else -keys
    ranked = keys.argsort(case.axis, kind="stable")
    return _Ranked(
        arrays.x, case.axis, ranked.take(range(case.integer("k")), case.axis)
    )


def traffic(case: Case, arrays: Operands) -> Traffic:
    return Traffic(arrays.x.nbytes)
