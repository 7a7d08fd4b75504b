"""The indexing ops against Paddle: saved programs op by op, and seeded PIR ops.

run.sh runs this file under Paddle 3 and under Paddle 2.6.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import paddle
import pytest
from indexing_draws import Array, Setting
from indexing_nodes import assert_identical, cases, indexing_ops
from paddle.nn import functional
from paddle_programs_test import HAS_PIR, static_mode

import axial

INPUTS = {
    "x": np.arange(192, dtype="float32").reshape(2, 4, 4, 6),
    "u": np.arange(4, dtype="int64").reshape(4, 1),
    "i": np.int64([3, 0, 0]),
    "k": np.int32([1]),
    "s": np.int32([2, 4, 3]),
    "e": np.arange(96).reshape(2, 2, 4, 6) % 4,
}
MODES = ["constant", "reflect", "replicate", "circular"]

# Each takes the inputs that its parameters name.
MODELS: list[Callable[..., Any]] = [
    lambda x, i: paddle.gather(x, i, 1),
    lambda x, u, k: paddle.gather(x, u, k),
    lambda x, i: paddle.index_select(x, i, -1),
    lambda x, e: paddle.take_along_axis(x, e, 1),
    lambda x, u: paddle.index_sample(x[0, 0], u),
    lambda x: paddle.concat([x, x[:, :1]], 1),
    lambda x, k: paddle.concat([x, x], k),
    lambda x: paddle.stack([x, x], -1),
    lambda x: paddle.unstack(x, 1)[2],
    lambda x: paddle.unbind(x, -1)[4],
    lambda x: paddle.split(x, 3, -1)[1],
    lambda x, k: paddle.split(x, 2, k)[1],
    lambda x: paddle.split(x, [1, -1, 2], 3)[1],
    lambda x, k: paddle.split(x, [k, 3], 1)[1],
    lambda x: x[1, 1:, -1],
    lambda x: x[1, 2, 3, 4],
    lambda x: x[..., None, -3:],
    lambda x: x[:, ::-1],
    lambda x: x[-1, 3:0:-2, ::3],
    lambda x, k: paddle.slice(x, [1, -1], [k, -4], [9, -1]),
    lambda x, k: paddle.slice(x, [2], k, [3]),
    lambda x: paddle.strided_slice(x, [3], [4], [-1], [-2]),
    lambda x, k: paddle.strided_slice(x, [1, 3], [k, 5], [4, k], [k, -2]),
    lambda u: paddle.expand(u, [2, -1, 3]),
    lambda u, s: paddle.expand(u, s),
    lambda u, k: paddle.broadcast_to(u, [k, 4, 5]),
    lambda u, e: paddle.expand_as(u, e),
    lambda x: paddle.tile(x, [2, 1]),
    lambda u, s: paddle.tile(u, s),
    lambda u, k: paddle.tile(u, [2, k]),
    lambda x: functional.pad(x, [0, 1, 2, 0, 1, 1, 0, 3], value=0.1),
    lambda u: functional.pad(u, [1, 0, 0, 2], value=7),
    *(lambda x, m=m: functional.pad(x, [1, 2, 3, 0], m, 1.5) for m in MODES),
    lambda x: functional.pad(x, [1, 2, 3, 0], "reflect", data_format="NHWC"),
    lambda x: functional.pixel_shuffle(x, 2),
    lambda e: functional.pixel_unshuffle(e.astype("float32"), 2, "NHWC"),
    lambda x: paddle.shape(x),
]


def run_pir(program: Any, feed: dict[str, Array]) -> Any:
    values = paddle.autograd.backward_utils.ValueDict()
    for op in program.global_block().ops:
        given = op.attrs()
        inputs = [values[source] for source in op.operands_source()]
        match op.name():
            case "pd_op.data":
                outputs = [feed[given["name"]]]
            case "pd_op.full" | "pd_op.full_int_array":
                value = np.array(given["value"], given["dtype"].name.lower())
                outputs = [np.broadcast_to(value, op.result(0).shape)]
            case "builtin.combine":
                outputs = [inputs]
            case "builtin.split":
                outputs = inputs[0]
            case "pd_op.scale":  # Saving appends one, by 1.
                outputs = inputs[:1]
            case "pd_op.fetch":
                return inputs[0]
            case _:
                slots = dict(zip(op.get_input_names(), inputs, strict=True))
                outputs = axial.run("paddle", op.name(), slots, **given)
                if str(op.result(0).type()).startswith("vec"):
                    outputs = [outputs]
        for result, output in zip(op.results(), outputs, strict=True):
            values[result] = output
    raise AssertionError("The program fetches nothing")


def run_older(program: Any, feed: dict[str, Array]) -> Any:
    values = dict(feed)
    for op in program.global_block().ops:
        if op.type == "feed":
            continue
        slots = {s: [values[name] for name in op.input(s)] for s in op.input_names}
        if op.type == "fetch":
            return slots["X"][0]
        if op.type == "fill_constant":
            outputs = [np.full(op.attr("shape"), op.attr("value"), "int32")]
        elif op.type == "scale":
            outputs = slots["X"]
        else:
            outputs = axial.run(
                "paddle", op.type, slots, version=paddle.__version__, **op.all_attrs()
            )
        names = [
            n for slot in op.output_names if slot != "XShape" for n in op.output(slot)
        ]
        values |= zip(names, outputs, strict=True)
    raise AssertionError("The program fetches nothing")


@pytest.mark.parametrize("model", MODELS)
def test_saved_program(model: Callable[..., Any], tmp_path: Path) -> None:
    code, path = model.__code__, str(tmp_path / "model")
    feed = {n: INPUTS[n] for n in code.co_varnames[: code.co_argcount] if n in INPUTS}
    with static_mode(HAS_PIR):
        program = paddle.static.Program()
        with paddle.static.program_guard(program):
            inputs = [paddle.static.data(n, x.shape, x.dtype) for n, x in feed.items()]
            output = model(*inputs)
        executor = paddle.static.Executor()
        paddle.static.save_inference_model(
            path, inputs, [output], executor, program=program
        )
        program, _, outputs = paddle.static.load_inference_model(path, executor)
        actual = (run_pir if HAS_PIR else run_older)(program, feed)
        assert_identical([actual], executor.run(program, feed, outputs), program)


def argument(x: Any) -> Any:
    if isinstance(x, list):
        return [argument(item) for item in x]
    return (
        x.tolist()
        if isinstance(x, Setting)
        else paddle.to_tensor(np.array(x, order="C"))
    )


@pytest.mark.skipif(not HAS_PIR, reason="These are PIR's ops")
@pytest.mark.parametrize(
    "op", [op for _, op in indexing_ops("paddle") if op != "pad2d"]
)
def test_seeded_op(op: str) -> None:
    name, compared = op.removeprefix("pd_op."), 0
    dtypes = ["float32", "float64"] + ["int32", "int64"] * ("pixel" not in op)
    for node, want in cases("paddle", op, 200, dtypes):
        # Its kernels refuse many empty tensors.
        if any(y.size == 0 for y in want):
            continue
        arguments = list(map(argument, node.inputs))
        options = [v for k, v in node.attributes.items() if k != "outputs"]
        # The Python functions wrap a negative axis for the kernels that trust it.
        rank = want[0].ndim
        match name:
            case "gather" | "concat":
                arguments[-1] = arguments[-1][0]
            case "split":
                arguments[-1] = arguments[-1][0] % rank
            case "take_along_axis":
                options[0] %= rank
            case "split_with_num":
                arguments, options = arguments[:1], [*options, arguments[1][0] % rank]
            case "slice" | "strided_slice":
                arguments.insert(1, [a % node.x.ndim for a in options.pop(0)])
            case "pad":
                arguments, options = arguments[:1], [*options, float(node.inputs[1][0])]
        results = getattr(paddle._C_ops, name)(*arguments, *options)
        theirs = [
            y.numpy() for y in (results if isinstance(results, list) else [results])
        ]
        assert_identical(node.call(axial.run), theirs, node)
        compared += 1
    assert compared >= 50
