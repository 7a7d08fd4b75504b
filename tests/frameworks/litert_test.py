"""The tflite dialect against LiteRT's builtin kernels."""

import flatbuffers
import numpy as np
import pytest
from ai_edge_litert import interpreter
from ai_edge_litert import schema_py_generated as schema
from differential import compare
from nodes import Node, assert_agree, family, is_indexing_op, is_line_op

import axial

OPTIONS = {
    "CUMSUM": "Cumsum",
    "ARG_MAX": "ArgMax",
    "ARG_MIN": "ArgMin",
    "TRANSPOSE": "Transpose",
    "EXPAND_DIMS": "ExpandDims",
    "SQUEEZE": "Squeeze",
    "RESHAPE": "Reshape",
    "CAST": "Cast",
}


def table(name, /, **fields):
    result = getattr(schema, f"{name}T")()
    for field, value in fields.items():
        first, *rest = field.split("_")
        field = first + "".join(word.title() for word in rest)
        assert hasattr(result, field), field
        setattr(result, field, value)
    return result


def tensor(x, shape, buffer=0):
    code = getattr(schema.TensorType, x.dtype.name.upper())
    result = table("Tensor", type=code, shape=list(shape), buffer=buffer, name="t")
    if getattr(x, "scale", None):
        result.quantization = table(
            "QuantizationParameters", scale=[x.scale], zero_point=[x.zero_point]
        )
    return result


def save(node, y):
    """Returns a model of one node. It declares y's dtype and scale, not its shape."""
    x, *constants = node.inputs
    options = OPTIONS.get(node.op, "Reducer") + "Options"
    attributes = {
        name: value
        for name, value in node.attributes.items()
        if name not in ("output_scale", "output_zero_point")
    }
    operator = table(
        "Operator",
        inputs=list(range(len(node.inputs))),
        outputs=[len(node.inputs)],
        builtin_options_type=getattr(schema.BuiltinOptions, options),
        builtin_options=table(options, **attributes),
    )
    tensors = [tensor(c, c.shape, i + 1) for i, c in enumerate(constants)]
    graph = table(
        "SubGraph",
        tensors=[tensor(x, x.shape), *tensors, tensor(y, [])],
        inputs=[0],
        outputs=operator.outputs,
        operators=[operator],
    )
    code = getattr(schema.BuiltinOperator, node.op)
    model = table(
        "Model",
        version=3,
        subgraphs=[graph],
        operator_codes=[
            table(
                "OperatorCode",
                builtin_code=code,
                deprecated_builtin_code=min(code, 127),
            )
        ],
        buffers=[
            table("Buffer"),
            *(table("Buffer", data=list(c.tobytes())) for c in constants),
        ],
    )
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())


def invoke(model, x):
    runtime = interpreter.Interpreter(
        model_content=model,
        experimental_op_resolver_type=interpreter.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
    )
    runtime.allocate_tensors()
    if x.size:
        runtime.set_tensor(0, x)
    runtime.invoke()
    (details,) = runtime.get_output_details()
    if 0 in details["shape"]:
        return [np.zeros(details["shape"], details["dtype"])]
    return [np.asarray(runtime.get_tensor(details["index"]))]


def load(content, x):
    """Returns a model's node for the input x, with the schema's own option names."""
    model = schema.ModelT.InitFromPackedBuf(content)
    (graph,) = model.subgraphs
    (operator,) = graph.operators

    def name_in(enum, code):
        return next(name for name, value in vars(enum).items() if value == code)

    def read(index, value=None):
        saved = graph.tensors[index]
        dtype = name_in(schema.TensorType, saved.type).lower()
        if value is None:
            value = model.buffers[saved.buffer].data.view(dtype).reshape(saved.shape)
        if saved.quantization is None:
            return value
        (scale,), (zero,) = saved.quantization.scale, saved.quantization.zeroPoint
        return axial.TensorType(
            dtype, value.shape, scale=scale, zero_point=zero, value=value
        )

    code = model.operatorCodes[operator.opcodeIndex].builtinCode
    inputs = [read(operator.inputs[0], x), *map(read, operator.inputs[1:])]
    options = vars(operator.builtinOptions)
    return Node("tflite", name_in(schema.BuiltinOperator, code), inputs, options)


def run(node):
    return invoke(save(node, *node.call(axial.infer)), node.x)


def agree(actual, want, node):
    if node.op in ("SUM", "MEAN") and isinstance(node.inputs[0], axial.TensorType):
        assert (actual.dtype, actual.shape) == (want.dtype, want.shape), node
        assert np.all(np.abs(actual.astype(int) - want) <= 1), node
    else:
        assert_agree(actual, want, node)


def differs(node):
    is_quantised = isinstance(node.inputs[0], axial.TensorType)
    if node.op in ("REDUCE_MAX", "REDUCE_MIN"):
        return node.x.size == 0 and node.x.dtype.kind == "f"
    if node.op in ("ARG_MAX", "ARG_MIN"):
        return is_quantised and node.x.dtype == np.int16  # It has no kernel.
    return node.op == "TRANSPOSE" and node.x.ndim == 0


@pytest.mark.parametrize(
    "op",
    [
        op
        for op in axial.ops("tflite")
        if op.isupper() and not is_indexing_op(op) and not is_line_op(op)
    ],
)
def test_op(op):
    dtypes = {
        "cum": ["float32", "int32", "int64"],
        "reduce": ["float32", "int32", "int64"],
        "arg": ["float32", "int32", "int8", "uint8", "bool"],
    }.get(family(op), ["float32", "int32", "int64", "int16", "uint8", "bool"])
    compare("tflite", op, run, dtypes, differs, agree=agree)


X = np.arange(24, dtype=np.float32).reshape(2, 3, 4) % 5
Z = (X + 1j * (X % 2 == 0)).astype(np.complex64)
Q = axial.TensorType("uint8", X.shape, scale=0.5, zero_point=3, value=np.uint8(X))


def saved(op, inputs, dtype="float32", **options):
    if op == "CAST":
        options["out_data_type"] = getattr(schema.TensorType, dtype.upper())
    return pytest.param(Node("tflite", op, inputs, options), dtype, id=f"{op} {dtype}")


@pytest.mark.parametrize(
    ("node", "dtype"),
    [
        saved("CUMSUM", [X, np.int32(1)], reverse=True),
        saved("SUM", [X, np.int32([0, 2])], keep_dims=True),
        saved("MEAN", [X, np.int32(1)]),
        saved("REDUCE_MAX", [X, np.int32([-1])], keep_dims=True),
        saved("REDUCE_ANY", [X > 3, np.int32([1])], "bool", keep_dims=True),
        saved("ARG_MIN", [X, np.int32([2])], "int32", output_type=2),
        saved("TRANSPOSE", [X, np.int32([2, 0, 1])]),
        saved("EXPAND_DIMS", [X, np.int32(-1)]),
        saved("SQUEEZE", [X[:1, :1]], squeeze_dims=[1]),
        saved("SQUEEZE", [X[:1, :1]]),
        saved("RESHAPE", [X], new_shape=[4, -1]),
        saved("RESHAPE", [X, np.int32([6, 4])], new_shape=[4, 6]),
        saved("RESHAPE", [X, np.int64([6, 4])], new_shape=[4, 6]),
        saved("RESHAPE", [X[:1, :1, 0]]),
        saved("RESHAPE", [X[:1, :1, 0], np.int64([1])]),
        *(saved("CAST", [Q], dtype) for dtype in ("float32", "int32", "bool")),
        *(saved("CAST", [Z], dtype) for dtype in ("float32", "int64", "bool")),
        *(saved("CAST", [x], "complex64") for x in (X, X > 1, np.int16(X), Z)),
    ],
)
def test_a_model_as_its_schema_reads_it(node, dtype):
    model = save(node, axial.TensorType(dtype, ()))
    (y,) = load(model, node.x).call(axial.run)
    assert_agree(y, invoke(model, node.x)[0])
