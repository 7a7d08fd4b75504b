"""Finds the module that has a family's operands, right answer and traffic."""

from typing import Protocol

from benchmarks import (
    rules_basic,
    rules_index,
    rules_norm,
    rules_sample,
    rules_softmax,
    rules_topk,
)
from benchmarks.cases import Case
from benchmarks.data import Operands, Traffic
from benchmarks.references import Reference


class Rules(Protocol):
    def operands(self, case: Case, offset: int) -> Operands: ...

    def reference(self, case: Case, arrays: Operands) -> Reference: ...

    def traffic(self, case: Case, arrays: Operands) -> Traffic: ...


_RULES: dict[str, Rules] = {
    "softmax": rules_softmax,
    "norm": rules_norm,
    "topk": rules_topk,
    "sample": rules_sample,
    "index": rules_index,
}


def of(case: Case) -> Rules:
    return _RULES.get(case.family, rules_basic)


def baseline(case: Case) -> Case | None:
    """For an op that no peer has, the case of axial's own to compare it with."""
    return rules_sample.baseline(case) if case.family == "sample" else None
