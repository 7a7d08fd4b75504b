"""Small models in ONNX's text format, and their check against real runs."""

import itertools
import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import onnx
from model_checks import dims_of, evaluate, judge, run, session_for
from onnx import helper, parser

import axial


def parse(inputs: str, body: str, opset: int = 21, functions: str = "") -> Any:
    """A model whose output is its last value.

    In `body`, #[1, 2], #3, #[0.5] and #2.0 stand for constants.
    """
    constants: list[str] = []

    def constant(match: re.Match[str]) -> str:
        kind = "float" if "." in match[1] else "int64"
        values = match[1].strip("[]")
        if match[1][0] == "[":
            kind += f"[{len(values.split(',')) if values else 0}]"
        name = f"k{len(constants)}"
        constants.append(f"{name} = Constant <value = {kind} {{{values}}}> ()")
        return name

    body = re.sub(r"#(\[[^]]*]|[-0-9.]+)", constant, body)
    model = parser.parse_model(
        f'<ir_version: 10, opset_import: ["": {opset}, "com.microsoft": 1, "my": 1]>'
        f"g ({inputs}) => () {{ {' '.join(constants)} {body} }} {functions}"
    )
    model.graph.output.add(name=model.graph.node[-1].output[0])
    return model


def output_of(model: Any) -> str:
    dims = dims_of(model.graph.output[0])
    return "unknown rank" if dims is None else ", ".join(map(str, dims))


def feeds_for(model: Any, sizes: Mapping[str, int], seed: int) -> dict[str, Any]:
    """Integers are in [0, 3], and half the floats are 0."""
    random = np.random.default_rng(seed)
    feeds = {}
    for info in model.graph.input:
        shape = [evaluate(str(dim), sizes) for dim in dims_of(info) or []]
        dtype = helper.tensor_dtype_to_np_dtype(info.type.tensor_type.elem_type)
        values = random.integers(0, 4 if dtype.kind in "iu" else 2, shape)
        feeds[info.name] = np.asarray(values, dtype)
    return feeds


def count_right_runs(
    model: Any, inferred: Any, values: Iterable[int], filled: bool = False
) -> int:
    """Tries up to 200 combinations of `values` for the inputs' names.

    With `filled`, only runs in which no tensor is empty count.
    """
    dims = [dim for info in model.graph.input for dim in dims_of(info) or []]
    names = sorted({d for d in dims if isinstance(d, str) and d.isidentifier()})
    points = list(itertools.product(values, repeat=len(names)))
    points = [points[i] for i in np.random.default_rng(0).permutation(len(points))]
    try:
        session = session_for(model)
    except Exception as error:
        assert "ONNXRuntimeError" in str(error)
        return 0
    runs = 0
    for seed, point in enumerate((points * 8)[: max(8, min(len(points), 200))]):
        sizes = dict(zip(names, point, strict=True))
        try:
            actual = run(session, feeds_for(model, sizes, seed))
        except Exception as error:
            # Nothing is claimed of inputs on which the model does not run.
            assert "ONNXRuntimeError" in str(error)
            continue
        if inferred is not None:
            wrong = judge(inferred, actual).wrong
            assert not wrong, (sizes, {w: actual[w] for w in wrong}, text_of(inferred))
        runs += not (filled and any(0 in shape for shape, _ in actual.values()))
    return runs


def text_of(model: Any) -> str:
    return onnx.printer.to_text(model)


def checked(model: Any, values: Iterable[int] = (0, 1, 2, 3, 4, 6, 9)) -> Any:
    """Infers, and asserts that the result holds wherever the model runs."""
    inferred = axial.infer_model(model)
    assert count_right_runs(model, inferred, values) > 0
    if output_of(inferred) != "unknown rank":
        onnx.checker.check_model(inferred, full_check=True)
    return inferred
