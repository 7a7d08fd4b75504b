"""Runs 16-bit floats in float32, where NumPy is both faster and accurate."""

from collections.abc import Callable, Iterator

import numpy as np

from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import Call


def in_float32(
    forms: Callable[[Case, Operands], Iterator[Call]], case: Case, arrays: Operands
) -> Iterator[Call]:
    """The calls of `forms`, with conversions around them if the input needs them."""
    if arrays.x.itemsize > 2:
        yield from forms(case, arrays)
        return
    wide = Operands(
        [a.astype(np.float32) for a in arrays.inputs], [arrays.y.astype(np.float32)]
    )
    for form in forms(case, wide):

        def convert(form: Call = form) -> None:
            wide.x[...] = arrays.x
            form()
            arrays.y[...] = wide.y

        yield convert
