"""Scans, reductions, transposes and shape ops on tuned CPU kernels.

The ops take NumPy arrays and DLPack tensors without a copy, release the GIL and
return NumPy arrays. Bad values raise ValueError, and bad types TypeError.
"""

from axial import _core
from axial._layout import cast, reshape, squeeze, transpose, unsqueeze
from axial._reductions import argmax, argmin, reduce
from axial._scans import cummax, cummin, cumprod, cumsum, logcumsumexp

__version__ = _core.version

__all__ = [
    "argmax",
    "argmin",
    "cast",
    "cummax",
    "cummin",
    "cumprod",
    "cumsum",
    "isa",
    "logcumsumexp",
    "reduce",
    "reshape",
    "squeeze",
    "transpose",
    "unsqueeze",
]


def isa() -> str:
    """Returns the instruction set in use: "baseline", "avx2", "avx512" or "neon".

    The environment variable AXIAL_ISA caps it, if set before the first op.
    """
    return _core.isa()
