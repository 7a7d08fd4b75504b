"""Varies one extent at a constant size, to expose cliffs between kernels."""

from collections.abc import Iterator
from itertools import pairwise

from benchmarks.cases import Case, to_dtype
from benchmarks.measure import Result

BYTES = 1 << 20
EXTENTS = sorted(
    {*range(2, 21), 24, 40, 48, 96, 100, 192, 384, 768, 1000}
    | {2**power + step for power in range(5, 13) for step in (-1, 0, 1)}
)
# A step between neighbouring extents, in time per byte, that counts as a cliff.
CLIFF = 1.5


def series(dtype: str) -> Iterator[tuple[str, list[Case]]]:
    """Yields each series' name, with n for the extent that varies, and its cases."""
    elements = BYTES // to_dtype(dtype).itemsize
    for op in ("cumsum", "sum", "max", "argmax", "transpose"):
        for axes in [(1, 0)] if op == "transpose" else [(1,), (0,)]:
            along = ",".join(map(str, axes))
            tall = [Case(op, dtype, (elements // n, n), axes) for n in EXTENTS]
            wide = [Case(op, dtype, (n, elements // n), axes) for n in EXTENTS]
            yield f"{op} {dtype} m,n @{along}", tall
            if axes != (1,):
                yield f"{op} {dtype} n,m @{along}", wide


def print_series(name: str, results: list[Result]) -> None:
    points = list(zip(EXTENTS, results, strict=True))
    print(f"{name}\n  n: axial / limit")
    for start in range(0, len(points), 9):
        print(*(f"{n:6}:{r.over_limit:5.1f}" for n, r in points[start : start + 9]))
    for (m, before), (n, after) in pairwise(points):
        step = after.over_limit / before.over_limit
        if not 1 / CLIFF < step < CLIFF:
            print(f"  cliff from {m} to {n}: {step:.2f} times the time")
    lost = [
        f"{n} ({r.lead:.2f}, {r.best_peer})" for n, r in points if (r.lead or 1) < 1
    ]
    print(f"  lost at {', '.join(lost)}\n" if lost else "", flush=True)
