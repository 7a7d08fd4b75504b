"""Programs that Paddle saves, PIR and older, op by op as Paddle loads them.

Op names, slots and attributes reach axial untouched. run.sh runs this file under
Paddle 3, which saves PIR, and under Paddle 2.6, which saves the older programs.
"""

import contextlib
import json

import numpy as np
import paddle
import pytest
from nodes import assert_agree

import axial

HAS_PIR = int(paddle.__version__.split(".")[0]) >= 3
X = np.arange(24, dtype=np.float32).reshape(2, 3, 4) % 5 / 2
INPUTS = {"x": X, "i": X.astype("int32"), "b": X > 1, "z": X + 1j * (X % 1)}
INPUTS |= {"z": INPUTS["z"].astype("complex64"), "u": X[:, :1], "k": np.int32([1])}
CAST_TYPES = "bool uint8 int8 int16 int32 int64 float16 float64"

# Each takes the inputs that its parameters name.
MODELS = [
    *(lambda x, t=t: paddle.cast(x, t) for t in CAST_TYPES.split()),
    lambda x: x.astype("complex64"),
    *(lambda z, t=t: z.astype(t) for t in ("bool", "int32", "float64", "complex128")),
    lambda x: paddle.sum(x),
    lambda x: paddle.sum(x, [0, -1], "float64", keepdim=True),
    lambda i: paddle.sum(i, 1),
    lambda b: paddle.sum(b, 1),
    lambda x: paddle.mean(x),
    lambda x: paddle.mean(x, 1),
    lambda x: paddle.prod(x, -1),
    lambda x: paddle.prod(x, 0, dtype="float64"),
    lambda x: paddle.max(x),
    lambda x: paddle.min(x, [0, 1]),
    lambda x: paddle.amax(x, 1),
    lambda x: paddle.amin(x),
    lambda b: paddle.all(b, 1),
    lambda b: paddle.any(b),
    lambda x: paddle.logsumexp(x),
    lambda x: paddle.logsumexp(x, 1, keepdim=True),
    lambda x: paddle.cumsum(x),
    lambda x: paddle.cumsum(x, 1, "int64"),
    lambda x: paddle.cumprod(x, 1),
    lambda x: paddle.logcumsumexp(x, 0),
    lambda x: paddle.cummax(x, 1)[1],
    lambda x: paddle.cummin(x, -1, "int32")[1],
    lambda x: paddle.argmax(x),
    lambda x: paddle.argmin(x, 1, True, "int32"),
    lambda x: paddle.transpose(x, [2, 0, 1]),
    lambda x: paddle.unsqueeze(x, [0, -1]),
    lambda x, k: paddle.unsqueeze(x, k),
    lambda x, k: paddle.unsqueeze(x, [k, 0]),
    lambda u: paddle.squeeze(u),
    lambda u: paddle.squeeze(u, [0, 1]),
    lambda x: paddle.reshape(x, [0, -1]),
    lambda x, k: paddle.reshape(x, [k, -1, 2]),
    lambda x: paddle.flatten(x),
    lambda x: paddle.flatten(x, 1),
]


@contextlib.contextmanager
def static_mode(pir):
    older = paddle.pir_utils.OldIrGuard() if HAS_PIR and not pir else None
    with older or contextlib.nullcontext():
        paddle.enable_static()
        yield
    paddle.disable_static()


def save_and_run(model, path):
    """Returns the program as it loads, its inputs by name, and Paddle's result."""
    code = model.__code__
    feed = {n: INPUTS[n] for n in code.co_varnames[: code.co_argcount] if n in INPUTS}
    program = paddle.static.Program()
    with paddle.static.program_guard(program):
        inputs = [paddle.static.data(n, x.shape, x.dtype) for n, x in feed.items()]
        output = model(*inputs)
    executor = paddle.static.Executor()
    paddle.static.save_inference_model(
        str(path), inputs, [output], executor, program=program
    )
    program, _, outputs = paddle.static.load_inference_model(str(path), executor)
    return program, feed, executor.run(program, feed, outputs)[0]


def run_pir(program, feed):
    values = paddle.autograd.backward_utils.ValueDict()
    for op in program.global_block().ops:
        given = op.attrs()
        inputs = [values[source] for source in op.operands_source()]
        match op.name().split(".")[1]:
            case "data":
                outputs = [feed[given["name"]]]
            case "full" | "full_int_array":
                dtype = given["dtype"].name.lower()
                value = np.array(given["value"], dtype)
                outputs = [np.broadcast_to(value, op.result(0).shape)]
            case "combine":
                outputs = [inputs]
            case "stack":
                outputs = [np.stack(inputs[0], given["axis"])]
            case "scale":  # Saving appends one, by 1.
                outputs = inputs[:1]
            case "fetch":
                return inputs[0]
            case _:
                slots = dict(zip(op.get_input_names(), inputs, strict=True))
                outputs = axial.run("paddle", op.name(), slots, **given)
        for result, output in zip(op.results(), outputs, strict=True):
            values[result] = output
    raise AssertionError("The program fetches nothing")


def run_older(program, feed):
    values = dict(feed)
    for op in program.global_block().ops:
        if op.type == "feed":
            continue
        slots = {s: [values[name] for name in op.input(s)] for s in op.input_names}
        match op.type:
            case "fill_constant":
                outputs = [np.full(op.attr("shape"), op.attr("value"), "int32")]
            case "scale":
                outputs = slots["X"]
            case "fetch":
                return slots["X"][0]
            case _:
                outputs = axial.run(
                    "paddle",
                    op.type,
                    slots,
                    version=paddle.__version__,
                    **op.all_attrs(),
                )
        names = [n for n in ("Out", "out", "indices") if n in op.output_names]
        for name, output in zip(names, outputs, strict=True):
            values[op.output(name)[0]] = output
    raise AssertionError("The program fetches nothing")


@pytest.mark.parametrize("model", MODELS)
def test_saved_program(model, tmp_path):
    with static_mode(HAS_PIR):
        program, feed, want = save_and_run(model, tmp_path / "model")
        assert_agree((run_pir if HAS_PIR else run_older)(program, feed), want, program)


@pytest.mark.skipif(not HAS_PIR, reason="This Paddle has no PIR")
def test_dtypes_as_a_pir_file_spells_them(tmp_path):
    with static_mode(pir=True):
        *_, want = save_and_run(lambda x: x.astype("bool").sum(), tmp_path / "model")
    saved = json.loads((tmp_path / "model.json").read_text())
    y = X
    for op in saved["program"]["regions"][0]["blocks"][0]["ops"]:
        name = op["#"].replace("1.", "pd_op.")
        if name in axial.ops("paddle"):
            (y,) = axial.run(
                "paddle", name, [y], **{a["N"]: a["AT"]["D"] for a in op["A"]}
            )
    assert_agree(y, want)


def append(op, x, attributes):
    """Adds one older op, with no attribute that it is not given."""
    block = x.block
    proto = paddle.base.framework.OpProtoHolder.instance().get_op_proto(op)
    outputs = {o.name: block.create_var(dtype=x.dtype) for o in proto.outputs}
    block.append_op(type=op, inputs={"X": x}, outputs=outputs, attrs=dict(attributes))
    return outputs["Out"]


REDUCTIONS = [
    f"reduce_{n}" for n in ["sum", "mean", "prod", "max", "min", "amax", "amin"]
]
BARE = [*REDUCTIONS, "logsumexp", "mean", "cumsum", "logcumsumexp", "squeeze2"]


@pytest.mark.parametrize(
    ("op", "attributes"),
    [
        *((op, {}) for op in BARE),
        *((op, {"in_dtype": 5, "out_dtype": 6}) for op in REDUCTIONS),
        # Later releases have no default for its axes.
        *([] if HAS_PIR else [("flatten_contiguous_range", {})]),
    ],
)
def test_older_op(op, attributes, tmp_path):
    with static_mode(pir=False):
        *_, want = save_and_run(lambda x: append(op, x, attributes), tmp_path / "model")
    (y,) = axial.run("paddle", op, {"X": [X]}, version=paddle.__version__, **attributes)
    assert_agree(y, want)


def test_add_n_is_refused(tmp_path):
    with static_mode(pir=False):
        program, feed, _ = save_and_run(lambda x: paddle.add_n([x]), tmp_path / "model")
        with pytest.raises(ValueError, match="this op is add_n"):
            run_older(program, feed)


class Samples(paddle.io.Dataset):
    def __len__(self):
        return len(X)

    def __getitem__(self, i):
        return (X[i],)


def test_a_quantised_program(tmp_path):
    from paddle.static.quantization import PostTrainingQuantization

    with static_mode(pir=False):
        save_and_run(
            lambda x: paddle.flatten(paddle.transpose(x, [0, 2, 1]), 1),
            tmp_path / "model",
        )
        with paddle.static.program_guard(paddle.static.Program()):
            batches = paddle.io.DataLoader(
                Samples(),
                feed_list=[paddle.static.data("x", X.shape)],
                places=paddle.CPUPlace(),
                return_list=False,
                batch_size=len(X),
            )
        program = PostTrainingQuantization(
            paddle.static.Executor(),
            str(tmp_path),
            model_filename="model.pdmodel",
            data_loader=batches,
            algo="abs_max",
        ).quantize()
        ops = [
            op for op in program.global_block().ops if op.type in axial.ops("paddle")
        ]
        assert any("Out0_threshold" in op.attr_names for op in ops)
        y = X
        for op in ops:
            (y,) = axial.run("paddle", op.type, {"X": [y]}, **op.all_attrs())
    assert_agree(y, X.swapaxes(1, 2).reshape(2, 12))
