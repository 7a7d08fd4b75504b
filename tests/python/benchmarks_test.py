"""The benchmarks' harness works. Nothing here depends on a time."""

import dataclasses
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks import __main__ as main
from benchmarks import cases, entrants, measure, record, rules, tables

TABLES = sorted(Path(cases.__file__).parent.glob("*.tsv"))


def bench(axial, **peers):
    loaded = {"axial": axial, **peers, "limit": entrants.load("limit")}
    return measure.Bench(
        loaded, threads=1, offset=16, rounds=1, clock=time.perf_counter
    )


def parse(text):
    return cases.parse_case(*text.replace("@", "").split())


def small_cases(family):
    every = [case for table in TABLES for case in cases.read_table(table)]
    return [case for case in every if case.family == family and case.input_bytes < 8e6]


@pytest.mark.parametrize("family", cases.FAMILIES)
def test_axial_is_right_on_the_cases_of_up_to_8_mb(family):
    assert small_cases(family)
    for case in small_cases(family):
        assert "axial" in bench(entrants.load("axial")).measure(case).errors, case


@pytest.mark.parametrize(
    ("library", "text"),
    [
        ("axial", "cumsum float32 4,100 @1"),
        ("axial", "sum float32 4,100 @1"),
        ("axial", "argmax float32 4,100 @1"),
        ("numpy", "softmax float32 4,100 @1"),
        ("numpy", "log_softmax float64 4,100 @0"),
        ("numpy", "layer_norm float32 4,100 @1"),
        ("numpy", "group_norm float32 2,5,5,6 @1,2 groups=3"),
        ("numpy", "var float32 4,100 @1"),
        ("numpy", "topk float32 4,100 @1 k=3"),
        ("numpy", "pad int32 4,100 @0,1 width=1:2 mode=reflect"),
    ],
)
def test_a_wrong_result_ends_the_run(library, text):
    def forms(case, arrays, threads):
        last = arrays.outputs[-1]
        for call in entrants.load(library).forms(case, arrays, threads):

            def spoil(call=call):
                call()
                last.flat[-1] += 1 if last.dtype.kind == "i" else 2e-5 * abs(last).max()

            yield spoil

    assert "axial" in bench(entrants.load(library)).measure(parse(text)).errors
    with pytest.raises(SystemExit, match="relative error"):
        bench(SimpleNamespace(forms=forms)).measure(parse(text))


def test_only_a_peer_may_break_ties_its_own_way():
    case = parse("topk int32 4 @0 k=2")
    arrays = rules.of(case).operands(case, 0)
    arrays.x[...] = [1, 5, 5, 5]
    reference = rules.of(case).reference(case, arrays)
    first, last = ([np.array([5, 5]), np.array(at)] for at in ([1, 2], [3, 2]))
    assert reference.allows(first)
    assert not reference.allows(last)
    assert reference.error(last) == 0


@pytest.mark.parametrize(
    ("option", "token"),
    [
        ("-", 3),
        ("top_k=2", 2),
        ("top_p=0.4", 1),
        ("min_p=0.5", 2),
        ("temperature=0", 1),
    ],
)
def test_a_draw_has_one_right_token(option, token):
    case = parse(f"sample float32 1,4 @1 {option}")
    arrays = rules.of(case).operands(case, 0)
    arrays.x[...], arrays.inputs[1][...] = np.log([0.05, 0.5, 0.3, 0.15]), 0.9
    reference = rules.of(case).reference(case, arrays)
    assert [i for i in range(-1, 5) if reference.allows([np.array([i])])] == [token]


def test_a_peer_races_with_a_form_that_is_right():
    def forms(case, arrays, threads):
        yield lambda: None
        yield from entrants.load("numpy").forms(case, arrays, threads)
        yield lambda: None

    racing = bench(entrants.load("axial"), numpy=SimpleNamespace(forms=forms))
    assert racing.measure(parse("max float32 4,100 @1")).errors["numpy"] == 0


@pytest.mark.parametrize(
    ("text", "read", "written"),
    [
        ("softmax float32 4,100 @1 to=float16", 1600, 800),
        ("topk float32 4,100 @1 k=3", 1600, 0),
        ("var float32 4,100 @1", 1600, 0),
        ("gather float32 4,100 @0 count=2", 816, 800),
        ("slice float32 4,100 @1 range=0:100:2", 800, 800),
        ("concat uint8 4,100 @1 with=1:2", 412, 412),
    ],
)
def test_the_limit_moves_the_bytes_that_the_op_must(text, read, written):
    case = parse(text)
    arrays = rules.of(case).operands(case, 0)
    assert rules.of(case).traffic(case, arrays) == (read, written)


@pytest.mark.parametrize("text", ["topk float32 9 @0", "softmax float32 9 @0 k=3"])
def test_a_missing_or_stray_setting_is_refused(text):
    with pytest.raises(ValueError, match="settings are"):
        parse(text)


def test_a_row_names_each_strategy_once(capsys):
    naming = dataclasses.replace(
        bench(entrants.load("axial")), strategies=lambda call: ["rows", "join", "rows"]
    )
    tables.print_row(naming.measure(parse("sum float32 4,100 @1")), ["axial"])
    assert capsys.readouterr().out.endswith(" rows+join\n")


def test_runs_repeat_the_whole_suite_and_report_medians():
    times = iter([9, 10, 2, 30, 1, 80])
    scripted = SimpleNamespace(
        measure=lambda case, check: measure.Result(
            case, "scan", {"axial": next(times)}, {}
        )
    )
    results = main.repeat(scripted, ["a", "b"], runs=3)
    assert [result.microseconds["axial"] for result in results] == [2, 30]


def test_the_least_lead_leaves_out_short_cases():
    results = [
        measure.Result("a", "topk", {"axial": axial, "torch": 12, "limit": 1}, {})
        for axial in (6, 8)
    ]
    results.append(
        measure.Result("b", "topk", {"axial": 4, "torch": 1, "limit": 1}, {})
    )
    assert record.summarize(results)[0].least_lead == 1.5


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
    assert "|scan|2|2.00|2.00|0.50|" in lines
    assert "|b|20.0|10.0*|-|5.0|0.50|4.00|" in lines
