"""Scans, reductions, transposes and shape ops on tuned CPU kernels.

The ops take NumPy arrays and DLPack tensors without a copy, and return NumPy
arrays. Bad values raise ValueError, and bad types TypeError.
"""

from axial import _core
from axial._dialects import infer, min_opset, ops, run, to_onnx
from axial._indexing import (
    concat,
    copy,
    depth_to_space,
    expand,
    gather,
    gather_elements,
    pad,
    slice,
    space_to_depth,
    split,
    tile,
)
from axial._layout import cast, flatten, reshape, squeeze, transpose, unsqueeze
from axial._model import infer_model
from axial._normalize import (
    group_norm,
    instance_norm,
    layer_norm,
    log_softmax,
    lp_normalize,
    rms_norm,
    softmax,
)
from axial._numpy_reductions import all, any, max, mean, min, prod, std, sum, var
from axial._reductions import argmax, argmin, reduce
from axial._scans import cummax, cummin, cumprod, cumsum, logcumsumexp
from axial._selection import sample, topk
from axial._tensor_type import TensorType

__version__ = _core.version

__all__ = [
    "TensorType",
    "all",
    "any",
    "argmax",
    "argmin",
    "cast",
    "concat",
    "copy",
    "cummax",
    "cummin",
    "cumprod",
    "cumsum",
    "depth_to_space",
    "expand",
    "flatten",
    "gather",
    "gather_elements",
    "group_norm",
    "infer",
    "infer_model",
    "instance_norm",
    "isa",
    "layer_norm",
    "log_softmax",
    "logcumsumexp",
    "lp_normalize",
    "max",
    "mean",
    "min",
    "min_opset",
    "ops",
    "pad",
    "prod",
    "reduce",
    "reshape",
    "rms_norm",
    "run",
    "sample",
    "slice",
    "softmax",
    "space_to_depth",
    "split",
    "squeeze",
    "std",
    "sum",
    "tile",
    "to_onnx",
    "topk",
    "transpose",
    "unsqueeze",
    "var",
]


def isa() -> str:
    """Returns the instruction set in use: "baseline", "avx2", "avx512" or "neon".

    The environment variable AXIAL_ISA caps it, if set before the first op.
    """
    return _core.isa()
