"""Scans, reductions, searches, transposes and casts."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks.cases import Array, Case
from benchmarks.data import Operands
from benchmarks.entrants import UnsupportedError
from benchmarks.entrants.onnxruntime.graph import Graph, element_type


def _node(case: Case, y: Array) -> tuple[str, list[Array], dict[str, Any]]:
    """Returns the op's name, its constant inputs and its attributes."""
    if case.family == "cast":
        return "Cast", [], {"to": element_type(y)}
    if case.family == "transpose":
        return "Transpose", [], {"perm": case.axes}
    if case.family == "arg":
        last = int("last" in case.flags)
        name = "Arg" + case.op[3:].title()
        return name, [], {"axis": case.axis, "keepdims": 0, "select_last_index": last}
    if case.to is None and case.family == "reduce":
        kind = {"all": "min", "any": "max"}.get(case.op, case.op)
        name = "Reduce" + kind.title().replace("_", "")
        return name, [np.array(case.axes)], {"keepdims": 0}
    if case.to is None and case.op == "cumsum":
        flags = {flag: int(flag in case.flags) for flag in ("exclusive", "reverse")}
        return "CumSum", [np.array(case.axis)], flags
    raise UnsupportedError


def graphs(case: Case, arrays: Operands) -> Iterator[Graph]:
    name, constants, attributes = _node(case, arrays.y)
    graph = Graph([arrays.x])
    graph.add(name, graph.x, *constants, **attributes)
    yield graph
