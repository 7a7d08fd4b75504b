"""ONNX Runtime, on a one-node model with its input and output bound in place."""

from typing import Any

import numpy as np
import onnxruntime
from onnx import helper, numpy_helper
from onnxruntime.capi import onnxruntime_pybind11_state as errors

from benchmarks.cases import Array, Case
from benchmarks.entrants import Call, UnsupportedError

VERSION = str(onnxruntime.__version__)

OPSET = 20


def _element_type(array: Array) -> int:
    return helper.np_dtype_to_tensor_dtype(array.dtype)


def _node(case: Case, y: Array) -> tuple[str, list[Array], dict[str, Any]]:
    """Returns the op's name, its constant inputs and its attributes."""
    if case.family == "cast":
        return "Cast", [], {"to": _element_type(y)}
    if case.family == "transpose":
        return "Transpose", [], {"perm": case.axes}
    if case.family == "arg":
        last = int("last" in case.flags)
        name = "Arg" + case.op[3:].title()
        return name, [], {"axis": case.axis, "keepdims": 0, "select_last_index": last}
    if case.to is None and case.family == "reduce":
        kind = {"all": "min", "any": "max"}.get(case.op, case.op)
        name = "Reduce" + kind.title().replace("_", "")
        return name, [np.array(case.axes)], {"keepdims": 0}
    if case.to is None and case.op == "cumsum":
        flags = {flag: int(flag in case.flags) for flag in ("exclusive", "reverse")}
        return "CumSum", [np.array(case.axis)], flags
    raise UnsupportedError


def _model(case: Case, x: Array, y: Array) -> bytes:
    name, values, attributes = _node(case, y)
    constants = [numpy_helper.from_array(value, "axes") for value in values]
    graph = helper.make_graph(
        [
            helper.make_node(
                name, ["x", *(c.name for c in constants)], ["y"], **attributes
            )
        ],
        str(case),
        [helper.make_tensor_value_info("x", _element_type(x), x.shape)],
        [helper.make_tensor_value_info("y", _element_type(y), y.shape)],
        constants,
    )
    opsets = [helper.make_opsetid("", OPSET)]
    return bytes(
        helper.make_model_gen_version(graph, opset_imports=opsets).SerializeToString()
    )


def prepare(case: Case, x: Array, y: Array, threads: int) -> Call:
    if "padded" in case.flags or x.dtype.kind == "c":
        raise UnsupportedError
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    try:
        session = onnxruntime.InferenceSession(_model(case, x, y), options)
    except (errors.NotImplemented, errors.InvalidGraph) as error:
        raise UnsupportedError from error
    binding = session.io_binding()
    binding.bind_input("x", "cpu", 0, _element_type(x), x.shape, x.ctypes.data)
    binding.bind_output("y", "cpu", 0, _element_type(y), y.shape, y.ctypes.data)
    return lambda: session.run_with_iobinding(binding)
