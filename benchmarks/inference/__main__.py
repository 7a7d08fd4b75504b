"""Prints how much of each model's shapes axial and its peers know."""

import argparse
import functools
import logging
import statistics
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import onnx
from model_checks import run, session_for, strip
from node_cases import node_cases

import axial
from benchmarks.inference import measure, models
from benchmarks.inference.measure import Score
from benchmarks.inference.tools import SCRIPT, TOOLS

Scores = dict[str, dict[str, Score]]


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print("", *head, "\n" + "|-" * len(head), sep="|", end="|\n")
    for row in rows:
        print("", *row, "", sep="|")
    print(flush=True)


def score_model(path: Path, repeats: int) -> dict[str, Score]:
    model = onnx.load(path)
    strip(model)
    session = session_for(model)
    runs = [run(session, models.feeds_for(model, trial)) for trial in (0, 1)]
    del session
    return {tool: measure.score(tool, model, runs, repeats) for tool in TOOLS}


def cell(score: Score) -> str:
    if score.failed:
        return "fails"
    wrong = f", {score.wrong} wrong" if score.wrong else ""
    return f"{score.known:.1%}{wrong}; {score.new_names}; {1000 * score.seconds:.1f} ms"


def relative_time(scores: Scores, tool: str) -> str:
    both = [s for s in scores.values() if not (s[tool].failed or s[SCRIPT].failed)]
    ratios = [s[tool].seconds / s[SCRIPT].seconds for s in both]
    return f"{statistics.median(ratios):.2f}; {max(ratios):.2f}" if ratios else "-"


def summarize(scores: Scores) -> None:
    def over_models(measure: Callable[[list[Score]], object]) -> list[object]:
        return [measure([s[tool] for s in scores.values()]) for tool in TOOLS]

    def new_names(column: list[Score]) -> str:
        counts = [s.new_names for s in column if not s.failed]
        return f"{statistics.mean(counts):.1f}" if counts else "-"

    best = [max(s.known for s in row.values()) for row in scores.values()]
    tests = {tool: measure.node_tests(tool) for tool in TOOLS}
    rows: dict[str, Sequence[object]] = {
        "values with a wrong extent, rank or type": over_models(
            lambda c: sum(s.wrong for s in c)
        ),
        "models that fail": over_models(lambda c: sum(s.failed for s in c)),
        "values known, mean over models": over_models(
            lambda c: f"{statistics.mean(s.known for s in c):.1%}"
        ),
        "models on which no tool knows more": over_models(
            lambda c: sum(s.known == top for s, top in zip(c, best, strict=True))
        ),
        "new names, mean over models": over_models(new_names),
        "values with an unnamed extent or no rank": over_models(
            lambda c: sum(s.unnamed for s in c)
        ),
        f"node tests fully known, of {len(node_cases())}": [
            len(known) for known, _ in tests.values()
        ],
        "node tests that onnx knows and it does not": [
            len(tests["onnx"][0] - known) for known, _ in tests.values()
        ],
        "node tests wrong": [wrong for _, wrong in tests.values()],
        "time over the script's: median; worst": [
            relative_time(scores, tool) for tool in TOOLS
        ],
    }
    table(["Measure", *TOOLS], ([name, *row] for name, row in rows.items()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", help=f"default: {' '.join(models.NAMES)}")
    parser.add_argument("--cache", type=Path, required=True, help="for exported models")
    parser.add_argument("--repeats", type=int, default=5, help="runs to a median")
    arguments = parser.parse_args()
    if arguments.repeats < 1 or not set(arguments.models) <= set(models.NAMES):
        parser.error(
            f"repeats must be at least 1, and each model one of {models.NAMES}"
        )
    logging.disable()
    scores = {}
    for name in arguments.models or models.NAMES:
        print(name, file=sys.stderr)
        scores[name] = score_model(
            models.path_of(name, arguments.cache), arguments.repeats
        )
    table(
        ["Known; new names; time", *TOOLS],
        ([name, *map(cell, row.values())] for name, row in scores.items()),
    )
    summarize(scores)
    counts = (1_000, 10_000, 100_000)
    calls = [functools.partial(axial.infer_model, measure.chain(n)) for n in counts]
    times = [f"{1000 * measure.timed(c, arguments.repeats)[1]:.0f} ms" for c in calls]
    table(["Nodes", *(f"{n:,}" for n in counts)], [["axial", *times]])
    return any(row["axial"].failed or row["axial"].wrong for row in scores.values())


if __name__ == "__main__":
    sys.exit(main())
