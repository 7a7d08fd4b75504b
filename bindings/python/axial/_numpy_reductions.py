"""The reductions that have NumPy's names, result dtypes and scalars.

As in NumPy's own stubs, a result is Any: it is an array or a scalar as the rank
of the input decides.
"""

from typing import Any

from numpy.typing import DTypeLike

from axial import _core
from axial._kept_plans import keeps_plans
from axial._typing import Ints, Tensor, Values


@keeps_plans
def sum(
    x: Values,
    axis: Ints | None = None,
    *,
    dtype: DTypeLike | None = None,
    keepdims: bool = False,
    out: Tensor | None = None,
    threads: int = 1,
) -> Any:
    """Returns the sum over some axes, as numpy.sum does. Floats do not drift.

    Args:
      x: A DLPack tensor, or what numpy.asarray takes but a masked array.
      axis: An axis or distinct axes. None is all of them, which gives a scalar.
      dtype: The result's dtype. By default bools and integers give 64 bits, and
        others their own.
      keepdims: Leaves each reduced axis in the shape, with extent 1.
      out: Receives the result and is returned. It must not overlap `x`. Its
        dtype stands for `dtype` if it is the input's or a wider one.
      threads: The most threads to use. The result does not depend on it.
    """
    return _core.sum(x, axis, dtype, keepdims, out, threads)


@keeps_plans
def prod(
    x: Values,
    axis: Ints | None = None,
    *,
    dtype: DTypeLike | None = None,
    keepdims: bool = False,
    out: Tensor | None = None,
    threads: int = 1,
) -> Any:
    """Returns the product over some axes. The arguments are sum's."""
    return _core.prod(x, axis, dtype, keepdims, out, threads)


@keeps_plans
def mean(
    x: Values,
    axis: Ints | None = None,
    *,
    dtype: DTypeLike | None = None,
    keepdims: bool = False,
    out: Tensor | None = None,
    threads: int = 1,
) -> Any:
    """Returns the mean over some axes, in float64 for bools and integers. See sum."""
    return _core.mean(x, axis, dtype, keepdims, out, threads)


@keeps_plans
def max(
    x: Values,
    axis: Ints | None = None,
    *,
    keepdims: bool = False,
    out: Tensor | None = None,
    threads: int = 1,
) -> Any:
    """Returns the maximum over some axes, which must not be empty. See sum."""
    return _core.max(x, axis, keepdims, out, threads)


@keeps_plans
def min(
    x: Values,
    axis: Ints | None = None,
    *,
    keepdims: bool = False,
    out: Tensor | None = None,
    threads: int = 1,
) -> Any:
    """Returns the minimum over some axes, which must not be empty. See sum."""
    return _core.min(x, axis, keepdims, out, threads)


@keeps_plans
def any(
    x: Values,
    axis: Ints | None = None,
    *,
    keepdims: bool = False,
    out: Tensor | None = None,
    threads: int = 1,
) -> Any:
    """Returns whether any element is nonzero, over some axes. See sum."""
    return _core.any(x, axis, keepdims, out, threads)


@keeps_plans
def all(
    x: Values,
    axis: Ints | None = None,
    *,
    keepdims: bool = False,
    out: Tensor | None = None,
    threads: int = 1,
) -> Any:
    """Returns whether every element is nonzero, over some axes. See sum."""
    return _core.all(x, axis, keepdims, out, threads)


def _as_correction(op: str, correction: float, ddof: float) -> float:
    if correction != 0:
        raise ValueError(f"{op}: ddof is {ddof}, but must be None beside a correction")
    return ddof


@keeps_plans
def var(
    x: Values,
    axis: Ints | None = None,
    *,
    correction: float = 0,
    ddof: float | None = None,
    keepdims: bool = False,
    out: Tensor | None = None,
    threads: int = 1,
) -> Any:
    """Returns the variance over some axes, accurately however large the mean.

    Integers and bools give float64.

    Args:
      x: The input, of a real dtype.
      axis: An axis or distinct axes. None is all of them.
      correction: Taken from the count before dividing. 1 is unbiased.
      ddof: Another name for that.
      keepdims: Leaves each reduced axis in the shape, with extent 1.
      out: Receives the result and is returned. It must not overlap `x`.
      threads: The most threads to use. The result does not depend on it.
    """
    if ddof is not None:
        correction = _as_correction("Variance", correction, ddof)
    return _core.var(x, axis, correction, keepdims, out, threads)


@keeps_plans
def std(
    x: Values,
    axis: Ints | None = None,
    *,
    correction: float = 0,
    ddof: float | None = None,
    keepdims: bool = False,
    out: Tensor | None = None,
    threads: int = 1,
) -> Any:
    """Returns the standard deviation over some axes. The arguments are var's."""
    if ddof is not None:
        correction = _as_correction("StandardDeviation", correction, ddof)
    return _core.std(x, axis, correction, keepdims, out, threads)
