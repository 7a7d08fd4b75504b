"""The exports of the indexing ops give axial's result in ONNX Runtime."""

import re
from typing import Any

import ml_dtypes
import numpy as np
import pytest
from dialect_indexing_test import node, quantised, typed
from exports import NEWEST_IN_RUNTIME, check, export, opsets_to_try
from indexing_draws import HIGHEST, LOWEST, Array, setting
from indexing_nodes import assert_identical, cases, hide, indexing_ops
from nodes import Node
from onnx_runners import NoKernel, run_in_runtime

import axial
from axial import TensorType


def named(x: Array) -> list[str]:
    return [f"n{extent}" for extent in x.shape]


def check_export(hidden: Node, arrays: list[Array], want: list[Array]) -> None:
    opsets = opsets_to_try(hidden)
    with pytest.raises(ValueError, match=f"must be at least {opsets[0]} for"):
        hidden.call(axial.to_onnx, opset=opsets[0] - 1)
    for opset in opsets:
        model = export(hidden, opset=opset)
        check(model)
        if opset <= NEWEST_IN_RUNTIME:
            # The optimiser takes most of the time, so it sees only the two ends.
            actual = run_in_runtime(
                model, arrays, opset in (opsets[0], NEWEST_IN_RUNTIME)
            )
            assert_identical(actual, want, (hidden, arrays, opset))


# The ops that docs/export.md lets refuse a node once this much of it is hidden.
MAY_REFUSE = {
    "settings": (
        "a run-time axis",
        "(tflite SPLIT|paddle .*(gather|concat|split)|mindspore Gather)",
    ),
    "rank": (
        "when the rank is unknown",
        "(tflite GATHER|paddle .*(gather|tile|slice)|mindspore (Gather|Tile))",
    ),
}
# ONE's names have the same readers as TFLite's.
OPS = [(d, op) for d, op in indexing_ops() if d != "tflite" or op.isupper()]


@pytest.mark.parametrize(("dialect", "op"), OPS)
def test_seeded_nodes(dialect: str, op: str) -> None:
    for given, want in cases(dialect, op, 8 if "slice" in op.lower() else 4):
        check_export(*hide(given, np.shape), want)
        known, data = hide(given, named)
        check_export(known, data, want)
        forms = {
            "settings": hide(given, named, settings=True),
            "rank": hide(given, lambda x: None if x.ndim else ()),
        }
        for what, (hidden, arrays) in forms.items():
            try:
                hidden.call(axial.min_opset)
            except ValueError as error:
                reason, ops = MAY_REFUSE[what]
                assert re.match(f"{ops}.*{reason}", str(error))
            else:
                if what == "rank" or len(arrays) > len(data):
                    check_export(hidden, arrays, want)


SIX = np.arange(6, dtype=np.float32)
X = SIX.reshape(2, 3)


@pytest.mark.parametrize("shape_of", [np.shape, named])
@pytest.mark.parametrize(
    "given",
    [
        node("onnx Slice", SIX, *map(setting, ([-1], [HIGHEST], [0], [-1]))),
        node("onnx Slice", SIX, *map(setting, ([-9], [-20], [0], [-1]))),
        node(
            "paddle strided_slice", SIX, *map(setting, ([-9], [LOWEST], [-1])), axes=[0]
        ),
        node(
            "paddle strided_slice",
            SIX,
            *map(setting, ([2], [-1], [-1])),
            axes=[0],
            version="2.6",
        ),
        node(
            "paddle slice",
            SIX,
            setting([-1]),
            setting([0]),
            axes=[0],
            decrease_axis=[0],
            version="2.4",
        ),
        node("onnx Split", SIX, num_outputs=4),
        node("paddle split", SIX, sections=[1, -1, 2, 0]),
        node("onnx Pad", X, setting([5, 7, 3, -1]), mode="wrap"),
        node("onnx Pad", X, setting([-3, 0, 4, 0])),
        node("onnx Pad", np.float64(X), setting([1] * 4), setting(0.1, "float64")),
        node("onnx Pad", np.int32(X), setting([1] * 4), setting(2**24 + 1, "int32")),
        node("tflite MIRROR_PAD", X, setting([[5, 0], [1, 7]]), mode=1),
        node(
            "tflite CONCATENATION",
            quantised(range(256), "uint8", 0.3, 7),
            output_scale=0.7,
            output_zero_point=100,
        ),
        node("onnx Tile", X, setting(2, "float32"), setting(1, "float32"), version=1),
    ],
)
def test_corners(given: Node, shape_of: Any) -> None:
    check_export(*hide(given, shape_of), given.call(axial.run))


def test_a_reflection_wider_than_a_known_axis() -> None:
    given = node("onnx Pad", X, setting([4, 0, 2, 7]), mode="reflect")
    check_export(*hide(given, np.shape), [np.pad(X, [(4, 2), (0, 7)], "reflect")])


LOADABLE = [
    *("bool", "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"),
    *(
        "float16",
        "bfloat16",
        "float64",
        "float8_e4m3fn",
        "float8_e5m2",
        "float8_e8m0fnu",
    ),
    *("int4", "uint2"),
]


@pytest.mark.parametrize("dtype", [*LOADABLE, "complex64", "float4_e2m1fn"])
def test_dtypes(dtype: str) -> None:
    kind = np.dtype(getattr(ml_dtypes, dtype, dtype))
    x = np.arange(1, 33).astype(kind).reshape(2, 4, 2, 2)
    if kind.kind in "iu":
        x = np.iinfo(kind).max - x
    pads = setting([[0, 0], [0, 0], [1, 0], [0, 1]])
    for given in [
        node("tflite GATHER", x, np.int32([1, 0])),
        node("mindspore GatherD", x, setting(0), np.ones(x.shape, int)),
        node("tflite PACK", x, x),
        node("tflite UNPACK", x, num=2),
        node("tflite SLICE", x, setting([1] * 4), setting([-1] * 4)),
        node("tflite BROADCAST_TO", x, setting([2, *x.shape])),
        node("tflite TILE", x, setting([1, 2, 1, 2])),
        node("tflite PADV2", x, pads, x[0, 0, 0, :1]),
        node("tflite MIRROR_PAD", x, pads, mode=0),
        node("mindspore DepthToSpace", x, block_size=2),
        node("mindspore SpaceToDepth", x, block_size=2),
        node("tflite SHAPE", x),
    ]:
        hidden, arrays = hide(given, named)
        for opset in (None, NEWEST_IN_RUNTIME):
            model = export(hidden, opset=opset)
            check(model)
            if dtype in LOADABLE:
                assert_identical(
                    run_in_runtime(model, arrays), given.call(axial.run), given
                )
            else:
                with pytest.raises(NoKernel):
                    run_in_runtime(model, arrays)


F, N = typed(2, 4), typed("N", "C")
INTS = typed(2, dtype="int64")
IMAGE = typed("N", 4, "H", "W")


@pytest.mark.parametrize(
    ("opset", "given"),
    [
        (7, node("onnx Gather", N, INTS, axis=-1)),
        (11, node("onnx Gather", TensorType("float32", None), INTS, axis=-1)),
        (12, node("tflite GATHER", F, INTS, axis=1, batch_dims=1)),
        (11, node("onnx GatherElements", typed(3), INTS)),
        (7, node("tflite PACK", N, N, axis=-1)),
        (7, node("onnx Split", F, axis=1, num_outputs=3)),
        (7, node("tflite SPLIT", 1, N, num_splits=2)),
        (7, node("tflite SPLIT_V", N, [-1, 2], 1)),
        (13, node("onnx Split", N, num_outputs=3)),
        (13, node("onnx Split", F, INTS)),
        (7, node("onnx Slice", N, [1], [-1])),
        (7, node("onnx Slice", F, [0], [4], [1], [2])),
        (10, node("onnx Slice", N, [0], [4], [1], [2])),
        (10, node("onnx Slice", F, INTS, INTS)),
        (7, node("onnx Expand", F, [3, 1, 1])),
        (8, node("onnx Expand", N, [3, 3])),
        (7, node("onnx Tile", N, INTS)),
        (7, node("onnx Pad", typed("N", dtype="int32"), [1, 1], np.int32(3))),
        (7, node("onnx Pad", N, [1] * 4, mode="reflect")),
        (7, node("onnx Pad", F, [1] * 4, mode="wrap")),
        (11, node("onnx Pad", N, [1] * 4, mode="wrap")),
        (11, node("onnx Pad", typed(3, dtype="int64"), [1, 1])),
        (11, node("onnx Pad", typed(3), INTS)),
        (18, node("onnx Pad", F, [1] * 4, None, INTS)),
        (19, node("onnx Pad", F, [1] * 4, None, INTS, mode="wrap")),
        (7, node("onnx SpaceToDepth", IMAGE, blocksize=2, mode="CRD")),
        (7, node("onnx Shape", N, start=-1)),
    ],
)
def test_minimum_opset(opset: int, given: Node) -> None:
    assert given.call(axial.min_opset) == opset
