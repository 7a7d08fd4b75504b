"""Passes arrays to PyTorch, and results back."""

from typing import Any

import numpy as np
import torch

from benchmarks.cases import Array
from benchmarks.entrants import Call


def share(array: Array) -> Any:
    if array.dtype.name == "bfloat16":
        return torch.from_numpy(array.view(np.int16)).view(torch.bfloat16)
    return torch.from_numpy(array)


def allocating(y: Any, call: Call) -> Call:
    """For an op without `out`: stores one result in `y`, outside the timing."""
    y.copy_(call())
    return call
