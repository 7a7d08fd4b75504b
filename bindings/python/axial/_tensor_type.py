"""What is known of a tensor before it has any data."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from axial import _core
from axial._typing import Array, Tensor

Dim: TypeAlias = int | str | None
Dims: TypeAlias = Iterable[SupportsIndex | str | None]
Layout: TypeAlias = Literal["NCHW", "NHWC"] | None

# In the order of the library's Layout.
LAYOUTS: tuple[Layout, ...] = (None, "NCHW", "NHWC")


def is_int(value: object) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool)


def is_dim(value: object) -> bool:
    return value is None or isinstance(value, str) or is_int(value)


def _dims(name: str, values: Any) -> tuple[Dim, ...]:
    if isinstance(values, Iterable) and not isinstance(values, str | bytes):
        values = tuple(values)
        if all(map(is_dim, values)):
            return tuple(int(dim) if is_int(dim) else dim for dim in values)
    raise TypeError(
        f"TensorType: {name} is {values!r}, but must be a tuple of int, str and None"
    )


def _dtype(dtype: DTypeLike) -> np.dtype[Any]:
    if dtype is None:
        raise TypeError("TensorType: dtype is None, but must be a NumPy dtype")
    if isinstance(dtype, str) and dtype not in np.sctypeDict:
        import ml_dtypes  # noqa: F401  It teaches NumPy "bfloat16" and "float8_...".
    return np.dtype(dtype)


@dataclass(frozen=True, init=False)
class TensorType:
    """A dtype and a shape, for inference and export.

    Attributes:
      dtype: A NumPy dtype.
      shape: None for an unknown rank. Otherwise each extent is an int, a name,
        a product such as "2*B*T", or None if it is unknown.
      layout: "NCHW", "NHWC" or None.
      scale: If not None, an element q stands for scale * (q - zero_point).
      zero_point: See scale.
      value: The elements, if they are known. An array lets `run` take a
        quantised tensor. A tuple, such as ("B", "T", 12, 64), gives an integer
        tensor's elements as extents are given. Equality ignores it.
    """

    dtype: np.dtype[Any]
    shape: tuple[Dim, ...] | None
    layout: Layout
    scale: float | None
    zero_point: int
    value: Array | tuple[Dim, ...] | None = field(compare=False, repr=False)

    def __init__(
        self,
        dtype: DTypeLike,
        shape: Dims | None,
        layout: Layout = None,
        *,
        scale: float | None = None,
        zero_point: int = 0,
        value: Tensor | Dims | None = None,
    ) -> None:
        self.__dict__.update(
            dtype=_dtype(dtype),
            shape=None if shape is None else _dims("shape", shape),
            layout=layout,
            # Model files hold a float32.
            scale=None if scale is None else float(np.float32(scale)),
            zero_point=operator.index(zero_point),
            value=value,
        )
        if isinstance(value, tuple | list):
            self.__dict__["value"] = _dims("value", value)
        elif value is not None:
            self.__dict__["value"] = _core.as_array("TensorType", "value", value)
        self._check()

    def _check(self) -> None:
        def refuse(name: str, actual: object, valid: str) -> None:
            raise ValueError(f"TensorType: {name} is {actual!r}, but must be {valid}")

        if any(isinstance(dim, int) and dim < 0 for dim in self.shape or ()):
            refuse("shape", self.shape, "without negative extents; None is unknown")
        if self.layout not in LAYOUTS:
            refuse("layout", self.layout, "'NCHW', 'NHWC' or None")
        if self.zero_point != 0 and self.scale is None:
            refuse("zero_point", self.zero_point, "0 without a scale")
        if not -(2**31) <= self.zero_point < 2**31:
            refuse("zero_point", self.zero_point, "in the range of its dtype")
        if isinstance(self.value, np.ndarray):
            actual = (self.value.dtype, self.value.shape)
            if actual != (self.dtype, self.shape):
                refuse("value", actual, f"{self.dtype} of shape {self.shape}")
