"""Runs ONNX models in ONNX Runtime, or in onnx.reference where it cannot."""

import warnings

import numpy as np
import onnx.reference
import onnxruntime
from onnx.helper import tensor_dtype_to_np_dtype
from onnxruntime.capi import onnxruntime_pybind11_state as ort_errors

_OPTIONS = onnxruntime.SessionOptions()
_OPTIONS.intra_op_num_threads = 1
_OPTIONS.log_severity_level = 4
_OPTIONS.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL


class NoKernel(Exception):
    """ONNX Runtime lacks a kernel, or the whole opset."""


def _feeds(model, arrays):
    return {info.name: x for info, x in zip(model.graph.input, arrays, strict=True)}


def run_in_runtime(model, arrays):
    try:
        session = onnxruntime.InferenceSession(model.SerializeToString(), _OPTIONS)
    except ort_errors.NotImplemented as error:
        raise NoKernel from error
    except ort_errors.Fail as error:
        if "Unsupported model IR" in str(error) or "official released" in str(error):
            raise NoKernel from error
        raise
    return session.run(None, _feeds(model, arrays))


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
