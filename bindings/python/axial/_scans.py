"""The scans."""

from typing import Literal, SupportsIndex, overload

from numpy.typing import DTypeLike

from axial import _core
from axial._kept_plans import keeps_plans
from axial._typing import Array, Tensor


@keeps_plans
def cumsum(
    x: Tensor,
    axis: SupportsIndex | None = None,
    *,
    exclusive: bool = False,
    reverse: bool = False,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Returns the running sum along an axis.

    Floats do not drift with length, and integers wrap.

    Args:
      x: The input.
      axis: The axis to scan. None scans the flattened input.
      exclusive: Leaves each element out of its own result.
      reverse: Scans from the last element to the first.
      dtype: The result's dtype: the input's by default, or a wider one.
      out: Receives the result and is returned. It may be `x` itself.
      threads: The most threads to use. The result does not depend on it.
    """
    return _core.cumsum(x, axis, exclusive, reverse, False, False, dtype, out, threads)


@keeps_plans
def cumprod(
    x: Tensor,
    axis: SupportsIndex | None = None,
    *,
    exclusive: bool = False,
    reverse: bool = False,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Returns the running product along an axis. The arguments are cumsum's."""
    return _core.cumprod(x, axis, exclusive, reverse, False, False, dtype, out, threads)


@keeps_plans
def logcumsumexp(
    x: Tensor,
    axis: SupportsIndex | None = None,
    *,
    exclusive: bool = False,
    reverse: bool = False,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Returns log(cumsum(exp(x))) without overflow. The arguments are cumsum's."""
    return _core.logcumsumexp(
        x, axis, exclusive, reverse, False, False, dtype, out, threads
    )


@overload
def cummax(
    x: Tensor,
    axis: SupportsIndex | None = None,
    *,
    exclusive: bool = False,
    reverse: bool = False,
    return_indices: Literal[False] = False,
    last: bool = False,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array: ...
@overload
def cummax(
    x: Tensor,
    axis: SupportsIndex | None = None,
    *,
    exclusive: bool = False,
    reverse: bool = False,
    return_indices: Literal[True],
    last: bool = False,
    dtype: DTypeLike | None = None,
    out: Tensor | tuple[Tensor, Tensor] | None = None,
    threads: int = 1,
) -> tuple[Array, Array]: ...
@overload
def cummax(
    x: Tensor,
    axis: SupportsIndex | None = None,
    *,
    exclusive: bool = False,
    reverse: bool = False,
    return_indices: bool,
    last: bool = False,
    dtype: DTypeLike | None = None,
    out: Tensor | tuple[Tensor, Tensor] | None = None,
    threads: int = 1,
) -> Array | tuple[Array, Array]: ...
@keeps_plans
def cummax(
    x: Tensor,
    axis: SupportsIndex | None = None,
    *,
    exclusive: bool = False,
    reverse: bool = False,
    return_indices: bool = False,
    last: bool = False,
    dtype: DTypeLike | None = None,
    out: Tensor | tuple[Tensor, Tensor] | None = None,
    threads: int = 1,
) -> Array | tuple[Array, Array]:
    """Returns the running maximum along an axis. NaN propagates.

    With `return_indices`, returns (values, indices), and `out` may be such a
    pair. Indices are int64 positions along the axis; a tie goes to the first in
    scan order, or to the `last`. An exclusive scan starts with the identity and
    index -1. The other arguments are cumsum's.
    """
    return _core.cummax(
        x, axis, exclusive, reverse, return_indices, last, dtype, out, threads
    )


@overload
def cummin(
    x: Tensor,
    axis: SupportsIndex | None = None,
    *,
    exclusive: bool = False,
    reverse: bool = False,
    return_indices: Literal[False] = False,
    last: bool = False,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array: ...
@overload
def cummin(
    x: Tensor,
    axis: SupportsIndex | None = None,
    *,
    exclusive: bool = False,
    reverse: bool = False,
    return_indices: Literal[True],
    last: bool = False,
    dtype: DTypeLike | None = None,
    out: Tensor | tuple[Tensor, Tensor] | None = None,
    threads: int = 1,
) -> tuple[Array, Array]: ...
@overload
def cummin(
    x: Tensor,
    axis: SupportsIndex | None = None,
    *,
    exclusive: bool = False,
    reverse: bool = False,
    return_indices: bool,
    last: bool = False,
    dtype: DTypeLike | None = None,
    out: Tensor | tuple[Tensor, Tensor] | None = None,
    threads: int = 1,
) -> Array | tuple[Array, Array]: ...
@keeps_plans
def cummin(
    x: Tensor,
    axis: SupportsIndex | None = None,
    *,
    exclusive: bool = False,
    reverse: bool = False,
    return_indices: bool = False,
    last: bool = False,
    dtype: DTypeLike | None = None,
    out: Tensor | tuple[Tensor, Tensor] | None = None,
    threads: int = 1,
) -> Array | tuple[Array, Array]:
    """Returns the running minimum along an axis. The arguments are cummax's."""
    return _core.cummin(
        x, axis, exclusive, reverse, return_indices, last, dtype, out, threads
    )
