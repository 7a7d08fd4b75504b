"""Sample."""

import axial
from benchmarks import rules_sample
from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import Call


def prepare(case: Case, arrays: Operands, threads: int) -> Call:
    (x, uniform), y, options = arrays.inputs, arrays.y, rules_sample.options(case)
    return lambda: axial.sample(x, uniform, **options, out=y, threads=threads)
