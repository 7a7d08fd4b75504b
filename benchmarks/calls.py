"""Python calls as people type them, each allocating its result."""

import statistics
import timeit
from collections.abc import Callable
from itertools import count
from typing import Any

import numpy as np
import torch

import axial
from benchmarks.data import place

SHAPES = [(9, 11), (300, 500), (2000, 4001)]
LIBRARIES = ("axial", "numpy", "torch")
# A statement for each library, on the arrays of `operands`. Layouts agree too.
CALLS = {
    "sum along rows": ("axial.sum(x, axis=1)", "x.sum(axis=1)", "x.sum(1)"),
    "mean down columns": ("axial.mean(x, axis=0)", "x.mean(axis=0)", "x.mean(0)"),
    "cumsum": ("axial.cumsum(x, axis=1)", "x.cumsum(axis=1)", "x.cumsum(1)"),
    "argmin": ("axial.argmin(x, axis=1)", "x.argmin(axis=1)", "x.argmin(1)"),
    "transpose": ("axial.transpose(x)", "x.T.copy()", "x.T.contiguous()"),
    "max of every third column": (
        "axial.max(thirds, axis=1)",
        "thirds.max(axis=1)",
        "thirds.amax(1)",
    ),
    "sum of a window of short rows": (
        "axial.sum(window, axis=1)",
        "window.sum(axis=1)",
        "window.sum(1)",
    ),
    "float64 cast of x.T": (
        "axial.cast(x.T, np.float64)",
        "x.T.astype(np.float64, order='C')",
        "x.T.to(torch.float64, memory_format=torch.contiguous_format)",
    ),
    "counting bools": (
        "axial.sum(mask)",
        "np.count_nonzero(mask)",
        "torch.count_nonzero(mask)",
    ),
    "all": ("axial.all(mask)", "mask.all()", "mask.all()"),
    "float32 mean of uint8": (
        "axial.mean(pixels, axis=0, dtype=np.float32)",
        "pixels.mean(axis=0, dtype=np.float32)",
        "pixels.mean(0, dtype=torch.float32)",
    ),
    "L2 of short rows, a few zero": (
        "axial.reduce(points, 'l2', axis=1)",
        "np.linalg.norm(points, axis=1)",
        "torch.linalg.vector_norm(points, dim=1)",
    ),
}
# The second has an ignored attribute that differs each time, so no plan is reused.
TINY_NODES = {
    "a node that it has seen": "axial.run('onnx', 'ArgMax', [x], axis=1)",
    "a new node": "axial.run('onnx', 'ArgMax', [x], axis=1, __id=next(numbers))",
}
SECONDS_PER_TURN = 0.01
ROWS_PER_ZERO_ROW = 16
# Of the largest element of the result. It leaves room for NumPy's drift.
TOLERANCE = 1e-4

Scope = dict[str, Any]
Clock = Callable[[], float]


def operands(shape: tuple[int, int], offset: int) -> Scope:
    rng = np.random.default_rng(0)
    x = place(rng.standard_normal(shape, np.float32), "float32", offset)
    rows = x.reshape(-1, 3 if x.size % 4 else 4)
    points = place(rows, "float32", offset)
    points[::ROWS_PER_ZERO_ROW] = 0
    return {
        "x": x,
        "thirds": x[:, ::3],
        "window": rows[:, :-1],
        "points": points,
        "mask": place(x > 0, "bool", offset),
        "pixels": place(rng.integers(0, 256, shape, np.uint8), "uint8", offset),
    }


def scopes(shape: tuple[int, int], offset: int) -> list[Scope]:
    """The globals of each library's statements. All share their memory."""
    arrays = operands(shape, offset)
    tensors = {name: torch.from_numpy(array) for name, array in arrays.items()}
    modules = {"axial": axial, "np": np, "torch": torch, "numbers": count()}
    return [modules | arrays, modules | arrays, modules | tensors]


def check(name: str, statements: tuple[str, ...], globals_: list[Scope]) -> None:
    results = [np.asarray(eval(*p)) for p in zip(statements, globals_, strict=True)]
    want = results[LIBRARIES.index("numpy")]
    slack = TOLERANCE * float(np.abs(want).max()) if want.dtype.kind == "f" else 0
    for library, actual in zip(LIBRARIES, results, strict=True):
        same_type = (actual.dtype, actual.shape) == (want.dtype, want.shape)
        if not same_type or not np.allclose(actual, want, rtol=0, atol=slack):
            raise SystemExit(f"{name}: {library}'s result differs from NumPy's")


def microseconds(statement: str, scope: Scope, clock: Clock) -> float:
    """Times the bare statement, since a lambda around it would dilute a lead."""
    timer = timeit.Timer(statement, timer=clock, globals=scope)
    number = 1
    while timer.timeit(number) < SECONDS_PER_TURN / 2:
        number *= 2
    return timer.timeit(number) / number * 1e6


def race(shape: tuple[int, int], offset: int, runs: int, clock: Clock) -> None:
    globals_ = scopes(shape, offset)
    samples: dict[str, list[list[float]]] = {name: [] for name in CALLS}
    for name, statements in CALLS.items():
        check(f"{name} of {shape}", statements, globals_)
    for _ in range(runs):
        for name, statements in CALLS.items():
            turns = zip(statements, globals_, strict=True)
            samples[name].append([microseconds(*turn, clock) for turn in turns])

    print(
        f"\n{f'µs per call on {shape}':32}", *(f"{n:>9}" for n in (*LIBRARIES, "lead"))
    )
    leads = []
    for name, rows in samples.items():
        ours, *peers = map(statistics.median, zip(*rows, strict=True))
        leads.append(min(peers) / ours)
        print(f"{name:32}", *(f"{n:9.2f}" for n in (ours, *peers, leads[-1])))
    mean = statistics.geometric_mean(leads)
    print(f"Lead: {mean:.2f} on the geometric mean, and at least {min(leads):.2f}")


def main(offset: int, runs: int, clock: Clock) -> None:
    """Prints medians over `runs` passes through the calls, on one thread."""
    torch.set_num_threads(1)
    print(
        f"axial {axial.__version__} ({axial.isa()}), numpy {np.__version__}, ", end=""
    )
    print(f"torch {torch.__version__}; medians of {runs} runs")
    for shape in SHAPES:
        race(shape, offset, runs, clock)
    scope = scopes(SHAPES[0], offset)[0]
    print()
    for name, statement in TINY_NODES.items():
        if not np.array_equal(eval(statement, scope)[0][:, 0], scope["x"].argmax(1)):
            raise SystemExit(f"axial.run on {name}: the result differs from NumPy's")
        time = statistics.median(
            microseconds(statement, scope, clock) for _ in range(runs)
        )
        print(f"axial.run on {name}: {time:.2f} µs")
