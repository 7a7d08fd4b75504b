"""Seeded nodes of Softmax, the norms, variance and TopK, with results from NumPy."""

import math
import random
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import ml_dtypes
import numpy as np
from line_formulas import (
    by_groups,
    divide,
    quantise,
    softmax,
    standardise,
    top,
)
from nodes import ROUNDS, SEED, Node, is_line_op
from numpy.typing import NDArray

import axial

Array = NDArray[Any]
FLOATS = ("float32", "float32", "float64", "float16", "bfloat16")
INTEGERS = tuple(f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64))


@dataclass
class Case:
    node: Node
    wants: list[Array]


def line_ops(*dialects: str) -> list[tuple[str, str]]:
    return [(d, op) for d in dialects for op in axial.ops(d) if is_line_op(op)]


def numpy_dtype(name: str) -> np.dtype[Any]:
    return np.dtype(getattr(ml_dtypes, name, name))


def assert_close(actual: Array, want: Array, context: object = "") -> None:
    """Allows each side the norms' 64 roundings, and one to a 16-bit output."""
    assert (actual.dtype, actual.shape) == (want.dtype, want.shape), context
    if want.dtype.kind in "biu":
        np.testing.assert_array_equal(actual, want, err_msg=str(context))
        return
    bound = 128 * 2.0 ** (-53 if want.itemsize == 8 else -24)
    last = float(ml_dtypes.finfo(want.dtype).eps) if want.itemsize == 2 else 0
    np.testing.assert_allclose(
        actual.astype(float),
        want.astype(float),
        bound + last,
        bound,
        True,
        str(context),
    )


def tail(x: Array, axis: int) -> tuple[int, ...]:
    return tuple(range(axis % x.ndim, x.ndim))


class Maker(random.Random):
    """Has a method for each dialect and family, which returns a case of one op."""

    def __init__(self, dialect: str, op: str, dtypes: Sequence[str]) -> None:
        super().__init__(f"{SEED} {dialect} {op}")
        self.dialect, self.op, self.dtypes = dialect, op, dtypes

    def case(
        self,
        inputs: list[Any],
        wants: Sequence[Array],
        dtypes: Sequence[Any] = (),
        version: object = None,
        **attributes: object,
    ) -> Case:
        """An output has the input's dtype, unless `dtypes` has another."""
        dtypes = [*dtypes, *[inputs[0].dtype] * (len(wants) - len(dtypes))]
        given = {k: value for k, value in attributes.items() if value is not None}
        return Case(
            Node(self.dialect, self.op, inputs, given, version),
            [np.asarray(y).astype(t) for y, t in zip(wants, dtypes, strict=True)],
        )

    def array(self, shape: Sequence[int], dtype: Any) -> Array:
        values = self.choices(range(-4, 5), k=math.prod(shape))
        return np.array(values, np.int64).reshape(shape).astype(dtype)

    def input(self, *ranks: int, dtypes: Sequence[str] = ()) -> Array:
        """Only the first axis of several may be empty, so a line seldom is."""
        shape = self.choices([1, 2, 3, 4, 6], k=self.choice(ranks or (1, 2, 3, 4)))
        if len(shape) > 1 and self.randrange(10) == 0:
            shape[0] = 0
        valid = [t for t in dtypes or FLOATS if t in self.dtypes]
        return self.array(shape, numpy_dtype(self.choice(valid)))

    def axis(self, x: Array, least: int = 0) -> int:
        axis = self.randrange(max(least, x.size == 0), max(x.ndim, 1))
        return axis - self.choice([0, max(x.ndim, 1)])

    def maybe(self, value: Any) -> Any:
        return value if self.randrange(3) else None

    def epsilon(self, default: float) -> tuple[float | None, float]:
        """The attribute, and the value that it stands for."""
        # Paddle's layer_norm refuses one above 0.001.
        large = [] if self.op == "layer_norm" else [0.25, 3.5]
        given = self.maybe(self.choice([2.0**-10, *large]))
        return given, given or float(np.float32(default))

    def opset(self, x: Array, *opsets: int, bfloat16: int) -> int:
        least = bfloat16 if x.dtype.name == "bfloat16" else 0
        return self.choice([opset for opset in opsets if opset >= least])

    def groups(self, channels: int) -> int:
        return self.choice([g for g in range(1, channels + 1) if channels % g == 0])

    def broadcasting(self, shape: Sequence[int], dtype: Any) -> Array:
        shape = shape[self.choice([0, 0, 0, 1]) :]
        return self.array([self.choice([n, n, n, 1]) for n in shape], dtype)

    def quantised(self, x: Array, *dtypes: str) -> tuple[axial.TensorType, Array]:
        """A tensor of x's shape, and the numbers that it stands for."""
        dtype = self.choice(dtypes)
        limits = np.iinfo(dtype)
        values = [self.randint(limits.min, limits.max) for _ in range(x.size)]
        q = np.array(values, dtype).reshape(x.shape)
        scale = float(np.float32(self.uniform(1, 12) / 2**limits.bits))
        zero = 0 if dtype == "int16" else self.randint(limits.min, limits.max)
        tensor = axial.TensorType(dtype, q.shape, scale=scale, zero_point=zero, value=q)
        return tensor, (q.astype(float) - zero) * scale

    @property
    def log(self) -> bool:
        return "log" in self.op.lower()

    def onnx_softmax(self) -> Case:
        x = self.input(2, 3, 4)
        opset = self.opset(x, 7, 11, 12, 13, 21, bfloat16=13)
        given = self.maybe(self.axis(x))
        axis = (1 if opset < 13 else -1) if given is None else given
        y = softmax(x, tail(x, axis) if opset < 13 else (axis,), self.log)
        return self.case([x], [y], version=opset, axis=given)

    def tflite_softmax(self) -> Case:
        x = self.input()
        beta = None if self.log else self.choice([1.0, 0.5, 1.75])
        if self.randrange(2):
            y = softmax(x.astype(float) * (beta or 1), (-1,), self.log)
            return self.case([x], [y], beta=beta)
        q, x = self.quantised(x, "int8", "uint8", *["int16"] * (not self.log))
        y, dtype = softmax(x * (beta or 1), (-1,), self.log), q.dtype.name
        if self.log:
            return self.case([q], [quantise(y, dtype, 1 / 16, np.iinfo(dtype).max)])
        if dtype != "int16" and self.randrange(3) == 0:
            y = quantise(y, "int16", 2**-16, -32768)
            return self.case([q], [y], ["int16"], beta=beta, output_type=7)
        steps = {"int8": (2**-8, -128), "uint8": (2**-8, 0), "int16": (2**-15, 0)}
        return self.case([q], [quantise(y, dtype, *steps[dtype])], beta=beta)

    def paddle_softmax(self) -> Case:
        x = self.input(0, 1, 2, 3, 4)
        axis = self.axis(x)
        y = softmax(x, (axis,) if x.ndim else (), self.log)
        return self.case([x], [y], axis=axis)

    def mindspore_softmax(self) -> Case:
        x = self.input()
        axis = self.axis(x)
        y = softmax(x, (axis,), self.log)
        return self.case([x], [y], axis=axis if self.log else (axis,))

    def onnx_topk(self) -> Case:
        x = self.input(dtypes=FLOATS + INTEGERS)
        older = [7, 9, 10] if x.dtype.kind == "f" else []
        opset = self.opset(x, *older, 11, 23, 24, bfloat16=24)
        axis = self.axis(x)
        k = self.randint(opset < 11, x.shape[axis])
        largest = self.maybe(self.randrange(2)) if opset >= 11 else None
        return self.case(
            [x] if opset < 10 else [x, np.array([k], np.int64)],
            top(x, k, axis, largest != 0),
            [x.dtype, "int64"],
            opset,
            axis=axis,
            largest=largest,
            k=k if opset < 10 else None,
        )

    def tflite_topk(self) -> Case:
        x = self.input(dtypes=("bool", *FLOATS, *INTEGERS))
        q = self.quantised(x, "int8", "uint8")[0] if self.randrange(4) == 0 else None
        x = x if q is None else np.asarray(q.value)
        k = np.array(self.randint(1, x.shape[-1]), self.choice(["int32", "int16"]))
        code = self.maybe(self.choice([2, 7]))
        return self.case(
            [q or x, k],
            top(x, int(k), -1, True),
            [x.dtype, "int16" if code == 7 else "int32"],
            output_type=code,
        )

    def paddle_topk(self) -> Case:
        is_first = self.op == "top_k"
        x = self.input(*range(is_first, 5), dtypes=FLOATS + INTEGERS)
        axis, largest = (-1, True) if is_first else (self.axis(x), self.random() < 0.5)
        line = np.atleast_1d(x)
        k = self.randint(1, line.shape[axis])
        wants = [y if x.ndim else y[0] for y in top(line, k, axis, largest)]
        case = self.case([x], wants, [x.dtype, "int64"], k=k)
        if not is_first:
            case.node.attributes |= {"axis": axis, "largest": largest}
        if x.ndim and self.randrange(2):
            case.node.inputs.append(np.array([k], np.int32))
            case.node.attributes["k"] = 1
        return case

    def mindspore_topk(self) -> Case:
        x = self.input(dtypes=FLOATS + INTEGERS)
        axis, largest = -1, True
        attributes: dict[str, Any] = {"sorted": True}
        if self.op != "TopK":
            axis, largest = self.axis(x), self.random() < 0.5
            attributes["dim" if self.op == "TopkExt" else "axis"] = axis
            attributes["largest"] = largest
        k = self.randint(1, x.shape[axis])
        dtypes = [x.dtype, "int64" if self.op == "TopkExt" else "int32"]
        inputs = [x, np.array(k, np.int64)]
        return self.case(inputs, top(x, k, axis, largest), dtypes, **attributes)

    def variance(self, correction: float, root: bool) -> tuple[Array, Any, bool, Any]:
        """An input, its axes and keepdims, and its variance and mean."""
        x = self.input(0, 1, 2, 3, 4)
        axes = self.sample(range(x.ndim), self.randint(0, x.ndim))
        axes = [axis - self.choice([0, x.ndim]) for axis in axes]
        over, keep = tuple(axes) or None, self.random() < 0.5
        wide = x.astype(float)
        count = math.prod(x.shape[a] for a in axes) if axes else x.size
        y = wide.var(over, keepdims=keep) * count / max(count - correction, 0)
        return (
            x,
            axes,
            keep,
            [np.sqrt(y) if root else y, wide.mean(over, keepdims=keep)],
        )

    def paddle_variance(self) -> Case:
        is_plain = self.op.endswith("variance")
        correction = None if is_plain else self.choice([0.0, 0.5, 1.0])
        x, axes, keep, wants = self.variance(correction or 0, "std" in self.op)
        return self.case([x], wants[:1], axis=axes, keepdim=keep, correction=correction)

    def mindspore_variance(self) -> Case:
        correction = self.randrange(2)
        x, axes, keep, wants = self.variance(correction, "Std" in self.op)
        if self.op == "ReduceStd":
            unbiased = correction == 1
            return self.case([x], wants, axis=axes, unbiased=unbiased, keep_dims=keep)
        wants = wants if self.op.endswith("Mean") else wants[:1]
        inputs = [x, np.array(axes, np.int64)]
        return self.case(inputs, wants, correction=correction, keepdim=keep)

    def affine(
        self, y: Array, scale: Array | None, bias: Array | None, shape: Any = None
    ) -> Array:
        """`shape` is the one in which the parameters broadcast, if not their own."""
        if scale is not None:
            y = y * scale.astype(float).reshape(shape or scale.shape)
        return (
            y if bias is None else y + bias.astype(float).reshape(shape or bias.shape)
        )

    def channels(
        self, x: Array, axis: int, groups: int, epsilon: float, optional: bool = False
    ) -> tuple[list[Any], list[Array]]:
        """The scale and bias of a group norm, and its result and statistics."""
        pair = [self.array([x.shape[axis]], x.dtype) for _ in range(2)]
        scale, bias = map(self.maybe, pair) if optional else pair
        y, *statistics = by_groups(x, axis, groups, epsilon)
        shape = [-1] + [1] * (x.ndim - 1 - axis % x.ndim)
        return [scale, bias], [self.affine(y, scale, bias, shape), *statistics]

    def onnx_norm(self) -> Case:
        given, epsilon = self.epsilon(1e-5)
        if self.op == "LpNormalization":
            x, p = self.input(), self.choice([1, 2])
            axis, wide = self.axis(x), x.astype(float)
            y = divide(wide, np.linalg.norm(wide, p, axis, keepdims=True))
            opset = self.opset(x, 7, 21, 22, bfloat16=22)
            return self.case([x], [y], version=opset, axis=axis, p=p)
        if self.op == "InstanceNormalization":
            x = self.input(3, 4, 5)
            pair, (y, *_) = self.channels(x, 1, x.shape[1], epsilon)
            opset = self.opset(x, 7, 21, 22, bfloat16=22)
            return self.case([x, *pair], [y], version=opset, epsilon=given)
        if self.op == "GroupNormalization":
            x, opset = self.input(2, 3, 4), self.choice([18, 20, 21])
            groups = self.groups(x.shape[1])
            pair, (y, *_) = self.channels(x, 1, groups, epsilon)
            if opset < 21:
                pair = [p[:groups] for p in pair]
                scale, bias = (p.repeat(x.shape[1] // groups) for p in pair)
                y = by_groups(x, 1, groups, epsilon)[0]
                y = self.affine(y, scale, bias, [-1] + [1] * (x.ndim - 2))
            inputs = [x, *pair]
            return self.case(inputs, [y], (), opset, num_groups=groups, epsilon=given)
        x, is_layer = self.input(), self.op == "LayerNormalization"
        axis = self.axis(x)
        y, mean, _, inverse = standardise(x, tail(x, axis), epsilon, is_layer)
        scale = self.broadcasting(x.shape[axis:], x.dtype)
        if not is_layer:
            if x.itemsize == 2 and self.randrange(2):
                scale = scale.astype(np.float32)
            y = self.affine(y, scale, None)
            return self.case(
                [x, scale], [y], [scale.dtype], 23, axis=axis, epsilon=given
            )
        bias = self.maybe(self.broadcasting(x.shape[axis:], x.dtype))
        return self.case(
            [x, scale, bias],
            [self.affine(y, scale, bias), mean, inverse],
            [x.dtype, "float32", "float32"],
            self.choice([13, 17, 21]),
            axis=axis,
            epsilon=given,
        )

    def tflite_norm(self) -> Case:
        if self.op.startswith("L2"):
            x = self.input()
            if self.randrange(2):
                wide = x.astype(float)
                norms = np.linalg.norm(wide, axis=-1, keepdims=True)
                return self.case([x], [wide / np.maximum(norms, 1e-6)])
            q, x = self.quantised(x, "int8", "uint8")
            y = divide(x, np.linalg.norm(x, axis=-1, keepdims=True))
            zero_point = 128 if q.dtype == np.uint8 else 0
            return self.case([q], [quantise(y, q.dtype.name, 1 / 128, zero_point)])
        if self.op.upper().startswith("RMS"):
            x, (given, epsilon) = self.input(3, 4), self.epsilon(1e-6)
            scale = self.array([self.choice([1, x.shape[-1]])], x.dtype)
            bias = self.maybe(self.array(x.shape[-1:], x.dtype))
            y = self.affine(standardise(x, (-1,), epsilon, False)[0], scale, bias)
            return self.case([x, scale, bias], [y], epsilon=given)
        x, (given, epsilon) = self.input(3, 4), self.epsilon(1e-5)
        axis = 1 if x.ndim == 3 else 3
        pair = [self.array([self.choice([1, x.shape[axis]])], x.dtype) for _ in "sb"]
        y = by_groups(x, axis, x.shape[axis], epsilon)[0]
        y = self.affine(y, pair[0], pair[1], [-1] + [1] * (x.ndim - 1 - axis))
        code = self.randrange(4) if x.dtype == np.float32 else 0
        y = y.clip(*[(-np.inf, np.inf), (0, np.inf), (-1, 1), (0, 6)][code])
        return self.case([x, *pair], [y], epsilon=given, fusedActivationFunction=code)

    def paddle_norm(self) -> Case:
        op, x = self.op.removeprefix("pd_op."), self.input(2, 3, 4)
        given, epsilon = self.epsilon(1e-10 if op == "norm" else 1e-5)
        dtypes = [x.dtype, *["float64" if x.itemsize == 8 else "float32"] * 2]
        if op == "norm":
            axis, wide = self.axis(x), x.astype(float)
            norms = np.sqrt(np.square(wide).sum(axis, keepdims=True) + epsilon)
            return self.case([x], [wide / norms, norms], axis=axis, epsilon=given)
        if op == "instance_norm":
            pair, (y, mean, _, inverse) = self.channels(x, 1, x.shape[1], epsilon, True)
            wants = [y, mean.ravel(), inverse.ravel()]
            return self.case([x, *pair], wants, dtypes, epsilon=given)
        if op == "group_norm":
            layout, axis = self.choice([("NCHW", 1), ("NHWC", -1)])
            groups = self.groups(x.shape[axis])
            pair, wants = self.channels(x, axis, groups, epsilon, True)
            case = self.case(
                [x, *pair], wants[:3], dtypes, groups=groups, epsilon=given
            )
            case.node.attributes["data_layout"] = layout
            return case
        first = self.randrange(1, x.ndim)
        line, axes = x.shape[first:], tail(x, first)
        if op == "rms_norm" and self.randrange(2):
            y, _, _, inverse = standardise(x, axes, epsilon, False)
            scale = self.maybe(self.array(line, x.dtype))
            wants = [self.affine(y, scale, None), inverse.squeeze(axes)]
            inputs = [x, scale]
            return self.case(
                inputs, wants, dtypes[:2], normalized_shape=line, epsilon=given
            )
        scale = self.array([math.prod(line)], x.dtype)
        bias = self.maybe(self.array(scale.shape, x.dtype))
        attributes: dict[str, Any] = {"begin_norm_axis": first, "epsilon": given}
        if op == "layer_norm":
            y, mean, variance, _ = standardise(x, axes, epsilon)
            weight = self.maybe(scale)
            wants = [mean.squeeze(axes), variance.squeeze(axes)]
            wants.insert(0, self.affine(y, weight, bias, line))
            return self.case([x, weight, bias], wants, dtypes, **attributes)
        residual = self.maybe(self.array(x.shape, x.dtype))
        shift = None if residual is None else self.maybe(self.array(line[-1:], x.dtype))
        total = sum(t.astype(float) for t in (x, residual, shift) if t is not None)
        y, _, _, inverse = standardise(np.asarray(total), axes, epsilon, False)
        return self.case(
            [x, shift, residual, scale, bias],
            [
                self.affine(y, scale, bias, line),
                np.asarray(total),
                inverse.squeeze(axes),
            ],
            [x.dtype, x.dtype, "float32"],
            **attributes,
        )

    def mindspore_l2(self) -> Case:
        x, is_lite = self.input(), self.op != "L2Normalize"
        axes = [] if is_lite and x.size and self.randrange(3) == 0 else [self.axis(x)]
        epsilon, wide = self.choice([2.0**-10, 20.0]), x.astype(float)
        sums = np.square(wide).sum(tuple(axes) or None, keepdims=True)
        y = wide / np.sqrt(np.maximum(sums, epsilon))
        code = self.choice([0, 1, 3]) if is_lite and x.dtype == np.float32 else None
        y = y.clip(0, None) if code else y
        return self.case([x], [y], axis=axes, epsilon=epsilon, activation_type=code)

    def mindspore_norm(self) -> Case:
        op = self.op
        if op.startswith("L2"):
            return self.mindspore_l2()
        x = self.input(3, 4) if op == "InstanceNorm" else self.input(2, 3, 4)
        default = 1e-7 if op == "LayerNorm" else 1e-6 if "Rms" in op else 1e-5
        given, epsilon = self.epsilon(default)
        if op.startswith(("Instance", "Group")):
            groups = x.shape[1] if op == "InstanceNorm" else self.groups(x.shape[1])
            pair, (y, mean, _, inverse) = self.channels(x, 1, groups, epsilon)
            if op == "GroupNorm":
                inputs = [x, np.array(groups, np.int64), *pair]
                return self.case(inputs, [y, mean, inverse], eps=given)
            count = groups if op == "GroupNormFusion" else None
            return self.case([x, *pair], [y], epsilon=given, num_groups=count)
        first = self.axis(x)
        if op == "LayerNorm" and first < -1:  # MindSpore refuses those.
            first += x.ndim
        axes, dtypes = tail(x, first), [x.dtype, "float32", "float32"]
        scale, bias = (self.array(x.shape[first:], x.dtype) for _ in range(2))
        if "Rms" in op:
            inputs = [x, self.array(x.shape, x.dtype)] if op == "AddRmsNorm" else [x]
            total = np.sum(inputs, 0, float)
            y, _, _, inverse = standardise(total, axes, epsilon, False)
            wants = [self.affine(y, scale, None), inverse, total][: len(inputs) + 1]
            return self.case([*inputs, scale], wants, dtypes[:2], epsilon=given)
        y, mean, variance, inverse = standardise(x, axes, epsilon)
        if op == "LayerNormExt":
            inputs = [x, np.array(scale.shape, np.int64), scale, bias]
            wants = [self.affine(y, scale, bias), mean, inverse]
            return self.case(inputs, wants, dtypes, eps=given)
        start = self.axis(x) % x.ndim
        scale, bias = (self.array(x.shape[start:], x.dtype) for _ in range(2))
        if op == "LayerNormFusion":
            mean, variance, dtypes = mean.squeeze(axes), variance.squeeze(axes), []
        return self.case(
            [x, scale, bias],
            [self.affine(y, scale, bias), mean, variance],
            dtypes,
            begin_norm_axis=first,
            begin_params_axis=start,
            epsilon=given,
        )


def cases(
    dialect: str, op: str, count: int, dtypes: Sequence[str] = ()
) -> Iterator[Case]:
    """Yields `count` cases for each round. Quantised ones ignore `dtypes`."""
    print("AXIAL_TEST_SEED", SEED)
    maker = Maker(dialect, op, dtypes or ("bool", *FLOATS, *INTEGERS))
    name = op.lower().replace("_", "")
    family = next((f for f in ("softmax", "norm", "topk") if f in name), "variance")
    make: Callable[[], Case] = getattr(maker, f"{dialect}_{family}")
    for _ in range(count * ROUNDS):
        with np.errstate(all="ignore"), warnings.catch_warnings():
            warnings.simplefilter("ignore", RuntimeWarning)  # Of empty lines.
            case = make()
        yield case
