"""Checks that time grows linearly with size, cache steps aside."""

from collections.abc import Iterator

from benchmarks.cases import Case
from benchmarks.measure import Result

SIZES = (10**6, 10**7, 10**8, 10**9)
# How much the time per byte may grow between the last two sizes. The steps
# before them leave one cache after another.
MOST_GROWTH = 1.5


def series() -> Iterator[tuple[str, list[Case]]]:
    """Yields each series' name, with n for the extent that grows, and its cases."""
    for op, shape, axes in [
        *((op, "n", (0,)) for op in ("cumsum", "sum", "argmax")),
        *((op, "n,500", (0,)) for op in ("cumsum", "sum", "argmax")),
        ("transpose", "n,500", (1, 0)),
    ]:
        shapes = [
            (size // 4,) if shape == "n" else (size // 2000, 500) for size in SIZES
        ]
        name = f"{op} float32 {shape} @{','.join(map(str, axes))}"
        yield name, [Case(op, "float32", extents, axes) for extents in shapes]


def print_header() -> None:
    print(f"{'ps per byte (axial / limit)':30}", *(f"{size:14.0e}" for size in SIZES))


def check_series(name: str, results: list[Result]) -> bool:
    times = [
        r.microseconds["axial"] * 1e6 / n for r, n in zip(results, SIZES, strict=True)
    ]
    cells = [
        f"{t:7.1f} ({r.over_limit:4.1f})" for t, r in zip(times, results, strict=True)
    ]
    linear = times[-1] <= MOST_GROWTH * times[-2]
    print(f"{name:30}", *cells, "linear" if linear else "NOT LINEAR", flush=True)
    return linear
