"""The dialects' Softmax, norms, variance and TopK: results, inference and refusals."""

from dataclasses import replace
from typing import Any

import numpy as np
import onnx
import pytest
from line_cases import Array, assert_close, cases, line_ops, numpy_dtype
from nodes import DIALECTS, Node
from onnx import helper
from onnx_nodes_test import as_array, node_tests
from onnx_runners import NoKernel, run_in_runtime

import axial
from axial import TensorType

INF, NAN = np.inf, np.nan


def f32(values: object) -> Array:
    return np.array(values, np.float32)


def ones(*shape: int) -> Array:
    return np.ones(shape, np.float32)


def run(dialect: str, op: str, *inputs: Any, **attributes: Any) -> list[Array]:
    return axial.run(dialect, op, list(inputs), **attributes)


def scattered(x: Any) -> Any:
    """The same elements, with gaps and in another order in memory."""
    if not isinstance(x, np.ndarray) or x.ndim == 0:
        return x
    return np.ascontiguousarray(x.T[::-1].repeat(2, -1))[::-1, ...].T[::2]


@pytest.mark.parametrize(("dialect", "op"), line_ops(*DIALECTS))
def test_seeded_nodes_follow_the_formula(dialect: str, op: str) -> None:
    for case in cases(dialect, op, 40):
        node = case.node
        results = node.call(axial.run)
        for actual, want in zip(results, case.wants, strict=True):
            assert_close(actual, want, node)
        strided = replace(node, inputs=[scattered(x) for x in node.inputs])
        for count in range(1, len(results) + 1):
            fewer = strided.call(axial.run, outputs=count)
            for actual, want in zip(fewer, case.wants[:count], strict=True):
                assert_close(actual, want, (strided, count))


@pytest.mark.parametrize(("dialect", "op"), line_ops(*DIALECTS))
def test_inference_agrees_with_the_result_and_never_guesses(
    dialect: str, op: str
) -> None:
    for case in cases(dialect, op, 20):
        node, truths = case.node, [(y.dtype, y.shape) for y in case.wants]
        assert [(y.dtype, y.shape) for y in node.call(axial.infer)] == truths, node
        # Each name spells its value.
        named = [f"n{extent}" for extent in node.x.shape]
        for shape, hides_rest in [(named, False), (named, True), (None, True)]:
            claims = node.hiding(shape, hides_rest)[0].call(axial.infer)
            for claim, (dtype, extents) in zip(claims, truths, strict=True):
                assert claim.dtype == dtype
                if claim.shape is None:
                    assert hides_rest, node
                    continue
                for dim, extent in zip(claim.shape, extents, strict=True):
                    factors = str(dim).replace("n", "").split("*")
                    if dim is None:
                        assert hides_rest, node
                    else:
                        assert np.prod([int(n) for n in factors]) == extent, node


@pytest.mark.parametrize("op", [op for _, op in line_ops("onnx")])
def test_onnx_node_tests(op: str) -> None:
    tests = [test for test in node_tests() if test.model.graph.node[0].op_type == op]
    assert tests
    for test in tests:
        (proto,) = test.model.graph.node
        attributes = {a.name: helper.get_attribute_value(a) for a in proto.attribute}
        inputs, wants = ([as_array(x) for x in side] for side in test.data_sets[0])
        node = Node("onnx", op, inputs, attributes, test.model.opset_import[0].version)
        types = node.hiding(node.x.shape)[0].call(axial.infer, outputs=len(wants))
        assert types == [TensorType(y.dtype, y.shape) for y in wants], test.name
        results = node.call(axial.run, outputs=len(wants))
        for actual, want in zip(results, wants, strict=True):
            assert (actual.dtype, actual.shape) == (want.dtype, want.shape), test.name
            np.testing.assert_allclose(
                actual.astype(float),
                want.astype(float),
                test.rtol,
                test.atol,
                True,
                test.name,
            )


def as_model(node: Node, count: int) -> onnx.ModelProto:
    names = ["" if x is None else f"x{i}" for i, x in enumerate(node.inputs)]
    outputs = [f"y{i}" for i in range(count)]
    graph = helper.make_graph(
        [helper.make_node(node.op, names, outputs, **node.attributes)],
        node.op,
        [
            helper.make_tensor_value_info(
                name, helper.np_dtype_to_tensor_dtype(x.dtype), x.shape
            )
            for name, x in zip(names, node.inputs, strict=True)
            if name
        ],
        [helper.make_empty_tensor_value_info(name) for name in outputs],
    )
    imports = [helper.make_opsetid("", node.version)]
    return helper.make_model(graph, opset_imports=imports, ir_version=10)


@pytest.mark.parametrize("op", [op for _, op in line_ops("onnx")])
def test_seeded_nodes_agree_with_onnx_runtime(op: str) -> None:
    total = compared = 0
    for case in cases("onnx", op, 60, ["float32", "int8", "int64"]):
        node, total = case.node, total + 1
        # The runtime expands that op to nodes which cannot reshape an empty batch.
        if op == "GroupNormalization" and node.x.size == 0:
            continue
        arrays = [x for x in node.inputs if x is not None]
        try:
            wants = run_in_runtime(as_model(node, len(case.wants)), arrays)
        except NoKernel:
            continue
        for actual, want in zip(node.call(axial.run), wants, strict=True):
            assert_close(actual, want, node)
        compared += 1
    assert compared >= total * 3 // 4


@pytest.mark.parametrize("op", [op for _, op in line_ops("onnx")])
def test_every_opset_takes_the_dtypes_and_attributes_of_its_schema(op: str) -> None:
    samples = {"k": 1, "p": 1, "num_groups": 1, "stash_type": 1, "epsilon": 0.5}
    samples |= {"axis": 0, "largest": 0, "sorted": 0}
    # ONNX Runtime has a LayerNormalization of its own below 17.
    first = {"LayerNormalization": 17, "GroupNormalization": 18, "RMSNormalization": 23}
    for opset in range(first.get(op, 1), min(onnx.defs.onnx_opset_version(), 29) + 1):
        schema = onnx.defs.get_schema(op, opset)
        attributes = {name: samples.get(name, [0]) for name in schema.attributes}
        for code in [*range(1, 8), *range(9, 18)]:
            dtype = helper.tensor_dtype_to_np_dtype(code)
            other = np.array([1]) if op == "TopK" else TensorType(dtype, (1,))
            inputs = [TensorType(dtype, (1, 1, 1)), *[other] * (len(schema.inputs) - 1)]
            name = f"tensor({onnx.TensorProto.DataType.Name(code).lower()})"
            allowed = name in schema.type_constraints[0].allowed_type_strs
            refusal = Node("onnx", op, inputs, attributes, opset).error()
            assert (refusal is None) == allowed, (opset, name, refusal)
        for name in set(samples) - set(attributes):
            refusal = Node("onnx", op, inputs, attributes | {name: 1}, opset).error()
            assert f"'{name}' is unknown" in refusal


def test_softmax_below_opset_13_spans_the_axes_from_1() -> None:
    x = np.zeros((1, 2, 4), np.float32)
    assert set(run("onnx", "Softmax", x, version=11)[0].flat) == {0.125}
    assert set(run("onnx", "Softmax", x, version=13)[0].flat) == {0.25}


SOFTMAXES = [
    ("onnx", "Softmax", "LogSoftmax"),
    ("tflite", "SOFTMAX", "LOG_SOFTMAX"),
    ("paddle", "softmax", "log_softmax"),
    ("mindspore", "Softmax", "LogSoftmax"),
]


@pytest.mark.parametrize(("dialect", "op", "log"), SOFTMAXES)
def test_softmax_of_infinities_and_large_values(
    dialect: str, op: str, log: str
) -> None:
    (y,) = run(dialect, op, f32([-INF] * 4097 + [3, 3]))
    assert y.tolist() == [0] * 4097 + [0.5, 0.5]
    assert np.isnan(run(dialect, op, f32([[-INF, -INF], [INF, 1], [NAN, 1]]))).all()
    assert_close(run(dialect, log, f32([2**30] * 4))[0], f32([-1.3862944] * 4))
    assert run(dialect, log, f32([0, -300, -INF]))[0].tolist() == [0, -300, -INF]


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize(("opset", "axes"), [(11, (1, 2)), (13, (1,))])
def test_onnx_log_softmax_keeps_its_digits_near_0(
    dtype: str, opset: int, axes: tuple[int, ...]
) -> None:
    x = np.random.default_rng(1).normal(0, 12, (200, 3, 2)).astype(dtype)
    shifted = x.astype(float) - x.max(axes, keepdims=True)
    others = np.where(shifted < 0, np.exp(shifted), 0).sum(axes, keepdims=True)
    (y,) = run("onnx", "LogSoftmax", x, axis=1, version=opset)
    bound = 1e-4 if dtype == "float32" else 1e-9
    np.testing.assert_allclose(y, shifted - np.log1p(others), bound)


def layer_norms(x: Array, epsilon: float) -> list[Array]:
    """A vector's result from each dialect's op."""
    one, zero = np.ones_like(x), np.zeros_like(x)
    results = [
        run("onnx", "LayerNormalization", x, one, epsilon=epsilon),
        run(
            "tflite", "INSTANCE_NORM", x[None, None], one[:1], zero[:1], epsilon=epsilon
        ),
        run("paddle", "layer_norm", x[None], epsilon=epsilon),
        run("mindspore", "LayerNorm", x[None], one, zero, epsilon=epsilon),
    ]
    return [outputs[0].ravel() for outputs in results]


def rms_norms(x: Array, epsilon: float) -> list[Array]:
    one = np.ones_like(x)
    return [
        run("onnx", "RMSNormalization", x, one, epsilon=epsilon)[0],
        run("tflite", "RMS_NORM", x, one, epsilon=epsilon)[0],
        run("paddle", "rms_norm", x, normalized_shape=x.shape, epsilon=epsilon)[0],
        run("mindspore", "RmsNorm", x, one, epsilon=epsilon)[0],
    ]


def test_moments_do_not_cancel() -> None:
    for y in layer_norms(f32(2**20 + np.arange(3)), 1e-5):
        assert_close(y, f32([-1.2247357, 0, 1.2247357]))
    x = f32([8192.25, 8192.75])
    assert run("paddle", "variance", x)[0] == 0.0625
    assert run("mindspore", "Var", x, correction=0)[0] == 0.0625
    assert run("paddle", "layer_norm", x[None])[2] == 0.0625


@pytest.mark.parametrize("epsilon", [1e-12, 0.0])
def test_a_constant_row_gives_0(epsilon: float) -> None:
    for y in layer_norms(f32([777.7] * 7), epsilon):
        assert y.tolist() == [0] * 7


def test_squares_do_not_overflow() -> None:
    x = f32([-(2**80), 2**80])
    for y in layer_norms(x, 1e-5) + rms_norms(x, 1e-5):
        assert_close(y, f32([-1, 1]))
    for y in rms_norms(np.array([300, -400], np.float16), 1e-5):
        assert_close(y, np.array([0.8486, -1.132], np.float16))


def test_epsilon_is_inside_the_root() -> None:
    for y in rms_norms(f32([3, 4]), 3.5):
        assert_close(y, f32([0.75, 1]))


def test_moments_do_not_drift() -> None:
    x = np.broadcast_to(f32([1, 3]), (1, 1, 2**24, 2))
    one = ones(1)
    (y,) = run("onnx", "GroupNormalization", x, one, 0 * one, num_groups=1, epsilon=0.0)
    for column, want in enumerate((-1, 1)):
        ends = [y[..., column].min(), y[..., column].max()]
        assert_close(f32(ends), f32([want, want]))


def test_group_norms_scale_is_per_group_below_opset_21() -> None:
    x = f32([0, 2, 10, 14]).reshape(1, 4, 1)
    for opset, scale, want in [
        (18, [2, 3], [-2, 2, -3, 3]),
        (21, [1, 2, 3, 4], [-1, 2, -3, 4]),
    ]:
        inputs = [x, f32(scale), 0 * f32(scale)]
        options = {"num_groups": 2, "epsilon": 0.0, "version": opset}
        (y,) = run("onnx", "GroupNormalization", *inputs, **options)
        assert_close(y.ravel(), f32(want))


def test_each_l2_norm_has_its_own_epsilon() -> None:
    x = f32([3e-7, 4e-7])
    assert_close(run("onnx", "LpNormalization", x)[0], f32([0.6, 0.8]))
    assert_close(run("tflite", "L2_NORMALIZATION", x)[0], f32([0.3, 0.4]))
    assert_close(run("mindspore", "L2Normalize", x * 1e4)[0], f32([0.3, 0.4]))
    assert_close(run("mindspore", "L2NormalizeFusion", x * 1e3)[0], f32([0.3, 0.4]))
    assert_close(
        run("paddle", "norm", x * 1e7, axis=0, epsilon=75.0)[0], f32([0.3, 0.4])
    )
    assert run("onnx", "LpNormalization", 0 * x, p=1)[0].tolist() == [0, 0]


@pytest.mark.parametrize(
    ("dialect", "op"),
    [
        ("onnx", "TopK"),
        ("tflite", "TOPK_V2"),
        ("paddle", "topk"),
        ("mindspore", "TopK"),
    ],
)
def test_the_order_of_top_k(dialect: str, op: str) -> None:
    for x, want in [
        (f32([5, 9, 5, 9, 5]), [1, 3, 0]),
        (np.array([0, 200, 7], np.uint8), [1, 2]),
        (f32([1, -NAN, INF, 2]), [1, 2]),
        (f32([-INF, 4, -INF, -INF]), [1, 0, 2]),
    ]:
        values, indices = run(dialect, op, x, [len(want)])
        assert indices.tolist() == want
        np.testing.assert_array_equal(values, x[want])


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32", "float64"])
def test_nan_wins_in_an_arg_op_with_top_k(dtype: str) -> None:
    x = f32([4, NAN, -0.0, 0, -NAN, -3]).astype(numpy_dtype(dtype))
    assert run("mindspore", "ArgMinFusion", x, top_k=5)[0].tolist() == [1, 4, 5, 2, 3]
    (y,) = run("mindspore", "ArgMinFusion", x, top_k=5, out_max_value=True)
    assert y.tobytes() == x[[1, 4, 5, 2, 3]].tobytes()


def test_an_arg_op_with_top_k_is_exact_for_64_bit_integers() -> None:
    x = np.array([2**62, 2**62 + 2, 2**62 + 1])
    assert run("mindspore", "ArgMaxFusion", x, top_k=2)[0].tolist() == [1, 2]


def test_lites_instance_norm_finds_the_channels_by_the_layout() -> None:
    x = f32([[1, 5], [3, 9]]).reshape(1, 2, 1, 2)
    for layout, want in [("NHWC", [-1, -1, 1, 1]), ("NCHW", [-1, 1, -1, 1])]:
        image = TensorType("float32", x.shape, layout, value=x)
        (y,) = run(
            "mindspore", "InstanceNorm", image, ones(2), 0 * ones(2), epsilon=0.0
        )
        assert_close(y.ravel(), f32(want))


def test_paddles_outputs_depend_on_the_version() -> None:
    def shapes(op: str, inputs: list[Any], version: str) -> list[Any]:
        types = axial.infer("paddle", op, inputs, version=version, begin_norm_axis=2)
        return [y.shape for y in types[1:]]

    x = TensorType("float32", ("B", "T", 8))
    assert shapes("layer_norm", [x], "2.5") == [("B*T",)] * 2
    assert shapes("layer_norm", [x], "2.6") == [("B", "T")] * 2
    assert shapes("rms_norm", [x, None, x, ones(8)], "2.6") == [x.shape]
    assert shapes("rms_norm", [x, None, x, ones(8)], "3.0") == [x.shape, ("B", "T")]


def test_a_symbolic_k_and_the_stash_type_reach_the_outputs() -> None:
    x = TensorType("float16", ("B", "V"))
    assert axial.infer("onnx", "TopK", [x, ["K"]])[1] == TensorType("int64", ("B", "K"))
    types = axial.infer("onnx", "LayerNormalization", [x, x], stash_type=16)
    assert types[1:] == [TensorType("bfloat16", ("B", 1))] * 2


def test_a_quantised_result_takes_the_output_tensors_scale() -> None:
    zeros = np.zeros(4, np.uint8)
    q = TensorType("uint8", (4,), scale=0.5, zero_point=3, value=zeros)
    (y,) = axial.infer("tflite", "SOFTMAX", [q])
    assert (y.scale, y.zero_point) == (1 / 256, 0)
    (y,) = run("tflite", "SOFTMAX", q, output_scale=1 / 100, output_zero_point=7)
    assert y.tolist() == [32] * 4
    assert axial.infer("tflite", "TOPK_V2", [q, 2])[0].scale == 0.5


X, C = ones(2, 4, 3), ones(4)
Q = TensorType("int8", (3,), scale=0.5)


def refusal(
    message: str, dialect: str, op: str, *inputs: Any, **attributes: Any
) -> Any:
    node = Node(dialect, op, list(inputs), attributes, attributes.pop("version", None))
    return pytest.param(node, message, id=f"{op}: {message[:24]}")


@pytest.mark.parametrize(
    ("node", "message"),
    [
        refusal("axis is 3, but must be in [-3, 2]", "onnx", "Softmax", X, axis=3),
        refusal("axis is 1, but must be in [-1, 0]", "onnx", "Softmax", C, version=11),
        refusal("input dtype is int32, but", "paddle", "softmax", X.astype("int32")),
        refusal("axis has 2 elements", "mindspore", "Softmax", X, axis=(1, 2)),
        refusal("beta is inf, but must be", "tflite", "SOFTMAX", X, beta=INF),
        refusal("output_type is uint8", "tflite", "SOFTMAX", Q, output_type=3),
        refusal("output_scale is 0", "tflite", "LOG_SOFTMAX", Q, output_scale=0.0),
        refusal("input is quantised", "paddle", "softmax", Q),
        refusal("K is 4, but must be at most the axis's", "onnx", "TopK", X, [4]),
        refusal("k is -1, but must be at least 0", "tflite", "TOPK_V2", X, -1),
        refusal("k is missing", "onnx", "TopK", X, version=9),
        refusal("k is 2, but must be 1 for", "paddle", "topk", f32(1), k=2),
        refusal(
            "int16, but must be wider",
            "tflite",
            "TOPK_V2",
            ones(32769),
            1,
            output_type=7,
        ),
        refusal("output_type is int64", "tflite", "TOPK_V2", X, 1, output_type=4),
        refusal("epsilon is -1, but", "paddle", "layer_norm", X, epsilon=-1.0),
        refusal(
            "scale shape is [4], but must broadcast", "onnx", "RMSNormalization", X, C
        ),
        refusal("[4], but must have 12 elements", "paddle", "layer_norm", X, C),
        refusal("[4], but must be [4, 3]", "mindspore", "LayerNorm", X, C, C),
        refusal(
            "[4], but must be [2]",
            "onnx",
            "GroupNormalization",
            X,
            C,
            C,
            num_groups=2,
            version=18,
        ),
        refusal(
            "[2], but must be [4] or [1]", "tflite", "INSTANCE_NORM", X, ones(2), C
        ),
        refusal(
            "bias dtype is float64", "onnx", "InstanceNormalization", X, C, np.ones(4)
        ),
        refusal("input rank is 1", "paddle", "instance_norm", C),
        refusal(
            "groups is 3, but must divide the 4", "paddle", "group_norm", X, groups=3
        ),
        refusal("num_groups is 0, but must be", "mindspore", "GroupNorm", X, 0),
        refusal(
            "data_format is 'HWC'",
            "paddle",
            "group_norm",
            X,
            groups=1,
            data_format="HWC",
        ),
        refusal(
            "normalized_shape is [4]", "paddle", "rms_norm", X, normalized_shape=[4]
        ),
        refusal("gamma has 3 axes, but", "mindspore", "RmsNorm", C, X),
        refusal(
            "residual dtype is float64", "mindspore", "AddRmsNorm", C, np.ones(4), C
        ),
        refusal(
            "quant_scale is 2",
            "paddle",
            "fused_rms_norm_quant",
            X,
            None,
            None,
            ones(12),
            quant_scale=2.0,
        ),
        refusal("is paddle.linalg.norm", "paddle", "norm", X, p=2, axis=1),
        refusal("p is 3, but must be 1 or 2", "onnx", "LpNormalization", X, p=3),
        refusal(
            "must be one of 0 (NONE)", "tflite", "L2_NORMALIZATION", X, activation=1
        ),
        refusal("version is 22, but", "onnx", "RMSNormalization", C, C, version=22),
        refusal("correction is nan", "paddle", "var", X, correction=NAN),
    ],
)
def test_refusals(node: Node, message: str) -> None:
    for function in (axial.infer, axial.run, axial.min_opset):
        with pytest.raises(ValueError) as error:
            node.call(function)
        assert str(error.value).startswith(f"{node.dialect} {node.op}: ")
        assert message in str(error.value)
