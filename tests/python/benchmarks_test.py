"""The benchmarks' harness works. Nothing here depends on a time."""

import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from benchmarks import cases, entrants, measure, record, tables

TABLES = sorted(Path(cases.__file__).parent.glob("*.tsv"))


def bench(axial):
    loaded = {"axial": axial, "limit": entrants.load("limit")}
    return measure.Bench(
        loaded, threads=1, offset=16, rounds=1, clock=time.perf_counter
    )


@pytest.mark.parametrize("table", TABLES, ids=lambda path: path.stem)
def test_axial_is_right_on_the_cases_of_up_to_8_mb(table):
    small = [case for case in cases.read_table(table) if case.input_bytes < 8e6]
    assert small
    for case in small:
        assert "axial" in bench(entrants.load("axial")).measure(case).errors


@pytest.mark.parametrize("op", ["cumsum", "sum", "argmax"])
def test_a_wrong_result_ends_the_run(op):
    def prepare(case, x, y, threads):
        call = entrants.load("axial").prepare(case, x, y, threads)

        def spoil():
            call()
            y.flat[-1] += 1 if op == "argmax" else y.flat[-1] * 1e-5

        return spoil

    with pytest.raises(SystemExit, match="relative error"):
        bench(SimpleNamespace(prepare=prepare)).measure(
            cases.parse_case(op, "float32", "4,100", "1")
        )


def test_a_saved_run_reports_its_means_and_losses(tmp_path):
    won = measure.Result(
        "a", "scan", {"axial": 10, "numpy": 90, "torch": 80, "limit": 10}, {}
    )
    lost = measure.Result(
        "b", "scan", {"axial": 20, "numpy": 10, "limit": 5}, {"numpy": 0.5}
    )
    versions = dict.fromkeys(won.microseconds, "1")
    record.Record("command", "cpu", 1, versions, [won, lost]).save(tmp_path / "run")
    loaded = record.Record.load(tmp_path / "run")
    assert record.losses(loaded.results) == [lost]
    lines = tables.markdown(loaded).splitlines()
    assert "|scan|2|2.00|2.00|" in lines
    assert "|b|20.0|10.0*|-|5.0|0.50|4.00|" in lines
