"""The reductions and arg-reductions."""

from typing import SupportsIndex

from numpy.typing import DTypeLike

from axial import _core
from axial._axes import as_axes
from axial._kept_plans import keeps_plans
from axial._typing import Array, Ints, ReduceKind, Tensor


@keeps_plans
def reduce(
    x: Tensor,
    kind: ReduceKind,
    axes: Ints | None = None,
    *,
    axis: Ints | None = None,
    keepdims: bool = False,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Reduces over a set of axes.

    Args:
      x: The input.
      kind: One of the names in the signature, such as "sum", "max" or "l2".
      axes: An axis or distinct axes. None is all of them, and () is none.
      axis: Another name for that.
      keepdims: Leaves each reduced axis in the shape, with extent 1.
      dtype: The result's dtype: the input's by default, or a wider one. "all"
        and "any" give bool.
      out: Receives the result and is returned. It must not overlap `x`.
      threads: The most threads to use. The result does not depend on it.
    """
    if axis is not None:
        axes = as_axes("Reduce", axes, axis)
    return _core.reduce(x, kind, axes, keepdims, dtype, out, threads)


@keeps_plans
def argmax(
    x: Tensor,
    axis: SupportsIndex | None = None,
    *,
    keepdims: bool = False,
    last: bool = False,
    dtype: DTypeLike = "int64",
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Returns the index of the maximum along an axis, or of a NaN if there is one.

    Args:
      x: The input.
      axis: The axis to search, which must not be empty. None searches the
        flattened input.
      keepdims: Leaves the axis in the shape, with extent 1.
      last: Gives a tie to the last index instead of the first.
      dtype: int64 or int32.
      out: Receives the result and is returned. It must not overlap `x`.
      threads: The most threads to use. The result does not depend on it.
    """
    return _core.argmax(x, axis, keepdims, last, dtype, out, threads)


@keeps_plans
def argmin(
    x: Tensor,
    axis: SupportsIndex | None = None,
    *,
    keepdims: bool = False,
    last: bool = False,
    dtype: DTypeLike = "int64",
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Returns the index of the minimum along an axis. The arguments are argmax's."""
    return _core.argmin(x, axis, keepdims, last, dtype, out, threads)
