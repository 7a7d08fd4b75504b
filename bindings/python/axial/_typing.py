"""The types in the package's signatures."""

from collections.abc import Sequence
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray


class SupportsDLPack(Protocol):
    """A tensor of another library, such as PyTorch."""

    def __dlpack__(self) -> object: ...


Array: TypeAlias = NDArray[Any]
Tensor: TypeAlias = Array | np.generic | SupportsDLPack
Values: TypeAlias = ArrayLike | SupportsDLPack
Ints: TypeAlias = SupportsIndex | Sequence[SupportsIndex]
ReduceKind: TypeAlias = Literal[
    "sum",
    "mean",
    "prod",
    "max",
    "min",
    "l1",
    "l2",
    "sum_square",
    "log_sum",
    "log_sum_exp",
    "all",
    "any",
]
