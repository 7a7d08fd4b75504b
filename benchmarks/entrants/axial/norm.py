"""The norms and the variance."""

import axial
from benchmarks import rules_norm
from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import Call


def prepare(case: Case, arrays: Operands, threads: int) -> Call:
    (x, *parameters), y = arrays.inputs, arrays.y
    op, axis = getattr(axial, case.op), case.axes if len(case.axes) > 1 else case.axis
    if case.op in rules_norm.STATISTICS:
        return lambda: op(x, axis, out=y, threads=threads)
    if case.op == "lp_normalize":
        p = rules_norm.order(case)
        return lambda: op(x, axis, p=p, out=y, threads=threads)
    if case.op == "rms_norm":
        return lambda: op(x, axis, scale=parameters[0], out=y, threads=threads)
    scale, bias = parameters
    if case.op == "layer_norm":
        return lambda: op(x, axis, scale=scale, bias=bias, out=y, threads=threads)
    first = (x, rules_norm.groups(case)) if case.op == "group_norm" else (x,)
    last = rules_norm.channels_last(case)
    return lambda: op(
        *first, scale=scale, bias=bias, channels_last=last, out=y, threads=threads
    )
