"""The tflite dialect against LiteRT's builtin kernels."""

import flatbuffers
import numpy as np
import pytest
from ai_edge_litert import interpreter
from ai_edge_litert import schema_py_generated as schema
from differential import compare
from nodes import assert_agree, family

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


def run(node):
    x, *constants = node.inputs
    # A model declares its output's dtype and scale. LiteRT finds the shape.
    (y,) = node.call(axial.infer)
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
    runtime = interpreter.Interpreter(
        model_content=bytes(builder.Output()),
        experimental_op_resolver_type=interpreter.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
    )
    runtime.allocate_tensors()
    if node.x.size:
        runtime.set_tensor(0, node.x)
    runtime.invoke()
    (details,) = runtime.get_output_details()
    if 0 in details["shape"]:
        return [np.zeros(details["shape"], details["dtype"])]
    return [np.asarray(runtime.get_tensor(details["index"]))]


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


@pytest.mark.parametrize("op", [op for op in axial.ops("tflite") if op.isupper()])
def test_op(op):
    dtypes = {
        "cum": ["float32", "int32", "int64"],
        "reduce": ["float32", "int32", "int64"],
        "arg": ["float32", "int32", "int8", "uint8", "bool"],
    }.get(family(op), ["float32", "int32", "int64", "int16", "uint8", "bool"])
    compare("tflite", op, run, dtypes, differs, agree=agree)
