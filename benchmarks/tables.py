"""Results as text: for the terminal, and as Markdown."""

import math
from collections.abc import Iterable

from benchmarks.measure import WRONG, Result
from benchmarks.record import SHORTEST_MICROSECONDS, Record, losses, summarize


def ratio(value: float | None) -> str:
    return "-" if value is None or math.isnan(value) else f"{value:.2f}"


def _cells(result: Result, names: Iterable[str]) -> list[str]:
    cells = [result.case]
    for name in names:
        time = result.microseconds.get(name)
        star = "*" if result.errors.get(name, 0) > WRONG else ""
        cells.append("-" if time is None else f"{time:.{int(time < 100)}f}{star}")
    return [*cells, ratio(result.lead), ratio(result.over_limit)]


def _print_cells(cells: list[str], last: str) -> None:
    columns = (f"{cell[:8]:>8}" for cell in cells[1:])
    print(f"{cells[0]:60}", *columns, "", last, flush=True)


def print_header(names: Iterable[str]) -> None:
    _print_cells(["microseconds per call", *names, "lead", "/ limit"], "strategy")


def print_row(result: Result, names: Iterable[str]) -> None:
    _print_cells(_cells(result, names), result.strategy)


def _baselines(results: list[Result]) -> list[str]:
    return [
        f"{r.case} takes {ratio(r.over_baseline)} times axial's {r.baseline}"
        for r in results
        if r.baseline
    ]


def print_summary(results: list[Result]) -> None:
    print(f"\nGeometric means, and the least lead over {SHORTEST_MICROSECONDS} µs")
    for s in summarize(results):
        print(
            f"  {s.family:10} lead {ratio(s.lead):>5}"
            f"   / limit {ratio(s.over_limit):>5}"
            f"   least lead {ratio(s.least_lead):>5}"
        )
    for line in _baselines(results):
        print(line)
    for result in losses(results):
        print(f"Lost to {result.best_peer}: {result.case}, {ratio(result.lead)}")


def _markdown_table(header: list[str], rows: Iterable[list[str]]) -> str:
    rule = ["-", *["-:"] * (len(header) - 1)]
    return "\n".join("|" + "|".join(row) + "|" for row in [header, rule, *rows])


def markdown(record: Record) -> str:
    ratios = ["Best peer ÷ axial", "axial ÷ limit"]
    versions = ", ".join(f"{name} {v}" for name, v in record.versions.items())
    means = _markdown_table(
        [
            "Geometric mean",
            "Cases",
            *ratios,
            f"Least lead over {SHORTEST_MICROSECONDS} µs",
        ],
        (
            [s.family, str(s.cases), *map(ratio, (s.lead, s.over_limit, s.least_lead))]
            for s in summarize(record.results)
        ),
    )
    cases = _markdown_table(
        ["µs per call", *record.versions, *ratios],
        (_cells(result, record.versions) for result in record.results),
    )
    baselines = "".join(f"{line}.\n\n" for line in _baselines(record.results))
    return (
        f"`{record.command}` on {record.cpu}, with {versions}.\n\n"
        f"{means}\n\n{cases}\n\n{baselines}"
        "A dash is an op, dtype or option that the peer lacks. "
        f"A star is a result that is more than {WRONG:.0%} off.\n"
    )
