"""The ops that change how elements are arranged or stored."""

from typing import Literal, SupportsIndex

from numpy.typing import DTypeLike

from axial import _core
from axial._axes import as_axes
from axial._kept_plans import keeps_plans
from axial._typing import Array, Ints, Tensor


@keeps_plans
def transpose(
    x: Tensor,
    perm: Ints | None = None,
    *,
    conjugate: bool = False,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Returns a dense copy whose axis i is the input's axis perm[i].

    Args:
      x: The input, of any plain dtype of 1 to 16 bytes.
      perm: Every axis once. None reverses them.
      conjugate: Also conjugates complex values.
      out: Receives the result and is returned. It must not overlap `x`.
      threads: The most threads to use.
    """
    return _core.transpose(x, perm, conjugate, out, threads)


def unsqueeze(
    x: Tensor, axes: Ints | None = None, *, axis: Ints | None = None
) -> Array:
    """Returns a view with an extent of 1 at each of `axes`, counted in the result.

    They must be given, under that name or as `axis`.
    """
    if axis is not None:
        axes = as_axes("Unsqueeze", axes, axis)
    return _core.unsqueeze(x, axes)


def squeeze(x: Tensor, axes: Ints | None = None, *, axis: Ints | None = None) -> Array:
    """Returns a view without `axes`, each of extent 1. None drops every such axis.

    `axis` is another name for them.
    """
    if axis is not None:
        axes = as_axes("Squeeze", axes, axis)
    return _core.squeeze(x, axes)


def reshape(x: Tensor, shape: Ints) -> Array:
    """Returns the elements, in row-major order, under a new shape.

    One extent may be -1, to be inferred. The result is a view if strides can
    express it, and otherwise a copy.
    """
    return _core.reshape(x, shape)


def flatten(x: Tensor, axis: SupportsIndex = 1) -> Array:
    """Returns a matrix whose rows are the axes before `axis`, as ONNX's Flatten does.

    Like `reshape`, it gives a view if it can.
    """
    return _core.flatten(x, axis)


@keeps_plans
def cast(
    x: Tensor,
    dtype: DTypeLike,
    *,
    saturate: bool = True,
    round_mode: Literal["up", "down", "nearest"] = "up",
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Returns a dense copy in another real dtype or bool, correctly rounded.

    Float to integer truncates and saturates, and NaN gives 0. Integer to
    integer wraps.

    Args:
      x: The input.
      dtype: The result's dtype, which may be one of ONNX's five float8 types.
      saturate: Whether a value past a float8 type's range becomes its end,
        instead of a NaN or an infinity.
      round_mode: Which power of two a value becomes in float8_e8m0fnu.
      out: Receives the result and is returned. It must not overlap `x`.
      threads: The most threads to use.
    """
    return _core.cast(x, dtype, saturate, round_mode, out, threads)
