"""Scans, reductions, searches, transposes and casts."""

from collections.abc import Iterator

import numpy as np
from ai_edge_litert import schema_py_generated as schema

from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import UnsupportedError
from benchmarks.entrants.litert.graph import Graph

# Each op's builtin operator, and the name of its options table.
OPERATORS = {
    "cumsum": ("CUMSUM", "CumsumOptions"),
    "sum": ("SUM", "ReducerOptions"),
    "mean": ("MEAN", "ReducerOptions"),
    "prod": ("REDUCE_PROD", "ReducerOptions"),
    "max": ("REDUCE_MAX", "ReducerOptions"),
    "min": ("REDUCE_MIN", "ReducerOptions"),
    "all": ("REDUCE_ALL", "ReducerOptions"),
    "any": ("REDUCE_ANY", "ReducerOptions"),
    "argmax": ("ARG_MAX", "ArgMaxOptions"),
    "argmin": ("ARG_MIN", "ArgMinOptions"),
    "transpose": ("TRANSPOSE", "TransposeOptions"),
    "cast": ("CAST", "CastOptions"),
}


def graphs(case: Case, arrays: Operands) -> Iterator[Graph]:
    widens = case.to is not None and case.family != "cast"
    if case.op not in OPERATORS or widens or {"conjugate", "last"} & set(case.flags):
        raise UnsupportedError
    builtin, options = OPERATORS[case.op]
    axes = np.array(
        case.axis if case.family in ("scan", "arg") else case.axes, np.int32
    )
    g = Graph([arrays.x])
    g.add(
        builtin,
        [g.x, axes] if case.axes else [g.x],
        [g.tensor(arrays.y.shape, arrays.y.dtype)],
        options,
        outputType=schema.TensorType.INT64,
        exclusive="exclusive" in case.flags,
        reverse="reverse" in case.flags,
    )
    yield g
