"""The rules of Sample, whose inputs are the logits and a random number a row."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from benchmarks.cases import Array, Case, to_dtype
from benchmarks.data import (
    Operands,
    Traffic,
    allocate,
    make_scores,
    place,
)
from benchmarks.references import Reference

# The share of a row's mass by which rounding may move a cut or a draw.
SLACK = 1e-4


def options(case: Case) -> dict[str, Any]:
    """The keyword arguments of axial.sample."""
    return {
        name: int(value) if name == "top_k" else float(value)
        for name, value in case.settings.items()
    }


def baseline(case: Case) -> Case:
    if "top_k" in case.settings:
        return replace(case, op="topk", settings={"k": case.settings["top_k"]})
    return replace(case, op="softmax", settings={})


def _kept_mass(
    logits: Array,
    slack: float,
    temperature: float = 1,
    top_k: int | None = None,
    top_p: float = 1,
    min_p: float = 0,
) -> Array:
    """Each token's probability, or 0 if a filter drops it."""
    ranked = np.argsort(-logits, kind="stable")[: top_k if temperature else 1]
    mass = np.exp((logits[ranked] - logits.max()) / (temperature or 1))
    before = (mass.cumsum() - mass) / mass.sum()
    kept = (before < top_p + slack) & (mass >= min_p * (1 - slack))
    kept[0] = True
    result = np.zeros_like(logits)
    result[ranked[kept]] = mass[kept] / mass[kept].sum()
    return result


@dataclass(frozen=True)
class _Drawn:
    case: Case
    logits: Array
    uniform: Array

    def _could_draw(self, logits: Array, uniform: float, token: int) -> bool:
        for slack in (0, -SLACK, SLACK):
            mass = _kept_mass(logits, slack, **options(self.case))
            if 0 <= token < mass.size and mass[token] > 0:
                before = mass[:token].sum()
                if before - SLACK <= uniform <= before + mass[token] + SLACK:
                    return True
        return False

    def error(self, outputs: list[Array]) -> float:
        return 0.0 if self.allows(outputs) else math.inf

    def allows(self, outputs: list[Array]) -> bool:
        rows = self.logits.reshape(self.uniform.size, -1)
        return all(map(self._could_draw, rows, self.uniform.flat, outputs[0].flat))


def operands(case: Case, offset: int) -> Operands:
    if case.axes != (len(case.shape) - 1,):
        raise ValueError(f"axes are {case.axes}, but sample works along the last")
    uniform = np.random.default_rng(1).random(case.reduced_shape, np.float32)
    y = allocate(case.reduced_shape, to_dtype("int64"), offset)
    return Operands([make_scores(case, offset), place(uniform, "float32", offset)], [y])


def reference(case: Case, arrays: Operands) -> Reference:
    return _Drawn(case, arrays.x.astype(np.float64), arrays.inputs[1])


def traffic(case: Case, arrays: Operands) -> Traffic:
    return Traffic(arrays.x.nbytes)
