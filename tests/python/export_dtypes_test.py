"""Each op of each dtype runs in ONNX Runtime, or docs/export.md says it cannot."""

import re
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from exports import check, check_export, export
from nodes import Node, assert_agree
from onnx_runners import NoKernel, run_in_reference, run_in_runtime

import axial

INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
REALS = ["bool", *INTEGERS, "float16", "bfloat16", "float32", "float64"]
NARROW = [
    *("float8_e4m3fn", "float8_e4m3fnuz", "float8_e5m2", "float8_e5m2fnuz"),
    *("float8_e8m0fnu", "float4_e2m1fn", "float6_e2m3fn", "float6_e3m2fn"),
    *("int4", "uint4", "int2", "uint2"),
]
SHAPE = (4, 1, 64)

# By ONNX's name: a dialect that takes every dtype, its op, and the attributes.
COMPUTING = {
    "CumSum": ("paddle", "cumsum", {"exclusive": True}),
    "CumProd": ("paddle", "cumprod", {"dim": 0}),
    **{
        f"Reduce{name}": ("mindspore", "ReduceFusion", {"mode": mode, "axes": [0]})
        for name, mode in [
            *((name, name) for name in ("Sum", "Mean", "Prod", "Max", "Min")),
            *(("L1", "ASum"), ("L2", "L2"), ("SumSquare", "SumSquare")),
        ]
    },
    "ArgMax": ("mindspore", "ArgMaxFusion", {"axis": 2}),
    "ArgMin": ("mindspore", "ArgMinFusion", {"axis": 0}),
    "TopK": ("mindspore", "ArgMaxFusion", {"top_k": 2}),
    "TopK values": ("mindspore", "ArgMinFusion", {"top_k": 2, "out_max_value": 1}),
}
# The same, and the result.
MOVING = {
    "Transpose": ("paddle", "transpose", {"perm": [2, 1, 0]}, lambda x: x.T),
    "Identity": ("paddle", "unsqueeze", {"axis": []}, lambda x: x),
    "Unsqueeze": ("paddle", "unsqueeze", {"axis": [0]}, lambda x: x[None]),
    "Squeeze": ("paddle", "squeeze", {"axis": [1]}, lambda x: x[:, 0]),
    "Reshape": ("paddle", "reshape", {"shape": [-1]}, np.ravel),
    "Flatten": ("onnx", "Flatten", {}, lambda x: x[:, 0]),
}


def listed_as_unloadable():
    """The pairs of an op and a dtype in the docs' table."""
    text = (Path(__file__).parents[2] / "docs/export.md").read_text()
    section = text.split("## What ONNX Runtime cannot load")[1].split("\n## ")[0]
    rows = [line.split("|") for line in section.splitlines() if line.startswith("|")]
    return {
        (op, dtype)
        for _, ops, dtypes, *_ in rows[2:]
        for op in (MOVING if ops == "every op" else ops.split(", "))
        for dtype in re.split(", ", dtypes)
    }


UNLOADABLE = listed_as_unloadable()


def test_the_list_is_short():
    types = [
        "complex64",
        "complex128",
        *(t for t in NARROW if re.match("float[46]", t)),
    ]
    moves = {(op, dtype) for op in MOVING for dtype in types}
    assert moves | {("ReduceProd", "uint64")} == UNLOADABLE


def numpy_dtype(name):
    return np.dtype(getattr(ml_dtypes, name, name))


def elements(op, dtype):
    """Integers span their whole range, unless the docs leave the result open."""
    random = np.random.default_rng(1)
    if dtype not in INTEGERS:
        return random.integers(-3, 4, SHAPE).astype(numpy_dtype(dtype))
    limits = np.iinfo(dtype)
    low, high = limits.min, limits.max
    if op == "ReduceProd" or (
        dtype in ("int32", "int64") and re.match("Reduce(Sum|Mean|L)", op)
    ):
        low, high = max(low, -100), 100
    elif (op, dtype) == ("ReduceL2", "uint64"):
        # Only powers of two keep float64 from rounding.
        return np.broadcast_to(np.uint64(1) << np.arange(64, dtype=dtype), SHAPE)
    return random.integers(low, high, SHAPE, dtype, endpoint=True)


def assert_same(actual, want, context):
    assert (actual.dtype, actual.shape) == (want.dtype, want.shape), context
    if want.dtype.name in NARROW or want.dtype.name == "bfloat16":
        actual, want = actual.astype(np.float32), want.astype(np.float32)
    np.testing.assert_array_equal(actual, want, err_msg=str(context))


def check_dtype(op, node, want, compare):
    hidden, arrays = node.hiding(("N", 1, "T"))
    if (op, node.x.dtype.name) not in UNLOADABLE:
        return check_export(hidden, arrays, want, compare)
    model = export(hidden)
    check(model)
    with pytest.raises(NoKernel):
        run_in_runtime(model, arrays)
    return compare(run_in_reference(model, arrays)[0], want, node)


def is_refused(op, dtype):
    """Whether the dialect itself refuses, before any export."""
    return dtype == "bool" and not re.search("Max|Min|TopK", op)


@pytest.mark.parametrize("dtype", REALS)
@pytest.mark.parametrize("op", COMPUTING)
def test_computing(op, dtype):
    dialect, name, attributes = COMPUTING[op]
    node = Node(dialect, name, [elements(op, dtype)], attributes)
    if is_refused(op, dtype):
        with pytest.raises(ValueError, match="but must"):
            node.call(axial.run)
        return
    rounds = op == "ReduceL2" and dtype in ("float32", "float64")
    (want,) = node.call(axial.run)
    check_dtype(op, node, want, assert_agree if rounds else assert_same)


@pytest.mark.parametrize("dtype", [*REALS, *NARROW, "complex64", "complex128"])
@pytest.mark.parametrize("op", MOVING)
def test_moving(op, dtype):
    dialect, name, attributes, move = MOVING[op]
    if dtype in NARROW:
        bits = int(re.search(r"\d", dtype)[0])
        every_value = np.arange(256).astype(np.uint8) & (2**bits - 1)
        data = every_value.view(numpy_dtype(dtype)).reshape(SHAPE)
    else:
        data = elements(op, dtype)
    check_dtype(op, Node(dialect, name, [data], attributes), move(data), assert_same)


@pytest.mark.parametrize("to", REALS)
@pytest.mark.parametrize("dtype", REALS)
def test_cast(dtype, to):
    data = np.arange(100).astype(numpy_dtype(dtype))
    node = Node("paddle", "cast", [data], {"dtype": numpy_dtype(to)})
    check_export(*node.hiding(["N"]), node.call(axial.run)[0], assert_same)


@pytest.mark.parametrize("op", ["ReduceLogSum", "ReduceLogSumExp"])
@pytest.mark.parametrize("dtype", ["bfloat16", "int32", "int64", "uint32", "uint64"])
def test_logs(op, dtype):
    data = np.arange(1, 61).reshape(20, 3).astype(numpy_dtype(dtype))
    node = Node("onnx", op, [data], {"axes": [1]}, version=13)
    check_export(*node.hiding(["N", 3]), node.call(axial.run)[0], assert_same)


def test_a_float8_array_becomes_a_constant():
    data = np.array([[1.5, -448], [0.25, 0]], ml_dtypes.float8_e4m3fn)
    (actual,) = run_in_runtime(export(Node("onnx", "Transpose", [data])), [])
    assert_same(actual, data.T, "")
