"""Races axial against NumPy, PyTorch, ONNX Runtime, LiteRT and the memory limit."""

import argparse
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import entrants, linearity, sweep, tables
from benchmarks.cases import FAMILIES, Case, parse_case, read_table
from benchmarks.measure import Bench, Result, median_of
from benchmarks.record import Record

SUITES = """suites:
  workloads  shapes from real models and from reports of slowness (the default)
  shapes     other kinds of shape, and the other ops, dtypes and options
  ttc        the 57 large transposes of the TTC benchmark, in row-major order
  FILE.tsv   a table of your own, in the format of those three
  sweep      one extent from 2 to 4097 at a constant size; names the cliffs
  linearity  10^6 to 10^9 bytes, without peers; fails unless time is linear
  calls      twelve Python calls that allocate, against NumPy and PyTorch
  FILE.json  times nothing, and reports an earlier run again"""

OPTIONS = """options of a case, after its axes:
  softmax, the norms, topk and sample have normally distributed inputs, or
    sorted, descending  in that order along the axis
    ties                four distinct integers
    peaked, flat        logits that follow Zipf's law, or that are nearly equal
  instance_norm, group_norm  the axes are the spatial ones; groups=32
  lp_normalize               [p=1]
  topk                       k=40 [smallest]
  sample                     [temperature=0.7] [top_k=40] [top_p=0.9] [min_p=0.05]
  gather, gather_elements    count=512 [index=int32], the indices along the axis
  concat                     with=1:80, the other inputs' extents
  slice                      range=0:640:2, on each of the axes
  pad                        width=1:1 [mode=reflect], on each of the axes
  tile                       repeats=2:3, one for each of the axes"""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="benchmarks/run.sh",
        description=__doc__,
        epilog=f"{SUITES}\n\n{OPTIONS}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("suite", nargs="?", default="workloads")
    add(
        "--case",
        action="append",
        type=lambda text: parse_case(*text.replace("@", "").split()),
        help="times this instead of a table, as in 'cumsum float32 64,512 @1 reverse'",
    )
    add(
        "--filter",
        type=re.compile,
        default="",
        metavar="REGEX",
        help="picks cases or series by name",
    )
    add(
        "--family",
        nargs="+",
        choices=FAMILIES,
        default=FAMILIES,
        metavar="NAME",
        help=f"picks cases or series by family: {', '.join(FAMILIES)}",
    )
    add(
        "--peers",
        nargs="*",
        choices=entrants.PEERS,
        default=entrants.PEERS,
        help="default: all",
    )
    add(
        "--threads",
        type=int,
        default=1,
        help="for axial and the peers; the limit uses one",
    )
    add(
        "--offset",
        type=int,
        default=16,
        choices=(0, 16, 32, 48),
        help="bytes from a cache line to each array; malloc and NumPy often give 16",
    )
    add("--rounds", type=int, default=7, help="each time is the median of this many")
    add(
        "--runs",
        type=int,
        default=1,
        help="repeats the whole suite, and reports each case's median",
    )
    add(
        "--cpu-time",
        action="store_true",
        help="leaves out time lost to other processes",
    )
    add("--dtype", default="float32", help="for the sweep")
    add("--json", type=Path, metavar="FILE", help="saves the run")
    add("--markdown", type=Path, metavar="FILE", help="writes the tables")
    add("--chart", type=Path, metavar="FILE", help="draws the leads, as .svg or .png")
    arguments = parser.parse_args()
    if min(arguments.threads, arguments.rounds, arguments.runs) < 1:
        parser.error("--threads, --rounds and --runs must be at least 1")
    if arguments.cpu_time and arguments.threads > 1:
        parser.error("--cpu-time counts one thread, so --threads must be 1")
    if arguments.suite in ("workloads", "shapes", "ttc"):
        arguments.suite = str(Path(__file__).with_name(arguments.suite + ".tsv"))
    if (
        arguments.suite not in ("sweep", "linearity", "calls")
        and not Path(arguments.suite).is_file()
    ):
        parser.error(f"suite is {arguments.suite!r}, but must be one of these {SUITES}")
    return arguments


def repeat(
    bench: Bench, cases: list[Case], runs: int, *, check: bool = True
) -> Iterator[Result]:
    """Yields each case's median as the last run reaches it.

    Whole runs lie between a case's turns, so a busy minute spoils only one of them.
    """
    earlier = []
    for run in range(1, runs):
        print(f"Run {run} of {runs}", file=sys.stderr, flush=True)
        earlier.append([bench.measure(case, check=check) for case in cases])
    for i, case in enumerate(cases):
        yield median_of(
            [bench.measure(case, check=check), *(run[i] for run in earlier)]
        )


def race(bench: Bench, cases: list[Case], runs: int) -> Record:
    tables.print_header(bench.entrants)
    results = []
    for result in repeat(bench, cases, runs):
        results.append(result)
        tables.print_row(result, bench.entrants)
    return Record.of(bench, results)


def run_suite(arguments: argparse.Namespace) -> tuple[Record, bool]:
    """Returns the results, and whether they pass the suite's check."""
    if arguments.suite.endswith(".json"):
        return Record.load(Path(arguments.suite)), True
    peers = [] if arguments.suite == "linearity" else arguments.peers
    loaded = {name: entrants.load(name) for name in ["axial", *peers, "limit"]}
    print(*(f"{name} {entrant.VERSION}" for name, entrant in loaded.items()), sep=", ")
    from benchmarks.entrants.axial import strategies  # A saved run needs no axial.

    clock = time.thread_time if arguments.cpu_time else time.perf_counter
    bench = Bench(
        loaded, arguments.threads, arguments.offset, arguments.rounds, clock, strategies
    )

    def wanted(name: str, case: Case) -> bool:
        return case.family in arguments.family and bool(arguments.filter.search(name))

    results: list[Result] = []
    passed = True
    if arguments.suite == "sweep":
        for name, cases in sweep.series(arguments.dtype):
            if wanted(name, cases[0]):
                results += repeat(bench, cases, arguments.runs)
                sweep.print_series(name, results[-len(cases) :])
    elif arguments.suite == "linearity":
        linearity.print_header()
        for name, cases in linearity.series():
            if wanted(name, cases[0]):
                results += repeat(bench, cases, arguments.runs, check=False)
                passed &= linearity.check_series(name, results[-len(cases) :])
    else:
        cases = arguments.case or read_table(Path(arguments.suite))
        cases = [case for case in cases if wanted(str(case), case)]
        return race(bench, cases, arguments.runs), True
    return Record.of(bench, results), passed


def main() -> int:
    arguments = parse_arguments()
    if arguments.suite == "calls":
        from benchmarks import calls  # It imports axial and PyTorch.

        clock = time.thread_time if arguments.cpu_time else time.perf_counter
        calls.main(arguments.offset, arguments.rounds * arguments.runs, clock)
        return 0
    record, passed = run_suite(arguments)
    if not record.results:
        sys.exit(
            f"--filter is {arguments.filter.pattern!r} and --family is "
            f"{' '.join(arguments.family)}, but a case must match both"
        )
    if arguments.suite not in ("sweep", "linearity"):
        tables.print_summary(record.results)
    if arguments.json:
        record.save(arguments.json)
    if arguments.markdown:
        arguments.markdown.write_text(tables.markdown(record))
    if arguments.chart:
        from benchmarks import chart  # Matplotlib is slow to import.

        chart.draw(record, arguments.chart)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
