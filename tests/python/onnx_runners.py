"""Runs ONNX models in ONNX Runtime, or in onnx.reference where it cannot."""

import ctypes
import re
import warnings

import numpy as np
import onnx.reference
import onnxruntime
from onnx import numpy_helper
from onnx.helper import tensor_dtype_to_np_dtype
from onnxruntime.capi import onnxruntime_pybind11_state as ort_errors


class NoKernel(Exception):
    """ONNX Runtime lacks a kernel, a dtype or the whole opset."""


def _feeds(model, arrays):
    return {info.name: x for info, x in zip(model.graph.input, arrays, strict=True)}


def _load(model, optimise):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    if not optimise:
        levels = onnxruntime.GraphOptimizationLevel
        options.graph_optimization_level = levels.ORT_DISABLE_ALL
    try:
        return onnxruntime.InferenceSession(model.SerializeToString(), options)
    except ort_errors.NotImplemented as error:
        raise NoKernel from error
    except ort_errors.Fail as error:
        lacks = "Unsupported model IR|official released|not currently registered"
        if re.search(lacks, str(error)):
            raise NoKernel from error
        raise


# Tensors cross as ONNX's bytes, since the runtime takes no array of ml_dtypes.
def _to_runtime(array):
    proto = numpy_helper.from_array(np.asarray(array))
    value = onnxruntime.OrtValue.ortvalue_from_shape_and_type(
        list(proto.dims), proto.data_type
    )
    if proto.raw_data:
        ctypes.memmove(value.data_ptr(), proto.raw_data, len(proto.raw_data))
    return value


def _from_runtime(value):
    size = value.tensor_size_in_bytes()
    data = ctypes.string_at(value.data_ptr(), size) if size else b""
    return numpy_helper.to_array(
        onnx.TensorProto(
            dims=value.shape(), data_type=value.element_type(), raw_data=data
        )
    )


def run_in_runtime(model, arrays, optimise=False):
    session = _load(model, optimise)
    feeds = _feeds(model, [_to_runtime(array) for array in arrays])
    return [_from_runtime(y) for y in session.run_with_ort_values(None, feeds)]


def run_in_reference(model, arrays):
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        outputs = onnx.reference.ReferenceEvaluator(model).run(
            None, _feeds(model, arrays)
        )
    # It lets NumPy widen some integer results.
    return [
        np.asarray(y).astype(tensor_dtype_to_np_dtype(info.type.tensor_type.elem_type))
        for y, info in zip(outputs, model.graph.output, strict=True)
    ]
