"""The ops that only move elements."""

import axial
from benchmarks import rules_index
from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import Call


def prepare(case: Case, arrays: Operands, threads: int) -> Call:
    inputs, x, y, axis = arrays.inputs, arrays.x, arrays.y, case.axis
    match case.op:
        case "gather":
            return lambda: axial.gather(x, inputs[1], axis, out=y, threads=threads)
        case "gather_elements":
            return lambda: axial.gather_elements(
                x, inputs[1], axis, out=y, threads=threads
            )
        case "concat":
            return lambda: axial.concat(inputs, axis, out=y, threads=threads)
        case "slice":
            view = x[rules_index.view(case)]
            return lambda: axial.copy(view, out=y, threads=threads)
        case "pad":
            pads, mode = rules_index.pads(case), rules_index.mode(case)
            return lambda: axial.pad(x, pads, mode, out=y, threads=threads)
    repeats = rules_index.repeats(case)
    return lambda: axial.tile(x, repeats, out=y, threads=threads)
