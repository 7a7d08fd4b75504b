"""Softmax, the norms, variance and TopK in programs that Paddle saves and loads.

Op names, slots and attributes reach axial untouched, and every output is compared.
run.sh runs this file under Paddle 3, which has PIR, and under Paddle 2.6.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import paddle
import pytest
from line_cases import Array, assert_close, cases
from nodes import Node, is_line_op
from paddle.nn import functional
from paddle_programs_test import HAS_PIR, static_mode

import axial

RANDOM = np.random.default_rng(1)
INPUTS = {
    name: RANDOM.standard_normal(shape).astype(np.float32)
    for name, shape in {"x": (2, 4, 3, 6), "c": 4, "d": 4, "w": 18, "b": 18}.items()
} | {"k": np.array([2], np.int32)}

# Each takes the inputs that its parameters name.
MODELS: list[Callable[..., Any]] = [
    lambda x: functional.softmax(x),
    lambda x: functional.softmax(x, 1, "float64"),
    lambda x: functional.log_softmax(x, -2),
    lambda x: functional.layer_norm(x, [6]),
    lambda x, w, b: functional.layer_norm(x, [3, 6], w, b, 2**-10),
    lambda x, c, d: functional.instance_norm(x, weight=c, bias=d),
    lambda x: paddle.nn.GroupNorm(2, 4, weight_attr=False, bias_attr=False)(x),
    lambda x: paddle.nn.GroupNorm(
        3, 6, 0.5, weight_attr=False, bias_attr=False, data_format="NHWC"
    )(x),
    lambda x: paddle.topk(x, 3)[0],
    lambda x: paddle.topk(x, 2, 1, largest=False)[1],
    lambda x, k: paddle.topk(x, k, 2)[0],
]
if HAS_PIR:
    MODELS += [
        lambda x: paddle._C_ops.var(x, [1, -1], True, True, 1.0),
        lambda x: paddle._C_ops.std(x, [], False, False, 0.0),
        lambda x: paddle._C_ops.variance(x, [2], False),
        lambda x: paddle._C_ops.norm(x, 1, 0.5, False)[0],
    ]


def check_op(program: Any, feed: dict[str, Array], op: Any, is_pir: bool) -> None:
    """Runs `op` on the inputs that Paddle gives it."""

    def fetch(values: list[Any]) -> list[Array]:
        return list(paddle.static.Executor().run(program, feed, values))

    if is_pir:
        name, attributes, outputs = op.name(), op.attrs(), op.results()
        pairs = zip(op.get_input_names(), op.operands_source(), strict=True)
        slots = {slot: value for slot, value in pairs if value.initialized()}
    else:
        name, attributes = op.type, op.all_attrs()
        proto = paddle.base.framework.OpProtoHolder.instance().get_op_proto(name)
        # Saving drops some that nothing reads.
        kept = [slot.name for slot in proto.outputs if slot.name in op.output_names]
        outputs = [op.output(slot)[0] for slot in kept]
        slots = {slot: op.input(slot)[0] for slot in op.input_names if op.input(slot)}
    if attributes.get("is_test") and name == "pd_op.norm":
        outputs = outputs[:1]  # The kernel then leaves the second unwritten.
    attributes["outputs"] = len(outputs)
    arrays = fetch([*slots.values(), *outputs])
    inputs = dict(zip(slots, arrays, strict=False))
    results = axial.run(
        "paddle", name, inputs, version=paddle.__version__, **attributes
    )
    for actual, want in zip(results, arrays[len(slots) :], strict=True):
        assert_close(actual, want, op)


@pytest.mark.parametrize("model", MODELS)
def test_saved_program(model: Callable[..., Any], tmp_path: Path) -> None:
    feed = {name: INPUTS[name] for name in model.__code__.co_varnames}
    path, executor = str(tmp_path / "model"), paddle.static.Executor()
    with static_mode(HAS_PIR):
        program, startup = paddle.static.Program(), paddle.static.Program()
        with paddle.static.program_guard(program, startup):
            inputs = [paddle.static.data(n, x.shape, x.dtype) for n, x in feed.items()]
            output = model(*inputs)
        executor.run(startup)
        paddle.static.save_inference_model(
            path, inputs, [output], executor, program=program
        )
        program = paddle.static.load_inference_model(path, executor)[0]
        (op,) = (
            op
            for op in program.global_block().ops
            if is_line_op(op.name() if HAS_PIR else op.type)
        )
        # The program's own fetch would take the place of ours.
        block = program.global_block()
        block.remove_op(block.ops[-1]) if HAS_PIR else block._remove_op(
            len(block.ops) - 1
        )
        check_op(program, feed, op, HAS_PIR)


def check_older_op(node: Node) -> None:
    proto = paddle.base.framework.OpProtoHolder.instance().get_op_proto(node.op)
    pairs = zip(proto.inputs, node.inputs, strict=False)
    feed = {slot.name: x for slot, x in pairs if x is not None}
    program = paddle.static.Program()
    with paddle.static.program_guard(program):
        block = program.global_block()
        op = block.append_op(
            type=node.op,
            inputs={
                n: paddle.static.data(n, x.shape, x.dtype) for n, x in feed.items()
            },
            outputs={slot.name: block.create_var() for slot in proto.outputs},
            attrs=node.attributes,
        )
    check_op(program, feed, op, is_pir=False)


OLDER_OPS = (
    "softmax log_softmax layer_norm instance_norm group_norm norm top_k top_k_v2"
)


@pytest.mark.parametrize("op", OLDER_OPS.split() + ["var", "std", "variance"] * HAS_PIR)
def test_seeded_older_ops(op: str) -> None:
    total = compared = 0
    with static_mode(pir=False):
        for case in cases("paddle", op, 30, ["float32"]):
            total += 1
            # Some kernels refuse an empty tensor, and docs/dialects.md has the rest.
            x = case.node.x
            if op.startswith("top_k"):  # Paddle leaves the order of ties open.
                case.node.inputs[0] = np.array(RANDOM.standard_normal(x.shape), x.dtype)
            if x.size and np.isfinite(case.wants[0]).all():
                check_older_op(case.node)
                compared += 1
    assert compared >= total * 2 // 3
