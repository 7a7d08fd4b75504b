"""Lets NumPy's `axis=` stand for `axes=`."""

from axial._typing import Ints


def as_axes(op: str, axes: Ints | None, axis: Ints) -> Ints:
    if axes is not None:
        raise TypeError(f"{op}: axis is {axis!r}, but must be None beside axes")
    return axis
