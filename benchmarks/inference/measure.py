"""Measures one tool on one model, on ONNX's node tests, and on long chains."""

import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import onnx
from model_checks import evaluate, is_concrete, judge, strip
from node_cases import node_cases, output_faults
from onnx import helper

from benchmarks.inference.tools import TOOLS, evaluate_peer


@dataclass
class Score:
    """A model on which the tool fails counts as one of which it knows nothing."""

    failed: bool = True
    known: float = 0
    wrong: int = 0
    unnamed: int = 0
    new_names: int = 0
    seconds: float = 0


def timed(call: Callable[[], Any], repeats: int) -> tuple[Any, float]:
    """The result, and the median of the process's CPU time."""
    times = []
    for _ in range(repeats):
        result = None  # Frees the last one outside the timing.
        start = time.process_time()
        result = call()
        times.append(time.process_time() - start)
    return result, statistics.median(times)


def score(
    tool: str, model: onnx.ModelProto, runs: Sequence[Any], repeats: int
) -> Score:
    try:
        inferred, seconds = timed(lambda: TOOLS[tool](model), repeats)
    except Exception:
        return Score()
    reader = evaluate if tool == "axial" else evaluate_peer
    verdicts = [judge(inferred, actual, reader) for actual in runs]
    values = runs[0].keys() - {info.name for info in model.graph.input}
    return Score(
        failed=False,
        known=len(set.intersection(*(v.known for v in verdicts))) / len(values),
        wrong=len(set.union(*(v.wrong for v in verdicts))),
        unnamed=len(verdicts[0].unnamed),
        new_names=len(verdicts[0].new_names),
        seconds=seconds,
    )


def node_tests(tool: str) -> tuple[set[str], int]:
    """The tests whose outputs are all numbers, and how many have a wrong one."""
    known, wrong = set(), 0
    for case in node_cases():
        model = onnx.ModelProto()
        model.CopyFrom(case.model)
        strip(model)
        try:
            outputs = TOOLS[tool](model).graph.output
        except Exception:
            continue
        reader = evaluate if tool == "axial" else evaluate_peer
        if any(output_faults(outputs, case.data_sets[0][1], {}, reader)):
            wrong += 1
        elif all(map(is_concrete, outputs)):
            known.add(case.name)
    return known, wrong


def chain(count: int) -> onnx.ModelProto:
    """Blocks of five nodes that each compute a shape, as exporters write them."""
    nodes = []
    for i in range(count // 5):
        nodes += [
            helper.make_node("Shape", [f"x{i}"], [f"s{i}"], end=2),
            helper.make_node("Concat", [f"s{i}", "rest"], [f"t{i}"], axis=0),
            helper.make_node("Reshape", [f"x{i}", f"t{i}"], [f"r{i}"]),
            helper.make_node("MatMul", [f"r{i}", "w"], [f"m{i}"]),
            helper.make_node("Add", [f"m{i}", f"x{i}"], [f"x{i + 1}"]),
        ]
    x = helper.make_tensor_value_info("x0", 1, ["batch", "length", 8])
    y = helper.make_tensor_value_info(f"x{count // 5}", 1, None)
    constants = [
        helper.make_tensor("rest", 7, [1], [-1]),
        helper.make_tensor("w", 1, [8, 8], [0] * 64),
    ]
    return helper.make_model(helper.make_graph(nodes, "chain", [x], [y], constants))
