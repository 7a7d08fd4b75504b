"""Softmax and the norms."""

from typing import SupportsIndex

from numpy.typing import DTypeLike

from axial import _core
from axial._kept_plans import keeps_plans
from axial._typing import Array, Ints, Tensor


@keeps_plans
def softmax(
    x: Tensor,
    axis: Ints | None = -1,
    *,
    scale: float = 1.0,
    mask: Tensor | None = None,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Returns exp(x) / sum(exp(x)) along some axes.

    An element that is -inf or masked gives exactly 0. A line with nothing else,
    or with a NaN or +inf, is all NaN.

    Args:
      x: The input, of a float dtype.
      axis: An axis or distinct axes. None is all of them.
      scale: Multiplies the input first.
      mask: Broadcasts to `x`. Of bools, true keeps an element; floats are added
        after the scale.
      dtype: The result's float dtype, by default the input's.
      out: Receives the result and is returned. It may be `x` itself.
      threads: The most threads to use. The result does not depend on it.
    """
    return _core.softmax(x, axis, scale, mask, dtype, out, threads)


@keeps_plans
def log_softmax(
    x: Tensor,
    axis: Ints | None = -1,
    *,
    scale: float = 1.0,
    mask: Tensor | None = None,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Returns the logarithm of the softmax. The arguments are softmax's."""
    return _core.log_softmax(x, axis, scale, mask, dtype, out, threads)


def layer_norm(
    x: Tensor,
    axis: Ints | None = -1,
    *,
    scale: Tensor | None = None,
    bias: Tensor | None = None,
    residual: Tensor | None = None,
    epsilon: float = 1e-5,
    sum_out: Tensor | None = None,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Returns (x - mean) / sqrt(variance + epsilon) * scale + bias, along some axes.

    Args:
      x: The input, of a float dtype.
      axis: An axis or distinct axes. None is all of them.
      scale: Floats that broadcast to `x`.
      bias: Likewise.
      residual: Added to `x` first. It broadcasts, and has the dtype of `x`.
      epsilon: At least 0. With 0, a constant line gives zeros.
      sum_out: Receives x + residual. It may be `residual` itself.
      out: Receives the result and is returned. It may be `x` itself.
      threads: The most threads to use. The result does not depend on it.
    """
    return _core.layer_norm(
        x, axis, scale, bias, residual, epsilon, sum_out, out, threads
    )


def rms_norm(
    x: Tensor,
    axis: Ints | None = -1,
    *,
    scale: Tensor | None = None,
    residual: Tensor | None = None,
    epsilon: float = 1e-5,
    sum_out: Tensor | None = None,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Returns x / sqrt(mean(x * x) + epsilon) * scale. See layer_norm."""
    return _core.rms_norm(
        x, axis, scale, None, residual, epsilon, sum_out, out, threads
    )


def lp_normalize(
    x: Tensor,
    axis: Ints | None = -1,
    *,
    p: int = 2,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Divides each line by its L1 or L2 norm, as `p` says. Zeros stay zeros."""
    return _core.lp_normalize(x, axis, p, out, threads)


def group_norm(
    x: Tensor,
    groups: SupportsIndex,
    *,
    scale: Tensor | None = None,
    bias: Tensor | None = None,
    epsilon: float = 1e-5,
    channels_last: bool = False,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Returns the layer norm of each group of channels, over all axes but the first.

    Args:
      x: The input, whose axis 0 is the batch.
      groups: Divides the number of channels.
      scale: A vector with a value for each channel, or for each group.
      bias: Likewise.
      epsilon: At least 0.
      channels_last: Whether the channels are the last axis, and not axis 1.
      out: Receives the result and is returned. It may be `x` itself.
      threads: The most threads to use. The result does not depend on it.
    """
    return _core.group_norm(
        x, groups, scale, bias, epsilon, channels_last, out, threads
    )


def instance_norm(
    x: Tensor,
    *,
    scale: Tensor | None = None,
    bias: Tensor | None = None,
    epsilon: float = 1e-5,
    channels_last: bool = False,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Returns the group norm with a group for each channel."""
    return _core.instance_norm(
        x, None, scale, bias, epsilon, channels_last, out, threads
    )
