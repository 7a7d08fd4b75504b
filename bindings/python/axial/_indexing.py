"""The ops that pick, join, cut and repeat elements.

All take any plain dtype of 1 to 16 bytes. `out` receives the result and is
returned; it must not overlap an input. `threads` is the most threads to use.
"""

from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex

import numpy as np

from axial import _core
from axial._kept_plans import keeps_plans
from axial._typing import Array, Ints, Tensor

_LITERALS = (int, list, tuple, range)


def _as_indices(indices: Tensor | int | Sequence[Any]) -> Tensor:
    if isinstance(indices, _LITERALS):
        array = np.asarray(indices)
        return array if array.size else array.astype(np.int64)
    return indices  # type: ignore[return-value]


@keeps_plans
def gather(
    x: Tensor,
    indices: Tensor | int | Sequence[Any],
    axis: SupportsIndex = 0,
    *,
    batch_dims: SupportsIndex = 0,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Returns the slices of `x` at `indices` along `axis`, as numpy.take does.

    Args:
      x: The input.
      indices: int32 or int64. A negative one counts from the end, and one that
        is out of range raises ValueError before anything is written.
      axis: The axis that the shape of `indices` replaces.
      batch_dims: How many first axes `x` and `indices` share. Each batch has
        its own indices.
      out: Receives the result and is returned. It must not overlap an input.
      threads: The most threads to use.
    """
    return _core.gather(x, _as_indices(indices), axis, batch_dims, out, threads)


@keeps_plans
def gather_elements(
    x: Tensor,
    indices: Tensor | Sequence[Any],
    axis: SupportsIndex = 0,
    *,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Returns one element for each index, as torch.gather does.

    It is the element at the index's own place, except along `axis`. `indices`
    are as for `gather`, have the rank of `x`, and are no larger on other axes.
    """
    return _core.gather_elements(x, _as_indices(indices), axis, out, threads)


@keeps_plans
def concat(
    xs: Sequence[Tensor],
    axis: SupportsIndex = 0,
    *,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Joins a list or a tuple of arrays, all of one dtype, along `axis`."""
    return _core.concat(xs, axis, out, threads)


def split(
    x: Tensor,
    sizes: Ints,
    axis: SupportsIndex = 0,
    *,
    out: Sequence[Tensor] | None = None,
    threads: int = 1,
) -> list[Array]:
    """Returns dense copies of consecutive parts of `x`, as ONNX's Split does.

    Args:
      x: The input.
      sizes: A list or a tuple of the parts' extents, of which one may be -1. Or
        the number of parts, which are then equal but for a smaller last one.
      axis: The axis to cut.
      out: One array for each part, to receive it.
      threads: The most threads to use.
    """
    return _core.split(x, sizes, axis, out, threads)


@keeps_plans
def pad(
    x: Tensor,
    pads: Ints | Sequence[Ints],
    mode: Literal["constant", "edge", "reflect", "symmetric", "wrap"] = "constant",
    *,
    value: object = 0,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Returns `x` with borders, as numpy.pad does.

    Args:
      x: The input.
      pads: (before, after) for each axis, or one pair or one number for all. A
        negative pad removes elements, and only those that are left repeat.
      mode: What the borders hold.
      value: The constant, converted as in an assignment to an element. The int
        0 stands for an element whose bits are all 0.
      out: Receives the result and is returned. It must not overlap `x`.
      threads: The most threads to use.
    """
    if isinstance(pads, np.ndarray):
        pads = pads.tolist()
    return _core.pad(x, pads, mode, value, out, threads)


@keeps_plans
def tile(
    x: Tensor, repeats: Ints, *, out: Tensor | None = None, threads: int = 1
) -> Array:
    """Returns `x` repeated along each axis, as numpy.tile does."""
    return _core.tile(x, repeats, out, threads)


@keeps_plans
def copy(x: Tensor, *, out: Tensor | None = None, threads: int = 1) -> Array:
    """Returns a dense copy of any view, or writes it into `out`."""
    return _core.copy(x, out, threads)


@keeps_plans
def depth_to_space(
    x: Tensor,
    block: SupportsIndex,
    *,
    order: Literal["DCR", "CRD"] = "DCR",
    channels_last: bool = False,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Spreads each pixel's channels over `block` by `block` pixels.

    Args:
      x: An image of rank 4.
      block: Its square must divide the channels.
      order: ONNX's mode. TensorFlow has "DCR", and PyTorch "CRD".
      channels_last: Whether `x` is NHWC, and not NCHW.
      out: Receives the result and is returned. It must not overlap `x`.
      threads: The most threads to use.
    """
    return _core.depth_to_space(x, block, order, channels_last, out, threads)


@keeps_plans
def space_to_depth(
    x: Tensor,
    block: SupportsIndex,
    *,
    order: Literal["DCR", "CRD"] = "DCR",
    channels_last: bool = False,
    out: Tensor | None = None,
    threads: int = 1,
) -> Array:
    """Undoes `depth_to_space` with the same arguments."""
    return _core.space_to_depth(x, block, order, channels_last, out, threads)


def slice(
    x: Tensor,
    starts: Ints,
    ends: Ints,
    axes: Ints | None = None,
    steps: Ints | None = None,
) -> Array:
    """Returns a view of starts[i]:ends[i]:steps[i] on each axes[i].

    `axes` defaults to the first ones, and `steps` to 1s. Bounds are clamped as in
    ONNX, which differs from Python in one case: with a negative step, a start
    before the first element means the first.
    """
    return _core.slice(x, starts, ends, axes, steps)


def expand(x: Tensor, shape: Ints) -> Array:
    """Returns a read-only view of `x` broadcast against `shape`.

    As in ONNX, a 1 in `shape` keeps the extent of `x`.
    """
    view = _core.expand(x, shape)
    view.flags.writeable = False
    return view
