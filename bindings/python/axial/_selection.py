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


def sample(
    logits: Tensor,
    uniform: Tensor | float,
    *,
    temperature: Tensor | float = 1.0,
    top_k: Tensor | SupportsIndex | None = None,
    top_p: Tensor | float | None = None,
    min_p: Tensor | float | None = None,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Draws an int64 token from each row of logits, which is along the last axis.

    The options apply in order. Each is a number, or an array with one for each
    row. Ties keep the lower index, and one token always stays. A row with no mass,
    or with a NaN or +inf, gives -1.

    Args:
      logits: Of any float dtype.
      uniform: A float32 or float64 in [0, 1) for each row. The token is the first
        kept one at which the running mass exceeds this share of their total.
      temperature: Divides the logits. 0 takes the greatest.
      top_k: Keeps this many of the likeliest tokens.
      top_p: Keeps the fewest likeliest whose share of those reaches this.
      min_p: Keeps those at least this many times as likely as the likeliest.
      out: Receives the tokens and is returned.
      threads: The most threads to use. The result does not depend on it.
    """
    return _core.sample(logits, uniform, temperature, top_k, top_p, min_p, out, threads)
