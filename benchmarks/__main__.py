"""Races axial against NumPy, PyTorch, ONNX Runtime, LiteRT and the memory limit."""

import argparse
import re
import sys
import time
from pathlib import Path

from benchmarks import entrants, linearity, sweep, tables
from benchmarks.cases import Case, parse_case, read_table
from benchmarks.measure import Bench
from benchmarks.record import Record

SUITES = """suites:
  workloads  shapes from real models and from reports of slowness (the default)
  shapes     other kinds of shape, and the other ops, dtypes and options
  FILE.tsv   a table of your own, in the format of those two
  sweep      one extent from 2 to 4097 at a constant size; names the cliffs
  linearity  10^6 to 10^9 bytes, without peers; fails unless time is linear
  FILE.json  times nothing, and reports an earlier run again"""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="benchmarks/run.sh",
        description=__doc__,
        epilog=SUITES,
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
        default=0,
        choices=(0, 16, 32, 48),
        help="bytes from a cache line to each array; malloc and NumPy often give 16",
    )
    add("--rounds", type=int, default=7, help="each time is the median of this many")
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
    if min(arguments.threads, arguments.rounds) < 1:
        parser.error("--threads and --rounds must be at least 1")
    if arguments.cpu_time and arguments.threads > 1:
        parser.error("--cpu-time counts one thread, so --threads must be 1")
    if arguments.suite in ("workloads", "shapes"):
        arguments.suite = str(Path(__file__).with_name(arguments.suite + ".tsv"))
    if (
        arguments.suite not in ("sweep", "linearity")
        and not Path(arguments.suite).is_file()
    ):
        parser.error(f"suite is {arguments.suite!r}, but must be one of these {SUITES}")
    return arguments


def race(bench: Bench, cases: list[Case]) -> Record:
    tables.print_header(bench.entrants)
    results = []
    for case in cases:
        results.append(bench.measure(case))
        tables.print_row(results[-1], bench.entrants)
    return Record.of(bench, results)


def run_suite(arguments: argparse.Namespace) -> tuple[Record, bool]:
    """Returns the results, and whether they pass the suite's check."""
    if arguments.suite.endswith(".json"):
        return Record.load(Path(arguments.suite)), True
    peers = [] if arguments.suite == "linearity" else arguments.peers
    loaded = {name: entrants.load(name) for name in ["axial", *peers, "limit"]}
    print(*(f"{name} {entrant.VERSION}" for name, entrant in loaded.items()), sep=", ")
    clock = time.thread_time if arguments.cpu_time else time.perf_counter
    bench = Bench(loaded, arguments.threads, arguments.offset, arguments.rounds, clock)
    wanted = arguments.filter.search
    results, passed = [], True
    if arguments.suite == "sweep":
        for name, cases in sweep.series(arguments.dtype):
            if wanted(name):
                results += [bench.measure(case) for case in cases]
                sweep.print_series(name, results[-len(cases) :])
    elif arguments.suite == "linearity":
        linearity.print_header()
        for name, cases in linearity.series():
            if wanted(name):
                results += [bench.measure(case, check=False) for case in cases]
                passed &= linearity.check_series(name, results[-len(cases) :])
    else:
        cases = arguments.case or read_table(Path(arguments.suite))
        return race(bench, [case for case in cases if wanted(str(case))]), True
    return Record.of(bench, results), passed


def main() -> int:
    arguments = parse_arguments()
    record, passed = run_suite(arguments)
    if not record.results:
        sys.exit(f"--filter is {arguments.filter.pattern!r}, but must match a case")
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
