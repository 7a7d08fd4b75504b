"""LiteRT, on a one-operator model. It computes in buffers of its own."""

from importlib import metadata
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter

from benchmarks.cases import Array, Case
from benchmarks.entrants import Call, UnsupportedError

VERSION = metadata.version("ai-edge-litert")

# Each op's builtin operator, and the name of its options table.
OPERATORS = {
    "cumsum": ("CUMSUM", "CumsumOptions"),
    "sum": ("SUM", "ReducerOptions"),
    "mean": ("MEAN", "ReducerOptions"),
    "prod": ("REDUCE_PROD", "ReducerOptions"),
    "max": ("REDUCE_MAX", "ReducerOptions"),
    "min": ("REDUCE_MIN", "ReducerOptions"),
    "all": ("REDUCE_ALL", "ReducerOptions"),
    "any": ("REDUCE_ANY", "ReducerOptions"),
    "argmax": ("ARG_MAX", "ArgMaxOptions"),
    "argmin": ("ARG_MIN", "ArgMinOptions"),
    "transpose": ("TRANSPOSE", "TransposeOptions"),
    "cast": ("CAST", "CastOptions"),
}


def _table(name: str, /, **fields: object) -> Any:
    """A table of the schema. It ignores the fields that it does not have."""
    table = getattr(schema, name + "T")()
    vars(table).update(fields)
    return table


def _tensor(array: Array, buffer: int = 0) -> Any:
    dtype = getattr(schema.TensorType, array.dtype.name.upper())
    return _table(
        "Tensor", name="tensor", shape=list(array.shape), type=dtype, buffer=buffer
    )


def _model(case: Case, x: Array, y: Array) -> bytes:
    builtin, options = OPERATORS[case.op]
    axes = np.array(
        case.axis if case.family in ("scan", "arg") else case.axes, np.int32
    )
    operator = _table(
        "Operator",
        inputs=[0, 2] if case.axes else [0],
        outputs=[1],
        builtinOptionsType=getattr(schema.BuiltinOptions, options),
        builtinOptions=_table(
            options,
            outputType=schema.TensorType.INT64,
            exclusive="exclusive" in case.flags,
            reverse="reverse" in case.flags,
        ),
    )
    tensors = [_tensor(x), _tensor(y), _tensor(axes, buffer=1)]
    code = getattr(schema.BuiltinOperator, builtin)
    model = _table(
        "Model",
        version=3,
        operatorCodes=[
            _table(
                "OperatorCode", builtinCode=code, deprecatedBuiltinCode=min(code, 127)
            )
        ],
        subgraphs=[
            _table(
                "SubGraph",
                tensors=tensors,
                inputs=[0],
                outputs=[1],
                operators=[operator],
            )
        ],
        buffers=[_table("Buffer"), _table("Buffer", data=list(axes.tobytes()))],
    )
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())


def prepare(case: Case, x: Array, y: Array, threads: int) -> Call:
    widens = case.to is not None and case.family != "cast"
    if (
        case.op not in OPERATORS
        or widens
        or {"conjugate", "last", "padded"} & set(case.flags)
    ):
        raise UnsupportedError
    try:
        interpreter = Interpreter(model_content=_model(case, x, y), num_threads=threads)
        interpreter.allocate_tensors()
        interpreter.set_tensor(0, x)
        interpreter.invoke()
        y[...] = interpreter.get_tensor(1)
    except (RuntimeError, ValueError) as error:  # How it refuses a dtype or a rank.
        raise UnsupportedError from error
    call: Call = interpreter.invoke
    return call
