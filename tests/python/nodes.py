"""Seeded nodes of every op of every dialect, a few of them invalid."""

import os
import random
import re
from dataclasses import dataclass, field, replace

import numpy as np

import axial

SEED = int(os.environ.get("AXIAL_TEST_SEED", "1"))
ROUNDS = int(os.environ.get("AXIAL_TEST_ROUNDS", "1"))
DIALECTS = ["onnx", "tflite", "paddle", "mindspore"]

# Each framework's numbers for dtypes.
CAST_TYPES = ["bool", "int8", "uint8", "int32", "int64", "float16", "float32"]
CODES = {
    "onnx": dict(zip(CAST_TYPES, [9, 3, 2, 6, 7, 10, 1], strict=True)),
    "tflite": dict(zip(CAST_TYPES, [6, 9, 3, 2, 4, 1, 0], strict=True)),
    "paddle": dict(zip(CAST_TYPES, [0, 21, 20, 2, 3, 4, 5], strict=True)),
    "mindspore": dict(zip(CAST_TYPES, [30, 32, 37, 34, 35, 42, 43], strict=True)),
}
COMMON_TYPES = ["float32", "float32", "float64", "int32", "int64"]
RARE_TYPES = ["bool", "int8", "uint8", "int16", "uint32", "float16"]


@dataclass
class Node:
    dialect: str
    op: str
    inputs: list
    attributes: dict = field(default_factory=dict)
    version: object = None

    def call(self, function, **options):
        options |= {"version": self.version, **self.attributes}
        return function(self.dialect, self.op, self.inputs, **options)

    def error(self):
        """Why axial refuses the node, or None."""
        try:
            self.call(axial.infer)
        except ValueError as error:
            return str(error)
        return None

    @property
    def x(self):
        x = self.inputs[0]
        return x.value if isinstance(x, axial.TensorType) else x

    def hiding(self, shape, axes=False):
        """The node with its input known as `shape`, and the arrays so hidden.

        `axes` also hides the values of the other inputs.
        """
        x = self.inputs[0]
        if isinstance(x, axial.TensorType):
            x = replace(x, shape=shape, value=None)
        else:
            x = axial.TensorType(x.dtype, shape)
        inputs, hidden = [x], [self.x]

        def hide(value):
            if isinstance(value, list):
                return [hide(item) for item in value]
            if value is None or not axes:
                return value
            hidden.append(value)
            return axial.TensorType(value.dtype, value.shape)

        inputs += map(hide, self.inputs[1:])
        return replace(self, inputs=inputs), hidden


def is_indexing_op(op: str) -> bool:
    """Whether its nodes come from indexing_nodes.py, and not from here."""
    names = (
        "gather|index_|take_|concat|stack|pack|unbind|split|slice|broadcast|tile"
        "|pad|depth|pixel|expand(?!_?dims)|(?<!re)shape"
    )
    return bool(re.search(names, op.lower()))


def is_line_op(op: str) -> bool:
    """Whether its nodes come from line_cases.py, and not from here."""
    return bool(re.search(r"softmax|norm|top_?k|std|\bvar", op.lower()))


def family(op):
    for name in ("cum", "arg", "transpose", "unsqueeze", "squeeze", "reshape"):
        if name in op.lower():
            return name
    if op.lower().startswith("expand"):
        return "unsqueeze"
    return next((n for n in ("flatten", "cast") if n in op.lower()), "reduce")


class Maker(random.Random):
    """Has a method for each dialect, which returns the node of one op."""

    def flags(self, *names):
        return {name: self.randrange(2) for name in names if self.random() < 0.8}

    def array(self, op, dtypes):
        rank = self.choice([0, 1, 1, 2, 2, 3, 3, 4])
        shape = self.choices([0, 1, 2, 3, 5], [1, 10, 8, 6, 4], k=rank)
        dtype = self.choice(dtypes)
        if re.search("(^|_|reduce)(all|any)$", op.lower()):
            dtype = "bool"
        # Results are exact in any order, and ties are common.
        values = [0, 1, 1, 2, 3] if "log" in op.lower() else [-2, -1, 0, 1, 1, 2, 3]
        if "prod" in op.lower():
            values = [-1, 1, 1, 2 if np.prod(shape) < 30 else 1]
        if family(op) == "cast" or dtype.startswith("u"):
            values = [abs(value) for value in values]
        elements = self.choices(values, k=int(np.prod(shape)))
        return np.array(elements, np.int64).reshape(shape).astype(dtype)

    def axis(self, rank):
        if rank == 0 or self.random() < 0.04:
            return self.choice([-rank - 1, rank])
        return self.randrange(-rank, rank)

    def axes(self, rank):
        return [self.axis(rank) for _ in range(self.randrange(min(rank, 2) + 2))]

    def unit_axes(self, shape):
        ones = [i for i, n in enumerate(shape) if n == 1 or self.random() < 0.1]
        chosen = self.sample(ones, self.randrange(len(ones) + 1))
        return [axis - self.choice([0, len(shape)]) for axis in chosen]

    def new_axes(self, rank):
        count = self.randrange(4)
        chosen = self.sample(range(rank + count), count)
        return [axis - self.choice([0, 0, rank + count]) for axis in chosen]

    def perm(self, rank, negative=False):
        order = self.sample(range(rank), rank)
        return [axis - rank * (negative and self.randrange(2)) for axis in order]

    def target(self, shape):
        target = list(shape)
        if self.randrange(2):
            self.shuffle(target)
        if len(target) > 1 and self.randrange(2):
            target[-2:] = [target[-2] * target[-1]]
        if self.randrange(3) == 0:
            target.insert(self.randint(0, len(target)), 1)
        for special, chance in ((0, 0.25), (-1, 0.5)):
            if target and self.random() < chance:
                target[self.randrange(len(target))] = special
        return target

    def index(self, value):
        return np.array(value, self.choice(["int32", "int64"]))

    def onnx(self, op, x):
        node = Node("onnx", op, [x])
        opsets = [26, 27] if op == "CumProd" else [7, 11, 12, 13, 14, 18, 20, 21, 25]
        opset = node.version = self.choice(opsets[op == "CumSum" :])

        def give(name, values, as_input):
            if as_input:
                node.inputs.append(np.array(values, np.int64))
            elif values:
                node.attributes[name] = values

        match family(op):
            case "cum":
                node.inputs.append(self.index(self.axis(x.ndim)))
                node.attributes = self.flags("exclusive", "reverse")
            case "reduce":
                as_input = opset >= (13 if op == "ReduceSum" else 18)
                node.attributes = self.flags("keepdims")
                if as_input:
                    node.attributes |= self.flags("noop_with_empty_axes")
                if self.randrange(5):
                    give("axes", self.axes(x.ndim), as_input)
            case "arg":
                node.attributes = {"axis": self.axis(x.ndim), **self.flags("keepdims")}
                if opset >= 12:
                    node.attributes |= self.flags("select_last_index")
            case "transpose" if self.randrange(4):
                give("perm", self.perm(x.ndim), False)
            case "unsqueeze":
                give("axes", self.new_axes(x.ndim), opset >= 13)
            case "squeeze" if self.randrange(4):
                give("axes", self.unit_axes(x.shape), opset >= 13)
            case "reshape":
                give("shape", self.target(x.shape), True)
                node.attributes = self.flags("allowzero") if opset >= 14 else {}
            case "flatten":
                node.attributes = {"axis": self.randint(-x.ndim, x.ndim)}
            case "cast":
                node.attributes = {"to": CODES["onnx"][self.choice(CAST_TYPES)]}
        return node

    def quantisation(self, dtype):
        limits = np.iinfo(dtype)
        zero_point = 0 if dtype == "int16" else self.randint(limits.min, limits.max)
        return self.uniform(0.01, 0.1), zero_point

    def quantised(self, op, shape):
        dtype = self.choice(["int8", "uint8", "int16"])
        limits = np.iinfo(dtype)
        count = int(np.prod(shape))
        elements = [self.randint(limits.min, limits.max) for _ in range(count)]
        scale, zero_point = self.quantisation(dtype)
        value = np.array(elements, dtype).reshape(shape)
        x = axial.TensorType(
            dtype, shape, scale=scale, zero_point=zero_point, value=value
        )
        node = Node("tflite", op, [x])
        if op.upper() in ("SUM", "MEAN") and self.randrange(4):
            names = ("output_scale", "output_zero_point")
            node.attributes = dict(zip(names, self.quantisation(dtype), strict=True))
        return node

    def tflite(self, op, x):
        node = Node("tflite", op, [x])
        if not re.search("CUM|PROD|ALL|ANY|CAST", op.upper()) and self.randrange(2):
            node = self.quantised(op, x.shape)

        def give(values):
            node.inputs.append(np.array(values, np.int32))

        match family(op):
            case "cum":
                give(self.axis(x.ndim))
                node.attributes = self.flags("exclusive", "reverse")
            case "reduce":
                give(self.axes(x.ndim) if self.randrange(4) else self.axis(x.ndim))
                node.attributes |= self.flags("keep_dims")
            case "arg":
                node.inputs.append(self.index([self.axis(x.ndim)]))
                node.attributes = {"output_type": self.choice([2, 4])}
            case "transpose":
                give(self.perm(x.ndim, negative=True))
            case "unsqueeze":
                node.inputs.append(self.index(self.axis(x.ndim + 1)))
            case "squeeze":
                node.attributes = {"squeeze_dims": self.unit_axes(x.shape) * 2}
            case "reshape" if self.randrange(2):
                give(self.target(x.shape))
            case "reshape":
                node.attributes = {"new_shape": self.target(x.shape) or [0]}
            case "cast":
                code = CODES["tflite"][self.choice(CAST_TYPES)]
                node.attributes = {"out_data_type": code}
        return node

    def paddle(self, op, x):
        node = Node("paddle", op, [x])

        def give(name, value):
            form = self.randrange(4)
            if form == 0:
                node.inputs.append(self.index(value))
            elif form == 1 and isinstance(value, list) and value:
                node.inputs += [None, [self.index(item) for item in value]]
            else:
                node.attributes[name] = value

        match family(op):
            case "cum" if op in ("cummax", "cummin"):
                node.attributes = {
                    "axis": self.axis(x.ndim),
                    "dtype": self.choice([2, 3]),
                }
            case "cum":
                node.attributes = self.flags("exclusive", "reverse")
                if op != "cumprod" and self.randrange(4) == 0:
                    node.attributes["flatten"] = True
                else:
                    give("axis", self.axis(x.ndim))
                if op == "cumsum" and self.randrange(4) == 0:
                    node.attributes["dtype"] = self.choice(["int64", "float32"])
            case "reduce":
                node.attributes = self.flags("keepdim")
                give("axis", self.axes(x.ndim))
                if self.randrange(6) == 0:
                    node.attributes["reduce_all"] = True
                if op in ("sum", "reduce_sum") and self.randrange(4) == 0:
                    node.attributes["dtype"] = self.choice(["int32", "float64"])
            case "arg":
                node.attributes = self.flags("keepdims", "flatten")
                node.attributes["dtype"] = self.choice([2, 3])
                give("axis", self.axis(x.ndim))
            case "transpose":
                node.attributes = {"perm": self.perm(x.ndim, negative=True)}
            case "unsqueeze":
                give(
                    "axis",
                    [self.axis(x.ndim + i + 1) for i in range(self.randrange(4))],
                )
            case "squeeze":
                give("axis", self.axes(x.ndim))
            case "reshape":
                give("shape", self.target(x.shape))
            case "flatten" if op == "flatten2":
                node.attributes = {"axis": self.randint(0, x.ndim)}
            case "flatten":
                ends = sorted(
                    [self.axis(x.ndim), self.axis(x.ndim)],
                    key=lambda a: a % (x.ndim or 1),
                )
                node.attributes = {"start_axis": ends[0], "stop_axis": ends[1]}
            case "cast":
                node.attributes = {"dtype": CODES["paddle"][self.choice(CAST_TYPES)]}
        return node

    def mindspore(self, op, x):
        node = Node("mindspore", op, [x])
        match family(op):
            case "cum":
                node.inputs.append(self.index(self.axis(x.ndim)))
                node.attributes = self.flags("exclusive", "reverse")
            case "reduce":
                node.attributes = self.flags("keep_dims")
                axes = self.axes(x.ndim) if self.randrange(4) else self.axis(x.ndim)
                if op in ("Reduce", "ReduceFusion"):
                    node.attributes["mode"] = self.randrange(9)
                    if self.randrange(2):
                        axes = [self.axis(x.ndim)]
                        node.attributes["reduce_to_end"] = True
                        node.attributes["coeff"] = self.choice([0.0, 1.0, -2.5])
                node.inputs.append(self.index(axes))
            case "arg":
                node.attributes = self.flags("keep_dims", "out_max_value")
                node.attributes["axis"] = self.axis(x.ndim)
                if x.dtype != np.int64:
                    node.attributes["top_k"] = self.choice([1, 1, 2])
            case "transpose":
                node.inputs.append(
                    self.index(self.perm(x.ndim) if self.randrange(4) else [])
                )
            case "unsqueeze" if op == "ExpandDims":
                node.inputs.append(self.index(self.axis(x.ndim + 1)))
            case "unsqueeze":
                node.attributes = {"axis": self.new_axes(x.ndim)}
            case "squeeze":
                node.inputs.append(self.index(self.unit_axes(x.shape)))
            case "reshape":
                node.inputs.append(self.index(self.target(x.shape)))
            case "flatten":
                node.attributes = {"axis": self.randint(-x.ndim, x.ndim)}
            case "cast":
                node.attributes = {"dtype": CODES["mindspore"][self.choice(CAST_TYPES)]}
        return node


def nodes(dialect, op, count, dtypes=(*COMMON_TYPES, *COMMON_TYPES, *RARE_TYPES)):
    """Yields `count` valid nodes for each round, and the invalid ones between."""
    print("AXIAL_TEST_SEED", SEED)
    maker = Maker(f"{SEED} {dialect} {op}")
    left = count * ROUNDS
    for _ in range(left * 100):
        node = getattr(maker, dialect)(op, maker.array(op, dtypes))
        yield node
        left -= node.error() is None
        if left == 0:
            return
    raise AssertionError(f"Too few valid nodes, such as {node}: {node.error()}")


def every_op(*dialects):
    """Leaves out PIR's names, which read the same ops with other dtype numbers."""
    return [
        (dialect, op)
        for dialect in dialects or DIALECTS
        for op in axial.ops(dialect)
        if not op.startswith("pd_op.") and not is_indexing_op(op) and not is_line_op(op)
    ]


def assert_agree(actual, want, context=""):
    """Exact, but for a few roundings in a float result."""
    assert (actual.dtype, actual.shape) == (want.dtype, want.shape), context
    if want.dtype.kind in "biu":
        np.testing.assert_array_equal(actual, want, err_msg=str(context))
    else:
        bound = {2: 2e-3, 4: 2e-6, 8: 1e-14}[want.real.itemsize]
        actual, want = actual.astype(np.complex128), want.astype(np.complex128)
        np.testing.assert_allclose(actual, want, bound, bound, err_msg=str(context))
