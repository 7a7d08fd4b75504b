"""The ops that choose among the elements of a line."""

from typing import SupportsIndex

from numpy.typing import DTypeLike

from axial import _core
from axial._typing import Array, Tensor


def topk(
    x: Tensor,
    k: SupportsIndex,
    axis: SupportsIndex = -1,
    *,
    largest: bool = True,
    dtype: DTypeLike = "int64",
    out: tuple[Tensor, Tensor] | None = None,
    threads: int = 1,
) -> tuple[Array, Array]:
    """Returns the first k values of a stable sort along an axis, and their indices.

    Ties go to the lower index, every NaN is above infinity, and -0.0 ties with 0.0.

    Args:
      x: The input, of any real dtype.
      k: From 0 to the extent of the axis.
      axis: The axis to sort along.
      largest: Gives the largest in falling order, or else the smallest in rising.
      dtype: The indices' dtype: int64 or int32.
      out: Receives the values and the indices. Neither may overlap `x`.
      threads: The most threads to use. The result does not depend on it.
    """
    return _core.topk(x, k, axis, largest, dtype, out, threads)
